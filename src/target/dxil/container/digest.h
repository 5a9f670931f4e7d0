/* The container's two hashes. */
#ifndef TARGET_DXIL_CONTAINER_DIGEST_H
#define TARGET_DXIL_CONTAINER_DIGEST_H

#include <stdint.h>

enum { DXIL_DIGEST_SIZE = 16 };

/* MD5, as in RFC 1321. */
void dxil_md5(const void *bytes, uint32_t size, void *digest);

/* What Direct3D checks before it loads a container: MD5's rounds, with the length placed differently. */
void dxil_signing_hash(const void *bytes, uint32_t size, void *digest);

#endif
