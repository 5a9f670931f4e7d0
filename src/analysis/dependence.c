#include "analysis/dependence.h"

#include "analysis/memory.h"
#include "ir/walk.h"

/* Where a value is. A note is the index of one of these, then the mark. Most instructions share their region's. */
typedef struct Site {
    IrValue *control;          /* That holds it, or whose result it is. */
    IrValue *store;            /* Of a variable, the last into it. Of such a store, the one before. */
    uint32_t region, position; /* Of a parameter or a result. */
} Site;

typedef struct Marker {
    IrModule *module;
    Arena *arena;
    bool (*is_root)(const IrValue *instruction);
    Array(Site) sites;
    IrValueList pending;
    int64_t unmarked_count; /* Terminators do not count. */
} Marker;

static uint32_t add_site(Marker *marker, Site site) {
    ARRAY_PUSH(marker->arena, marker->sites, site);
    return (marker->sites.count - 1) << 1;
}

static Site *site_of(const Marker *marker, const IrValue *value) {
    return &marker->sites.items[value->note >> 1];
}

static void mark(Marker *marker, IrValue *value) {
    if (!ir_is_local(value) || is_marked(value))
        return;
    value->note |= 1;
    marker->unmarked_count -= !ir_has_trait(value, IR_TRAIT_ENDS);
    ARRAY_PUSH(marker->arena, marker->pending, value);
}

static void place_values(Marker *marker, IrValueList values, IrValue *control, uint32_t region) {
    marker->unmarked_count += values.count;
    ARRAY_EACH (i, values)
        values.items[i]->note = add_site(marker, (Site){.control = control, .region = region, .position = i});
}

static void scan_region(Marker *marker, IrRegion *region, IrValue *owner);

static void scan_control(Marker *marker, IrValue *control) {
    IrControl *parts = control->control;
    ir_forget_edges(control);
    place_values(marker, parts->results, control, 0);
    for (uint32_t i = 0; i < parts->region_count; i++) {
        place_values(marker, parts->regions[i].parameters, control, i);
        scan_region(marker, &parts->regions[i], control);
    }
}

static void scan_region(Marker *marker, IrRegion *region, IrValue *owner) {
    uint32_t shared_site = add_site(marker, (Site){.control = owner});
    IR_EACH (instruction, region) {
        instruction->note = shared_site;
        marker->unmarked_count += instruction != region->last;
        IrValue *variable = instruction->op == IR_STORE ? pointer_variable(instruction->operands[0]) : NULL;
        if (variable) {
            instruction->note = add_site(marker, (Site){.control = owner, .store = site_of(marker, variable)->store});
            site_of(marker, variable)->store = instruction;
        } else if (instruction->op == IR_VARIABLE) {
            instruction->note = add_site(marker, (Site){.control = owner});
        } else if (ir_has_trait(instruction, IR_TRAIT_CONTROL)) {
            scan_control(marker, instruction);
        } else if (ir_is_jump(instruction)) {
            ir_record_edge(marker->module, region, instruction);
        } else if (marker->is_root(instruction)) {
            mark(marker, instruction);
        }
    }
}

static void mark_all(Marker *marker, IrValueList values) {
    ARRAY_EACH (i, values)
        mark(marker, values.items[i]);
}

static void mark_carried(Marker *marker, IrValueList jumps, uint32_t position) {
    ARRAY_EACH (i, jumps)
        mark(marker, jumps.items[i]->operands[position]);
}

static void follow_parameter(Marker *marker, const Site *site) {
    const IrValue *control = site->control;
    mark_carried(marker, ir_region(control, site->region)->entries, site->position);
    if (control->op == IR_SWITCH) {
        /* The cases keep or lose a parameter together. */
        const IrRegion *next = ir_region(control, (site->region + 1) % control->control->region_count);
        mark(marker, next->parameters.items[site->position]);
        mark(marker, control->operands[site->position + 1]);
    } else if (site->region == IR_BODY) {
        mark(marker, control->operands[site->position]);
    }
}

static void follow_control(Marker *marker, const IrValue *control) {
    if (control->op == IR_IF || control->op == IR_SWITCH)
        mark(marker, control->operands[0]);
    mark_all(marker, control->control->exits);
    if (control->op == IR_LOOP)
        mark_all(marker, ir_region(control, IR_CONTINUING)->entries);
}

static void follow(Marker *marker, const IrValue *value) {
    const Site *site = site_of(marker, value);
    ir_prefetch(value, -IR_PREFETCH_DISTANCE);
    if (site->control)
        mark(marker, site->control);
    if (value->op == IR_RESULT) {
        mark_carried(marker, value->target->control->exits, site->position);
    } else if (value->op == IR_PARAMETER) {
        if (site->control)
            follow_parameter(marker, site);
    } else if (value->op == IR_VARIABLE) {
        for (IrValue *store = site->store; store; store = site_of(marker, store)->store)
            mark(marker, store);
    } else if (ir_has_trait(value, IR_TRAIT_CONTROL)) {
        follow_control(marker, value);
    } else if (!ir_is_jump(value)) {
        for (uint32_t i = 0; i < value->operand_count; i++)
            mark(marker, value->operands[i]);
    }
}

bool mark_dependences(IrModule *module, IrFunction *function, bool (*is_root)(const IrValue *instruction)) {
    Marker marker = {.module = module, .arena = &module->context->scratch, .is_root = is_root};
    place_values(&marker, function->body.parameters, NULL, 0);
    scan_region(&marker, &function->body, NULL);
    while (marker.pending.count)
        follow(&marker, ARRAY_POP(marker.pending));
    return marker.unmarked_count != 0;
}
