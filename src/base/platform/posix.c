// The platform layer for Linux, macOS and Emscripten.
// NOLINTBEGIN(bugprone-reserved-identifier): the C library reads these names.
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#define _FILE_OFFSET_BITS 64
// NOLINTEND(bugprone-reserved-identifier)

#include "base/platform/platform.h"

#include "base/hash.h"
#include "base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

bool tkr__platform_status(const char *path, struct file_status *status) {
    struct stat found;
    if (stat(path, &found) != 0)
        return false;
    // Editors save by renaming, and some tools restore the old time, so no one field is enough.
    const uint64_t marks[] = {
        (uint64_t)found.st_mtim.tv_sec, (uint64_t)found.st_mtim.tv_nsec,
        (uint64_t)found.st_ctim.tv_sec, (uint64_t)found.st_ctim.tv_nsec,
        (uint64_t)found.st_ino,         (uint64_t)found.st_size,
    };
    *status = (struct file_status){
        .is_folder = S_ISDIR(found.st_mode),
        .is_regular = S_ISREG(found.st_mode),
        .size = (uint64_t)found.st_size,
        .version = tkr__hash(HASH_INITIAL_STATE, marks, sizeof marks),
    };
    return true;
}

FILE *tkr__platform_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

FILE *tkr__platform_create(const char *path) {
    return fopen(path, "wbx");
}

bool tkr__platform_replace(const char *from, const char *to) {
    struct stat old;
    if (stat(to, &old) == 0) {
        // A rename alone would overwrite a read-only file.
        if (access(to, W_OK) != 0)
            return false;
        chmod(from, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    return rename(from, to) == 0;
}

bool tkr__platform_remove(const char *path) {
    return remove(path) == 0;
}

bool tkr__platform_create_folder(const char *path) {
    return mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) == 0;
}

bool tkr__platform_list(const char *folder, folder_visitor visit, void *context) {
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && !visit(name, context))
            break;
    }
    closedir(listing);
    return true;
}

char *tkr__platform_real_path(const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? tkr__copy_string(resolved) : NULL;
}

void tkr__platform_convert_arguments(int argc, char **argv) {
    (void)argc;
    (void)argv;
}

void tkr__platform_prepare_console(void) {
}

void tkr__platform_become(char *const words[]) {
    execvp(words[0], words);
}

char *tkr__platform_variable(const char *name) {
    const char *value = getenv(name);
    errno = ENOENT;
    return value ? tkr__copy_string(value) : NULL;
}

char *tkr__platform_executable_path(void) {
    errno = ENOENT;
#if defined(__EMSCRIPTEN__)
    return NULL;
#elif defined(__APPLE__)
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? tkr__platform_real_path(path) : NULL;
#else
    return tkr__platform_real_path("/proc/self/exe");
#endif
}

int tkr__platform_hide_stderr(void) {
    fflush(stderr);
    const int saved = dup(STDERR_FILENO);
    const int nowhere = saved >= 0 ? open("/dev/null", O_WRONLY) : -1;
    if (nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    return saved;
}

void tkr__platform_restore_stderr(int saved) {
    if (saved < 0)
        return;
    fflush(stderr);
    dup2(saved, STDERR_FILENO);
    close(saved);
}

double tkr__platform_seconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
