/* Deep and explosive input of each kind, on either side of its limit, on the 1 MiB stack that docs/api.md asks for. */
#include "check.h"

#include <pthread.h>
#include <refract.h>

/* The library has internal functions of these names too. */
int convert, cast, preprocess;

/* What stands between backquotes is repeated, with its number for '#' and the next for '$'. '%' is the count. */
typedef struct Shape {
    const char *globals, *body;
    int fitting, excessive; /* Counts that compile, and that pass a limit. 0 is not tried. */
    const char *limit;      /* Part of that error. */
} Shape;

#define TIMES_10(text) text text text text text text text text text text
#define DEEP(core) TIMES_10(TIMES_10("~~~~~~~~")) core
#define NESTS 1000, 5000, "1024"

static const Shape shared_shapes[] = {
    {"", "v = `(`v`)`", NESTS},
    {"", "v = `~`v", NESTS},
    {"", "v = `f(`v`)`", NESTS},
    {"", "v = `max(v, `v`)`", NESTS},
    {"", "v = `b[`v`]`", NESTS},
    {"", "`{`v++;`}`", NESTS},
    {"", "`if (b[v] > 0) {`v++;`}`", 500, 5000, "1024"},
};

static const Shape hlsl_shapes[] = {
    {"", "v = (v ? 1 : 2)` + 1`", NESTS},
    {"struct S { uint m; S operator+(S s) { return s; } };", "S s = {v}; s = s` + s`; v = s.m", NESTS},
    {"", "v = `v ? b[1] : `v", NESTS},
    {"", "v = `uint(`v`)`", NESTS},
    {"", "v = v`.x`", NESTS},
    {"", "`if (b[v]) `b[1] = 1", NESTS},
    {"", "`while (b[v]) `b[1] = 1", NESTS},
    {"", "uint a`[1]` = {v}; v = (uint)a", NESTS},
    {"`namespace n {``}`", "", NESTS},
    {"`struct {`uint m;`} m;`", "v = (uint)m", NESTS},
    {"template <typename T> struct B { T m; };", "`B<`uint` >` a", 250, 1000, "256"},
    {"template <typename T> struct B { T m; };", "`B<`uint` >` a", 0, 5000, "1024"},
    {"template <int N> struct X { static const uint m = X<N - 1>::m + 1; };"
     "template <> struct X<0> { static const uint m = 0; };",
     "v = X<%>::m", 250, 300, "256"},
    {"", "v = `v * v + `v", 10000, 0, NULL},
    {"", "v = `b[v] && `v", 10000, 0, NULL},
    {"", "v = `v == `v", 10000, 0, NULL},
    {"", "`v++, `v", 10000, 0, NULL},
    {"template <int N> struct X { static const uint m = " DEEP(
         "X<N - 1>::m") "; };"
                        "template <> struct X<0> { static const uint m = 0; };",
     "v = X<%>::m", 1, 120, "of stack"},
    {"uint g0(uint x = 1) { return x; } `uint g$(uint x = g#()) { return x; }`", "v = g%()", NESTS},
    {"uint g0(uint x) { return x; } `uint g$(uint x) { return g#(x) + 1; }`", "v = g%(v)", 8000, 0, NULL},
    {"struct S0 {}; `struct S$ { S# m, n; };` RWStructuredBuffer<S%> s;", "s[0] = s[v]", 0, 40, "262144 members"},
    {"struct S { float4 a[%][%]; }; static S s;", "s = (S)v; v = s.a[v][v].x", 8, 8000, "built from its scalars"},
};

static const Shape slang_shapes[] = {
    {"T g<T>(T x) { return x; }", "v = `g(`v`)`", NESTS},
    {"struct X<T> { T m; }", "`X<`uint` >` a", 100, 5000, "1024"},
    {"`static const uint c# = c$ + 1;` static const uint c% = 1;", "v = c0", 100, 200, "128"},
    {"`static const uint c# = " DEEP("c$") ";` static const uint c% = 1;", "v = c0", 1, 120, "of stack"},
    {"uint g0(uint x = 1) { return x; } `uint g$(uint x = g#()) { return x; }`", "v = g%()", 100, 2000, "1024"},
    {"uint g0<each T>(expand each T a) { return 1; }"
     "`uint g$<each T>(expand each T a) { return g#(expand each a, expand each a); }`",
     "v = g%(v)", 6, 40, "4096 elements"},
    {"", "v = `(() => `v`)()`", 30, 5000, "1024"},
    {"", "`defer b[#]++;`", 100, 200, "128"},
    {"", "`do { defer {`v++;`} if (b[v]) break; } while (b[1]);`", 4, 40, "copied more than"},
    {"interface I0 {} interface J0 {} interface K {} `interface I$ : I#, J# {} interface J$ : I#, J# {}`"
     "struct A : I% {}",
     "A a; v = uint(a is K)", 6, 0, NULL},
    {"[Differentiable] float g0(float x) { return x * x; } `[Differentiable] float g$(float x) { return g#(x) * x; }`",
     "var p = diffPair(float(v)); bwd_diff(g%)(p, 1); v = uint(p.d)", 1000, 2000, "1024"},
};

static const Shape wgsl_shapes[] = {
    {"", "v = `v + `v", NESTS},
    {"", "`while b[v] > 0 {`v++;`}`", 500, 5000, "1024"},
    {"", "var a: `array<`u32`, 1>`; v = a`[v]`", 500, 5000, "1024"},
    {"`const c# = c$ + 1;` const c% = 1;", "v = c0", 10000, 0, NULL},
    {"struct S0 { m: u32 } `struct S$ { m: S#, n: S# }`", "var s: S%", 4, 25, "262144 members"},
};

typedef struct Language {
    const char *file, *start, *main;
} Language;

#define C_START "RWStructuredBuffer<uint> b; uint f(uint x) { return x * x; }"
#define C_MAIN "[numthreads(1, 1, 1)] void main() { uint v = b[0];"

static const Language hlsl = {"deep.hlsl", C_START, C_MAIN}, slang = {"deep.slang", C_START, C_MAIN};
static const Language wgsl = {
    "deep.wgsl", "@group(0) @binding(0) var<storage, read_write> b: array<u32>; fn f(x: u32) -> u32 { return x * x; }",
    "@compute @workgroup_size(1) fn main() { var v = b[0];"};

static char *expand_once(char *end, const char *pattern, size_t length, int index, int count) {
    for (const char *cursor = pattern; cursor < pattern + length; cursor++) {
        if (strchr("#$%", *cursor))
            end += sprintf(end, "%d", *cursor == '%' ? count : index + (*cursor == '$'));
        else
            *end++ = *cursor;
    }
    return end;
}

static char *expand(char *end, const char *pattern, int count) {
    for (bool repeats = false; *pattern; repeats = !repeats) {
        size_t length = strcspn(pattern, "`");
        for (int i = 0; i < (repeats ? count : 1); i++)
            end = expand_once(end, pattern, length, i, count);
        pattern += length + (pattern[length] != '\0');
    }
    return end;
}

static void check_compile(const Language *language, const Shape *shape, int count, const char *target,
                          const char *error) {
    static char source[1 << 20];
    const char *parts[] = {language->start, shape->globals, language->main, shape->body, "; b[0] = v; }"};
    char *end = source;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        end = expand(end, parts[i], count);
    RefractJob *job = refract_job_create();
    refract_job_add_arguments(job, (const char *[]){"-w", "-Tcs_6_0", "-Emain", "-target", target}, 5);
    refract_job_set_source(job, language->file, source, (size_t)(end - source));
    refract_job_request_reflection(job);
    bool has_failed = refract_job_run(job) != REFRACT_OK;
    const char *message = has_failed ? refract_job_diagnostic(job, 0)->message : "no error";
    bool is_expected = error ? strstr(message, error) != NULL : !has_failed;
    if (!is_expected)
        fprintf(stderr, "%s for %s, %d times '%.60s' and '%s': %s\n", language->file, target, count, shape->globals,
                shape->body, message);
    CHECK(is_expected);
    refract_job_destroy(job);
}

/* The source targets share the printer that recurses, so they take turns. WGSL refuses to nest this deeply. */
static void check_shapes(const Language *language, const Shape *shapes, size_t count) {
    static const char *const other_targets[] = {"dxil", "hlsl", "c", "glsl", "cuda"};
    for (size_t i = 0; i < count; i++) {
        const Shape *shape = &shapes[i];
        if (shape->fitting) {
            check_compile(language, shape, shape->fitting, "spirv", NULL);
            check_compile(language, shape, shape->fitting, other_targets[i % 5], NULL);
        }
        if (shape->excessive)
            check_compile(language, shape, shape->excessive, "spirv", shape->limit);
    }
}

#define CHECK_SHAPES(language, shapes) check_shapes(&(language), shapes, sizeof(shapes) / sizeof *(shapes))

static void *compile_all(void *unused) {
    CHECK_SHAPES(hlsl, shared_shapes);
    CHECK_SHAPES(hlsl, hlsl_shapes);
    CHECK_SHAPES(slang, shared_shapes);
    CHECK_SHAPES(slang, slang_shapes);
    CHECK_SHAPES(wgsl, shared_shapes);
    CHECK_SHAPES(wgsl, wgsl_shapes);
    return unused;
}

int main(void) {
#if defined(NDEBUG) && !defined(__SANITIZE_ADDRESS__)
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
