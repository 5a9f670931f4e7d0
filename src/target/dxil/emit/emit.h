/* Writes a lowered module as DXIL's bitcode. */
#ifndef TARGET_DXIL_EMIT_EMIT_H
#define TARGET_DXIL_EMIT_EMIT_H

#include "target/dxil/summary.h"

/* Takes the summary as dxil_summarize leaves it, and fills in the rest. The listing may be NULL. Returns whether no
 * error was reported. */
bool dxil_emit(DxilSummary *summary, DxilPrograms *programs, Text *listing);

#endif
