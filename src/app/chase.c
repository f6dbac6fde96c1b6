// A camera that trails behind an object.
#include "base/message.h"
#include "math/vector.h"
#include "world/camera.h"
#include "world/object.h"

#include <tukor/collider.h>
#include <tukor/controllers.h>
#include <tukor/object.h>
#include <tukor/transform.h>

static const vec3s default_offset = {{0, 2, 6}};
static const float default_lag = 0.25F;

static bool is_valid(const tkr_chase *chase) {
    return REQUIRE(chase, "chase is NULL") && tkr__object_resolve(chase->target.id) != NO_ROW &&
           REQUIRE(tkr__is_finite(chase->offset) && tkr__is_finite(chase->aim) &&
                       tkr__is_finite(chase->position) && tkr__is_finite(chase->goal) &&
                       isfinite(chase->lag) && isfinite(chase->clearance),
                   "one of the chase's numbers is not finite") &&
           REQUIRE(chase->lag >= 0, "the lag is %g; it cannot be negative", chase->lag) &&
           REQUIRE(chase->clearance >= 0, "the clearance is %g; it cannot be negative",
                   chase->clearance);
}

// From the space in which the camera is placed to the world.
static mat4s matrix_of_parent(tkr_site site, const struct camera *camera) {
    return tkr__object_peek(camera->parent) == NO_ROW
               ? glms_mat4_identity()
               : tkr_object_get_world_matrix_(site, (tkr_object){camera->parent});
}

// The rotation that the offsets get.
static versors rotation_of_offsets(const tkr_chase *chase, const mat4s *target) {
    if (chase->ignore_rotation)
        return glms_quat_identity();
    const vec3s up = tkr__normalize_or(glms_vec3(target->col[1]), GLMS_YUP);
    const vec3s back = tkr__normalize_or(glms_vec3(target->col[2]), GLMS_ZUP);
    if (chase->follow_tilt)
        return tkr_rotation_towards(glms_vec3_negate(back), up);
    // A target that points straight up or down has its top towards where it came from.
    const vec3s level = hypotf(back.x, back.z) > 1e-4F ? back : glms_vec3_scale(up, -back.y);
    return tkr_rotation_from_euler(0, 0, atan2f(level.x, level.z));
}

// Solves position' = (goal - position) / lag exactly, for a goal that has moved at an even speed
// since the last update. Mixing by a fixed share would trail further at some frame rates.
static vec3s approach(const tkr_chase *chase, vec3s goal) {
    const float lags = tkr_get_time_step() / (chase->lag > 0 ? chase->lag : default_lag);
    const float motion_left = lags > 0 ? -expm1f(-lags) / lags : 1;
    const vec3s gap = glms_vec3_scale(glms_vec3_sub(chase->position, chase->goal), expf(-lags));
    return glms_vec3_muladds(glms_vec3_sub(chase->goal, goal), motion_left,
                             glms_vec3_add(goal, gap));
}

// Returns the share of a way in the world that no collider blocks. Where the way starts nearer to a
// wall than the clearance, a smaller one must do.
static float free_share(tkr_site site, const tkr_chase *chase, tkr_ray way) {
    const tkr_scene scene = tkr_object_get_scene_(site, chase->target);
    const float length = glms_vec3_norm(way.direction);
    if (!scene.id || !tkr__is_finite(way.origin) || !(length > 0 && length < INFINITY))
        return 1;
    const tkr_cast_options options = {chase->target, length, chase->ignored_layers};
    for (int halvings = 0; halvings < 6; halvings++) {
        const float radius = ldexpf(chase->clearance, -halvings);
        const float distance = tkr_scene_cast_sphere_(site, scene, way, radius, &options).distance;
        if (distance > 0)
            return fminf(distance / length, 1);
    }
    return 1;
}

void tkr_chase_update_(tkr_site site, tkr_chase *chase, tkr_camera camera) {
    const struct camera *self = ENTER(site) ? tkr__camera_resolve(camera) : NULL;
    if (!self || !is_valid(chase))
        return;
    const mat4s parent = matrix_of_parent(site, self);
    const mat4s target =
        glms_mat4_mul(glms_mat4_inv(parent), tkr_object_get_world_matrix_(site, chase->target));
    const vec3s origin = glms_vec3(target.col[3]);
    const versors rotation = rotation_of_offsets(chase, &target);
    const vec3s offset = glms_vec3_eq(chase->offset, 0) ? default_offset : chase->offset;
    const vec3s goal = glms_vec3_add(origin, glms_quat_rotatev(rotation, offset));
    const vec3s aim = glms_vec3_add(origin, glms_quat_rotatev(rotation, chase->aim));
    chase->position = chase->has_started ? approach(chase, goal) : goal;
    chase->goal = goal;
    chase->has_started = true;

    // Seen from straight above, the target's front is at the top of the picture.
    const bool is_overhead = offset.x == chase->aim.x && offset.z == chase->aim.z;
    const vec3s top = glms_quat_rotatev(rotation, is_overhead ? (vec3s){{0, 0, -1}} : GLMS_YUP);
    const vec3s ahead = glms_vec3_sub(aim, chase->position);
    if (chase->clearance > 0) {
        const tkr_ray way = {glms_mat4_mulv3(parent, aim, 1),
                             glms_mat4_mulv3(parent, glms_vec3_negate(ahead), 0)};
        chase->position =
            glms_vec3_muladds(ahead, 1 - free_share(site, chase, way), chase->position);
    }
    tkr_camera_set_position_(site, camera, chase->position);
    tkr_camera_set_rotation_(site, camera, tkr_rotation_towards(ahead, top));
}
