// The baseline, in raw GL and cglm. Each character remembers its key in each clip, and all channels
// of a clip share that. Rotations are blended by the cheap normalised line and not by slerp. There
// is one upload of bones and one draw for each character, and nothing is checked or culled.
#include "character.h"

#include <stdlib.h>

struct walker {
    struct member member;
    float times[CLIP_COUNT];
    int keys[CLIP_COUNT];
};

struct by_hand {
    const struct character *character;
    size_t count;
    bool walks;
    struct walker *walkers;
    tkr_camera camera;
    GLuint program, array;
    GLint view_proj, model, bones;
};

struct local {
    versors rotation;
    vec3s position, scale;
};

static void attach(GLuint location, GLint size, const void *values) {
    bench_bind_new_buffer(GL_ARRAY_BUFFER, values, VERTEX_COUNT * (size_t)size * sizeof(float));
    glVertexAttribPointer(location, size, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(location);
}

struct by_hand *by_hand_new(size_t count, bool walks) {
    struct by_hand *self = bench_allocate(1, sizeof *self);
    *self = (struct by_hand){the_character(),
                             count,
                             walks,
                             bench_allocate(count, sizeof *self->walkers),
                             crowd_camera(count),
                             bench_program(skinning_shader, white_shader)};
    for (size_t i = 0; i < count; i++) {
        const struct member member = crowd_member(i, count);
        self->walkers[i] = (struct walker){member, {member.start, member.start}};
    }
    self->view_proj = glGetUniformLocation(self->program, "camera.viewProjMatrix");
    self->model = glGetUniformLocation(self->program, "gameObject.modelMatrix");
    self->bones = glGetUniformLocation(self->program, "gameObject.bones[0]");
    glGenVertexArrays(1, &self->array);
    glBindVertexArray(self->array);
    attach(0, 3, self->character->positions);
    attach(1, 4, self->character->joints);
    attach(2, 4, self->character->weights);
    bench_bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER, self->character->indices,
                          sizeof self->character->indices);
    glBindVertexArray(0);
    return self;
}

void by_hand_free(struct by_hand *self) {
    glDeleteVertexArrays(1, &self->array);
    glDeleteProgram(self->program);
    free(self->walkers);
    free(self);
}

// ---- Posing

// Returns the share of the way to the next key.
static float advance(const struct character_clip *clip, float seconds, float *time, int *key) {
    *time += seconds;
    if (*time >= clip->times[clip->key_count - 1]) {
        *time = fmodf(*time, clip->times[clip->key_count - 1]);
        *key = 0;
    }
    while (clip->times[*key + 1] <= *time)
        ++*key;
    return (*time - clip->times[*key]) / (clip->times[*key + 1] - clip->times[*key]);
}

static inline struct local key_of(const struct joint_keys *keys, int key) {
    const float *rotation = keys->rotations[key];
    const float *position = keys->positions[key];
    const float *scale = keys->scales[key];
    return (struct local){{{rotation[0], rotation[1], rotation[2], rotation[3]}},
                          {{position[0], position[1], position[2]}},
                          {{scale[0], scale[1], scale[2]}}};
}

static inline struct local mix(struct local from, struct local to, float share) {
    struct local mixed;
    glm_quat_nlerp(from.rotation.raw, to.rotation.raw, share, mixed.rotation.raw);
    glm_vec3_lerp(from.position.raw, to.position.raw, share, mixed.position.raw);
    glm_vec3_lerp(from.scale.raw, to.scale.raw, share, mixed.scale.raw);
    return mixed;
}

static void pose(const struct character *character, struct walker *walker, float seconds,
                 mat4 *inverse_binds, mat4 bones[JOINT_COUNT]) {
    float shares[CLIP_COUNT];
    for (int i = 0; i < CLIP_COUNT; i++)
        shares[i] = advance(&character->clips[i], seconds, &walker->times[i], &walker->keys[i]);
    mat4 worlds[JOINT_COUNT];
    for (int joint = 0; joint < JOINT_COUNT; joint++) {
        struct local samples[CLIP_COUNT];
        for (int i = 0; i < CLIP_COUNT; i++) {
            const struct joint_keys *keys = &character->clips[i].joints[joint];
            samples[i] =
                mix(key_of(keys, walker->keys[i]), key_of(keys, walker->keys[i] + 1), shares[i]);
        }
        struct local local = mix(samples[0], samples[1], walker->member.weight);
        mat4 matrix;
        glm_quat_mat4(local.rotation.raw, matrix);
        glm_scale(matrix, local.scale.raw);
        glm_vec3_copy(local.position.raw, matrix[3]);
        if (joint == 0)
            glm_mat4_copy(matrix, worlds[0]);
        else
            glm_mul(worlds[character->parents[joint]], matrix, worlds[joint]);
        glm_mul(worlds[joint], inverse_binds[joint], bones[joint]);
    }
}

void by_hand_draw(void *state, int frame) {
    struct by_hand *self = state;
    mat4 inverse_binds[JOINT_COUNT];
    for (int joint = 0; joint < JOINT_COUNT; joint++)
        glm_translate_make(inverse_binds[joint],
                           glms_vec3_negate(self->character->origins[joint]).raw);
    const mat4s view_proj = tkr_camera_get_matrix(self->camera, TKR_CAMERA_VIEW_PROJ);
    const float seconds = tkr_get_time_step();
    glUseProgram(self->program);
    glBindVertexArray(self->array);
    glEnable(GL_DEPTH_TEST);
    glUniformMatrix4fv(self->view_proj, 1, GL_FALSE, view_proj.raw[0]);
    for (struct walker *walker = self->walkers; walker < self->walkers + self->count; walker++) {
        mat4 bones[JOINT_COUNT];
        pose(self->character, walker, seconds, inverse_binds, bones);
        mat4s model = glms_translate_make(walker->member.place);
        model.m30 += self->walks ? walked(frame) : 0;
        glUniformMatrix4fv(self->model, 1, GL_FALSE, model.raw[0]);
        glUniformMatrix4fv(self->bones, JOINT_COUNT, GL_FALSE, bones[0][0]);
        glDrawElements(GL_TRIANGLES, INDEX_COUNT, GL_UNSIGNED_INT, NULL);
    }
    glBindVertexArray(0);
}
