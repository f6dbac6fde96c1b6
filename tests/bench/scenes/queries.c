// Picks and sphere queries among the cubes, against a scan of their positions. Nothing is drawn.
// The cubes are not turned, so that the scan can give the very answers that Tukor gives.
#include "cubes.h"

enum {
    QUERY_COUNT = 40, // in a frame: picks and spheres by turns
    MOST_FOUND = 256,
};

static const float radius = 4.5F;
static const float corner_distance = 1.7321F; // from the middle of a cube

static vec3s query_point(const struct crowd *crowd, int frame, int query) {
    vec3s point;
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = (noise((size_t)frame, 3 * query + axis) - 0.5F) * crowd->width;
    return point;
}

static tkr_ray query_ray(const struct crowd *crowd, int frame, int query) {
    const vec3s eye = crowd_eye(crowd, frame);
    const vec3s target = query_point(crowd, frame, query);
    return (tkr_ray){eye, glms_vec3_normalize(glms_vec3_sub(target, eye))};
}

static vec3s place_of(const struct crowd *crowd, size_t index, int frame) {
    return cube_position(&crowd->cubes[index], cube_turn(&crowd->cubes[index], frame));
}

// ---- Scanning. A cheap test against a sphere rejects nearly every cube.
// An answer is the sum of the numbers of the cubes that are found, which start from 1.

struct scan {
    const struct crowd *crowd;
    vec3s positions[];
};

static void *start_scan(const struct workload *workload) {
    const struct crowd *crowd = &workload->crowd;
    struct scan *self = bench_allocate(1, sizeof *self + crowd->count * sizeof *self->positions);
    self->crowd = crowd;
    for (size_t i = 0; i < crowd->count; i++)
        self->positions[i] = place_of(crowd, i, 0);
    return self;
}

static size_t scan_sphere(const struct scan *self, vec3s center) {
    const float reach = radius + corner_distance;
    size_t answer = 0;
    for (size_t i = 0; i < self->crowd->count; i++) {
        const vec3s offset = glms_vec3_sub(self->positions[i], center);
        if (glms_vec3_norm2(offset) > reach * reach)
            continue;
        const vec3s gap = glms_vec3_maxv(glms_vec3_subs(glms_vec3_abs(offset), 1), GLMS_VEC3_ZERO);
        if (glms_vec3_norm2(gap) <= radius * radius)
            answer += i + 1;
    }
    return answer;
}

// `offset` leads from the ray's origin to the middle of the cube. A miss is infinitely far.
static float distance_to_cube(vec3s offset, vec3s direction) {
    float entry = 0;
    float leaving = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const float low = (offset.raw[axis] - 1) / direction.raw[axis];
        const float high = (offset.raw[axis] + 1) / direction.raw[axis];
        entry = glm_max(entry, glm_min(low, high));
        leaving = glm_min(leaving, glm_max(low, high));
    }
    return entry <= leaving ? entry : INFINITY;
}

static size_t scan_ray(const struct scan *self, tkr_ray ray) {
    float nearest = INFINITY;
    size_t answer = 0;
    for (size_t i = 0; i < self->crowd->count; i++) {
        const vec3s offset = glms_vec3_sub(self->positions[i], ray.origin);
        const float along = glms_vec3_dot(offset, ray.direction);
        if (glms_vec3_norm2(offset) - along * along > 1.01F * corner_distance * corner_distance)
            continue;
        const float distance = distance_to_cube(offset, ray.direction);
        if (distance < nearest) {
            nearest = distance;
            answer = i + 1;
        }
    }
    return answer;
}

static double scan_queries(void *state, int frame) {
    const struct scan *self = state;
    size_t answer = 0;
    for (int i = 0; i < QUERY_COUNT; i += 2)
        answer += scan_ray(self, query_ray(self->crowd, frame, i)) +
                  scan_sphere(self, query_point(self->crowd, frame, i + 1));
    return (double)answer;
}

static double scan_neighbors(void *state, int frame) {
    struct scan *self = state;
    size_t answer = 0;
    for (size_t i = 0; i < self->crowd->count; i++) {
        self->positions[i] = place_of(self->crowd, i, frame);
        answer += scan_sphere(self, self->positions[i]);
    }
    return (double)answer;
}

// ---- With Tukor

struct searched_scene {
    const struct crowd *crowd;
    tkr_scene scene;
    tkr_object objects[]; // the user data of each points to its place here
};

static void *start_scene(const struct workload *workload) {
    const struct crowd *crowd = &workload->crowd;
    const tkr_program program = cube_program_new(workload, 0);
    struct searched_scene *self =
        bench_allocate(1, sizeof *self + crowd->count * sizeof *self->objects);
    self->crowd = crowd;
    self->scene = tkr_scene_new();
    struct colored_object last = {0};
    for (size_t i = 0; i < crowd->count; i++) {
        if (i > 0 && has(workload, SHARES_MESH))
            last.object = tkr_object_new(self->scene, last.mesh);
        else
            last = colored_object_new(self->scene, program, tkr_geometry_cube(), cube_color(i, 0));
        self->objects[i] = last.object;
        tkr_object_set_position(self->objects[i], place_of(crowd, i, 0));
        tkr_object_set_user_data(self->objects[i], &self->objects[i]);
    }
    return self;
}

static size_t number_of(const struct searched_scene *self, tkr_object object) {
    const tkr_object *place = tkr_object_get_user_data(object);
    return (size_t)(place - self->objects) + 1;
}

static size_t find_in_sphere(const struct searched_scene *self, vec3s center) {
    tkr_object found[MOST_FOUND];
    const size_t count = tkr_scene_find_in_sphere(self->scene, center, radius, found, MOST_FOUND);
    size_t answer = 0;
    for (size_t i = 0; i < count && i < MOST_FOUND; i++)
        answer += number_of(self, found[i]);
    return answer;
}

static double ask_queries(void *state, int frame) {
    const struct searched_scene *self = state;
    size_t answer = 0;
    for (int i = 0; i < QUERY_COUNT; i += 2) {
        const tkr_hit hit = tkr_scene_pick(self->scene, query_ray(self->crowd, frame, i));
        if (tkr_ok(hit.object))
            answer += number_of(self, hit.object);
        answer += find_in_sphere(self, query_point(self->crowd, frame, i + 1));
    }
    return (double)answer;
}

static double ask_neighbors(void *state, int frame) {
    const struct searched_scene *self = state;
    size_t answer = 0;
    for (size_t i = 0; i < self->crowd->count; i++) {
        const vec3s position = place_of(self->crowd, i, frame);
        tkr_object_set_position(self->objects[i], position);
        answer += find_in_sphere(self, position);
    }
    return (double)answer;
}

static const struct side plain_queries = {start_scan, scan_queries};
static const struct side tukor_queries = {start_scene, ask_queries};
const struct pair query_pair = {&plain_queries, &tukor_queries};

static const struct side plain_neighbors = {start_scan, scan_neighbors};
static const struct side tukor_neighbors = {start_scene, ask_neighbors};
const struct pair neighbor_pair = {&plain_neighbors, &tukor_neighbors};
