// Feeds the page's statistics and uniform controls. The page's panel.js is the other half, which
// it may give as Module.panel.
#include "app/host.h"
#include "base/array.h"
#include "base/call.h"
#include "base/io/file.h"
#include "base/resource.h"

#include <tukor/extension.h>
#include <tukor/query.h>
#include <tukor/reflect.h>
#include <tukor/stats.h>
#include <tukor/tukor.h>

#include <emscripten.h>

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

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
EM_JS(void, tkr__panel_provider, (const char *key, const char *struct_name, const char *name, const char *site), {
    Module["panel"].provider(UTF8ToString(key), UTF8ToString(struct_name), UTF8ToString(name), UTF8ToString(site));
})
// Shows the values; or, if the user has changed them, overwrites them and returns true.
EM_JS(bool, tkr__panel_uniform, (const char *name, const char *type, double *values, int count), {
    const view = HEAPF64.subarray(values / 8, values / 8 + count);
    return Module["panel"].uniform(UTF8ToString(name), UTF8ToString(type), view);
})
EM_JS(void, tkr__panel_end, (void), { Module["panel"].end(); })
// clang-format on

// ---- Labels

// Of several, the last one counts. An empty handle if there is none.
static tkr_provider child_of_kind(tkr_provider parent, tkr_provider_kind kind) {
    tkr_provider found = {0};
    tkr_provider child = {0};
    const bool is_live = tkr_get_kind(parent) != TKR_PROVIDER_NONE;
    for (size_t i = 0; is_live && tkr_child_at(parent, i, &child); i++)
        if (tkr_get_kind(child) == kind)
            found = child;
    return found;
}

// The name that a model's file gives a material, or "".
static const char *name_in_model(tkr_provider material) {
    for (struct resource *next = NULL; (next = tkr__next_resource(KIND_MODEL, next));) {
        const tkr_model model = {next->id};
        for (size_t i = 0; tkr_ok(model) && i < tkr_model_get_info(model).meshes; i++) {
            const tkr_provider mesh = tkr_as_provider(tkr_model_get_mesh(model, i));
            if (child_of_kind(mesh, TKR_PROVIDER_MATERIAL).id == material.id)
                return tkr_model_get_material_name(model, i);
        }
    }
    return "";
}

static const char *fragment_name(tkr_provider program) {
    if (tkr_get_kind(program) != TKR_PROVIDER_PROGRAM)
        return "";
    const char *path = tkr_program_get_desc((tkr_program){program.id}).fragment_path;
    return path ? tkr__path_name(path) : "";
}

// What tells a provider from others of its struct, or "".
static const char *own_name(tkr_provider provider) {
    if (tkr_get_kind(provider) == TKR_PROVIDER_OBJECT)
        return tkr_object_get_name((tkr_object){provider.id});
    if (tkr_get_kind(provider) != TKR_PROVIDER_MATERIAL)
        return fragment_name(provider);
    const char *name = name_in_model(provider);
    return *name ? name : fragment_name(child_of_kind(provider, TKR_PROVIDER_PROGRAM));
}

// NULL for an object, which is a row of a table.
static const struct resource *resource_of(tkr_provider provider) {
    return tkr_get_kind(provider) == TKR_PROVIDER_OBJECT ? NULL : tkr__peek(provider.id);
}

static void offer_label(tkr_provider provider, const char *struct_name) {
    const struct resource *resource = resource_of(provider);
    char key[24];
    snprintf(key, sizeof key, "%" PRIx64, provider.id);
    tkr__panel_provider(key, struct_name, own_name(provider),
                        resource && resource->made_at ? resource->made_at : "");
}

// ---- Uniforms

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

static bool is_internal(tkr_provider provider) {
    const struct resource *resource = resource_of(provider);
    return resource && resource->is_internal;
}

// An effect sets its own members, but for two that <tukor/environment.h> leaves to the user.
static bool is_for_the_user(tkr_provider provider, const tkr_uniform_info *uniform) {
    if (is_internal(provider))
        return strcmp(uniform->struct_name, "environments[0]") == 0 &&
               (strcmp(uniform->name, "intensity") == 0 || strcmp(uniform->name, "rotation") == 0);
    // Stock shaders give every object a tint, and a list of nameless objects tells nobody anything.
    if (tkr_get_kind(provider) == TKR_PROVIDER_OBJECT && !*own_name(provider) &&
        !tkr_is_set(provider, uniform->name))
        return false;
    // All members of a light are computed, but from numbers that the user chose.
    return !uniform->is_computed || tkr_get_kind(provider) == TKR_PROVIDER_LIGHT;
}

static bool has_control(tkr_type type) {
    return !type.is_sampler && !type.is_buffer && type.columns == 1;
}

static void offer_provider(tkr_provider provider) {
    const char *struct_name = NULL;
    if (!tkr_struct_name_at(provider, 0, &struct_name))
        return;
    offer_label(provider, struct_name);
    tkr_uniform_info uniform;
    for (size_t i = 0; tkr_uniform_at(provider, i, &uniform); i++)
        if (has_control(uniform.type) && is_for_the_user(provider, &uniform))
            offer_uniform(provider, &uniform);
}

static void offer_kind(tkr_provider_kind kind) {
    tkr_provider provider = {0};
    for (int count = 0; count < MAX_PROVIDERS && tkr_next_provider(kind, &provider);) {
        offer_provider(provider);
        count += !is_internal(provider);
    }
}

// ---- Frames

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
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        offer_kind(kinds[i]);
    tkr__panel_end();
}

void tkr__panel_start(void) {
    static const tkr_extension panel = {.layer = INT_MAX, .frame_end = end_frame};
    const struct call interrupted = tkr__call;
    if (tkr__panel_exists())
        tkr_extension_get_state(&panel);
    tkr__call = interrupted;
}
