#include "target/dxil/llvm/print.h"

#include "num/float_text.h"
#include "target/dxil/llvm/code.h"

#include <inttypes.h>
#include <math.h>

typedef struct Printer {
    const LlvmModule *module;
    Text *text;
    uint32_t first_local; /* The writer's number of the function's first value. */
} Printer;

void llvm_print_quoted(Text *text, const char *string) {
    text_append_character(text, '"');
    for (; *string; string++)
        if (*string < ' ' || *string > '~' || *string == '"' || *string == '\\')
            text_format(text, "\\%02X", (uint8_t)*string);
        else
            text_append_character(text, *string);
    text_append_character(text, '"');
}

static void print_name(Text *text, char sigil, const char *name) {
    const char *end = name;
    while (is_digit(*end) || *end == '.' || *end == '_' || (to_lower(*end) >= 'a' && to_lower(*end) <= 'z'))
        end++;
    text_append_character(text, sigil);
    (*end ? llvm_print_quoted : text_append)(text, name);
}

static void print_type(Text *text, const LlvmType *type);

static void print_members(Text *text, const LlvmType *type, uint32_t first, const char *open, const char *close) {
    text_append(text, open);
    for (uint32_t i = first; i < type->member_count; i++) {
        text_append(text, i > first ? ", " : "");
        print_type(text, type->members[i]);
    }
    text_append(text, close);
}

static void print_type(Text *text, const LlvmType *type) {
    switch (type->kind) {
    case LLVM_VOID: text_append(text, "void"); break;
    case LLVM_INTEGER: text_format(text, "i%u", type->size); break;
    case LLVM_FLOAT: text_append(text, type->size == 16 ? "half" : type->size == 32 ? "float" : "double"); break;
    case LLVM_POINTER:
        print_type(text, type->members[0]);
        if (type->size)
            text_format(text, " addrspace(%u)", type->size);
        text_append_character(text, '*');
        break;
    case LLVM_ARRAY:
    case LLVM_VECTOR:
        text_format(text, "%c%u x ", type->kind == LLVM_ARRAY ? '[' : '<', type->size);
        print_members(text, type, 0, "", type->kind == LLVM_ARRAY ? "]" : ">");
        break;
    case LLVM_STRUCT:
        if (type->name)
            print_name(text, '%', type->name);
        else
            print_members(text, type, 0, "{ ", " }");
        break;
    case LLVM_SIGNATURE:
        print_type(text, type->members[0]);
        print_members(text, type, 1, " (", ")");
        break;
    }
}

static void print_number(Text *text, const LlvmValue *number) {
    uint32_t size = number->type->size;
    ScalarKind real = size == 16 ? SCALAR_F16 : size == 32 ? SCALAR_F32 : SCALAR_F64;
    uint64_t sign = UINT64_C(1) << (size - 1);
    if (size == 1)
        text_append(text, number->bits ? "true" : "false");
    else if (number->type->kind == LLVM_INTEGER)
        text_format(text, "%" PRId64, (int64_t)((number->bits ^ sign) - sign));
    else if (isfinite(number_to_double(real, number->bits)))
        float_append(text, real, number->bits);
    else
        text_format(text, "0x%" PRIX64, number->bits);
}

static void print_operands(const Printer *printer, LlvmValue *const *operands, uint32_t count);

static void print_value(const Printer *printer, const LlvmValue *value) {
    Text *text = printer->text;
    switch (value->op) {
    case LLVM_GLOBAL: print_name(text, '@', value->global->name); break;
    case LLVM_NUMBER: print_number(text, value); break;
    case LLVM_UNDEFINED: text_append(text, "undef"); break;
    case LLVM_AGGREGATE:
    case LLVM_RETYPED: {
        bool is_array = value->type->kind == LLVM_ARRAY, is_cast = value->op == LLVM_RETYPED;
        text_append(text, is_cast ? "bitcast (" : is_array ? "[" : "{ ");
        print_operands(printer, value->operands, value->operand_count);
        text_append(text, is_cast ? ")" : is_array ? "]" : " }");
        break;
    }
    default: text_format(text, "%%%u", value->number - printer->first_local);
    }
}

static void print_operands(const Printer *printer, LlvmValue *const *operands, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        text_append(printer->text, i ? ", " : "");
        print_type(printer->text, operands[i]->type);
        text_append_character(printer->text, ' ');
        print_value(printer, operands[i]);
    }
}

static void print_operation(Text *text, const LlvmValue *instruction) {
    /* clang-format off */
    static const char *const plain[] = {
        [LLVM_SELECT] = "select", [LLVM_EXTRACT_VALUE] = "extractvalue", [LLVM_ELEMENT_POINTER] = "getelementptr",
        [LLVM_ALLOCATE] = "alloca", [LLVM_LOAD] = "load", [LLVM_PHI] = "phi", [LLVM_CALL] = "call",
        [LLVM_STORE] = "store", [LLVM_COMPARE_EXCHANGE] = "cmpxchg", [LLVM_RETURN] = "ret", [LLVM_BRANCH] = "br",
        [LLVM_SWITCH] = "switch", [LLVM_UNREACHABLE] = "unreachable",
        [LLVM_EXTRACT_ELEMENT] = "extractelement", [LLVM_INSERT_ELEMENT] = "insertelement"};
    static const char *const integer[] = {
        "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor"};
    static const char *const real[] = {"fadd", "fsub", "fmul", "", "fdiv", "", "frem"};
    static const char *const casts[] = {
        "trunc", "zext", "sext", "fptoui", "fptosi", "uitofp", "sitofp", "fptrunc", "fpext", "", "", "bitcast"};
    static const char *const predicates[] = {
        [LLVM_FLOAT_EQUAL] = "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule",
        "une", [LLVM_EQUAL] = "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"};
    static const char *const atomics[] = {
        "xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin"};
    /* clang-format on */
    uint32_t code = instruction->code;
    const char *fast = instruction->is_fast ? " fast" : "";
    switch (instruction->op) {
    case LLVM_BINARY:
        text_format(text, "%s%s", (instruction->type->kind == LLVM_FLOAT ? real : integer)[code], fast);
        break;
    case LLVM_CAST: text_append(text, casts[code]); break;
    case LLVM_COMPARE: text_format(text, "%ccmp%s %s", code < LLVM_EQUAL ? 'f' : 'i', fast, predicates[code]); break;
    case LLVM_ATOMIC: text_format(text, "atomicrmw %s", atomics[code]); break;
    default: text_append(text, plain[instruction->op]);
    }
    text_append_character(text, ' ');
}

static void print_details(const Printer *printer, const LlvmValue *instruction) {
    Text *text = printer->text;
    if (instruction->op == LLVM_CALL) {
        print_type(text, instruction->type);
        text_append_character(text, ' ');
        print_value(printer, instruction->operands[0]);
        text_append_character(text, '(');
        print_operands(printer, instruction->operands + 1, instruction->operand_count - 1);
        text_append_character(text, ')');
    } else if (instruction->op == LLVM_PHI) {
        print_type(text, instruction->type);
        ARRAY_EACH (i, instruction->block->predecessors) {
            text_append(text, i ? ", [ " : " [ ");
            print_value(printer, llvm_operand(instruction, i));
            text_format(text, ", %%block%u ]", instruction->block->predecessors.items[i]->number);
        }
    } else if (instruction->op == LLVM_ALLOCATE) {
        print_type(text, llvm_pointee(instruction));
    } else if (instruction->op == LLVM_STORE) {
        print_operands(printer, LLVM_LIST(LlvmValue, instruction->operands[1], instruction->operands[0]));
    } else if (instruction->op == LLVM_RETURN && !instruction->operand_count) {
        text_append(text, "void");
    } else {
        print_operands(printer, instruction->operands, instruction->operand_count);
    }
}

static void print_instruction(const Printer *printer, const LlvmValue *instruction) {
    Text *text = printer->text;
    text_append(text, "  ");
    if (instruction->type->kind != LLVM_VOID)
        text_format(text, "%%%u = ", instruction->number - printer->first_local);
    print_operation(text, instruction);
    print_details(printer, instruction);
    if (instruction->op == LLVM_CAST) {
        text_append(text, " to ");
        print_type(text, instruction->type);
    } else if (instruction->op == LLVM_EXTRACT_VALUE) {
        text_format(text, ", %u", instruction->code);
    }
    for (uint32_t i = 0; i < llvm_target_count(instruction); i++)
        text_format(text, "%slabel %%block%u", instruction->operand_count ? ", " : "", instruction->targets[i]->number);
    if (instruction->node)
        text_format(text, ", !%s !%u", printer->module->attachment_names[instruction->attachment],
                    instruction->node->number);
    const char *remark = instruction->op == LLVM_CALL && printer->module->describe_call
                             ? printer->module->describe_call(instruction)
                             : NULL;
    if (remark)
        text_format(text, " ; %s", remark);
    text_append_character(text, '\n');
}

static void print_function(Printer *printer, const LlvmGlobal *function) {
    Text *text = printer->text;
    const LlvmType *signature = llvm_pointee(function->value);
    text_append(text, function->body.count ? "\ndefine " : "\ndeclare ");
    print_type(text, signature->members[0]);
    text_append_character(text, ' ');
    print_name(text, '@', function->name);
    if (!function->body.count) {
        print_members(text, signature, 1, "(", ")\n");
        return;
    }
    printer->first_local = (function->arguments.count ? function->arguments : function->body).items[0]->number;
    text_append_character(text, '(');
    print_operands(printer, function->arguments.items, function->arguments.count);
    text_append(text, ") {\n");
    uint32_t block = 0;
    ARRAY_EACH (i, function->body) {
        if (!i || function->body.items[i - 1]->op >= LLVM_RETURN)
            text_format(text, "block%u:\n", block++);
        print_instruction(printer, function->body.items[i]);
    }
    text_append(text, "}\n");
}

static void print_variable(const Printer *printer, const LlvmGlobal *variable) {
    Text *text = printer->text;
    print_name(text, '@', variable->name);
    text_append(text, variable->initializer ? " =" : " = external");
    if (variable->value->type->size)
        text_format(text, " addrspace(%u)", variable->value->type->size);
    text_append(text, variable->is_constant ? " constant " : " global ");
    if (variable->initializer)
        print_operands(printer, &variable->initializer, 1);
    else
        print_type(text, llvm_pointee(variable->value));
    text_append_character(text, '\n');
}

static void print_nodes(const Printer *printer, LlvmNode *const *nodes, uint32_t count) {
    Text *text = printer->text;
    text_append(text, "!{");
    for (uint32_t i = 0; i < count; i++) {
        text_append(text, i ? ", " : "");
        if (!nodes[i]) {
            text_append(text, "null");
        } else if (nodes[i]->constant) {
            print_operands(printer, &nodes[i]->constant, 1);
        } else if (nodes[i]->string) {
            text_append_character(text, '!');
            llvm_print_quoted(text, nodes[i]->string);
        } else {
            text_format(text, "!%u", nodes[i]->number);
        }
    }
    text_append(text, "}\n");
}

void llvm_print(const LlvmModule *module, Text *text) {
    Printer printer = {module, text, 0};
    text_format(text, "target datalayout = \"%s\"\ntarget triple = \"%s\"\n\n", module->data_layout, module->triple);
    for (int wants_functions = 0; wants_functions < 2; wants_functions++)
        ARRAY_EACH (i, module->globals) {
            const LlvmGlobal *global = module->globals.items[i];
            if (!global->value->is_live || llvm_is_function(global) != wants_functions)
                continue;
            if (wants_functions)
                print_function(&printer, global);
            else
                print_variable(&printer, global);
        }
    text_append_character(text, '\n');
    ARRAY_EACH (i, module->named_nodes) {
        text_format(text, "!%s = ", module->named_nodes.items[i].name);
        print_nodes(&printer, module->named_nodes.items[i].nodes.items, module->named_nodes.items[i].nodes.count);
    }
    ARRAY_EACH (i, module->nodes) {
        const LlvmNode *node = module->nodes.items[i];
        if (node->constant || node->string || !node->number)
            continue;
        text_format(text, "!%u = %s", node->number, node->kind == LLVM_NODE_DISTINCT ? "distinct " : "");
        print_nodes(&printer, node->members, node->count);
    }
}
