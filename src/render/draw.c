// The public draw calls. A draw brings the world up to date, and walks down from what it was given.
#include "render/draw.h"

#include "base/message.h"
#include "components/binding.h"
#include "gpu/draw/timer.h"
#include "gpu/target/target.h"
#include "render/explain/explain.h"
#include "render/lone.h"
#include "render/parts.h"
#include "render/queue.h"
#include "render/stats.h"
#include "render/streak.h"
#include "world/camera.h"
#include "world/transform.h"

#include <tukor/draw.h>
#include <tukor/trace.h>

static void draw_scene(struct walk *walk, struct scene *scene) {
    tkr__queue_draw(scene, walk, tkr__walk_chain(walk));
}

static struct walk draw_walk = {.visit_item = tkr__lone_draw, .visit_scene = draw_scene};

static struct {
    tkr_draw_observer callback;
    void *user_data;
} observing;

static ARRAY(tkr_provider) joined_extras;

static void reset(void) {
    ARRAY_FREE(&joined_extras);
    ARRAY_FREE(&draw_walk.chain);
    observing.callback = NULL;
}

static void tell_observer(tkr_id drawable, const tkr_provider *extra, size_t count) {
    if (!observing.callback)
        return;
    const struct call interrupted = tkr__callback_begin();
    observing.callback((tkr_provider){drawable}, extra, count, observing.user_data);
    tkr__callback_end(interrupted);
}

bool tkr__add_target_extra(const tkr_provider **extra, size_t *count) {
    const tkr_id own = tkr__destination_extra();
    if (!own || (!*extra && *count > 0))
        return true;
    AT_CLOSE(reset);
    if (!ARRAY_RESERVE(&joined_extras, *count + 1))
        return false;
    joined_extras.items[0].id = own;
    for (size_t i = 0; i < *count; i++)
        joined_extras.items[i + 1] = (*extra)[i];
    *extra = joined_extras.items;
    ++*count;
    return true;
}

static inline bool has_parts(const struct provider_ref *ref) {
    return tkr__ref_row(ref) != NO_ROW && tkr__row_has(tkr__ref_row(ref), ROW_HAS_PARTS);
}

static void walk_parts(uint32_t root) {
    const size_t start = draw_walk.chain.count;
    if (!tkr__walk_push_scene_of(&draw_walk, root)) // it may hold the camera
        return;
    const struct viewer viewer = tkr__find_viewer(tkr__walk_chain(&draw_walk));
    draw_walk.chain.count = start;
    const struct row_list parts = tkr__parts_in_order(root, &viewer);
    for (size_t i = 0; i < parts.count; i++) {
        const struct provider_ref part = tkr__ref_of_object(parts.rows[i]);
        tkr__walk_down(&draw_walk, &part);
    }
}

// A drawable with no scene or parts below it takes a cached path, which gives the same result.
static bool start_walk(const struct provider_ref *ref, const tkr_provider *extra, size_t count) {
    if (!ref->provider->holds_scene && !has_parts(ref))
        return tkr__lone_cache_start(ref, extra, count);
    AT_CLOSE(reset);
    tkr__streak_end();
    tkr__lone_cache_forget_values();
    return tkr__walk_start(&draw_walk, extra, count);
}

static void walk_down(const struct provider_ref *ref) {
    if (has_parts(ref))
        walk_parts(tkr__ref_row(ref));
    else if (ref->provider->holds_scene)
        tkr__walk_down(&draw_walk, ref);
    else
        tkr__lone_cache_draw(ref);
}

static void end_pass(void) {
    tkr__pass_end();
    tkr__timer_stop();
}

static void finish_streak(void) {
    tkr__streak_end();
    end_pass();
}

// While a streak has draws waiting, its pass stays open from call to call.
static void draw_in_pass(const struct provider_ref *ref) {
    if (!tkr__take_deferred_draw(finish_streak)) {
        tkr__timer_start();
        tkr__pass_begin();
    }
    walk_down(ref);
    if (tkr__streak_is_waiting())
        tkr__state.deferred_draw = finish_streak;
    else
        end_pass();
}

// Any call but a query finishes a streak, and that must not hold for the next of its draws.
static bool enter_draw(tkr_site site, const char *function) {
    const bool goes_on = tkr__state.deferred_draw == finish_streak && !tkr__call.in_callback;
    return tkr__enter(site, function, goes_on);
}

static void draw(tkr_id drawable, const tkr_provider *extra, size_t count) {
    const enum kind kind = tkr__id_kind(drawable);
    tkr__stats_start_draw(kind == KIND_OBJECT || kind == KIND_MESH);
    tkr__bindings_flush();
    tkr__stats.transforms_updated += tkr__update_world_matrices();
    struct provider_ref ref;
    const tkr_provider *all = extra;
    size_t all_count = count;
    if (!tkr__resolve_drawable(drawable, &ref) || !tkr__add_target_extra(&all, &all_count) ||
        !start_walk(&ref, all, all_count))
        return;
    tell_observer(drawable, extra, count);
    tkr__view_refresh();
    if (tkr__explains_frames)
        tkr__explain_note_draw(drawable, all, all_count);
    tkr__stats_lap(&tkr__stats.update_ms);

    draw_in_pass(&ref);
    tkr__stats_lap(&tkr__stats.submit_ms);
}

void tkr_draw_with_(tkr_site site, tkr_id drawable, const tkr_provider *extra, size_t count) {
    if (enter_draw(site, __func__))
        draw(drawable, extra, count);
}

void tkr_draw_list_(tkr_site site, const tkr_provider *providers, size_t count) {
    if (enter_draw(site, "tkr_draw") && REQUIRE(providers && count, "nothing was given"))
        draw(providers[0].id, providers + 1, count - 1);
}

void tkr_set_draw_observer_(tkr_site site, tkr_draw_observer observer, void *user_data) {
    if (!ENTER(site))
        return;
    AT_CLOSE(reset);
    observing.callback = observer;
    observing.user_data = user_data;
}
