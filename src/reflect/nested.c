#include "reflect/nested.h"

/* The resources of one declaration, which come in the order in which a walk of its type meets them. */
typedef struct Cursor {
    Reflector *reflector;
    const IrParameter *parameters;
    const RefractVariable *const *variables;
    uint32_t next;
    uint32_t depth, copies; /* Of the arrays around the place of the walk. */
} Cursor;

const RefractBinding *find_span(Spans spans, RefractBindingKind kind) {
    ARRAY_EACH (i, spans)
        if (spans.items[i].kind == kind)
            return &spans.items[i];
    return NULL;
}

static void add_span(Cursor *cursor, Spans *spans, RefractBinding added) {
    RefractBinding *known = (RefractBinding *)find_span(*spans, added.kind);
    if (!known) {
        ARRAY_PUSH(cursor->reflector->arena, *spans, added);
        return;
    }
    known->index = added.index < known->index ? added.index : known->index;
    known->count = known->count && added.count ? known->count + added.count : 0;
}

static void add_spans(Cursor *cursor, Spans *spans, Spans added) {
    ARRAY_EACH (i, added)
        add_span(cursor, spans, added.items[i]);
}

/* Gives the type of the next resource, without the arrays that are around it in the declaration. */
static const RefractType *take_resource(Cursor *cursor, Spans *spans) {
    const RefractVariable *variable = cursor->variables[cursor->next++];
    if (variable->binding)
        add_span(cursor, spans, *variable->binding);
    if (variable->counter)
        add_span(cursor, spans, *variable->counter);
    const RefractType *type = variable->type;
    for (uint32_t i = 0; i < cursor->depth; i++)
        type = type->element;
    return type;
}

static const Layout *take_buffer(Cursor *cursor, Spans *spans) {
    Reflector *reflector = cursor->reflector;
    const IrGlobal *global = cursor->parameters[cursor->next].global;
    const Layout *layout = reflect_buffer_layout(reflector, &reflector->declared[global->id].original);
    take_resource(cursor, spans);
    return layout->type->compound == COMPOUND_WRAPPER ? layout->members->layout : layout;
}

static bool is_special_buffer(const IrType *type) {
    return type->kind == IR_TYPE_RESOURCE && type->resource.kind == RESOURCE_CONSTANT_BUFFER &&
           (type->resource.flags & RESOURCE_PARAMETER_BLOCK || type->element->compound == COMPOUND_WRAPPER);
}

static bool needs_nest(const IrType *type) {
    type = ir_type_without_arrays(type);
    return type->holds_resource && (type->kind == IR_TYPE_STRUCT || is_special_buffer(type));
}

/* Whether the struct of data that stands for its own has a field for it. */
static bool holds_data(const IrType *type) {
    type = ir_type_without_arrays(type);
    if (!type->holds_resource)
        return true;
    for (uint32_t i = 0; type->kind == IR_TYPE_STRUCT && !type->compound && i < type->count; i++)
        if (holds_data(type->fields[i].type))
            return true;
    return false;
}

static Part build(Cursor *cursor, const IrType *type, const Layout *data);

static void build_buffer(Cursor *cursor, Part *part) {
    const IrType *type = part->type;
    bool is_handle = type->kind == IR_TYPE_RESOURCE;
    bool is_block = type->compound == COMPOUND_PARAMETER_BLOCK || type->resource.flags & RESOURCE_PARAMETER_BLOCK;
    const Layout *data = is_handle || type->count > BLOCK_DATA ? take_buffer(cursor, &part->container) : NULL;
    part->kind = is_block ? PART_PARAMETER_BLOCK : PART_CONSTANT_BUFFER;
    part->members = NEW(cursor->reflector->arena, Part);
    *part->members = build(cursor, is_handle ? data->type : type->fields[BLOCK_RESOURCES].type, data);
    add_spans(cursor, &part->inside, part->container);
    add_spans(cursor, &part->inside, part->members->spans);
    const RefractBinding *own = NULL;
    ARRAY_EACH (i, part->inside)
        own = part->inside.items[i].kind == BINDING_SPACE ? own : &part->inside.items[i];
    if (is_block && own) {
        RefractBinding space = {BINDING_SPACE, own->space, 1, 0};
        add_span(cursor, &part->container, space);
        add_span(cursor, &part->inside, space);
    }
    ARRAY_EACH (i, part->inside)
        if (!is_block || part->inside.items[i].kind == BINDING_SPACE)
            add_span(cursor, &part->spans, part->inside.items[i]);
}

static void build_fields(Cursor *cursor, Part *part) {
    part->kind = PART_STRUCT;
    part->members = NEW_ARRAY(cursor->reflector->arena, Part, part->type->count);
    for (uint32_t i = 0, data_index = 0; i < part->type->count; i++) {
        const IrField *field = &part->type->fields[i];
        MemberLayout member =
            part->data && holds_data(field->type) ? part->data->members[data_index++] : (MemberLayout){0};
        part->members[i] = build(cursor, field->type, member.layout);
        part->members[i].field = field;
        part->members[i].offset = member.offset;
        add_spans(cursor, &part->spans, part->members[i].spans);
    }
}

static void build_array(Cursor *cursor, Part *part) {
    part->kind = PART_ARRAY;
    part->members = NEW(cursor->reflector->arena, Part);
    cursor->depth++;
    cursor->copies *= part->type->count ? part->type->count : 1;
    *part->members = build(cursor, part->type->element, part->data ? part->data->element : NULL);
    cursor->depth--;
    cursor->copies = part->copies;
    part->spans = part->members->spans;
}

static Part build(Cursor *cursor, const IrType *type, const Layout *data) {
    Part part = {.type = type, .data = data, .copies = cursor->copies};
    if (!type->holds_resource) {
        part.leaf = data ? reflect_laid_out_type(cursor->reflector, data) : reflect_plain_type(cursor->reflector, type);
    } else if (!needs_nest(type)) {
        part.leaf = take_resource(cursor, &part.spans);
    } else if (type->compound == COMPOUND_SAMPLER) {
        RefractType combined = *take_resource(cursor, &part.spans);
        combined.has_sampler = true;
        part.leaf = arena_copy(cursor->reflector->arena, &combined, sizeof combined);
        take_resource(cursor, &part.spans);
    } else if (type->kind == IR_TYPE_ARRAY) {
        build_array(cursor, &part);
    } else {
        (type->compound || type->kind == IR_TYPE_RESOURCE ? build_buffer : build_fields)(cursor, &part);
    }
    return part;
}

void nest_parameters(Reflector *reflector, IrParameterList parameters, const RefractVariable *const *variables) {
    for (uint32_t first = 0; first < parameters.count; first++) {
        IrParameter parameter = parameters.items[first];
        if (!parameter.whole)
            continue;
        note_user_attributes(reflector, variables[first], parameter.whole);
        /* The host of CUDA or C finds each resource in the one block of parameters. */
        if (reflector->host || !needs_nest(parameter.whole->type))
            continue;
        bool has_data = parameter.member != IR_UNSTATED;
        MemberLayout data = has_data
                                ? reflect_buffer_layout(reflector, &reflector->declared[parameter.global->id].original)
                                      ->members[parameter.member]
                                : (MemberLayout){0};
        Cursor cursor = {reflector, parameters.items + first, variables + first, has_data, 0, 1};
        Nest nest = {.whole = build(&cursor, parameter.whole->type, data.layout)};
        nest.whole.field = parameter.whole;
        nest.whole.offset = data.offset;
        nest.count = cursor.next;
        map_put(reflector->arena, &reflector->nests, (uintptr_t)variables[first],
                arena_copy(reflector->arena, &nest, sizeof nest));
        first += nest.count - 1;
    }
}
