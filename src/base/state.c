#include "base/state.h"

#include "base/resource.h"
#include "base/symbol.h"

struct state tkr__state;

static struct cleanup *cleanups;

void tkr__at_close(struct cleanup *cleanup) {
    if (cleanup->is_registered)
        return;
    cleanup->is_registered = true;
    cleanup->next = cleanups;
    cleanups = cleanup;
}

void tkr__free_everything(void) {
    tkr__retire_all();
    while (cleanups) {
        struct cleanup *cleanup = cleanups;
        cleanups = cleanup->next;
        cleanup->is_registered = false;
        cleanup->run();
    }
    tkr__free_symbols();
}
