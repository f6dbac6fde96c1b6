// Shaders from elsewhere, and the members that Tukor derives, by the pixels that they give.
#include "suite.h"

#include "support/drawn.h"

#define CORE "#version 330 core\n"
#define SHOW_NORMAL \
    CORE "in vec3 n; out vec4 c; void main() { c = vec4(normalize(n) * 0.5 + 0.5, 1); }"

// Each of these places a quad and shows its normal, in world space or in view space.
static const struct {
    const char *vertex;
    const char *fragment;
    bool is_in_view_space;
} placing_shaders[] = {
    // Tukor's own names
    {CORE "in vec4 vertexPosition; in vec3 vertexNormal; out vec3 n;\n"
          "uniform struct { mat4 modelViewProjMatrix; mat3 normalMatrix; } gameObject;\n"
          "void main() { n = gameObject.normalMatrix * vertexNormal;\n"
          "gl_Position = gameObject.modelViewProjMatrix * vertexPosition; }"},
    // the course's convention, and a macro whose arguments span lines
    {CORE
     "#pragma tukor row_vectors\n#define TIMES(a, b) ((a) * (b))\n"
     "in vec4 vertexPosition; in vec3 vertexNormal; out vec3 n;\n"
     "uniform struct { mat4 modelMatrix, modelViewMatrix, modelMatrixInv; } gameObject;\n"
     "uniform struct { mat4 projMatrix; } camera;\n"
     "void main() { n = (gameObject.modelMatrixInv * vec4(vertexNormal, 0)).xyz;\n"
     "gl_Position = TIMES(vertexPosition,\ngameObject.modelViewMatrix\n) * camera.projMatrix; }"},
    // LearnOpenGL
    {CORE "layout (location = 0) in vec3 aPos; layout (location = 1) in vec3 aNormal; out vec3 n;\n"
          "layout (std140) uniform Matrices { mat4 projection; mat4 view; };\n"
          "uniform mat4 model; uniform mat3 normalMatrix;\n"
          "void main() { n = normalMatrix * aNormal;\n"
          "gl_Position = projection * view * model * vec4(aPos, 1.0); }"},
    // raylib
    {"#version 330\nin vec3 vertexPosition, vertexNormal; in vec4 vertexColor; out vec3 n;\n"
     "uniform mat4 mvp, matNormal; uniform vec4 colDiffuse;\n"
     "void main() { n = vec3(matNormal * vec4(vertexNormal, 1.0) * vertexColor * colDiffuse);\n"
     "gl_Position = mvp * vec4(vertexPosition, 1.0); }"},
    // three.js, which declares these names for its shaders
    {"varying vec3 n; void main() { n = normalMatrix * normal;\n"
     "gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
     "varying vec3 n; void main() { gl_FragColor = vec4(normalize(n) * 0.5 + 0.5, 1.0); }", true},
    // the first lesson of a WebGL course
    {"attribute vec4 a_position; uniform mat4 u_matrix;\n"
     "void main() { gl_Position = u_matrix * a_position; }",
     "void main() { gl_FragColor = vec4(1.0, 0.5, 0.5, 1.0); }"},
    // a WebGL 1 course
    {"#version 100\nattribute vec4 a_Position, a_Normal; varying vec3 n;\n"
     "uniform mat4 u_ModelMatrix, u_ViewMatrix, u_ProjectionMatrix, u_NormalMatrix;\n"
     "void main() { n = (u_NormalMatrix * a_Normal).xyz;\n"
     "gl_Position = u_ProjectionMatrix * u_ViewMatrix * u_ModelMatrix * a_Position; }",
     "#version 100\nprecision mediump float; varying vec3 n;\n"
     "void main() { gl_FragData[0] = vec4(normalize(n) * 0.5 + 0.5, 1.0); }"},
};

START_TEST(a_shader_from_elsewhere_is_placed_culled_and_instanced) {
    reopen((tkr_config){.common_names = true});
    const char *fragment = placing_shaders[_i].fragment;
    tkr_program program =
        tkr_program_from_text(placing_shaders[_i].vertex, fragment ? fragment : SHOW_NORMAL);
    tkr_mesh mesh = tkr_mesh_new(tkr_material_new(program), tkr_geometry_quad());
    tkr_scene scene = tkr_scene_new();
    for (int i = 0; i < 8; i++) // turned to face +x, in a row along z
        tkr_object_set_rotation(object_at(scene, mesh, 0, 4, (float)(4 * i - 12)),
                                glms_quatv(GLM_PI_2f, GLMS_YUP));
    object_at(scene, mesh, 0, 500, 0);
    tkr_camera camera = tkr_camera_orthographic(16, 1, 100);
    for (int frame = 0; frame < 3; frame++) {
        tkr_frame();
        tkr_camera_look_at(camera, (vec3s){{(float)(8 + frame), 0, 0}}, GLMS_VEC3_ZERO);
        tkr_draw(scene, camera);
    }
    const bool is_in_view_space = placing_shaders[_i].is_in_view_space;
    assert_pixel(16, 16, is_in_view_space ? 128 : 255, 128, is_in_view_space ? 255 : 128, 255);
    ck_assert_int_eq(screen_pixel(24, 16).green, 0);
    ck_assert_int_eq(screen_pixel(32, 32).green, 0);
    ck_assert_ptr_null(tkr_program_get_culling_obstacle(program));
    const tkr_stats stats = tkr_get_stats();
    ck_assert_uint_eq(stats.draw_calls, 1);
    ck_assert_uint_gt(stats.culled, 0);
    ck_assert_uint_eq(stats.instance_bytes, 0); // although the camera moved
}
END_TEST

START_TEST(a_value_set_by_hand_wins_over_a_derived_one) {
    tkr_program program =
        tkr_program_from_text(CORE "#pragma tukor common_names\nin vec3 aPos; uniform mat4 mvp;\n"
                                   "void main() { gl_Position = mvp * vec4(aPos, 1); }",
                              COLOR_FRAGMENT);
    tkr_mesh by_hand = color_mesh(program, RED, OPAQUE);
    tkr_set(tkr_mesh_get_material(by_hand), "mvp", glms_translate_make((vec3s){{-1.5F, 0, 0}}));
    tkr_scene scene = tkr_scene_new();
    object_at(scene, by_hand, 0, 500, 0);
    object_at(scene, color_mesh(program, GREEN, OPAQUE), 4, 0, 0);
    tkr_draw(scene, front_camera());
    assert_pixel(4, 32, 255, 0, 0, 255);
    assert_pixel(48, 32, 0, 255, 0, 255);
    ck_assert_ptr_nonnull(strstr(tkr_program_get_culling_obstacle(program), "set by hand"));
}
END_TEST

START_TEST(bounds_do_not_cull_a_position_that_comes_from_another_attribute) {
    tkr_program program =
        tkr_program_from_text(CORE "#pragma tukor common_names\nin vec2 aPos; uniform mat4 mvp;\n"
                                   "void main() { gl_Position = mvp * vec4(aPos, 0, 1); }",
                              COLOR_FRAGMENT);
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    tkr_geometry geometry = tkr_geometry_new(&(tkr_geometry_desc){3, corners});
    tkr_mesh mesh = color_mesh(program, GREEN, OPAQUE);
    tkr_mesh_set_geometry(mesh, geometry);
    tkr_scene scene = tkr_scene_new();
    object_at(scene, mesh, 100, 0, 0);
    tkr_camera camera = front_camera();
    tkr_draw(scene, camera);
    ck_assert_uint_eq(tkr_get_stats().culled, 1);
    const tkr_attribute own = {"aPos", 2, (const float[]){-104, -4, -96, -4, -100, 4}};
    tkr_geometry_update(geometry, &(tkr_geometry_desc){3, corners, .attributes = {own}});
    tkr_frame();
    tkr_draw(scene, camera);
    assert_center(0, 255, 0, 255);
}
END_TEST

// Each shows a model's colour map in red, its specular map in green and its colour in blue.
static const struct {
    const char *fragment;
    const char *color_map; // the shader's own name for it
} mapped_shaders[] = {
    {CORE "uniform sampler2D texture0, texture1; uniform vec4 colDiffuse; out vec4 c;\n"
          "void main() { c = vec4(texture(texture0, vec2(0)).r, texture(texture1, vec2(0)).r,\n"
          "colDiffuse.b, 1); }",
     "texture0"},
    {CORE "uniform sampler2D texture_diffuse1, texture_specular1; uniform vec3 objectColor;\n"
          "out vec4 c; void main() { c = vec4(texture(texture_diffuse1, vec2(0)).r,\n"
          "texture(texture_specular1, vec2(0)).r, objectColor.b, 1); }",
     "texture_diffuse1"},
    {CORE "struct Material { sampler2D diffuse, specular; vec3 albedo; };\n"
          "uniform Material material; out vec4 c;\n"
          "void main() { c = vec4(texture(material.diffuse, vec2(0)).r,\n"
          "texture(material.specular, vec2(0)).r, material.albedo.b, 1); }",
     "diffuse"},
    {"uniform sampler2D map, specularMap; uniform vec3 diffuse;\n"
     "void main() { gl_FragColor = vec4(texture2D(map, vec2(0)).r,\n"
     "texture2D(specularMap, vec2(0)).r, diffuse.b, 1); }",
     "map"},
    {"precision mediump float; uniform sampler2D texture, u_specularMap; uniform vec4 u_diffuse;\n"
     "void main() { gl_FragColor = vec4(texture2D(texture, vec2(0)).r,\n"
     "texture2D(u_specularMap, vec2(0)).r, u_diffuse.b, 1); }",
     "texture"},
};

START_TEST(a_model_fills_the_maps_of_a_shader_from_elsewhere) {
    reopen((tkr_config){.common_names = true});
    tkr_image_save("color.png", &(tkr_image){1, 1, (uint8_t[]){40, 0, 0, 255}});
    tkr_image_save("shine.png", &(tkr_image){1, 1, (uint8_t[]){80, 0, 0, 255}});
    write_text("a.mtl", "newmtl a\nKd 1 1 0.6\nmap_Kd color.png\nmap_Ks shine.png\n");
    write_text("a.obj", "mtllib a.mtl\nusemtl a\nv -1 -1 0\nv 3 -1 0\nv -1 3 0\nvt 0 0\n"
                        "f 1/1 2/1 3/1\n");
    const tkr_model_options options = {
        .program = tkr_program_from_text(FILLING_VERTEX, mapped_shaders[_i].fragment)};
    tkr_mesh mesh = tkr_model_get_mesh(tkr_model_load_with("a.obj", &options), 0);
    assert_drawn(mesh, 40, 80, 153, 255);
    tkr_set(tkr_mesh_get_material(mesh), mapped_shaders[_i].color_map, one_color(7, 0, 0, 255));
    assert_drawn(mesh, 7, 80, 153, 255);
    tkr_set(tkr_mesh_get_material(mesh), "specularTexture", one_color(9, 0, 0, 255));
    assert_drawn(mesh, 7, 9, 153, 255);
}
END_TEST

START_TEST(a_map_has_a_second_name_only_if_that_is_asked_for_and_free) {
    tkr_mesh plain = filling_mesh(FRAGMENT("uniform sampler2D map;", "texture(map, vec2(0))"));
    ck_assert(!tkr_has(tkr_mesh_get_material(plain), "colorTexture"));
    tkr_mesh both = filling_mesh(
        FRAGMENT("\n#pragma tukor common_names\nuniform sampler2D map, colorTexture;",
                 "vec4(texture(map, vec2(0)).r, texture(colorTexture, vec2(0)).r, 0, 1)"));
    tkr_set(tkr_mesh_get_material(both), "colorTexture", one_color(9, 0, 0, 255));
    assert_drawn(both, 255, 9, 0, 255);
}
END_TEST

START_TEST(one_instance_may_set_a_derived_member) {
    tkr_program program = tkr_program_from_text(
        PLACING_VERTEX_WITH("mat3 normalMatrix;"),
        FRAGMENT("uniform struct { mat4 modelMatrix; mat3 normalMatrix; } gameObject;",
                 "vec4(gameObject.normalMatrix[0], 1)"));
    tkr_mesh mesh = tkr_mesh_new(tkr_material_new(program), tkr_geometry_quad());
    tkr_scene scene = tkr_scene_new();
    tkr_object objects[4];
    for (int i = 0; i < 4; i++)
        objects[i] = object_at(scene, mesh, (float)(4 * i - 6), 0, 0);
    tkr_object_set_scale(objects[0], (vec3s){{1.25F, 1, 1}});
    tkr_set(objects[1], "normalMatrix", ((mat3s){.m01 = 1}));
    tkr_draw(scene, front_camera());
    assert_pixel(8, 32, 204, 0, 0, 255);
    assert_pixel(24, 32, 0, 255, 0, 255);
    assert_pixel(40, 32, 255, 0, 0, 255);
}
END_TEST

START_TEST(the_camera_and_the_scene_compute_their_members) {
    tkr_mesh mesh = filling_mesh(FRAGMENT(
        "uniform struct { mat4 viewMatrix, viewMatrixInverse, projMatrix, projMatrixInverse;"
        "  vec3 right, up, ahead; } camera;"
        "uniform struct { vec2 resolution, cursor; float timeStep; int frame; } scene;"
        "bool near(vec3 a, vec3 b) { return distance(a, b) < 0.001; }"
        "const vec4 p = vec4(1, 2, 3, 1);",
        "vec4(near(camera.right, vec3(0, 0, -1)) && near(camera.up, vec3(0, 1, 0)) &&"
        "  near(camera.ahead, vec3(-1, 0, 0)),"
        "near((camera.viewMatrixInverse * camera.viewMatrix * p).xyz, p.xyz) &&"
        "  near((camera.projMatrixInverse * camera.projMatrix * p).xyz, p.xyz),"
        "scene.resolution == vec2(64) && scene.cursor == vec2(5, 7) && scene.timeStep > 0.0,"
        "float(scene.frame) / 255.0)"));
    tkr_camera camera = front_camera();
    tkr_camera_look_at(camera, (vec3s){{8, 0, 0}}, GLMS_VEC3_ZERO);
    tkr_inject_cursor(5, 7);
    for (int frame = 0; frame < 9; frame++)
        tkr_frame();
    tkr_draw(mesh, camera, tkr_scene_new());
    assert_center(255, 255, 255, 9);
}
END_TEST

START_TEST(a_program_that_supplies_such_a_member_itself_keeps_its_value) {
    tkr_mesh mesh = filling_mesh(FRAGMENT("uniform struct { vec3 up; } camera;"
                                          "uniform struct { float timeStep; vec2 cursor; } scene;\n"
                                          "#pragma tukor default scene.cursor 0.6",
                                          "vec4(camera.up.x, scene.timeStep, scene.cursor.x, 1)"));
    tkr_material material = tkr_mesh_get_material(mesh);
    tkr_add_struct_name(material, "scene");
    tkr_set(material, "timeStep", 0.4);
    tkr_scene scene = tkr_scene_new();
    for (int i = 0; i < 4; i++) {
        tkr_object object = tkr_object_new(scene, mesh);
        tkr_add_struct_name(object, "camera");
        tkr_set(object, "up", 0.2, 0, 0);
    }
    tkr_draw(scene, front_camera());
    assert_center(51, 102, 153, 255);
}
END_TEST

START_TEST(es_ints_have_32_bits) {
    assert_drawn(filling_mesh("#version 300 es\nprecision highp float; out vec4 c;\n"
                              "void main() { uint bits = 0xAB0000u;\n"
                              "for (int k = 0; k < 16; k++) bits = bits >> 1;\n"
                              "c = vec4(float(bits & 255u) / 255.0, 0, 0, 1); }"),
                 171, 0, 0, 255);
    // A uniform that is mediump in both stages still links.
    ck_assert(tkr_ok(tkr_program_from_text(
        "#version 300 es\nuniform mediump int n; void main() { gl_Position = vec4(n); }",
        "#version 300 es\nuniform int n; out lowp vec4 c; void main() { c = vec4(n); }")));
}
END_TEST

START_TEST(webgl1_may_use_names_that_were_taken_later) {
    tkr_material material = tkr_material_new(tkr_program_from_text(
        "attribute vec4 vertexPosition; varying vec2 sample;\n"
        "void main() { sample = vertexPosition.xy; gl_Position = vertexPosition; }",
        "#extension GL_OES_standard_derivatives : require\n"
        "#ifdef GL_ES\nprecision mediump float;\n#endif\n"
        "varying vec2 sample; uniform sampler2D texture;\n"
        "float round(float x) { return 0.5; }\n"
        "void main() { gl_FragColor = texture2D(texture, sample);\n"
        "gl_FragColor.g = round(1.0) + dFdy(sample.x); }"));
    tkr_set(material, "texture", one_color(10, 0, 30, 255));
    assert_drawn(tkr_mesh_new(material, tkr_geometry_quad()), 10, 128, 30, 255);
}
END_TEST

START_TEST(a_shadertoy_shader_gets_its_inputs) {
    write_text("toy.frag",
               "void mainImage(out vec4 c, in vec2 p) {\n"
               "  c = vec4(p.x / iResolution.x, texture(iChannel1, p).g, 0.0, 0.0);\n"
               "  if (iMouse == vec4(20, 34, 10, -54) && iFrame == 1 && iTime == iTimeDelta &&\n"
               "      iChannelTime[2] == iTime && iChannelResolution[1] == vec3(1) &&\n"
               "      iDate.x > 2000.0 && iFrameRate > 0.0 && iSampleRate == 44100.0)\n"
               "    c.b = 1.0;\n}\n");
    tkr_material material = tkr_material_new(tkr_program_load("tukor/fullscreen.vert", "toy.frag"));
    tkr_set(material, "iChannel1", one_color(0, 77, 0, 255));
    tkr_mesh mesh = tkr_mesh_new(material, tkr_geometry_fullscreen());
    tkr_inject_cursor(10, 10);
    tkr_inject_button(TKR_BUTTON_LEFT, true);
    tkr_frame();
    tkr_inject_cursor(20, 30);
    assert_drawn(mesh, 129, 77, 255, 255);
    tkr_set(material, "iResolution", 128, 128, 1);
    assert_drawn(mesh, 65, 77, 0, 255);
}
END_TEST

START_TEST(a_shader_from_a_browser_starts_its_variables_at_zero) {
    static const char *const texts[] = {
        "float sum; struct Ray { vec3 from, to; };\nfloat noise2(float x, float y) { return x + y; "
        "}\n"
        "#if HW_PERFORMANCE == 0\n#define STEPS 4.0\n#endif\n"
        "void mainImage(out vec4 c, vec2 p) { float i, z = 0.1; vec2 packed;\n"
        "for (bool b; i++ < STEPS && !b;) sum += z;\nc += vec4(noise2(sum, packed.x), packed, 0); "
        "}",
        "void main() { float i, z; for (int k; k < 4; k++) z += 0.1;\n"
        "gl_FragColor = vec4(z, i, i, 1.0); }",
    };
    assert_drawn(filling_mesh(texts[_i]), 102, 0, 0, 255);
    ck_assert_uint_eq(message_count(), 0);
}
END_TEST

START_TEST(a_whole_name_from_a_tutorial_is_sent_to_its_provider) {
    tkr_mesh mesh =
        filling_mesh(FRAGMENT("uniform struct { vec4 ambient; } light;", "light.ambient"));
    tkr_set(tkr_mesh_get_material(mesh), "light.ambient", 1, 1, 1);
    tkr_draw(mesh, tkr_provider_new("light"));
    expect_warning(TKR_CODE_WRONG_PROVIDER, "it belongs to light", "as \"ambient\"");
}
END_TEST

START_TEST(a_three_js_filter_needs_no_matrix) {
    reopen((tkr_config){.common_names = true});
    tkr_material material = tkr_material_new(tkr_program_from_text(
        "varying vec3 tint; void main() { tint = color; gl_Position = vec4(position, 1.0); }",
        "varying vec3 tint; void main() { gl_FragColor = vec4(tint * 0.2, 1.0); }"));
    assert_drawn(tkr_mesh_new(material, tkr_geometry_fullscreen()), 51, 51, 51, 255);
}
END_TEST

void add_dialect_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "dialects");
    tcase_add_loop_test(tests, a_shader_from_elsewhere_is_placed_culled_and_instanced, 0,
                        COUNT_OF(placing_shaders));
    tcase_add_test(tests, a_value_set_by_hand_wins_over_a_derived_one);
    tcase_add_test(tests, bounds_do_not_cull_a_position_that_comes_from_another_attribute);
    tcase_add_loop_test(tests, a_model_fills_the_maps_of_a_shader_from_elsewhere, 0,
                        COUNT_OF(mapped_shaders));
    tcase_add_test(tests, a_map_has_a_second_name_only_if_that_is_asked_for_and_free);
    tcase_add_test(tests, one_instance_may_set_a_derived_member);
    tcase_add_test(tests, the_camera_and_the_scene_compute_their_members);
    tcase_add_test(tests, a_program_that_supplies_such_a_member_itself_keeps_its_value);
    tcase_add_loop_test(tests, a_shader_from_a_browser_starts_its_variables_at_zero, 0, 2);
    tcase_add_test(tests, a_whole_name_from_a_tutorial_is_sent_to_its_provider);
    tcase_add_test(tests, a_three_js_filter_needs_no_matrix);
    tcase_add_test(tests, es_ints_have_32_bits);
    tcase_add_test(tests, webgl1_may_use_names_that_were_taken_later);
    tcase_add_test(tests, a_shadertoy_shader_gets_its_inputs);
}
