// What the random trees of random_trees.c leave out: objects as children, overrides, limits and
// dumps.
#include "suite.h"
#include "support/drawn.h"

#include <stdlib.h>

START_TEST(a_cycle_is_refused) {
    tkr_mesh mesh = filling_mesh(COLOR_FRAGMENT);
    tkr_scene scene = tkr_scene_new();
    tkr_object object = tkr_object_new(scene, mesh);
    tkr_provider crew = tkr_provider_new("crew");
    ck_assert(tkr_add(crew, object));
    ck_assert(!tkr_add(tkr_mesh_get_material(mesh), mesh));
    expect_error(TKR_CODE_CYCLE, "tkr_add", "mesh", "material");
    ck_assert(!tkr_add(mesh, scene));
    expect_error(TKR_CODE_CYCLE, "scene");
    ck_assert(!tkr_add(object, crew));
    expect_error(TKR_CODE_CYCLE, "crew");
    ck_assert(!tkr_add(object, tkr_object_new(scene, mesh)));
    expect_error(TKR_CODE_BAD_COMPONENT, "tkr_object_set_parent");
    ck_assert(!tkr_remove(crew, mesh));
    expect_error(TKR_CODE_BAD_COMPONENT, "not a child");
}
END_TEST

START_TEST(a_tree_that_is_too_high_is_refused) {
    tkr_provider top = tkr_as_provider(filling_mesh(COLOR_FRAGMENT));
    int height = 3;
    for (tkr_provider above = tkr_provider_new("level"); tkr_add(above, top); height++) {
        top = above;
        above = tkr_provider_new("level");
    }
    expect_error(TKR_CODE_LIMIT, "128");
    ck_assert_int_eq(height, 128);
    tkr_draw(top);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 1);
}
END_TEST

START_TEST(a_provider_can_draw_objects_with_their_scenes_values) {
    tkr_mesh mesh = filling_mesh(
        FRAGMENT("uniform struct { float red; } team; uniform struct { float green; } scene;"
                 "uniform struct { float blue; } gameObject;",
                 "vec4(team.red, scene.green, gameObject.blue, 1)"));
    const tkr_scene scenes[] = {tkr_scene_new(), tkr_scene_new()};
    tkr_object object = tkr_object_new(scenes[0], mesh);
    tkr_provider team = tkr_provider_new("team");
    tkr_add(team, object);
    tkr_set(team, "red", 0.2);
    tkr_set(scenes[0], "green", 0.4);
    tkr_set(object, "blue", 0.6);
    assert_drawn(team, 51, 102, 153, 255);

    tkr_add(scenes[1], object);
    ck_assert_uint_eq(tkr_scene_get_objects(scenes[0], NULL, 0), 0);
    assert_drawn(team, 51, 0, 153, 255);
    tkr_destroy(object);
    assert_drawn(team, 0, 0, 0, 255);
    tkr_provider child;
    ck_assert(!tkr_child_at(team, 0, &child));
}
END_TEST

START_TEST(an_override_replaces_materials_and_gathers_what_it_needs) {
    tkr_object object = tkr_object_new(
        tkr_scene_new(),
        color_mesh(tkr_program_from_text(FILLING_VERTEX, COLOR_FRAGMENT), RED, OPAQUE));
    tkr_material outline = tkr_mesh_get_material(filling_mesh(FRAGMENT(
        "uniform struct { vec4 color; } material; uniform struct { float id; } gameObject;",
        "vec4(material.color.rg, gameObject.id, 1)")));
    const tkr_provider using_outline = tkr_override(outline);
    ck_assert(tkr_set(object, "id", 0.6));
    tkr_draw(object, using_outline);
    assert_center(0, 0, 153, 255);
    assert_drawn(object, 255, 0, 0, 255);
}
END_TEST

static void note_supplier(const tkr_supply *supply, void *user_data) {
    if (strcmp(supply->uniform.name, "color") == 0)
        *(tkr_provider *)user_data = supply->supplier;
}

START_TEST(a_trace_and_a_dump_say_who_supplies_what) {
    tkr_mesh mesh = color_mesh(color_program(), RED, OPAQUE);
    tkr_scene scene = tkr_scene_new();
    object_at(scene, mesh, 7, 0, 0);
    object_at(scene, mesh, 0, 0, 0);
    const tkr_provider extras[] = {tkr_as_provider(front_camera()), tkr_provider_new("material")};
    tkr_provider supplier = {0};
    tkr_trace(scene, extras, 2, note_supplier, &supplier);
    ck_assert_uint_eq(supplier.id, tkr_mesh_get_material(mesh).id);
    tkr_set(extras[1], "color", 0.5, 0.25);
    tkr_trace(scene, extras, 2, note_supplier, &supplier);
    ck_assert_uint_eq(supplier.id, extras[1].id);

    char text[2048] = "";
    FILE *stream = fopen("dump", "w+b");
    tkr_dump_with(stream, scene, extras, 2);
    rewind(stream);
    ck_assert_uint_gt(fread(text, 1, sizeof text - 1, stream), 0);
    fclose(stream);
    const char *const parts[] = {"\n  gameObject #",
                                 "and 1 more like it",
                                 "\n      material #",
                                 "vec4 material.color = 0.5 0.25 0 1, set on material #",
                                 "| 7 0 0 1, computed by gameObject #",
                                 "computed by camera #"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        ck_assert_msg(strstr(text, parts[i]), "no \"%s\" in\n%s", parts[i], text);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 0);
}
END_TEST

static void meddle(tkr_provider drawable, const tkr_provider *extra, size_t count,
                   void *user_data) {
    *(size_t *)user_data += count + (tkr_get_kind(extra[0]) == TKR_PROVIDER_CAMERA);
    tkr_destroy(drawable);
}

START_TEST(an_observer_sees_draws_but_cannot_disturb_them) {
    tkr_mesh mesh = filling_mesh(FRAGMENT("", "vec4(1)"));
    size_t seen = 0;
    tkr_set_draw_observer(meddle, &seen);
    tkr_draw(mesh, front_camera());
    ck_assert_uint_eq(seen, 2);
    expect_error(TKR_CODE_WRONG_STATE, "tkr_destroy");
    assert_center(255, 255, 255, 255);
}
END_TEST

void add_tree_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "tree");
    tcase_add_test(tests, a_cycle_is_refused);
    tcase_add_test(tests, a_tree_that_is_too_high_is_refused);
    tcase_add_test(tests, a_provider_can_draw_objects_with_their_scenes_values);
    tcase_add_test(tests, an_override_replaces_materials_and_gathers_what_it_needs);
    tcase_add_test(tests, a_trace_and_a_dump_say_who_supplies_what);
    tcase_add_test(tests, an_observer_sees_draws_but_cannot_disturb_them);
}
