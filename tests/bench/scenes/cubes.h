// Cubes that each have a colour of their own, and the parts that other scenes build on.
#ifndef TUKOR_BENCH_CUBES_H
#define TUKOR_BENCH_CUBES_H

#include "scenes.h"

// ---- What both programs show

// Both use these shaders as they are. Programs with different numbers differ in a constant.
extern const char *const cube_vertex_shader;
const char *cube_fragment_shader(const struct workload *workload, size_t number);

// `age` is the frame in which the cube last got a colour.
static inline vec3s cube_color(size_t index, int age) {
    const size_t bits = index + 37 * (size_t)age;
    return (vec3s){{0.3F + (float)(bits & 31) / 48, 0.3F + (float)(bits >> 5 & 31) / 48,
                    0.3F + (float)(bits >> 10 & 15) / 24}};
}

vec3s light_position(const struct workload *workload, int light);
vec3s light_power(const struct workload *workload, int light);

// ---- In raw GL

struct plain_program {
    GLuint name;
    GLint view_proj, model, color;
};

struct plain_program plain_program_new(const char *vertex_text, const char *fragment_text);

// Returns a vertex array with a copy of the geometry, whose indices have 16 bits. Location 0 has
// the positions, and location 1 the attribute `second`, of `size` floats.
GLuint plain_geometry_new(tkr_geometry geometry, const char *second, int size);

static inline void plain_draw_cube(const struct plain_program *program, const float *model,
                                   const vec3s *color) {
    glUniformMatrix4fv(program->model, 1, GL_FALSE, model);
    glUniform3fv(program->color, 1, color->raw);
    glDrawElements(GL_TRIANGLES, 36, GL_UNSIGNED_SHORT, NULL);
}

extern const struct side plain_cubes;

// ---- With Tukor

struct colored_object {
    tkr_material material;
    tkr_mesh mesh;
    tkr_object object;
};

// With a material and a mesh of its own.
struct colored_object colored_object_new(tkr_scene scene, tkr_program program,
                                         tkr_geometry geometry, vec3s color);

tkr_program cube_program_new(const struct workload *workload, size_t number);
tkr_camera cube_camera_new(const struct workload *workload);

#endif
