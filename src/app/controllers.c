// Moves a camera with the mouse and the keyboard: in an orbit around a target, or flying freely.
#include "base/message.h"
#include "math/vector.h"
#include "world/camera.h"

#include <tukor/controllers.h>
#include <tukor/target.h>
#include <tukor/transform.h>

static float or_default(float value, float fallback) {
    return value != 0 ? value : fallback;
}

static bool is_valid_button(tkr_button button) {
    return REQUIRE((unsigned)button <= TKR_BUTTON_FORWARD, "%d is no tkr_button", (int)button);
}

// Measured so, a drag does the same in a window of any size, on any monitor.
static vec2s in_viewport_heights(tkr_site site, vec2s pixels) {
    const int height = tkr_get_viewport_(site).height;
    return glms_vec2_divs(pixels, height > 0 ? (float)height : 1);
}

static float clamp_pitch(float pitch) {
    return glm_clamp(pitch, -GLM_PI_2f, GLM_PI_2f);
}

// ---- Orbiting

static const float default_distance = 5;
static const float zoom_per_notch = 0.9f;

static bool is_valid_orbit(const tkr_orbit *orbit) {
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

// The rotation comes straight from the two angles. With no up vector to cross the view with, the
// poles are like any other place.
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
    const float factor = powf(zoom_per_notch, tkr_get_wheel().y) / tkr_get_pinch();
    if (factor == 1)
        return;
    if (lens->orthographic) {
        lens->height = glm_clamp(lens->height * factor, 1e-6f, 1e9f);
        return;
    }
    // A distance that the program set beyond a limit makes no jump.
    const float nearest = fminf(or_default(orbit->min_distance, lens->z_near), orbit->distance);
    const float furthest = fmaxf(or_default(orbit->max_distance, lens->z_far), orbit->distance);
    orbit->distance = glm_clamp(orbit->distance * factor, nearest, fminf(furthest, 1e30f));
}

static void place_camera(tkr_site site, const tkr_orbit *orbit, tkr_camera camera) {
    const versors rotation = rotation_of(orbit);
    const vec3s offset = glms_quat_rotatev(rotation, (vec3s){{0, 0, orbit->distance}});
    tkr_camera_set_rotation_(site, camera, rotation);
    tkr_camera_set_position_(site, camera, glms_vec3_add(orbit->target, offset));
}

void tkr_orbit_update_(tkr_site site, tkr_orbit *orbit, tkr_camera camera) {
    struct camera *self = ENTER(site) ? tkr__camera_resolve(camera) : NULL;
    if (!self || !is_valid_orbit(orbit))
        return;
    orbit->distance = or_default(orbit->distance, default_distance);
    if (!orbit->ignore_input) {
        turn(site, orbit);
        pan(site, orbit, &self->lens);
        zoom(orbit, &self->lens);
    }
    place_camera(site, orbit, camera);
}

void tkr_orbit_fit_(tkr_site site, tkr_orbit *orbit, tkr_camera camera, vec3s min, vec3s max) {
    struct camera *self = ENTER(site) ? tkr__camera_resolve(camera) : NULL;
    const float radius = or_default(glms_vec3_distance(min, max) / 2, 1);
    if (!self || !is_valid_orbit(orbit) || !REQUIRE(isfinite(radius), "the box is not finite"))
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
    place_camera(site, orbit, camera);
}

// ---- Flying keeps no state: it goes on from the camera's own position and rotation.

static const float default_speed = 5;
static const float shift_factor = 4;

static float axis(tkr_site site, tkr_key positive, tkr_key negative) {
    return (float)(tkr_key_held_(site, positive) - tkr_key_held_(site, negative));
}

static versors look(tkr_site site, const tkr_fly *fly, versors rotation) {
    const vec2s pixels =
        fly->always_look ? tkr_get_cursor_motion() : tkr_get_drag_(site, fly->button);
    if (glms_vec2_eq(pixels, 0))
        return rotation;
    const vec2s turn =
        glms_vec2_scale(in_viewport_heights(site, pixels), or_default(fly->sensitivity, GLM_PI_2f));

    // Unlike the forward vector, the right vector tells the yaw even when looking straight down.
    const vec3s ahead = glms_quat_rotatev(rotation, (vec3s){{0, 0, -1}});
    const vec3s right = glms_quat_rotatev(rotation, GLMS_XUP);
    const float pitch = atan2f(ahead.y, hypotf(ahead.x, ahead.z));
    const float yaw = atan2f(-right.z, right.x);
    return tkr_rotation_from_euler(0, clamp_pitch(pitch - turn.y), yaw - turn.x);
}

static vec3s step(tkr_site site, const tkr_fly *fly, versors rotation) {
    const vec3s keys = {{axis(site, TKR_KEY_D, TKR_KEY_A), 0, axis(site, TKR_KEY_S, TKR_KEY_W)}};
    vec3s direction = glms_quat_rotatev(rotation, keys);
    direction.y += axis(site, TKR_KEY_E, TKR_KEY_Q);
    const bool is_fast =
        tkr_key_held_(site, TKR_KEY_LEFT_SHIFT) || tkr_key_held_(site, TKR_KEY_RIGHT_SHIFT);
    const float speed = or_default(fly->speed, default_speed) * (is_fast ? shift_factor : 1);
    // Two keys are no faster than one.
    const float length = fmaxf(glms_vec3_norm(direction), 1);
    return glms_vec3_scale(direction, speed * tkr_get_real_time_step() / length);
}

void tkr_fly_update_(tkr_site site, const tkr_fly *fly, tkr_camera camera) {
    static const tkr_fly defaults = {0};
    fly = fly ? fly : &defaults;
    const struct camera *self = ENTER(site) ? tkr__camera_resolve(camera) : NULL;
    if (!self || !is_valid_button(fly->button) ||
        !REQUIRE(isfinite(fly->speed + fly->sensitivity),
                 "the speed or the sensitivity is not finite"))
        return;
    const versors rotation = look(site, fly, tkr_camera_get_rotation_(site, camera));
    tkr_camera_set_rotation_(site, camera, rotation);
    tkr_camera_set_position_(site, camera,
                             glms_vec3_add(self->position, step(site, fly, rotation)));
}
