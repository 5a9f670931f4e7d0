/* Breaks each access to a stage global into accesses to single components of signature elements.
 *
 * An element is reached through a global of its own: an array, by vertex if there is one, of rows of scalars. */
#include "ir/rewrite.h"
#include "target/dxil/signature/signature.h"

typedef struct Lowering {
    DxilSummary *summary;
    IrBuilder *builder;
    Signature members;
    const DxilBridge *bridges;
    Map first_members; /* By the id of a stage global. */
    Map variables;     /* By element, and whether there is a vertex. */
} Lowering;

/* A part of a stage global. */
typedef struct Place {
    const IrType *type;
    uint32_t member; /* The first in it. */
    bool awaits_vertex;
    IrValue *vertex, *column;
    IrValue *row;
} Place;

static IrValue *number(const Lowering *lowering, uint32_t value) {
    return ir_constant_u32(lowering->builder->module, value);
}

/* Rows are counted like digits: each step into an array multiplies what came before by its length. */
static Place enter(const Lowering *lowering, Place place, IrValue *index) {
    IrBuilder *builder = lowering->builder;
    const IrType *type = place.type;
    if (type->kind == IR_TYPE_STRUCT) {
        place.type = type->fields[index->number].type;
        for (const IrField *field = type->fields; field < type->fields + index->number; field++)
            place.member += signature_element_count(field->type);
        return place;
    }
    index = ir_convert(builder, index, SCALAR_U32);
    place.type = type->element;
    if (place.awaits_vertex) {
        place.vertex = index;
        place.awaits_vertex = false;
    } else if (type->kind != IR_TYPE_ARRAY &&
               (type->kind == IR_TYPE_MATRIX) == (lowering->members.items[place.member].order == ORDER_COLUMN_MAJOR)) {
        place.column = index;
    } else {
        place.row = ir_binary(builder, IR_ADD, ir_with_number(builder, IR_MULTIPLY, place.row, type->count), index);
    }
    return place;
}

static Place locate(const Lowering *lowering, uint32_t member, const IrValue *pointer) {
    if (pointer->op == IR_ACCESS)
        return enter(lowering, locate(lowering, member, pointer->operands[0]), pointer->operands[1]);
    return (Place){.type = pointer->type->element,
                   .member = member,
                   .awaits_vertex = role_is_arrayed(pointer->global->role),
                   .row = number(lowering, 0),
                   .column = number(lowering, 0)};
}

static IrValue *variable_of(Lowering *lowering, DxilElement *element, const SignatureElement *member, bool has_vertex) {
    IrModule *module = lowering->builder->module;
    uint64_t key = (uintptr_t)element | has_vertex;
    IrGlobal *variable = map_get(&lowering->variables, key);
    if (variable)
        return variable->pointer;
    const SignatureElement *declared = member->original ? member->original : member;
    ScalarKind scalar = ir_type_without_arrays(declared->type)->scalar;
    const IrType *type = ir_type_scalar(module, scalar == SCALAR_BOOL ? SCALAR_U32 : scalar);
    type = ir_type_array(module, ir_type_array(module, type, element->columns), element->rows);
    if (has_vertex)
        type = ir_type_array(module, type, member->vertex_count);
    variable = ir_global_create(module, ir_field(member->semantic, type, member->location), SPACE_STAGE);
    variable->role = member->global->role;
    variable->index = member->global->index;
    map_put(&module->context->scratch, &lowering->variables, key, variable);
    map_put(module->arena, &lowering->summary->by_global, variable->id, element);
    return variable->pointer;
}

/* The place's column is constant. NULL if it is out of range. */
static IrValue *pointer_to(Lowering *lowering, Place place) {
    const SignatureElement *member = &lowering->members.items[place.member];
    DxilElement *element = lowering->bridges[place.member].element;
    if (place.column->number >= element->columns ||
        (place.row->op == IR_CONSTANT && place.row->number >= dxil_rows_of(member->type, member->order)))
        return NULL;
    if (element->semantic == DXIL_SEMANTIC_TARGET && place.row->op == IR_CONSTANT) {
        element += place.row->number;
        place.row = number(lowering, 0);
    }
    IrValue *pointer = variable_of(lowering, element, member, place.vertex != NULL);
    if (place.vertex)
        pointer = ir_access(lowering->builder, pointer, place.vertex);
    return ir_access(lowering->builder, ir_access(lowering->builder, pointer, place.row), place.column);
}

static IrValue *read_intrinsic(const Lowering *lowering, Place place, SystemValue system) {
    IrBuilder *builder = lowering->builder;
    if (system == SYSTEM_CULL_PRIMITIVE) /* A pixel's primitive was not culled. */
        return number(lowering, 0);
    const IrType *type = ir_type_vector(builder->module, system == SYSTEM_DOMAIN_LOCATION ? SCALAR_F32 : SCALAR_U32,
                                        dxil_intrinsic_width(system));
    IrValue *whole = ir_build(builder, IR_SYSTEM_VALUE, type, system, NULL, 0);
    IrValue *index = ir_binary(builder, IR_ADD, place.row, place.column);
    if (type->kind == IR_TYPE_SCALAR)
        return whole;
    return index->op == IR_CONSTANT && index->number < type->count
               ? ir_extract(builder, whole, (uint32_t)index->number)
               : IR_BUILD(builder, IR_EXTRACT_DYNAMIC, type->element, 0, whole, index);
}

static IrValue *read_scalar(Lowering *lowering, Place place) {
    IrBuilder *builder = lowering->builder;
    const DxilBridge *bridge = &lowering->bridges[place.member];
    if (bridge->intrinsic)
        return ir_convert(builder, read_intrinsic(lowering, place, bridge->intrinsic), place.type->scalar);
    if (place.column->op == IR_CONSTANT) {
        IrValue *pointer = pointer_to(lowering, place);
        return pointer ? ir_convert(builder, ir_load(builder, pointer), place.type->scalar)
                       : ir_zero(builder->module, place.type);
    }
    IrValue *wanted = place.column, *value = NULL;
    for (uint32_t i = 0; i < bridge->element->columns; i++) {
        place.column = number(lowering, i);
        IrValue *component = read_scalar(lowering, place);
        value =
            i ? ir_select(builder, ir_compare(builder, IR_EQUAL, wanted, place.column), component, value) : component;
    }
    return value;
}

static void write_scalar(Lowering *lowering, Place place, IrValue *value) {
    IrBuilder *builder = lowering->builder;
    if (place.column->op == IR_CONSTANT) {
        IrValue *pointer = pointer_to(lowering, place);
        if (pointer)
            ir_store(builder, pointer, ir_convert(builder, value, pointer->type->element->scalar));
        return;
    }
    IrValue *wanted = place.column;
    IrRegion *outside = builder->region;
    for (uint32_t i = 0; i < lowering->bridges[place.member].element->columns; i++) {
        place.column = number(lowering, i);
        IrValue *is_wanted = ir_compare(builder, IR_EQUAL, wanted, place.column);
        IrValue *branch = ir_control(builder, IR_IF, 2, &is_wanted, 1);
        for (uint32_t arm = IR_THEN; arm <= IR_ELSE; arm++) {
            builder->region = ir_region(branch, arm);
            if (arm == IR_THEN)
                write_scalar(lowering, place, value);
            ir_terminate(builder, IR_EXIT, branch, NULL, 0);
        }
        builder->region = outside;
    }
}

static IrValue *read(Lowering *lowering, Place place) {
    if (place.type->kind == IR_TYPE_SCALAR)
        return read_scalar(lowering, place);
    IrValue **members = NEW_ARRAY(&lowering->builder->module->context->scratch, IrValue *, place.type->count);
    for (uint32_t i = 0; i < place.type->count; i++)
        members[i] = read(lowering, enter(lowering, place, number(lowering, i)));
    return ir_construct(lowering->builder, place.type, members);
}

static void write(Lowering *lowering, Place place, IrValue *value) {
    if (place.type->kind != IR_TYPE_SCALAR)
        for (uint32_t i = 0; i < place.type->count; i++) {
            IrValue *member = ir_extract(lowering->builder, value, i);
            write(lowering, enter(lowering, place, number(lowering, i)), member);
        }
    else if (value->op != IR_UNDEFINED)
        write_scalar(lowering, place, value);
    else if (dxil_must_be_written(lowering->bridges[place.member].element))
        write_scalar(lowering, place, ir_zero(lowering->builder->module, place.type));
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    if (instruction->op != IR_LOAD && instruction->op != IR_STORE)
        return instruction;
    const IrValue *root = ir_pointer_root(instruction->operands[0]);
    if (root->op != IR_GLOBAL || root->global->space != SPACE_STAGE || root->global->role >= ROLE_MESH_INDICES)
        return instruction;
    Lowering *lowering = rewriter->state;
    lowering->builder = &rewriter->builder;
    /* Without a first member it holds nothing but empty structs, and no scalar is reached. */
    const SignatureElement *first = map_get(&lowering->first_members, root->global->id);
    Place place = locate(lowering, first ? (uint32_t)(first - lowering->members.items) : 0, instruction->operands[0]);
    if (instruction->op == IR_LOAD)
        return read(lowering, place);
    write(lowering, place, instruction->operands[1]);
    return NULL;
}

static void lower_interface(DxilSummary *summary, DxilEntryPoint *entry_point) {
    IrModule *module = summary->module;
    Context *context = module->context;
    IrEntryPoint *source = entry_point->source;
    Lowering lowering = {.summary = summary, .members = flatten_signature(module, source)};
    if (!context->error_count)
        lowering.bridges = dxil_make_elements(summary, entry_point, lowering.members);
    for (DxilSignatureKind kind = 0; kind < DXIL_SIGNATURE_COUNT && !context->error_count; kind++)
        dxil_pack_signature(context, entry_point->signatures[kind], source->stage, summary->options);
    if (context->error_count || !source->stage_globals.count)
        return;
    for (uint32_t i = lowering.members.count; i--;)
        map_put(&context->scratch, &lowering.first_members, lowering.members.items[i].global->id,
                &lowering.members.items[i]);
    ir_rewrite_function(&(IrRewriter){.visit = visit, .state = &lowering, .ignores_computations = true}, module,
                        source->function);
    if (source->patch_function)
        ir_rewrite_function(&(IrRewriter){.visit = visit, .state = &lowering}, module, source->patch_function);
}

bool dxil_lower_interfaces(DxilSummary *summary) {
    IrModule *module = summary->module;
    ARRAY_EACH (i, module->entry_points) {
        ArenaMark mark = arena_mark(&module->context->scratch);
        ARRAY_PUSH(module->arena, summary->entry_points, (DxilEntryPoint){.source = module->entry_points.items[i]});
        lower_interface(summary, &ARRAY_LAST(summary->entry_points));
        arena_rewind(&module->context->scratch, mark);
    }
    return !module->context->error_count;
}

static DxilElement *element_behind(const DxilSummary *summary, IrValue *pointer) {
    const IrValue *root = ir_pointer_root(pointer);
    bool is_stage = root->op == IR_GLOBAL && root->global->space == SPACE_STAGE;
    return is_stage ? map_get(&summary->by_global, root->global->id) : NULL;
}

DxilStagePlace dxil_stage_place(const DxilSummary *summary, IrValue *pointer) {
    const DxilElement *element = element_behind(summary, pointer);
    if (!element)
        return (DxilStagePlace){0};
    const IrValue *row = pointer->operands[0], *rows = row->operands[0];
    return (DxilStagePlace){element, rows->op == IR_ACCESS ? rows->operands[1] : NULL, row->operands[1],
                            (uint32_t)pointer->operands[1]->number};
}

void dxil_note_stage_access(const DxilSummary *summary, IrValue *pointer) {
    DxilElement *element = element_behind(summary, pointer);
    if (!element)
        return;
    DxilStagePlace place = dxil_stage_place(summary, pointer);
    element->used_columns |= (uint8_t)(1u << place.column);
    if (place.row->op != IR_CONSTANT)
        element->indexed_columns |= (uint8_t)(1u << place.column);
}
