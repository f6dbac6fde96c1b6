// Checking and making a mesh's levels of detail.
#include "world/lod.h"

#include "base/message.h"
#include "gpu/geometry/simplify.h"
#include "world/tree.h"

// A simplified level that keeps more of the triangles than this is not worth a draw of its own.
static const float least_saving = 0.8F;

static void free_lod(struct resource *resource) {
    struct lod *lod = (struct lod *)resource;
    for (unsigned i = 0; i < lod->count; i++)
        tkr__release((struct resource *)lod->levels[i].geometry);
    tkr__provider_free(resource);
}

// The finer level takes over the sizes of the one that goes.
static void lose_level(struct provider *parent, const struct provider *child) {
    struct lod *lod = (struct lod *)parent;
    unsigned level = 1;
    while ((struct provider *)lod->levels[level].mesh != child) {
        level++;
        ASSERT(level < lod->count);
    }
    lod->count--;
    for (; level <= lod->count; level++) {
        lod->least_sizes[level - 1] = lod->least_sizes[level];
        lod->levels[level] = level < lod->count ? lod->levels[level + 1] : (struct level){0};
    }
}

const struct provider_class tkr__lod_class = {
    {KIND_PROVIDER, free_lod}, TKR_PROVIDER_FREE, .draws = true, .lose_child = lose_level};

// ---- Checking

static bool is_given(const tkr_lod_level *level) {
    return level->screen_size != 0 || level->geometry.id || level->mesh.id;
}

static bool is_valid(const tkr_lod_desc *desc) {
    float above = INFINITY;
    for (int i = 0; i < TKR_MAX_LOD_LEVELS; i++) {
        const tkr_lod_level *level = &desc->levels[i];
        if (!is_given(level))
            continue;
        if (!REQUIRE(level->screen_size > 0 && level->screen_size < above,
                     "levels[%d] has a screen size of %g; sizes must be positive and finite, and "
                     "fall from each level to the next",
                     i, level->screen_size) ||
            !REQUIRE(!level->geometry.id || !level->mesh.id,
                     "levels[%d] has both a geometry and a mesh; give one of them", i))
            return false;
        above = level->screen_size;
    }
    return REQUIRE(desc->cull_size >= 0 && desc->cull_size < above,
                   "cull_size is %g; it must be from 0 up to the last level's size",
                   desc->cull_size) &&
           REQUIRE(desc->fade >= 0 && desc->fade < 1,
                   "fade is %g; give a fraction from 0 to below 1", desc->fade) &&
           REQUIRE(isfinite(desc->hysteresis), "the hysteresis is not finite") &&
           REQUIRE(desc->max_error >= 0 && isfinite(desc->max_error),
                   "max_error is %g; it must be finite and not negative", desc->max_error);
}

static bool has_size(const struct mesh *mesh) {
    if (mesh->geometry->bounds.is_finite)
        return true;
    tkr__error(TKR_CODE_BAD_GEOMETRY,
               "%s: the mesh's geometry has no bounds, so it has no size on the screen",
               tkr__call_name());
    return false;
}

// ---- Making the levels

static void append(struct lod *lod, float screen_size, struct level level) {
    lod->least_sizes[lod->count - 1] = screen_size;
    lod->levels[lod->count++] = level;
}

static bool add_mesh(struct lod *lod, const tkr_lod_level *level) {
    struct mesh *mesh = tkr__mesh_resolve(level->mesh);
    if (!mesh || !tkr__provider_append(&lod->provider, &mesh->provider))
        return false;
    append(lod, level->screen_size, (struct level){.mesh = mesh});
    return true;
}

static bool add_geometry(struct lod *lod, const tkr_lod_level *level) {
    struct geometry *geometry = tkr__geometry_resolve(level->geometry);
    if (!geometry)
        return false;
    tkr__retain(&geometry->resource);
    append(lod, level->screen_size, (struct level){.geometry = geometry});
    return true;
}

static bool add_simplified(struct lod *lod, const struct geometry *finest, float screen_size,
                           float max_error) {
    const float largest_size = screen_size * (lod->hysteresis + lod->fade);
    const float error = 2 * finest->bounds.radius * fminf(max_error / largest_size, 0.5F);
    struct geometry *geometry = tkr__geometry_simplify(finest, error);
    if (!geometry)
        return false;
    const struct geometry *finer = lod->count == 1 ? finest : lod->levels[lod->count - 1].geometry;
    if (finer && (float)geometry->triangle_count > least_saving * (float)finer->triangle_count)
        tkr__release(&geometry->resource);
    else
        append(lod, screen_size, (struct level){.geometry = geometry, .is_simplified = true});
    return true;
}

static bool add_level(struct lod *lod, const struct mesh *mesh, const tkr_lod_level *level,
                      float max_error) {
    if (level->mesh.id)
        return add_mesh(lod, level);
    if (level->geometry.id)
        return add_geometry(lod, level);
    return !is_given(level) || add_simplified(lod, mesh->geometry, level->screen_size, max_error);
}

// tkr_child_at then shows it like any child that was destroyed but is still used by its parent.
static bool give_stale_handle(struct lod *lod) {
    tkr__retain(&lod->provider.resource);
    if (tkr__publish(&lod->provider.resource) == FAILED_ID)
        return false;
    tkr__retire(&lod->provider.resource);
    return true;
}

// Returns a new reference, or NULL after a message.
static struct lod *new_lod(const struct mesh *mesh, const tkr_lod_desc *desc) {

    struct lod *lod = tkr__provider_new(sizeof *lod, &tkr__lod_class, "levels");
    if (!lod)
        return NULL;
    lod->count = 1;
    lod->hysteresis = 1 + (desc->hysteresis == 0 ? DEFAULT_HYSTERESIS : fmaxf(desc->hysteresis, 0));
    lod->fade = desc->fade;
    lod->given_hysteresis = desc->hysteresis;
    lod->given_max_error = desc->max_error;
    if (lod->fade > 0)
        lod->hysteresis = 1;
    const float max_error = desc->max_error > 0 ? desc->max_error : DEFAULT_MAX_ERROR;
    bool ok = true;
    for (int i = 0; ok && i < TKR_MAX_LOD_LEVELS; i++)
        ok = add_level(lod, mesh, &desc->levels[i], max_error);
    lod->least_sizes[lod->count - 1] = desc->cull_size;
    if (ok && give_stale_handle(lod))
        return lod;
    tkr__release(&lod->provider.resource);
    return NULL;
}

// ---- The public calls

static bool set_lod(tkr_mesh handle, const tkr_lod_desc *desc) {
    struct mesh *mesh = tkr__mesh_resolve(handle);
    struct lod *lod = mesh && desc && is_valid(desc) && has_size(mesh) ? new_lod(mesh, desc) : NULL;
    if (!mesh || (desc && !lod))
        return false;
    const struct provider_ref ref = tkr__ref_of(&mesh->provider);
    const bool ok =
        tkr__replace_child(&ref, (struct provider *)tkr__mesh_lod(mesh), (struct provider *)lod);
    tkr__release((struct resource *)lod);
    return ok;
}

bool tkr_mesh_set_lod_(tkr_site site, tkr_mesh mesh, const tkr_lod_desc *desc) {
    return ENTER(site) && set_lod(mesh, desc);
}

bool tkr_mesh_generate_lod_(tkr_site site, tkr_mesh mesh) {
    static const tkr_lod_desc desc = {
        .levels = {{0.4F}, {0.16F}, {0.06F}, {0.025F}, {0.01F}},
        .cull_size = 0.001F,
    };
    return ENTER(site) && set_lod(mesh, &desc);
}
