/* Lowering the rows of intrinsics.def. */
#ifndef FRONT_HLSL_LOWER_INTRINSIC_H
#define FRONT_HLSL_LOWER_INTRINSIC_H

#include "front/hlsl/lower/lowering.h"
#include "front/hlsl/sema/intrinsic.h"

typedef struct IntrinsicCall {
    Lowering *lowering;
    IrBuilder *builder;
    const Expression *expression;
    IrOp op;
    uint32_t immediate;
    const IrType *type;
    /* A method's object, then the arguments, with NULL for a parameter that has none. An output holds a value of its
     * type, for the lowering to replace. */
    IrValue *operands[1 + INTRINSIC_PARAMETERS];
    uint32_t count;
} IntrinsicCall;

/* Returns the result, or anything if that is void. */
typedef IrValue *IntrinsicLowering(IntrinsicCall *call);

/* intrinsic.c */
IntrinsicLowering lower_direct, lower_converted, lower_negated, lower_select, lower_print;

/* intrinsic_math.c */
IntrinsicLowering lower_multiply_add, lower_reciprocal, lower_whole_and_fraction, lower_mantissa_and_exponent,
    lower_times_power_of_two, lower_decimal_logarithm, lower_sine_and_cosine, lower_degrees, lower_radians,
    lower_is_finite, lower_is_normal, lower_product, lower_dot, lower_transpose, lower_determinant,
    lower_distance_vector, lower_lighting, lower_colour_to_bytes, lower_any_or_all, lower_filter_width, lower_half_dot;
IrValue *dot_product(Lowering *lowering, IrValue *left, IrValue *right);
IrValue *transposed(Lowering *lowering, IrValue *matrix);
/* IR_ANY or IR_ALL of a scalar, a vector or a matrix. */
IrValue *reduce_bools(Lowering *lowering, IrOp op, IrValue *bools);

/* intrinsic_bits.c */
IntrinsicLowering lower_split_double, lower_join_double, lower_bit_position, lower_add_pairs, lower_masked_differences,
    lower_packed_dot, lower_unpack, lower_pack;

/* intrinsic_resource.c */
IntrinsicLowering lower_texture, lower_top_level, lower_level_of_detail, lower_element_load, lower_byte_load,
    lower_byte_store, lower_dimensions, lower_counter, lower_consume, lower_append, lower_atomic, lower_atomic_on_bits,
    lower_barrier;
IrValue *buffer_pointer(Lowering *lowering, IrValue *buffer);
IrValue *load_texel(Lowering *lowering, IrValue *texture, IrValue *coordinate, IrValue *level_or_sample);

/* intrinsic_direct3d.c */
IntrinsicLowering lower_direct3d, lower_float_comparison, lower_raw_gather, lower_feedback, lower_dxil,
    lower_linear_algebra, lower_dxil_or_spirv;
/* These report an error for any other target. */
bool require_direct3d(Lowering *lowering, const char *subject);
void require_dxil(Lowering *lowering, const char *subject);
void require_dxil_or_spirv(Lowering *lowering, Location location, const char *subject);
/* Also sets the call's second argument, if it has one. */
IrValue *load_with_status(IntrinsicCall *call, IrValue *pointer);

/* intrinsic_tessellation.c */
IntrinsicLowering lower_patch_factors, lower_line_factors;

/* intrinsic_hit_object.c */
IntrinsicLowering lower_no_hit, lower_hit_miss, lower_hit_trace, lower_hit_attributes, lower_shader_index,
    lower_reorder, lower_triangle_positions;

/* buffer_pointer.c, inline_spirv.c */
IntrinsicLowering lower_raw_store, lower_execution_mode;

/* intrinsic_stage.c */
IntrinsicLowering lower_stage, lower_system_value, lower_clip, lower_emit_vertex, lower_with_payload, lower_query_trace,
    lower_report_registers, lower_multi_prefix_count, lower_wave_match;
/* Builds the operation with a RayDesc's four fields in its place. */
IrValue *build_with_ray(const IntrinsicCall *call, const IrType *type);

#endif
