/* The deepest input of each kind, on either side of its limit, fits the 1 MiB stack that docs/api.md asks for. */
#include "check.h"

#include <pthread.h>
#include <refract.h>
#include <stdlib.h>

/* The library has internal functions of these names too. */
int convert, cast, preprocess;

typedef struct Nest {
    const char *before, *opening, *core, *closing, *after;
} Nest;

#define IN_MAIN "RWBuffer<uint> b; uint f(uint x) { return x * x; } [numthreads(1, 1, 1)] void main() { uint v = b[0]; "
#define END_MAIN "; b[0] = v; }"

static const Nest nests[] = {
    {IN_MAIN "v = ", "(", "v", ")", END_MAIN},
    {IN_MAIN "v = ", "~", "v", "", END_MAIN},
    {IN_MAIN "v = (v ? 1 : 2)", "", "", " + 1", END_MAIN},
    {"struct S { uint m; S operator+(S s) { return s; } }; " IN_MAIN "S s = {v}; s = s", "", "", " + s", "; v = s.m" END_MAIN},
    {IN_MAIN "v = ", "v ? b[1] : ", "v", "", END_MAIN},
    {IN_MAIN "v = ", "f(", "v", ")", END_MAIN},
    {IN_MAIN "v = ", "max(v, ", "v", ")", END_MAIN},
    {IN_MAIN "v = ", "uint(", "v", ")", END_MAIN},
    {IN_MAIN "v = ", "b[", "v", "]", END_MAIN},
    {IN_MAIN "v = v", "", "", ".x", END_MAIN},
    {IN_MAIN, "{", "v++;", "}", END_MAIN},
    {IN_MAIN, "if (b[v]) ", "b[1] = 1", "", END_MAIN},
    {IN_MAIN, "while (b[v]) ", "b[1] = 1", "", END_MAIN},
    {IN_MAIN "uint a", "", "", "[1]", " = {v}; v = (uint)a" END_MAIN},
    {"", "namespace n {", "", "}", IN_MAIN END_MAIN},
    {"", "struct {", "uint m;", "} m;", IN_MAIN "v = (uint)m" END_MAIN},
    {"template <typename T> struct B { T m; }; " IN_MAIN, "B<", "uint", " >", " a" END_MAIN},
};

/* These do not nest, however long they are. */
static const Nest chains[] = {
    {IN_MAIN "v = ", "v * v + ", "v", "", END_MAIN},
    {IN_MAIN "v = ", "b[v] && ", "v", "", END_MAIN},
    {IN_MAIN "v = ", "v == ", "v", "", END_MAIN},
    {IN_MAIN, "v++, ", "v", "", END_MAIN},
};

static RefractStatus compile_nest(const Nest *nest, int depth) {
    char *source = malloc(1024 + (size_t)depth * 16), *end = source;
    CHECK(source != NULL);
    end += sprintf(end, "%s", nest->before);
    for (int i = 0; i < depth; i++)
        end += sprintf(end, "%s", nest->opening);
    end += sprintf(end, "%s", nest->core);
    for (int i = 0; i < depth; i++)
        end += sprintf(end, "%s", nest->closing);
    end += sprintf(end, "%s", nest->after);
    RefractJob *job = refract_job_create();
    refract_job_add_arguments(job, (const char *[]){"-T", "cs_6_0", "-spirv"}, 3);
    refract_job_set_source(job, "deep.hlsl", source, (size_t)(end - source));
    RefractStatus status = refract_job_run(job);
    refract_job_destroy(job);
    free(source);
    return status;
}

static void *compile_all(void *unused) {
    for (size_t i = 0; i < sizeof nests / sizeof *nests; i++) {
        CHECK_EQUAL(compile_nest(&nests[i], 1000), REFRACT_OK);
        CHECK_EQUAL(compile_nest(&nests[i], 5000), REFRACT_COMPILE_ERROR);
    }
    for (size_t i = 0; i < sizeof chains / sizeof *chains; i++)
        CHECK_EQUAL(compile_nest(&chains[i], 20000), REFRACT_OK);
    return unused;
}

int main(void) {
#ifdef NDEBUG
    size_t stack_size = (size_t)1 << 20;
#else
    size_t stack_size = (size_t)16 << 20; /* Frames are far larger without optimization, or with sanitizers. */
#endif
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK_EQUAL(pthread_attr_init(&attributes), 0);
    CHECK_EQUAL(pthread_attr_setstacksize(&attributes, stack_size), 0);
    CHECK_EQUAL(pthread_create(&thread, &attributes, compile_all, NULL), 0);
    CHECK_EQUAL(pthread_join(thread, NULL), 0);
    return 0;
}
