#include "input.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NEW_FILE = '\f', LONGEST_FLAGS = 1024 };

static const char *find_or_end(const char *text, const char *end, char wanted) {
    const char *found = text < end ? memchr(text, wanted, (size_t)(end - text)) : NULL;
    return found ? found : end;
}

size_t input_flags_size(const char *text, size_t size) {
    size_t length = (size_t)(find_or_end(text, text + size, '\n') - text);
    return length + (length < size);
}

/* A file is found from any folder. */
static bool find_file(void *user_data, const char *path, const void **bytes, size_t *size) {
    const Input *input = user_data;
    const char *end = input->text + input->size, *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    for (const char *start = find_or_end(input->text, end, NEW_FILE); start < end;) {
        const char *next = find_or_end(start + 1, end, NEW_FILE), *text = find_or_end(start, next, '\n');
        if ((size_t)(text - start - 1) == strlen(name) && memcmp(start + 1, name, strlen(name)) == 0) {
            *bytes = text;
            *size = (size_t)(next - text);
            return true;
        }
        start = next;
    }
    return false;
}

static void add_argument(RefractJob *job, const char *argument) {
    refract_job_add_arguments(job, &argument, 1);
}

/* PTX is NVRTC's work, and a response file could ask for it. */
static void add_flags(RefractJob *job, const char *line, size_t size, const char *forced_target) {
    char words[LONGEST_FLAGS] = {0};
    memcpy(words, line, size < sizeof words ? size : sizeof words - 1);
    const char *target = NULL, *previous = "";
    for (char *word = words + strspn(words, "/ "); *word;) {
        char *end = word + strcspn(word, " \n"), *next = end + (*end != '\0');
        *end = '\0';
        if (strstr(word, "ptx") || strchr(word, '@'))
            break;
        if (strcmp(word, "-spirv") == 0)
            target = "spirv";
        else if (strcmp(previous, "-target") == 0)
            target = word;
        else if (strcmp(word, "-target") != 0)
            add_argument(job, word);
        previous = word;
        word = next;
    }
    if (forced_target || target)
        refract_job_add_arguments(job, (const char *[]){"-target", forced_target ? forced_target : target}, 2);
}

RefractJob *input_job(const Input *input, const RefractAllocator *allocator) {
    RefractJob *job = refract_job_create_with_allocator(allocator);
    if (!job)
        return NULL;
    bool only_preprocesses = strcmp(input->fuzzer, "preprocessor") == 0;
    size_t flags_size = input_flags_size(input->text, input->size);
    add_flags(job, input->text, flags_size, input->target);
    if (only_preprocesses)
        add_argument(job, "-P");
    char name[32];
    snprintf(name, sizeof name, "main.%s", only_preprocesses ? "hlsl" : input->fuzzer);
    const char *end = find_or_end(input->text, input->text + input->size, NEW_FILE);
    refract_job_set_source(job, name, input->text, (size_t)(end - input->text));
    refract_job_set_include_callback(job, find_file, (void *)input);
    return job;
}

static uint64_t hash_more(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3u;
    return hash;
}

static void require(bool holds, const char *promise, const char *messages) {
    if (holds)
        return;
    fprintf(stderr, "%sbroken promise: %s\n", messages, promise);
    abort();
}

unsigned long long input_run(RefractJob *job) {
    RefractStatus status = refract_job_run(job);
    const char *messages = refract_job_messages(job, false);
    bool has_error = false;
    for (size_t i = 0; i < refract_job_diagnostic_count(job); i++) {
        const RefractDiagnostic *diagnostic = refract_job_diagnostic(job, i);
        has_error |= diagnostic->severity == REFRACT_ERROR;
        require(strncmp(diagnostic->message, "invalid IR", strlen("invalid IR")) != 0, "the IR is valid", messages);
    }
    require(has_error == (status != REFRACT_OK) || status == REFRACT_IS_BATCH, "a job fails when it has an error",
            messages);
    uint64_t hash = hash_more(0xcbf29ce484222325u + status, messages, strlen(messages));
    for (size_t i = 0; i < refract_job_output_count(job); i++) {
        const RefractOutput *output = refract_job_output(job, i);
        require(output->bytes && (uintptr_t)output->bytes % 4 == 0 && !((const char *)output->bytes)[output->size],
                "an output is aligned, and followed by a zero", messages);
        hash = hash_more(hash, output->bytes, output->size);
    }
    return hash;
}
