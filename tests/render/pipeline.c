// The state that tutorials set with raw GL: stencil, wireframe, blend factors, borders and levels.
#include "render/board.h"

#include "gpu/device/device.h"

#include <math.h>

START_TEST(a_stencil_masks_later_objects) {
    const struct board board = new_board();
    const tkr_object mask = add_square(&board, 0, 0, -1, RED);
    const tkr_object plain = add_square(&board, 3, 3, 0, BLUE);
    const tkr_object masked = add_square(&board, 0, 0, 1, GREEN);
    tkr_object_set_scale(masked, (vec3s){{2, 2, 2}});
    tkr_camera_set_reordering(board.camera, true);
    set_pipeline(
        mask, (tkr_pipeline){.blend = TKR_BLEND_ALPHA,
                             .stencil = {TKR_STENCIL_ALWAYS, TKR_STENCIL_REPLACE, .reference = 5}});
    set_pipeline(masked, (tkr_pipeline){.stencil = {TKR_STENCIL_NOT_EQUAL, .reference = 5}});
    glStencilFunc(GL_GREATER, 7, 3);
    show(&board);
    assert_point(0, 0, 255, 0, 0);
    assert_point(1.5, 0, 0, 255, 0);
    assert_point(3, 3, 0, 0, 255);
    GLint reference = 0;
    glGetIntegerv(GL_STENCIL_BACK_REF, &reference);
    ck_assert(tkr_ok(plain) && reference == 7 && !glIsEnabled(GL_STENCIL_TEST));
}
END_TEST

START_TEST(wireframe_draws_only_edges) {
    const struct board board = new_board();
    set_pipeline(add_square(&board, 0.0625F, 0.0625F, 0, RED), (tkr_pipeline){.wireframe = true});
    add_square(&board, 3, 3, 0, BLUE);
    show(&board);
    assert_point(1, 0, 255, 0, 0);
    assert_point(0.5, 0, 0, 0, 0);
    assert_point(3.5, 3, 0, 0, 255);
}
END_TEST

START_TEST(custom_blending_uses_its_factors) {
    const struct board board = new_board();
    add_square(&board, 0, 0, 0, WHITE);
    const tkr_blending blending = {TKR_FACTOR_CONSTANT, TKR_FACTOR_ONE, TKR_FACTOR_ZERO,
                                   .operation = TKR_OPERATION_REVERSE_SUBTRACT,
                                   .constant = {1, 0.5F, 0, 0}};
    const tkr_object front = add_square(&board, 0, 0, 1, WHITE);
    set_pipeline(front, (tkr_pipeline){TKR_BLEND_CUSTOM, .blending = blending});
    show(&board);
    assert_point(0, 0, 0, 128, 255);
    ck_assert(
        !tkr_material_set_pipeline(material_of(front), &(tkr_pipeline){.blending = blending}));
    expect_error(TKR_CODE_BAD_ARGUMENT, "custom");
    ck_assert(
        !tkr_material_set_pipeline(material_of(front), &(tkr_pipeline){.stencil.reference = 1}));
    expect_error(TKR_CODE_BAD_ARGUMENT, "test is off");
}
END_TEST

// Fills the screen with a colour that is worked out from the sampler `t`.
static tkr_material show_sample(tkr_texture texture, const char *color) {
    char text[256];
    snprintf(text, sizeof text,
             "#version 330 core\nuniform sampler2D t; out vec4 c; void main() { c = %s; }", color);
    const tkr_program program =
        tkr_program_new(&(tkr_program_desc){.vertex_path = "tukor/fullscreen.vert",
                                            .fragment_text = text,
                                            .aliases = &(tkr_alias){"t", "material.t"},
                                            .alias_count = 1});
    const tkr_material material = tkr_material_new(program);
    tkr_set(material, "t", texture);
    tkr_draw(tkr_mesh_new(material, tkr_geometry_fullscreen()));
    return material;
}

START_TEST(texture_options_are_drawn_and_saved) {
    uint8_t rows[] = {255, 0, 0, 255, 0, 255, 0, 255};
    ck_assert(tkr_image_save("rows.png", &(tkr_image){1, 2, rows}));
    const tkr_texture flipped =
        tkr_texture_load_with("rows.png", &(tkr_texture_options){.flip = true, .anisotropy = 2});
    show_sample(tkr_texture_load("rows.png"), "texelFetch(t, ivec2(0), 0)");
    assert_point(0, 0, 255, 0, 0);
    show_sample(flipped, "texelFetch(t, ivec2(0), 0)");
    assert_point(0, 0, 0, 255, 0);
    ck_assert(tkr_texture_set_border(flipped, BLUE));
    ck_assert(tkr_material_save(show_sample(flipped, "textureLod(t, vec2(3.0), 0.0)"), "m.json"));
    if (!tkr__device.has_border_clamp) { // which ES 3.0 need not have
        expect_warning(TKR_CODE_UNSUPPORTED, "no border clamp");
        assert_point(0, 0, 255, 0, 0);
        return;
    }
    assert_point(0, 0, 0, 0, 255);
    const tkr_texture_options loaded =
        tkr_texture_get_info(tkr_get_texture(tkr_material_load("m.json"), "t")).options;
    ck_assert(loaded.flip && loaded.wrap == TKR_WRAP_BORDER && loaded.border[2] == 1);
    ck_assert_int_eq(loaded.anisotropy, tkr_texture_get_info(flipped).options.anisotropy);
}
END_TEST

START_TEST(a_mipmap_level_keeps_what_was_drawn_into_it) {
    const tkr_target target =
        tkr_target_new(&(tkr_target_desc){8, 8, .options.mipmaps = TKR_MIPMAPS_ON});
    ck_assert(tkr_target_begin_with(target, &(tkr_begin_options){.level = 2}));
    ck_assert_int_eq(tkr_get_viewport().width, 2);
    tkr_clear(GREEN);
    tkr_target_end();
    tkr_target_begin(target);
    tkr_clear(RED);
    tkr_target_end();
    show_sample(tkr_target_get_color(target, 0),
                "textureLod(t, vec2(0.5), 2.0) + textureLod(t, vec2(0.5), 0.0)");
    assert_point(0, 0, 255, 255, 0);
    ck_assert(!tkr_target_begin_with(target, &(tkr_begin_options){.level = 4}));
    tkr_target_end();
    expect_error(TKR_CODE_BAD_ARGUMENT, "no level 4");
}
END_TEST

START_TEST(copied_depth_hides_later_draws) {
    const struct board board = new_board();
    const tkr_object front = add_square(&board, 1, 0, 1, RED);
    const tkr_target target =
        tkr_target_new(&(tkr_target_desc){32, 32, .depth = TKR_FORMAT_DEPTH32F});
    tkr_target_begin(target);
    tkr_draw(front, board.camera);
    tkr_target_end();
    tkr_copy_depth(tkr_target_get_depth(target));
    tkr_draw(add_square(&board, 0, 0, 0, GREEN), board.camera);
    assert_point(-0.5, 0, 0, 255, 0);
    assert_point(0.5, 0, 0, 0, 0);
    tkr_copy_depth(tkr_target_get_color(target, 0));
    expect_error(TKR_CODE_BAD_ARGUMENT, "depth texture");
}
END_TEST

START_TEST(version_2_of_material_files_loads_and_saves) {
    ck_assert(tkr_material_save(tkr_material_load(TEST_CASES "materials/version2.json"), "m.json"));
    const tkr_pipeline loaded = tkr_material_get_pipeline(tkr_material_load("m.json"));
    ck_assert(loaded.wireframe && loaded.blending.constant[1] == 0.25F);
    ck_assert(loaded.blending.destination == TKR_FACTOR_ONE_MINUS_SOURCE_ALPHA &&
              loaded.blending.operation == TKR_OPERATION_SUBTRACT);
    ck_assert(loaded.stencil.on_pass == TKR_STENCIL_INCREMENT_WRAP &&
              loaded.stencil.write_mask == 15);
    char start[64] = "";
    FILE *file = fopen("m.json", "r");
    ck_assert(fread(start, 1, sizeof start - 1, file) > 0 && strstr(start, "\"version\": 2"));
    fclose(file);
}
END_TEST

START_TEST(a_material_is_copied_and_changes_its_program) {
    const struct board board = new_board();
    const tkr_object square = add_square(&board, 0, 0, 0, RED);
    set_pipeline(square, (tkr_pipeline){.cull = TKR_CULL_BACK});
    const tkr_material copy = tkr_material_copy(material_of(square));
    ck_assert(tkr_get_vec4(copy, "solidColor").x == 1 &&
              tkr_material_get_pipeline(copy).cull == TKR_CULL_BACK);
    tkr_set(copy, "solidColor", GREEN);
    show(&board);
    assert_point(0, 0, 255, 0, 0);
    ck_assert(tkr_material_set_program(material_of(square),
                                       with_main("color = material.solidColor.gbra;")));
    show(&board);
    assert_point(0, 0, 0, 0, 255);
}
END_TEST

START_TEST(getters_give_back_what_was_set) {
    const tkr_material material = tkr_material_new(with_fragment(
        "#version 330 core\n"
        "uniform struct { ivec2 i; uvec2 u; mat3 m; sampler2D t[2]; } material; out vec4 c;\n"
        "void main() { c = texture(material.t[1], vec2(material.i) + vec2(material.u)) + "
        "material.m[1].x; }"));
    const tkr_texture texture = tkr_texture_new(&(tkr_texture_desc){.width = 1, .height = 1});
    tkr_set(material, "i", -3, 4);
    tkr_set(material, "u", 5, 4000000000.0);
    tkr_set(material, "t[1]", texture);
    tkr_set_floats(material, "m", ((const float[]){1, 2, 3, 4, 5, 6, 7, 8, 9}), 9);
    int32_t ints[2];
    uint32_t uints[2];
    tkr_texture textures[3];
    ck_assert(tkr_get_ints(material, "i", ints, 2) && ints[0] == -3 && ints[1] == 4);
    ck_assert(tkr_get_uints(material, "u", uints, 2) && uints[1] == 4000000000U);
    ck_assert(tkr_get_textures(material, "t", textures, 2) && !textures[0].id &&
              textures[1].id == texture.id);
    ck_assert_float_eq(tkr_get_mat3(material, "m").raw[1][0], 4);
    ck_assert(!tkr_get_textures(material, "t", textures, 3));
    expect_error(TKR_CODE_WRONG_TYPE, "that many");
}
END_TEST

START_TEST(parents_and_whole_transforms_are_read_back) {
    const struct board board = new_board();
    const tkr_object square = add_square(&board, 0, 0, 0, RED);
    tkr_transform transform = tkr_object_get_transform(square);
    transform.position.x = 3;
    transform.scale.y = -2;
    tkr_object_set_transform(square, &transform);
    show(&board);
    assert_point(3, 1.5, 255, 0, 0);
    const tkr_light light = tkr_light_point(board.scene, GLMS_VEC3_ZERO, GLMS_VEC3_ONE);
    tkr_light_set_parent(light, square);
    tkr_camera_set_parent(board.camera, square);
    ck_assert(tkr_light_get_parent(light).id == square.id &&
              tkr_camera_get_parent(board.camera).id == square.id);
    tkr_destroy(square);
    ck_assert(!tkr_light_get_parent(light).id && !tkr_camera_get_parent(board.camera).id);
}
END_TEST

START_TEST(an_infinite_far_plane_keeps_culling_rays_and_sky) {
    struct board board = new_board();
    board.camera = tkr_camera_perspective(1, 1, INFINITY);
    const tkr_object distant = add_square(&board, 0, 0, -1e6F, RED);
    tkr_object_set_scale(distant, (vec3s){{1e5F, 1e5F, 1}});
    add_square(&board, 0, 0, 50, GREEN);
    show(&board);
    ck_assert_uint_eq(tkr_get_stats().instances, 1);
    const tkr_material sky = tkr_material_new(tkr_program_load("tukor/sky.vert", "tukor/sky.frag"));
    tkr_draw(tkr_mesh_new(sky, tkr_geometry_fullscreen()), board.camera);
    assert_point(0, 0, 255, 0, 0);
    assert_point(3, 3, 255, 255, 255);
    ck_assert(
        tkr_scene_pick(board.scene, tkr_camera_ray(board.camera, (vec2s){{32, 31}})).object.id ==
        distant.id);
}
END_TEST

START_TEST(an_infinite_far_plane_keeps_shadows) {
    struct board board = new_board();
    board.camera = tkr_camera_perspective(GLM_PI_2f, 1, INFINITY);
    const tkr_material lit =
        tkr_material_new(tkr_program_load("tukor/lit.vert", "tukor/phong.frag"));
    const tkr_object wall = tkr_object_new(board.scene, tkr_mesh_new(lit, tkr_geometry_quad()));
    tkr_object_set_transform(wall,
                             &(tkr_transform){glms_quat_identity(), {{0, 0, -4}}, {{4, 4, 4}}});
    add_square(&board, -4, 0, 0, RED); // out of view; its shadow falls on the middle of the wall
    const tkr_light sun = tkr_light_directional(board.scene, (vec3s){{1, 0, -1}}, GLMS_VEC3_ONE);
    const tkr_shadow shadow = tkr_shadow_new(&(tkr_shadow_desc){.light = sun, .resolution = 256});
    tkr_add(board.scene, shadow);
    tkr_shadow_update(shadow, board.scene, board.camera);
    tkr_draw(board.scene, board.camera);
    ck_assert_int_lt(screen_pixel(32, 32).green + 50, screen_pixel(32, 10).green);
}
END_TEST

void add_pipeline_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "pipeline");
    tcase_add_test(tests, a_stencil_masks_later_objects);
    tcase_add_test(tests, wireframe_draws_only_edges);
    tcase_add_test(tests, custom_blending_uses_its_factors);
    tcase_add_test(tests, texture_options_are_drawn_and_saved);
    tcase_add_test(tests, a_mipmap_level_keeps_what_was_drawn_into_it);
    tcase_add_test(tests, copied_depth_hides_later_draws);
    tcase_add_test(tests, version_2_of_material_files_loads_and_saves);
    tcase_add_test(tests, a_material_is_copied_and_changes_its_program);
    tcase_add_test(tests, getters_give_back_what_was_set);
    tcase_add_test(tests, parents_and_whole_transforms_are_read_back);
    tcase_add_test(tests, an_infinite_far_plane_keeps_culling_rays_and_sky);
    tcase_add_test(tests, an_infinite_far_plane_keeps_shadows);
}
