/* Bit casts, by way of unsigned integers. */
#include "target/glsl/target.h"

static const IrType *unsigned_type(IrModule *module, uint32_t bits, uint32_t count) {
    return ir_type_vector(module, scalar_kind_of(CLASS_UNSIGNED, bits), count);
}

/* Between scalars of one width. */
static IrValue *reinterpret(IrBuilder *builder, IrValue *value, const IrType *type) {
    static const char *const functions[][2] = {{"float16BitsToUint16($0)", "uint16BitsToFloat16($0)"},
                                               {"floatBitsToUint($0)", "uintBitsToFloat($0)"},
                                               {"doubleBitsToUint64($0)", "uint64BitsToDouble($0)"}};
    bool from_float = scalar_is_float(value->type->scalar), to_float = scalar_is_float(type->scalar);
    if (from_float == to_float)
        return ir_convert(builder, value, type->scalar);
    uint32_t bits = scalar_bits(type->scalar);
    const IrType *plain = unsigned_type(builder->module, bits, ir_type_width(type));
    if (to_float)
        return BUILD_NATIVE(builder, functions[bits / 32][1], 0, type, ir_convert(builder, value, plain->scalar));
    return ir_convert(builder, BUILD_NATIVE(builder, functions[bits / 32][0], 0, plain, value), type->scalar);
}

static IrValue *as_unsigned(IrBuilder *builder, IrValue *value) {
    return reinterpret(builder, value,
                       unsigned_type(builder->module, scalar_bits(value->type->scalar), ir_type_width(value->type)));
}

/* OpenGL has doubles but no integers of their width, so these two go straight from and to words. */

static IrValue *join(IrBuilder *builder, IrValue *parts, const IrType *type) {
    IrModule *module = builder->module;
    uint32_t bits = scalar_bits(type->scalar);
    if (type->scalar == SCALAR_F64 && parts->type->count == 2)
        return BUILD_NATIVE(builder, "packDouble2x32($0)", 0, type, parts);
    const char *pattern = format_string(module->arena, "pack%u($0)", bits);
    return reinterpret(builder, BUILD_NATIVE(builder, pattern, 0, unsigned_type(module, bits, 1), parts), type);
}

static IrValue *split(IrBuilder *builder, IrValue *whole, uint32_t bits) {
    IrModule *module = builder->module;
    const IrType *parts = unsigned_type(module, bits, scalar_bits(whole->type->scalar) / bits);
    if (whole->type->scalar == SCALAR_F64 && parts->count == 2)
        return BUILD_NATIVE(builder, "unpackDouble2x32($0)", 0, parts, whole);
    return BUILD_NATIVE(builder, format_string(module->arena, "unpack%u($0)", bits), 0, parts,
                        as_unsigned(builder, whole));
}

IrValue *glsl_bit_cast(IrBuilder *builder, IrValue *value, const IrType *type) {
    static const uint8_t order[] = {0, 1, 2, 3};
    uint32_t from = ir_type_width(value->type), to = ir_type_width(type), bits = scalar_bits(type->scalar);
    IrValue *components[COUNT_OF(order)];
    if (from == to)
        return reinterpret(builder, value, type);
    if (from > to) {
        IrValue *parts = as_unsigned(builder, value);
        for (uint32_t i = 0, first = 0; i < to; i++, first += from / to)
            components[i] = join(builder, ir_swizzle(builder, parts, order + first, from / to),
                                 ir_type_scalar(builder->module, type->scalar));
        return ir_construct(builder, type, components);
    }
    for (uint32_t i = 0; i < from; i++)
        components[i] = split(builder, ir_extract(builder, value, i), bits);
    IrValue *parts =
        from == 1 ? components[0]
                  : ir_call_native(builder, "$T($*)", 0, unsigned_type(builder->module, bits, to), components, from);
    return reinterpret(builder, parts, type);
}
