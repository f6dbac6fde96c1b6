// Ray and sphere casts, against a slow reference and against picking.
#include "hull.h"
#include "suite.h"

static double distance_at(const struct hull *hull, tkr_ray ray, float along, float radius) {
    const struct hull ball = ball_hull(glms_vec3_muladds(ray.direction, along, ray.origin), radius);
    return hull_distance(&ball, hull);
}

// Returns whether it hit from outside.
static bool check_random_cast(uint64_t *seed, tkr_collider_kind kind, float radius) {
    const tkr_scene scene = tkr_scene_new();
    struct hull hull;
    const tkr_object object = random_solid(seed, scene, kind, &hull);
    tkr_ray ray = {random_vector(seed, 5)};
    const vec3s aim = glms_vec3_add(tkr_object_get_world_position(object), random_vector(seed, 1));
    ray.direction = glms_vec3_normalize(glms_vec3_sub(aim, ray.origin));
    const tkr_cast_hit hit =
        tkr_scene_cast_sphere(scene, ray, radius, &(tkr_cast_options){.max_distance = 12});
    tkr_destroy(scene);
    if (distance_at(&hull, ray, 0, radius) < 0) {
        ck_assert(hit.object.id == object.id && hit.distance == 0);
        return false;
    }
    // No surface is nearer than the distance, so steps of that length pass none.
    float along = 0;
    double step = 1;
    while (step > 1e-6 && along < 12) {
        step = distance_at(&hull, ray, along, radius);
        along += (float)step;
    }
    if (!hit.object.id) {
        ck_assert(along >= 12 && isinf(hit.distance));
        return false;
    }
    ck_assert_float_eq_tol(hit.distance, along, 1e-3F);
    ck_assert_double_eq_tol(distance_at(&hull, (tkr_ray){hit.point}, 0, 0), 0, 1e-4);
    const vec3s end = glms_vec3_muladds(ray.direction, hit.distance, ray.origin);
    assert_near(glms_vec3_muladds(hit.normal, radius, hit.point), end.x, end.y, end.z);
    ck_assert_double_eq_tol(distance_at(&hull, (tkr_ray){hit.point, hit.normal}, 1, 0), 1, 1e-4);
    return true;
}

START_TEST(casts_at_every_shape_agree_with_the_reference) {
    uint64_t seed = 3;
    for (int kind = TKR_COLLIDER_PLANE; kind <= TKR_COLLIDER_MESH; kind++) {
        int hits = 0;
        for (int i = 0; i < 100; i++)
            hits += check_random_cast(&seed, kind, i % 2 ? 0.4F : 0);
        ck_assert_int_gt(hits, 15);
    }
}
END_TEST

START_TEST(rays_at_mesh_colliders_agree_with_picking) {
    uint64_t seed = 4;
    const tkr_scene scene = tkr_scene_new();
    const tkr_mesh torus = plain_mesh(tkr_geometry_torus(0.4F, 16));
    for (int i = 0; i < 30; i++) {
        const tkr_object object = tkr_object_new(scene, torus);
        tkr_object_set_collider(object, COLLIDER(TKR_COLLIDER_MESH));
        tkr_object_set_position(object, random_vector(&seed, 4));
        tkr_object_set_scale(object, random_vector(&seed, 2));
        tkr_object_rotate(object, (float)i, random_vector(&seed, 1));
    }
    int hits = 0;
    for (int i = 0; i < 400; i++) {
        const vec3s origin = random_vector(&seed, 4);
        const tkr_ray ray = {origin, random_vector(&seed, 3)};
        const tkr_hit picked = tkr_scene_pick(scene, ray);
        const tkr_cast_hit hit = tkr_scene_cast_ray(scene, ray, NULL);
        ck_assert(hit.object.id == picked.object.id);
        assert_near(hit.point, picked.point.x, picked.point.y, picked.point.z);
        assert_near(hit.normal, picked.normal.x, picked.normal.y, picked.normal.z);
        hits += tkr_ok(hit.object);
    }
    ck_assert_int_gt(hits, 80);
}
END_TEST

START_TEST(options_and_seams_are_respected) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_ray ray = {VEC3(-4, 4, 0), VEC3(1, -1, 0)};
    ck_assert(!tkr_ok(tkr_scene_cast_ray(scene, ray, NULL).object));
    box_at(scene, VEC3(1, -1, 0), VEC3(1, 1, 1));
    box_at(scene, VEC3(-4, -1, 0), VEC3(4, 1, 1));
    assert_near(tkr_scene_cast_ray(scene, ray, NULL).normal, 0, 1, 0);
    ck_assert(
        !tkr_ok(tkr_scene_cast_ray(scene, ray, &(tkr_cast_options){.max_distance = 5}).object));

    const tkr_object trigger =
        solid_at(scene, VEC3(-3, 3, 0), COLLIDER(TKR_COLLIDER_SPHERE, .is_trigger = true));
    const tkr_object glass =
        solid_at(scene, VEC3(-2, 2, 0), COLLIDER(TKR_COLLIDER_SPHERE, .layer = 31));
    ck_assert(tkr_scene_cast_ray(scene, ray, NULL).object.id == glass.id);
    ck_assert(
        tkr_scene_cast_ray(scene, ray, &(tkr_cast_options){.include_triggers = true}).object.id ==
        trigger.id);
    assert_near(
        tkr_scene_cast_ray(scene, ray, &(tkr_cast_options){.ignored_layers = 1U << 31}).point, 0, 0,
        0);
    tkr_object_reparent(glass, trigger);
    assert_near(tkr_scene_cast_ray(scene, ray, &(tkr_cast_options){.ignore = trigger}).point, 0, 0,
                0);

    // A ball that lies on the floor may roll along it, but not go down.
    const vec3s resting = VEC3(-6, 0.3F, 0);
    ck_assert(
        !tkr_ok(tkr_scene_cast_sphere(scene, (tkr_ray){resting, GLMS_ZUP}, 0.3F, NULL).object));
    ck_assert_float_eq(
        tkr_scene_cast_sphere(scene, (tkr_ray){resting, VEC3(0, -1, 0)}, 0.3F, NULL).distance, 0);
}
END_TEST

void add_cast_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "casts");
    tcase_add_test(tests, casts_at_every_shape_agree_with_the_reference);
    tcase_add_test(tests, rays_at_mesh_colliders_agree_with_picking);
    tcase_add_test(tests, options_and_seams_are_respected);
}
