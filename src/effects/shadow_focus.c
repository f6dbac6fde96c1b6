// Finding how far in front of an orthographic camera the things are that it sees.
#include "effects/shadow_focus.h"

#include <stdlib.h>

enum {
    GRID_SIDE = 3, // rays
    MOST_DEPTHS = 32,
};

// Distances along the camera's view. Their median ignores a few stray objects, such as a bird.
struct depths {
    float items[MOST_DEPTHS]; // in rising order
    size_t count;
};

static void add_depth(struct depths *depths, tkr_ray axis, vec3s point) {
    const float depth = glms_vec3_dot(glms_vec3_sub(point, axis.origin), axis.direction);
    if (!isfinite(depth))
        return;
    ASSERT(depths->count < MOST_DEPTHS);
    size_t place = depths->count++;
    for (; place > 0 && depths->items[place - 1] > depth; place--)
        depths->items[place] = depths->items[place - 1];
    depths->items[place] = depth;
}

static void add_hits(tkr_site site, struct depths *depths, tkr_ray axis, tkr_camera camera,
                     tkr_provider drawable) {
    const mat4s to_world = tkr_camera_get_matrix(camera, TKR_CAMERA_VIEW_PROJ_INVERSE);
    for (int i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
        const div_t cell = div(i, GRID_SIDE);
        const vec3s on_near_plane = {{(float)(2 * cell.rem + 1) / (float)GRID_SIDE - 1,
                                      (float)(2 * cell.quot + 1) / (float)GRID_SIDE - 1, -1}};
        const tkr_ray ray = {glms_mat4_mulv3(to_world, on_near_plane, 1), axis.direction};
        if (!tkr__is_finite(ray.origin))
            continue;
        const tkr_hit hit = tkr_get_kind(drawable) == TKR_PROVIDER_SCENE
                                ? tkr_scene_pick((tkr_scene){drawable.id}, ray)
                                : tkr_object_pick((tkr_object){drawable.id}, ray);
        if (hit.object.id)
            add_depth(depths, axis, hit.point);
    }
}

// For when every ray has missed, or nothing is pickable.
static void add_objects(tkr_site site, struct depths *depths, tkr_ray axis, tkr_provider drawable) {
    tkr_object objects[MOST_DEPTHS] = {{drawable.id}};
    const size_t count = tkr_get_kind(drawable) == TKR_PROVIDER_SCENE
                             ? tkr_scene_get_objects((tkr_scene){drawable.id}, objects, MOST_DEPTHS)
                             : 1;
    for (size_t i = 0; i < count && i < MOST_DEPTHS; i++) {
        const tkr_box box = tkr_object_get_bounds(objects[i]);
        add_depth(depths, axis, glms_vec3_center(box.min, box.max));
    }
}

vec3s tkr__shadow_focus(tkr_site site, tkr_camera camera, tkr_provider drawable, float nearby) {
    // A camera may be mounted on an object, so its own position is not enough.
    const mat4s pose = glms_mat4_inv(tkr_camera_get_matrix(camera, TKR_CAMERA_VIEW));
    const tkr_ray axis = {glms_vec3(pose.col[3]),
                          tkr__normalize_or(glms_vec3_negate(glms_vec3(pose.col[2])), GLMS_YUP)};
    if (!tkr_camera_get_lens(camera).orthographic)
        return axis.origin;

    struct depths depths = {0};
    const tkr_provider_kind kind = tkr_get_kind(drawable);
    const bool has_objects = kind == TKR_PROVIDER_SCENE || kind == TKR_PROVIDER_OBJECT;
    if (has_objects)
        add_hits(site, &depths, axis, camera, drawable);
    if (has_objects && depths.count == 0)
        add_objects(site, &depths, axis, drawable);
    if (depths.count == 0)
        add_depth(&depths, axis, GLMS_VEC3_ZERO);
    const float depth = depths.items[depths.count / 2];
    return fabsf(depth) > nearby ? glms_vec3_muladds(axis.direction, depth, axis.origin)
                                 : axis.origin;
}
