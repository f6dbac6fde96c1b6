// The baselines, in raw GL: a box for each of the city's buildings and six triangles for each of
// its trees, with no terrain, sky or effects. They are sorted once, keep their matrices and every
// location, check nothing and cull nothing.
#ifndef TUKOR_BENCH_PLAIN_H
#define TUKOR_BENCH_PLAIN_H

#include "bench/harness.h"
#include "city/city.h"

// A camera on its way through one of the views, at 60 frames a second.
struct flight {
    struct city *city;
    struct plain *plain;
    tkr_camera camera;
    enum view view;
};

static inline void flight_go_to(const struct flight *flight, int frame) {
    view_show(flight->camera, flight->view, (float)frame / 60);
}

// Its GL objects last until the context goes.
struct plain *plain_new(const struct city *city);
void plain_free(struct plain *plain);

// Their state is a flight.
void plain_draw_one_by_one(void *state, int frame);
void plain_draw_instanced(void *state, int frame);

#endif
