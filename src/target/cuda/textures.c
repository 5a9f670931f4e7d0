/* A texture is a CUDA texture object, which has its sampler built in. A writable one is a surface object, whose texels
 * lie as they are declared. A typed buffer is plain memory. */
#include "target/cuda/target.h"

typedef struct Access {
    IrBuilder *builder;
    IrValue *handle;
    IrResource resource;
    IrValue *operands[8];
    uint32_t count;
} Access;

static void add(Access *access, IrValue *operand) {
    access->operands[access->count++] = operand;
}

static IrValue *call(const Access *access, const char *pattern, unsigned traits, const IrType *type) {
    return ir_call_native(access->builder, pattern, traits, type, access->operands, access->count);
}

static _Noreturn void refuse(const IrBuilder *builder, const char *what) {
    report_fatal(builder->module->context, builder->location, "CUDA has no %s", what);
}

static bool is_arrayed(IrResource resource) {
    return resource.flags & RESOURCE_ARRAYED;
}

/* As in tex2DLayered. */
static const char *geometry_of(const Access *access) {
    static const char *const names[][2] = {[SHAPE_1D] = {"1D", "1DLayered"},
                                           [SHAPE_2D] = {"2D", "2DLayered"},
                                           [SHAPE_3D] = {"3D", "3D"},
                                           [SHAPE_CUBE] = {"Cubemap", "CubemapLayered"}};
    return names[access->resource.shape][is_arrayed(access->resource)];
}

/* Cuts a vector short, or fills it up with zeros. */
static IrValue *resize(IrBuilder *builder, IrValue *value, uint32_t width) {
    IrValue *components[4];
    for (uint32_t i = 0; i < width; i++)
        components[i] = i < ir_type_width(value->type) ? ir_extract(builder, value, i)
                                                       : ir_constant(builder->module, value->type->scalar, 0);
    return ir_construct(builder, ir_type_vector(builder->module, value->type->scalar, width), components);
}

/* What the texture unit gives for a texel of this type. */
static const IrType *fetched_type(IrBuilder *builder, const IrType *texel) {
    if (scalar_bits(texel->scalar) == 64)
        refuse(builder, "textures of 64-bit numbers");
    ScalarClass class = texel->scalar == SCALAR_BOOL ? CLASS_UNSIGNED : scalar_info[texel->scalar].class;
    return ir_type_vector(builder->module, scalar_kind_of(class, 32), 4);
}

static IrValue *query(const Access *access, const char *what, IrValue *level) {
    IrBuilder *builder = access->builder;
    bool is_surface = access->resource.flags & RESOURCE_WRITABLE;
    const char *pattern = format_string(builder->module->arena, "%s_%s($*)", is_surface ? "surface" : "texture", what);
    return ir_call_native(builder, pattern, 0, word_type(builder), (IrValue *[]){access->handle, level},
                          level && !is_surface ? 2 : 1);
}

static IrValue *extent(const Access *access, uint32_t axis, IrValue *level) {
    static const char *const names[] = {"width", "height", "depth"};
    return query(access, names[axis], ir_is_absent(level) ? ir_constant_u32(access->builder->module, 0) : level);
}

static IrValue *size_of(const Access *access, const IrValue *instruction) {
    IrValue *sizes[4];
    uint32_t count = ir_type_width(instruction->type);
    for (uint32_t i = 0; i < count; i++)
        sizes[i] = is_arrayed(access->resource) && i + 1 == count ? query(access, "layers", NULL)
                                                                  : extent(access, i, instruction->operands[1]);
    return ir_construct(access->builder, instruction->type, sizes);
}

/* Sampling. */

static void add_position(Access *access, IrValue *const *slots) {
    IrBuilder *builder = access->builder;
    uint32_t dimensions = texture_dimensions(access->resource.shape);
    IrValue *level = slots[TEXTURE_LEVEL], *offset = slots[TEXTURE_OFFSET];
    if (offset->type->kind == IR_TYPE_ARRAY)
        refuse(builder, "gathering with four offsets");
    add(access, access->handle);
    for (uint32_t i = 0; i < dimensions; i++) {
        IrValue *coordinate = ir_extract(builder, slots[TEXTURE_COORDINATE], i);
        if (!ir_is_absent(offset)) {
            IrValue *size = extent(access, i, ir_is_absent(level) ? level : ir_convert(builder, level, SCALAR_U32));
            IrValue *texels = ir_convert(builder, size, SCALAR_F32);
            IrValue *step =
                ir_binary(builder, IR_DIVIDE, ir_convert(builder, ir_extract(builder, offset, i), SCALAR_F32), texels);
            coordinate = ir_binary(builder, IR_ADD, coordinate, step);
        }
        add(access, coordinate);
    }
    if (is_arrayed(access->resource))
        add(access,
            ir_convert(builder, ir_unary(builder, IR_ROUND, ir_extract(builder, slots[TEXTURE_COORDINATE], dimensions)),
                       SCALAR_I32));
}

static void add_gradient(Access *access, IrValue *const *slots, IrTextureOperand slot, IrOp derivative) {
    IrBuilder *builder = access->builder;
    uint32_t dimensions = texture_dimensions(access->resource.shape);
    IrValue *gradient = slots[slot];
    if (ir_is_absent(gradient))
        gradient = ir_unary(builder, derivative, resize(builder, slots[TEXTURE_COORDINATE], dimensions));
    if (!ir_is_absent(slots[TEXTURE_BIAS]))
        gradient = ir_binary(builder, IR_MULTIPLY, gradient,
                             ir_splat(builder, gradient->type, ir_unary(builder, IR_EXP2, slots[TEXTURE_BIAS])));
    add(access, dimensions == 3 ? resize(builder, gradient, 4) : gradient);
}

static IrValue *sample(Access *access, const IrValue *instruction) {
    IrBuilder *builder = access->builder;
    IrValue *const *slots = instruction->operands;
    const char *way = ir_is_absent(slots[TEXTURE_LEVEL]) ? "Grad" : "Lod";
    if (!ir_is_absent(slots[TEXTURE_COMPARE]))
        refuse(builder, "sampling with a comparison");
    if (!ir_is_absent(slots[TEXTURE_LEAST_LEVEL]))
        refuse(builder, "clamp on the level of detail");
    add_position(access, slots);
    if (instruction->op == IR_GATHER) {
        if (access->resource.shape != SHAPE_2D || is_arrayed(access->resource))
            refuse(builder, "gathering from anything but a Texture2D");
        way = "gather";
        add(access, ir_constant(builder->module, SCALAR_I32, instruction->immediate));
    } else if (!ir_is_absent(slots[TEXTURE_LEVEL])) {
        add(access, slots[TEXTURE_LEVEL]);
    } else {
        add_gradient(access, slots, TEXTURE_GRADIENT_X, IR_DERIVATIVE_X);
        add_gradient(access, slots, TEXTURE_GRADIENT_Y, IR_DERIVATIVE_Y);
    }
    const char *pattern = format_string(builder->module->arena, "tex%s%s<$T>($*)", geometry_of(access), way);
    return ir_convert(builder, call(access, pattern, 0, fetched_type(builder, instruction->type)),
                      instruction->type->scalar);
}

/* Texels. */

static IrValue *texel_coordinate(const Access *access, const IrValue *instruction, uint32_t axis) {
    IrBuilder *builder = access->builder;
    bool is_load = instruction->op == IR_TEXTURE_LOAD;
    IrValue *coordinates = instruction->operands[is_load ? TEXTURE_COORDINATE : 1];
    if (axis >= ir_type_width(coordinates->type))
        return ir_constant(builder->module, SCALAR_I32, 0);
    IrValue *coordinate = ir_convert(builder, ir_extract(builder, coordinates, axis), SCALAR_I32);
    IrValue *offset = is_load ? instruction->operands[TEXTURE_OFFSET] : builder->module->absent;
    if (ir_is_absent(offset) || axis >= ir_type_width(offset->type))
        return coordinate;
    return ir_binary(builder, IR_ADD, coordinate, ir_extract(builder, offset, axis));
}

static IrValue *fetch(Access *access, const IrValue *instruction) {
    IrBuilder *builder = access->builder;
    const IrType *type = fetched_type(builder, instruction->type);
    add(access, access->handle);
    for (uint32_t axis = 0; axis < 3; axis++)
        add(access, texel_coordinate(access, instruction, axis));
    add(access, ir_convert(builder, instruction->operands[TEXTURE_LEVEL], SCALAR_I32));
    const char *pattern =
        format_string(builder->module->arena, "fetch%s_%s($*)", geometry_of(access), scalar_info[type->scalar].name);
    return ir_convert(builder, call(access, pattern, 0, type), instruction->type->scalar);
}

/* Surfaces have no texels of three channels, and no type for halves or bools. */
static const IrType *surface_type(const Access *access) {
    const IrType *texel = access->handle->type->element;
    uint32_t width = ir_type_width(texel) == 3 ? 4 : ir_type_width(texel);
    if (width * scalar_bits(texel->scalar) > 128)
        refuse(access->builder, "texels of more than 16 bytes");
    bool is_bits = texel->scalar == SCALAR_BOOL || texel->scalar == SCALAR_F16 || texel->scalar == SCALAR_F64;
    return ir_type_vector(access->builder->module,
                          is_bits ? scalar_kind_of(CLASS_UNSIGNED, scalar_bits(texel->scalar)) : texel->scalar, width);
}

static IrValue *recast(IrBuilder *builder, IrValue *value, ScalarKind scalar) {
    if (scalar == SCALAR_BOOL || value->type->scalar == SCALAR_BOOL)
        return ir_convert(builder, value, scalar);
    return ir_bitcast(builder, value, ir_type_with_scalar(builder->module, value->type, scalar));
}

static IrValue *access_surface(Access *access, const IrValue *instruction) {
    IrBuilder *builder = access->builder;
    Arena *arena = builder->module->arena;
    const IrType *type = surface_type(access);
    bool is_store = instruction->op == IR_TEXTURE_STORE;
    if (is_store)
        add(access, recast(builder, resize(builder, instruction->operands[2], ir_type_width(type)), type->scalar));
    add(access, access->handle);
    add(access, ir_with_number(builder, IR_MULTIPLY, texel_coordinate(access, instruction, 0),
                               ir_type_width(type) * scalar_bits(type->scalar) / 8));
    for (uint32_t axis = 1; axis < texture_dimensions(access->resource.shape) + is_arrayed(access->resource); axis++)
        add(access, texel_coordinate(access, instruction, axis));
    const char *pattern = format_string(arena, "surf%s%s($*, cudaBoundaryModeZero)", geometry_of(access),
                                        is_store ? "write" : "read<$T>");
    if (is_store)
        return call(access, pattern, EFFECT, instruction->type);
    return resize(builder, recast(builder, call(access, pattern, IR_TRAIT_READS, type), instruction->type->scalar), 4);
}

static IrValue *access_typed_buffer(const Access *access, IrValue *instruction) {
    IrBuilder *builder = access->builder;
    IrModule *module = builder->module;
    if (instruction->op == IR_TEXTURE_SIZE)
        return IR_BUILD(builder, IR_BUFFER_LENGTH, instruction->type, 0, access->handle);
    const IrType *contents = ir_type_pointer(module, ir_type_array(module, access->handle->type->element, 0));
    IrValue *texel = ir_access(builder, IR_BUILD(builder, IR_BUFFER_POINTER, contents, 0, access->handle),
                               instruction->operands[instruction->op == IR_TEXTURE_LOAD ? TEXTURE_COORDINATE : 1]);
    if (instruction->op == IR_TEXTURE_STORE) {
        ir_store(builder, texel, instruction->operands[2]);
        return NULL;
    }
    return instruction->op == IR_TEXEL_POINTER ? texel : resize(builder, ir_load(builder, texel), 4);
}

static IrValue *lower_texture(IrBuilder *builder, IrValue *instruction) {
    Access access = {
        .builder = builder, .handle = instruction->operands[0], .resource = instruction->operands[0]->type->resource};
    if (instruction->flags & IR_FLAG_SPARSE)
        refuse(builder, "status of residency");
    if (access.resource.shape == SHAPE_BUFFER)
        return access_typed_buffer(&access, instruction);
    if (access.resource.flags & RESOURCE_MULTISAMPLED || access.resource.shape == SHAPE_SUBPASS)
        refuse(builder, "multisampled textures or subpass inputs");
    switch (instruction->op) {
    case IR_SAMPLE:
    case IR_GATHER: return sample(&access, instruction);
    case IR_TEXTURE_LOAD:
        return (access.resource.flags & RESOURCE_WRITABLE ? access_surface : fetch)(&access, instruction);
    case IR_TEXTURE_STORE: return access_surface(&access, instruction);
    case IR_TEXTURE_SIZE: return size_of(&access, instruction);
    case IR_TEXTURE_LEVEL_COUNT: return query(&access, "levels", NULL);
    case IR_TEXEL_POINTER: refuse(builder, "atomic operations on textures; a buffer has them");
    default: refuse(builder, "way to ask for the level of detail");
    }
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    Cuda *cuda = rewriter->state;
    IrOp op = instruction->op;
    cuda->facts[rewriter->function->id].takes_derivatives |=
        op == IR_DERIVATIVE_X || op == IR_DERIVATIVE_Y || (op == IR_SAMPLE && ir_takes_derivatives(instruction)) ||
        (op == IR_CALL && facts_of(cuda, instruction->callee)->takes_derivatives);
    if (op == IR_HEAP_HANDLE)
        refuse(&rewriter->builder, "descriptor heaps");
    bool is_on_texture = op == IR_TEXEL_POINTER || (op >= IR_SAMPLE && op <= IR_SAMPLE_POSITION);
    cuda->uses_textures |= is_on_texture;
    return is_on_texture ? lower_texture(&rewriter->builder, instruction) : instruction;
}

void cuda_lower_textures(Cuda *cuda) {
    ir_rewrite_module(cuda->module, visit, cuda);
}
