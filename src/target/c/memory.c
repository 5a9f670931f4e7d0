/* Buffers and texels become CpuBytes, which know their size, and offsets into them. Each scalar is loaded or stored on
 * its own. So any layout works, and what lies past the end reads as 0 and is not written, as in Direct3D. */
#include "analysis/memory.h"
#include "ir/rewrite.h"
#include "target/c/program.h"

const char *const c_combine_names[] = {"add", "multiply", "minimum", "maximum", "and", "or", "xor", "exchange"};

typedef struct Place {
    IrValue *bytes;
    IrValue *start; /* A u64, which no index can overflow. */
    uint32_t offset;
    const Layout *layout;
    bool may_change;
} Place;

static Arena *arena_of(const IrBuilder *builder) {
    return &builder->module->context->scratch;
}

static IrValue *number(const IrBuilder *builder, uint32_t value) {
    return ir_constant_u32(builder->module, value);
}

static Place start_of(IrBuilder *builder, IrValue *bytes, const Layout *layout, bool may_change) {
    return (Place){bytes, ir_constant(builder->module, SCALAR_U64, 0), 0, layout, may_change};
}

static Place member_of(Place place, uint32_t index) {
    MemberLayout member = layout_member(place.layout, index);
    return (Place){place.bytes, place.start, place.offset + member.offset, member.layout, place.may_change};
}

static IrValue *widen(IrBuilder *builder, IrValue *index) {
    return ir_convert(builder, ir_convert(builder, index, SCALAR_U32), SCALAR_U64);
}

static Place element_of(IrBuilder *builder, Place place, IrValue *index) {
    if (place.layout->members)
        return member_of(place, (uint32_t)index->number);
    IrValue *distance = ir_with_number(builder, IR_MULTIPLY, widen(builder, index), place.layout->stride);
    place.start = ir_binary(builder, IR_ADD, place.start, distance);
    return member_of(place, 0);
}

static Place contents_of(CProgram *program, IrBuilder *builder, IrValue *handle) {
    const Layout *layout = host_buffer_layout(program->abi, handle->type);
    uint32_t unit = handle->type->resource.kind == RESOURCE_BYTE_BUFFER ? 1 : layout->stride;
    IrValue *bytes =
        layout->members
            ? C_NATIVE(builder, 0, program->bytes, "cpu_constants($*)", handle, number(builder, layout->size))
            : C_NATIVE(builder, 0, program->bytes, "cpu_buffer($*)", handle, number(builder, unit));
    return start_of(builder, bytes, layout, !resource_is_read_only(handle->type));
}

/* A texture's channels have 32 bits at least. */
static ScalarKind stored_kind(ScalarKind scalar) {
    if (scalar == SCALAR_BOOL)
        return SCALAR_U32;
    return scalar_bits(scalar) < 32 ? scalar_kind_of(scalar_info[scalar].class, 32) : scalar;
}

static void refuse_samples(IrBuilder *builder, const IrValue *texture) {
    if (texture->type->resource.flags & RESOURCE_MULTISAMPLED)
        report_fatal(builder->module->context, builder->location, "C has no multisampled textures");
}

static IrValue *texel_bytes(CProgram *program, IrBuilder *builder, IrValue *texture, IrValue *coordinate,
                            IrValue *level) {
    IrResource resource = texture->type->resource;
    refuse_samples(builder, texture);
    bool is_row_of_layers = resource.shape == SHAPE_1D;
    return C_NATIVE(builder, 0, program->bytes, "cpu_texel($*)", texture, number(builder, resource.shape == SHAPE_3D),
                    number(builder, scalar_bits(stored_kind(texture->type->element->scalar)) / 8),
                    c_component(builder, coordinate, 0, SCALAR_U32),
                    c_component(builder, coordinate, is_row_of_layers ? 2 : 1, SCALAR_U32),
                    c_component(builder, coordinate, is_row_of_layers ? 1 : 2, SCALAR_U32),
                    c_component(builder, level, 0, SCALAR_U32));
}

static Place texel_of(CProgram *program, IrBuilder *builder, IrValue *texture, IrValue *coordinate) {
    if (texture->type->resource.shape == SHAPE_BUFFER)
        return element_of(builder, contents_of(program, builder, texture), coordinate);
    const IrType *texel = texture->type->element;
    texel = ir_type_with_scalar(builder->module, texel, stored_kind(texel->scalar));
    return start_of(builder, texel_bytes(program, builder, texture, coordinate, builder->module->absent),
                    layout_of(&program->abi->layouts, texel, ORDER_NONE, RULE_C), true);
}

/* The field of a block that the access reaches, if its buffer only gathers uniforms. */
static const HostPlace *field_of(const CProgram *program, const IrValue *access) {
    const IrValue *whole = access->operands[0];
    const IrGlobal *global = whole->op == IR_BUFFER_POINTER ? handle_global(whole->operands[0]) : NULL;
    if (!global || !(global->binding.flags & (BINDING_LOOSE_UNIFORMS | BINDING_ENTRY_UNIFORMS)))
        return NULL;
    return host_place(program->abi, global, (int32_t)access->operands[1]->number);
}

static Place locate(CProgram *program, IrBuilder *builder, IrValue *pointer) {
    IrValue *const *operands = pointer->operands;
    if (pointer->op == IR_BUFFER_POINTER)
        return contents_of(program, builder, operands[0]);
    if (pointer->op == IR_TEXEL_POINTER)
        return texel_of(program, builder, operands[0], operands[1]);
    if (pointer->op == IR_HOST_POINTER) {
        const Layout *layout = host_pointee_layout(program->abi, pointer);
        IrValue *bytes = C_NATIVE(builder, 0, program->bytes, "cpu_bytes((void *)(uintptr_t)$0, $1)", operands[0],
                                  number(builder, layout->size));
        return start_of(builder, bytes, layout, true);
    }
    if (pointer->op == IR_BYTE_POINTER) {
        Place place = contents_of(program, builder, operands[0]);
        bool is_row_major = program->abi->options->vulkan.has_row_major_byte_buffers;
        place.start = widen(builder, operands[1]);
        place.layout = layout_of(&program->abi->layouts, pointer->type->element,
                                 is_row_major ? ORDER_ROW_MAJOR : (MatrixOrder)pointer->immediate, RULE_C);
        return place;
    }
    const HostPlace *field = field_of(program, pointer);
    if (!field)
        return element_of(builder, locate(program, builder, operands[0]), operands[1]);
    const Layout *block = field->block->layout;
    IrValue *bytes =
        C_NATIVE(builder, 0, program->bytes, "cpu_bytes($*)", operands[0]->operands[0], number(builder, block->size));
    return member_of(start_of(builder, bytes, block, false), field->index);
}

static IrValue *offset_of(IrBuilder *builder, Place place) {
    return ir_with_number(builder, IR_ADD, place.start, place.offset);
}

static ScalarKind kind_in_memory(const Layout *layout) {
    return layout->type->scalar == SCALAR_BOOL ? scalar_kind_of(CLASS_UNSIGNED, 8 * layout->size)
                                               : layout->type->scalar;
}

static IrValue *load_scalar(IrBuilder *builder, IrValue *bytes, IrValue *offset, ScalarKind scalar, bool reads) {
    return C_NATIVE(builder, reads ? IR_TRAIT_READS : 0, c_scalar(builder, scalar),
                    format_string(arena_of(builder), "cpu_load_%s($*)", c_suffix(scalar)), bytes, offset);
}

static IrValue *read(IrBuilder *builder, Place place) {
    const IrType *type = place.layout->type;
    if (type->kind == IR_TYPE_SCALAR)
        return ir_convert(builder,
                          load_scalar(builder, place.bytes, offset_of(builder, place), kind_in_memory(place.layout),
                                      place.may_change),
                          type->scalar);
    IrValue **members = NEW_ARRAY(arena_of(builder), IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = read(builder, member_of(place, i));
    return ir_construct(builder, type, members);
}

static void write(IrBuilder *builder, Place place, IrValue *value) {
    if (value->op == IR_UNDEFINED)
        return;
    if (value->type->kind != IR_TYPE_SCALAR) {
        for (uint32_t i = 0; i < value->type->count; i++)
            write(builder, member_of(place, i), ir_extract(builder, value, i));
        return;
    }
    ScalarKind scalar = kind_in_memory(place.layout);
    C_NATIVE(builder, IR_TRAIT_WRITES, ir_type_void(builder->module),
             format_string(arena_of(builder), "cpu_store_%s($*)", c_suffix(scalar)), place.bytes,
             offset_of(builder, place), ir_convert(builder, value, scalar));
}

static IrValue *update(CProgram *program, IrBuilder *builder, IrValue *atomic) {
    IrValue *pointer = atomic->operands[0];
    Place place = is_pointer_to_outside(ir_pointer_root(pointer))
                      ? locate(program, builder, pointer)
                      : start_of(builder,
                                 C_NATIVE(builder, 0, program->bytes, "cpu_bytes(&$0, $1)", pointer,
                                          number(builder, scalar_bits(atomic->type->scalar) / 8)),
                                 NULL, true);
    const char *suffix = c_suffix(atomic->type->scalar);
    if (atomic->type->scalar == SCALAR_F16 || atomic->type->scalar == SCALAR_BOOL)
        report_fatal(builder->module->context, atomic->location, "C has no atomic operations on this type");
    const char *pattern =
        atomic->op == IR_ATOMIC
            ? format_string(arena_of(builder), "cpu_atomic_%s_%s($*)", c_combine_names[atomic->immediate], suffix)
            : format_string(arena_of(builder), "cpu_compare_exchange_%s($*)", suffix);
    IrValue *operands[] = {place.bytes, offset_of(builder, place), atomic->operands[1],
                           atomic->operands[atomic->operand_count - 1]};
    return ir_call_native(builder, pattern, IR_TRAIT_READS | IR_TRAIT_WRITES, atomic->type, operands,
                          atomic->operand_count + 1);
}

IrValue *c_load_channel(IrBuilder *builder, IrValue *texel, uint32_t channel, ScalarKind scalar, bool reads) {
    ScalarKind stored = stored_kind(scalar);
    IrValue *offset = ir_constant(builder->module, SCALAR_U64, channel * scalar_bits(stored) / 8);
    IrValue *value = load_scalar(builder, texel, offset, stored, reads);
    if (channel == 3) {
        IrValue *is_opaque = C_NATIVE(builder, 0, c_scalar(builder, SCALAR_BOOL), "cpu_ends_before($*)", texel, offset);
        value = ir_select(builder, is_opaque, ir_constant_real(builder->module, value->type, 1), value);
    }
    return ir_convert(builder, value, scalar);
}

const IrType *c_texel_type(const IrValue *instruction) {
    return instruction->flags & IR_FLAG_SPARSE ? instruction->type->fields[0].type : instruction->type;
}

IrValue *c_with_status(IrBuilder *builder, const IrValue *instruction, IrValue *texel) {
    if (!(instruction->flags & IR_FLAG_SPARSE))
        return texel;
    return ir_construct(builder, instruction->type, (IrValue *[]){texel, number(builder, 1)});
}

static IrValue *load_texel(CProgram *program, IrBuilder *builder, IrValue *load) {
    IrValue *texture = load->operands[TEXTURE_HANDLE], *coordinate = load->operands[TEXTURE_COORDINATE], *channels[4];
    const IrType *type = c_texel_type(load);
    if (texture->type->resource.shape == SHAPE_BUFFER) {
        IrValue *texel = read(builder, texel_of(program, builder, texture, coordinate));
        for (uint32_t i = 0; i < 4; i++)
            channels[i] = c_component(builder, texel, i, type->scalar);
    } else {
        IrValue *texel = texel_bytes(program, builder, texture, coordinate, load->operands[TEXTURE_LEVEL]);
        for (uint32_t i = 0; i < 4; i++)
            channels[i] = c_load_channel(builder, texel, i, type->scalar, !resource_is_read_only(texture->type));
    }
    return c_with_status(builder, load, ir_construct(builder, type, channels));
}

static IrValue *length_of(IrBuilder *builder, IrValue *buffer) {
    return C_NATIVE(builder, 0, c_scalar(builder, SCALAR_U32), "cpu_length($0)", buffer);
}

static IrValue *measure_texture(IrBuilder *builder, const IrValue *instruction) {
    IrValue *texture = instruction->operands[0], *sizes[3];
    IrResource resource = texture->type->resource;
    if (resource.shape == SHAPE_BUFFER)
        return length_of(builder, texture);
    refuse_samples(builder, texture);
    uint32_t count = ir_type_width(instruction->type);
    for (uint32_t i = 0; i < count; i++) {
        bool counts_layers = resource.flags & RESOURCE_ARRAYED && i + 1 == count;
        sizes[i] = C_NATIVE(builder, 0, c_scalar(builder, SCALAR_U32), "cpu_extent(cpu_texture($0), $1, $2)", texture,
                            number(builder, counts_layers ? 2 : i),
                            counts_layers ? number(builder, 0)
                                          : c_component(builder, instruction->operands[1], 0, SCALAR_U32));
        if (counts_layers && resource.shape == SHAPE_CUBE)
            sizes[i] = ir_with_number(builder, IR_DIVIDE, sizes[i], 6);
    }
    return ir_construct(builder, instruction->type, sizes);
}

IrValue *c_lower_memory(IrRewriter *rewriter, IrValue *instruction) {
    CProgram *program = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    IrValue *const *operands = instruction->operands;
    bool is_in_resource = ir_accesses_memory(instruction) && is_pointer_to_outside(ir_pointer_root(operands[0]));
    switch (instruction->op) {
    case IR_LOAD: return is_in_resource ? read(builder, locate(program, builder, operands[0])) : instruction;
    case IR_STORE:
        if (!is_in_resource)
            return instruction;
        write(builder, locate(program, builder, operands[0]), operands[1]);
        return NULL;
    case IR_ATOMIC:
    case IR_COMPARE_EXCHANGE: return update(program, builder, instruction);
    case IR_BUFFER_LENGTH: return length_of(builder, operands[0]);
    case IR_BUFFER_STRIDE: return number(builder, host_buffer_layout(program->abi, operands[0]->type)->stride);
    case IR_COUNTER_ADD:
        return C_NATIVE(builder, IR_TRAIT_READS | IR_TRAIT_WRITES, instruction->type,
                        "cpu_atomic_add_u32(cpu_counter($0), 0, $1)", operands[0],
                        ir_convert(builder, operands[1], SCALAR_U32));
    case IR_TEXTURE_LOAD: return load_texel(program, builder, instruction);
    case IR_TEXTURE_STORE:
        write(builder, texel_of(program, builder, operands[0], operands[1]), operands[2]);
        return NULL;
    case IR_TEXTURE_SIZE: return measure_texture(builder, instruction);
    case IR_TEXTURE_LEVEL_COUNT: return C_NATIVE(builder, 0, instruction->type, "cpu_texture($0)->levels", operands[0]);
    case IR_IS_RESIDENT: return ir_convert(builder, operands[0], SCALAR_BOOL);
    default: return instruction;
    }
}

/* An index past the end gives the last handle. */
static IrValue *address_of(CProgram *program, IrBuilder *builder, const IrType *handle, IrValue *pointer) {
    if (pointer->op == IR_GLOBAL)
        return C_NATIVE(builder, 0, handle, "$0", pointer);
    IrValue *array = address_of(program, builder, handle, pointer->operands[0]);
    const Layout *layout = host_handle_layout(program->abi, pointer->operands[0]->type->element);
    IrValue *index = ir_convert(builder, pointer->operands[1], SCALAR_U32);
    if (!layout->type->count)
        return C_NATIVE(builder, 0, handle, "cpu_table_entry($*)", array, index, number(builder, layout->stride));
    index = ir_with_number(builder, IR_MINIMUM, index, layout->type->count - 1);
    return C_NATIVE(builder, 0, handle, "($0 + $1)", array,
                    ir_with_number(builder, IR_MULTIPLY, index, layout->stride));
}

static IrValue *load_handles(CProgram *program, IrBuilder *builder, IrValue *pointer) {
    const IrType *type = pointer->type->element;
    if (type->kind == IR_TYPE_RESOURCE)
        return address_of(program, builder, type, pointer);
    IrValue **members = NEW_ARRAY(arena_of(builder), IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = load_handles(program, builder, ir_access_member(builder, pointer, i));
    return ir_construct(builder, type, members);
}

IrValue *c_lower_handles(IrRewriter *rewriter, IrValue *instruction) {
    const IrValue *root = instruction->op == IR_LOAD ? ir_pointer_root(instruction->operands[0]) : instruction;
    if (root->op != IR_GLOBAL || root->global->space != SPACE_RESOURCE)
        return instruction;
    return load_handles(rewriter->state, &rewriter->builder, instruction->operands[0]);
}
