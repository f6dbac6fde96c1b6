// What proxies show, and what is left out of them.
#include "suite.h"

#include <string.h>

static tkr_hlod_info info_of(const struct cube_field *field) {
    return tkr_scene_get_hlod_info(field->scene);
}

START_TEST(far_cells_are_merged_and_look_the_same) {
    const struct cube_field field = field_new();
    ck_assert_float_eq(info_of(&field).progress, 0);
    tkr_stats stats = assert_same_picture(&field);
    ck_assert_uint_eq(stats.merged, FIELD_COUNT);
    ck_assert_uint_eq(stats.proxy_draws, stats.draw_calls);
    ck_assert_uint_eq(stats.triangles, (size_t)12 * FIELD_COUNT);
    const tkr_hlod_info info = info_of(&field);
    ck_assert(info.progress == 1 && info.pending == 0 && info.bytes > 0 && !info.idle_reason);
    ck_assert(info.mergeable == FIELD_COUNT && info.unmergeable == 0);
    ck_assert_uint_eq(assert_same_picture(&field).instance_bytes, 0);

    const size_t draws = stats.draw_calls;
    tkr_camera_set_position(field.camera, (vec3s){{0, 0, 250}});
    ck_assert_uint_lt(assert_same_picture(&field).draw_calls, draws / 3);
    tkr_camera_look_at(field.camera, (vec3s){{-40, -40, 20}}, GLMS_VEC3_ZERO);
    stats = assert_same_picture(&field);
    ck_assert(stats.merged > 0 && stats.merged < FIELD_COUNT);
    tkr_camera_look_at(field.camera, (vec3s){{0, 0, 60}}, (vec3s){{0, 0, 99}});
    ck_assert_uint_eq(assert_same_picture(&field).draw_calls, 0);

    ck_assert(tkr_scene_set_hlod(field.scene, NULL));
    ck_assert_uint_eq(assert_same_picture(&field).merged, 0);
    ck_assert(info_of(&field).progress == 1 && info_of(&field).bytes == 0);
}

START_TEST(geometries_merge_but_materials_and_mirrors_stay_apart) {
    const struct cube_field field = field_new();
    tkr_material_set_pipeline(field.material, &(tkr_pipeline){.cull = TKR_CULL_BACK});
    const size_t draws = assert_same_picture(&field).draw_calls;
    const tkr_mesh cone = tkr_mesh_new(field.material, tkr_geometry_cone(5));
    for (int i = 0; i < FIELD_COUNT; i += 2)
        tkr_replace(field.cubes[i], field.mesh, cone);
    field_settle(&field);
    ck_assert_uint_eq(assert_same_picture(&field).draw_calls, draws);

    const tkr_material dim = tkr_material_new(tkr_material_get_program(field.material));
    tkr_set(dim, "dim", 0.5F);
    tkr_mesh_set_material(cone, dim);
    for (int i = 0; i < FIELD_COUNT; i += 3)
        tkr_object_set_scale(field.cubes[i], (vec3s){{-1, 1.3F, 1}});
    field_settle(&field);
    ck_assert_uint_eq(assert_same_picture(&field).merged, FIELD_COUNT);
}

START_TEST(proxies_are_simplified_and_use_levels) {
    const struct cube_field field = field_new();
    tkr_hlod_desc desc = exact_hlod;
    desc.max_error = 0.005F;
    tkr_scene_set_hlod(field.scene, &desc);
    tkr_mesh_set_geometry(field.mesh, tkr_geometry_sphere(48));
    tkr_set_optimization(TKR_OPTIMIZE_HLOD, false);
    const size_t all = draw_frame(field.scene, field.camera).triangles;
    const struct picture full = take_picture();
    tkr_set_optimization(TKR_OPTIMIZE_HLOD, true);
    ck_assert_uint_lt(draw_frame(field.scene, field.camera).triangles, all / 4);
    const struct picture merged = take_picture();
    ck_assert_int_lt(count_differences(&full, &merged, 40), SCREEN_SIZE * SCREEN_SIZE / 25);

    tkr_scene_set_hlod(field.scene, &exact_hlod);
    tkr_mesh_set_lod(field.mesh,
                     &(tkr_lod_desc){{{0.2F, tkr_geometry_quad()}}, .cull_size = 0.02F});
    ck_assert_uint_eq(assert_same_picture(&field).triangles, (size_t)2 * FIELD_COUNT);
    tkr_camera_set_position(field.camera, (vec3s){{0, 0, 900}});
    const tkr_stats stats = assert_same_picture(&field);
    ck_assert(stats.merged == FIELD_COUNT && stats.triangles == 0);
}

static tkr_mesh odd_mesh(const char *vertex_text) {
    return tkr_mesh_new(tkr_material_new(tkr_program_from_text(vertex_text, FIELD_FRAGMENT)),
                        tkr_geometry_cube());
}

// Returns a word of the reason.
static const char *make_unmergeable(const struct cube_field *field, tkr_object object, int way) {
    const mat4s shifted = glms_translate_make((vec3s){{3, 3, 5}});
    switch (way) {
    case 0:
        tkr_replace(object, field->mesh,
                    odd_mesh(FIELD_VERTEX("(vertexPosition + vec4(0, 9, 5, 0))")));
        return "culled";
    case 1: {
        const tkr_mesh mesh =
            odd_mesh(FIELD_VERTEX("(vertexPosition + vec4(gl_VertexID / 12, 0, 0, 0))"));
        tkr_material_set_bounds_padding(tkr_mesh_get_material(mesh), 1);
        tkr_replace(object, field->mesh, mesh);
        return "number";
    }
    case 2:
        tkr_replace(object, field->mesh,
                    color_mesh(color_program(), RED, (tkr_pipeline){TKR_BLEND_ADD}));
        return "opaque";
    case 3: {
        const tkr_provider own = tkr_provider_new("material");
        tkr_set(own, "dim", 0.7F);
        tkr_add(object, own);
        return "children";
    }
    case 4:
        tkr_add_struct_name(object, "material");
        tkr_set(object, "dim", 0.7F);
        return "struct";
    case 5:
        tkr_object_set_layer(object, 1);
        tkr_set(object, "modelMatrix", shifted);
        return "by hand";
    default:
        tkr_object_set_scale(object, (vec3s){{9, 1, 1}});
        return "larger";
    }
}

START_TEST(what_cannot_be_merged_is_drawn_as_usual) {
    const struct cube_field field = field_new();
    assert_same_picture(&field);
    const char *word = make_unmergeable(&field, field.cubes[40], _i);
    assert_same_picture(&field);
    field_settle(&field);
    ck_assert_uint_eq(assert_same_picture(&field).merged, FIELD_COUNT - 1);
    ck_assert_uint_eq(info_of(&field).unmergeable, 1);
    ck_assert_ptr_nonnull(strstr(info_of(&field).unmergeable_reason, word));
}

START_TEST(a_shader_that_moves_vertices_merges_with_a_padding) {
    const struct cube_field field = field_new();
    const tkr_mesh swaying =
        odd_mesh(FIELD_VERTEX("(vertexPosition + vec4(gameObject.tint * vertexPosition.y, 0))"));
    tkr_mesh_set_material(field.mesh, tkr_mesh_get_material(swaying));
    tkr_material_set_bounds_padding(tkr_mesh_get_material(swaying), 1.5F);
    tkr_hlod_desc desc = exact_hlod;
    desc.max_error = 0.5F; // which must not be applied to it
    tkr_scene_set_hlod(field.scene, &desc);
    ck_assert_uint_eq(assert_same_picture(&field).merged, FIELD_COUNT);
}

START_TEST(extras_and_overrides_reach_proxies) {
    const struct cube_field field = field_new();
    const tkr_material flat = tkr_mesh_get_material(color_mesh(color_program(), GREEN, OPAQUE));
    const tkr_provider override = tkr_override(flat);
    assert_same_picture(&field);
    const size_t built = info_of(&field).built;
    ck_assert_uint_eq(assert_same_picture_with(&field, &override, 1).merged, FIELD_COUNT);
    const tkr_provider all = tkr_provider_new("gameObject");
    tkr_set(all, "tint", 0, 0, 1);
    ck_assert_uint_eq(assert_same_picture_with(&field, &all, 1).merged, FIELD_COUNT);
    ck_assert_uint_eq(assert_same_picture(&field).merged, FIELD_COUNT);

    const mat4s identity = GLMS_MAT4_IDENTITY_INIT;
    tkr_set(all, "modelMatrix", identity);
    ck_assert_uint_eq(assert_same_picture_with(&field, &all, 1).merged, 0);
    tkr_material_set_pipeline(flat, &(tkr_pipeline){.blend = TKR_BLEND_ADD});
    ck_assert_uint_eq(assert_same_picture_with(&field, &override, 1).merged, 0);
    ck_assert_ptr_nonnull(strstr(info_of(&field).idle_reason, "reordered"));
    tkr_set_optimization(TKR_OPTIMIZE_INSTANCING, false);
    ck_assert_uint_eq(assert_same_picture(&field).merged, 0);
    ck_assert_uint_eq(info_of(&field).built, built);
}

START_TEST(order_and_layers_hold) {
    const struct cube_field field = field_new();
    const tkr_object over = object_at(
        field.scene, color_mesh(color_program(), BLUE, (tkr_pipeline){.depth_test = TKR_DEPTH_OFF}),
        0, 0, -9);
    tkr_object_set_scale(over, glms_vec3_broadcast(12));
    ck_assert_uint_eq(assert_same_picture(&field).merged, FIELD_COUNT);
    object_at(field.scene, field.mesh, 0, 0, 0);
    field_settle(&field);
    ck_assert_uint_eq(assert_same_picture(&field).merged, 0);
    ck_assert_ptr_nonnull(strstr(info_of(&field).idle_reason, "another layer"));
    tkr_object_set_layer(over, 1);
    for (int i = 0; i < FIELD_COUNT; i += 2)
        tkr_object_set_layer(field.cubes[i], 2);
    field_settle(&field);
    ck_assert_uint_eq(assert_same_picture(&field).merged, FIELD_COUNT + 1);
    tkr_camera_set_layers(field.camera, 2, 2);
    ck_assert_uint_eq(assert_same_picture(&field).merged, FIELD_COUNT / 2);
}

START_TEST(a_shadow_pass_shares_the_proxies) {
    struct cube_field field = field_new();
    assert_same_picture(&field);
    const size_t built = info_of(&field).built;
    const tkr_camera sun = tkr_camera_orthographic(30, 1, 100);
    tkr_camera_look_at(sun, (vec3s){{9, 9, 20}}, GLMS_VEC3_ZERO);
    tkr_camera_set_reordering(sun, true);
    tkr_camera_set_detail_source(sun, field.camera);
    field.camera = sun;
    const tkr_stats stats = assert_same_picture(&field);
    ck_assert(stats.merged == FIELD_COUNT && stats.instance_bytes == 0);
    ck_assert_uint_eq(info_of(&field).built, built);
}

START_TEST(building_is_spread_over_frames) {
    const struct cube_field field = field_new();
    tkr_hlod_desc desc = exact_hlod;
    desc.budget_ms = 1e-9F; // one step a frame
    tkr_scene_set_hlod(field.scene, &desc);
    int frames = 0;
    float progress = 0;
    while (progress < 1) {
        const size_t built = info_of(&field).built;
        assert_same_picture(&field);
        ck_assert_float_ge(info_of(&field).progress, progress);
        ck_assert_uint_le(info_of(&field).built, built + 1);
        ck_assert_int_lt(++frames, 200);
        progress = info_of(&field).progress;
    }
    ck_assert_int_gt(frames, 16);
    const size_t built = info_of(&field).built;
    tkr_scene_set_hlod(field.scene, &exact_hlod);
    ck_assert_uint_eq(assert_same_picture(&field).merged, FIELD_COUNT);
    ck_assert_uint_eq(info_of(&field).built, built);
}

START_TEST(the_memory_limit_holds) {
    const struct cube_field field = field_new();
    assert_same_picture(&field);
    const size_t all = info_of(&field).bytes;
    tkr_hlod_desc desc = exact_hlod;
    desc.memory_limit = all / 2;
    tkr_scene_set_hlod(field.scene, NULL);
    tkr_scene_set_hlod(field.scene, &desc);
    const size_t merged = assert_same_picture(&field).merged;
    ck_assert(merged > 0 && merged < FIELD_COUNT && info_of(&field).bytes < all * 2 / 3);
    ck_assert(info_of(&field).progress == 1 && strstr(info_of(&field).idle_reason, "limit"));

    // Those that are no longer wanted make room.
    desc.memory_limit = all * 3 / 2;
    tkr_scene_set_hlod(field.scene, &desc);
    assert_same_picture(&field);
    tkr_camera_set_position(field.camera, (vec3s){{0, 0, 250}});
    field_settle(&field);
    ck_assert_uint_eq(assert_same_picture(&field).merged, FIELD_COUNT);
    ck_assert(!info_of(&field).idle_reason && info_of(&field).bytes <= desc.memory_limit);
}

START_TEST(bad_numbers_change_nothing) {
    const struct cube_field field = field_new();
    const tkr_hlod_desc bad[] = {{.cell_size = 0},
                                 {NAN},
                                 {1, .screen_size = -1},
                                 {1, .max_error = INFINITY},
                                 {1, .budget_ms = NAN}};
    const char *const words[] = {"cell_size is 0", "cell_size", "screen_size", "max_error",
                                 "budget_ms"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        ck_assert(!tkr_scene_set_hlod(field.scene, &bad[i]));
        expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_scene_set_hlod", words[i]);
    }
    ck_assert(!tkr_scene_set_hlod((tkr_scene){0}, &exact_hlod));
    expect_error(TKR_CODE_EMPTY_HANDLE, "tkr_scene_set_hlod");
    tkr_object_set_position(field.cubes[0], (vec3s){{1e30F, 0, 0}});
    tkr_object_set_scale(field.cubes[1], GLMS_VEC3_ZERO);
    ck_assert_uint_eq(assert_same_picture(&field).merged, FIELD_COUNT - 1);
}

void add_proxy_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "proxies");
    tcase_add_test(tests, far_cells_are_merged_and_look_the_same);
    tcase_add_test(tests, geometries_merge_but_materials_and_mirrors_stay_apart);
    tcase_add_test(tests, proxies_are_simplified_and_use_levels);
    tcase_add_loop_test(tests, what_cannot_be_merged_is_drawn_as_usual, 0, 7);
    tcase_add_test(tests, a_shader_that_moves_vertices_merges_with_a_padding);
    tcase_add_test(tests, extras_and_overrides_reach_proxies);
    tcase_add_test(tests, order_and_layers_hold);
    tcase_add_test(tests, a_shadow_pass_shares_the_proxies);
    tcase_add_test(tests, building_is_spread_over_frames);
    tcase_add_test(tests, the_memory_limit_holds);
    tcase_add_test(tests, bad_numbers_change_nothing);
}
