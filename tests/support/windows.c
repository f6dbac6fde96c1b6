// A test's folder and variables on Windows. All tests share one process there, so both are undone.
#include "support/on_windows.h"

#include "base/memory.h"
#include "base/message.h"
#include "support/test.h"

#include <tukor/app.h>

#include <locale.h>
#include <string.h>
#include <windows.h>

enum {
    TEXT_CAPACITY = 4096,
    MOST_VARIABLES = 64
};

static wchar_t start[TEXT_CAPACITY];  // the working folder between tests
static wchar_t folder[TEXT_CAPACITY]; // the test's own
static int first_stderr;              // a test may send it to a file

// The variables that the test has changed, in order, each with its value before.
static struct {
    wchar_t name[64];
    wchar_t value[TEXT_CAPACITY];
} changed[MOST_VARIABLES];
static size_t changed_count;

int setenv(const char *name, const char *value, int overwrite) {
    if (!overwrite && getenv(name))
        return 0;
    wchar_t wide_name[64];
    wchar_t wide_value[TEXT_CAPACITY];
    MultiByteToWideChar(CP_UTF8, 0, name, -1, wide_name, 64);
    MultiByteToWideChar(CP_UTF8, 0, value, -1, wide_value, TEXT_CAPACITY);
    size_t place = 0;
    while (place < changed_count && wcscmp(changed[place].name, wide_name) != 0)
        place++;
    if (place == changed_count) {
        ck_assert_uint_lt(changed_count++, MOST_VARIABLES);
        memcpy(changed[place].name, wide_name, sizeof wide_name);
        changed[place].value[0] = 0;
        GetEnvironmentVariableW(wide_name, changed[place].value, TEXT_CAPACITY);
    }
    return _wputenv_s(wide_name, wide_value);
}

int unsetenv(const char *name) {
    return setenv(name, "", true);
}

static void start_afresh(void) {
    tkr__memory_probe.fail_at = 0;
    if (tkr_is_open())
        tkr_close();
    tkr__reset_messages();
    setlocale(LC_ALL, "C");
}

// It lies in the working folder, so that the paths of TEST_CASES stay on the same drive.
void enter_scratch_folder(void) {
    static unsigned count;
    start_afresh();
    if (!start[0]) {
        GetCurrentDirectoryW(TEXT_CAPACITY, start);
        first_stderr = dup(STDERR_FILENO);
    }
    swprintf(folder, TEXT_CAPACITY, L"%ls\\tukor-test-%lu-%u", start, GetCurrentProcessId(),
             count++);
    // A test that failed may have left a folder of this name.
    while (!CreateDirectoryW(folder, NULL)) {
        ck_assert_uint_eq(GetLastError(), ERROR_ALREADY_EXISTS);
        wcscat(folder, L"+");
    }
    ck_assert(SetCurrentDirectoryW(folder));
}

static bool remove_tree(const wchar_t *path) {
    if (!(GetFileAttributesW(path) & FILE_ATTRIBUTE_DIRECTORY))
        return DeleteFileW(path);
    wchar_t inner[TEXT_CAPACITY];
    swprintf(inner, TEXT_CAPACITY, L"%ls\\*", path);
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(inner, &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return false;
    do {
        swprintf(inner, TEXT_CAPACITY, L"%ls\\%ls", path, entry.cFileName);
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            remove_tree(inner);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return RemoveDirectoryW(path);
}

// This fails if a file is still open.
void remove_scratch_folder(void) {
    for (; changed_count > 0; changed_count--)
        _wputenv_s(changed[changed_count - 1].name, changed[changed_count - 1].value);
    fflush(stderr);
    dup2(first_stderr, fileno(stderr));
    ck_assert(SetCurrentDirectoryW(start) && remove_tree(folder));
}
