// Paths: one cubic Hermite curve from each point to the next, measured by its length.
#include "base/assert.h"
#include "base/message.h"
#include "math/vector.h"
#include "world/camera.h"

#include <tukor/controllers.h>
#include <tukor/transform.h>

enum {
    LENGTH_PIECES = 4,
    SEARCH_STEPS = 20,
};

static const tkr_path_point default_point = {.direction = {{0, 0, -1}}};

// start + a t + b t^2 + c t^3, for t from 0 to 1.
struct cubic {
    vec3s start, a, b, c;
};

static bool is_valid(const tkr_path *path) {
    if (!REQUIRE(path, "path is NULL") ||
        !REQUIRE(path->points && path->count > 0, "the path has no points"))
        return false;
    for (size_t i = 0; i < path->count; i++)
        if (!REQUIRE(isfinite(glms_vec3_norm2(path->points[i]) * 1e3f),
                     "point %zu of the path is not finite, or too far away to measure", i))
            return false;
    return true;
}

static size_t segment_count(const tkr_path *path) {
    ASSERT(path->count > 0);
    return path->closed ? path->count : path->count - 1;
}

// Past its ends, an open path repeats its end points.
static vec3s point_at(const tkr_path *path, size_t segment, int offset) {
    const ptrdiff_t count = (ptrdiff_t)path->count;
    const ptrdiff_t index = (ptrdiff_t)segment + offset;
    if (path->closed)
        return path->points[(index + count) % count];
    return path->points[index < 0 ? 0 : index < count ? index : count - 1];
}

// Scaled to its own segment, a tangent cannot throw a short one into a loop.
static vec3s tangent(vec3s before, vec3s point, vec3s after, float chord) {
    const float span = glms_vec3_distance(before, point) + glms_vec3_distance(point, after);
    return glms_vec3_scale(glms_vec3_sub(after, before), span > 0 ? chord / span : 0);
}

static struct cubic segment_at(const tkr_path *path, size_t segment) {
    const vec3s start = point_at(path, segment, 0);
    const vec3s end = point_at(path, segment, 1);
    const vec3s chord = glms_vec3_sub(end, start);
    const vec3s leaving = tangent(point_at(path, segment, -1), start, end, glms_vec3_norm(chord));
    const vec3s arriving = tangent(start, end, point_at(path, segment, 2), glms_vec3_norm(chord));
    const vec3s c = glms_vec3_sub(glms_vec3_add(leaving, arriving), glms_vec3_scale(chord, 2));
    return (struct cubic){start, leaving, glms_vec3_sub(glms_vec3_sub(chord, leaving), c), c};
}

static vec3s position_at(const struct cubic *cubic, float t) {
    const vec3s inner = glms_vec3_muladds(cubic->c, t, cubic->b);
    return glms_vec3_muladds(glms_vec3_muladds(inner, t, cubic->a), t, cubic->start);
}

static vec3s velocity_at(const struct cubic *cubic, float t) {
    return glms_vec3_muladds(cubic->c, 3 * t * t, glms_vec3_muladds(cubic->b, 2 * t, cubic->a));
}

// Two-point Gaussian quadrature on each piece.
static float length_up_to(const struct cubic *cubic, float t) {
    static const float nodes[] = {0.2113249f, 0.7886751f};
    const float width = t / (float)LENGTH_PIECES;
    float sum = 0;
    for (int piece = 0; piece < LENGTH_PIECES; piece++)
        for (size_t i = 0; i < COUNT_OF(nodes); i++)
            sum += glms_vec3_norm(velocity_at(cubic, ((float)piece + nodes[i]) * width));
    return sum * width / 2;
}

static float length_of(const tkr_path *path) {
    float length = 0;
    for (size_t i = 0; i < segment_count(path); i++) {
        const struct cubic cubic = segment_at(path, i);
        length += length_up_to(&cubic, 1);
    }
    return length;
}

// The search ends just inside the segment, so there is a direction even where the path turns back.
static tkr_path_point sample_segment(const struct cubic *cubic, float distance) {
    float t = 0.5f;
    float step = 0.25f;
    for (int i = 0; i < SEARCH_STEPS; i++) {
        t += length_up_to(cubic, t) < distance ? step : -step;
        step /= 2;
    }
    return (tkr_path_point){position_at(cubic, t),
                            tkr__normalize_or(velocity_at(cubic, t), default_point.direction)};
}

static float wrap_or_clamp(const tkr_path *path, float distance) {
    const float length = length_of(path);
    if (!path->closed || length == 0)
        return glm_clamp(distance, 0, length);
    const float rest = fmodf(distance, length);
    return rest < 0 ? rest + length : rest;
}

static tkr_path_point sample(const tkr_path *path, float distance) {
    struct cubic last = {.start = path->points[0]};
    float within = 0;
    for (size_t i = 0; i < segment_count(path) && distance >= 0; i++) {
        const struct cubic cubic = segment_at(path, i);
        const float length = length_up_to(&cubic, 1);
        if (length > 0) {
            last = cubic;
            within = distance;
        }
        distance -= length;
    }
    return sample_segment(&last, within);
}

float tkr_path_get_length_(tkr_site site, const tkr_path *path) {
    ENTER_ANY_TIME(site);
    return is_valid(path) ? length_of(path) : 0;
}

tkr_path_point tkr_path_sample_(tkr_site site, const tkr_path *path, float distance) {
    ENTER_ANY_TIME(site);
    if (!is_valid(path) || !REQUIRE(isfinite(distance), "the distance is not finite"))
        return default_point;
    return sample(path, wrap_or_clamp(path, distance));
}

bool tkr_follow_update_(tkr_site site, tkr_follow *follow, tkr_camera camera) {
    if (!ENTER(site) || !tkr__camera_resolve(camera) || !REQUIRE(follow, "follow is NULL") ||
        !is_valid(&follow->path))
        return false;
    const float wanted = follow->distance + follow->speed * tkr_get_time_step();
    if (!REQUIRE(isfinite(wanted) && tkr__is_finite(follow->target),
                 "the speed, the distance or the target is not finite"))
        return false;
    follow->distance = wrap_or_clamp(&follow->path, wanted);

    const tkr_path_point point = sample(&follow->path, follow->distance);
    const bool can_aim = follow->has_target && !glms_vec3_eqv(follow->target, point.position);
    const vec3s ahead = can_aim ? glms_vec3_sub(follow->target, point.position) : point.direction;
    tkr_camera_set_position_(site, camera, point.position);
    tkr_camera_set_rotation_(site, camera, tkr_rotation_towards(ahead, GLMS_YUP));
    return follow->path.closed || follow->distance == wanted;
}
