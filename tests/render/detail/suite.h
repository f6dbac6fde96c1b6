// What the tests of levels of detail and of proxies share.
#ifndef TUKOR_TESTS_RENDER_DETAIL_SUITE_H
#define TUKOR_TESTS_RENDER_DETAIL_SUITE_H

#include "support/shapes.h"

void add_level_tests(Suite *suite);
void add_memory_tests(Suite *suite);
void add_proxy_tests(Suite *suite);
void add_proxy_change_tests(Suite *suite);
void add_simplify_tests(Suite *suite);

// Starts a frame, draws, and returns what that cost.
#define draw_frame(...) (tkr_frame(), tkr_draw(__VA_ARGS__), tkr_get_stats())

struct picture {
    uint8_t rgba[SCREEN_SIZE * SCREEN_SIZE][4];
};

struct picture take_picture(void);
int count_differences(const struct picture *a, const struct picture *b, int tolerance);

// A square of cubes in the plane z = 0, four units apart, each turned and tinted in its own way.
// Its shader shows model-space positions, so that a merge in world space would be seen.
enum {
    FIELD_SIDE = 12,
    FIELD_COUNT = FIELD_SIDE * FIELD_SIDE,
};

struct cube_field {
    tkr_scene scene;
    tkr_camera camera; // so far away that every cell wants its proxy
    tkr_material material;
    tkr_mesh mesh;
    tkr_object cubes[FIELD_COUNT];
};

#define FIELD_VERTEX(position)                                                  \
    GLSL_HEADER "in vec4 vertexPosition; out vec3 shade;\n"                     \
                "uniform struct { mat4 modelMatrix; vec3 tint; } gameObject;\n" \
                "uniform struct { mat4 viewProjMatrix; } camera;\n"             \
                "void main() { shade = 0.3 + 0.2 * vertexPosition.xyz + 0.5 * " \
                "gameObject.tint; gl_Position = camera.viewProjMatrix * "       \
                "gameObject.modelMatrix * " position "; }"
#define FIELD_FRAGMENT                                                 \
    FRAGMENT("in vec3 shade; uniform struct { float dim; } material;", \
             "vec4(shade * (1.0 - material.dim), 1.0)")

// With so small an error, a proxy must show what its objects would.
extern const tkr_hlod_desc exact_hlod;

struct cube_field field_new(void);

// Draws the field with proxies and without, and returns the statistics with them.
#define assert_same_picture(field) assert_same_picture_with(field, NULL, 0)
#define assert_same_picture_with(...) assert_same_picture_at(__LINE__, __VA_ARGS__)
tkr_stats assert_same_picture_at(int line, const struct cube_field *field, const tkr_provider *more,
                                 size_t count);

// Lets so many frames pass that all that stands still is merged.
void field_settle(const struct cube_field *field);

#endif
