/* What the parts of the library make for each other. */
#ifndef COMPAT_DXCOMPILER_CLASSES_H
#define COMPAT_DXCOMPILER_CLASSES_H

#include "compat/dxcompiler/blob.h"

extern const Class compiler_class, utilities_class, arguments_class, include_handler_class;

/* DxcDefine. */
typedef struct Define {
    const wchar_t *name, *value;
} Define;

/* A command line as the older interfaces take it. Any pointer may be NULL. */
typedef struct CommandLine {
    const wchar_t *source_name, *entry, *profile;
    const wchar_t *const *arguments;
    uint32_t argument_count;
    const Define *defines;
    uint32_t define_count;
} CommandLine;

typedef Array(const char *) Arguments;

Arguments flatten_command_line(Arena *arena, const CommandLine *line);

/* An IDxcCompilerArgs. */
Status arguments_create(Interface *heap, const CommandLine *line, Interface **result);

/* DXC_OUT_KIND. */
typedef enum OutputKind {
    OUTPUT_NONE,
    OUTPUT_OBJECT,
    OUTPUT_ERRORS,
    OUTPUT_PDB,
    OUTPUT_HASH,
    OUTPUT_DISASSEMBLY,
    OUTPUT_HLSL,
    OUTPUT_TEXT,
    OUTPUT_REFLECTION,
    OUTPUT_ROOT_SIGNATURE,
    OUTPUT_KIND_COUNT
} OutputKind;

/* An IDxcResult. */
typedef struct Result {
    Object object;
    Status status;
    OutputKind primary;
    Blob *outputs[OUTPUT_KIND_COUNT], *names[OUTPUT_KIND_COUNT];
} Result;

extern const Class result_class;

/* Finds a part by its four letters in a container, or in a run of parts such as DXC_OUT_REFLECTION. */
Status find_part(Buffer container, const char *name, Buffer *part);

/* An ID3D12ShaderReflection. */
Status reflection_create(Interface *heap, Buffer container, const Guid *id, void **result);

/* The library's two exports. */
Status COM_CALL DxcCreateInstance(const Guid *class_id, const Guid *id, void **result);                   /* NOLINT */
Status COM_CALL DxcCreateInstance2(Interface *heap, const Guid *class_id, const Guid *id, void **result); /* NOLINT */

#endif
