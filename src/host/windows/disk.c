#include "host/disk.h"

#include "base/text.h"
#include "host/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <wchar.h>

/* Only an absolute path behind \\?\ may be longer than MAX_PATH. */
static const wchar_t *native_path(WideText *native, const char *path) {
    enum { ROOM_FOR_PREFIX = 8, LONGEST_PLAIN_FOLDER = MAX_PATH - 12 };
    WideText given;
    wchar_t *full = native->units + ROOM_FOR_PREFIX;
    DWORD length = GetFullPathNameW(widen(&given, path), LONGEST_PATH - ROOM_FOR_PREFIX, full, NULL);
    if (!length || length >= LONGEST_PATH - ROOM_FOR_PREFIX)
        return L"";
    if (length < LONGEST_PLAIN_FOLDER || wcsncmp(full, L"\\\\?\\", 4) == 0)
        return full;
    return *full == L'\\' ? wmemcpy(full - 6, L"\\\\?\\UNC", 7) : wmemcpy(full - 4, L"\\\\?\\", 4);
}

static bool succeeded(BOOL result) {
    if (result)
        return true;
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH: errno = ENOENT; break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: errno = EEXIST; break;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: errno = EACCES; break;
    case ERROR_SHARING_VIOLATION: errno = EBUSY; break;
    case ERROR_DISK_FULL: errno = ENOSPC; break;
    default: errno = EIO; break;
    }
    return false;
}

/* Others may go on writing, renaming and deleting, as they may elsewhere. */
static int open_file(const char *path, DWORD access, DWORD disposition) {
    WideText native;
    HANDLE file =
        CreateFileW(native_path(&native, path), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    disposition, disposition == CREATE_NEW ? 0 : FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (!succeeded(file != INVALID_HANDLE_VALUE))
        return -1;
    int descriptor = _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0)
        CloseHandle(file);
    return descriptor;
}

static int open_with_status(const char *path, DWORD access, DiskStatus *status) {
    int descriptor = open_file(path, access, OPEN_EXISTING);
    BY_HANDLE_FILE_INFORMATION file;
    *status = (DiskStatus){0};
    if (descriptor < 0 || GetFileType((HANDLE)_get_osfhandle(descriptor)) != FILE_TYPE_DISK ||
        !GetFileInformationByHandle((HANDLE)_get_osfhandle(descriptor), &file))
        return descriptor;
    status->identity =
        (FileIdentity){file.dwVolumeSerialNumber, (uint64_t)file.nFileIndexHigh << 32 | file.nFileIndexLow};
    status->size = (uint64_t)file.nFileSizeHigh << 32 | file.nFileSizeLow;
    status->is_folder = file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    status->is_regular = !status->is_folder;
    return descriptor;
}

bool disk_status(const char *path, DiskStatus *status) {
    int descriptor = open_with_status(path, FILE_READ_ATTRIBUTES, status);
    return descriptor >= 0 && disk_close(descriptor);
}

int disk_open(const char *path, DiskStatus *status) {
    return open_with_status(path, GENERIC_READ, status);
}

ptrdiff_t disk_read(int descriptor, void *bytes, size_t size) {
    return _read(descriptor, bytes, size < INT_MAX ? (unsigned)size : INT_MAX);
}

ptrdiff_t disk_write(int descriptor, const void *bytes, size_t size) {
    return _write(descriptor, bytes, size < INT_MAX ? (unsigned)size : INT_MAX);
}

bool disk_close(int descriptor) {
    return _close(descriptor) == 0;
}

bool disk_match_case(char *path) {
    (void)path;
    return false;
}

Destination disk_find_destination(char path[LONGEST_PATH]) {
    DiskStatus status;
    if (strcmp(path, "/dev/stdout") == 0)
        return DESTINATION_DEVICE;
    if (!disk_status(path, &status))
        return errno == ENOENT ? DESTINATION_VACANT : DESTINATION_REFUSED;
    return status.is_regular ? DESTINATION_OCCUPIED : DESTINATION_DEVICE;
}

int disk_open_device(const char *path) {
    int descriptor = strcmp(path, "/dev/stdout") == 0 ? _dup(1) : open_file(path, GENERIC_WRITE, OPEN_EXISTING);
    if (descriptor >= 0)
        _setmode(descriptor, _O_BINARY);
    return descriptor;
}

int disk_create(const char *path, const char *model) {
    (void)model; /* Permissions come from the folder. */
    return open_file(path, GENERIC_WRITE, CREATE_NEW);
}

/* A virus scanner, or another thread that stores the same bytes, may hold either file for a moment. */
bool disk_move(const char *from, const char *to, bool is_occupied) {
    enum { LONGEST_PAUSE = 256 };
    WideText source, destination;
    (void)is_occupied;
    for (DWORD pause = 1;; pause *= 2) {
        if (succeeded(
                MoveFileExW(native_path(&source, from), native_path(&destination, to), MOVEFILE_REPLACE_EXISTING)))
            return true;
        if (pause > LONGEST_PAUSE || (errno != EACCES && errno != EBUSY))
            return false;
        Sleep(pause);
    }
}

bool disk_remove(const char *path) {
    WideText native;
    return succeeded(DeleteFileW(native_path(&native, path)));
}

bool disk_make_folder(const char *path) {
    WideText native;
    return succeeded(CreateDirectoryW(native_path(&native, path), NULL));
}

uint32_t process_number(void) {
    return GetCurrentProcessId();
}

const char *describe_error(Arena *arena, int error) {
    return format_string(arena, "%s", strerror(error));
}
