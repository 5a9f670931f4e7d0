/* Buffers, atomics, and the running of groups: see memory.c and waves.c. */
#include "target/c/helper.h"

/* clang-format off */
const CHelper c_runtime_helpers[] = {
    {"CpuHandle", 0,
     "typedef const unsigned char *CpuHandle;"},
    {"CpuBytes", 0,
     "typedef struct { unsigned char *data; uint64_t size; } CpuBytes;"},
    {"cpu_bytes", 0,
     "static inline CpuBytes cpu_bytes(const void *data, uint64_t size) {\n"
     "    return (CpuBytes){(unsigned char *)data, data ? size : 0};\n"
     "}"},
    {"cpu_pointer", 0,
     "static inline const void *cpu_pointer(CpuHandle handle) {\n"
     "    const void *pointer;\n"
     "    memcpy(&pointer, handle, sizeof pointer);\n"
     "    return pointer;\n"
     "}"},
    {"cpu_length", 0,
     "static inline uint32_t cpu_length(CpuHandle handle) {\n"
     "    uint64_t count;\n"
     "    memcpy(&count, handle + 8, sizeof count);\n"
     "    return count > UINT32_MAX ? UINT32_MAX : (uint32_t)count;\n"
     "}"},
    {"cpu_constants", 0,
     "static inline CpuBytes cpu_constants(CpuHandle handle, uint32_t size) {\n"
     "    return cpu_bytes(cpu_pointer(handle), size);\n"
     "}"},
    {"cpu_buffer", 0,
     "static inline CpuBytes cpu_buffer(CpuHandle handle, uint32_t stride) {\n"
     "    return cpu_bytes(cpu_pointer(handle), (uint64_t)cpu_length(handle) * stride);\n"
     "}"},
    {"cpu_counter", 0,
     "static inline CpuBytes cpu_counter(CpuHandle handle) { return cpu_constants(handle + 16, 4); }"},
    {"cpu_table_entry", 0,
     "static inline CpuHandle cpu_table_entry(CpuHandle table, uint32_t index, uint32_t stride) {\n"
     "    uint32_t last = cpu_length(table) - 1;\n"
     "    return (CpuHandle)cpu_pointer(table) + (size_t)cpu_minimum_u32(index, last) * stride;\n"
     "}"},
    {"cpu_load", FOR_ALL,
     "static inline $T $N(CpuBytes bytes, uint64_t offset) {\n"
     "    $W bits = 0;\n"
     "    if (offset + sizeof bits <= bytes.size)\n"
     "        memcpy(&bits, bytes.data + offset, sizeof bits);\n"
     "    return cpu_from_bits_$S(bits);\n"
     "}"},
    {"cpu_store", FOR_ALL,
     "static inline void $N(CpuBytes bytes, uint64_t offset, $T value) {\n"
     "    $W bits = cpu_to_bits_$S(value);\n"
     "    if (offset + sizeof bits <= bytes.size)\n"
     "        memcpy(bytes.data + offset, &bits, sizeof bits);\n"
     "}"},
    {"CpuOrder", 0,
     "#include <stdatomic.h>\n"
     "typedef memory_order CpuOrder;"},
    {"cpu_fence", 0,
     "static inline void cpu_fence(void) { atomic_thread_fence((CpuOrder)memory_order_seq_cst); }"},
    {"cpu_compare_exchange", FOR_ALL,
     "static inline $T $N(CpuBytes bytes, uint64_t offset, $T expected, $T value) {\n"
     "    $W old = cpu_to_bits_$S(expected);\n"
     "    CpuOrder order = memory_order_relaxed;\n"
     "    if (offset % sizeof old || offset + sizeof old > bytes.size)\n"
     "        return 0;\n"
     "    _Atomic $W *place = (_Atomic $W *)(void *)(bytes.data + offset);\n"
     "    atomic_compare_exchange_strong_explicit(place, &old, cpu_to_bits_$S(value), order, order);\n"
     "    return cpu_from_bits_$S(old);\n"
     "}"},
    {"cpu_atomic_", FOR_ALL,
     "static inline $T $N(CpuBytes bytes, uint64_t offset, $T value) {\n"
     "    for ($T guess = 0, old;; guess = old) {\n"
     "        old = cpu_compare_exchange_$S(bytes, offset, guess, $C(guess, value));\n"
     "        if (cpu_to_bits_$S(old) == cpu_to_bits_$S(guess))\n"
     "            return old;\n"
     "    }\n"
     "}"},
    {"cpu_print", 0,
     "#include <stdio.h>\n"
     "#define cpu_print printf"},
    {"CpuWave", 0,
     "typedef struct {\n"
     "    uint32_t size, first_lane;\n"
     "    bool is_active[128];\n"
     "    uint64_t posted[128];\n"
     "} CpuWave;"},
    {"CPU_PAUSE", 0,
     "#define CPU_PAUSE(n) self->next_point = n; return; point_##n:"},
    {"cpu_posted", 0,
     "static inline uint64_t cpu_posted(const CpuWave *wave, uint32_t lane) {\n"
     "    return lane < wave->size ? wave->posted[lane] : 0;\n"
     "}"},
    {"cpu_ballot", 0,
     "static inline uint32_t cpu_ballot(const CpuWave *wave, uint32_t first) {\n"
     "    uint32_t bits = 0;\n"
     "    for (uint32_t bit = 0; bit < 32 && first + bit < wave->size; bit++)\n"
     "        bits |= (uint32_t)wave->posted[first + bit] << bit;\n"
     "    return bits;\n"
     "}"},
    {"cpu_wave_", FOR_ALL,
     "static inline $T $N(const CpuWave *wave, uint32_t end, $T result) {\n"
     "    for (uint32_t lane = wave->first_lane; lane < end; lane++) {\n"
     "        $T value = cpu_from_bits_$S(wave->posted[lane]);\n"
     "        if (wave->is_active[lane])\n"
     "            result = lane == wave->first_lane ? value : $C(result, value);\n"
     "    }\n"
     "    return result;\n"
     "}"},
    {"cpu_run_wave", 0,
     "/* Runs the lanes up to a barrier, whose point is odd. Returns false once they have all ended. */\n"
     "static bool cpu_run_wave(CpuThread *lanes, uint32_t count, void (*kernel)(CpuThread *)) {\n"
     "    CpuWave wave;\n"
     "    wave.size = count;\n"
     "    for (bool is_first = true;; is_first = false) {\n"
     "        uint32_t point = UINT32_MAX;\n"
     "        for (uint32_t lane = 0; lane < count; lane++) {\n"
     "            if (lanes[lane].next_point < point) {\n"
     "                point = lanes[lane].next_point;\n"
     "                wave.first_lane = lane;\n"
     "            }\n"
     "        }\n"
     "        if (point == UINT32_MAX || (point % 2 && !is_first))\n"
     "            return point != UINT32_MAX;\n"
     "        for (uint32_t lane = 0; lane < count; lane++) {\n"
     "            wave.is_active[lane] = lanes[lane].next_point == point;\n"
     "            wave.posted[lane] = wave.is_active[lane] ? lanes[lane].posted : 0;\n"
     "        }\n"
     "        for (uint32_t lane = 0; lane < count; lane++) {\n"
     "            if (wave.is_active[lane]) {\n"
     "                lanes[lane].wave = &wave;\n"
     "                lanes[lane].point = point;\n"
     "                lanes[lane].next_point = UINT32_MAX;\n"
     "                kernel(&lanes[lane]);\n"
     "                lanes[lane].wave = NULL;\n"
     "            }\n"
     "        }\n"
     "    }\n"
     "}"},
    {"cpu_run_group", 0,
     "static void cpu_run_group(CpuThread *threads, uint32_t count, void (*kernel)(CpuThread *)) {\n"
     "    uint32_t size = threads->group->wave_size;\n"
     "    for (uint32_t index = 0; index < count; index++)\n"
     "        threads[index].next_point = 0;\n"
     "    for (bool goes_on = true; goes_on;) {\n"
     "        goes_on = false;\n"
     "        for (uint32_t first = 0; first < count; first += size)\n"
     "            goes_on |= cpu_run_wave(threads + first, cpu_minimum_u32(size, count - first), kernel);\n"
     "    }\n"
     "}"},
    {"cpu_start_dispatch", 0,
     "static void cpu_start_dispatch(CpuGroup *group, const void *globals, const void *parameters,\n"
     "                               uint32_t x, uint32_t y, uint32_t z, uint32_t wave_size) {\n"
     "    group->globals = globals;\n"
     "    group->parameters = parameters;\n"
     "    group->size.x = x;\n"
     "    group->size.y = y;\n"
     "    group->size.z = z;\n"
     "    group->wave_size = wave_size;\n"
     "    group->wave_count = (x * y * z + wave_size - 1) / wave_size;\n"
     "}"},
    {"cpu_start_group", 0,
     "static bool cpu_start_group(CpuGroup *group, uint64_t number, const uint32_t count[3]) {\n"
     "    for (int axis = 0; axis < 3; number /= count[axis++]) {\n"
     "        if (!count[axis])\n"
     "            return false;\n"
     "        group->count.at[axis] = count[axis];\n"
     "        group->id.at[axis] = (uint32_t)(number % count[axis]);\n"
     "    }\n"
     "    return number == 0;\n"
     "}"},
    {"cpu_start_thread", 0,
     "static inline void cpu_start_thread(CpuThread *self, CpuGroup *group, uint32_t number, bool has_square_quads) {\n"
     "    uint32_t width = group->size.x, pairs = width / 2, quad = number / 4;\n"
     "    self->group = group;\n"
     "    self->lane = number & (group->wave_size - 1);\n"
     "    self->wave_index = number / group->wave_size;\n"
     "    if (has_square_quads)\n"
     "        number = (quad / pairs * 2 + number / 2 % 2) * width + quad % pairs * 2 + number % 2;\n"
     "    self->index = number;\n"
     "    for (int axis = 0; axis < 3; number /= group->size.at[axis++]) {\n"
     "        self->id.at[axis] = number % group->size.at[axis];\n"
     "        self->dispatch_id.at[axis] = group->id.at[axis] * group->size.at[axis] + self->id.at[axis];\n"
     "    }\n"
     "}"},
    {0}};
/* clang-format on */
