/* Buffers and parameters. Memory that lies as the printed types do is used as it is. Any other is declared as bytes,
 * and each of its scalars is reached by offset. So is coherent memory, whose scalars must be volatile. */
#include "analysis/memory.h"
#include "pass/legalize/legalize.h"
#include "target/cuda/target.h"

typedef struct Lowerer {
    Cuda *cuda;
    Map coherent_types; /* Handles may be passed around, so what one global says holds for all of its type. */
} Lowerer;

typedef struct Address {
    IrValue *storage;  /* A parameter, a constant buffer's contents or another buffer's element. */
    IrValue *distance; /* The part of the offset that is known only at run time, or NULL. */
    uint32_t offset;
    const Layout *layout;
    bool is_volatile;
} Address;

const HostPlace *cuda_place_of(const Cuda *cuda, const IrValue *pointer) {
    if (pointer->op == IR_GLOBAL)
        return host_place(cuda->abi, pointer->global, IR_UNSTATED);
    if (pointer->op != IR_ACCESS || pointer->operands[0]->op != IR_BUFFER_POINTER ||
        pointer->operands[0]->type->element->kind != IR_TYPE_STRUCT)
        return NULL;
    const IrGlobal *buffer = handle_global(pointer->operands[0]->operands[0]);
    return buffer ? host_place(cuda->abi, buffer, (int32_t)pointer->operands[1]->number) : NULL;
}

static Address member_of(Address address, uint32_t index) {
    MemberLayout member = layout_member(address.layout, index);
    address.offset += member.offset;
    address.layout = member.layout;
    return address;
}

/* Without storage if the pointer starts nowhere that needs offsets. */
static Address find_storage(const Lowerer *lowerer, IrValue *pointer) {
    Cuda *cuda = lowerer->cuda;
    const HostPlace *place = pointer->op == IR_ACCESS ? cuda_place_of(cuda, pointer) : NULL;
    const IrValue *root = pointer->op == IR_ACCESS ? pointer->operands[0] : pointer;
    Address address = {.storage = pointer};
    if (place) {
        address.layout = host_member(place).layout;
    } else if (pointer->op == IR_HOST_POINTER) {
        address.layout = host_pointee_layout(cuda->abi, pointer);
    } else if (root->op == IR_BUFFER_POINTER) {
        const IrType *handle = root->operands[0]->type;
        bool is_array = root->type->element->kind == IR_TYPE_ARRAY;
        if (is_array != (root != pointer))
            return (Address){0};
        address.layout = handle->resource.kind == RESOURCE_BYTE_BUFFER
                             ? layout_of(&cuda->abi->layouts, root->type->element, ORDER_NONE, RULE_C)
                             : host_buffer_layout(cuda->abi, handle);
        address.layout = is_array ? address.layout->element : address.layout;
        address.is_volatile = map_get(&lowerer->coherent_types, handle->id) != NULL;
        if (is_array && host_buffer_layout(cuda->abi, handle)->stride != address.layout->size &&
            handle->resource.kind != RESOURCE_BYTE_BUFFER)
            return address;
    }
    return address.layout && (address.is_volatile || !cuda_is_native_layout(cuda, address.layout)) ? address
                                                                                                   : (Address){0};
}

static Address locate(const Lowerer *lowerer, IrBuilder *builder, IrValue *pointer) {
    Address address = find_storage(lowerer, pointer);
    if (address.storage || pointer->op != IR_ACCESS || cuda_place_of(lowerer->cuda, pointer))
        return address;
    address = locate(lowerer, builder, pointer->operands[0]);
    IrValue *index = pointer->operands[1];
    if (!address.storage)
        return address;
    if (index->op == IR_CONSTANT)
        return member_of(address, (uint32_t)index->number);
    IrValue *step =
        ir_with_number(builder, IR_MULTIPLY, ir_convert(builder, index, SCALAR_U32), address.layout->stride);
    address.distance = address.distance ? ir_binary(builder, IR_ADD, address.distance, step) : step;
    return member_of(address, 0);
}

static IrValue *point_to(IrBuilder *builder, Address address, const IrType *type, bool is_volatile) {
    IrValue *offset = ir_constant_u32(builder->module, address.offset);
    if (address.distance)
        offset = ir_binary(builder, IR_ADD, address.distance, offset);
    /* As an effect, it keeps a loop that does nothing but wait for the value to change. */
    return NATIVE(builder, is_volatile ? "at<volatile $T>($0, $1)" : "at<$T>($0, $1)", is_volatile ? EFFECT : 0,
                  ir_type_pointer(builder->module, type), address.storage, offset);
}

/* A bool takes what its layout gives it, and a half is a struct, which cannot be volatile. */
static const IrType *stored_scalar(IrModule *module, const Layout *layout) {
    bool is_bits = layout->type->scalar == SCALAR_BOOL || layout->type->scalar == SCALAR_F16;
    return is_bits ? ir_type_scalar(module, scalar_kind_of(CLASS_UNSIGNED, 8 * layout->size)) : layout->type;
}

static IrValue *retype(IrBuilder *builder, IrValue *value, const IrType *type) {
    bool is_bool = value->type->scalar == SCALAR_BOOL || type->scalar == SCALAR_BOOL;
    return is_bool ? ir_convert(builder, value, type->scalar) : ir_bitcast(builder, value, type);
}

static IrValue *read(IrBuilder *builder, Address address) {
    const IrType *type = address.layout->type;
    if (type->kind == IR_TYPE_SCALAR) {
        const IrType *stored = stored_scalar(builder->module, address.layout);
        return retype(builder, ir_load(builder, point_to(builder, address, stored, address.is_volatile)), type);
    }
    IrValue **members = NEW_ARRAY(&builder->module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = read(builder, member_of(address, i));
    return ir_construct(builder, type, members);
}

static void write(IrBuilder *builder, Address address, IrValue *value) {
    if (value->type->kind == IR_TYPE_SCALAR) {
        value = retype(builder, value, stored_scalar(builder->module, address.layout));
        ir_store(builder, point_to(builder, address, value->type, address.is_volatile), value);
        return;
    }
    for (uint32_t i = 0; i < value->type->count; i++)
        write(builder, member_of(address, i), ir_extract(builder, value, i));
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    Lowerer *lowerer = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    if (instruction->op == IR_BUFFER_STRIDE)
        return ir_constant_u32(builder->module,
                               host_buffer_layout(lowerer->cuda->abi, instruction->operands[0]->type)->stride);
    if (!ir_accesses_memory(instruction))
        return instruction;
    Address address = locate(lowerer, builder, instruction->operands[0]);
    if (!address.storage)
        return instruction;
    switch (instruction->op) {
    case IR_LOAD: return read(builder, address);
    case IR_STORE: write(builder, address, instruction->operands[1]); return NULL;
    default: instruction->operands[0] = point_to(builder, address, instruction->type, false); return instruction;
    }
}

void cuda_lower_memory(Cuda *cuda) {
    IrModule *module = cuda->module;
    Lowerer lowerer = {.cuda = cuda};
    ARRAY_EACH (i, module->globals) {
        IrGlobal *global = module->globals.items[i];
        if (global->binding.flags & BINDING_COHERENT)
            map_put(&module->context->scratch, &lowerer.coherent_types, ir_type_without_arrays(global->field.type)->id,
                    global);
    }
    expand_byte_buffers(module, cuda->options->vulkan.has_row_major_byte_buffers);
    ir_rewrite_module(module, visit, &lowerer);
}
