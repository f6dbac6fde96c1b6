#include "asset/simplify.h"

#include "asset/simplify/work.h"
#include "base/hash.h"

enum {
    MOST_CANDIDATES = 64 // for one corner; a cone's tip may have thousands
};

// Twice the triangle's area, along its normal.
static vec3s area_normal(const vec3s *positions, const uint32_t corners[3]) {
    const vec3s first = positions[corners[0]];
    return glms_vec3_cross(glms_vec3_sub(positions[corners[1]], first),
                           glms_vec3_sub(positions[corners[2]], first));
}

// ---- Preparing

// Vertices that differ in nothing would pass for a seam.
static bool join_twins(struct simplification *work) {
    const struct triangle_soup *soup = work->soup;
    uint64_t *keys = tkr__allocate(soup->vertex_count, sizeof *keys);
    uint32_t *twins = keys ? tkr__allocate(soup->vertex_count, sizeof *twins) : NULL;
    for (size_t i = 0; twins && i < soup->vertex_count; i++)
        keys[i] = tkr__hash(soup->looks[i], &work->point_of[i], sizeof *work->point_of);
    const bool ok = twins && tkr__find_firsts(keys, soup->vertex_count, twins) &&
                    ARRAY_RESERVE(&work->corners, soup->corner_count);
    for (size_t i = 0; ok && i < soup->corner_count; i++)
        work->corners.items[work->corners.count++] = twins[soup->corners[i]];
    tkr__free(keys);
    tkr__free(twins);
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
    work->low = work->high = soup->positions[0];
    for (size_t i = 1; i < soup->vertex_count; i++) {
        work->low = glms_vec3_minv(work->low, soup->positions[i]);
        work->high = glms_vec3_maxv(work->high, soup->positions[i]);
    }
    work->point_of = tkr__allocate(soup->vertex_count, sizeof *work->point_of);
    work->next = work->point_of ? tkr__allocate(soup->vertex_count, sizeof *work->next) : NULL;
    work->facing = work->next ? tkr__allocate(soup->vertex_count, sizeof *work->facing) : NULL;
    if (!work->facing || !tkr__find_firsts_in_grid(work, 0, work->point_of) || !join_twins(work))
        return false;
    study_vertices(work);
    return true;
}

// ---- Leaving out small parts

struct connected_part {
    uint32_t parent; // in a union-find forest of points
    vec3s low, high;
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
        parts[i] = (struct connected_part){i, soup->positions[i], soup->positions[i]};
    for (size_t i = 0; i < work->corners.count; i++) {
        struct connected_part *whole = part_of(parts, work->point_of[corners[i - i % 3]]);
        struct connected_part *joined = part_of(parts, work->point_of[corners[i]]);
        whole->low = glms_vec3_minv(whole->low, joined->low);
        whole->high = glms_vec3_maxv(whole->high, joined->high);
        joined->parent = whole->parent;
    }
    size_t kept = 0;
    for (size_t i = 0; i < work->corners.count; i++) {
        const struct connected_part *part = part_of(parts, work->point_of[corners[i]]);
        if (glms_vec3_distance(part->low, part->high) > work->max_error)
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

// ---- Trying each method

struct method {
    bool (*run)(const struct simplification *work, vertex_list *corners);
    bool crosses_seams;
    float worth; // it is taken if it leaves less than this share of the best so far
};

// The best looking come first. Edge collapse stalls at split vertices unless they are joined, and
// cannot join separate parts.
static const struct method methods[] = {
#ifdef TUKOR_HAS_MESHOPTIMIZER
    {tkr__collapse_edges, false, 1},
    {tkr__collapse_edges, true, 0.6F},
    {tkr__cluster_points, true, 0.4F},
#else
    {tkr__cluster_points, true, 1},
#endif
};

static bool try_method(const struct simplification *work, const struct method *method,
                       vertex_list *trial, vertex_list *best) {
    trial->count = work->corners.count;
    for (size_t i = 0; i < trial->count; i++) {
        const uint32_t corner = work->corners.items[i];
        trial->items[i] = method->crosses_seams ? work->point_of[corner] : corner;
    }
    if (!method->run(work, trial))
        return false;
    // What is left is larger than the error, so it must not vanish.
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
