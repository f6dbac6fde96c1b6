// Starting and ending a move, and looking ahead in it.
#include "spatial/collision/mover.h"

#include "base/message.h"
#include "spatial/collision/triggers.h"
#include "world/object.h"

enum {
    PUSH_LIMIT = 16,   // out of overlaps, one after the other
    ESCAPE_STEPS = 40, // each further than the last
};

static const double escape_growth = 1.4;

// As shares of the skin.
static const double skin_tolerance = 0.02; // a distance that is this near to the gap is the gap
static const double skin_give = 0.1; // a surface may come this much nearer without stopping it

// ---- The nearest surface

struct nearest_search {
    struct collider_search search;
    const struct convex *shape;
    const double3 *heading; // if not NULL, only surfaces that face it count
    struct obstacle nearest;
};

static void keep_nearest(struct collider_search *search, const struct collider *collider,
                         const struct convex *shape) {
    struct nearest_search *self = (struct nearest_search *)search;
    const struct separation found = tkr__separation(self->shape, shape);
    if (found.distance < self->nearest.separation.distance &&
        (!self->heading ||
         double3_dot(found.normal, *self->heading) < -1e-7 * double3_length(*self->heading)))
        self->nearest = (struct obstacle){collider, .separation = found};
}

// Of those that are nearer than `limit`.
static struct obstacle find_nearest(const struct mover *mover, double limit,
                                    const double3 *heading) {
    struct nearest_search self = {{.filter = mover->filter, .visit = keep_nearest},
                                  &mover->shape,
                                  heading,
                                  {.separation = {limit}}};
    tkr__search_around(&self.search, tkr__convex_box(&mover->shape), fmax(limit, 0));
    tkr__search_set(&self.search, mover->collider->set);
    return self.nearest;
}

// ---- Looking ahead

struct way_search {
    struct collider_search search;
    struct sweep to_gap;  // finds where a surface stops it
    struct sweep to_give; // finds whether it does
    struct obstacle first;
};

static void keep_first(struct collider_search *search, const struct collider *collider,
                       const struct convex *shape) {
    struct way_search *self = (struct way_search *)search;
    struct separation found;
    struct separation deeper;
    const double share = tkr__sweep_time(&self->to_gap, shape, &found);
    if (share < self->first.share && tkr__sweep_time(&self->to_give, shape, &deeper) <= 1) {
        self->first = (struct obstacle){collider, share, found};
        self->to_gap.limit = search->index.limit = share;
    }
}

struct obstacle tkr__mover_look(const struct mover *mover, double3 offset) {
    const double tolerance = skin_tolerance * mover->skin;
    struct way_search self = {
        {.filter = mover->filter, .visit = keep_first},
        {&mover->shape, offset, 1, mover->gap, tolerance},
        {&mover->shape, offset, 1, mover->gap - skin_give * mover->skin, tolerance},
        {.share = 1},
    };
    tkr__search_along(&self.search, &self.to_gap);
    tkr__search_set(&self.search, mover->collider->set);
    if (!self.first.collider)
        return self.first;
    // It may have met the edge of the next tile of a floor. The tile below it is nearer then, and
    // has the true normal.
    struct mover there = *mover;
    tkr__mover_shift(&there, double3_scale(offset, self.first.share));
    struct obstacle nearer = find_nearest(&there, self.first.separation.distance, &offset);
    nearer.share = self.first.share;
    return nearer.collider ? nearer : self.first;
}

void tkr__mover_advance(struct mover *mover, double3 offset) {
    if (!mover->is_trial && double3_dot(offset, offset) > 0)
        tkr__triggers_note_move(mover->collider, &mover->shape, offset);
    tkr__mover_shift(mover, offset);
}

// ---- Getting out of things

static double least_distance(const struct mover *mover) {
    return mover->gap - 2 * skin_tolerance * mover->skin;
}

void tkr__mover_keep_gap(struct mover *mover, const struct separation *separation) {
    if (separation->distance >= least_distance(mover))
        return;
    const double3 normal = separation->normal;
    const double3 way = mover->is_walking && tkr__is_ground(mover, normal) ? mover->up : normal;
    const double depth = mover->gap - separation->distance;
    tkr__mover_shift(mover, double3_scale(way, depth / double3_dot(way, normal)));
}

// In a narrow wedge, each side only pushes it into the other. So it goes along the side that pushed
// it last, unless that is a long way. Returns whether it did.
static bool back_out(struct mover *mover, const struct separation *touch, double3 last_normal) {
    const double3 way = double3_reject(touch->normal, last_normal);
    const double depth = mover->gap - touch->distance;
    if (double3_dot(touch->normal, last_normal) >= 0 || depth > mover->size * double3_length(way))
        return false;
    tkr__mover_shift(mover, double3_scale(way, depth / double3_dot(way, way)));
    return true;
}

// Pushes it out of the deepest overlap, again and again. If it does not get free, it stays.
static bool push_out(struct mover *mover) {
    struct mover pushed = *mover;
    double3 last_normal = {0};
    for (int i = 0; i < PUSH_LIMIT; i++) {
        const struct obstacle deepest = find_nearest(&pushed, least_distance(mover), NULL);
        if (!deepest.collider) {
            mover->shape = pushed.shape;
            return true;
        }
        if (!back_out(&pushed, &deepest.separation, last_normal))
            tkr__mover_keep_gap(&pushed, &deepest.separation);
        last_normal = deepest.separation.normal;
    }
    return false;
}

// In a passage that is too narrow, it makes do with no gap, or even with a little overlap.
static bool squeeze_out(struct mover *mover) {
    const double gaps[] = {mover->skin, 0, -mover->size / 64, -mover->size / 16, -mover->size / 4};
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        mover->gap = gaps[i];
        if (push_out(mover))
            return true;
    }
    mover->gap = mover->skin;
    return false;
}

// Looks for a free place along a few directions, further and further away up to a limit, and comes
// back from there as far as it can.
static bool escape(struct mover *mover, double limit) {
    const double3 ways[] = {mover->up,  {0, 1, 0}, {1, 0, 0}, {-1, 0, 0},
                            {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    const size_t way_count = COUNT_OF(ways) - (mover->shape.is_2d ? 2 : 0);
    double distance = mover->size / 4;
    for (int step = 0; step < ESCAPE_STEPS && distance <= escape_growth * limit; step++) {
        for (size_t i = 0; i < way_count; i++) {
            struct mover moved = *mover;
            tkr__mover_shift(&moved, double3_scale(ways[i], distance));
            if (find_nearest(&moved, mover->gap, NULL).collider)
                continue;
            const double share = tkr__mover_look(&moved, double3_scale(ways[i], -distance)).share;
            tkr__mover_shift(mover, double3_scale(ways[i], distance * (1 - share)));
            return distance * (1 - share) < limit;
        }
        distance *= escape_growth;
    }
    return false;
}

// Deep in a floor of many pieces, each piece only pushes it into the next. Then the straight way
// out is shorter, or is the only one.
void tkr__mover_get_free(struct mover *mover) {
    struct mover straight = *mover;
    const double pushed =
        squeeze_out(mover) ? double3_length(double3_sub(mover->shape.center, straight.shape.center))
                           : INFINITY;
    if (pushed > mover->size / 4 && escape(&straight, pushed))
        *mover = straight;
}

// ---- Starting and finishing

static double size_of_mover(const struct convex *shape) {
    double size = shape->radius;
    for (int i = 0; shape->kind == CORE_BOX && i < 3; i++) {
        const double length = double3_length(shape->vectors[i]);
        size = length > 0 && (size == 0 || length < size) ? length : size;
    }
    return size;
}

// Finds the offset in the space of an object's parent that moves it by `offset` in the world. False
// if that space is flat.
static bool to_parent_space(tkr_id object, double3 offset, double3 *local) {
    const uint32_t parent = tkr__object_parent(tkr__id_index(object));
    return double3_solve(parent == NO_ROW ? &IDENTITY_MATRIX : tkr__world_matrix(parent), offset,
                         local);
}

static bool can_move(const struct collider *collider) {
    double3 unused;
    if (collider->desc.kind == TKR_COLLIDER_PLANE || collider->desc.kind == TKR_COLLIDER_MESH)
        return REJECT(TKR_CODE_WRONG_STATE, "a plane or a mesh collider cannot move in this way; "
                                            "give the object a sphere, a box or a capsule");
    if (!to_parent_space(collider->object, (double3){0}, &unused))
        return REJECT(TKR_CODE_WRONG_STATE, "a parent of the object has a scale of zero");
    return !tkr__box_is_empty(tkr__collider_box(collider)) ||
           REJECT(TKR_CODE_WRONG_STATE, "the object's world matrix is not finite");
}

bool tkr__mover_start(struct mover *mover, tkr_object object, double3 up, double max_slope,
                      bool is_walking) {
    struct collider *collider = tkr__collider_resolve(object);
    if (!collider || !can_move(collider))
        return false;
    const double size = size_of_mover(&collider->shape);
    // Far from the origin, the skin must be thicker than the rounding of a float position.
    const double skin =
        fmax(fmax(2e-3 * size, 1e-9), 4e-6 * double3_length(collider->shape.center));
    *mover = (struct mover){
        .collider = collider,
        .filter = {collider, collider->object, .wants_solids = true},
        .shape = collider->shape,
        .size = fmax(size, skin),
        .skin = skin,
        .gap = skin,
        .up = up,
        .ground_cosine = cos(max_slope) - 1e-6, // a slope of exactly that angle is ground
        .is_walking = is_walking,
    };
    return true;
}

tkr_move_result tkr__mover_finish(struct mover *mover, tkr_object object) {
    push_out(mover);
    const double3 moved = double3_sub(mover->shape.center, mover->collider->shape.center);
    double3 local = {0};
    to_parent_space(object.id, moved, &local);
    mover->result.moved = double3_round(moved);
    if (double3_dot(moved, moved) > 0)
        tkr_object_translate_(tkr__call.site, object, double3_round(local));
    return mover->result;
}
