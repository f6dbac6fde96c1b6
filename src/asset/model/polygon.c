// Ear clipping: a convex corner whose triangle holds no other corner can be cut off.
#include "asset/model/build.h"
#include "asset/model/mesh.h"
#include "base/assert.h"

#include <stdlib.h>

enum {
    ROUND_LIMIT = 4,
};

struct outline_corner {
    double x, y;
    uint32_t previous, next;
    bool is_cut;
};

struct sorted_corner {
    double x;
    uint32_t index;
};

// Twice the triangle's area; positive if it turns left.
static double turn(const struct outline_corner *a, const struct outline_corner *b,
                   const struct outline_corner *c) {
    return (b->x - a->x) * (c->y - b->y) - (b->y - a->y) * (c->x - b->x);
}

static double turn_at(const struct outline_corner *corners, uint32_t index) {
    return turn(&corners[corners[index].previous], &corners[index], &corners[corners[index].next]);
}

static bool coincide(const struct outline_corner *a, const struct outline_corner *b) {
    return a->x == b->x && a->y == b->y;
}

// Projects the face along the axis nearest to its normal, so that it runs anticlockwise.
static void flatten(struct polygon *polygon, const float *positions) {
    const uint32_t count = (uint32_t)polygon->vertices.count;
    const uint32_t *vertices = polygon->vertices.items;
    double normal[3] = {0};
    for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
        const float *from = positions + 3 * (size_t)vertices[last];
        const float *to = positions + 3 * (size_t)vertices[i];
        normal[0] += ((double)from[1] - to[1]) * ((double)from[2] + to[2]);
        normal[1] += ((double)from[2] - to[2]) * ((double)from[0] + to[0]);
        normal[2] += ((double)from[0] - to[0]) * ((double)from[1] + to[1]);
    }
    int axis = fabs(normal[0]) > fabs(normal[1]) ? 0 : 1;
    axis = fabs(normal[axis]) > fabs(normal[2]) ? axis : 2;
    const int across = (axis + (normal[axis] < 0 ? 2 : 1)) % 3;
    const int up = 3 - axis - across;
    for (uint32_t i = 0; i < count; i++) {
        const float *position = positions + 3 * (size_t)vertices[i];
        polygon->corners.items[i] = (struct outline_corner){
            // What is not finite is reported later; until then it must not upset the sorting.
            .x = isfinite(position[across]) ? position[across] : 0,
            .y = isfinite(position[up]) ? position[up] : 0,
            .previous = i > 0 ? i - 1 : count - 1,
            .next = i + 1 < count ? i + 1 : 0,
        };
    }
    polygon->corners.count = count;
}

static size_t count_turns(const struct polygon *polygon, double sign) {
    size_t count = 0;
    for (uint32_t i = 0; i < polygon->corners.count; i++)
        count += sign * turn_at(polygon->corners.items, i) > 0;
    return count;
}

static void emit(struct polygon *polygon, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t *vertices = polygon->vertices.items;
    if (vertices[a] == vertices[b] || vertices[b] == vertices[c] || vertices[c] == vertices[a])
        return;
    ASSERT(polygon->triangles.count + 3 <= polygon->triangles.capacity);
    uint32_t *triangle = polygon->triangles.items + polygon->triangles.count;
    triangle[0] = a;
    triangle[1] = b;
    triangle[2] = c;
    polygon->triangles.count += 3;
}

static void emit_fan(struct polygon *polygon, uint32_t hub) {
    const struct outline_corner *corners = polygon->corners.items;
    for (uint32_t rim = corners[hub].next; corners[rim].next != hub; rim = corners[rim].next)
        emit(polygon, hub, rim, corners[rim].next);
}

// ---- Ears

static int compare_x(const void *first, const void *second) {
    const struct sorted_corner *a = first;
    const struct sorted_corner *b = second;
    return (a->x > b->x) - (a->x < b->x);
}

static size_t first_at_or_after(const struct polygon *polygon, double x) {
    size_t low = 0;
    for (size_t high = polygon->corners.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (polygon->sorted.items[middle].x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_ear(const struct polygon *polygon, uint32_t tip) {
    const struct outline_corner *corners = polygon->corners.items;
    const struct outline_corner *b = &corners[tip];
    const struct outline_corner *a = &corners[b->previous];
    const struct outline_corner *c = &corners[b->next];
    if (turn(a, b, c) <= 0)
        return false;
    const double right = fmax(a->x, fmax(b->x, c->x));
    for (size_t i = first_at_or_after(polygon, fmin(a->x, fmin(b->x, c->x)));
         i < polygon->corners.count && polygon->sorted.items[i].x <= right; i++) {
        const struct outline_corner *other = &corners[polygon->sorted.items[i].index];
        if (other->is_cut || turn(c, a, other) < 0 || turn(a, b, other) < 0 ||
            turn(b, c, other) < 0)
            continue;
        // The two sides of a slit share their ends. And if the outline enters the triangle at all,
        // one of its corners there is not convex.
        if (!coincide(other, a) && !coincide(other, b) && !coincide(other, c) &&
            turn_at(corners, polygon->sorted.items[i].index) <= 0)
            return false;
    }
    return true;
}

// A repeated point, or the end of a spike with no width.
static bool is_needless(const struct outline_corner *corners, uint32_t index) {
    const struct outline_corner *b = &corners[index];
    const struct outline_corner *a = &corners[b->previous];
    const struct outline_corner *c = &corners[b->next];
    return turn(a, b, c) == 0 && (b->x - a->x) * (c->x - b->x) + (b->y - a->y) * (c->y - b->y) <= 0;
}

static void cut(struct polygon *polygon, uint32_t index, size_t *left_count) {
    struct outline_corner *corners = polygon->corners.items;
    corners[corners[index].previous].next = corners[index].next;
    corners[corners[index].next].previous = corners[index].previous;
    corners[index].is_cut = true;
    --*left_count;
}

// Cuts a corner if it is needless, and then each neighbour that this makes so.
static void cut_needless(struct polygon *polygon, uint32_t index, size_t *left_count) {
    const struct outline_corner *corners = polygon->corners.items;
    while (*left_count > 3 && !corners[index].is_cut) {
        if (!is_needless(corners, index))
            index = corners[index].next;
        if (!is_needless(corners, index))
            return;
        cut(polygon, index, left_count);
        index = corners[index].previous;
    }
}

// A cut changes only whether its two neighbours are ears, so only they are tried again.
static void clip_ears(struct polygon *polygon, size_t *left_count) {
    const struct outline_corner *corners = polygon->corners.items;
    index_array *queue = &polygon->queue;
    queue->count = 0;
    for (uint32_t i = 0; i < polygon->corners.count; i++)
        cut_needless(polygon, i, left_count);
    // Taking every other corner first gives well-shaped triangles, not a fan of slivers.
    for (uint32_t parity = 0; parity < 2; parity++) {
        for (uint32_t i = 1 - parity; i < polygon->corners.count; i += 2)
            queue->items[queue->count++] = i;
    }
    for (size_t head = 0; *left_count > 3 && head < queue->count; head++) {
        const uint32_t tip = queue->items[head];
        if (corners[tip].is_cut || !is_ear(polygon, tip))
            continue;
        uint32_t before = corners[tip].previous;
        emit(polygon, before, tip, corners[tip].next);
        cut(polygon, tip, left_count);
        cut_needless(polygon, before, left_count);
        while (corners[before].is_cut)
            before = corners[before].previous;
        queue->items[queue->count++] = before;
        queue->items[queue->count++] = corners[before].next;
    }
}

static bool triangulate_concave(struct polygon *polygon) {
    const size_t count = polygon->corners.count;
    if (!ARRAY_RESERVE(&polygon->sorted, count) || !ARRAY_RESERVE(&polygon->queue, 3 * count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        polygon->sorted.items[i] = (struct sorted_corner){polygon->corners.items[i].x, i};
    qsort(polygon->sorted.items, count, sizeof *polygon->sorted.items, compare_x);

    // One round does for a simple outline. One that crosses itself has no right answer, and what is
    // left of it becomes a fan.
    size_t left_count = count;
    for (int round = 0; round < ROUND_LIMIT && left_count > 3; round++)
        clip_ears(polygon, &left_count);
    uint32_t hub = 0;
    while (polygon->corners.items[hub].is_cut)
        hub++;
    emit_fan(polygon, hub);
    return true;
}

bool tkr__polygon_triangulate(struct polygon *polygon, const float *positions,
                              const struct model_data *model) {
    const size_t count = polygon->vertices.count;
    polygon->triangles.count = 0;
    if (count < 3)
        return true;
    if (!ARRAY_RESERVE(&polygon->triangles, 3 * (count - 2)) ||
        !ARRAY_RESERVE(&polygon->corners, count))
        return false;
    if (count == 3) {
        emit(polygon, 0, 1, 2);
        return true;
    }
    flatten(polygon, positions);
    const bool is_huge = count > MODEL_CONCAVE_CORNER_LIMIT;
    if (count_turns(polygon, 1) == count || (is_huge && count_turns(polygon, -1) == 0)) {
        emit_fan(polygon, 0);
        return true;
    }
    return tkr__model_within(model, count, MODEL_CONCAVE_CORNER_LIMIT,
                             "corners in a concave face") &&
           triangulate_concave(polygon);
}

bool tkr__polygon_add_to_mesh(struct polygon *polygon, struct model_mesh *mesh,
                              const struct model_data *model) {
    index_array *indices = &mesh->indices;
    if (!tkr__polygon_triangulate(polygon, mesh->attributes[MESH_POSITION], model))
        return false;
    const size_t total = indices->count + polygon->triangles.count;
    if (!tkr__model_within(model, total / 3, MODEL_TRIANGLE_LIMIT, "triangles") ||
        !ARRAY_RESERVE(indices, total))
        return false;
    ARRAY_EACH (const uint32_t, corner, &polygon->triangles)
        indices->items[indices->count++] = polygon->vertices.items[*corner];
    return true;
}

void tkr__polygon_free(struct polygon *polygon) {
    ARRAY_FREE(&polygon->vertices);
    ARRAY_FREE(&polygon->triangles);
    ARRAY_FREE(&polygon->corners);
    ARRAY_FREE(&polygon->sorted);
    ARRAY_FREE(&polygon->queue);
}
