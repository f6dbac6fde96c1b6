// Material files as people get them wrong.
#include "suite.h"
#include "support/material_files.h"

#include "base/array.h"
#include "base/message.h"

#include <stdio.h>
#include <sys/stat.h>

#define HEAD "{\"format\": \"tukor-material\", \"version\": 1,\n"
#define SHADERS "\"vertex\": \"a.vert\", \"fragment\": \"a.frag\""
#define WITH(line_3) HEAD "\"program\": {" SHADERS "},\n" line_3 "}"
#define WITH_VALUES(line_4) WITH("\"values\": {\n" line_4 "}")
#define COLORED FRAGMENT_TEXT("uniform struct { vec3 color; } material;", "material.color")

static const struct {
    const char *text, *place, *complaint;
} faults[] = {
    {"[]", "m.json:1:", "no material file"},
    {"{\"meshes\": []}", "m.json:1:", "no material file"},
    {"{\"format\": \"tukor-material\",\n\"version\": 99, \"new\": 1}", "m.json:2:", "newer Tukor"},
    {"{\"format\": \"tukor-material\",\n\"version\": \"1\"}", "m.json:2:", "whole number"},
    {"{\"format\": \"tukor-material\"}", "m.json:1:", "whole number"},
    {HEAD "\"values\": {}}", "m.json:1:", "needs shaders"},
    {HEAD "\"program\": {\"vertex\": \"a.vert\"}}", "m.json:2:", "\"fragment\": \"FILE\""},
    {HEAD "\"program\": {\"vertex\": \"\"}}", "m.json:2:", "cannot be empty"},
    {HEAD "\"program\": {\"vertex\": {\"text\": [\n1]}}}", "m.json:3:", "a line of a shader"},
    {HEAD "\"program\": {" SHADERS ",\n\"defines\": \"A\"}}", "m.json:3:", "an array"},
    {HEAD "\"program\": {" SHADERS ",\n\"aliases\": {\"a\": 1}}}", "m.json:3:", "an alias"},
    {WITH("\"value\": {}"), "m.json:3:", "did you mean \"values\"?"},
    {WITH("\"pipeline\": {\"blend\": \"alfa\"}"), "m.json:3:", "\"alpha\""},
    {WITH("\"pipeline\": {\"cull\": true}"), "m.json:3:", "\"none\", \"back\", \"front\""},
    {WITH("\"pipeline\": {\"depth_write\": 0}"), "m.json:3:", "\"depth_write\""},
    {WITH("\"bounds_padding\": 1e39"), "m.json:3:", "too large"},
    {WITH("\"struct_names\": [\"a b\"]"), "m.json:3:", "no struct"},
    {WITH("\"program\": {}"), "m.json:3:", "line 2 already"},
    {WITH_VALUES("\"a\": 1,\n\"a\": 2"), "m.json:5:", "line 4 already"},
    {WITH_VALUES("\"a\": 1\n\"b\": 2"), "m.json:5:", "expected"},
    {WITH_VALUES("\"color\": 0,5"), "m.json:4:", "expected"},
    {WITH_VALUES("\"color\": \"0.5\""), "m.json:4:", "no quotation marks"},
    {WITH_VALUES("\"color\": [\"1\", 0]"), "m.json:4:", "no quotation marks"},
    {WITH_VALUES("\"color\": []"), "m.json:4:", "no numbers"},
    {WITH_VALUES("\"color\": 1e999"), "m.json:4:", "too large"},
    {WITH_VALUES("\"turn\": [[1, 2],\n[3]]"), "m.json:5:", "one length"},
    {WITH_VALUES("\"image\": {\"wrap\": \"clamp\"}"), "m.json:4:", "\"path\" or \"cube\""},
    {WITH_VALUES("\"sky\": {\"cube\": [\"a\"]}"), "m.json:4:", "six paths"},
};

START_TEST(each_fault_is_one_error_at_its_line) {
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_text("m.json", faults[i].text);
        tkr__forget_messages();
        ck_assert_msg(!tkr_ok(tkr_material_load("m.json")), "%s", faults[i].text);
        expect_error(TKR_CODE_BAD_MATERIAL_FILE, faults[i].place, faults[i].complaint);
        expect_silence();
    }
}
END_TEST

START_TEST(a_failed_material_is_magenta_and_overwrites_nothing) {
    const tkr_material material = tkr_material_load(_i ? NULL : "m.json");
    expect_error(_i ? TKR_CODE_BAD_ARGUMENT : TKR_CODE_MISSING_FILE);
    ck_assert(!tkr_ok(material));
    tkr_set(material, "color", 1, 0, 0);
    assert_drawn(material, 255, 0, 255);
    expect_silence();
    write_text("m.json", "precious");
    ck_assert(!tkr_material_save(material, "m.json"));
    expect_error(TKR_CODE_WRONG_STATE, "m.json");
    ck_assert_str_eq(read_text("m.json"), "precious");
}
END_TEST

START_TEST(a_misspelt_uniform_is_warned_of_at_its_line) {
    material_from(COLORED);
    write_text("m.json", WITH_VALUES("\"colour\": [1, 0, 0]"));
    assert_drawn(tkr_material_load("m.json"), 0, 0, 0);
    expect_warning(TKR_CODE_UNKNOWN_UNIFORM, "m.json:4:", "did you mean \"color\"");
}
END_TEST

START_TEST(a_value_of_the_wrong_type_is_reported_and_kept) {
    material_from(COLORED);
    write_text("m.json", WITH_VALUES("\"color\": [1, 2, 3, 4, 5]"));
    const tkr_material material = tkr_material_load("m.json");
    expect_error(TKR_CODE_WRONG_TYPE, "m.json:4:", "vec3", "5 numbers");
    ck_assert(tkr_material_save(material, "m.json"));
    ck_assert(strstr(read_text("m.json"), "\"color\": [1, 2, 3, 4, 5]"));
    assert_drawn(tkr_material_load("m.json"), 0, 0, 0);
}
END_TEST

START_TEST(habits_of_editors_and_of_windows_are_fine) {
    ck_assert_int_eq(mkdir("shaders", 0700), 0);
    write_text("shaders/a.vert", VERTEX_TEXT);
    write_text("shaders/a.frag", COLORED);
    write_text("m.json", "\xef\xbb\xbf// by hand\r\n"
                         "{\"values\": {\"color\": [1.0, 2E-1, 0,], \"spare\": null},\r\n"
                         "\"program\": {\"vertex\": \"shaders\\\\a.vert\", /* and */\r\n"
                         "\"fragment\": \"./shaders/a.frag\"},\r\n"
                         "\"version\": 1.0, \"format\": \"tukor-material\"}");
    assert_drawn(tkr_material_load("m.json"), 255, 51, 0);
}
END_TEST

void add_damaged_material_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "damaged materials");
    tcase_add_test(tests, each_fault_is_one_error_at_its_line);
    tcase_add_loop_test(tests, a_failed_material_is_magenta_and_overwrites_nothing, 0, 2);
    tcase_add_test(tests, a_misspelt_uniform_is_warned_of_at_its_line);
    tcase_add_test(tests, a_value_of_the_wrong_type_is_reported_and_kept);
    tcase_add_test(tests, habits_of_editors_and_of_windows_are_fine);
}
