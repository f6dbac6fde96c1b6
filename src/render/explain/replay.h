// A replay draws meshes again, one by one, into a hidden target. It can leave some of them out, or
// draw them with their probes, and so find out what each one does to the picture.
#ifndef TUKOR_RENDER_EXPLAIN_REPLAY_H
#define TUKOR_RENDER_EXPLAIN_REPLAY_H

#include "gpu/draw/probe.h"
#include "render/walk.h"

#include <tukor/stats.h>
#include <tukor/target.h>

// One mesh of one object.
struct replayed {
    struct draw_item item;
    size_t first_ref, ref_count; // its chain, among the replay's `refs`
    uint32_t row;                // of its object, or NO_ROW
    tkr_reason skipped;          // why the draw leaves it out; TKR_REASON_UNKNOWN if it does not

    // What decides the order.
    size_t draw; // counts the draws and the scenes of the replay
    int layer;
    uint64_t serial; // of its object, or else of its mesh
    size_t found;    // counts the meshes, as the walk came to them
    size_t run;      // counts the runs between meshes that must keep their place
    float depth;     // of its origin if it is blended; else infinite, so that it comes first
};

struct replay {
    struct walk walk;              // first, so that its visitors can find the replay
    ARRAY(struct replayed) meshes; // in the order of drawing, once it has begun
    ref_list refs;
    size_t draw_count;
    bool failed; // and reported

    int width, height;
    vec4s background;
    tkr_target target;
    tkr_stats stats;  // as they were before
    struct call call; // the user's, which the calls for targets overwrite
};

// Starts an empty replay for a viewport of this size. It must be closed.
void tkr__replay_open(struct replay *replay, int width, int height, const float background[4]);

// Likewise for the viewport and the clear colour that draws have now.
void tkr__replay_open_current(struct replay *replay);

// Adds what a draw would draw.
void tkr__replay_add(struct replay *replay, tkr_id drawable, const tkr_provider *extra,
                     size_t count);

// Likewise for a draw made now, which also gets the extra of the target that has been begun.
void tkr__replay_add_current(struct replay *replay, tkr_id drawable, const tkr_provider *extra,
                             size_t count);

// Sorts the meshes, and begins the hidden target. False if anything has failed.
bool tkr__replay_begin(struct replay *replay);
void tkr__replay_close(struct replay *replay);

// How to draw a mesh in one picture. It comes with the mesh's own pipeline state.
struct treatment {
    tkr_pipeline pipeline;
    bool uses_probe;
    struct probe_question question;
};

// Changes the treatment, or returns false to leave the mesh out.
typedef bool (*mesh_chooser)(const struct replay *replay, const struct replayed *mesh,
                             const void *context, struct treatment *treatment);

struct rgba {
    uint8_t red, green, blue, alpha;
};

// Clears the begun target, draws, and reads an area of it. Only that area is drawn.
void tkr__replay_draw(struct replay *replay, vec4s clear_color, mesh_chooser choose,
                      const void *context, tkr_rect area, struct rgba *pixels);

static inline tkr_pipeline tkr__replayed_pipeline(const struct replayed *mesh) {
    return mesh->item.material ? mesh->item.material->pipeline : (tkr_pipeline){0};
}

#endif
