// Rotations from angles and directions, and composing and decomposing matrices.
#include "math/transform.h"

versors tkr_rotation_from_euler(float roll, float pitch, float yaw) {
    const versors about_z = {{0, 0, sinf(roll / 2), cosf(roll / 2)}};
    const versors about_x = {{sinf(pitch / 2), 0, 0, cosf(pitch / 2)}};
    const versors about_y = {{0, sinf(yaw / 2), 0, cosf(yaw / 2)}};
    return glms_quat_mul(about_y, glms_quat_mul(about_x, about_z));
}

versors tkr_rotation_towards(vec3s direction, vec3s up) {
    direction = tkr__normalize_or(direction, GLMS_VEC3_ZERO);
    if (glms_vec3_eq(direction, 0))
        return glms_quat_identity();
    vec3s right = glms_vec3_cross(direction, tkr__normalize_or(up, GLMS_VEC3_ZERO));
    if (glms_vec3_norm2(right) < 1e-12F) {
        // Straight down, -z is at the top of the view, as if the camera had tipped forwards.
        const vec3s other_up = fabsf(direction.y) > 0.5F ? (vec3s){{0, 0, direction.y}} : GLMS_YUP;
        right = glms_vec3_cross(direction, other_up);
    }
    right = tkr__normalize_or(right, GLMS_XUP);
    const vec3s true_up = glms_vec3_normalize(glms_vec3_cross(right, direction));
    const mat3s axes = {
        .col = {glms_vec3_cross(direction, true_up), true_up, glms_vec3_negate(direction)}};
    return glms_quat_normalize(glms_mat3_quat(axes));
}

tkr_transform tkr__decompose(const struct matrix *matrix) {
    const vec3s x = tkr__matrix_column(matrix, 0);
    const vec3s y = tkr__matrix_column(matrix, 1);
    vec3s z = tkr__matrix_column(matrix, 2);
    tkr_transform transform = {
        .position = tkr__matrix_column(matrix, 3),
        .scale = {{glms_vec3_norm(x), glms_vec3_norm(y), glms_vec3_norm(z)}},
    };
    if (glms_vec3_dot(glms_vec3_cross(x, y), z) < 0)
        transform.scale.x = -transform.scale.x;
    if (transform.scale.z == 0)
        z = glms_vec3_cross(x, y);
    transform.rotation = tkr_rotation_towards(glms_vec3_negate(z),
                                              transform.scale.y > 0 ? y : glms_vec3_cross(z, x));
    return transform;
}

// Each product has a statement of its own, so that no compiler fuses it with a sum and rounds
// differently from the SIMD code.
void tkr__compose(const tkr_transform *transform, struct matrix *matrix) {
    const versors q = transform->rotation;
    const float squares[] = {q.x * q.x, q.y * q.y, q.z * q.z, q.w * q.w};
    const float twice = 2 / ((squares[0] + squares[1]) + (squares[2] + squares[3]));
    const vec3s scaled = {{q.x * twice, q.y * twice, q.z * twice}};
    const float xx = q.x * scaled.x;
    const float yy = q.y * scaled.y;
    const float zz = q.z * scaled.z;
    const float xy = q.x * scaled.y;
    const float xz = q.x * scaled.z;
    const float yz = q.y * scaled.z;
    const float wx = q.w * scaled.x;
    const float wy = q.w * scaled.y;
    const float wz = q.w * scaled.z;

    const vec3s s = transform->scale;
    const vec3s p = transform->position;
    *matrix = (struct matrix){{
        {(1 - (yy + zz)) * s.x, (xy + wz) * s.x, (xz - wy) * s.x, 0},
        {(xy - wz) * s.y, (1 - (xx + zz)) * s.y, (yz + wx) * s.y, 0},
        {(xz + wy) * s.z, (yz - wx) * s.z, (1 - (xx + yy)) * s.z, 0},
        {p.x, p.y, p.z, 1},
    }};
}

void tkr__compose_many(const struct composition *jobs, size_t count) {
    size_t done = tkr__compose_eights(jobs, count);
    done += tkr__compose_fours(jobs + done, count - done);
    for (; done < count; done++)
        tkr__compose(jobs[done].transform, jobs[done].matrix);
}
