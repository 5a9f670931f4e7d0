/* The Slang dialect: what its files share, and what the rest of the checker calls where the code is Slang.
 *
 * Everything here ends as HLSL's own symbols and trees. A generic becomes its instances, a property its two functions,
 * a lambda a struct, and an interface-typed value a struct of a tag and a field for each type that it may hold. */
#ifndef FRONT_HLSL_SEMA_SLANG_SLANG_H
#define FRONT_HLSL_SEMA_SLANG_SLANG_H

#include "front/hlsl/sema/checker.h"

typedef Array(const Type *) TypeList;
typedef Array(Scope *) ScopeList;
typedef struct Waiting Waiting;
typedef struct Provider Provider;
typedef struct Thunk Thunk;
typedef struct BackReference BackReference;
typedef Array(Waiting *) Agenda;

/* One source of a type's members: its own body, an extension, or an interface as that type conforms to it. */
struct Facet {
    Scope *scope;                   /* Its symbol is `This`. */
    const Declaration *declaration; /* Or NULL. */
    const Type *interface;          /* If it is an interface's. */
    TypeList bases;
    bool knows_bases, is_busy;
    bool is_structural; /* An interface without a declaration. What has all of its bases conforms to it. */
    bool may_have_more; /* Of an archetype: than its bases promise. */
    bool has_read_members, has_checked_requirements;
    uint8_t has_initializers;
    Agenda agenda;
};

struct Slang {
    Scope *prelude;
    ScopeList modules; /* By SourceModule.index. */
    Array(ScopeList) imports;
    Agenda agenda; /* What stands in modules and namespaces, in order. */
    Set waiting;
    Map namespaces; /* From a qualified name to a ScopeList: every module has its own part. */
    Map exports;    /* From a name to the scope that exports it. */
    Array(Facet *) written_facets;
    uint32_t depth, copy_count;

    Map own_facets, other_facets, conjunctions;
    Map providers; /* From a member's name to a list of what may supply it. */
    Array(Provider *) extensions;
    uint32_t cycle_count; /* Questions that met themselves. An answer that needed one is not kept. */

    ExpressionList boxes;
    Array(Thunk *) thunks;
    TypeList existentials;
    TypeList records; /* Every struct and interface. */
    Map default_differentials;
    Array(BackReference *) back_references;
    Map function_values;
    Map aliases;              /* From a local pointer, by id, to the address that stands for it. */
    bool has_arbitrary_value; /* The generic that is being rehearsed has a value parameter or a pack. */
    Map bindings; /* From a call in a generic to the declaration that its definition chose. See compare_in_generic. */
    uint32_t broken_promise_count;
    Name *constructor, *this_type;
};

static inline bool type_is_interface(const Type *type) {
    return type->is_interface;
}

static inline uint64_t pair_key(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}

static inline Name *intern(Checker *checker, const char *text) {
    return name_from(&checker->context->names, text);
}

static inline const Type *void_of(Checker *checker) {
    return type_simple(checker->types, TYPE_VOID);
}

/* module.c */

void check_modules(Checker *checker, const SourceModule *first);

/* agenda.c. A declaration is checked when its name is first looked for, so order does not matter. */

void schedule(Checker *checker, Agenda *agenda, Scope *scope, const Declaration *declaration);
void check_waiting(Checker *checker, Scope *scope, Name *name);
void check_agenda(Checker *checker, const Agenda *agenda, bool (*is_due)(const Declaration *));
void rehearse_agenda(Checker *checker, const Agenda *agenda);
void check_all_members(Checker *checker, Facet *facet);
/* Nothing looks for them by name, so an instance would never check them. */
void check_member_assertions(Checker *checker, Facet *facet);

/* Checking something on the way to something else. Its errors count even if the other is only an attempt. */
Attempt begin_detour(Checker *checker, Scope *scope, Location location);
void end_detour(Checker *checker, const Attempt *detour);

/* definition.c */

enum { ARBITRARY_VALUE = 2 }; /* Stands in for a constant that only an instance or a conforming type knows. */

void rehearse(Checker *checker, Scope *scope, const Declaration *declaration);
/* The type lacks that member or, if it is NULL, nothing has that name. In a rehearsal, this may be a real error. */
void require_promise(Checker *checker, const Type *type, const Name *name, Location location);
void bind_call(Checker *checker, const Call *call, const Symbol *function);

/* declaration.c */

/* False if HLSL's rule is Slang's too. */
bool check_slang_declaration(Checker *checker, const Declaration *declaration);
void define_slang_type(Checker *checker, Symbol *symbol, const Declaration *declaration);

/* function.c */

/* False if the parameter is no pack. */
bool add_pack_parameters(Checker *checker, Symbol *function, const Declaration *parameter);
void finish_slang_signature(Checker *checker, Symbol *symbol);
Statement *check_slang_body(Checker *checker, Symbol *symbol);
/* A function that the checker writes, with copies of the parameters of `like`, if that is not NULL. */
Symbol *synthesize_function(Checker *checker, Name *name, const Type *result, const Symbol *like, Location location);
Symbol *add_parameter_to(Checker *checker, Symbol *function, const char *name, const Type *type, Modifiers modifiers);
Symbol *new_self(Checker *checker, const Type *type, bool is_mutable, Location location);
/* Returns the environment to go back to. */
Environment enter_synthesized(Checker *checker, Symbol *function);

/* Without the one through which an error is thrown. */
static inline uint32_t written_parameter_count(const Symbol *function) {
    return function->function->parameters.count - (function->function->failure != NULL);
}

/* lookup.c */

typedef struct Search {
    Name *name;
    bool wants_overloads; /* Otherwise it ends at the first symbol. */
    Symbol *first;
    SymbolList sets; /* The first of each set of overloads, the nearest set first. */
} Search;

/* These return whether the search is over. */
bool search_type(Checker *checker, const Type *type, Search *search);
bool search_scope(Checker *checker, Scope *scope, Search *search);
bool offer_symbol(Checker *checker, Search *search, Symbol *symbol);
Search search_visible(Checker *checker, Name *name);
Search search_members(Checker *checker, const Type *type, Name *name);
Symbol *find_slang_member(Checker *checker, Scope *scope, Name *name);
Scope *resolve_slang_qualifier(Checker *checker, const Syntax *qualifier);
Symbol *find_type_member(Checker *checker, const Type *type, Name *name);
bool is_accessible(const Checker *checker, const Symbol *symbol);
bool require_access(Checker *checker, const Symbol *symbol, Location location);
/* What a name or a dotted path means, or NULL. It reports nothing. */
Symbol *peek_symbol(Checker *checker, const Syntax *syntax);
/* `a.b` as the name `a::b`, if `a` is a type or a namespace. Anything else is returned as it is. */
const Syntax *as_qualified_name(Checker *checker, const Syntax *syntax);

/* facet.c */

Facet *new_facet(Checker *checker, Scope *parent, Symbol *self, const Declaration *declaration);
Facet *facet_for(Checker *checker, Scope *parent, const Type *type, const Declaration *declaration);
Facet *own_facet(Checker *checker, const Type *type);
Facet *interface_facet(Checker *checker, const Type *type, const Type *interface);
const TypeList *facet_bases(Checker *checker, Facet *facet);
/* Records an extension or an interface as a source of the members that it declares. */
void add_provider(Checker *checker, Scope *scope, const Declaration *declaration);
void rehearse_extensions(Checker *checker);
bool search_providers(Checker *checker, const Type *type, Search *search);
/* Lengthens a method's call by the default arguments that an interface of the type states. Returns whether it did. */
bool add_required_defaults(Checker *checker, const Type *type, Call *call);
void check_extensions(Checker *checker);

/* conformance.c */

/* The instance of that interface which the type conforms to, or NULL. With `exact`, only that one will do. */
const Type *find_conformance(Checker *checker, const Type *type, const Declaration *interface, const Type *exact);
/* A struct also counts as conforming to itself and its bases. */
bool conforms(Checker *checker, const Type *type, const Type *interface);
const Type *structural_interface(Checker *checker, const char *name, TypeList bases);
const Type *conjunction_of(Checker *checker, const Syntax *syntax);

void check_requirements(Checker *checker, Facet *facet);
/* For conformance.c, from facet.c. */
const Type *conformance_by_extension(Checker *checker, const Type *type, const Declaration *interface,
                                     const Type *exact);
const Type *conformance_through(Checker *checker, Facet *facet, const Declaration *interface, const Type *exact);

/* generic.c, infer.c */

/* One, or those of a pack. */
ExpressionList constrained_types(Checker *checker, const Syntax *syntax);
bool satisfies_constraints(Checker *checker, const Declaration *generic, Location location);
/* NULL if the generic does not fit the call. */
Symbol *instantiate_generic(Checker *checker, Symbol *origin, const Call *call);
/* The scope that binds an extension's parameters so that it applies to the type, or NULL. */
Scope *match_extension(Checker *checker, Scope *scope, const Declaration *extension, const Type *type);
/* A type of the prelude. A generic one takes `count` arguments. */
const Type *standard_type_of(Checker *checker, const char *name, const Type *const *arguments, uint32_t count);
bool is_standard_type(const Checker *checker, const Type *type, const char *name);

/* Learns what it can. Whether the types then fit is for the caller to find out. */
void infer_from_types(Checker *checker, const Declaration *generic, Deduction *deduction, const Syntax *const *patterns,
                      uint32_t pattern_count, const Type *const *types, uint32_t count);

/* pack.c */

TemplateArgument pack_argument(Checker *checker, TemplateArgument *items, uint32_t count);
/* The arguments of an instance, with those of its packs in line. */
Deduction flatten_arguments(Checker *checker, const Instance *instance);
bool take_pack_arguments(Checker *checker, Deduction *deduction, const Declaration *parameter, const Syntax *first);
bool bind_pack(Checker *checker, const Declaration *parameter, TemplateArgument *argument);
/* False if it is no pack. */
bool expand_pack(Checker *checker, const Syntax *syntax, ExpressionList *items);
/* The list with each pack's elements in its place. */
const Syntax *spread_packs(Checker *checker, const Syntax *first);
/* Of a pack, or of a tuple's type or value. It reports if it is none of those. */
ExpressionList elements_of(Checker *checker, const Syntax *syntax);
Expression *check_each(Checker *checker, const Syntax *syntax);
Expression *make_tuple(Checker *checker, ExpressionList items, Location location);

/* build.c: trees that no source spelled out. */

typedef struct Sequence {
    Statement *first, *last;
} Sequence;

Syntax *known_syntax(Checker *checker, Expression *term);
Expression *type_term(Checker *checker, const Type *type, Location location);
Expression *zero_of(Checker *checker, const Type *type, Location location);
/* A struct or an array, from a value for each field or element. */
Expression *new_composite(Checker *checker, const Type *type, Expression *const *members, uint32_t count,
                          Location location);
Expression *variable_expression(Checker *checker, Symbol *variable, Location location);
Statement *add_statement(Checker *checker, Sequence *sequence, StatementKind kind, Expression *expression,
                         Location location);
void add_assignment(Checker *checker, Sequence *sequence, Expression *place, Expression *value);
/* Both evaluate once, and give what stands for the result from then on. */
Expression *hold_value(Checker *checker, Sequence *sequence, Expression *value);
Expression *hold_place(Checker *checker, Sequence *sequence, Expression *place);
/* Runs the statements, and then has the value of `result`, or none if that is NULL. */
Expression *sequence_value(Checker *checker, const Sequence *sequence, Expression *result, Location location);

/* expression.c */

/* NULL if HLSL's rule is Slang's too. */
Expression *check_slang_expression(Checker *checker, const Syntax *syntax);
const Type *resolve_slang_type(Checker *checker, const Syntax *syntax);
bool denotes_slang_type(Checker *checker, const Syntax *syntax);
/* A value, or an EXPRESSION_TYPE. */
Expression *check_term(Checker *checker, const Syntax *syntax);
/* NULL unless the symbol is of a kind that only Slang has as a value. */
Expression *refer_to_slang_symbol(Checker *checker, Symbol *symbol, Location location);
Expression *refer_to_self(Checker *checker, Location location);
Expression *member_named(Checker *checker, Expression *object, const char *name);

/* form.c: what is called like a function, but takes types or syntax. */

struct Form {
    const char *name;
    uint8_t least, most; /* Arguments. */
    bool may_give_type;
    Expression *(*check)(Checker *checker, const Syntax *call);
};

const Form *form_named(const char *name);
/* The bytes of a value, read as another type. Those that it lacks are zeros. */
Expression *reinterpret_as(Checker *checker, Expression *value, const Type *type, Location location);

/* call.c */

typedef struct Candidate {
    Symbol *function;
    IntrinsicMatch intrinsic; /* If there is no function. */
    Score score;
    uint64_t preference; /* Between equal scores. Lower is better. */
    Symbol *rival;
} Candidate;

/* The overload itself, or its instance for the call, or NULL. */
Symbol *instance_for(Checker *checker, Symbol *overload, const Call *call);
/* What a name, which may be qualified, means as a callee. */
Search search_callee(Checker *checker, const Syntax *name);
/* The best of what was found. Its score is NO_MATCH if nothing fits. */
Candidate choose_candidate(Checker *checker, const Search *search, const Call *call);
Expression *call_candidate(Checker *checker, const Candidate *candidate, const Call *call);
Expression *call_overloads(Checker *checker, const Search *search, const Call *call);
/* Where a generic's definition called an interface's method, the numbers that go in and out have that method's types,
 * whichever overloads the instance has. NULL for any other call. */
Expression *call_as_required(Checker *checker, const Search *search, const Call *call);
/* A method of `call->object`, or without an object a static one. */
Expression *call_member(Checker *checker, const Type *type, const Call *call);
Expression *check_slang_call(Checker *checker, const Syntax *syntax);
/* False after an error. */
bool check_call_arguments(Checker *checker, const Syntax *first, Call *call);

/* operator.c */

/* These give NULL if the built-in operator applies, or none does. */
Expression *check_slang_unary(Checker *checker, const Syntax *syntax, Expression *operand);
/* A generic compares values of a type parameter through IComparable, so even vectors give one bool. NULL elsewhere. */
Expression *compare_in_generic(Checker *checker, const Syntax *syntax, Expression *left, Expression *right);
Expression *call_slang_operator(Checker *checker, TokenKind operation, Location location, Expression *left,
                                Expression *right);

/* invoke.c */

/* Calls a function that is known to fit. */
Expression *invoke(Checker *checker, Symbol *function, const Call *call);

/* conversion.c */

Component slang_common_component(Component left, Component right);
Score score_coercion(Checker *checker, const Expression *value, const Type *to);
Score score_slang_argument(Checker *checker, const Expression *argument, const Type *parameter, Modifiers direction);
/* NULL if HLSL's rule is Slang's too. */
Expression *coerce(Checker *checker, Expression *value, const Type *to, bool is_explicit);

/* construct.c */

Expression *construct(Checker *checker, const Type *type, const Call *call);
Expression *initialize_from_braces(Checker *checker, const Expression *braces, const Type *type);
/* What a variable without an initializer starts as, or NULL. */
Expression *implicit_initializer(Checker *checker, const Type *type, Location location);
/* Gives the fields of a struct that is all zeros their initializers. */
void initialize_fields(Checker *checker, Sequence *sequence, Symbol *self, uint32_t first_field);

/* accessor.c */

Expression *read_property(Checker *checker, Expression *object, const Symbol *property, Location location);
Expression *call_getter(Checker *checker, const Type *type, const Call *call);
/* Gets or sets what is built in, or a field, as its accessor would. NULL if the call is of no accessor. */
Expression *access_without_accessor(Checker *checker, const Call *call);
/* NULL unless assigning to the place takes more than a store. */
Expression *assign_through_setter(Checker *checker, Expression *place, Expression *value);
/* A value for part of a property. It is computed before the property is read, since it may write another part. */
Expression *hold_before_getter(Checker *checker, const Expression *place, Expression *value);
/* Turns a getter's call into a variable, which is given to the setter after the expression that is being checked. */
void defer_write_back(Checker *checker, Expression *getter);
Expression *with_write_backs(Checker *checker, Expression *expression, uint32_t start);

/* existential.c, dynamic_object.c */

void make_existential(Checker *checker, Type *interface);
Expression *box(Checker *checker, Expression *value, const Type *interface);
/* The value in an interface-typed one whose type is known here. Otherwise the argument itself. */
Expression *take_boxed(Expression *value);
static inline const Expression *peek_boxed(const Expression *value) {
    return value->kind == EXPRESSION_BOX ? value->operands[0] : value;
}
/* The caller knows that the value holds that type. */
Expression *unbox(Checker *checker, Expression *value, const Type *type);
/* A name with the arguments of a generic's instance written out, or NULL if the function is none. */
const Syntax *written_arguments(Checker *checker, const Symbol *function);
/* A function that looks at its operand number `opened`, and calls what `function` means for the type in it. */
Symbol *dispatcher_of(Checker *checker, Symbol *function, const Type *receiver, uint32_t opened);
/* A static constant of whatever type the value holds. */
Expression *read_requirement(Checker *checker, Expression *value, const Symbol *constant, Location location);
Expression *check_type_test(Checker *checker, const Syntax *syntax);
Expression *create_dynamic_object(Checker *checker, const Syntax *call);
/* Gives every dispatcher a case for each type that has been boxed. Returns whether that added anything. */
bool extend_dispatchers(Checker *checker);
void check_existential_sizes(Checker *checker);

/* closure.c */

Expression *check_lambda(Checker *checker, const Syntax *syntax);
Expression *function_value(Checker *checker, Symbol *function, Location location);
/* `f<int>`, or NULL if that is no generic function. */
Expression *generic_function_value(Checker *checker, const Syntax *name);
/* A local of an enclosing function, as the lambda that is being checked sees it. */
Expression *capture(Checker *checker, Symbol *variable, Location location);

/* assembly.c */

Expression *check_assembly(Checker *checker, const Syntax *block);
Statement *check_native_body(Checker *checker, const Syntax *syntax);

/* pointer.c */

/* What `object.member` looks into: a buffer's contents, the value in a box, or what a pointer points to. */
Expression *object_for_member(Checker *checker, Expression *object, Name *member);
Expression *index_pointer(Checker *checker, Expression *pointer, Expression *index, Location location);
/* A pointer to the first element of an array whose size is not known. */
Expression *decay(Checker *checker, Expression *array);
Expression *follow_pointer(Checker *checker, Expression *pointer, Location location);
/* Whether a pointer is not null. Anything else is returned as it is. */
static inline Expression *truth_of(Checker *checker, Expression *value) {
    bool is_pointer = is_slang(checker) && type_is_buffer_pointer(value->type);
    return is_pointer ? cast(checker, value, type_scalar(checker->types, COMPONENT_BOOL)) : value;
}

/* A local that points to what has no address, such as another local, becomes a second name for that. */
void bind_local_pointer(Checker *checker, Symbol *variable);
Expression *address_of(Checker *checker, Expression *place, Location location);

/* statement.c */

/* NULL if HLSL's rule is Slang's too. */
Statement *check_slang_statement(Checker *checker, const Syntax *syntax);
/* `defer` takes the rest of its block along. */
Statement *check_defer(Checker *checker, const Syntax *syntax, const Syntax *rest);
/* Likewise the rest of its case. Moves the cursor to the last statement that it took. */
Statement *check_defer_in_case(Checker *checker, const Syntax **cursor);
void add_throw(Checker *checker, Sequence *sequence, Expression *error);

#endif
