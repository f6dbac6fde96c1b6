// Spawned copies of models and prefabs in scene files, and the changes that were made to them.
#include "scenes.h"
#include "suite.h"

#define LAMP TEST_CASES "scenes/lamp.json"

static tkr_object nth_child(tkr_object parent, size_t index) {
    tkr_object children[8] = {{0}};
    tkr_object_get_children(parent, children, COUNT_OF(children));
    return children[index];
}

START_TEST(changes_to_a_models_parts_are_saved_as_changes) {
    write_car();
    const tkr_program program = program_showing("vec4 baseColor;", "material.baseColor");
    const tkr_model model =
        tkr_model_load_with("car.gltf", &(tkr_model_options){.program = program});
    const tkr_scene scene = tkr_scene_new();
    const tkr_object car = tkr_model_spawn(model, scene);
    const tkr_object body = tkr_object_find(car, "body");
    const tkr_object flag = tkr_object_new(scene, mesh_of(body));
    tkr_object_set_name(car, "car");
    tkr_object_set_parent(flag, tkr_object_find(car, "door"));
    tkr_object_set_position(flag, (vec3s){{0, 1, 0}});
    tkr_object_set_position(nth_child(body, 2), (vec3s){{-2, 1, 0}});
    tkr_destroy(nth_child(body, 1));
    tkr_set(tkr_mesh_get_material(mesh_of(tkr_object_find(car, "door"))), "baseColor", 0, 1, 0, 1);
    tkr_destroy(model);

    draw_scene(round_trip(scene));
    assert_color_at(0.2F, 0.7F, 255, 0, 0);
    assert_color_at(1.2F, 0.7F, 0, 255, 0);
    assert_color_at(1.2F, 1.7F, 255, 0, 0);
    assert_color_at(-1.8F, 1.7F, 0, 255, 0);
    ck_assert_str_eq(hue_at(-0.8F, -0.3F), "");
    ck_assert_str_eq(hue_at(1.2F, -0.3F), "");
    ck_assert(file_has("first.json", "'parent': {'object': 'car', 'part': 'door'}"));
    ck_assert(file_has("first.json", "'removed': true") && !file_has("first.json", "'body'"));
    ck_assert(!file_has("first.json", "vertexPosition': {"));
}
END_TEST

START_TEST(each_copy_of_a_prefab_refers_to_its_own_objects) {
    describe_guard();
    const tkr_scene scene = tkr_scene_new();
    for (int i = 0; i < 2; i++)
        tkr_object_set_name(tkr_prefab_spawn(LAMP, scene), i ? "right" : "left");
    ck_assert_uint_eq(count_providers(TKR_PROVIDER_MATERIAL), 1);
    const tkr_scene scenes[] = {scene, round_trip(scene)};
    for (int i = 0; i < 4; i++) {
        const tkr_object lamp = tkr_scene_find(scenes[i / 2], i % 2 ? "right" : "left");
        ck_assert(tkr_component_get(tkr_object_find(lamp, "switch"), guard)->target.id ==
                  tkr_object_find(lamp, "bulb").id);
    }
    ck_assert(!file_has("first.json", "'parts'") && !file_has("first.json", "'lights'"));
    ck_assert_uint_eq(count_providers(TKR_PROVIDER_LIGHT), 4);
    tkr_destroy(tkr_scene_find(scene, "left"));
    ck_assert_uint_eq(count_providers(TKR_PROVIDER_LIGHT), 3);
}
END_TEST

START_TEST(a_copy_keeps_its_changes_and_follows_its_file) {
    describe_guard();
    write_scene("p.json",
                "'objects': [{'name': 'a', 'allow_unknown': true, 'values': {'x': 1, 'y': 2},"
                "'components': {'guard': {'speed': 1, 'step': 2}}},"
                "{'name': 'b', 'visible': false, 'components': {'guard': {}}}]");
    const tkr_scene scene = tkr_scene_new();
    const tkr_object root = tkr_prefab_spawn("p.json", scene);
    tkr_component_get(tkr_object_find(root, "a"), guard)->speed = 0;
    tkr_unset(tkr_object_find(root, "a"), "x");
    tkr_component_remove(tkr_object_find(root, "b"), guard);
    tkr_object_set_visible(tkr_object_find(root, "b"), true);
    const tkr_scene loaded = round_trip(scene);
    ck_assert(file_has("first.json", "'unset': [ 'x' ], 'components': { 'guard': {'speed': 0} }"));
    ck_assert(tkr_object_is_visible(tkr_scene_find(loaded, "b")));
    ck_assert(!tkr_component_has(tkr_scene_find(loaded, "b"), guard));

    write_scene("p.json", "'objects': [{'name': 'b'}, {'name': 'a', 'allow_unknown': true, "
                          "'components': {'guard': {'speed': 5, 'step': 7}}}]");
    const guard *changed =
        tkr_component_get(tkr_scene_find(tkr_scene_load("first.json"), "a"), guard);
    ck_assert(changed->speed == 0 && changed->step == 7);
    ck_assert(
        tkr_component_get(tkr_object_find(tkr_prefab_spawn("p.json", scene), "a"), guard)->step ==
        7);
}
END_TEST

START_TEST(a_copy_whose_assets_or_lights_were_changed_is_saved_whole) {
    describe_guard();
    const tkr_scene scene = tkr_scene_new();
    const tkr_object lamp = tkr_prefab_spawn(LAMP, scene);
    tkr_provider light = {0};
    tkr_child_at(scene, 0, &light);
    if (_i)
        tkr_set(tkr_mesh_get_material(mesh_of(tkr_object_find(lamp, "bulb"))), "solidColor", 0, 1,
                0);
    else
        tkr_light_set_power((tkr_light){light.id}, (vec3s){{7, 7, 7}});
    draw_scene(round_trip(scene));
    ck_assert_str_eq(hue_at(0, 0), _i ? "g" : "rg");
    ck_assert(file_has("first.json", _i ? "'power': [1, 1, 0]" : "'power': [7, 7, 7]"));
    ck_assert(!file_has("first.json", "'prefab'"));
}
END_TEST

#define ARM TEST_CASES "animation/arm.glb"

static void assert_same_pose(tkr_object a, tkr_object b) {
    tkr_joint_info joints[2][16];
    const size_t count = tkr_animation_get_joints(a, joints[0], 16);
    ck_assert(count > 1 && count <= 16 && tkr_animation_get_joints(b, joints[1], 16) == count);
    for (size_t i = 0; i < count; i++)
        ck_assert_mem_eq(joints[0][i].world_matrix, joints[1][i].world_matrix, sizeof(mat4));
}

START_TEST(an_animation_goes_on_from_where_it_was_saved) {
    const tkr_model model = tkr_model_load(ARM);
    ck_assert(tkr_model_load_clips(model, ARM, "again"));
    const tkr_scene scene = tkr_scene_new();
    const tkr_object arm = tkr_model_spawn(model, scene);
    tkr_object_set_name(arm, "robot");
    tkr_animation_play(arm, NULL);
    tkr_animation_set_time(arm, 0.4);
    tkr_animation_play_with(arm, "again", &(tkr_play_options){.fade = 1, .speed = 2, .once = true});
    tkr_animation_set_speed(arm, 0.5F);
    tkr_joint_info joints[16];
    const size_t count = tkr_animation_get_joints(arm, joints, 16);
    const tkr_object prop = tkr_object_new(scene, (tkr_mesh){0});
    tkr_object_set_name(prop, "prop");
    for (size_t i = 0; i < count; i++)
        if (joints[i].is_bone)
            tkr_object_set_parent(prop, tkr_animation_find_joint(arm, joints[i].name));
    tkr_object_set_position(prop, GLMS_YUP);
    const tkr_object face =
        tkr_model_spawn(tkr_model_load(TEST_CASES "animation/morph.gltf"), scene);
    tkr_morph_info morph;
    tkr_animation_get_morphs(face, &morph, 1);
    tkr_animation_set_morph(face, morph.name, 0.25F);
    tkr_object_set_name(face, "face");

    const tkr_scene loaded = round_trip(scene);
    ck_assert(!file_has("first.json", "'parts'"));
    tkr_animation_get_morphs(tkr_scene_find(loaded, "face"), &morph, 1);
    ck_assert(morph.is_set && morph.weight == 0.25F);
    for (int frame = 0; frame < 5; frame++) {
        assert_same_pose(arm, tkr_scene_find(loaded, "robot"));
        ck_assert(glms_vec3_eqv(tkr_object_get_world_position(prop),
                                tkr_object_get_world_position(tkr_scene_find(loaded, "prop"))));
        tkr_frame();
        tkr_scene_update(scene);
        tkr_scene_update(loaded);
    }
    ck_assert(tkr_animation_get_time(tkr_scene_find(loaded, "robot")) > 0);
}
END_TEST

START_TEST(a_prefab_may_play_a_clip) {
    write_scene("p.json",
                "'objects': [{'name': 'robot', 'animation': 'wave', 'model': {'path': '" ARM
                "', 'clips': [{'path': '" ARM "', 'name': 'wave'}]}}]");
    const tkr_scene scene = tkr_scene_new();
    const tkr_object robot = tkr_object_find(tkr_prefab_spawn("p.json", scene), "robot");
    round_trip(scene);
    ck_assert(!file_has("first.json", "'parts'"));
    tkr_animation_set_time(robot, 0.5);
    assert_same_pose(robot, tkr_scene_find(round_trip(scene), "robot"));
    ck_assert(file_has("first.json", "'playing': [ {'clip': 'wave', 'time': 0.5} ] } } ]"));

    tkr_animation_stop(robot, NULL, 0);
    tkr_scene_update(scene);
    tkr_object_set_euler(tkr_animation_find_joint(robot, "b1"), 1, 0, 0);
    assert_same_pose(robot, tkr_scene_find(round_trip(scene), "robot"));

    ck_assert(!tkr_ok(load_scene_of("'objects': [{'model': '" ARM "',\n'animation': 'absent'}]")));
    expect_error(TKR_CODE_BAD_ARGUMENT, "s.json:3:", "absent");
}
END_TEST

START_TEST(a_prefab_cannot_contain_itself) {
    write_scene("a.json", "'lights': [{}], 'objects': [{}, {'prefab': 'b.json'}]");
    write_scene("b.json", "'objects': [{},\n{'prefab': './a.json'}]");
    const tkr_scene scene = tkr_scene_new();
    ck_assert(!tkr_ok(tkr_prefab_spawn("a.json", scene)));
    expect_error(TKR_CODE_CYCLE, "b.json:3:", "a.json");
    ck_assert_uint_eq(count_objects(scene) + count_providers(TKR_PROVIDER_LIGHT), 0);

    // Saving over the prefab's own file must not make such a file.
    write_scene("b.json", "'objects': [{}]");
    tkr_prefab_spawn("a.json", scene);
    ck_assert(tkr_scene_save(scene, "b.json"));
    ck_assert_uint_eq(count_objects(tkr_scene_load("b.json")), 4);
}
END_TEST

void add_scene_prefab_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "scene prefabs");
    tcase_add_test(tests, changes_to_a_models_parts_are_saved_as_changes);
    tcase_add_test(tests, each_copy_of_a_prefab_refers_to_its_own_objects);
    tcase_add_test(tests, a_copy_keeps_its_changes_and_follows_its_file);
    tcase_add_loop_test(tests, a_copy_whose_assets_or_lights_were_changed_is_saved_whole, 0, 2);
    tcase_add_test(tests, an_animation_goes_on_from_where_it_was_saved);
    tcase_add_test(tests, a_prefab_may_play_a_clip);
    tcase_add_test(tests, a_prefab_cannot_contain_itself);
}
