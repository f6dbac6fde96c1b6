// Windows reads narrow paths in the user's code page, so every path goes through UTF-16.
#include "base/platform/platform.h"

#include "base/hash.h"
#include "base/text.h"

#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

enum {
    PATH_CAPACITY = 4096,
    UTF8_BYTES_PER_UNIT = 3,
};

static bool fail_with_last_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
        errno = ENOENT;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        errno = EACCES;
        break;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    default:
        errno = EIO;
    }
    return false;
}

static bool widen(const char *text, wchar_t wide[PATH_CAPACITY]) {
    return MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, PATH_CAPACITY) || fail_with_last_error();
}

static bool narrow(const wchar_t *wide, char *text, int capacity) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, capacity, NULL, NULL) ||
           fail_with_last_error();
}

// `length` is what the call that filled `wide` returned.
static char *copy_path(const wchar_t wide[PATH_CAPACITY], DWORD length) {
    char path[PATH_CAPACITY * UTF8_BYTES_PER_UNIT];
    errno = ENOENT;
    if (length == 0 || length >= PATH_CAPACITY || !narrow(wide, path, sizeof path))
        return NULL;
    char *copy = tkr__copy_string(path);
    if (!copy)
        errno = ENOMEM;
    return copy;
}

bool tkr__platform_status(const char *path, struct file_status *status) {
    wchar_t wide[PATH_CAPACITY];
    if (!widen(path, wide))
        return false;
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return fail_with_last_error();
    BY_HANDLE_FILE_INFORMATION found = {0};
    const bool on_disk =
        GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found);
    CloseHandle(file);

    const DWORD marks[] = {found.ftLastWriteTime.dwLowDateTime,
                           found.ftLastWriteTime.dwHighDateTime, found.nFileIndexLow,
                           found.nFileSizeLow};
    const bool is_folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    *status = (struct file_status){
        .is_folder = is_folder,
        .is_regular = on_disk && !is_folder,
        .size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
        .version = tkr__hash(HASH_INITIAL_STATE, marks, sizeof marks),
    };
    return true;
}

FILE *tkr__platform_open(const char *path, const char *mode) {
    wchar_t wide_path[PATH_CAPACITY];
    wchar_t wide_mode[PATH_CAPACITY];
    return widen(path, wide_path) && widen(mode, wide_mode) ? _wfopen(wide_path, wide_mode) : NULL;
}

// msvcrt's fopen has no "x" mode.
FILE *tkr__platform_create(const char *path) {
    wchar_t wide[PATH_CAPACITY];
    if (!widen(path, wide))
        return NULL;
    const int descriptor =
        _wopen(wide, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    if (descriptor < 0)
        return NULL;
    FILE *stream = _fdopen(descriptor, "wb");
    if (!stream)
        _close(descriptor);
    return stream;
}

bool tkr__platform_replace(const char *from, const char *to) {
    wchar_t wide_from[PATH_CAPACITY];
    wchar_t wide_to[PATH_CAPACITY];
    return widen(from, wide_from) && widen(to, wide_to) &&
           (MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING) || fail_with_last_error());
}

bool tkr__platform_remove(const char *path) {
    wchar_t wide[PATH_CAPACITY];
    return widen(path, wide) && (DeleteFileW(wide) || fail_with_last_error());
}

bool tkr__platform_list(const char *folder, folder_visitor visit, void *context) {
    char *pattern = tkr__format("%s\\*", folder);
    if (!pattern) {
        errno = ENOMEM;
        return false;
    }
    wchar_t wide[PATH_CAPACITY];
    const bool fits = widen(pattern, wide);
    tkr__free(pattern);
    if (!fits)
        return false;

    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wide, &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return fail_with_last_error();
    do {
        char name[MAX_PATH * UTF8_BYTES_PER_UNIT];
        if (narrow(entry.cFileName, name, sizeof name) && strcmp(name, ".") != 0 &&
            strcmp(name, "..") != 0 && !visit(name, context))
            break;
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return true;
}

char *tkr__platform_real_path(const char *path) {
    wchar_t wide[PATH_CAPACITY];
    wchar_t full[PATH_CAPACITY];
    if (!widen(path, wide))
        return NULL;
    return copy_path(full, GetFullPathNameW(wide, PATH_CAPACITY, full, NULL));
}

char *tkr__platform_executable_path(void) {
    wchar_t wide[PATH_CAPACITY];
    return copy_path(wide, GetModuleFileNameW(NULL, wide, PATH_CAPACITY));
}

char *tkr__platform_variable(const char *name) {
    wchar_t wide_name[PATH_CAPACITY];
    wchar_t value[PATH_CAPACITY];
    if (!widen(name, wide_name))
        return NULL;
    return copy_path(value, GetEnvironmentVariableW(wide_name, value, PATH_CAPACITY));
}

double tkr__platform_seconds(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return (double)ticks.QuadPart / (double)ticks_per_second.QuadPart;
}
