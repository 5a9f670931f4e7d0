/* Runs the part of the IR that computes, branches, calls and uses memory, as the specification reads. It shares nothing
 * with the folder or the passes but scalar arithmetic. */
#ifndef TESTS_UNIT_IR_INTERPRETER_H
#define TESTS_UNIT_IR_INTERPRETER_H

#include "check.h"
#include "ir/builder.h"

/* A scalar has a number and a composite has members. A pointer, and a handle, has the cell that it leads to. */
typedef struct Cell {
    Number number;
    struct Cell *members;
    uint32_t count;
} Cell;

typedef struct Machine {
    Arena *arena;
    Cell *values, *globals; /* By id. */
    Cell *carried;          /* The operands of the last terminator. */
} Machine;

static Cell new_composite(Machine *machine, uint32_t count) {
    return (Cell){.members = NEW_ARRAY(machine->arena, Cell, count), .count = count};
}

static Cell filled_cell(Machine *machine, const IrType *type, Number number) {
    if (!ir_type_is_composite(type))
        return (Cell){.number = type->kind == IR_TYPE_SCALAR ? number_from_bits(type->scalar, number) : 0};
    Cell cell = new_composite(machine, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        cell.members[i] = filled_cell(machine, ir_type_member(type, i), number);
    return cell;
}

static Cell copy_cell(Machine *machine, Cell cell) {
    Cell copy = cell.count ? new_composite(machine, cell.count) : cell;
    for (uint32_t i = 0; i < cell.count; i++)
        copy.members[i] = copy_cell(machine, cell.members[i]);
    return copy;
}

static void store_cell(Cell *place, Cell cell) {
    if (!cell.count)
        *place = cell;
    for (uint32_t i = 0; i < cell.count; i++)
        store_cell(&place->members[i], cell.members[i]);
}

static Cell *member_cell(Cell composite, Number index) {
    CHECK(index < composite.count);
    return &composite.members[index];
}

enum { UNDEFINED_BITS = 0x0BADF00D };

static Cell value_of(Machine *machine, const IrValue *value) {
    if (value->op == IR_GLOBAL)
        return (Cell){.members = &machine->globals[value->global->id]};
    if (value->op == IR_ZERO || value->op == IR_UNDEFINED)
        return filled_cell(machine, value->type, value->op == IR_ZERO ? 0 : UNDEFINED_BITS);
    if (value->op != IR_CONSTANT)
        return machine->values[value->id];
    Cell cell = new_composite(machine, value->operand_count);
    cell.number = value->number;
    for (uint32_t i = 0; i < cell.count; i++)
        cell.members[i] = value_of(machine, value->operands[i]);
    return cell;
}

static Cell *operands_of(Machine *machine, const IrValue *instruction) {
    Cell *operands = NEW_ARRAY(machine->arena, Cell, instruction->operand_count + 1);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        operands[i] = value_of(machine, instruction->operands[i]);
    return operands;
}

static Cell compute_each(Machine *machine, const IrValue *instruction, const Cell *operands) {
    Cell result = new_composite(machine, operands[0].count);
    for (uint32_t i = 0; i < ir_type_width(instruction->type); i++) {
        Number in[3] = {0}, *out = result.count ? &result.members[i].number : &result.number;
        for (uint32_t j = 0; j < instruction->operand_count; j++)
            in[j] = result.count ? operands[j].members[i].number : operands[j].number;
        ScalarKind kind = instruction->operands[0]->type->scalar;
        if (instruction->op == IR_SELECT)
            *out = in[0] ? in[1] : in[2];
        else if (instruction->op == IR_CONVERT)
            *out = number_convert(kind, instruction->type->scalar, in[0]);
        else
            CHECK(number_apply(ir_op_info[instruction->op].folding, kind, in[0], in[1], out));
    }
    return result;
}

static Cell with_member(Machine *machine, Cell composite, Number index, Cell member) {
    Cell copy = copy_cell(machine, composite);
    *member_cell(copy, index) = member;
    return copy;
}

static Cell shuffle(Machine *machine, const IrValue *instruction, const Cell *operands) {
    Cell result = new_composite(machine, instruction->type->count);
    for (uint32_t i = 0; i < result.count; i++) {
        uint32_t pick = (uint8_t)(instruction->immediate >> 8 * i), split = operands[0].count;
        result.members[i] = pick < split ? operands[0].members[pick] : *member_cell(operands[1], pick - split);
    }
    return result;
}

static const IrValue *run_region(Machine *machine, const IrRegion *region, const Cell *arguments);

static Cell compute(Machine *machine, const IrValue *instruction) {
    Cell *operands = operands_of(machine, instruction);
    switch (instruction->op) {
    case IR_VARIABLE:
        operands[0] = filled_cell(machine, instruction->type->element, UNDEFINED_BITS);
        return (Cell){.members = operands};
    case IR_ACCESS: return (Cell){.members = member_cell(*operands[0].members, operands[1].number)};
    case IR_LOAD: return copy_cell(machine, *operands[0].members);
    case IR_STORE: store_cell(operands[0].members, operands[1]); return (Cell){0};
    case IR_CALL: run_region(machine, &instruction->callee->body, operands); return machine->carried[0];
    case IR_CONSTRUCT: return (Cell){.members = operands, .count = instruction->operand_count};
    case IR_EXTRACT: return *member_cell(operands[0], instruction->immediate);
    case IR_EXTRACT_DYNAMIC: return *member_cell(operands[0], operands[1].number);
    case IR_INSERT: return with_member(machine, operands[0], instruction->immediate, operands[1]);
    case IR_INSERT_DYNAMIC: return with_member(machine, operands[0], operands[1].number, operands[2]);
    case IR_SHUFFLE: return shuffle(machine, instruction, operands);
    case IR_BUFFER_POINTER:
    case IR_PRECISE:
    case IR_NON_UNIFORM: return operands[0];
    default: CHECK(ir_has_trait(instruction, IR_TRAIT_EACH)); return compute_each(machine, instruction, operands);
    }
}

static uint32_t first_region(const IrValue *control, Number selector) {
    uint32_t chosen = control->op == IR_IF && !selector ? IR_ELSE : 0;
    for (uint32_t i = 0; control->op == IR_SWITCH && i < control->control->region_count; i++) {
        ARRAY_EACH (j, ir_region(control, i)->labels)
            if (ir_region(control, i)->labels.items[j] == selector)
                return i;
        chosen = ir_region(control, i)->is_default ? i : chosen;
    }
    return chosen;
}

static void receive(Machine *machine, IrValueList receivers, const Cell *cells) {
    ARRAY_EACH (i, receivers)
        machine->values[receivers.items[i]->id] = cells[i];
}

/* Returns a terminator that leads further out, or NULL. */
static const IrValue *run_control(Machine *machine, const IrValue *control) {
    const Cell *arguments = operands_of(machine, control);
    uint32_t index = first_region(control, arguments[0].number);
    for (arguments += control->op == IR_SWITCH;; arguments = machine->carried) {
        const IrValue *end = run_region(machine, ir_region(control, index), arguments);
        if (end->target != control)
            return end;
        if (end->op == IR_EXIT) {
            receive(machine, control->control->results, machine->carried);
            return NULL;
        }
        index = end->op == IR_REPEAT ? IR_BODY : index + 1;
    }
}

/* Returns the terminator by which it ends. */
static const IrValue *run_region(Machine *machine, const IrRegion *region, const Cell *arguments) {
    receive(machine, region->parameters, arguments);
    for (const IrValue *instruction = region->first;; instruction = instruction->next) {
        if (ir_has_trait(instruction, IR_TRAIT_ENDS)) {
            CHECK(instruction->op != IR_UNREACHABLE);
            machine->carried = operands_of(machine, instruction);
            return instruction;
        }
        if (!ir_has_trait(instruction, IR_TRAIT_CONTROL)) {
            machine->values[instruction->id] = compute(machine, instruction);
            continue;
        }
        const IrValue *end = run_control(machine, instruction);
        if (end)
            return end;
    }
}

#endif
