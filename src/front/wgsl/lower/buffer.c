/* Uniform and storage buffers, and immediate data, in WGSL's layout. */
#include "front/wgsl/lower/lowering.h"

enum {
    ROW_SIZE = 16,
    LARGEST_UNROLLED_ARRAY = 256 /* In bytes. A larger one is copied by a loop. */
};

/* Vulkan asks more of a uniform buffer's layout than WGSL does, unless the device has an optional feature. */
static bool is_raw(const Lowering *lowering, const Symbol *variable) {
    return !target_states_layout(lowering->options->target) ||
           (variable->space == ADDRESS_UNIFORM && variable->type->holds & HOLDS_TIGHT_LAYOUT);
}

const IrType *wgsl_byte_buffer_type(Lowering *lowering, Access access) {
    IrResource bytes = {.kind = RESOURCE_BYTE_BUFFER, .flags = access & ACCESS_WRITE ? RESOURCE_WRITABLE : 0};
    return ir_type_resource(lowering->module, bytes, NULL);
}

const IrType *wgsl_block_type(Lowering *lowering, Name *name, const IrType *content) {
    IrModule *module = lowering->module;
    NameTable *names = &module->context->names;
    IrField *field = NEW(module->arena, IrField);
    *field = ir_field(name_from(names, "data"), content, lowering->builder.location);
    field->order = ir_type_without_arrays(content)->kind == IR_TYPE_MATRIX ? ORDER_ROW_MAJOR : ORDER_NONE;
    return ir_type_struct(module, name_from(names, format_string(module->arena, "%s_block", name->text)), field, 1);
}

const IrType *wgsl_buffer_type(Lowering *lowering, const Symbol *variable) {
    IrModule *module = lowering->module;
    const Type *type = variable->type;
    bool is_storage = variable->space == ADDRESS_STORAGE;
    if (type->size > INT32_MAX)
        report_fatal(module->context, variable->location, "'%s' is larger than the limit of 2 GiB",
                     variable->name->text);
    if (is_raw(lowering, variable) && is_storage)
        return wgsl_byte_buffer_type(lowering, variable->access);
    const IrType *content = is_raw(lowering, variable)
                                ? ir_type_array(module, u32_type(lowering, 4), (type->size + ROW_SIZE - 1) / ROW_SIZE)
                                : wgsl_lower_type(lowering, type);
    IrResource buffer = {.kind = is_storage ? RESOURCE_TEXTURE_BUFFER : RESOURCE_CONSTANT_BUFFER,
                         .flags = (variable->access & ACCESS_WRITE ? RESOURCE_WRITABLE : 0) |
                                  (target_states_layout(lowering->options->target) ? RESOURCE_STD430 : 0)};
    return ir_type_resource(
        module, buffer, content->kind == IR_TYPE_STRUCT ? content : wgsl_block_type(lowering, variable->name, content));
}

static IrValue *run_time_length(Lowering *lowering, IrValue *handle, const Type *type) {
    IrBuilder *builder = &lowering->builder;
    IrValue *length = IR_BUILD(builder, IR_BUFFER_LENGTH, u32_type(lowering, 1), 0, handle);
    if (handle->type->resource.kind != RESOURCE_BYTE_BUFFER)
        return length;
    if (type->kind == TYPE_STRUCT) {
        const Symbol *last = type->members[type->count - 1];
        length = ir_with_number(builder, IR_SUBTRACT, length, last->offset);
        type = last->type;
    }
    return ir_with_number(builder, IR_DIVIDE, length, stride_of(type));
}

Place wgsl_buffer_place(Lowering *lowering, const Symbol *variable) {
    IrBuilder *builder = &lowering->builder;
    IrValue *handle = ir_load(builder, lowering->symbols[variable->id].place.base);
    Place place = {.base = handle, .type = variable->type, .is_in_buffer = true};
    if (is_raw(lowering, variable))
        place.offset = u32_constant(lowering, 0);
    if (place.type->holds & HOLDS_RUN_TIME_ARRAY)
        place.length = run_time_length(lowering, handle, place.type);
    if (handle->type->resource.kind == RESOURCE_BYTE_BUFFER)
        return place;
    place.base =
        IR_BUILD(builder, IR_BUFFER_POINTER, ir_type_pointer(lowering->module, handle->type->element), 0, handle);
    if (place.offset || place.type->kind != TYPE_STRUCT)
        place.base = ir_access_member(builder, place.base, 0);
    return place;
}

IrValue *wgsl_pointer_to(Lowering *lowering, Place place) {
    if (!place.offset)
        return place.base;
    const IrType *pointer = ir_type_pointer(lowering->module, wgsl_lower_type(lowering, place.type));
    return IR_BUILD(&lowering->builder, IR_BYTE_POINTER, pointer, ORDER_NONE, place.base, place.offset);
}

/* No vector crosses from one row into the next. */
static IrValue *load_from_rows(Lowering *lowering, Place place) {
    IrBuilder *builder = &lowering->builder;
    IrValue *row =
        ir_load(builder, ir_access(builder, place.base, ir_with_number(builder, IR_SHIFT_RIGHT, place.offset, 4)));
    IrValue *within = place.type->alignment == ROW_SIZE ? u32_constant(lowering, 0)
                                                        : ir_with_number(builder, IR_AND, place.offset, ROW_SIZE - 1);
    const IrType *scalar = ir_type_scalar(lowering->module, place.type->scalar);
    IrValue *components[4];
    for (uint32_t i = 0; i < place.type->count; i++) {
        IrValue *offset = ir_with_number(builder, IR_ADD, within, i * scalar_bits(scalar->scalar) / 8);
        IrValue *word = IR_BUILD(builder, IR_EXTRACT_DYNAMIC, u32_type(lowering, 1), 0, row,
                                 ir_with_number(builder, IR_SHIFT_RIGHT, offset, 2));
        if (scalar->scalar == SCALAR_F16) {
            IrValue *shift = ir_with_number(builder, IR_SHIFT_LEFT, ir_with_number(builder, IR_AND, offset, 2), 3);
            word = IR_BUILD(builder, IR_UNPACK_HALF, ir_type_scalar(lowering->module, SCALAR_F32), 0,
                            ir_binary(builder, IR_SHIFT_RIGHT, word, shift));
        }
        components[i] =
            scalar->scalar == SCALAR_F16 ? ir_convert(builder, word, SCALAR_F16) : ir_bitcast(builder, word, scalar);
    }
    return ir_construct(builder, wgsl_lower_type(lowering, place.type), components);
}

static bool is_copied_by_loop(const Type *type) {
    return type->kind == TYPE_ARRAY && type->size > LARGEST_UNROLLED_ARRAY;
}

static bool is_accessed_whole(Place place) {
    return is_scalar_or_vector(place.type) || (!place.offset && !(place.type->holds & HOLDS_ARRAY));
}

static void copy_array(Lowering *lowering, Place to, Place from) {
    Nest loop = wgsl_begin_counting(lowering, u32_constant(lowering, 0), from.type->count);
    IrValue *element = wgsl_load(lowering, wgsl_element_place(lowering, from, loop.index));
    wgsl_store(lowering, wgsl_element_place(lowering, to, loop.index), element);
    wgsl_end_counting(lowering, loop, 1);
}

IrValue *wgsl_load_from_buffer(Lowering *lowering, Place place) {
    if (is_accessed_whole(place))
        return place.offset && place.base->type->kind == IR_TYPE_POINTER
                   ? load_from_rows(lowering, place)
                   : ir_load(&lowering->builder, wgsl_pointer_to(lowering, place));
    if (is_copied_by_loop(place.type)) {
        Place copy = wgsl_new_variable(lowering, place.type, NULL, NULL);
        copy_array(lowering, copy, place);
        return wgsl_load(lowering, copy);
    }
    uint32_t height = lowering->arguments.count;
    for (uint32_t i = 0; i < place.type->count; i++)
        push_argument(lowering, wgsl_load_from_buffer(lowering, wgsl_member_place(lowering, place, i)));
    return ir_construct(&lowering->builder, wgsl_lower_type(lowering, place.type), pop_arguments(lowering, height));
}

void wgsl_store_to_buffer(Lowering *lowering, Place place, IrValue *value) {
    if (is_accessed_whole(place)) {
        ir_store(&lowering->builder, wgsl_pointer_to(lowering, place), value);
    } else if (is_copied_by_loop(place.type)) {
        copy_array(lowering, place, wgsl_new_variable(lowering, place.type, NULL, value));
    } else {
        for (uint32_t i = 0; i < place.type->count; i++) {
            Place member = wgsl_member_place(lowering, place, i);
            wgsl_store_to_buffer(lowering, member, ir_extract(&lowering->builder, value, i));
        }
    }
}
