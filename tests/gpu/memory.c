// Fails each allocation in turn. The fixture then finds any memory or GL object that was lost.
#include "gpu/harness.h"

#include "base/message.h"

#define CUBE TEST_CASES "images/cube/"

// Does a piece of work, destroys what it made, and says whether all of it succeeded.
typedef bool (*work)(void);

static void sweep(work attempt) {
    for (size_t failing = 1;; failing++) {
        tkr__forget_messages();
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
        const bool succeeded = attempt();
        const bool has_failed = tkr__memory_probe.attempts >= tkr__memory_probe.fail_at;
        tkr__memory_probe.fail_at = 0;
        ck_assert_msg(succeeded != has_failed, "at allocation %zu", failing);
        if (succeeded) {
            ck_assert_uint_gt(failing, 1);
            return;
        }
        expect_error(TKR_CODE_OUT_OF_MEMORY, "tkr_");
        expect_silence();
    }
}

static bool consume(tkr_id id) {
    const bool is_good = tkr_ok_(id);
    tkr_destroy_(TKR_HERE, id);
    return is_good;
}

static bool load_cube(void) {
    const char *const paths[] = {CUBE "posx.png", CUBE "posx.png", CUBE "posy.png",
                                 CUBE "posy.png", CUBE "posx.png", CUBE "posx.png"};
    return consume(tkr_texture_load_cube(paths).id);
}

static bool make_blank_depth(void) {
    const tkr_texture_desc desc = {.width = 2, .height = 2, .format = TKR_FORMAT_DEPTH24};
    return consume(tkr_texture_new(&desc).id);
}

static bool load_pixels(void) {
    tkr_image image = tkr_image_load(CUBE "posx.png");
    const bool is_good = image.rgba != NULL;
    tkr_image_free(&image);
    return is_good;
}

static bool copy_a_cone(void) {
    const tkr_geometry cone = tkr_geometry_cone(5);
    const bool is_copied = consume(tkr_geometry_copy(cone).id);
    return consume(cone.id) && is_copied;
}

static bool read_a_float_target(void) {
    const tkr_target target = tkr_target_new(&(tkr_target_desc){
        .colors = {TKR_FORMAT_RGBA16F, TKR_FORMAT_R8}, .samples = 4, .scale = 0.1f});
    tkr_target_begin(target);
    const bool is_read = tkr_read_pixels(0, 0, 1, 1, (uint8_t[4]){0});
    tkr_target_end();
    return consume(target.id) && is_read;
}

// A failed update must leave the old triangle, which covers the view.
static bool grow_a_geometry(void) {
    static const float nothing[6 * 3];
    const tkr_geometry geometry = tkr_geometry_new(&(tkr_geometry_desc){3, covering_triangle});
    const bool is_made = tkr_ok(geometry);
    const bool is_grown =
        tkr_geometry_update(geometry, &(tkr_geometry_desc){6, nothing, nothing, .index_count = 3,
                                                           .indices = (uint32_t[]){3, 4, 5}});
    if (is_made && !is_grown) {
        tkr_clear(BLACK);
        paint(geometry, GREEN, 0);
        assert_color(color_at(1, 1), GREEN);
    }
    return consume(geometry.id) && is_grown;
}

START_TEST(any_allocation_may_fail) {
    static const work works[] = {read_a_float_target, load_cube,   make_blank_depth,
                                 load_pixels,         copy_a_cone, grow_a_geometry};
    for (size_t i = 0; i < COUNT_OF(works); i++)
        sweep(works[i]);
}
END_TEST

START_TEST(a_steady_frame_allocates_nothing) {
    const tkr_target target =
        tkr_target_new(&(tkr_target_desc){.samples = 4, .options.mipmaps = TKR_MIPMAPS_ON});
    const tkr_texture texture = tkr_texture_from_pixels(2, 2, corner_pixels);
    size_t allocations = 0;
    for (int frame = 0; frame < 3; frame++) {
        allocations = tkr__memory_probe.attempts;
        tkr_frame();
        tkr_texture_update(texture, NULL, corner_pixels);
        tkr_target_begin(target);
        draw_textured(tkr_geometry_quad(), texture);
        tkr_target_end();
        draw_textured(tkr_geometry_fullscreen(), tkr_target_get_color(target, 0));
        assert_color_near(color_at(16, 16), RED, 0.05f);
    }
    ck_assert_uint_eq(tkr__memory_probe.attempts, allocations);
}
END_TEST

void add_memory_tests(TCase *tests) {
    tcase_add_test(tests, any_allocation_may_fail);
    tcase_add_test(tests, a_steady_frame_allocates_nothing);
}
