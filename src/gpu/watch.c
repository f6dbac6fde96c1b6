// The list of watched files, and their versions on disk.
#include "gpu/watch.h"

#include "base/io/file.h"
#include "base/platform/platform.h"

#include <utlist.h>

struct watches tkr__watches;

uint64_t tkr__watch_version(const char *path, bool *is_empty) {
    struct file_status status;
    if (!tkr__platform_status(path, &status)) {
        // A file that was looked for in vain may yet turn up beside the executable.
        char *elsewhere = tkr__file_locate(path);
        const bool is_found = elsewhere && tkr__platform_status(elsewhere, &status);
        tkr__free(elsewhere);
        if (!is_found)
            return 0;
    }
    if (is_empty)
        *is_empty = status.size == 0;
    return status.version | 1;
}

void tkr__watch_begin_load(struct watch *watch, bool (*reload)(struct watch *watch)) {
    if (!tkr__watches.is_on)
        return;
    watch->reload = reload;
    tkr__attempt_begin(&watch->log);
}

// A reload is of the version that was seen before it, so a write during it is a further change.
static uint64_t version_read(const struct watch *watch, symbol path) {
    ARRAY_EACH (const struct watched_file, file, &watch->files)
        if (watch->is_reloading && file->path == path)
            return file->seen;
    return tkr__watch_version(path, NULL);
}

// If memory runs out, the old list stays.
static void replace_files(struct watch *watch, const char *const paths[], size_t count) {
    struct watched_file *files = tkr__allocate(count, sizeof *files);
    for (size_t i = 0; i < count; i++) {
        const symbol path = files ? tkr__intern(paths[i]) : NULL;
        if (!path) {
            tkr__free(files);
            return;
        }
        const uint64_t version = version_read(watch, path);
        files[i] = (struct watched_file){path, version, version};
    }
    ARRAY_FREE(&watch->files);
    watch->files.items = files;
    watch->files.count = watch->files.capacity = count;
}

void tkr__watch_end_load(struct watch *watch, const char *const paths[], size_t count) {
    if (!tkr__watches.is_on)
        return;
    tkr__attempt_end();
    watch->has_changed = false;
    if (count == 0)
        return;
    replace_files(watch, paths, count);
    if (!watch->prev)
        DL_APPEND(tkr__watches.queue, watch);
}

void tkr__watch_free(struct watch *watch) {
    if (watch->prev)
        DL_DELETE(tkr__watches.queue, watch);
    ARRAY_FREE(&watch->files);
}
