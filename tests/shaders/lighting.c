// phong.frag and pbr.frag. The 3-4-5 triangle keeps the cosines simple.
#include "suite.h"
#include "support/stage.h"

static struct stage dark_stage(const char *fragment_name) {
    const struct stage stage = stage_of("lit", fragment_name);
    tkr_set(stage.scene, "ambientColor", 0, 0, 0);
    return stage;
}

START_TEST(directional_light_follows_the_cosine_and_adds_to_the_ambient) {
    const struct stage stage = stage_of("lit", "phong");
    tkr_set(stage.material, "baseColor", 1, 0.5, 1);
    const tkr_light sun = tkr_light_directional(stage.scene, V3(0, -40, -30), V3(1, 1, 0.5));
    show(&stage);
    assert_shade(0, 0, 0.15 + 0.6, 0.075 + 0.3, 0.15 + 0.3);
    tkr_light_set_direction(sun, V3(0, 0, 1));
    show(&stage);
    assert_shade(0, 0, 0.15, 0.075, 0.15);
}

START_TEST(a_point_light_fades_as_its_attenuation_says) {
    const struct stage stage = dark_stage("phong");
    const tkr_light lamp = tkr_light_point(stage.scene, V3(0, 0, 4), V3(12, 12, 12));
    show(&stage);
    assert_grey(0, 0, 12.0 / 16);
    assert_grey(3, 0, 12.0 / 25 * 0.8);
    tkr_light_desc desc = tkr_light_get_desc(lamp);
    desc.attenuation = V3(4, 2, 0.5);
    tkr_light_set_desc(lamp, &desc);
    show(&stage);
    assert_grey(0, 0, 12.0 / (4 + 8 + 8));
    assert_grey(0, 3, 12.0 / (4 + 10 + 12.5) * 0.8);
}

START_TEST(a_spot_fades_between_its_two_angles) {
    const struct stage stage = dark_stage("phong");
    tkr_light_new(stage.scene,
                  &(tkr_light_desc){TKR_LIGHT_SPOT, V3(1, 1, 1), V3(0, 0, 4), V3(0, 0, -2),
                                    V3(1, 0, 0), acosf(0.7f), acosf(0.9f)});
    show(&stage);
    assert_grey(0, 0, 1);
    assert_grey(1, 0, 4 / sqrt(17));
    assert_grey(3, 0, 0.5 * 0.8); // a cosine of 0.8 is halfway
    assert_grey(3, 3, 0);         // 4 / sqrt(34) = 0.686
}

START_TEST(the_highlight_is_a_power_of_the_mirrored_cosine) {
    const struct stage stage = dark_stage("phong");
    tkr_set(stage.material, "baseColor", 0, 0, 0);
    tkr_set(stage.material, "specularColor", 1, 0.5, 1);
    tkr_set(stage.material, "specularTexture", plain_texture(255, 255, 0, 255));
    tkr_set(stage.material, "shininess", 3);
    tkr_light_directional(stage.scene, V3(3, 0, -4), V3(1, 1, 1));
    show(&stage);
    assert_shade(2, 1, 0.512, 0.256, 0);

    // Under perspective, the eye at (3, 0, 4) is right in the mirrored ray.
    const tkr_camera eye = tkr_camera_perspective(0.01f, 1, 10);
    tkr_camera_look_at(eye, V3(3, 0, 4), GLMS_VEC3_ZERO);
    tkr_frame();
    tkr_draw(stage.scene, eye);
    assert_shade(0, 0, 1, 0.5, 0);
}

START_TEST(lights_add_up_also_with_providers_made_by_hand) {
    const struct stage stage = dark_stage("phong");
    tkr_light_directional(stage.scene, V3(0, 0, -1), V3(0.25, 0.5, 0));
    const tkr_provider last = tkr_provider_new("lights[7]");
    tkr_set(last, "position", 0, 0, 2, 1);
    tkr_set(last, "powerDensity", 1, 0, 3);
    tkr_add(stage.scene, last);
    show(&stage);
    assert_shade(0, 0, 0.5, 0.5, 0.75);
}

START_TEST(the_headlight_shines_only_where_there_is_no_light_at_all) {
    const struct stage stage = dark_stage("phong");
    tkr_object_set_euler(stage.object, 0, 0, acosf(0.6f));
    show(&stage);
    assert_grey(0, 0, 0.3 + 0.7 * 0.6);
    tkr_light_point(stage.scene, GLMS_VEC3_ZERO, GLMS_VEC3_ZERO);
    show(&stage);
    assert_grey(0, 0, 0);
}

// Red, green and blue show the normal's x, y and z, where those are positive.
static struct stage normal_probe(void) {
    const struct stage stage = dark_stage("phong");
    tkr_light_directional(stage.scene, V3(-1, 0, 0), V3(1, 0, 0));
    tkr_light_directional(stage.scene, V3(0, -1, 0), V3(0, 1, 0));
    tkr_light_directional(stage.scene, V3(0, 0, -1), V3(0, 0, 1));
    return stage;
}

START_TEST(normals_survive_stretching_mirroring_and_a_view_from_behind) {
    const struct stage stage = normal_probe();
    // The plane x + z = 0. Scaled by (3, 3, 4) it is x / 3 + z / 4 = 0, with normal (0.8, 0, 0.6).
    const float positions[] = {-1, -1, 1, 1, -1, -1, 0, 1, 0};
    const float normals[] = {1, 0, 1, 1, 0, 1, 1, 0, 1};
    const vec3s scales[] = {V3(3, 3, 4), V3(3, -3, 4), V3(-3, 3, -4), V3(-3, -3, -4)};
    for (int has_normals = 0; has_normals < 2; has_normals++) {
        const tkr_geometry_desc slope = {3, positions, has_normals ? normals : NULL};
        tkr_mesh_set_geometry(stage.mesh, tkr_geometry_new(&slope));
        for (size_t i = 0; i < 4; i++) {
            tkr_object_set_scale(stage.object, scales[i]);
            show(&stage);
            assert_shade(0, 0, 0.8, 0, 0.6);
        }
    }
    tkr_mesh_set_geometry(stage.mesh, tkr_geometry_quad());
    tkr_object_set_scale(stage.object, V3(4, 4, 0));
    show(&stage);
    assert_shade(0, 0, 0, 0, 1);
}

START_TEST(a_normal_map_tilts_right_with_red_and_up_with_green) {
    const struct stage stage = normal_probe();
    tkr_set(stage.material, "normalTexture", plain_texture(189, 204, 209, 255)); // .48 .6 .64
    show(&stage);
    assert_shade(0, 0, 0.48, 0.6, 0.64);
    tkr_object_set_euler(stage.object, -GLM_PI_2f, 0, 0);
    tkr_object_set_scale(stage.object, V3(-4, 4, 4));
    show(&stage);
    assert_shade(0, 0, 0.6, 0.48, 0.64);
    tkr_set(stage.material, "normalStrength", 0);
    show(&stage);
    assert_shade(0, 0, 0, 0, 1);
}

START_TEST(emission_occlusion_and_opacity_have_their_textures) {
    const struct stage stage = stage_of("lit", "phong");
    tkr_set(stage.material, "occlusionTexture", plain_texture(51, 0, 0, 255));
    tkr_set(stage.material, "emissiveColor", 0.5, 0.5, 0);
    tkr_set(stage.material, "emissiveTexture", plain_texture(255, 0, 255, 255));
    show(&stage);
    assert_shade(0, 0, 0.7, 0.2, 0.2);
    tkr_set(stage.material, "opacity", 0.5);
    tkr_set(stage.material, "opacityTexture", plain_texture(204, 0, 0, 255));
    tkr_material_set_pipeline(stage.material, &(tkr_pipeline){.blend = TKR_BLEND_ALPHA});
    show(&stage);
    assert_shade(0, 0, 0.28, 0.08, 0.08);
    tkr_set(stage.material, "alphaCutoff", 0.45);
    show(&stage);
    assert_grey(0, 0, 0);
}

static struct stage pbr_stage(const char *second_define) {
    const struct stage stage = stage_with(tkr_program_new(&(tkr_program_desc){
        "tukor/lit.vert", "tukor/pbr.frag",
        .defines = (const char *const[]){"LINEAR_OUTPUT", second_define}, .define_count = 2}));
    tkr_set(stage.material, "baseColor", 1, 0.5, 0);
    return stage;
}

// Head-on, pi D = 1 / roughness^4, V = 1 / 4 and F = f0.
START_TEST(metallic_roughness_matches_the_formulas) {
    const struct stage stage = pbr_stage("LIGHT_COUNT=1");
    tkr_set(stage.scene, "ambientColor", 0, 0, 0);
    const tkr_light sun = tkr_light_directional(stage.scene, V3(0, 0, -1), V3(0.5, 0.5, 0.5));
    show(&stage);
    assert_shade(0, 0, 0.5 * (0.96 + 0.16), 0.5 * (0.48 + 0.16), 0.5 * 0.16);

    tkr_set(stage.material, "metallic", 1);
    tkr_set(stage.material, "roughness", 1);
    tkr_light_set_power(sun, V3(2, 2, 2));
    show(&stage);
    assert_shade(0, 0, 0.5, 0.25, 0);
    // At a roughness of 1, pi D = 1 everywhere, and V = 0.5 / (nl + nv).
    tkr_light_set_direction(sun, V3(4, 0, -3));
    show(&stage);
    assert_shade(0, 0, 2 * 0.6 * 0.5 / 1.6, 0.6 * 0.5 / 1.6, 0);

    tkr_light_set_direction(sun, V3(0, 0, -1));
    tkr_light_set_power(sun, V3(0.5, 0.5, 0.5));
    tkr_set(stage.material, "metallicTexture", plain_texture(255, 255, 0, 255));
    tkr_set(stage.material, "roughnessTexture", plain_texture(255, 128, 255, 255));
    show(&stage);
    assert_shade(0, 0, 0.56, 0.32, 0.08);
}

// A vertex shader can read the material only by repeating the fragment shader's struct.
START_TEST(a_vertex_shader_may_repeat_the_pbr_struct) {
    const tkr_program program = tkr_program_new(&(tkr_program_desc){
        .vertex_text =
            "#version 330 core\n"
            "uniform struct { vec4 baseColor; float opacity, alphaCutoff; vec3 emissiveColor;\n"
            "vec2 textureScale; float normalStrength; sampler2D colorTexture, opacityTexture,\n"
            "emissiveTexture, occlusionTexture, normalTexture; float metallic, roughness;\n"
            "sampler2D metallicTexture, roughnessTexture; } material;\n"
            "#include <tukor/lit.vert>\n",
        .fragment_path = "tukor/pbr.frag"});
    const struct stage stage = stage_with(program);
    tkr_set(stage.material, "baseColor", 1, 0, 0);
    tkr_set(stage.material, "unlit", 1);
    show(&stage);
    assert_shade(0, 0, 1, 0, 0);
}

START_TEST(a_metal_mirrors_the_environment) {
    const struct stage stage = pbr_stage("ENVIRONMENT");
    uint8_t faces[6][4] = {[4] = {204, 204, 204, 255}};
    const tkr_texture_desc cube = {TKR_TEXTURE_CUBE, 1, 1, .pixels = faces,
                                   .options = {.filter = TKR_FILTER_NEAREST}};
    tkr_set(stage.scene, "environmentTexture", tkr_texture_new(&cube));
    tkr_set(stage.material, "metallic", 1);
    show(&stage);
    assert_shade(0, 0, 0.8, 0.4, 0);
}

START_TEST(pbr_encodes_its_output) {
    const struct stage stage = stage_of("lit", "pbr");
    tkr_set(stage.material, "baseColor", 0.5, 0.214, 0);
    show(&stage);
    assert_shade(0, 0, 0.7354, 0.5, 0);
}

void add_lighting_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "lighting");
    tcase_add_test(tests, directional_light_follows_the_cosine_and_adds_to_the_ambient);
    tcase_add_test(tests, a_point_light_fades_as_its_attenuation_says);
    tcase_add_test(tests, a_spot_fades_between_its_two_angles);
    tcase_add_test(tests, the_highlight_is_a_power_of_the_mirrored_cosine);
    tcase_add_test(tests, lights_add_up_also_with_providers_made_by_hand);
    tcase_add_test(tests, the_headlight_shines_only_where_there_is_no_light_at_all);
    tcase_add_test(tests, normals_survive_stretching_mirroring_and_a_view_from_behind);
    tcase_add_test(tests, a_normal_map_tilts_right_with_red_and_up_with_green);
    tcase_add_test(tests, emission_occlusion_and_opacity_have_their_textures);
    tcase_add_test(tests, metallic_roughness_matches_the_formulas);
    tcase_add_test(tests, a_vertex_shader_may_repeat_the_pbr_struct);
    tcase_add_test(tests, a_metal_mirrors_the_environment);
    tcase_add_test(tests, pbr_encodes_its_output);
}
