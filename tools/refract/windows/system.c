#include "program.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

bool has_terminal(void) {
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

const RefractAllocator *job_allocator(void) {
    return NULL;
}

void describe_program(char *text, size_t size) {
    wchar_t path[4096];
    WIN32_FILE_ATTRIBUTE_DATA file;
    *text = '\0';
    if (GetModuleFileNameW(NULL, path, ARRAYSIZE(path)) && GetFileAttributesExW(path, GetFileExInfoStandard, &file))
        (void)snprintf(text, size, "%lu %lu %lu", file.nFileSizeLow, file.ftLastWriteTime.dwHighDateTime,
                       file.ftLastWriteTime.dwLowDateTime);
}

static char *to_utf8(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)size);
    if (text)
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

int wmain(int count, wchar_t **wide_arguments);
int wmain(int count, wchar_t **wide_arguments) {
    char **arguments = calloc((size_t)count, sizeof *arguments);
    for (int i = 1; i < count; i++)
        if (!arguments || !(arguments[i] = to_utf8(wide_arguments[i]))) {
            (void)fputs(OUT_OF_MEMORY_MESSAGE, stderr);
            return EXIT_FAILURE;
        }
    _setmode(_fileno(stdout), _O_BINARY);
    UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    bool has_succeeded = run_program((const char *const *)arguments + 1, count > 1 ? (size_t)count - 1 : 0);
    SetConsoleOutputCP(code_page);
    return has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
