// MTL files, and the search for the files that a model names.
#include "suite.h"

#include "base/io/file.h"

#include <stdio.h>
#include <sys/stat.h>

#define FACE "vt 0 0\nvt 1 0\nvt 0 1\nusemtl skin\nf 1/1 2/2 3/3\n"

static const struct model_data *load_library(const char *text) {
    write_text("a.mtl", text);
    return load_text("a.obj", "mtllib a.mtl\n" TRIANGLE_VERTICES FACE);
}

static const struct model_material *load_material(const char *text) {
    return &load_library(text)->materials.items[0];
}

START_TEST(values_are_read_as_exporters_write_them) {
    const struct model_material *material = load_material(
        "\xEF\xBB\xBFnewmtl other\r\nKd 0 0 0\r\nnewmtl skin # ours\r\n\tKD 1 0,5 .25\r\n"
        "Ks 0.5\r\nKe 0 0 1\r\nNs 2e2\r\nd 0.75\r\nTr 0.75\r\nillum 2\r\n"
        "newmtl skin\r\nKd 0 0 0");
    assert_vec3(material->color, 1, 0.5f, 0.25f);
    assert_vec3(material->specular, 0.5f, 0.5f, 0.5f);
    assert_vec3(material->emissive, 0, 0, 1);
    ck_assert(material->shininess == 200 && material->opacity == 0.75f);
    ck_assert(material->is_blended && !material->is_physical);

    ck_assert(load_material("newmtl skin\nTr 0.25\n")->opacity == 0.75f);
    ck_assert(!load_material("newmtl skin\nTr 1\n")->is_blended);
    material = load_material("newmtl skin\nPm 1\nPr 0.5\n");
    ck_assert(material->is_physical && material->metallic == 1 && material->roughness == 0.5f);
}
END_TEST

START_TEST(a_bad_value_is_one_warning) {
    assert_vec3(load_material("newmtl skin\nKd red\nKs 1 2\nNs\n")->color, 1, 1, 1);
    expect_warning(TKR_CODE_BAD_MODEL, "a.mtl:2", "\"Kd\" needs three numbers");
    load_library("newmtl skim\n");
    expect_warning(TKR_CODE_BAD_MODEL, "a.obj", "\"skin\"");
}
END_TEST

START_TEST(map_options_move_the_picture) {
    write_text("2 # b.png", "");
    write_text("-odd.png", "");
    const struct model_data *model =
        load_library("newmtl skin\nKd 0 0 0\nmap_Kd -s 2 3 -o 0.25 0.5 0 -clamp on \"2 # b.png\"\n"
                     "map_Bump -bm 0.5 -odd.png\nmap_Ks -odd.png\nmap_d .\n");
    ck_assert_str_eq(map_path(model, 0, MAP_COLOR), "2 # b.png");
    ck_assert_str_eq(map_path(model, 0, MAP_BUMP), "-odd.png");
    ck_assert_uint_eq(model->images.count, 2);
    const struct survey survey = survey_at(model, 0.25f, 0.5f);
    ck_assert_float_eq_tol(survey.tex_coord.x, 2 * 0.25 + 0.25, 1e-6);
    ck_assert_float_eq_tol(survey.tex_coord.y, 1 - (3 * 0.5 + 0.5), 1e-6);
    ck_assert_int_eq(survey.material->maps[MAP_COLOR].wrap[1], MAP_CLAMP);
    assert_vec3(survey.material->color, 1, 1, 1);
}
END_TEST

START_TEST(pictures_are_found_however_they_are_named) {
    static const char *const names[][2] = {
        {"Maps\\\\Wood.PNG", "maps/wood.png"},
        {"./maps//wood.png", "maps/wood.png"},
        {"C:\\Users\\Ann\\maps\\wood.png", "maps/wood.png"},
        {"/home/ann/art/wood.png", "maps/wood.png"},
        {"file:///D:/my%20art/two%20words.png", "two words.png"},
        {"..\\..\\elsewhere\\stone.png", "Textures/stone.png"},
        {"100%25.png", "100%25.png"},
        {"K\xC9P.png", "kép.png"},
        {"ke\xCC\x81p.png", "kép.png"},
    };
    ck_assert(mkdir("maps", 0700) == 0 && mkdir("Textures", 0700) == 0);
    write_text("100%.png", "");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char library[128];
        snprintf(library, sizeof library, "newmtl skin\nmap_Kd %s\n", names[i][0]);
        write_text(names[i][1], names[i][1]);
        // Where the letter case makes no difference, the file is found under another spelling.
        struct file found;
        const char *path = map_path(load_library(library), 0, MAP_COLOR);
        ck_assert(tkr__file_read(&found, path, "picture", FILE_SIZE_LIMIT));
        ck_assert_str_eq(found.bytes, names[i][1]);
        tkr__file_free(&found);
    }
    ck_assert_str_eq(map_path(load_library("newmtl skin\nmap_Kd maps\n"), 0, MAP_COLOR), "");
    expect_warning(TKR_CODE_MISSING_FILE, "a.mtl", "\"maps\"");
}
END_TEST

START_TEST(libraries_are_found_in_lists_and_after_a_renaming) {
    ck_assert_int_eq(mkdir("more", 0700), 0);
    write_text("first one.mtl", "newmtl other\n");
    write_text("more/second.mtl", "newmtl skin\nmap_Kd near.png\n");
    write_text("more/near.png", "");
    const struct model_data *model =
        load_text("b.obj", "mtllib first one.mtl more\\second.mtl\n" TRIANGLE_VERTICES FACE);
    ck_assert_str_eq(map_path(model, 0, MAP_COLOR), "more/near.png");

    write_text("new.mtl", "newmtl skin\nKd 0 1 0\n");
    model = load_text("new.obj", "mtllib old.mtl\n" TRIANGLE_VERTICES FACE);
    assert_vec3(model->materials.items[0].color, 0, 1, 0);
    expect_note(TKR_CODE_MISSING_FILE, "old.mtl");
    fail_each_allocation(load_and_free, "b.obj");
}
END_TEST

void add_material_tests(Suite *suite) {
    TCase *tests = add_model_case(suite, "materials");
    tcase_add_test(tests, values_are_read_as_exporters_write_them);
    tcase_add_test(tests, a_bad_value_is_one_warning);
    tcase_add_test(tests, map_options_move_the_picture);
    tcase_add_test(tests, pictures_are_found_however_they_are_named);
    tcase_add_test(tests, libraries_are_found_in_lists_and_after_a_renaming);
}
