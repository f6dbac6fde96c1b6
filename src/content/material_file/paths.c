#include "content/material_file/paths.h"

#include "base/io/file.h"
#include "base/memory.h"
#include "base/platform/platform.h"
#include "base/text.h"
#include "glsl/shaders.h"

#include <errno.h>

static bool is_stock(const char *path) {
    for (size_t i = 0; tkr__stock_shader_path(i); i++)
        if (strcmp(path, tkr__stock_shader_path(i)) == 0)
            return true;
    return false;
}

static void straighten_slashes(char *path) {
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
}

// ---- Saving

// Resolves the folders that exist, so that ".." means what the system takes it for. The rest
// stays as it is; a file that is a link keeps its name.
static char *make_absolute(const char *path) {
    size_t length = (size_t)(tkr__path_name(path) - path);
    char *real = NULL;
    for (;;) {
        char *folder = length ? tkr__copy_span(path, length) : tkr__copy_string(".");
        real = folder ? tkr__platform_real_path(folder) : NULL;
        const bool is_out_of_memory = !folder || (!real && errno == ENOMEM);
        tkr__free(folder);
        if (is_out_of_memory)
            return NULL;
        if (real || length == 0)
            break;
        for (length--; length > 0 && path[length - 1] != '/'; length--)
            continue;
    }
    if (!real)
        return tkr__copy_string(path);
    const bool is_root = strchr("/\\", real[strlen(real) - 1]) != NULL;
    char *absolute = tkr__format("%s%s%s", real, is_root ? "" : "/", path + length);
    tkr__free(real);
#ifdef _WIN32
    if (absolute)
        straighten_slashes(absolute);
#endif
    return absolute;
}

static char *make_relative(const char *file, const char *path) {
    size_t shared = 0;
    for (size_t i = 0; file[i] && file[i] == path[i]; i++)
        if (file[i] == '/')
            shared = i + 1;
    if (shared == 0) // another drive
        return tkr__copy_string(path);
    struct text relative = {0};
    for (const char *at = strchr(file + shared, '/'); at; at = strchr(at + 1, '/'))
        tkr__text_append(&relative, "../");
    // A folder of the user's may be called "tukor" too.
    if (relative.length == 0 && strncmp(path + shared, "tukor/", strlen("tukor/")) == 0)
        tkr__text_append(&relative, "./");
    tkr__text_append(&relative, path + shared);
    return tkr__text_take(&relative);
}

char *tkr__path_to_stored(const char *file, const char *path) {
    if (is_stock(path))
        return tkr__copy_string(path);
    char *found = tkr__file_locate(path);
    if (!found && errno == ENOMEM)
        return NULL;
    char *target = make_absolute(found ? found : path);
    char *origin = target ? make_absolute(file) : NULL;
    char *stored = origin ? make_relative(origin, target) : NULL;
    tkr__free(found);
    tkr__free(target);
    tkr__free(origin);
    return stored;
}

// ---- Loading

char *tkr__path_from_stored(const char *file, const char *stored) {
    if (is_stock(stored))
        return tkr__copy_string(stored);
    char *path = tkr__path_beside(file, stored);
    struct file_status status;
    // The file may have been written by hand on Windows.
    if (path && !tkr__platform_status(path, &status))
        straighten_slashes(path + strlen(path) - strlen(stored));
    return path;
}
