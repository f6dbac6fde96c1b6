// Loads programs and textures again when their files are saved.
//
// Files are polled: that works alike on every system, through links and on network drives.
#include "app/app.h"
#include "base/platform/platform.h"
#include "gpu/watch.h"

#include <utlist.h>

// In seconds.
static const double check_interval = 0.08;
static const double frame_budget = 0.0002;     // with very many files, each waits longer instead
static const double settling_time = 0.06;      // a save may come in several writes
static const double emptied_settling_time = 1; // the first of which often empties the file

static bool some_have_changed; // spares most frames a walk over every watch

// A file that has gone is no change: an editor that saves by renaming is about to bring it back.
static bool check(struct watch *watch, double now) {
    bool is_news = false;
    ARRAY_EACH (struct watched_file, file, &watch->files) {
        bool is_empty = false;
        const uint64_t version = tkr__watch_version(file->path, &is_empty);
        if (version == 0 || version == file->seen)
            continue;
        file->seen = version;
        watch->reload_at = now + (is_empty ? emptied_settling_time : settling_time);
        watch->has_changed = true;
        some_have_changed = true;
        is_news = true;
    }
    return is_news;
}

// After a save, so that all that share the file are loaded again in one frame.
static void check_all(double now) {
    for (struct watch *watch = tkr__watches.queue; watch; watch = watch->next)
        check(watch, now);
}

static void check_those_due(double now) {
    const double deadline = tkr__platform_seconds() + frame_budget;
    struct watch *watch = tkr__watches.queue;
    while (now >= watch->checked_at + check_interval) {
        if (check(watch, now))
            check_all(now);
        watch->checked_at = now;
        DL_DELETE(tkr__watches.queue, watch);
        DL_APPEND(tkr__watches.queue, watch);
        watch = tkr__watches.queue;
        if (tkr__platform_seconds() > deadline)
            break;
    }
}

static symbol changed_path(const struct watch *watch) {
    const struct watched_file *file = watch->files.items;
    while (file->seen == file->loaded && file + 1 < watch->files.items + watch->files.count)
        file++;
    return file->path;
}

static void reload(struct watch *watch) {
    const symbol path = changed_path(watch);
    watch->is_reloading = true;
    if (watch->reload(watch))
        tkr__report_in_file(path, 0, TKR_NOTE, TKR_CODE_RELOADED, "loaded again");
    watch->is_reloading = false;
}

static bool has_settled(struct watch *watch, double now) {
    if (watch->has_changed)
        check(watch, now);
    return watch->has_changed && now >= watch->reload_at;
}

// Returns whether any are still waiting.
static bool reload_those_settled(double now) {
    bool is_first = true;
    bool some_wait = false;
    for (struct watch *watch = tkr__watches.queue; watch; watch = watch->next) {
        if (has_settled(watch, now)) {
            // The same mistake saved again is news, but not once for each program that includes it.
            if (is_first)
                tkr__forget_messages();
            is_first = false;
            reload(watch);
        }
        some_wait |= watch->has_changed;
    }
    return some_wait;
}

void tkr__reload_poll(double now) {
    if (!tkr__watches.queue)
        return;
    check_those_due(now);
    if (some_have_changed)
        some_have_changed = reload_those_settled(now);
}
