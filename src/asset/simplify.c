// Simplifies a mesh by each method in turn, and keeps the best result. Flat shading and texture
// seams split a point of the surface into several vertices; the lowest-numbered is the point's own.
#include "asset/simplify.h"

#include "base/hash.h"
#include "math/box.h"

#include <float.h>
#ifdef TUKOR_HAS_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif

enum {
    MOST_CANDIDATES = 64, // for one corner; a cone's tip may have thousands
    MOST_TRIES = 6,       // of one method
};

struct simplification {
    const struct triangle_soup *soup;
    float max_error;
    tkr_box box;         // around all vertices
    uint32_t *point_of;  // for each vertex, its point's own vertex
    uint32_t *next;      // a ring through the vertices of each point
    vec3s *facing;       // for each vertex, the sum of its triangles' areas along their normals
    vertex_list corners; // of the triangles that are worth keeping
};

// Twice the triangle's area, along its normal.
static vec3s area_normal(const vec3s *positions, const uint32_t corners[3]) {
    const vec3s first = positions[corners[0]];
    return glms_vec3_cross(glms_vec3_sub(positions[corners[1]], first),
                           glms_vec3_sub(positions[corners[2]], first));
}

// ---- Finding vertices that are the same, and those that are not used

// For each key, writes the number of the first one that equals it. False if memory ran out.
static bool find_firsts(const uint64_t *keys, size_t count, uint32_t *firsts) {
    size_t size = 1;
    while (size < 2 * count)
        size *= 2;
    uint32_t *table = tkr__allocate(size, sizeof *table); // a key's number plus one
    if (!table)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        size_t slot = (size_t)tkr__hash(HASH_INITIAL_STATE, &keys[i], sizeof *keys) & (size - 1);
        while (table[slot] && keys[table[slot] - 1] != keys[i])
            slot = (slot + 1) & (size - 1);
        if (!table[slot])
            table[slot] = i + 1;
        firsts[i] = table[slot] - 1;
    }
    tkr__free(table);
    return true;
}

// Likewise for the cells of a grid that the vertices lie in.
static bool find_firsts_in_grid(const struct simplification *work, float cell_size,
                                uint32_t *firsts) {
    enum {
        AXIS_BITS = 21
    };
    const struct triangle_soup *soup = work->soup;
    uint64_t *cells = tkr__allocate(soup->vertex_count, sizeof *cells);
    if (!cells)
        return false;
    // In doubles, where no difference of two floats overflows.
    double size = fmaxf(cell_size, FLT_MIN);
    for (int axis = 0; axis < 3; axis++)
        size = fmax(
            size, ldexp((double)work->box.max.raw[axis] - work->box.min.raw[axis], 1 - AXIS_BITS));
    for (size_t i = 0; i < soup->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            const double offset = (double)soup->positions[i].raw[axis] - work->box.min.raw[axis];
            cells[i] = cells[i] << AXIS_BITS | (uint64_t)(offset / size + 0.5);
        }
    }
    const bool ok = find_firsts(cells, soup->vertex_count, firsts);
    tkr__free(cells);
    return ok;
}

bool tkr__excerpt_of(const uint32_t *corners, size_t corner_count, size_t vertex_count,
                     struct excerpt *excerpt) {
    if (corner_count == 0)
        return true;
    uint32_t *places = tkr__allocate(vertex_count, sizeof *places); // plus one
    bool ok = places && ARRAY_RESERVE(&excerpt->corners, corner_count);
    for (size_t i = 0; ok && i < corner_count; i++) {
        if (!places[corners[i]]) {
            ok = ARRAY_PUSH(&excerpt->vertices, corners[i]);
            places[corners[i]] = (uint32_t)excerpt->vertices.count;
        }
        excerpt->corners.items[excerpt->corners.count++] = places[corners[i]] - 1;
    }
    tkr__free(places);
    return ok;
}

void tkr__excerpt_free(struct excerpt *excerpt) {
    ARRAY_FREE(&excerpt->vertices);
    ARRAY_FREE(&excerpt->corners);
}

// ---- Preparing

// Vertices that differ in nothing would pass for a seam.
static bool join_duplicates(struct simplification *work) {
    const struct triangle_soup *soup = work->soup;
    uint64_t *keys = tkr__allocate(soup->vertex_count, sizeof *keys);
    uint32_t *firsts = keys ? tkr__allocate(soup->vertex_count, sizeof *firsts) : NULL;
    for (size_t i = 0; firsts && i < soup->vertex_count; i++)
        keys[i] = tkr__hash(soup->attribute_hashes[i], &work->point_of[i], sizeof *work->point_of);
    const bool ok = firsts && find_firsts(keys, soup->vertex_count, firsts) &&
                    ARRAY_RESERVE(&work->corners, soup->corner_count);
    for (size_t i = 0; ok && i < soup->corner_count; i++)
        work->corners.items[work->corners.count++] = firsts[soup->corners[i]];
    tkr__free(keys);
    tkr__free(firsts);
    return ok;
}

static void study_vertices(struct simplification *work) {
    for (size_t i = 0; i < work->corners.count; i++) {
        vec3s *facing = &work->facing[work->corners.items[i]];
        const uint32_t *triangle = &work->corners.items[i - i % 3];
        *facing = glms_vec3_add(*facing, area_normal(work->soup->positions, triangle));
    }
    for (uint32_t i = 0; i < work->soup->vertex_count; i++) {
        const uint32_t own = work->point_of[i];
        work->next[i] = i;
        if (own == i || glms_vec3_norm2(work->facing[i]) == 0)
            continue;
        work->next[i] = work->next[own];
        work->next[own] = i;
    }
}

static bool prepare(struct simplification *work) {
    const struct triangle_soup *soup = work->soup;
    work->box = EMPTY_BOX;
    for (size_t i = 0; i < soup->vertex_count; i++)
        tkr__box_include_point(&work->box, soup->positions[i]);
    work->point_of = tkr__allocate(soup->vertex_count, sizeof *work->point_of);
    work->next = work->point_of ? tkr__allocate(soup->vertex_count, sizeof *work->next) : NULL;
    work->facing = work->next ? tkr__allocate(soup->vertex_count, sizeof *work->facing) : NULL;
    if (!work->facing || !find_firsts_in_grid(work, 0, work->point_of) || !join_duplicates(work))
        return false;
    study_vertices(work);
    return true;
}

// ---- Leaving out small parts

struct connected_part {
    uint32_t parent; // in a union-find forest of points
    tkr_box box;
};

static struct connected_part *part_of(struct connected_part *parts, uint32_t point) {
    while (parts[point].parent != point) {
        parts[point].parent = parts[parts[point].parent].parent;
        point = parts[point].parent;
    }
    return &parts[point];
}

static bool drop_small_parts(struct simplification *work) {
    const struct triangle_soup *soup = work->soup;
    struct connected_part *parts = tkr__allocate(soup->vertex_count, sizeof *parts);
    if (!parts)
        return false;
    uint32_t *corners = work->corners.items;
    for (uint32_t i = 0; i < soup->vertex_count; i++)
        parts[i] = (struct connected_part){i, {soup->positions[i], soup->positions[i]}};
    for (size_t i = 0; i < work->corners.count; i++) {
        struct connected_part *whole = part_of(parts, work->point_of[corners[i - i % 3]]);
        struct connected_part *joined = part_of(parts, work->point_of[corners[i]]);
        tkr__box_include(&whole->box, &joined->box);
        joined->parent = whole->parent;
    }
    size_t kept = 0;
    for (size_t i = 0; i < work->corners.count; i++) {
        const struct connected_part *part = part_of(parts, work->point_of[corners[i]]);
        if (glms_vec3_distance(part->box.min, part->box.max) > work->max_error)
            corners[kept++] = corners[i];
    }
    work->corners.count = kept;
    tkr__free(parts);
    return true;
}

// ---- From points back to vertices

// Of the vertices at one point, the one that faces as the triangle does and lies on the same side
// of a texture seam as its `anchor`.
static uint32_t best_vertex(const struct simplification *work, uint32_t corner, uint32_t anchor,
                            vec3s normal) {
    const vec2s *tex_coords = work->soup->tex_coords;
    const uint32_t own = work->point_of[corner];
    uint32_t best = corner;
    float best_score = -INFINITY;
    uint32_t vertex = own;
    for (int tried = 0; tried < MOST_CANDIDATES && (tried == 0 || vertex != own); tried++) {
        float score = glms_vec3_dot(glms_vec3_normalize(work->facing[vertex]), normal);
        if (tex_coords && anchor != corner)
            score -= 0.25F * glms_vec2_distance(tex_coords[vertex], tex_coords[anchor]);
        if (score > best_score) {
            best = vertex;
            best_score = score;
        }
        vertex = work->next[vertex];
    }
    return best;
}

static void choose_vertices(const struct simplification *work, vertex_list *corners) {
    for (size_t i = 0; i < corners->count; i += 3) {
        uint32_t *triangle = &corners->items[i];
        const vec3s normal = glms_vec3_normalize(area_normal(work->soup->positions, triangle));
        int first = 0; // if it can be, one that leaves no choice
        while (first < 2 && work->next[triangle[first]] != triangle[first])
            first++;
        for (int k = 0; k < 3; k++) {
            uint32_t *corner = &triangle[(first + k) % 3];
            *corner = best_vertex(work, *corner, triangle[first], normal);
        }
    }
}

// ---- Vertex clustering: all points in one cell of a grid become one of them. It is rough, but it
// needs no library, and it joins parts that only touch or overlap.

// The vertex with the most surface around it stands for its cell, so walls outlast their trimmings.
static void choose_leaders(const struct simplification *work, const vertex_list *corners,
                           const uint32_t *cells, uint32_t *leaders) {
    ARRAY_EACH (const uint32_t, corner, corners)
        leaders[cells[*corner]] = *corner;
    ARRAY_EACH (const uint32_t, corner, corners) {
        uint32_t *leader = &leaders[cells[*corner]];
        if (glms_vec3_norm2(work->facing[*corner]) > glms_vec3_norm2(work->facing[*leader]))
            *leader = *corner;
    }
}

// The same for each way to write one triangle, but not for its back.
static uint64_t triangle_key(const uint32_t corners[3]) {
    int first = corners[1] < corners[0];
    if (corners[2] < corners[first])
        first = 2;
    const uint32_t turned[] = {corners[first], corners[(first + 1) % 3], corners[(first + 2) % 3]};
    return tkr__hash(HASH_INITIAL_STATE, turned, sizeof turned);
}

static bool drop_useless(vertex_list *corners) {
    const size_t count = corners->count / 3;
    uint64_t *keys = tkr__allocate(count, sizeof *keys);
    uint32_t *firsts = keys ? tkr__allocate(count, sizeof *firsts) : NULL;
    for (size_t i = 0; firsts && i < count; i++)
        keys[i] = triangle_key(&corners->items[3 * i]);
    const bool ok = firsts && find_firsts(keys, count, firsts);
    corners->count = 0;
    for (size_t i = 0; ok && i < count; i++) {
        const uint32_t *own = &corners->items[3 * i];
        if (firsts[i] != i || own[0] == own[1] || own[1] == own[2] || own[2] == own[0])
            continue;
        memmove(&corners->items[corners->count], own, 3 * sizeof *own);
        corners->count += 3;
    }
    tkr__free(keys);
    tkr__free(firsts);
    return ok;
}

static bool cluster_points(const struct simplification *work, vertex_list *corners) {
    const size_t count = work->soup->vertex_count;
    uint32_t *cells = tkr__allocate(count, sizeof *cells);
    uint32_t *leaders = cells ? tkr__allocate(count, sizeof *leaders) : NULL;
    const bool ok = leaders && find_firsts_in_grid(work, work->max_error, cells);
    if (ok) {
        choose_leaders(work, corners, cells, leaders);
        ARRAY_EACH (uint32_t, corner, corners)
            *corner = leaders[cells[*corner]];
    }
    tkr__free(cells);
    tkr__free(leaders);
    return ok && drop_useless(corners);
}

// ---- Edge collapse, by meshoptimizer

#ifdef TUKOR_HAS_MESHOPTIMIZER
// It takes every vertex at a point, used or not, for a seam, so it is shown only the used ones.
static bool collapse_edges(const struct simplification *work, vertex_list *corners) {
    if (corners->count == 0)
        return true;
    struct excerpt used = {0};
    vec3s *positions = NULL;
    if (tkr__excerpt_of(corners->items, corners->count, work->soup->vertex_count, &used))
        positions = tkr__allocate(used.vertices.count, sizeof *positions);
    const bool ok = positions != NULL;
    if (ok) {
        const size_t count = used.vertices.count;
        for (size_t i = 0; i < count; i++)
            positions[i] = work->soup->positions[work->point_of[used.vertices.items[i]]];
        const float scale = meshopt_simplifyScale(positions->raw, count, sizeof *positions);
        corners->count =
            meshopt_simplify(corners->items, used.corners.items, used.corners.count, positions->raw,
                             count, sizeof *positions, 0, work->max_error / scale, 0, NULL);
        ARRAY_EACH (uint32_t, corner, corners)
            *corner = used.vertices.items[*corner];
    }
    tkr__free(positions);
    tkr__excerpt_free(&used);
    return ok;
}
#endif

// ---- Trying each method

struct simplifier {
    bool (*run)(const struct simplification *work, vertex_list *corners);
    bool crosses_seams;
    float worth; // it is taken if it leaves less than this share of the best so far
};

// The best looking come first. Edge collapse stalls at split vertices unless they are joined, and
// cannot join separate parts.
static const struct simplifier methods[] = {
#ifdef TUKOR_HAS_MESHOPTIMIZER
    {collapse_edges, false, 1},
    {collapse_edges, true, 0.6F},
    {cluster_points, true, 0.4F},
#else
    {cluster_points, true, 1},
#endif
};

// What is left is larger than the error, so it must not vanish. If it does, a smaller error is
// used.
static bool run_method(struct simplification work, const struct simplifier *method,
                       vertex_list *trial) {
    trial->count = 0;
    for (int tries = 0; tries < MOST_TRIES && trial->count == 0; tries++) {
        trial->count = work.corners.count;
        for (size_t i = 0; i < trial->count; i++) {
            const uint32_t corner = work.corners.items[i];
            trial->items[i] = method->crosses_seams ? work.point_of[corner] : corner;
        }
        if (!method->run(&work, trial))
            return false;
        work.max_error /= 2;
    }
    return true;
}

static bool try_method(const struct simplification *work, const struct simplifier *method,
                       vertex_list *trial, vertex_list *best) {
    if (!run_method(*work, method, trial))
        return false;
    if (trial->count == 0 || (float)trial->count >= method->worth * (float)best->count)
        return true;
    if (method->crosses_seams)
        choose_vertices(work, trial);
    memcpy(best->items, trial->items, trial->count * sizeof *trial->items);
    best->count = trial->count;
    return true;
}

static bool find_best(const struct simplification *work, struct excerpt *excerpt) {
    vertex_list best = {0};
    vertex_list trial = {0};
    const size_t count = work->corners.count;
    bool ok = ARRAY_RESERVE(&best, count) && ARRAY_RESERVE(&trial, count);
    for (size_t i = 0; ok && i < count; i++)
        best.items[best.count++] = work->corners.items[i];
    for (size_t i = 0; ok && count > 0 && i < COUNT_OF(methods); i++)
        ok = try_method(work, &methods[i], &trial, &best);
    ok = ok && tkr__excerpt_of(best.items, best.count, work->soup->vertex_count, excerpt);
    ARRAY_FREE(&best);
    ARRAY_FREE(&trial);
    return ok;
}

bool tkr__simplify(const struct triangle_soup *soup, float max_error, struct excerpt *excerpt) {
    if (soup->corner_count == 0)
        return true;
    struct simplification work = {.soup = soup, .max_error = max_error};
    const bool ok = prepare(&work) && drop_small_parts(&work) && find_best(&work, excerpt);
    tkr__free(work.point_of);
    tkr__free(work.next);
    tkr__free(work.facing);
    ARRAY_FREE(&work.corners);
    return ok;
}
