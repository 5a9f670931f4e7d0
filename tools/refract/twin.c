#define _POSIX_C_SOURCE 200809L

#include "twin.h"

#ifdef REFRACT_TWIN

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char **program_arguments;

static _Noreturn void hand_over(void) {
    char path[PATH_MAX + sizeof REFRACT_TWIN] = {0};
    char *slash = readlink("/proc/self/exe", path, PATH_MAX - 1) > 0 ? strrchr(path, '/') : NULL;
    memcpy(slash ? slash + 1 : path, REFRACT_TWIN, sizeof REFRACT_TWIN);
    execvp(path, program_arguments);
    (void)fprintf(stderr, "refract: error: '-target ptx' needs the program '%s', which is built beside refract: %s\n",
                  path, strerror(errno));
    exit(EXIT_FAILURE);
}

/* The linker sends the library's dlopen here. That catches a target which is named in a response file. */
void *__wrap_dlopen(const char *path, int flags);                        /* NOLINT */
__attribute__((used)) void *__wrap_dlopen(const char *path, int flags) { /* NOLINT */
    (void)path, (void)flags;
    hand_over();
}

/* Before `main`, glibc asks /proc where the program is, for the sake of a dlopen that never comes. That is a hundredth
 * of a typical compile. With this here, the linker leaves glibc's own function in its archive. */
const char *_dl_get_origin(void);                        /* NOLINT */
__attribute__((weak)) const char *_dl_get_origin(void) { /* NOLINT */
    return NULL;
}

void hand_over_if_needed(char **arguments) {
    program_arguments = arguments;
    for (char **argument = arguments; argument[0] && argument[1]; argument++)
        if (strstr(argument[1], "ptx") &&
            (strncmp(argument[1], "-target=", 8) == 0 || strcmp(argument[0], "-target") == 0))
            hand_over();
}

#else

void hand_over_if_needed(char **arguments) {
    (void)arguments;
}

#endif
