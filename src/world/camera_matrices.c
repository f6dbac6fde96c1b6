// What a camera computes, and the calls that read it.
#include "world/camera.h"

#include "base/message.h"
#include "gpu/target/target.h"
#include "math/transform.h"
#include "world/transform.h"

struct view tkr__view;

void tkr__view_refresh(void) {
    tkr__update_world_matrices();
    tkr__target_begin_draw(&tkr__view.width, &tkr__view.height);
    tkr__view.changed_at = tkr__now();
}

static const struct matrix *parent_matrix(const struct camera *camera) {
    const uint32_t row = tkr__object_peek(camera->parent);
    return row == NO_ROW ? NULL : tkr__world_matrix(row);
}

vec3s tkr__camera_world_position(const struct camera *camera) {
    const struct matrix *parent = parent_matrix(camera);
    return parent ? glms_mat4_mulv3(tkr__matrix_load(parent), camera->position, 1)
                  : camera->position;
}

// The view matrix, less its translation.
static mat4s view_rotation(const struct camera *camera) {
    versors rotation;
    memcpy(rotation.raw, camera->rotation, sizeof camera->rotation);
    const struct matrix *parent = parent_matrix(camera);
    if (parent)
        rotation = glms_quat_mul(tkr__decompose(parent).rotation, rotation);
    return glms_mat4_transpose(glms_quat_mat4(glms_quat_normalize(rotation)));
}

static mat4s view(const struct camera *camera) {
    return glms_translate(view_rotation(camera),
                          glms_vec3_negate(tkr__camera_world_position(camera)));
}

static mat4s view_inverse(const struct camera *camera) {
    mat4s to_world = glms_mat4_transpose(view_rotation(camera));
    to_world.col[3] = glms_vec4(tkr__camera_world_position(camera), 1);
    return to_world;
}

// Written out, since cglm's conventions for depth and handedness can be changed by macros.
static mat4s projection(const tkr_lens *lens) {
    const float aspect =
        lens->aspect > 0 ? lens->aspect : (float)tkr__view.width / (float)tkr__view.height;
    const float depth = lens->z_near - lens->z_far;
    mat4s matrix = GLMS_MAT4_ZERO_INIT;
    matrix.m11 = lens->orthographic ? 2 / lens->height : 1 / tanf(lens->fov_y / 2);
    matrix.m00 = matrix.m11 / aspect;
    if (lens->orthographic) {
        matrix.m22 = 2 / depth;
        matrix.m32 = (lens->z_near + lens->z_far) / depth;
        matrix.m33 = 1;
    } else {
        matrix.m22 = (lens->z_near + lens->z_far) / depth;
        matrix.m32 = 2 * lens->z_near * lens->z_far / depth;
        matrix.m23 = -1;
    }
    return matrix;
}

static mat4s ray_directions(const struct camera *camera) {
    const mat4s to_world = glms_mat4_transpose(view_rotation(camera));
    if (!camera->lens.orthographic)
        return glms_mat4_mul(to_world, glms_mat4_inv(projection(&camera->lens)));
    mat4s parallel = GLMS_MAT4_ZERO_INIT;
    parallel.col[3] = glms_mat4_mulv(to_world, (vec4s){{0, 0, -1, 1}});
    return parallel;
}

static mat4s compute(const struct camera *camera, tkr_camera_matrix which) {
    switch (which) {
    case TKR_CAMERA_VIEW_PROJ:
        return glms_mat4_mul(projection(&camera->lens), view(camera));
    case TKR_CAMERA_VIEW_PROJ_INVERSE:
        return glms_mat4_mul(view_inverse(camera), glms_mat4_inv(projection(&camera->lens)));
    case TKR_CAMERA_VIEW:
        return view(camera);
    case TKR_CAMERA_PROJ:
        return projection(&camera->lens);
    default:
        return ray_directions(camera);
    }
}

const struct matrix *tkr__camera_matrix(struct camera *camera, tkr_camera_matrix which) {
    if (tkr__view.changed_at > camera->matrices[which].computed_at) {
        const mat4s matrix = compute(camera, which);
        tkr__matrix_store(&camera->matrices[which].matrix, &matrix);
        camera->matrices[which].computed_at = tkr__tick();
    }
    return &camera->matrices[which].matrix;
}

static struct camera *refreshed(tkr_camera handle) {
    struct camera *camera = tkr__camera_resolve(handle);
    if (camera)
        tkr__view_refresh();
    return camera;
}

void tkr_camera_read_matrix_(tkr_site site, tkr_camera camera, tkr_camera_matrix which,
                             float matrix[4][4]) {
    static const struct matrix identity = {GLM_MAT4_IDENTITY_INIT};
    struct camera *self = ENTER_QUERY(site) ? refreshed(camera) : NULL;
    const bool is_valid =
        self && REQUIRE(matrix, "matrix is NULL") &&
        REQUIRE((unsigned)which < CAMERA_MATRIX_COUNT, "%d is no tkr_camera_matrix", (int)which);
    if (matrix)
        memcpy(matrix, is_valid ? tkr__camera_matrix(self, which) : &identity, sizeof identity);
}

tkr_ray tkr_camera_ray_(tkr_site site, tkr_camera camera, vec2s point) {
    const struct camera *self = ENTER_QUERY(site) ? refreshed(camera) : NULL;
    if (!self || !REQUIRE(isfinite(point.x + point.y), "the point is not finite"))
        return (tkr_ray){.direction = {{0, 0, -1}}};
    const mat4s lens = projection(&self->lens);
    const float x = (2 * point.x / (float)tkr__view.width - 1) / lens.m00;
    const float y = (1 - 2 * point.y / (float)tkr__view.height) / lens.m11;
    const float z_near = self->lens.z_near;
    const vec3s direction = self->lens.orthographic ? (vec3s){{0, 0, -1}} : (vec3s){{x, y, -1}};
    const vec3s origin =
        self->lens.orthographic ? (vec3s){{x, y, -z_near}} : glms_vec3_scale(direction, z_near);
    const mat4s to_world = view_inverse(self);
    return (tkr_ray){glms_mat4_mulv3(to_world, origin, 1),
                     glms_vec3_normalize(glms_mat4_mulv3(to_world, direction, 0))};
}

vec3s tkr_camera_project_(tkr_site site, tkr_camera camera, vec3s point) {
    const struct camera *self = ENTER_QUERY(site) ? refreshed(camera) : NULL;
    if (!self)
        return GLMS_VEC3_ZERO;
    const vec4s seen = glms_mat4_mulv(view(self), glms_vec4(point, 1));
    const vec4s clip = glms_mat4_mulv(projection(&self->lens), seen);
    const float w = clip.w != 0 ? clip.w : FLT_EPSILON;
    return (vec3s){{(clip.x / w + 1) / 2 * (float)tkr__view.width,
                    (1 - clip.y / w) / 2 * (float)tkr__view.height, -seen.z}};
}
