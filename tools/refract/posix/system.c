#define _POSIX_C_SOURCE 200809L

#include "posix/code_pages.h"
#include "program.h"
#include "twin.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Read by AddressSanitizer, if it is there. Its search for leaks can crash on the thread-local memory of NVRTC. */
const char *__asan_default_options(void); /* NOLINT(readability-identifier-naming) */
const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0";
}

bool has_terminal(void) {
    const char *terminal = getenv("TERM");
    return !(terminal && strcmp(terminal, "dumb") == 0) && isatty(STDERR_FILENO);
}

void describe_program(char *text, size_t size) {
    struct stat status;
    *text = '\0';
    if (stat("/proc/self/exe", &status) == 0)
        (void)snprintf(text, size, "%lld %lld", (long long)status.st_size, (long long)status.st_mtime);
}

int main(int count, char **arguments) {
    gather_code_pages();
    hand_over_if_needed(arguments);
    return run_program((const char *const *)arguments + 1, count > 1 ? (size_t)count - 1 : 0) ? EXIT_SUCCESS
                                                                                              : EXIT_FAILURE;
}
