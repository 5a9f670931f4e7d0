#include "front/hlsl/sema/slang/parameters.h"

const char *block_element_fault(const Type *element) {
    return element->kind < TYPE_SCALAR || element->lacks_size ? "data of a known size, or resources" : NULL;
}

static const struct {
    const char *name;
    uint32_t flags;
} layouts[] = {{"DefaultDataLayout", 0},
               {"Std140DataLayout", RESOURCE_STD140_DATA},
               {"Std430DataLayout", RESOURCE_STD430_DATA},
               {"ScalarDataLayout", RESOURCE_SCALAR_DATA},
               {"DefaultPushConstantDataLayout", RESOURCE_STD430_DATA},
               {"CDataLayout", RESOURCE_SCALAR_DATA}};

const Type *data_layout_of(Checker *checker, const Type *buffer) {
    size_t row = 0;
    while (row + 1 < COUNT_OF(layouts) && layouts[row].flags != buffer->count)
        row++;
    const Symbol *layout = find_in(checker, checker->slang->prelude, intern(checker, layouts[row].name));
    return layout ? layout->type : NULL;
}

uint32_t data_layout_named(Checker *checker, const Syntax *syntax) {
    const Type *type = resolve_type(checker, syntax).type;
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        if (is_standard_type(checker, type, layouts[i].name))
            return layouts[i].flags;
    if (type->kind != TYPE_ERROR && !type->is_archetype)
        report_error(checker->context, syntax->location, "'%s' is not a data layout", name_of(checker, type));
    return 0;
}

const Syntax *without_data_layout(Checker *checker, const Syntax *name, uint32_t *layout) {
    const Syntax *second = name->arguments ? name->arguments->next : NULL;
    if (!second || second->next)
        return name;
    *layout = data_layout_named(checker, second);
    return with_first_argument(checker, name);
}

const Syntax *with_first_argument(Checker *checker, const Syntax *name) {
    Syntax *shorter = arena_copy(checker->arena, name, sizeof *name);
    Syntax *element = arena_copy(checker->arena, name->arguments, sizeof *element);
    element->next = NULL;
    shorter->arguments = element;
    return shorter;
}

static Extent aggregate_extent(Extent parts, uint32_t layout) {
    uint32_t alignment = parts.alignment < 16 ? 16 : parts.alignment;
    return layout == RESOURCE_STD140_DATA ? (Extent){round_up(parts.size, alignment), alignment} : parts;
}

static Extent repeated_extent(Extent element, uint32_t count, uint32_t layout) {
    element = aggregate_extent(element, layout);
    return (Extent){count ? round_up(element.size, element.alignment) * (count - 1) + element.size : 0,
                    element.alignment};
}

Extent extent_in_layout(const Type *type, uint32_t layout) {
    if (!layout)
        return type_natural_extent(type);
    if (layout == RESOURCE_SCALAR_DATA)
        return type_extent(type);
    if (type->kind == TYPE_ARRAY)
        return repeated_extent(extent_in_layout(type->element, layout), type->count, layout);
    if (type->kind != TYPE_STRUCT && !type_is_arithmetic(type))
        return type_extent(type);
    if (type->kind != TYPE_STRUCT) {
        uint32_t scalar = type_extent(type).alignment, length = type->kind == TYPE_MATRIX ? type->rows : type->columns;
        Extent vector = {(uint64_t)scalar * length, scalar * (length == 3 ? 4 : length)};
        return type->kind == TYPE_MATRIX ? repeated_extent(vector, type->columns, layout) : vector;
    }
    Extent whole = {0, 1};
    uint64_t first_free = 0;
    ARRAY_EACH (i, type->fields) {
        if (type->fields.items[i]->bit_offset)
            continue;
        const Type *member = type->fields.items[i]->type;
        Extent field = extent_in_layout(member, layout);
        whole.size = round_up(first_free, field.alignment) + field.size;
        first_free = member->kind == TYPE_VECTOR ? whole.size : round_up(whole.size, field.alignment);
        whole.alignment = field.alignment > whole.alignment ? field.alignment : whole.alignment;
    }
    return aggregate_extent(whole, layout);
}

const Type *resource_of_handle(const Checker *checker, const Type *type) {
    bool is_handle =
        type->kind == TYPE_STRUCT && type->symbol->instance && is_standard_type(checker, type, "DescriptorHandle");
    return is_handle ? type->symbol->instance->arguments->qualified.type : NULL;
}

/* The program may have a function of this name, to find its resources in its own way. */
Expression *through_handle(Checker *checker, Expression *value) {
    const Type *wanted = resource_of_handle(checker, value->type);
    if (!wanted)
        return value;
    Name *name = intern(checker, "getDescriptorFromHandle");
    Scope *scope = checker->at.scope;
    checker->at.scope = checker->global_scope;
    Search search = search_visible(checker, name);
    checker->at.scope = scope;
    search.sets.count = search.sets.count > 0;
    Expression *resource = call_overloads(checker, &search, &(Call){name, value->location, NULL, NULL, &value, 1});
    return resource->type == wanted || is_error(resource)
               ? resource
               : FAIL(checker, value->location, "'%s' must return '%s'", name->text, name_of(checker, wanted));
}

static Expression *check_attribute_argument(Checker *checker, const Syntax *syntax, const Type *type) {
    Number number;
    if (type->kind == TYPE_STRING && syntax->kind == SYNTAX_STRING)
        return check_expression(checker, syntax);
    if (type->kind != TYPE_SCALAR && type->kind != TYPE_ENUM)
        return FAIL(checker, syntax->location,
                    "an attribute takes only numbers and strings, as its fields are declared");
    return check_constant(checker, syntax, type, &number) ? new_literal(checker, type, number, syntax->location)
                                                          : checker->error;
}

bool check_user_attribute(Checker *checker, const Syntax *syntax, Attribute *attribute) {
    const Symbol *symbol =
        find_visible(checker, intern(checker, format_string(checker->arena, "%sAttribute", syntax->name->text)));
    if (!symbol || symbol->kind != SYMBOL_TYPE || !find_attribute(symbol->attributes, ATTRIBUTE_ATTRIBUTE_USAGE))
        return false;
    Syntax *first = NULL, **tail = &first;
    const Syntax *argument = syntax->arguments;
    for (; argument && attribute->count < symbol->type->fields.count; argument = argument->next, tail = &(*tail)->next)
        *tail = known_syntax(
            checker, check_attribute_argument(checker, argument, symbol->type->fields.items[attribute->count++]->type));
    if (argument || attribute->count < symbol->type->fields.count)
        report_error(checker->context, syntax->location, "too %s arguments for the attribute '%s'",
                     argument ? "many" : "few", syntax->name->text);
    attribute->kind = ATTRIBUTE_USER;
    attribute->text = syntax->name;
    attribute->arguments = first;
    return true;
}

static void instantiate_entry_point(Checker *checker, const char *written) {
    const char *cursor = written;
    if (!written || !strchr(written, '<'))
        return;
    Symbol *origin = find_visible(checker, name_intern(&checker->context->names, written, strcspn(written, "<")));
    if (!origin || origin->kind != SYMBOL_FUNCTION_TEMPLATE)
        return;
    Attempt detour = begin_detour(checker, checker->global_scope, origin->location);
    Symbol *instance = instantiate_generic(checker, origin,
                                           &(Call){.name = origin->name,
                                                   .location = origin->location,
                                                   .callee = read_path(checker, &cursor, origin->location, 0)});
    if (instance) {
        want_function(checker, instance, origin->location);
        ARRAY_PUSH(checker->arena, checker->program->functions, instance);
    } else {
        report_error(checker->context, origin->location, "the arguments in '%s' do not fit this entry point", written);
    }
    end_detour(checker, &detour);
}

void instantiate_entry_points(Checker *checker) {
    checker->at.scope = checker->global_scope;
    instantiate_entry_point(checker, checker->options->entry);
    ARRAY_EACH (i, checker->options->slang.entry_points)
        instantiate_entry_point(checker, checker->options->slang.entry_points.items[i].name);
}

/* The main module comes first, then what it imports, then what those import. $Globals stays in front. */
static void order_by_module(Checker *checker) {
    Arena *arena = checker->arena;
    Array(const SourceModule *) queue = {0};
    SymbolList *lists = NEW_ARRAY(arena, SymbolList, checker->slang->modules.count),
               *globals = &checker->program->globals;
    bool *is_queued = NEW_ARRAY(arena, bool, checker->slang->modules.count);
    uint32_t count = 0;
    ARRAY_EACH (i, *globals) {
        Symbol *global = globals->items[i];
        const Scope *owner = global->owner;
        if (global->declaration && owner && owner->module && owner->module->index && global->storage != STORAGE_STATIC)
            ARRAY_PUSH(arena, lists[owner->module->index], global);
        else
            globals->items[count++] = global;
    }
    globals->count = count;
    ARRAY_PUSH(arena, queue, checker->global_scope->module);
    ARRAY_EACH (i, queue) {
        ARRAY_EACH (j, lists[queue.items[i]->index])
            ARRAY_PUSH(arena, *globals, lists[queue.items[i]->index].items[j]);
        LIST_EACH (const Declaration, line, queue.items[i]->declarations) {
            if (line->kind == DECLARATION_IMPORT && line->imported && !is_queued[line->imported->index]) {
                is_queued[line->imported->index] = true;
                ARRAY_PUSH(arena, queue, line->imported);
            }
        }
    }
}

static void order_loose_uniforms(Checker *checker) {
    Symbol *buffer = checker->loose_uniforms;
    uint32_t count = 0;
    ARRAY_EACH (i, checker->program->globals) {
        Symbol *global = checker->program->globals.items[i];
        if (global->kind == SYMBOL_VARIABLE && global->storage == STORAGE_UNIFORM && global->buffer == buffer)
            buffer->members.items[global->index = count++] = global;
    }
}

static void number_specialization_constants(Checker *checker) {
    const SymbolList *globals = &checker->program->globals;
    Map taken = {0};
    ARRAY_EACH (i, *globals) {
        const Attribute *stated = find_attribute(globals->items[i]->attributes, ATTRIBUTE_CONSTANT_ID);
        if (stated)
            map_put(checker->arena, &taken, stated->numbers[0], globals->items[i]);
    }
    uint32_t next = 0;
    ARRAY_EACH (i, *globals) {
        Symbol *global = globals->items[i];
        if (global->storage != STORAGE_SPECIALIZATION || find_attribute(global->attributes, ATTRIBUTE_CONSTANT_ID))
            continue;
        while (map_get(&taken, next))
            next++;
        Attribute id = {.next = global->attributes,
                        .kind = ATTRIBUTE_CONSTANT_ID,
                        .location = global->location,
                        .count = 1,
                        .numbers = {next++}};
        global->attributes = arena_copy(checker->arena, &id, sizeof id);
    }
}

void arrange_parameters(Checker *checker) {
    order_by_module(checker);
    if (checker->loose_uniforms)
        order_loose_uniforms(checker);
    number_specialization_constants(checker);
}
