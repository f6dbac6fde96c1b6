// Flying keeps no state: it goes on from the camera's own position and rotation.
#include "app/controllers/controller.h"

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

    // Unlike the way ahead, the right hand tells the yaw even when looking straight down.
    const vec3s ahead = glms_quat_rotatev(rotation, (vec3s){{0, 0, -1}});
    const vec3s right = glms_quat_rotatev(rotation, GLMS_XUP);
    const float pitch = atan2f(ahead.y, hypotf(ahead.x, ahead.z));
    const float yaw = atan2f(-right.z, right.x);
    return tkr_rotation_from_euler(0, clamp_pitch(pitch - turn.y), yaw - turn.x);
}

static vec3s step(tkr_site site, const tkr_fly *fly, versors rotation) {
    const vec3s wish = {{axis(site, TKR_KEY_D, TKR_KEY_A), 0, axis(site, TKR_KEY_S, TKR_KEY_W)}};
    vec3s direction = glms_quat_rotatev(rotation, wish);
    direction.y += axis(site, TKR_KEY_E, TKR_KEY_Q);
    const bool hurries =
        tkr_key_held_(site, TKR_KEY_LEFT_SHIFT) || tkr_key_held_(site, TKR_KEY_RIGHT_SHIFT);
    const float speed = or_default(fly->speed, default_speed) * (hurries ? shift_factor : 1);
    // Two keys are no faster than one.
    const float length = fmaxf(glms_vec3_norm(direction), 1);
    return glms_vec3_scale(direction, speed * tkr_get_time_step() / length);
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
