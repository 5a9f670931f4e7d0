/* NVIDIA's run-time compiler, loaded when it is first needed. */
#ifndef HOST_NVRTC_H
#define HOST_NVRTC_H

#include "base/context.h"

typedef struct NvrtcRequest {
    const char *source;
    const char *library_path; /* If it is NULL: $NVRTC_LIBRARY, or else the usual places. */
    const char *optix_folder; /* If it is NULL: $OPTIX_INCLUDE. */
    uint32_t architecture;    /* 86 for sm_86. 0 is the oldest that the output supports. */
    bool uses_optix;
    bool uses_textures;
    bool is_relocatable;
    bool flushes_denormals;
} NvrtcRequest;

/* Appends the PTX, or reports an error and returns false. The library stays loaded. */
bool nvrtc_compile(Context *context, const NvrtcRequest *request, Text *ptx);

#endif
