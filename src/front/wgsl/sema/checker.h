/* What the parts of the checker share. */
#ifndef FRONT_WGSL_SEMA_CHECKER_H
#define FRONT_WGSL_SEMA_CHECKER_H

#include "front/wgsl/sema/program.h"

typedef enum FilterSeverity { FILTER_ERROR, FILTER_WARNING, FILTER_INFO, FILTER_OFF } FilterSeverity;
typedef enum Rule { RULE_DERIVATIVES, RULE_SUBGROUPS, RULE_MATRICES, RULE_BARRIERS, RULE_COUNT } Rule;

typedef struct Filters {
    uint8_t severities[RULE_COUNT];
} Filters;

/* Among which invocations something must be uniform. */
typedef enum UniformityScope { SCOPE_WORKGROUP = 1 << 0, SCOPE_SUBGROUP = 1 << 1 } UniformityScope;

/* Something in a function, or in those that it calls, that a stage does not have. */
typedef struct Obstacle {
    const char *name; /* Or NULL. */
    Location location;
} Obstacle;

enum { WGSL_STAGES_END = STAGE_COMPUTE + 1 };

typedef struct Effects {
    Obstacle obstacles[WGSL_STAGES_END];
    uint8_t accesses[]; /* Two bits, an Access, for each variable at module scope. */
} Effects;

typedef struct Loop {
    const Statement *statement;
    Location first_continue;
    bool is_in_continuing;
    struct Loop *outer;
} Loop;

typedef struct Checker {
    Context *context;
    Arena *arena;
    Program *program;
    Types *types;
    uint32_t variable_count, visit;
    uint32_t uniformity_scopes; /* Those that any call needs. */
    Map override_ids;
    Map member_tables; /* From a large struct to a Map from each member's name to its place in the list. */

    Symbol *declaration; /* The one at module scope that is being checked. */
    Filters filters;
    Loop *loop;
    bool may_break;
    bool is_unevaluated; /* After an `&&` or `||` that is decided already. */
} Checker;

#define REFUSE(checker, ...) report_fatal((checker)->context, __VA_ARGS__)

static inline const char *spelled(const Checker *checker, const Type *type) {
    return wgsl_type_name(checker->arena, type);
}

static inline const Type *vector_of(Checker *checker, ScalarKind scalar, uint32_t width) {
    const Type *known = checker->types->vectors[scalar][width];
    return known ? known : wgsl_vector_type(checker->types, scalar, width);
}

static inline const Type *scalar_of(Checker *checker, ScalarKind scalar) {
    return vector_of(checker, scalar, 1);
}

static inline bool is_constant(const Expression *expression) {
    return expression->phase == PHASE_CONSTANT;
}

/* Whether it is an `&&` or an `||` whose result that operand gives. */
static inline bool is_decided_by(const Expression *expression, const Expression *operand) {
    return expression->kind == EXPRESSION_BINARY && expression->operation >= TOKEN_AND_AND && is_constant(operand) &&
           operand->value.number == (expression->operation == TOKEN_OR_OR);
}

/* A scalar stands for each component of a vector. */
static inline Number component_of(const Expression *constant, uint32_t index) {
    return (constant->type->kind == TYPE_SCALAR ? constant->value : value_member(constant->value, index)).number;
}

/* predeclared.c. The `flags` of a name are what it means unless it is declared: a class, and an index in that. */

typedef enum Predeclared {
    PREDECLARED_NONE,
    PREDECLARED_TYPE,
    PREDECLARED_BUILTIN,
    PREDECLARED_SPACE,
    PREDECLARED_ACCESS,
    PREDECLARED_FORMAT,
    PREDECLARED_ORDER
} Predeclared;

static inline Predeclared predeclared_class(const Expression *name) {
    return name->kind != EXPRESSION_NAME || name->symbol ? PREDECLARED_NONE : name->name->flags >> 8;
}

static inline uint32_t predeclared_index(const Expression *name) {
    return name->name->flags & 0xFF;
}

/* Sets the flags. A module uses few such names, so each is searched for when it is first met. */
void wgsl_look_up_predeclared(Name *name);
/* `wanted` is a phrase such as "a type". */
_Noreturn void wgsl_refuse_name(Checker *checker, const Expression *name, const char *wanted);
void wgsl_require_extension(Checker *checker, Extension extension, Location location, const char *user);
void wgsl_check_template_count(Checker *checker, const Expression *name, uint32_t least, uint32_t most);
uint32_t wgsl_resolve_enumerant(Checker *checker, const Expression *name, Predeclared class);
const Type *wgsl_resolve_type(Checker *checker, Expression *name);
ScalarKind wgsl_resolve_matrix_component(Checker *checker, Expression *name);
/* Whether it is `array`, `vecN` or `matCxR` without a template list. If so, gives the kind, the count and the rows. */
bool wgsl_names_generator(const Expression *name, Type *shape);
/* The access of a pointer or a variable, from the operand of its template list if that is there. */
Access wgsl_resolve_access(Checker *checker, AddressSpace space, const Expression *list, uint32_t index);
void wgsl_check_store_type(Checker *checker, const Type *type, AddressSpace space, Access access, Location location);

/* expression.c */

void wgsl_check_expression(Checker *checker, Expression *expression);
/* These two also load it, if it is a reference, and return its type. */
const Type *wgsl_check_value(Checker *checker, Expression *expression);
const Type *wgsl_use_value(Checker *checker, Expression *checked);
/* Checks an i32 or a u32 that is known by `latest`. */
void wgsl_check_integer(Checker *checker, Expression *expression, Phase latest, const char *subject);

/* The variable or the pointer parameter that a reference or a pointer leads into. */
Symbol *wgsl_root_of(const Expression *view);
bool wgsl_views_whole_root(const Expression *view);

/* conversion.c */

/* The kind that both convert to, or SCALAR_COUNT. */
ScalarKind wgsl_common_scalar(ScalarKind left, ScalarKind right);
bool wgsl_converts(Checker *checker, const Type *from, const Type *to);
void wgsl_convert(Checker *checker, Expression *expression, const Type *type);
void wgsl_convert_scalars(Checker *checker, Expression *expression, ScalarKind scalar);
const Type *wgsl_make_concrete(Checker *checker, Expression *expression);
/* As a conversion in so many words would. */
Value wgsl_convert_value(Checker *checker, Location location, Value value, const Type *from, const Type *to);

/* access.c, operator.c, constructor.c and call.c. Each checks the operands too. */

void wgsl_check_index(Checker *checker, Expression *access);
void wgsl_check_member(Checker *checker, Expression *access);
void wgsl_check_unary(Checker *checker, Expression *unary);
/* The left operand is checked already. */
void wgsl_check_binary(Checker *checker, Expression *binary);
void wgsl_check_constructor(Checker *checker, Expression *call);
void wgsl_check_call(Checker *checker, Expression *call);

/* Notes that the function reads or writes through the view. */
void wgsl_record_access(Checker *checker, const Expression *view, Access access);
void wgsl_limit_stages(Checker *checker, uint32_t stages, const char *name, Location location);
/* Gives how severe it is, here, to break the rule. */
FilterSeverity wgsl_need_uniformity(Checker *checker, Rule rule);
_Noreturn void wgsl_refuse_arguments(Checker *checker, const Expression *call, const char *name);

/* builtin.c, texture.c and subgroup_matrix.c. The arguments are checked already. */

void wgsl_check_builtin(Checker *checker, Expression *call);
bool wgsl_match_texture_builtin(Checker *checker, Expression *call, const char *overload);
bool wgsl_match_matrix_builtin(Checker *checker, Expression *call, Expression *callee);
void wgsl_check_matrix_access(Checker *checker, const Expression *call);

/* constant.c and constant_builtin.c */

/* Gives an expression with a type the latest phase among `earliest` and its operands', and its value if it has one. */
void wgsl_finish_expression(Checker *checker, Expression *expression, Phase earliest);
/* Reports the errors that its constant operands show, and computes it if all are. */
void wgsl_evaluate(Checker *checker, Expression *expression);

/* Arithmetic on one kind, for one expression, whose errors are reported. */
typedef struct Folder {
    Checker *checker;
    const Expression *expression;
    ScalarKind scalar;
} Folder;

/* Returns if the expression is not to be evaluated. */
void wgsl_evaluation_error(Checker *checker, Location location, const char *format, ...) PRINTF_LIKE(3, 4);
Number wgsl_fold(const Folder *folder, NumberOperation operation, Number left, Number right);
/* `value` rounded to the folder's kind, in which it must be finite. */
Number wgsl_fold_real(const Folder *folder, double value);
Number wgsl_fold_dot(const Folder *folder, Value left, Value right, uint32_t count);
Number wgsl_convert_number(Checker *checker, Location location, Number number, ScalarKind from, ScalarKind to);
/* A scalar, or a vector. */
Value wgsl_value_of(Checker *checker, const Number *components, uint32_t count);
void wgsl_check_builtin_constants(Checker *checker, const Expression *call);
Value wgsl_evaluate_builtin(Checker *checker, const Expression *call);

/* attribute.c */

/* `allowed` is a set of ATTRIBUTE bits, as is the result. Diagnostic filters take effect. */
uint32_t wgsl_check_attributes(Checker *checker, Attribute *first, uint32_t allowed, const char *subject);
void wgsl_apply_filters(Checker *checker, const Attribute *first, bool are_directives);
/* The size of a workgroup or of a subgroup, as far as it is known. */
void wgsl_check_group_size(Checker *checker, const Attribute *attribute);

/* The rest. */

void wgsl_check_declaration(Checker *checker, Symbol *symbol);
void wgsl_check_body(Checker *checker, Symbol *function);
/* A parameter, a member or a result, whose type is known. */
void wgsl_check_varying(Checker *checker, const Symbol *symbol, uint32_t attributes);
void wgsl_check_struct_locations(Checker *checker, const Symbol *declaration);
void wgsl_check_entry_point(Checker *checker, Symbol *function, Stage stage);
void wgsl_check_uniformity(Checker *checker, UniformityScope scope);
void wgsl_make_pipeline(Checker *checker, const Options *options);

/* order.c */

void wgsl_order_declarations(Checker *checker);
/* The declaration and all that it depends on, as they come in Program.order. */
SymbolList wgsl_reach(Checker *checker, Symbol *declaration);

#endif
