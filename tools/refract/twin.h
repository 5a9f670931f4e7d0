/* A static program cannot load NVRTC, so it hands `-target ptx` over to a dynamically linked twin in its folder. */
#ifndef REFRACT_TWIN_H
#define REFRACT_TWIN_H

/* Returns unless the twin takes over. */
void hand_over_if_needed(char **arguments);

#endif
