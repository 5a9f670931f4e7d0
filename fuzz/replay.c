/* Compiles fuzzers' inputs for every target, without libFuzzer, and prints a hash of what each gives. Two builds must
 * print the same. The inputs are shared out among threads, which makes it a test for ThreadSanitizer too.
 *
 *     replay THREADS < PATHS       The folder that an input is in names its fuzzer.
 *
 * It takes the locale from the environment, as a program that embeds the library may. */
#include "input.h"

#include "../tests/unit/check.h"

#include <locale.h>
#include <pthread.h>

enum { MOST_THREADS = 64, LONGEST_PATH = 4096, LARGEST_INPUT = 1 << 20 };

static const char *const targets[] = {NULL, "spirv", "dxil", "hlsl", "glsl", "wgsl", "cuda", "c"};

static void replay_input(const char *path, Input *input) {
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        input->target = targets[i];
        RefractJob *job = input_job(input, NULL);
        CHECK(job != NULL);
        unsigned long long hash = input_run(job);
        bool has_code = refract_job_output_count(job);
        printf("%s %s %s %016llx\n", path, targets[i] ? targets[i] : "own", has_code ? "compiles" : "fails", hash);
        refract_job_destroy(job);
        if (!i && (!has_code || strcmp(input->fuzzer, "preprocessor") == 0))
            break;
    }
}

static void replay_file(const char *path, char *buffer) {
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL);
    size_t size = fread(buffer, 1, LARGEST_INPUT, file);
    fclose(file);
    char folder[LONGEST_PATH + 1];
    snprintf(folder, sizeof folder, "/%s", path);
    *strrchr(folder, '/') = '\0';
    CHECK(*folder);
    replay_input(path, &(Input){strrchr(folder, '/') + 1, buffer, size, NULL});
}

static void *replay_files(void *unused) {
    char *buffer = malloc(LARGEST_INPUT), path[LONGEST_PATH];
    CHECK(buffer != NULL);
    while (fgets(path, sizeof path, stdin)) {
        path[strcspn(path, "\n")] = '\0';
        replay_file(path, buffer);
    }
    free(buffer);
    return unused;
}

int main(int count, char **arguments) {
    long thread_count = count == 2 ? strtol(arguments[1], NULL, 10) : 0;
    if (thread_count < 1 || thread_count > MOST_THREADS) {
        fprintf(stderr, "usage: replay THREADS < PATHS\n");
        return 2;
    }
    CHECK(setlocale(LC_ALL, "") != NULL);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ); /* After a crash, the last line shows how far it came. */
    pthread_t threads[MOST_THREADS];
    for (long i = 0; i < thread_count; i++)
        CHECK_EQUAL(pthread_create(&threads[i], NULL, replay_files, NULL), 0);
    for (long i = 0; i < thread_count; i++)
        CHECK_EQUAL(pthread_join(threads[i], NULL), 0);
    return 0;
}
