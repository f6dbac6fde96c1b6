// The platform layer for Windows. It reads narrow text in the user's code page, so every path and
// argument goes through UTF-16.
#include "base/platform/platform.h"

#include "base/array.h"
#include "base/hash.h"
#include "base/text.h"

#define WIN32_LEAN_AND_MEAN
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

#include <shellapi.h>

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

// Text that is not UTF-8 came from main's arguments or from getenv, in the user's code page.
static bool widen(const char *text, wchar_t wide[PATH_CAPACITY]) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, PATH_CAPACITY) ||
           (GetLastError() == ERROR_NO_UNICODE_TRANSLATION &&
            MultiByteToWideChar(CP_ACP, 0, text, -1, wide, PATH_CAPACITY)) ||
           fail_with_last_error();
}

static char *copy_as_utf8(const wchar_t *wide) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = tkr__allocate((size_t)size + 1, 1);
    if (text)
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

// `length` is what the call that filled `wide` returned.
static char *copy_path(const wchar_t wide[PATH_CAPACITY], DWORD length) {
    errno = ENOENT;
    return length > 0 && length < PATH_CAPACITY ? copy_as_utf8(wide) : NULL;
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

bool tkr__platform_create_folder(const char *path) {
    wchar_t wide[PATH_CAPACITY];
    return widen(path, wide) && _wmkdir(wide) == 0;
}

bool tkr__platform_list(const char *folder, folder_visitor visit, void *context) {
    static const wchar_t pattern[] = L"\\*";
    wchar_t wide[PATH_CAPACITY + COUNT_OF(pattern)];
    if (!widen(folder, wide))
        return false;
    memcpy(wide + wcslen(wide), pattern, sizeof pattern);

    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wide, &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return fail_with_last_error();
    do {
        char name[MAX_PATH * UTF8_BYTES_PER_UNIT] = "";
        WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && !visit(name, context))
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

// An argument is replaced only if it is still what the C library made of the command line. The
// program may have changed it, and the library may have expanded a wildcard.
static void convert_argument(char **argument, const wchar_t *wide) {
    char narrow[PATH_CAPACITY];
    if (!*argument ||
        !WideCharToMultiByte(CP_ACP, 0, wide, -1, narrow, sizeof narrow, NULL, NULL) ||
        strcmp(narrow, *argument) != 0)
        return;
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)size); // not counted as Tukor's memory, since it is never freed
    if (text && WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL))
        *argument = text;
    else
        free(text);
}

void tkr__platform_convert_arguments(int argc, char **argv) {
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int i = 0; wide && i < count && i < argc; i++)
        convert_argument(&argv[i], wide[i]);
    LocalFree(wide);
}

static UINT earlier_code_page;

static void restore_console(void) {
    fflush(stdout);
    SetConsoleOutputCP(earlier_code_page);
}

// The console belongs to the shell, so it gets its code page back.
void tkr__platform_prepare_console(void) {
    if (earlier_code_page)
        return;
    earlier_code_page = GetConsoleOutputCP(); // zero if there is no console
    if (earlier_code_page && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
}

// Backslashes are special only before a quote, where each must be doubled.
static void append_quoted(struct text *line, const char *word) {
    tkr__text_append(line, line->length ? " \"" : "\"");
    for (; *word; word++) {
        const char after_backslashes = word[strspn(word, "\\")];
        if (after_backslashes == '"' || after_backslashes == '\0')
            tkr__text_append(line, "\\");
        tkr__text_append_span(line, word, 1);
    }
    tkr__text_append(line, "\"");
}

// Windows cannot replace a process, so this one waits and ends with the other's status.
void tkr__platform_become(char *const words[]) {
    struct text line = {0};
    for (; *words; words++)
        append_quoted(&line, *words);
    wchar_t wide[PATH_CAPACITY];
    const bool is_wide = !line.failed && widen(tkr__text_view(&line), wide);
    tkr__text_free(&line);
    if (!is_wide)
        return;
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    if (!CreateProcessW(NULL, wide, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &process)) {
        fail_with_last_error();
        return;
    }
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &status);
    exit((int)status);
}

char *tkr__platform_variable(const char *name) {
    wchar_t wide_name[PATH_CAPACITY];
    wchar_t value[PATH_CAPACITY];
    if (!widen(name, wide_name))
        return NULL;
    return copy_path(value, GetEnvironmentVariableW(wide_name, value, PATH_CAPACITY));
}

int tkr__platform_hide_stderr(void) {
    fflush(stderr);
    const int saved = _dup(_fileno(stderr));
    const int nowhere = saved >= 0 ? _open("NUL", _O_WRONLY) : -1;
    if (nowhere >= 0) {
        _dup2(nowhere, _fileno(stderr));
        _close(nowhere);
    }
    return saved;
}

void tkr__platform_restore_stderr(int saved) {
    if (saved < 0)
        return;
    fflush(stderr);
    _dup2(saved, _fileno(stderr));
    _close(saved);
}

double tkr__platform_seconds(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return (double)ticks.QuadPart / (double)ticks_per_second.QuadPart;
}
