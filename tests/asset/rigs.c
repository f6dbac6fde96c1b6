// Skins, morph targets and clips from Blender's files, from FBX and COLLADA, and from the course.
#include "suite.h"

#include "asset/model/rigging.h"
#include "base/io/file.h"
#include "base/message.h"
#include "base/text.h"
#include "support/posix.h"

#define RIGS TEST_CASES "rigs/"

// The place of the first vertex of the first mesh, which is on the last node that has a mesh.
static vec3s first_vertex_at(const struct model_data *model, float time) {
    const struct pose pose = {model, model->clips.items, time};
    uint32_t node = (uint32_t)model->nodes.count - 1;
    while (model->nodes.items[node].meshes.count == 0)
        node--;
    return posed_vertex(&pose, node, model->meshes.items, POSED_POSITION, 0);
}

// ---- Blender's files

static point_array read_points(const char *path, float time) {
    point_array points = {0};
    FILE *file = fopen(path, "r");
    ck_assert(file);
    float when = 0;
    // NOLINTNEXTLINE(cert-err34-c): the file is our own, and a wrong number fails the test
    for (vec3s point; fscanf(file, "%f %f %f %f", &when, &point.x, &point.y, &point.z) == 4;)
        ck_assert(when != time || ARRAY_PUSH(&points, point));
    fclose(file);
    ck_assert_uint_gt(points.count, 0);
    return points;
}

static const char *const stalks[][2] = {
    {RIGS "stalk_shapes.glb", RIGS "stalk_shapes.txt"},
#ifdef TUKOR_HAS_ASSIMP
    {RIGS "stalk_shapes.fbx", RIGS "stalk_shapes.txt"},
    {RIGS "stalk_z_up.fbx", RIGS "stalk.txt"},
    {RIGS "stalk.dae", RIGS "stalk.txt"},
#endif
};

// Assimp 5.2 never frees the keys of an FBX file's shapes.
static void forgive_assimp(const char *path, bool is_on) {
    if (strstr(path, "shapes.fbx"))
        ignore_foreign_leaks(is_on);
}

START_TEST(each_format_gives_the_poses_that_blender_does) {
    static const float times[] = {0, 0.375f, 1};
    forgive_assimp(stalks[_i][0], true);
    const struct model_data *model = load(stalks[_i][0]);
    ck_assert(model->clips.count == 1 && message_count() == 0);
    ck_assert(model->clips.items[0].start == 0 && model->clips.items[0].end == 1);
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        point_array expected = read_points(stalks[_i][1], times[i]);
        point_array found = posed_points(&(struct pose){model, model->clips.items, times[i]});
        const float error =
            fmaxf(farthest_from(&found, &expected), farthest_from(&expected, &found));
        ck_assert_msg(error < 1e-3f, "%s is %g off at %g s", model->path, error, times[i]);
        ARRAY_FREE(&expected);
        ARRAY_FREE(&found);
    }
    if (strstr(model->path, "shapes")) {
        const struct model_node *stalk = &model->nodes.items[node_named(model, "Stalk")];
        ck_assert_uint_eq(stalk->morph_weights.count, 2);
        ck_assert_str_eq(stalk->morph_weights.items[1].name, "spike");
    }
    if (_i < 2)
        fail_each_allocation(load_and_free, stalks[_i][0]);
    forgive_assimp(stalks[_i][0], false);
}
END_TEST

// Loads `text` with `old` replaced.
static const struct model_data *load_changed(const char *path, const char *text, const char *old,
                                             const char *replacement) {
    const char *rest = strstr(text, old);
    ck_assert_msg(rest, "there is no %s", old);
    char *changed =
        tkr__format("%.*s%s%s", (int)(rest - text), text, replacement, rest + strlen(old));
    for (char *at = changed; *at; at++)
        *at = *at == '\'' ? '"' : *at;
    const struct model_data *model = load_text(path, changed);
    tkr__free(changed);
    return model;
}

#ifdef TUKOR_HAS_ASSIMP

START_TEST(an_fbx_file_with_no_mesh_loads_for_its_clip) {
    const struct model_data *model = load(RIGS "stalk_z_up.fbx");
    const vec3s expected = glms_vec3(
        posed_node(&(struct pose){model, model->clips.items, 1}, node_named(model, "tip")).col[3]);
    model = load(RIGS "stalk_clip.fbx");
    ck_assert(model->meshes.count == 0 && model->clips.count == 1);
    assert_vec3(model->bounds.max, 0, 0, 0);
    const mat4s tip =
        posed_node(&(struct pose){model, model->clips.items, 1}, node_named(model, "tip"));
    assert_vec3(glms_vec3(tip.col[3]), expected.x, expected.y, expected.z);
}
END_TEST

START_TEST(collada_joints_need_no_names) {
    struct file file;
    ck_assert(tkr__file_read(&file, RIGS "stalk.dae", "model", FILE_SIZE_LIMIT));
    const vec3s expected = first_vertex_at(load(RIGS "stalk.dae"), 1);
    const struct model_data *model = load_changed("a.dae", file.bytes, " name=\"root\"", "");
    tkr__file_free(&file);
    ck_assert_uint_gt(node_named(model, "Skeleton_root"), 0);
    assert_vec3(first_vertex_at(model, 1), expected.x, expected.y, expected.z);
    fail_each_allocation(load_and_free, "a.dae");
}
END_TEST

// A triangle that starts at (2, 0, 0) metres, and turns by 90 degrees about z in one second.
static const char turning_fbx[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
    "GlobalSettings: {\nProperties70: {\nP: 'UnitScaleFactor', 'double', 'Number', '',1\n}\n}\n"
    "Objects: {\nGeometry: 1, 'Geometry::', 'Mesh' {\n"
    "Vertices: *9 {\na: 200,0,0,300,0,0,200,100,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
    "Model: 2, 'Model::door', 'Mesh' {\nVersion: 232\nProperties70: {\n"
    "P: 'Lcl Rotation', 'Lcl Rotation', '', 'A',0,0,0\n;MORE\n}\n}\n"
    "AnimationStack: 3, 'AnimStack::open', '' {\n}\nAnimationLayer: 4, 'AnimLayer::', '' {\n}\n"
    "AnimationCurveNode: 5, 'AnimCurveNode::R', '' {\n}\nAnimationCurve: 6, 'AnimCurve::', '' {\n"
    "KeyTime: *2 {\na: 0,46186158000\n}\nKeyValueFloat: *2 {\na: 0,90\n}\n}\n}\n"
    "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\nC: 'OO',4,3\nC: 'OO',5,4\n"
    "C: 'OP',5,2, 'Lcl Rotation'\nC: 'OP',6,5, 'd|Z'\n}\n";

#define FBX_VECTOR(name, numbers) "P: '" name "', 'Vector3D', 'Vector', ''," numbers "\n"

START_TEST(the_pivots_of_an_fbx_node_move_with_it) {
    static const struct {
        const char *properties;
        vec3s at_half, at_end;
    } cases[] = {
        {"", {{1.41421f, 1.41421f, 0}}, {{0, 2, 0}}},
        {FBX_VECTOR("RotationPivot", "100,0,0"), {{1.70711f, 0.70711f, 0}}, {{1, 1, 0}}},
        {FBX_VECTOR("PreRotation", "90,0,0"), {{1.41421f, 0, 1.41421f}}, {{0, 0, 2}}},
        {FBX_VECTOR("PostRotation", "0,0,45"), {{2, 0, 0}}, {{1.41421f, 1.41421f, 0}}},
        {FBX_VECTOR("GeometricTranslation", "100,0,0"), {{2.12132f, 2.12132f, 0}}, {{0, 3, 0}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct model_data *model =
            load_changed("a.fbx", turning_fbx, ";MORE\n", cases[i].properties);
        ck_assert(model->nodes.count == 2 && model->clips.count == 1);
        ck_assert_str_eq(model->clips.items[0].name, "open");
        ck_assert_msg(glms_vec3_distance(first_vertex_at(model, 0.5f), cases[i].at_half) < 5e-3f,
                      "%s", cases[i].properties);
        assert_vec3_at(cases[i].properties, 0, first_vertex_at(model, 1), cases[i].at_end);
    }
    fail_each_allocation(load_and_free, "a.fbx");
}
END_TEST

START_TEST(an_fbx_file_with_damaged_curves_loads_without_them) {
    static const char *const faults[][3] = {
        {"0,46186158000", "46186158000,0", "not sorted"},
        {"*2 {\na: 0,90", "*1 {\na: 0", "do not match"},
        {"*2 {\na: 0,46186158000\n}\nKeyValueFloat: *2 {\na: 0,90",
         "*0 {\na: \n}\nKeyValueFloat: *0 {\na: ", "do not match"},
        {"a: 0,90", "a: 0,1e30", "too fast"},
        {"a: 0,90", "a: 0,1e300", "not finite"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const struct model_data *model =
            load_changed("a.fbx", turning_fbx, faults[i][0], faults[i][1]);
        ck_assert(model->triangle_count == 1 && model->clips.count == 0);
        expect_warning(TKR_CODE_BAD_MODEL, "a.fbx", faults[i][2]);
        discard_messages();
    }
}
END_TEST

#endif

// ---- The course's JSON

#define SHIFT(x) "[1,0,0," #x ", 0,1,0,0, 0,0,1,0, 0,0,0,1]"
#define JSON_MESHES                                                                            \
    "'meshes': [{'vertices': [3,0,0, 1,0,0, 1,1,0], 'faces': [[0,1,2]], 'bones': [{'name': "   \
    "'hip', 'offsetmatrix': " SHIFT(-1) ", 'weights': [[1, 1], [2, 0.25]]}, {'name': 'knee', " \
                                        "'offsetmatrix': " SHIFT(                              \
                                            -2) ", 'weights': [[0, 1], [2, 0.25]]}]}], "
#define JSON_TREE                                                                             \
    "'rootnode': {'name': 'all', 'meshes': [0, 1], 'children': [{'name': 'hip', "             \
    "'transformation': " SHIFT(1) ", 'children': [{'name': 'knee', 'transformation': " SHIFT( \
        1) "}]}]}, "

// The hip turns by 90 degrees about z in two seconds.
static const char rigged_json[] =
    "{" JSON_MESHES JSON_TREE "'animations': [{'name': 'kick', 'tickspersecond': 30, 'channels': "
    "[{'name': 'hip', 'positionkeys': [[0, [1,0,0]]], 'scalingkeys': [], 'rotationkeys': "
    "[[0, [1,0,0,0]], [60, [-0.7071068,0,0,-0.7071068]]]}]}]}";

START_TEST(the_courses_character_loads_in_silence) {
    const struct model_data *model = load_changed("a.json", rigged_json, "", "");
    ck_assert(message_count() == 0 && model->clips.count == 1 && !model->lacks_tree);
    ck_assert(model->clips.items[0].end == 2 && model->meshes.items[0].rig->weights[8] == 0.5f);
    assert_vec3(first_vertex_at(model, 0), 3, 0, 0);
    assert_vec3(first_vertex_at(model, 1), 2.41421f, 1.41421f, 0);
    fail_each_allocation(load_and_free, "a.json");
}
END_TEST

START_TEST(bones_with_no_tree_stand_where_they_were_bound) {
    const struct model_data *model = load_changed("a.json", rigged_json, JSON_TREE, "");
    ck_assert(message_count() == 0 && model->lacks_tree);
    assert_vec3(model->nodes.items[node_named(model, "knee")].transform.position, 2, 0, 0);
    assert_vec3(first_vertex_at(model, 0), 3, 0, 0);
    fail_each_allocation(load_and_free, "a.json");
}
END_TEST

START_TEST(json_with_no_mesh_loads_for_its_clip) {
    const struct model_data *model = load_changed("a.json", rigged_json, JSON_MESHES, "");
    ck_assert(message_count() == 0 && model->meshes.count == 0 && model->clips.count == 1);
    const struct pose pose = {model, model->clips.items, 2};
    assert_vec3(glms_vec3(posed_node(&pose, node_named(model, "knee")).col[3]), 1, 1, 0);
}
END_TEST

static bool flatten_and_free(const char *path) {
    struct model_data model;
    const bool is_flat =
        tkr__model_data_load(&model, path, MODEL_USE_ALL) && tkr__model_flat_clip(&model, 0);
    tkr__model_data_free(&model);
    return is_flat;
}

START_TEST(a_flat_clip_moves_each_node_without_its_parents) {
    struct model_data *model =
        (struct model_data *)load_changed("a.json", rigged_json, JSON_MESHES, "");
    const struct pose pose = {model, tkr__model_flat_clip(model, 0), 1};
    const uint32_t knee = node_named(model, "knee");
    model->nodes.items[knee].parent = 0;
    const mat4s world = posed_node(&pose, knee);
    ck_assert(glms_vec3_distance(glms_mat4_mulv3(world, GLMS_XUP, 1),
                                 (vec3s){{2.41421f, 1.41421f, 0}}) < 1e-3f);
    fail_each_allocation(flatten_and_free, "a.json");
}
END_TEST

START_TEST(damage_in_json_rigs_is_left_out_with_a_warning) {
    static const char *const faults[][3] = {
        {"[0, 1], [2, 0.25]", "[0, 1], [3, 0.25]", "not a vertex of its mesh"},
        {"[0, 1], [2, 0.25]", "[0, 1], [2, -1]", "negative or not finite"},
        {"[0, 1], [2, 0.25]", "[0, 1], [2, 1e99]", "negative or not finite"},
        {SHIFT(-2), "[1]", "offsetmatrix"},
        {SHIFT(-2), SHIFT(1e99), "not finite"},
        {"[60, ", "[-60, ", "not sorted"},
        {"[60, ", "[1e99, ", "not finite"},
        {"[0, [1,0,0,0]]", "[0, [0,0,0,0]]", "rotations is zero"},
        {"[0, [1,0,0,0]]", "[0, [1,0,0]]", "[tick, [numbers]]"},
        {"'scalingkeys': []", "'scalingkeys': 4", "not an array"},
        {"'hip', 'positionkeys'", "'tail', 'positionkeys'", "names no node"},
        {"'scalingkeys': [],",
         "'scalingkeys': []}, {'name': 'hip', 'positionkeys': [[0, [1,0,0]]],", "same target"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const struct model_data *model =
            load_changed("a.json", rigged_json, faults[i][0], faults[i][1]);
        ck_assert_uint_eq(model->triangle_count, 1);
        expect_warning(TKR_CODE_BAD_MODEL, "a.json", faults[i][2]);
        expect_silence();
        discard_messages();
    }
}
END_TEST

START_TEST(a_vertex_keeps_its_four_strongest_joints) {
#define BONE(name, weight) \
    "{'name': '" #name "', 'offsetmatrix': " SHIFT(0) ", 'weights': [[0, " #weight "]]}, "
    const struct mesh_rig *rig =
        load_changed("a.json", "{" JSON_MESHES "}", "'bones': [",
                     "'bones': [" BONE(a, 3) BONE(b, 0.5) BONE(c, 4) BONE(d, 2))
            ->meshes.items[0]
            .rig;
    expect_note(TKR_CODE_UNSUPPORTED, "more than four joints");
    static const float joints[] = {2, 0, 3, 5};
    for (int i = 0; i < JOINTS_PER_VERTEX; i++) {
        ck_assert(rig->joints[i] == joints[i]);
        ck_assert_float_eq_tol(rig->weights[i], 0.4 - 0.1 * i, 1e-6);
    }
}
END_TEST

void add_rig_tests(Suite *suite) {
    TCase *tests = add_model_case(suite, "rigs");
    tcase_add_loop_test(tests, each_format_gives_the_poses_that_blender_does, 0, COUNT_OF(stalks));
#ifdef TUKOR_HAS_ASSIMP
    tcase_add_test(tests, an_fbx_file_with_no_mesh_loads_for_its_clip);
    tcase_add_test(tests, collada_joints_need_no_names);
    tcase_add_test(tests, the_pivots_of_an_fbx_node_move_with_it);
    tcase_add_test(tests, an_fbx_file_with_damaged_curves_loads_without_them);
#endif
    tcase_add_test(tests, the_courses_character_loads_in_silence);
    tcase_add_test(tests, bones_with_no_tree_stand_where_they_were_bound);
    tcase_add_test(tests, json_with_no_mesh_loads_for_its_clip);
    tcase_add_test(tests, a_flat_clip_moves_each_node_without_its_parents);
    tcase_add_test(tests, damage_in_json_rigs_is_left_out_with_a_warning);
    tcase_add_test(tests, a_vertex_keeps_its_four_strongest_joints);
}
