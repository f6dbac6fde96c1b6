// Setting colliders and reading them back, drawing them, and what can go wrong.
#include "hull.h"
#include "suite.h"

#include "base/message.h"
#include "support/gl.h"

static float height_at(tkr_scene scene, float x, float z) {
    return 10 - tkr_scene_cast_ray(scene, (tkr_ray){VEC3(x, 10, z), VEC3(0, -1, 0)}, NULL).distance;
}

static tkr_object spawn_two_floors(tkr_scene scene) {
    write_text("floors.obj", "o low\nv 0 1 0\nv 0 1 2\nv 2 1 0\nf 1 2 3\n"
                             "o high\nv 4 3 0\nv 4 3 2\nv 6 3 0\nf 4 5 6\n");
    return tkr_model_spawn(tkr_model_load("floors.obj"), scene);
}

START_TEST(a_model_gives_its_size_and_its_triangles) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_object model = spawn_two_floors(scene);
    tkr_object_translate(tkr_object_find(model, "high"), VEC3(0, 2, 0));
    tkr_object_set_scale(model, VEC3(-1, 0.5F, 1));
    ck_assert_int_eq(tkr_object_get_collider(model).kind, TKR_COLLIDER_NONE);

    tkr_object_set_collider(model, COLLIDER(TKR_COLLIDER_BOX, .layer = 3));
    const tkr_collider_desc box = tkr_object_get_collider(model);
    tkr_object_set_collider(model, &box);
    assert_near(tkr_object_get_collider(model).center, 3, 3, 1);
    assert_near(tkr_object_get_collider(model).half_size, 3, 2, 1);
    ck_assert_int_eq(box.layer, 3);
    ck_assert_float_eq_tol(height_at(scene, -3, 1), 2.5F, 1e-5F);
    tkr_object_set_collider(model, COLLIDER(TKR_COLLIDER_CAPSULE));
    ck_assert(tkr_object_get_collider(model).height == 4 &&
              tkr_object_get_collider(model).radius == 2);

    tkr_object_set_collider(model, COLLIDER(TKR_COLLIDER_MESH));
    ck_assert_float_eq_tol(height_at(scene, -0.5F, 0.5F), 0.5F, 1e-5F);
    ck_assert_float_eq_tol(height_at(scene, -4.5F, 0.5F), 2.5F, 1e-5F);
    ck_assert(isinf(height_at(scene, -3, 1)));
    ck_assert_uint_eq(tkr_object_get_collider_outline(model, NULL, 0), 12);
}
END_TEST

START_TEST(a_mesh_collider_follows_and_outlives_its_geometry) {
    const tkr_scene scene = tkr_scene_new();
    const float before[] = {0, 0, 0, 0, 0, 1, 1, 0, 0};
    const float after[] = {5, 2, 0, 5, 2, 1, 6, 2, 0};
    const tkr_geometry geometry =
        tkr_geometry_new(&(tkr_geometry_desc){.vertex_count = 3, .positions = before});
    const tkr_object object =
        solid_at(scene, GLMS_YUP, COLLIDER(TKR_COLLIDER_MESH, .geometry = geometry));
    ck_assert(tkr_object_get_collider(object).geometry.id == geometry.id);
    ck_assert_float_eq_tol(height_at(scene, 0.2F, 0.2F), 1, 1e-5F);
    tkr_geometry_update(geometry, &(tkr_geometry_desc){.vertex_count = 3, .positions = after});
    tkr_destroy(geometry);
    ck_assert_float_eq_tol(height_at(scene, 5.2F, 0.2F), 3, 1e-5F);
}
END_TEST

static bool is_green_near(int x, int y) {
    bool is_green = false;
    for (int i = 0; i < 4; i++) {
        const struct pixel pixel = screen_pixel(x - i % 2, y - i / 2);
        is_green |= pixel.green > 200 && pixel.red < 100;
    }
    return is_green;
}

START_TEST(colliders_are_drawn_where_they_are) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_object ball = ball_at(scene, GLMS_VEC3_ZERO, 1);
    tkr_object_set_collider(ball, COLLIDER(TKR_COLLIDER_SPHERE, .is_2d = true));
    tkr_object_set_scale(ball, VEC3(3, 1, 9));
    tkr_object_set_visible(ball, false);
    solid_at(scene, GLMS_VEC3_ZERO,
             COLLIDER(TKR_COLLIDER_BOX, .half_size = {{6, 5, 0}}, .is_trigger = true));
    new_pivot(scene);
    tkr_frame();
    tkr_lines_add_colliders(scene);
    tkr_lines_draw(front_camera(), NULL);
    ck_assert(is_green_near(44, 32) && is_green_near(32, 20) && is_green_near(32, 44));
    ck_assert(!is_green_near(32, 32) && !is_green_near(50, 32));
    assert_pixel(56, 30, 255, 255, 51, 255);
    assert_pixel(30, 12, 255, 255, 51, 255);

    vec3s points[512];
    tkr_object_set_collider(ball, COLLIDER(TKR_COLLIDER_CAPSULE, .radius = 0.1F, .height = 4));
    const size_t count = tkr_object_get_collider_outline(ball, points, COUNT_OF(points));
    ck_assert(count > 100 && count <= COUNT_OF(points));
    for (size_t i = 0; i < count; i++) {
        const vec3s on_axis = VEC3(0, glm_clamp(points[i].y, -1.1F, 1.1F), 0);
        ck_assert_float_eq_tol(glms_vec3_distance(points[i], on_axis), 0.9F, 1e-5F);
    }
}
END_TEST

START_TEST(mistakes_are_reported) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_object object = new_pivot(scene);
    tkr_object_slide(object, GLMS_XUP);
    expect_error(TKR_CODE_WRONG_STATE, "tkr_object_slide", "tkr_object_set_collider");
    tkr_object_set_collider(object, COLLIDER(TKR_COLLIDER_PLANE));
    const struct {
        tkr_collider_desc desc;
        tkr_code code;
        const char *text;
    } mistakes[] = {
        {{(tkr_collider_kind)9}, TKR_CODE_BAD_ARGUMENT, "kind is 9"},
        {{TKR_COLLIDER_SPHERE, .radius = -1}, TKR_CODE_BAD_ARGUMENT, "negative"},
        {{TKR_COLLIDER_BOX, .center = {{NAN}}}, TKR_CODE_BAD_ARGUMENT, "centre"},
        {{TKR_COLLIDER_CAPSULE, .radius = 1, .height = 1}, TKR_CODE_BAD_ARGUMENT, "twice"},
        {{TKR_COLLIDER_BOX, .layer = 32}, TKR_CODE_BAD_ARGUMENT, "layer is 32"},
        {{TKR_COLLIDER_MESH}, TKR_CODE_BAD_GEOMETRY, "add its mesh first"},
        {{TKR_COLLIDER_MESH, .geometry = tkr_geometry_infinite_plane()},
         TKR_CODE_BAD_GEOMETRY,
         "TKR_COLLIDER_PLANE"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        ck_assert(!tkr_object_set_collider(object, &mistakes[i].desc));
        expect_error(mistakes[i].code, "tkr_object_set_collider", mistakes[i].text);
    }
    tkr_object_walk(object, GLMS_XUP, NULL);
    expect_error(TKR_CODE_WRONG_STATE, "a plane or a mesh");
    tkr_object_walk(object, GLMS_XUP, &(tkr_walk_options){.max_slope = 45});
    expect_error(TKR_CODE_BAD_ARGUMENT, "radians");
    tkr_object_slide(object, VEC3(NAN, 0, 0));
    expect_error(TKR_CODE_BAD_ARGUMENT, "offset");
    tkr_scene_cast_ray(scene, (tkr_ray){GLMS_XUP}, NULL);
    expect_error(TKR_CODE_BAD_ARGUMENT, "direction is zero");
    tkr_scene_find_contacts(scene, NULL, 1);
    expect_error(TKR_CODE_BAD_ARGUMENT, "NULL");
    tkr_scene_poll_trigger(scene, NULL);
    expect_error(TKR_CODE_BAD_ARGUMENT, "NULL");
}
END_TEST

// Returns how many events there were.
static int play(const tkr_object objects[3], tkr_scene scene) {
    if (!tkr_object_set_collider(objects[0], COLLIDER(TKR_COLLIDER_MESH)) ||
        !tkr_object_set_collider(objects[1], COLLIDER(TKR_COLLIDER_BOX, .is_trigger = true)) ||
        !tkr_object_set_collider(objects[2], COLLIDER(TKR_COLLIDER_SPHERE)))
        return 0;
    tkr_object_walk(objects[2], VEC3(0, -20, 0), NULL);
    int count = 0;
    while (tkr_scene_poll_trigger(scene, &(tkr_trigger_event){0}))
        count++;
    tkr_lines_add_colliders(scene);
    return count;
}

START_TEST(any_allocation_may_fail) {
    const tkr_material material = tkr_mesh_get_material(plain_mesh(tkr_geometry_quad()));
    for (size_t failing = 1;; failing++) {
        const tkr_scene scene = tkr_scene_new();
        const tkr_object objects[] = {
            tkr_object_new(scene, tkr_mesh_new(material, tkr_geometry_plane(5))),
            object_at(scene, (tkr_mesh){0}, 0, 5, 0), object_at(scene, (tkr_mesh){0}, 0, 9, 0)};
        tkr_lines_clear();
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
        const int event_count = play(objects, scene);
        const bool has_failed = tkr__memory_probe.attempts >= tkr__memory_probe.fail_at;
        tkr__memory_probe.fail_at = 0;
        if (!has_failed) {
            ck_assert(failing > 10 && event_count == 1);
            return;
        }
        ck_assert_uint_gt(message_count(), 0);
        discard_messages();
        tkr__forget_messages();
        play(objects, scene);
        ck_assert_float_eq_tol(tkr_object_get_position(objects[2]).y, 1, 0.01F);
        tkr_destroy(scene);
    }
}
END_TEST

void add_collider_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "colliders");
    tcase_add_test(tests, a_model_gives_its_size_and_its_triangles);
    tcase_add_test(tests, a_mesh_collider_follows_and_outlives_its_geometry);
    tcase_add_test(tests, colliders_are_drawn_where_they_are);
    tcase_add_test(tests, mistakes_are_reported);
    tcase_add_test(tests, any_allocation_may_fail);
}
