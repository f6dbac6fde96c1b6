// Fields that reach the shader with no set call.
#include "suite.h"
#include "support/objects.h"

static tkr_scene scene;
static tkr_camera camera;
static tkr_object objects[5];

static tkr_mesh tinted_mesh(void) {
    return mesh_showing("vec3 tint;", "vec4(gameObject.tint, 1)");
}

// Twelve pixels apart, with the third in the middle of the screen.
static void make_row(tkr_mesh mesh) {
    scene = tkr_scene_new();
    camera = front_camera();
    for (int i = 0; i < 5; i++) {
        objects[i] = object_at(scene, mesh, 3 * (float)(i - 2), 0, 0);
        tkr_component_add(objects[i], paint, {.color = VEC3(0.2F * (float)i, 0, 0)});
    }
}

static void redraw(void) {
    tkr_frame();
    tkr_draw(scene, camera);
}

#define assert_object(i, ...) assert_pixel(8 + 12 * (i), 32, __VA_ARGS__, 255)

static void add_blue(const tkr_chunk *chunk) {
    paint *paints = tkr_chunk_column(chunk, paint);
    for (size_t i = 0; i < chunk->count; i++)
        paints[i].color.z = 1;
}

START_TEST(every_way_of_writing_reaches_the_picture) {
    tkr_set_optimization(TKR_OPTIMIZE_INSTANCING, _i % 2);
    if (_i / 2)
        tkr_component_bind(paint, color, "tint");
    make_row(tinted_mesh());
    ck_assert(tkr_component_bind(paint, color, "tint"));
    redraw();
    ck_assert_uint_eq(tkr_get_stats().draw_calls, _i % 2 ? 1 : 5);
    for (int i = 0; i < 5; i++)
        assert_object(i, 51 * i, 0, 0);

    paint *kept = tkr_component_get(objects[1], paint);
    kept->color.y = 1;
    tkr_draw(scene, camera);
    assert_object(1, 51, 255, 0);
    for (int i = 0; i < 40; i++)
        tkr_component_get(objects[2], paint)->unbound++;
    redraw();
    ck_assert_uint_eq(tkr_get_stats().instance_bytes, 0);
    kept->color.x = 1;
    redraw();
    assert_object(1, 255, 255, 0);

    tkr_system_run(
        tkr_system_new(scene, &(tkr_system_desc){add_blue, {TKR_TYPE(paint)}, .parallel = true}),
        0);
    tkr_component_add(objects[0], tag, {"a"}); // moves it, and another, with changes not yet seen
    tkr_component_remove(objects[3], paint);
    tkr_draw(scene, camera);
    assert_object(0, 0, 0, 255);
    assert_object(3, 0, 0, 0);
    assert_object(4, 204, 0, 255);
}
END_TEST

START_TEST(one_object_drawn_twice_shows_both_values) {
    make_row(tinted_mesh());
    tkr_component_bind(paint, color, "tint");
    for (int i = 0; i < 2; i++) {
        tkr_component_get(objects[2], paint)->color = VEC3(0, (float)i, 1);
        tkr_draw(objects[2], camera);
        assert_object(2, 0, 255 * i, 255);
    }
}
END_TEST

START_TEST(fields_convert_and_follow_a_new_program) {
    tkr_mesh mesh = mesh_showing("vec4 tint; bool lit; float level;",
                                 "vec4(gameObject.tint.x, gameObject.lit, gameObject.level, "
                                 "gameObject.tint.w)");
    make_row(mesh);
    tkr_component_bind(paint, color, "tint");
    tkr_component_bind(paint, is_lit, "lit");
    tkr_component_bind(paint, level, "level");
    *tkr_component_get(objects[2], paint) = (paint){0, VEC3(1, 0, 0), true, 0.4};
    redraw();
    assert_object(2, 255, 255, 102);
    assert_object(1, 51, 0, 0);

    tkr_mesh_set_material(mesh, tkr_mesh_get_material(tinted_mesh()));
    tkr_component_get(objects[2], paint)->color = VEC3(0, 1, 0);
    redraw();
    assert_object(2, 0, 255, 0);
    assert_object(1, 51, 0, 0);
}
END_TEST

START_TEST(a_wrong_name_or_type_is_reported_once) {
    make_row(mesh_showing("float tint;", "vec4(gameObject.tint)"));
    tkr_component_bind(paint, color, "tint");
    expect_error(TKR_CODE_WRONG_TYPE, "bindings.c", "gameObject.tint");
    ck_assert(!tkr_component_bind(paint, unbound, "tint"));
    expect_error(TKR_CODE_BAD_COMPONENT, "another field");
    tkr_component_bind(paint, unbound, "tnt");
    redraw();
    expect_warning(TKR_CODE_UNKNOWN_UNIFORM, "bindings.c", "did you mean \"tint\"");
}
END_TEST

START_TEST(a_binding_ends_with_the_close) {
    tkr_component_bind(paint, color, "tint");
    reopen((tkr_config){0});
    make_row(tinted_mesh());
    redraw();
    assert_object(4, 0, 0, 0);
}
END_TEST

#ifdef HAS_CPP
START_TEST(cpp_shares_the_types) {
    make_row(tinted_mesh());
    use_from_cpp(scene, objects[2]);
    ck_assert_uint_eq(tkr_component_get(objects[2], counter)->value, 42);
    redraw();
    assert_object(2, 0, 255, 0);
    assert_object(4, 204, 0, 0);
}
END_TEST
#endif

void add_binding_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "bindings");
    tcase_add_loop_test(tests, every_way_of_writing_reaches_the_picture, 0, 4);
    tcase_add_test(tests, one_object_drawn_twice_shows_both_values);
    tcase_add_test(tests, fields_convert_and_follow_a_new_program);
    tcase_add_test(tests, a_wrong_name_or_type_is_reported_once);
    tcase_add_test(tests, a_binding_ends_with_the_close);
#ifdef HAS_CPP
    tcase_add_test(tests, cpp_shares_the_types);
#endif
}
