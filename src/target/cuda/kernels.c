/* A compute shader's inputs and system values, from CUDA's indices. */
#include "layout/signature.h"
#include "target/cuda/target.h"

typedef struct Kernel {
    Cuda *cuda;
    Signature signature;
    bool has_square_quads; /* Derivatives need each four lanes to be two rows of two. */
} Kernel;

static IrValue *built_in(IrBuilder *builder, const char *name, uint32_t axis) {
    return native_value(builder, format_string(builder->module->arena, "%s.%c", name, "xyz"[axis]), 0,
                        word_type(builder));
}

static IrValue *index_in_group(const Kernel *kernel, IrBuilder *builder, uint32_t axis) {
    return built_in(builder, kernel->has_square_quads ? "index_by_quads()" : "threadIdx", axis);
}

static IrValue *times_size_plus_index(const Kernel *kernel, IrBuilder *builder, IrValue *value, uint32_t axis) {
    value = ir_binary(builder, IR_MULTIPLY, value, built_in(builder, "blockDim", axis));
    return ir_binary(builder, IR_ADD, value, index_in_group(kernel, builder, axis));
}

static IrValue *component_of(const Kernel *kernel, IrBuilder *builder, SystemValue system, uint32_t axis) {
    switch (system) {
    case SYSTEM_DISPATCH_THREAD_ID:
        return times_size_plus_index(kernel, builder, built_in(builder, "blockIdx", axis), axis);
    case SYSTEM_GROUP_ID: return built_in(builder, "blockIdx", axis);
    case SYSTEM_GROUP_THREAD_ID: return index_in_group(kernel, builder, axis);
    case SYSTEM_GROUP_INDEX:
        return times_size_plus_index(kernel, builder,
                                     times_size_plus_index(kernel, builder, index_in_group(kernel, builder, 2), 1), 0);
    default: return NULL;
    }
}

static IrValue *read_input(const Kernel *kernel, IrBuilder *builder, const IrType *type,
                           const SignatureElement **next) {
    if (type->kind == IR_TYPE_STRUCT) {
        IrValue **members = NEW_ARRAY(&builder->module->context->scratch, IrValue *, type->count);
        for (uint32_t i = 0; i < type->count; i++)
            members[i] = read_input(kernel, builder, type->fields[i].type, next);
        return ir_construct(builder, type, members);
    }
    const SignatureElement *element = (*next)++;
    IrValue *components[3];
    for (uint32_t i = 0; i < ir_type_width(type); i++) {
        bool fits = type->kind <= IR_TYPE_VECTOR && i < COUNT_OF(components);
        IrValue *component = fits ? component_of(kernel, builder, element->system, i) : NULL;
        if (!component)
            report_fatal(builder->module->context, element->location, "a CUDA kernel has no such input");
        components[i] = ir_convert(builder, component, type->scalar);
    }
    return ir_construct(builder, type, components);
}

static IrValue *read_through(const Kernel *kernel, IrBuilder *builder, const IrValue *pointer) {
    if (pointer->op == IR_ACCESS) {
        IrValue *whole = read_through(kernel, builder, pointer->operands[0]), *index = pointer->operands[1];
        return index->op == IR_CONSTANT ? ir_extract(builder, whole, (uint32_t)index->number)
                                        : IR_BUILD(builder, IR_EXTRACT_DYNAMIC, whole->type->element, 0, whole, index);
    }
    const SignatureElement *element = kernel->signature.items;
    for (uint32_t i = 0; i < kernel->signature.count && element->global != pointer->global; i++)
        element++;
    return read_input(kernel, builder, pointer->global->field.type, &element);
}

static IrValue *system_value(IrBuilder *builder, IrValue *instruction) {
    const IrType *type = instruction->type;
    switch (instruction->immediate) {
    case SYSTEM_IS_HELPER_LANE: return ir_constant(builder->module, SCALAR_BOOL, false);
    case SYSTEM_GROUP_COUNT:
        return ir_construct(builder, type,
                            (IrValue *[]){built_in(builder, "gridDim", 0), built_in(builder, "gridDim", 1),
                                          built_in(builder, "gridDim", 2)});
    case SYSTEM_LANE_COUNT: return ir_constant_u32(builder->module, LANE_COUNT);
    case SYSTEM_LANE_INDEX: return native_value(builder, "lane_index()", IR_TRAIT_READS, type);
    case SYSTEM_WAVE_INDEX: return native_value(builder, "(thread_rank() / 32)", 0, type);
    case SYSTEM_WAVE_COUNT: return native_value(builder, "((blockDim.x * blockDim.y * blockDim.z + 31) / 32)", 0, type);
    default: return instruction;
    }
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    if (instruction->op == IR_SYSTEM_VALUE)
        return system_value(&rewriter->builder, instruction);
    const IrValue *root = instruction->op == IR_LOAD ? ir_pointer_root(instruction->operands[0]) : instruction;
    if (root->op != IR_GLOBAL)
        return instruction;
    if (root->global->space == SPACE_SPECIALIZATION && root->global->initializer)
        return root->global->initializer;
    if (root->global->space == SPACE_STAGE && root->global->role == ROLE_INPUT)
        return read_through(rewriter->state, &rewriter->builder, instruction->operands[0]);
    return instruction;
}

void cuda_lower_kernels(Cuda *cuda) {
    ARRAY_EACH (i, cuda->module->functions) {
        IrFunction *function = cuda->module->functions.items[i];
        const FunctionFacts *facts = facts_of(cuda, function);
        Kernel kernel = {.cuda = cuda};
        if (facts->entry_point && facts->entry_point->stage == STAGE_COMPUTE) {
            const uint32_t *size = facts->entry_point->attributes.group_size;
            kernel.signature = flatten_signature(cuda->module, facts->entry_point);
            kernel.has_square_quads = facts->takes_derivatives && size[0] % 2 == 0 && size[1] % 2 == 0;
        }
        if (!cuda->module->context->error_count)
            ir_rewrite_function(&(IrRewriter){.visit = visit, .state = &kernel}, cuda->module, function);
    }
}
