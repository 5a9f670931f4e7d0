/* The flags of the DXIL target. Other targets take them and pay no heed, as in DXC, so that one list serves all. */
#include "driver/flag.h"

static void set_validator_version(Request *request, const FlagUse *use) {
    request->validator_version = use->values[0];
}

static void set_listing(Request *request, const FlagUse *use) {
    request->listing_path = use->values[0];
}

static void set_root_signature_macro(Request *request, const FlagUse *use) {
    request->options.dxil.root_signature_macro = use->values[0];
}

static void set_root_signature_version(Request *request, const FlagUse *use) {
    static const FlagChoice versions[] = {{"rootsig_1_0", true}, {"rootsig_1_1", false}, {0}};
    request->options.dxil.has_first_root_signature_version = flag_choice(request, use, versions);
}

static void set_linkage(Request *request, const FlagUse *use) {
    static const FlagChoice linkages[] = {{"internal", false}, {"external", true}, {0}};
    request->options.dxil.exports_by_default = flag_choice(request, use, linkages);
}

static void add_exports(Request *request, const FlagUse *use) {
    Arena *arena = &request->context->arena;
    if (strpbrk(use->values[0], "=,"))
        flag_reject_value(request, use, 0, "names with ';' between them; renaming is not supported yet");
    for (const char *name = use->values[0]; *(name += strspn(name, ";")); name += strcspn(name, ";"))
        ARRAY_PUSH(arena, request->options.dxil.exports, arena_copy_string(arena, name, strcspn(name, ";")));
}

static void set_database(Request *request, const FlagUse *use) {
    if (!*use->values[0] || strlen(use->values[0]) > UINT16_MAX)
        flag_reject_value(request, use, 0, "a path");
    request->options.dxil.database_path = use->values[0];
}

static void set_reflection(Request *request, const FlagUse *use) {
    request->options.dxil.reflection_path = use->values[0];
}

static void choose_hash(Request *request, const FlagUse *use) {
    request->options.dxil.has_debug_name = true;
    request->options.dxil.hashes_source = use->datum;
}

static void set_in_request(Request *request, const FlagUse *use) {
    *(bool *)((char *)request + use->datum) = true;
}

#define ASKS(field) set_in_request, offsetof(Request, field)

static const Flag dxil[] = {
    {"Fc*", "<file>", set_listing, 0, "Write a readable listing to this file (refused for other targets)"},
    {"rootsig-define", "<macro>", set_root_signature_macro, 0, "Take the root signature from this macro"},
    {"force-rootsig-ver", "<profile>", set_root_signature_version, 0, "rootsig_1_0, or rootsig_1_1 (the default)"},
    {"Qstrip_rootsignature", NULL, SETS(dxil.strips_root_signature), "Check the root signature, but leave it out"},
    {"Fre*", "<file>", set_reflection, 0, "Write what Direct3D's reflection reads (refused for other targets)"},
    {"Qstrip_reflect", NULL, SETS(dxil.strips_reflection), "Leave that out of the container"},
    {"Qkeep_reflect_in_dxil", NULL, SETS(dxil.keeps_reflection_in_program), "Have it in the program too"},
    {"Fd*", "<file>", set_database, 0, "Write the PDB of -Zi to this file, or folder/ (refused for other targets)"},
    {"Zs", NULL, ASKS(wants_database_only), "As -Zi, but only for a PDB"},
    {"Qembed_debug", NULL, SETS(dxil.embeds_debug_information),
     "Put debug information in the container (the default without -Fd)"},
    {"Qstrip_debug", NULL, ASKS(strips_debug_information), "Leave it out"},
    {"Qpdb_in_private", NULL, SETS(dxil.embeds_database), "Put the PDB in the container, as private data"},
    {"Qstrip_priv", NULL, ASKS(strips_private_data), "Leave that out"},
    {"Zsb", NULL, choose_hash, false, "Name the PDB by a hash of the code (the default)"},
    {"Zss", NULL, choose_hash, true, "Name it by a hash of the source too"},
    {"Qsource_in_debug_module Qstrip_reflect_from_dxil", NULL, NULL, 0, "As is done by default"},
    {"pack-prefix-stable pack_prefix_stable", NULL, NULL, 0, "Pack signatures in their order (the default)"},
    {"flegacy-resource-reservation", NULL, SETS(dxil.reserves_unused_registers),
     "Keep the stated registers of unused resources free"},
    {"res-may-alias res_may_alias", NULL, SETS(dxil.resources_may_alias), "Tell the driver that resources may alias"},
    {"all-resources-bound all_resources_bound", NULL, SETS(dxil.all_resources_are_bound),
     "Tell the driver that every resource is bound"},
    {"validator-version", "<version>", set_validator_version, 0, "Write for this validator: 1.8 to 1.10"},
    {"default-linkage", "<linkage>", set_linkage, 0,
     "Whether a library exports unmarked functions: internal or external"},
    {"exports", "<name;...>", add_exports, 0, "Export only these functions from a library"},
    {"export-shaders-only", NULL, SETS(dxil.exports_only_shaders), "Export only entry points from a library"},
    {"enable-payload-qualifiers", NULL, SETS(dxil.has_payload_qualifiers),
     "Record payload qualifiers in shader model 6.6 (later ones always do)"},
    {"disable-payload-qualifiers", NULL, SETS(dxil.ignores_payload_qualifiers), "Record no payload qualifiers"},
    {"Ges Gfa Gfp enable_unbounded_descriptor_tables enable-lifetime-markers disable-lifetime-markers "
     "force-zero-store-lifetimes",
     NULL, NULL, 0, "Hints that change no output"},
};

const FlagGroup dxil_flags = {"DXIL (without effect on other targets)", dxil, COUNT_OF(dxil)};

static void read_validator_version(Request *request) {
    Options *options = &request->options;
    const char *digits = after_prefix(request->validator_version, "1.");
    uint32_t *minor = &options->dxil.validator_minor;
    if (!digits || !read_decimal(&digits, minor) || *digits || *minor < OLDEST_VALIDATOR_MINOR ||
        *minor > LATEST_VALIDATOR_MINOR)
        report_error(request->context, NO_LOCATION, "'-validator-version %s' is not supported; 1.%d to 1.%d are",
                     request->validator_version, OLDEST_VALIDATOR_MINOR, LATEST_VALIDATOR_MINOR);
    else if (*minor < options->shader_model % 100)
        report_error(request->context, NO_LOCATION, "validator 1.%u does not know shader model 6.%u", *minor,
                     options->shader_model % 100);
}

static void check_outputs(const Request *request) {
    const DxilOptions *options = &request->options.dxil;
    const char *flag = request->listing_path      ? "-Fc"
                       : options->database_path   ? "-Fd"
                       : options->reflection_path ? "-Fre"
                                                  : NULL;
    if (flag && (request->options.target != TARGET_DXIL || options->compiles_root_signature ||
                 request->action != ACTION_COMPILE))
        report_error(request->context, NO_LOCATION, "'%s' is supported only where a shader is compiled to DXIL", flag);
}

static void finish_debug_options(Request *request) {
    DxilOptions *options = &request->options.dxil;
    bool is_full = request->wants_debug_information;
    options->has_debug_information = is_full || request->wants_database_only;
    if (options->embeds_debug_information && !is_full)
        report_error(request->context, NO_LOCATION, "'-Qembed_debug' needs '-Zi'");
    if ((options->database_path || options->embeds_database) && !options->has_debug_information)
        report_error(request->context, NO_LOCATION, "'%s' needs '-Zi' or '-Zs'",
                     options->database_path ? "-Fd" : "-Qpdb_in_private");
    options->embeds_debug_information |= is_full && !options->database_path;
    options->embeds_debug_information &= !request->strips_debug_information;
    options->embeds_database &= !request->strips_private_data;
    options->has_debug_name |= options->has_debug_information;
    options->hashes_source &= options->has_debug_information;
}

void finish_dxil_options(Request *request) {
    Context *context = request->context;
    Options *options = &request->options;
    check_outputs(request);
    if (options->target != TARGET_DXIL) {
        if (options->dxil.compiles_root_signature)
            report_error(context, NO_LOCATION, "profile '%s' is only for DXIL", request->profile);
        /* The checker reads these two for every target. */
        options->dxil = (DxilOptions){.has_payload_qualifiers = options->dxil.has_payload_qualifiers,
                                      .ignores_payload_qualifiers = options->dxil.ignores_payload_qualifiers};
        return;
    }
    /* Later models are previews, which a released Direct3D does not load. */
    if (!request->profile)
        options->shader_model = SHADER_MODEL(6, 8);
    if (options->is_library && options->shader_model < SHADER_MODEL(6, 3) && request->action == ACTION_COMPILE)
        report_error(context, NO_LOCATION, "a DXIL library needs shader model 6.3 or later");
    if (request->validator_version)
        read_validator_version(request);
    finish_debug_options(request);
    if (options->denormals && options->shader_model < SHADER_MODEL(6, 2))
        report_error(context, NO_LOCATION, "'-denorm' needs shader model 6.2 or later");
    if (options->dxil.compiles_root_signature && !options->dxil.root_signature_macro)
        report_error(context, NO_LOCATION, "profile '%s' needs the name of a macro after -E", request->profile);
    if (options->dxil.compiles_root_signature && request->reflection)
        report_error(context, NO_LOCATION, "a root signature has no reflection");
    if (options->is_library) /* It takes its root signatures from subobjects. */
        options->dxil.root_signature_macro = NULL;
}
