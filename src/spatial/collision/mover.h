// A collider in the middle of a move: what is in its way, and getting it out of what it is in.
//
// It rests a thin skin away from every surface, but a surface stops it only if it would get a
// little nearer than that. So it glides over the seam between two boxes or triangles, whose edge is
// exactly one skin away.
#ifndef TUKOR_SPATIAL_COLLISION_MOVER_H
#define TUKOR_SPATIAL_COLLISION_MOVER_H

#include "spatial/collision/search.h"

// A copy of one can try a way, and be thrown away.
struct mover {
    struct collider *collider;
    struct collider_filter filter; // of what stops it
    struct convex shape;           // where it is now
    double size;                   // half of its smallest width
    double skin;
    double gap;             // that it keeps: the skin, or less where there is no room for that
    double3 up;             // of length 1
    double ground_cosine;   // a normal that has at least so much of `up` belongs to ground
    bool is_walking;        // so the ground does not push it sideways
    bool is_trial;          // it is only trying a way, so it enters no triggers
    tkr_move_result result; // so far
};

// A surface that a mover has reached.
struct obstacle {
    const struct collider *collider; // NULL if there is none
    double share;                    // of the offset, that is free
    struct separation separation;    // there
};

// `up` has length 1, and `max_slope` is in radians. False after a message.
bool tkr__mover_start(struct mover *mover, tkr_object object, double3 up, double max_slope,
                      bool is_walking);

// Pushes it out of anything that it is in.
void tkr__mover_get_free(struct mover *mover);

// Gives the object the mover's place.
tkr_move_result tkr__mover_finish(struct mover *mover, tkr_object object);

// The first thing in the way of an offset. With none, the share is 1.
struct obstacle tkr__mover_look(const struct mover *mover, double3 offset);

// Moves it by an offset that is known to be free.
static inline void tkr__mover_shift(struct mover *mover, double3 offset) {
    mover->shape.center = double3_add(mover->shape.center, offset);
}

// The same, for a part of its real way, on which it may enter triggers.
void tkr__mover_advance(struct mover *mover, double3 offset);

// Pushes it away from a surface that it is too near to.
void tkr__mover_keep_gap(struct mover *mover, const struct separation *separation);

static inline bool tkr__is_ground(const struct mover *mover, double3 normal) {
    return double3_dot(normal, mover->up) >= mover->ground_cosine;
}

#endif
