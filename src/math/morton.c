// Morton keys, by interleaving the bits of a cell's three numbers.
#include "math/morton.h"

enum {
    LAST_CELL = 1023, // ten bits for each axis
};

// With cubes, the thin side of a landscape uses few bits, and only the last ones.
struct morton_grid tkr__morton_grid(const tkr_box *box) {
    const float longest = glms_vec3_max(glms_vec3_sub(box->max, box->min));
    return (struct morton_grid){box->min, longest > 0 ? LAST_CELL / longest : 0};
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
