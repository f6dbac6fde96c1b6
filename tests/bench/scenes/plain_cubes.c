// The cubes in raw GL. Locations are cached, the camera and the lights are sent once in a frame,
// and a still cube keeps its matrix. Each cube costs a matrix, a colour and a draw.
#include "cubes.h"

#include <stdio.h>

enum {
    MOST_VERTICES = 24,
    MOST_INDICES = 36,
};

struct plain_program plain_program_new(const char *vertex_text, const char *fragment_text) {
    const GLuint name = bench_program(vertex_text, fragment_text);
    return (struct plain_program){name, glGetUniformLocation(name, "camera.viewProjMatrix"),
                                  glGetUniformLocation(name, "gameObject.modelMatrix"),
                                  glGetUniformLocation(name, "material.solidColor")};
}

static void upload_attribute(GLuint location, tkr_geometry geometry, const char *name, int size) {
    const size_t count = (size_t)size * tkr_geometry_get_info(geometry).vertex_count;
    float numbers[3 * MOST_VERTICES];
    tkr_geometry_read_floats(geometry, name, size, numbers, count);
    bench_bind_new_buffer(GL_ARRAY_BUFFER, numbers, count * sizeof *numbers);
    glVertexAttribPointer(location, size, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(location);
}

GLuint plain_geometry_new(tkr_geometry geometry, const char *second, int size) {
    const size_t count = 3 * tkr_geometry_get_info(geometry).triangle_count;
    uint32_t corners[MOST_INDICES];
    uint16_t indices[MOST_INDICES];
    tkr_geometry_read_triangles(geometry, corners, count);
    for (size_t i = 0; i < count; i++)
        indices[i] = (uint16_t)corners[i];

    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    bench_bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, count * sizeof *indices);
    upload_attribute(0, geometry, "vertexPosition", 3);
    upload_attribute(1, geometry, second, size);
    glBindVertexArray(0);
    return array;
}

struct plain_cube {
    struct model model;
    vec3s color;
    GLuint vertex_array;          // with HAS_GEOMETRY_EACH
    struct plain_program program; // with HAS_PROGRAM_EACH
};

struct plain_cubes {
    const struct workload *workload;
    struct plain_program program;
    GLuint vertex_array;
    struct {
        GLint position, power;
    } lights[LIGHT_COUNT];
    struct plain_cube cubes[];
};

static GLint light_location(GLuint program, int light, const char *member) {
    char name[64];
    snprintf(name, sizeof name, "lights[%d].%s", light, member);
    return glGetUniformLocation(program, name);
}

static inline void move_cube(struct plain_cubes *self, size_t index, int frame) {
    const struct cube *cube = &self->workload->crowd.cubes[index];
    self->cubes[index].model = cube_model(cube, cube_turn(cube, frame));
}

static void renew_cube(struct plain_cubes *self, size_t index, int frame) {
    move_cube(self, index, frame);
    self->cubes[index].color = cube_color(index, frame);
}

static void *start(const struct workload *workload) {
    const size_t count = workload->crowd.count;
    struct plain_cubes *self = bench_allocate(1, sizeof *self + count * sizeof *self->cubes);
    self->workload = workload;
    self->program = plain_program_new(cube_vertex_shader, cube_fragment_shader(workload, 0));
    self->vertex_array = plain_geometry_new(tkr_geometry_cube(), "vertexNormal", 3);
    for (int i = 0; i < LIGHT_COUNT; i++) {
        self->lights[i].position = light_location(self->program.name, i, "position");
        self->lights[i].power = light_location(self->program.name, i, "powerDensity");
    }
    for (size_t i = 0; i < count; i++) {
        struct plain_cube *cube = &self->cubes[i];
        renew_cube(self, i, 0);
        if (has(workload, HAS_GEOMETRY_EACH))
            cube->vertex_array = plain_geometry_new(tkr_geometry_cube(), "vertexNormal", 3);
        if (has(workload, HAS_PROGRAM_EACH))
            cube->program =
                plain_program_new(cube_vertex_shader, cube_fragment_shader(workload, i));
    }
    return self;
}

static void send_lights(const struct plain_cubes *self, int frame) {
    const struct workload *workload = self->workload;
    for (int i = 0; i < LIGHT_COUNT; i++) {
        const bool is_off = has(workload, SWITCHES_LIGHT) && i == LIGHT_COUNT - 1 && frame % 2 == 1;
        const vec4s position = glms_vec4(light_position(workload, i), 1);
        const vec3s power = is_off ? GLMS_VEC3_ZERO : light_power(workload, i);
        glUniform4fv(self->lights[i].position, 1, position.raw);
        glUniform3fv(self->lights[i].power, 1, power.raw);
    }
}

static void use_program(const struct plain_program *program, const mat4s *view_proj) {
    glUseProgram(program->name);
    glUniformMatrix4fv(program->view_proj, 1, GL_FALSE, view_proj->raw[0]);
}

static double run_frame(void *state, int frame) {
    struct plain_cubes *self = state;
    const struct workload workload = *self->workload;
    for (int turn = 0; has(&workload, IS_REPLACED) && turn < REPLACED_COUNT; turn++)
        renew_cube(self, replaced_index(&workload, frame, turn), frame);

    const mat4s view_proj = crowd_view_proj(&workload.crowd, frame);
    const struct plain_program *program = &self->program;
    glEnable(GL_DEPTH_TEST);
    glBindVertexArray(self->vertex_array);
    use_program(program, &view_proj);
    if (has(&workload, IS_LIT))
        send_lights(self, frame);
    for (size_t i = 0; i < workload.crowd.count; i++) {
        struct plain_cube *cube = &self->cubes[i];
        if (has(&workload, IS_MOVING))
            move_cube(self, i, frame);
        if (has(&workload, IS_RECOLORED))
            cube->color = cube_color(i, frame);
        if (has(&workload, HAS_GEOMETRY_EACH))
            glBindVertexArray(cube->vertex_array);
        if (has(&workload, HAS_PROGRAM_EACH)) {
            program = &cube->program;
            use_program(program, &view_proj);
        }
        plain_draw_cube(program, cube->model.numbers, &cube->color);
    }
    return 0;
}

const struct side plain_cubes = {start, run_frame};
