// Finds what to look at in a loaded scene, and from where.
#include "cli/view_scene.h"

#include "math/box.h"

object_list list_objects(tkr_scene scene) {
    object_list objects = {0};
    const size_t count = tkr_scene_get_objects(scene, NULL, 0);
    if (count > 0 && ARRAY_RESERVE(&objects, count))
        objects.count = tkr_scene_get_objects(scene, objects.items, count);
    return objects;
}

// An object with no meshes has a point for its box, and the root of a model is often far from it.
tkr_box scene_bounds(tkr_scene scene) {
    object_list objects = list_objects(scene);
    tkr_box all = EMPTY_BOX;
    ARRAY_EACH (const tkr_object, object, &objects) {
        const tkr_box box = tkr_object_get_bounds(*object);
        if (isnormal(glms_vec3_distance(box.min, box.max)))
            tkr__box_include(&all, &box);
    }
    ARRAY_FREE(&objects);
    return tkr__box_is_empty(&all) ? (tkr_box){0} : all;
}

bool scene_has_lights(tkr_scene scene) {
    tkr_provider child = {0};
    for (size_t i = 0; tkr_child_at(scene, i, &child); i++)
        if (tkr_get_kind(child) == TKR_PROVIDER_LIGHT)
            return true;
    return false;
}

tkr_camera copy_view(tkr_camera original, tkr_box bounds, tkr_orbit *orbit) {
    const tkr_lens lens = tkr_camera_get_lens(original);
    const mat4s to_world = glms_mat4_inv(tkr_camera_get_matrix(original, TKR_CAMERA_VIEW));
    const vec3s position = glms_vec3(to_world.col[3]);
    const vec3s behind = glms_vec3(to_world.col[2]);
    const tkr_camera camera = tkr_camera_perspective(1, 1, 2);
    tkr_camera_set_lens(camera, &lens);
    tkr_camera_set_position(camera, position);
    tkr_camera_set_rotation(camera, glms_mat4_quat(to_world));

    // The orbit turns about the point of the view that is as far off as the middle of the scene.
    const float depth = glms_vec3_dot(glms_vec3_sub(position, tkr__box_center(&bounds)), behind);
    orbit->distance = fmaxf(depth, fmaxf(10 * lens.z_near, 1e-2F));
    orbit->target = glms_vec3_sub(position, glms_vec3_scale(behind, orbit->distance));
    orbit->yaw = atan2f(behind.x, behind.z);
    orbit->pitch = asinf(glm_clamp(behind.y, -1, 1));
    return camera;
}
