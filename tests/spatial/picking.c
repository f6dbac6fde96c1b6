// Picking and bounds, against values worked out by hand.
#include "suite.h"
#include "support/objects.h"

static tkr_ray down_z(float x, float y) {
    return (tkr_ray){VEC3(x, y, 10), VEC3(0, 0, -2)};
}

START_TEST(a_hit_tells_where_and_how) {
    const tkr_scene scene = tkr_scene_new();
    const float positions[] = {0, 0, 1, 1, 0, 0, 0, 1, 0};
    const tkr_mesh mesh = plain_mesh(
        tkr_geometry_new(&(tkr_geometry_desc){.vertex_count = 3, .positions = positions}));
    const tkr_object parent = object_at(scene, (tkr_mesh){0}, 0, 0, 1);
    const tkr_object object = tkr_object_new(scene, plain_mesh(tkr_geometry_quad()));
    tkr_add(object, mesh);
    tkr_object_set_parent(object, parent);
    tkr_object_set_scale(parent, VEC3(-2, 1, 4));

    // In the world, the triangle's plane is -x/2 + y + (z - 1)/4 = 1.
    const tkr_hit hit = tkr_scene_pick(scene, down_z(-0.5F, 0.5F));
    ck_assert(hit.object.id == object.id && hit.mesh.id == mesh.id && !hit.is_back_face);
    assert_near(hit.point, -0.5F, 0.5F, 2);
    assert_near(glms_vec3_scale(hit.normal, sqrtf(21)), -2, 4, 1);
    assert_near(hit.weights, 0.25F, 0.25F, 0.5F);
    ck_assert_float_eq_tol(hit.distance, 8, 1e-5F);

    ck_assert_float_eq_tol(tkr_scene_pick(scene, down_z(-1.5F, 0.5F)).distance, 9, 1e-5F);
    const tkr_hit behind = tkr_scene_pick(scene, (tkr_ray){VEC3(1, 0, -3), GLMS_ZUP});
    ck_assert(behind.is_back_face);
    assert_near(behind.normal, 0, 0, -1);
    const tkr_hit miss = tkr_scene_pick(scene, down_z(2.01F, 0));
    ck_assert(!tkr_ok(miss.object) && isinf(miss.distance));

    const tkr_box box = tkr_object_get_tree_bounds(parent);
    assert_near(box.min, -2, -1, 1);
    assert_near(box.max, 2, 1, 5);
    assert_near(tkr_object_get_bounds(parent).max, 0, 0, 1);
}
END_TEST

static bool is_not(tkr_object object, void *user_data) {
    return tkr_object_is_visible(object) && object.id != ((const tkr_object *)user_data)->id;
}

START_TEST(each_filter_lets_the_ray_through) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_mesh mesh = plain_mesh(tkr_geometry_quad());
    tkr_object objects[6];
    for (int i = 0; i < 6; i++)
        objects[i] = object_at(scene, mesh, 0, 0, 5 - (float)i);
    const tkr_object handle = new_pivot(scene);
    tkr_object_set_parent(objects[2], handle);
    tkr_object_set_visible(objects[0], false);
    tkr_object_set_pickable(objects[1], false);
    ck_assert(!tkr_object_is_pickable(objects[1]) && tkr_object_is_pickable(objects[0]));
    tkr_pick_options options = {.ignore = handle, .filter = is_not, .user_data = &objects[3]};
    ck_assert_uint_eq(tkr_scene_pick_with(scene, down_z(0, 0), &options).object.id, objects[4].id);
    options.max_distance = 8.9F;
    ck_assert_uint_eq(tkr_scene_pick_with(scene, down_z(0, 0), &options).object.id, 0);
    ck_assert_uint_eq(tkr_object_pick(objects[0], down_z(0, 0)).object.id, objects[0].id);
    ck_assert_uint_eq(tkr_object_pick(handle, down_z(0, 0)).object.id, objects[2].id);

    tkr_material_set_pipeline(tkr_mesh_get_material(mesh), &(tkr_pipeline){.cull = TKR_CULL_FRONT});
    ck_assert_uint_eq(tkr_scene_pick(scene, down_z(0, 0)).object.id, 0);
}
END_TEST

START_TEST(what_is_picked_is_what_is_drawn) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_program program = color_program();
    tkr_object objects[15];
    uint64_t seed = 4;
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        const tkr_mesh mesh = color_mesh(program, (vec4s){{(float)(i + 1) / 15, 0, 0, 1}},
                                         (tkr_pipeline){.cull = (tkr_cull)(i % 3)});
        tkr_mesh_set_geometry(mesh, i % 2 ? tkr_geometry_torus(0.3F, 12) : tkr_geometry_cube());
        objects[i] = tkr_object_new(scene, mesh);
        tkr_object_set_position(objects[i], random_vector(&seed, 4));
        tkr_object_set_scale(objects[i], random_vector(&seed, 2));
        tkr_object_rotate(objects[i], 1, random_vector(&seed, 1));
    }
    const tkr_camera camera = front_camera();
    tkr_draw(scene, camera);
    static uint8_t pixels[SCREEN_SIZE][SCREEN_SIZE][4];
    tkr_read_pixels(0, 0, SCREEN_SIZE, SCREEN_SIZE, pixels[0][0]);
    int covered = 0;
    int differing = 0;
    for (int i = 0; i < SCREEN_SIZE * SCREEN_SIZE; i++) {
        const int x = i % SCREEN_SIZE;
        const int y = i / SCREEN_SIZE;
        const int shown = (pixels[y][x][0] + 8) / 17;
        const tkr_ray ray = tkr_camera_ray(camera, (vec2s){{(float)x + 0.5F, (float)y + 0.5F}});
        covered += shown > 0;
        differing += tkr_scene_pick(scene, ray).object.id != (shown ? objects[shown - 1].id : 0);
    }
    ck_assert_int_gt(covered, 400);
    ck_assert_int_le(differing, 4); // the rasteriser snaps corners to a fraction of a pixel
}
END_TEST

START_TEST(flat_projected_and_endless_objects_are_hit) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_mesh mesh = plain_mesh(tkr_geometry_quad());
    const tkr_object sprites[] = {object_at(scene, mesh, 0, 0, 0), object_at(scene, mesh, 1, 0, 0)};
    tkr_object_set_scale(sprites[0], VEC3(3, 3, 0));
    assert_near(tkr_scene_pick(scene, down_z(-2.5F, 0)).normal, 0, 0, 1);
    ck_assert_uint_eq(tkr_scene_pick(scene, down_z(1, 0)).object.id, sprites[1].id);

    mat4s halved = glms_translate_make(VEC3(40, 0, 2));
    halved.m33 = 2;
    tkr_set(sprites[1], "modelMatrix", halved);
    assert_near(tkr_scene_pick(scene, down_z(20.4F, 0)).point, 20.4F, 0, 1);
    ck_assert_uint_eq(tkr_scene_pick(scene, down_z(20.6F, 0)).object.id, 0);

    const tkr_object ground = object_at(scene, plain_mesh(tkr_geometry_infinite_plane()), 0, -5, 0);
    const tkr_hit far = tkr_scene_pick(scene, (tkr_ray){VEC3(0, 0, 5), VEC3(-100, -1, 30)});
    ck_assert(far.object.id == ground.id && !far.is_back_face);
    assert_near(far.point, -500, -5, 155);
    assert_near(far.normal, 0, 1, 0);
    ck_assert_uint_eq(tkr_scene_pick(scene, (tkr_ray){VEC3(0, 0, 5), GLMS_YUP}).object.id, 0);
}
END_TEST

START_TEST(no_ray_slips_between_triangles) {
    const tkr_object ground = tkr_object_new(tkr_scene_new(), plain_mesh(tkr_geometry_plane(32)));
    uint64_t seed = 5;
    int misses = 0;
    for (int i = 0; i < 63 * 63; i++) {
        const int row = i / 63;
        const vec3s aim = {{(float)(i % 63 - 31) / 32, 0, (float)(row - 31) / 32}};
        vec3s way = i % 2 ? random_vector(&seed, 3) : GLMS_VEC3_ZERO;
        way.y = -1;
        misses += !tkr_ok(tkr_object_pick(ground, (tkr_ray){glms_vec3_sub(aim, way), way}).object);
    }
    ck_assert_int_eq(misses, 0);
}
END_TEST

START_TEST(a_changed_geometry_is_picked_as_it_is_now) {
    const tkr_geometry ball = tkr_geometry_copy(tkr_geometry_sphere(16));
    const tkr_object object = tkr_object_new(tkr_scene_new(), plain_mesh(ball));
    ck_assert_float_eq_tol(tkr_object_pick(object, down_z(0, 0)).distance, 9, 0.03F);
    vec3s strip[100];
    for (int i = 0; i < 100; i++)
        strip[i] = VEC3(floorf((float)i / 2), i % 2 ? -1 : 1, 3);
    tkr_geometry_update(ball, &(tkr_geometry_desc){.vertex_count = 100,
                                                   .positions = strip[0].raw,
                                                   .primitive = TKR_PRIMITIVE_TRIANGLE_STRIP});
    const tkr_hit hit = tkr_object_pick(object, down_z(40.9F, -0.5F));
    ck_assert(hit.distance == 7 && hit.triangle == 81 && !hit.is_back_face);
}
END_TEST

START_TEST(a_ray_meets_a_plane_in_front_of_it_only) {
    vec3s where = GLMS_VEC3_ZERO;
    ck_assert(tkr_ray_hit_plane(down_z(1, 2), VEC3(0, 0, 3), VEC3(1, 0, 1), &where));
    ck_assert(!tkr_ray_hit_plane(down_z(1, 2), VEC3(0, 0, 11), GLMS_ZUP, &where));
    ck_assert(!tkr_ray_hit_plane(down_z(1, 2), VEC3(0, 3, 0), GLMS_YUP, &where));
    ck_assert(!tkr_ray_hit_plane(down_z(1, 2), VEC3(0, 2, 0), GLMS_YUP, NULL));
    assert_near(where, 1, 2, 2);
}
END_TEST

START_TEST(bad_queries_are_reported) {
    const tkr_scene scene = tkr_scene_new();
    tkr_scene_pick(scene, (tkr_ray){0});
    expect_error(TKR_CODE_BAD_ARGUMENT, "picking.c", "direction is zero");
    tkr_scene_pick(scene, down_z(NAN, 0));
    expect_error(TKR_CODE_BAD_ARGUMENT, "not finite");
    tkr_scene_pick_with(scene, down_z(0, 0), &(tkr_pick_options){.max_distance = -1});
    expect_error(TKR_CODE_BAD_ARGUMENT, "max_distance");
    tkr_scene_find_in_sphere(scene, GLMS_VEC3_ZERO, -1, NULL, 0);
    expect_error(TKR_CODE_BAD_ARGUMENT, "radius");
    tkr_scene_find_in_sphere(scene, GLMS_VEC3_ZERO, 1, NULL, 3);
    expect_error(TKR_CODE_BAD_ARGUMENT, "NULL");
    tkr_scene_find_in_box(scene, (tkr_box){GLMS_YUP, GLMS_XUP}, NULL, 0);
    expect_error(TKR_CODE_BAD_ARGUMENT, "min");
}
END_TEST

void add_picking_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "picking");
    tcase_add_test(tests, a_hit_tells_where_and_how);
    tcase_add_test(tests, each_filter_lets_the_ray_through);
    tcase_add_test(tests, what_is_picked_is_what_is_drawn);
    tcase_add_test(tests, flat_projected_and_endless_objects_are_hit);
    tcase_add_test(tests, no_ray_slips_between_triangles);
    tcase_add_test(tests, a_changed_geometry_is_picked_as_it_is_now);
    tcase_add_test(tests, a_ray_meets_a_plane_in_front_of_it_only);
    tcase_add_test(tests, bad_queries_are_reported);
}
