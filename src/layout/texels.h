/* How Vulkan and OpenGL see a texture and its texels. */
#ifndef LAYOUT_TEXELS_H
#define LAYOUT_TEXELS_H

#include "ir/ir.h"
#include "shader/options.h"

/* There is no format for doubles or for pairs of 64 bits, so the image holds their halves, as in Direct3D. */
bool has_texels_of_words(const IrType *texture);

/* What reading it gives, whatever the texel is declared as. */
ScalarKind sampled_scalar(const IrType *texture);

/* The one that is stated or, where one is needed, the one that DXC infers from the texel. */
ImageFormat image_format_of(const Options *options, const IrGlobal *texture);

/* Reports a texel that no format holds, a format that does not suit the texel, or a missing attachment index. */
void check_texture(Context *context, const Options *options, const IrGlobal *texture);

/* The two sides of a combined descriptor. The sampler has no variable: its texture's holds both. */
bool has_own_sampler(const IrGlobal *global);
bool is_combined_sampler(const IrGlobal *global);

#endif
