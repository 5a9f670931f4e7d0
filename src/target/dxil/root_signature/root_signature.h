/* Root signatures: their language, their rules and their binary form. Errors are reported at the string's location,
 * and quote the part that is meant. */
#ifndef TARGET_DXIL_ROOT_SIGNATURE_ROOT_SIGNATURE_H
#define TARGET_DXIL_ROOT_SIGNATURE_ROOT_SIGNATURE_H

#include "target/dxil/summary.h"

/* The first five have the numbers of root parameters. */
typedef enum RootKind {
    ROOT_TABLE,
    ROOT_CONSTANTS,
    ROOT_CBV,
    ROOT_SRV,
    ROOT_UAV,
    ROOT_STATIC_SAMPLER,
    ROOT_RANGE
} RootKind;

/* Up to FIELD_VISIBILITY, they are in the order of a static sampler's binary form. */
typedef enum RootField {
    FIELD_FILTER,
    FIELD_ADDRESS_U,
    FIELD_ADDRESS_V,
    FIELD_ADDRESS_W,
    FIELD_LEVEL_BIAS,
    FIELD_ANISOTROPY,
    FIELD_COMPARISON,
    FIELD_BORDER,
    FIELD_LEAST_LEVEL,
    FIELD_GREATEST_LEVEL,
    FIELD_REGISTER,
    FIELD_SPACE,
    FIELD_VISIBILITY,
    FIELD_FLAGS,
    FIELD_CONSTANTS,
    FIELD_DESCRIPTORS,
    FIELD_OFFSET,
    ROOT_FIELD_COUNT
} RootField;

#define ROOT_UNBOUNDED UINT32_MAX
#define ROOT_APPENDED UINT32_MAX

enum {
    DESCRIPTORS_VOLATILE = 1,
    DATA_VOLATILE = 2,
    DATA_STATIC_WHILE_SET = 4,
    DATA_STATIC = 8,
    LOCAL_SIGNATURE = 0x80
};

/* A root parameter, a static sampler, or a range of the table before it. A table's FIELD_DESCRIPTORS counts those. */
typedef struct RootItem {
    RootKind kind;
    DxilResourceClass class;
    const char *spelling;
    int spelling_length;
    uint32_t fields[ROOT_FIELD_COUNT]; /* A float is there as its bits. */
} RootItem;

typedef struct RootSignature {
    Location location;
    bool is_first_version; /* 1.0, which has no flags on descriptors. */
    uint32_t flags;
    Array(RootItem) items;
} RootSignature;

/* Reads it, and checks that it is consistent. Like the next, it returns whether no error was reported. */
bool dxil_read_root_signature(Context *context, const Options *options, IrString source, bool is_local,
                              RootSignature *signature);

/* Checks that it gives the summary's one entry point each of its resources. */
bool dxil_check_root_bindings(const RootSignature *signature, const DxilSummary *summary);

void dxil_write_root_signature(const RootSignature *signature, Text *out);

/* The second half of dxil_read_root_signature. */
bool dxil_check_root_items(Context *context, const RootSignature *signature);

#endif
