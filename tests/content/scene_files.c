// Saving and loading scenes: what comes back, who owns it, and what is reported.
#include "scenes.h"
#include "suite.h"

#include "base/io/file.h"
#include "base/message.h"

#include <stdio.h>
#include <sys/stat.h>

static void check_sample(tkr_scene scene) {
    tkr_frame();
    tkr_draw(scene, tkr_scene_get_camera(scene, 0));
    ck_assert_str_eq(hue_at(-2, 0), "r");
    ck_assert_str_eq(hue_at(-2, 2), "r");
    ck_assert_str_eq(hue_at(-2, -2), "");
    ck_assert_str_eq(hue_at(1, -2), "g");
    ck_assert_str_eq(hue_at(2, 0), "g");
    ck_assert_str_eq(hue_at(2, 2), "rg");
    const tkr_camera second = tkr_scene_get_camera(scene, 1);
    ck_assert(tkr_camera_get_lens(second).fov_y == glm_rad(45));
    ck_assert(tkr_camera_get_parent(second).id == tkr_scene_find(scene, "tower").id);
    ck_assert(tkr_scene_get_camera(scene, 2).id == 0);
    ck_assert(tkr_object_get_collider(tkr_scene_find(scene, "tower")).layer == 1);
    const guard *watchman = tkr_component_get(tkr_scene_find(scene, "watchman"), guard);
    ck_assert_str_eq(watchman->greeting, "Állj!");
    ck_assert(watchman->route[1].id == tkr_scene_find(scene, "bulb").id);
    const guard *lever = tkr_component_get(tkr_scene_find(scene, "switch"), guard);
    ck_assert(lever->mood == ANGRY && lever->speed == 1);
}

START_TEST(the_sample_of_version_1_loads_and_saves) {
    describe_guard();
    const tkr_scene scene = tkr_scene_load(TEST_CASES "scenes/version1.json");
    ck_assert_str_eq(tkr_scene_get_path(scene), TEST_CASES "scenes/version1.json");
    check_sample(scene);
    check_sample(round_trip(scene));
    ck_assert(file_has("first.json", "'rotation': {'roll': 90}, 'scale': 0.5, 'mesh': 'crate',"));
    ck_assert(file_has("first.json", "'outer_angle': 22.5, 'on': false"));
    ck_assert(file_has("first.json", "'spare': {"));
    ck_assert(file_has("first.json",
                       "{ 'part': 'switch', 'components': { 'guard': {'mood': 'ANGRY'} } }"));
}
END_TEST

START_TEST(every_kind_of_field_comes_back_exactly) {
    describe_guard();
    const tkr_scene scene = tkr_scene_new();
    const tkr_object twins[] = {tkr_object_new(scene, (tkr_mesh){0}),
                                tkr_object_new(scene, (tkr_mesh){0})};
    const tkr_object gone = tkr_object_new(scene, (tkr_mesh){0});
    for (int i = 0; i < 2; i++)
        tkr_object_set_name(twins[i], "twin");
    tkr_component_add(twins[0], guard,
                      {1.0F / 3,
                       0.1 + 0.2,
                       -128,
                       UINT64_MAX,
                       true,
                       {{0.5F, 1e-40F, FLT_MAX}},
                       {{0.1F, 0.2F, 0.3F, 0.4F}},
                       ASLEEP,
                       "a \"b\"\n",
                       twins[1],
                       {twins[0], gone, twins[1]},
                       {{{INFINITY, 2}}},
                       {-7}});
    tkr_component_add(twins[1], guard, {.mood = (mood)3});
    tkr_destroy(gone);
    const tkr_object first = tkr_scene_find(round_trip(scene), "twin");
    const guard *copy = tkr_component_get(first, guard);
    ck_assert(copy->speed == 1.0F / 3 && copy->fuel == 0.1 + 0.2 && copy->step == -128);
    ck_assert(copy->seed == UINT64_MAX && copy->is_armed && copy->mood == ASLEEP);
    ck_assert(copy->color.y == 1e-40F && copy->color.z == FLT_MAX && copy->aim.w == 0.4F);
    ck_assert(copy->corners[0].x == INFINITY && copy->bag.count == -7);
    ck_assert_str_eq(copy->greeting, "a \"b\"\n");
    ck_assert(copy->route[0].id == first.id && copy->route[1].id == 0);
    ck_assert(copy->target.id != first.id && copy->target.id == copy->route[2].id);
    ck_assert(tkr_component_get(copy->target, guard)->mood == 3);
}
END_TEST

START_TEST(what_the_program_does_not_know_is_saved_again) {
    const tkr_scene scene = load_scene_of(
        "'weather': {'rain': 0.30000000000000004},\n"
        "'objects': [{'name': 'key'}, {'name': 'door', 'editor_folded': true,\n"
        "'components': {'lock': {'opens_with': [{'object': 'key'}], 'code': 12345678901}}}]");
    expect_warning(TKR_CODE_BAD_SCENE_FILE, "s.json:2:", "\"weather\"", "kept");
    expect_warning(TKR_CODE_BAD_SCENE_FILE, "s.json:3:", "\"editor_folded\"");
    expect_note(TKR_CODE_BAD_COMPONENT, "s.json:4:", "\"lock\"", "tkr_component_describe");
    tkr_object_set_name(tkr_scene_find(scene, "key"), "gold key");
    ck_assert(tkr_scene_save(scene, "t.json"));
    ck_assert(file_has("t.json", "'weather': {'rain': 0.30000000000000004}"));
    ck_assert(file_has("t.json", "'editor_folded': true"));
    ck_assert(file_has("t.json",
                       "'lock': {'opens_with': [{'object': 'gold key'}], 'code': 12345678901}"));

    describe_guard();
    const tkr_scene other =
        load_scene_of("'objects': [{'components': {'guard': {'max_speed': 3}, 'gaurd': {}}}]");
    expect_warning(TKR_CODE_BAD_SCENE_FILE, "\"max_speed\"");
    expect_warning(TKR_CODE_BAD_COMPONENT, "did you mean \"guard\"?");
    ck_assert(tkr_scene_save(other, "t.json"));
    ck_assert(file_has("t.json", "'guard': {'max_speed': 3}, 'gaurd': {}"));
}
END_TEST

START_TEST(colliders_come_back) {
    const tkr_scene scene =
        load_scene_of("'objects': [{'name': 'crate', 'scale': 2, 'mesh': {'geometry': 'cube'}, "
                      "'collider': 'box'},"
                      "{'name': 'zone', 'position': [0, 9, 0], 'collider': {'kind': 'capsule', "
                      "'radius': 1, 'height': 3, 'layer': 4,"
                      "'ignored_layers': [0, 31], 'is_trigger': true}},"
                      "{'name': 'ramp', 'position': [9, 0, 0], 'mesh': {'geometry': 'plane'}, "
                      "'collider': 'mesh'}]");
    const tkr_object ramp = tkr_scene_find(scene, "ramp");
    tkr_remove(ramp, mesh_of(ramp));
    const tkr_scene loaded = round_trip(scene);
    ck_assert(file_has("first.json", "'collider': 'box'"));
    const tkr_collider_desc zone = tkr_object_get_collider(tkr_scene_find(loaded, "zone"));
    ck_assert(zone.kind == TKR_COLLIDER_CAPSULE && zone.radius == 1 && zone.height == 3);
    ck_assert(zone.layer == 4 && zone.ignored_layers == 0x80000001 && zone.is_trigger);
    for (int i = 0; i < 2; i++) {
        const tkr_ray down = {{{i ? 9 : 0, 5, 0}}, {{0, -1, 0}}};
        ck_assert_float_eq_tol(tkr_scene_cast_ray(loaded, down, NULL).distance, i ? 5 : 3, 1e-4F);
    }
}
END_TEST

typedef struct {
    int count;
} secret;
TKR_COMPONENT(secret);

static void spin(tkr_object object, float time_step, void *user_data) {
    (void)user_data;
    tkr_object_rotate(object, time_step, GLMS_YUP);
}

START_TEST(what_cannot_be_saved_is_named) {
    const tkr_scene scene = tkr_scene_new();
    const tkr_material material =
        tkr_material_new(program_showing("sampler2D map;", "texture(material.map, uv)"));
    tkr_set(material, "map", tkr_texture_from_pixels(1, 1, (const uint8_t[]){1, 2, 3, 4}));
    const tkr_object stranger = tkr_object_new(tkr_scene_new(), (tkr_mesh){0});
    tkr_object_set_name(stranger, "stranger");
    for (int i = 0; i < 2; i++) {
        const tkr_object object =
            tkr_object_new(scene, tkr_mesh_new(material, tkr_geometry_quad()));
        tkr_object_set_name(object, i ? "second" : "first");
        tkr_object_on_update(object, spin);
        tkr_component_add(object, secret, {1});
    }
    tkr_object_set_parent(tkr_scene_find(scene, "second"), stranger);
    tkr_add(tkr_scene_find(scene, "second"), tkr_light_point((tkr_scene){0}, GLMS_YUP, GLMS_YUP));
    ck_assert(tkr_scene_save(scene, "s.json"));
    expect_warning(TKR_CODE_UNSUPPORTED, "the texture \"map\" of the material \"material\"");
    expect_warning(TKR_CODE_UNSUPPORTED, "the component \"secret\" of the object \"first\"");
    expect_warning(TKR_CODE_UNSUPPORTED, "the update callback of the object \"first\"");
    expect_warning(TKR_CODE_UNSUPPORTED, "\"stranger\" of the object \"second\"");
    expect_warning(TKR_CODE_UNSUPPORTED, "the child \"lights[0]\" of the object \"second\"");
    ck_assert_uint_eq(count_objects(tkr_scene_load("s.json")), 2);
}
END_TEST

START_TEST(paths_survive_moving_the_folder_and_saving_elsewhere) {
    ck_assert(mkdir("game", 0700) == 0 && mkdir("game/art", 0700) == 0 &&
              mkdir("game/saves", 0700) == 0);
    write_image("game/art/red.png", 255, 0, 0);
    write_text("game/art/board.obj", QUAD_OBJ);
    write_text("game/art/paint.json",
               "{\"format\": \"tukor-material\", \"version\": 1, \"program\": {\"vertex\": "
               "\"tukor/unlit.vert\", \"fragment\": \"tukor/textured.frag\"}, \"values\": "
               "{\"colorTexture\": \"red.png\"}}");
    write_scene("game/art/sign.json",
                "'objects': [{'model': {'path': 'board.obj', 'materials': ['paint.json']}}]");
    write_scene("game/level.json",
                "'objects': [{'prefab': 'art/sign.json'}, {'name': 'wall', 'position': [-2, 0, 0], "
                "'mesh': {'geometry': 'quad', 'material': 'art/paint.json'}}]");
    const tkr_scene scene = tkr_scene_load("game/level.json");
    ck_assert(tkr_scene_save(scene, "game/saves/one.json"));
    ck_assert(file_has("game/saves/one.json", "'paint': '../art/paint.json'"));
    // A material that is no longer as its file has it is written out.
    tkr_material_set_bounds_padding(tkr_mesh_get_material(mesh_of(tkr_scene_find(scene, "wall"))),
                                    1);
    ck_assert(tkr_scene_save(scene, "game/saves/two.json"));
    ck_assert(file_has("game/saves/two.json", "'red': '../art/red.png'"));
    tkr_destroy(scene);
    ck_assert(rename("game", "moved") == 0);
    for (int i = 0; i < 2; i++) {
        draw_scene(tkr_scene_load(i ? "moved/saves/two.json" : "moved/saves/one.json"));
        assert_color_at(1, 1, 255, 0, 0);
        assert_color_at(-2, 0, 255, 0, 0);
    }
}
END_TEST

START_TEST(sharing_is_kept_and_the_scene_owns_what_it_loaded) {
    const tkr_scene scene = load_scene_of(
        FLAT_PROGRAM
        ", 'materials': {'a': {'program': 'flat'}, 'b': {'program': 'flat'}},"
        "'meshes': {'m': {'geometry': 'cube', 'material': 'a'}}, 'lights': [{}], 'cameras': [{}],"
        "'objects': [{'name': '1', 'mesh': 'm'}, {'name': '2', 'mesh': 'm'},"
        "{'name': '3', 'mesh': {'geometry': 'cone', 'material': 'a'}},"
        "{'name': '4', 'mesh': {'geometry': {'shape': 'cone'}, 'material': 'b'},"
        " 'add': [{'scene': {'objects': [{'mesh': 'm'}]}}]}]");
    const tkr_scene loaded = round_trip(scene);
    tkr_destroy(scene);
    ck_assert_uint_eq(count_providers(TKR_PROVIDER_PROGRAM), 1);
    ck_assert_uint_eq(count_providers(TKR_PROVIDER_MATERIAL), 2);
    ck_assert_uint_eq(count_providers(TKR_PROVIDER_MESH), 3);
    ck_assert_uint_eq(count_providers(TKR_PROVIDER_SCENE), 2);
    const tkr_geometry cone = tkr_mesh_get_geometry(mesh_of(tkr_scene_find(loaded, "3")));
    ck_assert(cone.id == tkr_mesh_get_geometry(mesh_of(tkr_scene_find(loaded, "4"))).id);
    tkr_destroy(loaded);
    ck_assert(!tkr_ok(cone) && tkr_ok(tkr_geometry_cube()));
    for (tkr_provider_kind kind = TKR_PROVIDER_FREE; kind <= TKR_PROVIDER_LIGHT; kind++)
        ck_assert_uint_eq(count_providers(kind), 0);
}
END_TEST

START_TEST(a_failed_save_leaves_the_file_alone) {
    const tkr_scene scene = tkr_scene_new();
    tkr_object_set_name(tkr_object_new(scene, (tkr_mesh){0}), "k\xe9p");
    write_text("s.json", "precious");
    ck_assert(!tkr_scene_save(scene, "s.json"));
    expect_error(TKR_CODE_BAD_TEXT);
    ck_assert_str_eq(read_text("s.json"), "precious");
    ck_assert(!tkr_scene_save(tkr_scene_new(), "missing/s.json"));
    expect_error(TKR_CODE_FILE_ACCESS, "missing/s.json");
}
END_TEST

// JSON cannot be nested this deep, and anything that recursed or searched would not finish.
START_TEST(a_long_chain_of_parents_is_saved) {
    const tkr_scene scene = tkr_scene_new();
    tkr_object last = {0};
    for (int i = 0; i < 3000; i++) {
        const tkr_object object = tkr_object_new(scene, (tkr_mesh){0});
        tkr_object_set_parent(object, last);
        tkr_object_set_position(object, GLMS_YUP);
        last = object;
    }
    tkr_object_set_name(last, "end");
    ck_assert(tkr_object_get_world_position(tkr_scene_find(round_trip(scene), "end")).y == 3000);
}
END_TEST

static bool load_and_save(void) {
    const tkr_scene scene = tkr_scene_load("s.json");
    const bool is_saved = tkr_ok(scene) && tkr_scene_save(scene, "t.json");
    tkr_destroy(scene);
    return is_saved;
}

// It has no shaders, since compiling them for each allocation would take long.
START_TEST(each_allocation_may_fail) {
    describe_guard();
    write_scene("p.json",
                "'lights': [{}], 'cameras': [{}], 'objects': [{'name': 'a', 'components': "
                "{'guard': {'target': {'object': 'a'}}, 'lock': {'key': {'object': 'a'}}}}]");
    write_scene(
        "s.json",
        "'geometries': {'g': {'attributes': {'vertexPosition': {'data': [0, 0, 0]}}, "
        "'primitive': 'points'}}, 'lights': [{'index': 1}], 'cameras': [{'parent': {'object': 1}}],"
        "'add': [{'provider': {'struct': 'fog', 'allow_unknown': true, 'values': {'density': 1}}}],"
        "'objects': [{'id': 1, 'prefab': 'p.json', 'parts': [{'part': 'a', 'scale': 2}],"
        "'children': [{'name': 'b', 'add': [{'scene': {'objects': [{}]}}]}]}]");
    ck_assert(load_and_save() && rename("t.json", "whole.json") == 0);
    char *whole = tkr__copy_string(read_text("whole.json"));
    for (size_t count = 1;; count++) {
        discard_messages();
        tkr__forget_messages();
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + count;
        const bool is_saved = load_and_save();
        const bool has_failed = tkr__memory_probe.attempts >= tkr__memory_probe.fail_at;
        tkr__memory_probe.fail_at = 0;
        ck_assert(has_failed || is_saved);
        ck_assert(!is_saved || strcmp(read_text("t.json"), whole) == 0);
        ck_assert_uint_eq(
            count_providers(TKR_PROVIDER_OBJECT) + count_providers(TKR_PROVIDER_LIGHT), 0);
        if (!has_failed)
            break;
    }
    tkr__free(whole);
}
END_TEST

void add_scene_file_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "scene files");
    tcase_add_test(tests, the_sample_of_version_1_loads_and_saves);
    tcase_add_test(tests, every_kind_of_field_comes_back_exactly);
    tcase_add_test(tests, what_the_program_does_not_know_is_saved_again);
    tcase_add_test(tests, colliders_come_back);
    tcase_add_test(tests, what_cannot_be_saved_is_named);
    tcase_add_test(tests, paths_survive_moving_the_folder_and_saving_elsewhere);
    tcase_add_test(tests, sharing_is_kept_and_the_scene_owns_what_it_loaded);
    tcase_add_test(tests, a_failed_save_leaves_the_file_alone);
    tcase_add_test(tests, a_long_chain_of_parents_is_saved);
    tcase_add_test(tests, each_allocation_may_fail);
}
