/* A WGSL module as a tree. The parser builds it and binds local names; the checker then fills in the same nodes. */
#ifndef FRONT_WGSL_SYNTAX_TREE_H
#define FRONT_WGSL_SYNTAX_TREE_H

#include "front/wgsl/syntax/lexer.h"

typedef struct Type Type;
typedef struct Symbol Symbol;
typedef struct Expression Expression;
typedef struct Statement Statement;

typedef Array(Symbol *) SymbolList;
typedef Array(Expression *) ExpressionList;

/* A constant of a type that its holder knows. All zero is the zero value of every type. */
typedef union Value {
    Number number;
    const union Value *members;
} Value;

static inline Value value_member(Value value, uint32_t index) {
    return value.members ? value.members[index] : (Value){0};
}

/* When an expression gets its value. */
typedef enum Phase { PHASE_CONSTANT, PHASE_OVERRIDE, PHASE_RUN_TIME } Phase;

typedef enum AddressSpace {
    ADDRESS_NONE,
    ADDRESS_FUNCTION,
    ADDRESS_PRIVATE,
    ADDRESS_WORKGROUP,
    ADDRESS_UNIFORM,
    ADDRESS_STORAGE,
    ADDRESS_IMMEDIATE,
    ADDRESS_HANDLE
} AddressSpace;

typedef enum Access { ACCESS_NONE, ACCESS_READ, ACCESS_WRITE, ACCESS_READ_WRITE } Access;

typedef enum ExpressionKind {
    EXPRESSION_LITERAL, /* `operation` is its ScalarKind. */
    EXPRESSION_NAME,    /* Its operands are its template list. */
    EXPRESSION_UNARY,   /* `operation` is a TokenKind, as for the next three. */
    EXPRESSION_ADDRESS,
    EXPRESSION_INDIRECTION,
    EXPRESSION_BINARY,
    EXPRESSION_INDEX,
    EXPRESSION_MEMBER, /* Once checked, `operation` is the index of the member or the component. */
    EXPRESSION_CALL,   /* Of `callee`. Once checked, of the function `symbol`. */
    EXPRESSION_LIST,   /* The selectors of a case, or the arguments of an attribute. */
    /* The checker turns members and calls into these. */
    EXPRESSION_SWIZZLE,   /* `operation` has two bits for each component. */
    EXPRESSION_CONSTRUCT, /* Also a conversion. */
    EXPRESSION_BUILTIN    /* `operation` is a Builtin, and `signature` the parameters of its overload. */
} ExpressionKind;

/* A reference has the type that it refers to, and an address space. Whoever needs its value loads it. */
struct Expression {
    uint8_t kind;
    uint8_t phase;
    uint8_t space : 4, access : 2;
    uint8_t severity : 2; /* The FilterSeverity of a call that needs uniformity. */
    uint8_t is_fixed : 1; /* The pipeline's overrides have been put in. */
    uint8_t is_column_major : 1;
    uint16_t operation;
    uint16_t depth; /* Of the tree below it. */
    Location location;
    uint32_t count;
    const Type *type; /* NULL for a call that gives nothing. */
    Value value;      /* In PHASE_CONSTANT. */
    Symbol *symbol;   /* NULL for a predeclared name. */
    union {
        Name *name;
        Expression *callee;
        const char *signature;
    };
    Expression *operands[];
};

/* The identifier, the name, the least and the most arguments, and whether those are words rather than expressions. */
#define ATTRIBUTES(X)                              \
    X(ALIGN, "align", 1, 1, false)                 \
    X(BINDING, "binding", 1, 1, false)             \
    X(BLEND_SOURCE, "blend_src", 1, 1, false)      \
    X(BUILTIN, "builtin", 1, 2, true)              \
    X(COMPUTE, "compute", 0, 0, false)             \
    X(DIAGNOSTIC, "diagnostic", 2, 2, true)        \
    X(FRAGMENT, "fragment", 0, 0, false)           \
    X(GROUP, "group", 1, 1, false)                 \
    X(ID, "id", 1, 1, false)                       \
    X(INTERPOLATE, "interpolate", 1, 2, true)      \
    X(INVARIANT, "invariant", 0, 0, false)         \
    X(LOCATION, "location", 1, 1, false)           \
    X(MUST_USE, "must_use", 0, 0, false)           \
    X(SIZE, "size", 1, 1, false)                   \
    X(SUBGROUP_SIZE, "subgroup_size", 1, 1, false) \
    X(VERTEX, "vertex", 0, 0, false)               \
    X(WORKGROUP_SIZE, "workgroup_size", 1, 3, false)

typedef enum AttributeKind {
#define X(identifier, name, least, most, takes_words) ATTRIBUTE_##identifier,
    ATTRIBUTES(X)
#undef X
        ATTRIBUTE_COUNT
} AttributeKind;

#define ATTRIBUTE(identifier) (1u << ATTRIBUTE_##identifier)

typedef struct Attribute {
    AttributeKind kind;
    Location location;
    Expression *arguments; /* An EXPRESSION_LIST, if it takes expressions. */
    Name *words[2];        /* A diagnostic rule in two parts is one word, with its period. */
    uint32_t number;       /* The checker's reading of the arguments. */
    struct Attribute *next;
} Attribute;

typedef enum StatementKind {
    STATEMENT_BLOCK,
    STATEMENT_DECLARATION,
    STATEMENT_EVALUATE, /* A call. */
    STATEMENT_PHONY,
    STATEMENT_ASSIGN,    /* `value` to `expression`. */
    STATEMENT_COMPOUND,  /* `value` is the binary expression, whose left operand is `expression`. */
    STATEMENT_INCREMENT, /* Likewise. */
    STATEMENT_IF,
    STATEMENT_SWITCH, /* Its body is a block of cases. */
    STATEMENT_CASE,   /* `expression` lists the selectors other than `default`. */
    STATEMENT_LOOP, /* While `expression`, `body`, continuing `otherwise`, break if `value`. Only the body is a must. */
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,
    STATEMENT_DISCARD
} StatementKind;

/* The ways in which a statement can end. */
typedef enum Behavior {
    BEHAVIOR_NEXT = 1 << 0,
    BEHAVIOR_RETURN = 1 << 1,
    BEHAVIOR_BREAK = 1 << 2,
    BEHAVIOR_CONTINUE = 1 << 3
} Behavior;

struct Statement {
    uint8_t kind;
    uint8_t behaviors;
    bool is_default; /* Of a case. */
    Location location;
    uint32_t first_write, end_of_writes; /* Its part of Program.writes. */
    Statement *next;
    Attribute *attributes;
    Expression *expression;
    union {
        Expression *value;
        Symbol *symbol;
    };
    Statement *body, *otherwise;
};

typedef enum SymbolKind {
    SYMBOL_CONST,
    SYMBOL_OVERRIDE,
    SYMBOL_VARIABLE,
    SYMBOL_LET,
    SYMBOL_PARAMETER,
    SYMBOL_MEMBER, /* Or the result of a function. */
    SYMBOL_FUNCTION,
    SYMBOL_STRUCT,
    SYMBOL_ALIAS,
    SYMBOL_ASSERTION
} SymbolKind;

/* What only declarations at module scope have. */
typedef struct Global {
    uint32_t first_use, end_of_uses; /* Its part of Module.uses. */
    SymbolList members;              /* Or parameters. */
    Symbol *result;                  /* Or NULL. */
    Statement *body;

    uint32_t visit;               /* The last walk through the declarations that reached it. */
    uint32_t rank;                /* In Program.order. */
    uint32_t index;               /* Among the variables or, for an override, its id. */
    ExpressionList override_uses; /* Its expressions that the value of an override may decide, innermost first. */
    struct Effects *effects;
} Global;

struct Symbol {
    uint8_t kind;
    uint8_t space, access; /* Of a variable. */
    uint8_t accesses;      /* What the function does through this pointer parameter. */
    uint8_t severity;      /* Of a variable that needs uniformity. */
    bool is_entry_point;
    bool is_indexed;    /* A value with an array or a matrix that is indexed at run time. */
    bool is_fixed;      /* An override whose `value` is known. */
    bool must_be_fixed; /* An override that a size depends on. */
    uint32_t id;        /* Below Module.symbol_count. */
    Location location;
    uint32_t scope;  /* How many enclose it. */
    uint32_t offset; /* Of a member. */
    Name *name;
    Attribute *attributes;
    Expression *qualifiers; /* The template list of a variable, or NULL. */
    Expression *type_name, *initializer;
    Symbol *shadowed;
    Symbol *root;   /* What a `let` of a pointer leads into. */
    Global *global; /* Or NULL. */
    const Type *type;
    Value value;
};

typedef enum Extension {
    EXTENSION_F16 = 1 << 0,
    EXTENSION_CLIP_DISTANCES = 1 << 1,
    EXTENSION_DUAL_SOURCE_BLENDING = 1 << 2,
    EXTENSION_SUBGROUPS = 1 << 3,
    EXTENSION_PRIMITIVE_INDEX = 1 << 4,
    EXTENSION_SUBGROUP_SIZE_CONTROL = 1 << 5,
    EXTENSION_SUBGROUP_MATRIX = 1 << 6
} Extension;

typedef struct Module {
    uint32_t extensions;
    Attribute *filters; /* The diagnostic directives. */
    SymbolList declarations;
    ExpressionList uses; /* The names that no local declaration binds. */
    uint32_t symbol_count;
} Module;

/* The first error ends the compile. */
Module wgsl_parse(Context *context, const SourceFile *file);

const char *wgsl_attribute_name(AttributeKind kind);
const char *wgsl_extension_name(Extension extension);

static inline Attribute *find_attribute_of(const Symbol *symbol, AttributeKind kind) {
    LIST_EACH (Attribute, attribute, symbol->attributes)
        if (attribute->kind == kind)
            return attribute;
    return NULL;
}

#endif
