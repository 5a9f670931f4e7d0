#include "front/hlsl/modules.h"

#include "base/limits.h"
#include "front/hlsl/pp/preprocess.h"

typedef struct Loader {
    ModuleLoader callbacks;
    Files *files;
    const Options *options;
    Map by_file; /* The module that each file belongs to. */
    SourceModule *first, *last;
    const char *path; /* Of the file that is being parsed. */
    uint32_t depth;
} Loader;

/* Most of the prelude is read only if the source has one of the words that lead to it. A star at either end of one
 * stands for any text. */
static const struct {
    const char *file, *words;
} prelude_parts[] = {
    {"core.slang", NULL},
    {"numbers.slang", NULL},
    {"math.slang",
     "acosh asinh atanh cospi sinpi tanpi exp10 powr rint fract fabs fdim fmin* fmax* fmedian3 divide min3 max3 median3 getPi __floatAsInt copysign nextafter bitfield*"},
    {"matrices.slang", "linalg MemoryScope"},
    {"memory.slang",
     "Atomic IAtomicable IArithmeticAtomicable IBitAtomicable MemoryOrder __atomic_* *Aligned *U64 *I64 *F32 *F16 *F64 *16x2 *Emulated"},
    {"parameters.slang",
     "*DataLayout __Shape* __ITextureShape __makeVector linalg CoopVec* coopVec* OutputVertices OutputPrimitives OutputIndices WorkgroupSize Handle DescriptorHandle"},
    {"packing.slang", "pack* unpack* f32tof16_ f16tof32"},
    {"pointers.slang", "Ptr ImmutablePtr NullPtr nullptr ConstBufferPointer CoopVec* coopVec*"},
    {"rays.slang",
     "HitObject ReorderThread HitTriangleVertexPosition GetClusterID RayCurrentTime TraceMotionRay CandidateRay* CommittedRay* *VertexPositions *NV IsSphereHit IsLssHit GetSphere* GetLss*"},
    {"stages.slang",
     "fwidth_* *AtCentroid asDynamicUniform *ARB debugBreak *InvocationInterlock cuda* *WaveSync *MaskSync"},
    {"textures.slang", "Store SampleLevelZero WTexture* InterlockedAddF32"},
    {"vectors.slang", "CoopVec* coopVec*"},
    {"small_floats.slang", "FloatE4M3 FloatE5M2 BFloat16 CoopVec* coopVec*"},
    {"utilities.slang",
     "*ptr_t *size_t *Coherent String NativeString makeArray* ITexelElement floatCast WorkgroupCount workgroupUniformLoad unused unmodified __* getRealtimeClock*"},
    {"waves.slang", "WaveMask* WaveMulti* WavePrefix* WaveGet* WaveShuffle WaveBroadcastLaneAt *Rotate"},
    {"autodiff.slang",
     "Differential DifferentialPair DifferentialPtrPair IDifferentiable IDifferentiablePtrType IDifferentiableFunc "
     "IDifferentiableMutatingFunc diffPair detach fwd_diff bwd_diff __fwd_diff __bwd_diff ForwardDerivative "
     "BackwardDerivative ForwardDerivativeOf BackwardDerivativeOf"},
};

static Context *context_of(const Loader *loader) {
    return loader->files->context;
}

static const File *find_in_folder(Loader *loader, const char *folder, size_t length, const char *name,
                                  const char **path) {
    *path = path_join(&context_of(loader)->arena, folder, length, name);
    return files_read(loader->files, *path, NO_LOCATION);
}

/* Beside the file that names it, and then in the folders of -I. */
static const File *find_file(Loader *loader, const char *name, const char **path) {
    const StringList *folders = &loader->options->include_folders;
    const File *file = find_in_folder(loader, loader->path, path_folder_length(loader->path), name, path);
    for (uint32_t i = 0; !file && i < folders->count; i++)
        file = find_in_folder(loader, folders->items[i], strlen(folders->items[i]), name, path);
    return file;
}

/* Returns its path. */
static const char *add_built_in_file(Loader *loader, const char *name) {
    const char *path = format_string(&context_of(loader)->arena, BUILT_IN_FOLDER "%s", name);
    if (!files_read(loader->files, path, NO_LOCATION))
        files_add_embedded(loader->files, path, embedded_file("front/hlsl/prelude/", name));
    return path;
}

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && equal_ignoring_case(dot, extension);
}

static const File *find_module(Loader *loader, const char *name, Location location, const char **path) {
    static const char *const extensions[] = {"", ".slang", ".hlsl", ".slang-module"};
    Context *context = context_of(loader);
    char *hyphenated = arena_copy_string(&context->arena, name, strlen(name));
    for (char *underscore = hyphenated; (underscore = strchr(underscore, '_')) != NULL;)
        *underscore = '-';
    const File *file = NULL;
    bool is_whole = strchr(name + path_folder_length(name), '.');
    for (size_t i = is_whole ? 0 : 2; !file && i < 2 * COUNT_OF(extensions); i++) {
        const char *candidate = format_string(&context->arena, "%s%s", i % 2 ? hyphenated : name, extensions[i / 2]);
        file = find_file(loader, candidate, path);
    }
    if (!file && strcmp(name, "glsl") == 0)
        file = files_read(loader->files, *path = add_built_in_file(loader, "glsl.slang"), location);
    if (!file)
        report_fatal(context, location, "cannot find the module '%s'", name);
    if (has_extension(*path, ".slang-module"))
        report_fatal(context, location, "'%s' is a binary module, which is not supported; import its source", *path);
    return file;
}

static const Declaration *parse_file(Loader *loader, SourceModule *module, const char *path, Location location) {
    Context *context = context_of(loader);
    Options options = *loader->options;
    if (!module->is_slang) {
        options.language = LANGUAGE_HLSL;
        options.hlsl_version = HLSL_2021;
    }
    if (++loader->depth > LIMIT_INCLUDE_DEPTH)
        report_fatal(context, location, "modules nest deeper than the limit of %d", LIMIT_INCLUDE_DEPTH);
    forget_macros(context);
    TokenList tokens = preprocess(loader->files, &options, path);
    const char *outer_path = loader->path;
    loader->path = path;
    const Declaration *declarations = parse_module_file(context, &options, &tokens, module);
    loader->path = outer_path;
    loader->depth--;
    return declarations;
}

static SourceModule *new_module(Loader *loader, const File *file, bool is_slang) {
    SourceModule *module = NEW(&context_of(loader)->arena, SourceModule);
    *module = (SourceModule){
        .loader = &loader->callbacks, .is_slang = is_slang, .language_version = loader->options->slang.version};
    map_put(&context_of(loader)->arena, &loader->by_file, (uintptr_t)file, module);
    return module;
}

static const SourceModule *finish_module(Loader *loader, SourceModule *module) {
    module->index = loader->last ? loader->last->index + 1 : 0;
    *(loader->last ? &loader->last->next : &loader->first) = module;
    return loader->last = module;
}

static const SourceModule *import_module(SourceModule *importer, const char *name, Location location) {
    Loader *loader = (Loader *)importer->loader;
    const char *path;
    const File *file = find_module(loader, name, location, &path);
    SourceModule *module = map_get(&loader->by_file, (uintptr_t)file);
    if (module && !module->index)
        report_fatal(context_of(loader), location, "the module '%s' imports itself, perhaps through others", name);
    if (module)
        return module;
    module = new_module(loader, file, has_extension(path, ".slang"));
    module->declarations = parse_file(loader, module, path, location);
    return finish_module(loader, module);
}

static const Declaration *include_file(SourceModule *module, const char *name, Location location) {
    Loader *loader = (Loader *)module->loader;
    const char *path;
    const File *file = find_module(loader, name, location, &path);
    if (map_get(&loader->by_file, (uintptr_t)file))
        return NULL;
    map_put(&context_of(loader)->arena, &loader->by_file, (uintptr_t)file, module);
    return parse_file(loader, module, path, location);
}

static void add_prelude_part(Loader *loader, SourceModule *prelude, const char *name) {
    Context *context = context_of(loader);
    const char *path = add_built_in_file(loader, name);
    Options options = *loader->options;
    options.defines = (StringList){0};
    if (target_runs_natively(options.target))
        ARRAY_PUSH(&context->arena, options.defines, "WAVES_HAVE_32_LANES");
    if (options.target == TARGET_SPIRV)
        ARRAY_PUSH(&context->arena, options.defines, "FOR_SPIRV");
    forget_macros(context);
    TokenList tokens = preprocess(loader->files, &options, path);
    Declaration *first = parse_module_file(context, &options, &tokens, prelude), *last = first;
    arena_give_back(&context->arena, tokens.items, tokens.capacity * sizeof *tokens.items);
    while (last && last->next)
        last = last->next;
    if (last) {
        last->next = (Declaration *)prelude->declarations;
        prelude->declarations = first;
    }
}

static bool fits_pattern(const Name *name, const char *pattern, size_t length) {
    bool is_suffix = *pattern == '*', is_whole = !is_suffix && pattern[length - 1] != '*';
    size_t fixed = length - !is_whole;
    if (name->length < fixed || (is_whole && name->length > fixed))
        return false;
    return memcmp(name->text + (is_suffix ? name->length - fixed : 0), pattern + is_suffix, fixed) == 0;
}

typedef Array(const Name *) NameList;

static bool has_any_word(const NameList *names, const char *words) {
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        ARRAY_EACH (i, *names)
            if (fits_pattern(names->items[i], words, length))
                return true;
    }
    return false;
}

/* Without keywords, and without the predefined macros, which would all fit `__*`. */
static NameList words_so_far(Context *context) {
    NameList names = {0};
    for (uint32_t i = 0; i < context->names.capacity; i++) {
        const Name *name = context->names.slots[i];
        if (name && !name->keyword && !(name->macro && after_prefix(name->text, "__")))
            ARRAY_PUSH(&context->arena, names, name);
    }
    return names;
}

const SourceModule *parse_modules(Files *files, const Options *options, const TokenList *tokens) {
    Context *context = files->context;
    Loader loader = {.callbacks = {import_module, include_file}, .files = files, .options = options};
    SourceModule *prelude = new_module(&loader, NULL, true);
    finish_module(&loader, prelude);
    loader.path = sources_position(&context->sources, ARRAY_LAST(*tokens).location).path;
    SourceModule *main_module = new_module(&loader, files_read(files, loader.path, NO_LOCATION), true);
    main_module->declarations = parse_module_file(context, options, tokens, main_module);
    finish_module(&loader, main_module);
    NameList names = words_so_far(context);
    for (size_t i = COUNT_OF(prelude_parts); i-- > 0;)
        if (!prelude_parts[i].words || has_any_word(&names, prelude_parts[i].words))
            add_prelude_part(&loader, prelude, prelude_parts[i].file);
    if (has_any_word(&names, "linalg"))
        add_prelude_part(&loader, prelude,
                         options->target == TARGET_SPIRV ? "matrices_spirv.slang" : "matrices_emulated.slang");
    /* Only the driver knows the optimal layouts. */
    if (has_any_word(&names, "coopVec* matMulAccum matMulAddAccum"))
        add_prelude_part(&loader, prelude,
                         options->target == TARGET_SPIRV && has_any_word(&names, "InferencingOptimal TrainingOptimal")
                             ? "vectors_spirv.slang"
                             : "vectors_emulated.slang");
    return loader.first;
}
