/* The head of a listing: the signatures and the resources, as comments. */
#include "target/dxil/llvm/print.h"
#include "target/dxil/summary.h"

static void print_mask(Text *text, uint32_t mask) {
    text_append(text, "  ");
    for (int column = 0; column < 4; column++)
        text_append_character(text, (char)(mask >> column & 1 ? "xyzw"[column] : '.'));
}

static void print_element(Text *text, const DxilElement *element) {
    static const char *const types[] = {"", "bool", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64"};
    static const char *const modes[] = {"",           "  nointerpolation",     "  linear",
                                        "  centroid", "  noperspective",       "  noperspective centroid",
                                        "  sample",   "  noperspective sample"};
    bool is_packed = element->start_row != DXIL_NOT_PACKED;
    int32_t shift = is_packed ? element->start_column : 0;
    for (uint32_t row = 0; row < element->rows; row++) {
        text_format(text, ";   %-26s %5u %6u %8s  %-4s", element->name, element->semantic_indices[row], element->stream,
                    is_packed ? format_string(text->arena, "%u", (uint32_t)element->start_row + row) : "-",
                    types[element->component_type]);
        print_mask(text, ((1u << element->columns) - 1) << shift);
        print_mask(text, (uint32_t)element->used_columns << shift);
        text_format(text, "%s\n", modes[element->interpolation]);
    }
}

static void print_entry_point(Text *text, const DxilEntryPoint *entry_point) {
    static const char *const titles[] = {"Input", "Output", "Patch or primitive"};
    text_format(text, "; A %s shader, ", stage_name(entry_point->source->stage));
    llvm_print_quoted(text, entry_point->source->name->text);
    text_append(text, "\n;\n");
    for (DxilSignatureKind kind = 0; kind < DXIL_SIGNATURE_COUNT; kind++) {
        if (!entry_point->signatures[kind].count)
            continue;
        text_format(text, "; %-28s Index Stream Register  Type  Mask  Used\n", titles[kind]);
        ARRAY_EACH (i, entry_point->signatures[kind])
            print_element(text, entry_point->signatures[kind].items[i]);
        text_append(text, ";\n");
    }
}

static void print_resource(Text *text, const DxilResource *resource) {
    text_append(text, ";   ");
    llvm_print_quoted(text, resource->global->field.name->text);
    if (resource->count == DXIL_UNBOUNDED)
        text_append(text, "[]");
    else if (resource->count > 1)
        text_format(text, "[%u]", resource->count);
    if (resource->first == UINT32_MAX)
        text_append(text, " : left to the linker\n");
    else
        text_format(text, " : register(%c%u, space%u)\n", "tubs"[resource->class], resource -> first,
                    resource -> space);
}

void dxil_print_summary(const DxilSummary *summary, Text *text) {
    ARRAY_EACH (i, summary->entry_points)
        print_entry_point(text, &summary->entry_points.items[i]);
    text_append(text, "; Resources\n");
    for (size_t i = 0; i < DXIL_CLASS_COUNT; i++)
        ARRAY_EACH (j, summary->resources[i])
            print_resource(text, summary->resources[i].items[j]);
    text_append_character(text, '\n');
}
