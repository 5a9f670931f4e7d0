#include "ir/rewrite.h"
#include "pass/legalize/legalize.h"

/* A step into an array, a matrix or a vector. Steps into structs choose the element instead. */
typedef struct Step {
    IrValue *index;
    uint32_t count;
    const struct Step *previous;
} Step;

typedef struct Place {
    const SignatureElement *element; /* The first in it. */
    const IrType *type;
    IrValue *vertex; /* Or NULL. */
    bool awaits_vertex;
    const Step *last;
    Map *field_starts; /* From a struct to how many elements come before each of its fields. */
} Place;

static Arena *scratch_of(const IrBuilder *builder) {
    return &builder->module->context->scratch;
}

static const uint32_t *field_starts_of(IrBuilder *builder, Place place) {
    uint32_t *starts = map_get(place.field_starts, place.type->id);
    if (!starts) {
        starts = NEW_ARRAY(scratch_of(builder), uint32_t, place.type->count);
        for (uint32_t i = 1; i < place.type->count; i++)
            starts[i] = starts[i - 1] + signature_element_count(place.type->fields[i - 1].type);
        map_put(scratch_of(builder), place.field_starts, place.type->id, starts);
    }
    return starts;
}

static Place enter(IrBuilder *builder, Place place, IrValue *index) {
    if (place.type->kind == IR_TYPE_STRUCT) {
        place.element += field_starts_of(builder, place)[index->number];
        place.type = place.type->fields[index->number].type;
        return place;
    }
    if (place.awaits_vertex)
        place.vertex = index;
    else
        place.last = arena_copy(scratch_of(builder), &(Step){index, place.type->count, place.last}, sizeof(Step));
    place.awaits_vertex = false;
    place.type = place.type->element;
    return place;
}

static Place locate(IrBuilder *builder, const SignatureElement *first, const IrValue *pointer, Map *field_starts) {
    if (pointer->op == IR_ACCESS)
        return enter(builder, locate(builder, first, pointer->operands[0], field_starts), pointer->operands[1]);
    Place place = {first, pointer->type->element, .awaits_vertex = role_is_arrayed(pointer->global->role),
                   .field_starts = field_starts};
    if (first->vertex_count && !place.awaits_vertex)
        place.vertex = ir_build(builder, IR_SYSTEM_VALUE, ir_type_scalar(builder->module, SCALAR_U32),
                                SYSTEM_CONTROL_POINT_ID, NULL, 0);
    return place;
}

static const IrType *variable_type(const SignatureElement *element) {
    const IrType *type = element->variable->field.type;
    return element->vertex_count ? type->element : type;
}

static bool have_same_shape(const IrType *left, const IrType *right) {
    if (left->kind <= IR_TYPE_VECTOR || right->kind <= IR_TYPE_VECTOR)
        return left->kind == right->kind && left->count == right->count;
    return left->count == right->count && have_same_shape(left->element, right->element);
}

static bool is_accessed_whole(Place place) {
    if (place.awaits_vertex || ir_type_without_arrays(place.type)->kind == IR_TYPE_STRUCT)
        return false;
    const IrType *held = variable_type(place.element);
    return place.type->kind == IR_TYPE_SCALAR || held == place.element->type ||
           (place.type->kind == IR_TYPE_VECTOR && have_same_shape(held, place.element->type));
}

static IrValue *follow(IrBuilder *builder, IrValue *pointer, const Step *step) {
    return step ? ir_access(builder, follow(builder, pointer, step->previous), step->index) : pointer;
}

static IrValue *scalar_index(IrBuilder *builder, const Step *step) {
    if (!step)
        return ir_constant_u32(builder->module, 0);
    IrValue *start = ir_binary(builder, IR_MULTIPLY, scalar_index(builder, step->previous),
                               ir_constant_u32(builder->module, step->count));
    return ir_binary(builder, IR_ADD, start, ir_convert(builder, step->index, SCALAR_U32));
}

static IrValue *pointer_to(IrBuilder *builder, Place place) {
    IrValue *pointer = place.element->variable->pointer;
    if (place.vertex)
        pointer = ir_access(builder, pointer, place.vertex);
    if (have_same_shape(pointer->type->element, place.element->type))
        return follow(builder, pointer, place.last);
    if (pointer->type->element->kind == IR_TYPE_SCALAR)
        return pointer;
    IrValue *first = ir_constant_u32(builder->module, place.element->first_scalar);
    return ir_access(builder, pointer, ir_binary(builder, IR_ADD, scalar_index(builder, place.last), first));
}

/* One load of a vector serves all its components. */
static IrValue *load_whole_vectors(IrBuilder *builder, IrValue *pointer) {
    if (pointer->op != IR_ACCESS || pointer->operands[0]->type->element->kind != IR_TYPE_VECTOR ||
        pointer->operands[1]->op != IR_CONSTANT ||
        pointer->operands[1]->number >= pointer->operands[0]->type->element->count)
        return ir_load(builder, pointer);
    return ir_extract(builder, ir_load(builder, pointer->operands[0]), (uint32_t)pointer->operands[1]->number);
}

static IrValue *read(IrBuilder *builder, Place place) {
    if (is_accessed_whole(place)) {
        IrValue *value = load_whole_vectors(builder, pointer_to(builder, place));
        return value->type == place.type ? value : ir_convert(builder, value, place.type->scalar);
    }
    IrValue **members = NEW_ARRAY(scratch_of(builder), IrValue *, place.type->count);
    for (uint32_t i = 0; i < place.type->count; i++)
        members[i] = read(builder, enter(builder, place, ir_constant_u32(builder->module, i)));
    return ir_construct(builder, place.type, members);
}

static void write(IrBuilder *builder, Place place, IrValue *value) {
    if (value->op == IR_UNDEFINED)
        return;
    if (is_accessed_whole(place)) {
        IrValue *pointer = pointer_to(builder, place);
        const IrType *held = pointer->type->element;
        ir_store(builder, pointer, value->type == held ? value : ir_convert(builder, value, held->scalar));
        return;
    }
    for (uint32_t i = 0; i < place.type->count; i++)
        write(builder, enter(builder, place, ir_constant_u32(builder->module, i)), ir_extract(builder, value, i));
}

typedef struct Splitter {
    Map first_elements; /* By global id. */
    Map field_starts;
} Splitter;

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    if (instruction->op != IR_LOAD && instruction->op != IR_STORE)
        return instruction;
    const IrValue *root = ir_pointer_root(instruction->operands[0]);
    if (root->op != IR_GLOBAL || root->global->space != SPACE_STAGE)
        return instruction;
    IrBuilder *builder = &rewriter->builder;
    Splitter *splitter = rewriter->state;
    const SignatureElement *first = map_get(&splitter->first_elements, root->global->id);
    if (!first && signature_element_count(root->type->element))
        return instruction;
    if (!first) /* It holds nothing but empty structs. */
        return instruction->op == IR_LOAD ? ir_undefined(builder->module, instruction->type) : NULL;
    Place place = locate(builder, first, instruction->operands[0], &splitter->field_starts);
    if (instruction->op == IR_LOAD)
        return read(builder, place);
    write(builder, place, instruction->operands[1]);
    return NULL;
}

void split_stage_globals(IrModule *module, IrFunction *function, Signature signature) {
    Splitter splitter = {0};
    ARRAY_EACH (i, signature)
        if (!i || signature.items[i].global != signature.items[i - 1].global)
            map_put(&module->context->scratch, &splitter.first_elements, signature.items[i].global->id,
                    &signature.items[i]);
    ir_rewrite_function(&(IrRewriter){.visit = visit, .state = &splitter, .ignores_computations = true}, module,
                        function);
}
