// Shaders that skin by themselves, and shaders that know nothing of skins.
#include "limb.h"
#include "suite.h"

#include "base/state.h"

#include <stdlib.h>

static const char white[] = "#version 300 es\nprecision mediump float;\n"
                            "out vec4 color; void main() { color = vec4(1); }\n";

static const char of_the_course[] =
    "#version 300 es\n#pragma tukor row_vectors\n"
    "in vec4 vertexPosition; in vec4 blendIndices; in vec4 blendWeights;\n"
    "uniform struct { mat4 modelMatrix; mat4[256] bones; } gameObject;\n"
    "uniform struct { mat4 viewProjMatrix; } camera;\n"
    "void main() {\n"
    "  vec4 p = vertexPosition * gameObject.bones[int(blendIndices.x)] * blendWeights.x +\n"
    "           vertexPosition * gameObject.bones[int(blendIndices.y)] * blendWeights.y;\n"
    "  gl_Position = p * gameObject.modelMatrix * camera.viewProjMatrix;\n"
    "}\n";

static const char with_columns[] =
    "#version 330 core\n"
    "in vec3 vertexPosition; in uvec4 blendIndices; in vec4 blendWeights;\n"
    "uniform struct { mat4 modelMatrix; mat4 bones[4]; } gameObject;\n"
    "uniform struct { mat4 viewProjMatrix; } camera;\n"
    "void main() {\n"
    "  mat4 skin = blendWeights.x * gameObject.bones[blendIndices.x] +\n"
    "              blendWeights.y * gameObject.bones[blendIndices[1]];\n"
    "  gl_Position = camera.viewProjMatrix * gameObject.modelMatrix * skin *\n"
    "                vec4(vertexPosition, 1.0);\n"
    "}\n";

static const char of_a_tutorial[] =
    "#version 330 core\n#pragma tukor common_names\n"
    "layout(location = 0) in vec3 pos;\n"
    "layout(location = 5) in ivec4 boneIds;\n"
    "layout(location = 6) in vec4 weights;\n"
    "uniform mat4 projection, view, model;\n"
    "const int MOST = 100;\n"
    "uniform mat4 finalBonesMatrices[MOST];\n"
    "void main() {\n"
    "  vec4 sum = vec4(0.0);\n"
    "  for (int i = 0; i < 4; i++)\n"
    "    if (boneIds[i] >= 0 && boneIds[i] < MOST)\n"
    "      sum += finalBonesMatrices[boneIds[i]] * vec4(pos, 1.0) * weights[i];\n"
    "  gl_Position = projection * view * model * sum;\n"
    "}\n";

static const char without_bones[] = "#version 300 es\n#pragma tukor common_names\n"
                                    "in vec2 aPos; uniform mat4 mvp;\n"
                                    "vec4 placed() { return mvp * vec4(aPos, 0, 1); }\n"
                                    "void main() { gl_Position = placed(); }\n";

static const char with_whole_array[] =
    "#version 300 es\n#pragma tukor common_names\n"
    "in vec4 position, skinIndex, skinWeight; uniform mat4 mvp, boneMatrices[3];\n"
    "mat4 blend(mat4 all[3]) {\n"
    "  return skinWeight.x * all[int(skinIndex.x)] + skinWeight.y * all[int(skinIndex.y)];\n"
    "}\n"
    "void main() { gl_Position = mvp * blend(boneMatrices) * position; }\n";

static const char with_global[] = "#version 330 core\n#pragma tukor common_names\n"
                                  "in vec3 aPos; uniform mat4 mvp; vec4 point = vec4(aPos, 1);\n"
                                  "void main() { gl_Position = mvp * point; }\n";

static const char *const skinners[] = {of_the_course, with_columns,     of_a_tutorial,
                                       without_bones, with_whole_array, with_global};

static struct show show_with(const char *vertex, const char *fragment) {
    return show_of(limb_model(tkr_material_new(tkr_program_from_text(vertex, fragment))));
}

START_TEST(any_shader_follows_the_pose_and_is_instanced) {
    enum {
        COPIES = 16
    };
    if (skinners[_i] == with_global && tkr_gl_is_es())
        return; // ES allows only constants there
    const struct show show = show_with(skinners[_i], white);
    draw_show(&show);
    assert_silhouette(-0.25f, 0, 0.25f, 2);
    pose(show.root, "bend", 1);
    draw_show(&show);
    assert_silhouette(-1, 0, 0.25f, 1.25f);

    for (int i = 1; i < COPIES; i++) {
        const tkr_object copy = tkr_model_spawn(show.model, show.scene);
        tkr_object_set_position(copy, V3(i % 4 * 2 - 3, (i - i % 4) * 0.5f - 4, 0));
        pose(copy, i % 2 ? "bend" : "slide", i / 17.0);
    }
    draw_show(&show);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 1);
    // Three bones and a record of a few matrices for each, however long the shader's array is.
    ck_assert_uint_le(tkr_get_stats().instance_bytes, COPIES * (3 * 48 + 3 * 64));
    uint8_t *instanced = read_screen();
    tkr__state.instancing = false;
    draw_show(&show);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, COPIES);
    uint8_t *separate = read_screen();
    ck_assert_mem_eq(instanced, separate, screen_bytes());
    free(instanced);
    free(separate);
}
END_TEST

// The first square follows a bone that moves to the right, and the second has no bones.
START_TEST(the_courses_shader_draws_the_courses_file_with_no_warning) {
    write_text(
        "walker.json",
        "{\"meshes\": [{\"vertices\": [0,0,0, 1,0,0, 1,1,0, 0,1,0], \"faces\": [[0,1,2], [0,2,3]],"
        " \"bones\": [{\"name\": \"hip\", \"offsetmatrix\": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1],"
        " \"weights\": [[0,1], [1,1], [2,1], [3,1]]}]},"
        " {\"vertices\": [0,0,0, -1,0,0, -1,-1,0, 0,-1,0], \"faces\": [[0,1,2], [0,2,3]]}],"
        " \"animations\": [{\"name\": \"go\", \"tickspersecond\": 10, \"duration\": 10, "
        "\"channels\":"
        " [{\"name\": \"hip\", \"positionkeys\": [[0, [0,0,0]], [10, [4,0,0]]]}]}]}");
    const tkr_material material = tkr_material_new(tkr_program_from_text(
        "#version 300 es\n#pragma tukor row_vectors\nin vec4 vertexPosition, blendIndices, "
        "blendWeights; uniform struct { mat4 modelMatrix; mat4[256] bones; } gameObject;"
        "uniform struct { mat4 viewProjMatrix; } camera; void main() { vec4 sum = vec4(0);"
        "for (int i = 0; i < 4; i++)"
        "  sum += vertexPosition * gameObject.bones[int(blendIndices[i])] * blendWeights[i];"
        "gl_Position = sum * gameObject.modelMatrix * camera.viewProjMatrix; }",
        white));
    tkr_material_set_bounds_padding(material, 0);
    const struct show show =
        show_of(tkr_model_load_with("walker.json", &(tkr_model_options){&material, 1}));
    pose(show.root, "go", 0.5);
    draw_show(&show);
    assert_silhouette(-1, -1, 3, 1);
    tkr_object_set_position(show.root, V3(-6, 0, 0));
    draw_show(&show);
    assert_silhouette(-4, 0, -3, 1);
    ck_assert_uint_eq(tkr_get_stats().culled, 1);
}
END_TEST

START_TEST(bones_can_be_read_and_a_set_one_wins) {
    const struct show show = show_with(with_columns, white);
    pose(show.root, "slide", 1);
    ck_assert_float_eq(tkr_get_mat4(show.root, "bones[1]").m30, 1);
    draw_show(&show);
    tkr_set(show.root, "bones[1]", glms_translate_make(V3(2, 0, 0)));
    ck_assert_float_eq(tkr_get_mat4(show.root, "bones[1]").m30, 2);
    draw_show(&show);
    assert_silhouette(0.75f, 0, 2.25f, 2);
}
END_TEST

START_TEST(normals_turn_and_stay_at_right_angles) {
    const struct show show = show_with(
        "#version 300 es\n#pragma tukor common_names\nin vec4 vertexPosition; in vec3 vertexNormal;"
        "uniform mat4 mvp; out vec3 normal;"
        "void main() { normal = vertexNormal; gl_Position = mvp * vertexPosition; }",
        "#version 300 es\nprecision mediump float; in vec3 normal; out vec4 color;"
        "void main() { color = vec4(normal, 1); }");
    tkr_object_rotate(tkr_animation_find_joint(show.root, "elbow"), GLM_PI_4f, GLMS_YUP);
    tkr_object_set_scale(tkr_animation_find_joint(show.root, "shoulder"), V3(4, 1, 3));
    draw_show(&show);
    assert_pixel(32, 18, 153, 0, 204, 255); // (1/4, 0, 1/3), normalised
}
END_TEST

START_TEST(an_override_and_a_changed_stock_shader_follow_the_pose) {
    const struct show show = show_of_limb();
    pose(show.root, "bend", 1);
    write_text("shifted.vert", "#version 330 core\n#include <tukor/change_vertex.glsl>\n"
                               "void changeVertex(inout Vertex v) { v.position.x += 2.0; }\n");
    const tkr_material shifted =
        tkr_material_new(tkr_program_load("shifted.vert", "tukor/vertex_color.frag"));
    write_text("shifted.vert", "half of an edit"); // the program stays as it was loaded
    tkr_frame();
    tkr_draw(show.scene, show.camera, tkr_override(shifted));
    assert_silhouette(1, 0, 2.25f, 1.25f);

    write_text("shifted.vert", "#version 330 core\n#include <tukor/change_vertex.glsl>\n"
                               "void changeVertex(inout Vertex v) { v.position.y -= 2.0; }\n");
    ck_assert(tkr_program_reload(tkr_material_get_program(shifted)));
    tkr_frame();
    tkr_draw(show.scene, show.camera, tkr_override(shifted));
    assert_silhouette(-1, -2, 0.25f, -0.75f);
}
END_TEST

START_TEST(a_shader_that_cannot_follow_says_so) {
    const struct show show = show_with(
        "#version 300 es\n#pragma tukor common_names\nin vec4 vertexPosition, blendIndices;"
        "uniform mat4 mvp, palette[4];"
        "void main() { gl_Position = mvp * palette[int(blendIndices.x)] * vertexPosition; }",
        white);
    pose(show.root, "bend", 1);
    draw_show(&show);
    expect_warning(TKR_CODE_UNSUPPORTED, "drawn at rest", "gameObject.bones");
    assert_silhouette(-0.25f, 0, 0.25f, 2);
}
END_TEST

void add_shader_tests(Suite *suite) {
    TCase *shaders = add_gl_case(suite, "shaders");
    tcase_add_loop_test(shaders, any_shader_follows_the_pose_and_is_instanced, 0,
                        COUNT_OF(skinners));
    tcase_add_test(shaders, the_courses_shader_draws_the_courses_file_with_no_warning);
    tcase_add_test(shaders, bones_can_be_read_and_a_set_one_wins);
    tcase_add_test(shaders, normals_turn_and_stay_at_right_angles);
    tcase_add_test(shaders, an_override_and_a_changed_stock_shader_follow_the_pose);
    tcase_add_test(shaders, a_shader_that_cannot_follow_says_so);
}
