// Making cameras and placing them.
#include "world/camera.h"

#include "base/message.h"
#include "world/table.h"

#include <tukor/draw.h>
#include <tukor/lod.h>

#include <limits.h>

// In the order of tkr_camera_matrix, and then the position.
static const struct computed_member computed[] = {
    {"viewProjMatrix", "mat4"}, {"viewProjMatrixInverse", "mat4"}, {"viewMatrix", "mat4"},
    {"projMatrix", "mat4"},     {"rayDirMatrix", "mat4"},          {"position", "vec4"},
};

static void compute(const struct provider_ref *ref, size_t member, float value[16]) {
    struct camera *camera = (struct camera *)ref->provider;
    if (member < CAMERA_MATRIX_COUNT) {
        memcpy(value, tkr__camera_matrix(camera, (tkr_camera_matrix)member), sizeof(struct matrix));
    } else {
        const vec4s position = glms_vec4(tkr__camera_world_position(camera), 1);
        memcpy(value, position.raw, sizeof position.raw);
    }
}

static bool is_valid(const tkr_lens *lens) {
    if (!REQUIRE(lens, "lens is NULL") ||
        !REQUIRE(lens->aspect >= 0 && isfinite(lens->aspect),
                 "the aspect is %g; it must be positive, or 0 to follow the viewport",
                 lens->aspect) ||
        !REQUIRE(lens->z_near < lens->z_far && isfinite(lens->z_far - lens->z_near),
                 "near (%g) must be less than far (%g), and both finite", lens->z_near,
                 lens->z_far))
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
    struct camera *self = ENTER(site) ? tkr__camera_resolve(camera) : NULL;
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
    struct camera *self = ENTER(site) ? tkr__camera_resolve(camera) : NULL;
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
    struct camera *self = ENTER(site) ? tkr__camera_resolve(camera) : NULL;
    if (self && REQUIRE(tkr__is_finite(position), "the position is not finite"))
        self->position = position;
}

void tkr_camera_set_rotation_(tkr_site site, tkr_camera camera, versors rotation) {
    struct camera *self = ENTER(site) ? tkr__camera_resolve(camera) : NULL;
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
    struct camera *self = ENTER(site) ? tkr__camera_resolve(camera) : NULL;
    if (self && (parent.id == 0 || tkr__object_resolve(parent.id) != NO_ROW))
        self->parent = parent.id;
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
