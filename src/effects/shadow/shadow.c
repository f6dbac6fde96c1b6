// Making a shadow, and its settings.
#include "effects/shadow/state.h"

enum {
    LEAST_RESOLUTION = 64,
    REACH_STEPS = 4, // to each doubling
};

// ---- The handle

static void free_shadow(void *data) {
    const tkr_site site = "tukor";
    const struct shadow *self = data;
    if (tkr_ok(self->provider)) { // a scene may keep it
        tkr_set(self->provider, "count", 0);
        tkr_set(self->provider, "map", self->blank_map);
    }
    for (int i = 0; i < self->count; i++)
        DISCARD(self->cascades[i].camera);
    DISCARD(self->provider);
    DISCARD(self->blank);
    DISCARD(self->blank_map);
    DISCARD(self->target);
}

const tkr_handle_type tkr_effects_shadow_type = {"shadow", sizeof(struct shadow), free_shadow};

// ---- Settings

static void turn(struct shadow *self, vec3s travel) {
    const vec3s direction = direction_of(glms_vec3_negate(travel));
    if (glms_vec3_eqv(direction, self->direction))
        return;
    self->direction = direction;
    for (int i = 0; i < self->count; i++)
        self->cascades[i].reach = 0;
}

bool tkr_effects_shadow_follow_light(tkr_site site, struct shadow *self) {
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
        self->cascades[i].wanted_reach = exp2f(ceilf(exponent * REACH_STEPS - 1e-3F) / REACH_STEPS);
    }
    return true;
}

static bool is_valid(tkr_site site, const tkr_shadow_desc *desc) {
    return ENSURE(is_finite_vector(desc->direction),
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
        self->cascades[i].camera = camera;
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
    self->provider = tkr_effects_provider(site, "shadows[0]");
    self->blank = tkr_effects_provider(site, "shadows[0]");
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
    return (!desc.light.id || tkr_effects_shadow_follow_light(site, self)) &&
           spread(site, "tkr_shadow_new", self, desc.first_reach, desc.reach) &&
           make_cameras(site, self, &desc) && make_maps(site, self);
}

tkr_shadow tkr_shadow_new_(tkr_site site, const tkr_shadow_desc *desc) {
    const tkr_shadow shadow = {.id = tkr_handle_new(&tkr_effects_shadow_type)};
    struct shadow *self = tkr_ok(shadow) ? resolve(site, shadow) : NULL;
    if (self && build(site, self, desc ? *desc : (tkr_shadow_desc){0}))
        return (tkr_shadow){shadow.id, self->provider.id};
    DISCARD(shadow);
    return (tkr_shadow){TKR_FAILED_ID, TKR_FAILED_ID};
}

bool tkr_shadow_set_direction_(tkr_site site, tkr_shadow shadow, vec3s direction) {
    struct shadow *self = resolve(site, shadow);
    if (!self || !ENSURE(is_finite_vector(direction) && !is_zero_vector(direction),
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

static void note_changes(struct cascade *cascade, tkr_box box) {
    if (cascade->has_changes) {
        box.min = glms_vec3_minv(box.min, cascade->changes.min);
        box.max = glms_vec3_maxv(box.max, cascade->changes.max);
    }
    cascade->changes = box;
    cascade->has_changes = true;
    cascade->is_outdated |= !is_finite_vector(glms_vec3_sub(box.max, box.min));
}

void tkr_shadow_invalidate_box_(tkr_site site, tkr_shadow shadow, tkr_box box) {
    struct shadow *self = resolve(site, shadow);
    if (!self || !ENSURE(!glms_vec3_isnan(box.min) && !glms_vec3_isnan(box.max),
                         "tkr_shadow_invalidate_box: the box holds NaN"))
        return;
    const bool is_empty = box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
    for (int i = 0; !is_empty && i < self->count; i++)
        note_changes(&self->cascades[i], box);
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
