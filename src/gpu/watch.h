// The files that each program and texture was loaded from, so that a save can be noticed.
//
// A watch lives inside its resource, so it lasts while that is in use, with or without a handle.
// Unless reloading is on, all of this does nothing.
#ifndef TUKOR_GPU_WATCH_H
#define TUKOR_GPU_WATCH_H

#include "base/array.h"
#include "base/message.h"
#include "base/symbol.h"

struct watched_file {
    symbol path;
    uint64_t loaded; // the version that was read; 0 if the file was missing
    uint64_t seen;   // the version that was last on disk
};

// Zeroed, it watches nothing.
struct watch {
    bool (*reload)(struct watch *watch); // loads the resource again
    ARRAY(struct watched_file) files;    // those that the last load read
    struct attempt_log log;              // about the last load
    double checked_at;                   // when the files were last looked at
    double reload_at;                    // when a change will have been left alone for long enough
    bool has_changed;                    // since the last load
    bool is_reloading;                   // `reload` is running
    struct watch *prev, *next;           // in the queue
};

struct watches {
    bool is_on;
    struct watch *queue; // the one that was checked longest ago comes first
};
extern struct watches tkr__watches;

// Put these around every load. What was reported about the load before it no longer counts.
void tkr__watch_begin_load(struct watch *watch, bool (*reload)(struct watch *watch));
void tkr__watch_end_load(struct watch *watch, const char *const paths[], size_t count);

void tkr__watch_free(struct watch *watch);

// 0 if it is missing. `is_empty` may be NULL.
uint64_t tkr__watch_version(const char *path, bool *is_empty);

#endif
