/* Inline SPIR-V goes into the IR as the numbers that the source gives. */
#include "front/hlsl/lower/intrinsic.h"
#include "front/hlsl/lower/vulkan.h"

static const IrAnnotation *prepend(Lowering *lowering, IrAnnotation annotation, const IrAnnotation *rest) {
    annotation.next = rest;
    return arena_copy(lowering->module->arena, &annotation, sizeof annotation);
}

static const IrAnnotation *prepend_decoration(Lowering *lowering, uint32_t decoration, uint32_t operand,
                                              Location location, const IrAnnotation *rest) {
    return prepend(lowering, (IrAnnotation){NULL, ANNOTATION_DECORATION, location, 2, {decoration, operand}, NULL},
                   rest);
}

/* The attributes from ATTRIBUTE_CAPABILITY to `last`, which are in the order of AnnotationKind. */
static const IrAnnotation *prepend_attributes(Lowering *lowering, const Attribute *attributes, AttributeKind last,
                                              const IrAnnotation *list) {
    LIST_EACH (const Attribute, attribute, attributes) {
        if (attribute->kind < ATTRIBUTE_CAPABILITY || attribute->kind > last)
            continue;
        IrAnnotation annotation = {.kind = (AnnotationKind)(attribute->kind - ATTRIBUTE_CAPABILITY),
                                   .location = attribute->location,
                                   .count = attribute->count - (attribute->text != NULL),
                                   .text = attribute->text};
        memcpy(annotation.words, attribute->numbers, sizeof annotation.words);
        list = prepend(lowering, annotation, list);
    }
    return list;
}

/* Those that Slang has attributes for. */
static const IrAnnotation *lower_named_modes(Lowering *lowering, const Attribute *attributes) {
    static const uint16_t modes[] = {6023, 5088, 5089};
    const IrAnnotation *list = NULL;
    LIST_EACH (const Attribute, attribute, lowering->options->target == TARGET_SPIRV ? attributes : NULL)
        if (attribute->kind >= ATTRIBUTE_RECONVERGES && attribute->kind <= ATTRIBUTE_FULL_QUADS)
            list = prepend(lowering,
                           (IrAnnotation){NULL,
                                          ANNOTATION_EXECUTION_MODE,
                                          attribute->location,
                                          1,
                                          {modes[attribute->kind - ATTRIBUTE_RECONVERGES]},
                                          NULL},
                           list);
    return list;
}

const IrAnnotation *lower_annotations(Lowering *lowering, const Attribute *attributes) {
    return prepend_attributes(lowering, attributes, ATTRIBUTE_EXECUTION_MODE, lower_named_modes(lowering, attributes));
}

void lower_requirements(Lowering *lowering, const Attribute *attributes) {
    lowering->module->requirements =
        prepend_attributes(lowering, attributes, ATTRIBUTE_EXTENSION, lowering->module->requirements);
}

void annotate_varying(Lowering *lowering, const Symbol *symbol, IrVarying *varying) {
    lower_requirements(lowering, symbol->attributes);
    varying->annotations = prepend_attributes(lowering, symbol->attributes, ATTRIBUTE_DECORATE_STRING, NULL);
    const IrAnnotation *location = ir_find_decoration(varying->annotations, INLINE_DECORATION_LOCATION);
    const IrAnnotation *built_in = ir_find_decoration(varying->annotations, INLINE_DECORATION_BUILT_IN);
    if (location && varying->location == IR_UNSTATED)
        varying->location = (int32_t)location->words[1];
    if (built_in)
        report_error(lowering->context, built_in->location,
                     "a BuiltIn decoration is not supported here; use vk::ext_builtin_input or vk::ext_builtin_output");
}

const IrType *lower_inline_type(Lowering *lowering, const Type *type) {
    IrModule *module = lowering->module;
    IrInline *definition = NEW(module->arena, IrInline);
    *definition = (IrInline){.opcode = type->count,
                             .annotations = lower_annotations(lowering, type->attributes),
                             .size = type->rows,
                             .alignment = type->columns};
    Array(IrInlineOperand) operands = {0};
    for (const Type *list = type->operands; list; list = list->operands) {
        const Type *operand = list->element;
        if (type_is_opaque(operand, BUILTIN_SPIRV_LITERAL)) {
            definition->literals |= UINT64_C(1) << operands.count;
            operand = operand->element;
        }
        bool is_constant = type_is_opaque(operand, BUILTIN_SPIRV_CONSTANT);
        IrInlineOperand lowered = {lower_type(lowering, is_constant ? operand->element : operand), NULL};
        if (is_constant)
            lowered.constant =
                ir_constant(module, lowered.type->scalar, (Number)operand->rows << 32 | operand->columns);
        ARRAY_PUSH(module->arena, operands, lowered);
    }
    definition->operands = operands.items;
    definition->operand_count = operands.count;
    return ir_type_inline(module, definition);
}

bool lower_inline_variable(Lowering *lowering, const Symbol *variable) {
    const Attribute *place = find_variable_place(variable->attributes);
    if (!place)
        return false;
    IrField field = ir_field(variable->name, lower_type(lowering, variable->type), variable->location);
    IrGlobal *global = ir_global_create(lowering->module, field, SPACE_INLINE);
    const IrAnnotation *list = lower_annotations(lowering, variable->attributes);
    const Attribute *binding = find_attribute(variable->attributes, ATTRIBUTE_BINDING);
    if (binding) {
        list = prepend_decoration(lowering, INLINE_DECORATION_BINDING, binding->numbers[0], binding->location, list);
        list = prepend_decoration(lowering, INLINE_DECORATION_SET, binding->numbers[1], binding->location, list);
    }
    global->index = place->numbers[0];
    if (place->kind != ATTRIBUTE_STORAGE_CLASS) {
        list = prepend_decoration(lowering, INLINE_DECORATION_BUILT_IN, place->numbers[0], place->location, list);
        global->index = place->kind == ATTRIBUTE_BUILTIN_INPUT ? INLINE_STORAGE_INPUT : INLINE_STORAGE_OUTPUT;
    }
    global->binding.annotations = list;
    lowering->symbols[variable->id].value = global->pointer;
    return true;
}

void lower_inline_local(Lowering *lowering, const Symbol *variable) {
    if (!lowering->symbols[variable->id].value)
        lower_inline_variable(lowering, variable);
    if (!variable->initializer)
        return;
    IrValue *value = lower_value(lowering, variable->initializer);
    ir_store(&lowering->builder, lowering->symbols[variable->id].value, value);
}

static IrValue *build_instruction(Lowering *lowering, IrInline definition, const IrType *type, IrValue *const *operands,
                                  uint32_t count) {
    IrValue *instruction = ir_build(&lowering->builder, IR_INLINE_SPIRV, type, 0, operands, count);
    instruction->definition = arena_copy(lowering->module->arena, &definition, sizeof definition);
    return instruction;
}

IrValue *lower_instruction(Lowering *lowering, const Expression *call) {
    const Attribute *attribute = find_attribute(call->symbol->attributes, ATTRIBUTE_INSTRUCTION);
    IrInline definition = {.opcode = attribute->numbers[0],
                           .set = attribute->text && attribute->text->length ? attribute->text : NULL,
                           .annotations = lower_annotations(lowering, call->symbol->attributes)};
    /* The memory model must be known before any code is emitted. */
    LIST_EACH (const IrAnnotation, annotation, definition.annotations)
        if (annotation->kind == ANNOTATION_CAPABILITY && annotation->words[0] == INLINE_CAPABILITY_MEMORY_MODEL)
            lowering->module->requirements = prepend(lowering, *annotation, lowering->module->requirements);
    IrValue **operands = NEW_ARRAY(lowering->module->arena, IrValue *, call->count);
    Place *places = NEW_ARRAY(lowering->module->arena, Place, call->count);
    for (uint32_t i = 0; i < call->count; i++) {
        const Symbol *parameter = call->symbol->function->parameters.items[i];
        const Expression *operand = call->operands[i];
        bool is_literal = find_attribute(parameter->attributes, ATTRIBUTE_LITERAL);
        definition.literals |= (uint64_t)is_literal << i;
        if (is_literal || !parameter_is_pointer_operand(parameter)) {
            operands[i] = lower_value(lowering, operand);
            continue;
        }
        if (operand->kind == EXPRESSION_INTRINSIC) { /* A load from a byte address buffer stands for its place. */
            operands[i] = lower_value(lowering, operand)->operands[0];
            continue;
        }
        places[i] = lower_place(lowering, operand->kind == EXPRESSION_OUTPUT ? operand->operands[0] : operand);
        operands[i] = place_pointer(lowering, &places[i]);
    }
    lowering->builder.location = call->location;
    IrValue *result = build_instruction(lowering, definition, lower_type(lowering, call->type), operands, call->count);
    /* No pointer reaches a swizzle or a bit-field, so the instruction got a copy. */
    for (uint32_t i = 0; i < call->count; i++)
        if (call->operands[i]->kind == EXPRESSION_OUTPUT && operands[i] != places[i].base &&
            operands[i]->op == IR_VARIABLE)
            store_place(lowering, &places[i], ir_load(&lowering->builder, operands[i]));
    for (uint32_t i = 0; i < call->count; i++)
        note_new_value(lowering, places[i].variable);
    return call->type->kind == TYPE_VOID ? lowering->module->absent : result;
}

IrValue *lower_execution_mode(IntrinsicCall *call) {
    bool takes_ids = call->immediate == VULKAN_EXECUTION_MODE_ID;
    IrInline definition = {.opcode = takes_ids ? INLINE_EXECUTION_MODE_ID : INLINE_EXECUTION_MODE,
                           .literals = takes_ids ? 1 : UINT64_MAX};
    return build_instruction(call->lowering, definition, call->type, call->operands, call->count);
}
