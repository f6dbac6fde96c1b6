// What Tukor reads in a shader, against what the driver finds there.
#include "driver.h"

#include "gpu/device/device.h"

#include <tukor/tukor.h>

#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

const struct shaders *load_for_driver(struct shader_request request) {
    request.is_es = tkr__device.is_es;
    request.accepts_es = tkr__device.accepts_es_shaders;
    return load_request(request);
}

GLuint link_texts(const struct shaders *shaders, char *const texts[STAGE_COUNT]) {
    static const GLenum kinds[] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER};
    const GLuint program = glCreateProgram();
    char log[4096];
    GLint ok = GL_TRUE;
    for (enum stage stage = 0; ok && stage < PAIR_COUNT; stage++) {
        const GLuint shader = glCreateShader(kinds[stage]);
        const char *text = texts[stage];
        glShaderSource(shader, 1, &text, NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        glAttachShader(program, shader);
        glDeleteShader(shader);
        if (!ok)
            tkr__shaders_report_compile(shaders, stage, log);
    }
    if (ok) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &ok);
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        if (!ok)
            tkr__shaders_report_link(shaders, log);
    }
    if (!ok)
        glDeleteProgram(program);
    return ok ? program : 0;
}

TCase *add_driver_case(Suite *suite, const char *name) {
    TCase *tests = add_gl_case(suite, name);
    tcase_add_checked_fixture(tests, NULL, free_pair);
    return tests;
}

static void assert_declared(const struct shaders *shaders, const char *name, GLenum type,
                            GLint length) {
    ARRAY_EACH (const struct declared_uniform, uniform, &shaders->uniforms) {
        char full[256];
        char in_block[512];
        snprintf(full, sizeof full, "%s%s", uniform->name, uniform->is_array ? "[0]" : "");
        snprintf(in_block, sizeof in_block, "%s.%s", uniform->block ? uniform->block : "", full);
        if (strcmp(name, full) == 0 || strcmp(name, in_block) == 0) {
            ck_assert_uint_eq(uniform->type->code, type);
            ck_assert_int_ge(uniform->length, length);
            return;
        }
    }
    ck_assert_msg(strncmp(name, "gl_", 3) == 0, "%s is not in: %s", name, list_uniforms(shaders));
}

// False if the case does not link on this driver.
static bool check_case(const char *file) {
    char vertex[1024];
    char fragment[1024];
    snprintf(fragment, sizeof fragment, TEST_CASES "shaders/%s", file);
    snprintf(vertex, sizeof vertex, "%.*svert", (int)strlen(fragment) - 4, fragment);
    if (access(vertex, F_OK) != 0)
        snprintf(vertex, sizeof vertex, TEST_CASES "shaders/plain%s.vert",
                 strstr(file, "_es.") ? "_es" : "");
    const struct shaders *shaders =
        load_for_driver((struct shader_request){.paths = {vertex, fragment}});
    const GLuint program = shaders->failed ? 0 : link_texts(shaders, shaders->texts);
    ck_assert_uint_eq(message_count(), program ? 0 : 1);
    discard_messages();
    if (!program)
        return false;

    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) {
        char name[256];
        GLint length = 0;
        GLenum type = 0;
        glGetActiveUniform(program, i, sizeof name, NULL, &length, &type, name);
        assert_declared(shaders, name, type, length);
    }
    glDeleteProgram(program);
    return true;
}

START_TEST(every_active_uniform_was_foreseen) {
    DIR *folder = opendir(TEST_CASES "shaders");
    ck_assert_ptr_nonnull(folder);
    size_t linked = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        linked += strstr(entry->d_name, ".frag") && check_case(entry->d_name);
    closedir(folder);
    ck_assert_uint_ge(linked, 30);
}
END_TEST

#define SHARED "uniform struct { int mode; vec4 tint; sampler2D picture; } material;\n"
#define VERTEX "void main() { gl_Position = material.tint * float(material.mode); }"
#define FRAGMENT "out vec4 color; void main() { color = texture(material.picture, vec2(0)); }"

static const char *const mixed_pairs[][STAGE_COUNT] = {
    {CORE SHARED VERTEX, ES "precision mediump float;\n" SHARED FRAGMENT},
    {ES SHARED VERTEX, CORE SHARED FRAGMENT},
    {ES SHARED VERTEX, SHARED FRAGMENT},
    {CORE SHARED VERTEX,
     CORE "#ifdef GL_EXT_none\nint a;\n#endif\nuniform sampler3D volume;\n" SHARED FRAGMENT},
};

START_TEST(mixed_dialects_link) {
    const struct shaders *shaders = load_for_driver((struct shader_request){
        .texts = {mixed_pairs[_i][STAGE_VERTEX], mixed_pairs[_i][STAGE_FRAGMENT]},
    });
    const GLuint program = link_texts(shaders, shaders->texts);
    expect_silence();
    ck_assert_int_ge(glGetUniformLocation(program, "material.tint"), 0);
    glDeleteProgram(program);
}
END_TEST

START_TEST(a_matrix_initialiser_is_kept_under_row_vectors) {
    if (tkr__device.is_es)
        return; // GLSL ES has no uniform initialisers
    const tkr_program program = tkr_program_from_text(
        CORE "in vec4 vertexPosition; void main() { gl_Position = vertexPosition; }",
        CORE "#pragma tukor row_vectors\nuniform mat2 m = mat2(1, 0.2, 0.6, 1);\n"
             "out vec4 color; void main() { color = vec4(m[0], m[1]); }");
    tkr_frame();
    tkr_draw(tkr_mesh_new(tkr_material_new(program), tkr_geometry_quad()));
    assert_pixel(SCREEN_SIZE / 2, SCREEN_SIZE / 2, 255, 51, 153, 255);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tests = add_driver_case(suite, "driver");
    tcase_add_test(tests, every_active_uniform_was_foreseen);
    ADD_TABLE_TEST(tests, mixed_dialects_link, mixed_pairs);
    tcase_add_test(tests, a_matrix_initialiser_is_kept_under_row_vectors);
    add_mistake_tests(suite);
    add_instancing_tests(suite);
}
