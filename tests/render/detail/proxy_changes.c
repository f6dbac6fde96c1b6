// Proxies follow every change at once, and are rebuilt only where it happened.
#include "suite.h"

typedef struct {
    vec3s color;
} coat;
TKR_COMPONENT(coat);

static size_t built(const struct cube_field *field) {
    return tkr_scene_get_hlod_info(field->scene).built;
}

START_TEST(one_change_rebuilds_one_cell) {
    const struct cube_field field = field_new();
    assert_same_picture(&field);
    const size_t before = built(&field);
    const tkr_object cube = field.cubes[53];
    if (_i == 0)
        tkr_object_translate(cube, (vec3s){{0.5F, 0.5F, 2}});
    else if (_i == 1)
        tkr_object_set_visible(cube, false);
    else if (_i == 2)
        tkr_destroy(cube);
    else
        object_at(field.scene, field.mesh, 0, 0, 3);
    ck_assert_uint_eq(assert_same_picture(&field).merged, FIELD_COUNT - (_i < 3));
    ck_assert_uint_eq(built(&field), before + (_i < 3));

    // What moved or came joins a cell once it has stood still.
    field_settle(&field);
    const size_t counts[] = {FIELD_COUNT, FIELD_COUNT - 1, FIELD_COUNT - 1, FIELD_COUNT + 1};
    ck_assert_uint_eq(assert_same_picture(&field).merged, counts[_i]);
    ck_assert_uint_eq(built(&field), before + 1 + (_i == 0));
}

// The budget is ample, but not unlimited.
START_TEST(steady_losses_leave_every_other_frame_for_building) {
    const struct cube_field field = field_new();
    tkr_hlod_desc desc = exact_hlod;
    desc.budget_ms = 1e9F;
    tkr_scene_set_hlod(field.scene, &desc);
    assert_same_picture(&field);
    for (size_t i = 0; i < 4; i++) {
        const size_t before = built(&field);
        tkr_destroy(field.cubes[53 + 30 * i]);
        (void)draw_frame(field.scene, field.camera);
        ck_assert_uint_eq(built(&field), before + i % 2 * 2);
    }
    ck_assert_uint_eq(assert_same_picture(&field).merged, FIELD_COUNT - 4);
}

START_TEST(what_keeps_moving_costs_one_rebuild) {
    const struct cube_field field = field_new();
    assert_same_picture(&field);
    const size_t before = built(&field);
    for (int i = 0; i < 100; i++) {
        tkr_object_rotate(field.cubes[7], 0.1F, GLMS_YUP);
        tkr_object_set_position(field.cubes[90], tkr_object_get_position(field.cubes[90]));
        (void)draw_frame(field.scene, field.camera);
    }
    ck_assert_uint_eq(assert_same_picture(&field).merged, FIELD_COUNT - 1);
    ck_assert_uint_eq(built(&field), before + 1);
}

START_TEST(values_need_no_rebuild) {
    const struct cube_field field = field_new();
    tkr_component_bind(coat, color, "tint");
    const size_t all = assert_same_picture(&field).instance_bytes;
    const size_t before = built(&field);
    tkr_set(field.cubes[53], "tint", 0, 0, 1);
    const size_t sent = assert_same_picture(&field).instance_bytes;
    ck_assert(sent > 0 && sent < all / 8);
    tkr_unset(field.cubes[54], "tint");
    tkr_set(field.material, "dim", 0.3F);
    tkr_component_add(field.cubes[20], coat, {{{1, 1, 1}}});
    assert_same_picture(&field);
    tkr_component_get(field.cubes[20], coat)->color.x = 0;
    ck_assert_uint_eq(assert_same_picture(&field).merged, FIELD_COUNT);
    ck_assert_uint_eq(built(&field), before);
}

START_TEST(geometry_and_shaders_are_followed) {
    const struct cube_field field = field_new();
    write_text("field.vert", FIELD_VERTEX("vertexPosition"));
    write_text("field.frag", FIELD_FRAGMENT);
    const tkr_program program = tkr_program_load("field.vert", "field.frag");
    tkr_add(field.material, program);
    assert_same_picture(&field);
    const float spike[] = {2, 2, 2};
    tkr_geometry_update_attribute(tkr_mesh_get_geometry(field.mesh), "vertexPosition", 0, 1, spike);
    ck_assert_uint_eq(assert_same_picture(&field).merged, 0);
    field_settle(&field);
    ck_assert_uint_eq(assert_same_picture(&field).merged, FIELD_COUNT);

    write_text("field.vert", FIELD_VERTEX("vertexPosition * sin(gameObject.tint.x)"));
    ck_assert(tkr_program_reload(program));
    field_settle(&field);
    ck_assert_uint_eq(assert_same_picture(&field).merged, 0);
    tkr_destroy(field.scene);
}

static void change_at_random(struct cube_field *field, const tkr_mesh meshes[2], uint64_t *seed) {
    const uint32_t index = random_below(seed, FIELD_COUNT);
    tkr_object *cube = &field->cubes[index];
    const vec3s place = {{random_between(seed, -30, 30), random_between(seed, -30, 30),
                          random_between(seed, -9, 9)}};
    const uint32_t way = tkr_ok(*cube) ? random_below(seed, 8) : 0;
    if (way <= 1 && tkr_ok(*cube))
        tkr_destroy(*cube);
    if (way == 0)
        *cube = object_at(field->scene, meshes[index % 2], place.x, place.y, place.z);
    else if (way == 2)
        tkr_object_set_position(*cube, place);
    else if (way == 3)
        tkr_object_set_visible(*cube, !tkr_object_is_visible(*cube));
    else if (way == 4)
        tkr_set(*cube, "tint", glms_vec3_divs(place, 60));
    else if (way == 5)
        tkr_object_set_layer(*cube, (int)random_below(seed, 3));
    else if (way == 6)
        tkr_object_set_scale(*cube, (vec3s){{place.z / 6, 1, 1}});
    else if (way == 7)
        tkr_camera_look_at(field->camera, (vec3s){{place.x, place.y, 70 + 6 * place.z}},
                           GLMS_VEC3_ZERO);
}

START_TEST(random_changes_never_show) {
    struct cube_field field = field_new();
    const tkr_mesh meshes[] = {field.mesh, tkr_mesh_new(field.material, tkr_geometry_cone(4))};
    tkr_hlod_desc desc = exact_hlod;
    uint64_t seed = (uint64_t)_i;
    size_t merged = 0;
    for (int round = 0; round < 120; round++) {
        desc.budget_ms = round % 8 ? 1e-9F : INFINITY; // so that changes meet half-built proxies
        tkr_scene_set_hlod(field.scene, &desc);
        for (uint32_t i = random_below(&seed, 5); i > 0; i--)
            change_at_random(&field, meshes, &seed);
        merged += assert_same_picture(&field).merged;
    }
    ck_assert_uint_gt(merged, (size_t)120 * FIELD_COUNT / 8);
}

void add_proxy_change_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "proxy changes");
    tcase_add_loop_test(tests, one_change_rebuilds_one_cell, 0, 4);
    tcase_add_test(tests, steady_losses_leave_every_other_frame_for_building);
    tcase_add_test(tests, what_keeps_moving_costs_one_rebuild);
    tcase_add_test(tests, values_need_no_rebuild);
    tcase_add_test(tests, geometry_and_shaders_are_followed);
    tcase_add_loop_test(tests, random_changes_never_show, 0, 3);
}
