/* The profiles, and what each has. */
#include "target/glsl/target.h"

enum {
    VULKAN = 1 << GLSL_VULKAN,
    GL330 = 1 << GLSL_GL330,
    GL430 = 1 << GLSL_GL430,
    ES300 = 1 << GLSL_ES300,
    ES310 = 1 << GLSL_ES310,
    DESKTOP = VULKAN | GL330 | GL430,
    MODERN = VULKAN | GL430 | ES310,
    ALL = DESKTOP | ES300 | ES310
};

static const struct {
    const char *name, *version;
} profiles[] = {[GLSL_VULKAN] = {"GLSL", "460"},
                [GLSL_GL330] = {"GLSL 3.30", "330 core"},
                [GLSL_GL430] = {"GLSL 4.30", "430 core"},
                [GLSL_ES300] = {"GLSL ES 3.00", "300 es"},
                [GLSL_ES310] = {"GLSL ES 3.10", "310 es"}};

static const struct {
    const char *subject, *extension;
    uint8_t profiles;
} features[] = {
#define FEATURE(identifier, subject, profiles, extension) {subject, extension, profiles},
#include "target/glsl/features.def"
#undef FEATURE
};

const char *glsl_profile_name(const Glsl *glsl) {
    return profiles[glsl->options->glsl.profile].name;
}

bool glsl_has(const Glsl *glsl, GlslFeature feature) {
    return features[feature].profiles >> glsl->options->glsl.profile & 1;
}

void glsl_require(Glsl *glsl, GlslFeature feature, Location location) {
    if (!glsl->is_required[feature] && !glsl_has(glsl, feature))
        report_error(glsl->module->context, location, "%s has no %s", glsl_profile_name(glsl),
                     features[feature].subject);
    glsl->is_required[feature] = true;
}

void glsl_refuse(const Glsl *glsl, Location location, const char *subject) {
    report_fatal(glsl->module->context, location, "%s has no %s", glsl_profile_name(glsl), subject);
}

void glsl_append_preamble(const Glsl *glsl, Text *text) {
    text_format(text, "#version %s\n// Written by Refract.\n", profiles[glsl->options->glsl.profile].version);
    for (GlslFeature feature = 0; feature < FEATURE_COUNT; feature++)
        if (glsl->is_required[feature] && features[feature].extension)
            text_format(text, "#extension GL_%s : require\n", features[feature].extension);
    text_append(text, glsl_is_embedded(glsl) ? "precision highp float;\nprecision highp int;\n\n" : "\n");
}
