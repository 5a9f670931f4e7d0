/* The search for a flag that starts with D, I or W looks in one group only. */
#include "check.h"
#include "driver/flag.h"

static bool has_name_starting_with(const FlagGroup *group, char initial) {
    for (size_t row = 0; row < group->count; row++) {
        const char *names = group->flags[row].names;
        if (*names == initial || strstr(names, (char[]){' ', initial, '\0'}))
            return true;
    }
    return false;
}

int main(void) {
    const FlagGroup *const groups[] = {&general_flags, &language_flags,   &warning_flags, &vulkan_flags,
                                       &dxil_flags,    &cuda_flags,       &slang_flags,   &depfile_flags,
                                       &batch_flags,   &unsupported_flags};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        CHECK_EQUAL(has_name_starting_with(groups[i], 'D'), groups[i] == &language_flags);
        CHECK_EQUAL(has_name_starting_with(groups[i], 'I'), groups[i] == &language_flags);
        CHECK_EQUAL(has_name_starting_with(groups[i], 'W'), groups[i] == &warning_flags);
    }
    return 0;
}
