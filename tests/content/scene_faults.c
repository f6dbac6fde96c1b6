// Scene files as people get them wrong.
#include "scenes.h"
#include "suite.h"

#include "base/message.h"

// Each mistake is on line 3, after things that have been made by then.
#define BEFORE "'lights': [{}], 'cameras': [{}], "
#define OBJECT(keys) \
    BEFORE "'objects': [{'name': 'door'}, {'name': 'car', 'prefab': 'p.json'},\n{" keys "}]"
#define GUARD(fields) OBJECT("'components': {'guard': {" fields "}}")
#define GEOMETRY(text) "'geometries': {'g':\n" text "}"

static const struct {
    const char *keys, *complaint;
} faults[] = {
    {"\n'objcts': []", "did you mean \"objects\"?"},
    {"\n'objects': {}", "an array"},
    {"'objects': [\n1]", "an object"},
    {OBJECT("'postion': [0, 0, 0]"), "did you mean \"position\"?"},
    {OBJECT("'position': [0, 0]"), "3 numbers"},
    {OBJECT("'position': [0, '1', 0]"), "a string where a number belongs"},
    {OBJECT("'position': [0, 1e39, 0]"), "too large"},
    {OBJECT("'scale': [1, 'nan', 1]"), "finite"},
    {OBJECT("'rotation': [0, 90, 0]"), "{\"yaw\": 90"},
    {OBJECT("'rotation': [0, 0, 0, 0]"), "no rotation"},
    {OBJECT("'rotation': {'jaw': 9}"), "did you mean \"yaw\"?"},
    {OBJECT("'layer': 1.5"), "whole number"},
    {OBJECT("'visible': 0"), "true or false"},
    {OBJECT("'name': 'a', 'name': 'b'"), "already"},
    {OBJECT("'id': 1}, {'id': 1"), "has the id 1 already"},
    {OBJECT("'parent': 'door'"), "{\"object\": \"door\"}"},
    {OBJECT("'parent': {'object': 'dor'}"), "did you mean \"door\"?"},
    {OBJECT("'name': 'door'}, {'parent': {'object': 'door'}"), "several objects"},
    {OBJECT("'parent': {'object': 'car', 'part': 'weel'}"), "did you mean \"wheel\"?"},
    {OBJECT("'parent': {'object': 'car', 'part': 9}"), "from 1 to 1"},
    {OBJECT("'parts': [{'part': 'a'}]"), "no parts"},
    {OBJECT("'children': [{'parent': {'object': 'door'}}]"), "a parent already"},
    {OBJECT("'model': 'a.obj', 'prefab': 'p.json'"), "either"},
    {OBJECT("'mesh': 'cube'"), "{\"geometry\": \"cube\"}"},
    {OBJECT("'mesh': {}"), "needs a geometry"},
    {OBJECT("'mesh': {'geometry': 'spere'}"), "did you mean \"sphere\"?"},
    {OBJECT("'mesh': {'geometry': 'cube', 'material': 'stone'}"), "under \"materials\""},
    {"'providers': {'fog': {'struct': 'fog'}},\n'add': [{'provider': 'fogg'}]", "mean \"fog\"?"},
    {"'providers': {\n'a': {'struct': 'a', 'add': [{'provider': 'a'}]}}", "contain itself"},
    {GEOMETRY("{'shape': 'cube', 'segments': 4}"), "no key \"segments\""},
    {GEOMETRY("{'shape': 'cone', 'segments': 2}"), "from 3 to 2048"},
    {GEOMETRY("{'attributes': {'a': {'data': [1, 2]}}}"), "no multiple"},
    {GEOMETRY("{'attributes': {'a': {'size': 1, 'type': 'uint8', 'data': [256]}}}"), "0 to 255"},
    {OBJECT("'collider': 'boks'"), "\"box\""},
    {OBJECT("'animation': 'Walk'"), "has clips"},
    {GUARD("'sped': 1"), "did you mean \"speed\"?"},
    {GUARD("'step': 128"), "from -128 to 127"},
    {GUARD("'mood': 'angry'"), "did you mean \"ANGRY\"?"},
    {GUARD("'greeting': 'twelve bytes'"), "room for 11 bytes"},
    {GUARD("'color': [1, 0]"), "3 numbers"},
    {GUARD("'corners': [[0, 0], [0, 0], [0, 0]]"), "up to 2"},
    {GUARD("'is_armed': 1"), "true or false"},
    {"'lights': [\n{'kind': 'sun'}]", "\"directional\""},
    {"'lights': [\n{'outer_angle': 200}]", "180 degrees"},
    {"'cameras': [\n{'fov': 60, 'height': 2}]", "either"},
    {"'cameras': [\n{'look_at': [0, 0, 0]}]", "should look at"},
};

START_TEST(each_fault_is_one_error_at_its_line_and_changes_nothing) {
    describe_guard();
    write_scene("p.json", "'objects': [{'name': 'wheel'}]");
    const tkr_scene scene = tkr_scene_new();
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        tkr__forget_messages();
        ck_assert_msg(!tkr_ok(load_scene_of(faults[i].keys)), "%s", faults[i].keys);
        expect_error(TKR_CODE_BAD_SCENE_FILE, "s.json:3:", faults[i].complaint);
        expect_silence();
        if (!strstr(faults[i].keys, "fogg")) // a prefab does not read that key
            ck_assert(!tkr_ok(tkr_prefab_spawn("s.json", scene)));
        discard_messages();
        for (tkr_provider_kind kind = TKR_PROVIDER_FREE; kind <= TKR_PROVIDER_LIGHT; kind++)
            ck_assert_uint_eq(count_providers(kind), kind == TKR_PROVIDER_SCENE);
    }
}
END_TEST

START_TEST(other_files_and_newer_versions_are_refused) {
    write_text("s.json", "{\"format\": \"tukor-material\", \"version\": 1}");
    ck_assert(!tkr_ok(tkr_scene_load("s.json")));
    expect_error(TKR_CODE_BAD_SCENE_FILE, "no scene file");
    write_text("s.json", "{\"format\": \"tukor-scene\", \"version\": 2}");
    ck_assert(!tkr_ok(tkr_scene_load("s.json")));
    expect_error(TKR_CODE_BAD_SCENE_FILE, "newer Tukor");
    ck_assert(!tkr_ok(load_scene_of("'objects': [\n{'prefab': 'absent.json'}]")));
    expect_error(TKR_CODE_MISSING_FILE, "s.json:3:", "absent.json");
    ck_assert(!tkr_ok(load_scene_of("'objects': [\n{'name': 'a', 'parent': {'object': 'a'}}]")));
    expect_error(TKR_CODE_CYCLE, "s.json:3:");
}
END_TEST

START_TEST(a_missing_model_is_magenta_and_keeps_its_path) {
    describe_guard();
    const tkr_scene scene = load_scene_of(
        "'objects': [\n{'model': 'absent.obj',\n'components': {'guard': {'speed': 11}}}]");
    expect_error(TKR_CODE_MISSING_FILE, "s.json:3:", "absent.obj");
    expect_warning(TKR_CODE_BAD_SCENE_FILE, "s.json:4:", "range of 0 to 10");
    draw_scene(scene);
    assert_color_at(0, 0, 255, 0, 255);
    ck_assert(tkr_scene_save(scene, "t.json"));
    ck_assert(file_has("t.json", "'absent': 'absent.obj'") && file_has("t.json", "'speed': 11"));
    ck_assert(!tkr_ok(load_scene_of("'objects': [\n{'model': 'gone.glb', 'animation': 'Walk'}]")));
    expect_error(TKR_CODE_MISSING_FILE, "s.json:3:", "gone.glb");
    expect_error(TKR_CODE_BAD_SCENE_FILE, "s.json:3:", "did not load");
}
END_TEST

void add_scene_fault_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "scene faults");
    tcase_add_test(tests, each_fault_is_one_error_at_its_line_and_changes_nothing);
    tcase_add_test(tests, other_files_and_newer_versions_are_refused);
    tcase_add_test(tests, a_missing_model_is_magenta_and_keeps_its_path);
}
