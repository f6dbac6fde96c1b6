// TUKOR_EXPLAIN: remembers the draws of a frame, and at the end of the run explains their objects.
#include "render/explain/explain.h"

#include "base/message.h"
#include "gpu/device/screen.h"
#include "gpu/target/framebuffer.h"
#include "render/explain/replay.h"
#include "world/camera.h"

enum {
    FEW_MESHES = 32,     // in a replay of no more, each object is examined on its own
    MOST_UNSEEN = 32,    // so many objects get a note each
    MOST_EXAMINED = 128, // in one view, since each takes two draws of everything
};

// Where a draw went. Draws with equal views make one picture.
struct draw_view {
    tkr_id target; // 0 for the screen
    int layer, x, y, width, height;
};

struct noted_draw {
    tkr_id drawable;
    size_t first_extra, extra_count;
    struct draw_view view;
    float background[4];
    tkr_site site;
    bool is_replayed;
};

struct unseen_object {
    uint32_t row;
    tkr_site site; // of the first draw of its view
    tkr_explanation explanation;
};

// What has been found out about the objects, over all views.
struct findings {
    bool *is_seen, *is_listed, *is_drawn; // each by row
    ARRAY(struct unseen_object) unseen;   // in some view; another may still show them
};

bool tkr__explains_frames;

static struct {
    uint64_t frame;
    ARRAY(struct noted_draw) draws;
    ARRAY(tkr_provider) extras;
} noted;

static void forget_draws(void) {
    ARRAY_FREE(&noted.draws);
    ARRAY_FREE(&noted.extras);
}

// Shadow passes and overrides are no picture that anyone looks at.
void tkr__explain_note_draw(tkr_id drawable, const tkr_provider *extra, size_t count) {
    AT_CLOSE(forget_draws);
    if (noted.frame != tkr__state.frame)
        noted.draws.count = noted.extras.count = 0;
    noted.frame = tkr__state.frame;
    const struct destination to = tkr__destination_peek();
    if (to.is_void || (to.target && to.target->color_count == 0))
        return;
    struct noted_draw draw = {drawable,
                              noted.extras.count,
                              count,
                              {to.target ? to.target->resource.id : 0, to.layer, to.viewport[0],
                               to.viewport[1], tkr__view.width, tkr__view.height},
                              .site = tkr__call.site};
    memcpy(draw.background, to.target ? to.target->clear_color : tkr__screen_background,
           sizeof draw.background);
    for (size_t i = 0; i < count; i++)
        if (tkr__id_kind(extra[i].id) == KIND_OVERRIDE || !ARRAY_PUSH(&noted.extras, extra[i]))
            return;
    (void)ARRAY_PUSH(&noted.draws, draw);
}

static bool exists(tkr_id id) {
    return tkr__provider_peek(id) || tkr__object_peek(id) != NO_ROW;
}

static bool is_same_view(const struct draw_view *a, const struct draw_view *b) {
    return a->target == b->target && a->layer == b->layer && a->x == b->x && a->y == b->y &&
           a->width == b->width && a->height == b->height;
}

// A draw whose handles have been destroyed since is left out.
static void add_draws(struct replay *replay, const struct draw_view *view) {
    ARRAY_EACH (struct noted_draw, draw, &noted.draws) {
        if (!is_same_view(&draw->view, view))
            continue;
        const tkr_provider *extra =
            draw->extra_count ? noted.extras.items + draw->first_extra : NULL;
        bool is_live = exists(draw->drawable);
        for (size_t i = 0; i < draw->extra_count; i++)
            is_live &= exists(extra[i].id);
        if (is_live)
            tkr__replay_add(replay, draw->drawable, extra, draw->extra_count);
        draw->is_replayed = true;
    }
}

static void examine_objects(struct replay *replay, tkr_site site, struct findings *findings) {
    if (replay->meshes.count > FEW_MESHES)
        tkr__mark_seen(replay, findings->is_seen);
    size_t examined = 0;
    uint32_t last = NO_ROW;
    ARRAY_EACH (const struct replayed, mesh, &replay->meshes) {
        const uint32_t row = mesh->row;
        if (row == NO_ROW || row == last)
            continue;
        last = row;
        findings->is_drawn[row] = true;
        const bool has_room = findings->is_listed[row] || findings->unseen.count < MOST_UNSEEN;
        if (findings->is_seen[row] || !has_room || examined++ >= MOST_EXAMINED)
            continue;
        const struct unseen_object object = {row, site, tkr__explain(replay, row)};
        findings->is_seen[row] = object.explanation.reason == TKR_REASON_VISIBLE;
        if (!findings->is_seen[row] && !findings->is_listed[row])
            findings->is_listed[row] = ARRAY_PUSH(&findings->unseen, object);
    }
}

static void report(const struct findings *findings) {
    ARRAY_EACH (const struct unseen_object, object, &findings->unseen)
        if (!findings->is_seen[object->row])
            tkr_report_(object->site, TKR_NOTE, TKR_CODE_NOT_SEEN, "%s", object->explanation.text);
    size_t others = 0;
    for (size_t row = 0; row < tkr__row_count(); row++)
        others += findings->is_drawn[row] && !findings->is_seen[row] && !findings->is_listed[row];
    if (others > 0)
        tkr__note(
            TKR_CODE_NOT_SEEN,
            "up to %zu more objects left no pixel; call tkr_explain for the one that you miss",
            others);
}

void tkr__explain_last_frame(void) {
    const size_t rows = tkr__row_count();
    bool *flags = noted.draws.count && rows ? tkr__allocate(rows, 3 * sizeof *flags) : NULL;
    if (!flags)
        return;
    struct findings findings = {flags, flags + rows, flags + 2 * rows};
    ARRAY_EACH (const struct noted_draw, draw, &noted.draws) {
        if (draw->is_replayed)
            continue;
        struct replay replay;
        tkr__replay_open(&replay, draw->view.width, draw->view.height, draw->background);
        add_draws(&replay, &draw->view);
        if (tkr__replay_begin(&replay))
            examine_objects(&replay, draw->site, &findings);
        tkr__replay_close(&replay);
    }
    report(&findings);
    ARRAY_FREE(&findings.unseen);
    tkr__free(flags);
    forget_draws();
}
