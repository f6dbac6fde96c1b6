// Finding objects by name.
#include "suite.h"
#include "support/objects.h"

#include "base/memory.h"

START_TEST(a_name_finds_its_longest_bearer_in_the_scene) {
    const tkr_scene scenes[] = {tkr_scene_new(), tkr_scene_new()};
    const tkr_object objects[] = {new_pivot(scenes[1]), new_pivot(scenes[0]), new_pivot(scenes[0])};
    ck_assert_str_eq(tkr_object_get_name(objects[0]), "");
    char name[] = "hajó";
    for (int i = 0; i < 3; i++)
        tkr_object_set_name(objects[i], name);
    name[0] = 'x';
    tkr_object_set_name(objects[1], tkr_object_get_name(objects[1]));
    ck_assert_uint_eq(tkr_scene_find(scenes[0], "hajó").id, objects[1].id);
    tkr_destroy(objects[1]);
    ck_assert_str_eq(tkr_object_get_name(new_pivot(scenes[0])), "");
    ck_assert_uint_eq(tkr_scene_find(scenes[0], "hajó").id, objects[2].id);
    tkr_object_set_name(objects[2], "other");
    ck_assert_uint_eq(tkr_scene_find(scenes[0], "hajó").id, 0);
    ck_assert_uint_eq(tkr_scene_find(scenes[1], "hajó").id, objects[0].id);
    ck_assert_uint_eq(tkr_scene_find(scenes[0], "").id, 0);
    tkr_scene_find(scenes[0], NULL);
    expect_error(TKR_CODE_BAD_ARGUMENT, "NULL");
}
END_TEST

START_TEST(a_name_is_found_below_one_root) {
    const tkr_scene scene = tkr_scene_new();
    tkr_object cars[2];
    tkr_object wheels[2];
    for (int i = 0; i < 2; i++) {
        cars[i] = new_pivot(scene);
        const tkr_object axle = new_pivot(scene);
        wheels[i] = new_pivot(scene);
        tkr_object_set_parent(axle, cars[i]);
        tkr_object_set_parent(wheels[i], axle);
        tkr_object_set_name(wheels[i], "wheel");
    }
    ck_assert_uint_eq(tkr_object_find(cars[1], "wheel").id, wheels[1].id);
    ck_assert_uint_eq(tkr_object_find(cars[1], "door").id, 0);
}
END_TEST

START_TEST(a_name_that_is_taken_away_leaves_nothing) {
    const tkr_object object = new_pivot(tkr_scene_new());
    const size_t blocks = tkr__memory_probe.live_blocks;
    tkr_object_set_name(object, "a");
    tkr_object_set_name(object, "b");
    tkr_object_set_name(object, NULL);
    ck_assert_uint_eq(tkr__memory_probe.live_blocks, blocks);
}
END_TEST

void add_name_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "names");
    tcase_add_test(tests, a_name_finds_its_longest_bearer_in_the_scene);
    tcase_add_test(tests, a_name_is_found_below_one_root);
    tcase_add_test(tests, a_name_that_is_taken_away_leaves_nothing);
}
