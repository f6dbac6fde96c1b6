// Separating and sweeping convex shapes.
#include "spatial/collision/convex.h"

#include "base/assert.h"

enum {
    SWEEP_STEP_LIMIT = 64
};

static const double3 z_axis = {0, 0, 1};

// ---- One shape

// A side that squarely faces the direction gives its middle.
double3 tkr__core_support(const struct convex *shape, double3 direction) {
    ASSERT(shape->kind != CORE_HALF_SPACE);
    const double3 *vectors = shape->vectors;
    double3 support = {0};
    if (shape->kind == CORE_TRIANGLE) {
        support = vectors[0];
        for (int i = 1; i < 3; i++)
            if (double3_dot(vectors[i], direction) > double3_dot(support, direction))
                support = vectors[i];
        return support;
    }
    const int count = shape->kind == CORE_BOX ? 3 : shape->kind == CORE_LINE;
    for (int i = 0; i < count; i++) {
        const double along = double3_dot(vectors[i], direction);
        support = double3_add_scaled(support, vectors[i], (along > 0) - (along < 0));
    }
    return support;
}

tkr_box tkr__convex_box(const struct convex *shape) {
    if (shape->kind == CORE_HALF_SPACE)
        return ENDLESS_BOX;
    const double3 center = shape->center;
    // The box is made of floats, and must hold the shape in spite of their rounding.
    const double room = shape->radius + 1e-6 * (fabs(center.x) + fabs(center.y) + fabs(center.z));
    double3 half = {room, room, room};
    for (int i = 0; shape->kind != CORE_POINT && i < 3; i++) {
        const double3 vector = shape->vectors[i];
        half = double3_add(half, (double3){fabs(vector.x), fabs(vector.y), fabs(vector.z)});
    }
    half = double3_scale(half, 1 + 1e-6);
    return (tkr_box){double3_round(double3_sub(center, half)),
                     double3_round(double3_add(center, half))};
}

static double size_of(const struct convex *shape) {
    double squares = shape->radius * shape->radius;
    for (int i = 0; i < 3; i++)
        squares += double3_dot(shape->vectors[i], shape->vectors[i]);
    return sqrt(squares);
}

// ---- Cores that overlap. The shortest way out is at right angles to two of their edges.

// Writes the directions of the core's edges, and returns how many there are.
static int list_edges(const struct convex *shape, double3 *edges) {
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const double3 edge = shape->kind == CORE_TRIANGLE
                                 ? double3_sub(shape->vectors[i], shape->vectors[(i + 1) % 3])
                                 : shape->vectors[i];
        if (double3_dot(edge, edge) > 0)
            edges[count++] = double3_normalize_or(edge, edge);
    }
    return count;
}

// Keeps the direction, or its opposite, if `a` gets out sooner that way. Of equal ways, the one
// that points most upwards wins, since that puts a thing on top of a floor.
static void try_way_out(const struct convex *a, const struct convex *b, double3 direction,
                        struct separation *best) {
    const double length = double3_length(direction);
    for (int sign = 1; length > 1e-9 && sign >= -1; sign -= 2) {
        const double3 normal = double3_scale(direction, sign / length);
        const double distance = double3_dot(double3_sub(a->center, b->center), normal) -
                                tkr__convex_reach(a, double3_scale(normal, -1)) -
                                tkr__convex_reach(b, normal);
        const double tie = 1e-12 * fabs(distance);
        if (distance > best->distance + tie ||
            (distance >= best->distance - tie && normal.y > best->normal.y))
            *best = (struct separation){distance, normal};
    }
}

static bool are_in_one_plane(const struct convex *a, const struct convex *b) {
    return (a->is_2d || b->is_2d) && fabs(a->center.z - b->center.z) <= 1e-6 * size_of(a);
}

static struct separation find_way_out(const struct convex *a, const struct convex *b) {
    double3 edges[6];
    int count = list_edges(a, edges);
    count += list_edges(b, edges + count);
    const bool is_2d = are_in_one_plane(a, b);
    struct separation best = {-INFINITY};
    for (int i = 0; i < count; i++) {
        // The crossings with z also serve for cores whose edges are all parallel.
        try_way_out(a, b, double3_cross(edges[i], z_axis), &best);
        for (int j = 0; !is_2d && j < i; j++)
            try_way_out(a, b, double3_cross(edges[i], edges[j]), &best);
    }
    try_way_out(a, b, (double3){0, 1, 0}, &best);
    return best;
}

// The point is found by moving `a` just out, and looking where the two are nearest then.
static struct separation separate_overlapping(const struct convex *a, const struct convex *b) {
    struct separation found = find_way_out(a, b);
    struct convex outside = *a;
    const double core_depth = -found.distance - a->radius - b->radius;
    outside.center =
        double3_add_scaled(a->center, found.normal, core_depth + 1e-7 * (size_of(a) + size_of(b)));
    tkr__cores_offset(&outside, b, &found.point);
    found.point = double3_add_scaled(found.point, found.normal, b->radius);
    return found;
}

// ---- Any two shapes

static struct separation separate_from_half_space(const struct convex *a, const struct convex *b) {
    const double3 normal = b->vectors[0];
    const double3 lowest = double3_add(a->center, tkr__core_support(a, double3_scale(normal, -1)));
    const double height = double3_dot(double3_sub(lowest, b->center), normal);
    return (struct separation){height - a->radius, normal,
                               double3_add_scaled(lowest, normal, -height)};
}

static struct separation swap_sides(struct separation found) {
    return (struct separation){found.distance, double3_scale(found.normal, -1),
                               double3_add_scaled(found.point, found.normal, found.distance)};
}

struct separation tkr__separation(const struct convex *a, const struct convex *b) {
    if (a->kind == CORE_HALF_SPACE)
        return b->kind == CORE_HALF_SPACE ? (struct separation){INFINITY}
                                          : swap_sides(separate_from_half_space(b, a));
    if (b->kind == CORE_HALF_SPACE)
        return separate_from_half_space(a, b);
    double3 start;
    const double3 offset = tkr__cores_offset(a, b, &start);
    const double length = double3_length(offset);
    // Between flat shapes whose z differs only by rounding, the offset would point along z.
    if (length == 0 || (fabs(offset.z) > 0.5 * length && are_in_one_plane(a, b)))
        return separate_overlapping(a, b);
    return tkr__separation_along(a, b, start, offset);
}

// ---- Sweeping

// The distance is a convex function of time. So Newton's method never steps past the arrival,
// however fast the shape is, and once the distance stops falling it will never fall again.
double tkr__sweep_time(const struct sweep *sweep, const struct convex *obstacle,
                       struct separation *found) {
    const double slowest = 1e-10 * double3_length(sweep->velocity);
    struct convex shape = *sweep->shape;
    double time = 0;
    *found = tkr__separation(&shape, obstacle);
    for (int step = 0; step < SWEEP_STEP_LIMIT; step++) {
        const double speed = -double3_dot(sweep->velocity, found->normal);
        if (!(speed > slowest))
            return INFINITY;
        if (found->distance <= sweep->gap + sweep->tolerance)
            break;
        time += (found->distance - sweep->gap) / speed;
        if (!(time <= sweep->limit))
            return INFINITY;
        shape.center = double3_add_scaled(sweep->shape->center, sweep->velocity, time);
        const double3 last_normal = found->normal;
        *found = tkr__separation(&shape, obstacle);
        // Cores that touch have no direction between them, so the one of the approach stays.
        if (found->distance <= sweep->gap + sweep->tolerance &&
            found->distance + shape.radius + obstacle->radius <= sweep->tolerance)
            found->normal = last_normal;
    }
    return time;
}
