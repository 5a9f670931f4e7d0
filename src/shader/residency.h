/* The status of a load from a buffer, on a target whose buffers report none. */
#ifndef SHADER_RESIDENCY_H
#define SHADER_RESIDENCY_H

/* It means "fully mapped". A driver's own codes are opaque, so this is a number that none is likely to be. */
enum { STATUS_ALWAYS_RESIDENT = 0x52455349 };

#endif
