/* Bounds on what one compile takes on. Passing one is a fatal error that names it. docs/limits.md lists them. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
    LIMIT_ERRORS = 100,
    LIMIT_NESTING = 1024,       /* Expressions, statements and types inside each other. */
    LIMIT_TEMPLATE_DEPTH = 256, /* Instances that need other instances, as in DXC. */
    LIMIT_SLANG_DEPTH = 128,    /* Declarations, initializers and the like that wait for others. */
    LIMIT_TEMPLATE_INSTANCES = 100000,
    LIMIT_CHECKING_STEPS = 1 << 26, /* See sema/effort.h. */
    LIMIT_CHECKING_STACK = 800 << 10,
    LIMIT_CONSTANT_STEPS = 100000, /* Operations in one constant expression. */
    LIMIT_TYPE_SCALARS = 1 << 28,  /* Scalars in one type. */
    LIMIT_TYPE_MEMBERS =
        1 << 18, /* Members of a struct, with those of its members. An array has those of one element. */
    LIMIT_VECTOR_LENGTH = 1024,
    LIMIT_PACK_LENGTH = 4096,
    LIMIT_REGION_DEPTH = 2560,    /* Branches and loops inside each other, once calls are inlined. */
    LIMIT_EXPANSION = 1 << 20,    /* Instructions that inlining, or unrolling in one function, may copy. */
    LIMIT_INSTRUCTIONS = 1 << 23, /* That all steps make together, and those of one function of DXIL. */
    LIMIT_UNROLL_COUNT = 1 << 16, /* Iterations of one unrolled loop. */
    LIMIT_VARIANTS = 1 << 21,     /* In one batch. */
    LIMIT_FILE_SIZE = 1 << 27,
    LIMIT_INCLUDE_DEPTH = 200,      /* Also response files that name other ones. */
    LIMIT_INCLUSIONS = 1 << 18,     /* Files entered, and response files read. */
    LIMIT_SEARCHED_PATHS = 1 << 27, /* Bytes in the paths that all includes try. */
    LIMIT_TOKENS = 1 << 22,         /* In the preprocessed source, or in one expansion. */
    LIMIT_EXPANSION_WORK = 1 << 25, /* Tokens that all macros move, and bytes that they paste or stringize. */
    LIMIT_MACRO_NESTING = 256,      /* Macro calls in the arguments of others. */
    LIMIT_MACRO_PARAMETERS = 1024,
};

#endif
