// The one clock by which every cache in the library knows that it is stale.
//
// The clock counts events, not seconds, and never goes back. There are three rules:
//
//   1. Whoever changes something notes the time:   thing->changed_at = tkr__now();
//   2. Whoever fills a cache ticks the clock:      cache->made_at = tkr__tick();
//   3. The cache is stale if the change is later:  thing->changed_at > cache->made_at
//
// A tick returns the time before it, so a later change always gets a later stamp. The clock starts
// at 1, so a cache that is all zeros is stale. Fields that hold a stamp end in `_at`.
//
// A tick is also unique, so a search can use one to mark the nodes that it has visited.
//
// Two other counters have other jobs. A serial number (id.h) tells things apart and gives their
// creation order, and `tkr__state.frame` counts frames.
#ifndef TUKOR_BASE_STAMP_H
#define TUKOR_BASE_STAMP_H

#include <stdint.h>

typedef uint64_t stamp;

extern stamp tkr__clock;

static inline stamp tkr__now(void) {
    return tkr__clock;
}

static inline stamp tkr__tick(void) {
    return tkr__clock++;
}

#endif
