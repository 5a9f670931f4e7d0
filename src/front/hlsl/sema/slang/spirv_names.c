#include "front/hlsl/sema/slang/spirv_names.h"

#include "base/embedded.h"
#include "base/text.h"

SpirvName find_spirv_name(const char *name, const char *kinds) {
    SpirvName found = {0};
    bool is_wanted = false;
    size_t matched = 0; /* How much of the name the line before has. */
    for (const char *line = embedded_file("front/hlsl/prelude/", "spirv_names.txt")->text; *line;
         line = strchr(line, '\n') + 1) {
        if (*line == '!') {
            found.kind = line[1];
            is_wanted = strchr(kinds, found.kind);
            continue;
        }
        size_t shared = (size_t)(*line - '0');
        if (!is_wanted || shared > matched)
            continue;
        const char *rest = line + 1;
        for (matched = shared; *rest == name[matched]; rest++)
            matched++;
        if (*rest++ == ' ' && !name[matched]) {
            read_decimal(&rest, &found.number);
            memcpy(found.shape, rest, strcspn(rest, "\r\n"));
            return found;
        }
    }
    return (SpirvName){0};
}
