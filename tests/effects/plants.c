// Foliage and impostors.
#include "effects/harness.h"

static const struct picture black;

static int count_covered(const struct picture *picture) {
    return count_differences(picture, &black, 0);
}

static int left_edge(int y) {
    const struct picture picture = take_picture();
    int x = 0;
    while (x < SCREEN_SIZE && picture.at[y][x].green == 0)
        x++;
    return x;
}

static struct picture look(tkr_scene scene, tkr_camera camera) {
    tkr_frame();
    tkr_draw(scene, camera);
    return take_picture();
}

// ---- Foliage

START_TEST(wind_bends_the_top_within_the_padding) {
    const tkr_material material = tkr_foliage_new(&(tkr_foliage_desc){.sway = 0.5F});
    ck_assert_float_eq(tkr_material_get_bounds_padding(material), 0.5F);
    const tkr_scene scene = tkr_scene_new();
    const tkr_object plant = tkr_object_new(scene, tkr_mesh_new(material, tkr_geometry_quad()));
    tkr_object_set_euler(plant, 0, 0, GLM_PIf); // the wind is the world's
    const tkr_camera camera = front_camera(4);  // the quad is from pixel 16 to 48
    tkr_set(material, "wind", 5, 0, 0);
    int least = SCREEN_SIZE;
    int most = 0;
    for (int step = 0; step < 30; step++) {
        tkr_set(scene, "time", step * 0.4);
        look(scene, camera);
        ck_assert_int_eq(left_edge(47), 16);
        least = glm_min(least, left_edge(16));
        most = glm_max(most, left_edge(16));
    }
    ck_assert(least >= 15 && least <= 17);
    ck_assert(most >= 22 && most <= 24);
    tkr_set(material, "wind", 0, 0, 0);
    look(scene, camera);
    ck_assert_int_eq(left_edge(16), 16);
}
END_TEST

START_TEST(plants_differ_and_are_instanced_and_culled) {
    const tkr_material material = tkr_foliage_new(
        &(tkr_foliage_desc){.color = {{0.5F, 0.5F, 0.5F}}, .color_variation = 0.5F, .sway = 0.1F});
    const tkr_mesh mesh = tkr_mesh_new(material, tkr_geometry_quad());
    const tkr_scene scene = tkr_scene_new();
    tkr_light_directional(scene, VEC3(0, 0, -1), VEC3(1, 1, 1));
    tkr_set(scene, "ambientColor", 0, 0, 0);
    for (int i = 0; i < 40; i++)
        place(scene, mesh, VEC3((float)(i * 4 - 14), i < 8 ? 0 : 100, 0), VEC3(1, 1, 1));
    const tkr_camera camera = front_camera(32);
    const struct picture row = look(scene, camera);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 1);
    ck_assert_uint_eq(tkr_get_stats().culled, 32);
    int changes = 0;
    for (int x = 4; x < 56; x += 8) {
        ck_assert_float_eq_tol(row.at[32][x].red, 128, 65);
        changes += row.at[32][x].red != row.at[32][x + 8].red;
    }
    ck_assert_int_ge(changes, 6);
    tkr_set(material, "colorVariation", 0);
    look(scene, camera);
    assert_grey(12, 32, 128);
}
END_TEST

START_TEST(foliage_takes_a_texture_vertex_colours_and_a_shader) {
    write_text("own.frag",
               "uniform struct { sampler2D colorTexture; float red; } material;\n"
               "uniform struct { float blue; } scene;\n"
               "in vec3 plantColor; out vec4 fragmentColor;\n"
               "void main() { fragmentColor = vec4(material.red, plantColor.g, scene.blue, 1); }");
    const float positions[] = {-1, -1, 0, 3, -1, 0, -1, 3, 0};
    const float normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1};
    const float colors[] = {1, 0.4F, 1, 1, 0.4F, 1, 1, 0.4F, 1};
    const tkr_geometry triangle = tkr_geometry_new(&(tkr_geometry_desc){
        3, positions, normals, .tex_coords = (const float[]){0, 0, 2, 0, 0, 2}, .colors = colors});
    const uint8_t leaf[] = {51, 255, 255, 255, 255, 255, 255, 0};
    tkr_foliage_desc desc = {.texture = tkr_texture_from_pixels(2, 1, leaf), .vertex_colors = true};
    tkr_texture_set_filter(desc.texture, TKR_FILTER_NEAREST);
    const tkr_mesh mesh = tkr_mesh_new(tkr_foliage_new(&desc), triangle);
    const tkr_scene scene = tkr_scene_new();
    tkr_object_new(scene, mesh);
    tkr_light_directional(scene, VEC3(0, 0, -1), VEC3(0.85F, 0.85F, 0.85F));
    look(scene, front_camera(2));
    assert_pixel(16, 32, 51, 102, 255, 255);
    assert_grey(48, 32, 0);

    desc.fragment_path = "own.frag";
    desc.texture = (tkr_texture){0};
    tkr_mesh_set_material(mesh, tkr_foliage_new(&desc));
    tkr_set(tkr_mesh_get_material(mesh), "red", 1);
    tkr_set(scene, "blue", 0.2);
    look(scene, front_camera(2));
    assert_pixel(48, 32, 255, 102, 51, 255);
}
END_TEST

// ---- Impostors

// Lopsided and off centre, so that a wrong or mirrored view shows.
static vec3s horn(float u, float v, void *user_data) {
    (void)user_data;
    const float radius = 1.6F * sinf(GLM_PIf * v) * (1.1F - v);
    const float angle = 2 * GLM_PIf * u;
    return VEC3(radius * sinf(angle) + 1.5F * v * v, 3 * v - 1, 0.7F * radius * cosf(angle));
}

START_TEST(an_impostor_looks_like_its_mesh) {
    const tkr_material material = tkr_foliage_new(
        &(tkr_foliage_desc){.color = {{0.7F, 0.5F, 0.3F}}, .color_variation = 1, .sway = 1});
    const tkr_mesh mesh =
        tkr_mesh_new(material, tkr_geometry_surface(&(tkr_surface_desc){.position = horn}));
    const tkr_mesh impostor = tkr_impostor_bake(mesh, &(tkr_impostor_desc){.from_below = true});
    tkr_set(material, "wind", 0, 0, 0);
    const tkr_scene scene = tkr_scene_new();
    tkr_light_directional(scene, VEC3(1, -1, -1), VEC3(0.8F, 0.8F, 0.8F));
    const tkr_object object = tkr_object_new(scene, mesh);
    const tkr_camera camera = tkr_camera_perspective(0.06F, 50, 200);

    uint64_t seed = 7;
    for (int i = 0; i < 16; i++) {
        // From where a photograph was taken, but of an object that is moved, turned and mirrored.
        const vec3s at = VEC3(random_between(&seed, -50, 50), 0, random_between(&seed, -50, 50));
        const float yaw = random_between(&seed, 0, 7);
        const versors view = tkr_rotation_from_euler(0, (float)(i % 5 - 2) * GLM_PIf / 6,
                                                     yaw + (float)i * GLM_PI_4f);
        tkr_object_set_position(object, at);
        tkr_object_set_euler(object, 0, 0, yaw);
        tkr_object_set_scale(object, VEC3(i % 3 ? 1.2F : -1.2F, 1.2F, 1.2F));
        tkr_camera_look_at(camera, glms_vec3_add(at, glms_quat_rotatev(view, VEC3(0, 0, 100))), at);
        const struct picture truth = look(scene, camera);
        tkr_replace(object, mesh, impostor);
        const struct picture fake = look(scene, camera);
        tkr_replace(object, impostor, mesh);
        ck_assert_int_gt(count_covered(&truth), 300);
        ck_assert_int_lt(count_differences(&truth, &fake, 16), count_covered(&truth) / 8);
    }
}
END_TEST

START_TEST(impostors_are_instanced_culled_and_cast_shadows) {
    const tkr_material phong =
        tkr_material_new(tkr_program_load("tukor/lit.vert", "tukor/phong.frag"));
    tkr_set(phong, "baseColor", 0.8, 0.4, 0.2);
    const tkr_mesh ball = tkr_mesh_new(phong, tkr_geometry_sphere(0));
    const tkr_mesh impostor = tkr_impostor_bake(ball, NULL);
    tkr_destroy(ball);
    const tkr_scene scene = tkr_scene_new();
    tkr_set(scene, "ambientColor", 0, 0, 0);
    for (int i = 0; i < 40; i++)
        place(scene, impostor, VEC3((float)(i * 4 - 6), i < 4 ? 0 : 100, 0), VEC3(1, 1, 1));
    const tkr_light sun = tkr_light_directional(scene, VEC3(1, 0, -1), VEC3(1, 1, 1));
    const tkr_camera camera = front_camera(16);
    const struct picture unshadowed = look(scene, camera);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 1);
    ck_assert_uint_eq(tkr_get_stats().triangles, 8);
    assert_pixel_near(5, 31, 200, 100, 50, 255, 6); // where the ball faces the light

    const tkr_shadow shadow = tkr_shadow_new(&(tkr_shadow_desc){.light = sun, .resolution = 256});
    tkr_add(scene, shadow);
    tkr_shadow_update(shadow, scene, camera);
    const struct picture shadowed = look(scene, camera);
    ck_assert_int_eq(count_differences(&unshadowed, &shadowed, 2), 0); // none shadows itself

    tkr_light_set_direction(sun, VEC3(1, 0, 0)); // edge on to the rectangles that the camera sees
    tkr_shadow_update(shadow, scene, camera);
    look(scene, camera);
    ck_assert_int_gt(screen_pixel(5, 31).red, 100);
    assert_grey(21, 31, 0);
}
END_TEST

START_TEST(an_impostor_serves_as_a_level_of_detail) {
    const tkr_material material = tkr_foliage_new(&(tkr_foliage_desc){.color_variation = 1});
    const tkr_mesh ball = tkr_mesh_new(material, tkr_geometry_sphere(0));
    const tkr_scene scene = tkr_scene_new();
    for (int i = 0; i < 4; i++)
        place(scene, ball, VEC3((float)(4 * i - 6), 0, 0), VEC3(1.5F, 1.5F, 1.5F));
    const tkr_camera camera = front_camera(16);
    const struct picture truth = look(scene, camera);
    tkr_mesh_set_lod(ball,
                     &(tkr_lod_desc){.levels = {{0.5F, .mesh = tkr_impostor_bake(ball, NULL)}}});
    const struct picture fake = look(scene, camera);
    ck_assert_uint_eq(tkr_get_stats().triangles, 8);
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 1);
    ck_assert_int_lt(count_differences(&truth, &fake, 12), count_covered(&truth) / 10);
}
END_TEST

START_TEST(an_impostor_keeps_holes_and_takes_extras) {
    const tkr_material holed = surface_material(
        "uniform struct { vec3 color; } paint;\n"
        "void main() { if (position.x > 0.0) discard; fragmentColor = vec4(paint.color, 1); }");
    const tkr_provider paint_pot = tkr_provider_new("paint");
    tkr_set(paint_pot, "color", 0.2, 0.4, 0.6);
    write_text("unlit.frag", "#include <tukor/impostor.glsl>\nout vec4 fragmentColor;\n"
                             "void main() { fragmentColor = vec4(impostorSurface().color, 1); }");
    const tkr_impostor_desc desc = {.sides = 1,
                                    .elevations = 1,
                                    .extra = &paint_pot,
                                    .extra_count = 1,
                                    .fragment_path = "unlit.frag"};
    const tkr_scene scene = tkr_scene_new();
    tkr_object_new(scene, tkr_impostor_bake(tkr_mesh_new(holed, tkr_geometry_cube()), &desc));
    tkr_set_clear_color(1, 1, 1, 1);
    look(scene, front_camera(4));
    assert_pixel(17, 17, 51, 102, 153, 255);
    assert_grey(14, 17, 255);
    assert_grey(40, 32, 255);
}
END_TEST

START_TEST(bad_plants_are_reported) {
    const tkr_foliage_desc plants[] = {
        {.color = {{NAN}}}, {.color_variation = 2}, {.height = -1}, {.sway = INFINITY}};
    for (size_t i = 0; i <= 4; i++) {
        ck_assert(!tkr_ok(tkr_foliage_new(i < 4 ? &plants[i] : NULL)));
        expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_foliage_new");
    }
    const tkr_material material = surface_material("void main() { fragmentColor = vec4(1); }");
    const tkr_mesh mesh = tkr_mesh_new(material, tkr_geometry_cube());
    const tkr_impostor_desc impostors[] = {{.resolution = 2},
                                           {.sides = 65},
                                           {.elevations = -1},
                                           {.color_variation = NAN},
                                           {.extra_count = 1}};
    for (size_t i = 0; i < 5; i++) {
        ck_assert(!tkr_ok(tkr_impostor_bake(mesh, &impostors[i])));
        expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_impostor_bake");
    }
    ck_assert(!tkr_ok(tkr_impostor_bake((tkr_mesh){0}, NULL)));
    expect_error(TKR_CODE_EMPTY_HANDLE);
    tkr_mesh_set_geometry(mesh, tkr_geometry_infinite_plane());
    ck_assert(!tkr_ok(tkr_impostor_bake(mesh, NULL)));
    expect_error(TKR_CODE_BAD_GEOMETRY);
    const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    tkr_mesh_set_geometry(mesh, tkr_geometry_new(&(tkr_geometry_desc){3, positions}));
    ck_assert(!tkr_ok(tkr_impostor_bake(mesh, NULL)));
    expect_error(TKR_CODE_MISSING_ATTRIBUTE, "vertexNormal");
}
END_TEST

void add_plant_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "plants");
    tcase_add_test(tests, wind_bends_the_top_within_the_padding);
    tcase_add_test(tests, plants_differ_and_are_instanced_and_culled);
    tcase_add_test(tests, foliage_takes_a_texture_vertex_colours_and_a_shader);
    tcase_add_test(tests, an_impostor_looks_like_its_mesh);
    tcase_add_test(tests, impostors_are_instanced_culled_and_cast_shadows);
    tcase_add_test(tests, an_impostor_serves_as_a_level_of_detail);
    tcase_add_test(tests, an_impostor_keeps_holes_and_takes_extras);
    tcase_add_test(tests, bad_plants_are_reported);
}
