/* check FILE: the least CPU time, in seconds, that the library takes to parse and check the file. */
#include <refract.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 5, RUNS_PER_ROUND = 200, LARGEST_FILE = 1 << 20 };

static void check(const char *name, const char *source, size_t size) {
    RefractJob *job = refract_job_create();
    if (!job)
        exit(EXIT_FAILURE);
    refract_job_add_arguments(job, (const char *[]){"-fsyntax-only"}, 1);
    refract_job_set_source(job, name, source, size);
    if (refract_job_run(job) != REFRACT_OK) {
        fputs(refract_job_messages(job, false), stderr);
        exit(EXIT_FAILURE);
    }
    refract_job_destroy(job);
}

int main(int count, char **arguments) {
    static char source[LARGEST_FILE];
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    size_t size = file ? fread(source, 1, sizeof source, file) : 0;
    if (!file || fclose(file) || size == sizeof source) {
        fputs("usage: check FILE, of less than 1 MiB\n", stderr);
        return EXIT_FAILURE;
    }
    clock_t best = 0;
    for (int round = 0; round < ROUNDS; round++) {
        clock_t start = clock();
        for (int run = 0; run < RUNS_PER_ROUND; run++)
            check(arguments[1], source, size);
        clock_t spent = clock() - start;
        best = round == 0 || spent < best ? spent : best;
    }
    printf("%.9f\n", (double)best / CLOCKS_PER_SEC / RUNS_PER_ROUND);
    return EXIT_SUCCESS;
}
