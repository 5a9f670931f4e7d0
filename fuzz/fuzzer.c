/* The libFuzzer target. It is built once for each value of FUZZER. */
#include "input.h"

#include <stdint.h>

#ifndef FUZZER
#define FUZZER "hlsl"
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Input input = {FUZZER, (const char *)data, size, NULL};
    RefractJob *job = input_job(&input, NULL);
    if (job)
        input_run(job);
    refract_job_destroy(job);
    return 0;
}
