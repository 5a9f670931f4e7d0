/* The syntax tree. It never changes once parsed, so a template is checked from it again for each instance. Outside
 * templates and Slang, the checker reuses the memory of a body or a list that it is done with: see recycle_value. */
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
#define SYNTAX_KINDS(X)                                                                                              \
    /* Expressions. Whether a NAME is a type or a value is the checker's to say. */                                  \
    X(INVALID)                                                                                                       \
    X(LITERAL) /* number, component */                                                                               \
    X(STRING)  /* name */                                                                                            \
    X(NAME)    /* base::name<arguments> */                                                                           \
    X(GLOBAL)  /* The empty base of ::name. */                                                                       \
    X(THIS)                                                                                                          \
    X(MEMBER)      /* base.name<arguments>, or base.scope::name */                                                   \
    X(SUBSCRIPT)   /* left[right] */                                                                                 \
    X(CALL)        /* base(arguments) */                                                                             \
    X(PREFIX)      /* operation left */                                                                              \
    X(POSTFIX)     /* left operation */                                                                              \
    X(BINARY)      /* left operation right, assignments and the comma included */                                    \
    X(CONDITIONAL) /* condition ? then : otherwise */                                                                \
    X(CAST)        /* (left)right */                                                                                 \
    X(SIZEOF)      /* sizeof left */                                                                                 \
    X(LIST)        /* {arguments} */                                                                                 \
    /* Slang's. */                                                                                                   \
    X(STANDARD)    /* The base of a name that means the prelude's, whatever else has that name. */                   \
    X(KNOWN)       /* known: a type or a value that the checker has made. */                                         \
    X(TUPLE)       /* (arguments) */                                                                                 \
    X(LAMBDA)      /* declarations: its function. */                                                                 \
    X(EXPAND)      /* expand left */                                                                                 \
    X(EACH)        /* each left */                                                                                   \
    X(IS)          /* left is right */                                                                               \
    X(AS)          /* left as right */                                                                               \
    X(UNWRAP)      /* let name = left, as a condition. */                                                            \
    X(CONSTRAINT)  /* left : right, left == right, left(right), left = right for an implicit conversion, or left? */ \
    X(ASSEMBLY)    /* spirv_asm {body} */                                                                            \
    X(INSTRUCTION) /* left = arguments, of which the first is the opcode. A type may follow `left` in its list. */   \
    X(OPERAND)     /* Its operation is an OperandForm. `right` is what a bar joins to it. */                         \
    /* Types. */                                                                                                     \
    X(TYPE)     /* modifiers base */                                                                                 \
    X(ARRAY)    /* left[right], where right may be NULL */                                                           \
    X(DECLTYPE) /* __decltype(left) */                                                                               \
    /* Statements. An expression is one too. */                                                                      \
    X(DECLARATION)  /* declarations */                                                                               \
    X(BLOCK)        /* {body}. Around a `for` and its first clause, the operation is a parenthesis. */               \
    X(IF)           /* attributes if (condition) then else otherwise */                                              \
    X(WHILE)        /* attributes for (; condition; step) body */                                                    \
    X(DO)           /* attributes do body while (condition) */                                                       \
    X(SWITCH)       /* attributes switch (condition) body */                                                         \
    X(CASE)         /* case left: or, without left, default: */                                                      \
    X(BREAK)        /* break left, which is a label or NULL. */                                                      \
    X(LABEL)        /* name: body */                                                                                 \
    X(STATIC_FOR)   /* $for (name in Range(left...)) body */                                                         \
    X(MISSING_CASE) /* A __target_switch that has none for this target. */                                           \
    X(NATIVE)       /* __intrinsic_asm name */                                                                       \
    X(DEFER)        /* defer body */                                                                                 \
    X(THROW)        /* throw left */                                                                                 \
    X(CATCH)        /* do left catch (declarations) right */                                                         \
    X(CONTINUE)                                                                                                      \
    X(DISCARD)                                                                                                       \
    X(RETURN)    /* return left */                                                                                   \
    X(ATTRIBUTE) /* [name(arguments)], where the name includes any namespace */

typedef enum SyntaxKind {
#define X(identifier) SYNTAX_##identifier,
    SYNTAX_KINDS(X)
#undef X
} SyntaxKind;

typedef enum OperandForm {
    OPERAND_WORD,    /* name */
    OPERAND_ID,      /* %name, or `result` */
    OPERAND_STRING,  /* "name" */
    OPERAND_NUMBER,  /* left */
    OPERAND_VALUE,   /* $left */
    OPERAND_TYPE,    /* $$left */
    OPERAND_PLACE,   /* &left */
    OPERAND_SAMPLED, /* __sampledType(left) */
    OPERAND_TEXEL,   /* __convertTexel(left) */
    OPERAND_BUILT_IN /* builtin(name:left) */
} OperandForm;

struct Syntax {
    uint8_t kind;
    uint8_t operation; /* TokenKind */
    union {
        uint8_t component; /* Component */
        bool is_optional;  /* Of a constraint. */
        bool is_tagged;    /* A name that follows `struct` or `class`. */
    };
    bool has_arguments; /* There are angle brackets, if only empty ones. */
    Location location;
    Syntax *next;
    union {
        Name *name;
        Number number;
        Modifiers modifiers;
        Declaration *declarations;
        Syntax *attributes;
        struct Expression *known;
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
    X(EXTENSION)       /* extension path : type, ... {members} */                                                  \
    X(PROPERTY)        /* property type name. Its accessors follow it, as functions. */                            \
    X(ASSOCIATED_TYPE) /* associatedtype name : type, ... */                                                       \
    X(IMPORT)          /* import imported */                                                                       \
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
    bool is_template;    /* If only `template <>`. */
    bool is_definition;  /* It has braces. */
    bool is_anonymous;   /* The parser made up its name. */
    bool is_embedded;    /* An anonymous struct without declarators. A struct around it gets its members. */
    bool is_scoped;      /* An `enum class`. */
    bool is_generic : 1; /* A template by Slang's rules. */
    bool is_pack : 1;    /* Of a generic's parameter. */
    bool is_accessor : 1, is_missing_getter : 1;
    bool assigns_what_it_returns : 1; /* The setter that a `ref` accessor implies. */
    Location location;
    uint32_t value_size; /* So many bytes just before `value` hold nothing but parts of it. */
    uint32_t order;      /* In its file, from 1. A template's parameters have the template's, and other parts 0. */
    Declaration *next;
    Name *name;
    Syntax *path; /* The name with its qualifier or template arguments, if it has either. */
    Modifiers modifiers;
    Syntax *attributes;
    Syntax *type;
    Syntax *value;
    union {
        Syntax *bit_width;
        Syntax *thrown; /* The type after `throws`. */
        const struct SourceModule *imported;
    };
    Syntax *constraints;
    Declaration *members;
    Declaration *template_parameters;
    const Annotations *annotations;
};

extern const Annotations no_annotations;

typedef struct SourceModule SourceModule;

/* How the parser gets at the other files that a Slang file names. */
typedef struct ModuleLoader {
    const SourceModule *(*import)(SourceModule *importer, const char *name, Location location);
    const Declaration *(*include)(SourceModule *module, const char *name, Location location);
} ModuleLoader;

struct SourceModule {
    SourceModule *next;
    ModuleLoader *loader; /* NULL in an HLSL program, which is one module. */
    const Declaration *declarations;
    uint32_t index;
    SlangVersion language_version;
    bool is_slang;
    bool has_generics;       /* Or interfaces. */
    bool has_access_control; /* Otherwise all that it declares is public. */
};

/* Reports every syntax error, and returns what stands before the first. In a module without a loader, the trees may
 * take the place of the tokens. */
Declaration *parse_module_file(Context *context, const Options *options, const TokenList *tokens, SourceModule *module);

/* The name of the function that overloads an operator; a pair of brackets goes by its first. */
Name *operator_name(Context *context, TokenKind kind);

/* The names of a property's functions. A subscript's getter is operator[]. */
Name *getter_name(Context *context, const Name *property);
Name *setter_name(Context *context, const Name *getter);
Name *postfix_name(Context *context, const Name *prefix);
bool has_written_attribute(const Declaration *declaration, const char *name);

void dump_declarations(Text *text, Context *context, const Declaration *first);

#endif
