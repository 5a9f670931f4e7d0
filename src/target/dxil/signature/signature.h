/* The steps from an entry point's stage globals to its signatures. */
#ifndef TARGET_DXIL_SIGNATURE_SIGNATURE_H
#define TARGET_DXIL_SIGNATURE_SIGNATURE_H

#include "layout/signature.h"
#include "target/dxil/summary.h"

enum { DXIL_MOST_ROWS = 32, DXIL_COLUMNS = 4 };

static inline bool dxil_is_depth(DxilSemantic semantic) {
    return semantic >= DXIL_SEMANTIC_DEPTH && semantic <= DXIL_SEMANTIC_DEPTH_GREATER_EQUAL;
}

static inline bool dxil_must_be_written(const DxilElement *output) {
    return output->semantic != DXIL_SEMANTIC_ARBITRARY && output->semantic != DXIL_SEMANTIC_TARGET;
}

/* The components of a system value that an operation reads. */
static inline uint32_t dxil_intrinsic_width(SystemValue system) {
    return system == SYSTEM_DOMAIN_LOCATION || (system >= SYSTEM_DISPATCH_THREAD_ID && system <= SYSTEM_GROUP_THREAD_ID)
               ? 3
               : 1;
}

/* What one member of a flattened signature became. */
typedef struct DxilBridge {
    DxilElement *element;  /* The first, if it is an array of render targets. NULL if it has no place in a signature. */
    SystemValue intrinsic; /* What reads it in place of the signature, or SYSTEM_NONE. */
} DxilBridge;

/* Fills in the entry point's signatures, and reports what the validator would refuse. Gives a bridge for each member.
 */
DxilBridge *dxil_make_elements(DxilSummary *summary, DxilEntryPoint *entry_point, Signature members);

/* The rows that a value of a numeric type, or arrays of one, takes. */
uint32_t dxil_rows_of(const IrType *type, MatrixOrder order);

/* Gives each element its row and column, or reports that it does not fit. */
void dxil_pack_signature(Context *context, DxilSignature signature, Stage stage, const Options *options);

uint32_t dxil_rows_used(DxilSignature signature, uint32_t stream);

/* A driver passes the view to a pixel shader as one more input. */
bool dxil_has_room_for_view(DxilSignature inputs, const Options *options);

bool dxil_runs_for_each_sample(DxilSignature inputs);

/* Reports what is beyond Direct3D's limits in a summary that is otherwise complete. */
void dxil_check_limits(const DxilSummary *summary);

/* Updates the masks of the element that a LOAD or STORE reaches, if there is one. */
void dxil_note_stage_access(const DxilSummary *summary, IrValue *pointer);

/* Finds which outputs depend on which inputs and on the view. */
void dxil_find_dependencies(const DxilSummary *summary, DxilEntryPoint *entry_point);

#endif
