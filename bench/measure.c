/* measure COUNT COMMAND...: runs a command COUNT times, and prints its mean CPU seconds and its peak KiB.
 *
 * A child's peak memory starts from its parent's, so Python cannot measure a program that is smaller than itself. */
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

extern char **environ;

static double seconds(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

int main(int count, char **arguments) {
    long runs = count > 2 ? strtol(arguments[1], NULL, 10) : 0;
    if (runs < 1) {
        fputs("usage: measure COUNT COMMAND...\n", stderr);
        return EXIT_FAILURE;
    }
    char **command = arguments + 2;
    for (long run = 0; run < runs; run++) {
        pid_t child;
        int status;
        if (posix_spawnp(&child, command[0], NULL, NULL, command, environ) || waitpid(child, &status, 0) < 0 ||
            status) {
            fprintf(stderr, "measure: '%s' failed\n", command[0]);
            return EXIT_FAILURE;
        }
    }
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("%.9f %ld\n", (seconds(usage.ru_utime) + seconds(usage.ru_stime)) / (double)runs, usage.ru_maxrss);
    return EXIT_SUCCESS;
}
