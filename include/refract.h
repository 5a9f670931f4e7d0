/* Refract: compiles shaders from memory to memory.
 *
 *     RefractJob *job = refract_job_create();
 *     const char *arguments[] = {"-T", "ps_6_0", "-spirv"};
 *     refract_job_add_arguments(job, arguments, 3);
 *     refract_job_set_source(job, "light.hlsl", text, strlen(text));
 *     if (refract_job_run(job) == REFRACT_OK)
 *         use(refract_job_output(job, 0));
 *     refract_job_destroy(job);
 *
 * The library has no global state, never prints, and never exits. A job never writes a file. Any number of threads may
 * run jobs at once, provided that each job is used by one thread at a time. Text is UTF-8. refract_session.h has
 * batches.
 *
 * Structures that the library returns may gain fields at their end, and enumerations may gain values. */
#ifndef REFRACT_H
#define REFRACT_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* "MAJOR.MINOR.PATCH" of the library that is linked. */
const char *refract_version(void);

typedef enum RefractStatus {
    REFRACT_OK,
    REFRACT_COMPILE_ERROR,  /* The diagnostics say what is wrong with the shader. */
    REFRACT_ARGUMENT_ERROR, /* The diagnostics say what is wrong with the arguments. */
    REFRACT_OUT_OF_MEMORY,
    REFRACT_IS_BATCH, /* Of a job: its arguments hold -output-dir, so they are for a session. */
    REFRACT_CANCELLED /* Of a session. */
} RefractStatus;

/* One compile. It owns everything that it returns, until it is destroyed. */
typedef struct RefractJob RefractJob;

/* Returns NULL when memory is exhausted. */
RefractJob *refract_job_create(void);
void refract_job_destroy(RefractJob *job);

/* Is asked for a few large blocks, aligned as by malloc. `allocate` may return NULL. */
typedef struct RefractAllocator {
    void *(*allocate)(void *user_data, size_t size);
    void (*release)(void *user_data, void *memory, size_t size);
    void *user_data;
} RefractAllocator;

/* All of the job's memory comes from the allocator, which is copied. NULL stands for the system's. */
RefractJob *refract_job_create_with_allocator(const RefractAllocator *allocator);

/* Appends command-line arguments, in DXC's dialect or slangc's, without a program name. They are copied. If memory
 * runs out here or in a setter, refract_job_run says so. */
void refract_job_add_arguments(RefractJob *job, const char *const *arguments, size_t count);

/* Gives the main source, in place of a file named in the arguments. `name` appears in diagnostics, its extension
 * picks the language, and its folder is searched for includes. Both are copied. */
void refract_job_set_source(RefractJob *job, const char *name, const void *bytes, size_t size);

/* Looks for `path`, which is the name in an #include joined to one search folder, a response file, or the main file.
 * Returns false if there is no such file. The bytes are copied before the next call. */
typedef bool RefractIncludeCallback(void *user_data, const char *path, const void **bytes, size_t *size);

/* With a callback, the job reads nothing from the file system. */
void refract_job_set_include_callback(RefractJob *job, RefractIncludeCallback *callback, void *user_data);

/* Compiles. A job runs once: later calls return the same status. */
RefractStatus refract_job_run(RefractJob *job);

typedef enum RefractOutputKind {
    REFRACT_OUTPUT_BINARY,           /* Compiled code that is not text, such as SPIR-V. */
    REFRACT_OUTPUT_TEXT,             /* Preprocessed source, a dump, or the answer to --help or --version. */
    REFRACT_OUTPUT_REFLECTION,       /* The JSON that -reflection-json asks for. */
    REFRACT_OUTPUT_HEADER,           /* The C array that -Fh asks for. */
    REFRACT_OUTPUT_LISTING,          /* The readable DXIL that -Fc asks for. */
    REFRACT_OUTPUT_PDB,              /* DXIL's debug information, which -Fd asks for. */
    REFRACT_OUTPUT_DXIL_REFLECTION,  /* What Direct3D's reflection reads, which -Fre asks for. */
    REFRACT_OUTPUT_DEPENDENCIES,     /* The rule for Make that -MD asks for. */
    REFRACT_OUTPUT_REFLECTION_HEADER /* The C header that -reflection-header asks for. */
} RefractOutputKind;

typedef struct RefractOutput {
    RefractOutputKind kind;
    const char *path;  /* Where the arguments ask for it to be written, or NULL. */
    const void *bytes; /* Aligned for 32-bit words and followed by a zero byte. */
    size_t size;
} RefractOutput;

/* A job that failed has no outputs. Compiled code, if there is any, is output 0. Past the end, returns NULL. */
size_t refract_job_output_count(const RefractJob *job);
const RefractOutput *refract_job_output(const RefractJob *job, size_t index);

/* Replaces a file as a whole, or leaves it as it was. Returns 0, or a value of errno. */
int refract_write_file(const char *path, const void *bytes, size_t size);

/* The paths of the files that the job has read, whether or not it failed. Past the end, returns NULL. */
const char *refract_job_input(const RefractJob *job, size_t index);

typedef enum RefractSeverity { REFRACT_NOTE, REFRACT_WARNING, REFRACT_ERROR } RefractSeverity;

typedef struct RefractDiagnostic {
    RefractSeverity severity; /* A note adds to the warning or error before it. */
    const char *message;
    const char *warning_name; /* NAME in -Wno-NAME, or NULL. */
    const char *file;         /* NULL if it is about no place in the source. */
    unsigned line, column;    /* From 1. The column counts bytes. */
    const char *source_line;  /* The text of that line, without its ending, or NULL. */
} RefractDiagnostic;

size_t refract_job_diagnostic_count(const RefractJob *job);
const RefractDiagnostic *refract_job_diagnostic(const RefractJob *job, size_t index);

/* Every diagnostic as `FILE:LINE:COLUMN: error: text`, with its source line and a caret, and with ANSI colours on
 * request. Never NULL. */
const char *refract_job_messages(RefractJob *job, bool colour);

/* Reflection: what a shader takes from the application, and where. docs/reflection.md has the details. */

typedef enum RefractBindingKind {
    REFRACT_BINDING_UNIFORM, /* Bytes in a struct, a buffer, or the parameters of CUDA or C code. */
    REFRACT_BINDING_DESCRIPTOR,
    REFRACT_BINDING_PUSH_CONSTANT,
    REFRACT_BINDING_SHADER_RECORD,
    REFRACT_BINDING_SPECIALIZATION_CONSTANT,
    REFRACT_BINDING_CONSTANT_BUFFER, /* Direct3D's b, t, u and s registers. */
    REFRACT_BINDING_SHADER_RESOURCE,
    REFRACT_BINDING_UNORDERED_ACCESS,
    REFRACT_BINDING_SAMPLER,
    REFRACT_BINDING_VARYING_INPUT,
    REFRACT_BINDING_VARYING_OUTPUT
} RefractBindingKind;

typedef struct RefractBinding {
    RefractBindingKind kind;
    unsigned index; /* A byte offset, a binding, a register, an id or a location. A field's counts from its struct's. */
    unsigned count; /* Of bytes, registers or locations. 0 registers means that there is no bound. */
    unsigned space; /* A descriptor set or a register space. */
} RefractBinding;

typedef enum RefractTypeKind {
    REFRACT_TYPE_SCALAR,
    REFRACT_TYPE_VECTOR,
    REFRACT_TYPE_MATRIX,
    REFRACT_TYPE_ARRAY,
    REFRACT_TYPE_STRUCT,
    REFRACT_TYPE_CONSTANT_BUFFER,
    REFRACT_TYPE_TEXTURE_BUFFER, /* A tbuffer. */
    REFRACT_TYPE_RESOURCE,
    REFRACT_TYPE_SAMPLER
} RefractTypeKind;

typedef struct RefractVariable RefractVariable;

/* What does not apply to a kind is zero. */
typedef struct RefractType {
    RefractTypeKind kind;
    const char *name;                  /* Of a struct; of a scalar, as "float32"; of a resource, as "texture2D". */
    const struct RefractType *element; /* The scalar of a vector or matrix; what an array or a resource holds. */
    unsigned count;                    /* Of components, rows, elements or fields. 0 elements means no bound. */
    unsigned column_count;
    const RefractVariable *const *fields;
    unsigned size, alignment; /* In bytes, where it lies in memory. */
    unsigned stride;          /* Bytes from one component, element, or stored row or column to the next. */
    bool is_row_major;
    const char *access; /* "readWrite", "rasterOrdered", "append" or "consume", or NULL if it is only read. */
    bool is_arrayed, is_multisampled, has_sampler;
} RefractType;

/* A parameter or a field. Any pointer but `type` may be NULL. */
struct RefractVariable {
    const char *name;
    const RefractType *type;
    const RefractBinding *binding;  /* On the target that was compiled for. */
    const RefractBinding *buffer;   /* Of the constant buffer that a parameter's bytes were gathered in. */
    const RefractBinding *counter;  /* Where Vulkan binds its counter. */
    const RefractBinding *direct3d; /* A parameter's register, or that of its buffer, on every target. */
    const char *semantic;           /* In capitals, without its index. */
    unsigned semantic_index;
    const char *format; /* Of texels, where the source states it. */
    const char *symbol; /* In GLSL, the name of a parameter's block or uniform, if the code declares one. */
};

typedef struct RefractEntryPoint {
    const char *name;
    const char *symbol; /* Its name in the compiled code. */
    const char *stage;  /* As slangc names it: "compute", "fragment". */
    unsigned group_size[3];
    size_t parameter_count;
    const RefractVariable *const *parameters;
    const RefractVariable *result; /* Or NULL. */
    const bool *uses;              /* For each global parameter, whether its code needs that or its buffer. */
} RefractEntryPoint;

/* A uniform of GLSL that is a texture with its sampler. */
typedef struct RefractCombinedSampler {
    const char *symbol;
    const char *texture; /* The name of a parameter, as is the next. */
    const char *sampler; /* NULL if the texture has its own, or if any will do. */
    int sampler_index;   /* In an array of samplers. -1 stands for the index into the array of textures. */
    bool compares;
    const RefractBinding *binding;
} RefractCombinedSampler;

typedef struct RefractReflection {
    size_t parameter_count, entry_point_count;
    const RefractVariable *const *parameters; /* Those at global scope, in order, used or not. */
    const RefractEntryPoint *const *entry_points;
    size_t combined_sampler_count;
    const RefractCombinedSampler *const *combined_samplers;
} RefractReflection;

/* Call this before the job runs. -reflection-json asks too. */
void refract_job_request_reflection(RefractJob *job);

/* NULL unless it was asked for and the job has compiled code. */
const RefractReflection *refract_job_reflection(const RefractJob *job);

#ifdef __cplusplus
}
#endif

#endif
