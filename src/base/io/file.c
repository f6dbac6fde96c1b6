// Whole files, on top of the platform layer.
#include "base/io/file.h"

#include "base/io/encoding.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/platform/platform.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

enum {
    MEBIBYTE = 1 << 20,
    TEMPORARY_NAME_TRIES = 100,
};

// ---- Paths

static bool is_separator(char c) {
#ifdef _WIN32
    return c == '/' || c == '\\';
#else
    return c == '/';
#endif
}

const char *tkr__path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1]))
        name--;
    return name;
}

bool tkr__path_is_absolute(const char *path) {
#ifdef _WIN32
    if (path[0] && path[1] == ':')
        return true;
#endif
    return is_separator(path[0]);
}

bool tkr__path_has_extension(const char *path, const char *extension) {
    const char *found = strrchr(path, '.');
    if (!found || strlen(found) != strlen(extension))
        return false;
    for (; *found; found++, extension++)
        if (tkr__fold_case((uint8_t)*found) != tkr__fold_case((uint8_t)*extension))
            return false;
    return true;
}

char *tkr__path_beside(const char *file, const char *relative) {
    struct text path = {0};
    if (!tkr__path_is_absolute(relative))
        tkr__text_append_span(&path, file, (size_t)(tkr__path_name(file) - file));
    tkr__text_append(&path, relative);
    return tkr__text_take(&path);
}

// ---- Finding

static bool exists(const char *path) {
    struct file_status status;
    return tkr__platform_status(path, &status);
}

static char *beside_executable(const char *relative) {
    char *executable = tkr__platform_executable_path();
    if (!executable)
        return NULL;
    char *path = tkr__path_beside(executable, relative);
    tkr__free(executable);
    return path;
}

char *tkr__file_locate(const char *path) {
    if (exists(path))
        return tkr__copy_string(path);
    if (!*path || tkr__path_is_absolute(path))
        return NULL;

    const int first_cause = errno;
    char *beside = beside_executable(path);
    if (beside ? exists(beside) : errno == ENOMEM)
        return beside;
    tkr__free(beside);
    errno = first_cause;
    return NULL;
}

static void report_missing(const char *path, const char *what) {
    if (!*path || tkr__path_is_absolute(path)) {
        tkr__error(TKR_CODE_MISSING_FILE, "cannot find the %s \"%s\"; check the path", what, path);
        return;
    }
    char *working = tkr__platform_real_path(".");
    if (!working && errno == ENOMEM)
        return;
    char *beside = beside_executable("");
    if (beside || errno != ENOMEM) {
        tkr__error(TKR_CODE_MISSING_FILE,
                   "cannot find the %s \"%s\"; looked in the working directory (%s)%s%s%s; "
                   "check the spelling and the letter case",
                   what, path, working ? working : ".",
                   beside ? " and beside the executable (" : "", beside ? beside : "",
                   beside ? ")" : "");
    }
    tkr__free(working);
    tkr__free(beside);
}

// ---- Reading

// In place of strerror, whose language and encoding follow the locale.
static const char *describe_errno(void) {
    switch (errno) {
    case ENOENT:
    case ENOTDIR:
        return "its folder does not exist";
    case EEXIST:
        return "the name is taken";
    case EACCES:
    case EPERM:
        return "permission was denied";
    case EROFS:
        return "the disk is read-only";
    case ENOSPC:
        return "the disk is full";
    case EFBIG:
        return "it is larger than the system allows";
    case ENAMETOOLONG:
        return "the path is too long";
    case ELOOP:
        return "its links form a loop";
    case EMFILE:
    case ENFILE:
        return "too many files are open";
    default:
        return "the system reported an input/output error";
    }
}

static const char *describe_irregular(const struct file_status *status) {
    return status->is_folder ? "it is a folder; name a file"
                             : "it is a device or a pipe; name an ordinary file";
}

static bool refuse_read(const char *path, const char *what, const char *cause) {
    tkr__error(TKR_CODE_FILE_ACCESS, "cannot read the %s \"%s\": %s", what, path, cause);
    return false;
}

static bool refuse_size(const char *path, const char *what, uint64_t size, size_t limit) {
    const bool is_round = limit >= MEBIBYTE && limit % MEBIBYTE == 0;
    tkr__error(TKR_CODE_LIMIT, "the %s \"%s\" has %llu bytes, over the limit of %zu %s", what, path,
               (unsigned long long)size, is_round ? limit / MEBIBYTE : limit,
               is_round ? "MiB" : "bytes");
    return false;
}

static bool read_located(struct file *file, const char *what, size_t limit) {
    struct file_status status;
    if (!tkr__platform_status(file->path, &status))
        return refuse_read(file->path, what, describe_errno());
    if (!status.is_regular)
        return refuse_read(file->path, what, describe_irregular(&status));
    if (status.size > limit)
        return refuse_size(file->path, what, status.size, limit);

    file->bytes = tkr__reallocate(NULL, (size_t)status.size + 1, 1);
    if (!file->bytes)
        return false;
    FILE *stream = tkr__platform_open(file->path, "rb");
    if (!stream)
        return refuse_read(file->path, what, describe_errno());
    file->size = fread(file->bytes, 1, (size_t)status.size, stream);
    file->bytes[file->size] = '\0';
    const bool was_read = !ferror(stream) || refuse_read(file->path, what, describe_errno());
    fclose(stream);
    return was_read;
}

bool tkr__file_read(struct file *file, const char *path, const char *what, size_t limit) {
    *file = (struct file){.path = tkr__file_locate(path)};
    if (!file->path) {
        if (errno == ENOENT || errno == ENOTDIR)
            report_missing(path, what);
        else if (errno != ENOMEM)
            refuse_read(path, what, describe_errno());
        return false;
    }
    if (read_located(file, what, limit))
        return true;
    tkr__file_free(file);
    return false;
}

bool tkr__file_read_text(struct file *file, const char *path, const char *what, size_t limit) {
    if (tkr__file_read(file, path, what, limit) && tkr__text_decode(file))
        return true;
    tkr__file_free(file);
    return false;
}

void tkr__file_free(struct file *file) {
    tkr__free(file->path);
    tkr__free(file->bytes);
    *file = (struct file){0};
}

// ---- Writing

static bool refuse_write(const char *path, const char *cause) {
    tkr__error(TKR_CODE_FILE_ACCESS, "cannot write \"%s\": %s", path, cause);
    return false;
}

// Sets `*name` to a new string, even if no file could be made.
static FILE *create_beside(const char *path, char **name) {
    FILE *stream = NULL;
    errno = EEXIST;
    for (int attempt = 0; !stream && errno == EEXIST && attempt < TEMPORARY_NAME_TRIES; attempt++) {
        char own_name[32];
        snprintf(own_name, sizeof own_name, ".tukor-%d.tmp", attempt);
        tkr__free(*name);
        *name = tkr__path_beside(path, own_name);
        stream = *name ? tkr__platform_create(*name) : NULL;
    }
    return stream;
}

static bool write_and_close(FILE *stream, const void *bytes, size_t size) {
    const bool was_written = size == 0 || fwrite(bytes, 1, size, stream) == size;
    return fclose(stream) == 0 && was_written;
}

static bool write_by_renaming(const char *path, const void *bytes, size_t size) {
    char *temporary = NULL;
    FILE *stream = create_beside(path, &temporary);
    const bool is_made = stream != NULL;
    const bool is_done =
        is_made && write_and_close(stream, bytes, size) && tkr__platform_replace(temporary, path);
    if (!is_done && temporary)
        refuse_write(path, describe_errno());
    if (!is_done && is_made)
        tkr__platform_remove(temporary);
    tkr__free(temporary);
    return is_done;
}

bool tkr__file_write(const char *path, const void *bytes, size_t size) {
    struct file_status status;
    if (!*path)
        return refuse_write(path, "the path is empty");
    if (!tkr__platform_status(path, &status))
        return write_by_renaming(path, bytes, size);
    if (!status.is_regular)
        return refuse_write(path, describe_irregular(&status));

    // A link stays a link, and the file behind it is replaced.
    char *real_path = tkr__platform_real_path(path);
    if (!real_path)
        return errno != ENOMEM && refuse_write(path, describe_errno());
    const bool is_done = write_by_renaming(real_path, bytes, size);
    tkr__free(real_path);
    return is_done;
}

static bool refuse_creation(const char *path) {
    tkr__error(TKR_CODE_FILE_ACCESS, "cannot make \"%s\": %s", path, describe_errno());
    return false;
}

bool tkr__file_create(const char *path, const void *bytes, size_t size) {
    FILE *stream = tkr__platform_create(path);
    return (stream && write_and_close(stream, bytes, size)) || refuse_creation(path);
}

bool tkr__folder_create(const char *path) {
    char *parent = tkr__copy_string(path);
    if (!parent)
        return false;
    // A parent that cannot be made shows in the failure of the last folder.
    for (size_t i = 0; path[i]; i++) {
        parent[i] = '\0';
        if (is_separator(path[i]))
            tkr__platform_create_folder(parent);
        parent[i] = path[i];
    }
    tkr__free(parent);
    return tkr__platform_create_folder(path) || errno == EEXIST || refuse_creation(path);
}
