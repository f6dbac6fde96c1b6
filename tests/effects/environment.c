// Environment lighting. Most tests look along -z at a sphere that fills the screen.
#include "effects/harness.h"
#include "effects/suite.h"

#include "base/array.h"
#include "base/memory.h"

#include <stdlib.h>

enum {
    MIDDLE = 32,
    WIDTH = 64, // of a panorama
    HEIGHT = 32,
};

static struct {
    tkr_scene scene;
    tkr_material material;
    tkr_camera camera;
} ball;

static void build_ball(float metallic, float roughness) {
    ball.scene = tkr_scene_new();
    ball.material = tkr_material_new(tkr_program_load("tukor/lit.vert", "tukor/pbr.frag"));
    ball.camera = front_camera(2);
    tkr_set(ball.material, "metallic", metallic);
    tkr_set(ball.material, "roughness", roughness);
    tkr_object_new(ball.scene, tkr_mesh_new(ball.material, tkr_geometry_sphere(48)));
}

static tkr_environment environment_of(tkr_texture texture) {
    const tkr_environment environment = tkr_environment_new(&(tkr_environment_desc){texture});
    tkr_destroy(texture);
    return environment;
}

static tkr_texture panorama_of(vec3s (*light)(vec3s direction)) {
    static vec4s texels[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const float down = GLM_PIf * ((float)y + 0.5F) / HEIGHT;
            const float round = 2 * GLM_PIf * (((float)x + 0.5F) / WIDTH - 0.5F);
            texels[y][x] = glms_vec4(
                light(VEC3(sinf(down) * sinf(round), cosf(down), -sinf(down) * cosf(round))), 1);
        }
    }
    return tkr_texture_new(&(tkr_texture_desc){
        .width = WIDTH, .height = HEIGHT, .format = TKR_FORMAT_RGBA16F, .pixels = texels});
}

static vec3s even_grey(vec3s direction) {
    (void)direction;
    return VEC3(0.5F, 0.5F, 0.5F);
}

// Red, green and blue fill the halves of the sky towards +x, +y and +z.
static vec3s three_halves(vec3s direction) {
    return VEC3(direction.x > 0, direction.y > 0, direction.z > 0);
}

START_TEST(a_white_ball_vanishes_in_even_light) {
    build_ball(0, 0);
    tkr_add(ball.scene, environment_of(panorama_of(even_grey)));
    tkr_clear((vec4s){{0.7354F, 0.7354F, 0.7354F, 1}}); // 0.5 as sRGB
    const struct picture furnace = take_picture();
    for (int i = 0; i < 12; i++) {
        const div_t step = div(i, 4);
        tkr_set(ball.material, "metallic", step.quot / 2.0);
        tkr_set(ball.material, "roughness", step.rem / 3.0);
        tkr_draw(ball.scene, ball.camera);
        const struct picture picture = take_picture();
        // Half a metal has half the diffuse colour, and so absorbs some light.
        if (step.quot == 1)
            ck_assert_int_lt(picture.at[MIDDLE][MIDDLE].red, 187);
        else
            ck_assert_int_eq(count_differences(&furnace, &picture, 1), 0);
    }
}
END_TEST

static void assert_mirrors_three_halves(tkr_environment environment) {
    tkr_draw(ball.scene, ball.camera, environment);
    assert_pixel_near(42, 22, 255, 255, 255, 255, 3);
    assert_pixel_near(22, 22, 0, 255, 255, 255, 3);
    assert_pixel_near(42, 42, 255, 0, 255, 255, 3);
    assert_pixel_near(52, 52, 255, 0, 0, 255, 3); // the rim shows what is behind the ball
}

START_TEST(chrome_mirrors_a_panorama_or_a_cube_map) {
    build_ball(1, 0);
    const tkr_environment environment = environment_of(panorama_of(three_halves));
    assert_mirrors_three_halves(environment);
    const tkr_material halves = screen_material("#include <tukor/bake.glsl>",
                                                "vec4(step(0.0, bakeDirection(texCoord)), 1)");
    assert_mirrors_three_halves(environment_of(
        tkr_texture_bake(halves, &(tkr_bake_desc){.width = 32, .kind = TKR_TEXTURE_CUBE})));

    tkr_set(environment, "rotation", GLM_PI_2f); // takes +z to +x, and +x to -z
    tkr_set(environment, "intensity", 0.5);
    tkr_draw(ball.scene, ball.camera, environment);
    assert_pixel_near(42, 22, 0, 188, 188, 255, 3);
    assert_pixel_near(22, 22, 0, 188, 0, 255, 3);
}
END_TEST

// Under half a sky, a matt surface gets (1 + cosine) / 2 of the light.
START_TEST(a_shader_of_ones_own_reads_diffuse_and_rough_light) {
    const tkr_environment environment = environment_of(panorama_of(three_halves));
#define RAY \
    "normalize(vec3(sin(texCoord.x * 7.0), tan(texCoord.y * 3.0 - 1.5), cos(texCoord.x * 7.0)))"
    const tkr_material material =
        screen_material("#include <tukor/environment.glsl>\nuniform float roughness;",
                        "vec4(roughness > 0.0 ? environmentSpecular(normalize(vec3(0.3, 0, 1)), "
                        "roughness) : environmentDiffuse(" RAY "), hasEnvironment())");
    const tkr_mesh mesh = tkr_mesh_new(material, tkr_geometry_fullscreen());
    tkr_draw(mesh);
    assert_pixel(9, 9, 0, 0, 0, 0);
    tkr_draw(mesh, environment);
    const struct picture lit = take_picture();
    paint("vec4(" RAY " * 0.5 + 0.5, 1)");
    const struct picture truth = take_picture();
    ck_assert_int_eq(count_differences(&lit, &truth, 6), 0);

    int red = 256; // the edge of the red half is 17 degrees away, and each step blurs it more
    for (int step = 1; step <= 5; step++) {
        tkr_set(material, "roughness", step / 5.0);
        tkr_draw(mesh, environment);
        ck_assert_int_lt(screen_pixel(9, 9).red, red);
        red = screen_pixel(9, 9).red;
    }
    ck_assert_int_le(abs(red - 164), 6); // as diffuse light
}
END_TEST

START_TEST(a_file_of_bytes_shows_as_the_sky_that_it_is) {
    uint8_t texels[8][16][4];
    for (int i = 0; i < 8 * 16; i++)
        memcpy(texels[i / 16][i % 16],
               i < 64 ? (uint8_t[]){40, 120, 200, 255} : (uint8_t[]){90, 60, 30, 255}, 4);
    tkr_image_save("sky.png", &(tkr_image){16, 8, &texels[0][0][0]});
    const tkr_mesh sky =
        tkr_mesh_new(tkr_material_new(tkr_program_load("tukor/sky.vert", "tukor/environment.frag")),
                     tkr_geometry_fullscreen());
    const tkr_environment environments[] = {tkr_environment_load("sky.png"),
                                            environment_of(tkr_texture_load("sky.png"))};
    for (size_t i = 0; i < COUNT_OF(environments); i++) {
        tkr_draw(sky, tkr_camera_perspective(2, 1, 10), environments[i]);
        assert_pixel_near(MIDDLE, 4, 40, 120, 200, 255, 2);
        assert_pixel_near(MIDDLE, 60, 90, 60, 30, 255, 2);
    }
}
END_TEST

START_TEST(a_destroyed_environment_leaves_the_old_picture) {
    build_ball(1, 0.2F);
    tkr_draw(ball.scene, ball.camera);
    const struct picture before = take_picture();
    const tkr_environment studio = tkr_environment_new(&(tkr_environment_desc){.resolution = 32});
    tkr_add(ball.scene, studio);
    tkr_draw(ball.scene, ball.camera);
    const struct picture lit = take_picture();
    ck_assert_int_gt(count_differences(&before, &lit, 20), 1000);
    tkr_destroy(studio);
    tkr_draw(ball.scene, ball.camera);
    const struct picture after = take_picture();
    ck_assert_int_eq(count_differences(&before, &after, 0), 0);
}
END_TEST

START_TEST(a_bad_environment_gives_one_message) {
    ck_assert(!tkr_ok(tkr_environment_load("missing.hdr")));
    expect_error(TKR_CODE_MISSING_FILE, "environment.c", "missing.hdr");
    ck_assert(!tkr_ok(tkr_environment_new(&(tkr_environment_desc){.resolution = -1})));
    expect_error(TKR_CODE_BAD_ARGUMENT, "resolution");
    ck_assert(!tkr_ok(tkr_environment_new(&(tkr_environment_desc){.resolution = 1 << 20})));
    expect_error(TKR_CODE_LIMIT);
    ck_assert(
        !tkr_ok(environment_of(tkr_texture_new(&(tkr_texture_desc){TKR_TEXTURE_3D, 2, 2, 2}))));
    expect_error(TKR_CODE_BAD_ARGUMENT, "cube map");
    ck_assert(!tkr_ok(environment_of(
        tkr_texture_new(&(tkr_texture_desc){.width = 2, .height = 1, .format = TKR_FORMAT_R32I}))));
    expect_error(TKR_CODE_BAD_ARGUMENT, "integers");
}
END_TEST

// Blurring is slow, so only a few of the allocations are tried. A failure may make a fallback
// texture, which stays, so a leak shows in the second round.
START_TEST(any_allocation_of_an_environment_may_fail) {
    const tkr_environment_desc desc = {panorama_of(even_grey), 16};
    tkr_destroy(tkr_environment_new(&desc));
    const size_t start = tkr__memory_probe.attempts;
    tkr_destroy(tkr_environment_new(&desc));
    const size_t count = tkr__memory_probe.attempts - start;
    size_t objects[2];
    for (int round = 0; round < 2; round++) {
        for (size_t failing = 1; failing < count; failing += count / 7) {
            tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
            ck_assert(!tkr_ok(tkr_environment_new(&desc)));
            tkr__memory_probe.fail_at = 0;
            discard_messages();
        }
        objects[round] = count_gl_objects();
    }
    ck_assert_uint_eq(objects[1], objects[0]);
}
END_TEST

void add_environment_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "environment");
    tcase_add_test(tests, a_white_ball_vanishes_in_even_light);
    tcase_add_test(tests, chrome_mirrors_a_panorama_or_a_cube_map);
    tcase_add_test(tests, a_shader_of_ones_own_reads_diffuse_and_rough_light);
    tcase_add_test(tests, a_file_of_bytes_shows_as_the_sky_that_it_is);
    tcase_add_test(tests, a_destroyed_environment_leaves_the_old_picture);
    tcase_add_test(tests, a_bad_environment_gives_one_message);
    tcase_add_test(tests, any_allocation_of_an_environment_may_fail);
}
