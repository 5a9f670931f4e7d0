/* The dxcompiler library, called through its tables of methods. The numbers of the slots are those of dxcapi.h and
 * d3d12shader.h. */
#include "check.h"
#include "compat/dxcompiler/reflection.h"

#include <wchar.h>

#ifdef _WIN32
#define SLASH "\\"
#else
#define SLASH "/"
#endif

#define SLOT(object, slot, Result, ...) ((Result(COM_CALL *)(__VA_ARGS__))(object)->methods[slot])

static const Guid compiler_class_id = GUID_OF(0x73E22D93, 0xE6CE, 0x47F3, 0xB5BFF0664F39C1B0),
                  utilities_class_id = GUID_OF(0x6245D6AF, 0x66E0, 0x48FD, 0x80B44D271796748C),
                  compiler_id = GUID_OF(0x228B4687, 0x5A6A, 0x4730, 0x900C9702B2203F54),
                  utilities_id = GUID_OF(0x4605C4CB, 0x2019, 0x492A, 0xADA465F20BB7D67F),
                  result_id = GUID_OF(0x58346CDA, 0xDDE7, 0x4497, 0x94616F87AF5E0659),
                  blob_id = GUID_OF(0x8BA5FB08, 0x5195, 0x40E2, 0xAC580D989C3A0102),
                  utf8_id = GUID_OF(0x3DA636C9, 0xBA71, 0x4024, 0xA30130CBF125305B),
                  reflection_id = GUID_OF(0x5A58797D, 0xA72C, 0x478D, 0x8BA2EFC6B0EFE88E);

static const char source[] =
    "#include \"\xC3\xA9\xF0\x9F\x92\xA1.h\"\n"
    "struct Light { float3 colour; double range; };\n"
    "cbuffer Scene : register(b2, space1) { float idle; row_major float3x4 bones[2]; Light sun; }\n"
    "StructuredBuffer<Light> lights : register(t5);\n"
    "[RootSignature(\"CBV(b2, space = 1), SRV(t5)\")]\n"
    "float3 main(uint2 cell : Cell3) : SV_Target1 {\n"
    "    return bones[1][0].xyz * sun.colour * (float)(lights[cell.y].range + sun.range) * GAIN;\n"
    "}\n";

static Interface *utilities;
static size_t live_count, allocation_count, failing_allocation;

static void release(Interface *object) {
    if (object)
        SLOT(object, 2, unsigned long, Interface *)(object);
}

static Buffer contents(Interface *blob) {
    return (Buffer){SLOT(blob, 3, void *, Interface *)(blob), SLOT(blob, 4, size_t, Interface *)(blob), 0};
}

static Interface *create_blob(const void *bytes, size_t size, uint32_t code_page) {
    Interface *blob = NULL;
    CHECK(!SLOT(utilities, 6, Status, Interface *, const void *, uint32_t, uint32_t,
                Interface **)(utilities, bytes, (uint32_t)size, code_page, &blob));
    return blob;
}

static unsigned long COM_CALL count_nothing(Interface *self) {
    (void)self;
    return 1;
}

static Status COM_CALL load_source(Interface *self, const wchar_t *path, Interface **blob) {
    (void)self;
    static const wchar_t text[] = L"#define GAIN 2";
    *blob = wcscmp(path, L"." SLASH "lit" SLASH "\u00E9\U0001F4A1.h") == 0
                ? create_blob(text, sizeof text, CODE_PAGE_WIDE)
                : NULL;
    return *blob ? STATUS_OK : STATUS_NO_FILE;
}

static void *COM_CALL allocate(Interface *self, size_t size) {
    (void)self;
    if (++allocation_count == failing_allocation)
        return NULL;
    live_count++;
    return malloc(size);
}

static void COM_CALL give_back(Interface *self, void *memory) {
    (void)self;
    live_count--;
    free(memory);
}

static Interface handler = {(const Method[]){NULL, METHOD(count_nothing), METHOD(count_nothing), METHOD(load_source)}};
static Interface heap = {
    (const Method[]){NULL, METHOD(count_nothing), METHOD(count_nothing), METHOD(allocate), NULL, METHOD(give_back)}};

/* NULL if memory ran out. */
static Interface *compile(const wchar_t *flag, Interface *includes) {
    const wchar_t *arguments[] = {L"lit/main.hlsl", L"/Tps_6_0", flag};
    Interface *compiler = NULL, *result = NULL;
    Status status = DxcCreateInstance2(&heap, &compiler_class_id, &compiler_id, (void **)&compiler);
    if (compiler)
        status = SLOT(compiler, 3, Status, Interface *, const Buffer *, const wchar_t **, uint32_t, Interface *,
                      const Guid *, Interface **)(compiler, &(Buffer){source, sizeof source, CODE_PAGE_UTF8}, arguments,
                                                  3, includes, &result_id, &result);
    CHECK_EQUAL(status, result ? STATUS_OK : STATUS_OUT_OF_MEMORY);
    release(compiler);
    return result;
}

/* The result keeps the blob alive. */
static Buffer output_of(Interface *result, OutputKind kind, const Guid *id) {
    Interface *blob = NULL;
    SLOT(result, 7, Status, Interface *, uint32_t, const Guid *, Interface **, Interface **)
    (result, kind, id, &blob, NULL);
    Buffer buffer = blob ? contents(blob) : (Buffer){0};
    release(blob);
    return buffer;
}

static Status status_of(Interface *result) {
    Status status = STATUS_FALSE;
    SLOT(result, 3, Status, Interface *, Status *)(result, &status);
    return status;
}

static Interface *reflect(Buffer container) {
    Interface *reflection = NULL;
    Status status = SLOT(utilities, 13, Status, Interface *, Buffer *, const Guid *,
                         Interface **)(utilities, &container, &reflection_id, &reflection);
    CHECK_EQUAL(status == STATUS_OK, reflection != NULL);
    return reflection;
}

#define NAMED(object, slot, name) SLOT(object, slot, Interface *, Interface *, const char *)(object, name)
#define DESCRIBE(object, slot, result) SLOT(object, slot, Status, Interface *, void *)(object, result)

static void check_variables(Interface *reflection) {
    Interface *scene = NAMED(reflection, 5, "Scene"), *bones = NAMED(scene, 2, "bones");
    VariableDescription variable = {0};
    TypeDescription type = {0};
    CHECK(!DESCRIBE(NAMED(scene, 2, "idle"), 0, &variable) && variable.flags == 0);
    CHECK(!DESCRIBE(bones, 0, &variable) && variable.offset == 16 && variable.size == 96 && variable.flags == 2);
    CHECK(!DESCRIBE(SLOT(bones, 1, Interface *, Interface *)(bones), 0, &type));
    CHECK(type.class == 2 && type.rows == 3 && type.columns == 4 && type.elements == 2);
    CHECK_STRING(type.name, "float3x4");
    Interface *element = NAMED(reflection, 10, "$Element"),
              *light = SLOT(element, 1, Interface *, Interface *)(element);
    CHECK(!DESCRIBE(NAMED(light, 2, "range"), 0, &type) && type.offset == 16 && type.scalar == 39);
    Interface *absent = NAMED(reflection, 5, "absent");
    CHECK_EQUAL(DESCRIBE(NAMED(absent, 2, "idle"), 0, &variable), STATUS_FAILED);
}

static void check_reflection(Buffer container) {
    Interface *reflection = reflect(container);
    ShaderDescription shader = {0};
    CHECK(reflection && !DESCRIBE(reflection, 3, &shader));
    CHECK(shader.version == 0x60 && shader.buffer_count == 2 && shader.binding_count == 2 && shader.instructions > 0);
    BindingDescription binding = {0};
    CHECK(!SLOT(reflection, 11, Status, Interface *, const char *, void *)(reflection, "lights", &binding));
    CHECK(binding.kind == 5 && binding.first == 5 && binding.sample_count == 24);
    CHECK(!SLOT(reflection, 6, Status, Interface *, uint32_t, void *)(reflection, 0, &binding));
    CHECK(binding.kind == 0 && binding.first == 2 && binding.space == 1);
    ParameterDescription parameter = {0};
    CHECK(!SLOT(reflection, 7, Status, Interface *, uint32_t, void *)(reflection, 0, &parameter));
    CHECK(parameter.semantic_index == 3 && parameter.mask == 3 && parameter.usage_mask == 2);
    CHECK(!SLOT(reflection, 8, Status, Interface *, uint32_t, void *)(reflection, 0, &parameter));
    CHECK_STRING(parameter.semantic, "SV_TARGET");
    CHECK_EQUAL(SLOT(reflection, 21, uint64_t, Interface *)(reflection), 1);
    check_variables(reflection);
    release(reflection);
}

static void test_outputs(void) {
    Interface *result = compile(L"-Zi", &handler);
    CHECK_STRING(output_of(result, OUTPUT_ERRORS, &utf8_id).bytes, "");
    CHECK_EQUAL(status_of(result), STATUS_OK);
    check_reflection(output_of(result, OUTPUT_OBJECT, &blob_id));
    check_reflection(output_of(result, OUTPUT_REFLECTION, &blob_id));
    CHECK_EQUAL(output_of(result, OUTPUT_HASH, &blob_id).size, 20);
    CHECK(output_of(result, OUTPUT_PDB, &blob_id).size && !output_of(result, OUTPUT_OBJECT, &utf8_id).bytes);
    Interface *stripped = compile(L"-Qstrip_rootsignature", &handler);
    Buffer kept = output_of(result, OUTPUT_ROOT_SIGNATURE, &blob_id),
           apart = output_of(stripped, OUTPUT_ROOT_SIGNATURE, &blob_id);
    CHECK(kept.size && kept.size == apart.size && memcmp(kept.bytes, apart.bytes, kept.size) == 0);
    release(stripped);
    release(result);
}

static void check_failure(const wchar_t *flag, Interface *includes, Status status, const char *message) {
    Interface *result = compile(flag, includes);
    CHECK_EQUAL(status_of(result), status);
    CHECK(strstr(output_of(result, OUTPUT_ERRORS, &utf8_id).bytes, message));
    CHECK_EQUAL(output_of(result, OUTPUT_OBJECT, &blob_id).size, 0);
    release(result);
}

static void test_failures(void) {
    check_failure(L"-O3", NULL, STATUS_FAILED, "lit/main.hlsl:1:10: error: file");
    check_failure(L"-frobnicate", &handler, STATUS_INVALID_ARGUMENT, "unknown flag");
    void *object = &object;
    CHECK_EQUAL(DxcCreateInstance(&compiler_class_id, &utilities_id, &object), STATUS_NO_INTERFACE);
    CHECK_EQUAL(DxcCreateInstance(&blob_id, &compiler_id, &object), STATUS_NO_INTERFACE);
    CHECK(!object);
}

static void test_text_survives_conversion(void) {
    Interface *plain = create_blob(source, strlen(source), CODE_PAGE_UNKNOWN), *wide = NULL, *back = NULL;
    CHECK(!SLOT(utilities, 11, Status, Interface *, Interface *, Interface **)(utilities, plain, &wide));
    CHECK(wcsstr(contents(wide).bytes, L"\u00E9\U0001F4A1.h"));
    CHECK(!SLOT(utilities, 10, Status, Interface *, Interface *, Interface **)(utilities, wide, &back));
    CHECK_STRING(contents(back).bytes, source);
    CHECK_EQUAL(SLOT(back, 7, size_t, Interface *)(back), strlen(source));
    release(plain);
    release(wide);
    release(back);
}

static void test_built_arguments(void) {
    Interface *list = NULL;
    CHECK(!SLOT(utilities, 14, Status, Interface *, const wchar_t *, const wchar_t *, const wchar_t *, const wchar_t **,
                uint32_t, const Define *, uint32_t,
                Interface **)(utilities, L"a.hlsl", L"paint", L"ps_6_0", NULL, 0, &(Define){L"A", L"2"}, 1, &list));
    CHECK(!SLOT(list, 6, Status, Interface *, const char **, uint32_t)(list, (const char *[]){"-Zi"}, 1));
    const wchar_t *expected[] = {L"a.hlsl", L"-E", L"paint", L"-T", L"ps_6_0", L"-D", L"A=2", L"-Zi"};
    CHECK_EQUAL(SLOT(list, 4, uint32_t, Interface *)(list), COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        CHECK(wcscmp(SLOT(list, 3, const wchar_t **, Interface *)(list)[i], expected[i]) == 0);
    release(list);
}

static void test_damaged_reflection_is_refused_or_read(void) {
    Interface *result = compile(L"-O3", &handler);
    Buffer whole = output_of(result, OUTPUT_REFLECTION, &blob_id);
    uint8_t *copy = malloc(whole.size);
    uint64_t seed = 1;
    int refused_count = 0;
    for (int round = 0; round < 1000; round++) {
        memcpy(copy, whole.bytes, whole.size);
        copy[random_below(&seed, (uint32_t)whole.size)] ^= (uint8_t)(1 + random_below(&seed, 255));
        Interface *reflection = reflect((Buffer){copy, whole.size, 0});
        refused_count += !reflection;
        release(reflection);
        CHECK(!reflect((Buffer){whole.bytes, random_below(&seed, (uint32_t)whole.size), 0}));
    }
    CHECK(refused_count > 0);
    free(copy);
    release(result);
}

/* These return whether they succeeded. */

static bool attempt_compile(Buffer unused) {
    (void)unused;
    Interface *result = compile(L"-Zi", &handler);
    CHECK(!result || status_of(result) == STATUS_OK);
    release(result);
    return result != NULL;
}

static bool attempt_utilities(Buffer container) {
    Interface *own = NULL, *reflection = NULL, *list = NULL;
    Status status = DxcCreateInstance2(&heap, &utilities_class_id, &utilities_id, (void **)&own);
    if (!status)
        status = SLOT(own, 13, Status, Interface *, Buffer *, const Guid *, Interface **)(own, &container,
                                                                                          &reflection_id, &reflection);
    if (!status)
        status = SLOT(own, 14, Status, Interface *, const wchar_t *, const wchar_t *, const wchar_t *, const wchar_t **,
                      uint32_t, const Define *, uint32_t,
                      Interface **)(own, L"a.hlsl", L"paint", L"ps_6_0", NULL, 0, NULL, 0, &list);
    CHECK(status == STATUS_OK || status == STATUS_OUT_OF_MEMORY);
    release(list);
    release(reflection);
    release(own);
    return status == STATUS_OK;
}

static void fail_each_allocation(bool (*attempt)(Buffer), Buffer container) {
    size_t live_before = live_count;
    failing_allocation = 0;
    for (bool has_failed = true; has_failed;) {
        allocation_count = 0;
        failing_allocation++;
        has_failed = !attempt(container);
        CHECK_EQUAL(has_failed, allocation_count >= failing_allocation);
        CHECK_EQUAL(live_count, live_before);
    }
    CHECK(failing_allocation > 3);
}

static void test_each_allocation_failing(void) {
    Interface *result = compile(L"-O3", &handler);
    Buffer container = output_of(result, OUTPUT_REFLECTION, &blob_id);
    fail_each_allocation(attempt_compile, container);
    fail_each_allocation(attempt_utilities, container);
    release(result);
    CHECK_EQUAL(live_count, 0);
}

int main(void) {
    CHECK(!DxcCreateInstance(&utilities_class_id, &utilities_id, (void **)&utilities));
    test_outputs();
    test_failures();
    test_text_survives_conversion();
    test_built_arguments();
    test_damaged_reflection_is_refused_or_read();
    test_each_allocation_failing();
    release(utilities);
    return 0;
}
