/* Code in a target's own language. An instruction of `spirv_asm` becomes a call of a function that has
 * vk::ext_instruction, and an `__intrinsic_asm` a call of one that has its text. */
#include "front/hlsl/sema/slang/slang.h"
#include "front/hlsl/sema/slang/spirv_names.h"
#include "front/hlsl/sema/vulkan.h"
#include "ir/inline_spirv.h"

/* The instructions that are not passed on as they are. */
enum {
    OP_NOP = 0,
    OP_EXTENSION = 10,
    OP_IMPORT = 11,
    OP_EXTENDED = 12,
    OP_MODE = 16,
    OP_CAPABILITY = 17,
    OP_VARIABLE = 59,
    OP_DECORATE = 71,
    OP_MODE_ID = 331,
    OP_MATRIX_LENGTH = 4460,
    OP_TRUNCATE = UINT16_MAX + 1 /* Slang's own. */
};

/* What a %name stands for: a value with the function that gives it, a type, or a set of extended instructions. */
typedef struct Definition {
    Expression *term;
    Symbol *function;
    Name *set;
} Definition;

typedef struct Assembly {
    Checker *checker;
    Map definitions; /* By name. */
    const Attribute *requirements;
    Symbol *first_function;
    Sequence sequence;
} Assembly;

typedef struct Instruction {
    Location location;
    SpirvName opcode;
    const Syntax *id, *type, *operands; /* Each may be NULL. */
} Instruction;

typedef struct Operand {
    Expression *term;
    AttributeKind passing; /* ATTRIBUTE_LITERAL, ATTRIBUTE_REFERENCE, or ATTRIBUTE_COUNT for a plain value. */
} Operand;

static Attribute *add_attribute(Checker *checker, const Attribute **list, Attribute attribute) {
    attribute.next = *list;
    Attribute *added = arena_copy(checker->arena, &attribute, sizeof attribute);
    *list = added;
    return added;
}

static bool is_word(const Syntax *operand, const char *word) {
    return operand && operand->operation == OPERAND_WORD && strcmp(operand->name->text, word) == 0;
}

static Definition *find_definition(const Assembly *assembly, const Syntax *id) {
    Definition *definition = map_get(&assembly->definitions, (uintptr_t)id->name);
    if (!definition)
        report_error(assembly->checker->context, id->location, "no instruction before this defines '%s'",
                     id->name->text);
    return definition;
}

static void define(Assembly *assembly, const Syntax *id, Definition definition) {
    Checker *checker = assembly->checker;
    if (map_get(&assembly->definitions, (uintptr_t)id->name))
        report_error(checker->context, id->location, "'%s' is defined twice", id->name->text);
    map_put(checker->arena, &assembly->definitions, (uintptr_t)id->name,
            arena_copy(checker->arena, &definition, sizeof definition));
}

/* Numbers and names, joined by bars. The kind is that of a name among them, and is 0 after an error. */
static SpirvName read_number(Checker *checker, const Syntax *operand, const char *kinds) {
    SpirvName whole = {.kind = SHAPE_TAKES_LITERALS};
    for (; operand; operand = operand->right) {
        if (operand->operation == OPERAND_NUMBER && !component_is_float(operand->left->component) &&
            operand->left->number <= UINT32_MAX) {
            whole.number |= (uint32_t)operand->left->number;
            continue;
        }
        if (operand->operation != OPERAND_WORD) {
            report_error(checker->context, operand->location, "expected a name of SPIR-V, or an integer of 32 bits");
            return (SpirvName){0};
        }
        SpirvName part = find_spirv_name(operand->name->text, kinds);
        if (!part.kind && !strpbrk(kinds, SPIRV_INSTRUCTIONS SPIRV_GLSL_INSTRUCTIONS))
            part = find_spirv_name(operand->name->text, SPIRV_ENUMERANTS);
        if (!part.kind) {
            report_error(checker->context, operand->location, "spirv_asm does not know '%s'", operand->name->text);
            return part;
        }
        part.number |= whole.number;
        whole = part;
    }
    return whole;
}

static Expression *built_in_variable(Checker *checker, const Syntax *operand) {
    SpirvName name = find_spirv_name(operand->name->text, SPIRV_BUILT_INS);
    const Type *type = resolve_type(checker, operand->left).type;
    if (!name.kind)
        return FAIL(checker, operand->location, "spirv_asm does not know the built-in '%s'", operand->name->text);
    if (type->kind == TYPE_ERROR)
        return checker->error;
    if (!type_is_numeric(type_without_arrays(type)))
        return FAIL(checker, operand->location, "a built-in cannot be of type '%s'", name_of(checker, type));
    Symbol *variable = new_symbol(checker, SYMBOL_VARIABLE, operand->name, operand->location);
    variable->type = type;
    variable->owner = checker->slang->prelude;
    variable->storage = STORAGE_STATIC;
    variable->modifiers = MODIFIER(STATIC) | MODIFIER(CONST);
    add_attribute(
        checker, &variable->attributes,
        (Attribute){.kind = ATTRIBUTE_BUILTIN_INPUT, .location = operand->location, .numbers = {name.number}});
    if (checker->options->target == TARGET_SPIRV)
        note_use(checker, variable);
    return variable_expression(checker, variable, operand->location);
}

/* What an image's instructions take in place of a texel: at least 32 bits for each component. Without a length, it has
 * the texel's. */
static const Type *sampled_type(Checker *checker, const Type *texel, uint32_t length, Location location) {
    if (texel->kind != TYPE_SCALAR && texel->kind != TYPE_VECTOR)
        return texel->kind == TYPE_ERROR ? texel : FAIL(checker, location, "a texel is a scalar or a vector")->type;
    ScalarKind scalar = component_scalar(texel->component);
    Component wide = scalar_is_float(scalar)    ? COMPONENT_FLOAT
                     : scalar_is_signed(scalar) ? COMPONENT_INT
                                                : COMPONENT_UINT;
    return type_of_length(checker->types, scalar_bits(scalar) < 32 ? wide : texel->component,
                          length ? length : texel->leaf_count);
}

static Operand check_operand(Assembly *assembly, const Syntax *operand, const char *shape) {
    Checker *checker = assembly->checker;
    Location location = operand->location;
    const Definition *definition;
    switch (operand->right ? OPERAND_WORD : (OperandForm)operand->operation) {
    case OPERAND_VALUE: return (Operand){check_expression(checker, operand->left), ATTRIBUTE_COUNT};
    case OPERAND_PLACE: return (Operand){check_expression(checker, operand->left), ATTRIBUTE_REFERENCE};
    case OPERAND_BUILT_IN: return (Operand){built_in_variable(checker, operand), ATTRIBUTE_REFERENCE};
    case OPERAND_TYPE:
        return (Operand){type_term(checker, resolve_type(checker, operand->left).type, location), ATTRIBUTE_COUNT};
    case OPERAND_SAMPLED:
        return (Operand){
            type_term(checker, sampled_type(checker, resolve_type(checker, operand->left).type, 4, location), location),
            ATTRIBUTE_COUNT};
    case OPERAND_TEXEL: {
        Expression *texel = check_expression(checker, operand->left);
        return (Operand){cast(checker, texel, sampled_type(checker, texel->type, 0, location)), ATTRIBUTE_COUNT};
    }
    case OPERAND_ID:
        definition = find_definition(assembly, operand);
        if (definition && definition->set)
            report_error(checker->context, location, "only OpExtInst takes a set of instructions");
        return (Operand){definition && definition->term ? definition->term : checker->error, ATTRIBUTE_COUNT};
    default: break;
    }
    SpirvName name = read_number(checker, operand, shape);
    bool is_literal = !spirv_name_is_constant(name) && strchr(shape, SHAPE_TAKES_LITERALS);
    return (Operand){name.kind
                         ? new_literal(checker, type_scalar(checker->types, COMPONENT_UINT), name.number, location)
                         : checker->error,
                     is_literal ? ATTRIBUTE_LITERAL : ATTRIBUTE_COUNT};
}

static const Syntax *take_operand(Instruction *instruction) {
    const Syntax *operand = instruction->operands;
    instruction->operands = operand ? operand->next : NULL;
    return operand;
}

static SpirvName read_opcode(Checker *checker, const Syntax *word) {
    if (word->operation == OPERAND_STRING) /* By convention, in a branch that must not be compiled. */
        return (SpirvName){'o', INLINE_REFUSAL, ""};
    if (is_word(word, "__truncate"))
        return (SpirvName){'o', OP_TRUNCATE, {SHAPE_HAS_TYPE, SHAPE_HAS_RESULT}};
    SpirvName opcode = read_number(checker, word, SPIRV_INSTRUCTIONS);
    if (word->operation == OPERAND_NUMBER)
        opcode.shape[0] = SHAPE_TAKES_LITERALS;
    if (opcode.number <= UINT16_MAX)
        return opcode;
    report_error(checker->context, word->location, "an opcode has 16 bits");
    return (SpirvName){0};
}

/* A type and a result that are not written before the opcode are its first operands. */
static bool read_instruction(Checker *checker, const Syntax *syntax, Instruction *instruction) {
    *instruction = (Instruction){syntax->location, read_opcode(checker, syntax->arguments), syntax->left,
                                 syntax->left ? syntax->left->next : NULL, syntax->arguments->next};
    const SpirvName *opcode = &instruction->opcode;
    if (opcode->number == INLINE_REFUSAL)
        instruction->operands = syntax->arguments;
    bool has_type = strchr(opcode->shape, SHAPE_HAS_TYPE), has_result = strchr(opcode->shape, SHAPE_HAS_RESULT);
    if (has_type && !instruction->type)
        instruction->type = take_operand(instruction);
    if (has_result && !instruction->id)
        instruction->id = take_operand(instruction);
    if (has_result &&
        (!instruction->id || instruction->id->operation != OPERAND_ID || (has_type && !instruction->type))) {
        report_error(checker->context, syntax->location, "this instruction needs %s'result' or a %%name",
                     has_type ? "a type, and then " : "");
        return false;
    }
    return opcode->kind;
}

static Name *read_string(Checker *checker, const Instruction *instruction) {
    const Syntax *operand = instruction->operands;
    if (operand && !operand->next && operand->operation == OPERAND_STRING)
        return operand->name;
    report_error(checker->context, instruction->location, "this instruction takes one string");
    return NULL;
}

/* A capability, or a decoration with its operands. */
static void add_numbers(Checker *checker, const Attribute **list, AttributeKind kind, const Instruction *instruction) {
    Attribute *attribute = add_attribute(checker, list, (Attribute){.kind = kind, .location = instruction->location});
    const Syntax *operand = instruction->operands;
    for (uint32_t most = kind == ATTRIBUTE_CAPABILITY ? 1 : COUNT_OF(attribute->numbers);
         operand && attribute->count < most; operand = operand->next, attribute->count++)
        attribute->numbers[attribute->count] =
            read_number(checker, operand, attribute->count ? "" : instruction->opcode.shape).number;
    if (operand || !attribute->count)
        report_error(checker->context, instruction->location, "this instruction has too %s operands",
                     operand ? "many" : "few");
}

/* The operands from this one on, as those of a vk::SpirvOpaqueType. */
static const Type *type_operands(Assembly *assembly, const Syntax *syntax, const char *shape, uint32_t index) {
    Checker *checker = assembly->checker;
    if (!syntax)
        return NULL;
    if (index == IR_MOST_INLINE_OPERANDS)
        return FAIL(checker, syntax->location, "a type takes at most %d operands", IR_MOST_INLINE_OPERANDS)->type;
    Operand operand = check_operand(assembly, syntax, shape);
    const Type *type = operand.term->type;
    Number value;
    if (type->holds_object)
        return FAIL(checker, syntax->location, "'%s' cannot be an operand of a type", name_of(checker, type))->type;
    if (operand.term->kind != EXPRESSION_TYPE && !is_error(operand.term)) {
        if (type->kind != TYPE_SCALAR || !evaluate_constant(checker, operand.term, &value))
            return FAIL(checker, syntax->location, "an operand of a type must be a type or a constant")->type;
        type = inline_constant_type(checker, type, value);
        if (operand.passing == ATTRIBUTE_LITERAL)
            type = type_opaque(checker->types, (Type){.object = builtin_type_named("Literal"), .element = type});
    }
    return type_opaque(checker->types,
                       (Type){.element = type, .operands = type_operands(assembly, syntax->next, shape, index + 1)});
}

static void define_type(Assembly *assembly, const Instruction *instruction) {
    Checker *checker = assembly->checker;
    const Type *operands = type_operands(assembly, instruction->operands, instruction->opcode.shape, 0);
    if (operands && operands->depth >= LIMIT_NESTING)
        report_fatal(checker->context, instruction->location, "this type nests more than %d levels deep",
                     LIMIT_NESTING);
    const Type *type = type_opaque(checker->types, (Type){.object = builtin_type_named("SpirvOpaqueType"),
                                                          .count = instruction->opcode.number,
                                                          .columns = 1,
                                                          .lacks_size = true,
                                                          .operands = operands});
    define(assembly, instruction->id, (Definition){.term = type_term(checker, type, instruction->location)});
}

/* Takes the set and the number from the operands of an OpExtInst. */
static void read_extended(Assembly *assembly, Instruction *instruction, Attribute *opcode) {
    Checker *checker = assembly->checker;
    const Syntax *set = take_operand(instruction), *number = take_operand(instruction);
    const Definition *import = number && set->operation == OPERAND_ID ? find_definition(assembly, set) : NULL;
    opcode->text = is_word(set, "glsl450")       ? intern(checker, "GLSL.std.450")
                   : is_word(set, "debugPrintf") ? intern(checker, "NonSemantic.DebugPrintf")
                   : import                      ? import->set
                                                 : NULL;
    if (opcode->text && number)
        opcode->numbers[0] = read_number(checker, number, SPIRV_GLSL_INSTRUCTIONS).number;
    else
        report_error(checker->context, instruction->location,
                     "OpExtInst takes glsl450 or an import, and an instruction");
}

static const Type *result_type(Assembly *assembly, const Instruction *instruction) {
    Checker *checker = assembly->checker;
    if (!instruction->type)
        return void_of(checker);
    const Expression *term = check_operand(assembly, instruction->type, "").term;
    if (term->kind != EXPRESSION_TYPE && !is_error(term))
        return FAIL(checker, instruction->type->location, "expected a type, such as $$float")->type;
    return term->type;
}

static void add_call(Assembly *assembly, Instruction instruction) {
    Checker *checker = assembly->checker;
    Location location = instruction.location;
    uint32_t error_count = checker->context->error_count, number = instruction.opcode.number;
    Symbol *function =
        synthesize_function(checker, intern(checker, "spirv_asm"), result_type(assembly, &instruction), NULL, location);
    Attribute *opcode =
        add_attribute(checker, &function->attributes, (Attribute){.kind = ATTRIBUTE_INSTRUCTION, .numbers = {number}});
    if (number == INLINE_REFUSAL)
        opcode->text = take_operand(&instruction)->name;
    if (number == OP_EXTENDED)
        read_extended(assembly, &instruction, opcode);
    if ((number == OP_MODE || number == OP_MODE_ID) && !is_word(take_operand(&instruction), "__entryPoint"))
        report_error(checker->context, location, "an execution mode must be that of '__entryPoint'");
    ExpressionList arguments = {0};
    bool is_valid = function->type->kind != TYPE_ERROR;
    LIST_EACH (const Syntax, syntax, instruction.operands) {
        Operand operand = check_operand(assembly, syntax, instruction.opcode.shape);
        if (operand.term->kind == EXPRESSION_TYPE && !is_error(operand.term))
            operand.term = number == OP_MATRIX_LENGTH
                               ? zero_of(checker, operand.term->type, location)
                               : FAIL(checker, syntax->location, "this instruction cannot take a type here");
        if (operand.term->type->kind < TYPE_SCALAR && !is_error(operand.term))
            operand.term =
                FAIL(checker, syntax->location, "'%s' cannot be an operand", name_of(checker, operand.term->type));
        Symbol *parameter = add_parameter_to(checker, function, "operand", operand.term->type, 0);
        if (operand.passing != ATTRIBUTE_COUNT)
            add_attribute(checker, &parameter->attributes, (Attribute){.kind = operand.passing});
        ARRAY_PUSH(checker->arena, arguments, operand.term);
        is_valid &= !is_error(operand.term);
    }
    Call call = {function->name, location, .arguments = arguments.items, .count = arguments.count};
    Expression *value = is_valid && error_count == checker->context->error_count
                            ? call_instruction(checker, function, &call)
                            : checker->error;
    if (value->type->kind == TYPE_VOID)
        add_statement(checker, &assembly->sequence, STATEMENT_EXPRESSION, value, location);
    else if (!is_error(value))
        value = hold_value(checker, &assembly->sequence, value);
    if (instruction.id)
        define(assembly, instruction.id, (Definition){.term = value, .function = function});
    if (!assembly->first_function)
        assembly->first_function = function;
}

/* `__truncate type result wider-type value` */
static void add_truncation(Assembly *assembly, Instruction instruction) {
    Checker *checker = assembly->checker;
    take_operand(&instruction);
    Expression *whole = instruction.operands ? check_operand(assembly, instruction.operands, "").term : NULL;
    Expression *value = whole && whole->kind != EXPRESSION_TYPE
                            ? cast(checker, whole, result_type(assembly, &instruction))
                            : FAIL(checker, instruction.location, "'__truncate' ends with a type and a value");
    define(assembly, instruction.id, (Definition){.term = value});
}

static void add_instruction(Assembly *assembly, const Instruction *instruction) {
    Checker *checker = assembly->checker;
    switch (instruction->opcode.number) {
    case OP_CAPABILITY: add_numbers(checker, &assembly->requirements, ATTRIBUTE_CAPABILITY, instruction); break;
    case OP_EXTENSION:
        add_attribute(checker, &assembly->requirements,
                      (Attribute){.kind = ATTRIBUTE_EXTENSION,
                                  .location = instruction->location,
                                  .count = 1,
                                  .text = read_string(checker, instruction)});
        break;
    case OP_IMPORT:
        if (instruction->id)
            define(assembly, instruction->id, (Definition){.set = read_string(checker, instruction)});
        break;
    case OP_TRUNCATE: add_truncation(assembly, *instruction); break;
    case OP_VARIABLE:
        report_error(checker->context, instruction->location, "declare the variable in Slang, and give it as &name");
        break;
    default:
        if (instruction->id && !instruction->type && instruction->opcode.number <= UINT16_MAX)
            define_type(assembly, instruction);
        else
            add_call(assembly, *instruction);
    }
}

static void add_decoration(Assembly *assembly, Instruction instruction) {
    Checker *checker = assembly->checker;
    const Syntax *id = take_operand(&instruction);
    if (id && id->operation == OPERAND_BUILT_IN && is_word(instruction.operands, "Flat")) /* It is where it must be. */
        return;
    const Definition *target =
        id && id->operation == OPERAND_ID ? map_get(&assembly->definitions, (uintptr_t)id->name) : NULL;
    if (target && target->function)
        add_numbers(checker, &target->function->attributes, ATTRIBUTE_DECORATE, &instruction);
    else
        report_error(checker->context, instruction.location, "only the result of an instruction here can be decorated");
}

/* It is an error only if an entry point reaches it. */
static Statement *add_refusal(Checker *checker, Sequence *sequence, const char *message, Location location) {
    Expression *text =
        new_expression(checker, EXPRESSION_STRING, type_simple(checker->types, TYPE_STRING), location, 0);
    text->name = intern(checker, message);
    return add_statement(checker, sequence, STATEMENT_UNSUPPORTED, text, location);
}

Expression *check_assembly(Checker *checker, const Syntax *block) {
    Assembly assembly = {.checker = checker};
    Array(Instruction) decorations = {0};
    uint32_t error_count = checker->context->error_count;
    LIST_EACH (const Syntax, syntax, block->body) {
        Instruction instruction;
        if (!read_instruction(checker, syntax, &instruction))
            return checker->error;
        if (instruction.opcode.number == OP_DECORATE)
            ARRAY_PUSH(checker->arena, decorations, instruction);
        else
            add_instruction(&assembly, &instruction);
    }
    ARRAY_EACH (i, decorations)
        add_decoration(&assembly, decorations.items[i]);
    if (!assembly.first_function)
        add_call(&assembly, (Instruction){.location = block->location, .opcode.number = OP_NOP});
    LIST_EACH (const Attribute, requirement, assembly.requirements)
        add_attribute(checker, &assembly.first_function->attributes, *requirement);
    const Definition *result = map_get(&assembly.definitions, (uintptr_t)intern(checker, "result"));
    if (result && (!result->term || result->term->kind == EXPRESSION_TYPE))
        return FAIL(checker, block->location, "'result' must be a value");
    if (error_count != checker->context->error_count)
        return checker->error;
    Expression *value = result && result->term->type->kind != TYPE_VOID ? result->term : NULL;
    bool only_refuses = block->body && !block->body->next && block->body->arguments->operation == OPERAND_STRING;
    if (checker->options->target != TARGET_SPIRV && !only_refuses) {
        assembly.sequence = (Sequence){0};
        add_refusal(checker, &assembly.sequence, "spirv_asm is supported only for SPIR-V", block->location);
        value = value ? zero_of(checker, value->type, block->location) : NULL;
    }
    return sequence_value(checker, &assembly.sequence, value, block->location);
}

/* As a pattern of the source printer. NULL if it has an escape that this lacks, or names no operand. */
static const char *native_pattern(Checker *checker, const char *text, uint32_t count) {
    Text pattern = {.arena = checker->arena};
    if (!text[strspn(text, ".:_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")]) {
        uint32_t first = *text == '.';
        text_format(&pattern, "%s%s(", first ? "$0" : "", text);
        text = format_string(checker->arena, "$*%u)", first);
        if (count < first)
            return NULL;
    }
    for (const char *at = text; *at; at++) {
        if (*at != '$' || (at[1] >= '0' && at[1] <= '9' && (uint32_t)(at[1] - '0') < count)) {
            text_append_character(&pattern, *at);
        } else if (at[1] == 'T' && at[2] == 'R') {
            text_append(&pattern, "$T");
            at += 2;
        } else if (at[1] == '*' && at[2] >= '0' && at[2] <= '9' && count <= 16) {
            for (uint32_t first = (uint32_t)(at[2] - '0'), i = first; i < count; i++)
                text_format(&pattern, "%s$%x", i > first ? ", " : "", i);
            at += 2;
        } else {
            return NULL;
        }
    }
    return text_string(&pattern);
}

Statement *check_native_body(Checker *checker, const Syntax *syntax) {
    const Symbol *outer = checker->at.function;
    Location location = syntax->location;
    Sequence sequence = {0};
    uint32_t count = operand_count_of(outer->function) - (outer->function->failure != NULL);
    const char *pattern = native_pattern(checker, syntax->name->text, count);
    Target target = checker->options->target;
    if (target == TARGET_SPIRV || target == TARGET_DXIL || !pattern) {
        add_refusal(checker, &sequence,
                    pattern
                        ? "__intrinsic_asm is supported only where the output is source code"
                        : "of the escapes of __intrinsic_asm, only $TR, and $N and $*N for a parameter, are supported",
                    location);
        add_statement(checker, &sequence, STATEMENT_RETURN,
                      outer->type->kind < TYPE_SCALAR ? NULL : zero_of(checker, outer->type, location), location);
    } else {
        Expression *call = new_expression(checker, EXPRESSION_CALL, outer->type, location, count);
        call->symbol = synthesize_function(checker, outer->name, outer->type, NULL, location);
        add_attribute(checker, &call->symbol->attributes,
                      (Attribute){.kind = ATTRIBUTE_NATIVE, .text = intern(checker, pattern)});
        for (uint32_t i = 0; i < count; i++) {
            Symbol *parameter = parameter_for_operand(outer->function, i);
            ARRAY_PUSH(checker->arena, call->symbol->function->parameters, parameter);
            call->operands[i] = variable_expression(checker, parameter, location);
        }
        note_effect(checker);
        if (outer->type->kind == TYPE_VOID)
            add_statement(checker, &sequence, STATEMENT_EXPRESSION, call, location);
        add_statement(checker, &sequence, STATEMENT_RETURN, outer->type->kind == TYPE_VOID ? NULL : call, location);
    }
    Statement *block = new_statement(checker, STATEMENT_BLOCK, location);
    block->body = sequence.first;
    return block;
}
