// Flat-coloured things to draw, for tests of the provider tree and of the queue.
#ifndef TUKOR_TESTS_SHAPES_H
#define TUKOR_TESTS_SHAPES_H

#include "support/gl.h"

#include <tukor/tukor.h>

#define GLSL_HEADER "#version 300 es\nprecision highp float;\nprecision highp int;\n"

// Leaves the position as it is, so that the stock quad fills the screen.
#define FILLING_VERTEX \
    GLSL_HEADER "in vec4 vertexPosition; void main() { gl_Position = vertexPosition; }"

// Takes the position through `modelMatrix` and `viewProjMatrix`. `members` go into gameObject.
#define PLACING_VERTEX_WITH(members)                                                            \
    GLSL_HEADER "in vec4 vertexPosition;\n"                                                     \
                "uniform struct { mat4 modelMatrix; " members " } gameObject;\n"                \
                "uniform struct { mat4 viewProjMatrix; } camera;\n"                             \
                "void main() { gl_Position = camera.viewProjMatrix * gameObject.modelMatrix * " \
                "vertexPosition; }"
#define PLACING_VERTEX PLACING_VERTEX_WITH("")

#define FRAGMENT(declarations, color) \
    GLSL_HEADER declarations "\nout vec4 result; void main() { result = " color "; }"
#define COLOR_FRAGMENT FRAGMENT("uniform struct { vec4 color; } material;", "material.color")

#define assert_center(...) assert_pixel(SCREEN_SIZE / 2, SCREEN_SIZE / 2, __VA_ARGS__)

// A quad that fills the screen, with a new material on a new program.
static inline tkr_mesh filling_mesh(const char *fragment_text) {
    return tkr_mesh_new(tkr_material_new(tkr_program_from_text(FILLING_VERTEX, fragment_text)),
                        tkr_geometry_quad());
}

static inline tkr_program color_program(void) {
    return tkr_program_from_text(PLACING_VERTEX, COLOR_FRAGMENT);
}

// A quad on color_program or its like.
static inline tkr_mesh color_mesh(tkr_program program, vec4s color, tkr_pipeline pipeline) {
    tkr_material material = tkr_material_new(program);
    tkr_set(material, "color", color);
    tkr_material_set_pipeline(material, &pipeline);
    return tkr_mesh_new(material, tkr_geometry_quad());
}

static inline tkr_object object_at(tkr_scene scene, tkr_mesh mesh, float x, float y, float z) {
    tkr_object object = tkr_object_new(scene, mesh);
    tkr_object_set_position(object, (vec3s){{x, y, z}});
    return object;
}

// From z = 8 towards the origin, where it sees from -8 to 8: four pixels to a unit.
static inline tkr_camera front_camera(void) {
    tkr_camera camera = tkr_camera_perspective(GLM_PI_2f, 1, 100);
    tkr_camera_set_position(camera, (vec3s){{0, 0, 8}});
    return camera;
}

static inline tkr_texture one_color(uint8_t red, uint8_t green, uint8_t blue, uint8_t alpha) {
    return tkr_texture_from_pixels(1, 1, (const uint8_t[]){red, green, blue, alpha});
}

#define RED ((vec4s){{1, 0, 0, 1}})
#define GREEN ((vec4s){{0, 1, 0, 1}})
#define BLUE ((vec4s){{0, 0, 1, 1}})
#define OPAQUE ((tkr_pipeline){0})

#endif
