#include "asset/model/affine.h"

#include <string.h>

enum {
    SWEEP_LIMIT = 16,
};

// Cosines between axes that are taken for rounding error: in a file, and in our own arithmetic.
#define SHEAR_TOLERANCE 1e-5F
#define SWEEP_TOLERANCE 2e-7F

vec3s tkr__perpendicular(vec3s unit) {
    const vec3s other = fabsf(unit.x) < 0.9F ? (vec3s){{1, 0, 0}} : (vec3s){{0, 0, -unit.x}};
    return tkr__unit_or_zero(glms_vec3_muladds(unit, -glms_vec3_dot(unit, other), other));
}

bool tkr__affine_is_identity(const struct affine *transform) {
    for (int i = 0; i < 3; i++) {
        if (!glms_vec3_eqv(transform->axes[i], AFFINE_IDENTITY.axes[i]))
            return false;
    }
    return tkr__is_zero(transform->origin);
}

struct affine tkr__affine_from_rows(const float rows[12]) {
    struct affine transform = {.origin = {{rows[3], rows[7], rows[11]}}};
    for (int i = 0; i < 3; i++)
        transform.axes[i] = (vec3s){{rows[i], rows[4 + i], rows[8 + i]}};
    return transform;
}

struct affine tkr__affine_from_pose(vec3s position, const float rotation[4], vec3s scale) {
    const mat3s turn =
        glms_quat_mat3((versors){{rotation[0], rotation[1], rotation[2], rotation[3]}});
    struct affine transform = {.origin = position};
    for (int i = 0; i < 3; i++)
        transform.axes[i] = glms_vec3_scale(turn.col[i], scale.raw[i]);
    return transform;
}

struct affine tkr__affine_multiply(const struct affine *outer, const struct affine *inner) {
    struct affine product = {.origin = tkr__affine_apply(outer, inner->origin)};
    for (int i = 0; i < 3; i++)
        product.axes[i] = tkr__affine_turn(outer, inner->axes[i]);
    return product;
}

// ---- Splitting

static void turn_pair(vec3s *first, vec3s *second, float angle) {
    const vec3s old = *first;
    *first = glms_vec3_muladds(*second, sinf(angle), glms_vec3_scale(old, cosf(angle)));
    *second = glms_vec3_muladds(old, -sinf(angle), glms_vec3_scale(*second, cosf(angle)));
}

// A sweep of Jacobi's method for the singular value decomposition: turns each pair of axes in
// their plane until they are at right angles, and turns `basis` along. False if none needed it.
static bool square_up(vec3s axes[3], vec3s basis[3], float tolerance) {
    bool has_turned = false;
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3;
        const vec3s units[2] = {tkr__unit_or_zero(axes[i]), tkr__unit_or_zero(axes[j])};
        const double cosine = glms_vec3_dot(units[0], units[1]);
        if (fabs(cosine) <= tolerance)
            continue;
        const double a = glms_vec3_dot(axes[i], units[0]);
        const double b = glms_vec3_dot(axes[j], units[1]);
        const double doubled = atan2(2 * cosine * a * b, fabs(a * a - b * b));
        const float angle = (float)((a >= b ? doubled : -doubled) / 2);
        turn_pair(&axes[i], &axes[j], angle);
        turn_pair(&basis[i], &basis[j], angle);
        has_turned = true;
    }
    return has_turned;
}

// A right-handed frame along axes that are at right angles. It is built from the longest, since a
// flattened one has no direction to trust.
static mat3s frame_along(const vec3s axes[3]) {
    float lengths[3];
    int first = 0;
    for (int i = 0; i < 3; i++) {
        lengths[i] = glms_vec3_dot(axes[i], tkr__unit_or_zero(axes[i]));
        first = lengths[i] > lengths[first] ? i : first;
    }
    const int second = (first + (lengths[(first + 1) % 3] >= lengths[(first + 2) % 3] ? 1 : 2)) % 3;
    const int third = 3 - first - second;

    mat3s frame = GLMS_MAT3_IDENTITY_INIT;
    if (lengths[first] == 0)
        return frame;
    const vec3s along = tkr__unit_or_zero(axes[first]);
    const vec3s normal = glms_vec3_cross(along, tkr__unit_or_zero(axes[second]));
    frame.col[first] = along;
    frame.col[second] = glms_vec3_norm2(normal) < 0.25F
                            ? tkr__perpendicular(along)
                            : tkr__unit_or_zero(glms_vec3_cross(normal, along));
    frame.col[third] = glms_vec3_cross(frame.col[(third + 1) % 3], frame.col[(third + 2) % 3]);

    // A mirror can be put on any axis. On the most reversed one, it leaves the least rotation.
    if (glms_vec3_dot(frame.col[third], axes[third]) < 0) {
        frame.col[third] = glms_vec3_negate(frame.col[third]);
        int mirrored = 0;
        for (int i = 1; i < 3; i++)
            mirrored = frame.raw[i][i] < frame.raw[mirrored][mirrored] ? i : mirrored;
        frame.col[mirrored] = glms_vec3_negate(frame.col[mirrored]);
    }
    return frame;
}

static struct pose pose_from(vec3s position, const vec3s axes[3]) {
    const mat3s frame = frame_along(axes);
    const versors rotation = glms_quat_normalize(glms_mat3_quat(frame));
    struct pose pose = {.position = position};
    memcpy(pose.rotation, rotation.raw, sizeof pose.rotation);
    for (int i = 0; i < 3; i++)
        pose.scale.raw[i] = glms_vec3_dot(frame.col[i], axes[i]);
    return pose;
}

static bool is_moderate(vec3s vector) {
    return fabsf(vector.x) < 1e30F && fabsf(vector.y) < 1e30F && fabsf(vector.z) < 1e30F;
}

int tkr__affine_split(const struct affine *transform, struct pose poses[2]) {
    struct affine outer = *transform;
    if (!is_moderate(outer.origin) || !is_moderate(outer.axes[0]) || !is_moderate(outer.axes[1]) ||
        !is_moderate(outer.axes[2]))
        return 0;

    mat3s basis = GLMS_MAT3_IDENTITY_INIT;
    int sweep_count = 0;
    while (sweep_count < SWEEP_LIMIT &&
           square_up(outer.axes, basis.col, sweep_count ? SWEEP_TOLERANCE : SHEAR_TOLERANCE))
        sweep_count++;
    poses[0] = pose_from(outer.origin, outer.axes);
    if (sweep_count == 0)
        return 1;
    // transform * basis = outer, so transform = outer * transpose(basis).
    const mat3s inner = glms_mat3_transpose(basis);
    poses[1] = pose_from(GLMS_VEC3_ZERO, inner.col);
    return 2;
}
