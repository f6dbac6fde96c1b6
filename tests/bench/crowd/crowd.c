// The crowd that every contender draws, and how it moves.
#include "crowd.h"

static const float spacing = 4;

static size_t next_random(uint64_t *state, size_t limit) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (size_t)(*state >> 33) % limit;
}

struct crowd crowd_new(size_t count, enum motion motion) {
    const size_t side = (size_t)ceil(cbrt((double)count));
    const struct crowd crowd = {motion, count, bench_allocate(count, sizeof(struct cube)),
                                spacing * (float)side};
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        const size_t cell[] = {i % side, i / side % side, i / side / side};
        struct cube cube = {.phase = (float)next_random(&seed, 628) / 100,
                            .color = (int)next_random(&seed, COLOR_COUNT)};
        for (int axis = 0; axis < 3; axis++)
            cube.home.raw[axis] = spacing * (float)cell[axis] - crowd.width / 2;
        const size_t other = next_random(&seed, i + 1);
        crowd.cubes[i] = crowd.cubes[other];
        crowd.cubes[other] = cube;
    }
    return crowd;
}

vec3s crowd_color(int color) {
    const int row = color / 4;
    return (vec3s){{0.25F * (float)(color % 4 + 1), 0.25F * (float)(row + 1), 0.6F}};
}

vec3s crowd_eye(const struct crowd *crowd, int frame) {
    const float angle = crowd->motion == STILL ? 0.01F * (float)frame : 0.5F;
    return glms_vec3_scale((vec3s){{sinf(angle), 0.3F, cosf(angle)}}, 1.9F * crowd->width);
}

tkr_lens crowd_lens(const struct crowd *crowd) {
    return (tkr_lens){.fov_y = glm_rad(60), .z_near = 1, .z_far = 4 * crowd->width};
}

mat4s crowd_view_proj(const struct crowd *crowd, int frame) {
    const tkr_lens lens = crowd_lens(crowd);
    return glms_mat4_mul(glms_perspective(lens.fov_y, bench_aspect(), lens.z_near, lens.z_far),
                         glms_lookat(crowd_eye(crowd, frame), GLMS_VEC3_ZERO, GLMS_YUP));
}

#define VERTEX_SHADER(object)                                                                \
    "#version 330 core\n"                                                                    \
    "layout(location = 0) in vec4 vertexPosition;\n"                                         \
    "layout(location = 1) in vec3 vertexNormal;\n" object                                    \
    "uniform struct { mat4 viewProjMatrix; } camera;\n"                                      \
    "out vec3 normal;\n"                                                                     \
    "void main() {\n"                                                                        \
    "    gl_Position = camera.viewProjMatrix * (gameObject.modelMatrix * vertexPosition);\n" \
    "    normal = (gameObject.modelMatrix * vec4(vertexNormal, 0)).xyz;\n"                   \
    "}\n"

#define FRAGMENT_SHADER(object, color)                                           \
    "#version 330 core\n"                                                        \
    "in vec3 normal;\n" object "uniform struct { vec3 solidColor; } material;\n" \
    "out vec4 fragmentColor;\n"                                                  \
    "void main() { fragmentColor = vec4(material.solidColor * " color ", 1); }\n"

#define PLAIN_OBJECT "uniform struct { mat4 modelMatrix; } gameObject;\n"
#define TINTED_OBJECT "uniform struct { mat4 modelMatrix; vec3 tint; } gameObject;\n"
#define LIT "(0.6 + 0.4 * dot(normal, vec3(0.48, 0.6, 0.64)))"
#define FACETED "(0.5 + 0.5 * abs(normal))"

const char *crowd_vertex_shader(enum motion motion) {
    return motion == TINTED ? VERTEX_SHADER(TINTED_OBJECT) : VERTEX_SHADER(PLAIN_OBJECT);
}

const char *crowd_fragment_shader(int program, enum motion motion) {
    if (motion == TINTED)
        return program == 0 ? FRAGMENT_SHADER(TINTED_OBJECT, "gameObject.tint * " LIT)
                            : FRAGMENT_SHADER(TINTED_OBJECT, "gameObject.tint * " FACETED);
    return program == 0 ? FRAGMENT_SHADER("", LIT) : FRAGMENT_SHADER("", FACETED);
}

const char *crowd_instanced_fragment_shader(int program, enum motion motion) {
    if (motion == TINTED)
        return program == 0 ? FRAGMENT_SHADER("flat in vec3 tint;\n", "tint * " LIT)
                            : FRAGMENT_SHADER("flat in vec3 tint;\n", "tint * " FACETED);
    return crowd_fragment_shader(program, motion);
}
