/* Needs bind_resources.
 * Establishes that buffers and workgroup memory are used through their stored types (stored_types.h). A buffer that has
 * none is an array of words. An ATOMIC is one that WGSL has, and there is no COMPARE_EXCHANGE, BUFFER_LENGTH or
 * BUFFER_STRIDE. */
#include "analysis/memory.h"
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "pass/legalize/legalize.h"
#include "target/wgsl/passes.h"
#include "target/wgsl/stored_types.h"

typedef struct Storage {
    IrModule *module;
    StoredTypes types;
    bool *is_used, *is_raw; /* By global id, as is the next. */
    const Stored **stored;
    bool has_stride;
} Storage;

typedef struct Place {
    IrValue *pointer;
    const Stored *stored;
    IrValue *row; /* Of a transposed matrix, once it is chosen. Or NULL. */
} Place;

/* The buffer or the workgroup variable that it points into, or NULL. */
static IrGlobal *memory_behind(IrValue *pointer) {
    const IrValue *root = ir_pointer_root(pointer);
    if (root->op == IR_BUFFER_POINTER || root->op == IR_BYTE_POINTER)
        return handle_global(root->operands[0]);
    return root->op == IR_GLOBAL && root->global->space == SPACE_GROUP_SHARED ? root->global : NULL;
}

static void survey(void *state, IrValue *instruction) {
    Storage *storage = state;
    IrOp op = instruction->op;
    storage->has_stride |= op == IR_BUFFER_STRIDE;
    if (op == IR_BUFFER_POINTER || op == IR_BYTE_POINTER || op == IR_BUFFER_LENGTH)
        storage->is_used[handle_global(instruction->operands[0])->id] = true;
    if (op != IR_ATOMIC && op != IR_COMPARE_EXCHANGE)
        return;
    const IrGlobal *global = memory_behind(instruction->operands[0]);
    if (!global)
        wgsl_refuse(storage->module, instruction->location, "atomic operations on textures");
    if (scalar_bits(instruction->type->scalar) != 32)
        wgsl_refuse(storage->module, instruction->location, "atomic operations on other than 32 bits");
    stored_types_mark_atomic(&storage->types, global, instruction->operands[0]);
}

static void survey_module(Storage *storage) {
    ARRAY_EACH (i, storage->module->functions)
        ir_walk(&storage->module->functions.items[i]->body, survey, storage);
}

static Place enter(IrBuilder *builder, Place place, IrValue *index) {
    const Stored *stored = place.stored;
    if (stored->is_transposed && !place.row)
        return (Place){place.pointer, stored, index};
    Place member = {ir_access(builder, place.pointer, index),
                    stored->members ? stored->members[index->number] : stored->element, NULL};
    if (stored->is_wrapped)
        member.pointer = ir_access_member(builder, member.pointer, 0);
    return place.row ? enter(builder, member, place.row) : member;
}

static Place start_of(IrBuilder *builder, IrValue *handle, const Stored *stored) {
    return (Place){IR_BUILD(builder, IR_BUFFER_POINTER, ir_type_pointer(builder->module, stored->type), 0, handle),
                   stored, NULL};
}

static Place locate(IrBuilder *builder, const IrValue *pointer, const Stored *stored) {
    if (pointer->op == IR_ACCESS)
        return enter(builder, locate(builder, pointer->operands[0], stored), pointer->operands[1]);
    return pointer->op == IR_GLOBAL ? (Place){pointer->global->pointer, stored, NULL}
                                    : start_of(builder, pointer->operands[0], stored);
}

static bool is_accessed_whole(Place place) {
    const IrType *type = place.stored->type;
    if (type->kind == IR_TYPE_MATRIX)
        return !place.row && (place.stored->is_same || scalar_is_float(type->scalar));
    return place.stored->is_same || type->kind <= IR_TYPE_VECTOR || wgsl_is_atomic(type);
}

static IrValue *value_pointer(IrBuilder *builder, Place place) {
    return wgsl_is_atomic(place.stored->type) ? ir_access_member(builder, place.pointer, 0) : place.pointer;
}

/* To or from what is stored. */
static IrValue *adapt(IrBuilder *builder, Place place, IrValue *value, const IrType *type) {
    if (place.stored->is_transposed)
        return value->op == IR_TRANSPOSE ? value->operands[0] : IR_BUILD(builder, IR_TRANSPOSE, type, 0, value);
    if (value->type != type && (type->scalar == SCALAR_BOOL || value->type->scalar == SCALAR_BOOL))
        return ir_convert(builder, value, type->scalar);
    return ir_bitcast(builder, value, type);
}

static IrValue *read(IrBuilder *builder, Place place, const IrType *type) {
    if (is_accessed_whole(place))
        return adapt(builder, place, ir_load(builder, value_pointer(builder, place)), type);
    IrValue **members = NEW_ARRAY(&builder->module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = read(builder, enter(builder, place, ir_constant_u32(builder->module, i)), ir_type_member(type, i));
    return ir_construct(builder, type, members);
}

static void write(IrBuilder *builder, Place place, IrValue *value) {
    if (is_accessed_whole(place)) {
        IrValue *pointer = value_pointer(builder, place);
        ir_store(builder, pointer, adapt(builder, place, value, pointer->type->element));
        return;
    }
    for (uint32_t i = 0; i < value->type->count; i++) {
        IrValue *member = ir_extract(builder, value, i);
        write(builder, enter(builder, place, ir_constant_u32(builder->module, i)), member);
    }
}

static IrValue *updated(IrBuilder *builder, const IrValue *atomic, IrValue *old) {
    static const IrOp operations[] = {[COMBINE_ADD] = IR_ADD,
                                      [COMBINE_MULTIPLY] = IR_MULTIPLY,
                                      [COMBINE_MINIMUM] = IR_MINIMUM,
                                      [COMBINE_MAXIMUM] = IR_MAXIMUM};
    if (atomic->op == IR_ATOMIC)
        return ir_binary(builder, operations[atomic->immediate], ir_bitcast(builder, old, atomic->type),
                         atomic->operands[1]);
    IrValue *is_expected = ir_compare(builder, IR_EQUAL, old, ir_bitcast(builder, atomic->operands[1], old->type));
    return ir_select(builder, is_expected, ir_bitcast(builder, atomic->operands[2], old->type), old);
}

/* WGSL's exchange may fail for no reason, so even a comparing one takes a loop. */
static IrValue *exchange_until_done(IrBuilder *builder, const IrValue *atomic, IrValue *pointer) {
    IrModule *module = builder->module;
    IrValue *first = ir_load(builder, pointer);
    IrField *fields = NEW_ARRAY(module->arena, IrField, 2);
    fields[0] = ir_field(wgsl_name(module, "old_value"), first->type, NO_LOCATION);
    fields[1] = ir_field(wgsl_name(module, "exchanged"), ir_type_scalar(module, SCALAR_BOOL), NO_LOCATION);
    IrRegion *outer = builder->region;
    IrValue *loop = ir_control(builder, IR_LOOP, 2, &first, 1);
    builder->region = ir_region(loop, IR_BODY);
    IrValue *old = ir_add_parameter(module, builder->region, first->type);
    IrValue *wanted = ir_bitcast(builder, updated(builder, atomic, old), old->type);
    IrValue *attempt = WGSL_BUILD(builder, "atomicCompareExchangeWeak(&$0, $1, $2)", IR_TRAIT_READS | IR_TRAIT_WRITES,
                                  ir_type_struct(module, NULL, fields, 2), pointer, old, wanted);
    IrValue *is_done = ir_extract(builder, attempt, 1), *seen = ir_extract(builder, attempt, 0);
    IrValue *branch = ir_control(builder, IR_IF, 2, &is_done, 1);
    ir_terminate(builder, IR_CONTINUE, loop, &seen, 1);
    builder->region = ir_region(branch, IR_THEN);
    ir_terminate(builder, IR_EXIT, loop, &old, 1);
    builder->region = ir_region(branch, IR_ELSE);
    ir_terminate(builder, IR_EXIT, branch, NULL, 0);
    builder->region = ir_region(loop, IR_CONTINUING);
    IrValue *next = ir_add_parameter(module, builder->region, first->type);
    ir_terminate(builder, IR_REPEAT, loop, &next, 1);
    builder->region = outer;
    return ir_add_result(module, loop, first->type);
}

static IrValue *combine(IrBuilder *builder, const IrValue *atomic, IrValue *pointer) {
    const IrType *word = pointer->type->element;
    bool works_on_bits = atomic->immediate >= COMBINE_AND ||
                         (atomic->immediate == COMBINE_ADD && scalar_is_integer(atomic->type->scalar));
    IrValue *old = atomic->op == IR_ATOMIC && (works_on_bits || atomic->type == word)
                       ? IR_BUILD(builder, IR_ATOMIC, word, atomic->immediate, pointer,
                                  ir_bitcast(builder, atomic->operands[1], word))
                       : exchange_until_done(builder, atomic, pointer);
    return ir_bitcast(builder, old, atomic->type);
}

static IrValue *length_of(const Storage *storage, IrBuilder *builder, const IrValue *length) {
    uint32_t id = handle_global(length->operands[0])->id;
    Place array = start_of(builder, length->operands[0], storage->stored[id]);
    if (array.stored->members)
        array = enter(builder, array, ir_constant_u32(builder->module, array.stored->type->count - 1));
    IrValue *count = WGSL_BUILD(builder, "arrayLength(&$0)", 0, length->type, array.pointer);
    return storage->is_raw[id] ? ir_with_number(builder, IR_MULTIPLY, count, 4) : count;
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    const Storage *storage = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    if (instruction->op == IR_BUFFER_LENGTH)
        return length_of(storage, builder, instruction);
    const IrGlobal *global = ir_accesses_memory(instruction) ? memory_behind(instruction->operands[0]) : NULL;
    const Stored *stored = global ? storage->stored[global->id] : NULL;
    if (!stored || (stored->is_same && !storage->is_raw[global->id]))
        return instruction;
    Place place = locate(builder, instruction->operands[0], stored);
    if (instruction->op == IR_LOAD)
        return read(builder, place, instruction->type);
    if (instruction->op != IR_STORE)
        return combine(builder, instruction, value_pointer(builder, place));
    write(builder, place, instruction->operands[1]);
    return NULL;
}

/* The old pointer keeps its type until its uses are replaced. */
static void retype_workgroup_variable(Storage *storage, IrGlobal *global) {
    const Layout *shape = layout_of(&storage->types.layouts, global->field.type, ORDER_ROW_MAJOR, RULE_STD430);
    storage->stored[global->id] = stored_type_of(&storage->types, global, shape);
    global->field.type = storage->stored[global->id]->type;
    global->pointer =
        ir_value_create(storage->module, IR_GLOBAL, ir_type_pointer(storage->module, global->field.type), 0);
    global->pointer->global = global;
}

static const Layout *raw_layout(Storage *storage, const IrGlobal *buffer, BufferLayout choice) {
    IrModule *module = storage->module;
    bool has_rows = buffer->field.type->resource.kind == RESOURCE_CONSTANT_BUFFER;
    uint32_t count = has_rows ? (layout_of_buffer(&storage->types.layouts, buffer, choice)->size + 15) / 16 : 0;
    const IrType *type =
        ir_type_array(module, ir_type_vector(module, SCALAR_U32, has_rows ? 4 : 1), count + (has_rows && !count));
    return layout_of(&storage->types.layouts, type, ORDER_NONE, RULE_STD430);
}

static void run(IrModule *module, const Options *options) {
    Arena *scratch = &module->context->scratch;
    Storage storage = {module,
                       {.layouts.module = module},
                       NEW_ARRAY(scratch, bool, module->global_count),
                       NEW_ARRAY(scratch, bool, module->global_count),
                       NEW_ARRAY(scratch, const Stored *, module->global_count),
                       false};
    survey_module(&storage);
    bool has_raw = false;
    ARRAY_EACH (i, module->globals) {
        IrGlobal *global = module->globals.items[i];
        if (global->space == SPACE_GROUP_SHARED && stored_types_has_atomics(&storage.types, global))
            retype_workgroup_variable(&storage, global);
        if (!storage.is_used[global->id])
            continue;
        if (ir_type_without_arrays(global->field.type)->resource.kind != RESOURCE_BYTE_BUFFER)
            storage.stored[global->id] = stored_type_of(
                &storage.types, global, layout_of_buffer(&storage.types.layouts, global, options->vulkan.layout));
        has_raw |= storage.is_raw[global->id] = !storage.stored[global->id];
    }
    if (has_raw || storage.has_stride) {
        expand_raw_buffers(module, &options->vulkan, storage.is_raw);
        survey_module(&storage);
    }
    ARRAY_EACH (i, module->globals) {
        const IrGlobal *global = module->globals.items[i];
        if (storage.is_raw[global->id])
            storage.stored[global->id] =
                stored_type_of(&storage.types, global, raw_layout(&storage, global, options->vulkan.layout));
    }
    ir_rewrite_module(module, visit, &storage);
}

const Pass wgsl_retype_storage = {"wgsl_retype_storage", .run = run};
