// A struct member that the driver does not list behaves as it does on Mesa.
#include "support/drawn.h"

START_TEST(a_hidden_member_can_be_set_and_read) {
    write_text("a.vert", FILLING_VERTEX);
    write_text("a.frag",
               FRAGMENT("uniform struct { float before; vec3 color; mat4 after[2]; } material;",
                        "vec4(material.color, 1)"));
    const tkr_material material = tkr_material_new(tkr_program_load("a.vert", "a.frag"));
    ck_assert(tkr_set(material, "before", 0.25));
    ck_assert(tkr_set(material, "color", 0, 1, 0));
    assert_drawn(tkr_mesh_new(material, tkr_geometry_quad()), 0, 255, 0, 255);
    ck_assert_float_eq(tkr_get_float(material, "before"), 0.25F);
}
END_TEST

static void attach(GLuint program, GLenum stage, const char *source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

START_TEST(the_mock_hides_the_unused_member) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER,
           "#version 300 es\nuniform struct { vec4 unused; vec4 used; } thing;\n"
           "void main() { gl_Position = thing.used; }");
    attach(program, GL_FRAGMENT_SHADER, "#version 300 es\nvoid main() {}");
    glLinkProgram(program);
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    ck_assert_int_eq(count, 1);
    ck_assert_int_eq(glGetUniformLocation(program, "thing.unused"), -1);
    ck_assert_int_ge(glGetUniformLocation(program, "thing.used"), 0);
    glDeleteProgram(program);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "terse driver");
    tcase_add_test(tests, the_mock_hides_the_unused_member);
    tcase_add_test(tests, a_hidden_member_can_be_set_and_read);
}
