// The mistakes that beginners make in shaders, each with the one message that it gets.
#include "suite.h"

#include "glsl/shaders.h"
#include "gpu/device/device.h"
#include "support/drawn.h"

#include <stdio.h>

#define ES "#version 300 es\n"
#define OBJECT "uniform struct { mat4 modelMatrix; } gameObject;"
#define CAMERA "uniform struct { mat4 viewProjMatrix; } camera;"

// The declarations are on line 3 and the code on line 4, in both stages.
#define VERTEX(declarations, code) \
    ES "in vec4 vertexPosition;\n" declarations "\nvoid main() { " code " }\n"
#define PLACED(declarations, matrix) \
    VERTEX(declarations, "gl_Position = " matrix " * vertexPosition;")
#define SHADED(declarations, code) \
    ES "precision highp float; out vec4 c;\n" declarations "\nvoid main() { " code " }\n"
#define READS(declarations, value) NULL, SHADED(declarations, "c = vec4(" value ");")

#define UNSET TKR_WARNING, TKR_CODE_NO_PROVIDER
#define COMPILE TKR_ERROR, TKR_CODE_SHADER_COMPILE
#define NOTE TKR_NOTE, TKR_CODE_SHADER_COMPILE

struct mistake {
    const char *vertex; // NULL for one that is right
    const char *fragment;
    tkr_severity severity;
    tkr_code code;
    const char *place;
    const char *text;
    tkr_alias alias;
    bool is_right_on_desktop; // where the driver gets ES shaders as desktop GLSL
};

static const struct mistake mistakes[] = {
    // Uniforms that nobody supplies.
    {PLACED("uniform struct { mat4 viewProjectionMatrix; } camera;", "camera.viewProjectionMatrix"),
     NULL, UNSET, "a.vert:3", "did you mean \"viewProjMatrix\"?"},
    {PLACED("uniform struct { mat4 projectionMatrix; } camera;", "camera.projectionMatrix"), NULL,
     UNSET, "a.vert:3", "did you mean \"projMatrix\"?"},
    {PLACED("uniform struct {\nmat4 modelMatrx; } gameObject;", "gameObject.modelMatrx"), NULL,
     UNSET, "a.vert:4", "did you mean \"modelMatrix\"?"},
    {PLACED("uniform struct { mat4 ModelMatrix; } gameObject;", "gameObject.ModelMatrix"), NULL,
     UNSET, "a.vert:3", "did you mean \"modelMatrix\"?"},
    {PLACED("uniform struct { mat4 toWorld; } gameObject;", "gameObject.toWorld"), NULL, UNSET,
     "a.vert:3", "Tukor computes: modelMatrix"},
    {VERTEX("uniform mat4 warp; vec4 bend(vec4 p) { vec4 q = warp * p; return q; }",
            "vec4 bent = bend(vertexPosition); gl_Position = bent;"),
     NULL, UNSET, "a.vert:3", "\"warp\", so it is the identity"},
    {READS("uniform struct { mat4 modelMatrixInv; } gameObject;", "gameObject.modelMatrixInv[0]"),
     UNSET, "a.frag:3", "did you mean \"modelMatrixInverse\"?"},
    {READS("uniform struct { mat3 normalMatix; } gameObject;", "gameObject.normalMatix[0], 1"),
     UNSET, "a.frag:3", "did you mean \"normalMatrix\"?"},
    {READS("uniform struct { vec4 powerDensty; } lights[2];",
           "lights[0].powerDensty + lights[1].powerDensty"),
     UNSET, "a.frag:3", "did you mean \"powerDensity\"?"},
    {READS("uniform struct { vec4 positoin; } lights[1];", "lights[0].positoin"), UNSET, "a.frag:3",
     "did you mean \"position\"?"},
    {READS("uniform struct { float Time; } scene;", "scene.Time"), UNSET, "a.frag:3",
     "did you mean \"time\"?"},
    {READS("uniform struct { vec3 eye; } camera;", "camera.eye, 1"), UNSET, "a.frag:3",
     "Tukor computes: position"},
    {PLACED("uniform struct { mat4 viewProjMatrix; } Camera;", "Camera.viewProjMatrix"), NULL,
     UNSET, "a.vert:3", "did you mean \"camera\"?"},
    {PLACED("uniform struct { mat4 modelMatrix; } gameobject;", "gameobject.modelMatrix"), NULL,
     UNSET, "a.vert:3", "did you mean \"gameObject\"?"},
    {READS("uniform struct { vec4 color; } fog;", "fog.color"), UNSET, "a.frag",
     "tkr_provider_new(\"fog\")"},
    {PLACED("uniform mat4 model;", "model"), NULL, UNSET, "a.vert:3", "common_names"},
    {PLACED("uniform mat4 view;", "view"), NULL, UNSET, "a.vert:3", "common_names"},
    {PLACED("uniform mat4 projection;", "projection"), NULL, UNSET, "a.vert:3", "common_names"},
    {PLACED("uniform mat4 lens;", "lens"),
     NULL,
     UNSET,
     "a.vert:3",
     "\"lens\" stands for, so it is the identity; did you mean \"projMatrix\"?",
     {"lens", "camera.projectionMatrix"}},
    {READS("uniform struct O { mat3 normalMatrix; } gameObject; vec3 f(O o) { return "
           "o.normalMatrix[0]; }",
           "f(gameObject), 1"),
     UNSET, "a.frag:3", "never used as a whole"},
    // Types, names and conventions.
    {READS("uniform struct { int time; } scene;", "scene.time"), TKR_WARNING, TKR_CODE_WRONG_TYPE,
     "a.frag", "is computed as a float"},
    {VERTEX(OBJECT CAMERA,
            "gl_Position = vertexPosition * gameObject.modelMatrix * camera.viewProjMatrix;"),
     NULL, TKR_WARNING, TKR_CODE_MATRIX_CONVENTION, "a.vert:4", "row_vectors"},
    {NULL,
     NULL,
     TKR_WARNING,
     TKR_CODE_UNKNOWN_UNIFORM,
     "a.vert",
     "nothing called \"u_World\"",
     {"u_World", "gameObject.modelMatrix"}},
    {VERTEX("in vec4 vertexColor;", "gl_Position = vertexPosition + vertexColor;"), NULL,
     TKR_WARNING, TKR_CODE_MISSING_ATTRIBUTE, "a.vert", "add it"},
    {VERTEX("in vec4 vertexNormals;", "gl_Position = vertexPosition + vertexNormals;"), NULL,
     TKR_WARNING, TKR_CODE_MISSING_ATTRIBUTE, "a.vert", "did you mean \"vertexNormal\"?"},
    {VERTEX("in vec4 aPos;", "gl_Position = aPos;"), NULL, TKR_WARNING, TKR_CODE_MISSING_ATTRIBUTE,
     "a.vert", "common_names"},
    // Values that nothing has written.
    {NULL, SHADED("void dim(out vec4 k) { k *= 0.9; }", "c = vec4(1); dim(c);"), NOTE, "a.frag:3",
     "declare it as inout"},
    {NULL, SHADED("void dim(out vec4 k) { k = k * 0.9; }", "c = vec4(1); dim(c);"), NOTE,
     "a.frag:3", "declare it as inout"},
    {VERTEX("out vec4 never;", "gl_Position = vertexPosition;"),
     SHADED("in vec4 never;", "c = never;"), NOTE, "a.vert:3", "never writes it"},
    // What does not compile or link.
    {NULL, SHADED("", "float x = 1; c = vec4(x);"), COMPILE, "a.frag:4", "write 2.0, not 2",
     .is_right_on_desktop = true},
    {NULL, SHADED("", "c = vec3(1.0);"), COMPILE, "a.frag:4", "matching types"},
    {NULL, SHADED("", "c = vec4(1.0, 0.0, 0.0);"), COMPILE, "a.frag:4", "add up to the size"},
    {NULL, SHADED("", "c = vec4(1.0)\nc.r = 0.0;"), COMPILE, "a.frag:5", "semicolon missing"},
    {NULL, SHADED("", "gl_FragColor = vec4(1.0);"), COMPILE, "a.frag:4", "out vec4 fragmentColor",
     .is_right_on_desktop = true},
    {READS("", "lerp(0.0, 1.0, 0.5)"), COMPILE, "a.frag:4", "it is called mix"},
    {READS("", "normalise(vec4(1.0))"), COMPILE, "a.frag:4", "Did you mean \"normalize\"?"},
    {READS("", "PI"), COMPILE, "a.frag:4", "const float PI"},
    {READS("uniform struct { vec4 solidColor; } material;", "solidColor"), COMPILE, "a.frag:4",
     "Did you mean \"material.solidColor\"?"},
    {NULL, SHADED("uniform vec4 tint;", "tint.a = 1.0; c = tint;"), COMPILE, "a.frag:4",
     "cannot be written"},
    {NULL, SHADED("", "gl_Position = vec4(1.0);"), COMPILE, "a.frag:4", "files swapped"},
    {READS("", "\xE2\x88\x92 1.0"), COMPILE, "a.frag:4", "typographic minus"},
    {NULL, ES "out vec4 c;\nvoid main() { c = vec4(1.0); }", COMPILE, "a.frag:2",
     "precision highp float", .is_right_on_desktop = true},
    {NULL, "#version 300\nvoid main() {}", TKR_ERROR, TKR_CODE_SHADER_DIRECTIVE, "a.frag:1",
     "#version 300 es"},
    {READS("#pragma common_names", "1.0"), TKR_ERROR, TKR_CODE_SHADER_DIRECTIVE, "a.frag:3",
     "#pragma tukor common_names"},
    // Translated shaders keep their line numbers.
    {NULL, "varying vec2 q;\n\nvoid main() {\ngl_FragColor = vec4(shade);\n}", COMPILE, "a.frag:4",
     "shade"},
    {NULL, "#version 100\nprecision mediump float;\nvoid main() {\n\ngl_FragColor = 1.0;\n}",
     COMPILE, "a.frag:5", "matching types"},
    {NULL, "void mainImage(out vec4 c, vec2 p) {\nc = vec4(iTime);\nc.r = iTme;\n}", COMPILE,
     "a.frag:3", "Did you mean \"iTime\"?"},
};

struct setup {
    tkr_scene scene;
    tkr_material material;
    tkr_object object;
    tkr_camera camera;
};

static struct setup make_scene(const char *vertex, const char *fragment, tkr_alias alias) {
    write_text("a.vert", vertex ? vertex : FILLING_VERTEX);
    write_text("a.frag", fragment ? fragment : SHADED("", "c = vec4(1.0);"));
    struct setup set = {tkr_scene_new(), .camera = front_camera()};
    set.material = tkr_material_new(tkr_program_new(&(tkr_program_desc){
        "a.vert", "a.frag", .aliases = &alias, .alias_count = alias.name != NULL}));
    set.object = tkr_object_new(set.scene, tkr_mesh_new(set.material, tkr_geometry_quad()));
    for (int i = 0; i < 2; i++)
        tkr_light_directional(set.scene, (vec3s){{0, 0, -1}}, GLMS_VEC3_ONE);
    return set;
}

static void draw_twice(struct setup set) {
    for (int frame = 0; frame < 2; frame++) {
        tkr_frame();
        tkr_draw(set.scene, set.camera);
    }
}

START_TEST(a_mistake_gets_one_message) {
    const struct mistake *mistake = &mistakes[_i];
    draw_twice(make_scene(mistake->vertex, mistake->fragment, mistake->alias));
    if (tkr__device.accepts_es_shaders || !mistake->is_right_on_desktop)
        expect_message(__FILE__, __LINE__, mistake->severity, (int)mistake->code, mistake->place,
                       mistake->text, NULL);
    ck_assert_uint_eq(message_count(), 0);
}
END_TEST

START_TEST(members_that_may_well_be_unset_stay_quiet) {
    draw_twice(make_scene(
        NULL,
        SHADED("uniform struct { vec4 glow; mat4 textureMatrix; } material;"
               "uniform struct { vec4 tint, rotation, position2, positionOffset;"
               "  mat4 prevModelMatrix, normalMatrix; } gameObject;"
               "uniform struct { float tile, timeScale, flame; ivec2 resolution; } scene;"
               "uniform struct { float up, zoom, unused; } camera;\n"
               "#pragma tukor default camera.zoom 1\n"
               "void fill(out vec4 k) { k.rgb = vec3(1); k.a = k.r; }",
               "fill(c); c += material.textureMatrix * material.glow + gameObject.tint +"
               " gameObject.rotation + gameObject.position2 + gameObject.prevModelMatrix *"
               " gameObject.normalMatrix * gameObject.positionOffset + scene.tile * scene.flame +"
               " scene.timeScale + float(scene.resolution.x) + camera.up * camera.zoom;"),
        (tkr_alias){0}));
    ck_assert_uint_eq(message_count(), 0);
}
END_TEST

START_TEST(a_member_that_anybody_sets_stays_quiet) {
    const struct setup set =
        make_scene(PLACED("uniform mat4 model; uniform struct { mat4 jitter; } camera;"
                          "uniform struct { mat4 modelMatrx; } gameObject;",
                          "camera.jitter * gameObject.modelMatrx * model"),
                   NULL, (tkr_alias){0});
    tkr_set(set.material, "model", GLMS_MAT4_IDENTITY);
    tkr_add_struct_name(set.material, "camera");
    tkr_set(set.material, "jitter", GLMS_MAT4_IDENTITY);
    tkr_object second = tkr_object_new(set.scene, tkr_mesh_new(set.material, tkr_geometry_quad()));
    tkr_set(second, "modelMatrx", GLMS_MAT4_IDENTITY);
    draw_twice(set);
    ck_assert_uint_eq(message_count(), 0);
}
END_TEST

// The examples are run with TUKOR_STRICT, which shows the same for them and for the effects.
START_TEST(stock_shaders_get_no_message) {
    static const char *const pairs[][2] = {
        {"lit.vert", "phong.frag"},      {"lit.vert", "pbr.frag"},
        {"lit.vert", "reflection.frag"}, {"unlit.vert", "solid.frag"},
        {"unlit.vert", "textured.frag"}, {"sky.vert", "sky.frag"},
        {"sprite.vert", "sprite.frag"},  {"failed.vert", "failed.frag"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        char paths[2][32];
        for (size_t stage = 0; stage < 2; stage++)
            snprintf(paths[stage], sizeof paths[stage], "tukor/%s", pairs[i][stage]);
        tkr_scene scene = tkr_scene_new();
        tkr_object_new(scene, tkr_mesh_new(tkr_material_new(tkr_program_load(paths[0], paths[1])),
                                           tkr_geometry_quad()));
        tkr_light_directional(scene, (vec3s){{0, 0, -1}}, GLMS_VEC3_ONE);
        tkr_draw(scene, front_camera());
    }
    ck_assert_uint_eq(message_count(), 0);
}
END_TEST

// A driver with a shader cache warns only the first time, so the logs here are written out.
START_TEST(the_drivers_warnings_become_notes) {
    struct shaders *shaders = tkr__shaders_load(&(struct shader_request){
        .paths = {"a.vert", "a.frag"},
        .texts = {FILLING_VERTEX, SHADED("", "vec4 sum; c = sum;")},
        .accepts_es = true,
    });
    static const char *const logs[] = {"0:4(30): warning: `sum' used uninitialized\n",
                                       "0(4) : warning C7050: \"sum\" might be used before\n",
                                       "WARNING: 0:4: 'sum' : is not initialized\n"};
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        tkr__shaders_note_warnings(shaders, STAGE_FRAGMENT, logs[i]);
        expect_note(TKR_CODE_SHADER_COMPILE, "a.frag:4: the driver warns: ", "sum", "vec4 sum;");
    }
    tkr__shaders_note_warnings(shaders, STAGE_FRAGMENT, "Fragment shader was compiled.\n");
    ck_assert_uint_eq(message_count(), 0);
    tkr__shaders_free(shaders);
}
END_TEST

START_TEST(an_alias_reaches_a_member_of_a_block) {
    static const struct {
        const char *vertex, *name;
    } blocks[] = {
        {PLACED("uniform Eye { mat4 toClip; };", "toClip"), "toClip"},
        {PLACED("uniform Eye { mat4 toClip; } eye;", "eye.toClip"), "eye.toClip"},
    };
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        draw_twice(make_scene(blocks[i].vertex, NULL,
                              (tkr_alias){blocks[i].name, "camera.viewProjMatrix"}));
        assert_center(255, 255, 255, 255);
        ck_assert_int_eq(screen_pixel(8, 8).red, 0);
    }
}
END_TEST

START_TEST(arrays_of_cglm_structs_can_be_set) {
    tkr_mesh mesh = filling_mesh(FRAGMENT("uniform vec3 v[2]; uniform mat4 m[2], n[2];",
                                          "vec4(v[1].z, m[1][3].x, n[1][2].y, 1)"));
    const vec3s vectors[2] = {[1] = {{0, 0, 0.2F}}};
    mat4s structs[2] = {[1].m30 = 0.4F};
    mat4 arrays[2] = {[1][2][1] = 0.6F};
    tkr_set(tkr_mesh_get_material(mesh), "v", vectors);
    tkr_set(tkr_mesh_get_material(mesh), "m", structs);
    tkr_set(tkr_mesh_get_material(mesh), "n", arrays);
    assert_drawn(mesh, 51, 102, 153, 255);
}
END_TEST

void add_mistake_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "mistakes");
    tcase_add_loop_test(tests, a_mistake_gets_one_message, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, members_that_may_well_be_unset_stay_quiet);
    tcase_add_test(tests, a_member_that_anybody_sets_stays_quiet);
    tcase_add_test(tests, stock_shaders_get_no_message);
    tcase_add_test(tests, the_drivers_warnings_become_notes);
    tcase_add_test(tests, an_alias_reaches_a_member_of_a_block);
    tcase_add_test(tests, arrays_of_cglm_structs_can_be_set);
}
