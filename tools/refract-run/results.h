/* Judges what a device left in a pipeline's buffers. */
#ifndef RUN_RESULTS_H
#define RUN_RESULTS_H

#include "pipeline.h"

/* Whether every result holds. For each that does not, prints its first wrong element. */
bool check_results(Arena *arena, const Pipeline *pipeline);

#endif
