// Transforming boxes, and ordering the points in one.
#include "math/box.h"

#include "math/float4.h"

// A matrix that is not affine, such as a planar shadow's, can send a part of the box to infinity.
static tkr_box project_box(const tkr_box *box, const struct matrix *matrix) {
    const mat4s loaded = tkr__matrix_load(matrix);
    tkr_box projected = EMPTY_BOX;
    float first_w = 0;
    for (int i = 0; i < 8; i++) {
        const vec4s corner = {{i & 1 ? box->max.x : box->min.x, i & 2 ? box->max.y : box->min.y,
                               i & 4 ? box->max.z : box->min.z, 1}};
        const vec4s moved = glms_mat4_mulv(loaded, corner);
        first_w = i == 0 ? moved.w : first_w;
        if (!(moved.w * first_w > 0))
            return (tkr_box){EMPTY_BOX.max, EMPTY_BOX.min};
        const vec3s point = glms_vec3_divs(glms_vec3(moved), moved.w);
        tkr__box_include_point(&projected, point);
    }
    return projected;
}

tkr_box tkr__box_transform(const tkr_box *box, const struct matrix *matrix) {
    static const tkr_box origin;
    if (tkr__box_is_empty(box))
        box = &origin;
    if (!tkr__is_affine(matrix))
        return project_box(box, matrix);
    float4 low = float4_load(matrix->columns[3]);
    float4 high = low;
    for (int axis = 0; axis < 3; axis++) {
        const float4 column = float4_load(matrix->columns[axis]);
        const float4 to_min = float4_mul(column, float4_all(box->min.raw[axis]));
        const float4 to_max = float4_mul(column, float4_all(box->max.raw[axis]));
        low = float4_add(low, float4_min(to_min, to_max));
        high = float4_add(high, float4_max(to_min, to_max));
    }
    return tkr__box_from(low, high);
}

// ---- Morton keys, by interleaving the bits of three cell numbers

enum {
    LAST_CELL = 1023, // ten bits for each axis
};

// With cubes, the thin side of a landscape uses few bits, and only the last ones.
struct morton_grid tkr__morton_grid(const tkr_box *box) {
    const float longest = glms_vec3_max(glms_vec3_sub(box->max, box->min));
    return (struct morton_grid){box->min, longest > 0 ? (float)LAST_CELL / longest : 0};
}

// Leaves two zeros between each bit and the next.
static uint32_t spread(uint32_t bits) {
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

uint32_t tkr__morton_key(const struct morton_grid *grid, vec3s point) {
    uint32_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float cell = (point.raw[axis] - grid->origin.raw[axis]) * grid->cells_per_unit;
        key |= spread(cell > 0 ? (uint32_t)glm_min(cell, LAST_CELL) : 0) << axis;
    }
    return key;
}
