/* Wherever memory runs out, a job says so and leaks nothing, in each language and for each target.
 *
 * The allocator is asked for a few large blocks, so failing each of those in turn would try only a few places. Ballast
 * therefore fills the job's block first, a little less each time, which moves the failure through the whole compile. */
#include "check.h"

#include <refract.h>

enum { BLOCK = 2 << 20 };

typedef struct Shader {
    const char *name, *source;
    RefractStatus status;
} Shader;

static const Shader shaders[] = {
    {"a.hlsl",
     "#include \"twice.h\"\nRWStructuredBuffer<float2> b; template <typename T> T square(T x) { return x * x; }\n"
     "[numthreads(1, 1, 1)] void main() { [unroll] for (int i = 0; i < 3; i++) b[i] = TWICE(square(b[i + 1].xyy)); }",
     REFRACT_OK},
    {"a.slang",
     "RWStructuredBuffer<float> b; [Differentiable] float square(float x) { return x * x; }\n"
     "[numthreads(1, 1, 1)] void main() { var p = diffPair(b[0]); bwd_diff(square)(p, 1); b[0] = p.d; }",
     REFRACT_OK},
    {"a.wgsl",
     "@group(0) @binding(0) var<storage, read_write> b: array<i32>;\n"
     "@compute @workgroup_size(1) fn main() { for (var i = 0; i < b[0]; i++) { b[i] /= 3; } }",
     REFRACT_OK},
    {"wrong.hlsl", "void main() { missing(); }\n#include \"missing.h\"", REFRACT_COMPILE_ERROR},
};

typedef struct Heap {
    size_t request_count, failing_request, live_bytes;
} Heap;

static void *allocate(void *user_data, size_t size) {
    Heap *heap = user_data;
    if (++heap->request_count == heap->failing_request)
        return NULL;
    heap->live_bytes += size;
    return malloc(size);
}

static void release(void *user_data, void *memory, size_t size) {
    ((Heap *)user_data)->live_bytes -= size;
    free(memory);
}

static bool read_header(void *user_data, const char *path, const void **bytes, size_t *size) {
    *bytes = user_data;
    *size = strlen(user_data);
    return strcmp(path, "twice.h") == 0;
}

static void check_outcome(RefractJob *job, const Heap *heap, RefractStatus with_enough_memory) {
    RefractStatus status = refract_job_run(job);
    CHECK_EQUAL(status, heap->request_count < heap->failing_request ? with_enough_memory : REFRACT_OUT_OF_MEMORY);
    CHECK_EQUAL(refract_job_output_count(job) > 0, status == REFRACT_OK);
    CHECK_EQUAL(refract_job_reflection(job) != NULL, status == REFRACT_OK);
    const char *messages = refract_job_messages(job, false);
    CHECK_EQUAL(strstr(messages, "out of memory") != NULL, heap->request_count >= heap->failing_request);
}

/* Returns whether it came to the request that fails. */
static bool starve(const Shader *shader, const char *target, size_t ballast_size, size_t failing_request) {
    static char ballast[BLOCK];
    Heap heap = {.failing_request = failing_request};
    RefractJob *job = refract_job_create_with_allocator(&(RefractAllocator){allocate, release, &heap});
    if (job) {
        refract_job_set_source(job, "ballast", ballast, ballast_size);
        refract_job_set_source(job, shader->name, shader->source, strlen(shader->source));
        refract_job_set_include_callback(job, read_header, "#define TWICE(x) (2 * x).xy");
        refract_job_add_arguments(job, (const char *[]){"-Tcs_6_0", "-Emain", "-target", target}, 4);
        refract_job_request_reflection(job);
        check_outcome(job, &heap, shader->status);
    }
    refract_job_destroy(job);
    CHECK_EQUAL(heap.live_bytes, 0);
    return heap.request_count >= failing_request;
}

static void starve_everywhere(const Shader *shader, const char *target, uint64_t *seed) {
    enum { AFTER_BALLAST = 4 }; /* The job itself, its first block and the ballast's come before. */
    size_t request = 1, room = 64;
    while (starve(shader, target, 0, request))
        request++;
    CHECK(request > 2);
    while (room < BLOCK / 2 && starve(shader, target, BLOCK - room, AFTER_BALLAST))
        room += 1024 + random_below(seed, (uint32_t)room / 4);
    CHECK(room > 4096);
}

int main(void) {
    static const char *const targets[] = {"spirv", "dxil", "hlsl", "glsl", "wgsl", "cuda", "c"};
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof shaders / sizeof *shaders; i++)
        for (size_t j = 0; j < sizeof targets / sizeof *targets; j++)
            starve_everywhere(&shaders[i], targets[j], &seed);
    return 0;
}
