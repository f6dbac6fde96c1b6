// 2D scenes under an orthographic camera: still tiles of four colours, and moving blended sprites
// with four textures. The kinds come in random order, and both programs keep that order.
#include "cubes.h"

enum {
    KIND_COUNT = 4,
    TEXTURE_SIDE = 8,
};

static const char *const vertex_shader =
    "#version 330 core\n"
    "layout(location = 0) in vec4 vertexPosition;\n"
    "layout(location = 1) in vec2 vertexTexCoord;\n"
    "uniform struct { mat4 modelMatrix; } gameObject;\n"
    "uniform struct { mat4 viewProjMatrix; } camera;\n"
    "out vec2 texCoord;\n"
    "void main() {\n"
    "    gl_Position = camera.viewProjMatrix * gameObject.modelMatrix * vertexPosition;\n"
    "    texCoord = vertexTexCoord;\n"
    "}\n";

static const char *fragment_shader(const struct workload *workload) {
    if (has(workload, IS_SPRITE))
        return "#version 330 core\n"
               "in vec2 texCoord; out vec4 fragmentColor;\n"
               "uniform struct { sampler2D colorTexture; } material;\n"
               "void main() { fragmentColor = texture(material.colorTexture, texCoord); }\n";
    return "#version 330 core\n"
           "out vec4 fragmentColor;\n"
           "uniform struct { vec3 solidColor; } material;\n"
           "void main() { fragmentColor = vec4(material.solidColor, 1); }\n";
}

static const vec3s colors[KIND_COUNT] = {
    {{0.9F, 0.2F, 0.2F}}, {{0.2F, 0.8F, 0.3F}}, {{0.2F, 0.4F, 0.9F}}, {{0.9F, 0.8F, 0.2F}}};

// `age` is the frame in which the object was made.
static int kind_of(size_t index, int age) {
    return (int)(KIND_COUNT * noise(index, age));
}

// More opaque towards its right side.
static tkr_texture sprite_texture(int kind) {
    uint8_t texels[TEXTURE_SIDE * TEXTURE_SIDE][4];
    for (int i = 0; i < TEXTURE_SIDE * TEXTURE_SIDE; i++) {
        for (int channel = 0; channel < 3; channel++)
            texels[i][channel] = (uint8_t)(255 * colors[kind].raw[channel]);
        texels[i][3] = (uint8_t)(100 + 20 * (i % TEXTURE_SIDE));
    }
    return tkr_texture_from_pixels(TEXTURE_SIDE, TEXTURE_SIDE, texels[0]);
}

// The objects fill a square, row by row. A quad is two units wide.
static size_t side_of(const struct workload *workload) {
    return (size_t)ceil(sqrt((double)workload->crowd.count));
}

static float view_height(const struct workload *workload) {
    return 2 * (float)side_of(workload) + 8;
}

static vec3s home_of(size_t index, size_t side) {
    const size_t row = index / side;
    return (vec3s){{(float)(2 * (index % side)) - (float)side, (float)(2 * row) - (float)side, 0}};
}

// Sprites go round in circles, and so overlap their neighbours.
static inline vec3s sprite_position(vec3s home, size_t index, int frame) {
    const float angle = 0.7F * (float)(index & 63) + 0.05F * (float)frame;
    return (vec3s){{home.x + cosf(angle), home.y + sinf(angle), 0}};
}

static vec3s camera_position(int frame) {
    return (vec3s){{sinf(0.05F * (float)frame), 0, 0}};
}

// ---- In raw GL

struct plain_flat {
    const struct workload *workload;
    struct plain_program program;
    GLuint vertex_array;
    GLuint textures[KIND_COUNT];
    struct plain_quad {
        vec3s home;
        int kind;
    } quads[];
};

static void *start_plain(const struct workload *workload) {
    const size_t count = workload->crowd.count;
    struct plain_flat *self = bench_allocate(1, sizeof *self + count * sizeof *self->quads);
    self->workload = workload;
    self->program = plain_program_new(vertex_shader, fragment_shader(workload));
    self->vertex_array = plain_geometry_new(tkr_geometry_quad(), "vertexTexCoord", 2);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        self->textures[kind] = tkr_texture_get_gl_name(sprite_texture(kind));
    for (size_t i = 0; i < count; i++)
        self->quads[i] = (struct plain_quad){home_of(i, side_of(workload)), kind_of(i, 0)};
    return self;
}

static inline void draw_quad(const struct plain_flat *self, vec3s at) {
    const float model[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, at.x, at.y, 0, 1};
    glUniformMatrix4fv(self->program.model, 1, GL_FALSE, model);
    glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, NULL);
}

static void draw_tiles(const struct plain_flat *self) {
    for (size_t i = 0; i < self->workload->crowd.count; i++) {
        glUniform3fv(self->program.color, 1, colors[self->quads[i].kind].raw);
        draw_quad(self, self->quads[i].home);
    }
}

static void draw_sprites(const struct plain_flat *self, int frame) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glActiveTexture(GL_TEXTURE0);
    for (size_t i = 0; i < self->workload->crowd.count; i++) {
        if (i == 0 || self->quads[i].kind != self->quads[i - 1].kind)
            glBindTexture(GL_TEXTURE_2D, self->textures[self->quads[i].kind]);
        draw_quad(self, sprite_position(self->quads[i].home, i, frame));
    }
}

static double run_plain_frame(void *state, int frame) {
    struct plain_flat *self = state;
    const struct workload *workload = self->workload;
    for (int turn = 0; has(workload, IS_REPLACED) && turn < REPLACED_COUNT; turn++) {
        const size_t index = replaced_index(workload, frame, turn);
        self->quads[index].kind = kind_of(index, frame);
    }
    const float top = view_height(workload) / 2;
    const float right = top * bench_aspect();
    const mat4s view_proj = glms_translate(glms_ortho(-right, right, -top, top, -1, 1),
                                           glms_vec3_negate(camera_position(frame)));
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(self->vertex_array);
    glUseProgram(self->program.name);
    glUniformMatrix4fv(self->program.view_proj, 1, GL_FALSE, view_proj.raw[0]);
    if (has(workload, IS_SPRITE))
        draw_sprites(self, frame);
    else
        draw_tiles(self);
    return 0;
}

// ---- With Tukor

struct tukor_flat {
    const struct workload *workload;
    tkr_scene scene;
    tkr_camera camera;
    tkr_mesh meshes[KIND_COUNT];
    struct tukor_quad {
        vec3s home;
        tkr_object object;
    } quads[];
};

static tkr_mesh mesh_of_kind(const struct workload *workload, tkr_program program, int kind) {
    const tkr_material material = tkr_material_new(program);
    if (has(workload, IS_SPRITE)) {
        tkr_set(material, "colorTexture", sprite_texture(kind));
        tkr_material_set_pipeline(material, &(tkr_pipeline){.blend = TKR_BLEND_ALPHA});
    } else {
        tkr_set(material, "solidColor", colors[kind]);
    }
    return tkr_mesh_new(material, tkr_geometry_quad());
}

static void add_quad(struct tukor_flat *self, size_t index, int frame) {
    struct tukor_quad *quad = &self->quads[index];
    quad->home = home_of(index, side_of(self->workload));
    quad->object = tkr_object_new(self->scene, self->meshes[kind_of(index, frame)]);
    tkr_object_set_position(quad->object, quad->home);
}

static void *start_tukor(const struct workload *workload) {
    const size_t count = workload->crowd.count;
    const tkr_program program = tkr_program_from_text(vertex_shader, fragment_shader(workload));
    struct tukor_flat *self = bench_allocate(1, sizeof *self + count * sizeof *self->quads);
    self->workload = workload;
    self->scene = tkr_scene_new();
    self->camera = tkr_camera_orthographic(view_height(workload), -1, 1);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        self->meshes[kind] = mesh_of_kind(workload, program, kind);
    for (size_t i = 0; i < count; i++)
        add_quad(self, i, 0);
    return self;
}

static double run_tukor_frame(void *state, int frame) {
    struct tukor_flat *self = state;
    const struct workload *workload = self->workload;
    for (int turn = 0; has(workload, IS_REPLACED) && turn < REPLACED_COUNT; turn++) {
        const size_t index = replaced_index(workload, frame, turn);
        tkr_destroy(self->quads[index].object);
        add_quad(self, index, frame);
    }
    for (size_t i = 0; has(workload, IS_SPRITE) && i < workload->crowd.count; i++)
        tkr_object_set_position(self->quads[i].object,
                                sprite_position(self->quads[i].home, i, frame));
    tkr_camera_set_position(self->camera, camera_position(frame));
    tkr_draw(self->scene, self->camera);
    return 0;
}

static const struct side plain_flat = {start_plain, run_plain_frame};
static const struct side tukor_flat = {start_tukor, run_tukor_frame};
const struct pair flat_pair = {&plain_flat, &tukor_flat, .picture = DRAWS_THE_SAME};
