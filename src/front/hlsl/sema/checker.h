/* What the checker's files share. After a mistake it reports once, yields the error type, and goes on. */
#ifndef FRONT_HLSL_SEMA_CHECKER_H
#define FRONT_HLSL_SEMA_CHECKER_H

#include "base/limits.h"
#include "front/hlsl/sema/effort.h"
#include "front/hlsl/sema/program.h"

typedef enum ScopeKind {
    SCOPE_BUILTIN,
    SCOPE_NAMESPACE,
    SCOPE_TYPE,
    SCOPE_ARGUMENTS, /* Binds a template's parameters. */
    SCOPE_FUNCTION   /* All of a function's blocks. Its symbols hang off their names; those of others are in a set. */
} ScopeKind;

typedef struct Facet Facet;
typedef struct Form Form;
typedef struct Slang Slang;
typedef struct Exit Exit;
typedef struct WriteBack WriteBack;

struct Scope {
    ScopeKind kind;
    bool is_in_template;
    bool is_being_searched, is_listed;
    bool has_dependent_base; /* Whose members a template names only through `this` or a qualifier. */
    bool is_slang;
    uint32_t horizon;           /* Of a template's arguments: its declaration's `order`, or 0. */
    const SourceModule *module; /* Of a Slang program. */
    Facet *facet;               /* Of a type in Slang. */
    Scope *parent;
    Symbol *symbol;
    Array(Scope *) used; /* By `using namespace`. */
};

/* Where checking is. An instance or a method's body is checked in an environment of its own. */
typedef struct Environment {
    Scope *scope;
    Symbol *function;
    Symbol *user; /* The function or global whose body or initializer this is. */
    Symbol *buffer;
    Symbol *initialized; /* The variable whose initializer this is. */
    Statement *loop, *breakable;
    uint32_t block_start; /* The first of `locals` in the innermost block. */
    uint32_t template_depth;
    bool keeps_syntax;   /* The body declares something that outlives its check. */
    bool is_unevaluated; /* Only the type of this expression is wanted. */
    SymbolList *methods; /* Whose bodies wait for the outermost struct to end. */

    /* Only in Slang. */
    Symbol *self;
    const Exit *exits;
    uint32_t pack_element; /* From 1, inside an `expand`. */
    bool is_definition;    /* In a rehearsal, directly in the body that it is for. */
    bool is_trying, is_deferred, is_converting;
    bool opens_values; /* A dispatcher's case, where an interface-typed value holds whatever type is wanted of it. */
    bool explains_mismatch; /* Why a generic does not fit is reported. */
} Environment;

typedef struct Checker {
    Context *context;
    Arena *arena;
    const Options *options;
    Program *program;
    TypeTable *types;
    Environment at;
    Effort effort;
    Scope *builtin_scope, *vulkan_scope, *global_scope;
    Set members, signatures, instances, intrinsic_matches;
    Map methods;          /* From a name to its first row among the methods of built-in objects. */
    Map inline_built_ins; /* From the number of one, plus 1, to the first attribute that names it. */
    Map limited_calls;    /* From a function to its calls that not every entry point may reach. */
    SymbolList locals;
    Array(const Syntax *) links; /* Of the chains of operators that are being checked. */
    SymbolList wanted;           /* Functions of templates that are called and not yet checked. */
    Symbol *loose_uniforms;
    uint32_t push_constant_count;
    Expression *error;
    Slang *slang; /* Or NULL. */
    Array(WriteBack *) write_backs;
    const Syntax *mention; /* See mentioned_type. */
    bool has_using_namespace;
    bool is_rehearsal;        /* Of generics at their definitions: see slang/definition.c. */
    bool has_failed_instance; /* Its errors were reported, though an attempt around it forgot its count. */
} Checker;

typedef struct QualifiedType {
    const Type *type;
    Modifiers modifiers;
} QualifiedType;

typedef struct TemplateArgument {
    QualifiedType qualified; /* Of a value, its type. */
    bool is_value;
    Number value;
    const Instance *pack; /* The elements, if it is a pack. */
} TemplateArgument;

struct Instance {
    Symbol *origin;
    uint32_t count;
    TemplateArgument *arguments;
    Symbol *result; /* NULL if a function's signature makes no sense with these arguments. */
};

/* A call whose callee is still to be chosen. */
typedef struct Call {
    Name *name;
    Location location;
    const Syntax *callee; /* For its template arguments, or NULL. */
    Expression *object;   /* Or NULL. */
    Expression **arguments;
    uint32_t count;
} Call;

/* Lower is a better match. */
typedef uint64_t Score;
#define NO_MATCH UINT64_MAX

/* A score is a number in this base. Its last digit only breaks what DXC would call a tie. */
enum { SCORE_DIGIT_BITS = 7 };

static inline const Type *error_type(Checker *checker) {
    return checker->error->type;
}

static inline bool is_slang(const Checker *checker) {
    return RARELY(checker->at.scope->is_slang);
}

static inline bool is_error(const Expression *expression) {
    return RARELY(expression->type->kind == TYPE_ERROR);
}

static inline const char *name_of(Checker *checker, const Type *type) {
    return type_name(checker->arena, type);
}

/* Reports an error, and gives the error expression. */
#define FAIL(checker, location, ...) (report_error((checker)->context, location, __VA_ARGS__), (checker)->error)

/* scope.c */

Scope *new_scope(Checker *checker, ScopeKind kind, Scope *parent, Symbol *symbol);
Symbol *new_symbol(Checker *checker, SymbolKind kind, Name *name, Location location);
Symbol *symbol_for(Checker *checker, SymbolKind kind, const Declaration *declaration);
/* Without asking whether the name is taken. */
void add_symbol(Checker *checker, Scope *scope, Symbol *symbol);
/* Into the current scope. */
void declare_symbol(Checker *checker, Symbol *symbol);
void report_redefinition(Checker *checker, Location location, const Symbol *earlier);
Symbol *find_in(Checker *checker, Scope *scope, Name *name);
/* In that scope alone, or in the innermost block of a function's. */
Symbol *find_declared(Checker *checker, Scope *scope, Name *name);
/* Also in base classes and used namespaces. */
Symbol *find_member(Checker *checker, Scope *scope, Name *name);
/* The `order` of the template that this is in, or 0. */
uint32_t current_horizon(const Checker *checker);
Symbol *find_visible(Checker *checker, Name *name);
/* These report when they fail. A qualifier is the part of a name before `::`. */
Scope *resolve_qualifier(Checker *checker, const Syntax *qualifier);
/* The same for the name of something that is being declared, which cannot join what is built in. */
Scope *resolve_owner(Checker *checker, const Syntax *qualifier);
Symbol *resolve_name(Checker *checker, const Syntax *name, const char *what);
uint32_t enter_block(Checker *checker);
void leave_block(Checker *checker, uint32_t outer_start);
void note_use(Checker *checker, Symbol *symbol);
void note_effect(Checker *checker);
/* The symbol itself, and then all that it uses, directly or not. */
SymbolList symbols_used_by(Arena *arena, Symbol *user);

/* suggestion.c */

/* Adds a note to the last error, if the scope has a name like this one. A NULL scope means all that is visible. */
void suggest_name(Checker *checker, Scope *scope, const Name *name, Location location);

/* builtins.c */

Symbol *declare_builtin(Checker *checker, Scope *scope, Name *name);
const Type *builtin_named(Checker *checker, const char *name);
const Type *instantiate_builtin(Checker *checker, const BuiltinType *builtin, const Syntax *name);

/* standard_traits.c */

extern const BuiltinType same_type_trait;
/* Leaves the symbol as it is unless the name, with its namespace, is one of them. */
void define_standard_trait(Checker *checker, Symbol *symbol, const char *name);
const Type *instantiate_same_type_trait(Checker *checker, const Syntax *name);

/* resolve_type.c */

QualifiedType resolve_type(Checker *checker, const Syntax *syntax);
/* The type that a symbol names, given the arguments that the name has. */
QualifiedType resolve_type_symbol(Checker *checker, Symbol *symbol, const Syntax *name);
/* The type or namespace of that name that a variable hides, or else the symbol itself. */
Symbol *type_behind(Checker *checker, Symbol *symbol, const Syntax *name);
/* For where the parser cannot tell: whether this is a type, not an expression. */
bool denotes_type(Checker *checker, const Syntax *syntax);
const Type *checked_array_type(Checker *checker, const Type *element, uint64_t count, Location location);
bool require_complete(Checker *checker, const Type *type, Location location);

static inline bool symbol_is_type(const Symbol *symbol) {
    return symbol->kind >= SYMBOL_TYPE && symbol->kind <= SYMBOL_BUILTIN_TEMPLATE;
}

static inline bool symbol_is_function(const Symbol *symbol) {
    return symbol->kind >= SYMBOL_FUNCTION && symbol->kind <= SYMBOL_INTRINSIC;
}

/* attribute.c */

typedef enum AttributePlace {
    ON_FUNCTION = 1 << 0,
    ON_METHOD = 1 << 1, /* Or a static function: neither can be marked as an entry point. */
    ON_TYPE = 1 << 2,
    ON_GLOBAL = 1 << 3,
    ON_LOCAL = 1 << 4,
    ON_FIELD = 1 << 5,
    ON_PARAMETER = 1 << 6,
    ON_LOOP = 1 << 7,
    ON_BRANCH = 1 << 8,
    ON_INLINE_TYPE = 1 << 12,
    ON_VARYING = ON_FUNCTION | ON_FIELD | ON_PARAMETER,
    ON_DECLARATION = ON_VARYING | ON_GLOBAL | ON_LOCAL | ON_INLINE_TYPE
} AttributePlace;

/* Puts the valid ones in front of `earlier`, which a prototype had. */
const Attribute *check_written_attributes(Checker *checker, const Syntax *first, AttributePlace place,
                                          const Attribute *earlier);

static inline const Attribute *check_attributes(Checker *checker, const Syntax *first, AttributePlace place,
                                                const Attribute *earlier) {
    return first ? check_written_attributes(checker, first, place, earlier) : earlier;
}

/* declaration.c, variable.c, record.c, function.c */

/* Gives it its error and its outermost scopes. */
void start_checker(Checker *checker);
void check_declaration(Checker *checker, const Declaration *declaration);
/* Once a body or an initializer in `scope` is checked, makes its syntax the next memory to be handed out, unless it may
 * be checked again. Only its root is left, and the declarations of plain locals are gone too. */
void recycle_value(Checker *checker, const Declaration *declaration, const Scope *scope);
Scope *open_namespace(Checker *checker, const Declaration *declaration);
void check_using(Checker *checker, const Declaration *declaration);
void check_field(Checker *checker, Type *record, const Declaration *declaration);
void inherit(Checker *checker, Type *record, const Syntax *syntax);
Symbol *check_variable(Checker *checker, const Declaration *declaration);
/* Returns whether the declaration is of one. */
bool check_subobject(Checker *checker, const Declaration *declaration);
/* Of all objects, only resources can be part of a uniform. */
bool require_bindable(Context *context, const Type *type, Location location);
void check_buffer(Checker *checker, const Declaration *declaration);
/* Declares the symbol's type if it has none, and defines it if the declaration does. */
void define_struct(Checker *checker, Symbol *symbol, const Declaration *declaration);
void add_field(Checker *checker, Type *record, Symbol *field);
void check_struct(Checker *checker, const Declaration *declaration);
void check_enum(Checker *checker, const Declaration *declaration);
void check_function(Checker *checker, const Declaration *declaration);
/* Checks a signature in the current scope, as a member of `owner`, without declaring it. */
Symbol *new_function(Checker *checker, const Declaration *declaration, Scope *owner);
void add_overload(Checker *checker, Scope *scope, Symbol *function);
bool have_same_parameters(const Symbol *left, const Symbol *right);
/* The overload of `first` whose parameters have exactly the arguments' types, or NULL. */
Symbol *find_exact_overload(Checker *checker, Symbol *first, const Call *call);
/* Whether both are arrays of one kind of resource, of which only one has a size. */
bool differ_in_having_size(const Type *left, const Type *right);
/* The function itself, or a copy whose parameters have the types of the arguments that differ so. */
Symbol *fit_resource_arrays(Checker *checker, Symbol *function, const Call *call);
/* Gives a function that is only declared the parameters and the body of another with the same signature. */
void take_definition(Symbol *symbol, const Symbol *definition);
void check_body(Checker *checker, Symbol *function);
/* Notes a call, and sees that the body gets checked. */
void want_function(Checker *checker, Symbol *function, Location location);

/* template.c */

/* While errors are silenced, failing to substitute an argument only rules a candidate out. */
typedef struct Attempt {
    Environment environment;
    uint32_t error_count;
    bool was_silenced;
} Attempt;

Attempt begin_attempt(Checker *checker);
/* Returns whether it had no errors. */
bool end_attempt(Checker *checker, const Attempt *attempt);
/* The more that its parameters' types say, the higher. */
int rank_function(const Symbol *function);
void declare_template(Checker *checker, const Declaration *declaration);
QualifiedType instantiate_type(Checker *checker, Symbol *origin, const Syntax *name);
/* Of a typedef or a template argument. As in C++, an instance that is only mentioned there stays incomplete, until
 * some other name leads to it. */
QualifiedType mentioned_type(Checker *checker, const Syntax *syntax);
void complete_instance(Checker *checker, const Type *type, const Syntax *name);
/* NULL after an error. */
Symbol *instantiate_variable(Checker *checker, Symbol *origin, const Syntax *name);
/* NULL if the template does not fit the call. */
Symbol *instantiate_function(Checker *checker, Symbol *origin, const Call *call);
/* Of two function templates' instances that fit a call equally well. */
bool is_more_specialized(const Symbol *function, const Symbol *other);
/* Gives a template's method the body that was written outside its struct, if there is one. */
void find_outside_definition(Checker *checker, Symbol *method);

/* A template's parameters, and the arguments found for them so far. An unknown one has no type. */
typedef struct Deduction {
    const Declaration *parameters;
    TemplateArgument *arguments;
    uint32_t count;
    uint32_t fixed_count; /* Those that the user wrote out. */
} Deduction;

/* binding.c */

Deduction new_deduction(Checker *checker, const Declaration *parameters);
void enter_template(Checker *checker, Scope *parent, Location location);
bool check_template_argument(Checker *checker, const Syntax *syntax, bool is_value, TemplateArgument *argument);
/* What stands for a template as the argument of another: an incomplete type, whose symbol is an alias of it. */
TemplateArgument template_as_argument(Checker *checker, Symbol *origin);
bool take_written_arguments(Checker *checker, Deduction *deduction, const Syntax *name);
/* NULL after an error. */
Symbol *symbol_for_argument(Checker *checker, const Declaration *parameter, TemplateArgument *argument);
/* Binds every parameter in the current scope, taking its default where no argument is known. */
bool bind_all(Checker *checker, const Deduction *deduction, Location location);
bool is_same_instance(const void *item, const void *wanted);
Instance *intern_instance(Checker *checker, Symbol *origin, const Deduction *deduction, bool *is_new);

/* deduce.c */

enum { BUILTIN_ARGUMENTS = 4 };

TemplateArgument type_argument(const Type *type);
TemplateArgument value_argument(Checker *checker, Number value);
/* Those that make the type of that built-in template. Returns how many, or 0 if none do. */
uint32_t builtin_arguments(Checker *checker, const BuiltinType *builtin, const Type *type, TemplateArgument *arguments);
/* Learns from a pattern that an argument is to match. Fails only on a contradiction. */
bool deduce(Checker *checker, Deduction *deduction, const Syntax *pattern, TemplateArgument argument);
/* Whether template_as_argument made it. */
bool is_template_name(const TemplateArgument *argument);
bool same_template_argument(const TemplateArgument *left, const TemplateArgument *right);

/* ray_query.c */

/* `RayQuery<F>()` is what a query is without an initializer too. */
bool is_new_ray_query(Checker *checker, const Type *type, const Syntax *value);
/* Of a variable that has any other initializer. */
void share_ray_query(Checker *checker, Symbol *variable);
void return_ray_query(Checker *checker, const Expression *value);

/* statement.c, completion.c */

Statement *new_statement(Checker *checker, StatementKind kind, Location location);
/* Links them in at `tail`, and returns where the next would go. */
Statement **check_statements(Checker *checker, const Syntax *first, Statement **tail);
Statement *check_in_own_block(Checker *checker, const Syntax *syntax);
Statement *check_function_block(Checker *checker, const Syntax *block);
bool can_complete(Checker *checker, Statement *first);

/* expression.c, operator.c, access.c, call.c, initializer.c */

static inline Expression *new_expression(Checker *checker, ExpressionKind kind, const Type *type, Location location,
                                         uint32_t count) {
    Expression *expression = arena_allocate(checker->arena, sizeof *expression + count * sizeof(Expression *));
    *expression = (Expression){.kind = (uint8_t)kind, .location = location, .type = type, .count = count};
    return expression;
}

static inline Expression *new_unary(Checker *checker, ExpressionKind kind, const Type *type, Location location,
                                    Expression *operand) {
    Expression *expression = new_expression(checker, kind, type, location, 1);
    expression->operands[0] = operand;
    return expression;
}

static inline Expression *new_binary(Checker *checker, ExpressionKind kind, const Type *type, Location location,
                                     Expression *left, Expression *right) {
    Expression *expression = new_expression(checker, kind, type, location, 2);
    expression->operands[0] = left;
    expression->operands[1] = right;
    return expression;
}

Expression *new_ternary(Checker *checker, ExpressionKind kind, const Type *type, Location location,
                        Expression *const operands[3]);
static inline Expression *new_literal(Checker *checker, const Type *type, Number number, Location location) {
    Expression *literal = new_expression(checker, EXPRESSION_LITERAL, type, location, 0);
    literal->number = number;
    return literal;
}

Expression *check_expression(Checker *checker, const Syntax *syntax);
/* Of the operand of sizeof or __decltype, which makes no instance of the bodies that it calls. */
const Type *unevaluated_type(Checker *checker, const Syntax *syntax);
Expression *check_condition(Checker *checker, const Syntax *syntax);
Expression *refer_to(Checker *checker, Symbol *symbol, Location location);
Expression *implicit_this(Checker *checker, const Symbol *member, Location location);
/* Reports if the place cannot be written, and otherwise records that it is. */
bool require_writable(Checker *checker, const Expression *place);
void note_write(Checker *checker, const Expression *place);

Expression *check_unary(Checker *checker, const Syntax *syntax);
Expression *check_binary(Checker *checker, const Syntax *syntax);
Expression *check_conditional(Checker *checker, const Syntax *syntax);

Expression *check_member(Checker *checker, const Syntax *syntax);
Expression *check_subscript(Checker *checker, const Syntax *syntax);
Expression *access_member(Checker *checker, Expression *object, const Syntax *syntax);
Expression *access_element(Checker *checker, Expression *whole, Expression *index, Location location);
Expression *field_of(Checker *checker, Expression *object, Symbol *field, Location location);
/* The base or the embedded struct that is `part` or leads to it, or NULL. */
Symbol *field_toward(const Type *whole, const Type *part);
Expression *as_base_class(Checker *checker, Expression *object, const Type *base);
/* The struct in a ConstantBuffer<T>. Anything else is returned as it is. */
Expression *viewed_content(Checker *checker, Expression *object);
/* The member that `object.name` means, or NULL after an error. */
Symbol *resolve_member(Checker *checker, const Expression *object, const Syntax *member);

Expression *check_call(Checker *checker, const Syntax *syntax);
/* NULL if neither operand's type overloads the operator. `right` may be NULL. */
Expression *call_operator(Checker *checker, TokenKind operation, Location location, Expression *left,
                          Expression *right);
Expression *report_no_match(Checker *checker, const Call *call, const Symbol *first);
Expression *report_ambiguity(Checker *checker, const Call *call, const Symbol *one, const Symbol *other);
Score score_argument(Checker *checker, const Expression *argument, const Type *parameter, Modifiers direction);
Expression *pass_argument(Checker *checker, Expression *argument, const Type *parameter, Modifiers direction);
/* If the place is in a parameter, has that stand for the caller's own memory, not for a copy. */
void require_reference(const Expression *place);
/* Through its type's operator(). */
Expression *call_value(Checker *checker, Expression *callee, const Call *call);

/* `*type` may be `auto` or an unsized array, which the initializer completes. */
Expression *check_initializer(Checker *checker, const Type **type, const Syntax *syntax);
Expression *check_construction(Checker *checker, const Type *type, const Call *call);

/* conversion.c */

bool can_convert(const Checker *checker, const Type *from, const Type *to, bool is_explicit);
Expression *convert_to_other(Checker *checker, Expression *value, const Type *to);
Score score_conversion(const Checker *checker, const Type *from, const Type *to);
static inline Expression *convert(Checker *checker, Expression *value, const Type *to) {
    return value->type == to ? value : convert_to_other(checker, value, to);
}

/* The place behind a cast that only regroups its scalars, as `(float[4])v` does. Otherwise the expression itself. */
Expression *regrouped_place(Expression *expression);
Expression *cast(Checker *checker, Expression *value, const Type *to);
/* The component that a literal has on its own, and the value with it. */
Component natural_component(const Expression *value);
Expression *without_literal(Checker *checker, Expression *value);
/* To a 32-bit integer of the value's own signedness. */
Expression *convert_to_index(Checker *checker, Expression *value);
Component common_component(Component left, Component right);
/* One of the two arithmetic types, whose shape the other converts to, or NULL. */
const Type *common_shape(const Type *left, const Type *right);

/* constant.c */

/* The value of a scalar, if it is known now. */
bool evaluate_constant(Checker *checker, const Expression *expression, Number *value);
/* These report when they fail. */
bool check_constant(Checker *checker, const Syntax *syntax, const Type *type, Number *value);
bool check_integer_constant(Checker *checker, const Syntax *syntax, int64_t *value);

/* intrinsic.c */

typedef struct IntrinsicMatch {
    const Intrinsic *row; /* NULL if none fits. */
    Score score;
    const Type *result;
    MatrixOrder order;
    const Type *types[10]; /* By parameter; NULL for one that gets no argument. */
} IntrinsicMatch;

const Intrinsic *find_intrinsic(const char *name);
const Intrinsic *find_method(Checker *checker, const Type *object, Name *name);
IntrinsicMatch match_intrinsic(Checker *checker, const Intrinsic *first, const Call *call);
/* Adds a note to the last error for each row that the call might have meant. */
void note_intrinsic_forms(Checker *checker, const Intrinsic *first, const Call *call);
Expression *call_intrinsic(Checker *checker, const IntrinsicMatch *match, const Call *call);

#endif
