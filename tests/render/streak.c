// A long loop of draws is instanced under tkr_config.no_raw_gl, and that must change no picture.
#include "suite.h"

enum {
    COUNT = 300,
    MIDDLE = 150,
    SCREEN_BYTES = 4 * SCREEN_SIZE * SCREEN_SIZE,
};

// What happens in the middle of the loop.
enum event {
    NOTHING,
    ANOTHER_NUMBER_VARIES,
    ANOTHER_TEXTURE,
    TEXTURE_IS_REDRAWN,
    ANOTHER_PIPELINE,
    MIRRORED,
    CAMERA_MOVES,
    CAMERA_IS_CARRIED,
    TEXT,
    SCENE_IS_DRAWN,
    RAW_GL,
    EVENT_COUNT,
};

static struct {
    tkr_scene scene;
    tkr_camera camera;
    tkr_object carrier, brush, other_brush;
    tkr_material material;
    tkr_target target;
} loop;

static void make_loop(void) {
    const tkr_program program = tkr_program_from_text(
        PLACING_VERTEX,
        FRAGMENT("uniform struct { vec4 color; float glow; sampler2D map; } material;",
                 "material.color * texture(material.map, vec2(0)) + material.glow"));
    const tkr_pipeline pipeline = {
        .blend = TKR_BLEND_ALPHA, .cull = TKR_CULL_BACK, .no_depth_write = true};
    const tkr_mesh meshes[] = {color_mesh(program, RED, pipeline),
                               color_mesh(program, BLUE, pipeline)};
    loop.scene = tkr_scene_new();
    loop.camera = front_camera();
    loop.carrier = object_at(loop.scene, (tkr_mesh){0}, 0, 0, 0);
    tkr_camera_set_parent(loop.camera, loop.carrier);
    loop.brush = tkr_object_new(loop.scene, meshes[0]);
    loop.other_brush = tkr_object_new(loop.scene, meshes[1]);
    loop.material = tkr_mesh_get_material(meshes[0]);
    loop.target =
        tkr_target_new(&(tkr_target_desc){.width = 1, .height = 1, .clear_color = {{1, 1, 1, 1}}});
    tkr_target_begin(loop.target);
    tkr_target_end();
    tkr_set(loop.material, "map", tkr_target_get_color(loop.target, 0));
    tkr_set(loop.material, "glow", 0.0);
    tkr_set(tkr_mesh_get_material(meshes[1]), "map", one_color(0, 0, 128, 255));
}

static void interrupt(enum event event) {
    if (event == ANOTHER_NUMBER_VARIES) {
        tkr_set(loop.material, "glow", 0.25);
    } else if (event == ANOTHER_TEXTURE) {
        tkr_draw(loop.other_brush, loop.camera);
    } else if (event == TEXTURE_IS_REDRAWN) {
        tkr_target_begin(loop.target);
        tkr_clear(GREEN);
        tkr_target_end();
    } else if (event == ANOTHER_PIPELINE) {
        tkr_material_set_pipeline(loop.material, NULL);
    } else if (event == MIRRORED) {
        tkr_object_set_scale(loop.brush, (vec3s){{-1, 1, 1}});
    } else if (event == CAMERA_MOVES) {
        tkr_camera_set_position(loop.camera, (vec3s){{1, 0, 8}});
    } else if (event == CAMERA_IS_CARRIED) {
        tkr_object_set_position(loop.carrier, (vec3s){{1, 0, 0}});
    } else if (event == TEXT) {
        tkr_text_draw(4, 20, NULL, "WWW");
    } else if (event == SCENE_IS_DRAWN) {
        tkr_draw(loop.scene, loop.camera);
    } else if (event == RAW_GL) {
        glClear(GL_COLOR_BUFFER_BIT);
    }
}

// One object is moved, recoloured and drawn again and again. Returns the draw calls.
static size_t paint(bool no_raw_gl, enum event event, uint8_t picture[SCREEN_BYTES]) {
    reopen((tkr_config){.no_raw_gl = no_raw_gl});
    make_loop();
    tkr_frame();
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++) {
        if (i == MIDDLE)
            interrupt(event);
        const float x = (float)random_below(&seed, 13) - 6;
        tkr_object_set_position(loop.brush, (vec3s){{x, (float)random_below(&seed, 13) - 6, 0}});
        tkr_set(loop.material, "color", (double)i / COUNT, 1, i % 2, 0.5);
        tkr_draw(loop.brush, loop.camera);
    }
    tkr_read_pixels(0, 0, SCREEN_SIZE, SCREEN_SIZE, picture);
    return tkr_get_stats().draw_calls;
}

START_TEST(a_long_loop_takes_few_calls_and_looks_the_same) {
    static uint8_t pictures[2][SCREEN_BYTES];
    ck_assert_uint_ge(paint(false, _i, pictures[0]), COUNT);
    const size_t calls = paint(true, _i, pictures[1]);
    ck_assert_uint_le(calls, _i == NOTHING ? 66 : _i == RAW_GL ? 66 + MIDDLE : 140);
    ck_assert(memcmp(pictures[0], pictures[1], SCREEN_BYTES) == 0);
}
END_TEST

START_TEST(instancing_can_be_switched_off) {
    reopen((tkr_config){.no_raw_gl = true});
    make_loop();
    tkr_set_optimization(TKR_OPTIMIZE_INSTANCING, _i);
    for (int i = 0; i < COUNT; i++)
        tkr_draw(loop.brush, loop.camera); // with nothing that varies
    const tkr_stats stats = tkr_get_stats();
    ck_assert_uint_eq(stats.instances, COUNT);
    ck_assert((stats.draw_calls == COUNT) == !_i);
    assert_center(255, 0, 0, 255);
    for (int i = 0; i < COUNT; i++)
        tkr_draw(loop.brush, loop.camera); // still waiting when the library closes
}
END_TEST

void add_streak_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "streaks");
    tcase_add_loop_test(tests, a_long_loop_takes_few_calls_and_looks_the_same, 0, EVENT_COUNT);
    tcase_add_loop_test(tests, instancing_can_be_switched_off, 0, 2);
}
