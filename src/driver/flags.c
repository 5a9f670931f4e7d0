/* The flags that belong to no one target, and those that are only recognized. */
#include "driver/c_header.h"
#include "driver/flag.h"

static void set_action(Request *request, const FlagUse *use) {
    /* A question about the compiler itself overrides any work. */
    if (request->action >= ACTION_HELP)
        return;
    if (request->action_flag && request->action != use->datum && use->datum < ACTION_HELP)
        report_error(request->context, NO_LOCATION, "'%s' conflicts with '%s'", use->spelling, request->action_flag);
    request->action = use->datum;
    request->action_flag = use->spelling;
}

static void choose_target(Request *request, Target target) {
    if (request->has_target && request->options.target != target)
        report_error(request->context, NO_LOCATION,
                     "more than one target takes a batch, as in '-output-dir FOLDER -target {spirv,dxil}'");
    request->has_target = true;
    request->options.target = target;
}

static void set_target(Request *request, const FlagUse *use) {
    choose_target(request, use->datum);
}

static const FlagChoice targets[] = {{"spirv", TARGET_SPIRV}, {"dxil", TARGET_DXIL}, {"cuda", TARGET_CUDA},
                                     {"ptx", TARGET_PTX},     {"hlsl", TARGET_HLSL}, {"glsl", TARGET_GLSL},
                                     {"wgsl", TARGET_WGSL},   {"c", TARGET_C},       {0}};

const char *target_name(Target target) {
    const FlagChoice *choice = targets;
    while (choice->name && choice->value != target)
        choice++;
    return choice->name;
}

static void set_named_target(Request *request, const FlagUse *use) {
    choose_target(request, flag_choice(request, use, targets));
}

static void set_profile(Request *request, const FlagUse *use) {
    request_add_profile(request, use->values[0]);
}

/* For DXC the last -E counts. For slangc each -entry adds one. */
static void set_entry(Request *request, const FlagUse *use) {
    const char *earlier = request->options.entry;
    if (earlier && strstr(use->spelling, "-entry") && strcmp(earlier, use->values[0]) != 0)
        request_finish_entry_point(request);
    request->options.entry = use->values[0];
}

static void set_stage(Request *request, const FlagUse *use) {
    static const FlagChoice stages[] = {
#define X(identifier, name, profile) {name, STAGE_##identifier},
        STAGES(X)
#undef X
            {"fragment", STAGE_PIXEL},
        {"task", STAGE_AMPLIFICATION},
        {0}};
    request->stated_stage = flag_choice(request, use, stages);
}

static void set_output(Request *request, const FlagUse *use) {
    request->output_path = use->values[0];
}

static void set_reflection_output(Request *request, const FlagUse *use) {
    request->reflection_path = use->values[0];
}

static void set_reflection_header(Request *request, const FlagUse *use) {
    request->reflection_header_path = use->values[0];
}

static void set_header(Request *request, const FlagUse *use) {
    request->header_path = use->values[0];
}

static void set_header_variable(Request *request, const FlagUse *use) {
    request->header_variable = use->values[0];
    if (!c_header_takes_name(request->header_variable))
        flag_reject_value(request, use, 0, "a C identifier");
}

static void set_preprocessed_output(Request *request, const FlagUse *use) {
    request->preprocessed_path = use->values[0];
}

static void set_optimization(Request *request, const FlagUse *use) {
    request->options.optimization_level = use->datum;
}

static void set_denormals(Request *request, const FlagUse *use) {
    static const FlagChoice modes[] = {
        {"any", DENORMALS_ANY}, {"preserve", DENORMALS_PRESERVED}, {"ftz", DENORMALS_FLUSHED}, {0}};
    request->options.denormals = flag_choice(request, use, modes);
}

static const Flag general[] = {
    {"T* profile", "<profile>", set_profile, 0, "Stage and shader model, such as ps_6_0, lib_6_5 or sm_6_6"},
    {"E* entry", "<name>", set_entry, 0, "The entry point"},
    {"stage", "<stage>", set_stage, 0, "The entry point's stage, as in [shader(\"...\")]"},
    {"spirv", NULL, set_target, TARGET_SPIRV, "Compile to SPIR-V"},
    {"target", "<target>", set_named_target, 0, "The target: spirv, dxil, hlsl, glsl, wgsl, cuda, ptx or c"},
    {"Fo* o", "<file>", set_output, 0, "Write the output to this file"},
    {"reflection-json", "<file>", set_reflection_output, 0, "Write the parameters and their bindings to this file"},
    {"reflection-header", "<file>", set_reflection_header, 0, "Write the buffers and bindings as a C header"},
    {"Fh*", "<file>", set_header, 0, "Write the code to this file as a C array"},
    {"Vn*", "<name>", set_header_variable, 0, "The array's name, in place of g_ and the entry point's"},
    {"O0 Od", NULL, set_optimization, 0, "Do only what the target requires"},
    {"O1", NULL, set_optimization, 1, "Optimize"},
    {"O2", NULL, set_optimization, 2, "Optimize"},
    {"O3", NULL, set_optimization, 3, "Optimize (the default)"},
    {"fsyntax-only no-codegen", NULL, set_action, ACTION_CHECK, "Check the source and produce nothing"},
    {"P", NULL, set_action, ACTION_PREPROCESS, "Print the preprocessed source"},
    {"Fi*", "<file>", set_preprocessed_output, 0, "Write the output of -P to this file"},
    {"M", NULL, set_action, ACTION_LIST_INPUTS, "Print the files that are read, as a rule for Make or Ninja"},
    {"ast-dump", NULL, set_action, ACTION_DUMP_SYNTAX, "Print the syntax tree"},
    {"dump-ir", NULL, set_action, ACTION_DUMP_IR, "Print the IR as the front end makes it"},
    {"dump-ir=optimized", NULL, set_action, ACTION_DUMP_OPTIMIZED_IR, "Print the IR after the shared passes"},
    {"Vd", NULL, NULL, 0, "Run no validator on the output (none is run)"},
    {"nologo", NULL, NULL, 0, "Print no banner (none is printed)"},
    {"help h ?", NULL, set_action, ACTION_HELP, "Print this text"},
    {"version", NULL, set_action, ACTION_VERSION, "Print the version"},
};

static void add_define(Request *request, const FlagUse *use) {
    ARRAY_PUSH(&request->context->arena, request->options.defines, use->values[0]);
}

static void add_include_folder(Request *request, const FlagUse *use) {
    ARRAY_PUSH(&request->context->arena, request->options.include_folders, use->values[0]);
}

static void set_hlsl_version(Request *request, const FlagUse *use) {
    static const FlagChoice versions[] = {{"2016", HLSL_2016}, {"2017", HLSL_2017}, {"2018", HLSL_2018},
                                          {"2021", HLSL_2021}, {"202x", HLSL_202X}, {0}};
    request->options.hlsl_version = flag_choice(request, use, versions);
}

static void set_row_major(Request *request, const FlagUse *use) {
    request->options.is_row_major_by_default = use->datum;
}

static void add_override(Request *request, const FlagUse *use) {
    if (!strchr(use->values[0], '='))
        flag_reject_value(request, use, 0, "NAME=VALUE or ID=VALUE");
    ARRAY_PUSH(&request->context->arena, request->options.overrides, use->values[0]);
}

static const Flag language[] = {
    {"D*", "<name[=value]>", add_define, 0, "Define a macro, as 1 unless a value is given"},
    {"I*", "<folder>", add_include_folder, 0, "Search this folder for included files"},
    {"HV*", "<version>", set_hlsl_version, 0, "HLSL 2016, 2017, 2018, 2021 (the default) or 202x"},
    {"enable-16bit-types", NULL, SETS(has_16_bit_types), "Make half and the min16 types 16 bits wide"},
    {"Zpr matrix-layout-row-major", NULL, set_row_major, true, "Store matrices by rows"},
    {"Zpc matrix-layout-column-major", NULL, set_row_major, false, "Store matrices by columns (the default)"},
    {"Gec", NULL, SETS(takes_direct3d_9), "Take Direct3D 9's semantics and writable uniforms, in HLSL 2016"},
    {"ignore-line-directives", NULL, SETS(ignores_line_directives),
     "Report the real files and lines, whatever #line says"},
    {"flegacy-macro-expansion", NULL, SETS(expands_pasted_arguments),
     "Expand a macro's arguments before ## joins them"},
    {"fskip-unused-functions", NULL, SETS(skips_unused_functions),
     "Leave unchecked the HLSL functions that the entry point cannot reach"},
    {"Gis", NULL, SETS(is_ieee_strict), "Keep to IEEE arithmetic"},
    {"pack-optimized pack_optimized", NULL, SETS(packs_signatures), "Let stage inputs and outputs share locations"},
    {"denorm denorm-mode-fp32", "<mode>", set_denormals, 0,
     "What happens to denormal floats: any (the default), preserve or ftz"},
    {"override", "<name=value>", add_override, 0, "Set a WGSL override, by its name or its @id"},
    {"fno-bounds-checks", NULL, SETS(skips_bounds_checks), "Trust the indices in WGSL"},
    {"ffinite-math-only", NULL, NULL, 0, "Allow code that assumes finite numbers (it changes no output)"},
};

static void refuse(Request *request, const FlagUse *use) {
    report_error(request->context, NO_LOCATION, "'%s' is not supported yet", use->spelling);
}

static const Flag unsupported[] = {
    /* DXC's. */
    {"Cc H Lx Ni No Odump Qunused-arguments Vi ast-dump-implicit dumpbin "
     "extractrootsignature fcgl ftime-report ftime-trace "
     "link metal no-legacy-cbuf-layout not_use_legacy_cbuf_load recompile",
     NULL, refuse, 0, NULL},
    {"Fe* Frs* Fsh* Po Oconfig= binding-table-define "
     "encoding fdiagnostics- ferror-limit= fno- fspv- ftime-trace= fvk- getprivate import-binding-table include "
     "opt-disable opt-enable opt-select precise-output setprivate setrootsignature verifyrootsignature",
     "<value>", refuse, 0, NULL},
    /* slangc's. */
    {"emit-spirv-via-glsl fvk-use-c-layout no-mangle obfuscate", NULL, refuse, 0, NULL},
    {"U*", "<value>", refuse, 0, NULL},
};

const FlagGroup general_flags = {"What to compile, and to what", general, COUNT_OF(general)};
const FlagGroup language_flags = {"The language", language, COUNT_OF(language)};
const FlagGroup unsupported_flags = {NULL, unsupported, COUNT_OF(unsupported)};
