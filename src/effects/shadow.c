// Cascaded shadow maps.
//
// Each cascade is a box around the camera's position, lined up with the light. It neither turns
// nor changes size with the view, and it moves by whole texels, so its edges stand still. A shader
// takes the finest box that holds its point, so a cascade that lags behind is still right.
#include "base/resource.h"
#include "effects/common.h"
#include "effects/shadow_focus.h"
#include "math/box.h"

enum {
    LEAST_RESOLUTION = 64,
    REACH_STEPS = 4, // to each doubling
    MOST_PROVIDERS = 32,
};

// How far the camera may stray from a cached cascade's centre, as shares of its reach.
static const float DRIFT_DUE = 0.125F;
static const float DRIFT_URGENT = 0.5F;

struct cascade {
    tkr_camera camera;  // a lasting one, since the renderer keeps instance data for each viewer
    float wanted_reach; // from its centre to its sides, for the next time that it is drawn
    float reach;        // as drawn; 0 if it holds nothing of use
    vec3s eye;          // where the view's camera was then
    vec3s center;       // along the light's axes
    float headroom;     // how far from that, towards the light, things cast into it
    bool is_outdated;   // all of it is to be drawn again
    tkr_box changes;    // around the part that is, in world space; may be empty
};

struct shadow {
    tkr_provider provider; // of the struct `shadows[0]`
    tkr_provider blank; // takes its place while the maps are drawn, which no shader may then read
    tkr_texture blank_map; // what `blank` supplies
    tkr_target target;     // a layer for each cascade
    int resolution;        // texels along a side
    int count;             // of cascades
    int cached;            // the last so many are drawn only when they need it
    int redrawn;           // by the last update
    tkr_light light;       // empty or stale if none is followed
    vec3s direction;       // towards the light
    struct cascade cascades[TKR_MAX_CASCADES];
};

// ---- The handle

static void free_shadow(void *data) {
    const struct shadow *self = data;
    for (int i = 0; i < self->count; i++)
        DISCARD(self->cascades[i].camera);
    DISCARD(self->provider);
    DISCARD(self->blank);
    DISCARD(self->blank_map);
    DISCARD(self->target);
}

static const tkr_handle_type shadow_type = {"shadow", sizeof(struct shadow), free_shadow};

static struct shadow *resolve(tkr_site site, tkr_shadow shadow) {
    return tkr_handle_get_data(&shadow_type, shadow.id);
}

// ---- Settings

static void turn(struct shadow *self, vec3s travel) {
    const vec3s direction = tkr__normalize_or(glms_vec3_negate(travel), GLMS_YUP);
    if (glms_vec3_eqv(direction, self->direction))
        return;
    self->direction = direction;
    for (int i = 0; i < self->count; i++)
        self->cascades[i].reach = 0;
}

// False after a message.
static bool follow_light(tkr_site site, struct shadow *self) {
    const tkr_light_desc light = tkr_light_get_world_desc(self->light);
    if (!tkr_ok(self->light) ||
        !ENSURE(light.kind == TKR_LIGHT_DIRECTIONAL,
                "a shadow needs a directional light, and its light is a point or a spot"))
        return false;
    turn(self, light.direction);
    return true;
}

static bool spread(tkr_site site, const char *call, struct shadow *self, float first, float last) {
    last = last == 0 ? 100 : last;
    if (!ENSURE(is_between(last, 1e-6F, 1e12F),
                "%s: reach is %g; give a distance from 1e-6 to 1e12", call, (double)last) ||
        !ENSURE(first == 0 || is_between(first, 1e-6F, last),
                "%s: first_reach is %g; give a distance from 1e-6 up to the reach, %g", call,
                (double)first, (double)last))
        return false;
    const float gaps = (float)(self->count - 1);
    const float doublings = first > 0 && gaps > 0 ? log2f(last / first) / gaps : log2f(3);
    for (int i = 0; i < self->count; i++) {
        const float exponent = log2f(last) - doublings * (gaps - (float)i);
        // The allowance keeps rounding error from lifting an exact step to the next.
        self->cascades[i].wanted_reach =
            exp2f(ceilf(exponent * (float)REACH_STEPS - 1e-3F) / (float)REACH_STEPS);
    }
    return true;
}

static bool is_valid(tkr_site site, const tkr_shadow_desc *desc) {
    return ENSURE(tkr__is_finite(desc->direction),
                  "tkr_shadow_new: the direction holds NaN or infinity") &&
           ENSURE(desc->resolution >= LEAST_RESOLUTION,
                  "tkr_shadow_new: resolution is %d; give at least %d", desc->resolution,
                  LEAST_RESOLUTION) &&
           ENSURE(desc->cascades > 0 && desc->cascades <= TKR_MAX_CASCADES,
                  "tkr_shadow_new: cascades is %d; give 1 to %d", desc->cascades,
                  TKR_MAX_CASCADES) &&
           ENSURE(desc->cached >= 0 && desc->cached <= desc->cascades,
                  "tkr_shadow_new: cached is %d; give 0 to %d, the number of cascades",
                  desc->cached, desc->cascades) &&
           ENSURE(desc->lowest_layer <= desc->highest_layer,
                  "tkr_shadow_new: lowest_layer, %d, is above highest_layer, %d",
                  desc->lowest_layer, desc->highest_layer);
}

static bool make_cameras(tkr_site site, struct shadow *self, const tkr_shadow_desc *desc) {
    for (int i = 0; i < desc->cascades; i++) {
        const tkr_camera camera = tkr_camera_orthographic(1, -1, 1);
        tkr__set_internal(camera.id, true);
        self->cascades[i].camera = camera;
        self->cascades[i].changes = EMPTY_BOX;
        if (!tkr_camera_set_layers(camera, desc->lowest_layer, desc->highest_layer))
            return false;
        tkr_camera_set_reordering(camera, true);
    }
    return true;
}

static bool make_maps(tkr_site site, struct shadow *self) {
    self->target = tkr_target_new(&(tkr_target_desc){.width = self->resolution,
                                                     .height = self->resolution,
                                                     .colors = {TKR_FORMAT_NONE},
                                                     .depth = TKR_FORMAT_DEPTH24,
                                                     .kind = TKR_TEXTURE_ARRAY,
                                                     .layers = self->count});
    if (!tkr_ok(self->target))
        return false;
    self->blank_map = tkr_texture_new(&(tkr_texture_desc){.kind = TKR_TEXTURE_ARRAY,
                                                          .width = 1,
                                                          .height = 1,
                                                          .layers = 1,
                                                          .format = TKR_FORMAT_DEPTH24});
    self->provider = tkr__effect_provider(site, "shadows[0]");
    self->blank = tkr__effect_provider(site, "shadows[0]");
    tkr_set(self->provider, "map", tkr_target_get_depth(self->target));
    tkr_set(self->blank, "map", self->blank_map);
    tkr_set(self->blank, "count", 0);
    return tkr_ok(self->blank_map) && tkr_ok(self->provider) && tkr_ok(self->blank);
}

static bool build(tkr_site site, struct shadow *self, tkr_shadow_desc desc) {
    desc.resolution = desc.resolution ? desc.resolution : 2048;
    desc.cascades = desc.cascades ? desc.cascades : 3;
    if (!is_valid(site, &desc))
        return false;
    self->resolution = desc.resolution;
    self->count = desc.cascades;
    self->cached = desc.cached;
    self->light = desc.light;
    turn(self, desc.direction);
    return (!desc.light.id || follow_light(site, self)) &&
           spread(site, "tkr_shadow_new", self, desc.first_reach, desc.reach) &&
           make_cameras(site, self, &desc) && make_maps(site, self);
}

tkr_shadow tkr_shadow_new_(tkr_site site, const tkr_shadow_desc *desc) {
    const size_t failures = failed_allocations();
    const tkr_shadow shadow = {.id = tkr_handle_new(&shadow_type)};
    struct shadow *self = tkr_ok(shadow) ? resolve(site, shadow) : NULL;
    if (self && build(site, self, desc ? *desc : (tkr_shadow_desc){0}) &&
        failed_allocations() == failures)
        return (tkr_shadow){shadow.id, self->provider.id};
    DISCARD(shadow);
    return (tkr_shadow){TKR_FAILED_ID, TKR_FAILED_ID};
}

bool tkr_shadow_set_direction_(tkr_site site, tkr_shadow shadow, vec3s direction) {
    struct shadow *self = resolve(site, shadow);
    if (!self || !ENSURE(tkr__is_finite(direction) && !glms_vec3_eq(direction, 0),
                         "tkr_shadow_set_direction: the direction is zero or not finite"))
        return false;
    self->light = (tkr_light){0};
    turn(self, direction);
    return true;
}

bool tkr_shadow_set_reach_(tkr_site site, tkr_shadow shadow, float first_reach, float reach) {
    struct shadow *self = resolve(site, shadow);
    return self && spread(site, "tkr_shadow_set_reach", self, first_reach, reach);
}

void tkr_shadow_invalidate_(tkr_site site, tkr_shadow shadow) {
    struct shadow *self = resolve(site, shadow);
    for (int i = 0; self && i < self->count; i++)
        self->cascades[i].is_outdated = true;
}

void tkr_shadow_invalidate_box_(tkr_site site, tkr_shadow shadow, tkr_box box) {
    struct shadow *self = resolve(site, shadow);
    if (!self || !ENSURE(!glms_vec3_isnan(box.min) && !glms_vec3_isnan(box.max),
                         "tkr_shadow_invalidate_box: the box holds NaN"))
        return;
    const bool is_empty = box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
    for (int i = 0; !is_empty && i < self->count; i++) {
        tkr_box *changes = &self->cascades[i].changes;
        tkr__box_include(changes, &box);
        self->cascades[i].is_outdated |= !tkr__is_finite(tkr__box_half_size(changes));
    }
}

tkr_shadow_info tkr_shadow_get_info_(tkr_site site, tkr_shadow shadow) {
    const struct shadow *self = resolve(site, shadow);
    if (!self)
        return (tkr_shadow_info){0};
    tkr_shadow_info info = {.direction = glms_vec3_negate(self->direction),
                            .resolution = self->resolution,
                            .cascades = self->count,
                            .redrawn = self->redrawn,
                            .map = tkr_target_get_depth(self->target)};
    for (int i = 0; i < self->count; i++)
        info.reaches[i] = self->cascades[i].wanted_reach;
    return info;
}

// ---- Drawing a cascade

// What one update draws, and from where.
struct shadow_pass {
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
static void place(tkr_site site, struct shadow *self, int index, const struct shadow_pass *pass) {
    struct cascade *cascade = &self->cascades[index];
    const float reach = cascade->wanted_reach;
    const float texel = 2 * reach / (float)self->resolution;
    const vec3s center = {{snap(glms_vec3_dot(pass->eye, pass->right), texel),
                           snap(glms_vec3_dot(pass->eye, pass->up), texel),
                           snap(glms_vec3_dot(pass->eye, self->direction), texel)}};
    // A tower or a hill far outside the box can cast into it.
    const float headroom = 2 * self->cascades[self->count - 1].wanted_reach;
    *cascade = (struct cascade){cascade->camera,     reach, reach, pass->eye, center, headroom,
                                .changes = EMPTY_BOX};

    static const char *const boxes[TKR_MAX_CASCADES] = {"boxes[0]", "boxes[1]", "boxes[2]",
                                                        "boxes[3]", "boxes[4]", "boxes[5]"};
    static const char *const depths[TKR_MAX_CASCADES] = {"depths[0]", "depths[1]", "depths[2]",
                                                         "depths[3]", "depths[4]", "depths[5]"};
    tkr_set(self->provider, boxes[index], center.x, center.y, center.z, reach);
    tkr_set(self->provider, depths[index], reach / (headroom + reach));
}

// Makes the cascade's camera see just that area of its map.
static void aim(tkr_site site, const struct shadow *self, const struct cascade *cascade,
                tkr_rect area, const struct shadow_pass *pass) {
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
                      struct shadow_pass *pass) {
    const struct cascade *cascade = &self->cascades[index];
    ASSERT(cascade->reach > 0);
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

static void redraw(tkr_site site, struct shadow *self, int index, struct shadow_pass *pass) {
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
    const vec3s half = tkr__box_half_size(box);
    const float middle = glms_vec3_dot(glms_vec3_add(box->min, half), axis) - center;
    const float spread = glms_vec3_dot(half, glms_vec3_abs(axis));
    const float size = (float)self->resolution;
    const float low = floorf(size * (1 + (middle - spread) / cascade->reach) / 2) - 1;
    const float high = ceilf(size * (1 + (middle + spread) / cascade->reach) / 2) + 1;
    const int first = (int)fminf(fmaxf(low, 0), size);
    return (struct texel_run){first, (int)fmaxf(fminf(high, size), 0) - first};
}

// False if the changes lie outside it.
static bool patch(tkr_site site, struct shadow *self, int index, struct shadow_pass *pass) {
    struct cascade *cascade = &self->cascades[index];
    const struct texel_run columns = changed_texels(self, cascade, pass->right, cascade->center.x);
    const struct texel_run rows =
        changed_texels(self, cascade, glms_vec3_negate(pass->up), -cascade->center.y);
    cascade->changes = EMPTY_BOX;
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
static void redraw_needed(tkr_site site, struct shadow *self, struct shadow_pass *pass) {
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
        if (!tkr__box_is_empty(&self->cascades[i].changes) && patch(site, self, i, pass))
            break;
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

void tkr_shadow_update_with_(tkr_site site, tkr_shadow shadow, const tkr_provider *providers,
                             size_t count) {
    struct shadow *self = resolve(site, shadow);
    if (!self ||
        !ENSURE(providers && count > 0 && count <= MOST_PROVIDERS,
                "tkr_shadow_update: give what casts, and then a camera and up to %d other extras",
                MOST_PROVIDERS - 2))
        return;
    struct shadow_pass pass = {.drawable = providers[0],
                               .viewer = find_camera(site, providers, count)};
    if ((!pass.viewer.id && has_failed(providers, count)) ||
        !ENSURE(pass.viewer.id, "tkr_shadow_update: there is no live tkr_camera among the extras; "
                                "give the one that the scene is seen with"))
        return;
    memcpy(pass.extra, providers + 1, (count - 1) * sizeof *providers);
    pass.extra[count - 1] = self->blank;
    pass.extra_count = count + 1;
    if (tkr_ok(self->light))
        follow_light(site, self);
    const float nearby =
        fminf(self->cascades[0].wanted_reach, self->cascades[self->count - 1].wanted_reach / 4);
    pass.eye = tkr__shadow_focus(site, pass.viewer, pass.drawable, nearby);
    pass.rotation = tkr_rotation_towards(glms_vec3_negate(self->direction), GLMS_YUP);
    pass.right = glms_quat_rotatev(pass.rotation, GLMS_XUP);
    pass.up = glms_quat_rotatev(pass.rotation, GLMS_YUP);

    redraw_needed(site, self, &pass);
    tkr_set(self->provider, "right", pass.right);
    tkr_set(self->provider, "up", pass.up);
    tkr_set(self->provider, "direction", self->direction);
    tkr_set(self->provider, "count", self->count);
}

// The list has only the shadow's provider, by which its handle is found.
void tkr_shadow_update_list_(tkr_site site, const tkr_provider *providers, size_t count) {
    if (!ENSURE(providers && count > 0, "tkr_shadow_update: nothing was given"))
        return;
    tkr_shadow shadow = {0};
    while ((shadow.id = tkr_handle_next(&shadow_type, shadow.id)))
        if (resolve(site, shadow)->provider.id == providers[0].id)
            break;
    if (!shadow.id)
        shadow.id = providers[0].id; // to be told what is wrong with it
    tkr_shadow_update_with(shadow, providers + 1, count - 1);
}
