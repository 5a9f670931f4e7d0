/* Windows takes names in UTF-16. */
#ifndef HOST_WINDOWS_WIDE_H
#define HOST_WINDOWS_WIDE_H

#include "host/disk.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct WideText {
    wchar_t units[LONGEST_PATH];
} WideText;

/* Text that does not fit becomes empty, which names nothing. */
static inline const wchar_t *widen(WideText *wide, const char *text) {
    return MultiByteToWideChar(CP_UTF8, 0, text, -1, wide->units, LONGEST_PATH) ? wide->units : L"";
}

#endif
