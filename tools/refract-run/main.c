/* refract-run: runs a pipeline of shaders and checks what they wrote. docs/refract-run.md is its manual. */
#include "code.h"
#include "files.h"
#include "native/device.h"
#include "png.h"
#include "results.h"
#include "vulkan/run.h"

#include <stdio.h>
#include <stdlib.h>

static const char usage[] = "usage: refract-run [OPTION...] PIPELINE.yaml SHADER... [-- COMPILER-FLAG...]\n"
                            "\n"
                            "Runs shaders on a device and checks the pipeline's Results. Give one SHADER for\n"
                            "each that the pipeline lists, or one for all: compiled code, or source to compile.\n"
                            "\n"
                            "  --device NAME      vulkan (the default), cpu, cuda or cuda-host\n"
                            "  --png BUFFER FILE  write a buffer as a picture\n"
                            "  --print BUFFER     print a buffer's values\n"
                            "  --adapter TEXT     use the system's Vulkan device whose name holds TEXT\n"
                            "  --help             print this text\n"
                            "\n"
                            "Exits with 0 if every result holds, 1 if one does not, and 2 on any other trouble.\n";

typedef struct DeviceChoice {
    const char *name;
    const CodeKind *code;
    const NativeDevice *native; /* Or NULL, for Vulkan. */
} DeviceChoice;

static const DeviceChoice devices[] = {{"vulkan", &spirv_code, NULL},
                                       {"cpu", &c_code, &cpu_device},
                                       {"cuda", &cuda_code, &cuda_device},
                                       {"cuda-host", &cuda_code, &cuda_host_device}};

static const DeviceChoice *device_named(const char *name) {
    for (size_t index = 0; index < COUNT_OF(devices); index++)
        if (strcmp(devices[index].name, name) == 0)
            return &devices[index];
    fail("unknown device '%s'; expected vulkan, cpu, cuda or cuda-host", name);
}

/* A buffer to show after the run. */
typedef struct Report {
    const char *name;
    const char *png_path; /* Or NULL, to print it. */
    const Buffer *buffer;
} Report;

typedef struct Options {
    const char *pipeline_path;
    Arguments shader_paths, compiler_flags;
    const DeviceChoice *device;
    const char *adapter;
    Array(Report) reports;
    bool wants_help;
} Options;

static const char *take_value(char ***cursor, const char *option) {
    if (!**cursor)
        fail("'%s' lacks a value; see --help", option);
    return *(*cursor)++;
}

static Options parse_options(Arena *arena, char **cursor) {
    Options options = {.device = devices};
    while (*cursor) {
        const char *argument = *cursor++;
        bool is_png = strcmp(argument, "--png") == 0;
        if (strcmp(argument, "--") == 0) {
            while (*cursor)
                ARRAY_PUSH(arena, options.compiler_flags, *cursor++);
        } else if (is_png || strcmp(argument, "--print") == 0) {
            Report report = {.name = take_value(&cursor, argument)};
            report.png_path = is_png ? take_value(&cursor, argument) : NULL;
            ARRAY_PUSH(arena, options.reports, report);
        } else if (strcmp(argument, "--device") == 0) {
            options.device = device_named(take_value(&cursor, argument));
        } else if (strcmp(argument, "--adapter") == 0) {
            options.adapter = take_value(&cursor, argument);
        } else if (strcmp(argument, "--help") == 0) {
            options.wants_help = true;
        } else if (argument[0] == '-') {
            fail("unknown option '%s'; flags for the compiler go after '--'", argument);
        } else if (!options.pipeline_path) {
            options.pipeline_path = argument;
        } else {
            ARRAY_PUSH(arena, options.shader_paths, argument);
        }
    }
    if (!options.wants_help && !options.shader_paths.count)
        fail("expected a pipeline file and a shader; see --help");
    if (options.adapter && options.device->native)
        fail("'--adapter' chooses among Vulkan devices");
    return options;
}

static void print_buffer(Arena *arena, const Buffer *buffer) {
    const Format *format = buffer->format;
    printf("%s: [", buffer->label.name);
    for (size_t index = 0; index < (size_t)buffer->size * buffer->array_size / format->size; index++) {
        ArenaMark mark = arena_mark(arena);
        printf("%s%s", index ? ", " : "", format_print(arena, format, format_load(format, buffer->bytes, index)));
        arena_rewind(arena, mark);
    }
    puts("]");
}

static void write_report(Arena *arena, const Report *report) {
    if (report->png_path) {
        Text png = encode_png(arena, report->buffer);
        save_file(report->png_path, &png);
    } else {
        print_buffer(arena, report->buffer);
    }
}

static int run(Arena *arena, const Options *options) {
    Pipeline *pipeline = read_pipeline(arena, options->pipeline_path);
    ARRAY_EACH (index, options->reports) {
        Report *report = &options->reports.items[index];
        report->buffer = FIND_NAMED(pipeline->buffers, report->name);
        if (!report->buffer)
            fail("'%s' has no buffer named '%s'", options->pipeline_path, report->name);
    }
    const DeviceChoice *device = options->device;
    if (device->native && pipeline->kind != PIPELINE_COMPUTE)
        fail("the device '%s' runs only compute shaders", device->name);
    const Code *codes = load_code(arena, device->code, pipeline, options->shader_paths, options->compiler_flags);
    if (device->native)
        run_natively(arena, device->native, pipeline, codes);
    else
        run_on_vulkan(arena, pipeline, codes, options->adapter);
    ARRAY_EACH (index, options->reports)
        write_report(arena, &options->reports.items[index]);
    return check_results(arena, pipeline) ? EXIT_SUCCESS : EXIT_MISMATCH;
}

int main(int count, char **arguments) {
    jmp_buf unwind;
    if (setjmp(unwind))
        fail("out of memory");
    Arena arena = {.unwind = &unwind};
    Options options = parse_options(&arena, arguments + (count > 0));
    int status = EXIT_SUCCESS;
    if (options.wants_help)
        fputs(usage, stdout);
    else
        status = run(&arena, &options);
    arena_release(&arena);
    return status;
}
