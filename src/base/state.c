// The shared state, and the clean-up at tkr_close.
#include "base/state.h"

#include "base/resource.h"
#include "base/stamp.h"
#include "base/symbol.h"

struct state tkr__state;
stamp tkr__clock = 1;

static struct cleanup *early_cleanups;
static struct cleanup *cleanups;

static void add_cleanup(struct cleanup **list, struct cleanup *cleanup) {
    if (cleanup->is_registered)
        return;
    cleanup->is_registered = true;
    cleanup->next = *list;
    *list = cleanup;
}

static void run_all(struct cleanup **list) {
    while (*list) {
        struct cleanup *cleanup = *list;
        *list = cleanup->next;
        cleanup->is_registered = false;
        cleanup->run();
    }
}

void tkr__at_close(struct cleanup *cleanup) {
    add_cleanup(&cleanups, cleanup);
}

void tkr__before_close(struct cleanup *cleanup) {
    add_cleanup(&early_cleanups, cleanup);
}

void tkr__free_everything(void) {
    run_all(&early_cleanups);
    tkr__state.is_closing = true;
    tkr__retire_all();
    run_all(&cleanups);
    tkr__state.is_closing = false;
    tkr__free_symbols();
}
