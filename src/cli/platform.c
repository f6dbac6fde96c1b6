#define _POSIX_C_SOURCE 200809L

#include "cli/platform.h"

#ifdef _WIN32

#include <windows.h>

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    PATH_CAPACITY = 4096
};

// They last as long as the process, as argv does.
char *const *platform_arguments(char *const argv[]) {
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **words = wide ? calloc((size_t)count + 1, sizeof *words) : NULL;
    for (int i = 0; words && i < count; i++) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        words[i] = calloc((size_t)size + 1, 1);
        if (!words[i])
            return argv;
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, words[i], size, NULL, NULL);
    }
    return words ? words : argv;
}

static bool widen(const char *path, wchar_t wide[PATH_CAPACITY]) {
    errno = ENAMETOOLONG;
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, PATH_CAPACITY) > 0;
}

FILE *platform_open_to_read(const char *path) {
    wchar_t wide[PATH_CAPACITY];
    return widen(path, wide) ? _wfopen(wide, L"rb") : NULL;
}

FILE *platform_create_file(const char *path) {
    wchar_t wide[PATH_CAPACITY];
    const int flags = _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY;
    const int descriptor = widen(path, wide) ? _wopen(wide, flags, _S_IREAD | _S_IWRITE) : -1;
    return descriptor >= 0 ? _fdopen(descriptor, "wb") : NULL;
}

bool platform_create_folder(const char *path) {
    wchar_t wide[PATH_CAPACITY];
    return widen(path, wide) && _wmkdir(wide) == 0;
}

#else

#include <errno.h>
#include <sys/stat.h>

char *const *platform_arguments(char *const argv[]) {
    return argv;
}

// Opening a pipe would wait for ever.
FILE *platform_open_to_read(const char *path) {
    struct stat status;
    errno = EINVAL;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
}

FILE *platform_create_file(const char *path) {
    return fopen(path, "wbx");
}

bool platform_create_folder(const char *path) {
    return mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) == 0;
}

#endif
