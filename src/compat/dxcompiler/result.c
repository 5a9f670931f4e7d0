/* IDxcResult, and IDxcOperationResult, whose methods are its first. */
#include "compat/dxcompiler/classes.h"

static Result *result_of(const Face *self) {
    return (Result *)self->object;
}

static Status share_blob(Blob *blob, Interface **result) {
    if (!result)
        return STATUS_NULL_POINTER;
    *result = interface_of(blob);
    interface_retain(*result);
    return STATUS_OK;
}

static Status COM_CALL get_status(Face *self, Status *status) {
    if (status)
        *status = result_of(self)->status;
    return status ? STATUS_OK : STATUS_INVALID_ARGUMENT;
}

static Status COM_CALL get_primary_blob(Face *self, Interface **blob) {
    return share_blob(result_of(self)->outputs[result_of(self)->primary], blob);
}

static Status COM_CALL get_errors(Face *self, Interface **blob) {
    return share_blob(result_of(self)->outputs[OUTPUT_ERRORS], blob);
}

static ComBool COM_CALL has_output(Face *self, uint32_t kind) {
    return kind < OUTPUT_KIND_COUNT && result_of(self)->outputs[kind];
}

static Status COM_CALL get_output(Face *self, uint32_t kind, const Guid *id, void **output, Interface **name) {
    if (output)
        *output = NULL;
    if (name)
        *name = NULL;
    if (!output || !has_output(self, kind))
        return STATUS_INVALID_ARGUMENT;
    Status status = object_query(result_of(self)->outputs[kind]->object.faces, id, output);
    return status == STATUS_OK && name ? share_blob(result_of(self)->names[kind], name) : status;
}

static uint32_t COM_CALL get_output_kind(Face *self, uint32_t index) {
    for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; kind++)
        if (has_output(self, kind) && !index--)
            return kind;
    return OUTPUT_NONE;
}

static uint32_t COM_CALL count_outputs(Face *self) {
    uint32_t count = 0;
    while (get_output_kind(self, count) != OUTPUT_NONE)
        count++;
    return count;
}

static uint32_t COM_CALL get_primary_kind(Face *self) {
    return result_of(self)->primary;
}

static void finish_result(Object *object) {
    for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; kind++) {
        interface_release(interface_of(((Result *)object)->outputs[kind]));
        interface_release(interface_of(((Result *)object)->names[kind]));
    }
}

static const Method methods[] = {OBJECT_METHODS,        METHOD(get_status),      METHOD(get_primary_blob),
                                 METHOD(get_errors),    METHOD(has_output),      METHOD(get_output),
                                 METHOD(count_outputs), METHOD(get_output_kind), METHOD(get_primary_kind)};

const Class result_class = {sizeof(Result),
                            {methods},
                            {{GUID_OF(0xCEDB484A, 0xD4E9, 0x445A, 0xB991CA21CA157DC2), 0},
                             {GUID_OF(0x58346CDA, 0xDDE7, 0x4497, 0x94616F87AF5E0659), 0}},
                            finish_result};
