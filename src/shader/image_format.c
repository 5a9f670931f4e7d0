#include "shader/image_format.h"

#include "base/text.h"

static const char *const names[] = {
#define X(identifier, name) name,
    IMAGE_FORMATS(X)
#undef X
        "unstated"};

ImageFormat image_format_named(const char *name) {
    ImageFormat format = 0;
    while (format != FORMAT_UNSTATED && !equal_ignoring_case(names[format], name))
        format++;
    return format;
}

const char *image_format_name(ImageFormat format) {
    return names[format];
}
