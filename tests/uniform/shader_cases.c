// The shaders of tests/cases/, from their files to a pixel or a message.
#include "suite.h"
#include "support/drawn.h"

#include "gpu/device/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define SOLID "material.solidColor=0.2,0.4,0.6"
#define SOLID_LISTED "vec3 material.solidColor"

// Each gives the pixel 51, 102, 153, 255.
static const struct drawn_case {
    const char *name;
    const char *listed; // "type struct.member[length]", apart by semicolons; "..." allows more
    const char *values; // "struct.member=numbers", apart by spaces
    bool is_desktop_only;
} drawn_cases[] = {
    {"solid", SOLID_LISTED, SOLID},
    {"solid_es", SOLID_LISTED, SOLID},
    {"no_uniforms", "", ""},
    {"ungrouped", "vec3 material.tint;float material.gains[2]",
     "material.tint=0.4,0.8,1.2 material.gains[0]=0.25 material.gains[1]=0.25"},
    {"array_member", "float material.weights[3];float material.single[1]",
     "material.weights[0]=0.2 material.weights[1]=0.4 material.weights[2]=0.6 "
     "material.single[0]=1"},
    {"array_tail_unused", "...",
     "material.ramp[2]=0.2,0.4,0 material.loose[2]=0,0,0.6 material.ramp[7]=1,1,1 "
     "material.loose[7]=1,1,1"},
    {"array_size_per_program", "float material.weights[5]",
     "material.weights[0]=0.2 material.weights[3]=0.4 material.weights[4]=0.6"},
    {"struct_array",
     "vec4 lights[0].position;vec4 lights[1].position;vec4 lights[2].position;"
     "vec3 lights[0].power;vec3 lights[1].power;vec3 lights[2].power",
     "lights[0].power=0.2,0,0 lights[1].power=0,0.4,0 lights[2].power=0,0,0.6 "
     "lights[0].position=0,0,0,1 lights[1].position=0,0,0,1 lights[2].position=0,0,0,1"},
    {"struct_array_sparse", "vec3 lights[2].power;...",
     "lights[2].power=0.2,0.4,0.6 lights[3].power=1,1,1"},
    {"nested",
     "float scene.key.level;float scene.fill[0].level;float scene.fill[1].fade.steps[2];...",
     "scene.key.level=0.2 scene.fill[1].fade.steps[1]=0.4 scene.fill[0].level=0.6"},
    {"scalar_types", "bool material.b;ivec3 material.i3;uvec4 material.u4;...",
     "material.b=1 material.b2=0,1 material.b3=0,0,1 material.b4=0,0,0,1 material.i=-16777217 "
     "material.i2=1,2 material.i3=1,2,3 material.i4=1,2,3,4 material.u=4000000001 "
     "material.u2=1,2 material.u3=1,2,3 material.u4=1,2,3,4"},
    {"matrix_types", "mat2 material.m22;mat2x3 material.m23;mat4x3 material.m43;...",
     "material.m22=1,2,3,4 material.m33=1,2,3,4,5,6,7,8,9 "
     "material.m44=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16 material.m23=1,2,3,4,5,6 "
     "material.m24=1,2,3,4,5,6,7,8 material.m32=1,2,3,4,5,6 "
     "material.m34=1,2,3,4,5,6,7,8,9,10,11,12 material.m42=1,2,3,4,5,6,7,8 "
     "material.m43=1,2,3,4,5,6,7,8,9,10,11,12"},
    {"sampler_array", "sampler2D material.layers[3]",
     "material.layers[0]=51,0,0,255 material.layers[1]=0,102,0,255 material.layers[2]=0,0,153,255"},
    {"sampler_2d_and_cube", "sampler2D material.colorTexture;samplerCube material.envTexture",
     "material.colorTexture=51,102,0,255 material.envTexture=0,0,153,0"},
    {"block_members", SOLID_LISTED ";vec3 Fog.fogColor;float Fog.fogLevels[2];mat4x3 Camera.view",
     SOLID " Fog.fogColor=0,0,0 Camera.view=0,0,0,0,0,0,0,0,0,0,0,0"},
    {"builtin_depth_range", SOLID_LISTED, SOLID},
    {"initialiser", SOLID_LISTED ";float material.gain;float material.opacity", "", true},
    {"optimised_out", SOLID_LISTED ";...", SOLID " material.unusedMember=1 scene.time=1"},
    {"both_stages_unnamed", SOLID_LISTED ";float material.lift", SOLID},
    {"both_stages_named", SOLID_LISTED ";float material.lift", SOLID},
    {"both_stages_unnamed_es", SOLID_LISTED ";float material.lift", SOLID},
    {"text_bom", SOLID_LISTED, SOLID},
    {"text_crlf", SOLID_LISTED, SOLID},
    {"text_utf16", SOLID_LISTED, SOLID},
    {"text_no_final_newline", SOLID_LISTED, SOLID},
    {"text_utf8_comment", SOLID_LISTED, SOLID},
    {"text_blank_first_es", SOLID_LISTED, SOLID},
    {"text_no_version", SOLID_LISTED, SOLID},
    {"árnyaló 色", SOLID_LISTED, SOLID},
};

// These draw that pixel where the driver has the extension that they name.
static const struct drawn_case extension_cases[] = {
    {"binding_extension", "sampler2D material.picture", "material.picture=51,102,153,255"},
    {"array_of_arrays_extension", "float material.grid[0][3];float material.grid[1][3]",
     "material.grid[0][1]=0.2 material.grid[1][0]=0.4 material.grid[1][2]=0.6"},
};

static const struct failing_case {
    const char *name;
    tkr_code code;
    const char *texts[3];
} failing_cases[] = {
    {"initialiser_es", TKR_CODE_SHADER_COMPILE, {"initialiser_es.frag:4:"}},
    {"binding_plain", TKR_CODE_SHADER_COMPILE, {"binding_plain.frag:3:"}},
    {"array_of_arrays_plain", TKR_CODE_SHADER_COMPILE, {"array_of_arrays_plain.frag:3:"}},
    {"both_stages_differ", TKR_CODE_STRUCT_MISMATCH, {"differ.vert", "differ.frag", "material"}},
    {"both_stages_precision_es", TKR_CODE_STRUCT_MISMATCH, {"es.vert", "es.frag", "material"}},
    {"both_stages_int_es", TKR_CODE_STRUCT_MISMATCH, {"es.vert", "es.frag", "mode"}},
    {"no_precision_es", TKR_CODE_SHADER_COMPILE, {"no_precision_es.frag:2:"}},
    {"int_to_float_es", TKR_CODE_SHADER_COMPILE, {"int_to_float_es.frag:6:"}},
    {"varying_mismatch", TKR_CODE_SHADER_LINK, {"plain.vert", "mismatch.frag", "texCoord"}},
    {"text_nbsp", TKR_CODE_SHADER_COMPILE, {"text_nbsp.frag:5:", "non-breaking space"}},
    {"text_empty", TKR_CODE_BAD_TEXT, {"text_empty.frag", "empty"}},
    {"error_line_5", TKR_CODE_SHADER_COMPILE, {"error_line_5.frag:5:", "missingName"}},
    {"error_after_line_directive",
     TKR_CODE_SHADER_COMPILE,
     {"directive.frag", "100", "missingName"}},
    {"error_no_main", TKR_CODE_SHADER_LINK, {"error_no_main.frag", "main"}},
};

static bool is_es_case(const char *name) {
    return strlen(name) > 3 && strcmp(name + strlen(name) - 3, "_es") == 0;
}

static tkr_program load_case(const char *name) {
    char vertex[1024];
    char fragment[1024];
    snprintf(vertex, sizeof vertex, TEST_CASES "shaders/%s.vert", name);
    snprintf(fragment, sizeof fragment, TEST_CASES "shaders/%s.frag", name);
    if (access(vertex, F_OK) != 0)
        snprintf(vertex, sizeof vertex, TEST_CASES "shaders/plain%s.vert",
                 is_es_case(name) ? "_es" : "");
    return tkr_program_load(vertex, fragment);
}

static tkr_mesh mesh_on(tkr_program program) {
    return tkr_mesh_new(tkr_material_new(program), tkr_geometry_quad());
}

static void assert_listed(tkr_program program, const char *listed) {
    char expected[1024];
    snprintf(expected, sizeof expected, ";%s;", listed);
    size_t matches = 0;
    size_t count = 0;
    for (tkr_uniform_info info; tkr_program_uniform_at(program, count, &info); count++) {
        char length[32] = "";
        char entry[256];
        if (info.is_array)
            snprintf(length, sizeof length, "[%zu]", info.length);
        snprintf(entry, sizeof entry, ";%s %s.%s%s;", info.type.name, info.struct_name, info.name,
                 length);
        matches += strstr(expected, entry) != NULL;
    }
    size_t wanted = 0;
    for (const char *space = listed; (space = strchr(space, ' ')); space++)
        wanted++;
    ck_assert_uint_eq(matches, wanted);
    ck_assert(count == wanted || strstr(listed, "..."));
}

static tkr_texture texture_for(const char *member, const double color[4]) {
    uint8_t faces[6 * 4];
    for (size_t i = 0; i < sizeof faces; i++)
        faces[i] = (uint8_t)color[i % 4];
    const tkr_texture_kind kind = strstr(member, "env") ? TKR_TEXTURE_CUBE : TKR_TEXTURE_2D;
    return tkr_texture_new(&(tkr_texture_desc){kind, .width = 1, .height = 1, .pixels = faces});
}

// Any struct but the material's gets a provider of its own, under the mesh.
static void assign(tkr_mesh mesh, char *assignment) {
    char *member = strchr(assignment, '.');
    char *number = strchr(assignment, '=');
    *member++ = '\0';
    *number++ = '\0';
    double numbers[16] = {0};
    size_t count = 0;
    for (; *number; number += *number == ',')
        numbers[count++] = strtod(number, &number);

    tkr_provider provider = tkr_as_provider(tkr_mesh_get_material(mesh));
    if (strcmp(assignment, "material") != 0) {
        provider = tkr_provider_new(assignment);
        tkr_add(mesh, provider);
    }
    if (strstr(member, "Texture") || strstr(member, "layers") || strstr(member, "picture"))
        ck_assert(tkr_set(provider, member, texture_for(member, numbers)));
    else
        ck_assert_msg(tkr_set_doubles(provider, member, numbers, count), "%s", member);
}

static void check_drawn(const struct drawn_case *row, tkr_program program) {
    expect_silence();
    assert_listed(program, row->listed);
    tkr_mesh mesh = mesh_on(program);
    char values[1024];
    snprintf(values, sizeof values, "%s", row->values);
    for (char *assignment = strtok(values, " "); assignment; assignment = strtok(NULL, " "))
        assign(mesh, assignment);
    assert_drawn(mesh, 51, 102, 153, 255);
}

static void check_failed(tkr_program program) {
    ck_assert(!tkr_ok(program));
    tkr_mesh mesh = mesh_on(program);
    tkr_set(tkr_mesh_get_material(mesh), "solidColor", 1, 0, 0);
    assert_drawn(mesh, 255, 0, 255, 255);
}

START_TEST(a_good_shader_draws) {
    const struct drawn_case *row = &drawn_cases[_i];
    const tkr_program program = load_case(row->name);
    if (row->is_desktop_only && tkr_gl_is_es())
        expect_error(TKR_CODE_SHADER_COMPILE, row->name);
    else
        check_drawn(row, program);
}
END_TEST

START_TEST(a_shader_with_an_extension_draws_or_is_refused_by_name) {
    const struct drawn_case *row = &extension_cases[_i];
    const tkr_program program = load_case(row->name);
    if (tkr_ok(program))
        check_drawn(row, program);
    else
        expect_error(TKR_CODE_SHADER_COMPILE, row->name);
}
END_TEST

START_TEST(a_bad_shader_gets_one_message_and_draws_magenta) {
    const struct failing_case *row = &failing_cases[_i];
    const tkr_program program = load_case(row->name);
    // Adapted to the desktop's dialect, what ES forbids is fine.
    if (is_es_case(row->name) && !tkr__device.accepts_es_shaders) {
        ck_assert(tkr_ok(program));
        return;
    }
    if (row->code == TKR_CODE_SHADER_LINK && tkr_ok(program)) {
        expect_warning(row->code, row->texts[0], row->texts[1], row->texts[2]);
        return;
    }
    expect_error(row->code, row->texts[0], row->texts[1], row->texts[2]);
    check_failed(program);
}
END_TEST

START_TEST(every_sampler_type_gets_a_unit_and_a_fallback) {
    static const struct {
        const char *name;
        size_t count;
    } rows[] = {
        {"samplers_float", 16}, {"samplers_int", 10}, {"samplers_uint", 10}, {"samplers_es", 15}};
    const tkr_program program = load_case(rows[_i].name);
    if (tkr_gl_is_es() && !is_es_case(rows[_i].name)) {
        expect_error(TKR_CODE_SHADER_COMPILE, rows[_i].name);
        return;
    }
    size_t count = 0;
    for (tkr_uniform_info info; tkr_program_uniform_at(program, count, &info); count++)
        ck_assert_str_eq(info.type.name, info.name + 1);
    ck_assert_uint_eq(count, rows[_i].count);
    assert_drawn(mesh_on(program), 255, 255, 255, 255);
}
END_TEST

START_TEST(nothing_is_left_over_from_the_draw_before) {
    tkr_program solid = load_case("solid");
    tkr_mesh first = mesh_on(solid);
    tkr_set(tkr_mesh_get_material(first), "solidColor", 0.2, 0.4, 0.6);
    assert_drawn(first, 51, 102, 153, 255);
    assert_drawn(mesh_on(solid), 0, 0, 0, 255);

    tkr_program textured = load_case("sampler_unset");
    first = mesh_on(textured);
    tkr_set(tkr_mesh_get_material(first), "colorTexture", one_color(9, 8, 7, 255));
    assert_drawn(first, 9, 8, 7, 255);
    assert_drawn(mesh_on(textured), 255, 255, 255, 255);
}
END_TEST

START_TEST(one_material_serves_programs_that_differ) {
    tkr_program longer = load_case("array_size_per_program");
    tkr_mesh mesh = mesh_on(longer);
    tkr_material material = tkr_mesh_get_material(mesh);
    tkr_set_floats(material, "weights", (const float[]){0.2F, 0.8F, 1, 0.4F, 0.6F}, 5);
    tkr_program shorter = load_case("array_member");
    tkr_add(material, shorter);
    tkr_set(material, "single", 1);
    assert_drawn(mesh, 51, 204, 255, 255);
    tkr_remove(material, shorter);
    assert_drawn(mesh, 51, 102, 153, 255);

    mesh = mesh_on(load_case("solid"));
    material = tkr_mesh_get_material(mesh);
    tkr_set(material, "solidColor", 0.2, 0.4, 0.6);
    tkr_add(material, load_case("same_name_other_type"));
    assert_drawn(mesh, 51, 102, 153, 255);
    tkr_set(material, "solidColor", 0.2, 0.4, 0.6, 0.8);
    assert_drawn(mesh, 51, 102, 153, 204);
}
END_TEST

void add_shader_case_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "shader cases");
    tcase_add_loop_test(tests, a_good_shader_draws, 0, COUNT_OF(drawn_cases));
    tcase_add_loop_test(tests, a_shader_with_an_extension_draws_or_is_refused_by_name, 0,
                        COUNT_OF(extension_cases));
    tcase_add_loop_test(tests, a_bad_shader_gets_one_message_and_draws_magenta, 0,
                        COUNT_OF(failing_cases));
    tcase_add_loop_test(tests, every_sampler_type_gets_a_unit_and_a_fallback, 0, 4);
    tcase_add_test(tests, nothing_is_left_over_from_the_draw_before);
    tcase_add_test(tests, one_material_serves_programs_that_differ);
}
