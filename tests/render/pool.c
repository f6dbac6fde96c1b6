// Objects with a material each are pooled in one group, and that must change no picture.
#include "suite.h"

#include "base/memory.h"
#include "world/pool.h"

enum {
    SIDE = 10,
    COUNT = SIDE * SIDE,
    CHOSEN = 55, // the one at the origin
};

#define MEMBERS "vec4 color; int level; float ramp[2]; sampler2D map;"
#define SHADE                                                                      \
    "material.color * texture(material.map, vec2(0)) + vec4(material.ramp[1], 0, " \
    "float(material.level) / 4.0, 0)"

static struct {
    tkr_scene scene;
    tkr_camera camera;
    tkr_program program;
    tkr_object objects[COUNT];
    tkr_mesh meshes[COUNT];
    tkr_material materials[COUNT];
} grid;

static void make_grid(tkr_pipeline pipeline) {
    write_text("a.vert", PLACING_VERTEX);
    write_text("a.frag", FRAGMENT("uniform struct { " MEMBERS " } material;", SHADE));
    grid.program = tkr_program_load("a.vert", "a.frag");
    grid.scene = tkr_scene_new();
    grid.camera = front_camera();
    const tkr_texture white = one_color(255, 255, 255, 255);
    for (int i = 0; i < COUNT; i++) {
        const int row = i / SIDE;
        grid.meshes[i] = color_mesh(grid.program, (vec4s){{0, (float)i / COUNT, 0, 1}}, pipeline);
        grid.materials[i] = tkr_mesh_get_material(grid.meshes[i]);
        tkr_set(grid.materials[i], "map", white);
        grid.objects[i] =
            object_at(grid.scene, grid.meshes[i], (float)(i % SIDE - 5), (float)(row - 5), 0);
        tkr_object_set_scale(grid.objects[i], glms_vec3_fill(0.45F));
    }
}

static bool is_pooled(tkr_object object) {
    return tkr__object_group(tkr__id_index(object.id))->key.archetype->stand_in != NULL;
}

// Returns the draw calls of the whole scene, whose picture stays on the screen.
static size_t assert_same_as_one_by_one(void) {
    static uint8_t pictures[2][SCREEN_SIZE * SCREEN_SIZE * 4];
    tkr_frame();
    for (int i = 0; i < COUNT; i++)
        if (tkr_ok(grid.objects[i]) && tkr_object_is_visible(grid.objects[i]))
            tkr_draw(grid.objects[i], grid.camera);
    tkr_read_pixels(0, 0, SCREEN_SIZE, SCREEN_SIZE, pictures[0]);
    const size_t calls = draw_frame(grid.scene, grid.camera).draw_calls;
    tkr_read_pixels(0, 0, SCREEN_SIZE, SCREEN_SIZE, pictures[1]);
    ck_assert(memcmp(pictures[0], pictures[1], sizeof *pictures) == 0);
    return calls;
}

// Opaque, with no depth test, and without instancing.
START_TEST(numbers_change_within_a_pool) {
    make_grid((tkr_pipeline){.depth_test = _i == 1 ? TKR_DEPTH_OFF : TKR_DEPTH_LESS});
    tkr_set_optimization(TKR_OPTIMIZE_INSTANCING, _i != 2);
    const size_t calls = _i == 2 ? COUNT : 1;
    const tkr_material material = grid.materials[CHOSEN];
    ck_assert_uint_eq(assert_same_as_one_by_one(), calls);

    tkr_set(material, "color", 0, 1, 0); // the alpha is the default
    assert_same_as_one_by_one();
    assert_center(0, 255, 0, 255);
    tkr_set(material, "level", 2);
    assert_same_as_one_by_one();
    assert_center(0, 255, 128, 255);
    tkr_set(material, "ramp[1]", 1.0);
    tkr_destroy(material);
    ck_assert_uint_eq(assert_same_as_one_by_one(), calls);
    assert_center(255, 255, 128, 255);
    for (int i = 0; i < COUNT; i++)
        ck_assert(is_pooled(grid.objects[i]));
}
END_TEST

START_TEST(a_pooled_object_follows_its_own_changes) {
    make_grid(OPAQUE);
    draw_frame(grid.scene, grid.camera);
    tkr_object_set_layer(grid.objects[0], 3);
    tkr_object_set_scale(grid.objects[1], (vec3s){{-0.4F, 0.4F, 1}});
    tkr_object_set_visible(grid.objects[CHOSEN], false);
    tkr_destroy(grid.objects[2]);
    assert_same_as_one_by_one();

    tkr_set(grid.materials[CHOSEN], "level", 4);
    tkr_set(grid.materials[0], "color", RED);
    tkr_object_set_visible(grid.objects[CHOSEN], true);
    assert_same_as_one_by_one();
    assert_center(0, 140, 255, 255);
    ck_assert(is_pooled(grid.objects[0]) && is_pooled(grid.objects[CHOSEN]));
}
END_TEST

// Each makes the chosen object black.
static void change_unlike_the_rest(int way) {
    const tkr_material material = grid.materials[CHOSEN];
    const tkr_provider provider = tkr_provider_new("material");
    if (way == 0)
        tkr_set(material, "map", one_color(0, 0, 0, 255));
    else if (way == 1)
        tkr_material_set_pipeline(material, &(tkr_pipeline){.no_color_write = true});
    else if (way == 2)
        tkr_unset(material, "color");
    else if (way == 3)
        tkr_material_set_program(material, color_program());
    else if (way == 4)
        tkr_mesh_set_material(grid.meshes[CHOSEN], grid.materials[0]);
    else
        tkr_add(grid.objects[CHOSEN], provider);
    if (way == 3 || way == 5)
        tkr_set(((tkr_provider){way == 3 ? material.id : provider.id}), "color", 0, 0, 0);
}

START_TEST(any_other_change_takes_an_object_out) {
    make_grid(OPAQUE);
    draw_frame(grid.scene, grid.camera);
    change_unlike_the_rest(_i);
    assert_same_as_one_by_one();
    ck_assert(!is_pooled(grid.objects[CHOSEN]) && is_pooled(grid.objects[0]));
    ck_assert_uint_eq(screen_pixel(SCREEN_SIZE / 2, SCREEN_SIZE / 2).green, 0);
}
END_TEST

START_TEST(objects_that_share_a_material_change_together) {
    make_grid(OPAQUE);
    draw_frame(grid.scene, grid.camera);
    const tkr_object left = object_at(grid.scene, grid.meshes[CHOSEN], -7, 0, 0);
    const tkr_object right = object_at(grid.scene, grid.meshes[CHOSEN], 7, 0, 0);
    ck_assert_uint_eq(draw_frame(grid.scene, grid.camera).draw_calls, 1);
    ck_assert(is_pooled(left) && is_pooled(right));
    tkr_destroy(right);
    tkr_set(grid.materials[CHOSEN], "color", BLUE);
    draw_frame(grid.scene, grid.camera);
    assert_center(0, 0, 255, 255);
    assert_pixel(4, 32, 0, 0, 255, 255);
}
END_TEST

// At first, all materials end up with the same texture.
START_TEST(a_texture_of_its_own_outlasts_that_of_the_program) {
    make_grid(OPAQUE);
    tkr_add_struct_name(grid.program, "material");
    tkr_set(grid.program, "map", tkr_get_texture(grid.materials[0], "map"));
    for (int i = _i; i < COUNT; i += 2)
        tkr_unset(grid.materials[i], "map");
    draw_frame(grid.scene, grid.camera);
    tkr_set(grid.program, "map", one_color(0, 0, 0, 255));
    assert_same_as_one_by_one();
    assert_center(0, _i == CHOSEN % 2 ? 0 : 140, 0, 255);
}
END_TEST

START_TEST(a_misspelt_name_is_still_reported) {
    make_grid(OPAQUE);
    draw_frame(grid.scene, grid.camera);
    ck_assert(!tkr_set(grid.materials[CHOSEN], "colour", RED));
    draw_frame(grid.scene, grid.camera);
    expect_warning(TKR_CODE_UNKNOWN_UNIFORM, "colour");
}
END_TEST

START_TEST(the_scene_and_an_override_win_over_a_pool) {
    make_grid(OPAQUE);
    draw_frame(grid.scene, grid.camera);
    const tkr_material blue = tkr_mesh_get_material(color_mesh(color_program(), BLUE, OPAQUE));
    ck_assert_uint_eq(draw_frame(grid.scene, grid.camera, tkr_override(blue)).draw_calls, 1);
    assert_center(0, 0, 255, 255);
    tkr_add_struct_name(grid.scene, "material");
    tkr_set(grid.materials[CHOSEN], "ramp[1]", 1.0);
    tkr_set(grid.scene, "ramp[0]", 1.0);
    tkr_set(grid.scene, "color", BLUE);
    assert_same_as_one_by_one();
    assert_center(255, 0, 255, 255);
}
END_TEST

// In the second run, a set moves one material's values before the draw.
START_TEST(a_reload_makes_the_pool_anew) {
    make_grid(OPAQUE);
    draw_frame(grid.scene, grid.camera);
    write_text("a.frag", FRAGMENT("uniform struct { float glow; " MEMBERS " } material;",
                                  "material.glow + " SHADE));
    ck_assert(tkr_program_reload(grid.program));
    if (_i == 1)
        tkr_set(grid.materials[CHOSEN], "glow", 0.2);
    ck_assert_uint_eq(draw_frame(grid.scene, grid.camera).draw_calls, 1);
    assert_center(51 * _i, 140 + 51 * _i, 51 * _i, 255);
    ck_assert(is_pooled(grid.objects[CHOSEN]));
    assert_same_as_one_by_one();
}
END_TEST

START_TEST(a_destroyed_program_goes_with_its_last_material) {
    make_grid(OPAQUE);
    draw_frame(grid.scene, grid.camera);
    const tkr_program plain = color_program();
    const GLuint name = tkr_program_get_gl_name(grid.program);
    for (int i = 0; i < COUNT; i++)
        tkr_material_set_program(grid.materials[i], plain);
    tkr_destroy(grid.program);
    ck_assert(!glIsProgram(name));
    ck_assert_uint_eq(assert_same_as_one_by_one(), 1);
    assert_center(0, 140, 0, 255);
    discard_messages(); // the new program has no use for "map"
}
END_TEST

START_TEST(a_scene_with_proxies_has_no_pools) {
    make_grid(OPAQUE);
    draw_frame(grid.scene, grid.camera);
    tkr_scene_set_hlod(grid.scene, &(tkr_hlod_desc){.cell_size = 100});
    assert_same_as_one_by_one();
    ck_assert(!is_pooled(grid.objects[CHOSEN]));
}
END_TEST

START_TEST(pooling_survives_failed_allocations) {
    make_grid(OPAQUE);
    const tkr_texture white = one_color(255, 255, 255, 255);
    bool has_failed = true;
    for (size_t failing = 1; has_failed; failing++) {
        tkr_set(grid.materials[failing % COUNT], "color", RED);
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
        draw_frame(grid.scene, grid.camera);
        tkr_set(grid.materials[failing % 4], "map", white);
        has_failed = tkr__memory_probe.attempts >= tkr__memory_probe.fail_at;
        tkr__memory_probe.fail_at = 0;
        discard_messages();
    }
    assert_same_as_one_by_one();
    ck_assert(is_pooled(grid.objects[CHOSEN]));
}
END_TEST

void add_pool_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "pools");
    tcase_add_loop_test(tests, numbers_change_within_a_pool, 0, 3);
    tcase_add_test(tests, a_pooled_object_follows_its_own_changes);
    tcase_add_loop_test(tests, any_other_change_takes_an_object_out, 0, 6);
    tcase_add_test(tests, objects_that_share_a_material_change_together);
    tcase_add_loop_test(tests, a_texture_of_its_own_outlasts_that_of_the_program, 0, 2);
    tcase_add_test(tests, a_misspelt_name_is_still_reported);
    tcase_add_test(tests, the_scene_and_an_override_win_over_a_pool);
    tcase_add_loop_test(tests, a_reload_makes_the_pool_anew, 0, 2);
    tcase_add_test(tests, a_destroyed_program_goes_with_its_last_material);
    tcase_add_test(tests, a_scene_with_proxies_has_no_pools);
    tcase_add_test(tests, pooling_survives_failed_allocations);
}
