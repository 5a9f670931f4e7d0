/* Random structured programs write the same to their buffers before and after the shared passes, and their text reads
 * back as it was printed. An argument gives another number of programs to try. */
#include "ir/parse.h"
#include "ir/print.h"
#include "ir/rewrite.h"
#include "ir/verify.h"
#include "ir/walk.h"
#include "ir_interpreter.h"
#include "pass/legalize/legalize.h"
#include "pass/pipeline.h"

enum { PROGRAM_COUNT = 200, BUFFER_LENGTH = 8, FUNCTION_COUNT = 4, DEEPEST_STATEMENT = 3 };

enum { U32, I32, BOOL, PAIR, QUAD, MATRIX, ARRAY, RECORD, RECORDS, HANDLE, HANDLES, BUNDLE, TYPE_COUNT };

typedef struct Generator {
    uint64_t seed;
    IrModule *module;
    IrBuilder builder;
    const IrType *types[TYPE_COUNT];
    IrGlobal *buffers[2], *buffer_array, *constants;
    IrFunction *function;
    IrValueList values, places, targets; /* In scope. */
    uint32_t depth;
} Generator;

static uint32_t pick(Generator *generator, uint32_t count) {
    return random_below(&generator->seed, count);
}

static IrValue *number(Generator *generator, uint32_t value) {
    return ir_constant_u32(generator->module, value);
}

/* Past the folder, so that the interpreter sees the operation as it is written. */
static IrValue *emit(Generator *generator, IrOp op, const IrType *type, uint64_t immediate, IrValue *const *operands,
                     uint32_t count) {
    IrValue *instruction = ir_value_create(generator->module, op, type, 0);
    instruction->immediate = immediate;
    ir_add_operands(generator->module, instruction, operands, count);
    ir_append(&generator->builder, instruction);
    if (!type->holds_resource)
        ARRAY_PUSH(generator->module->arena, generator->values, instruction);
    return instruction;
}

static IrValue *value(Generator *generator, const IrType *type, uint32_t budget);

static IrValue *index_below(Generator *generator, uint32_t count, uint32_t budget) {
    if (pick(generator, 4))
        return number(generator, pick(generator, count));
    return ir_binary(&generator->builder, IR_REMAINDER, value(generator, generator->types[U32], budget),
                     number(generator, count));
}

static bool contains(const IrType *whole, const IrType *part) {
    for (uint32_t i = 0; whole != part && ir_type_is_composite(whole) && i < whole->count; i++)
        if (contains(ir_type_member(whole, i), part))
            return true;
    return whole == part;
}

static uint32_t member_with(Generator *generator, const IrType *whole, const IrType *part) {
    uint32_t index = pick(generator, whole->count);
    while (!contains(ir_type_member(whole, index), part))
        index = (index + 1) % whole->count;
    return index;
}

static IrValue *narrow(Generator *generator, IrValue *pointer, const IrType *type, uint32_t budget) {
    for (const IrType *whole; (whole = pointer->type->element) != type;) {
        IrValue *index = whole->kind == IR_TYPE_STRUCT ? number(generator, member_with(generator, whole, type))
                                                       : index_below(generator, whole->count, budget);
        pointer = ir_access(&generator->builder, pointer, index);
    }
    return pointer;
}

static IrValue *buffer_pointer(Generator *generator, IrValue *handle) {
    const IrType *type = ir_type_pointer(generator->module, handle->type->element);
    return IR_BUILD(&generator->builder, IR_BUFFER_POINTER, type, 0, handle);
}

/* Something that can be written and holds the type, or NULL. */
static IrValue *place(Generator *generator, const IrType *type, uint32_t budget) {
    const IrType *handle = generator->types[HANDLE];
    if (contains(handle->element, type) && !pick(generator, 3))
        return narrow(generator, buffer_pointer(generator, value(generator, handle, budget)), type, budget);
    for (uint32_t attempt = 0; attempt < 8 && generator->places.count; attempt++) {
        IrValue *pointer = generator->places.items[pick(generator, generator->places.count)];
        if (contains(pointer->type->element, type))
            return narrow(generator, pointer, type, budget);
    }
    return NULL;
}

static IrValue *leaf(Generator *generator, const IrType *type) {
    static const uint32_t numbers[] = {0, 0, 1, 1, 2, 3, 7, 0x80000000, 0xFFFFFFFF, 40503};
    if (type->kind == IR_TYPE_RESOURCE)
        return ir_load(&generator->builder, pick(generator, 2)
                                                ? generator->buffers[pick(generator, 2)]->pointer
                                                : narrow(generator, generator->buffer_array->pointer, type, 0));
    if (type->kind == IR_TYPE_SCALAR)
        return ir_constant(generator->module, type->scalar, numbers[pick(generator, COUNT_OF(numbers))]);
    IrValue *members[BUFFER_LENGTH];
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = leaf(generator, ir_type_member(type, i));
    return ir_construct(&generator->builder, type, members);
}

static IrValue *earlier_value(Generator *generator, const IrType *type) {
    for (uint32_t back = pick(generator, 4) + 1; back <= generator->values.count && back < 16; back++)
        if (generator->values.items[generator->values.count - back]->type == type)
            return generator->values.items[generator->values.count - back];
    return leaf(generator, type);
}

static IrValue *arithmetic(Generator *generator, const IrType *type, uint32_t budget) {
    static const IrOp ops[] = {IR_AND, IR_OR,       IR_XOR,      IR_NOT,     IR_ADD,
                               IR_ADD, IR_SUBTRACT, IR_MULTIPLY, IR_MINIMUM, IR_NEGATE};
    static const ScalarKind kinds[] = {SCALAR_U32, SCALAR_I32, SCALAR_BOOL, SCALAR_I16, SCALAR_U64};
    bool is_bool = type->scalar == SCALAR_BOOL;
    IrOp op = ops[pick(generator, is_bool ? 4 : COUNT_OF(ops))];
    const IrType *operand_type = type;
    if (is_bool && pick(generator, 3)) {
        op = IR_EQUAL + pick(generator, 6);
        operand_type = ir_type_with_scalar(generator->module, type, kinds[pick(generator, 2)]);
    } else if (!pick(generator, 5)) {
        op = pick(generator, 2) ? IR_SELECT : IR_CONVERT;
        ScalarKind kind = op == IR_SELECT ? SCALAR_BOOL : kinds[pick(generator, COUNT_OF(kinds))];
        operand_type = ir_type_with_scalar(generator->module, type, kind);
    }
    IrValue *operands[3];
    uint32_t count = (uint32_t)ir_op_info[op].operand_count;
    for (uint32_t i = 0; i < count; i++)
        operands[i] = value(generator, i && op == IR_SELECT ? type : operand_type, budget);
    return emit(generator, op, type, 0, operands, count);
}

static IrValue *composite(Generator *generator, const IrType *type, uint32_t budget) {
    IrValue *operands[BUFFER_LENGTH];
    uint32_t form = pick(generator, 3), index = pick(generator, type->count);
    if (form == 0 && type->kind == IR_TYPE_VECTOR) {
        uint64_t picks = 0;
        for (uint32_t i = 0; i < 2; i++)
            operands[i] =
                value(generator, ir_type_vector(generator->module, type->scalar, 2 + 2 * pick(generator, 2)), budget);
        for (uint32_t i = 0; i < type->count; i++)
            picks |= (uint64_t)pick(generator, operands[0]->type->count + operands[1]->type->count) << 8 * i;
        return emit(generator, IR_SHUFFLE, type, picks, operands, 2);
    }
    if (form == 1 && !type->holds_resource) {
        operands[0] = value(generator, type, budget);
        operands[1] = value(generator, ir_type_member(type, index), budget);
        return emit(generator, IR_INSERT, type, index, operands, 2);
    }
    for (uint32_t i = 0; i < type->count; i++)
        operands[i] = value(generator, ir_type_member(type, i), budget / 2);
    return emit(generator, IR_CONSTRUCT, type, 0, operands, type->count);
}

static IrValue *member(Generator *generator, const IrType *type, uint32_t budget) {
    for (uint32_t attempt = 0; attempt < 16; attempt++) {
        const IrType *whole = generator->types[pick(generator, TYPE_COUNT)];
        uint32_t index = ir_type_is_composite(whole) ? pick(generator, whole->count) : 0;
        if (ir_type_is_composite(whole) && ir_type_member(whole, index) == type)
            return emit(generator, IR_EXTRACT, type, index, (IrValue *[]){value(generator, whole, budget)}, 1);
    }
    return leaf(generator, type);
}

static IrValue *value(Generator *generator, const IrType *type, uint32_t budget) {
    uint32_t form = pick(generator, budget ? 12 : 4);
    IrValue *pointer = form < 2 || form == 4 ? place(generator, type, budget / 2) : NULL;
    if (pointer)
        return emit(generator, IR_LOAD, type, 0, &pointer, 1);
    if (form < 4)
        return form == 3 ? leaf(generator, type) : earlier_value(generator, type);
    if (form == 5 && contains(generator->constants->field.type->element, type)) {
        pointer = buffer_pointer(generator, ir_load(&generator->builder, generator->constants->pointer));
        return ir_load(&generator->builder, narrow(generator, pointer, type, budget - 1));
    }
    if (form < 8 || type->kind == IR_TYPE_RESOURCE)
        return member(generator, type, budget - 1);
    bool computes = type->kind == IR_TYPE_SCALAR || (type->kind == IR_TYPE_VECTOR && form == 8);
    return computes ? arithmetic(generator, type, budget - 1) : composite(generator, type, budget - 1);
}

static const IrType *any_type(Generator *generator) {
    return generator->types[pick(generator, 2) ? U32 : pick(generator, TYPE_COUNT)];
}

static IrValue *declare(Generator *generator, const IrType *type) {
    IrValue *initial = value(generator, type, 2), *variable = ir_variable(&generator->builder, type, NULL);
    ir_store(&generator->builder, variable, initial);
    ARRAY_PUSH(generator->module->arena, generator->places, variable);
    return variable;
}

static void jump(Generator *generator, IrOp op, IrValue *target) {
    const IrType *type = target ? ir_type_void(generator->module) : generator->function->result;
    if (target && op == IR_EXIT && target->control->results.count)
        type = target->control->results.items[0]->type;
    IrValue *carried = type->kind == IR_TYPE_VOID ? NULL : value(generator, type, 1);
    ir_terminate(&generator->builder, op, target, &carried, carried != NULL);
}

static void statements(Generator *generator);

static void fill_region(Generator *generator, IrValue *control, uint32_t index, IrOp usual_end) {
    Generator outer = *generator;
    generator->builder.region = ir_region(control, index);
    generator->depth++;
    ARRAY_PUSH(generator->module->arena, generator->targets, control);
    statements(generator);
    IrValue *target = generator->targets.items[pick(generator, generator->targets.count)];
    if (pick(generator, control->op == IR_IF ? 3 : 12))
        jump(generator, usual_end, control);
    else if (!pick(generator, 3))
        jump(generator, IR_RETURN, NULL);
    else
        jump(generator, target->op == IR_LOOP && pick(generator, 2) ? IR_CONTINUE : IR_EXIT, target);
    generator->builder.region = outer.builder.region;
    generator->depth--;
    generator->values.count = outer.values.count;
    generator->places.count = outer.places.count;
    generator->targets.count--;
}

static void branch(Generator *generator, IrOp op) {
    IrValue *selector = op == IR_IF ? value(generator, generator->types[BOOL], 3) : index_below(generator, 4, 2);
    if (op == IR_SWITCH && pick(generator, 2))
        selector = ir_binary(&generator->builder, IR_AND, value(generator, selector->type, 2), number(generator, 3));
    uint32_t count = op == IR_BLOCK ? 1 : op == IR_IF ? 2 : 3, fallback = pick(generator, count);
    IrValue *control = ir_control(&generator->builder, op, count, &selector, op != IR_BLOCK);
    IrValue *result = pick(generator, 3) ? NULL : ir_add_result(generator->module, control, any_type(generator));
    for (uint32_t i = 0; i < count; i++) {
        if (op == IR_SWITCH) {
            ir_region(control, i)->is_default = i == fallback;
            ARRAY_PUSH(generator->module->arena, ir_region(control, i)->labels, i);
        }
        fill_region(generator, control, i,
                    op == IR_SWITCH && i + 1 < count && pick(generator, 2) ? IR_FALLTHROUGH : IR_EXIT);
    }
    if (result)
        ARRAY_PUSH(generator->module->arena, generator->values, result);
}

/* A `for` loop, whose counter nothing else writes. */
static void loop(Generator *generator) {
    IrBuilder *builder = &generator->builder;
    IrRegion *outer = builder->region;
    IrValue *bound = index_below(generator, 4, 2), *counter = ir_variable(builder, bound->type, NULL);
    ir_store(builder, counter, number(generator, 0));
    IrValue *control = ir_control(builder, IR_LOOP, 2, NULL, 0);
    control->flags = pick(generator, 2) ? IR_FLAG_UNROLL : 0;
    builder->region = ir_region(control, IR_BODY);
    IrValue *count = emit(generator, IR_LOAD, bound->type, 0, &counter, 1);
    IrValue *test = ir_control(builder, IR_IF, 2, (IrValue *[]){ir_compare(builder, IR_LESS, count, bound)}, 1);
    for (uint32_t i = IR_THEN; i <= IR_ELSE; i++) {
        builder->region = ir_region(test, i);
        jump(generator, IR_EXIT, i == IR_THEN ? test : control);
    }
    fill_region(generator, control, IR_BODY, IR_CONTINUE);
    generator->values.count--;
    builder->region = ir_region(control, IR_CONTINUING);
    ir_store(builder, counter, ir_binary(builder, IR_ADD, ir_load(builder, counter), number(generator, 1)));
    jump(generator, IR_REPEAT, control);
    builder->region = outer;
}

static void call(Generator *generator) {
    IrFunction *callee = generator->module->functions.items[pick(generator, generator->function->id)];
    IrValue *arguments[2];
    arguments[0] = value(generator, callee->body.parameters.items[0]->type, 2);
    arguments[1] = declare(generator, callee->body.parameters.items[1]->type->element);
    IrValue *result = ir_call(&generator->builder, callee, arguments);
    ARRAY_PUSH(generator->module->arena, generator->values, result);
}

static void statements(Generator *generator) {
    for (uint32_t count = generator->depth ? pick(generator, 4) : 8; count; count--) {
        uint32_t form = pick(generator, generator->depth < DEEPEST_STATEMENT ? 13 : 7);
        const IrType *type = any_type(generator);
        IrValue *pointer = form < 5 ? place(generator, type, 2) : NULL;
        if (pointer)
            ir_store(&generator->builder, pointer, value(generator, type, 3));
        else if (form == 6 && generator->function->id)
            call(generator);
        else if (form < 7)
            declare(generator, type);
        else if (form < 9)
            loop(generator);
        else
            branch(generator, form == 9 ? (pick(generator, 2) ? IR_BLOCK : IR_SWITCH) : IR_IF);
    }
}

static void add_function(Generator *generator, IrGlobal *state, bool is_entry) {
    IrModule *module = generator->module;
    IrFunction *function = generator->function =
        ir_function_create(module, NULL, is_entry ? ir_type_void(module) : any_type(generator), 0);
    generator->builder = (IrBuilder){.module = module, .region = &function->body};
    generator->values.count = generator->places.count = 0;
    ARRAY_PUSH(module->arena, generator->places, state->pointer);
    if (!is_entry) {
        ARRAY_PUSH(module->arena, generator->values, ir_add_parameter(module, &function->body, any_type(generator)));
        ARRAY_PUSH(module->arena, generator->places,
                   ir_add_parameter(module, &function->body, ir_type_pointer(module, any_type(generator))));
    }
    statements(generator);
    /* Brings more of the variables to light. */
    for (uint32_t i = 0; i < BUFFER_LENGTH; i++) {
        IrValue *buffer = buffer_pointer(generator, leaf(generator, generator->types[HANDLE]));
        IrValue *target = narrow(generator, buffer, generator->types[U32], 0);
        ir_store(&generator->builder, target, value(generator, generator->types[U32], 1));
    }
    jump(generator, IR_RETURN, NULL);
}

static const IrType *record(IrModule *module, const IrType *first, const IrType *second, const IrType *third) {
    IrField fields[] = {ir_field(NULL, first, 0), ir_field(NULL, second, 0), ir_field(NULL, third, 0)};
    return ir_type_struct(module, NULL, arena_copy(module->arena, fields, sizeof fields), COUNT_OF(fields));
}

static IrGlobal *add_global(IrModule *module, const IrType *type, IrSpace space) {
    return ir_global_create(module, ir_field(NULL, type, 0), space);
}

static IrModule *generate(Context *context, uint64_t seed) {
    IrModule *module = ir_module_create(context);
    Generator generator = {.seed = seed, .module = module};
    const IrType **types = generator.types;
    types[U32] = ir_type_scalar(module, SCALAR_U32);
    types[I32] = ir_type_scalar(module, SCALAR_I32);
    types[BOOL] = ir_type_scalar(module, SCALAR_BOOL);
    types[PAIR] = ir_type_vector(module, SCALAR_U32, 2);
    types[QUAD] = ir_type_vector(module, SCALAR_U32, 4);
    types[MATRIX] = ir_type_matrix(module, SCALAR_U32, 3, 2);
    types[ARRAY] = ir_type_array(module, types[U32], 3);
    types[RECORD] = record(module, types[U32], types[QUAD], types[ARRAY]);
    types[RECORDS] = ir_type_array(module, types[RECORD], 2);
    IrResource writable = {.kind = RESOURCE_STRUCTURED_BUFFER, .flags = RESOURCE_WRITABLE};
    types[HANDLE] = ir_type_resource(module, writable, types[RECORDS]);
    types[HANDLES] = ir_type_array(module, types[HANDLE], 2);
    types[BUNDLE] = record(module, types[HANDLE], types[U32], types[HANDLES]);
    for (uint32_t i = 0; i < COUNT_OF(generator.buffers); i++)
        generator.buffers[i] = add_global(module, types[HANDLE], SPACE_RESOURCE);
    generator.buffer_array = add_global(module, ir_type_array(module, types[HANDLES], 2), SPACE_RESOURCE);
    const IrType *constants = record(module, types[RECORDS], types[MATRIX], types[I32]);
    generator.constants = add_global(
        module, ir_type_resource(module, (IrResource){.kind = RESOURCE_CONSTANT_BUFFER}, constants), SPACE_RESOURCE);
    IrGlobal *state = add_global(module, types[RECORD], SPACE_PRIVATE);
    state->initializer = ir_zero(module, types[RECORD]);
    for (uint32_t i = 0; i < FUNCTION_COUNT; i++)
        add_function(&generator, state, i == FUNCTION_COUNT - 1);
    ir_entry_point_create(module, NULL, STAGE_COMPUTE, generator.function);
    return module;
}

/* Gives each handle a buffer of random numbers, most of them small. */
static Cell random_cell(Machine *machine, const IrType *type, uint64_t *seed) {
    if (type->kind == IR_TYPE_SCALAR)
        return filled_cell(machine, type, random_below(seed, 2) ? random_below(seed, 4) : random_bits(seed));
    bool is_handle = type->kind == IR_TYPE_RESOURCE;
    Cell cell = new_composite(machine, is_handle ? 1 : type->count);
    for (uint32_t i = 0; i < cell.count; i++)
        cell.members[i] = random_cell(machine, ir_type_member(type, i), seed);
    cell.count -= is_handle;
    return cell;
}

static uint64_t hash_cell(uint64_t hash, Cell cell, const IrType *type) {
    for (uint32_t i = 0; i < cell.count + (type->kind == IR_TYPE_RESOURCE); i++)
        hash = hash_cell(hash, cell.members[i], ir_type_member(type, i));
    return hash_combine(hash, cell.number);
}

/* A digest of the buffers after runs on a few inputs. */
static uint64_t run(const IrModule *module) {
    Machine machine = {.arena = module->arena};
    machine.values = NEW_ARRAY(machine.arena, Cell, module->value_count);
    machine.globals = NEW_ARRAY(machine.arena, Cell, module->global_count);
    uint64_t hash = 0;
    for (uint64_t input = 0; input < 4; input++) {
        uint64_t seed = input;
        ARRAY_EACH (i, module->globals) {
            const IrGlobal *global = module->globals.items[i];
            machine.globals[global->id] = global->initializer ? value_of(&machine, global->initializer)
                                                              : random_cell(&machine, global->field.type, &seed);
        }
        run_region(&machine, &module->entry_points.items[0]->function->body, NULL);
        ARRAY_EACH (i, module->globals)
            if (module->globals.items[i]->space == SPACE_RESOURCE)
                hash = hash_cell(hash, machine.globals[module->globals.items[i]->id],
                                 module->globals.items[i]->field.type);
    }
    return hash;
}

static const char *print(const IrModule *module) {
    Text text = {.arena = module->arena};
    ir_print_module(&text, module);
    return text_string(&text);
}

static void check_normal_form(void *state, IrValue *instruction) {
    (void)state;
    CHECK(instruction->op != IR_CALL);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        IrValue *operand = instruction->operands[i];
        if (operand->type->holds_resource)
            CHECK(operand->op == IR_LOAD && ir_pointer_root(operand->operands[0])->op == IR_GLOBAL);
    }
}

static bool passes_keep_meaning(Context *context, uint64_t seed) {
    if (setjmp(context->unwind))
        return false;
    IrModule *module = generate(context, seed);
    if (!ir_verify(module, "generating"))
        return false;
    uint64_t before = run(module);
    const char *text = print(module);
    if (seed % 8 == 0) {
        module = ir_parse_module(context, sources_add(&context->sources, "program", text, (uint32_t)strlen(text)));
        CHECK_STRING(print(module), text);
    }
    ARRAY_EACH (i, module->functions)
        ir_rewrite_function(&(IrRewriter){.folds_everything = true}, module, module->functions.items[i]);
    Options options = {.optimization_level = seed % 5 ? 3 : 0};
    if (!run_shared_passes(module, &options) || !run_cleanup_passes(module, &options) ||
        !ir_verify(module, "the passes"))
        return false;
    ir_walk(&module->functions.items[0]->body, check_normal_form, NULL);
    if (run(module) != before)
        return false;
    return run_passes(module, &options, (const Pass *[]){&flatten_exits}, 1) && run(module) == before;
}

static void report_failure(Context *context, uint64_t seed) {
    fprintf(stderr, "program %" PRIu64 ": %s\n", seed,
            context->diagnostics.count ? context->diagnostics.items[0].message : "its results changed");
    fputs(print(generate(context, seed)), stdout);
    fflush(stdout);
}

int main(int argument_count, char **arguments) {
    uint64_t count = argument_count > 1 ? strtoull(arguments[1], NULL, 10) : PROGRAM_COUNT;
    for (uint64_t seed = 0; seed < count; seed++) {
        Context context;
        context_initialize(&context);
        bool passes = passes_keep_meaning(&context, seed);
        if (!passes)
            report_failure(&context, seed);
        CHECK(passes);
        context_release(&context);
    }
    return 0;
}
