#include "fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static _Noreturn void PRINTF_LIKE(1, 0) finish_error(const char *format, va_list arguments) {
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    fflush(NULL);
    _Exit(EXIT_TROUBLE); /* A driver may have threads at work, under which its exit handlers must not run. */
}

void print_place(Place place) {
    fprintf(stderr, "%s:%u:%u: ", place.path, place.line, place.column);
}

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("refract-run: ", stderr);
    finish_error(format, arguments);
}

void refuse_at(Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_place(place);
    finish_error(format, arguments);
}
