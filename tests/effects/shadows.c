// Most tests look straight down on 8 x 8 units of ground, 8 pixels to a unit. A slab 2 units square
// floats at x = -2, 3 units up, and the light slants at 45 degrees: its shadow is from x = 0 to 2.
#include "effects/harness.h"

#define SLANT VEC3(1, -1, 0)

enum {
    MIDDLE = 32,
    SHADED_X = 40,
    LIT_X = 56
};

static struct {
    tkr_scene scene;
    tkr_material receiver; // shows shadowLight
    tkr_mesh plane;
    tkr_object slab;
    tkr_camera camera;
} yard;

static void build_yard(void) {
    yard.scene = tkr_scene_new();
    yard.receiver = surface_material(
        "#include <tukor/shadow.glsl>\n"
        "void main() { fragmentColor = vec4(vec3(shadowLight(position, normalize(normal))), 1); }");
    yard.plane = tkr_mesh_new(yard.receiver, tkr_geometry_plane(1));
    place(yard.scene, yard.plane, VEC3(0, 0, 0), VEC3(6000, 1, 6000));
    yard.slab = place(yard.scene, yard.plane, VEC3(-2, 3, 0), VEC3(1, 1, 1));
    yard.camera = tkr_camera_orthographic(8, 0, 100);
    tkr_camera_set_position(yard.camera, VEC3(0, 4, 0));
    tkr_camera_set_rotation(yard.camera, tkr_rotation_from_euler(0, -GLM_PI_2f, 0));
}

static tkr_shadow small_shadow(int cached) {
    return tkr_shadow_new(
        &(tkr_shadow_desc){.direction = SLANT, .resolution = 256, .reach = 64, .cached = cached});
}

static int show(tkr_shadow shadow) {
    tkr_frame();
    tkr_shadow_update(shadow, yard.scene, yard.camera);
    tkr_draw(yard.scene, yard.camera, shadow);
    return tkr_shadow_get_info(shadow).redrawn;
}

START_TEST(a_shadow_falls_where_geometry_says) {
    build_yard();
    const tkr_shadow shadow = small_shadow(0);
    tkr_draw(yard.scene, yard.camera); // with no shadow, and with one that was never updated
    assert_grey(SHADED_X, MIDDLE, 255);
    tkr_draw(yard.scene, yard.camera, shadow);
    assert_grey(SHADED_X, MIDDLE, 255);

    show(shadow);
    const struct picture picture = take_picture();
    int partly_lit = 0;
    for (int y = 0; y < SCREEN_SIZE; y++) {
        for (int x = 0; x < SCREEN_SIZE; x++) {
            const double outside = fmax(fabs(x + 0.5 - SHADED_X), fabs(y + 0.5 - MIDDLE)) - 8;
            const int level = picture.at[y][x].red;
            ck_assert_msg(fabs(outside) < 2 || level == (outside > 0 ? 255 : 0), "%d, %d", x, y);
            partly_lit += level > 20 && level < 235;
        }
    }
    ck_assert_int_gt(partly_lit, 16); // the edge is filtered
}
END_TEST

START_TEST(lit_surfaces_have_no_acne) {
    build_yard();
    tkr_destroy(yard.slab);
    const tkr_shadow shadow = small_shadow(0);
    const tkr_camera camera = yard.camera = tkr_camera_perspective(1, 0.1F, 10000);
    uint64_t seed = 1;
    for (int i = 0; i < 24; i++) {
        const float bearing = random_between(&seed, 0, 7);
        const float steepness = i % 2 ? random_between(&seed, 0.03F, 0.3F) : (float)(i + 1) / 4;
        tkr_shadow_set_direction(shadow, VEC3(cosf(bearing), -steepness, sinf(bearing)));
        const vec3s eye = VEC3(random_between(&seed, -5000, 5000), 1 + (float)i, 4000);
        tkr_camera_look_at(camera, eye, glms_vec3_add(eye, VEC3(0, -1, -1)));
        show(shadow);
        const struct picture picture = take_picture();
        for (int y = 0; y < SCREEN_SIZE; y++)
            for (int x = 0; x < SCREEN_SIZE; x++)
                ck_assert_msg(picture.at[y][x].red >= 253, "case %d at %d, %d: %d", i, x, y,
                              picture.at[y][x].red);
    }
}
END_TEST

START_TEST(edges_stand_still_as_the_camera_moves) {
    build_yard();
    tkr_object_set_euler(yard.slab, 0, 0, 0.4F);
    const tkr_shadow shadow = tkr_shadow_new(&(tkr_shadow_desc){
        .direction = VEC3(1, -1, 0.2F), .resolution = 128, .cascades = 1, .reach = 16});
    const tkr_camera walker = tkr_camera_perspective(1, 0.1F, 100);
    struct picture first;
    for (int step = 0; step < 8; step++) {
        const float along = 0.37F * (float)step;
        tkr_camera_look_at(walker, VEC3(along, 2, -along / 3), VEC3(-along, 0, 1));
        tkr_shadow_update(shadow, yard.scene, walker);
        tkr_draw(yard.scene, yard.camera, shadow);
        const struct picture picture = take_picture();
        if (step == 0)
            first = picture;
        ck_assert_int_eq(count_differences(&first, &picture, 2), 0);
    }
    assert_grey(SHADED_X, MIDDLE + 4, 0);
}
END_TEST

// One set of maps serves a slab of 0.2 m seen from 1 m, and one of 100 m seen from 500 m.
START_TEST(shadows_hold_from_street_to_sky) {
    build_yard();
    const tkr_shadow shadow = tkr_shadow_new(&(tkr_shadow_desc){
        .direction = SLANT, .resolution = 256, .cascades = 6, .first_reach = 2, .reach = 2048});
    const tkr_camera camera = tkr_camera_perspective(2 * atanf(0.4F), 0.1F, 5000);
    tkr_camera_set_rotation(camera, tkr_camera_get_rotation(yard.camera));
    yard.camera = camera;
    const float heights[] = {1, 7, 60, 500};
    for (size_t i = 0; i < 4; i++) {
        const float unit = heights[i] / 10;
        tkr_camera_set_position(camera, VEC3(3000, heights[i], 0));
        tkr_object_set_position(yard.slab, VEC3(3000 - 2 * unit, 3 * unit, 0));
        tkr_object_set_scale(yard.slab, VEC3(unit, unit, unit));
        show(shadow);
        assert_grey(SHADED_X, MIDDLE, 0);
        assert_grey(LIT_X, MIDDLE, 255);
    }
}
END_TEST

START_TEST(an_orthographic_camera_may_stand_far_back) {
    build_yard();
    const tkr_shadow shadow = small_shadow(0);
    tkr_camera_set_lens(yard.camera, &(tkr_lens){.orthographic = true, .height = 8, .z_far = 5000});
    place(yard.scene, yard.plane, VEC3(0, 900, 0), VEC3(0.1F, 1, 0.1F)); // a bird
    const float heights[] = {4, 30, 200, 4000};
    for (size_t i = 0; i < 4; i++) {
        tkr_camera_set_position(yard.camera, VEC3(0, heights[i], 0));
        show(shadow);
        assert_grey(SHADED_X + 5, MIDDLE, 0);
        assert_grey(SHADED_X + 11, MIDDLE, 255);
    }
    tkr_object objects[3];
    tkr_scene_get_objects(yard.scene, objects, 3);
    for (size_t i = 0; i < 3; i++)
        tkr_object_set_pickable(objects[i], false);
    show(shadow);
    assert_grey(SHADED_X, MIDDLE, 0);
}
END_TEST

START_TEST(a_caster_far_outside_the_cascade_still_casts) {
    build_yard();
    tkr_object_set_position(yard.slab, VEC3(-79, 80, 0));
    show(small_shadow(0));
    assert_grey(SHADED_X, MIDDLE, 0);
}
END_TEST

START_TEST(meshes_cast_as_their_materials_draw) {
    build_yard();
    const tkr_shadow shadow = small_shadow(0);
    const tkr_material holed =
        surface_material("void main() { if (position.z > 0.0) discard; fragmentColor = vec4(1); }");
    tkr_replace(yard.slab, yard.plane, tkr_mesh_new(holed, tkr_geometry_plane(1)));
    show(shadow);
    assert_grey(SHADED_X, MIDDLE - 4, 0);
    assert_grey(SHADED_X, MIDDLE + 4, 255);

    tkr_material_set_pipeline(holed, &(tkr_pipeline){.no_depth_write = true});
    show(shadow);
    assert_grey(SHADED_X, MIDDLE - 4, 255);

    const tkr_material solid = surface_material("void main() { fragmentColor = vec4(1); }");
    tkr_shadow_update(shadow, yard.scene, yard.camera, tkr_override(solid));
    tkr_draw(yard.scene, yard.camera, shadow);
    assert_grey(SHADED_X, MIDDLE + 4, 0);
}
END_TEST

START_TEST(only_the_chosen_layers_cast) {
    build_yard();
    const tkr_shadow shadow = small_shadow(0);
    for (int layer = -1; layer <= 1; layer++) {
        tkr_object_set_layer(yard.slab, layer);
        show(shadow);
        assert_grey(SHADED_X, MIDDLE, layer == 0 ? 0 : 255);
    }
    show(tkr_shadow_new(
        &(tkr_shadow_desc){.direction = SLANT, .resolution = 256, .highest_layer = 1}));
    assert_grey(SHADED_X, MIDDLE, 0);
}
END_TEST

// Far away the slab becomes one that is 1 unit further along z. A cascade's own view is so wide
// that it would always choose that.
START_TEST(casters_have_the_detail_that_the_camera_sees) {
    build_yard();
    const float shifted[] = {-1, 0, 0, -1, 0, 2, 1, 0, 0, 1, 0, 2};
    const float normals[] = {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0};
    const tkr_geometry coarse = tkr_geometry_new(
        &(tkr_geometry_desc){4, shifted, normals, .primitive = TKR_PRIMITIVE_TRIANGLE_STRIP});
    const tkr_mesh slab = tkr_mesh_new(yard.receiver, tkr_geometry_plane(1));
    tkr_replace(yard.slab, yard.plane, slab);
    const tkr_shadow shadow = small_shadow(0);
    for (int is_coarse = 0; is_coarse < 2; is_coarse++) {
        const float size = is_coarse ? 0.5F : 0.25F; // the camera sees it at 0.35
        tkr_mesh_set_lod(slab, &(tkr_lod_desc){.levels = {{size, coarse}}});
        show(shadow);
        assert_grey(SHADED_X, MIDDLE - 4, is_coarse ? 255 : 0);
        assert_grey(SHADED_X, MIDDLE + 12, is_coarse ? 0 : 255);
    }
}
END_TEST

START_TEST(the_depth_pass_is_instanced_and_culled) {
    build_yard();
    for (int i = 0; i < 200; i++)
        place(yard.scene, yard.plane, VEC3(0, 1, (float)(i % 2 * 1000)), VEC3(1, 1, 1));
    tkr_frame();
    tkr_shadow_update(small_shadow(0), yard.scene, yard.camera);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 3);
    ck_assert_uint_eq(tkr_get_stats().culled, 300);
}
END_TEST

START_TEST(cached_cascades_are_redrawn_only_when_needed) {
    build_yard();
    const tkr_shadow shadow = small_shadow(3); // reaches of 8, 22.6 and 64
    ck_assert_int_eq(show(shadow), 3);
    ck_assert_int_eq(show(shadow), 0);
    tkr_camera_set_position(yard.camera, VEC3(0, 4.9F, 0));
    ck_assert_int_eq(show(shadow), 0);
    assert_grey(SHADED_X, MIDDLE, 0);
    tkr_camera_set_position(yard.camera, VEC3(0, 7, 0)); // too far for two, which take turns
    ck_assert_int_eq(show(shadow), 1);
    assert_grey(SHADED_X, MIDDLE, 0);
    ck_assert_int_eq(show(shadow), 1);
    ck_assert_int_eq(show(shadow), 0);

    tkr_object_set_visible(yard.slab, false);
    show(shadow);
    assert_grey(SHADED_X, MIDDLE, 0);
    tkr_shadow_invalidate(shadow);
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(show(shadow), i < 3);
    assert_grey(SHADED_X, MIDDLE, 255);

    tkr_shadow_set_direction(shadow, VEC3(2, -2, 0));
    ck_assert_int_eq(show(shadow), 0);
    tkr_shadow_set_direction(shadow, VEC3(1, -2, 0));
    ck_assert_int_eq(show(shadow), 3);
    tkr_camera_set_position(yard.camera, VEC3(500, 7, 0));
    ck_assert_int_eq(show(shadow), 3);
}
END_TEST

// The light is askew, and the camera has drifted since the cascades were drawn.
START_TEST(a_box_redraws_its_part_alone) {
    build_yard();
    const tkr_object other = place(yard.scene, yard.plane, VEC3(-5, 3, -3), VEC3(0.5F, 1, 0.5F));
    const tkr_shadow shadow = small_shadow(3);
    tkr_shadow_set_direction(shadow, VEC3(1, -1.2F, 0.15F));
    show(shadow);
    tkr_camera_set_position(yard.camera, VEC3(0.4F, 4, 0.3F));
    show(shadow);
    const struct picture before = take_picture();

    tkr_shadow_invalidate_box(shadow, tkr_object_get_bounds(yard.slab));
    tkr_object_translate(yard.slab, VEC3(0.7F, 0, 1.5F));
    tkr_shadow_invalidate_box(shadow, tkr_object_get_bounds(yard.slab));
    tkr_object_set_visible(other, false); // outside the box, so its shadow stays
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(show(shadow), i < 3);
    const struct picture patched = take_picture();
    ck_assert_int_gt(count_differences(&before, &patched, 128), 400);

    tkr_object_set_visible(other, true);
    tkr_shadow_invalidate(shadow);
    for (int i = 0; i < 3; i++)
        show(shadow);
    const struct picture whole = take_picture();
    ck_assert_int_eq(count_differences(&patched, &whole, 2), 0);
}
END_TEST

START_TEST(a_box_may_be_far_empty_or_endless) {
    build_yard();
    const tkr_shadow shadow = small_shadow(3); // reaches of 8, 22.6 and 64
    show(shadow);
    tkr_shadow_invalidate_box(shadow, (tkr_box){VEC3(0, 0, 40), VEC3(1, 1, 41)});
    ck_assert_int_eq(show(shadow), 1);
    ck_assert_int_eq(show(shadow), 0);
    tkr_shadow_invalidate_box(shadow, (tkr_box){VEC3(1, 1, 1), VEC3(0, 0, 0)});
    tkr_shadow_invalidate_box(shadow, (tkr_box){VEC3(0, 0, 3e38F), VEC3(1, 1, 3e38F)});
    tkr_shadow_invalidate_box(shadow, (tkr_box){VEC3(NAN, 0, 0), VEC3(1, 1, 1)});
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_shadow_invalidate_box", "NaN");
    ck_assert_int_eq(show(shadow), 0);
    tkr_shadow_invalidate_box(shadow, (tkr_box){VEC3(-INFINITY, 0, 0), VEC3(INFINITY, 0, 0)});
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(show(shadow), i < 3);
}
END_TEST

START_TEST(reaches_move_in_steps) {
    const tkr_shadow shadow = small_shadow(0);
    tkr_shadow_set_reach(shadow, 4, 64);
    tkr_shadow_info info = tkr_shadow_get_info(shadow);
    assert_vec3(VEC3(info.reaches[0], info.reaches[1], info.reaches[2]), 4, 16, 64);
    tkr_shadow_set_reach(shadow, 3.5F, 65);
    info = tkr_shadow_get_info(shadow);
    assert_vec3(VEC3(info.reaches[0], info.reaches[1], info.reaches[2]), 4, 16, 76.109);
    assert_vec3(info.direction, 0.7071, -0.7071, 0);
    ck_assert_int_eq(tkr_texture_get_info(info.map).layers, 3);
}
END_TEST

START_TEST(stock_shaders_shadow_the_light_that_is_followed) {
    build_yard();
    const char *const shaders[] = {"tukor/phong.frag", "tukor/pbr.frag"};
    tkr_mesh_set_material(yard.plane,
                          tkr_material_new(tkr_program_load("tukor/lit.vert", shaders[_i])));
    tkr_set(yard.scene, "ambientColor", 0, 0, 0);
    const tkr_light sun = tkr_light_directional(yard.scene, VEC3(0, -1, 0), VEC3(1, 0, 0));
    tkr_light_directional(yard.scene, VEC3(0, -1, 1), VEC3(0, 1, 0));
    const tkr_shadow shadow = tkr_shadow_new(&(tkr_shadow_desc){.light = sun, .resolution = 256});
    tkr_add(yard.scene, shadow);
    tkr_add(yard.scene, yard.camera);
    tkr_light_set_direction(sun, SLANT);
    tkr_shadow_update(shadow, yard.scene);
    tkr_draw(yard.scene);
    ck_assert_int_eq(screen_pixel(SHADED_X, MIDDLE).red, 0);
    ck_assert_int_gt(screen_pixel(SHADED_X, MIDDLE).green, 150);
    ck_assert_int_gt(screen_pixel(LIT_X, MIDDLE).red, 150);

    tkr_destroy(shadow);
    tkr_draw(yard.scene);
    ck_assert_int_gt(screen_pixel(SHADED_X, MIDDLE).red, 150);
}
END_TEST

START_TEST(a_bad_description_gives_one_message) {
    const struct {
        tkr_shadow_desc desc;
        const char *text;
    } cases[] = {
        {{.direction = {{NAN, 0, 0}}}, "direction"},
        {{.resolution = 8}, "resolution is 8"},
        {{.cascades = 7}, "cascades is 7"},
        {{.cascades = -1}, "cascades is -1"},
        {{.cached = 4}, "cached is 4"},
        {{.reach = -1}, "reach is -1"},
        {{.reach = INFINITY}, "reach is inf"},
        {{.first_reach = 200}, "first_reach is 200"},
        {{.lowest_layer = 1}, "lowest_layer"},
        {{.light = tkr_light_point(tkr_scene_new(), VEC3(0, 0, 0), VEC3(1, 1, 1))}, "directional"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const tkr_shadow shadow = tkr_shadow_new(&cases[i].desc);
        expect_error(TKR_CODE_BAD_ARGUMENT, "shadows.c", cases[i].text);
        ck_assert(!tkr_ok(shadow));
        tkr_shadow_update(shadow, tkr_scene_new(), front_camera(1));
        tkr_draw(tkr_scene_new(), shadow);
        expect_silence();
    }
    ck_assert(!tkr_ok(tkr_shadow_new(&(tkr_shadow_desc){.resolution = 1 << 20})));
    expect_error(TKR_CODE_LIMIT);
}
END_TEST

START_TEST(bad_calls_are_reported) {
    const tkr_shadow shadow = small_shadow(0);
    const tkr_scene scene = tkr_scene_new();
    const tkr_camera camera = front_camera(1);
    tkr_shadow_update(shadow, scene);
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_camera");
    tkr_shadow_update_with(shadow, NULL, 2);
    expect_error(TKR_CODE_BAD_ARGUMENT, "what casts");
    tkr_shadow_update(scene, camera, shadow);
    expect_error(TKR_CODE_BAD_ARGUMENT, "shadow");
    ck_assert(!tkr_shadow_set_direction(shadow, VEC3(0, 0, 0)));
    expect_error(TKR_CODE_BAD_ARGUMENT, "zero");
    ck_assert(!tkr_shadow_set_reach(shadow, NAN, 10));
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_shadow_set_reach");
    tkr_destroy(shadow);
    tkr_shadow_update(shadow, scene, camera);
    expect_error(TKR_CODE_STALE_HANDLE, "shadows.c");
}
END_TEST

void add_shadow_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "shadows");
    tcase_add_test(tests, a_shadow_falls_where_geometry_says);
    tcase_add_test(tests, lit_surfaces_have_no_acne);
    tcase_add_test(tests, edges_stand_still_as_the_camera_moves);
    tcase_add_test(tests, shadows_hold_from_street_to_sky);
    tcase_add_test(tests, an_orthographic_camera_may_stand_far_back);
    tcase_add_test(tests, a_caster_far_outside_the_cascade_still_casts);
    tcase_add_test(tests, meshes_cast_as_their_materials_draw);
    tcase_add_test(tests, only_the_chosen_layers_cast);
    tcase_add_test(tests, casters_have_the_detail_that_the_camera_sees);
    tcase_add_test(tests, the_depth_pass_is_instanced_and_culled);
    tcase_add_test(tests, cached_cascades_are_redrawn_only_when_needed);
    tcase_add_test(tests, a_box_redraws_its_part_alone);
    tcase_add_test(tests, a_box_may_be_far_empty_or_endless);
    tcase_add_test(tests, reaches_move_in_steps);
    tcase_add_loop_test(tests, stock_shaders_shadow_the_light_that_is_followed, 0, 2);
    tcase_add_test(tests, a_bad_description_gives_one_message);
    tcase_add_test(tests, bad_calls_are_reported);
}
