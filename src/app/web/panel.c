// Feeds the page's statistics and uniform controls. The page's panel.js is the other half, which
// it may give as Module.panel.
#include "app/host.h"
#include "base/array.h"
#include "base/call.h"

#include <tukor/extension.h>
#include <tukor/reflect.h>
#include <tukor/stats.h>
#include <tukor/uniform.h>

#include <emscripten.h>

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

enum {
    MAX_PROVIDERS = 24, // of each kind: nobody wants controls for ten thousand objects
    MAX_ELEMENTS = 16,
};

// clang-format off
EM_JS(bool, tkr__panel_exists, (void), { return Module["panel"] !== undefined; })
EM_JS(void, tkr__panel_count, (size_t draw_calls, size_t triangles), {
    Module["panel"].countFrame(draw_calls, triangles);
})
EM_JS(bool, tkr__panel_begin, (void), { return Module["panel"].begin(); })
EM_JS(void, tkr__panel_provider, (const char *key, const char *name), {
    Module["panel"].provider(UTF8ToString(key), UTF8ToString(name));
})
// Shows the values; or, if the user has changed them, overwrites them and returns true.
EM_JS(bool, tkr__panel_uniform, (const char *name, const char *type, double *values, int count), {
    const view = HEAPF64.subarray(values / 8, values / 8 + count);
    return Module["panel"].uniform(UTF8ToString(name), UTF8ToString(type), view);
})
EM_JS(void, tkr__panel_end, (void), { Module["panel"].end(); })
// clang-format on

static void offer_element(tkr_provider provider, const char *name, tkr_type type) {
    double values[4];
    const size_t count = (size_t)type.rows;
    if (tkr_get_doubles(provider, name, values, count) &&
        tkr__panel_uniform(name, type.name, values, type.rows))
        tkr_set_doubles(provider, name, values, count);
}

static void offer_uniform(tkr_provider provider, const tkr_uniform_info *uniform) {
    if (!uniform->is_array) {
        offer_element(provider, uniform->name, uniform->type);
        return;
    }
    for (size_t i = 0; i < uniform->length && i < MAX_ELEMENTS; i++) {
        char name[256];
        if (snprintf(name, sizeof name, "%s[%zu]", uniform->name, i) < (int)sizeof name)
            offer_element(provider, name, uniform->type);
    }
}

static void offer_provider(tkr_provider provider) {
    const char *name = NULL;
    if (!tkr_struct_name_at(provider, 0, &name))
        return;
    char key[24];
    snprintf(key, sizeof key, "%" PRIx64, provider.id);
    tkr__panel_provider(key, name);

    tkr_uniform_info uniform;
    for (size_t i = 0; tkr_uniform_at(provider, i, &uniform); i++)
        if (!uniform.is_computed && !uniform.type.is_sampler && !uniform.type.is_buffer &&
            uniform.type.columns == 1)
            offer_uniform(provider, &uniform);
}

static void end_frame(void *state) {
    static const tkr_provider_kind kinds[] = {
        TKR_PROVIDER_MATERIAL, TKR_PROVIDER_LIGHT, TKR_PROVIDER_FREE,    TKR_PROVIDER_SCENE,
        TKR_PROVIDER_CAMERA,   TKR_PROVIDER_MESH,  TKR_PROVIDER_PROGRAM, TKR_PROVIDER_OBJECT,
    };
    (void)state;
    const tkr_stats stats = tkr_get_stats();
    tkr__panel_count(stats.draw_calls, stats.triangles);
    if (!tkr__panel_begin())
        return;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        tkr_provider provider = {0};
        for (int n = 0; n < MAX_PROVIDERS && tkr_next_provider(kinds[i], &provider); n++)
            offer_provider(provider);
    }
    tkr__panel_end();
}

void tkr__panel_start(void) {
    static const tkr_extension panel = {.layer = INT_MAX, .frame_end = end_frame};
    const struct call interrupted = tkr__call;
    if (tkr__panel_exists())
        tkr_extension_get_state(&panel);
    tkr__call = interrupted;
}
