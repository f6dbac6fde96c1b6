// Refusing a call that comes at the wrong time.
#include "base/call.h"

#include "base/message.h"

#include <stdio.h>
#include <string.h>

struct call tkr__call;

void tkr__refuse_call(void) {
    if (tkr__state.is_open)
        tkr__error(TKR_CODE_WRONG_STATE,
                   "%s cannot be called from a draw or message callback; call it before or after",
                   tkr__call_name());
    else if (!tkr__state.open_failed)
        tkr__error(TKR_CODE_NOT_OPEN,
                   "%s was called before tkr_open or after tkr_close, when every handle is stale",
                   tkr__call_name());
}

void tkr__refuse_in_parallel(tkr_site site, const char *function) {
    const size_t length = strlen(function);
    tkr_report_(site, TKR_ERROR, TKR_CODE_WRONG_STATE,
                "%.*s cannot be called from a parallel system; use the chunk's columns and "
                "transforms, or make the system serial",
                (int)(length - (function[length - 1] == '_')), function);
}

// One deferred draw may leave another.
void tkr__finish_deferred_draw(void) {
    while (tkr__state.deferred_draw && !tkr__call.in_callback) {
        void (*const draw)(void) = tkr__state.deferred_draw;
        const struct call interrupted = tkr__call;
        tkr__state.deferred_draw = NULL;
        draw();
        tkr__call = interrupted;
    }
}

const char *tkr__call_name(void) {
    static char name[64];
    snprintf(name, sizeof name, "%s", tkr__call.function ? tkr__call.function : "Tukor");
    char *last = name + strlen(name) - 1;
    if (*last == '_')
        *last = '\0';
    return name;
}

struct call tkr__callback_begin(void) {
    const struct call interrupted = tkr__call;
    tkr__call.in_callback = true;
    return interrupted;
}

void tkr__callback_end(struct call interrupted) {
    tkr__call = interrupted;
}
