// Makes the character: a spine with five chains of six joints each.
#include "character.h"

const char *const skinning_shader =
    "#version 330 core\n"
    "layout(location = 0) in vec4 vertexPosition;\n"
    "layout(location = 1) in vec4 blendIndices;\n"
    "layout(location = 2) in vec4 blendWeights;\n"
    "uniform struct { mat4 modelMatrix; mat4 bones[32]; } gameObject;\n"
    "uniform struct { mat4 viewProjMatrix; } camera;\n"
    "void main() {\n"
    "    mat4 skin = blendWeights.x * gameObject.bones[int(blendIndices.x)]\n"
    "              + blendWeights.y * gameObject.bones[int(blendIndices.y)]\n"
    "              + blendWeights.z * gameObject.bones[int(blendIndices.z)]\n"
    "              + blendWeights.w * gameObject.bones[int(blendIndices.w)];\n"
    "    gl_Position = camera.viewProjMatrix * gameObject.modelMatrix * skin * vertexPosition;\n"
    "}\n";

const char *const white_shader = "#version 330 core\n"
                                 "out vec4 color;\n"
                                 "void main() { color = vec4(1); }\n";

static void add_joint(struct character *self, int joint) {
    const int chain = (joint + 4) / 6; // the spine is chain 0
    const float angle = 1.2F * (float)chain;
    const int parent = chain > 0 && (joint - 2) % 6 == 0 ? 1 : joint - 1;
    self->parents[joint] = parent;
    self->offsets[joint] =
        chain > 0 ? (vec3s){{0.12F * cosf(angle), 0.12F * sinf(angle)}} : (vec3s){{0, 0.5F}};
    self->origins[joint] =
        glms_vec3_add(self->offsets[joint], joint > 0 ? self->origins[parent] : GLMS_VEC3_ZERO);
}

static void add_square(struct character *self, int joint) {
    static const uint32_t corners[] = {0, 1, 3, 0, 3, 2};
    for (int i = 0; i < 6; i++)
        self->indices[6 * joint + i] = 4 * (uint32_t)joint + corners[i];
    for (int i = 0; i < 4; i++) {
        const int vertex = 4 * joint + i;
        self->positions[vertex][0] = self->origins[joint].x + (i % 2 ? 0.08F : -0.08F);
        self->positions[vertex][1] = self->origins[joint].y + (i / 2 ? 0.08F : -0.08F);
        self->joints[vertex][0] = (float)joint;
        self->joints[vertex][1] = (float)(joint > 0 ? self->parents[joint] : 0);
        self->weights[vertex][0] = 0.75F;
        self->weights[vertex][1] = 0.25F;
    }
}

static void add_keys(struct character *self, struct character_clip *clip, int joint) {
    struct joint_keys *keys = &clip->joints[joint];
    for (int key = 0; key < clip->key_count; key++) {
        const float phase = 2 * GLM_PIf * (float)key / (float)(clip->key_count - 1);
        const float wave = sinf(phase + (float)(joint * clip->key_count));
        const versors turn = glms_quatv(0.4F * wave, (vec3s){{0.3F, (float)(joint % 3), 1}});
        clip->times[key] = (float)key / 30;
        for (int i = 0; i < 4; i++)
            keys->rotations[key][i] = turn.raw[i];
        for (int i = 0; i < 3; i++) {
            keys->positions[key][i] = self->offsets[joint].raw[i] * (1 + 0.1F * wave);
            keys->scales[key][i] = 1 + 0.02F * wave;
        }
    }
}

const struct character *the_character(void) {
    static struct character self = {.clips = {{31}, {MOST_KEYS}}};
    for (int joint = 0; joint < JOINT_COUNT; joint++) {
        add_joint(&self, joint);
        add_square(&self, joint);
        for (int clip = 0; clip < CLIP_COUNT; clip++)
            add_keys(&self, &self.clips[clip], joint);
    }
    return &self;
}

static size_t side_of(size_t count) {
    return (size_t)ceil(sqrt((double)count));
}

// They are made in a shuffled order.
struct member crowd_member(size_t index, size_t count) {
    const size_t side = side_of(count);
    const size_t cell = index * 7919 % count;
    const size_t row = cell / side;
    const float middle = (float)side / 2;
    return (struct member){{{2 * ((float)(cell % side) - middle), 2 * ((float)row - middle)}},
                           (float)(index * 37 % 1000) / 1000,
                           0.1F + 0.8F * (float)(index * 53 % 100) / 100};
}

tkr_camera crowd_camera(size_t count) {
    return tkr_camera_orthographic(2 * (float)side_of(count) + 12, -10, 10);
}
