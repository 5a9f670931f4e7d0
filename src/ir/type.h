/* The IR's types. All but structs and those of SPIR-V alone are interned, so two types are the same exactly when their
 * addresses are. */
#ifndef IR_TYPE_H
#define IR_TYPE_H

#include "base/context.h"
#include "num/scalar.h"
#include "shader/system_value.h"

typedef struct IrModule IrModule;
typedef struct IrType IrType;
typedef struct IrInline IrInline; /* These two are in inline_spirv.h. */
typedef struct IrAnnotation IrAnnotation;

typedef enum IrTypeKind {
    IR_TYPE_VOID,
    IR_TYPE_SCALAR,
    IR_TYPE_VECTOR, /* Two or more scalars. */
    IR_TYPE_MATRIX, /* Two or more vectors of any scalar kind, called its rows. WGSL's columns are such rows. */
    IR_TYPE_ARRAY,  /* A count of 0 means that the length is known only at run time. */
    IR_TYPE_STRUCT,
    IR_TYPE_POINTER,         /* It has no address space: see ir_pointer_root. */
    IR_TYPE_RESOURCE,        /* A handle. */
    IR_TYPE_SUBGROUP_MATRIX, /* Spread over the lanes of a wave. It has no members, and is never in a buffer. */
    IR_TYPE_ADDRESS, /* Of an `element` in the device's memory, which may hold this type. It is data. Only for SPIR-V.
                      */
    IR_TYPE_INLINE,  /* What its `definition` says. Only for SPIR-V. */
    IR_TYPE_HIT_OBJECT, /* What a ray found, before any shader has run for it. Its ZERO is neither a hit nor a miss. */
    IR_TYPE_NODE,       /* A work graph's input, output or records. `count` has its NodeFlags; `element` is a record. */
    IR_TYPE_RAY_QUERY   /* Only ever in a variable, or an array of them, and used through a pointer. */
} IrTypeKind;

/* How a matrix lies in a buffer or a signature. Values have no orientation. A matrix with one row or one column is a
 * vector in the IR, which lies as a matrix of one row would: with ORDER_COLUMN_MAJOR, each component on its own. */
typedef enum MatrixOrder { ORDER_NONE, ORDER_ROW_MAJOR, ORDER_COLUMN_MAJOR } MatrixOrder;

typedef enum Interpolation {
    INTERPOLATE_LINEAR = 1 << 0, /* Stated in so many words; it is also the default for floats. */
    INTERPOLATE_FLAT = 1 << 1,
    INTERPOLATE_NO_PERSPECTIVE = 1 << 2,
    INTERPOLATE_CENTROID = 1 << 3,
    INTERPOLATE_SAMPLE = 1 << 4
} Interpolation;

enum { IR_UNSTATED = -1 };

/* A resource that a front end has split, as a struct of its parts. Only reflection cares. */
typedef enum Compound {
    COMPOUND_NONE,
    COMPOUND_CONSTANT_BUFFER,
    COMPOUND_PARAMETER_BLOCK,
    COMPOUND_SAMPLER,
    COMPOUND_WRAPPER /* Its one field is the content of a constant buffer. */
} Compound;

enum { BLOCK_RESOURCES = 0, BLOCK_DATA = 1, COMBINED_TEXTURE = 0, COMBINED_SAMPLER = 1 };

typedef struct IrUserArgument {
    const char *text;
    bool is_string; /* Otherwise a number. */
} IrUserArgument;

/* An attribute that the program declares, for the application to read. */
typedef struct IrUserAttribute {
    const struct IrUserAttribute *next;
    const Name *name;
    const IrUserArgument *arguments;
    uint32_t count;
} IrUserAttribute;

/* What the source says about a value that may pass between stages. Inheriting it from an enclosing struct,
 * numbering semantics and checking them against the stage are left to src/layout. */
typedef struct IrVarying {
    Name *semantic;      /* As written, with its index. Or NULL. */
    SystemValue builtin; /* Named directly, as by [[vk::builtin]]; it overrides the semantic. */
    int32_t location, blend_index;
    int32_t component; /* The first that it takes, where it shares a location. */
    uint8_t interpolation;
    bool is_precise;
    uint16_t payload_access; /* Four bits each for the caller, closest hit, miss and any hit: 1 to read, 2 to write. */
    const IrAnnotation *annotations;
    const IrUserAttribute *user_attributes;
} IrVarying;

/* A named place: a struct's member, or a global. */
typedef struct IrField {
    Name *name;
    const IrType *type;
    Location location;
    MatrixOrder order;        /* Of the matrix that it is, or that it is an array of. */
    int32_t offset;           /* In bytes, where the source fixes it. Otherwise IR_UNSTATED. */
    const IrVarying *varying; /* Or NULL. */
} IrField;

typedef enum ResourceKind {
    RESOURCE_TEXTURE,         /* The element is the texel as declared, a scalar or a vector. */
    RESOURCE_SAMPLED_TEXTURE, /* A texture with its sampler built in. */
    RESOURCE_SAMPLER,
    RESOURCE_CONSTANT_BUFFER,   /* The element is a struct. */
    RESOURCE_TEXTURE_BUFFER,    /* HLSL's tbuffer, or with RESOURCE_STD430 a storage buffer. The element is a struct. */
    RESOURCE_STRUCTURED_BUFFER, /* It holds a run-time array of the element. */
    RESOURCE_BYTE_BUFFER,
    RESOURCE_ACCELERATION_STRUCTURE,
    RESOURCE_FEEDBACK_TEXTURE /* Only in DXIL. It has no element. */
} ResourceKind;

typedef enum TextureShape { SHAPE_1D, SHAPE_2D, SHAPE_3D, SHAPE_CUBE, SHAPE_BUFFER, SHAPE_SUBPASS } TextureShape;

typedef enum ResourceFlag {
    RESOURCE_WRITABLE = 1 << 0,
    RESOURCE_RASTERIZER_ORDERED = 1 << 1,
    RESOURCE_ARRAYED = 1 << 2,
    RESOURCE_MULTISAMPLED = 1 << 3,
    RESOURCE_COMPARISON = 1 << 4, /* Of a sampler. */
    RESOURCE_APPEND = 1 << 5,     /* It has a counter even if nothing uses it. So has the next. */
    RESOURCE_CONSUME = 1 << 6,
    RESOURCE_SNORM = 1 << 7,
    RESOURCE_UNORM = 1 << 8,
    RESOURCE_HALF_TEXELS = 1 << 9,  /* Declared with `half`, where that is a 32-bit float. */
    RESOURCE_REGIONS = 1 << 10,     /* The feedback is of the regions used, not of the least level. */
    RESOURCE_STD140_DATA = 1 << 12, /* This and the next two are stated by a type, for targets that can follow them. */
    RESOURCE_STD430_DATA = 2 << 12,
    RESOURCE_SCALAR_DATA = 3 << 12,
    RESOURCE_DATA_LAYOUT = 3 << 12,
    RESOURCE_PARAMETER_BLOCK = 1 << 14,
    RESOURCE_STD430 = 1 << 11 /* Laid out so whatever the options say. Its struct may end in a run-time array. */
} ResourceFlag;

typedef struct IrResource {
    uint8_t kind;  /* ResourceKind */
    uint8_t shape; /* TextureShape */
    uint8_t order; /* MatrixOrder of a structured buffer's element or an address. A texture's ImageFormat. */
    uint16_t flags;
} IrResource;

/* Where a subgroup matrix can stand in a product. */
typedef enum MatrixUse { MATRIX_LEFT, MATRIX_RIGHT, MATRIX_RESULT } MatrixUse;

/* Who holds a subgroup matrix together. Only DXIL has the last two. */
typedef enum MatrixScope { MATRIX_OF_WAVE, MATRIX_OF_THREAD, MATRIX_OF_GROUP } MatrixScope;

/* With DXIL's numbers. An output has no granularity, but the records that are allocated from it have. */
typedef enum NodeFlag {
    NODE_INPUT = 1 << 0,
    NODE_OUTPUT = 1 << 1,
    NODE_WRITABLE = 1 << 2,
    NODE_EMPTY = 1 << 3, /* It has no `element`. */
    NODE_ARRAY = 1 << 4,
    NODE_PER_THREAD = 1 << 5,
    NODE_PER_GROUP = 2 << 5,
    NODE_PER_DISPATCH = 3 << 5,
    NODE_GRANULARITY = 3 << 5,
    NODE_TRACKS_SHARING = 1 << 8
} NodeFlag;

struct IrType {
    IrTypeKind kind;
    ScalarKind scalar;     /* Of a scalar, a vector or a matrix. */
    uint32_t count;        /* Of components, rows, elements or fields. */
    uint32_t id;           /* Below IrModule.type_count, for side tables. */
    uint32_t leaf_count;   /* Of an array or a struct: the parts that are neither. It saturates. */
    uint32_t stated_size;  /* Of a struct in a buffer, where the source fixes it. Otherwise 0. */
    const IrType *element; /* A component, row, element, pointee, or a resource's element. */
    const IrField *fields;
    Name *name; /* Of a struct. */
    IrResource resource;
    bool holds_resource; /* It is one, or an array or struct with one inside. */
    bool holds_array;    /* Likewise, as is the next. */
    bool holds_subgroup_matrix;
    bool holds_address;
    bool holds_hit_object;
    uint8_t use;           /* The MatrixUse of a subgroup matrix. */
    uint8_t scope;         /* Its MatrixScope. */
    uint8_t encoding;      /* Its AlgebraEncoding if its components are floats that `scalar` holds the bits of, or 0. */
    uint32_t column_count; /* Of a subgroup matrix. */
    const IrInline *definition;
    Compound compound;
    const IrUserAttribute *user_attributes; /* Of a struct. */
    const IrType *pointer;                  /* To it, once ir_type_pointer has made that. */
};

const IrType *ir_type_void(IrModule *module);
const IrType *ir_type_scalar(IrModule *module, ScalarKind scalar);
/* A count of 1 gives the scalar. */
const IrType *ir_type_vector(IrModule *module, ScalarKind scalar, uint32_t count);
/* With one row or one column it gives a vector or a scalar. */
const IrType *ir_type_matrix(IrModule *module, ScalarKind scalar, uint32_t rows, uint32_t columns);
const IrType *ir_type_array(IrModule *module, const IrType *element, uint32_t count);
/* Keeps `fields`, which must last as long as the module. */
const IrType *ir_type_struct(IrModule *module, Name *name, const IrField *fields, uint32_t count);
const IrType *ir_type_sized_struct(IrModule *module, Name *name, const IrField *fields, uint32_t count, uint32_t size);
const IrType *ir_type_pointer(IrModule *module, const IrType *pointee);
const IrType *ir_type_resource(IrModule *module, IrResource resource, const IrType *element);
const IrType *ir_type_ray_query(IrModule *module);
/* One that heeds opacity micromaps keeps its ray flags as its `count`, and has a `column_count` of 1. */
const IrType *ir_type_micromap_query(IrModule *module, uint32_t ray_flags);
const IrType *ir_type_hit_object(IrModule *module);
const IrType *ir_type_node(IrModule *module, uint32_t flags, const IrType *record);
/* Each call of these two makes a new type. The caller gives an address its `element` before any pass runs. */
IrType *ir_type_address(IrModule *module, MatrixOrder order);
const IrType *ir_type_inline(IrModule *module, const IrInline *definition);
/* Its `element` is the scalar that operations take with it: the component, but 32 bits wide for one of 8. */
const IrType *ir_type_subgroup_matrix(IrModule *module, MatrixUse use, ScalarKind component, uint32_t rows,
                                      uint32_t columns);

const IrType *ir_type_matrix_in_scope(IrModule *module, const IrType *matrix, MatrixScope scope, uint32_t encoding);

/* The scalar, vector or matrix of the same shape with another scalar kind. */
const IrType *ir_type_with_scalar(IrModule *module, const IrType *type, ScalarKind scalar);

static inline bool ir_type_is_numeric(const IrType *type) {
    return type->kind >= IR_TYPE_SCALAR && type->kind <= IR_TYPE_MATRIX;
}

/* Vectors, matrices, arrays and structs: what has members. */
static inline bool ir_type_is_composite(const IrType *type) {
    return type->kind >= IR_TYPE_VECTOR && type->kind <= IR_TYPE_STRUCT;
}

static inline bool ir_type_is_aggregate(const IrType *type) {
    return type->kind == IR_TYPE_ARRAY || type->kind == IR_TYPE_STRUCT;
}

static inline const IrType *ir_type_member(const IrType *type, uint32_t index) {
    return type->kind == IR_TYPE_STRUCT ? type->fields[index].type : type->element;
}

/* Of a scalar or a vector. */
static inline uint32_t ir_type_width(const IrType *type) {
    return type->kind == IR_TYPE_VECTOR ? type->count : 1;
}

static inline const IrType *ir_type_without_arrays(const IrType *type) {
    while (type->kind == IR_TYPE_ARRAY)
        type = type->element;
    return type;
}

/* Direct3D's: 'b', 't', 'u' or 's'. */
static inline char resource_register_class(IrResource resource) {
    if (resource.kind == RESOURCE_SAMPLER || resource.kind == RESOURCE_CONSTANT_BUFFER)
        return resource.kind == RESOURCE_SAMPLER ? 's' : 'b';
    return resource.flags & RESOURCE_WRITABLE ? 'u' : 't';
}

/* How many numbers locate a texel in one layer: 3 for a cube's direction. */
static inline uint32_t texture_dimensions(TextureShape shape) {
    return shape == SHAPE_3D || shape == SHAPE_CUBE ? 3 : shape == SHAPE_2D || shape == SHAPE_SUBPASS ? 2 : 1;
}

#endif
