/* A checked program: symbols, and typed trees in which every name is resolved and every conversion is written out. */
#ifndef FRONT_HLSL_SEMA_PROGRAM_H
#define FRONT_HLSL_SEMA_PROGRAM_H

#include "front/hlsl/sema/type.h"
#include "ir/ir.h"

typedef struct Expression Expression;
typedef struct Statement Statement;
typedef struct Scope Scope;
typedef struct Intrinsic Intrinsic;
typedef struct Instance Instance;
typedef struct Calculus Calculus; /* In differentiation.h. */
typedef Array(Expression *) ExpressionList;

typedef enum AttributeKind {
#define ATTRIBUTE(identifier, name, places, arguments) ATTRIBUTE_##identifier,
#include "front/hlsl/sema/attributes.def"
#undef ATTRIBUTE
    ATTRIBUTE_COUNT
} AttributeKind;

typedef struct Attribute {
    const struct Attribute *next;
    AttributeKind kind;
    Location location;
    uint32_t count; /* Of arguments. */
    uint32_t numbers[3];
    float real;
    Name *text;
    const Syntax *arguments;
} Attribute;

const char *attribute_name(AttributeKind kind);
static inline const Attribute *find_attribute(const Attribute *first, AttributeKind kind) {
    while (first && first->kind != kind)
        first = first->next;
    return first;
}

/* Whether it makes a global a variable of inline SPIR-V. */
static inline bool attribute_places_variable(AttributeKind kind) {
    return kind >= ATTRIBUTE_BUILTIN_INPUT && kind <= ATTRIBUTE_STORAGE_CLASS;
}

static inline const Attribute *find_variable_place(const Attribute *first) {
    while (first && !attribute_places_variable(first->kind))
        first = first->next;
    return first;
}

typedef enum SymbolKind {
    SYMBOL_NONE, /* Remembers that a name is not built in. */
    SYMBOL_VARIABLE,
    SYMBOL_FIELD,
    SYMBOL_CONSTANT, /* An enumerator, a built-in constant, or a template's value argument. */
    SYMBOL_BUFFER,   /* A cbuffer, a tbuffer, or $Globals. */
    SYMBOL_FUNCTION,
    SYMBOL_FUNCTION_TEMPLATE,
    SYMBOL_INTRINSIC,
    SYMBOL_TYPE,
    SYMBOL_TYPE_TEMPLATE,
    SYMBOL_BUILTIN_TEMPLATE,
    SYMBOL_VARIABLE_TEMPLATE,
    SYMBOL_NAMESPACE,
    SYMBOL_PROPERTY,
    SYMBOL_PACK, /* Its `members` are types, constants or parameters. */
    SYMBOL_ALIAS /* Brought in by `using`. */
} SymbolKind;

typedef enum Storage {
    STORAGE_LOCAL,
    STORAGE_PARAMETER,
    STORAGE_STATIC,
    STORAGE_STATIC_LOCAL,
    STORAGE_GROUP_SHARED,
    STORAGE_UNIFORM, /* Its resources are bound one by one, and its data is a field of `buffer`. */
    STORAGE_PUSH_CONSTANT,
    STORAGE_SPECIALIZATION,
    STORAGE_HEAP
} Storage;

typedef struct Closure {
    SymbolList captured; /* By the field that holds a copy. */
    Symbol *self;        /* What `this` means around the lambda. */
} Closure;

typedef struct Function {
    SymbolList parameters;
    const Type *receiver; /* The type of `this`, or NULL. */
    Statement *body;
    Array(Expression *) clip_planes;
    Scope *context;           /* Where its declaration looks names up. */
    const Instance *instance; /* If it is a function template's. */
    uint32_t depth;           /* How many instances it took to need this one. */
    bool is_lazy;             /* It belongs to a template, so its body is checked only if something calls it. */
    bool is_checked;
    bool returns_query;
    const Symbol *returned_query; /* The local that holds it, or NULL if it comes straight from calls. */
    Location first_call;          /* Of a lazy function. */

    /* Only in Slang. */
    Symbol *self;    /* `this`: a parameter before the others, or a constructor's local. */
    Symbol *failure; /* The last parameter of a function that throws. */
    SymbolList packs;
    Closure *closure;
    bool is_rehearsed;
} Function;

struct Symbol {
    uint8_t kind;
    uint8_t storage;
    uint8_t visit;        /* For the search for what entry points reach. */
    bool is_assigned;     /* It may change after its initializer. */
    bool needs_reference; /* A parameter that stands for the caller's own memory, as an atomic's target must. */
    bool has_effects;     /* Running its initializer or body may change something outside it. */
    bool is_leaked;       /* A loop's variable that outlives it, before HLSL 2021, and may be declared again. */
    bool is_in_block;     /* A uniform that is declared inside a cbuffer or a tbuffer. */
    bool spans_cases;     /* A local that later cases of its switch can see. */
    bool is_patch_function;
    bool is_flexible;   /* A last field that is written as an array without a size. Its type has one element. */
    bool has_namesakes; /* It is its name's `member`, and there are others in the checker's set. */
    uint8_t bit_offset, bit_width; /* A named bit-field of width 0 lies past the end of the word before it. */
    uint8_t word_bits;             /* Of the word that a bit-field shares with its neighbours. */
    bool ends_word;                /* It is a bit-field of width 0, or one follows it. */
    Location location;
    uint32_t id; /* Below Program.symbol_count. */
    uint32_t local_index;
    uint32_t order; /* Of its first declaration, or 0. */
    Name *name;
    Scope *owner;
    Symbol *next;     /* The next overload, or the local that this one hides. */
    const Type *type; /* Of a function, its result. */
    Modifiers modifiers;
    const Declaration *declaration; /* Or NULL. Of a function, its definition once there is one. */
    const Attribute *attributes;
    SymbolList uses; /* The functions and globals that its body or initializer names. */
    Symbol *last_user;
    Symbol *hidden_type; /* The struct of the same name and scope. */
    union {
        struct { /* A variable or a field. */
            Expression *initializer;
            union {
                Symbol *buffer;
                const Type *written_type; /* The interface of a parameter that has its argument's own type. */
            };
            Symbol *uniform; /* What the application supplies for an entry point's parameter. */
            uint32_t index;  /* Among the fields that are stored, where bit-fields share one. */
            uint32_t first_leaf;
        };
        struct { /* A type, a namespace or a template. */
            Scope *scope;
            const Instance *instance;
            union {
                Type *record; /* The struct or enumeration that it declares. */
                struct Specialization *specializations;
            };
        };
        SymbolList members; /* Of a buffer. */
        Number value;
        Function *function;
        const Intrinsic *intrinsic; /* The first row of its name. */
        const BuiltinType *builtin;
        Symbol *target;
    };
};

/* Each kind with its operands. */
typedef enum ExpressionKind {
    EXPRESSION_ERROR,
    EXPRESSION_LITERAL, /* `number` */
    EXPRESSION_STRING,  /* `name` */

    /* These can be places. */
    EXPRESSION_VARIABLE, /* `symbol` */
    EXPRESSION_THIS,
    EXPRESSION_FIELD,   /* (struct) `symbol` */
    EXPRESSION_SWIZZLE, /* (scalar, vector or matrix) `leaves` */
    EXPRESSION_INDEX,   /* (array, patch, vector or matrix, index) */
    EXPRESSION_CONTENT, /* (buffer or pointer): its struct, unsized array or pointee. Or (records or pointer, index). */
    EXPRESSION_TEXEL,   /* (texture, coordinate, level or sample or NULL) */

    EXPRESSION_SLICE,       /* (texture, index or NULL): `.mips` or `.sample`, on the way to a TEXEL. */
    EXPRESSION_HEAP_ITEM,   /* (index) */
    EXPRESSION_CONVERT,     /* (value) */
    EXPRESSION_LIST,        /* (values...), whose leaves are converted to those of the type. */
    EXPRESSION_OPERATION,   /* (one or two values of one type) `op` */
    EXPRESSION_CONDITIONAL, /* (bool, then, otherwise), of which only one side runs. So are && and ||. */
    EXPRESSION_SELECT,      /* (bools, then, otherwise), of which both do. */
    EXPRESSION_ASSIGN,      /* (place, value) */
    EXPRESSION_UPDATE,      /* (place, value): `op` in the value's type. Unless writable, gives the old value. */
    EXPRESSION_COMMA,       /* (first, second) */
    EXPRESSION_CALL,        /* (`this` if it has one, arguments...) `symbol` */
    EXPRESSION_TYPE,        /* A type where a value might have stood. */
    EXPRESSION_COMPOSITE,   /* (each field or element...), or with no operands, all zeros. */
    EXPRESSION_BLOCK,       /* (value, if it has one), after its `statements`. */
    EXPRESSION_BOX,         /* (value) as the field `symbol` of an interface. `op` is set if it was opened at once. */
    EXPRESSION_REINTERPRET, /* (value) */
    EXPRESSION_ADDRESS,     /* (place) */
    EXPRESSION_DETACH,      /* (value): `no_diff`. */
    EXPRESSION_INTRINSIC,   /* (the object of a method, an argument or NULL for each parameter...) `intrinsic` */
    EXPRESSION_OUTPUT       /* (place): an `out` or `inout` argument, with the parameter's type. */
} ExpressionKind;

struct Expression {
    uint8_t kind;
    bool is_writable;
    uint16_t op; /* IrOp. Of an intrinsic with a type argument, that type's MatrixOrder. */
    Location location;
    const Type *type;
    union {
        Number number;
        Name *name;
        Symbol *symbol;
        const Intrinsic *intrinsic;
        Statement *statements;
        uint8_t leaves[4]; /* As many as the type has. */
    };
    uint32_t count;
    bool is_as_written; /* Of a literal that folding did not make. */
    Expression *operands[];
};

typedef enum StatementKind {
    STATEMENT_EXPRESSION,
    STATEMENT_VARIABLE, /* `variable` */
    STATEMENT_IF,       /* if (expression) body else otherwise */
    STATEMENT_WHILE,    /* for (; expression or NULL; step) body */
    STATEMENT_DO,       /* do body while (expression) */
    STATEMENT_SWITCH,   /* switch (expression) { otherwise, which never runs; body, a list of CASEs } */
    STATEMENT_CASE,     /* case expression: body, or without one, default. */
    STATEMENT_BLOCK,    /* body, which a LEAVE may end early. */
    STATEMENT_DEFER,    /* otherwise, and then body, however that is left. */
    STATEMENT_BREAK,
    STATEMENT_LEAVE, /* `target` */
    STATEMENT_CONTINUE,
    STATEMENT_UNSUPPORTED, /* Code that is written only for other targets. A string as its expression says so. */
    STATEMENT_DISCARD,
    STATEMENT_RETURN
} StatementKind;

/* Blocks are gone: a body is a list. */
struct Statement {
    uint8_t kind;
    bool has_continue;
    bool is_left;       /* By a LEAVE. */
    uint8_t completion; /* What the search for a missing `return` has found out. */
    Location location;
    Statement *next;
    Expression *expression;
    Statement *body;
    union {
        Statement *otherwise, *target;
        Expression *step;
        Symbol *variable;
    };
    const Attribute *attributes;
};

typedef struct EntryPoint {
    Symbol *function, *patch_function;
    SymbolList uniforms; /* Stand-ins for its uniform parameters, and the buffer that gathers their data. */
    Stage stage;
    StageAttributes attributes;
} EntryPoint;

typedef struct Program {
    TypeTable types;
    uint32_t symbol_count;
    SymbolList globals;   /* Variables and buffers, in order. */
    SymbolList functions; /* Those outside structs and templates, in order. */
    Array(EntryPoint) entry_points;
    IrSubobjectList subobjects;
    Calculus *calculus; /* Or NULL. */
    SymbolList reached; /* The functions and globals that entry points and exports need, each after what it uses. */
} Program;

/* Both report what is wrong to the context. */
Program *check_program(Context *context, const Options *options, const SourceModule *modules);
void choose_entry_points(Context *context, const Options *options, Program *program);

/* What the type of a texture says of it. FORMAT_UNKNOWN if nothing. */
ImageFormat stated_format(const Type *texture);

/* Whether a library offers the function to other libraries. Entry points are apart from that. */
bool function_is_exported(const Options *options, const Symbol *function);

/* What a place is part of: a variable, `this`, a buffer's content, a texel, or some other expression's value. */
static inline const Expression *place_root(const Expression *place) {
    while (place->kind == EXPRESSION_FIELD || place->kind == EXPRESSION_SWIZZLE || place->kind == EXPRESSION_INDEX)
        place = place->operands[0];
    return place;
}

/* Whether it starts by computing its first operand, which may be a chain of any length. */
static inline bool continues_chain(const Expression *expression) {
    return (expression->kind >= EXPRESSION_OPERATION && expression->kind <= EXPRESSION_SELECT) ||
           expression->kind == EXPRESSION_CONVERT || expression->kind == EXPRESSION_COMMA;
}

/* Which leaf of a converted value a leaf of the result comes from. */
static inline uint32_t converted_leaf(const Type *from, const Type *to, uint32_t leaf) {
    if (from->kind == TYPE_MATRIX && to->kind == TYPE_MATRIX && from->leaf_count > 1)
        return leaf / to->columns * from->columns + leaf % to->columns;
    return from->leaf_count == 1 ? 0 : leaf;
}

/* Whether the variable always has its initializer's value. */
static inline bool is_known_constant(const Symbol *variable) {
    return variable->modifiers & MODIFIER(CONST) && variable->initializer && variable->storage != STORAGE_PARAMETER &&
           variable->storage != STORAGE_SPECIALIZATION;
}

/* Whether Slang's prelude declares it. */
bool is_in_prelude(const Symbol *symbol);

static inline Extent word_extent(const Symbol *bit_field) {
    return (Extent){bit_field->word_bits / 8u, bit_field->word_bits / 8u};
}

/* A bit-field with no name takes room but is no leaf. */
static inline bool field_is_padding(const Symbol *field) {
    return field->bit_width && !field->name;
}

/* Of a call. */
static inline uint32_t operand_count_of(const Function *function) {
    return function->parameters.count + (function->receiver != NULL);
}

/* NULL for HLSL's `this`. */
static inline Symbol *parameter_for_operand(const Function *function, uint32_t index) {
    uint32_t first = function->receiver != NULL;
    return index < first ? function->self : function->parameters.items[index - first];
}

/* Whether a call may leave out the parameters from `first` up to `end`. False if `first` is past `end`. */
static inline bool parameters_have_defaults(const SymbolList *parameters, uint32_t first, uint32_t end) {
    while (first < end && parameters->items[first]->initializer)
        first++;
    return first == end;
}

static inline bool parameter_is_output(const Symbol *parameter) {
    return (parameter->modifiers & MODIFIER(OUT)) != 0;
}

/* Of a function that has vk::ext_instruction. */
static inline bool parameter_is_pointer_operand(const Symbol *parameter) {
    return parameter_is_output(parameter) || find_attribute(parameter->attributes, ATTRIBUTE_REFERENCE);
}

static inline bool parameter_is_input(const Symbol *parameter) {
    return !parameter_is_output(parameter) || parameter->modifiers & MODIFIER(IN);
}

/* Whether a place lies behind a pointer, in one piece. A matrix's rows and a swizzle's components need not. */
static inline bool has_address(const Expression *place) {
    if (place->kind == EXPRESSION_CONTENT)
        return type_is_buffer_pointer(place->operands[0]->type);
    bool is_part = (place->kind == EXPRESSION_FIELD && !place->symbol->bit_width) ||
                   (place->kind == EXPRESSION_INDEX && place->operands[0]->type->kind != TYPE_MATRIX) ||
                   (place->kind == EXPRESSION_SWIZZLE && place->type->kind == TYPE_SCALAR &&
                    place->operands[0]->type->kind == TYPE_VECTOR);
    return is_part && has_address(place->operands[0]);
}

/* Looks through variables that never change. */
static inline const Expression *known_value(const Expression *value) {
    while (value->kind == EXPRESSION_VARIABLE && value->symbol->initializer && !value->symbol->is_assigned &&
           value->symbol->storage != STORAGE_PARAMETER)
        value = value->symbol->initializer;
    return value;
}

/* All that is left of a string at run time. It is slangc's hash, by which an application recognizes the string. */
static inline Number string_hash(const Name *text) {
    uint32_t hash = 0;
    for (const char *at = text->text; *at; at++)
        hash = (uint8_t)*at + (hash << 6) + (hash << 16) - hash;
    return number_from_bits(SCALAR_I32, hash);
}

#endif
