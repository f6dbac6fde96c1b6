// The same crowd with Tukor: spawn, play, update and draw.
#include "character.h"

#include <stdio.h>
#include <stdlib.h>

struct spawned {
    tkr_object root;
    vec3s place;
};

struct with_tukor {
    tkr_scene scene;
    tkr_camera camera;
    size_t walker_count;
    struct spawned *copies;
};

static const char *const clip_names[CLIP_COUNT] = {"walk", "wave"};
static char joint_names[JOINT_COUNT][16];

static void add_clip(tkr_model model, const char *name, const struct character_clip *clip) {
    tkr_channel channels[JOINT_COUNT][3];
    const size_t count = (size_t)clip->key_count;
    for (int i = 0; i < JOINT_COUNT; i++) {
        const struct joint_keys *keys = &clip->joints[i];
        const char *joint = joint_names[i];
        channels[i][0] =
            (tkr_channel){joint, TKR_CHANNEL_POSITION, count, clip->times, *keys->positions};
        channels[i][1] =
            (tkr_channel){joint, TKR_CHANNEL_ROTATION, count, clip->times, *keys->rotations};
        channels[i][2] = (tkr_channel){joint, TKR_CHANNEL_SCALE, count, clip->times, *keys->scales};
    }
    tkr_model_add_clip(model, name, channels[0], 3 * JOINT_COUNT);
}

static tkr_model make_model(tkr_material material) {
    const struct character *character = the_character();
    tkr_joint_desc joints[JOINT_COUNT];
    for (int i = 0; i < JOINT_COUNT; i++) {
        snprintf(joint_names[i], sizeof joint_names[i], "joint %d", i);
        joints[i] = (tkr_joint_desc){joint_names[i], i ? joint_names[character->parents[i]] : NULL,
                                     character->offsets[i]};
    }
    const tkr_geometry geometry = tkr_geometry_new(&(tkr_geometry_desc){
        .vertex_count = VERTEX_COUNT,
        .index_count = INDEX_COUNT,
        .indices = character->indices,
        .attributes = {{"vertexPosition", 3, character->positions},
                       {"blendIndices", 4, character->joints},
                       {"blendWeights", 4, character->weights}},
    });
    const tkr_model model = tkr_model_new(
        &(tkr_model_desc){joints, JOINT_COUNT, &(tkr_mesh_desc){material, geometry}, 1});
    for (int i = 0; i < CLIP_COUNT; i++)
        add_clip(model, clip_names[i], &character->clips[i]);
    return model;
}

struct with_tukor *with_tukor_new(size_t count, bool walks, enum shading shading) {
    const tkr_model model = make_model(tkr_material_new(
        shading == OWN_SHADERS ? tkr_program_from_text(skinning_shader, white_shader)
                               : tkr_program_load("tukor/lit.vert", "tukor/vertex_color.frag")));
    struct with_tukor *self = bench_allocate(1, sizeof *self);
    *self = (struct with_tukor){tkr_scene_new(), crowd_camera(count), walks ? count : 0,
                                bench_allocate(count, sizeof *self->copies)};
    for (size_t i = 0; i < count; i++) {
        const struct member member = crowd_member(i, count);
        const tkr_object root = tkr_model_spawn(model, self->scene);
        tkr_object_set_position(root, member.place);
        tkr_animation_set_weight(root, clip_names[0], 1 - member.weight);
        tkr_animation_set_weight(root, clip_names[1], member.weight);
        tkr_animation_set_time(root, member.start);
        self->copies[i] = (struct spawned){root, member.place};
    }
    return self;
}

void with_tukor_draw(void *state, int frame) {
    const struct with_tukor *self = state;
    const vec3s way = {{walked(frame)}};
    for (size_t i = 0; i < self->walker_count; i++)
        tkr_object_set_position(self->copies[i].root, glms_vec3_add(self->copies[i].place, way));
    tkr_scene_update(self->scene);
    tkr_draw(self->scene, self->camera);
}

void with_tukor_free(struct with_tukor *self) {
    tkr_destroy(self->scene);
    free(self->copies);
    free(self);
}
