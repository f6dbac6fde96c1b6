// The planar shadow matrix, by the pixels that it gives.
#include "effects/suite.h"
#include "support/stage.h"

static const char *const positions[] = {
    "camera.viewProjMatrix * shadowMatrix * gameObject.modelMatrix * vertexPosition",
    "vertexPosition * gameObject.modelMatrix * shadowMatrix * camera.viewProjMatrix",
};

// A square of side 1 at z = 1, whose shadow on z = -1 is drawn white.
static struct stage stage_of_shadow(bool row_vectors) {
    reopen((tkr_config){.row_vectors = row_vectors});
    char shader[512];
    snprintf(shader, sizeof shader,
             "#version 330 core\nin vec4 vertexPosition;\nuniform mat4 shadowMatrix;\n"
             "uniform struct { mat4 modelMatrix; } gameObject;\n"
             "uniform struct { mat4 viewProjMatrix; } camera;\n"
             "void main() { gl_Position = %s; }\n",
             positions[row_vectors]);
    write_text("flat.vert", shader);
    write_text("white.frag",
               "#version 330 core\nout vec4 color;\nvoid main() { color = vec4(1); }\n");
    const struct stage stage = stage_with(tkr_program_load("flat.vert", "white.frag"));
    tkr_object_set_scale(stage.object, V3(0.5, 0.5, 1));
    tkr_object_set_position(stage.object, V3(0, 0, 1));
    return stage;
}

static void assert_shadow(const struct stage *stage, tkr_light light, float normal_z, vec2s centre,
                          float half) {
    tkr_set(stage->material, "shadowMatrix",
            tkr_get_planar_shadow_matrix(light, V3(7, 7, -1), V3(0, 0, normal_z)));
    show(stage);
    for (int side = -1; side <= 1; side += 2) {
        const float inside = (float)side * (half - 0.125f);
        const float outside = (float)side * (half + 0.125f);
        assert_grey(centre.x + inside, centre.y + inside, half > 0);
        assert_grey(centre.x + outside, centre.y, 0);
        assert_grey(centre.x, centre.y + outside, 0);
    }
}

START_TEST(a_planar_shadow_falls_where_the_rays_meet_the_plane) {
    const struct stage stage = stage_of_shadow(_i);
    const tkr_light sun = tkr_light_directional(stage.scene, V3(2, -1, -2), V3(1, 1, 1));
    const tkr_light lamp = tkr_light_point(stage.scene, V3(1, -2, 3), V3(1, 1, 1));
    assert_shadow(&stage, sun, 1, (vec2s){{2, -1}}, 0.5f);
    assert_shadow(&stage, lamp, 3, (vec2s){{-1, 2}}, 1);
    assert_shadow(&stage, lamp, -1, (vec2s){{-1, 2}}, 1);

    // No shadow from a light along the plane, or from one between the object and the plane.
    tkr_light_set_direction(sun, V3(1, 0, 0));
    assert_shadow(&stage, sun, 1, GLMS_VEC2_ZERO, 0);
    tkr_light_set_position(lamp, V3(0, 0, 0));
    assert_shadow(&stage, lamp, 1, GLMS_VEC2_ZERO, 0);
    tkr_get_planar_shadow_matrix(lamp, V3(0, 0, 0), V3(0, 0, 0));
    expect_error(TKR_CODE_BAD_ARGUMENT, "normal must not be zero");
}

void add_planar_shadow_tests(Suite *suite) {
    tcase_add_loop_test(add_gl_case(suite, "planar shadow"),
                        a_planar_shadow_falls_where_the_rays_meet_the_plane, 0, 2);
}
