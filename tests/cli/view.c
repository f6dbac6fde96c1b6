// `tukor view`, by the pictures that it saves.
#include "cli/shell.h"

#include <tukor/texture.h>

#define VIEW "TUKOR_STRICT=1 tukor view --size 64x64 --out out.png "
#define BACKGROUND 41, 46, 59

static void write_files(void) {
    write_text("a.frag",
               "#version 330 core\n"
               "uniform struct { vec3 color; sampler2D image; } material;\n"
               "uniform struct { float blue; bool on; } fog;\nout vec4 result;\n"
               "void main() {\n  result = texture(material.image, vec2(0.5));\n"
               "  result.rgb *= material.color + vec3(0, 0, fog.on ? fog.blue : 0.0);\n}\n");
    write_text("far.obj",
               "v 9000 9000 0\nv 9400 9000 0\nv 9400 9400 0\nv 9000 9400 0\nf 1 2 3 4\n");
    uint8_t grey[] = {102, 102, 102, 255};
    ck_assert(tkr_image_save("grey.png", &(tkr_image){1, 1, grey}));
}

START_TEST(a_model_is_framed_and_lit) {
    write_files();
    assert_run(VIEW "far.obj --set baseColor=1,0,0 --set specularColor=0,0,0", 0);
    assert_picture("out.png", 0.5F, 0.5F, 168, 0, 0);
    assert_picture("out.png", 0.02F, 0.5F, BACKGROUND);
    assert_run(VIEW "far.obj --yaw 90 --pitch 0", 0);
    assert_picture("out.png", 0.4F, 0.5F, BACKGROUND);
}
END_TEST

START_TEST(a_tall_model_has_a_margin) {
    write_text("tall.obj", "v -.2 0 0\nv .2 0 0\nv .2 2 0\nv -.2 2 0\nf 1 2 3 4\n");
    assert_run(VIEW "tall.obj --set baseColor=0,0,0 --set emissiveColor=0,1,0", 0);
    assert_picture("out.png", 0.5F, 0.02F, BACKGROUND);
    assert_picture("out.png", 0.5F, 0.15F, 0, 255, 0);
}
END_TEST

#define SCENE_START "{\"format\": \"tukor-scene\", \"version\": 1, "
#define FAR_CUBE                                                                    \
    "\"objects\": [{\"position\": [50, 0, 0], \"mesh\": {\"geometry\": \"cube\"}, " \
    "\"components\": {\"lock\": {}}}]}"

START_TEST(a_scene_is_shown_by_its_own_camera_and_lights_if_it_has_them) {
    write_text("bare.json", SCENE_START FAR_CUBE);
    assert_run(VIEW "bare.json --yaw 0 --pitch 0 --set baseColor=1,0,0 --set specularColor=0,0,0",
               0, "lock");
    assert_picture("out.png", 0.5F, 0.5F, 168, 0, 0);
    write_text("lit.json",
               SCENE_START "\"lights\": [{\"direction\": [0, 0, -1], \"power\": [0, 9, 0]}], "
                           "\"cameras\": [{\"height\": 4, \"position\": [51, 0, 9]}], " FAR_CUBE);
    assert_run(VIEW "lit.json --set baseColor=0,1,0", 0);
    assert_picture("out.png", 0.25F, 0.5F, 0, 255, 0);
    assert_picture("out.png", 0.75F, 0.5F, BACKGROUND);
    assert_run(VIEW "lit.json tukor/solid.frag", 2, "name no other file");
    write_text("bad.json", SCENE_START "\n\"objets\": []}");
    assert_run(VIEW "bad.json", 1, "bad.json:2", "\"objects\"?");
}
END_TEST

#define STEP TEST_CASES "animation/step.gltf"
#define GREEN " tukor/unlit.vert tukor/solid.frag --set solidColor=0,1,0 --yaw 0 --pitch 0 "

// The clip moves a quad from x = 0 to x = 2 after one second.
START_TEST(a_clip_is_shown_at_a_time) {
    assert_run(VIEW "'" STEP "'" GREEN "--time 0.9", 0, "clip \"move\": 2 s");
    assert_picture("out.png", 0.2F, 0.63F, 0, 255, 0);
    assert_picture("out.png", 0.8F, 0.63F, BACKGROUND);
    assert_run(VIEW "'" STEP "'" GREEN "--clip move --time 1.5", 0);
    assert_picture("out.png", 0.2F, 0.63F, BACKGROUND);
    assert_picture("out.png", 0.8F, 0.63F, 0, 255, 0);
    assert_run(VIEW "'" STEP "'" GREEN "--clip mov", 1, "no clip \"mov\"", "\"move\"");
    assert_run(VIEW "cube --time 1", 1, "a model that has clips");
    assert_run(VIEW "--time 1s", 2, "--time takes seconds");

    write_text("s.json", SCENE_START
               "\"cameras\": [{\"height\": 8, \"position\": [0, 0, 9]}], \"objects\": [{\"model\": "
               "{\"path\": \"" STEP "\", \"materials\": [{}]}, \"animation\": \"move\"}]}");
    assert_run(VIEW "s.json --time 1.5 --set baseColor=0,0,0 --set emissiveColor=0,1,0 "
                    "--set specularColor=0,0,0",
               0);
    assert_picture("out.png", 0.75F, 0.5F, 0, 255, 0);
}
END_TEST

START_TEST(the_skeleton_is_drawn_over_the_model) {
    assert_run(VIEW "'" TEST_CASES "animation/arm.glb'" GREEN "--skeleton", 0);
    assert_picture("out.png", 0.5F, 0.6F, 0, 255, 255);
    assert_picture("out.png", 0.5F, 0.2F, 0, 255, 0);
}
END_TEST

#define CHROME VIEW "tukor/pbr.frag --set metallic=1 --set roughness=0 "

START_TEST(pbr_materials_get_an_environment) {
    assert_run(CHROME "--environment none", 0);
    assert_picture("out.png", 0.5F, 0.7F, 108, 108, 108);
    assert_run(CHROME, 0);
    assert_picture("out.png", 0.5F, 0.7F, 90, 88, 86); // the studio's floor
    write_text("red.ppm", "P3 2 1 255  200 0 0  200 0 0\n");
    assert_run(CHROME "--environment red.ppm", 0);
    assert_picture("out.png", 0.5F, 0.7F, 200, 0, 0);
    assert_run(CHROME "--environment missing.hdr", 1, "missing.hdr");
}
END_TEST

START_TEST(shaders_from_elsewhere_need_no_edit) {
    write_text("toy.frag",
               "void mainImage(out vec4 c, vec2 p) {\n"
               "  c = vec4(step(0.5, p / iResolution.xy), texture(iChannel0, p).b, 0);\n}");
    write_files();
    assert_run(VIEW "toy.frag --set iChannel0=grey.png", 0);
    assert_picture("out.png", 0.98F, 0.02F, 255, 255, 102);
    assert_picture("out.png", 0.02F, 0.98F, 0, 0, 102);
    assert_run(VIEW "toy.frag --watch 'toy.frag:2:iResolution.x/320.0+iTime'", 0);
    assert_picture("out.png", 0.5F, 0.5F, 51, 51, 51);

    write_text("old.vert", "attribute vec4 aPos; uniform mat4 projection, view, place;\n"
                           "void main() { gl_Position = projection * view * place * aPos; }");
    write_text("old.frag", "void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }");
    assert_run(VIEW "old.vert old.frag --alias place=gameObject.modelMatrix", 0);
    assert_picture("out.png", 0.5F, 0.5F, 0, 255, 0);
    assert_picture("out.png", 0.02F, 0.02F, BACKGROUND);
    assert_run("tukor reflect old.vert old.frag --json", 0, "\"culling_obstacle\": \"the position");
    assert_run("tukor reflect old.vert old.frag --alias place=gameObject.modelMatrix", 0,
               "culling: yes");
    assert_run("tukor reflect old.vert old.frag --alias place", 2, "NAME=TARGET");
}
END_TEST

START_TEST(set_reaches_any_provider) {
    write_files();
    assert_run(VIEW "torus far.obj", 2, "both taken for the model");
    assert_run(VIEW "a.frag --set material.color=1,0.5,0 --set fog.blue=0.5 --set fog.on=true "
                    "--set image=grey.png",
               0);
    assert_picture("out.png", 0.5F, 0.5F, 102, 51, 51);
    assert_run(VIEW "far.obj tukor/lit.vert a.frag --set color=0,1,0 --set fog.on=false", 0);
    assert_picture("out.png", 0.5F, 0.5F, 0, 255, 0);
}
END_TEST

START_TEST(a_material_and_the_courses_convention_need_no_option) {
    write_text("a.vert",
               "#version 300 es\nin vec4 vertexPosition;\n"
               "uniform struct { mat4 modelMatrix; } gameObject;\n"
               "uniform struct { mat4 viewProjMatrix; } camera;\n"
               "void main() {\n"
               "gl_Position = vertexPosition * gameObject.modelMatrix * camera.viewProjMatrix;"
               "\n}\n");
    write_text("a.frag", "#version 300 es\nprecision highp float;\nuniform vec4 color;\n"
                         "out vec4 result;\nvoid main() { result = color; }\n");
    write_text("m.json",
               "{\"format\": \"tukor-material\", \"version\": 1, \"program\": {\"vertex\": "
               "\"a.vert\", \"fragment\": \"a.frag\"}, \"values\": {\"color\": [0, 1, 1]}}");
    write_text("mesh.json",
               "{\"meshes\": [{\"vertices\": [0,0,0, 2,0,0, 1,2,0], \"faces\": [[0,1,2]]}]}");
    assert_run(_i ? VIEW "m.json mesh.json" : VIEW "m.json", 0);
    assert_picture("out.png", 0.5F, 0.5F, 0, 255, 255);
    assert_picture("out.png", 0.02F, 0.02F, BACKGROUND);
}
END_TEST

START_TEST(a_failure_leaves_no_picture) {
    write_files();
    write_text("bad.frag", "#version 330 core\noops\n");
    assert_run(VIEW "none.obj", 1, "none.obj");
    assert_run(VIEW "none.JSON", 1, "cannot find the model, material or scene \"none.JSON\"");
    assert_run(VIEW "bad.frag", 1, "bad.frag:");
    assert_run("tukor view --out out.png cube --set baseColour=1,0,0", 1,
               "did you mean \"baseColor\"");
    assert_run(VIEW "--set 'color=1;0'", 2, "numbers such as");
    assert_run(VIEW "--set color", 2, "STRUCT.MEMBER=VALUE");
    assert_run(VIEW "--size 64", 2, "800x600");
    assert_run(VIEW "--out far.obj", 2, "end \"far.obj\" in .png");
    assert_run("test ! -e out.png", 0);
}
END_TEST

START_TEST(the_frame_loop_obeys_the_variables) {
    assert_run("TUKOR_STRICT=1 TUKOR_HEADLESS=1 TUKOR_FRAMES=2 TUKOR_SCREENSHOT=out.png tukor view "
               "cube --size 64x64 --set baseColor=0,0,0 --set emissiveColor=0,1,0",
               0);
    assert_picture("out.png", 0.5F, 0.5F, 0, 255, 0);
}
END_TEST

START_TEST(watch_draws_and_prints_a_value) {
    write_text("w.frag", "#version 330 core\nout vec4 c;\nvoid main() {\n  float a = 0.0;\n"
                         "  for (int i = 0; i < 3; i++)\n    a += 0.25;\n  c = vec4(1);\n}\n");
    assert_run(VIEW "w.frag --watch 'w.frag:7:a > 0.0 ? a : 1.0' --pixel 32,32", 0, "32,32: 0.75");
    assert_picture("out.png", 0.5F, 0.5F, 191, 191, 191);
    assert_run(VIEW "w.frag --watch w.frag:6:i --pass last --pixel 32,32", 0, "32,32: 2");
    assert_run(VIEW "w.frag --watch w.frag:7:b", 1, "w.frag:7");
    assert_run(VIEW "w.frag --watch w.frag:a", 2, "FILE:LINE:EXPRESSION");
}
END_TEST

void add_view_tests(Suite *suite) {
    TCase *tests = add_case(suite, "view");
    tcase_add_test(tests, a_model_is_framed_and_lit);
    tcase_add_test(tests, a_tall_model_has_a_margin);
    tcase_add_test(tests, a_scene_is_shown_by_its_own_camera_and_lights_if_it_has_them);
    tcase_add_test(tests, a_clip_is_shown_at_a_time);
    tcase_add_test(tests, the_skeleton_is_drawn_over_the_model);
    tcase_add_test(tests, pbr_materials_get_an_environment);
    tcase_add_test(tests, watch_draws_and_prints_a_value);
    tcase_add_test(tests, set_reaches_any_provider);
    tcase_add_test(tests, shaders_from_elsewhere_need_no_edit);
    tcase_add_loop_test(tests, a_material_and_the_courses_convention_need_no_option, 0, 2);
    tcase_add_test(tests, a_failure_leaves_no_picture);
    tcase_add_test(tests, the_frame_loop_obeys_the_variables);
}
