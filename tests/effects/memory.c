// Fails each allocation of each effect in turn, and counts those of a steady frame.
#include "effects/harness.h"

#include "base/array.h"
#include "base/message.h"

#include <tukor/lines.h>
#include <tukor/text.h>

// What the effects are used on. It is made before any allocation fails.
static struct {
    tkr_mesh cube;
    tkr_material pattern;
    tkr_scene scene;
    tkr_camera camera;
} given;

static void make_given(void) {
    given.cube = tkr_mesh_new(
        surface_material("#include <tukor/shadow.glsl>\n"
                         "void main() { fragmentColor = vec4(shadowLight(position, normal)); }"),
        tkr_geometry_cube());
    given.pattern = screen_material("", "vec4(texCoord, 1, 1)");
    given.scene = tkr_scene_new();
    given.camera = front_camera(4);
    tkr_object_new(given.scene, given.cube);
}

// ---- Each of these draws with one effect, and destroys what it made

static void use_emitter(void) {
    const tkr_emitter emitter = tkr_emitter_new(&(tkr_emitter_desc){
        .capacity = 4,
        .spawn.burst = 4,
        .initialize.size = {1},
        .output = {.geometry = tkr_geometry_cube(), .fragment_path = "tukor/particle.frag"}});
    tkr_emitter_update(emitter, 0);
    tkr_draw(emitter, given.camera);
    tkr_destroy(emitter);
}

static void use_shadow(void) {
    const tkr_shadow shadow = tkr_shadow_new(&(tkr_shadow_desc){.resolution = 64, .cascades = 2});
    tkr_shadow_update(shadow, given.scene, given.camera);
    tkr_draw(given.scene, given.camera, shadow);
    tkr_destroy(shadow);
}

static void draw_through(tkr_post post) {
    tkr_post_begin(post);
    tkr_clear(GLMS_VEC4_ONE);
    tkr_post_end(post);
    tkr_destroy(post);
}

static void use_empty_chain(void) {
    draw_through(tkr_post_new(NULL));
}

static void use_bloom(void) {
    const tkr_post post = tkr_post_new(&(tkr_post_desc){.scale = 0.25F});
    tkr_post_add_bloom(post);
    tkr_post_add_tone_mapping(post);
    tkr_post_add_fxaa(post);
    draw_through(post);
}

static void use_bake(void) {
    const tkr_texture baked = tkr_texture_bake(given.pattern, &(tkr_bake_desc){.width = 4});
    vec4s color = GLMS_VEC4_ZERO_INIT;
    tkr_texture_read_floats(baked, &(tkr_texture_region){.width = 1, .height = 1}, color.raw);
    tkr_clear(color);
    tkr_destroy(baked);
}

static void draw_and_destroy(tkr_mesh mesh) {
    const tkr_scene scene = tkr_scene_new();
    tkr_object_new(scene, mesh);
    tkr_draw(scene, given.camera);
    tkr_destroy(scene);
    tkr_destroy(mesh);
}

static void use_impostor(void) {
    const tkr_mesh impostor = tkr_impostor_bake(
        given.cube, &(tkr_impostor_desc){.resolution = 8, .sides = 1, .elevations = 1});
    const tkr_material material = tkr_mesh_get_material(impostor);
    const tkr_geometry geometry = tkr_mesh_get_geometry(impostor);
    draw_and_destroy(impostor);
    tkr_destroy(material);
    tkr_destroy(geometry);
}

static void use_foliage(void) {
    const tkr_material material = tkr_foliage_new(&(tkr_foliage_desc){0});
    draw_and_destroy(tkr_mesh_new(material, tkr_geometry_quad()));
    tkr_destroy(material);
}

static void use_overdraw(void) {
    tkr_draw_overdraw(given.scene, given.camera);
}

static void use_lines(void) {
    tkr_lines_add_box((tkr_object){0}, VEC3(-1, -1, -1), VEC3(1, 1, 1), VEC3(1, 1, 0));
    tkr_lines_draw(given.camera, NULL);
}

static void use_text(void) {
    tkr_text_printf(1, 1, NULL, "%d tükör", 12);
}

static const struct effect {
    void (*use)(void);
    const char *own_call; // is named when an allocation of the effect's own fails
    bool lasts;           // it keeps state until tkr_close, and makes that at its first use
    const char *shaders[2][2];
} effects[] = {
    {use_emitter, "tkr_emitter_new"},
    {use_shadow},
    {use_empty_chain},
    {use_bloom},
    {use_bake},
    {use_impostor},
    {use_foliage},
    {use_overdraw,
     NULL,
     true,
     {{"tukor/overdraw.vert", "tukor/overdraw.frag"},
      {"tukor/fullscreen.vert", "tukor/overdraw_heat.frag"}}},
    {use_lines, "tkr_lines_add_box", true, {{"tukor/lines.vert", "tukor/lines.frag"}}},
    {use_text, "tkr_text_printf", true, {{"tukor/overlay.vert", "tukor/overlay_strokes.frag"}}},
};

// ---- Failing

// The shaders are compiled beforehand, since other tests fail the allocations of that.
static void start_anew(const struct effect *effect) {
    reopen((tkr_config){0});
    make_given();
    for (size_t i = 0; i < COUNT_OF(effect->shaders) && effect->shaders[i][0]; i++)
        tkr_program_load(effect->shaders[i][0], effect->shaders[i][1]);
}

static struct picture picture_of(const struct effect *effect) {
    tkr_frame();
    effect->use();
    expect_silence();
    return take_picture();
}

// False if the effect makes fewer allocations than that.
static bool use_with_failure(const struct effect *effect, size_t failing) {
    tkr_frame();
    tkr__forget_messages();
    tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
    effect->use();
    const bool has_failed = tkr__memory_probe.attempts >= tkr__memory_probe.fail_at;
    tkr__memory_probe.fail_at = 0;
    return has_failed;
}

// Returns the most blocks that were alive once the effect had been used again after a failure.
static size_t sweep(const struct effect *effect, const struct picture *right) {
    size_t most_blocks = 0;
    bool names_own_call = !effect->own_call;
    for (size_t failing = 1;; failing++) {
        if (effect->lasts)
            start_anew(effect);
        if (!use_with_failure(effect, failing))
            break;
        const char *text = expect_error(TKR_CODE_OUT_OF_MEMORY, "memory.c", "tkr_")->text;
        names_own_call = names_own_call || strstr(text, effect->own_call);
        expect_silence();
        const struct picture again = picture_of(effect);
        ck_assert_msg(count_differences(right, &again, 0) == 0, "after %s", text);
        if (tkr__memory_probe.live_blocks > most_blocks)
            most_blocks = tkr__memory_probe.live_blocks;
    }
    ck_assert(most_blocks > 0 && names_own_call);
    return most_blocks;
}

START_TEST(a_failed_allocation_gives_one_message_and_leaves_nothing) {
    const struct effect *effect = &effects[_i];
    start_anew(effect);
    const struct picture blank = take_picture();
    const struct picture right = picture_of(effect);
    ck_assert_int_gt(count_differences(&blank, &right, 0), 0);
    // The renderer keeps a plan for each kind of draw, and a failure may make a new kind. So the
    // first sweep fills those caches, and a leak shows in the second.
    const size_t blocks = effect->lasts ? tkr__memory_probe.live_blocks : sweep(effect, &right);
    ck_assert_uint_le(sweep(effect, &right), blocks);
}
END_TEST

// ---- Counting

START_TEST(a_steady_frame_of_overlays_and_particles_allocates_nothing) {
    const tkr_camera camera = front_camera(4);
    const tkr_emitter emitter = tkr_emitter_new(&(tkr_emitter_desc){
        .spawn.rate = 6000, .initialize.radius = 1, .output.sort_camera = camera});
    size_t attempts = 0;
    for (int frame = 0; frame < 12; frame++) {
        if (frame == 2)
            attempts = tkr__memory_probe.attempts;
        tkr_frame();
        tkr_emitter_update(emitter, 0.01F);
        tkr_draw(emitter, camera);
        tkr_lines_add_grid(20, 0.1F, VEC3(0, 1, 0));
        tkr_lines_draw(camera, NULL);
        tkr_text_draw(0, 0, NULL, "plain");
        tkr_text_draw_label(camera, VEC3(0, 0, 0), NULL, "label");
        tkr_text_printf(0, 20, NULL, "%02d", frame);
        // Only the end of this is in view, so it is drawn only if nothing was cut off.
        tkr_text_printf(
            0, 0, &(tkr_text_style){.anchor = TKR_ANCHOR_BOTTOM_RIGHT, .color = {{1, 0, 0, 1}}},
            "%*s", 100000 - frame, "#");
    }
    ck_assert_uint_eq(tkr__memory_probe.attempts, attempts);
    const struct picture picture = take_picture();
    int red = 0;
    for (int y = SCREEN_SIZE - 20; y < SCREEN_SIZE; y++)
        for (int x = SCREEN_SIZE - 12; x < SCREEN_SIZE; x++)
            red += picture.at[y][x].red > 200 && picture.at[y][x].green < 50;
    ck_assert_int_gt(red, 10);
}
END_TEST

void add_memory_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "memory");
    tcase_add_loop_test(tests, a_failed_allocation_gives_one_message_and_leaves_nothing, 0,
                        (int)COUNT_OF(effects));
    tcase_add_test(tests, a_steady_frame_of_overlays_and_particles_allocates_nothing);
}
