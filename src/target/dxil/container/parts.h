/* The parts of a container. Each writer appends one part's contents, to a Text whose length is a multiple of four. */
#ifndef TARGET_DXIL_CONTAINER_PARTS_H
#define TARGET_DXIL_CONTAINER_PARTS_H

#include "target/dxil/container/bytes.h"
#include "target/dxil/summary.h"

/* ISG1, OSG1 or PSG1. */
void dxil_write_signature(const DxilSummary *summary, DxilSignatureKind kind, Text *out);

/* PSV0: what the runtime checks a pipeline against. */
void dxil_write_pipeline_state(const DxilSummary *summary, Text *out);

/* RDAT: the same for a library. */
void dxil_write_runtime_data(const DxilSummary *summary, Text *out);

/* PRIV, or a file of its own: a PDB that holds the container, and is known by the shader's hash. */
void dxil_write_database(const Text *container, const uint8_t *digest, Text *out);

/* The optional features of a device that shader flags ask for. */
uint64_t dxil_features_of(uint64_t shader_flags);

typedef struct DxilRequirements {
    uint64_t features;
    uint32_t minor; /* Of the least shader model. */
    uint32_t kinds; /* A bit for each kind of shader that can hold the function. */
} DxilRequirements;

DxilRequirements dxil_requirements_of(const DxilFunction *function, const Options *options);

/* An element's type as the signature parts and PSV0 number it. */
uint32_t dxil_register_type(const DxilElement *element);

static inline uint32_t dxil_program_version(Stage stage, uint32_t shader_model) {
    return dxil_shader_kind(stage) << 16 | shader_model / 100 << 4 | shader_model % 100;
}

/* The classes in the order in which PSV0 and RDAT list resources. */
static inline DxilResourceClass dxil_listed_class(uint32_t place) {
    return (place + DXIL_CBV) % DXIL_CLASS_COUNT;
}

#endif
