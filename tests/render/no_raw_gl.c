// What tkr_config.no_raw_gl saves, and that it changes no pixel.
#include "suite.h"

#include "gpu/device/screen.h"
#include "gpu/draw/timer.h"

enum {
    SCREEN_BYTES = 4 * SCREEN_SIZE * SCREEN_SIZE,
    EFFECT_OBJECTS = 16,
};

static struct {
    PFNGLGETINTEGERVPROC get_integers;
    PFNGLGETBOOLEANVPROC get_booleans;
    PFNGLGETFLOATVPROC get_floats;
    PFNGLISENABLEDPROC is_enabled;
    PFNGLGETERRORPROC get_error;
    PFNGLCHECKFRAMEBUFFERSTATUSPROC check_framebuffer;
    size_t count;
} questions;

// tkr_get_stats starts the GPU's timer. Its results are not state, and cannot be cached.
static void GLAD_API_PTR count_get_integers(GLenum name, GLint *values) {
    questions.count += name != GPU_DISJOINT;
    questions.get_integers(name, values);
}

static void GLAD_API_PTR count_get_booleans(GLenum name, GLboolean *values) {
    questions.count++;
    questions.get_booleans(name, values);
}

static GLboolean GLAD_API_PTR count_is_enabled(GLenum name) {
    questions.count++;
    return questions.is_enabled(name);
}

static void GLAD_API_PTR count_get_floats(GLenum name, GLfloat *values) {
    questions.count++;
    questions.get_floats(name, values);
}

static GLenum GLAD_API_PTR count_get_error(void) {
    questions.count++;
    return questions.get_error();
}

static GLenum GLAD_API_PTR count_check_framebuffer(GLenum target) {
    questions.count++;
    return questions.check_framebuffer(target);
}

// Until the next tkr_open, which loads the functions again.
static void count_questions(void) {
    questions.get_integers = glGetIntegerv;
    questions.get_booleans = glGetBooleanv;
    questions.is_enabled = glIsEnabled;
    questions.get_floats = glGetFloatv;
    questions.get_error = glGetError;
    questions.check_framebuffer = glCheckFramebufferStatus;
    questions.count = 0;
    glGetIntegerv = count_get_integers;
    glGetBooleanv = count_get_booleans;
    glIsEnabled = count_is_enabled;
    glGetFloatv = count_get_floats;
    glGetError = count_get_error;
    glCheckFramebufferStatus = count_check_framebuffer;
}

// Returns how often the last frame asked the driver for its state.
static size_t draw_busy_frames(bool no_raw_gl, uint8_t picture[SCREEN_BYTES]) {
    reopen((tkr_config){.no_raw_gl = no_raw_gl});
    const tkr_scene scene = tkr_scene_new();
    const tkr_camera camera = front_camera();
    const tkr_pipeline glass = {.blend = TKR_BLEND_ADD,
                                .no_depth_write = true,
                                .wireframe = true,
                                .stencil = {TKR_STENCIL_ALWAYS}};
    tkr_object objects[6];
    add_row(scene, color_mesh(color_program(), RED, glass), objects, 6);
    const tkr_target target = tkr_target_new(&(tkr_target_desc){.samples = 4});
    const tkr_texture texture = one_color(0, 0, 0, 255);
    const tkr_material shower = tkr_material_new(tkr_program_from_text(
        FILLING_VERTEX, FRAGMENT("uniform struct { sampler2D a, b; } material;",
                                 "texelFetch(material.a, ivec2(gl_FragCoord.yx), 0) + "
                                 "texture(material.b, vec2(0))")));
    tkr_set(shower, "a", tkr_target_get_color(target, 0));
    tkr_set(shower, "b", texture);
    const tkr_mesh shown = tkr_mesh_new(shower, tkr_geometry_quad());
    for (uint8_t frame = 0; frame < 3; frame++) {
        if (frame == 2)
            count_questions();
        tkr_frame();
        tkr_texture_update(texture, NULL, (const uint8_t[]){0, 0, 40 * frame, 255});
        tkr_target_begin(target);
        tkr_draw(scene, camera);
        tkr_text_draw(frame, 0, NULL, "in");
        tkr_target_end();
        tkr_draw(shown);
        tkr_clear_depth();
        tkr_viewport_begin((tkr_rect){8, 8, 40, 30});
        tkr_text_draw_label(camera, GLMS_VEC3_ZERO, &(tkr_text_style){GREEN, BLUE}, "under");
        tkr_draw(objects[1], camera);
        tkr_text_printf(0, 0, &(tkr_text_style){.size = 30, .bold = true}, "%d", frame);
        tkr_viewport_end();
        tkr_text_draw(0, 40, NULL, "last");
    }
    const size_t count = questions.count;
    tkr__screen_read(picture);
    return count;
}

START_TEST(a_steady_frame_asks_the_driver_nothing) {
    static uint8_t pictures[2][SCREEN_BYTES];
    ck_assert_uint_gt(draw_busy_frames(false, pictures[0]), 50);
    ck_assert_uint_eq(draw_busy_frames(true, pictures[1]), 0);
    ck_assert_mem_eq(pictures[0], pictures[1], SCREEN_BYTES);
    ck_assert_uint_eq(message_count(), 0);
}
END_TEST

// Each object has more values than there are attributes, so they are instanced from a texture.
static void add_objects_with_arrays(tkr_scene scene, tkr_object objects[EFFECT_OBJECTS]) {
    const tkr_program program = tkr_program_from_text(
        GLSL_HEADER "in vec4 vertexPosition;"
                    "uniform struct { mat4 modelMatrix; mat4 bones[8]; } gameObject;"
                    "uniform struct { mat4 viewProjMatrix; } camera;"
                    "void main() { gl_Position = camera.viewProjMatrix * gameObject.modelMatrix *"
                    "gameObject.bones[gl_VertexID % 8] * vertexPosition; }",
        COLOR_FRAGMENT);
    add_row(scene, color_mesh(program, GREEN, OPAQUE), objects, EFFECT_OBJECTS);
}

static size_t draw_frames_with_effects(bool no_raw_gl, uint8_t picture[SCREEN_BYTES]) {
    reopen((tkr_config){.no_raw_gl = no_raw_gl});
    const tkr_scene scene = tkr_scene_new();
    const tkr_scene posed = tkr_scene_new();
    const tkr_camera camera = front_camera();
    const tkr_material metal =
        tkr_material_new(tkr_program_load("tukor/lit.vert", "tukor/pbr.frag"));
    const tkr_object cube = object_at(scene, tkr_mesh_new(metal, tkr_geometry_cube()), -3, 0, 0);
    tkr_object objects[EFFECT_OBJECTS];
    add_objects_with_arrays(posed, objects);
    const tkr_light sun = tkr_light_directional(scene, (vec3s){{0, -1, -1}}, GLMS_VEC3_ONE);
    const tkr_shadow shadow = tkr_shadow_new(&(tkr_shadow_desc){.light = sun, .resolution = 64});
    const tkr_environment sky = tkr_environment_new(&(tkr_environment_desc){.resolution = 16});
    const tkr_emitter sparks = tkr_emitter_new(&(tkr_emitter_desc){
        .spawn = {.rate = 100, .burst = 9}, .initialize = {.radius = 3, .size = {1, 1}}});
    const tkr_post post = tkr_post_new(&(tkr_post_desc){.samples = 4});
    tkr_post_add_bloom(post);
    tkr_post_add_tone_mapping(post);
    for (int frame = 0; frame < 3; frame++) {
        if (frame == 2)
            count_questions();
        tkr_frame();
        const vec3s offset = {{0, (float)frame, 0}};
        tkr_object_translate(cube, offset);
        for (int i = 0; i < EFFECT_OBJECTS; i++)
            tkr_set(objects[i], "bones[1]", glms_translate_make(offset));
        tkr_emitter_update(sparks, 0.1f);
        tkr_shadow_update(shadow, scene, camera);
        tkr_post_begin(post);
        tkr_draw(scene, camera, shadow, sky);
        const tkr_stats before = tkr_get_stats();
        tkr_draw(posed, camera);
        ck_assert_uint_eq(tkr_get_stats().draw_calls, before.draw_calls + 1);
        ck_assert_uint_gt(tkr_get_stats().instance_bytes, before.instance_bytes);
        tkr_draw(sparks, camera);
        tkr_post_end(post);
        tkr_lines_add_axes(cube, 1);
        tkr_lines_draw(camera, NULL);
    }
    const size_t count = questions.count;
    tkr__screen_read(picture);
    return count;
}

START_TEST(a_steady_frame_of_effects_asks_the_driver_nothing) {
    static uint8_t pictures[2][SCREEN_BYTES];
    ck_assert_uint_gt(draw_frames_with_effects(false, pictures[0]), 50);
    ck_assert_uint_eq(draw_frames_with_effects(true, pictures[1]), 0);
    ck_assert_mem_eq(pictures[0], pictures[1], SCREEN_BYTES);
    ck_assert_uint_eq(message_count(), 0);
}
END_TEST

START_TEST(texts_of_any_style_share_a_draw) {
    reopen((tkr_config){.no_raw_gl = true});
    const tkr_camera camera = front_camera();
    tkr_frame();
    for (int i = 0; i < 20; i++) {
        const tkr_text_style style = {i % 2 ? RED : GREEN, .size = 10 + (float)i};
        tkr_text_printf(0, 0, &style, "%d", i);
        tkr_text_draw_label(camera, GLMS_VEC3_ZERO, &style, "label");
    }
    ck_assert_uint_eq(tkr_get_stats().draw_calls, 1);
}
END_TEST

START_TEST(raw_gl_sees_the_text_before_it) {
    static uint8_t pictures[2][SCREEN_BYTES];
    for (int i = 0; i < 2; i++) {
        reopen((tkr_config){.no_raw_gl = i == 1});
        tkr_text_draw(0, 0, NULL, "text");
        glReadPixels(0, 0, SCREEN_SIZE, SCREEN_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pictures[i]);
    }
    expect_note(TKR_CODE_WRONG_STATE, "no_raw_gl");
    ck_assert_mem_eq(pictures[0], pictures[1], SCREEN_BYTES);
}
END_TEST

static void spoil_state(void *user_data) {
    (void)user_data;
    glUseProgram(0);
    glViewport(0, 0, SCREEN_SIZE / 4, SCREEN_SIZE / 4);
}

START_TEST(a_geometry_callback_may_call_gl) {
    reopen((tkr_config){.no_raw_gl = true});
    const tkr_material material =
        tkr_material_new(tkr_program_from_text(FILLING_VERTEX, COLOR_FRAGMENT));
    tkr_set(material, "color", RED);
    tkr_draw(tkr_mesh_new(material, tkr_geometry_from_callback(spoil_state, NULL)));
    expect_note(TKR_CODE_WRONG_STATE, "no_raw_gl");
    tkr_draw(tkr_mesh_new(material, tkr_geometry_quad()));
    assert_pixel(0, SCREEN_SIZE - 1, 255, 0, 0, 255);
    ck_assert_int_eq(tkr_get_viewport().width, SCREEN_SIZE / 4);
}
END_TEST

void add_no_raw_gl_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "no_raw_gl");
    tcase_add_test(tests, a_steady_frame_asks_the_driver_nothing);
    tcase_add_test(tests, a_steady_frame_of_effects_asks_the_driver_nothing);
    tcase_add_test(tests, texts_of_any_style_share_a_draw);
    tcase_add_test(tests, raw_gl_sees_the_text_before_it);
    tcase_add_test(tests, a_geometry_callback_may_call_gl);
}
