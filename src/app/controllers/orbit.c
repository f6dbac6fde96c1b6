// The rotation comes straight from the two angles. With no up vector to cross the view with, the
// poles are like any other place.
#include "app/controllers/controller.h"

static const float default_distance = 5;
static const float zoom_per_notch = 0.9f;

static bool is_valid(const tkr_orbit *orbit) {
    return REQUIRE(orbit, "orbit is NULL") && is_valid_button(orbit->button) &&
           REQUIRE(tkr__is_finite(orbit->target) &&
                       isfinite(orbit->yaw + orbit->pitch + orbit->sensitivity + orbit->distance +
                                orbit->min_distance),
                   "one of the orbit's numbers is not finite") &&
           REQUIRE(orbit->distance >= 0, "the distance is %g; it cannot be negative",
                   orbit->distance) &&
           REQUIRE(orbit->min_distance >= 0 &&
                       or_default(orbit->max_distance, INFINITY) >= orbit->min_distance,
                   "min_distance (%g) must lie between 0 and max_distance (%g)",
                   orbit->min_distance, orbit->max_distance);
}

static versors rotation_of(const tkr_orbit *orbit) {
    return tkr_rotation_from_euler(0, -clamp_pitch(orbit->pitch), orbit->yaw);
}

static void turn(tkr_site site, tkr_orbit *orbit) {
    const vec2s drag = in_viewport_heights(site, tkr_get_drag_(site, orbit->button));
    const float sensitivity = or_default(orbit->sensitivity, GLM_PIf);
    orbit->yaw -= drag.x * sensitivity;
    orbit->pitch = clamp_pitch(orbit->pitch + drag.y * sensitivity);
}

// What is at the target's depth stays under the cursor.
static void pan(tkr_site site, tkr_orbit *orbit, const tkr_lens *lens) {
    vec2s pixels = GLMS_VEC2_ZERO_INIT;
    for (tkr_button button = TKR_BUTTON_RIGHT; button <= TKR_BUTTON_MIDDLE; button++)
        if (button != orbit->button && glms_vec2_eq(pixels, 0))
            pixels = tkr_get_drag_(site, button);
    const float height =
        lens->orthographic ? lens->height : 2 * orbit->distance * tanf(lens->fov_y / 2);
    const vec2s drag = glms_vec2_scale(in_viewport_heights(site, pixels), height);
    const vec3s shift = glms_quat_rotatev(rotation_of(orbit), (vec3s){{-drag.x, drag.y, 0}});
    orbit->target = glms_vec3_add(orbit->target, shift);
}

static void zoom(tkr_orbit *orbit, tkr_lens *lens) {
    const float notches = tkr_get_wheel().y;
    if (notches == 0)
        return;
    const float factor = powf(zoom_per_notch, notches);
    if (lens->orthographic) {
        lens->height = glm_clamp(lens->height * factor, 1e-6f, 1e9f);
        return;
    }
    // A distance that the program set beyond a limit makes no jump.
    const float nearest = fminf(or_default(orbit->min_distance, lens->z_near), orbit->distance);
    const float furthest = fmaxf(or_default(orbit->max_distance, lens->z_far), orbit->distance);
    orbit->distance = glm_clamp(orbit->distance * factor, nearest, fminf(furthest, 1e30f));
}

static void place(tkr_site site, const tkr_orbit *orbit, tkr_camera camera) {
    const versors rotation = rotation_of(orbit);
    const vec3s offset = glms_quat_rotatev(rotation, (vec3s){{0, 0, orbit->distance}});
    tkr_camera_set_rotation_(site, camera, rotation);
    tkr_camera_set_position_(site, camera, glms_vec3_add(orbit->target, offset));
}

void tkr_orbit_update_(tkr_site site, tkr_orbit *orbit, tkr_camera camera) {
    struct camera *self = ENTER(site) ? tkr__camera_resolve(camera) : NULL;
    if (!self || !is_valid(orbit))
        return;
    orbit->distance = or_default(orbit->distance, default_distance);
    if (!orbit->ignore_input) {
        turn(site, orbit);
        pan(site, orbit, &self->lens);
        zoom(orbit, &self->lens);
    }
    place(site, orbit, camera);
}

void tkr_orbit_fit_(tkr_site site, tkr_orbit *orbit, tkr_camera camera, vec3s min, vec3s max) {
    struct camera *self = ENTER(site) ? tkr__camera_resolve(camera) : NULL;
    const float radius = or_default(glms_vec3_distance(min, max) / 2, 1);
    if (!self || !is_valid(orbit) || !REQUIRE(isfinite(radius), "the box is not finite"))
        return;
    const tkr_rect viewport = tkr_get_viewport_(site);
    const float aspect = fmaxf((float)viewport.width, 1) / fmaxf((float)viewport.height, 1);
    const float narrowing = fminf(or_default(self->lens.aspect, aspect), 1);
    orbit->target = glms_vec3_center(min, max);
    if (self->lens.orthographic) {
        self->lens.height = 2 * radius / narrowing;
        orbit->distance = radius + fmaxf(self->lens.z_near, 0);
    } else {
        orbit->distance = radius / sinf(atanf(narrowing * tanf(self->lens.fov_y / 2)));
    }
    place(site, orbit, camera);
}
