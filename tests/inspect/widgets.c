// Each kind of widget edits what it shows.
#include "inspect/rig.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void select_and_settle(tkr_provider provider) {
    tkr_inspector_select(provider);
    run_frames(4);
}

START_TEST(numbers_of_every_type_can_be_edited) {
    tkr_set(rig.material, "mask", 4000000001U);
    select_and_settle(tkr_as_provider(rig.material));
    assert_pixel(QUAD_X, QUAD_Y, 0, 0, 102, 255);
    drag(point_of("gain", 0.5F, 0.5F), 80);
    assert_pixel(QUAD_X, QUAD_Y, 0, 0, 204, 255);
    drag(point_of("baseColor", 0.1F, 0.5F), 51);
    assert_pixel(QUAD_X, QUAD_Y, 41, 0, 204, 255);
    drag(point_of("steps", 0.5F, 0.5F), -35);
    ck_assert_int_eq(tkr_get_int(rig.material, "steps"), -3);
    click_at(point_of("lit", 0.5F, 0.5F));
    ck_assert(tkr_get_bool(rig.material, "lit"));
    ck_assert_uint_eq(tkr_get_uint(rig.material, "mask"), 4000000001U);

    drag(point_of("turn", 0.75F, 0.25F), 100); // the top right
    float turn[4];
    tkr_get_floats(rig.material, "turn", turn, 4);
    ck_assert(turn[0] == 1 && turn[1] == 0 && fabsf(turn[2] - 0.5F) < 1e-3F && turn[3] == 1);

    click("float ramp[40]");
    drag(point_of("ramp[2]", 0.5F, 0.5F), 20);
    ck_assert(tkr_is_set(rig.material, "ramp[2]") && !tkr_is_set(rig.material, "ramp[1]"));
    ck_assert(!is_shown("ramp[39]"));
}
END_TEST

START_TEST(a_value_can_be_withdrawn) {
    tkr_unset(rig.material, "baseColor");
    select_and_settle(tkr_as_provider(rig.material));
    click("x");
    ck_assert(!tkr_is_set(rig.material, "gain") && !is_shown("x"));
}
END_TEST

START_TEST(textures_of_every_kind_have_a_preview) {
    static const char *const samplers[] = {"sampler2D", "samplerCube", "sampler3D",
                                           "sampler2DArray"};
    char text[512];
    snprintf(text, sizeof text,
             "#version 330 core\nuniform %s image;\nout vec4 result;\n"
             "void main() { result = texture(image, vec%d(1)); }\n",
             samplers[_i], _i == TKR_TEXTURE_2D ? 2 : 3);
    const tkr_material material = tkr_material_new(tkr_program_new(
        &(tkr_program_desc){.vertex_path = "tukor/failed.vert", .fragment_text = text}));
    uint8_t pixels[6][4];
    for (int i = 0; i < 6; i++)
        memcpy(pixels[i], (const uint8_t[]){10, 200, 90, 255}, 4);
    const tkr_texture texture = tkr_texture_new(&(tkr_texture_desc){
        (tkr_texture_kind)_i, 1, 1, _i > TKR_TEXTURE_CUBE ? 2 : 0, .pixels = pixels});
    tkr_set(material, "image", texture);
    select_and_settle(tkr_as_provider(material));
    const vec2s corner = point_of("image", 0, 0);
    tkr_inspector_draw();
    assert_pixel((int)corner.x + 20, (int)corner.y + 20, 10, 200, 90, 255);

    tkr_destroy(texture);
    run_frames(2);
    ck_assert(is_shown("failed, or has no handle"));
}
END_TEST

START_TEST(a_transform_can_be_edited) {
    tkr_object_set_euler(rig.quad, 0.3F, 0.5F, 0.7F);
    select_and_settle(tkr_as_provider(rig.quad));
    drag(point_of("position", 0.1F, 0.5F), 100);
    ck_assert_float_eq_tol(tkr_object_get_position(rig.quad).x, QUAD_X - RIG_WIDTH / 2.0F + 2,
                           1e-3F);
    drag(point_of("rotation", 0.5F, 0.5F), 60);
    const versors wanted = tkr_rotation_from_euler(0.3F, 0.5F, 0.7F + glm_rad(30));
    ck_assert_float_gt(fabsf(glms_quat_dot(tkr_object_get_rotation(rig.quad), wanted)), 0.99999F);
    click("visible");
    ck_assert(!tkr_object_is_visible(rig.quad));
}
END_TEST

START_TEST(a_camera_refuses_nothing_aloud) {
    select_and_settle(tkr_as_provider(rig.camera));
    drag(point_of("height", 0.5F, 0.5F), 100);
    ck_assert_float_eq_tol(tkr_camera_get_lens(rig.camera).height, RIG_HEIGHT + 20, 1e-2F);
    drag(point_of("near, far", 0.1F, 0.5F), 150); // past the far plane
    ck_assert(tkr_camera_get_lens(rig.camera).z_near == -1);

    const tkr_light light = tkr_light_point(rig.scene, GLMS_VEC3_ZERO, GLMS_VEC3_ONE);
    select_and_settle(tkr_as_provider(light));
    drag(point_of("place", 0.1F, 0.5F), 50);
    ck_assert_float_eq_tol(tkr_light_get_desc(light).position.x, 1, 1e-3F);
    ck_assert_int_eq(tkr_close(), 0);
}
END_TEST

START_TEST(what_was_tuned_can_be_saved) {
    write_text("material.json", "someone else's");
    select_and_settle(tkr_as_provider(rig.material));
    drag(point_of("gain", 0.5F, 0.5F), 80);
    click("Pipeline");
    click("depth write");
    click("Save");
    ck_assert(!tkr_ok(tkr_material_load("material.json")));
    expect_error(TKR_CODE_BAD_MATERIAL_FILE);
    click("Replace that file");
    const tkr_material loaded = tkr_material_load("material.json");
    ck_assert(tkr_get_float(loaded, "gain") == tkr_get_float(rig.material, "gain"));
    ck_assert(tkr_material_get_pipeline(loaded).no_depth_write);
}
END_TEST

START_TEST(each_section_folds_by_itself) {
    run_frames(4);
    click("Costs");
    click("Drawn");
    ck_assert(is_shown("instancing") && !is_shown("quad"));
}
END_TEST

void add_widget_tests(Suite *suite) {
    TCase *tests = add_rig_case(suite, "widgets");
    tcase_add_test(tests, numbers_of_every_type_can_be_edited);
    tcase_add_test(tests, a_value_can_be_withdrawn);
    tcase_add_loop_test(tests, textures_of_every_kind_have_a_preview, 0, 4);
    tcase_add_test(tests, a_transform_can_be_edited);
    tcase_add_test(tests, a_camera_refuses_nothing_aloud);
    tcase_add_test(tests, what_was_tuned_can_be_saved);
    tcase_add_test(tests, each_section_folds_by_itself);
}
