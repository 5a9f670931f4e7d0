/* The syntax tree. It never changes once parsed, so a template is checked from it again for each instance. */
#ifndef FRONT_HLSL_SYNTAX_TREE_H
#define FRONT_HLSL_SYNTAX_TREE_H

#include "front/hlsl/pp/token.h"
#include "front/hlsl/syntax/builtin_types.h"
#include "front/hlsl/syntax/keywords.h"
#include "num/number.h"
#include "shader/options.h"

typedef struct Syntax Syntax;
typedef struct Declaration Declaration;

/* Each kind with the fields that it uses. A field in the plural is a list. */
#define SYNTAX_KINDS(X)                                                                               \
    /* Expressions. Whether a NAME is a type or a value is the checker's to say. */                   \
    X(INVALID)                                                                                        \
    X(LITERAL) /* number, component */                                                                \
    X(STRING)  /* name */                                                                             \
    X(NAME)    /* base::name<arguments> */                                                            \
    X(GLOBAL)  /* The empty base of ::name. */                                                        \
    X(THIS)                                                                                           \
    X(MEMBER)      /* base.name<arguments>, or base.scope::name */                                    \
    X(SUBSCRIPT)   /* left[right] */                                                                  \
    X(CALL)        /* base(arguments) */                                                              \
    X(PREFIX)      /* operation left */                                                               \
    X(POSTFIX)     /* left operation */                                                               \
    X(BINARY)      /* left operation right, assignments and the comma included */                     \
    X(CONDITIONAL) /* condition ? then : otherwise */                                                 \
    X(CAST)        /* (left)right */                                                                  \
    X(SIZEOF)      /* sizeof left */                                                                  \
    X(LIST)        /* {arguments} */                                                                  \
    /* Types. */                                                                                      \
    X(TYPE)     /* modifiers base */                                                                  \
    X(ARRAY)    /* left[right], where right may be NULL */                                            \
    X(DECLTYPE) /* __decltype(left) */                                                                \
    /* Statements. An expression is one too. */                                                       \
    X(DECLARATION) /* declarations */                                                                 \
    X(BLOCK)       /* {body}. Around a `for` and its first clause, the operation is a parenthesis. */ \
    X(IF)          /* attributes if (condition) then else otherwise */                                \
    X(WHILE)       /* attributes for (; condition; step) body */                                      \
    X(DO)          /* attributes do body while (condition) */                                         \
    X(SWITCH)      /* attributes switch (condition) body */                                           \
    X(CASE)        /* case left: or, without left, default: */                                        \
    X(BREAK)                                                                                          \
    X(CONTINUE)                                                                                       \
    X(DISCARD)                                                                                        \
    X(RETURN)    /* return left */                                                                    \
    X(ATTRIBUTE) /* [name(arguments)], where the name includes any namespace */

typedef enum SyntaxKind {
#define X(identifier) SYNTAX_##identifier,
    SYNTAX_KINDS(X)
#undef X
} SyntaxKind;

struct Syntax {
    uint8_t kind;
    uint8_t operation;  /* TokenKind */
    uint8_t component;  /* Component */
    bool has_arguments; /* There are angle brackets, if only empty ones. */
    Location location;
    Syntax *next;
    union {
        Name *name;
        Number number;
        Modifiers modifiers;
        Declaration *declarations;
        Syntax *attributes;
        Location end; /* A block's closing brace, unless a syntax error cut it short. */
    };
    union {
        Syntax *children[3];
        struct {
            union {
                Syntax *left, *base, *condition;
            };
            union {
                Syntax *right, *arguments, *then, *body;
            };
            union {
                Syntax *scope, *otherwise, *step;
            };
        };
    };
};

#define DECLARATION_KINDS(X)                                                                                       \
    X(VARIABLE)   /* type name : bit_width = value. Also a field, a parameter, or a template's value parameter. */ \
    X(FUNCTION)   /* type name(members) value */                                                                   \
    X(STRUCT)     /* struct name : type, ... {members} */                                                          \
    X(INTERFACE)  /* Likewise. */                                                                                  \
    X(ENUM)       /* enum name : type {members} */                                                                 \
    X(ENUMERATOR) /* name = value */                                                                               \
    X(TYPEDEF)    /* typedef type name. Also a template's type parameter, whose default is `type`. */              \
    X(NAMESPACE)  /* namespace name {members} */                                                                   \
    X(CBUFFER)    /* cbuffer name {members} */                                                                     \
    X(TBUFFER)                                                                                                     \
    X(USING)           /* using value */                                                                           \
    X(USING_NAMESPACE) /* using namespace value */                                                                 \
    X(ASSERTION)       /* _Static_assert(value, name) */

typedef enum DeclarationKind {
#define X(identifier) DECLARATION_##identifier,
    DECLARATION_KINDS(X)
#undef X
} DeclarationKind;

#define REGISTER_CLASSES "btus"

/* What follows a colon in a declaration. Numbers that are left out are IR_UNSTATED. */
typedef struct Annotations {
    Name *semantic;
    char register_class;
    bool register_has_profile; /* It then goes before one that has none. */
    int32_t register_index, register_space;
    int32_t class_indices[4]; /* Of the b, t, u and s registers: a struct of resources may state one of each. */
    int32_t packed_offset;    /* In bytes. */
    uint16_t payload_access;  /* As in IrVarying. */
    Location register_location;
} Annotations;

static inline size_t register_class_index(char class) {
    return strcspn(REGISTER_CLASSES, (char[]){class, '\0'});
}

static inline int32_t stated_register(const Annotations *annotations, char class) {
    return annotations->class_indices[register_class_index(class)];
}

struct Declaration {
    uint8_t kind;
    bool is_template;   /* If only `template <>`. */
    bool is_definition; /* It has braces. */
    bool is_anonymous;  /* The parser made up its name. */
    bool is_scoped;     /* An `enum class`. */
    Location location;
    Declaration *next;
    Name *name;
    Syntax *path; /* The name with its qualifier or template arguments, if it has either. */
    Modifiers modifiers;
    Syntax *attributes;
    Syntax *type;
    Syntax *value;
    Syntax *bit_width;
    Declaration *members;
    Declaration *template_parameters;
    const Annotations *annotations;
};

/* Reports every syntax error, and returns what stands before the first. */
Declaration *parse_translation_unit(Context *context, const Options *options, const TokenList *tokens);

/* The name of the function that overloads an operator; a pair of brackets goes by its first. */
Name *operator_name(Context *context, TokenKind kind);

void dump_declarations(Text *text, Context *context, const Declaration *first);

#endif
