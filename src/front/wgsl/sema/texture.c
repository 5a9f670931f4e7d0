/* The overloads of the built-in functions on textures. */
#include "front/wgsl/sema/checker.h"

enum { MOST_ARGUMENTS = 7, LEAST_OFFSET = -8, GREATEST_OFFSET = 7 };

static bool is_among(char letter, const char *first, const char *end) {
    return memchr(first, letter, (size_t)(end - first)) != NULL;
}

static bool takes_texture(const char *first, const char *end, const Type *texture) {
    char shape = (texture->is_arrayed ? " a k" : "123c")[texture->shape];
    return is_among(shape, first, end) &&
           (is_among((char)texture->variety, first, end) ||
            (texture->variety == VARIETY_SAMPLED && texture->scalar == SCALAR_F32 && is_among('f', first, end)) ||
            (texture->access & ACCESS_READ && is_among('r', first, end)) ||
            (texture->access & ACCESS_WRITE && is_among('w', first, end)));
}

/* NULL if the argument cannot have that role. */
static const Type *parameter_type(Checker *checker, char role, const Type *texture, const Type *argument) {
    uint32_t dimensions = texture_dimensions(texture->shape);
    ScalarKind integer = argument->scalar == SCALAR_U32 ? SCALAR_U32 : SCALAR_I32;
    switch (role) {
    case 't': return texture;
    case 's':
    case 'z':
        return argument->kind == TYPE_SAMPLER && (argument->variety == VARIETY_COMPARISON) == (role == 'z') ? argument
                                                                                                            : NULL;
    case 'c':
    case 'x':
    case 'y': return vector_of(checker, SCALAR_F32, dimensions);
    case 'p': return vector_of(checker, integer, dimensions);
    case 'o': return vector_of(checker, SCALAR_I32, dimensions);
    case 'v': return vector_of(checker, texture->scalar, 4);
    case 'L':
    case 'b':
    case 'r': return scalar_of(checker, SCALAR_F32);
    default: return scalar_of(checker, integer);
    }
}

static void check_constant(Checker *checker, const Expression *argument, const char *subject, int least, int greatest) {
    for (uint32_t i = 0; i < argument->type->count; i++) {
        int64_t number = is_constant(argument) ? (int64_t)component_of(argument, i) : INT64_MAX;
        if (number < least || number > greatest)
            REFUSE(checker, argument->location, "%s must be a constant from %d to %d", subject, least, greatest);
    }
}

static const Type *result_type(Checker *checker, char letter, const Type *texture) {
    switch (letter) {
    case '4': return vector_of(checker, texture->scalar, 4);
    case 'f': return scalar_of(checker, SCALAR_F32);
    case 'u': return scalar_of(checker, SCALAR_U32);
    case 'D':
        return vector_of(checker, SCALAR_U32, texture->shape == SHAPE_CUBE ? 2 : texture_dimensions(texture->shape));
    default: return NULL;
    }
}

bool wgsl_match_texture_builtin(Checker *checker, Expression *call, const char *overload) {
    const char *letter = strchr(overload, ':');
    uint32_t texture_index = letter[1] == 'g', count = 0;
    const Type *texture = texture_index < call->count ? call->operands[texture_index]->type : NULL;
    if (!texture || texture->kind != TYPE_TEXTURE || !takes_texture(overload, letter, texture))
        return false;
    char roles[MOST_ARGUMENTS + 1] = {0};
    bool may_have_offset = texture->shape == SHAPE_2D || texture->shape == SHAPE_3D;
    while (*++letter != '>')
        if (*letter == 'a' ? texture->is_arrayed : *letter != 'o' || (may_have_offset && count < call->count))
            roles[count++] = *letter;
    if (count != call->count)
        return false;
    const Type *parameters[MOST_ARGUMENTS];
    for (uint32_t i = 0; i < count; i++) {
        parameters[i] = parameter_type(checker, roles[i], texture, call->operands[i]->type);
        if (!parameters[i] || !wgsl_converts(checker, call->operands[i]->type, parameters[i]))
            return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        wgsl_convert(checker, call->operands[i], parameters[i]);
        if (roles[i] == 'o')
            check_constant(checker, call->operands[i], "an offset", LEAST_OFFSET, GREATEST_OFFSET);
        else if (roles[i] == 'g')
            check_constant(checker, call->operands[i], "the component", 0, 3);
    }
    call->type = result_type(checker, letter[1], texture);
    call->signature = arena_copy(checker->arena, roles, sizeof roles);
    return true;
}
