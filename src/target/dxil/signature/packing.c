/* Places a signature's elements in rows of four components. Stages from different compilers must agree on the places,
 * so both strategies give DXC's results. */
#include "target/dxil/signature/signature.h"

#include <stdlib.h>

/* In the order in which the optimizing strategy places them. */
typedef enum Kind {
    KIND_WHOLE_ROW, /* Only for that order: data or a system value of four components. */
    KIND_FACTORS,   /* An array of tessellation factors. */
    KIND_DATA,
    KIND_SYSTEM,
    KIND_DISTANCE,
    KIND_GENERATED, /* By the pipeline, for a pixel shader. */
    KIND_TARGET,
    KIND_NOT_PACKED
} Kind;

enum { CONTINUES_ABOVE = 1, CONTINUES_BELOW = 2, DISTANCE_ROWS = 2 };

typedef struct Row {
    /* 0 where it is free. Ranks must not fall from left to right. */
    uint8_t ranks[DXIL_COLUMNS];
    uint8_t format;
    uint8_t continuation; /* Of the arrays that cross it. */
    bool forbids_new_continuation;
} Row;

typedef struct Item {
    DxilElement *element; /* NULL for one that only reserves room. */
    Kind kind;
    uint8_t format; /* Its interpolation and width, which all in a row share. It is never 0. */
    uint32_t rows, columns;
    int32_t row, column;
} Item;

typedef struct Grid {
    Row *rows;
    uint32_t count;
} Grid;

static Kind kind_of(const DxilElement *element, Stage stage) {
    switch (element->semantic) {
    case DXIL_SEMANTIC_ARBITRARY: return KIND_DATA;
    case DXIL_SEMANTIC_CLIP_DISTANCE:
    case DXIL_SEMANTIC_CULL_DISTANCE: return KIND_DISTANCE;
    case DXIL_SEMANTIC_TESSELLATION_FACTOR:
    case DXIL_SEMANTIC_INSIDE_TESSELLATION_FACTOR: return element->rows > 1 ? KIND_FACTORS : KIND_SYSTEM;
    case DXIL_SEMANTIC_PRIMITIVE_ID:
        return stage == STAGE_MESH                                            ? KIND_SYSTEM
               : stage == STAGE_GEOMETRY && element->signature == DXIL_INPUTS ? KIND_NOT_PACKED
                                                                              : KIND_GENERATED;
    case DXIL_SEMANTIC_IS_FRONT_FACE: return KIND_GENERATED;
    case DXIL_SEMANTIC_TARGET: return KIND_TARGET;
    case DXIL_SEMANTIC_SHADING_RATE: return KIND_SYSTEM;
    default: return element->semantic <= DXIL_SEMANTIC_VIEWPORT_INDEX ? KIND_SYSTEM : KIND_NOT_PACKED;
    }
}

static uint8_t rank_of(Kind kind) {
    return kind == KIND_DATA ? 1 : kind == KIND_GENERATED ? 3 : 2;
}

/* System values cannot lie where an index might reach, and factors only where it reaches as far as they do. */
static bool fixes_continuation(Kind kind) {
    return kind != KIND_DATA && kind != KIND_DISTANCE;
}

static uint8_t continuation_of(const Item *item, uint32_t row) {
    return (uint8_t)((row ? CONTINUES_ABOVE : 0) | (row + 1 < item->rows ? CONTINUES_BELOW : 0));
}

static bool fits_in_row(const Row *row, const Item *item, uint8_t continuation, uint32_t column) {
    uint8_t joined = row->continuation | continuation, rank = rank_of(item->kind);
    if ((row->format && row->format != item->format) ||
        (row->forbids_new_continuation && joined != row->continuation) ||
        (fixes_continuation(item->kind) && joined != continuation))
        return false;
    for (uint32_t i = 0; i < DXIL_COLUMNS; i++) {
        uint8_t other = row->ranks[i];
        if (other && (i < column ? other > rank : i < column + item->columns || other < rank))
            return false;
    }
    return true;
}

static bool find_place(Grid grid, Item *item, uint32_t first_row) {
    uint32_t first_column = item->kind == KIND_FACTORS ? DXIL_COLUMNS - 1 : 0;
    for (uint32_t row = first_row; row + item->rows <= grid.count; row++)
        for (uint32_t column = first_column; column + item->columns <= DXIL_COLUMNS; column++) {
            uint32_t fitting = 0;
            while (fitting < item->rows &&
                   fits_in_row(&grid.rows[row + fitting], item, continuation_of(item, fitting), column))
                fitting++;
            if (fitting == item->rows) {
                item->row = (int32_t)row;
                item->column = (int32_t)column;
                return true;
            }
        }
    item->row = DXIL_NOT_PACKED;
    return false;
}

static void occupy(Grid grid, const Item *item) {
    for (uint32_t i = 0; i < item->rows; i++) {
        Row *row = &grid.rows[(uint32_t)item->row + i];
        memset(row->ranks + item->column, rank_of(item->kind), item->columns);
        row->format = item->format;
        row->continuation |= continuation_of(item, i);
        row->forbids_new_continuation |= fixes_continuation(item->kind);
    }
}

static bool place(Grid grid, Item *item, uint32_t first_row) {
    bool fits = find_place(grid, item, first_row);
    if (fits)
        occupy(grid, item);
    return fits;
}

/* Clip and cull distances may use only two rows, so they are packed apart, into whole rows that are reserved for them.
 */
typedef struct Distances {
    Row rows[DISTANCE_ROWS];
    int32_t homes[DISTANCE_ROWS];
    uint32_t home_count;
} Distances;

static void place_distance(Grid grid, Distances *distances, Item *item) {
    if (!place((Grid){distances->rows, DISTANCE_ROWS}, item, 0))
        return;
    uint32_t needed = (uint32_t)item->row + item->rows;
    if (needed > distances->home_count) {
        Item room = {NULL, KIND_DISTANCE, item->format, needed - distances->home_count, DXIL_COLUMNS, 0, 0};
        place(grid, &room, item->rows > 1 && distances->home_count ? (uint32_t)distances->homes[0] + 1 : 0);
        for (int32_t i = 0; distances->home_count < needed; i++)
            distances->homes[distances->home_count++] = room.row == DXIL_NOT_PACKED ? room.row : room.row + i;
    }
    bool is_torn = item->rows > 1 && distances->homes[1] != distances->homes[0] + 1;
    item->row = is_torn ? DXIL_NOT_PACKED : distances->homes[item->row];
}

/* Elements that are added at the end do not move the others. */
static void pack_in_order(Grid grid, Item *items, uint32_t count) {
    Distances distances = {0};
    for (Item *item = items; item < items + count; item++)
        if (item->kind == KIND_DISTANCE)
            place_distance(grid, &distances, item);
        else
            place(grid, item, 0);
}

static Kind turn_of(const Item *item) {
    return item->columns == DXIL_COLUMNS && item->kind != KIND_DISTANCE ? KIND_WHOLE_ROW : item->kind;
}

static uint32_t sorting_key(const Item *item) {
    return (uint32_t)turn_of(item) << 28 | (uint32_t)item->element->interpolation << 24 |
           (DXIL_MOST_ROWS - item->rows) << 16 | (DXIL_COLUMNS - item->columns) << 8 | item->element->id;
}

static int compare_items(const void *left, const void *right) {
    return sorting_key(left) < sorting_key(right) ? -1 : 1;
}

/* Finds two neighbouring rows that have room for all. */
static void pack_distances_together(Grid grid, Item *items, uint32_t count) {
    for (uint32_t row = 0; row + DISTANCE_ROWS <= grid.count; row++) {
        Row trial[DISTANCE_ROWS] = {grid.rows[row], grid.rows[row + 1]};
        uint32_t placed = 0;
        while (placed < count && place((Grid){trial, DISTANCE_ROWS}, &items[placed], 0))
            items[placed++].row += (int32_t)row;
        if (placed == count) {
            memcpy(&grid.rows[row], trial, sizeof trial);
            return;
        }
    }
}

/* Packs them into two rows of their own, and then moves what is in each as one piece. */
static void pack_distances_by_row(Grid grid, Item *items, uint32_t count) {
    Row apart[DISTANCE_ROWS] = {0};
    Item pieces[DISTANCE_ROWS] = {{.kind = KIND_DISTANCE, .rows = 1}, {.kind = KIND_DISTANCE, .rows = 1}};
    for (Item *item = items; item < items + count; item++) {
        if (!place((Grid){apart, DISTANCE_ROWS}, item, 0))
            return;
        pieces[item->row].format = item->format;
        pieces[item->row].columns += item->columns;
    }
    for (uint32_t i = 0; i < DISTANCE_ROWS && pieces[i].columns; i++)
        place(grid, &pieces[i], 0);
    for (Item *item = items; item < items + count; item++) {
        item->column += pieces[item->row].column;
        item->row = pieces[item->row].row;
    }
}

static void pack_tightly(Grid grid, Item *items, uint32_t count) {
    qsort(items, count, sizeof *items, compare_items);
    for (uint32_t first = 0, end; first < count; first = end) {
        bool has_array = items[first].rows > 1;
        end = first + 1;
        if (items[first].kind != KIND_DISTANCE) {
            place(grid, &items[first], 0);
            continue;
        }
        while (end < count && items[end].kind == KIND_DISTANCE)
            has_array |= items[end++].rows > 1;
        (has_array ? pack_distances_together : pack_distances_by_row)(grid, items + first, end - first);
    }
}

/* The input assembler fills whole rows. */
static void pack_vertex_inputs(Grid grid, Item *items, uint32_t count) {
    uint32_t next = 0;
    for (Item *item = items; item < items + count && next + item->rows <= grid.count; next += item++->rows)
        item->row = (int32_t)next;
}

static Item item_of(DxilElement *element, Kind kind, const Options *options) {
    DxilComponentType type = element->component_type;
    bool is_narrow = options->has_16_bit_types &&
                     (type == DXIL_COMPONENT_F16 || type == DXIL_COMPONENT_I16 || type == DXIL_COMPONENT_U16);
    uint8_t format = (uint8_t)(1 + element->interpolation * 2 + is_narrow);
    return (Item){element, kind, format, element->rows, element->columns, DXIL_NOT_PACKED, 0};
}

static void pack_stream(Context *context, DxilSignature signature, uint32_t stream, Stage stage,
                        const Options *options) {
    Item *items = arena_allocate(&context->scratch, signature.count * sizeof *items);
    uint32_t count = 0;
    ARRAY_EACH (i, signature) {
        DxilElement *element = signature.items[i];
        Kind kind = kind_of(element, stage);
        if (kind == KIND_TARGET) {
            element->start_row = (int32_t)element->semantic_indices[0];
            element->start_column = 0;
        } else if (kind != KIND_NOT_PACKED && element->stream == stream) {
            items[count++] = item_of(element, kind, options);
        }
    }
    if (!count)
        return;
    Row rows[DXIL_MOST_ROWS] = {0};
    (stage == STAGE_VERTEX && items->element->signature == DXIL_INPUTS ? pack_vertex_inputs
     : options->packs_signatures                                       ? pack_tightly
                                 : pack_in_order)((Grid){rows, DXIL_MOST_ROWS}, items, count);
    for (const Item *item = items; item < items + count; item++) {
        item->element->start_row = item->row;
        item->element->start_column = item->column;
        if (item->row == DXIL_NOT_PACKED) {
            report_error(context, item->element->location, "'%s%u' does not fit in %s", item->element->name,
                         item->element->semantic_indices[0],
                         item->kind == KIND_DISTANCE ? "the two rows for clip and cull distances"
                                                     : "the 32 rows of a signature");
            return;
        }
    }
}

void dxil_pack_signature(Context *context, DxilSignature signature, Stage stage, const Options *options) {
    for (uint32_t stream = 0; stream < (stage == STAGE_GEOMETRY ? DXIL_STREAM_COUNT : 1); stream++)
        pack_stream(context, signature, stream, stage, options);
}

bool dxil_has_room_for_view(DxilSignature inputs, const Options *options) {
    Row rows[DXIL_MOST_ROWS] = {0};
    Grid grid = {rows, DXIL_MOST_ROWS};
    ARRAY_EACH (i, inputs) {
        Item item = item_of(inputs.items[i], kind_of(inputs.items[i], STAGE_PIXEL), options);
        item.row = inputs.items[i]->start_row;
        item.column = inputs.items[i]->start_column;
        if (item.row != DXIL_NOT_PACKED)
            occupy(grid, &item);
    }
    DxilElement view = {.interpolation = DXIL_INTERPOLATION_CONSTANT, .rows = 1, .columns = 1};
    Item item = item_of(&view, KIND_GENERATED, options);
    return find_place(grid, &item, 0);
}

uint32_t dxil_rows_used(DxilSignature signature, uint32_t stream) {
    uint32_t count = 0;
    ARRAY_EACH (i, signature) {
        const DxilElement *element = signature.items[i];
        uint32_t end = (uint32_t)element->start_row + element->rows;
        if (element->start_row != DXIL_NOT_PACKED && element->stream == stream && end > count)
            count = end;
    }
    return count;
}
