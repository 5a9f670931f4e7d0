/* Entry points, and the functions that a library exports and imports. Those take and give scalars as values, and
 * everything else by its address. */
#include "target/dxil/emit/emitter.h"

typedef Array(LlvmType *) TypeList;

static LlvmType *passed_type(DxEmitter *emitter, const IrType *type) {
    if (type->kind == IR_TYPE_SCALAR)
        return emitter->scalar_types[type->scalar];
    const IrType *pointee = type->kind == IR_TYPE_POINTER ? type->element : type;
    if (dx_contents(emitter, pointee)->has_opaque)
        report_fatal(emitter->context, emitter->code.location,
                     "a hit object, a linear algebra matrix or a node's handle cannot be passed to another library");
    return llvm_type(&emitter->llvm, LLVM_POINTER, 0, dx_shaped_type(emitter, pointee));
}

static bool gives_by_address(const IrFunction *function) {
    return function->result->kind > IR_TYPE_SCALAR;
}

static void spell_type(Text *text, const IrType *type) {
    if (type->kind == IR_TYPE_SCALAR) {
        text_format(text, "%s@", scalar_info[type->scalar].name);
    } else if (type->kind == IR_TYPE_STRUCT) {
        text_format(text, "U%s@", type->name ? type->name->text : "");
    } else if (type->element) {
        text_format(text, "%c%u",
                    type->kind == IR_TYPE_POINTER ? 'P'
                    : type->kind == IR_TYPE_ARRAY ? 'Y'
                                                  : 'V',
                    type->count);
        spell_type(text, type->element);
    }
}

/* The runtime finds the source's name between "\1?" and "@". What follows keeps overloads apart. */
static const char *decorated_name(DxEmitter *emitter, const IrFunction *function) {
    Text text = {.arena = emitter->arena};
    text_format(&text, "\1?%s@@Y", function->name->text);
    ARRAY_EACH (i, function->body.parameters)
        spell_type(&text, function->body.parameters.items[i]->type);
    text_append_character(&text, 'Z');
    /* Functions of different namespaces may still agree, and a patch function is copied for each hull shader. */
    const Name *name = name_from(&emitter->context->names, text_string(&text));
    if (map_get(&emitter->declarations, (uintptr_t)name))
        return format_string(emitter->arena, "%s%u", name->text, function->id);
    map_put(emitter->arena, &emitter->declarations, (uintptr_t)name, emitter);
    return name->text;
}

static LlvmGlobal *declare(DxEmitter *emitter, const IrFunction *function, const char *name,
                           const IrGlobalList *payloads) {
    static const char *const denormal_modes[] = {[DENORMALS_PRESERVED] = "preserve", [DENORMALS_FLUSHED] = "ftz"};
    TypeList types = {0};
    emitter->code.location = function->location;
    if (function->result->kind != IR_TYPE_SCALAR)
        ARRAY_PUSH(emitter->arena, types, emitter->nothing);
    if (function->result->kind != IR_TYPE_VOID)
        ARRAY_PUSH(emitter->arena, types, passed_type(emitter, function->result));
    ARRAY_EACH (i, function->body.parameters)
        ARRAY_PUSH(emitter->arena, types, passed_type(emitter, function->body.parameters.items[i]->type));
    for (uint32_t i = 0; payloads && i < payloads->count; i++)
        ARRAY_PUSH(emitter->arena, types, passed_type(emitter, payloads->items[i]->pointer->type));
    LlvmGlobal *global = llvm_global(&emitter->llvm, name, llvm_signature(&emitter->llvm, types.items, types.count), 0);
    global->attributes[LLVM_DENORMALS] = denormal_modes[emitter->summary->options->denormals];
    return emitter->functions[function->id] = global;
}

LlvmValue **dx_emit_call(DxEmitter *emitter, IrValue *instruction) {
    const IrFunction *callee = instruction->callee;
    if (!emitter->functions[callee->id])
        declare(emitter, callee, decorated_name(emitter, callee), NULL);
    LlvmValues operands = {0};
    ARRAY_PUSH(emitter->arena, operands, emitter->functions[callee->id]->value);
    if (gives_by_address(callee))
        ARRAY_PUSH(emitter->arena, operands, llvm_allocate(&emitter->code, dx_shaped_type(emitter, callee->result)));
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        IrValue *argument = instruction->operands[i];
        LlvmValue *passed = argument->type->kind == IR_TYPE_POINTER ? dx_whole_pointer(emitter, argument)
                            : argument->type->kind == IR_TYPE_SCALAR
                                ? dx_scalar(emitter, argument)
                                : dx_spill(emitter, argument->type, dx_scalars(emitter, argument));
        if (!passed || passed->type != passed_type(emitter, argument->type))
            report_fatal(emitter->context, instruction->location,
                         "argument %u of '%s' must be a local variable, as the function is in another library", i + 1,
                         callee->name->text);
        ARRAY_PUSH(emitter->arena, operands, passed);
    }
    LlvmValue *call = llvm_append(&emitter->code, LLVM_CALL, DX_NONE, llvm_pointee(operands.items[0])->members[0],
                                  operands.items, operands.count);
    return gives_by_address(callee) ? dx_load_shaped(emitter, operands.items[1], callee->result)
                                    : dx_single(emitter, call);
}

void dx_emit_return(DxEmitter *emitter, const IrValue *value) {
    LlvmType *type = llvm_pointee(emitter->code.function->value)->members[0];
    LlvmValue *result = NULL;
    if (type != emitter->nothing)
        result = value ? dx_scalar(emitter, value) : llvm_number(&emitter->llvm, type, 0);
    else if (value)
        dx_store_shaped(emitter, emitter->result, value->type, dx_scalars(emitter, value));
    llvm_terminate(&emitter->code, LLVM_RETURN, &result, result != NULL, NULL);
}

static void bind_parameters(DxEmitter *emitter, const IrFunction *function) {
    LlvmValues arguments = emitter->code.function->arguments;
    uint32_t first = gives_by_address(function);
    emitter->result = first ? arguments.items[0] : NULL;
    ARRAY_EACH (i, function->body.parameters) {
        const IrValue *parameter = function->body.parameters.items[i];
        LlvmValue *argument = arguments.items[first + i];
        if (parameter->type->kind == IR_TYPE_POINTER)
            dx_keep_shape(emitter, parameter, argument);
        else
            emitter->scalars[parameter->id] = parameter->type->kind == IR_TYPE_SCALAR
                                                  ? dx_single(emitter, argument)
                                                  : dx_load_shaped(emitter, argument, parameter->type);
    }
}

static void bind_payloads(DxEmitter *emitter, const IrEntryPoint *entry_point) {
    ARRAY_EACH (i, entry_point->stage_globals) {
        const IrValue *pointer = entry_point->stage_globals.items[i]->pointer;
        if (stage_is_ray_tracing(entry_point->stage))
            dx_keep_shape(emitter, pointer, emitter->code.function->arguments.items[i]);
        else if (pointer->global->role == ROLE_MESH_PAYLOAD)
            dx_keep_shape(emitter, pointer,
                          dx_call(emitter, DX_MESH_PAYLOAD, passed_type(emitter, pointer->type), NULL, 0));
    }
}

/* Sets up what must be known before the first instruction. */
static void prepare(void *state, IrValue *instruction) {
    if (instruction->op == IR_SYSTEM_VALUE && instruction->immediate == SYSTEM_IS_HELPER_LANE)
        dx_track_helper_lanes(state);
    if (instruction->op != IR_CALL && instruction->op != IR_DISPATCH_MESH)
        return;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const IrValue *root = ir_pointer_root(instruction->operands[i]);
        bool is_shared = root->op == IR_GLOBAL && root->global->space == SPACE_GROUP_SHARED;
        if (root->op == IR_VARIABLE || (is_shared && instruction->op == IR_DISPATCH_MESH))
            dx_declare_shaped(state, root);
    }
}

static void define(DxEmitter *emitter, const IrFunction *function, const DxilEntryPoint *entry_point) {
    bool is_entry = entry_point && entry_point->source->function == function;
    emitter->entry_point = entry_point;
    emitter->stage = entry_point ? entry_point->source->stage : STAGE_NONE;
    emitter->helper_state = NULL;
    bool is_ray = is_entry && stage_is_ray_tracing(emitter->stage);
    LlvmGlobal *global = declare(
        emitter, function, is_entry && !is_ray ? entry_point->source->name->text : decorated_name(emitter, function),
        is_ray ? &entry_point->source->stage_globals : NULL);
    if (entry_point && entry_point->source->attributes.flags & STAGE_WAVES_INCLUDE_HELPER_LANES)
        global->attributes[LLVM_HELPER_LANES] = "";
    llvm_start_function(&emitter->code, &emitter->llvm, global);
    emitter->code.folds_inexactly = emitter->module->folds_inexactly;
    emitter->code.location = function->location;
    bind_parameters(emitter, function);
    if (is_entry)
        bind_payloads(emitter, entry_point->source);
    ir_walk(&function->body, prepare, emitter);
    dx_emit_region(emitter, &function->body);
    llvm_finish_function(&emitter->code);
    dx_narrow_loads(emitter, global);
    DxilFunction description = {.source = function,
                                .entry_point = is_entry ? entry_point : NULL,
                                .symbol = global->name,
                                .shared_size = dx_check_function(emitter, global)};
    dx_describe_function(emitter, global, &description);
    ARRAY_PUSH(emitter->arena, emitter->summary->functions, description);
}

void dx_emit_functions(DxEmitter *emitter) {
    ARRAY_EACH (i, emitter->summary->entry_points) {
        const DxilEntryPoint *entry_point = &emitter->summary->entry_points.items[i];
        define(emitter, entry_point->source->function, entry_point);
        if (entry_point->source->patch_function)
            define(emitter, entry_point->source->patch_function, entry_point);
    }
    ARRAY_EACH (i, emitter->module->functions)
        if (emitter->module->functions.items[i]->is_exported)
            define(emitter, emitter->module->functions.items[i], NULL);
}
