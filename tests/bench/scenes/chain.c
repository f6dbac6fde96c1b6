// A spiral of cubes, each the child of the one before. From the root on, each link is turned and
// its world position is read. Then all are drawn.
#include "cubes.h"

static const vec3s link_offset = {{2.5F, 0.03F, 0}};
static const vec3s eye = {{0, 90, 120}};
static const vec3s target = {{0, 25, -40}};
static const tkr_lens lens = {.fov_y = 1, .z_near = 10, .z_far = 400};

// About y. A hundred links go round once.
static inline float link_angle(size_t index, int frame) {
    return 0.063F + 0.0001F * (float)((index + (size_t)frame) & 15);
}

// ---- In raw GL, with a running product

struct plain_chain {
    size_t count;
    struct plain_program program;
    GLuint vertex_array;
};

static void *start_plain(const struct workload *workload) {
    struct plain_chain *self = bench_allocate(1, sizeof *self);
    self->count = workload->crowd.count;
    self->program = plain_program_new(cube_vertex_shader, cube_fragment_shader(workload, 0));
    self->vertex_array = plain_geometry_new(tkr_geometry_cube(), "vertexNormal", 3);
    return self;
}

static double run_plain_frame(void *state, int frame) {
    const struct plain_chain *self = state;
    const mat4s view_proj =
        glms_mat4_mul(glms_perspective(lens.fov_y, bench_aspect(), lens.z_near, lens.z_far),
                      glms_lookat(eye, target, GLMS_YUP));
    glEnable(GL_DEPTH_TEST);
    glBindVertexArray(self->vertex_array);
    glUseProgram(self->program.name);
    glUniformMatrix4fv(self->program.view_proj, 1, GL_FALSE, view_proj.raw[0]);
    mat4s world = GLMS_MAT4_IDENTITY_INIT;
    double answer = 0;
    for (size_t i = 0; i < self->count; i++) {
        world = glms_rotate_y(glms_translate(world, link_offset), link_angle(i, frame));
        answer += glms_vec3_norm2(glms_vec3(world.col[3]));
        const vec3s color = cube_color(i, 0);
        plain_draw_cube(&self->program, world.raw[0], &color);
    }
    return answer;
}

// ---- With Tukor

struct tukor_chain {
    size_t count;
    tkr_scene scene;
    tkr_camera camera;
    tkr_object links[];
};

static void *start_tukor(const struct workload *workload) {
    const size_t count = workload->crowd.count;
    const tkr_program program = cube_program_new(workload, 0);
    struct tukor_chain *self = bench_allocate(1, sizeof *self + count * sizeof *self->links);
    self->count = count;
    self->scene = tkr_scene_new();
    self->camera = tkr_camera_perspective(lens.fov_y, lens.z_near, lens.z_far);
    tkr_camera_look_at(self->camera, eye, target);
    for (size_t i = 0; i < count; i++) {
        self->links[i] =
            colored_object_new(self->scene, program, tkr_geometry_cube(), cube_color(i, 0)).object;
        tkr_object_set_position(self->links[i], link_offset);
        if (i > 0)
            tkr_object_set_parent(self->links[i], self->links[i - 1]);
    }
    return self;
}

static double run_tukor_frame(void *state, int frame) {
    const struct tukor_chain *self = state;
    double answer = 0;
    for (size_t i = 0; i < self->count; i++) {
        tkr_object_set_euler(self->links[i], 0, 0, link_angle(i, frame));
        answer += glms_vec3_norm2(tkr_object_get_world_position(self->links[i]));
    }
    tkr_draw(self->scene, self->camera);
    return answer;
}

static const struct side plain_chain = {start_plain, run_plain_frame};
static const struct side tukor_chain = {start_tukor, run_tukor_frame};

// The two round differently, and a chain adds the differences up.
const struct pair chain_pair = {&plain_chain, &tukor_chain, 1e-3, DRAWS_THE_SAME};
