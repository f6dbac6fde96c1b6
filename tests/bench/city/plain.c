// The city drawn with plain GL.
#include "plain.h"

#include <stdlib.h>

enum {
    TREE_SIDES = 6,
    MOST_VERTICES = 24,
    MOST_INDICES = 36,
    MATRIX_LOCATION = 2,
};

#define VERTEX_SHADER(matrix)                                                              \
    "#version 330 core\n"                                                                  \
    "layout(location = 0) in vec4 position; layout(location = 1) in vec3 normal;\n" matrix \
    " mat4 model; uniform mat4 viewProj; out vec3 facing;\n"                               \
    "void main() { gl_Position = viewProj * (model * position); facing = mat3(model) * normal; }"

static const char *const fragment_shader =
    "#version 330 core\n"
    "uniform vec3 color; in vec3 facing; out vec4 result;\n"
    "void main() { result = vec4(color * (0.6 + 0.4 * normalize(facing).y), 1); }";

struct shape {
    vec3s positions[MOST_VERTICES], normals[MOST_VERTICES];
    uint32_t indices[MOST_INDICES];
    GLsizei index_count;
};

struct model {
    float numbers[4][4];
};

struct kind {
    vec3s color;
    struct model *models;
    size_t count;
    GLsizei index_count;
    GLuint arrays[2]; // plain, and instanced
};

struct plain {
    struct kind kinds[2]; // buildings, and trees
    struct {
        GLuint name;
        GLint view_proj, model, color;
    } programs[2]; // likewise plain, and instanced
};

// ---- Setting up

static struct shape box_shape(void) {
    struct shape shape = {.index_count = MOST_INDICES};
    const tkr_geometry cube = tkr_geometry_cube();
    tkr_geometry_read_floats(cube, "vertexPosition", 3, shape.positions->raw,
                             (size_t)3 * MOST_VERTICES);
    tkr_geometry_read_floats(cube, "vertexNormal", 3, shape.normals->raw,
                             (size_t)3 * MOST_VERTICES);
    tkr_geometry_read_triangles(cube, shape.indices, MOST_INDICES);
    return shape;
}

static struct shape tree_shape(void) {
    struct shape shape = {.index_count = 3 * TREE_SIDES};
    shape.positions[TREE_SIDES] = shape.normals[TREE_SIDES] = GLMS_YUP;
    for (size_t i = 0; i < TREE_SIDES; i++) {
        const float angle = 2 * GLM_PIf * (float)i / TREE_SIDES;
        shape.normals[i] = (vec3s){{cosf(angle), 0, -sinf(angle)}};
        shape.positions[i] = glms_vec3_sub(shape.normals[i], GLMS_YUP);
        shape.indices[3 * i] = (uint32_t)i;
        shape.indices[3 * i + 1] = (uint32_t)(i + 1) % TREE_SIDES;
        shape.indices[3 * i + 2] = TREE_SIDES;
    }
    return shape;
}

static GLuint make_vertex_array(const struct kind *kind, const struct shape *shape,
                                bool is_instanced) {
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    uint16_t indices[MOST_INDICES];
    for (int i = 0; i < MOST_INDICES; i++)
        indices[i] = (uint16_t)shape->indices[i];
    bench_bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, sizeof indices);
    for (GLuint i = 0; i < 2; i++) {
        bench_bind_new_buffer(GL_ARRAY_BUFFER, i ? shape->normals : shape->positions,
                              sizeof shape->normals);
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, 0, NULL);
        glEnableVertexAttribArray(i);
    }
    if (is_instanced)
        bench_bind_new_buffer(GL_ARRAY_BUFFER, kind->models, kind->count * sizeof *kind->models);
    for (GLuint i = 0; is_instanced && i < 4; i++) {
        const uintptr_t offset = i * sizeof(vec4);
        glVertexAttribPointer(MATRIX_LOCATION + i, 4, GL_FLOAT, GL_FALSE, sizeof(struct model),
                              (const void *)offset); // NOLINT(performance-no-int-to-ptr): GL's way
        glVertexAttribDivisor(MATRIX_LOCATION + i, 1);
        glEnableVertexAttribArray(MATRIX_LOCATION + i);
    }
    glBindVertexArray(0);
    return array;
}

static bool is_building(const struct city *city, tkr_provider mesh) {
    for (int i = 0; i < BUILDING_KINDS * MODELS_OF_A_KIND; i++)
        if (city->models[i / MODELS_OF_A_KIND][i % MODELS_OF_A_KIND].id == mesh.id)
            return true;
    return false;
}

// Each fills the box around the object that it stands for.
static void copy_places(struct plain *plain, const struct city *city) {
    const size_t count = tkr_scene_get_objects(city->scene, NULL, 0);
    tkr_object *objects = bench_allocate(count, sizeof *objects);
    tkr_scene_get_objects(city->scene, objects, count);
    for (int i = 0; i < 2; i++)
        plain->kinds[i].models = bench_allocate(count, sizeof(struct model));
    for (size_t i = 0; i < count; i++) {
        tkr_provider mesh;
        if (tkr_object_get_layer(objects[i]) != LAYER_LAND ||
            tkr_object_get_parent(objects[i]).id || !tkr_child_at(objects[i], 0, &mesh))
            continue;
        const tkr_box box = tkr_object_get_bounds(objects[i]);
        const vec3s at = glms_vec3_center(box.min, box.max);
        const vec3s half = glms_vec3_sub(box.max, at);
        struct kind *kind = &plain->kinds[!is_building(city, mesh)];
        kind->models[kind->count++] = (struct model){
            {{half.x, 0, 0, 0}, {0, half.y, 0, 0}, {0, 0, half.z, 0}, {at.x, at.y, at.z, 1}}};
    }
    free(objects);
}

struct plain *plain_new(const struct city *city) {
    static const char *const vertex_shaders[] = {VERTEX_SHADER("uniform"),
                                                 VERTEX_SHADER("layout(location = 2) in")};
    struct plain *plain = bench_allocate(1, sizeof *plain);
    copy_places(plain, city);
    for (int i = 0; i < 2; i++) {
        const GLuint name = bench_program(vertex_shaders[i], fragment_shader);
        plain->programs[i].name = name;
        plain->programs[i].view_proj = glGetUniformLocation(name, "viewProj");
        plain->programs[i].model = glGetUniformLocation(name, "model");
        plain->programs[i].color = glGetUniformLocation(name, "color");

        struct kind *kind = &plain->kinds[i];
        const struct shape shape = i ? tree_shape() : box_shape();
        kind->color = i ? (vec3s){{0.2F, 0.5F, 0.2F}} : (vec3s){{0.8F, 0.75F, 0.7F}};
        kind->index_count = shape.index_count;
        kind->arrays[0] = make_vertex_array(kind, &shape, false);
        kind->arrays[1] = make_vertex_array(kind, &shape, true);
    }
    return plain;
}

void plain_free(struct plain *plain) {
    free(plain->kinds[0].models);
    free(plain->kinds[1].models);
    free(plain);
}

// ---- Drawing

static void draw(const struct flight *flight, int frame, bool is_instanced) {
    const struct plain *plain = flight->plain;
    flight_go_to(flight, frame);
    const mat4s view_proj = tkr_camera_get_matrix(flight->camera, TKR_CAMERA_VIEW_PROJ);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_BACK);
    glDisable(GL_BLEND);
    glUseProgram(plain->programs[is_instanced].name);
    glUniformMatrix4fv(plain->programs[is_instanced].view_proj, 1, GL_FALSE, view_proj.raw[0]);
    const GLint model = plain->programs[is_instanced].model;
    for (const struct kind *kind = plain->kinds; kind < plain->kinds + 2; kind++) {
        glUniform3fv(plain->programs[is_instanced].color, 1, kind->color.raw);
        glBindVertexArray(kind->arrays[is_instanced]);
        if (is_instanced)
            glDrawElementsInstanced(GL_TRIANGLES, kind->index_count, GL_UNSIGNED_SHORT, NULL,
                                    (GLsizei)kind->count);
        for (size_t i = 0; !is_instanced && i < kind->count; i++) {
            glUniformMatrix4fv(model, 1, GL_FALSE, kind->models[i].numbers[0]);
            glDrawElements(GL_TRIANGLES, kind->index_count, GL_UNSIGNED_SHORT, NULL);
        }
    }
    glBindVertexArray(0);
}

void plain_draw_one_by_one(void *state, int frame) {
    draw(state, frame, false);
}

void plain_draw_instanced(void *state, int frame) {
    draw(state, frame, true);
}
