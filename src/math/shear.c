// Splits a matrix by its singular value decomposition, so that tkr__decompose has no shear to lose.
#include "math/shear.h"

enum {
    SWEEP_LIMIT = 16,
};

// Cosines between axes that are taken for rounding error: in a file, and in our own arithmetic.
#define SHEAR_TOLERANCE 1e-5F
#define SWEEP_TOLERANCE 2e-7F

static void turn_pair(vec3s *first, vec3s *second, float angle) {
    const vec3s old = *first;
    *first = glms_vec3_muladds(*second, sinf(angle), glms_vec3_scale(old, cosf(angle)));
    *second = glms_vec3_muladds(old, -sinf(angle), glms_vec3_scale(*second, cosf(angle)));
}

// A sweep of Jacobi's method for the singular value decomposition: turns each pair of axes in
// their plane until they are at right angles, and turns `basis` along. False if none needed it.
static bool orthogonalize(vec3s axes[3], vec3s basis[3], float tolerance) {
    bool has_turned = false;
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3;
        const vec3s units[2] = {tkr__normalize_or(axes[i], GLMS_VEC3_ZERO),
                                tkr__normalize_or(axes[j], GLMS_VEC3_ZERO)};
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

// The directions of axes that are at right angles, or zero for those that are flattened. If only
// one is left, it gets a second, since one direction does not fix a rotation.
static mat3s directions_of(const vec3s axes[3]) {
    mat3s units;
    float lengths[3];
    for (int i = 0; i < 3; i++) {
        units.col[i] = tkr__normalize_or(axes[i], GLMS_VEC3_ZERO);
        lengths[i] = glms_vec3_dot(axes[i], units.col[i]);
    }
    // Rounding can leave a trace of a flattened axis, along a longer one.
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            if (lengths[i] < lengths[j] && fabsf(glms_vec3_dot(units.col[i], units.col[j])) > 1e-3F)
                units.col[i] = GLMS_VEC3_ZERO;
        }
    }
    for (int i = 0; i < 3; i++) {
        vec3s *next = &units.col[(i + 1) % 3];
        if (!glms_vec3_eq(units.col[i], 0) && glms_vec3_eq(*next, 0) &&
            glms_vec3_eq(units.col[(i + 2) % 3], 0))
            *next = tkr__perpendicular(units.col[i]);
    }
    return units;
}

static tkr_transform transform_along(vec3s position, const vec3s axes[3]) {
    mat3s units = directions_of(axes);
    int most_reversed = 0;
    for (int i = 1; i < 3; i++)
        most_reversed =
            units.raw[i][i] < units.raw[most_reversed][most_reversed] ? i : most_reversed;
    tkr_transform transform = {.position = position};
    for (int i = 0; i < 3; i++)
        transform.scale.raw[i] = glms_vec3_dot(units.col[i], axes[i]);
    if (glms_mat3_det(units) < 0) {
        units.col[most_reversed] = glms_vec3_negate(units.col[most_reversed]);
        transform.scale.raw[most_reversed] *= -1;
    }
    struct matrix rotation = IDENTITY_MATRIX;
    for (int i = 0; i < 3; i++)
        memcpy(rotation.columns[i], units.raw[i], sizeof units.raw[i]);
    transform.rotation = tkr__decompose(&rotation).rotation;
    return transform;
}

int tkr__split_shear(const struct matrix *matrix, tkr_transform transforms[2]) {
    vec3s columns[4];
    for (int i = 0; i < 4; i++) {
        columns[i] = tkr__matrix_column(matrix, i);
        if (!tkr__is_finite(columns[i]) || glms_vec3_max(glms_vec3_abs(columns[i])) >= 1e30F)
            return 0;
    }
    mat3s basis = GLMS_MAT3_IDENTITY_INIT;
    int sweep_count = 0;
    while (sweep_count < SWEEP_LIMIT &&
           orthogonalize(columns, basis.col, sweep_count ? SWEEP_TOLERANCE : SHEAR_TOLERANCE))
        sweep_count++;
    transforms[0] = transform_along(columns[3], columns);
    if (sweep_count == 0)
        return 1;
    // matrix * basis = outer, so matrix = outer * transpose(basis).
    const mat3s inner = glms_mat3_transpose(basis);
    transforms[1] = transform_along(GLMS_VEC3_ZERO, inner.col);
    return 2;
}
