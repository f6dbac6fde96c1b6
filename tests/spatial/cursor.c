// From a pixel to an object, a point and a normal.
#include "suite.h"
#include "support/stage.h"

START_TEST(a_pixel_finds_the_face_of_a_turned_cube) {
    const struct stage stage = stage_of("unlit", "solid");
    tkr_object_set_position(stage.object, V3(0, 0, -3));
    const tkr_object cube =
        tkr_object_new(stage.scene, tkr_mesh_new(stage.material, tkr_geometry_cube()));
    tkr_object_set_euler(cube, 0, 0, GLM_PI_4f);
    const tkr_camera camera = tkr_camera_perspective(GLM_PI_2f, 1, 100);
    tkr_camera_set_position(camera, V3(0, 0, 5));

    // The ray (t / 8, 0, 5 - t) meets the face x + z = sqrt(2).
    const double t = (5 - sqrt(2)) * 8 / 7;
    tkr_hit hit = tkr_scene_pick(stage.scene, tkr_camera_ray(camera, (vec2s){{36, 32}}));
    ck_assert(hit.object.id == cube.id);
    assert_vec3(hit.point, t / 8, 0, 5 - t);
    assert_vec3(hit.normal, sqrt(0.5), 0, sqrt(0.5));

    // This one goes through the cube's bounding box, but past the cube.
    hit = tkr_scene_pick(stage.scene, tkr_camera_ray(camera, (vec2s){{42, 32}}));
    ck_assert(hit.object.id == stage.object.id);
    assert_vec3(hit.point, 2.5, 0, -3);
    ck_assert(!tkr_ok(tkr_scene_pick(stage.scene, tkr_camera_ray(camera, GLMS_VEC2_ZERO)).object));
}

START_TEST(picking_agrees_with_the_picture) {
    struct stage stage = stage_of("unlit", "solid");
    stage.camera = tkr_camera_perspective(1, 0.1f, 100);
    tkr_camera_look_at(stage.camera, V3(2, 4, 5), GLMS_VEC3_ZERO);
    tkr_mesh_set_geometry(stage.mesh, tkr_geometry_torus(0.3f, 12));
    tkr_object_set_scale(stage.object, V3(-2.5, 1.5, 2));
    tkr_object_set_euler(stage.object, 0.3f, 0.2f, 0.7f);
    show(&stage);
    static uint8_t pixels[SCREEN_SIZE][SCREEN_SIZE][4];
    tkr_read_pixels(0, 0, SCREEN_SIZE, SCREEN_SIZE, pixels[0][0]);
    int hits = 0;
    int disagreements = 0;
    for (int y = 0; y < SCREEN_SIZE; y++) {
        for (int x = 0; x < SCREEN_SIZE; x++) {
            const tkr_ray ray = tkr_camera_ray(stage.camera, (vec2s){{x + 0.5f, y + 0.5f}});
            const bool is_hit = tkr_ok(tkr_scene_pick(stage.scene, ray).object);
            hits += is_hit;
            disagreements += is_hit != (pixels[y][x][0] != 0);
        }
    }
    ck_assert_int_gt(hits, 800);
    ck_assert_int_le(disagreements, 4); // the rasteriser snaps vertices to a finer grid
}

void add_cursor_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "cursor");
    tcase_add_test(tests, a_pixel_finds_the_face_of_a_turned_cube);
    tcase_add_test(tests, picking_agrees_with_the_picture);
}
