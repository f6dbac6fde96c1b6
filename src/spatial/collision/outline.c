// The lines that show a collider.
#include "base/message.h"
#include "spatial/collision/collider.h"
#include "world/object.h"

enum {
    HALF_CIRCLE_STEPS = 16,
    PLANE_CELLS = 10, // a plane is shown as a grid that reaches so many units from its centre
};

struct outline {
    vec3s *points;
    size_t capacity;
    size_t count; // may be above the capacity
};

static void add_line(struct outline *outline, double3 from, double3 to) {
    const double3 ends[] = {from, to};
    for (int i = 0; i < 2; i++, outline->count++)
        if (outline->count < outline->capacity)
            outline->points[outline->count] = double3_round(ends[i]);
}

static void add_line_through(struct outline *outline, double3 middle, double3 half) {
    add_line(outline, double3_sub(middle, half), double3_add(middle, half));
}

// From center + start, over center + top, to center - start.
static void add_half_circle(struct outline *outline, double3 center, double3 start, double3 top) {
    double3 last = double3_add(center, start);
    for (int i = 1; i <= HALF_CIRCLE_STEPS; i++) {
        const double angle = GLM_PI * i / (double)HALF_CIRCLE_STEPS;
        const double3 next =
            double3_add_scaled(double3_add_scaled(center, start, cos(angle)), top, sin(angle));
        add_line(outline, last, next);
        last = next;
    }
}

// Two unit vectors at right angles to a unit vector and each other. The first has no z.
static void find_sides(double3 axis, double3 sides[2]) {
    sides[0] = double3_normalize_or((double3){axis.y, -axis.x, 0}, (double3){1, 0, 0});
    sides[1] = double3_cross(sides[0], axis);
}

// A sphere is a capsule of no length.
static void outline_capsule(struct outline *outline, const struct convex *shape) {
    const double3 axis = double3_normalize_or(shape->vectors[0], (double3){0, 1, 0});
    double3 sides[2];
    find_sides(axis, sides);
    for (int sign = -1; sign <= 1; sign += 2) {
        const double3 end = double3_add_scaled(shape->center, shape->vectors[0], sign);
        const double radius = sign * shape->radius;
        for (int i = 0; i < (shape->is_2d ? 1 : 2); i++) {
            const double3 side = double3_scale(sides[i], radius);
            add_half_circle(outline, end, side, double3_scale(axis, radius));
            if (shape->kind == CORE_LINE)
                add_line_through(outline, double3_add(shape->center, side), shape->vectors[0]);
        }
        for (int half = 0; !shape->is_2d && half < (shape->kind == CORE_LINE ? 2 : 1); half++)
            add_half_circle(outline, end, double3_scale(sides[0], radius),
                            double3_scale(sides[1], half ? -radius : radius));
    }
}

static void outline_box(struct outline *outline, const struct convex *shape) {
    for (int axis = 0; axis < 3; axis++) {
        for (int edge = 0; edge < 4; edge++) {
            const double3 side = double3_add_scaled(shape->center, shape->vectors[(axis + 1) % 3],
                                                    edge & 1 ? 1 : -1);
            add_line_through(
                outline,
                double3_add_scaled(side, shape->vectors[(axis + 2) % 3], edge & 2 ? 1 : -1),
                shape->vectors[axis]);
        }
    }
}

static void outline_plane(struct outline *outline, const struct convex *shape) {
    double3 sides[2];
    find_sides(shape->vectors[0], sides);
    for (int i = 0; i < 2; i++)
        for (int cell = -PLANE_CELLS; cell <= PLANE_CELLS; cell++)
            add_line_through(outline, double3_add_scaled(shape->center, sides[i], cell),
                             double3_scale(sides[!i], PLANE_CELLS));
    add_line(outline, shape->center, double3_add(shape->center, shape->vectors[0]));
}

static void outline_mesh(struct outline *outline, const struct collider *collider) {
    ARRAY_EACH (const struct mesh_piece, piece, &collider->pieces) {
        for (size_t i = 0; tkr__piece_is_usable(piece) && i < piece->geometry->triangle_count;
             i++) {
            const struct convex triangle = tkr__collider_triangle(collider, piece, i);
            for (int corner = 0; corner < 3; corner++)
                add_line(outline, double3_add(triangle.center, triangle.vectors[corner]),
                         double3_add(triangle.center, triangle.vectors[(corner + 1) % 3]));
        }
    }
}

size_t tkr_object_get_collider_outline_(tkr_site site, tkr_object object, vec3s *points,
                                        size_t capacity) {
    const uint32_t row = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW || !REQUIRE(points || !capacity, "points is NULL"))
        return 0;
    const struct collider *collider = tkr__collider_peek(row);
    struct outline outline = {points, capacity};
    if (!collider || tkr__box_is_empty(tkr__collider_box(collider)))
        return 0;
    if (collider->desc.kind == TKR_COLLIDER_MESH)
        outline_mesh(&outline, collider);
    else if (collider->desc.kind == TKR_COLLIDER_PLANE)
        outline_plane(&outline, &collider->shape);
    else if (collider->desc.kind == TKR_COLLIDER_BOX)
        outline_box(&outline, &collider->shape);
    else
        outline_capsule(&outline, &collider->shape);
    return outline.count;
}
