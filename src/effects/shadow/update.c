// Drawing the cascades that need it.
#include "effects/shadow/state.h"

#include <string.h>

enum {
    MOST_PROVIDERS = 32
};

// How far the camera may stray from a cached cascade's centre, as shares of its reach.
static const float DRIFT_DUE = 0.125F;
static const float DRIFT_URGENT = 0.5F;

// ---- Drawing a cascade

// What one update draws, and from where.
struct pass {
    tkr_provider drawable;
    tkr_provider extra[MOST_PROVIDERS + 1]; // the last is the cascade's camera
    size_t extra_count;
    tkr_camera viewer;
    vec3s eye;
    versors rotation; // of the light
    vec3s right, up;
};

static float snap(float coordinate, float step) {
    return (float)(round((double)coordinate / step) * step);
}

// Centres the cascade on the eye, and tells shaders where its box is.
static void place(tkr_site site, struct shadow *self, int index, const struct pass *pass) {
    struct cascade *cascade = &self->cascades[index];
    const float reach = cascade->wanted_reach;
    const float texel = 2 * reach / (float)self->resolution;
    const vec3s center = {{snap(glms_vec3_dot(pass->eye, pass->right), texel),
                           snap(glms_vec3_dot(pass->eye, pass->up), texel),
                           snap(glms_vec3_dot(pass->eye, self->direction), texel)}};
    // A tower or a hill far outside the box can cast into it.
    const float headroom = 2 * self->cascades[self->count - 1].wanted_reach;
    *cascade = (struct cascade){cascade->camera, reach, reach, pass->eye, center, headroom};

    static const char *const boxes[TKR_MAX_CASCADES] = {"boxes[0]", "boxes[1]", "boxes[2]",
                                                        "boxes[3]", "boxes[4]", "boxes[5]"};
    static const char *const depths[TKR_MAX_CASCADES] = {"depths[0]", "depths[1]", "depths[2]",
                                                         "depths[3]", "depths[4]", "depths[5]"};
    tkr_set(self->provider, boxes[index], center.x, center.y, center.z, reach);
    tkr_set(self->provider, depths[index], reach / (headroom + reach));
}

// Makes the cascade's camera see just that area of its map.
static void aim(tkr_site site, const struct shadow *self, const struct cascade *cascade,
                tkr_rect area, const struct pass *pass) {
    const float texel = 2 * cascade->reach / (float)self->resolution;
    const float rightwards = (float)(2 * area.x + area.width - self->resolution) / 2;
    const float downwards = (float)(2 * area.y + area.height - self->resolution) / 2;
    vec3s position = glms_vec3_scale(pass->right, cascade->center.x + texel * rightwards);
    position = glms_vec3_muladds(pass->up, cascade->center.y - texel * downwards, position);
    position = glms_vec3_muladds(self->direction, cascade->center.z, position);
    tkr_camera_set_position(cascade->camera, position);
    tkr_camera_set_rotation(cascade->camera, pass->rotation);
    tkr_camera_set_lens(cascade->camera, &(tkr_lens){.orthographic = true,
                                                     .height = texel * (float)area.height,
                                                     .z_near = -cascade->headroom,
                                                     .z_far = cascade->reach});
}

static void draw_area(tkr_site site, struct shadow *self, int index, tkr_rect area,
                      struct pass *pass) {
    const struct cascade *cascade = &self->cascades[index];
    self->redrawn++;
    aim(site, self, cascade, area, pass);
    // A caster that had another level of detail than it is seen with would shadow itself.
    tkr_camera_set_detail_source(cascade->camera, pass->viewer);
    pass->extra[pass->extra_count - 1] = tkr_as_provider(cascade->camera);
    tkr_target_begin_with(self->target, &(tkr_begin_options){.layer = index, .keep = true});
    tkr_viewport_begin(area);
    tkr_clear_depth();
    tkr_draw_with(pass->drawable, pass->extra, pass->extra_count);
    tkr_viewport_end();
    tkr_target_end();
}

static void redraw(tkr_site site, struct shadow *self, int index, struct pass *pass) {
    place(site, self, index, pass);
    draw_area(site, self, index, (tkr_rect){0, 0, self->resolution, self->resolution}, pass);
}

// ---- Patching one

struct texel_run {
    int first, count;
};

// The texels that the changes cover along one axis of the map, whose middle is at `center`.
static struct texel_run changed_texels(const struct shadow *self, const struct cascade *cascade,
                                       vec3s axis, float center) {
    const tkr_box *box = &cascade->changes;
    const vec3s half = glms_vec3_scale(glms_vec3_sub(box->max, box->min), 0.5F);
    const float middle = glms_vec3_dot(glms_vec3_add(box->min, half), axis) - center;
    const float spread = glms_vec3_dot(half, glms_vec3_abs(axis));
    const float size = (float)self->resolution;
    const float low = floorf(size * (1 + (middle - spread) / cascade->reach) / 2) - 1;
    const float high = ceilf(size * (1 + (middle + spread) / cascade->reach) / 2) + 1;
    const int first = (int)fminf(fmaxf(low, 0), size);
    return (struct texel_run){first, (int)fmaxf(fminf(high, size), 0) - first};
}

// False if the changes lie outside it.
static bool patch(tkr_site site, struct shadow *self, int index, struct pass *pass) {
    struct cascade *cascade = &self->cascades[index];
    const struct texel_run columns = changed_texels(self, cascade, pass->right, cascade->center.x);
    const struct texel_run rows =
        changed_texels(self, cascade, glms_vec3_negate(pass->up), -cascade->center.y);
    cascade->has_changes = false;
    if (columns.count <= 0 || rows.count <= 0)
        return false;
    draw_area(site, self, index, (tkr_rect){columns.first, rows.first, columns.count, rows.count},
              pass);
    return true;
}

// ---- Choosing what to draw

// How much a cached cascade needs redrawing, on the scale of DRIFT_DUE and DRIFT_URGENT.
static float need_of(const struct cascade *cascade, vec3s eye) {
    if (cascade->reach == 0)
        return DRIFT_URGENT;
    const float drift = glms_vec3_distance(eye, cascade->eye) / cascade->reach;
    const bool is_due = cascade->is_outdated || cascade->reach != cascade->wanted_reach;
    return is_due ? fmaxf(drift, DRIFT_DUE) : drift;
}

// Cached cascades that can wait take turns, so that no frame pays for all of them.
static void redraw_needed(tkr_site site, struct shadow *self, struct pass *pass) {
    int neediest = -1;
    float greatest_need = 0;
    self->redrawn = 0;
    for (int i = 0; i < self->count; i++) {
        const float need = need_of(&self->cascades[i], pass->eye);
        if (i < self->count - self->cached || need >= DRIFT_URGENT) {
            redraw(site, self, i, pass);
        } else if (need >= DRIFT_DUE && need > greatest_need) {
            neediest = i;
            greatest_need = need;
        }
    }
    if (neediest >= 0)
        redraw(site, self, neediest, pass);
    for (int i = 0; neediest < 0 && i < self->count; i++)
        if (self->cascades[i].has_changes && patch(site, self, i, pass))
            break;
}

// A camera may be mounted on an object, so its own position is not enough.
static vec3s eye_of(tkr_site site, tkr_camera camera) {
    const mat4s view = tkr_camera_get_matrix(camera, TKR_CAMERA_VIEW);
    return glms_vec3(glms_mat4_inv(view).col[3]);
}

// The extras come first, then the drawable's own children, as in a draw.
static tkr_camera find_camera(tkr_site site, const tkr_provider *providers, size_t count) {
    for (size_t i = count; i-- > 1;)
        if (tkr_get_kind(providers[i]) == TKR_PROVIDER_CAMERA)
            return (tkr_camera){providers[i].id};
    tkr_camera found = {0};
    tkr_provider child;
    for (size_t i = 0; tkr_ok(providers[0]) && tkr_child_at(providers[0], i, &child); i++)
        if (tkr_get_kind(child) == TKR_PROVIDER_CAMERA)
            found.id = child.id;
    return found;
}

static bool has_failed(const tkr_provider *providers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (providers[i].id == TKR_FAILED_ID)
            return true;
    return false;
}

static void update(tkr_site site, struct shadow *self, const tkr_provider *providers,
                   size_t count) {
    if (!ENSURE(providers && count > 0 && count <= MOST_PROVIDERS,
                "tkr_shadow_update: give what casts, and then a camera and up to %d other extras",
                MOST_PROVIDERS - 2))
        return;
    struct pass pass = {.drawable = providers[0], .viewer = find_camera(site, providers, count)};
    if ((!pass.viewer.id && has_failed(providers, count)) ||
        !ENSURE(pass.viewer.id, "tkr_shadow_update: there is no live tkr_camera among the extras; "
                                "give the one that the scene is seen with"))
        return;
    memcpy(pass.extra, providers + 1, (count - 1) * sizeof *providers);
    pass.extra[count - 1] = self->blank;
    pass.extra_count = count + 1;
    if (tkr_ok(self->light))
        tkr_effects_shadow_follow_light(site, self);
    pass.eye = eye_of(site, pass.viewer);
    pass.rotation = tkr_rotation_towards(glms_vec3_negate(self->direction), GLMS_YUP);
    pass.right = glms_quat_rotatev(pass.rotation, GLMS_XUP);
    pass.up = glms_quat_rotatev(pass.rotation, GLMS_YUP);

    redraw_needed(site, self, &pass);
    tkr_set(self->provider, "right", pass.right);
    tkr_set(self->provider, "up", pass.up);
    tkr_set(self->provider, "direction", self->direction);
    tkr_set(self->provider, "count", self->count);
}

void tkr_shadow_update_with_(tkr_site site, tkr_shadow shadow, const tkr_provider *providers,
                             size_t count) {
    struct shadow *self = resolve(site, shadow);
    if (self)
        update(site, self, providers, count);
}

// The list has only the shadow's provider, by which its handle is found.
void tkr_shadow_update_list_(tkr_site site, const tkr_provider *providers, size_t count) {
    if (!ENSURE(providers && count > 0, "tkr_shadow_update: nothing was given"))
        return;
    tkr_shadow shadow = {0};
    while ((shadow.id = tkr_handle_next(&tkr_effects_shadow_type, shadow.id)))
        if (resolve(site, shadow)->provider.id == providers[0].id)
            break;
    if (!shadow.id)
        shadow.id = providers[0].id; // to be told what is wrong with it
    tkr_shadow_update_with(shadow, providers + 1, count - 1);
}
