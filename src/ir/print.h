/* A module as text, in the form that docs/ir.md describes and ir_parse_module reads. */
#ifndef IR_PRINT_H
#define IR_PRINT_H

#include "ir/ir.h"

void ir_print_module(Text *text, const IrModule *module);

/* The words of the text form. Each list ends in NULL; those of flags are by bit. */
extern const char *const ir_space_words[],
    *const ir_role_words[], *const ir_flag_words[], *const ir_passing_words[], *const ir_derivative_flag_words[],
                                                                                   *const ir_direction_words[];
extern const char *const ir_resource_words[], *const ir_shape_words[], *const ir_order_words[];
extern const char *const ir_resource_flag_words[], *const ir_binding_flag_words[], *const ir_matrix_use_words[];

static inline bool ir_is_word_character(char character) {
    return is_digit(character) || (to_lower(character) >= 'a' && to_lower(character) <= 'z') || character == '_' ||
           character == '.';
}

#endif
