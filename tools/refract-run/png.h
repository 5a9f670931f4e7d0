/* A buffer as a picture. */
#ifndef RUN_PNG_H
#define RUN_PNG_H

#include "base/text.h"
#include "pipeline.h"

/* The first level and layer, with 8 bits a channel: floats from 0 to 1, integers from 0 to 255. One channel is grey,
 * two are red and green, and a fourth is alpha. Fails if the buffer is not an image. */
Text encode_png(Arena *arena, const Buffer *buffer);

#endif
