// Sliding and walking. Each test runs with a sphere, a box and a capsule.
#include "hull.h"
#include "suite.h"

static const tkr_collider_desc bodies[] = {
    {TKR_COLLIDER_SPHERE, {{0, 0.4F, 0}}, .radius = 0.4F},
    {TKR_COLLIDER_BOX, {{0, 0.9F, 0}}, .half_size = {{0.4F, 0.9F, 0.4F}}},
    {TKR_COLLIDER_CAPSULE, {{0, 0.9F, 0}}, .radius = 0.4F, .height = 1.8F},
};

static const float fall = -0.003F; // in the first frame under gravity

#define position_of tkr_object_get_position
#define assert_about(actual, expected) ck_assert_float_eq_tol(actual, expected, 3e-3F)

// Runs a check in a new scene for each body. A body's origin is under its feet.
static void with_each_body(void (*check)(tkr_scene scene, tkr_object body)) {
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        const tkr_scene scene = tkr_scene_new();
        check(scene, solid_at(scene, GLMS_VEC3_ZERO, &bodies[i]));
        tkr_destroy(scene);
    }
}

static void drop_at(tkr_object body, float x, float z) {
    tkr_object_set_position(body, VEC3(x, 50, z));
    ck_assert(tkr_object_walk(body, VEC3(0, -100, 0), NULL).is_on_ground);
}

static tkr_object add_floor(tkr_scene scene) {
    return solid_at(scene, GLMS_VEC3_ZERO, COLLIDER(TKR_COLLIDER_PLANE));
}

// It rises towards +x from the origin.
static tkr_object add_slope(tkr_scene scene, float degrees) {
    const tkr_object slope =
        solid_at(scene, GLMS_VEC3_ZERO,
                 COLLIDER(TKR_COLLIDER_BOX, {{0, -1, 0}}, .half_size = {{20, 1, 20}}));
    tkr_object_rotate(slope, glm_rad(degrees), GLMS_ZUP);
    return slope;
}

// ---- Walls and corners

static void check_wall(tkr_scene scene, tkr_object body) {
    const tkr_object wall = box_at(scene, VEC3(2, 0, 0), VEC3(0.6F, 9, 9));
    tkr_object_set_parent(ball_at(scene, VEC3(0.5F, 0, 0), 0.3F), body);
    const tkr_move_result result = tkr_object_slide(body, VEC3(3, 1, 2));
    assert_about(result.moved.x, 1);
    assert_near(position_of(body), result.moved.x, 1, 2);
    ck_assert(result.hit_wall && !result.is_on_ground && result.obstacle.id == wall.id);
    assert_near(result.normal, -1, 0, 0);
    ck_assert(!tkr_object_slide(body, VEC3(0, 1, 1)).hit_wall);

    box_at(scene, VEC3(0, 7, 0), VEC3(9, 1, 9));
    ck_assert(tkr_object_walk(body, VEC3(0, 9, 0), NULL).hit_ceiling);
}

static void check_corners(tkr_scene scene, tkr_object body) {
    add_floor(scene);
    const tkr_object walls[] = {box_at(scene, VEC3(9, 0, 0), VEC3(30, 5, 0.01F)),
                                box_at(scene, VEC3(9, 0, 0), VEC3(30, 5, 0.01F))};
    for (int degrees = 20; degrees < 180; degrees += 35) {
        for (int i = 0; i < 2; i++)
            tkr_object_set_euler(walls[i], 0, 0, glm_rad((float)degrees) * ((float)i - 0.5F));
        for (int is_walking = 0; is_walking < 2; is_walking++) {
            drop_at(body, 4, 0.1F);
            const vec3s push = VEC3(0.2F, fall, 0.01F);
            for (int frame = 0; frame < 60; frame++) {
                const tkr_move_result result =
                    is_walking ? tkr_object_walk(body, push, NULL) : tkr_object_slide(body, push);
                if (frame > 45)
                    ck_assert(glms_vec3_eq(result.moved, 0) && result.is_on_ground);
            }
            assert_about(position_of(body).z, 0);
        }
    }
}

START_TEST(it_slides_along_walls_and_rests_in_corners) {
    with_each_body(check_wall);
    with_each_body(check_corners);
}
END_TEST

// ---- Slopes and stairs

static void check_gentle_slope(tkr_scene scene, tkr_object body) {
    const tkr_object slope = add_slope(scene, 40);
    drop_at(body, 1, 2);
    const vec3s start = position_of(body);
    ck_assert(start.x == 1 && start.z == 2);
    for (int frame = 0; frame < 60; frame++) {
        const tkr_move_result result = tkr_object_walk(body, VEC3(0, -powf(0.7F, frame), 0), NULL);
        ck_assert(result.ground.id == slope.id && glms_vec3_eqv(position_of(body), start));
        assert_near(result.ground_normal, -sinf(glm_rad(40)), cosf(glm_rad(40)), 0);
    }
    for (int frame = 0; frame < 40; frame++) {
        const float step = frame < 20 ? 0.1F : -0.1F;
        const tkr_move_result result = tkr_object_walk(body, VEC3(step, fall, 0.05F), NULL);
        ck_assert(result.is_on_ground && !result.hit_wall);
        assert_near(result.moved, step, step * tanf(glm_rad(40)), 0.05F);
    }
    ck_assert(!tkr_object_walk(body, VEC3(0, 0.1F, 0), NULL).is_on_ground);
}

static void check_steep_slope(tkr_scene scene, tkr_object body) {
    add_floor(scene);
    add_slope(scene, 60);
    drop_at(body, 3, 0);
    assert_about(position_of(body).y, 0);
    for (int frame = 0; frame < 20; frame++)
        ck_assert(tkr_object_walk(body, VEC3(0.2F, fall, 0.1F), NULL).hit_wall);
    assert_about(position_of(body).y, 0);
    assert_about(position_of(body).z, 2);
    tkr_object_walk(body, VEC3(2, fall, 0), &(tkr_walk_options){.max_slope = glm_rad(65)});
    ck_assert_float_gt(position_of(body).y, 3);

    // At the bottom of a gully, it must be able to jump.
    add_slope(scene, -70);
    drop_at(body, 1, 0);
}

static void check_stairs(tkr_scene scene, tkr_object body) {
    add_floor(scene);
    for (int i = 0; i < 4; i++)
        box_at(scene, VEC3(6 + (float)i / 2, 0, 0), VEC3(5, 0.25F * (float)(i + 1), 2));
    box_at(scene, VEC3(7, 0, 0), VEC3(1, 1.35F, 2));
    drop_at(body, 0, 0);
    tkr_object_walk(body, VEC3(5, fall, 0), NULL);
    assert_about(position_of(body).y, 0);
    const tkr_walk_options options = {.step_height = 0.3F};
    for (int frame = 0; frame < 150; frame++)
        ck_assert(tkr_object_walk(body, VEC3(0.05F, fall, 0), &options).is_on_ground);
    assert_about(position_of(body).y, 1);
    ck_assert_float_eq_tol(position_of(body).x, 5.6F, 0.01F);
    for (int frame = 0; frame < 120; frame++)
        ck_assert(tkr_object_walk(body, VEC3(-0.05F, fall, 0), &options).is_on_ground);
    assert_about(position_of(body).y, 0);
}

// Each frame's way is longer than a step is deep.
static void check_stairs_at_a_run(tkr_scene scene, tkr_object body) {
    add_floor(scene);
    for (int i = 0; i < 6; i++)
        box_at(scene, VEC3(10 + 0.28F * (float)i, 0, 0), VEC3(9, 0.18F * (float)(i + 1), 2));
    for (int frames = 4; frames < 14; frames += 3) {
        drop_at(body, 0, 0);
        for (int frame = 0; frame < frames; frame++)
            ck_assert(tkr_object_walk(body, VEC3(4.0F / (float)frames, fall, 0),
                                      &(tkr_walk_options){.step_height = 0.3F})
                          .is_on_ground);
        assert_about(position_of(body).y, 1.08F);
        ck_assert_float_eq_tol(position_of(body).x, 4, 0.2F);
    }
}

// Far from the origin, rounding leaves it a little too near to the roof in each frame.
static void check_wedge(tkr_scene scene, tkr_object body) {
    const vec3s origin = VEC3(3000, 200, -5000);
    solid_at(scene, origin, COLLIDER(TKR_COLLIDER_PLANE, .normal = {{0.05F, 1, 0.03F}}));
    solid_at(scene, glms_vec3_add(origin, VEC3(0, 2.2F, 0)),
             COLLIDER(TKR_COLLIDER_PLANE, .normal = {{-0.2F, -1, 0.01F}}));
    tkr_object_set_position(body, glms_vec3_add(origin, VEC3(0, 0.1F, 0)));
    for (int frame = 0; frame < 80; frame++) {
        tkr_object_walk(body, VEC3(0.5F, -0.01F, 0.13F * sinf((float)(frame * frame))), NULL);
        ck_assert_uint_eq(tkr_object_find_contacts(body, NULL, 0), 0);
    }
}

static void check_ledge(tkr_scene scene, tkr_object body) {
    box_at(scene, VEC3(0, -1, 0), VEC3(1, 1, 1));
    drop_at(body, 0, 0);
    ck_assert(!tkr_object_walk(body, VEC3(1.5F, fall, 0), NULL).is_on_ground);
    assert_about(position_of(body).y, fall);
}

static void check_sloping_roof(tkr_scene scene, tkr_object body) {
    add_floor(scene);
    solid_at(scene, VEC3(0, 4, 0), COLLIDER(TKR_COLLIDER_PLANE, .normal = {{-1, -3, 0}}));
    drop_at(body, -200, 0);
    const tkr_move_result result = tkr_object_walk(body, VEC3(300, fall, 0), NULL);
    ck_assert(result.is_on_ground && result.hit_wall && !result.hit_ceiling);
}

static void check_platform(tkr_scene scene, tkr_object body) {
    const tkr_object platform = box_at(scene, VEC3(0, -1, 0), VEC3(3, 1, 3));
    drop_at(body, 2, 0);
    for (int frame = 0; frame < 20; frame++) {
        tkr_object_translate(platform, VEC3(0.5F, frame < 15 ? -0.4F : 0.4F, 0));
        tkr_object_rotate(platform, GLM_PIf / 20, GLMS_YUP);
        ck_assert(tkr_object_walk(body, VEC3(0, fall, 0), NULL).is_on_ground);
    }
    assert_about(glms_vec3_distance(position_of(body), VEC3(8, -4, 0)), 0);

    // A parent carries it already.
    tkr_object_reparent(body, platform);
    tkr_object_translate(platform, GLMS_ZUP);
    assert_about(glms_vec3_norm(tkr_object_walk(body, VEC3(0, fall, 0), NULL).moved), 0);
}

static vec3s hills(float u, float v, void *user_data) {
    (void)user_data;
    return VEC3(20 * u - 10, sinf(12 * u) * cosf(10 * v), 10 - 20 * v);
}

static void check_hills(tkr_scene scene, tkr_object body) {
    const tkr_geometry land = tkr_geometry_surface(&(tkr_surface_desc){hills, .u_segments = 30});
    solid_at(scene, GLMS_VEC3_ZERO, COLLIDER(TKR_COLLIDER_MESH, .geometry = land));
    drop_at(body, 6, 0);
    for (int frame = 0; frame < 200; frame++) {
        const float angle = (float)frame / 30;
        const vec3s offset = VEC3(-0.2F * sinf(angle), fall, 0.2F * cosf(angle));
        const tkr_move_result result = tkr_object_walk(body, offset, NULL);
        ck_assert_msg(result.is_on_ground && !result.hit_wall, "frame %d", frame);
        assert_near(result.moved, offset.x, result.moved.y, offset.z);
    }
}

START_TEST(it_stands_on_slopes_and_climbs_what_it_may) {
    with_each_body(check_gentle_slope);
    with_each_body(check_steep_slope);
    with_each_body(check_stairs);
    with_each_body(check_stairs_at_a_run);
    with_each_body(check_wedge);
    with_each_body(check_ledge);
    with_each_body(check_sloping_roof);
    with_each_body(check_hills);
    with_each_body(check_platform);
}
END_TEST

// ---- Seams

static void cross_seams(tkr_object body) {
    uint64_t seed = 5;
    drop_at(body, 0, 0);
    for (int frame = 0; frame < 400; frame++) {
        const vec3s from = position_of(body);
        vec3s offset = glms_vec3_sub(random_vector(&seed, 3), from);
        offset = glms_vec3_scale(offset, powf(0.5F, (float)random_below(&seed, 8)));
        if (frame % 3 == 0) // so that it often stops exactly at a seam
            offset.x = roundf((from.x + offset.x) * 5) / 5 - from.x;
        offset.y = -powf(0.3F, (float)random_below(&seed, 12));
        const tkr_move_result result =
            frame % 2 ? tkr_object_walk(body, offset, NULL) : tkr_object_slide(body, offset);
        ck_assert(result.is_on_ground && !result.hit_wall);
        ck_assert_float_lt(glms_vec3_distance(result.moved, VEC3(offset.x, 0, offset.z)), 2e-4F);
        ck_assert_float_gt(result.ground_normal.y, 0.9999F);
    }
}

static void add_tiles(tkr_scene scene, float half_depth) {
    for (int x = -4; x <= 4; x++)
        for (int z = -4; z <= 4; z++)
            box_at(scene, VEC3(x, -half_depth, z), VEC3(0.5F, half_depth, 0.5F));
}

static void check_tiles(tkr_scene scene, tkr_object body) {
    add_tiles(scene, 0.5F);
    cross_seams(body);
}

static void add_triangles(tkr_scene scene) {
    const tkr_collider_desc floor = {TKR_COLLIDER_MESH, .geometry = tkr_geometry_plane(20)};
    tkr_object_set_scale(solid_at(scene, GLMS_VEC3_ZERO, &floor), VEC3(-5, 0, 5));
}

static void check_triangles(tkr_scene scene, tkr_object body) {
    add_triangles(scene);
    cross_seams(body);
}

START_TEST(it_crosses_seams_without_catching) {
    with_each_body(check_tiles);
    with_each_body(check_triangles);
}
END_TEST

// ---- Starting inside

static void rise_from(tkr_object body, float depth) {
    tkr_object_set_position(body, VEC3(0.3F, -depth, 0.45F));
    ck_assert(tkr_object_walk(body, VEC3(0.1F, fall, 0), NULL).is_on_ground);
    assert_about(glms_vec3_distance(position_of(body), VEC3(0.4F, 0, 0.45F)), 0);
}

static void check_sunk_in_tiles(tkr_scene scene, tkr_object body) {
    add_tiles(scene, 5);
    for (int i = 0; i < 10; i++)
        rise_from(body, 0.03F * (float)(i * i));
}

static void check_sunk_in_triangles(tkr_scene scene, tkr_object body) {
    add_triangles(scene);
    for (int i = 0; i < 10; i++)
        rise_from(body, tkr_object_get_collider(body).center.y * (float)i / 10);
}

static void check_narrow_passage(tkr_scene scene, tkr_object body) {
    add_floor(scene);
    for (int i = 0; i < 20; i++)
        box_at(scene, VEC3(i % 2 ? 0.9F : -0.9F, 0, i - i % 2), VEC3(0.5F, 9, 1));
    for (int frame = 0; frame < 50; frame++)
        ck_assert(tkr_object_walk(body, VEC3(0.03F, fall, 0.1F), NULL).is_on_ground);
    assert_about(glms_vec3_distance(position_of(body), VEC3(0, 0, 5)), 0);
}

START_TEST(it_gets_out_of_what_it_starts_in) {
    with_each_body(check_sunk_in_tiles);
    with_each_body(check_sunk_in_triangles);
    with_each_body(check_narrow_passage);
}
END_TEST

// ---- Any speed

static void check_closed_room(tkr_scene scene, tkr_object body) {
    uint64_t seed = 6;
    const tkr_collider_desc walls = {TKR_COLLIDER_MESH, .geometry = tkr_geometry_cube()};
    tkr_object_set_scale(solid_at(scene, GLMS_VEC3_ZERO, &walls), VEC3(7, 7, 7));
    for (int i = 0; i < 12; i++) {
        struct hull unused;
        const tkr_object thing = random_solid(&seed, scene, TKR_COLLIDER_SPHERE + i % 4, &unused);
        tkr_object_set_position(tkr_object_get_parent(thing), random_vector(&seed, 7));
    }
    const tkr_object parent = new_pivot(scene);
    tkr_object_set_euler(parent, 1, 2, 3);
    tkr_object_set_scale(parent, VEC3(-1.2F, 0.8F, 1));
    tkr_object_set_parent(body, parent);
    const vec3s center = tkr_object_get_collider(body).center;
    for (int i = 0; i < 600; i++) {
        const vec3s offset =
            random_vector(&seed, powf(10, random_between(&seed, -1, i % 8 ? 2 : 30)));
        if (i % 2)
            tkr_object_slide(body, offset);
        else
            tkr_object_walk(body, offset, &(tkr_walk_options){.step_height = i % 4 ? 0.3F : 0});
        const vec3s middle = glms_mat4_mulv3(tkr_object_get_world_matrix(body), center, 1);
        ck_assert_msg(glms_vec3_max(glms_vec3_abs(middle)) < 7 && count_contacts(body) == 0,
                      "move %d", i);
    }
}

START_TEST(it_never_passes_through_anything) {
    with_each_body(check_closed_room);
}
END_TEST

// ---- 2D

START_TEST(a_sprite_runs_over_tiles_and_stays_in_its_plane) {
    const tkr_mesh quad = plain_mesh(tkr_geometry_quad());
    for (int kind = TKR_COLLIDER_SPHERE; kind <= TKR_COLLIDER_CAPSULE; kind++) {
        const tkr_scene scene = tkr_scene_new();
        for (int i = 0; i < 14; i++) {
            const tkr_object tile =
                object_at(scene, quad, 2 * glm_min(i, 10), 2 * glm_max(i - 10, 0), 0);
            tkr_object_set_collider(tile, COLLIDER(i % 2 ? TKR_COLLIDER_BOX : TKR_COLLIDER_MESH));
        }
        const tkr_object hero = object_at(scene, quad, 2.5F, 0.9F, 0);
        tkr_object_set_scale(hero, VEC3(0.5F, 0.5F, 1));
        tkr_object_set_collider(hero, COLLIDER(kind));
        for (int frame = 0; frame < 100; frame++)
            ck_assert(tkr_object_walk(hero, VEC3(0.17F, -0.1F, 0), NULL).is_on_ground);
        assert_about(glms_vec3_distance(position_of(hero), VEC3(18.5F, 1.5F, 0)), 0);
        assert_about(tkr_object_slide(hero, VEC3(1, 5, 0)).moved.y, 5);
        ck_assert_float_eq(position_of(hero).z, 0);
    }
}
END_TEST

void add_move_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "moves");
    tcase_add_test(tests, it_slides_along_walls_and_rests_in_corners);
    tcase_add_test(tests, it_stands_on_slopes_and_climbs_what_it_may);
    tcase_add_test(tests, it_crosses_seams_without_catching);
    tcase_add_test(tests, it_gets_out_of_what_it_starts_in);
    tcase_add_test(tests, it_never_passes_through_anything);
    tcase_add_test(tests, a_sprite_runs_over_tiles_and_stays_in_its_plane);
}
