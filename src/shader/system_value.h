/* Values that the pipeline gives to a shader or takes from it. */
#ifndef SHADER_SYSTEM_VALUE_H
#define SHADER_SYSTEM_VALUE_H

typedef enum SystemValue {
    SYSTEM_NONE,
#define SYSTEM_VALUE(identifier, semantic, vulkan_name) SYSTEM_##identifier,
#include "shader/system_values.def"
#undef SYSTEM_VALUE
    SYSTEM_COUNT
} SystemValue;

/* Its identifier, for dumps. */
const char *system_value_name(SystemValue value);

/* Its name in [[vk::builtin]], or NULL. */
const char *system_value_vulkan_name(SystemValue value);

/* NULL if it has none. */
const char *system_value_semantic(SystemValue value);

/* These give SYSTEM_NONE if there is none. A semantic comes without its index, in any letter case. */
SystemValue system_value_of_semantic(const char *semantic);
SystemValue system_value_of_vulkan_name(const char *name);

#endif
