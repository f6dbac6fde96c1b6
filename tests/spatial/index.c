// Picking, region queries and culling in scenes that keep changing, against trying everything.
#include "suite.h"
#include "support/objects.h"

#include "gpu/geometry/geometry.h"
#include "spatial/index.h"

enum {
    OBJECT_COUNT = 1500,
    WORLD_SIZE = 40,
};

static struct {
    uint64_t seed;
    tkr_scene scene;
    tkr_camera camera;
    tkr_mesh meshes[3]; // the last is empty
    struct thing {
        tkr_object object;
        const struct geometry *geometry;
        mat4s model;
        tkr_box bounds;
        bool is_shown;
    } things[OBJECT_COUNT];
} world;

// ---- Changing

static uint32_t below(uint32_t limit) {
    return random_below(&world.seed, limit);
}

static void spawn(struct thing *thing) {
    const uint32_t choice = below(20);
    const tkr_mesh mesh = world.meshes[choice == 0 ? 1 : choice < 3 ? 2 : 0];
    thing->object = tkr_object_new(world.scene, mesh);
    thing->geometry = mesh.id ? tkr__geometry_resolve(tkr_mesh_get_geometry(mesh)) : NULL;
    tkr_object_set_position(thing->object, random_vector(&world.seed, WORLD_SIZE));
    tkr_object_rotate(thing->object, 2, random_vector(&world.seed, 1));
    vec3s scale = glms_vec3_adds(random_vector(&world.seed, 0.7F), 1);
    scale.x *= below(8) ? 1 : -1;
    tkr_object_set_scale(thing->object, scale);
}

// The first few are parents, and nothing else.
static void change(bool sets_matrices) {
    struct thing *thing = &world.things[10 + below(OBJECT_COUNT - 10)];
    const uint32_t choice = below(8);
    if (!tkr_ok(thing->object))
        spawn(thing);
    else if (choice < 2)
        tkr_destroy(thing->object);
    else if (choice == 2)
        tkr_object_set_visible(thing->object, below(2));
    else if (choice == 3)
        tkr_object_set_parent(thing->object, world.things[below(10)].object);
    else if (choice == 4)
        tkr_object_translate(world.things[below(10)].object, random_vector(&world.seed, 2));
    else if (choice == 5 && sets_matrices && thing->geometry)
        tkr_set(thing->object, "modelMatrix",
                glms_translate_make(random_vector(&world.seed, WORLD_SIZE)));
    else
        tkr_object_set_position(thing->object, random_vector(&world.seed, WORLD_SIZE));
}

// ---- By brute force

static void measure(struct thing *thing) {
    thing->is_shown = tkr_ok(thing->object) && tkr_object_is_visible(thing->object);
    if (!thing->is_shown)
        return;
    thing->model = thing->geometry ? tkr_get_mat4(thing->object, "modelMatrix")
                                   : tkr_object_get_world_matrix(thing->object);
    const tkr_box local = thing->geometry ? thing->geometry->bounds.box : (tkr_box){0};
    thing->bounds = EMPTY_BOX;
    for (int i = 0; i < 8; i++) {
        const vec3s corner = {{(i & 1 ? local.min : local.max).x, (i & 2 ? local.min : local.max).y,
                               (i & 4 ? local.min : local.max).z}};
        const vec3s moved = glms_mat4_mulv3(thing->model, corner, 1);
        tkr__box_include_point(&thing->bounds, moved);
    }
}

static float distance_along(const struct thing *thing, tkr_ray ray) {
    float nearest = INFINITY;
    for (size_t i = 0; thing->is_shown && thing->geometry && i < thing->geometry->triangle_count;
         i++) {
        uint32_t vertices[3];
        vec3s corners[3];
        tkr__geometry_triangle(thing->geometry, i, vertices);
        for (int j = 0; j < 3; j++)
            corners[j] = glms_mat4_mulv3(thing->model,
                                         tkr__geometry_position(thing->geometry, vertices[j]), 1);
        float distance = 0;
        if (glm_ray_triangle(ray.origin.raw, ray.direction.raw, corners[0].raw, corners[1].raw,
                             corners[2].raw, &distance))
            nearest = fminf(nearest, distance);
    }
    return nearest;
}

// Returns whether it hit.
static bool check_ray(void) {
    const vec3s origin = random_vector(&world.seed, WORLD_SIZE);
    const vec3s aim = world.things[below(OBJECT_COUNT)].bounds.min;
    const tkr_ray ray = {origin,
                         glms_vec3_normalize(glms_vec3_sub(glms_vec3_adds(aim, 1), origin))};
    float nearest = INFINITY;
    tkr_id expected = 0;
    for (const struct thing *thing = world.things; thing < world.things + OBJECT_COUNT; thing++) {
        const float distance = distance_along(thing, ray);
        expected = distance < nearest ? thing->object.id : expected;
        nearest = fminf(nearest, distance);
    }
    const tkr_hit hit = tkr_scene_pick(world.scene, ray);
    ck_assert_uint_eq(hit.object.id, expected);
    ck_assert(!expected || fabsf(hit.distance - nearest) < 1e-2F);
    return expected != 0;
}

static bool is_listed(const tkr_object *objects, size_t count, tkr_object object) {
    for (size_t i = 0; i < count; i++)
        if (objects[i].id == object.id)
            return true;
    return false;
}

// Returns how many it found.
static size_t check_region(bool is_sphere) {
    const vec3s center = random_vector(&world.seed, WORLD_SIZE);
    const vec3s reach = is_sphere ? GLMS_VEC3_ZERO : glms_vec3_abs(random_vector(&world.seed, 20));
    const tkr_box box = {glms_vec3_sub(center, reach), glms_vec3_add(center, reach)};
    const float radius = is_sphere ? random_between(&world.seed, 0, 20) : 0;
    static tkr_object found[OBJECT_COUNT];
    const size_t count =
        is_sphere ? tkr_scene_find_in_sphere(world.scene, center, radius, found, OBJECT_COUNT)
                  : tkr_scene_find_in_box(world.scene, box, found, OBJECT_COUNT);
    size_t expected = 0;
    for (const struct thing *thing = world.things; thing < world.things + OBJECT_COUNT; thing++) {
        const vec3s gap = glms_vec3_maxv(glms_vec3_sub(thing->bounds.min, box.max),
                                         glms_vec3_sub(box.min, thing->bounds.max));
        if (!thing->is_shown || glms_vec3_norm(glms_vec3_maxv(gap, GLMS_VEC3_ZERO)) > radius)
            continue;
        expected++;
        if (!is_listed(found, count, thing->object))
            ck_abort_msg("object %td is missing", thing - world.things);
    }
    ck_assert_uint_eq(count, expected);
    return count;
}

// Culling may keep a box that is just outside, but none that is clearly so.
static void check_culling(void) {
    tkr_camera_look_at(world.camera, random_vector(&world.seed, WORLD_SIZE),
                       random_vector(&world.seed, 10));
    tkr_frame();
    tkr_draw(world.scene, world.camera);
    vec4s planes[6];
    glms_frustum_planes(tkr_camera_get_matrix(world.camera, TKR_CAMERA_VIEW_PROJ), planes);
    size_t outside[2] = {0};
    for (size_t i = 0; i < 2 * (size_t)OBJECT_COUNT; i++) {
        const struct thing *thing = &world.things[i / 2];
        const float margin = i % 2 ? 0.2F : 0;
        vec3s box[] = {glms_vec3_subs(thing->bounds.min, margin),
                       glms_vec3_adds(thing->bounds.max, margin)};
        outside[i % 2] += thing->is_shown && thing->geometry && !glms_aabb_frustum(box, planes);
    }
    ck_assert_uint_le(tkr_get_stats().culled, outside[0]);
    ck_assert_uint_ge(tkr_get_stats().culled, outside[1]);
}

static void make_world(uint64_t seed) {
    world.seed = seed;
    world.scene = tkr_scene_new();
    world.camera = tkr_camera_perspective(1, 1, 60);
    world.meshes[0] = plain_mesh(tkr_geometry_cube());
    world.meshes[1] = plain_mesh(tkr_geometry_torus(0.4F, 10));
    for (size_t i = 0; i < OBJECT_COUNT; i++)
        spawn(&world.things[i]);
}

START_TEST(queries_and_culling_agree_with_brute_force) {
    make_world((uint64_t)_i);
    size_t hits = 0;
    size_t found = 0;
    for (int round = 0; round < 24; round++) {
        for (uint32_t changes = round % 3 ? 5 : 600; changes > 0; changes--)
            change(_i % 2);
        for (size_t i = 0; i < OBJECT_COUNT; i++)
            measure(&world.things[i]);
        if (_i > 0)
            check_culling();
        for (int i = 0; i < 2; i++)
            hits += check_ray();
        for (int i = 0; i < 10; i++)
            found += check_region(i % 2);
    }
    ck_assert_uint_gt(hits, 15);
    ck_assert_uint_gt(found, 1000);
}
END_TEST

// ---- Arranging

static float mean_span_width(struct group *group) {
    const struct group_index *index = tkr__index_update(group);
    float sum = 0;
    for (size_t i = 0; i < index->span_count; i++)
        sum += index->nodes.items[i].highest[0] - index->nodes.items[i].lowest[0];
    return sum / (float)index->span_count;
}

static tkr_object crowd[8192];

static void shuffle_crowd(void) {
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        const vec3s place = random_vector(&world.seed, 500);
        tkr_object_set_position(crowd[i], VEC3(place.x, 0, place.z));
    }
}

static void draw_frames(int count, bool shuffles) {
    for (int i = 0; i < count; i++) {
        if (shuffles)
            shuffle_crowd();
        tkr_frame();
        tkr_draw(world.scene, world.camera);
    }
}

START_TEST(a_group_is_ordered_for_its_use) {
    world.scene = tkr_scene_new();
    world.camera = front_camera();
    const tkr_mesh mesh = plain_mesh(tkr_geometry_quad());
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        crowd[i] = tkr_object_new(world.scene, mesh);
    struct group *group = tkr__object_group(0);
    draw_frames(1, true);
    ck_assert_float_lt(mean_span_width(group), 200);

    draw_frames(3, true);
    for (uint32_t place = 0; place < group->count; place += 97)
        ck_assert_uint_eq(group->rows[place], place);
    draw_frames(20, false);
    ck_assert_float_lt(mean_span_width(group), 200);

    const stamp before = tkr__tick();
    tkr_object_set_position(crowd[5], VEC3(-400, 0, 400));
    draw_frames(40, false);
    ck_assert_uint_le(group->rearranged_at, before);

    shuffle_crowd();
    for (int i = 0; i < 8; i++)
        tkr_scene_find_in_sphere(world.scene, GLMS_VEC3_ZERO, 5, NULL, 0);
    ck_assert_float_lt(mean_span_width(group), 200);
}
END_TEST

void add_index_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "index");
    tcase_add_loop_test(tests, queries_and_culling_agree_with_brute_force, 0, 3);
    tcase_add_test(tests, a_group_is_ordered_for_its_use);
}
