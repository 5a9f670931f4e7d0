/* Which modifiers each kind of declaration takes, and which go together. */
#include "front/hlsl/sema/rules.h"

#define SMOOTH (MODIFIER(LINEAR) | MODIFIER(NOPERSPECTIVE) | MODIFIER(CENTROID) | MODIFIER(SAMPLE) | MODIFIER(CENTER))
#define INTERPOLATIONS (SMOOTH | MODIFIER(NOINTERPOLATION))
#define PRIMITIVES (MODIFIER(POINT) | MODIFIER(LINE) | MODIFIER(TRIANGLE) | MODIFIER(LINEADJ) | MODIFIER(TRIANGLEADJ))
#define MESH_ROLES (MESH_OUTPUT_MODIFIERS | MODIFIER(PAYLOAD))
#define OF_PARAMETERS (MODIFIER(IN) | MODIFIER(OUT) | MODIFIER(INOUT) | PRIMITIVES | MESH_ROLES)
#define OF_GLOBALS (MODIFIER(UNIFORM) | MODIFIER(GROUPSHARED) | MODIFIER(SHARED))
#define OF_FUNCTIONS (MODIFIER(INLINE) | MODIFIER(EXPORT))

/* variable.c has those that would leave a variable's storage unclear. */
static const struct {
    const char *name;
    Modifiers refused;
} kinds[] = {
    [DECLARED_GLOBAL] = {"global", INTERPOLATIONS | PRIMITIVES | MESH_ROLES | MODIFIER(VOLATILE)},
    [DECLARED_LOCAL] = {"local variable", INTERPOLATIONS | PRIMITIVES | MESH_ROLES},
    [DECLARED_FIELD] = {"field", OF_PARAMETERS | OF_GLOBALS | OF_FUNCTIONS | MODIFIER(CONST) | MODIFIER(EXTERN) |
                                     MODIFIER(VOLATILE)},
    [DECLARED_PARAMETER] = {"parameter",
                            OF_FUNCTIONS | MODIFIER(STATIC) | MODIFIER(EXTERN) | MODIFIER(SHARED) | MODIFIER(VOLATILE)},
    [DECLARED_FUNCTION] = {"function", OF_PARAMETERS | OF_GLOBALS | MODIFIER(CONST) | MODIFIER(VOLATILE)},
    [DECLARED_METHOD] = {"method", OF_PARAMETERS | OF_GLOBALS | INTERPOLATIONS | MODIFIER(EXPORT) | MODIFIER(EXTERN) |
                                       MODIFIER(VOLATILE)},
    [DECLARED_TYPEDEF] = {"typedef", OF_PARAMETERS | OF_GLOBALS | OF_FUNCTIONS | INTERPOLATIONS | MODIFIER(STATIC) |
                                         MODIFIER(EXTERN)},
};

/* None of one set goes with another word of the other. */
static const Modifiers conflicts[][2] = {
    {MODIFIER(STATIC), MODIFIER(SHARED) | MODIFIER(EXPORT)},
    {MODIFIER(EXTERN), MODIFIER(GROUPSHARED)},
    {MODIFIER(UNIFORM), MODIFIER(OUT) | INTERPOLATIONS | PRIMITIVES},
    {MODIFIER(NOINTERPOLATION), SMOOTH},
    {MODIFIER(SNORM), MODIFIER(UNORM)},
    {PRIMITIVES, PRIMITIVES | INTERPOLATIONS},
    {MESH_ROLES, MESH_ROLES},
};

/* `inout` comes with `in` and `out`, and is the last of the three. */
static Keyword last_of(Modifiers modifiers) {
    Keyword keyword = KEYWORD_FIRST_CONTEXTUAL - 1;
    while (!(modifiers >> keyword & 1))
        keyword--;
    return keyword;
}

static void vet_conflicts(Checker *checker, Modifiers modifiers, Location location) {
    for (size_t i = 0; i < COUNT_OF(conflicts); i++) {
        if (!(modifiers & conflicts[i][0]))
            continue;
        Keyword one = last_of(modifiers & conflicts[i][0]);
        Modifiers others = modifiers & conflicts[i][1] & ~(UINT64_C(1) << one);
        if (others)
            FORBID(checker, location, "'%s' does not go with '%s'", keyword_spelling(one),
                   keyword_spelling(last_of(others)));
    }
}

void vet_modifiers(Checker *checker, const Declaration *declaration, const Type *type, Declared declared) {
    Modifiers modifiers = declaration->modifiers;
    Location location = declaration->location;
    bool is_alone = !(modifiers & (modifiers - 1));
    if (modifiers & kinds[declared].refused)
        FORBID(checker, location, "a %s cannot be '%s'", kinds[declared].name,
               keyword_spelling(last_of(modifiers & kinds[declared].refused)));
    else if (!is_alone)
        vet_conflicts(checker, modifiers, location);
    type = type_without_arrays(type);
    if (modifiers & (MODIFIER(SNORM) | MODIFIER(UNORM)) && type->kind != TYPE_ERROR &&
        !(type_is_numeric(type) && component_is_float(type->component)))
        FORBID(checker, location, "only floats can be snorm or unorm, not '%s'", name_of(checker, type));
    if (declared == DECLARED_METHOD && modifiers & MODIFIER(STATIC) && modifiers & MODIFIER(CONST))
        FORBID(checker, location, "a static method cannot be 'const'");
    if (declared == DECLARED_PARAMETER && modifiers & MODIFIER(PAYLOAD) && !(modifiers & MODIFIER(IN)))
        FORBID(checker, location, "a mesh shader's payload must be an 'in' parameter");
}
