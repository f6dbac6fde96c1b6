// The public call in progress. Code at any depth can then report at the caller's line.
#ifndef TUKOR_BASE_CALL_H
#define TUKOR_BASE_CALL_H

#include "base/state.h"

struct call {
    tkr_site site;        // "file:line" of the caller
    const char *function; // the name of the public function
    bool in_callback;     // the application has control in the middle of a draw or a report
};
extern struct call tkr__call;

// Every public function starts with `if (!ENTER(site)) return ...;`. One that changes nothing,
// and is therefore safe inside a callback, uses ENTER_QUERY.
#define ENTER(site) tkr__enter(site, __func__, false)
#define ENTER_QUERY(site) tkr__enter(site, __func__, true)

// For the calls that work while the library is not open.
#define ENTER_ANY_TIME(site) tkr__enter_any_time(site, __func__)

void tkr__refuse_call(void);
void tkr__refuse_in_parallel(tkr_site site, const char *function);

// With no raw GL to see the difference, a draw can wait for more of its kind. It is finished before
// any call that may change something, and wherever a query would show that it is missing.
void tkr__finish_deferred_draw(void);

// For one who has more to add to its own deferred draw. If that is the one that waits, it no longer
// does, and the result is true. Any other is finished.
static inline bool tkr__take_deferred_draw(void (*own)(void)) {
    const bool is_own = tkr__state.deferred_draw == own;
    if (is_own)
        tkr__state.deferred_draw = NULL;
    else if (tkr__state.deferred_draw)
        tkr__finish_deferred_draw();
    return is_own;
}

// False only in a parallel system.
static inline bool tkr__enter_any_time(tkr_site site, const char *function) {
    if (tkr__state.is_parallel) {
        tkr__refuse_in_parallel(site, function);
        return false;
    }
    tkr__call.site = site;
    tkr__call.function = function;
    return true;
}

static inline bool tkr__enter(tkr_site site, const char *function, bool is_query) {
    if (!tkr__enter_any_time(site, function))
        return false;
    if (!is_query && tkr__state.deferred_draw)
        tkr__finish_deferred_draw();
    if (tkr__state.is_open && (is_query || !tkr__call.in_callback))
        return true;
    tkr__refuse_call();
    return false;
}

// The call's name as its user wrote it. Valid until the next use of this function.
const char *tkr__call_name(void);

// Put around a callback that interrupts work on the library's own structures.
struct call tkr__callback_begin(void);
void tkr__callback_end(struct call interrupted);

#endif
