// The baselines, in raw GL. Both sort the cubes once by program and colour, cache every location,
// write each matrix straight from its sine and cosine, check nothing and cull nothing.
#include "crowd.h"

#include <stdlib.h>

enum {
    CUBE_VERTICES = 24,
    CUBE_INDICES = 36,
    MATRIX_LOCATION = 2,
    TINT_LOCATION = 6,
};

#define INSTANCED_VERTEX_SHADER(declarations, statement)                          \
    "#version 330 core\n"                                                         \
    "layout(location = 0) in vec4 vertexPosition;\n"                              \
    "layout(location = 1) in vec3 vertexNormal;\n"                                \
    "layout(location = 2) in mat4 modelMatrix;\n"                                 \
    "uniform struct { mat4 viewProjMatrix; } camera;\n"                           \
    "out vec3 normal;\n" declarations "void main() {\n"                           \
    "    gl_Position = camera.viewProjMatrix * (modelMatrix * vertexPosition);\n" \
    "    normal = (modelMatrix * vec4(vertexNormal, 0)).xyz;\n" statement "}\n"

static const char *instanced_vertex_shader(enum motion motion) {
    if (motion == TINTED)
        return INSTANCED_VERTEX_SHADER("layout(location = 6) in vec3 instanceTint;\n"
                                       "flat out vec3 tint;\n",
                                       "    tint = instanceTint;\n");
    return INSTANCED_VERTEX_SHADER("", "");
}

struct program {
    GLuint name;
    GLint view_proj, model, color, tint;
};

struct by_hand {
    const struct crowd *crowd;
    struct cube *cubes;
    size_t first_of_color[COLOR_COUNT + 1];
    struct model *models;
    vec3s *tints;
    struct program plain[PROGRAM_COUNT], instanced[PROGRAM_COUNT];
    GLuint plain_array, instanced_array;
    GLuint buffers[5]; // positions, normals, indices, matrices, tints
};

// ---- Setting up

static struct program load(const char *vertex_text, const char *fragment_text) {
    const GLuint name = bench_program(vertex_text, fragment_text);
    return (struct program){name, glGetUniformLocation(name, "camera.viewProjMatrix"),
                            glGetUniformLocation(name, "gameObject.modelMatrix"),
                            glGetUniformLocation(name, "material.solidColor"),
                            glGetUniformLocation(name, "gameObject.tint")};
}

static void fill_buffer(GLuint buffer, const void *bytes, size_t size) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
}

static void upload_cube(const struct by_hand *self) {
    float vectors[3 * CUBE_VERTICES];
    tkr_geometry_read_floats(tkr_geometry_cube(), "vertexPosition", 3, vectors, 3 * CUBE_VERTICES);
    fill_buffer(self->buffers[0], vectors, sizeof vectors);
    tkr_geometry_read_floats(tkr_geometry_cube(), "vertexNormal", 3, vectors, 3 * CUBE_VERTICES);
    fill_buffer(self->buffers[1], vectors, sizeof vectors);
    uint32_t corners[CUBE_INDICES];
    uint16_t indices[CUBE_INDICES];
    tkr_geometry_read_triangles(tkr_geometry_cube(), corners, CUBE_INDICES);
    for (int i = 0; i < CUBE_INDICES; i++)
        indices[i] = (uint16_t)corners[i];
    fill_buffer(self->buffers[2], indices, sizeof indices);
    fill_buffer(self->buffers[3], self->models, self->crowd->count * sizeof *self->models);
}

static GLuint make_vertex_array(const struct by_hand *self, bool is_instanced) {
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    for (GLuint i = 0; i < 2; i++) {
        glBindBuffer(GL_ARRAY_BUFFER, self->buffers[i]);
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, 0, NULL);
        glEnableVertexAttribArray(i);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->buffers[2]);
    for (GLuint column = 0; is_instanced && column < 4; column++) {
        glEnableVertexAttribArray(MATRIX_LOCATION + column);
        glVertexAttribDivisor(MATRIX_LOCATION + column, 1);
    }
    if (is_instanced && self->crowd->motion == TINTED) {
        glEnableVertexAttribArray(TINT_LOCATION);
        glVertexAttribDivisor(TINT_LOCATION, 1);
    }
    glBindVertexArray(0);
    return array;
}

static void sort_cubes(struct by_hand *self) {
    size_t count = 0;
    for (int color = 0; color < COLOR_COUNT; color++) {
        for (size_t i = 0; i < self->crowd->count; i++)
            if (self->crowd->cubes[i].color == color)
                self->cubes[count++] = self->crowd->cubes[i];
        self->first_of_color[color + 1] = count;
    }
    for (size_t i = 0; i < count; i++)
        self->models[i] = cube_model(&self->cubes[i], cube_turn(&self->cubes[i], 0));
}

struct by_hand *by_hand_new(const struct crowd *crowd) {
    struct by_hand *self = bench_allocate(1, sizeof *self);
    self->crowd = crowd;
    self->cubes = bench_allocate(crowd->count, sizeof *self->cubes);
    self->models = bench_allocate(crowd->count, sizeof *self->models);
    self->tints = bench_allocate(crowd->count, sizeof *self->tints);
    sort_cubes(self);
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        self->plain[i] =
            load(crowd_vertex_shader(crowd->motion), crowd_fragment_shader(i, crowd->motion));
        self->instanced[i] = load(instanced_vertex_shader(crowd->motion),
                                  crowd_instanced_fragment_shader(i, crowd->motion));
    }
    glGenBuffers(5, self->buffers);
    upload_cube(self);
    self->plain_array = make_vertex_array(self, false);
    self->instanced_array = make_vertex_array(self, true);
    return self;
}

void by_hand_free(struct by_hand *self) {
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        glDeleteProgram(self->plain[i].name);
        glDeleteProgram(self->instanced[i].name);
    }
    glDeleteVertexArrays(1, &self->plain_array);
    glDeleteVertexArrays(1, &self->instanced_array);
    glDeleteBuffers(5, self->buffers);
    free(self->cubes);
    free(self->models);
    free(self->tints);
    free(self);
}

// ---- Drawing

static mat4s start_frame(const struct crowd *crowd, GLuint vertex_array, int frame) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glBindVertexArray(vertex_array);
    return crowd_view_proj(crowd, frame);
}

static const struct program *use_color(const struct program *programs, int color,
                                       const mat4s *view_proj) {
    const int colors_each = COLOR_COUNT / PROGRAM_COUNT;
    const struct program *program = &programs[color / colors_each];
    if (color % colors_each == 0) {
        glUseProgram(program->name);
        glUniformMatrix4fv(program->view_proj, 1, GL_FALSE, view_proj->raw[0]);
    }
    const vec3s value = crowd_color(color);
    glUniform3fv(program->color, 1, value.raw);
    return program;
}

static inline void draw_cube(const struct program *program, const struct model *model) {
    glUniformMatrix4fv(program->model, 1, GL_FALSE, model->numbers);
    glDrawElements(GL_TRIANGLES, CUBE_INDICES, GL_UNSIGNED_SHORT, NULL);
}

void by_hand_draw(void *state, int frame) {
    const struct by_hand *self = state;
    const enum motion motion = self->crowd->motion;
    const mat4s view_proj = start_frame(self->crowd, self->plain_array, frame);
    for (int color = 0; color < COLOR_COUNT; color++) {
        const struct program *program = use_color(self->plain, color, &view_proj);
        for (size_t i = self->first_of_color[color]; i < self->first_of_color[color + 1]; i++) {
            if (motion == STILL) {
                draw_cube(program, &self->models[i]);
                continue;
            }
            const vec2s turn = cube_turn(&self->cubes[i], frame);
            const struct model model = cube_model(&self->cubes[i], turn);
            const vec3s tint = cube_tint(turn);
            if (motion == TINTED)
                glUniform3fv(program->tint, 1, tint.raw);
            draw_cube(program, &model);
        }
    }
}

static void upload_instances(const struct by_hand *self, int frame) {
    const size_t count = self->crowd->count;
    const bool is_tinted = self->crowd->motion == TINTED;
    for (size_t i = 0; i < count; i++) {
        const vec2s turn = cube_turn(&self->cubes[i], frame);
        self->models[i] = cube_model(&self->cubes[i], turn);
        if (is_tinted)
            self->tints[i] = cube_tint(turn);
    }
    glBindBuffer(GL_ARRAY_BUFFER, self->buffers[3]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *self->models), self->models,
                 GL_DYNAMIC_DRAW);
    if (!is_tinted)
        return;
    glBindBuffer(GL_ARRAY_BUFFER, self->buffers[4]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *self->tints), self->tints,
                 GL_DYNAMIC_DRAW);
}

static void start_instances_at(const struct by_hand *self, size_t first) {
    glBindBuffer(GL_ARRAY_BUFFER, self->buffers[3]);
    for (GLuint column = 0; column < 4; column++)
        glVertexAttribPointer(MATRIX_LOCATION + column, 4, GL_FLOAT, GL_FALSE, sizeof(struct model),
                              (const void *)(first * sizeof(struct model) + column * sizeof(vec4)));
    if (self->crowd->motion != TINTED)
        return;
    glBindBuffer(GL_ARRAY_BUFFER, self->buffers[4]);
    glVertexAttribPointer(TINT_LOCATION, 3, GL_FLOAT, GL_FALSE, 0,
                          (const void *)(first * sizeof(vec3s)));
}

void by_hand_draw_instanced(void *state, int frame) {
    const struct by_hand *self = state;
    const mat4s view_proj = start_frame(self->crowd, self->instanced_array, frame);
    if (self->crowd->motion != STILL)
        upload_instances(self, frame);
    for (int color = 0; color < COLOR_COUNT; color++) {
        const size_t first = self->first_of_color[color];
        use_color(self->instanced, color, &view_proj);
        start_instances_at(self, first);
        glDrawElementsInstanced(GL_TRIANGLES, CUBE_INDICES, GL_UNSIGNED_SHORT, NULL,
                                (GLsizei)(self->first_of_color[color + 1] - first));
    }
}
