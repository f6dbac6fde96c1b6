// The usual mistakes, through the real driver's log to the message.
#include "driver.h"

#include <tukor/program.h>

#include "gpu/device/device.h"

#include <stdio.h>

struct mistake {
    const char *fragment;
    tkr_code code;
    const char *parts[3]; // of the message
};

static void expect_mistake(struct shader_request request, const struct mistake *mistake) {
    const struct shaders *shaders = load_for_driver(request);
    ck_assert(!shaders->failed);
    const GLuint program = link_texts(shaders, shaders->texts);
    if (program)
        tkr__shaders_warn_of_loose_inputs(shaders);
    glDeleteProgram(program);
    expect_message(__FILE__, __LINE__, program ? TKR_WARNING : TKR_ERROR, mistake->code,
                   mistake->parts[0], mistake->parts[1], mistake->parts[2], NULL);
    expect_silence();
}

static const struct {
    const char *vertex;
    struct mistake mistake;
} cases[] = {
    {"plain", {"error_line_5", TKR_CODE_SHADER_COMPILE, {"5.frag:5:", "missingName"}}},
    {"plain",
     {"error_after_line_directive",
      TKR_CODE_SHADER_COMPILE,
      {"directive.frag:100:", "line 6 of the file", "6 |   fragmentColor = vec4(missingName"}}},
    {"plain", {"error_no_main", TKR_CODE_SHADER_LINK, {"no_main.frag:0:", "no main function"}}},
    {"plain", {"binding_plain", TKR_CODE_SHADER_COMPILE, {"plain.frag:3:", "Remove the binding"}}},
    {"plain", {"array_of_arrays_plain", TKR_CODE_SHADER_COMPILE, {"plain.frag:3:", "one array"}}},
    {"plain", {"varying_mismatch", TKR_CODE_SHADER_LINK, {"plain.vert", "h.frag:3:", "texCoord"}}},
    {"both_stages_differ",
     {"both_stages_differ", TKR_CODE_STRUCT_MISMATCH, {"differ.vert", "differ.frag", "material"}}},
    {"plain_es", {"initialiser_es", TKR_CODE_SHADER_COMPILE, {"es.frag:4:", "tkr_set"}}},
    {"plain_es", {"no_precision_es", TKR_CODE_SHADER_COMPILE, {"es.frag:2:", "highp float;"}}},
    {"plain_es", {"int_to_float_es", TKR_CODE_SHADER_COMPILE, {"es.frag:6:", "2.0"}}},
    {"both_stages_precision_es",
     {"both_stages_precision_es", TKR_CODE_STRUCT_MISMATCH, {"es.vert", "material", "mediump"}}},
    {"both_stages_int_es",
     {"both_stages_int_es", TKR_CODE_STRUCT_MISMATCH, {"es.vert", "mode", "highp int;"}}},
};

START_TEST(the_faulty_cases_are_explained) {
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (strstr(cases[i].vertex, "_es") && !tkr__device.accepts_es_shaders)
            continue; // as 330 core, these are no mistakes
        char vertex[1024];
        char fragment[1024];
        snprintf(vertex, sizeof vertex, TEST_CASES "shaders/%s.vert", cases[i].vertex);
        snprintf(fragment, sizeof fragment, TEST_CASES "shaders/%s.frag",
                 cases[i].mistake.fragment);
        expect_mistake((struct shader_request){.paths = {vertex, fragment}}, &cases[i].mistake);
    }
}
END_TEST

// Each follows three lines of declarations.
static const struct mistake slips[] = {
    {"void main() {\n  float a = 1.0\n  color = vec4(a);\n}",
     TKR_CODE_SHADER_COMPILE,
     {"a.frag:6:", "semicolon", "5 |   float a = 1.0"}},
    {"void main() {\n  if (true) {\n}", TKR_CODE_SHADER_COMPILE, {"never closed", "a.frag:4:"}},
    {"void main() { color = tint; }", TKR_CODE_SHADER_COMPILE, {"mean \"material.tint\""}},
    {"void main() { colour = vec4(1); }", TKR_CODE_SHADER_COMPILE, {"mean \"color\""}},
    {"void main() { color = material.Tint; }", TKR_CODE_SHADER_COMPILE, {"mean \"tint\""}},
    {"void main() { color = normalise(color); }", TKR_CODE_SHADER_COMPILE, {"mean \"normalize\""}},
    {"void main() { color = lerp(color, color, 0.5); }", TKR_CODE_SHADER_COMPILE, {"called mix"}},
    {"void main() { float3 a; }", TKR_CODE_SHADER_COMPILE, {"no float3", "vec3"}},
    {"void main() { color = vec3(1); }", TKR_CODE_SHADER_COMPILE, {"matching types"}},
    {"void main() { color = vec4(vec2(1), 1); }", TKR_CODE_SHADER_COMPILE, {"add up"}},
    {"void main() { material.tint.x = 1.0; }", TKR_CODE_SHADER_COMPILE, {"cannot be written"}},
    {"void main() { gl_Position = color; }", TKR_CODE_SHADER_COMPILE, {"swapped"}},
    {"in int id;\n" EMPTY_MAIN, TKR_CODE_SHADER_COMPILE, {"a.frag:4:", "\"flat\""}},
    {"#define N 1\n#define N 2\n", TKR_CODE_SHADER_COMPILE, {"a.frag:5:", "#ifndef"}},
    {"#include \"lib.glsl\"\n" EMPTY_MAIN,
     TKR_CODE_SHADER_COMPILE,
     {"lib.glsl:2:", "included from a.frag:4"}},
    {"in vec2 texcoord; void main() { color = texcoord.xyxy; }",
     TKR_CODE_SHADER_LINK,
     {"a.vert and a.frag", "mean \"texCoord\""}},
    {"in vec4 texCoord; void main() { color = texCoord; }",
     TKR_CODE_SHADER_LINK,
     {"vec2 in a.vert, but vec4 in a.frag"}},
};

START_TEST(usual_slips_get_a_remedy) {
    write_text("lib.glsl", "\nint a = missing;\n");
    const char *head = CORE "out vec4 color;\nuniform struct { vec4 tint; } material;\n";
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        char fragment[512];
        snprintf(fragment, sizeof fragment, "%s%s", head, slips[i].fragment);
        const char *vertex = "out vec2 texCoord; void main() { texCoord = vec2(0); }";
        expect_mistake((struct shader_request){.texts = {vertex, fragment}}, &slips[i]);
    }
}
END_TEST

START_TEST(a_shader_past_a_limit_never_reaches_the_driver) {
    const char *huge = CORE "out vec4 o;\nuniform struct { vec4 a[100000000]; } material;\n"
                            "void main() { o = material.a[0]; }";
    write_text("a.frag", huge);
    const tkr_program program = tkr_program_load("tukor/failed.vert", "a.frag");
    expect_error(TKR_CODE_LIMIT, "a.frag:3:", "the limit is 1048576");
    ck_assert(!tkr_ok(program));

    const char *head = CORE "out vec4 o; uniform float u;\nvoid main() { o = vec4(";
    write_text("a.frag", nest(head, "u + ", 2000, "u); }", "", ""));
    ck_assert(tkr_program_reload(program));
    write_text("a.frag", nest(head, "u + ", 40000, "u); }", "", ""));
    ck_assert(!tkr_program_reload(program) && tkr_ok(program));
    expect_error(TKR_CODE_LIMIT, "a.frag:3:", "the limit is 16000");
    free_nested();
}
END_TEST

void add_mistake_tests(Suite *suite) {
    TCase *tests = add_driver_case(suite, "mistakes");
    tcase_add_test(tests, the_faulty_cases_are_explained);
    tcase_add_test(tests, usual_slips_get_a_remedy);
    tcase_add_test(tests, a_shader_past_a_limit_never_reaches_the_driver);
}
