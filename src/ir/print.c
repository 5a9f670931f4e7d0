#include "ir/print.h"

#include "ir/derivative.h"
#include "ir/walk.h"
#include "num/float_text.h"

#include <inttypes.h>
#include <math.h>

const char *const ir_space_words[] = {"private",        "constant", "group_shared", "resource",
                                      "specialization", "stage",    "inline",       NULL};
const char *const ir_role_words[] = {"input",        "output",      "vertex_inputs", "output_patch",    "patch_input",
                                     "patch_output", "stream",      "mesh_vertices", "mesh_primitives", "mesh_indices",
                                     "mesh_payload", "ray_payload", "callable_data", "hit_attributes",  NULL};
const char *const ir_flag_words[] = {"precise", "non_uniform", "sparse",   "unroll", "keep_loop",
                                     "flatten", "keep_branch", "detached", NULL};
const char *const ir_passing_words[] = {"in", "out", "differential", NULL};
const char *const ir_derivative_flag_words[] = {"opaque", "constant", "recompute", "checkpoint", NULL};
const char *const ir_direction_words[] = {"forward", "backward", NULL};
const char *const ir_resource_words[] = {"texture",          "sampled_texture",
                                         "sampler",          "constant_buffer",
                                         "texture_buffer",   "structured_buffer",
                                         "byte_buffer",      "acceleration_structure",
                                         "feedback_texture", NULL};
const char *const ir_shape_words[] = {"1d", "2d", "3d", "cube", "buffer", "subpass", NULL};
const char *const ir_matrix_use_words[] = {"subgroup_left", "subgroup_right", "subgroup_result", NULL};
const char *const ir_order_words[] = {"no_order", "row_major", "column_major", NULL};
const char *const ir_resource_flag_words[] = {
    "writable", "rasterizer_ordered", "arrayed", "multisampled", "comparison", "append", "consume", "snorm",
    "unorm",    "half_texels",        "regions", "std430",       NULL};
const char *const ir_binding_flag_words[] = {
    "loose_uniforms", "push_constant", "shader_record",    "combined",  "coherent", "uses_counter",
    "entry_uniforms", "task_payload",  "in_block",         "in_struct", "snorm",    "unorm",
    "read_only",      "write_only",    "reorder_coherent", NULL};

/* Deeper regions are not indented further, so that the text stays linear in the module's size. */
enum { DEEPEST_INDENT = 32 };

typedef struct Printer {
    Text *text;
    Arena *arena;
    Array(const IrType *) structs;
    const char **struct_names, **global_names, **function_names;
    Map name_uses;
    uint32_t *numbers; /* By value. */
    uint32_t next_number, depth;
} Printer;

static void print(Printer *printer, const char *string) {
    text_append(printer->text, string);
}

/* The name as one word, which a suffix keeps apart from earlier ones. */
static const char *unique_word(Printer *printer, const Name *name) {
    char *word = name ? arena_copy_string(printer->arena, name->text, name->length) : NULL;
    for (char *cursor = word; cursor && *cursor; cursor++)
        if (!ir_is_word_character(*cursor))
            *cursor = '_';
    const char *unique = word && *word ? word : "unnamed";
    for (;;) {
        uint64_t hash = hash_bytes(unique, strlen(unique));
        uint32_t *uses = map_get(&printer->name_uses, hash);
        if (!uses) {
            map_put(printer->arena, &printer->name_uses, hash, NEW(printer->arena, uint32_t));
            return unique;
        }
        unique = format_string(printer->arena, "%s.%u", unique, ++*uses);
    }
}

static void print_string(Printer *printer, const Name *name) {
    print(printer, "\"");
    for (uint32_t i = 0; name && i < name->length; i++) {
        unsigned char character = (unsigned char)name->text[i];
        bool is_plain = character >= ' ' && character != '"' && character != '\\';
        text_format(printer->text, is_plain ? "%c" : "\\%02x", character);
    }
    print(printer, "\"");
}

static void print_flags(Printer *printer, uint32_t flags, const char *const *words) {
    for (uint32_t bit = 0; words[bit]; bit++)
        if (flags >> bit & 1)
            text_format(printer->text, " !%s", words[bit]);
}

/* Lists the structs in a type, each after those that it holds. What an address leads to is not printed with it. */
static void name_structs(Printer *printer, const IrType *type) {
    while (type && type->kind != IR_TYPE_STRUCT)
        type = type->kind == IR_TYPE_ADDRESS ? NULL : type->element;
    if (!type || printer->struct_names[type->id])
        return;
    for (uint32_t i = 0; i < type->count; i++)
        name_structs(printer, type->fields[i].type);
    printer->struct_names[type->id] = unique_word(printer, type->name);
    ARRAY_PUSH(printer->arena, printer->structs, type);
}

static void print_type(Printer *printer, const IrType *type);

static void print_resource_type(Printer *printer, const IrType *type) {
    IrResource resource = type->resource;
    text_format(printer->text, "%s<", ir_resource_words[resource.kind]);
    print_type(printer, type->element);
    if (type->element && (resource.shape || resource.kind <= RESOURCE_SAMPLED_TEXTURE))
        text_format(printer->text, " %s", ir_shape_words[resource.shape]);
    if (resource.order && resource.kind > RESOURCE_SAMPLED_TEXTURE)
        text_format(printer->text, " %s", ir_order_words[resource.order]);
    print_flags(printer, resource.flags, ir_resource_flag_words);
    print(printer, ">");
}

static void print_type(Printer *printer, const IrType *type) {
    if (!type)
        return;
    const char *scalar = scalar_info[type->scalar].name;
    switch (type->kind) {
    case IR_TYPE_VOID: print(printer, "void"); break;
    case IR_TYPE_SCALAR: print(printer, scalar); break;
    case IR_TYPE_VECTOR: text_format(printer->text, "%sx%u", scalar, type->count); break;
    case IR_TYPE_MATRIX: text_format(printer->text, "%sx%ux%u", scalar, type->count, type->element->count); break;
    case IR_TYPE_ARRAY:
    case IR_TYPE_POINTER:
        text_format(printer->text, type->kind == IR_TYPE_ARRAY ? "[%u]" : "*", type->count);
        print_type(printer, type->element);
        break;
    case IR_TYPE_STRUCT:
        name_structs(printer, type);
        text_format(printer->text, "$%s", printer->struct_names[type->id]);
        break;
    case IR_TYPE_RESOURCE: print_resource_type(printer, type); break;
    case IR_TYPE_SUBGROUP_MATRIX:
        text_format(printer->text, "%s<%s %u %u>", ir_matrix_use_words[type->use], scalar, type->count,
                    type->column_count);
        break;
    case IR_TYPE_ADDRESS: print(printer, "address"); break;
    case IR_TYPE_INLINE: print(printer, "inline"); break;
    case IR_TYPE_HIT_OBJECT: print(printer, "hit_object"); break;
    case IR_TYPE_NODE:
        text_format(printer->text, "node<%u ", type->count);
        print_type(printer, type->element);
        print(printer, ">");
        break;
    case IR_TYPE_RAY_QUERY: print(printer, "ray_query"); break;
    }
}

static void print_number(Printer *printer, ScalarKind kind, Number number) {
    if (kind == SCALAR_BOOL)
        print(printer, number ? "true" : "false");
    else if (scalar_is_signed(kind))
        text_format(printer->text, "%" PRId64, (int64_t)number);
    else if (scalar_is_integer(kind))
        text_format(printer->text, "%" PRIu64, number);
    else if (isfinite(number_to_double(kind, number)))
        float_append(printer->text, kind, number);
    else
        text_format(printer->text, "0x%" PRIx64, number);
}

static void print_constant_body(Printer *printer, const IrValue *constant) {
    if (constant->op != IR_CONSTANT) {
        print(printer, constant->op == IR_ZERO ? "zero" : "undefined");
    } else if (constant->type->kind == IR_TYPE_SCALAR) {
        print_number(printer, constant->type->scalar, constant->number);
    } else {
        print(printer, "(");
        for (uint32_t i = 0; i < constant->operand_count; i++) {
            print(printer, i ? ", " : "");
            print_constant_body(printer, constant->operands[i]);
        }
        print(printer, ")");
    }
}

/* Whether the number alone shows its type. */
static bool is_plain_number(const IrValue *constant) {
    ScalarKind kind = constant->type->scalar;
    return constant->op == IR_CONSTANT && constant->type->kind == IR_TYPE_SCALAR &&
           (kind == SCALAR_BOOL || kind == SCALAR_U32 ||
            (kind == SCALAR_F32 && isfinite(number_to_double(kind, constant->number))));
}

static uint32_t number_of(Printer *printer, const IrValue *value) {
    if (!printer->numbers[value->id])
        printer->numbers[value->id] = ++printer->next_number;
    return printer->numbers[value->id];
}

static void print_operand(Printer *printer, const IrValue *value) {
    if (ir_is_local(value)) {
        text_format(printer->text, "%%%u", number_of(printer, value));
    } else if (value->op == IR_GLOBAL) {
        const char *name = printer->global_names[value->global->id];
        text_format(printer->text, "@%s", name ? name : "unlisted");
    } else if (ir_is_absent(value)) {
        print(printer, "_");
    } else {
        if (!is_plain_number(value)) {
            print_type(printer, value->type);
            print(printer, ":");
        }
        print_constant_body(printer, value);
    }
}

static void print_definition(Printer *printer, const IrValue *value) {
    text_format(printer->text, "%%%u: ", number_of(printer, value));
    print_type(printer, value->type);
}

static void print_definitions(Printer *printer, const char *before, IrValueList values, const char *after) {
    ARRAY_EACH (i, values) {
        print(printer, i ? ", " : before);
        print_definition(printer, values.items[i]);
    }
    print(printer, values.count ? after : "");
}

static void print_indent(Printer *printer) {
    for (uint32_t i = 0; i < printer->depth && i < DEEPEST_INDENT; i++)
        print(printer, "  ");
}

static void print_payload(Printer *printer, const IrValue *instruction) {
    if (ir_has_trait(instruction, IR_TRAIT_CONTROL)) {
        text_format(printer->text, " ^%u", number_of(printer, instruction));
        if (instruction->control->unroll_count)
            text_format(printer->text, " #%u", instruction->control->unroll_count);
        if (instruction->control->most_iterations)
            text_format(printer->text, " at_most %u", instruction->control->most_iterations);
    } else if (ir_has_trait(instruction, IR_TRAIT_ENDS)) {
        if (instruction->target)
            text_format(printer->text, " ^%u", number_of(printer, instruction->target));
    } else if (instruction->op == IR_CALL) {
        const char *name = printer->function_names[instruction->callee->id];
        text_format(printer->text, " @%s", name ? name : "unlisted");
    } else if (instruction->op == IR_VARIABLE || instruction->op == IR_PRINT) {
        if (instruction->name) {
            print(printer, " ");
            print_string(printer, instruction->name);
        }
    } else if (instruction->op == IR_SHUFFLE) {
        text_format(printer->text, " #0x%" PRIx64, instruction->immediate);
    } else if (instruction->immediate || instruction->op == IR_EXTRACT || instruction->op == IR_INSERT) {
        text_format(printer->text, " #%" PRIu64, instruction->immediate);
    }
}

static void print_instruction_head(Printer *printer, const IrValue *instruction) {
    print_indent(printer);
    if (ir_has_trait(instruction, IR_TRAIT_CONTROL)) {
        print_definitions(printer, "", instruction->control->results, " = ");
    } else if (instruction->type->kind != IR_TYPE_VOID) {
        print_definition(printer, instruction);
        print(printer, " = ");
    }
    for (const char *cursor = ir_op_info[instruction->op].name; *cursor; cursor++)
        text_append_character(printer->text, to_lower(*cursor));
    print_flags(printer, instruction->flags, ir_flag_words);
    print_payload(printer, instruction);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        print(printer, i ? ", " : " ");
        print_operand(printer, instruction->operands[i]);
    }
}

static void print_region_head(Printer *printer, const IrRegion *region) {
    ARRAY_EACH (i, region->labels)
        text_format(printer->text, " case %" PRId64, (int64_t)region->labels.items[i]);
    print(printer, region->is_default ? " default" : "");
    print_definitions(printer, " (", region->parameters, ")");
}

static void print_region_body(Printer *printer, const IrRegion *region) {
    print(printer, " {\n");
    printer->depth++;
    IR_EACH (instruction, region) {
        print_instruction_head(printer, instruction);
        for (uint32_t i = 0; ir_has_trait(instruction, IR_TRAIT_CONTROL) && i < instruction->control->region_count;
             i++) {
            print_region_head(printer, ir_region(instruction, i));
            print_region_body(printer, ir_region(instruction, i));
        }
        print(printer, "\n");
    }
    printer->depth--;
    print_indent(printer);
    print(printer, "}");
}

static void print_function(Printer *printer, const IrFunction *function) {
    printer->next_number = 0;
    text_format(printer->text, "\n%s @%s: ",
                function->is_imported   ? "import"
                : function->is_exported ? "export"
                                        : "function",
                printer->function_names[function->id]);
    print_type(printer, function->result);
    print_region_head(printer, &function->body);
    if (!function->is_imported)
        print_region_body(printer, &function->body);
    print(printer, "\n");
}

static void print_field_type(Printer *printer, const IrField *field) {
    print(printer, ": ");
    print_type(printer, field->type);
    if (field->order)
        text_format(printer->text, " %s", ir_order_words[field->order]);
    if (field->offset != IR_UNSTATED)
        text_format(printer->text, " offset %d", field->offset);
    if (field->varying && field->varying->semantic) {
        print(printer, " semantic ");
        print_string(printer, field->varying->semantic);
    }
}

static void print_global(Printer *printer, const IrGlobal *global) {
    text_format(printer->text, "%s ", ir_space_words[global->space]);
    if (global->space == SPACE_STAGE)
        text_format(printer->text, "%s ", ir_role_words[global->role]);
    print_operand(printer, global->pointer);
    print_field_type(printer, &global->field);
    print_flags(printer, global->binding.flags, ir_binding_flag_words);
    if (global->initializer) {
        print(printer, " = ");
        print_constant_body(printer, global->initializer);
    }
    print(printer, "\n");
}

static void print_struct(Printer *printer, const IrType *type) {
    text_format(printer->text, "struct $%s {", printer->struct_names[type->id]);
    for (uint32_t i = 0; i < type->count; i++) {
        print(printer, i ? ", " : "");
        print_string(printer, type->fields[i].name);
        print_field_type(printer, &type->fields[i]);
    }
    text_format(printer->text, type->stated_size ? "} size %u\n" : "}\n", type->stated_size);
}

static void print_entry_point(Printer *printer, const IrEntryPoint *entry_point) {
    text_format(printer->text, "entry %s ", stage_name(entry_point->stage));
    print_string(printer, entry_point->name);
    text_format(printer->text, " @%s", printer->function_names[entry_point->function->id]);
    if (entry_point->patch_function)
        text_format(printer->text, " patch @%s", printer->function_names[entry_point->patch_function->id]);
    ARRAY_EACH (i, entry_point->stage_globals) {
        print(printer, ", ");
        print_operand(printer, entry_point->stage_globals.items[i]->pointer);
    }
    print(printer, "\n");
}

static void print_differential(Printer *printer, const IrDifferential *differential) {
    print(printer, "differential ");
    print_type(printer, differential->primal);
    print(printer, ": ");
    print_type(printer, differential->type);
    for (uint32_t i = 0; i < differential->primal->count; i++)
        text_format(printer->text, " %d", differential->members[i]);
    print(printer, differential->is_reference ? " reference\n" : "\n");
}

static void print_link(Printer *printer, const char *word, const char *suffix, const IrFunction *function) {
    if (function)
        text_format(printer->text, " %s%s @%s", word, suffix, printer->function_names[function->id]);
}

static void print_derivatives(Printer *printer, const IrFunction *function, const IrDerivatives *derivatives) {
    text_format(printer->text, "derivatives @%s", printer->function_names[function->id]);
    print_flags(printer, derivatives->flags, ir_derivative_flag_words);
    ARRAY_EACH (i, function->body.parameters) {
        print(printer, ",");
        print_flags(printer, derivatives->parameters[i], ir_passing_words);
    }
    print(printer, derivatives->has_differential_result ? " result" : "");
    for (IrDirection direction = 0; direction < DIRECTION_COUNT; direction++)
        print_link(printer, ir_direction_words[direction], "", derivatives->custom[direction]);
    print_link(printer, "substitute", "", derivatives->substitute);
    print_link(printer, "is ", ir_direction_words[derivatives->direction], derivatives->primal);
    print(printer, "\n");
}

static void print_calculus(Printer *printer, const IrModule *module) {
    ARRAY_EACH (i, module->calculus->differentials)
        print_differential(printer, module->calculus->differentials.items[i]);
    ARRAY_EACH (i, module->functions) {
        const IrDerivatives *derivatives = ir_find_derivatives(module, module->functions.items[i]);
        if (derivatives)
            print_derivatives(printer, module->functions.items[i], derivatives);
    }
}

void ir_print_module(Text *text, const IrModule *module) {
    Arena *arena = text->arena;
    Text rest = {.arena = arena};
    Printer printer = {.text = &rest,
                       .arena = arena,
                       .struct_names = NEW_ARRAY(arena, const char *, module->type_count),
                       .global_names = NEW_ARRAY(arena, const char *, module->global_count),
                       .function_names = NEW_ARRAY(arena, const char *, module->function_count),
                       .numbers = NEW_ARRAY(arena, uint32_t, module->value_count)};
    ARRAY_EACH (i, module->globals)
        printer.global_names[module->globals.items[i]->id] =
            unique_word(&printer, module->globals.items[i]->field.name);
    ARRAY_EACH (i, module->functions)
        printer.function_names[module->functions.items[i]->id] =
            unique_word(&printer, module->functions.items[i]->name);
    ARRAY_EACH (i, module->globals)
        print_global(&printer, module->globals.items[i]);
    ARRAY_EACH (i, module->functions)
        print_function(&printer, module->functions.items[i]);
    ARRAY_EACH (i, module->entry_points)
        print_entry_point(&printer, module->entry_points.items[i]);
    if (module->calculus)
        print_calculus(&printer, module);

    /* Structs come first, but are found on the way. */
    printer.text = text;
    ARRAY_EACH (i, printer.structs)
        print_struct(&printer, printer.structs.items[i]);
    text_append_bytes(text, rest.bytes, rest.length);
}
