// Testing boxes against the planes of a view, one box or four at a time.
#include "render/frustum.h"

#include "gpu/device/gl_cache.h"
#include "math/float4.h"

// The GPU rounds in its own way, so each plane is moved out a little.
static const float slack = 1e-5F;

// A point is in view if -w <= x, y, z <= w in clip space. Under GL_DEPTH_CLAMP any z is, so the
// near and the far plane are left as zeros, which nothing is outside of.
void tkr__frustum_init(struct frustum *frustum, const struct matrix *view_proj) {
    const int plane_count = tkr__gl_clamps_depth() ? PLANE_COUNT - 2 : PLANE_COUNT;
    *frustum = (struct frustum){0};
    for (int plane = 0; plane < plane_count; plane++) {
        const float sign = plane % 2 ? -1 : 1;
        for (int i = 0; i < 4; i++) {
            const float *column = view_proj->columns[i];
            frustum->planes[plane][i] = column[3] * (1 + slack) + sign * column[plane / 2];
        }
        frustum->planes[plane][3] += slack * fabsf(frustum->planes[plane][3]);
    }
}

int tkr__frustum_classify(const struct frustum *frustum, const tkr_box *box) {
    const vec3s center = tkr__box_center(box);
    const vec3s half_size = tkr__box_half_size(box);
    int cutting = 0;
    for (int i = 0; i < PLANE_COUNT; i++) {
        const float *plane = frustum->planes[i];
        float distance = plane[3];
        float reach = 0;
        for (int axis = 0; axis < 3; axis++) {
            distance += plane[axis] * center.raw[axis];
            reach += fabsf(plane[axis]) * half_size.raw[axis];
        }
        if (distance + reach < 0)
            return OUTSIDE;
        if (!(distance - reach >= 0))
            cutting |= 1 << i;
    }
    return cutting;
}

static inline void load_axes(float4 lanes[3], const float axes[3][SPAN_SIZE], size_t first) {
    lanes[0] = float4_load(&axes[0][first]);
    lanes[1] = float4_load(&axes[1][first]);
    lanes[2] = float4_load(&axes[2][first]);
}

static uint64_t outside_plane(const float plane[4], const struct span_boxes *boxes, size_t count) {
    const float4 normal[] = {float4_all(plane[0]), float4_all(plane[1]), float4_all(plane[2])};
    const float4 sizes[] = {float4_abs(normal[0]), float4_abs(normal[1]), float4_abs(normal[2])};
    const float4 offset = float4_all(plane[3]);
    uint64_t outside = 0;
    for (size_t i = 0; i < count; i += 4) {
        float4 center[3];
        float4 reach[3];
        load_axes(center, boxes->centers, i);
        load_axes(reach, boxes->half_sizes, i);
        const float4 distance = float4_add(float4_dot(normal, center), offset);
        outside |= (uint64_t)float4_negatives(float4_add(distance, float4_dot(sizes, reach))) << i;
    }
    return outside;
}

uint64_t tkr__frustum_select(const struct frustum *frustum, int planes,
                             const struct span_boxes *boxes, size_t count) {
    uint64_t visible = tkr__first_bits(count);
    for (int i = 0; i < PLANE_COUNT && visible; i++)
        if (planes & (1 << i))
            visible &= ~outside_plane(frustum->planes[i], boxes, count);
    return visible;
}
