/* What a DXIL program says about itself. The metadata, the signatures, the flags, PSV0 and RDAT are all written from
 * this one summary, because the validator derives each again and compares. Enumerations have DXIL's own numbers.
 *
 * It is filled in three steps: dxil_lower_interfaces, dxil_summarize, and the fields marked "the emitter's". */
#ifndef TARGET_DXIL_SUMMARY_H
#define TARGET_DXIL_SUMMARY_H

#include "target/dxil/dxil.h"

typedef enum DxilComponentType {
    DXIL_COMPONENT_INVALID,
    DXIL_COMPONENT_I1,
    DXIL_COMPONENT_I16,
    DXIL_COMPONENT_U16,
    DXIL_COMPONENT_I32,
    DXIL_COMPONENT_U32,
    DXIL_COMPONENT_I64,
    DXIL_COMPONENT_U64,
    DXIL_COMPONENT_F16,
    DXIL_COMPONENT_F32,
    DXIL_COMPONENT_F64,
    DXIL_COMPONENT_SNORM_F16,
    DXIL_COMPONENT_UNORM_F16,
    DXIL_COMPONENT_SNORM_F32,
    DXIL_COMPONENT_UNORM_F32,
    DXIL_COMPONENT_SNORM_F64,
    DXIL_COMPONENT_UNORM_F64
} DxilComponentType;

/* Signatures. */

typedef enum DxilSemantic {
    DXIL_SEMANTIC_ARBITRARY,
    DXIL_SEMANTIC_VERTEX_ID,
    DXIL_SEMANTIC_INSTANCE_ID,
    DXIL_SEMANTIC_POSITION,
    DXIL_SEMANTIC_RENDER_TARGET_INDEX,
    DXIL_SEMANTIC_VIEWPORT_INDEX,
    DXIL_SEMANTIC_CLIP_DISTANCE,
    DXIL_SEMANTIC_CULL_DISTANCE,
    DXIL_SEMANTIC_PRIMITIVE_ID = 10,
    DXIL_SEMANTIC_SAMPLE_INDEX = 12,
    DXIL_SEMANTIC_IS_FRONT_FACE,
    DXIL_SEMANTIC_COVERAGE,
    DXIL_SEMANTIC_TARGET = 16,
    DXIL_SEMANTIC_DEPTH,
    DXIL_SEMANTIC_DEPTH_LESS_EQUAL,
    DXIL_SEMANTIC_DEPTH_GREATER_EQUAL,
    DXIL_SEMANTIC_STENCIL_REFERENCE,
    DXIL_SEMANTIC_TESSELLATION_FACTOR = 25,
    DXIL_SEMANTIC_INSIDE_TESSELLATION_FACTOR,
    DXIL_SEMANTIC_BARYCENTRICS = 28,
    DXIL_SEMANTIC_SHADING_RATE,
    DXIL_SEMANTIC_CULL_PRIMITIVE,
    DXIL_SEMANTIC_COUNT
} DxilSemantic;

typedef enum DxilInterpolation {
    DXIL_INTERPOLATION_UNDEFINED,
    DXIL_INTERPOLATION_CONSTANT,
    DXIL_INTERPOLATION_LINEAR,
    DXIL_INTERPOLATION_CENTROID,
    DXIL_INTERPOLATION_NO_PERSPECTIVE,
    DXIL_INTERPOLATION_NO_PERSPECTIVE_CENTROID,
    DXIL_INTERPOLATION_SAMPLE,
    DXIL_INTERPOLATION_NO_PERSPECTIVE_SAMPLE
} DxilInterpolation;

/* The third holds a patch's constants, or what a mesh shader gives for each primitive. */
typedef enum DxilSignatureKind { DXIL_INPUTS, DXIL_OUTPUTS, DXIL_PATCH, DXIL_SIGNATURE_COUNT } DxilSignatureKind;

enum { DXIL_NOT_PACKED = -1, DXIL_STREAM_COUNT = 4 };

typedef struct DxilElement {
    DxilSignatureKind signature;
    uint32_t id;      /* Its place in that signature. */
    const char *name; /* The semantic without its index. */
    Location location;
    DxilSemantic semantic;
    const uint32_t *semantic_indices; /* One for each row. */
    DxilComponentType component_type;
    DxilInterpolation interpolation;
    uint32_t rows, columns;
    int32_t start_row, start_column; /* Or DXIL_NOT_PACKED. */
    uint32_t stream;
    uint32_t vertex_count; /* Of the vertices or primitives that each have one, or 0. */
    bool is_precise;
    /* From dxil_summarize. Bit 0 is the element's own first column. */
    uint8_t used_columns, indexed_columns;
} DxilElement;

typedef Array(DxilElement *) DxilSignature;
typedef Array(uint32_t) DxilWords;

typedef struct DxilEntryPoint {
    IrEntryPoint *source;
    DxilSignature signatures[DXIL_SIGNATURE_COUNT];

    /* From dxil_summarize. */
    bool uses_view_id;
    DxilWords dependencies;            /* The contents of dx.viewIdState; empty if the stage has none. */
    DxilWords view_masks, input_masks; /* The same, as PSV0 lists them. */
    uint32_t payload_size;             /* Of a ray's or a mesh's payload, or a callable shader's data, in bytes. */
    uint32_t attribute_size;
} DxilEntryPoint;

/* What one LOAD or STORE reaches. */
typedef struct DxilStagePlace {
    const DxilElement *element; /* NULL if the pointer leads anywhere else. */
    IrValue *vertex;            /* NULL unless the element has a vertex_count; also where a hull shader stores. */
    IrValue *row;               /* A 32-bit integer, counted from the element's first. */
    uint32_t column;
} DxilStagePlace;

/* Resources. */

typedef enum DxilResourceClass { DXIL_SRV, DXIL_UAV, DXIL_CBV, DXIL_SAMPLER, DXIL_CLASS_COUNT } DxilResourceClass;

typedef enum DxilResourceKind {
    DXIL_KIND_INVALID,
    DXIL_KIND_TEXTURE_1D,
    DXIL_KIND_TEXTURE_2D,
    DXIL_KIND_TEXTURE_2D_MULTISAMPLED,
    DXIL_KIND_TEXTURE_3D,
    DXIL_KIND_TEXTURE_CUBE,
    DXIL_KIND_TEXTURE_1D_ARRAY,
    DXIL_KIND_TEXTURE_2D_ARRAY,
    DXIL_KIND_TEXTURE_2D_MULTISAMPLED_ARRAY,
    DXIL_KIND_TEXTURE_CUBE_ARRAY,
    DXIL_KIND_TYPED_BUFFER,
    DXIL_KIND_RAW_BUFFER,
    DXIL_KIND_STRUCTURED_BUFFER,
    DXIL_KIND_CONSTANT_BUFFER,
    DXIL_KIND_SAMPLER,
    DXIL_KIND_TEXTURE_BUFFER,
    DXIL_KIND_ACCELERATION_STRUCTURE,
    DXIL_KIND_FEEDBACK_TEXTURE_2D,
    DXIL_KIND_FEEDBACK_TEXTURE_2D_ARRAY
} DxilResourceKind;

#define DXIL_UNBOUNDED UINT32_MAX

typedef struct DxilResource {
    IrGlobal *global;
    DxilResourceClass class;
    DxilResourceKind kind;
    uint32_t id;           /* Its place among those of its class. */
    uint32_t space, first; /* A library leaves what the source does not state at UINT32_MAX, for the linker. */
    uint32_t count;        /* Or DXIL_UNBOUNDED. */
    bool has_counter;      /* A COUNTER_ADD reaches it. */
    bool counts_up;
    bool has_64_bit_atomics;
} DxilResource;

typedef Array(DxilResource *) DxilResourceList;

/* A function that a library defines, as RDAT describes it. */
typedef struct DxilFunction {
    const IrFunction *source;
    const DxilEntryPoint *entry_point; /* Or NULL. */
    const char *symbol;                /* Its name in the bitcode. */
    uint64_t shader_flags;             /* Of this function alone. */
    uint32_t shared_size;              /* The bytes of groupshared memory that it uses. */
    DxilWords operations;              /* The dx.op numbers that it calls, in any order, repeated or not. */
    StringList imports;                /* The symbols of the undefined functions that it calls. */
} DxilFunction;

/* Starts as `{.module = module, .options = options}`. */
typedef struct DxilSummary {
    IrModule *module;
    const Options *options;
    Array(DxilEntryPoint) entry_points; /* In the module's order. */
    DxilResourceList resources[DXIL_CLASS_COUNT];
    Map by_global; /* See dxil_stage_place and dxil_resource_of. */

    /* The emitter's. */
    uint64_t shader_flags;         /* As in the entry point's metadata; SFI0 is made from them. */
    uint32_t group_shared_size;    /* In bytes. */
    Array(DxilFunction) functions; /* Of a library, in the bitcode's order. */
} DxilSummary;

/* Flattens, checks and packs each entry point's signatures. Run it after the shared passes, on hull shaders that still
 * have their two functions. Afterwards:
 * - a signature is reached only by LOADs and STOREs of one scalar, never a bool, that dxil_stage_place explains;
 * - an input that DXIL reads with an operation of its own is an IR_SYSTEM_VALUE: a u32x3 for the three thread and
 *   group ids, an f32x3 for SYSTEM_DOMAIN_LOCATION, and otherwise a u32;
 * - globals of ROLE_MESH_INDICES and later roles are as they were, and so is the operand of EMIT_VERTEX and END_STRIP.
 * Like the two below, it returns whether no error was reported. */
bool dxil_lower_interfaces(DxilSummary *summary);

/* Run it after the last dead-code pass. It lists the resources that are still used, gives them registers, and finds
 * what is read and written of each signature, and what depends on what. */
bool dxil_summarize(DxilSummary *summary);

/* Bitcode, for the parts DXIL, STAT and ILDB. The last two are empty unless something needs them. */
typedef struct DxilPrograms {
    Text code, reflection, debug;
} DxilPrograms;

/* Fills in all the files but the listing. If there is a root signature, it is checked against the resources. */
bool dxil_write_containers(const DxilSummary *summary, const DxilPrograms *programs, DxilFiles *files);

/* Writes a signed container that holds a root signature and nothing else, to an empty Text. */
bool dxil_compile_root_signature(Context *context, const Options *options, IrString source, Text *out);

/* The signatures and the resources, as comments for a listing. */
void dxil_print_summary(const DxilSummary *summary, Text *text);

DxilStagePlace dxil_stage_place(const DxilSummary *summary, IrValue *pointer);

/* NULL for a global that is not a used resource. */
DxilResource *dxil_resource_of(const DxilSummary *summary, const IrGlobal *global);

/* BINDING_COHERENT, BINDING_REORDER_COHERENT or 0. Before shader model 6.9 the first stands in for the second. */
uint32_t dxil_coherence_of(const IrGlobal *global, const Options *options);

/* These two take a handle's type, or arrays of one. */
DxilResourceClass dxil_resource_class(const IrType *type);
DxilResourceKind dxil_resource_kind(const IrType *type);

/* A minimum-precision kind gives the 16-bit type, and a bool gives DXIL_COMPONENT_I1. */
DxilComponentType dxil_component_type(ScalarKind scalar);

/* The numbers of metadata and PSV0. A library's own kind is that of STAGE_NONE. */
uint32_t dxil_shader_kind(Stage stage);
uint32_t dxil_input_primitive(const StageAttributes *attributes);              /* Of a geometry shader. */
uint32_t dxil_output_topology(Stage stage, const StageAttributes *attributes); /* Geometry, hull or mesh. */
uint32_t dxil_stream_mask(const DxilEntryPoint *entry_point);

/* Whether a function that is no entry point may call the dx.op of that number. */
bool dxil_suits_export(uint32_t operation);

/* The minor number of the validator's version for dx.valver, which decides the form of the container's parts. */
uint32_t dxil_validator_minor(const Options *options);

#endif
