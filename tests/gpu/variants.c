// Instanced variants, held against one draw for each object. An object's values are put in place of
// the uniforms' defaults, so that no provider is needed.
#include "suite.h"
#include "support/shapes.h"

#include "base/random.h"
#include "gpu/draw/commit.h"
#include "gpu/draw/instance_buffer.h"
#include "gpu/draw/pass.h"
#include "gpu/program/program.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    OBJECT_COUNT = 4,
    FIRST_RECORD = 3,
    PICTURE_SIZE = SCREEN_SIZE * SCREEN_SIZE * 4
};

#define PLACED(code)                                                                          \
    "in vec4 vertexPosition; uniform vec2 place; out vec4 v; void main() { v = vec4(0);" code \
    "gl_Position = vec4(vertexPosition.xy * .4 + place, 0, 1); }"
#define COLOR(value) "in vec4 v; out vec4 color; void main() { color = v + " value "; }"
#define LIGHT "struct Light { vec3 power; int kind; float ramp[3]; };"

static const struct {
    const char *varying; // parts of the names that vary, besides "place", with a space after each
    bool uses_texture;
    const char *both; // stages start with this
    const char *vertex;
    const char *fragment;
} cases[] = {
    {"tint gain lights[1].power ", false,
     LIGHT "uniform struct { sampler2D map; vec4 tint, rest; } material; uniform float gain;"
           "uniform Light lights[2];",
     PLACED("v.x = gain * .3;"),
     COLOR("texture(material.map, vec2(0)) * material.tint * material.rest * .5 + "
           "(lights[0].power * (lights)[1].power).xyzx * .3")},
    {"bones pick ", true, "uniform struct { mat4 bones[256]; ivec2 pick; } gameObject;",
     PLACED("v = gameObject.bones[gameObject.pick.x & 255] * vec4(.1, .2, .3, 0) +"
            "gameObject.bones[255][1] * .1 * float(gl_InstanceID + 1);"),
     COLOR("gameObject.bones[uint(gl_FragCoord.x) * 4u][2] * .2")},
    {"lights[1] ", true,
     LIGHT "uniform Light lights[3]; uniform sampler2D map;"
           "vec4 shade(Light light) { return vec4(light.power, light.ramp[light.kind & 1]); }",
     PLACED("for (int i = 0; i < lights.length(); i++) v += shade(lights[i]) * .2;"),
     "int i = 0;" COLOR("lights[++i].ramp[int(gl_FragCoord.y) % 3] * .2 * texture(map, v.xy) + "
                        "lights[0].power.x * .1")},
    {"m. ", true,
     "uniform struct { mat3 a[2]; mat2 b[2]; mat4x3 c[1]; mat3x2 d[2]; bvec3 e[2]; uint f[3]; "
     "ivec3 g[2]; mediump vec2 h; } m; float sum(uint f[3]) { return float((f[0] ^ f[2]) % 9u); }",
     PLACED("v = vec4(m.a[1][0].y, m.b[1][0].y, m.c[0][3].z, m.d[1][2].x) * .5;"),
     COLOR("vec4(sum(m.f) / 30., float(m.g[1].z & 7) / 30., m.h * .2) + vec4(m.e[1], 0) * .1")},
    {"m. ", true, "uniform struct { mat4 a, b, c, d, e; bool on; } m;", PLACED(""),
     COLOR("(m.a + m.b + m.c + m.d + m.e)[1] * (m.on ? .2 : .1)")},
    {"tint ", false,
     "struct Look { vec4 tint, rest; }; uniform Look material;"
     "vec4 shade(Look look) { return look.tint * look.rest; }",
     PLACED(""), COLOR("shade(material)")},
};

static bool is_listed(const char *name, const char *parts) {
    for (char part[32]; sscanf(parts, "%31s", part) == 1; parts += strlen(part) + 1)
        if (strstr(name, part))
            return true;
    return strcmp(name, "place") == 0;
}

// Ints use all 32 bits, so some of them would be NaN as floats.
static void make_value(const struct uniform *uniform, unsigned object) {
    uint64_t seed = tkr__hash_string(object, uniform->shader_name);
    for (size_t i = 0; i < (size_t)uniform->length * tkr__type_words(uniform->type); i++) {
        if (uniform->type->scalar == SCALAR_FLOAT)
            uniform->defaults[i].as_float = random_between(&seed, 0.1F, 0.9F);
        else if (uniform->type->scalar == SCALAR_BOOL)
            uniform->defaults[i].as_uint = (uint32_t)random_below(&seed, 2);
        else
            uniform->defaults[i].as_uint = 0xFFC00000U ^ (uint32_t)random_below(&seed, 1 << 23);
    }
    if (strcmp(uniform->shader_name, "place") == 0) {
        uniform->defaults[0].as_float = object % 2 ? 0.5F : -0.5F;
        uniform->defaults[1].as_float = object / 2 ? 0.5F : -0.5F;
    }
}

static void become(const struct build *build, const bool *varies, unsigned object) {
    for (size_t i = 0; i < build->interface->active_count; i++)
        if (!tkr__type_is_sampler(build->interface->uniforms.items[i].type))
            make_value(&build->interface->uniforms.items[i], varies[i] ? object : 0);
}

static void bind(struct build *build, struct executable *executable, struct geometry *quad) {
    const struct chain chain = {0};
    tkr__pass_set_pipeline(&(tkr_pipeline){.depth_test = TKR_DEPTH_OFF}, false);
    ck_assert(tkr__commit(build, executable, tkr__plan_for(build->interface, chain), chain));
    ck_assert(tkr__pass_bind_geometry(quad, &executable->inputs));
}

static void draw_one_by_one(struct build *build, const bool *varies, struct geometry *quad) {
    for (unsigned object = 0; object < OBJECT_COUNT; object++) {
        tkr__pass_begin();
        become(build, varies, object);
        bind(build, &build->plain, quad);
        tkr__pass_draw(quad);
        tkr__pass_end();
    }
}

static void draw_at_once(struct build *build, const bool *varies, struct geometry *quad) {
    struct variant *variant = tkr__build_variant(build, varies);
    union word *records = calloc(OBJECT_COUNT * variant->record_words, sizeof *records);
    for (unsigned object = 0; object < OBJECT_COUNT; object++) {
        become(build, varies, object);
        ARRAY_EACH (const struct instanced_uniform, field, &variant->fields) {
            const struct uniform *uniform = &build->interface->uniforms.items[field->uniform];
            memcpy(records + object * variant->record_words + field->offset, uniform->defaults,
                   uniform->length * sizeof *records * tkr__type_words(uniform->type));
        }
    }
    struct instance_buffer buffer = {0};
    tkr__pass_begin();
    tkr__instances_discard(&buffer, variant, FIRST_RECORD + OBJECT_COUNT);
    tkr__instances_write(&buffer, variant, FIRST_RECORD, records, OBJECT_COUNT);
    bind(build, &variant->executable, quad);
    tkr__instances_attach(&buffer, build, variant, FIRST_RECORD, false);
    tkr__pass_draw_instanced(quad, OBJECT_COUNT);
    tkr__pass_end();
    tkr__instances_free(&buffer);
    free(records);
}

static void take_picture(uint8_t picture[PICTURE_SIZE]) {
    glReadPixels(0, 0, SCREEN_SIZE, SCREEN_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, picture);
    glClear(GL_COLOR_BUFFER_BIT);
}

static struct build *build_case(size_t index, const char *header) {
    char vertex[2048];
    char fragment[2048];
    snprintf(vertex, sizeof vertex, "%s%s%s", header, cases[index].both, cases[index].vertex);
    snprintf(fragment, sizeof fragment, "%s%s%s", header, cases[index].both, cases[index].fragment);
    return tkr__program_resolve(tkr_program_from_text(vertex, fragment))->build;
}

static void compare_drawings(size_t index, const char *header) {
    struct build *build = build_case(index, header);
    bool varies[32] = {0};
    for (size_t i = 0; i < build->interface->active_count; i++)
        varies[i] =
            is_listed(build->interface->uniforms.items[i].shader_name, cases[index].varying);
    const struct variant *variant = tkr__build_variant(build, varies);
    ck_assert_msg(!variant->obstacle, "%s", variant->obstacle);
    ck_assert_int_eq(variant->uses_texture, cases[index].uses_texture);
    ck_assert_uint_ge(variant->most_records, 4000);
    ck_assert_ptr_ne(tkr__build_variant(build, NULL), variant);
    ck_assert_ptr_eq(tkr__build_variant(build, varies), variant);

    static uint8_t expected[PICTURE_SIZE];
    static uint8_t actual[PICTURE_SIZE];
    struct geometry *quad = tkr__geometry_resolve(tkr_geometry_quad());
    glClear(GL_COLOR_BUFFER_BIT);
    draw_one_by_one(build, varies, quad);
    const struct pixel first = screen_pixel(16, 16);
    const struct pixel last = screen_pixel(48, 48);
    ck_assert(memcmp(&first, &last, sizeof first) != 0);
    take_picture(expected);
    draw_at_once(build, varies, quad);
    take_picture(actual);
    for (size_t i = 0; i < PICTURE_SIZE; i++)
        if (abs(actual[i] - expected[i]) > 1)
            ck_abort_msg("byte %zu is %d, and not %d", i, actual[i], expected[i]);
}

START_TEST(a_variant_draws_the_same_pixels) {
    compare_drawings((size_t)_i, "#version 330 core\n");
    compare_drawings((size_t)_i, "#version 300 es\n#pragma tukor row_vectors\n"
                                 "precision highp float; precision highp int;\n");
}
END_TEST

START_TEST(glsl_without_bit_casts_can_read_a_texture) {
    compare_drawings(1, "#version 140\n");
}
END_TEST

void add_variant_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "variants");
    tcase_add_loop_test(tests, a_variant_draws_the_same_pixels, 0, (int)COUNT_OF(cases));
    tcase_add_test(tests, glsl_without_bit_casts_can_read_a_texture);
}
