/* Runs the output of -target cuda without a GPU. */
#include "base/text.h"
#include "native/emulation.h"
#include "native/host.h"
#include "num/number.h"

static const unsigned char header[] = {
#include "emulation.hpp.inc"
};

/* The code only declares it. */
_Alignas(32) uint8_t SLANG_globalParams[BLOCK_SIZE]; /* NOLINT(readability-identifier-naming) */

uint16_t emulated_pack_half(double value) {
    return (uint16_t)number_from_double(SCALAR_F16, value);
}

float emulated_unpack_half(uint16_t bits) {
    return (float)number_to_double(SCALAR_F16, bits);
}

static uint64_t create_texture(Arena *arena, Image *image) {
    (void)arena;
    return (uintptr_t)image;
}

static void launch(Arena *arena, const Kernel *kernel) {
    static const char *const flags[] = {"-std=c++17",
                                        "-w",
                                        "-fwrapv",
                                        "-fno-strict-aliasing",
                                        "-fno-exceptions",
                                        "-fno-threadsafe-statics",
                                        "-nodefaultlibs",
                                        "-lm",
                                        "-lc",
                                        "-lgcc",
                                        NULL};
    const char *unit = format_string(arena,
                                     "#include \"emulation.hpp\"\n#include \"kernel.cu\"\n"
                                     "extern \"C\" void emulated_thread(void *const *emulated_arguments) {\n"
                                     "    emulated_call(%s, emulated_arguments);\n}\n",
                                     kernel->symbol);
    const BuildFile files[] = {{"unit.cpp", unit, strlen(unit)},
                               {"emulation.hpp", header, sizeof header},
                               {"kernel.cu", kernel->code->bytes, kernel->code->size}};
    Build build = {"CXX", "c++", flags, files, COUNT_OF(files), kernel->code->path};
    ThreadFunction *function = (ThreadFunction *)build_and_load(arena, &build, "emulated_thread");
    memcpy(SLANG_globalParams, kernel->globals, kernel->globals_size);
    emulate_grid(arena, kernel, function);
}

const NativeDevice cuda_host_device = {.upload = upload_in_place, .create_texture = create_texture, .launch = launch};
