/* Words with a meaning of their own. Name.keyword holds a Keyword. */
#ifndef FRONT_HLSL_SYNTAX_KEYWORDS_H
#define FRONT_HLSL_SYNTAX_KEYWORDS_H

#include <stdint.h>

/* clang-format off */
#define KEYWORDS(X) \
    X(BREAK, "break") X(CASE, "case") X(CBUFFER, "cbuffer") X(CLASS, "class") X(CONTINUE, "continue") \
    X(DEFAULT, "default") X(DISCARD, "discard") X(DO, "do") X(ELSE, "else") X(ENUM, "enum") X(FALSE, "false") \
    X(FOR, "for") X(IF, "if") X(INTERFACE, "interface") X(NAMESPACE, "namespace") X(OPERATOR, "operator") \
    X(PACKOFFSET, "packoffset") X(REGISTER, "register") X(RETURN, "return") X(SAMPLER_STATE, "sampler_state") \
    X(SIZEOF, "sizeof") X(STATIC_ASSERT, "_Static_assert") X(STRUCT, "struct") X(SWITCH, "switch") \
    X(TBUFFER, "tbuffer") X(TEMPLATE, "template") X(THIS, "this") X(TRUE, "true") X(TYPEDEF, "typedef") \
    X(TYPENAME, "typename") X(USING, "using") X(WHILE, "while") X(DECLTYPE, "__decltype")

/* A modifier is one only before another word, so `sample` and `line` are still good names. */
#define MODIFIERS(X) \
    X(CONST, "const") X(STATIC, "static") X(EXTERN, "extern") X(UNIFORM, "uniform") X(GROUPSHARED, "groupshared") \
    X(SHARED, "shared") X(VOLATILE, "volatile") X(INLINE, "inline") X(EXPORT, "export") X(PRECISE, "precise") \
    X(IN, "in") X(OUT, "out") X(INOUT, "inout") X(ROW_MAJOR, "row_major") X(COLUMN_MAJOR, "column_major") \
    X(SNORM, "snorm") X(UNORM, "unorm") X(UNSIGNED, "unsigned") X(GLOBALLYCOHERENT, "globallycoherent") \
    X(REORDERCOHERENT, "reordercoherent") X(LINEAR, "linear") X(NOINTERPOLATION, "nointerpolation") \
    X(NOPERSPECTIVE, "noperspective") X(CENTROID, "centroid") X(SAMPLE, "sample") X(CENTER, "center") \
    X(POINT, "point") X(LINE, "line") X(TRIANGLE, "triangle") X(LINEADJ, "lineadj") X(TRIANGLEADJ, "triangleadj") \
    X(VERTICES, "vertices") X(PRIMITIVES, "primitives") X(INDICES, "indices") X(PAYLOAD, "payload")

#define SLANG_MODIFIERS(X) \
    X(PUBLIC, "public") X(INTERNAL, "internal") X(PRIVATE, "private") X(OVERRIDE, "override") X(NO_DIFF, "no_diff") \
    X(CONSTEXPR, "constexpr") X(CONSTANT_REFERENCE, "__constref") X(REFERENCE, "__ref") X(DYN, "dyn") X(SOME, "some") \
    X(EXPORTED, "__exported") X(PREFIX, "__prefix") X(POSTFIX, "__postfix")

/* These too are good names, wherever they cannot have their own meaning. */
#define SLANG_WORDS(X) \
    X(AS, "as") X(ASSOCIATEDTYPE, "associatedtype") X(CATCH, "catch") X(DEFER, "defer") X(EACH, "each") \
    X(EXPAND, "expand") X(EXTENSION, "extension") X(FUNC, "func") X(FUNCTYPE, "functype") X(GENERIC, "__generic") \
    X(IGNORED_BLOCK, "__ignored_block") X(IMPLEMENTING, "implementing") X(IMPLICIT, "implicit") \
    X(IMPLICIT_CONVERSION, "__implicit_conversion") X(IMPORT, "import") X(INCLUDE, "__include") X(INIT, "__init") \
    X(INTRINSIC_OP, "__intrinsic_op") X(IS, "is") X(LET, "let") X(MODULE, "module") X(OPTIONAL, "optional") X(PROPERTY, "property") \
    X(SUBSCRIPT, "__subscript") X(THROW, "throw") X(THROWS, "throws") X(TRANSPARENT_BLOCK, "__transparent_block") \
    X(STAGE_SWITCH, "__stage_switch") X(SPIRV_ASM, "spirv_asm") X(INTRINSIC_ASM, "__intrinsic_asm") X(STATIC_FOR, "$for") X(TARGET_SWITCH, "__target_switch") \
    X(TRY, "try") X(TYPEALIAS, "typealias") X(VAR, "var") X(WHERE, "where")

typedef enum Keyword {
    KEYWORD_NONE,
#define X(identifier, spelling) KEYWORD_##identifier,
    MODIFIERS(X)
    SLANG_MODIFIERS(X)
    KEYWORD_FIRST_CONTEXTUAL,
    SLANG_WORDS(X)
    KEYWORD_FIRST_RESERVED,
    KEYWORDS(X)
#undef X
    KEYWORD_COUNT
} Keyword;
/* clang-format on */

/* One bit for each modifier. */
typedef uint64_t Modifiers;
#define MODIFIER(identifier) (UINT64_C(1) << KEYWORD_##identifier)

#define MESH_OUTPUT_MODIFIERS (MODIFIER(VERTICES) | MODIFIER(PRIMITIVES) | MODIFIER(INDICES))

#define ACCESS_MODIFIERS (MODIFIER(PUBLIC) | MODIFIER(INTERNAL) | MODIFIER(PRIVATE))

/* Not a word: matrices are row-major by default where the type was written. */
#define MODIFIER_PACKED_BY_ROW MODIFIER(NONE)

/* NULL for the values that are no word. */
const char *keyword_spelling(Keyword keyword);

#endif
