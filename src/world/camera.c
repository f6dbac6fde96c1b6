// Cameras: the matrices that they compute, and the calls that make, place and read them.
#include "world/camera.h"

#include "base/message.h"
#include "gpu/target/target.h"
#include "math/transform.h"
#include "world/transform.h"

#include <tukor/draw.h>
#include <tukor/lod.h>

#include <limits.h>

// ---- What a camera computes

struct view tkr__view;

void tkr__view_follow_viewport(void) {
    const struct view old = tkr__view;
    tkr__target_begin_draw(&tkr__view.width, &tkr__view.height);
    tkr__state.viewport[0] = tkr__view.width;
    tkr__state.viewport[1] = tkr__view.height;
    if (tkr__view.width != old.width || tkr__view.height != old.height)
        tkr__view_mark_changed();
}

void tkr__view_refresh(void) {
    tkr__compose_world_matrices();
    tkr__view_follow_viewport();
}

static const struct matrix *parent_matrix(const struct camera *camera) {
    const uint32_t row = tkr__object_peek(camera->parent);
    return row == NO_ROW ? NULL : tkr__current_world_matrix(row);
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
        const bool is_infinite = isinf(lens->z_far); // these are then the limits of the formulas
        matrix.m22 = is_infinite ? -1 : (lens->z_near + lens->z_far) / depth;
        matrix.m32 = is_infinite ? -2 * lens->z_near : 2 * lens->z_near * lens->z_far / depth;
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

static mat4s compute_matrix(const struct camera *camera, tkr_camera_matrix which) {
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
    if (camera->parent)
        parent_matrix(camera); // marks the view as changed if the parent has moved
    const stamp computed_at = camera->matrices[which].computed_at;
    if (tkr__view.changed_at > computed_at || camera->changed_at > computed_at) {
        const mat4s matrix = compute_matrix(camera, which);
        tkr__matrix_store(&camera->matrices[which].matrix, &matrix);
        camera->matrices[which].computed_at = tkr__tick();
    }
    return &camera->matrices[which].matrix;
}

// The members that follow those of tkr_camera_matrix.
enum {
    POSITION = CAMERA_MATRIX_COUNT,
    VIEW_INVERSE,
    PROJ_INVERSE,
    RIGHT,
    UP,
    AHEAD,
};

static const struct computed_member computed[] = {
    {"viewProjMatrix", "mat4"},
    {"viewProjMatrixInverse", "mat4"},
    {"viewMatrix", "mat4"},
    {"projMatrix", "mat4"},
    {"rayDirMatrix", "mat4"},
    [POSITION] = {"position", "vec4"},
    [VIEW_INVERSE] = {"viewMatrixInverse", "mat4", COMPUTED_LAST},
    [PROJ_INVERSE] = {"projMatrixInverse", "mat4", COMPUTED_LAST},
    [RIGHT] = {"right", "vec4", COMPUTED_LAST},
    [UP] = {"up", "vec4", COMPUTED_LAST},
    [AHEAD] = {"ahead", "vec4", COMPUTED_LAST},
};

static vec4s compute_vector(const struct camera *camera, size_t member) {
    if (member == POSITION)
        return glms_vec4(tkr__camera_world_position(camera), 1);
    const vec4s axis = view_inverse(camera).col[member - RIGHT];
    return member == AHEAD ? glms_vec4_negate(axis) : axis;
}

static void compute(const struct provider_ref *ref, size_t member, float value[16]) {
    struct camera *camera = (struct camera *)ref->provider;
    if (member < CAMERA_MATRIX_COUNT) {
        memcpy(value, tkr__camera_matrix(camera, (tkr_camera_matrix)member), sizeof(struct matrix));
    } else if (member == VIEW_INVERSE || member == PROJ_INVERSE) {
        const mat4s inverse = member == VIEW_INVERSE ? view_inverse(camera)
                                                     : glms_mat4_inv(projection(&camera->lens));
        memcpy(value, inverse.raw, sizeof inverse.raw);
    } else {
        const vec4s vector = compute_vector(camera, member);
        memcpy(value, vector.raw, sizeof vector.raw);
    }
}

// ---- Making and placing

// NULL, with a message, for a bad handle.
static struct camera *resolve_to_change(tkr_camera handle) {
    struct camera *camera = tkr__camera_resolve(handle);
    if (camera)
        camera->changed_at = tkr__shared_values_changed_at = tkr__now();
    return camera;
}

static bool is_valid(const tkr_lens *lens) {
    if (!REQUIRE(lens, "lens is NULL") ||
        !REQUIRE(lens->aspect >= 0 && isfinite(lens->aspect),
                 "the aspect is %g; it must be positive, or 0 to follow the viewport",
                 lens->aspect) ||
        !REQUIRE(lens->z_near < lens->z_far &&
                     (!lens->orthographic || isfinite(lens->z_far - lens->z_near)),
                 "near (%g) must be less than far (%g), and both finite, except that far may be "
                 "INFINITY under perspective",
                 lens->z_near, lens->z_far))
        return false;
    if (lens->orthographic)
        return REQUIRE(lens->height > 0 && isfinite(lens->height),
                       "the height is %g; it must be positive", lens->height);
    return REQUIRE(lens->z_near > 0, "near is %g; under perspective it must be above 0",
                   lens->z_near) &&
           REQUIRE(lens->fov_y > 0 && lens->fov_y < GLM_PIf,
                   "the field of view is %g; it is in radians, between 0 and pi, so write "
                   "glm_rad(60) for 60 degrees",
                   lens->fov_y);
}

static tkr_camera new_camera(const tkr_lens *lens) {
    static const struct provider_class class = {
        .resource = {KIND_CAMERA, tkr__provider_free},
        .kind = TKR_PROVIDER_CAMERA,
        .gathers_all = true,
        .computed = computed,
        .computed_count = COUNT_OF(computed),
        .compute = compute,
    };
    struct camera *camera =
        is_valid(lens) ? tkr__provider_new(sizeof *camera, &class, "camera") : NULL;
    if (camera) {
        camera->lens = *lens;
        camera->rotation[3] = 1;
        camera->changed_at = tkr__now();
        camera->lowest_layer = INT_MIN;
        camera->highest_layer = INT_MAX;
    }
    return (tkr_camera){tkr__publish((struct resource *)camera)};
}

tkr_camera tkr_camera_perspective_(tkr_site site, float fov_y_radians, float z_near, float z_far) {
    const tkr_lens lens = {.fov_y = fov_y_radians, .z_near = z_near, .z_far = z_far};
    return ENTER(site) ? new_camera(&lens) : (tkr_camera){FAILED_ID};
}

tkr_camera tkr_camera_orthographic_(tkr_site site, float height, float z_near, float z_far) {
    const tkr_lens lens = {
        .orthographic = true, .height = height, .z_near = z_near, .z_far = z_far};
    return ENTER(site) ? new_camera(&lens) : (tkr_camera){FAILED_ID};
}

bool tkr_camera_set_lens_(tkr_site site, tkr_camera camera, const tkr_lens *lens) {
    struct camera *self = ENTER(site) ? resolve_to_change(camera) : NULL;
    if (!self || !is_valid(lens))
        return false;
    self->lens = *lens;
    return true;
}

tkr_lens tkr_camera_get_lens_(tkr_site site, tkr_camera camera) {
    const struct camera *self = ENTER_QUERY(site) ? tkr__camera_resolve(camera) : NULL;
    return self ? self->lens : (tkr_lens){0};
}

void tkr_camera_look_at_(tkr_site site, tkr_camera camera, vec3s eye, vec3s target) {
    struct camera *self = ENTER(site) ? resolve_to_change(camera) : NULL;
    const vec3s direction = glms_vec3_sub(target, eye);
    if (!self || !REQUIRE(tkr__is_finite(direction), "the eye or the target is not finite") ||
        !REQUIRE(!glms_vec3_eqv(eye, target),
                 "the eye is at the target, so there is no direction to look in"))
        return;
    const versors rotation = tkr_rotation_towards(direction, GLMS_YUP);
    memcpy(self->rotation, rotation.raw, sizeof self->rotation);
    self->position = eye;
}

void tkr_camera_set_position_(tkr_site site, tkr_camera camera, vec3s position) {
    struct camera *self = ENTER(site) ? resolve_to_change(camera) : NULL;
    if (self && REQUIRE(tkr__is_finite(position), "the position is not finite"))
        self->position = position;
}

void tkr_camera_set_rotation_(tkr_site site, tkr_camera camera, versors rotation) {
    struct camera *self = ENTER(site) ? resolve_to_change(camera) : NULL;
    if (self && REQUIRE(tkr__is_rotation(rotation), "the quaternion is zero or not finite"))
        memcpy(self->rotation, rotation.raw, sizeof self->rotation);
}

vec3s tkr_camera_get_position_(tkr_site site, tkr_camera camera) {
    const struct camera *self = ENTER_QUERY(site) ? tkr__camera_resolve(camera) : NULL;
    return self ? self->position : GLMS_VEC3_ZERO;
}

versors tkr_camera_get_rotation_(tkr_site site, tkr_camera camera) {
    const struct camera *self = ENTER_QUERY(site) ? tkr__camera_resolve(camera) : NULL;
    versors rotation = glms_quat_identity();
    if (self)
        memcpy(rotation.raw, self->rotation, sizeof self->rotation);
    return rotation;
}

void tkr_camera_set_parent_(tkr_site site, tkr_camera camera, tkr_object parent) {
    struct camera *self = ENTER(site) ? resolve_to_change(camera) : NULL;
    if (self && tkr__accept_carrier(parent))
        self->parent = parent.id;
}

tkr_object tkr_camera_get_parent_(tkr_site site, tkr_camera camera) {
    const struct camera *self = ENTER_QUERY(site) ? tkr__camera_resolve(camera) : NULL;
    return (tkr_object){self && tkr__object_peek(self->parent) != NO_ROW ? self->parent : 0};
}

void tkr_camera_set_reordering_(tkr_site site, tkr_camera camera, bool allow) {
    struct camera *self = ENTER(site) ? tkr__camera_resolve(camera) : NULL;
    if (self)
        self->reordering = allow ? TKR_TOGGLE_ON : TKR_TOGGLE_OFF;
}

bool tkr_camera_set_layers_(tkr_site site, tkr_camera camera, int lowest, int highest) {
    struct camera *self = ENTER(site) ? tkr__camera_resolve(camera) : NULL;
    if (!self || !REQUIRE(lowest <= highest, "the lowest layer (%d) is above the highest (%d)",
                          lowest, highest))
        return false;
    self->lowest_layer = lowest;
    self->highest_layer = highest;
    return true;
}

void tkr_camera_set_detail_source_(tkr_site site, tkr_camera camera, tkr_camera source) {
    struct camera *self = ENTER(site) ? tkr__camera_resolve(camera) : NULL;
    if (self && (!source.id || tkr__camera_resolve(source)))
        self->detail_source = source.id;
}

// ---- Reading matrices, rays and screen positions

static struct camera *refreshed(tkr_camera handle) {
    struct camera *camera = tkr__camera_resolve(handle);
    if (camera)
        tkr__view_follow_viewport();
    return camera;
}

void tkr_camera_read_matrix_(tkr_site site, tkr_camera camera, tkr_camera_matrix which,
                             float matrix[4][4]) {
    static const struct matrix identity = {GLM_MAT4_IDENTITY_INIT};
    struct camera *self = ENTER_QUERY(site) ? refreshed(camera) : NULL;
    const bool can_read =
        self && REQUIRE(matrix, "matrix is NULL") &&
        REQUIRE((unsigned)which < CAMERA_MATRIX_COUNT, "%d is no tkr_camera_matrix", (int)which);
    if (matrix)
        memcpy(matrix, can_read ? tkr__camera_matrix(self, which) : &identity, sizeof identity);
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
    struct camera *self = ENTER_QUERY(site) ? refreshed(camera) : NULL;
    if (!self)
        return GLMS_VEC3_ZERO;
    const vec4s seen = glms_mat4_mulv(tkr__matrix_load(tkr__camera_matrix(self, TKR_CAMERA_VIEW)),
                                      glms_vec4(point, 1));
    const vec4s clip =
        glms_mat4_mulv(tkr__matrix_load(tkr__camera_matrix(self, TKR_CAMERA_PROJ)), seen);
    const float w = clip.w != 0 ? clip.w : FLT_EPSILON;
    return (vec3s){{(clip.x / w + 1) / 2 * (float)tkr__view.width,
                    (1 - clip.y / w) / 2 * (float)tkr__view.height, -seen.z}};
}
