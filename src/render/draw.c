// The public draw calls.
#include "base/message.h"
#include "components/hooks.h"
#include "gpu/draw/timer.h"
#include "render/lod/choose.h"
#include "render/queue.h"
#include "render/stats.h"
#include "render/submit.h"
#include "world/camera.h"
#include "world/world_matrix.h"

#include <tukor/draw.h>
#include <tukor/trace.h>

static void draw_part(struct walk *walk, const struct part *part) {
    struct batch batch = {
        .part = *part, .suppliers = walk->chain.items, .supplier_count = walk->chain.count};
    if (part->lod && part->level == 0) {
        const struct viewer viewer = tkr__find_viewer(tkr__walk_chain(walk));
        const struct viewpoint viewpoint = tkr__viewpoint_of(&viewer);
        walk->chosen_level = tkr__lod_choose_alone(&batch, &viewpoint);
    }
    if (!part->lod || part->level == walk->chosen_level)
        tkr__submit(&batch, (struct selection){.count = 1}, 0);
}

static void draw_scene(struct walk *walk, struct scene *scene) {
    tkr__queue_draw(scene, walk, tkr__walk_chain(walk));
}

static struct walk draw_walk = {.visit_part = draw_part, .visit_scene = draw_scene};

static struct {
    tkr_draw_observer callback;
    void *user_data;
} observing;

static void reset(void) {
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

static void draw(tkr_id drawable, const tkr_provider *extra, size_t count) {
    AT_CLOSE(reset);
    tkr__stats_start_draw();
    tkr__bindings_flush();
    tkr__stats.transforms_updated += tkr__world_settle();
    struct holder holder;
    if (!tkr__resolve_drawable(drawable, &holder) || !tkr__walk_start(&draw_walk, extra, count))
        return;
    tell_observer(drawable, extra, count);
    tkr__view_refresh();
    tkr__stats_lap(&tkr__stats.update_ms);

    tkr__timer_start();
    tkr__pass_begin();
    tkr__walk_down(&draw_walk, &holder);
    tkr__pass_end();
    tkr__timer_stop();
    tkr__stats_lap(&tkr__stats.submit_ms);
}

void tkr_draw_with_(tkr_site site, tkr_id drawable, const tkr_provider *extra, size_t count) {
    if (ENTER(site))
        draw(drawable, extra, count);
}

void tkr_draw_list_(tkr_site site, const tkr_provider *providers, size_t count) {
    if (tkr__enter(site, "tkr_draw", false) && REQUIRE(providers && count, "nothing was given"))
        draw(providers[0].id, providers + 1, count - 1);
}

void tkr_set_draw_observer_(tkr_site site, tkr_draw_observer observer, void *user_data) {
    if (!ENTER(site))
        return;
    AT_CLOSE(reset);
    observing.callback = observer;
    observing.user_data = user_data;
}
