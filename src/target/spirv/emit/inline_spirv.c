/* What the source spells out in SPIR-V's own numbers. Whether the result is valid is up to its author. */
#include "ir/inline_spirv.h"

#include "target/spirv/built_ins.h"
#include "target/spirv/emit/emitter.h"

enum { LENGTH_SHIFT = 16, OPCODE_MASK = 0xFFFF };

/* OpCooperativeMatrixLengthKHR takes a type, which the source can only give as a value of it. */
enum { MATRIX_LENGTH_OPCODE = 4460 };

/* From `start` on, the first instruction of the section that begins with these words. Or NULL. */
static const uint32_t *find_instruction(const Emitter *emitter, Section section, uint32_t start, SpvOp op,
                                        const uint32_t *words, size_t count) {
    const SpirvWords *all = &emitter->sections[section];
    for (uint32_t i = start; i < all->count; i += all->items[i] >> LENGTH_SHIFT)
        if ((all->items[i] & OPCODE_MASK) == op && all->items[i] >> LENGTH_SHIFT > count &&
            memcmp(all->items + i + 1, words, count * sizeof *words) == 0)
            return all->items + i;
    return NULL;
}

/* Puts the operands from `first` on, of which `key_count` say what is stated, unless that has been stated already. */
static void state_once(Emitter *emitter, Section section, uint32_t start, SpvOp op, uint32_t first, size_t key_count) {
    const uint32_t *words = emitter->operands.items + first;
    size_t count = pop_operands(emitter, first);
    if (!find_instruction(emitter, section, start, op, words, key_count))
        put(emitter, section, op, words, count);
    else if (!find_instruction(emitter, section, start, op, words, count))
        report_error(emitter->context, emitter->location, "the %s %u is already given, with other operands",
                     section == SECTION_MODES ? "execution mode" : "decoration", words[key_count - 1]);
}

/* Takes the function and the mode's words off the operand stack. */
static void state_mode(Emitter *emitter, SpvOp op, uint32_t first) {
    uint32_t mode = emitter->operands.items[first + 1];
    /* The modes of floats are given once for each width. */
    bool repeats = (mode >= SpvExecutionModeDenormPreserve && mode <= SpvExecutionModeRoundingModeRTZ) ||
                   mode == SpvExecutionModeFPFastMathDefault;
    if (!emitter->entry_point)
        report_error(emitter->context, emitter->location, "only an entry point can have an execution mode");
    if (op == SpvOpExecutionModeId && emitter->version < SPIRV_VERSION(1, 2))
        report_error(emitter->context, emitter->location, "modes with ids need '-fspv-target-env=vulkan1.1', or later");
    require_for_mode(emitter, mode);
    state_once(emitter, SECTION_MODES, 0, op, first, repeats ? emitter->operands.count - first : 2);
}

static void push_annotation(Emitter *emitter, const IrAnnotation *annotation) {
    for (uint32_t i = 0; i < annotation->count; i++) {
        bool is_id = i && annotation->kind == ANNOTATION_ID_DECORATION;
        uint32_t word = is_id ? u32_id(emitter, annotation->words[i]) : annotation->words[i];
        push_operand(emitter, word);
    }
}

static void decorate(Emitter *emitter, Annotated target, const IrAnnotation *annotation) {
    uint32_t first = emitter->operands.count;
    push_operand(emitter, target.id);
    if (target.is_member)
        push_operand(emitter, target.member);
    push_annotation(emitter, annotation);
    if (annotation->kind == ANNOTATION_DECORATION) {
        state_once(emitter, SECTION_DECORATIONS, target.start, target.is_member ? SpvOpMemberDecorate : SpvOpDecorate,
                   first, 2u + target.is_member);
    } else if (annotation->kind == ANNOTATION_TEXT_DECORATION) {
        if (emitter->version < SPIRV_VERSION(1, 4))
            declare_extension(emitter, "SPV_GOOGLE_decorate_string");
        if (emitter->version < SPIRV_VERSION(1, 4) && annotation->words[0] == SpvDecorationUserSemantic)
            declare_extension(emitter, "SPV_GOOGLE_hlsl_functionality1");
        put_with_text(emitter, SECTION_DECORATIONS, target.is_member ? SpvOpMemberDecorateString : SpvOpDecorateString,
                      POPPED(emitter, first), annotation->text->text);
    } else {
        if (target.is_member)
            report_error(emitter->context, emitter->location, "a member cannot have a decoration with ids");
        put(emitter, SECTION_DECORATIONS, SpvOpDecorateId, POPPED(emitter, first));
    }
}

void annotate(Emitter *emitter, Annotated target, const IrAnnotation *annotations) {
    Location location = emitter->location;
    LIST_EACH (const IrAnnotation, annotation, annotations) {
        emitter->location = annotation->location;
        if (annotation->kind == ANNOTATION_EXTENSION) {
            declare_extension(emitter, annotation->text->text);
        } else if (annotation->kind == ANNOTATION_CAPABILITY) {
            require(emitter, annotation->words[0]);
        } else if (annotation->kind == ANNOTATION_EXECUTION_MODE) {
            uint32_t first = emitter->operands.count;
            push_operand(emitter, function_id(emitter, emitter->function));
            push_annotation(emitter, annotation);
            state_mode(emitter, SpvOpExecutionMode, first);
        } else if (target.id) {
            decorate(emitter, target, annotation);
        }
    }
    emitter->location = location;
}

void annotate_members(Emitter *emitter, Annotated target, const IrType *type, bool is_laid_out) {
    for (target.is_member = true; target.member < type->count; target.member++) {
        const IrVarying *varying = type->fields[target.member].varying;
        const IrAnnotation *annotations = varying ? varying->annotations : NULL;
        const IrAnnotation *offset = ir_find_decoration(annotations, SpvDecorationOffset);
        if (is_laid_out)
            annotate(emitter, target, annotations);
        else if (offset) /* An inline pointer type may point to the struct. */
            decorate(emitter, target, offset);
    }
}

static void push_literal(Emitter *emitter, const IrValue *constant) {
    push_operand(emitter, (uint32_t)constant->number);
    if (scalar_bits(constant->type->scalar) == 64)
        push_operand(emitter, (uint32_t)(constant->number >> 32));
}

Id declare_inline_type(Emitter *emitter, const IrInline *definition) {
    uint32_t first = emitter->operands.count;
    for (uint32_t i = 0; i < definition->operand_count; i++) {
        IrInlineOperand operand = definition->operands[i];
        if (definition->literals >> i & 1)
            push_literal(emitter, operand.constant);
        else
            push_operand(emitter,
                         operand.constant ? value_id(emitter, operand.constant) : type_id(emitter, operand.type));
    }
    Id id = declare(emitter, definition->opcode, POPPED(emitter, first));
    annotate(emitter, (Annotated){.id = id}, definition->annotations);
    return id;
}

void describe_inline_variable(Emitter *emitter, const IrGlobal *global, Id id) {
    const IrAnnotation *annotations = global->binding.annotations;
    const IrAnnotation *built_in = ir_find_decoration(annotations, SpvDecorationBuiltIn);
    SpvStorageClass storage = global->index;
    Stage stage = emitter->entry_point ? emitter->entry_point->stage : STAGE_NONE;
    SpvCapability capability = built_in ? capability_of_built_in(built_in->words[1], stage) : 0;
    if (capability)
        require(emitter, capability);
    ScalarKind scalar = ir_type_without_arrays(global->field.type)->scalar;
    if (stage == STAGE_PIXEL && storage == SpvStorageClassInput && (scalar_is_integer(scalar) || scalar == SCALAR_F64))
        DECORATE(emitter, id, SpvDecorationFlat);
    bool is_bound = storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
                    storage == SpvStorageClassStorageBuffer;
    if (is_bound && !ir_find_decoration(annotations, SpvDecorationBinding))
        report_error(emitter->context, global->field.location, "a variable of this storage class needs a vk::binding");
    if (storage == SpvStorageClassFunction)
        report_error(emitter->context, global->field.location, "a global cannot have the Function storage class");
}

/* Says which built-in the variable is, and in which direction. It is 0 if it is none. */
static uint64_t built_in_key(const Emitter *emitter, const IrGlobal *global) {
    const IrVarying *varying = global->space == SPACE_STAGE ? global->field.varying : NULL;
    if (varying && varying->builtin) {
        BuiltIn built_in = built_in_of(varying, emitter->entry_point->stage, role_is_output(global->role));
        return (uint64_t)stage_storage_of(global) << 32 | built_in.number;
    }
    const IrAnnotation *stated = ir_find_decoration(global->binding.annotations, SpvDecorationBuiltIn);
    return stated && global->space == SPACE_INLINE ? (uint64_t)global->index << 32 | stated->words[1] : 0;
}

const IrGlobal *first_of_built_in(Emitter *emitter, const IrGlobal *global) {
    uint64_t key = built_in_key(emitter, global);
    if (!key)
        return global;
    const IrGlobal *first = map_get(&emitter->usage.built_ins, key);
    if (!first) {
        map_put(emitter->arena, &emitter->usage.built_ins, key, (void *)global);
        return global;
    }
    if (first->field.type != global->field.type)
        report_fatal(emitter->context, (global->space == SPACE_INLINE ? global : first)->field.location,
                     "the entry point also uses this built-in with another type");
    return first;
}

Id instruction_set(Emitter *emitter, const Name *name) {
    if (strcmp(name->text, "GLSL.std.450") == 0)
        return glsl_set(emitter);
    Id *id = map_get(&emitter->instruction_sets, (uintptr_t)name);
    if (id)
        return *id;
    map_put(emitter->arena, &emitter->instruction_sets, (uintptr_t)name, id = NEW(emitter->arena, Id));
    *id = new_id(emitter);
    put_with_text(emitter, SECTION_IMPORTS, SpvOpExtInstImport, id, 1, name->text);
    if (after_prefix(name->text, "SPV_"))
        declare_extension(emitter, name->text);
    else if (after_prefix(name->text, "NonSemantic.") && emitter->version < SPIRV_VERSION(1, 6))
        declare_extension(emitter, "SPV_KHR_non_semantic_info");
    return *id;
}

static Id pointer_operand(Emitter *emitter, const IrInline *definition, const IrValue *operand) {
    /* These take a whole array, of which the source can name only an element. */
    if (!definition->set && definition->opcode >= SpvOpCooperativeVectorMatrixMulNV &&
        definition->opcode <= SpvOpCooperativeVectorMatrixMulAddNV && operand->op == IR_ACCESS &&
        operand->type->element->kind != IR_TYPE_ARRAY)
        operand = operand->operands[0];
    Pointer pointer = emit_pointer(emitter, operand);
    bool moves_matrix = !definition->set && (definition->opcode == SpvOpCooperativeMatrixLoadKHR ||
                                             definition->opcode == SpvOpCooperativeMatrixStoreKHR);
    if (moves_matrix && (pointer.storage == SpvStorageClassFunction || pointer.storage == SpvStorageClassPrivate))
        report_error(emitter->context, emitter->location,
                     "a cooperative matrix can be moved only to or from a buffer or groupshared memory");
    return pointer.id;
}

static void push_inline_operands(Emitter *emitter, const IrValue *instruction, bool needs_constants) {
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const IrValue *operand = instruction->operands[i];
        if (needs_constants && !ir_is_constant(operand) && operand->op != IR_INLINE_SPIRV &&
            !(operand->op == IR_LOAD && operand->operands[0]->op == IR_GLOBAL &&
              operand->operands[0]->global->space == SPACE_SPECIALIZATION))
            report_error(emitter->context, emitter->location, "the operands of this instruction must be constants");
        if (instruction->definition->literals >> i & 1)
            push_literal(emitter, operand);
        else if (!instruction->definition->set && instruction->definition->opcode == MATRIX_LENGTH_OPCODE)
            push_operand(emitter, type_id(emitter, operand->type));
        else if (operand->type->kind == IR_TYPE_POINTER)
            push_operand(emitter, pointer_operand(emitter, instruction->definition, operand));
        else
            push_operand(emitter, value_id(emitter, operand));
    }
}

Id emit_inline_instruction(Emitter *emitter, const IrValue *instruction) {
    const IrInline *definition = instruction->definition;
    SpvOp op = definition->set ? SpvOpExtInst : definition->opcode;
    bool is_mode = (op == SpvOpExecutionMode || op == SpvOpExecutionModeId) && instruction->operand_count;
    bool has_result = instruction->type->kind != IR_TYPE_VOID || op == SpvOpExtInst;
    bool is_constant = has_result && op >= SpvOpConstantTrue && op <= SpvOpSpecConstantOp;
    Id type = has_result ? type_id(emitter, instruction->type) : 0, id = 0;
    uint32_t first = emitter->operands.count;
    if (is_mode || is_constant) {
        push_operand(emitter, is_mode ? function_id(emitter, emitter->function) : type);
    } else if (definition->set) {
        push_operand(emitter, instruction_set(emitter, definition->set));
        push_operand(emitter, definition->opcode);
    }
    if ((op == SpvOpImageRead || op == SpvOpImageWrite) && instruction->operand_count &&
        handle_global(instruction->operands[0]))
        require_format(emitter, instruction->operands[0],
                       op == SpvOpImageRead ? SpvCapabilityStorageImageReadWithoutFormat
                                            : SpvCapabilityStorageImageWriteWithoutFormat);
    push_inline_operands(emitter, instruction, is_constant);
    if (is_mode)
        state_mode(emitter, op, first);
    else if (is_constant)
        id = (op <= SpvOpConstantNull ? declare : declare_anew)(emitter, op, POPPED(emitter, first));
    else if (has_result)
        id = compute(emitter, op, type, POPPED(emitter, first));
    else
        put(emitter, SECTION_BODY, op, POPPED(emitter, first));
    annotate(emitter, next_annotated(emitter, id), definition->annotations);
    return id;
}
