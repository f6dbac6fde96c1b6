// What the tests of this folder share, and the list of their cases.
#include "suite.h"

#include <stdlib.h>

const tkr_hlod_desc exact_hlod = {
    .cell_size = 12, .screen_size = 0.2F, .max_error = 1e-7F, .budget_ms = INFINITY};

struct picture take_picture(void) {
    struct picture picture;
    ck_assert(tkr_read_pixels(0, 0, SCREEN_SIZE, SCREEN_SIZE, picture.rgba[0]));
    return picture;
}

int count_differences(const struct picture *a, const struct picture *b, int tolerance) {
    int count = 0;
    for (int i = 0; i < SCREEN_SIZE * SCREEN_SIZE; i++) {
        bool differs = false;
        for (int channel = 0; channel < 3; channel++)
            differs |= abs(a->rgba[i][channel] - b->rgba[i][channel]) > tolerance;
        count += differs;
    }
    return count;
}

struct cube_field field_new(void) {
    struct cube_field field = {.scene = tkr_scene_new(),
                               .camera = tkr_camera_perspective(1, 1, 1000)};
    field.material =
        tkr_material_new(tkr_program_from_text(FIELD_VERTEX("vertexPosition"), FIELD_FRAGMENT));
    field.mesh = tkr_mesh_new(field.material, tkr_geometry_copy(tkr_geometry_cube()));
    tkr_camera_set_position(field.camera, (vec3s){{0, 0, 60}});
    uint64_t seed = 1;
    for (int i = 0; i < FIELD_COUNT; i++) {
        const int row = i / FIELD_SIDE;
        field.cubes[i] = object_at(field.scene, field.mesh, (float)(i % FIELD_SIDE) * 4 - 22,
                                   (float)row * 4 - 22, 0);
        tkr_object_set_euler(field.cubes[i], random_between(&seed, 0, 6),
                             random_between(&seed, 0, 6), 0);
        tkr_set(field.cubes[i], "tint", random_between(&seed, 0, 1), random_between(&seed, 0, 1),
                0);
    }
    ck_assert(tkr_scene_set_hlod(field.scene, &exact_hlod));
    return field;
}

tkr_stats assert_same_picture_at(int line, const struct cube_field *field, const tkr_provider *more,
                                 size_t count) {
    tkr_provider extras[4] = {tkr_as_provider(field->camera)};
    for (size_t i = 0; i < count; i++)
        extras[i + 1] = more[i];
    tkr_frame();
    tkr_set_optimization(TKR_OPTIMIZE_HLOD, false);
    tkr_draw_with(field->scene, extras, count + 1);
    const struct picture expected = take_picture();
    tkr_frame();
    tkr_set_optimization(TKR_OPTIMIZE_HLOD, true);
    tkr_draw_with(field->scene, extras, count + 1);
    const struct picture merged = take_picture();
    const int differences = count_differences(&expected, &merged, 2);
    ck_assert_msg(differences == 0, "line %d: %d pixels differ", line, differences);
    return tkr_get_stats();
}

void field_settle(const struct cube_field *field) {
    tkr_draw(field->scene, field->camera);
    for (int i = 0; i < 61; i++)
        tkr_frame();
    tkr_draw(field->scene, field->camera);
}

void add_tests(Suite *suite) {
    add_level_tests(suite);
    add_memory_tests(suite);
    add_proxy_tests(suite);
    add_proxy_change_tests(suite);
    add_simplify_tests(suite);
}
