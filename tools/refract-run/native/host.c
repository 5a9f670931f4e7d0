#define _XOPEN_SOURCE 700

#include "native/host.h"

#include "files.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

uint64_t upload_in_place(void *bytes, size_t size) {
    (void)size;
    return (uintptr_t)bytes;
}

AnyFunction *find_function(void *library, const char *symbol) {
    union {
        void *address;
        AnyFunction *function;
    } found = {dlsym(library, symbol)};
    return found.function;
}

/* Returns what went wrong, or NULL. */
static const char *run_compiler(Arena *arena, const Build *build, const char *source, const char *library) {
    const char *chosen = getenv(build->variable);
    Array(const char *) words = {0};
    for (const char *next = chosen ? chosen : ""; *(next += strspn(next, " ")); next += strcspn(next, " "))
        ARRAY_PUSH(arena, words, arena_copy_string(arena, next, strcspn(next, " ")));
    if (!words.count)
        ARRAY_PUSH(arena, words, build->compiler);
    const char *common[] = {"-shared", "-fPIC", "-pipe", "-ffp-contract=off", "-o", library, source};
    for (size_t i = 0; i < COUNT_OF(common); i++)
        ARRAY_PUSH(arena, words, common[i]);
    for (const char *const *flag = build->flags; *flag; flag++)
        ARRAY_PUSH(arena, words, *flag);
    ARRAY_PUSH(arena, words, NULL);

    pid_t child;
    int status, error = posix_spawnp(&child, words.items[0], NULL, NULL, (char *const *)words.items, environ);
    if (error)
        return format_string(arena, "cannot start the compiler '%s': %s; the variable %s names another", words.items[0],
                             strerror(error), build->variable);
    if (waitpid(child, &status, 0) != child || !WIFEXITED(status) || WEXITSTATUS(status))
        return format_string(arena, "'%s' did not compile the code of '%s'", words.items[0], build->path);
    return NULL;
}

static void report_fault(int signal_number) {
    const char *message = signal_number == SIGFPE
                              ? "refract-run: error: the shader faulted in an integer division\n"
                              : "refract-run: error: the shader faulted; it may have gone past the end of a buffer\n";
    (void)!write(STDERR_FILENO, message, strlen(message));
    _exit(EXIT_TROUBLE);
}

static void catch_faults(void) {
    static char stack[1 << 16];
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    stack_t earlier;
    if (sigaltstack(NULL, &earlier) == 0 && earlier.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = report_fault, .sa_flags = SA_ONSTACK}, NULL);
}

AnyFunction *build_and_load(Arena *arena, const Build *build, const char *symbol) {
    /* The compiler could take a relative path for a flag. */
    const char *parent = getenv("TMPDIR");
    char *folder = (char *)format_string(arena, "%s/refract-run-XXXXXX", parent && *parent == '/' ? parent : "/tmp");
    if (!mkdtemp(folder))
        fail("cannot create '%s': %s", folder, strerror(errno));
    const char **paths = NEW_ARRAY(arena, const char *, build->file_count + 1);
    for (uint32_t i = 0; i < build->file_count; i++) {
        const BuildFile *file = &build->files[i];
        paths[i] = format_string(arena, "%s/%s", folder, file->name);
        save_file(paths[i], &(Text){.bytes = (char *)file->bytes, .length = (uint32_t)file->size});
    }
    const char *output = paths[build->file_count] = format_string(arena, "%s/kernel.so", folder);
    const char *problem = run_compiler(arena, build, paths[0], output);
    void *library = problem ? NULL : dlopen(output, RTLD_NOW);
    for (uint32_t i = 0; i <= build->file_count; i++)
        unlink(paths[i]);
    rmdir(folder);
    if (!library)
        fail("%s", problem ? problem : dlerror());
    AnyFunction *function = find_function(library, symbol);
    if (!function)
        fail("'%s' has no function '%s'", build->path, symbol);
    catch_faults();
    return function;
}
