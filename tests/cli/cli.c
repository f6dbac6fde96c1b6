// The command's conventions, and its smaller subcommands.
#include "cli/shell.h"

#include <tukor/texture.h>

#include <string.h>

// Told to hide an extension, Mesa may complain on the standard output.
#define INTO_PYTHON "| sed '/^Warning: extension/d' | \"$PYTHON\" -c "

START_TEST(it_keeps_the_conventions) {
    assert_run("tukor --version 2>/dev/null", 0, "tukor " TUKOR_VERSION "\n");
    assert_run("tukor --help 2>/dev/null", 0, "new", "view", "reflect", "compare");
    assert_run("tukor view --help 2>/dev/null", 0, "Usage: tukor view", "--set NAME=VALUE");
    assert_run("tukor >/dev/null", 2, "Usage:");
    assert_run("tukor veiw >/dev/null", 2, "tukor: error:", "\"veiw\"", "tukor --help");
    assert_run("tukor compare a b --fast", 2, "no option --fast", "tukor compare --help");
    assert_run("tukor compare a b --diff", 2, "--diff takes OUT.png");
    assert_run("tukor reflect a b --json=1", 2, "takes no value");
    assert_run("tukor reflect a", 2, "A.vert B.frag", "1 argument");
    assert_run("tukor --help >&-", 2, "standard output");
}
END_TEST

static void write_shaders(void) {
    write_text("a.vert",
               "#version 300 es\nin vec4 vertexPosition;\n"
               "uniform struct { mat4 modelMatrix; } gameObject;\n"
               "uniform struct { mat4 viewProjMatrix; } camera;\n"
               "void main() {\n"
               "gl_Position = vertexPosition * gameObject.modelMatrix * camera.viewProjMatrix;"
               "\n}\n");
    write_text("a.frag", "#version 300 es\nprecision highp float;\nuniform float gain;\n"
                         "uniform struct { vec3 ramp[2]; } material;\nout vec4 result;\n"
                         "void main() { result = vec4(material.ramp[1] * gain, ALPHA); }\n");
}

START_TEST(reflect_lists_uniforms_by_provider) {
    write_shaders();
    assert_run("TUKOR_STRICT=1 tukor reflect a.vert a.frag --define ALPHA=1.0", 0,
               "attributes\n  vec4         vertexPosition\n",
               "uniforms of camera\n  mat4         viewProjMatrix\n", "  vec3         ramp[2]\n",
               "instancing: yes", "culling: yes", ".row_vectors = true");
    assert_run("tukor reflect a.vert a.frag --json --define=ALPHA=1.0 " INTO_PYTHON "'"
               "import json, sys; d = json.load(sys.stdin); print(sorted(d[\"uniforms\"]), "
               "sorted(u[\"name\"] for u in d[\"uniforms\"][\"material\"]), d[\"instancing\"])'",
               0, "['camera', 'gameObject', 'material'] ['gain', 'ramp'] True");
}
END_TEST

START_TEST(reflect_and_view_take_further_stages) {
    write_text("a.vert",
               "#pragma tukor capture next: moved\nin vec4 vertexPosition; out vec4 moved;"
               "void main() { gl_Position = moved = vertexPosition; }");
    assert_run("tukor reflect a.vert", 0, "  buffer       next\n",
               "moved (next, offset 0, stride 16)");
    write_text("a.geom", "layout(triangles) in; layout(points, max_vertices = 1) out;\n"
                         "uniform float size; void main() { gl_PointSize = size; EmitVertex(); }");
    write_text("a.frag", "out vec4 color; void main() { color = vec4(1); }");
    // Every desktop driver has geometry shaders.
    assert_run("TUKOR_GL= tukor reflect tukor/lit.vert a.geom a.frag", 0, "size", "culling: no");
    assert_run("TUKOR_GL= tukor view a.geom a.frag --set size=2 --out a.png --size 8x8", 0, "");
    assert_run("tukor view a.geom b.geom a.frag", 2, "the same stage");
}
END_TEST

START_TEST(reflect_gives_errors_by_file_and_line) {
    write_shaders();
    assert_run("tukor reflect a.vert a.frag >/dev/null", 1, "a.frag:6: error:", "ALPHA");
    assert_run("tukor reflect a.vert none.frag", 1, "tukor: error: cannot find", "none.frag");
    write_text("\"\\\xff.frag", "#version 300 es\noops \"\\\n");
    assert_run("tukor reflect a.vert ./\\\"* --json 2>/dev/null " INTO_PYTHON "'"
               "import json, sys; d = json.load(sys.stdin); m = d[\"messages\"][0]; "
               "print(d[\"ok\"], m[\"line\"], m[\"code\"], ascii(m[\"file\"]))'",
               0, "False 2 shader-compile './\"\\\\\\ufffd.frag'");
}
END_TEST

static void write_picture(const char *path, int width, uint8_t last_green) {
    uint8_t rgba[4 * 10 * 10];
    memset(rgba, 90, sizeof rgba);
    rgba[4 * width * 10 - 3] = last_green;
    ck_assert(tkr_image_save(path, &(tkr_image){width, 10, rgba}));
}

START_TEST(web_hands_its_arguments_to_the_packager) {
    assert_run("tukor web --help", 0, "--out FOLDER");
    assert_run("tukor web --serve --no-serve", 2, "not both");
    assert_run("tukor web --port 70000", 2, "0 to 65535");
    assert_run("tukor web --out=-x -- '-a \"b'", 1, "\"-a \"b\" is not a folder");
}
END_TEST

START_TEST(compare_counts_pixels_beyond_the_tolerance) {
    write_picture("a.png", 10, 90);
    write_picture("-b.png", 10, 95);
    write_picture("narrow.png", 9, 90);
    assert_run("tukor compare a.png a.png", 0, "alike: 0 of 100 pixels");
    assert_run("tukor compare --tolerance 4 --diff d.png -- a.png -b.png", 1,
               "different: 1 of 100 pixels (1%)", "the most is 5, at (9, 9)");
    assert_picture("d.png", 0.95F, 0.95F, 255, 0, 0);
    assert_picture("d.png", 0, 0, 30, 30, 30);
    assert_run("tukor compare ./-b.png a.png --tolerance=5", 0, "alike");
    assert_run("tukor compare ./-b.png a.png --tolerance 0x5", 0, "more than 5");
    assert_run("tukor compare a.png ./-b.png --allow 1", 0, "alike");
    assert_run("tukor compare a.png ./-b.png --allow 1%", 0, "alike");
    assert_run("tukor compare a.png ./-b.png --allow 0.9%", 1, "different");
    assert_run("tukor compare a.png narrow.png", 1, "10x10 and 9x10");
}
END_TEST

START_TEST(compare_keeps_to_regions) {
    write_picture("a.png", 10, 90);
    write_picture("b.png", 10, 95);
    assert_run("tukor compare a.png b.png --region 0,0,9,99", 0, "alike: 0 of 90 pixels");
    assert_run("tukor compare a.png b.png --region 0,0,1,1 --region 9,9,1,1", 1,
               "1 of 2 pixels (50%)");
    assert_run("tukor compare a.png b.png --ignore 9,8,1,2 --diff d.png", 0, "0 of 98 pixels");
    assert_picture("d.png", 0.95F, 0.95F, 30, 30, 110);
    assert_run("tukor compare a.png b.png --region 10,0,5,5", 2, "no pixel of the 10x10");
    assert_run("tukor compare a.png b.png --ignore 1,2,3", 2, "--ignore takes", "1,2,3");
}
END_TEST

START_TEST(compare_tells_trouble_from_difference) {
    write_picture("a.png", 10, 90);
    write_text("text.png", "no picture");
    assert_run("tukor compare a.png none.png", 2, "none.png");
    assert_run("tukor compare text.png a.png", 2, "text.png");
    assert_run("tukor compare a.png a.png --tolerance 0.02", 2, "whole levels");
    assert_run("tukor compare a.png a.png --allow 0,5%", 2, "0,5%");
    assert_run("tukor compare a.png a.png --diff a.png", 2, "overwrite");
    assert_run("tukor compare a.png a.png --diff no/d.png", 2, "no/d.png");
}
END_TEST

START_TEST(new_overwrites_nothing) {
    assert_run("mkdir mine && echo precious > mine/main.c && tukor new mine", 1, "exists already");
    assert_run("cat mine/main.c && test ! -e mine/README.md", 0, "precious");
    assert_run("tukor new mine/main.c/below", 1, "cannot make");
    assert_run("mkdir linked && ln -s nowhere linked/README.md && tukor new linked", 1, "is taken");
    assert_run("test -L linked/README.md && test ! -e linked/nowhere", 0);
    assert_run("tukor new ''", 2, "empty");
    assert_run("mkdir empty && cd empty && tukor new . && ls", 0, "meson.build\n");
}
END_TEST

START_TEST(the_starter_project_builds_runs_and_can_be_graded) {
    assert_run("tukor new \"week 1/Bob's\"", 0, "meson setup build");
    assert_run("cd week*/Bob* && meson setup build -Dwerror=true && meson compile -C build && "
               "for n in 1 30; do TUKOR_STRICT=1 TUKOR_HEADLESS=1 TUKOR_FRAMES=$n "
               "TUKOR_SCREENSHOT=../../$n.png build/homework || exit 1; done",
               0);
    assert_picture("30.png", 0.02F, 0.02F, 26, 31, 41);
    assert_picture("30.png", 0.5F, 0.36F, 215, 107, 43);
    assert_run("tukor compare 1.png 30.png --tolerance 8 --allow 0.5%", 1, "different");
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tests = add_case(suite, "command");
    tcase_add_test(tests, it_keeps_the_conventions);
    tcase_add_test(tests, reflect_lists_uniforms_by_provider);
    tcase_add_test(tests, reflect_and_view_take_further_stages);
    tcase_add_test(tests, reflect_gives_errors_by_file_and_line);
    tcase_add_test(tests, web_hands_its_arguments_to_the_packager);
    tcase_add_test(tests, compare_counts_pixels_beyond_the_tolerance);
    tcase_add_test(tests, compare_keeps_to_regions);
    tcase_add_test(tests, compare_tells_trouble_from_difference);
    tcase_add_test(tests, new_overwrites_nothing);
    add_view_tests(suite);
    add_memory_tests(suite);

    TCase *builds = add_case(suite, "starter");
    tcase_set_tags(builds, "builds");
    tcase_add_test(builds, the_starter_project_builds_runs_and_can_be_graded);
}
