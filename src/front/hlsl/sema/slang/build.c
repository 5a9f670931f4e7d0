/* Building the trees that Slang's features stand for. */
#include "front/hlsl/sema/slang/slang.h"

Syntax *known_syntax(Checker *checker, Expression *term) {
    Syntax *syntax = NEW(checker->arena, Syntax);
    *syntax = (Syntax){.kind = SYNTAX_KNOWN, .location = term->location, .known = term};
    return syntax;
}

Expression *type_term(Checker *checker, const Type *type, Location location) {
    return new_expression(checker, EXPRESSION_TYPE, type, location, 0);
}

Expression *new_composite(Checker *checker, const Type *type, Expression *const *members, uint32_t count,
                          Location location) {
    Expression *composite = new_expression(checker, EXPRESSION_COMPOSITE, type, location, count);
    for (uint32_t i = 0; i < count; i++)
        if (is_error(composite->operands[i] = members[i]))
            return checker->error;
    return composite;
}

Expression *zero_of(Checker *checker, const Type *type, Location location) {
    return type->kind == TYPE_SCALAR || type->kind == TYPE_ENUM ? new_literal(checker, type, 0, location)
                                                                : new_composite(checker, type, NULL, 0, location);
}

Expression *variable_expression(Checker *checker, Symbol *variable, Location location) {
    Expression *expression = new_expression(checker, EXPRESSION_VARIABLE, variable->type, location, 0);
    expression->symbol = variable;
    expression->is_writable = !(variable->modifiers & MODIFIER(CONST));
    return expression;
}

Statement *add_statement(Checker *checker, Sequence *sequence, StatementKind kind, Expression *expression,
                         Location location) {
    Statement *statement = new_statement(checker, kind, location);
    statement->expression = expression;
    *(sequence->last ? &sequence->last->next : &sequence->first) = statement;
    return sequence->last = statement;
}

void add_assignment(Checker *checker, Sequence *sequence, Expression *place, Expression *value) {
    note_write(checker, place);
    Expression *assignment = new_binary(checker, EXPRESSION_ASSIGN, place->type, place->location, place,
                                        convert(checker, value, place->type));
    assignment->is_writable = true;
    add_statement(checker, sequence, STATEMENT_EXPRESSION, assignment, place->location);
}

Expression *hold_value(Checker *checker, Sequence *sequence, Expression *value) {
    Symbol *variable = new_symbol(checker, SYMBOL_VARIABLE, intern(checker, "value"), value->location);
    variable->type = value->type;
    variable->initializer = value;
    add_statement(checker, sequence, STATEMENT_VARIABLE, NULL, value->location)->variable = variable;
    return variable_expression(checker, variable, value->location);
}

Expression *hold_place(Checker *checker, Sequence *sequence, Expression *place) {
    Expression *held = hold_value(checker, sequence, place);
    held->symbol->needs_reference = held->is_writable = place->is_writable;
    return held;
}

Expression *sequence_value(Checker *checker, const Sequence *sequence, Expression *result, Location location) {
    if (result && (!sequence->first || is_error(result)))
        return result;
    Expression *block =
        new_expression(checker, EXPRESSION_BLOCK, result ? result->type : void_of(checker), location, result != NULL);
    block->statements = sequence->first;
    if (result)
        block->operands[0] = result;
    return block;
}
