// Where a draw is seen from, and the levels that were last chosen from there.
#include "render/detail/viewpoint.h"

#include "base/state.h"
#include "world/camera.h"
#include "world/table.h"

typedef ARRAY(uint8_t) level_list;

static struct level_memory {
    tkr_id camera;
    stamp used_at;
    ARRAY(level_list) columns; // by ordinal
} memories[VIEWPOINT_SLOTS];

// ---- Remembering

static void forget(struct level_memory *memory) {
    ARRAY_EACH (level_list, column, &memory->columns)
        ARRAY_FREE(column);
    ARRAY_FREE(&memory->columns);
    *memory = (struct level_memory){0};
}

static void forget_all(void) {
    for (size_t i = 0; i < VIEWPOINT_SLOTS; i++)
        forget(&memories[i]);
}

static unsigned slot_of(tkr_id camera) {

    AT_CLOSE(forget_all);
    unsigned slot = 0;
    for (unsigned i = 1; i < VIEWPOINT_SLOTS && memories[slot].camera != camera; i++)
        if (memories[i].camera == camera || memories[i].used_at < memories[slot].used_at)
            slot = i;
    struct level_memory *memory = &memories[slot];
    if (memory->camera != camera)
        ARRAY_EACH (level_list, column, &memory->columns)
            column->count = 0;
    memory->camera = camera;
    memory->used_at = tkr__tick();
    return slot;
}

uint8_t *tkr__remembered_levels(const struct viewpoint *viewpoint, unsigned ordinal) {
    struct level_memory *memory = &memories[viewpoint->slot];
    while (memory->columns.count <= ordinal)
        if (!ARRAY_PUSH(&memory->columns, (level_list){0}))
            return NULL;
    level_list *column = &memory->columns.items[ordinal];
    if (column->count < tkr__row_count()) {
        if (!ARRAY_RESERVE(column, tkr__row_count()))
            return NULL;
        memset(column->items + column->count, 0, tkr__row_count() - column->count);
        column->count = tkr__row_count();
    }
    return column->items;
}

// ---- Measuring

static vec3s row_of(const mat4s *matrix, int row) {
    return (vec3s){{matrix->raw[0][row], matrix->raw[1][row], matrix->raw[2][row]}};
}

// The eye is where x, y and w are all zero in clip space. Depth plays no part, so the slanted near
// plane of a mirror does no harm.
static struct viewpoint from_matrix(const mat4s *view_proj) {
    const vec3s x = row_of(view_proj, 0);
    const vec3s y = row_of(view_proj, 1);
    const vec3s w = row_of(view_proj, 3);
    const vec4s offsets = view_proj->col[3];
    if (glms_vec3_norm2(w) == 0)
        return (struct viewpoint){.is_parallel = true,
                                  .magnification = glms_vec3_norm(y) / fabsf(2 * offsets.w)};
    vec3s sum = glms_vec3_scale(glms_vec3_cross(y, w), offsets.x);
    sum = glms_vec3_muladds(glms_vec3_cross(w, x), offsets.y, sum);
    sum = glms_vec3_muladds(glms_vec3_cross(x, y), offsets.w, sum);
    return (struct viewpoint){
        .eye = glms_vec3_divs(sum, -glms_vec3_dot(x, glms_vec3_cross(y, w))),
        .magnification = glms_vec3_norm(glms_vec3_cross(y, w)) / (2 * glms_vec3_norm2(w)),
    };
}

static struct viewpoint from_lens(const struct camera *camera) {
    const tkr_lens *lens = &camera->lens;
    return (struct viewpoint){
        .is_parallel = lens->orthographic,
        .eye = tkr__camera_world_position(camera),
        .magnification = 1 / (lens->orthographic ? lens->height : 2 * tanf(lens->fov_y / 2)),
    };
}

// Matrices that were set by hand win, as they do in the shader.
static struct viewpoint from_provider(const struct provider_ref *ref) {
    struct matrix view;
    struct matrix proj;
    if (tkr__read_by_hand(ref, "viewProjMatrix", &proj)) {
        const mat4s view_proj = tkr__matrix_load(&proj);
        return from_matrix(&view_proj);
    }
    const bool has_view = tkr__read_by_hand(ref, "viewMatrix", &view);
    const bool has_proj = tkr__read_by_hand(ref, "projMatrix", &proj);
    if (ref->provider->class->kind == TKR_PROVIDER_CAMERA) {
        struct camera *camera = (struct camera *)ref->provider;
        if (!has_view && !has_proj)
            return from_lens(camera);
        view = has_view ? view : *tkr__camera_matrix(camera, TKR_CAMERA_VIEW);
        proj = has_proj ? proj : *tkr__camera_matrix(camera, TKR_CAMERA_PROJ);
    } else if (!has_view || !has_proj) {
        return (struct viewpoint){0};
    }
    const mat4s product = glms_mat4_mul(tkr__matrix_load(&proj), tkr__matrix_load(&view));
    return from_matrix(&product);
}

struct viewpoint tkr__viewpoint_of(const struct viewer *viewer) {
    if (!viewer->ref.id)
        return (struct viewpoint){0};
    struct provider_ref ref = viewer->ref;
    struct provider *source =
        viewer->camera ? tkr__as_provider(tkr__peek(viewer->camera->detail_source)) : NULL;
    if (source)
        ref = tkr__ref_of(source);
    struct viewpoint viewpoint = from_provider(&ref);
    viewpoint.is_known = viewpoint.magnification > 0 && isfinite(viewpoint.magnification) &&
                         tkr__is_finite(viewpoint.eye);
    viewpoint.slot = slot_of(ref.id);
    return viewpoint;
}
