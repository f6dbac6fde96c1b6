// How attributes of every type and layout reach a shader's inputs.
#include "gpu/harness.h"

#include "gpu/device/device.h"
#include "gpu/geometry/geometry.h"

// Covers the view, with one value of `attribute` for its single instance.
static tkr_geometry cover_with(tkr_attribute attribute) {
    attribute.per_instance = true;
    return tkr_geometry_new(
        &(tkr_geometry_desc){3, covering_triangle, .attributes = {attribute}, .instance_count = 1});
}

static vec4s shown(tkr_geometry geometry, const char *inputs, const char *expression) {
    const tkr_target probe =
        tkr_target_new(&(tkr_target_desc){.width = 1, .height = 1, .colors = {TKR_FORMAT_RGBA32F}});
    tkr_target_begin(probe);
    use_attribute_shader(inputs, expression);
    draw(geometry);
    const vec4s color = color_at(0, 0);
    tkr_target_end();
    return color;
}

START_TEST(every_number_type_reads_alike_in_shaders_and_in_c) {
    const struct {
        tkr_attribute_type type;
        const void *data;
        float first, second;
        const char *integers; // a declaration that needs a converted copy, if any fits
    } types[] = {
        {TKR_ATTRIBUTE_FLOAT, (float[]){-3, 7}, -3, 7, "in ivec4 a"},
        {TKR_ATTRIBUTE_UNORM8, (uint8_t[]){51, 255}, 0.2f, 1},
        {TKR_ATTRIBUTE_SNORM8, (int8_t[]){-127, 127}, -1, 1, "in ivec4 a"},
        {TKR_ATTRIBUTE_UNORM16, (uint16_t[]){13107, 65535}, 0.2f, 1},
        {TKR_ATTRIBUTE_SNORM16, (int16_t[]){-32767, 16384}, -1, 0.5f},
        {TKR_ATTRIBUTE_UINT8, (uint8_t[]){200, 3}, 200, 3, "in ivec4 a"},
        {TKR_ATTRIBUTE_INT8, (int8_t[]){100, 3}, 100, 3, "in uvec4 a"},
        {TKR_ATTRIBUTE_UINT16, (uint16_t[]){60000, 3}, 60000, 3, "in uvec4 a"},
        {TKR_ATTRIBUTE_INT16, (int16_t[]){-300, 3}, -300, 3, "in ivec4 a"},
        {TKR_ATTRIBUTE_UINT32, (uint32_t[]){70000, 3}, 70000, 3, "in ivec4 a"},
        {TKR_ATTRIBUTE_INT32, (int32_t[]){-70000, 3}, -70000, 3, "in ivec4 a"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        const tkr_geometry geometry =
            cover_with((tkr_attribute){"a", 2, types[i].data, types[i].type});
        const vec4s expected = VEC4(types[i].first, types[i].second, 0, 1);
        assert_color(shown(geometry, "in vec4 a", "a"), expected);
        if (types[i].integers)
            assert_color(shown(geometry, types[i].integers, "vec4(a)"), expected);
        vec4s read;
        ck_assert(tkr_geometry_read_floats(geometry, "a", 4, read.raw, 4));
        assert_color(read, expected);
    }
}
END_TEST

START_TEST(interleaved_and_separate_arrays_mix) {
    const struct vertex {
        uint8_t color[3];
        float position[2];
    } vertices[] = {{{255, 0, 0}, {-1, -1}}, {{0, 255, 0}, {1, -1}}, {{0, 0, 255}, {-1, 1}}};
    const tkr_geometry geometry = tkr_geometry_new(&(tkr_geometry_desc){
        .vertex_count = 3,
        .tex_coords = (float[]){1, 0, 1, 0, 1, 0},
        .attributes = {
            {"vertexPosition", 2, vertices->position, .stride = sizeof *vertices},
            {"vertexColor", 3, vertices->color, TKR_ATTRIBUTE_UNORM8, sizeof *vertices},
        }});
    use_attribute_shader("in vec4 vertexColor, vertexTexCoord", "vertexColor * vertexTexCoord.x");
    draw(geometry);
    assert_color_near(color_at(0, 63), RED, 0.05f);
    assert_color_near(color_at(61, 63), GREEN, 0.05f);
    assert_color_near(color_at(0, 2), BLUE, 0.05f);
    ck_assert_int_eq(tkr_geometry_get_info(geometry).attribute_count, 3);
    ck_assert(tkr_geometry_has_attribute(geometry, "vertexColor"));
    ck_assert(!tkr_geometry_has_attribute(geometry, "vertexNormal"));
}
END_TEST

START_TEST(matrices_are_fed_by_column) {
    const float numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const tkr_geometry sixteen = cover_with((tkr_attribute){"m", 16, numbers});
    const tkr_geometry six = cover_with((tkr_attribute){"m", 6, numbers});
    assert_color(shown(sixteen, "in mat4 m", "m[3] + m[0]"), VEC4(12, 14, 16, 18));
    assert_color(shown(six, "in mat3x2 m", "vec4(m[2], m[1])"), VEC4(4, 5, 2, 3));

    assert_color(shown(six, "in mat4 m", "m[3] + m[0]"), VEC4(1, 0, 0, 1));
    expect_warning(TKR_CODE_WRONG_TYPE, "test.vert", "\"m\" as mat4", "6 components");
    assert_color(shown(sixteen, "in vec4 m", "m"), BLACK);
    expect_warning(TKR_CODE_WRONG_TYPE, "as vec4", "as a matrix");
}
END_TEST

START_TEST(a_missing_attribute_warns_once_and_reads_a_constant) {
    const tkr_geometry geometry = cover_with((tkr_attribute){"vertexColour", 4, RED.raw});
    for (int i = 0; i < 2; i++) {
        for (GLuint location = 0; location < 16; location++)
            glVertexAttrib4f(location, 5, 6, 7, 8);
        assert_color(shown(geometry, "in vec4 vertexColor", "vertexColor"), BLACK);
        assert_color(shown(geometry, "in uvec4 bones", "vec4(bones)"), BLACK);
    }
    expect_warning(TKR_CODE_MISSING_ATTRIBUTE, "\"vertexColor\"", "test.vert",
                   "did you mean \"vertexColour\"");
    expect_warning(TKR_CODE_MISSING_ATTRIBUTE, "\"bones\"", "vertexPosition, vertexColour");
    ck_assert_uint_eq(tkr_geometry_get_gl_name(geometry, "vertexPositon"), 0);
    expect_error(TKR_CODE_MISSING_ATTRIBUTE, "did you mean \"vertexPosition\"");
}
END_TEST

START_TEST(integer_inputs_follow_updates_and_refuse_fractions) {
    const tkr_geometry geometry = cover_with((tkr_attribute){"a", 1, (float[]){2}});
    assert_color(shown(geometry, "in uint a", "vec4(a)"), VEC4(2, 2, 2, 2));
    tkr_geometry_update_attribute(geometry, "a", 0, 1, (float[]){2.5f});
    assert_color(shown(geometry, "in uint a", "vec4(a)"), VEC4(0));
    expect_warning(TKR_CODE_WRONG_TYPE, "as uint", "whole");
    tkr_geometry_update_attribute(geometry, "a", 0, 1, (float[]){3});
    assert_color(shown(geometry, "in uint a", "vec4(a)"), VEC4(3, 3, 3, 3));
}
END_TEST

static void assert_instances(tkr_geometry geometry, int count) {
    const vec4s colors[] = {RED, GREEN, BLUE, YELLOW};
    tkr_clear(BLACK);
    draw(geometry);
    for (int i = 0; i < 4; i++)
        assert_color(color_at(16 * i + 4, 60), i < count ? colors[i] : BLACK);
    ck_assert_uint_eq(tkr__geometry_triangles(tkr__geometry_resolve(geometry)), count);
}

START_TEST(instances_have_their_own_values_and_count) {
    use_shaders("in vec4 vertexPosition, tint; out vec4 shown; void main() { shown = tint;\n"
                "  gl_Position = vertexPosition + vec4(float(gl_InstanceID) / 2., 0, 0, 0); }",
                "in vec4 shown; out vec4 color; void main() { color = shown; }");
    const tkr_geometry geometry = tkr_geometry_new(&(tkr_geometry_desc){
        .vertex_count = 3,
        .positions = (float[]){-1, -1, 0, -0.5f, -1, 0, -1, 1, 0},
        .attributes = {{"tint", 4, corner_pixels, TKR_ATTRIBUTE_UNORM8, .per_instance = true}},
        .instance_count = 4});
    assert_instances(geometry, 4);
    ck_assert(
        strstr(tkr__geometry_instancing_obstacle(tkr__geometry_resolve(geometry)), "per-instance"));
    tkr_geometry_set_instance_count(geometry, 0);
    assert_instances(geometry, 0);
    tkr_geometry_set_instance_count(geometry, 2);
    ck_assert(!tkr_geometry_set_instance_count(geometry, 5));
    expect_error(TKR_CODE_BAD_GEOMETRY, "\"tint\"", "4 instances");

    const tkr_geometry copy = tkr_geometry_copy(geometry);
    tkr_destroy(geometry);
    assert_instances(copy, 2);
    tkr_geometry_set_instance_count(copy, 4);
    assert_instances(copy, 4);
}
END_TEST

START_TEST(vertex_arrays_are_reused_and_bounded) {
    struct geometry *quad = tkr__geometry_resolve(tkr_geometry_quad());
    ck_assert_ptr_null(tkr__geometry_instancing_obstacle(quad));
    const size_t before = count_gl_objects();
    for (uint64_t signature = 1000; signature < 1100; signature++)
        ck_assert(tkr__geometry_bind(quad, &(struct vertex_inputs){signature, "test.vert"}));
    ck_assert_uint_eq(count_gl_objects(), before + VERTEX_ARRAY_LIMIT);

    const GLint latest = tkr__gl_integer(GL_VERTEX_ARRAY_BINDING);
    glBindVertexArray(0);
    tkr__geometry_bind(quad, &(struct vertex_inputs){1099, "test.vert"});
    ck_assert_int_eq(tkr__gl_integer(GL_VERTEX_ARRAY_BINDING), latest);
    paint(tkr_geometry_quad(), GREEN, 0);
    assert_color(color_at(1, 1), GREEN);
}
END_TEST

void add_attribute_tests(TCase *tests) {
    tcase_add_test(tests, every_number_type_reads_alike_in_shaders_and_in_c);
    tcase_add_test(tests, interleaved_and_separate_arrays_mix);
    tcase_add_test(tests, matrices_are_fed_by_column);
    tcase_add_test(tests, a_missing_attribute_warns_once_and_reads_a_constant);
    tcase_add_test(tests, integer_inputs_follow_updates_and_refuse_fractions);
    tcase_add_test(tests, instances_have_their_own_values_and_count);
    tcase_add_test(tests, vertex_arrays_are_reused_and_bounded);
}
