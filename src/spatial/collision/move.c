// Sliding along what is in the way, and walking on the ground.
#include "base/message.h"
#include "spatial/collision/cast.h"
#include "spatial/collision/mover.h"
#include "world/transform.h"

enum {
    SLIDE_LIMIT = 24,  // surfaces in one slide; at the next, it stops
    CORNER_LIMIT = 8,  // surfaces at one place
    STRIDE_LIMIT = 32, // short strides in one walk; the next one goes all the rest of the way
};

static const double default_slope = 50 * GLM_PI / 180;
static const double3 y_axis = {0, 1, 0};

// ---- What a move reports

static void note_ground(struct mover *mover, const struct collider *ground, double3 normal) {
    mover->result.is_on_ground = true;
    mover->result.ground = (tkr_object){ground->object};
    mover->result.ground_normal = double3_round(normal);
}

// To one who goes level, a sloping roof is a wall. A game would otherwise stop its fall there.
static void note_obstacle(struct mover *mover, const struct obstacle *obstacle, bool is_level) {
    const double3 normal = obstacle->separation.normal;
    const bool is_ground = tkr__is_ground(mover, normal);
    const bool is_ceiling = !is_level && tkr__is_ground(mover, double3_scale(normal, -1));
    mover->result.hit_ceiling |= is_ceiling;
    mover->result.hit_wall |= !is_ground && !is_ceiling;
    if (!mover->result.obstacle.id && !(is_ground && mover->is_walking)) {
        mover->result.obstacle = (tkr_object){obstacle->collider->object};
        mover->result.normal = double3_round(normal);
    }
}

// ---- Corners: the surfaces that a mover touches at one place

struct corner {
    size_t count;
    double3 normals[CORNER_LIMIT];
};

static void keep_if_better(const struct corner *corner, double3 wish, double3 way, double3 *best) {
    for (size_t i = 0; i < corner->count; i++)
        if (double3_dot(way, corner->normals[i]) < -1e-11 * double3_length(wish))
            return;
    if (double3_dot(way, wish) > double3_dot(*best, wish))
        *best = way;
}

// The offset nearest to the wish that goes into none of the surfaces. It runs along one of them, or
// along the crease between two, or it is zero.
static double3 clip_to_corner(const struct corner *corner, double3 wish) {
    double3 best = {0};
    keep_if_better(corner, wish, wish, &best);
    for (size_t i = 0; i < corner->count; i++) {
        keep_if_better(corner, wish, double3_reject(wish, corner->normals[i]), &best);
        for (size_t j = 0; j < i; j++) {
            const double3 crease = double3_normalize_or(
                double3_cross(corner->normals[i], corner->normals[j]), (double3){0});
            keep_if_better(corner, wish, double3_scale(crease, double3_dot(crease, wish)), &best);
        }
    }
    // What is left of a push straight at a wall is only the rounding of the wall's normal.
    return double3_length(best) > 1e-6 * double3_length(wish) ? best : (double3){0};
}

// ---- Standing

// A round foot on the edge of a step has a steep normal. It stands if the top of the step is
// ground.
static bool is_on_step(const struct mover *mover, const struct obstacle *obstacle,
                       double step_height) {
    const double3 down = double3_scale(mover->up, -1);
    const struct separation *touch = &obstacle->separation;
    const double height = tkr__convex_reach(&mover->shape, down) +
                          double3_dot(double3_sub(touch->point, mover->shape.center), mover->up);
    if (height > step_height || double3_dot(touch->normal, mover->up) < 0.01)
        return false;
    const double3 inwards = double3_normalize_or(double3_reject(touch->normal, down), down);
    const double3 above = double3_add_scaled(
        double3_add_scaled(touch->point, inwards, -2 * mover->skin), mover->up, 8 * mover->skin);
    const tkr_cast_hit top =
        tkr__cast(mover->collider->set, &mover->filter,
                  &(struct convex){CORE_POINT, .center = above}, down, 16 * mover->skin);
    return top.distance > 0 && tkr__is_ground(mover, double3_from(top.normal));
}

// `obstacle` is where the mover is now.
static bool can_stand(const struct mover *mover, const struct obstacle *obstacle,
                      double step_height) {
    return obstacle->collider && (tkr__is_ground(mover, obstacle->separation.normal) ||
                                  (step_height > 0 && is_on_step(mover, obstacle, step_height)));
}

// Puts the mover on ground that is at most so far below it, and returns that. Without any, the
// mover stays, and the result has no collider.
static struct obstacle settle(struct mover *mover, double depth, double step_height) {
    const double3 down = double3_scale(mover->up, -(depth + 2 * mover->skin));
    const struct obstacle below = tkr__mover_look(mover, down);
    struct mover lowered = *mover;
    tkr__mover_shift(&lowered, double3_scale(down, below.share));
    if (!can_stand(&lowered, &below, step_height))
        return (struct obstacle){0};
    tkr__mover_advance(mover, double3_scale(down, below.share));
    return below;
}

static struct obstacle find_ground(struct mover mover, double step_height) {
    mover.is_trial = true;
    return settle(&mover, 0, step_height);
}

// ---- Sliding

enum slide_kind {
    SLIDE_FREELY,
    SLIDE_LEVEL, // ground lifts it without turning it, and nothing else lifts it
    SLIDE_DOWN,  // ground stops it
};

// A level slide is worked out as seen from above, where all that is not ground is an upright wall.
static double3 level_way(const struct mover *mover, const struct corner *corner, double3 wish) {
    struct corner walls = {0};
    for (size_t i = 0; i < corner->count; i++)
        if (!tkr__is_ground(mover, corner->normals[i]))
            walls.normals[walls.count++] =
                double3_normalize_or(double3_reject(corner->normals[i], mover->up), (double3){0});
    const double3 way = clip_to_corner(&walls, wish);
    double lift = 0;
    for (size_t i = 0; i < corner->count; i++) {
        const double3 normal = corner->normals[i];
        if (tkr__is_ground(mover, normal))
            lift = fmax(lift, -double3_dot(way, normal) / double3_dot(mover->up, normal));
    }
    return double3_add_scaled(way, mover->up, lift);
}

// Each way comes from the first wish, and not from the way before, so it never turns back. Returns
// the last obstacle if the mover is stuck at it, or has landed on it.
static struct obstacle slide(struct mover *mover, double3 wish, enum slide_kind kind,
                             double step_height) {
    struct corner corner = {0};
    struct obstacle obstacle = {0};
    double3 way = wish;
    for (int i = 0; i < SLIDE_LIMIT && double3_dot(way, way) > 0; i++) {
        obstacle = tkr__mover_look(mover, way);
        tkr__mover_advance(mover, double3_scale(way, obstacle.share));
        if (!obstacle.collider || (kind == SLIDE_DOWN && can_stand(mover, &obstacle, step_height)))
            break;
        note_obstacle(mover, &obstacle, kind == SLIDE_LEVEL);
        tkr__mover_keep_gap(mover, &obstacle.separation);
        if (double3_length(way) * obstacle.share > mover->skin)
            corner.count = 0;
        if (corner.count == CORNER_LIMIT)
            break;
        corner.normals[corner.count++] = obstacle.separation.normal;
        wish = double3_scale(wish, 1 - obstacle.share);
        way = kind == SLIDE_LEVEL ? level_way(mover, &corner, wish) : clip_to_corner(&corner, wish);
    }
    return obstacle;
}

// ---- Walking

static double height_above(const struct mover *mover, double3 point) {
    return double3_dot(double3_sub(mover->shape.center, point), mover->up);
}

// Tries the same walk one step higher, and takes it if that gets further and ends on a step.
static void try_step(struct mover *mover, const struct mover *start, double3 level,
                     double step_height) {
    const double3 origin = start->shape.center;
    const double3 up = double3_scale(start->up, step_height + start->skin);
    struct mover trial = *start;
    trial.is_trial = true;
    tkr__mover_shift(&trial, double3_scale(up, tkr__mover_look(&trial, up).share));
    slide(&trial, level, SLIDE_LEVEL, 0);
    const struct obstacle step = settle(&trial, height_above(&trial, origin), step_height);
    const double3 gain = double3_sub(trial.shape.center, mover->shape.center);
    const double rise = double3_dot(double3_sub(step.separation.point, origin), start->up) +
                        tkr__convex_reach(&start->shape, double3_scale(start->up, -1));
    if (!step.collider || rise > step_height + start->skin ||
        double3_dot(gain, level) <= 1e-3 * double3_dot(level, level))
        return;
    tkr__mover_advance(mover, gain);
    mover->result = trial.result;
}

// Goes up one step at most. Returns the ground that it ends on.
static struct obstacle take_stride(struct mover *mover, double3 level, double step_height) {
    const struct mover start = *mover;
    slide(mover, level, SLIDE_LEVEL, 0);
    if (step_height > 0 && mover->result.hit_wall)
        try_step(mover, &start, level, step_height);
    // The ground may have fallen away as steeply as ground can, even beyond the top of a hill.
    const double3 way = double3_sub(mover->shape.center, start.shape.center);
    const double slope = sqrt(1 - pow(mover->ground_cosine, 2)) / mover->ground_cosine;
    const double depth = double3_length(double3_reject(way, mover->up)) * slope +
                         fmax(double3_dot(way, mover->up), 0) + step_height;
    return settle(mover, depth, step_height);
}

static bool would_hit_wall(struct mover mover, double3 level) {
    mover.is_trial = true;
    slide(&mover, level, SLIDE_LEVEL, 0);
    return mover.result.hit_wall;
}

// A long way may cross several steps of a stair, so it is cut into strides where it meets one.
static struct obstacle walk_on_ground(struct mover *mover, double3 level, double step_height) {
    const double length = mover->size / 4;
    const bool is_cut =
        step_height > 0 && double3_length(level) > length && would_hit_wall(*mover, level);
    for (int i = 0; is_cut && i < STRIDE_LIMIT && double3_length(level) > 1.25 * length; i++) {
        const double3 stride = double3_scale(level, length / double3_length(level));
        level = double3_sub(level, stride);
        if (!take_stride(mover, stride, step_height).collider) {
            slide(mover, level, SLIDE_LEVEL, 0);
            return (struct obstacle){0};
        }
    }
    return take_stride(mover, level, step_height);
}

// Returns the part of the offset that is left when it meets something.
static double3 fly(struct mover *mover, double3 offset) {
    const double share = tkr__mover_look(mover, offset).share;
    tkr__mover_advance(mover, double3_scale(offset, share));
    return double3_scale(offset, 1 - share);
}

static void walk(struct mover *mover, double3 offset, double step_height) {
    // With a slanted `up`, a level offset has a rise of a rounding error.
    const bool is_rising = double3_dot(offset, mover->up) > 1e-6 * double3_length(offset);
    if (is_rising || !find_ground(*mover, step_height).collider)
        offset = fly(mover, offset);
    const double3 level = double3_reject(offset, mover->up);
    const double3 vertical = double3_sub(offset, level);
    if (is_rising) {
        slide(mover, vertical, SLIDE_FREELY, 0);
        slide(mover, level, SLIDE_LEVEL, 0);
        return;
    }
    struct obstacle ground = {0};
    if (find_ground(*mover, step_height).collider)
        ground = walk_on_ground(mover, level, step_height);
    else
        slide(mover, level, SLIDE_LEVEL, 0);
    if (!ground.collider)
        ground = slide(mover, vertical, SLIDE_DOWN, step_height);
    if (!ground.collider)
        ground = find_ground(*mover, step_height);
    // On the edge of a step, or stuck between steep slopes, it stands as if on a level floor.
    if (ground.collider)
        note_ground(mover, ground.collider,
                    tkr__is_ground(mover, ground.separation.normal) ? ground.separation.normal
                                                                    : mover->up);
}

// ---- Ground that moves

static double3 world_position(uint32_t row) {
    return double3_column(tkr__current_world_matrix(row), 3);
}

// Only if nothing else has moved the object since its last walk, such as a parent that it shares
// with the ground.
static void ride_ground(struct mover *mover) {
    const struct foothold *foothold = &mover->collider->foothold;
    const uint32_t ground = foothold->ground ? tkr__object_peek(foothold->ground) : NO_ROW;
    const double3 position = world_position(tkr__id_index(mover->collider->object));
    if (ground == NO_ROW || double3_length(double3_sub(position, foothold->position)) > 0)
        return;
    double3 ride = double3_sub(double3_transform(tkr__world_matrix(ground), foothold->local),
                               foothold->anchor);
    ride.z = mover->shape.is_2d ? 0 : ride.z;
    mover->filter.carrier = foothold->ground;
    if (tkr__is_finite(double3_round(ride)))
        slide(mover, ride, SLIDE_FREELY, 0);
    mover->filter.carrier = 0;
}

static struct foothold foothold_of(tkr_object object, tkr_object ground) {
    if (!ground.id)
        return (struct foothold){0};
    const double3 position = world_position(tkr__id_index(object.id));
    const struct matrix *space = tkr__current_world_matrix(tkr__id_index(ground.id));
    double3 local;
    if (!double3_solve(space, double3_sub(position, double3_column(space, 3)), &local))
        local = (double3){0}; // flattened ground then carries it as its own origin moves
    return (struct foothold){ground.id, position, double3_round(local),
                             double3_transform(space, double3_round(local))};
}

// ---- The public calls

static double3 offset_for(const struct mover *mover, vec3s offset) {
    return (double3){offset.x, offset.y, mover->collider->desc.is_2d ? 0 : offset.z};
}

tkr_move_result tkr_object_slide_(tkr_site site, tkr_object object, vec3s offset) {
    struct mover mover;
    if (!ENTER(site) || !REQUIRE(tkr__is_finite(offset), "the offset is not finite") ||
        !tkr__mover_start(&mover, object, y_axis, default_slope, false))
        return (tkr_move_result){0};
    tkr__mover_get_free(&mover);
    slide(&mover, offset_for(&mover, offset), SLIDE_FREELY, 0);
    const struct obstacle ground = find_ground(mover, 0);
    if (ground.collider)
        note_ground(&mover, ground.collider, ground.separation.normal);
    return tkr__mover_finish(&mover, object);
}

static bool check_walk(vec3s offset, const tkr_walk_options *options) {
    return REQUIRE(tkr__is_finite(offset), "the offset is not finite") &&
           REQUIRE(tkr__is_finite(options->up), "up is not finite") &&
           REQUIRE(options->max_slope >= 0 && options->max_slope < GLM_PI_2 - 1e-3,
                   "max_slope is %g; it is in radians, and must be from 0 to less than pi / 2",
                   (double)options->max_slope) &&
           REQUIRE(options->step_height >= 0 && options->step_height < INFINITY,
                   "step_height is %g; it must be finite, and 0 or more",
                   (double)options->step_height);
}

tkr_move_result tkr_object_walk_(tkr_site site, tkr_object object, vec3s offset,
                                 const tkr_walk_options *options) {
    const tkr_walk_options given = options ? *options : (tkr_walk_options){0};
    struct mover mover;
    if (!ENTER(site) || !check_walk(offset, &given) ||
        !tkr__mover_start(&mover, object, double3_normalize_or(double3_from(given.up), y_axis),
                          given.max_slope > 0 ? given.max_slope : default_slope, true))
        return (tkr_move_result){0};
    ride_ground(&mover);
    tkr__mover_get_free(&mover);
    walk(&mover, offset_for(&mover, offset), given.step_height);
    const tkr_move_result result = tkr__mover_finish(&mover, object);
    mover.collider->foothold = foothold_of(object, result.ground);
    return result;
}
