#include "content/scatter/surface.h"

#include "content/scatter/exact.h"
#include "math/ray.h"
#include "spatial/body.h"
#include "world/hierarchy.h"

enum {
    MOST_SLICES = 1 << 16
};

// One mesh of one object.
struct patch {
    const struct geometry *geometry;
    struct matrix model;
    bool is_mirrored;
};

struct facet {
    double area_so_far; // of it and all before it
    uint32_t patch;
    uint32_t triangle;
};

// A triangle in the world.
struct wedge {
    double corner[3];
    double edges[2][3];
    double normal[3];
    double area;
};

static void place_vertex(const struct patch *patch, uint32_t vertex, double point[3]) {
    const vec3s local = tkr__geometry_position(patch->geometry, vertex);
    for (int i = 0; i < 3; i++) {
        point[i] = patch->model.columns[3][i];
        for (int axis = 0; axis < 3; axis++)
            point[i] += (double)patch->model.columns[axis][i] * local.raw[axis];
    }
}

static struct wedge wedge_of(const struct patch *patch, uint32_t triangle) {
    uint32_t vertices[3];
    tkr__geometry_triangle(patch->geometry, triangle, vertices);
    struct wedge wedge;
    place_vertex(patch, vertices[0], wedge.corner);
    for (int edge = 0; edge < 2; edge++) {
        place_vertex(patch, vertices[edge + 1], wedge.edges[edge]);
        for (int i = 0; i < 3; i++)
            wedge.edges[edge][i] -= wedge.corner[i];
    }
    tkr__cross(wedge.edges[patch->is_mirrored], wedge.edges[!patch->is_mirrored], wedge.normal);
    wedge.area = tkr__normalize(wedge.normal) / 2;
    return wedge;
}

static double usable_area(const struct surface *surface) {
    return surface->facets.count ? surface->facets.items[surface->facets.count - 1].area_so_far : 0;
}

struct measuring {
    struct surface *surface;
    struct patch patch;
};

static void add_mesh(struct mesh *mesh, const struct material *material, void *context) {
    (void)material;
    struct measuring *measuring = context;
    struct surface *surface = measuring->surface;
    if (!mesh->geometry->bounds.is_finite || surface->has_failed)
        return;
    measuring->patch.geometry = mesh->geometry;
    const uint32_t patch = (uint32_t)surface->patches.count;
    const size_t count = mesh->geometry->triangle_count;
    surface->has_failed = !ARRAY_PUSH(&surface->patches, measuring->patch) ||
                          !ARRAY_RESERVE(&surface->facets, surface->facets.count + count);
    for (uint32_t triangle = 0; !surface->has_failed && triangle < count; triangle++) {
        const struct wedge wedge = wedge_of(&measuring->patch, triangle);
        if (!(wedge.area > 0 && isfinite(wedge.area)))
            continue;
        surface->area += wedge.area;
        const struct facet facet = {usable_area(surface) + wedge.area, patch, triangle};
        if (wedge.normal[1] >= surface->lowest_normal)
            surface->facets.items[surface->facets.count++] = facet;
    }
}

// The first facet from `low` to `high` that ends beyond that share of the usable area, or the last.
static size_t find_facet(const struct surface *surface, double share, size_t low, size_t high) {
    const double area = share * usable_area(surface);
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (surface->facets.items[middle].area_so_far > area)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

// A search through millions of facets waits for memory at every step, so each starts from a slice.
// Their number is a power of two, so that no rounding puts a share in the wrong one.
static bool cut_into_slices(struct surface *surface) {
    size_t slices = 1;
    while (slices < MOST_SLICES && slices < surface->facets.count)
        slices *= 2;
    bool ok = true;
    for (size_t i = 0; ok && i <= slices; i++)
        ok = ARRAY_PUSH(&surface->slice_starts, find_facet(surface, (double)i / (double)slices, 0,
                                                           surface->facets.count - 1));
    return ok;
}

bool tkr__surface_measure(struct surface *surface, uint32_t root) {
    for (uint32_t row = root; row != NO_ROW; row = tkr__family_next(root, row)) {
        const struct seat *seat = &tkr__objects.seats[row];
        struct matrix storage;
        const struct matrix *model = tkr__model_matrix(seat->group, seat->place, &storage);
        const bool is_mirrored = glms_mat3_det(glms_mat4_pick3(tkr__matrix_load(model))) < 0;
        struct measuring measuring = {surface, {NULL, *model, is_mirrored}};
        if (tkr__is_affine(model))
            tkr__visit_meshes(tkr__objects.contents[row].archetype, add_mesh, &measuring);
    }
    return !surface->has_failed && (surface->facets.count == 0 || cut_into_slices(surface));
}

void tkr__surface_free(struct surface *surface) {
    ARRAY_FREE(&surface->patches);
    ARRAY_FREE(&surface->facets);
    ARRAY_FREE(&surface->slice_starts);
}

static const struct facet *facet_at(const struct surface *surface, double share) {
    const size_t slice = (size_t)(share * (double)(surface->slice_starts.count - 1));
    const size_t *starts = &surface->slice_starts.items[slice];
    return &surface->facets.items[find_facet(surface, share, starts[0], starts[1])];
}

struct spot tkr__surface_sample(const struct surface *surface, uint64_t *random) {
    const struct facet *facet = facet_at(surface, tkr__random_double(random));
    const struct wedge wedge = wedge_of(&surface->patches.items[facet->patch], facet->triangle);
    double along = tkr__random_double(random);
    double across = tkr__random_double(random);
    if (along + across > 1) { // in the other half of the parallelogram
        along = 1 - along;
        across = 1 - across;
    }
    struct spot spot;
    for (int i = 0; i < 3; i++) {
        spot.point[i] = wedge.corner[i] + along * wedge.edges[0][i] + across * wedge.edges[1][i];
        spot.normal[i] = wedge.normal[i];
    }
    return spot;
}
