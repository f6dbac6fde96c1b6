// Draws with raw GL shaders, and lists the test cases of this folder.
#include "gpu/harness.h"

#include "base/hash.h"
#include "gpu/geometry/geometry.h"
#include "gpu/target/target.h"
#include "gpu/texture/texture.h"

#include <math.h>
#include <stdio.h>

enum {
    PROGRAM_LIMIT = 64,
    INPUT_LIMIT = 16,
    UNIT = 3, // any but the first, which is bound by default
};

const uint8_t corner_pixels[16] = {255, 0, 0,   255, 0,   255, 0, 255,
                                   0,   0, 255, 255, 255, 255, 0, 255};
const float covering_triangle[9] = {-1, -1, 0, 3, -1, 0, -1, 3, 0};

static struct {
    uint64_t source_hash;
    GLuint name;
} programs[PROGRAM_LIMIT];
static size_t program_count;

static GLuint spoiling_buffer;
static GLuint spoiling_sampler;

// ---- Programs

static void attach_shader(GLuint program, GLenum stage, const char *body) {
    const char *parts[] = {
        tkr_gl_is_es() ? "#version 300 es\n" : "#version 330 core\n",
        "precision highp float; precision highp int;\n",
        body,
    };
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    char log[2048] = "";
    GLint compiled = 0;
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    ck_assert_msg(compiled, "%s\n%s", body, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint use_shaders(const char *vertex, const char *fragment) {
    const uint64_t hash = tkr__hash_string(tkr__hash_string(HASH_INITIAL_STATE, vertex), fragment);
    size_t i = 0;
    while (i < program_count && programs[i].source_hash != hash)
        i++;
    if (i == program_count) {
        ck_assert_uint_lt(program_count++, PROGRAM_LIMIT);
        programs[i].source_hash = hash;
        programs[i].name = glCreateProgram();
        attach_shader(programs[i].name, GL_VERTEX_SHADER, vertex);
        attach_shader(programs[i].name, GL_FRAGMENT_SHADER, fragment);
        glLinkProgram(programs[i].name);
    }
    glUseProgram(programs[i].name);
    assert_no_gl_error();
    return programs[i].name;
}

void use_attribute_shader(const char *inputs, const char *expression) {
    char vertex[1024];
    snprintf(vertex, sizeof vertex,
             "in vec4 vertexPosition; %s; out vec4 shown;\n"
             "void main() { gl_Position = vertexPosition; shown = %s; }",
             inputs, expression);
    use_shaders(vertex, "in vec4 shown; out vec4 color; void main() { color = shown; }");
}

void delete_shaders(void) {
    if (!tkr_is_open())
        return;
    glUseProgram(0);
    while (program_count > 0)
        glDeleteProgram(programs[--program_count].name);
    glDeleteBuffers(1, &spoiling_buffer);
    glDeleteSamplers(1, &spoiling_sampler);
    spoiling_buffer = 0;
    spoiling_sampler = 0;
}

// ---- Drawing

void draw(tkr_geometry handle) {
    GLint program = 0;
    GLint count = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glGetProgramiv(program, GL_ACTIVE_ATTRIBUTES, &count);
    char names[INPUT_LIMIT][64];
    struct vertex_input items[INPUT_LIMIT];
    for (GLint i = 0; i < count; i++) {
        GLint length = 0;
        GLenum type = 0;
        glGetActiveAttrib(program, i, sizeof *names, NULL, &length, &type, names[i]);
        items[i] = (struct vertex_input){names[i], glGetAttribLocation(program, names[i]),
                                         tkr__type_by_code(type)};
    }

    int width = 0;
    int height = 0;
    tkr__target_begin_draw(&width, &height);
    struct geometry *geometry = tkr__geometry_resolve(handle);
    const struct vertex_inputs inputs = {program, "test.vert", items, count};
    if (geometry && tkr__geometry_bind(geometry, &inputs))
        tkr__geometry_draw(geometry);
    glBindVertexArray(0);
    tkr__texture_end_draws();
    assert_no_gl_error();
}

void paint(tkr_geometry geometry, vec4s color, float depth) {
    const GLuint program =
        use_shaders("in vec4 vertexPosition; uniform float depth; void main() {\n"
                    "  gl_Position = vec4(vertexPosition.xy, depth * 2. - 1., 1);\n"
                    "  gl_PointSize = 5.; }",
                    "uniform vec4 paint; out vec4 color; void main() { color = paint; }");
    glUniform4fv(glGetUniformLocation(program, "paint"), 1, color.raw);
    glUniform1f(glGetUniformLocation(program, "depth"), depth);
    draw(geometry);
}

static bool draw_sampling(tkr_geometry geometry, const char *sampler, tkr_texture handle,
                          const char *expression, vec4s at) {
    char fragment[1024];
    snprintf(fragment, sizeof fragment,
             "uniform highp %s t; uniform vec4 at; in vec2 uv; out vec4 color;\n"
             "void main() { color = vec4(%s); }",
             sampler, expression);
    const GLuint program =
        use_shaders("in vec4 vertexPosition; in vec2 vertexTexCoord; out vec2 uv;\n"
                    "void main() { gl_Position = vertexPosition; uv = vertexTexCoord; }",
                    fragment);
    glUniform1i(glGetUniformLocation(program, "t"), UNIT);
    glUniform4fv(glGetUniformLocation(program, "at"), 1, at.raw);
    struct texture *texture = handle.id ? tkr__texture_resolve(handle) : NULL;
    const bool is_bound = tkr__texture_bind(texture, tkr__type_by_name(sampler), UNIT);
    if (is_bound)
        draw(geometry);
    return is_bound;
}

bool draw_textured(tkr_geometry geometry, tkr_texture texture) {
    return draw_sampling(geometry, "sampler2D", texture, "texture(t, uv)", BLACK);
}

vec4s sample_as(const char *sampler, tkr_texture texture, const char *expression, vec4s at) {
    const tkr_target probe = tkr_target_new(&(tkr_target_desc){
        .width = 1, .height = 1, .colors = {TKR_FORMAT_RGBA32F}, .depth = TKR_FORMAT_NONE});
    tkr_target_begin(probe);
    ck_assert(draw_sampling(tkr_geometry_fullscreen(), sampler, texture, expression, at));
    const vec4s color = color_at(0, 0);
    tkr_target_end();
    tkr_destroy(probe);
    return color;
}

vec4s sample_2d(tkr_texture texture, float u, float v) {
    return sample_as("sampler2D", texture, "textureLod(t, at.xy, at.w)", VEC4(u, v, 0, 0));
}

vec4s sample_cube(tkr_texture texture, float x, float y, float z) {
    return sample_as("samplerCube", texture, "textureLod(t, at.xyz, at.w)", VEC4(x, y, z, 0));
}

vec4s color_at(int x, int y) {
    vec4s color;
    ck_assert(tkr_read_floats(x, y, 1, 1, color.raw));
    return color;
}

void assert_color_at(const char *file, int line, vec4s actual, vec4s expected, float tolerance) {
    for (int i = 0; i < 4; i++)
        ck_assert_msg(fabsf(actual.raw[i] - expected.raw[i]) <= tolerance,
                      "%s:%d: got (%g, %g, %g, %g), not (%g, %g, %g, %g)", file, line, actual.x,
                      actual.y, actual.z, actual.w, expected.x, expected.y, expected.z, expected.w);
}

// ---- What raw GL may leave behind

void spoil_transfers(void) {
    static const GLenum offsets[] = {
        GL_UNPACK_ROW_LENGTH,  GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT,
        GL_UNPACK_SKIP_IMAGES, GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_ROWS,     GL_PACK_SKIP_PIXELS};
    for (size_t i = 0; i < COUNT_OF(offsets); i++)
        glPixelStorei(offsets[i], 7);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_PACK_ALIGNMENT, 8);
    if (!tkr_gl_is_es()) {
        glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
        glPixelStorei(GL_PACK_SWAP_BYTES, GL_TRUE);
    }
    glGenBuffers(1, &spoiling_buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, spoiling_buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, spoiling_buffer);

    glGenSamplers(1, &spoiling_sampler);
    glSamplerParameteri(spoiling_sampler, GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT);
    glBindSampler(UNIT, spoiling_sampler);
    glActiveTexture(GL_TEXTURE7);
}

void block_writes(void) {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    glStencilMask(0);
    glScissor(0, 0, 1, 1);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_RASTERIZER_DISCARD);
}

void unblock_writes(void) {
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMask(~0U);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_RASTERIZER_DISCARD);
}

void add_tests(Suite *suite) {
    static const struct {
        const char *name;
        void (*add)(TCase *tests);
    } cases[] = {
        {"textures", add_texture_tests},  {"files", add_file_tests},
        {"geometry", add_geometry_tests}, {"attributes", add_attribute_tests},
        {"shapes", add_shape_tests},      {"targets", add_target_tests},
        {"passes", add_pass_tests},       {"memory", add_memory_tests},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TCase *tests = add_gl_case(suite, cases[i].name);
        tcase_add_checked_fixture(tests, NULL, delete_shaders);
        cases[i].add(tests);
    }
    add_program_tests(suite);
    add_stage_tests(suite);
    add_timer_tests(suite);
    add_variant_tests(suite);
}
