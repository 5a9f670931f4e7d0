#include "shader/system_value.h"

#include "base/text.h"

static const struct {
    const char *identifier, *semantic, *vulkan_name;
} rows[SYSTEM_COUNT] = {
    {"NONE", NULL, NULL},
#define SYSTEM_VALUE(identifier, semantic, vulkan_name) {#identifier, semantic, vulkan_name},
#include "shader/system_values.def"
#undef SYSTEM_VALUE
};

const char *system_value_name(SystemValue value) {
    return rows[value].identifier;
}

const char *system_value_semantic(SystemValue value) {
    return rows[value].semantic;
}

const char *system_value_vulkan_name(SystemValue value) {
    return rows[value].vulkan_name;
}

SystemValue system_value_of_semantic(const char *semantic) {
    if (!after_prefix_ignoring_case(semantic, "SV_"))
        return SYSTEM_NONE;
    for (SystemValue value = 0; value < SYSTEM_COUNT; value++)
        if (rows[value].semantic && equal_ignoring_case(rows[value].semantic, semantic))
            return value;
    return SYSTEM_NONE;
}

SystemValue system_value_of_vulkan_name(const char *name) {
    for (SystemValue value = 0; value < SYSTEM_COUNT; value++)
        if (rows[value].vulkan_name && strcmp(rows[value].vulkan_name, name) == 0)
            return value;
    return SYSTEM_NONE;
}
