/* What the files of this folder share. */
#ifndef REFLECT_REFLECTOR_H
#define REFLECT_REFLECTOR_H

#include "layout/host_abi.h"
#include "layout/signature.h"
#include "reflect/reflect.h"

typedef Array(const RefractVariable *) VariableList;

/* A global of SPACE_RESOURCE or SPACE_SPECIALIZATION. */
typedef struct Declared {
    IrGlobal *global;
    IrGlobal original; /* As the front end left it. */
    bool is_used;
    const RefractBinding *direct3d; /* Or NULL. */
} Declared;

struct Reflector {
    IrModule *module;
    const Options *options;
    Arena *arena;
    Layouts layouts;
    HostAbi *host;              /* Or NULL, if the target has no host ABI. */
    IrEntryPoint *entry_points; /* Copies, in the module's order. */
    IrParameterList parameters;
    Declared *declared; /* By id. The `global` of other globals is NULL. */
    uint32_t declared_count;
    Map types; /* By the address of their Layout. */
    /* Only the JSON has these. They are by the address of a variable, a type or an entry point. */
    Map nests, user_attributes;
    const RefractReflection *result;
};

void note_user_attributes(Reflector *reflector, const RefractVariable *variable, const IrField *field);

const RefractBinding *reflect_binding(Reflector *reflector, RefractBinding binding);

/* Of data, or of handles in the host ABI. */
const RefractType *reflect_laid_out_type(Reflector *reflector, const Layout *layout);
/* Of a resource global's handle, or arrays of them. */
const RefractType *reflect_resource_type(Reflector *reflector, const IrGlobal *global);
const Layout *reflect_buffer_layout(Reflector *reflector, const IrGlobal *buffer);

/* Of a value that lies in no memory. */
const RefractType *reflect_plain_type(Reflector *reflector, const IrType *type);
RefractVariable *reflect_stage_global(Reflector *reflector, const IrGlobal *global, Signature signature);

#endif
