// Clips from files. The boxes of arm.* are those of the mesh that Blender evaluates, and the others
// are worked out from the formulas of glTF.
#include "limb.h"
#include "suite.h"

#include "math/box.h"
#include "support/posix.h"
#include "world/pose.h"

#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *path;
    double time;
    float box[4];
} poses[] = {
    {ANIMATED "arm.glb", 0, {-0.20f, 0.00f, 0.20f, 1.80f}},
    {ANIMATED "arm.glb", 0.5, {-0.90f, 0.19f, 0.21f, 1.81f}},
    {ANIMATED "arm.glb", 0.875, {-0.21f, 0.38f, 0.50f, 2.20f}},
#ifdef TUKOR_HAS_ASSIMP
    {ANIMATED "arm.fbx", 0, {-0.20f, 0.00f, 0.20f, 1.80f}},
    {ANIMATED "arm.fbx", 0.5, {-0.90f, 0.19f, 0.21f, 1.81f}},
    {ANIMATED "arm.fbx", 0.875, {-0.21f, 0.38f, 0.50f, 2.20f}},
#endif
    {ANIMATED "step.gltf", 0.9, {-0.50f, -0.25f, 0.50f, 0.25f}},
    {ANIMATED "step.gltf", 1.5, {1.50f, -0.25f, 2.50f, 0.25f}},
    {ANIMATED "cubic.gltf", 0.5, {-0.19f, 0.59f, 0.81f, 1.09f}},
    {ANIMATED "short_way.gltf", 0.25, {-1.69f, -1.48f, 1.69f, 1.48f}},
    {ANIMATED "morph.gltf", 0.5, {-0.50f, -0.25f, 0.50f, 1.25f}},
};

static tkr_model load_white(const char *path, tkr_material white) {
    return tkr_model_load_with(path, &(tkr_model_options){&white, 1});
}

START_TEST(files_take_the_poses_that_their_keys_give) {
    reopen((tkr_config){.width = 256, .height = 256});
    const tkr_material white = white_material();
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        const struct show show = show_of(load_white(poses[i].path, white));
        pose(show.root, NULL, poses[i].time);
        draw_show(&show);
        assert_silhouette_at(poses[i].path, (int)i, poses[i].box);
    }
}
END_TEST

START_TEST(bounds_are_those_of_the_pose) {
    const tkr_material white = white_material();
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        const struct show show = show_of(load_white(poses[i].path, white));
        pose(show.root, NULL, poses[i].time);
        const tkr_box box = tkr_object_get_tree_bounds(show.root);
        const float found[] = {box.min.x, box.min.y, box.max.x, box.max.y};
        for (int k = 0; k < 4; k++)
            ck_assert_msg(fabsf(found[k] - poses[i].box[k]) < 0.02f, "%s at %g: %g is not %g",
                          poses[i].path, poses[i].time, found[k], poses[i].box[k]);
    }
}
END_TEST

#define RIGS TEST_CASES "rigs/"

// Each line of the file has a time and a vertex. At each time, the stalk's 9 come before the box's.
static tkr_box box_from_blender(const char *path, float time, size_t vertex_count) {
    FILE *file = fopen(path, "r");
    ck_assert(file);
    tkr_box box = EMPTY_BOX;
    for (char line[128]; vertex_count > 0 && fgets(line, sizeof line, file);) {
        char *next = line;
        float numbers[4];
        for (int i = 0; i < 4; i++)
            numbers[i] = strtof(next, &next);
        if (numbers[0] != time)
            continue;
        tkr__box_include_point(&box, V3(numbers[1], numbers[2], numbers[3]));
        vertex_count--;
    }
    fclose(file);
    return box;
}

static void assert_seen_as(const struct show *show, const char *label, int row, tkr_box box) {
    draw_show(show);
    assert_silhouette_at(label, row, (float[]){box.min.x, box.min.y, box.max.x, box.max.y});
    tkr_camera_look_at(show->camera, V3(-10, 0, 0), GLMS_VEC3_ZERO);
    draw_show(show);
    assert_silhouette_at(label, row, (float[]){box.min.z, box.min.y, box.max.z, box.max.y});
}

static void assert_within_reach(tkr_object object) {
    const struct reach *reach = tkr__object_group(tkr__id_index(object.id))->key.reach;
    const tkr_box own = tkr_object_get_bounds(object);
    const mat4s world = tkr_object_get_world_matrix(object);
    struct matrix matrix;
    tkr__matrix_store(&matrix, &world);
    const tkr_box wide = reach ? tkr__box_transform(&reach->box, &matrix) : own;
    ck_assert(glms_vec3_min(glms_vec3_sub(own.min, wide.min)) >= 0);
    ck_assert(glms_vec3_min(glms_vec3_sub(wide.max, own.max)) >= 0);
    ck_assert_float_lt(glms_vec3_distance(wide.min, wide.max), 30);
}

// Assimp 5.2 never frees the keys of an FBX file's shapes.
static tkr_model load_with_shapes(const char *path, tkr_material white) {
    if (!strstr(path, "shapes.fbx") && !strstr(path, "namesake.fbx"))
        return load_white(path, white);
    ignore_foreign_leaks(true);
    const tkr_model model = load_white(path, white);
    ignore_foreign_leaks(false);
    return model;
}

// These have a skin and morph targets together, and meshes on nodes that are turned and scaled.
START_TEST(every_format_is_drawn_as_blender_poses_it) {
    static const char *const stalks[][2] = {
        {RIGS "stalk_shapes.glb", RIGS "stalk_shapes.txt"},
#ifdef TUKOR_HAS_ASSIMP
        {RIGS "stalk_shapes.fbx", RIGS "stalk_shapes.txt"},
        {RIGS "stalk.dae", RIGS "stalk.txt"},
        {RIGS "stalk_z_up.fbx", RIGS "stalk.txt"},
#endif
    };
    static const float times[] = {0, 0.375f, 1};
    reopen((tkr_config){.width = 256, .height = 256});
    const tkr_material white = white_material();
    for (size_t i = 0; i < COUNT_OF(stalks) * COUNT_OF(times); i++) {
        const char *const *paths = stalks[i / COUNT_OF(times)];
        const struct show show = show_of(load_with_shapes(paths[0], white));
        pose(show.root, NULL, times[i % COUNT_OF(times)]);
        const tkr_box box = box_from_blender(paths[1], times[i % COUNT_OF(times)], SIZE_MAX);
        assert_seen_as(&show, paths[0], (int)i, box);
        // Bounds hold the box of each mesh, so they are wider where its node is turned.
        const tkr_box found = tkr_object_get_tree_bounds(show.root);
        const vec3s below = glms_vec3_sub(box.min, found.min);
        const vec3s above = glms_vec3_sub(found.max, box.max);
        ck_assert_float_gt(glms_vec3_min(glms_vec3_minv(below, above)), -1e-3f);
        ck_assert_float_lt(glms_vec3_max(glms_vec3_maxv(below, above)), 0.4f);
        tkr_object objects[16];
        const size_t count = tkr_scene_get_objects(show.scene, objects, COUNT_OF(objects));
        for (size_t k = 0; k < count && k < COUNT_OF(objects); k++)
            assert_within_reach(objects[k]);
    }
}
END_TEST

#ifdef TUKOR_HAS_ASSIMP
// Each of these files has other axes or units.
START_TEST(clips_of_other_formats_are_converted) {
    static const char *const pairs[][2] = {
        {RIGS "stalk_z_up.fbx", RIGS "stalk_clip.fbx"},
        {RIGS "stalk.dae", RIGS "stalk_clip.fbx"},
        {RIGS "stalk_shapes.glb", RIGS "stalk_clip.fbx"},
        {RIGS "stalk_shapes.glb", RIGS "stalk.dae"},
        {RIGS "stalk_z_up.fbx", RIGS "stalk_shapes.glb"},
    };
    reopen((tkr_config){.width = 256, .height = 256});
    const struct show show = show_of(load_white(pairs[_i][0], white_material()));
    ck_assert(tkr_model_load_clips(show.model, pairs[_i][1], "other"));
    if (_i == 4)
        expect_note(TKR_CODE_BAD_MODEL, "no joint for them", "\"Stalk\"");
    if (_i >= 3)
        expect_warning(TKR_CODE_BAD_MODEL, "only its bones", "\"Box\"");
    tkr_object_set_visible(tkr_object_find(show.root, "Box"), false);
    pose(show.root, "other", 0.375);
    assert_seen_as(&show, pairs[_i][0], _i, box_from_blender(RIGS "stalk.txt", 0.375f, 9));
}
END_TEST

// In this file the stalk is called "tip", like its upper bone.
START_TEST(a_mesh_may_have_the_name_of_a_bone) {
    reopen((tkr_config){.width = 256, .height = 256});
    const struct show show = show_of(load_with_shapes(RIGS "namesake.fbx", white_material()));
    pose(show.root, NULL, 0.375);
    assert_seen_as(&show, "namesake", 0,
                   box_from_blender(RIGS "stalk_shapes.txt", 0.375f, SIZE_MAX));
}
END_TEST
#endif

// A JSON file with a bone "hip" at y = `unit`, and a bone "knee" as far above that. A square
// follows each, and the two squares are on nodes that are called like the bones, and come before
// them.
static void write_leg(const char *path, int unit) {
    static const char mesh[] = "{'vertices': [0,0,0, 1,0,0, 1,1,0, 0,1,0], 'faces': [[0,1,2], "
                               "[0,2,3]], 'bones': [{'name': "
                               "'%s', 'offsetmatrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1], "
                               "'weights': [[0,1], [1,1], [2,1], [3,1]]}]}";
    static const char bone[] = "'transformation': [1,0,0,0, 0,1,0,%d, 0,0,1,0, 0,0,0,1]";
    char parts[3][256];
    char text[2048];
    snprintf(parts[0], sizeof *parts, mesh, "hip");
    snprintf(parts[1], sizeof *parts, mesh, "knee");
    snprintf(parts[2], sizeof *parts, bone, unit);
    snprintf(text, sizeof text,
             "{'meshes': [%s, %s], 'rootnode': {'children': [{'name': 'hip', 'meshes': [0]}, "
             "{'name': 'knee', 'meshes': [1]}, {'name': 'hip', %s, 'children': [{'name': 'knee', "
             "%s}]}]}, 'animations': [{'name': 'kick', 'channels': [{'name': 'knee', "
             "'positionkeys': [[0, [%d,%d,0]]]}]}]}",
             parts[0], parts[1], parts[2], parts[2], 2 * unit, unit);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    write_text(path, text);
}

START_TEST(a_name_means_the_bone_and_not_its_mesh) {
    write_leg("leg.json", 1);
    write_leg("centimetres.json", 100);
    const struct show show = show_of(load_white("leg.json", white_material()));
    ck_assert(tkr_model_load_clips(show.model, "centimetres.json", "borrowed"));
    ck_assert(tkr_animation_play_with(show.root, "borrowed", &(tkr_play_options){.mask = "hip"}));
    draw_show(&show);
    assert_silhouette(0, 1, 3, 3);
    assert_vec3(tkr_object_get_world_position(tkr_animation_find_joint(show.root, "knee")), 2, 2,
                0);
}
END_TEST

// Tutorials leave out the bones that are beyond their array.
START_TEST(each_node_counts_its_bones_from_zero) {
    write_leg("leg.json", 1);
    const tkr_material material = tkr_material_new(tkr_program_from_text(
        "#version 300 es\n#pragma tukor common_names\nin vec4 position, skinIndex;"
        "uniform mat4 mvp, bones[1]; void main() { int i = int(skinIndex.x);"
        "gl_Position = mvp * (i < 1 ? bones[i] * position : position); }",
        "#version 300 es\nout lowp vec4 color; void main() { color = vec4(1); }"));
    tkr_material_set_bounds_padding(material, 0);
    const struct show show = show_of(load_white("leg.json", material));
    pose(show.root, "kick", 0);
    draw_show(&show);
    assert_silhouette(0, 1, 3, 3);
    ck_assert(tkr_ok(tkr_scene_pick(show.scene, (tkr_ray){V3(2.5, 2.4, 5), V3(0, 0, -1)}).object));
}
END_TEST

START_TEST(one_copy_can_go_without_a_skinned_mesh) {
    const struct show show = show_of(load_white(ANIMATED "arm.glb", white_material()));
    const tkr_object other = tkr_model_spawn(show.model, show.scene);
    const tkr_mesh skin = tkr_model_get_mesh(show.model, 0);
    pose(show.root, NULL, 0.5);
    pose(other, NULL, 0.5);
    tkr_object_set_position(other, V3(2, 0, 0));
    tkr_remove(show.root, skin);
    draw_show(&show);
    assert_silhouette(1.10f, 0.19f, 2.21f, 1.81f);
    tkr_add(show.root, skin);
    draw_show(&show);
    assert_silhouette(-0.90f, 0.19f, 2.21f, 1.81f);
}
END_TEST

START_TEST(a_model_plays_with_its_stock_materials) {
    const struct show show = show_of(tkr_model_load(ANIMATED "arm.glb"));
    tkr_light_new(show.scene, &(tkr_light_desc){.direction = V3(0, 0, -1), .power = V3(3, 3, 3)});
    pose(show.root, NULL, 0.5);
    draw_show(&show);
    assert_silhouette(-0.90f, 0.19f, 0.21f, 1.81f);
}
END_TEST

START_TEST(clips_come_from_another_file_by_the_names_of_joints) {
    const tkr_material white = white_material();
    const struct show show = show_of(load_white(ANIMATED "arm.glb", white));
#ifdef TUKOR_HAS_ASSIMP
    const char *other = ANIMATED "arm.fbx";
#else
    const char *other = ANIMATED "arm.glb";
#endif
    ck_assert(tkr_model_load_clips(show.model, other, "borrowed"));
    ck_assert(tkr_model_load_clips(show.model, ANIMATED "arm.glb", NULL));
    tkr_clip_info clips[3];
    ck_assert_uint_eq(tkr_animation_get_clips(show.root, clips, 3), 3);
    ck_assert_str_eq(clips[1].name, "borrowed");
    ck_assert_str_eq(clips[2].name, "ArmatureAction 2");
    for (int i = 1; i < 3; i++) {
        pose(show.root, clips[i].name, 0.5);
        draw_show(&show);
        assert_silhouette(-0.90f, 0.19f, 0.21f, 1.81f);
    }

    expect_silence();
    discard_messages();
    ck_assert(!tkr_model_load_clips(show.model, other, "borrowed"));
    expect_error(TKR_CODE_BAD_ARGUMENT, "borrowed", "already");
    ck_assert(!tkr_model_load_clips(limb_model(white), ANIMATED "arm.glb", NULL));
    expect_error(TKR_CODE_BAD_MODEL, "arm.glb", "same skeleton");
    ck_assert(!tkr_model_load_clips(show.model, TEST_CASES "models/quad.obj", NULL));
    expect_error(TKR_CODE_BAD_MODEL, "quad.obj", "no clips");
}
END_TEST

START_TEST(a_morph_weight_can_be_set_and_given_back) {
    const struct show show = show_of(load_white(ANIMATED "morph.gltf", white_material()));
    tkr_morph_info morph;
    ck_assert_uint_ge(tkr_animation_get_morphs(show.root, &morph, 1), 1);
    pose(show.root, NULL, 0.5);
    tkr_animation_get_morphs(show.root, &morph, 1);
    const float played = morph.weight;
    ck_assert(played > 0 && !morph.is_set);

    ck_assert(tkr_animation_set_morph(show.root, morph.name, 2.5f * played));
    draw_show(&show);
    assert_silhouette(-0.5f, -0.25f, 0.5f, 2.75f);
    tkr_animation_get_morphs(show.root, &morph, 1);
    ck_assert(morph.weight == 2.5f * played && morph.is_set);

    // Only the morphed top is in view, so the bounds for culling must have grown.
    ck_assert(tkr_animation_set_morph(show.root, morph.name, 20 * played));
    tkr_object_set_position(show.root, V3(0, -20, 0));
    draw_show(&show);
    ck_assert(is_covered(0, -1));

    tkr_object_set_position(show.root, GLMS_VEC3_ZERO);
    ck_assert(tkr_animation_set_morph(show.root, morph.name, NAN));
    draw_show(&show);
    assert_silhouette(-0.5f, -0.25f, 0.5f, 1.25f);
    ck_assert(!tkr_animation_set_morph(show.root, "smile", 1));
    expect_error(TKR_CODE_BAD_ARGUMENT, "no morph target \"smile\"");
}
END_TEST

void add_file_tests(Suite *suite) {
    TCase *files = add_gl_case(suite, "files");
    tcase_add_test(files, files_take_the_poses_that_their_keys_give);
    tcase_add_test(files, bounds_are_those_of_the_pose);
    tcase_add_test(files, every_format_is_drawn_as_blender_poses_it);
#ifdef TUKOR_HAS_ASSIMP
    tcase_add_loop_test(files, clips_of_other_formats_are_converted, 0, 5);
    tcase_add_test(files, a_mesh_may_have_the_name_of_a_bone);
#endif
    tcase_add_test(files, a_name_means_the_bone_and_not_its_mesh);
    tcase_add_test(files, each_node_counts_its_bones_from_zero);
    tcase_add_test(files, one_copy_can_go_without_a_skinned_mesh);
    tcase_add_test(files, a_model_plays_with_its_stock_materials);
    tcase_add_test(files, clips_come_from_another_file_by_the_names_of_joints);
    tcase_add_test(files, a_morph_weight_can_be_set_and_given_back);
}
