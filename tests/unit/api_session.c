/* Sessions and allocators, with all files in memory. */
#include "check.h"
#include "refract_session.h"

#include <pthread.h>

typedef struct Entry {
    char path[64], bytes[4096];
    size_t size;
} Entry;

typedef struct Host {
    pthread_mutex_t mutex;
    Entry entries[32];
    size_t entry_count;
    bool refuses_code;
    size_t allocation_count, failing_allocation, live_bytes;
    size_t variant_count, up_to_date_count, failed_count, cancels_after;
} Host;

static void *allocate(void *user_data, size_t size) {
    Host *host = user_data;
    pthread_mutex_lock(&host->mutex);
    bool fails = ++host->allocation_count == host->failing_allocation;
    host->live_bytes += fails ? 0 : size;
    pthread_mutex_unlock(&host->mutex);
    return fails ? NULL : malloc(size);
}

static void release(void *user_data, void *memory, size_t size) {
    Host *host = user_data;
    pthread_mutex_lock(&host->mutex);
    host->live_bytes -= size;
    pthread_mutex_unlock(&host->mutex);
    free(memory);
}

static Entry *find(Host *host, const char *path) {
    for (size_t i = 0; i < host->entry_count; i++)
        if (strcmp(host->entries[i].path, path) == 0)
            return &host->entries[i];
    return NULL;
}

static bool write_entry(void *user_data, const char *path, const void *bytes, size_t size) {
    Host *host = user_data;
    if (host->refuses_code && strstr(path, ".spv"))
        return false;
    pthread_mutex_lock(&host->mutex);
    Entry *entry = find(host, path);
    entry = entry ? entry : &host->entries[host->entry_count++];
    CHECK(size < sizeof entry->bytes && host->entry_count < 32);
    *entry = (Entry){.size = size};
    (void)snprintf(entry->path, sizeof entry->path, "%s", path);
    memcpy(entry->bytes, bytes, size);
    pthread_mutex_unlock(&host->mutex);
    return true;
}

static bool read_entry(void *user_data, const char *path, const void **bytes, size_t *size) {
    const Entry *entry = find(user_data, path);
    *bytes = entry ? entry->bytes : NULL;
    *size = entry ? entry->size : 0;
    return entry != NULL;
}

static bool read_source(void *user_data, const char *path, const void **bytes, size_t *size) {
    (void)user_data;
    *bytes = strcmp(path, "tint.hlsl") == 0 ? "#include \"tint.h\"\nfloat4 main() : SV_Target { return TINT; }"
             : strcmp(path, "tint.h") == 0  ? "#define TINT LEVEL"
                                            : NULL;
    *size = *bytes ? strlen(*bytes) : 0;
    return *bytes != NULL;
}

static bool note_variant(void *user_data, const RefractVariant *variant) {
    static const char *const levels[] = {"LEVEL=1", "LEVEL=2", "LEVEL=oops"};
    Host *host = user_data;
    CHECK_EQUAL(variant->index, host->variant_count++);
    CHECK_EQUAL(variant->count, 6);
    CHECK_EQUAL(variant->define_count, 2);
    CHECK_STRING(variant->defines[0], levels[variant->index / 2]);
    CHECK_STRING(variant->target, "spirv");
    CHECK_EQUAL(variant->status == REFRACT_OK, variant->code != NULL);
    CHECK_EQUAL(variant->status == REFRACT_OK, !*variant->messages);
    pthread_mutex_lock(&host->mutex);
    CHECK(!variant->code || memcmp(find(host, variant->code)->bytes, "\x03\x02\x23\x07", 4) == 0);
    pthread_mutex_unlock(&host->mutex);
    host->up_to_date_count += variant->is_up_to_date;
    host->failed_count += variant->status != REFRACT_OK;
    return host->variant_count != host->cancels_after;
}

static RefractStatus run_session(Host *host, const char *threads) {
    const char *arguments[] = {"tint.hlsl", "-Tps_6_0", "-spirv", "-DLEVEL={1,2,oops}", "-DIDLE={0,1}", threads};
    host->allocation_count = host->variant_count = host->up_to_date_count = host->failed_count = 0;
    RefractSession *session = refract_session_create(&(RefractAllocator){allocate, release, host});
    if (!session)
        return REFRACT_OUT_OF_MEMORY;
    refract_session_add_arguments(session, arguments, 6);
    refract_session_set_include_callback(session, read_source, NULL);
    refract_session_set_store(session, &(RefractStore){write_entry, read_entry, NULL, host});
    refract_session_set_variant_callback(session, note_variant, host);
    RefractStatus status = refract_session_run(session);
    CHECK_EQUAL(refract_session_run(session), status);
    CHECK(status == REFRACT_CANCELLED ||
          strstr(refract_session_messages(session),
                 status == REFRACT_OUT_OF_MEMORY ? "out of memory" : "of 6 variants failed"));
    refract_session_destroy(session);
    CHECK_EQUAL(host->live_bytes, 0);
    return status;
}

static void test_store_and_rerun(Host *host) {
    CHECK_EQUAL(run_session(host, "-j3"), REFRACT_COMPILE_ERROR);
    CHECK(host->variant_count == 6 && host->failed_count == 2 && host->up_to_date_count == 0);
    CHECK_EQUAL(host->entry_count, 4);
    CHECK(strstr(find(host, "manifest.json")->bytes, "\"LEVEL\": \"oops\""));
    CHECK_EQUAL(run_session(host, "-j3"), REFRACT_COMPILE_ERROR);
    CHECK_EQUAL(host->up_to_date_count, 4);
}

static void test_refused_writes(Host *host) {
    host->refuses_code = true;
    CHECK_EQUAL(run_session(host, "-j2"), REFRACT_COMPILE_ERROR);
    CHECK_EQUAL(host->failed_count, 6);
}

static void test_cancelling(Host *host) {
    host->cancels_after = 2;
    CHECK_EQUAL(run_session(host, "-j1"), REFRACT_CANCELLED);
    CHECK(host->variant_count == 2 && !find(host, "manifest.json"));
    host->cancels_after = 0;
    run_session(host, "-j1");
    CHECK_EQUAL(host->up_to_date_count, 2);
}

static void test_each_allocation_failing_in_a_session(Host *host) {
    for (host->failing_allocation = 1; run_session(host, "-j2") == REFRACT_OUT_OF_MEMORY;)
        host->failing_allocation++;
    CHECK(host->failing_allocation > 3 && host->allocation_count < host->failing_allocation);
}

static void test_each_allocation_failing_in_a_job(Host *host) {
    for (RefractStatus status = REFRACT_OUT_OF_MEMORY; status == REFRACT_OUT_OF_MEMORY;) {
        host->allocation_count = 0;
        host->failing_allocation++;
        RefractJob *job = refract_job_create_with_allocator(&(RefractAllocator){allocate, release, host});
        if (!job)
            continue;
        refract_job_add_arguments(job, (const char *[]){"tint.hlsl", "-Tps_6_0", "-DLEVEL=1"}, 3);
        refract_job_set_include_callback(job, read_source, NULL);
        status = refract_job_run(job);
        CHECK_EQUAL(status, host->allocation_count < host->failing_allocation ? REFRACT_OK : REFRACT_OUT_OF_MEMORY);
        if (status == REFRACT_OK) {
            CHECK_STRING(refract_job_input(job, 1), "tint.h");
            CHECK(!refract_job_input(job, 2));
        }
        refract_job_destroy(job);
        CHECK_EQUAL(host->live_bytes, 0);
    }
    CHECK(host->failing_allocation > 2);
}

int main(void) {
    void (*const tests[])(Host *) = {test_store_and_rerun, test_refused_writes, test_cancelling,
                                     test_each_allocation_failing_in_a_session, test_each_allocation_failing_in_a_job};
    static Host host;
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        host = (Host){.mutex = PTHREAD_MUTEX_INITIALIZER};
        tests[i](&host);
    }
    return 0;
}
