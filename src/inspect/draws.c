// Records the draws of a frame, and uses them to pick and to outline objects.
#include "inspect/draws.h"

#include "inspect/ui.h"

#include <string.h>

void tkr_draws_record(tkr_provider drawable, const tkr_provider *extra, size_t count, void *draws) {
    struct draws *self = draws;
    self->total++;
    if (self->count == MOST_DRAWS || count > MOST_EXTRAS || (count > 0 && !extra))
        return;
    struct draw *draw = &self->items[self->count++];
    draw->drawable = drawable;
    draw->extra_count = count;
    draw->viewport = tkr_get_viewport();
    if (count > 0)
        memcpy(draw->extras, extra, count * sizeof *extra);
}

static bool is_live(const struct draw *draw) {
    for (size_t i = 0; i < draw->extra_count; i++)
        if (tkr_get_kind(draw->extras[i]) == TKR_PROVIDER_NONE)
            return false;
    return tkr_get_kind(draw->drawable) != TKR_PROVIDER_NONE;
}

void tkr_draws_prune(struct draws *draws) {
    size_t kept = 0;
    for (size_t i = 0; i < draws->count; i++)
        if (is_live(&draws->items[i]))
            draws->items[kept++] = draws->items[i];
    draws->count = kept;
}

static tkr_id last_extra(const struct draw *draw, tkr_provider_kind kind) {
    for (size_t i = draw->extra_count; i-- > 0;)
        if (tkr_get_kind(draw->extras[i]) == kind)
            return draw->extras[i].id;
    return 0;
}

bool tkr_draw_has_override(const struct draw *draw) {
    return last_extra(draw, TKR_PROVIDER_MATERIAL) != 0;
}

static tkr_camera camera_of(const struct draw *draw) {
    const bool is_seen = draw->viewport.width > 0 && draw->viewport.height > 0;
    return (tkr_camera){is_seen ? last_extra(draw, TKR_PROVIDER_CAMERA) : 0};
}

const struct draw *tkr_draws_find(const struct draws *draws, tkr_object object) {
    const tkr_scene scene = tkr_object_get_scene(object);
    for (size_t i = draws->count; i-- > 0;) {
        const struct draw *draw = &draws->items[i];
        const tkr_id drawn = draw->drawable.id;
        if ((drawn == object.id || drawn == scene.id) && !tkr_draw_has_override(draw))
            return draw;
    }
    return NULL;
}

// ---- Picking

static tkr_hit pick_in(const struct draw *draw, vec2s pixel) {
    const tkr_rect area = draw->viewport;
    const vec2s point = {{pixel.x - (float)area.x, pixel.y - (float)area.y}};
    const tkr_camera camera = camera_of(draw);
    const tkr_provider_kind kind = tkr_get_kind(draw->drawable);
    const bool is_inside =
        point.x >= 0 && point.x < (float)area.width && point.y >= 0 && point.y < (float)area.height;
    if (!is_inside || !camera.id || tkr_draw_has_override(draw) ||
        (kind != TKR_PROVIDER_SCENE && kind != TKR_PROVIDER_OBJECT) || !tkr_viewport_begin(area))
        return (tkr_hit){0};
    const tkr_ray ray = tkr_camera_ray(camera, point);
    tkr_viewport_end();
    return kind == TKR_PROVIDER_SCENE ? tkr_scene_pick((tkr_scene){draw->drawable.id}, ray)
                                      : tkr_object_pick((tkr_object){draw->drawable.id}, ray);
}

// Draws through one camera share a depth buffer; otherwise the later one is on top.
tkr_object tkr_draws_pick(const struct draws *draws, vec2s pixel) {
    tkr_hit nearest = {0};
    tkr_camera camera = {0};
    for (size_t i = draws->count; i-- > 0;) {
        const struct draw *draw = &draws->items[i];
        if (camera.id && camera_of(draw).id != camera.id)
            continue;
        const tkr_hit hit = pick_in(draw, pixel);
        if (hit.object.id && (!camera.id || hit.distance < nearest.distance)) {
            nearest = hit;
            camera = camera_of(draw);
        }
    }
    return nearest.object;
}

// ---- Marking

bool tkr_draws_project(const struct draws *draws, tkr_object object, vec3s point, vec2s *pixel) {
    const struct draw *draw = tkr_draws_find(draws, object);
    if (!draw || !camera_of(draw).id || !tkr_viewport_begin(draw->viewport))
        return false;
    const vec3s seen = tkr_camera_project(camera_of(draw), point);
    tkr_viewport_end();
    *pixel = (vec2s){{seen.x + (float)draw->viewport.x, seen.y + (float)draw->viewport.y}};
    return seen.z > 0 || tkr_camera_get_lens(camera_of(draw)).orthographic;
}

void tkr_draws_line(const struct draws *draws, tkr_object object, vec3s from, vec3s to, float scale,
                    vec3s color) {
    vec2s ends[2];
    if (tkr_draws_project(draws, object, from, &ends[0]) &&
        tkr_draws_project(draws, object, to, &ends[1]))
        tkr_ui_line(glms_vec2_divs(ends[0], scale), glms_vec2_divs(ends[1], scale), color);
}

static vec3s corner_of(const tkr_box *box, int index) {
    return (vec3s){{index & 1 ? box->max.x : box->min.x, index & 2 ? box->max.y : box->min.y,
                    index & 4 ? box->max.z : box->min.z}};
}

void tkr_draws_outline(const struct draws *draws, tkr_object object, float scale) {
    const vec3s yellow = {{1, 200 / 255.0F, 60 / 255.0F}};
    const tkr_box box = tkr_object_get_tree_bounds(object);
    for (int i = 0; i < 8; i++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(i & axis))
                tkr_draws_line(draws, object, corner_of(&box, i), corner_of(&box, i | axis), scale,
                               yellow);
}
