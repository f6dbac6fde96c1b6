// What the program drew in this frame, and with which extras. Picking and tracing need both.
#ifndef TUKOR_INSPECT_DRAWS_H
#define TUKOR_INSPECT_DRAWS_H

#include <tukor/tukor.h>

enum {
    MOST_DRAWS = 64,
    MOST_EXTRAS = 32,
};

struct draw {
    tkr_provider drawable;
    tkr_provider extras[MOST_EXTRAS];
    size_t extra_count;
    tkr_rect viewport;
};

struct draws {
    struct draw items[MOST_DRAWS]; // the first of the frame
    size_t count;
    size_t total; // with those that did not fit
};

// A tkr_draw_observer, whose user data is the list.
void tkr_draws_record(tkr_provider drawable, const tkr_provider *extra, size_t count, void *draws);

// Leaves out the draws with a handle that has been destroyed since.
void tkr_draws_prune(struct draws *draws);

// The last draw that shows the object, by itself or with its scene, in its own materials. Or NULL.
const struct draw *tkr_draws_find(const struct draws *draws, tkr_object object);

// Whether it replaces every material, as a shadow pass does.
bool tkr_draw_has_override(const struct draw *draw);

// The object under a pixel of the screen, or an empty handle.
tkr_object tkr_draws_pick(const struct draws *draws, vec2s pixel);

// The pixel of the screen where a point was seen, in the draw that showed the object. False if it
// was behind the camera, or there was no such draw.
bool tkr_draws_project(const struct draws *draws, tkr_object object, vec3s point, vec2s *pixel);

// These two draw where that draw would show it. `scale` is pixels to a unit of the panels.
void tkr_draws_line(const struct draws *draws, tkr_object object, vec3s from, vec3s to, float scale,
                    vec3s color);
void tkr_draws_outline(const struct draws *draws, tkr_object object, float scale);

#endif
