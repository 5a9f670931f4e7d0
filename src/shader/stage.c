#include "shader/stage.h"

#include <string.h>

static const struct {
    const char *name, *profile_prefix;
} stages[STAGE_COUNT] = {{"none", ""},
#define X(identifier, name, profile) {name, profile},
                         STAGES(X)
#undef X
};

const char *stage_name(Stage stage) {
    return stages[stage].name;
}

const char *stage_profile_prefix(Stage stage) {
    return stages[stage].profile_prefix;
}

Stage stage_named(const char *name) {
    Stage stage = STAGE_COUNT - 1;
    while (stage != STAGE_NONE && strcmp(stages[stage].name, name) != 0)
        stage--;
    return stage;
}
