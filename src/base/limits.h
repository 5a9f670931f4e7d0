/* Bounds on what one compile takes on. Passing one is a fatal error that names it. docs/limits.md lists them. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
    LIMIT_ERRORS = 100,
    LIMIT_NESTING = 1024,         /* Expressions, statements and types inside each other. */
    LIMIT_TEMPLATE_DEPTH = 128,   /* Instances that need other instances. */
    LIMIT_TYPE_SCALARS = 1 << 28, /* Scalars in one type. */
    LIMIT_VECTOR_LENGTH = 1024,
};

#endif
