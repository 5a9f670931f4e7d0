/* Identifiers. No local hides another name, so an expression means the same wherever it is moved. */
#include "target/text/plan.h"

typedef enum NameState { NAME_UNUSED, NAME_RELEASED, NAME_LOCAL, NAME_GLOBAL, NAME_RESERVED } NameState;

struct NameUse {
    const char *text;
    NameState state;
    uint32_t last_suffix;
    const IrType *structure; /* The last that had a field of this name. */
};

static NameUse *use_of(Printer *printer, const char *text, size_t length) {
    Name *name = name_intern(&printer->module->context->names, text, length);
    NameUse *use = map_get(&printer->name_uses, (uintptr_t)name);
    if (use)
        return use;
    use = NEW(printer->arena, NameUse);
    use->text = name->text;
    if (printer->dialect->is_reserved && printer->dialect->is_reserved(name->text))
        use->state = NAME_RESERVED;
    else if (printer->dialect->is_predeclared && printer->dialect->is_predeclared(name->text))
        use->state = NAME_GLOBAL;
    map_put(printer->arena, &printer->name_uses, (uintptr_t)name, use);
    return use;
}

void printer_reserve_words(Printer *printer) {
    for (const char *word = printer->dialect->reserved_words; *word;) {
        size_t length = strcspn(word, " ");
        use_of(printer, word, length)->state = NAME_RESERVED;
        word += length + (word[length] == ' ');
    }
}

/* Most of the languages keep names with two underscores in a row for themselves. */
static NameUse *as_identifier(Printer *printer, const char *wanted) {
    Text text = {.arena = printer->arena};
    if (is_digit(*wanted))
        text_append_character(&text, '_');
    uint32_t longest = printer->dialect->longest_name;
    for (; *wanted && (!longest || text.length < longest); wanted++) {
        char letter = to_lower(*wanted);
        if (is_digit(letter) || (letter >= 'a' && letter <= 'z'))
            text_append_character(&text, *wanted);
        else if ((unsigned char)letter >= 0x80)
            text_format(&text, "x%02x", (unsigned char)letter);
        else if (!text.length || text.bytes[text.length - 1] != '_')
            text_append_character(&text, '_');
    }
    if (!text.length || (text.length == 1 && text.bytes[0] == '_'))
        text_append(&text, "unnamed");
    return use_of(printer, text.bytes, text.length);
}

/* What is reserved for its prefix stays so with any suffix. */
static NameUse *next_variant(Printer *printer, NameUse *base) {
    const char *separator = base->text[strlen(base->text) - 1] == '_' ? "" : "_";
    const char *text = format_string(printer->arena, "%s%s%u", base->text, separator, ++base->last_suffix);
    if (printer->dialect->is_reserved && printer->dialect->is_reserved(text))
        text = format_string(printer->arena, "my%s%s", *text == '_' ? "" : "_", text);
    return use_of(printer, text, strlen(text));
}

static NameUse *claim(Printer *printer, const char *wanted, NameState state) {
    NameUse *base = as_identifier(printer, wanted), *use = base;
    while (use->state > (state == NAME_LOCAL ? NAME_RELEASED : NAME_UNUSED))
        use = next_variant(printer, base);
    use->state = state;
    return use;
}

const char *printer_unique_name(Printer *printer, const char *wanted) {
    return claim(printer, wanted, NAME_GLOBAL)->text;
}

const char *printer_type_name(Printer *printer, const char *wanted) {
    NameUse *base = as_identifier(printer, wanted), *use = base;
    while (use->state != NAME_UNUSED || use->structure)
        use = next_variant(printer, base);
    use->state = NAME_RESERVED;
    return use->text;
}

const char *printer_local_name(Printer *printer, const char *wanted) {
    if (!wanted)
        wanted = format_string(printer->arena, "t%u", ++printer->temporary_count);
    NameUse *use = claim(printer, wanted, NAME_LOCAL);
    ARRAY_PUSH(printer->arena, printer->locals, use);
    return use->text;
}

const char *printer_name_local(Printer *printer, const IrValue *value) {
    ValuePlan *plan = plan_of(printer, value);
    bool has_own = (value->op == IR_VARIABLE || value->op == IR_PARAMETER) && value->name;
    const Name *wanted = has_own ? value->name : plan->wanted;
    return plan->name = printer_local_name(printer, wanted ? wanted->text : NULL);
}

const char *printer_set_place(Printer *printer, const IrValue *value, const char *place) {
    return plan_of(printer, value)->name = place;
}

void printer_release_names(Printer *printer, uint32_t count) {
    while (printer->locals.count > count) {
        NameUse *use = ARRAY_POP(printer->locals);
        use->state = NAME_RELEASED;
        use->last_suffix = 0;
    }
}

static const char *name_once(Printer *printer, const char **slot, const Name *wanted) {
    if (!*slot)
        *slot = printer_unique_name(printer, wanted ? wanted->text : "");
    return *slot;
}

const char *printer_function_name(Printer *printer, const IrFunction *function) {
    return name_once(printer, &printer->function_names[function->id], function->name);
}

const char *printer_global_name(Printer *printer, const IrGlobal *global) {
    return name_once(printer, &printer->global_names[global->id], global->field.name);
}

const char *printer_parameter_name(Printer *printer, const IrGlobal *global) {
    return printer->global_names[global->id] =
               printer_local_name(printer, global->field.name ? global->field.name->text : NULL);
}

static const char **name_fields(Printer *printer, const IrType *structure) {
    const char **names = NEW_ARRAY(printer->arena, const char *, structure->count);
    for (uint32_t i = 0; i < structure->count; i++) {
        const Name *wanted = structure->fields[i].name;
        NameUse *base = as_identifier(printer, wanted ? wanted->text : ""), *use = base;
        while (use->state == NAME_RESERVED || use->structure == structure)
            use = next_variant(printer, base);
        use->structure = structure;
        names[i] = use->text;
    }
    return names;
}

const char *printer_field_name(Printer *printer, const IrType *structure, uint32_t index) {
    const char **names = map_get(&printer->field_names, structure->id);
    if (!names) {
        names = name_fields(printer, structure);
        map_put(printer->arena, &printer->field_names, structure->id, (void *)names);
    }
    return names[index];
}

const char *printer_type(Printer *printer, const IrType *type) {
    const char *name = map_get(&printer->type_names, type->id);
    if (!name) {
        name = printer->dialect->type(printer, type);
        map_put(printer->arena, &printer->type_names, type->id, (void *)name);
    }
    return name;
}
