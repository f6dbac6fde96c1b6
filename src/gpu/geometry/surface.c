// Parametric surfaces: normals and tangents from nothing but positions.
#include "base/message.h"
#include "gpu/geometry/grid.h"

#include <math.h>
#include <tukor/shapes.h>

// Small enough to follow fine ripples, and large enough to outweigh the rounding of floats.
static const float derivative_step = 1.0f / 2048;

struct surface {
    tkr_surface_desc desc;
    bool *failed;
};

struct frame {
    vec3s along_u;
    vec3s along_v;
};

static vec3s evaluate(const struct surface *surface, tkr_surface_function function, float u,
                      float v) {
    const struct call interrupted = tkr__callback_begin();
    const vec3s value = function(u, v, surface->desc.user_data);
    tkr__callback_end(interrupted);
    if (isfinite(value.x) && isfinite(value.y) && isfinite(value.z))
        return value;
    if (!*surface->failed)
        tkr__error(TKR_CODE_BAD_GEOMETRY,
                   "%s: the %s function gives NaN or infinity near u = %d%%, v = %d%%; look for a "
                   "division by zero or the root of a negative number",
                   tkr__call_name(), function == surface->desc.position ? "position" : "normal",
                   (int)lroundf(u * 100), (int)lroundf(v * 100));
    *surface->failed = true;
    return GLMS_VEC3_ZERO;
}

static vec3s position_at(const struct surface *surface, float u, float v) {
    return evaluate(surface, surface->desc.position, glm_clamp_zo(u), glm_clamp_zo(v));
}

// The derivative along (du, dv), times twice that step. At an edge it looks only inwards, with
// three points, so that both sides of a seam agree.
static vec3s difference(const struct surface *surface, float u, float v, float du, float dv) {
    const bool is_at_start = u - du < 0 || v - dv < 0;
    const bool is_at_end = u + du > 1 || v + dv > 1;
    if (!is_at_start && !is_at_end)
        return glms_vec3_sub(position_at(surface, u + du, v + dv),
                             position_at(surface, u - du, v - dv));
    const float inwards = is_at_start ? 1 : -1;
    const vec3s here = position_at(surface, u, v);
    const vec3s first = position_at(surface, u + inwards * du, v + inwards * dv);
    const vec3s second = position_at(surface, u + 2 * inwards * du, v + 2 * inwards * dv);
    const vec3s sum =
        glms_vec3_sub(glms_vec3_scale(glms_vec3_sub(first, here), 4), glms_vec3_sub(second, here));
    return glms_vec3_scale(sum, inwards);
}

static struct frame frame_at(const struct surface *surface, float u, float v) {
    return (struct frame){difference(surface, u, v, derivative_step, 0),
                          difference(surface, u, v, 0, derivative_step)};
}

static bool spans_a_plane(struct frame frame) {
    const float longest = glm_max(glms_vec3_norm2(frame.along_u), glms_vec3_norm2(frame.along_v));
    return glms_vec3_norm(glms_vec3_cross(frame.along_u, frame.along_v)) > longest * 1e-4f;
}

// At a pole one derivative vanishes, so the frame is taken from a little way inside.
static struct frame frame_near(const struct surface *surface, float u, float v) {
    static const float nudges[] = {1.0f / 512, 1.0f / 64};
    struct frame frame = frame_at(surface, u, v);
    for (size_t i = 0; i < COUNT_OF(nudges) && !spans_a_plane(frame); i++)
        frame = frame_at(surface, u < 0.5f ? u + nudges[i] : u - nudges[i],
                         v < 0.5f ? v + nudges[i] : v - nudges[i]);
    return frame;
}

static vec3s unit_or(vec3s vector, vec3s fallback) {
    const float largest = glms_vec3_max(glms_vec3_abs(vector));
    if (!isnormal(largest))
        return fallback;
    return glms_vec3_normalize(glms_vec3_divs(vector, largest));
}

static struct shape_vertex surface_vertex(float u, float v, const void *patch) {
    const struct surface *surface = patch;
    const vec3s position = position_at(surface, u, v);
    const struct frame frame = frame_near(surface, u, v);
    vec3s normal = unit_or(glms_vec3_cross(frame.along_u, frame.along_v), GLMS_YUP);
    if (surface->desc.normal)
        normal = unit_or(evaluate(surface, surface->desc.normal, u, v), normal);

    const vec3s off_plane = glms_vec3_scale(normal, glms_vec3_dot(normal, frame.along_u));
    const vec3s any_tangent =
        glms_vec3_crossn(normal, fabsf(normal.z) < 0.9f ? GLMS_ZUP : GLMS_YUP);
    return (struct shape_vertex){
        .position = position,
        .normal = normal,
        .tex_coord = {{u, 1 - v}},
        .tangent = unit_or(glms_vec3_sub(frame.along_u, off_plane), any_tangent),
    };
}

tkr_geometry tkr_geometry_surface_(tkr_site site, const tkr_surface_desc *desc) {
    if (!ENTER(site) ||
        !REQUIRE(desc && desc->position, "the descriptor needs a position function"))
        return (tkr_geometry){FAILED_ID};

    struct shape shape = {0};
    struct surface surface = {*desc, &shape.failed};
    if (!tkr__settle_segments(&surface.desc.u_segments, "u_segments", 1, DEFAULT_SEGMENTS) ||
        !tkr__settle_segments(&surface.desc.v_segments, "v_segments", 1, DEFAULT_SEGMENTS))
        return (tkr_geometry){FAILED_ID};
    tkr__shape_add_patch(&shape, surface.desc.u_segments, surface.desc.v_segments, surface_vertex,
                         &surface);
    if (!shape.failed && shape.indices.count == 0) {
        tkr__error(TKR_CODE_BAD_GEOMETRY,
                   "%s: the surface has no area; its position must depend on both u and v",
                   tkr__call_name());
        shape.failed = true;
    }
    return tkr__shape_finish(&shape);
}
