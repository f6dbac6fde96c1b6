// Primitives, indices, updates, bounds and callbacks.
#include "gpu/harness.h"

#include "gpu/device/device.h"
#include "gpu/geometry/geometry.h"

#include <math.h>

// Pixel centres: (8, 56), (56, 56), (56, 8) and (8, 8), counter-clockwise from the bottom left.
#define LOW (8.5f / 32 - 1)
#define HIGH (56.5f / 32 - 1)
static const float square[] = {LOW, -HIGH, 0, HIGH, -HIGH, 0, HIGH, -LOW, 0, LOW, -LOW, 0};

// Which of these places are painted, as a string of ones and zeros: the top left corner, the
// bottom, right and left edges, and inside at the bottom right and the top left.
static const char *coverage(tkr_geometry geometry) {
    static const int places[][2] = {{7, 7}, {32, 56}, {56, 32}, {8, 32}, {48, 40}, {16, 24}};
    static char marks[COUNT_OF(places) + 1];
    tkr_clear(BLACK);
    paint(geometry, RED, 0.5f);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        marks[i] = color_at(places[i][0], places[i][1]).x > 0 ? '1' : '0';
    return marks;
}

static const char *inside(tkr_geometry geometry) {
    return coverage(geometry) + 4;
}

static tkr_geometry new_square(tkr_primitive primitive) {
    return tkr_geometry_new(
        &(tkr_geometry_desc){.vertex_count = 4, .positions = square, .primitive = primitive});
}

START_TEST(every_primitive_draws) {
    ck_assert_str_eq(coverage(new_square(TKR_PRIMITIVE_POINTS)), "100000");
    ck_assert_str_eq(coverage(new_square(TKR_PRIMITIVE_LINES)), "010000");
    ck_assert_str_eq(coverage(new_square(TKR_PRIMITIVE_LINE_STRIP)), "011000");
    ck_assert_str_eq(coverage(new_square(TKR_PRIMITIVE_LINE_LOOP)), "011100");
    ck_assert_uint_eq(tkr_geometry_get_info(new_square(TKR_PRIMITIVE_LINES)).triangle_count, 0);

    glEnable(GL_CULL_FACE);
    uint32_t corners[6];
    const tkr_geometry fan = new_square(TKR_PRIMITIVE_TRIANGLE_FAN);
    ck_assert_str_eq(inside(fan), "11");
    ck_assert(tkr_geometry_read_triangles(fan, corners, 6));
    ck_assert_mem_eq(corners, ((uint32_t[]){0, 1, 2, 0, 2, 3}), sizeof corners);

    if (!tkr_gl_is_es())
        glEnable(GL_PRIMITIVE_RESTART); // at index 0
    const tkr_geometry strip =
        tkr_geometry_new(&(tkr_geometry_desc){.vertex_count = 4,
                                              .positions = square,
                                              .index_count = 4,
                                              .indices16 = (uint16_t[]){1, 2, 0, 3},
                                              .primitive = TKR_PRIMITIVE_TRIANGLE_STRIP});
    ck_assert_str_eq(inside(strip), "11");
    ck_assert(tkr_geometry_read_triangles(strip, corners, 6));
    ck_assert_mem_eq(corners, ((uint32_t[]){1, 2, 0, 0, 2, 3}), sizeof corners);
    ck_assert(!tkr_geometry_read_triangles(strip, corners, 5));
    expect_error(TKR_CODE_BAD_ARGUMENT, "needs 6");
}
END_TEST

START_TEST(index_65535_is_a_vertex_like_any_other) {
    static float positions[65536 * 3];
    static uint16_t indices[6000];
    if (tkr_gl_is_es())
        glEnable(GL_PRIMITIVE_RESTART_FIXED_INDEX); // as WebGL always has it
    for (size_t count = 65535; count <= 65536; count++) {
        memcpy(positions + (count - 3) * 3, square, 9 * sizeof *square);
        for (size_t i = 1; i <= 3; i++)
            indices[COUNT_OF(indices) - i] = count - i;
        const tkr_geometry geometry =
            tkr_geometry_new(&(tkr_geometry_desc){.vertex_count = count,
                                                  .positions = positions,
                                                  .index_count = COUNT_OF(indices),
                                                  .indices16 = indices});
        ck_assert_str_eq(inside(geometry), "10");
    }
}
END_TEST

START_TEST(an_update_may_change_everything) {
    const tkr_geometry geometry = tkr_geometry_new(&(tkr_geometry_desc){0});
    ck_assert_str_eq(inside(geometry), "00");
    tkr_geometry_update(geometry, &(tkr_geometry_desc){.vertex_count = 3, .positions = square});
    ck_assert_str_eq(inside(geometry), "10");

    // An application's vertex array must not lose its index buffer to ours.
    GLuint own = 0;
    glGenVertexArrays(1, &own);
    glBindVertexArray(own);
    tkr_geometry_desc indexed = {.vertex_count = 4,
                                 .positions = square,
                                 .index_count = 3,
                                 .indices = (uint32_t[]){0, 2, 3, 0, 1, 2}};
    tkr_geometry_update(geometry, &indexed);
    ck_assert_int_eq(tkr__gl_integer(GL_VERTEX_ARRAY_BINDING), own);
    ck_assert_int_eq(tkr__gl_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING), 0);
    glDeleteVertexArrays(1, &own);
    ck_assert_str_eq(inside(geometry), "01");
    ck_assert(glIsBuffer(tkr_geometry_get_gl_name(geometry, NULL)));

    indexed.index_count = 6;
    tkr_geometry_update(geometry, &indexed);
    const size_t allocations = tkr__memory_probe.attempts;
    for (size_t i = 0; i < 6; i++) {
        indexed.index_count = i % 3 * 3;
        ck_assert(tkr_geometry_update(geometry, &indexed));
        ck_assert_str_eq(inside(geometry), ((const char *[]){"00", "01", "11"})[i % 3]);
    }
    ck_assert_uint_eq(tkr__memory_probe.attempts, allocations);

    ck_assert(tkr_geometry_update_attribute(geometry, "vertexPosition", 3, 1, square));
    ck_assert_str_eq(inside(geometry), "10");
    ck_assert(!tkr_geometry_update_attribute(geometry, "vertexPosition", 3, SIZE_MAX, square));
    expect_error(TKR_CODE_BAD_ARGUMENT, "do not fit");

    // Its own data, under another layout.
    const tkr_attribute old = tkr_geometry_get_attribute(geometry, 0);
    tkr_geometry_update(
        geometry, &(tkr_geometry_desc){.vertex_count = 3, .colors = square, .attributes = {old}});
    ck_assert_str_eq(inside(geometry), "10");
    ck_assert_uint_eq(tkr_geometry_get_gl_name(geometry, NULL), 0);
}
END_TEST

static bool has_bounds(int components, const float *positions, bool per_instance) {
    const tkr_geometry geometry = tkr_geometry_new(&(tkr_geometry_desc){
        .vertex_count = 2,
        .instance_count = 2,
        .primitive = TKR_PRIMITIVE_LINES,
        .attributes = {{"vertexPosition", components, positions, .per_instance = per_instance}}});
    return tkr_geometry_get_info(geometry).has_bounds;
}

START_TEST(bounds_follow_the_positions) {
    const tkr_geometry geometry = tkr_geometry_new(&(tkr_geometry_desc){
        .vertex_count = 3, .positions = (float[]){1, 0, -4, 7, 8, -4, 4, 4, -4}});
    const struct geometry *inner = tkr__geometry_resolve(geometry);
    const tkr_geometry_info info = tkr_geometry_get_info(geometry);
    ck_assert(info.has_bounds && info.radius == 5);
    ck_assert(glms_vec3_eqv(info.min, (vec3s){{1, 0, -4}}));
    ck_assert(glms_vec3_eqv(info.max, (vec3s){{7, 8, -4}}));
    ck_assert(glms_vec3_eqv(inner->bounds.center, (vec3s){{4, 4, -4}}));

    const stamp before = tkr__tick();
    tkr_geometry_update_attribute(geometry, "vertexPosition", 2, 1, (float[]){4, 4, 9});
    ck_assert(inner->reshaped_at > before && inner->bounds.box.max.z == 9);

    ck_assert(has_bounds(2, (float[]){0, 0, 1, 1}, false));
    ck_assert(has_bounds(4, (float[]){0, 0, 0, 1, 1, 1, 1, 1}, false));
    ck_assert(!has_bounds(4, (float[]){0, 0, 0, 1, 1, 1, 1, 0}, false));
    ck_assert(!has_bounds(2, (float[]){0, 0, NAN, 1}, false));
    ck_assert(!has_bounds(2, (float[]){0, -3e38f, 1, 3e38f}, false));
    ck_assert(!has_bounds(2, (float[]){0, 0, 1, 1}, true));
}
END_TEST

static void draw_raw(void *calls) {
    ++*(int *)calls;
    glDrawArrays(GL_TRIANGLES, 0, 3);
    ck_assert_int_eq(tkr_get_viewport().width, SCREEN_SIZE);
    ck_assert(!tkr_ok(tkr_geometry_sphere(0)));
}

START_TEST(shaders_and_callbacks_can_bring_their_own_vertices) {
    use_shaders("void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - "
                "1, 0, 1); }",
                "out vec4 color; void main() { color = vec4(0, 1, 0, 1); }");
    draw(tkr_geometry_new(&(tkr_geometry_desc){.vertex_count = 3}));
    assert_color(color_at(60, 3), GREEN);

    tkr_clear(BLACK);
    int calls = 0;
    const tkr_geometry geometry = tkr_geometry_copy(tkr_geometry_from_callback(draw_raw, &calls));
    draw(geometry);
    expect_error(TKR_CODE_WRONG_STATE, "tkr_geometry_sphere");
    ck_assert_int_eq(calls, 1);
    assert_color(color_at(60, 3), GREEN);
    ck_assert(tkr_geometry_get_info(geometry).is_callback);
    ck_assert(
        strstr(tkr__geometry_instancing_obstacle(tkr__geometry_resolve(geometry)), "callback"));
    ck_assert(!tkr_geometry_set_instance_count(geometry, 2));
    expect_error(TKR_CODE_BAD_ARGUMENT, "callback");
}
END_TEST

START_TEST(a_bad_descriptor_is_refused_with_its_reason) {
    static const uint32_t indices[] = {0, 1, 3};
    static const uint16_t short_indices[] = {0, 1, 2};
    static const struct {
        tkr_geometry_desc desc;
        const char *text;
    } faults[] = {
        {{4, square}, "triangles take 3"},
        {{3, square, .primitive = TKR_PRIMITIVE_LINES}, "lines take 2"},
        {{3, square, .primitive = (tkr_primitive)77}, "tkr_primitive"},
        {{3, square, .index_count = 3}, "indices are NULL"},
        {{3, square, .index_count = 3, .indices = indices}, "indices[2] is 3"},
        {{3, square, .index_count = 3, .indices = indices, .indices16 = short_indices}, "not both"},
        {{3, square, .attributes = {{"vertexPosition", 3, square}}}, "twice"},
        {{3, .attributes = {{NULL, 3, square}}}, "no name"},
        {{3, .attributes = {{"a", 0, square}}}, "0 components"},
        {{3, .attributes = {{"a", 17, square}}}, "17 components"},
        {{3, .attributes = {{"a", 3}}}, "is NULL"},
        {{3, .attributes = {{"a", 3, square, (tkr_attribute_type)GL_FLOAT}}}, "tkr_attribute_type"},
        {{3, .attributes = {{"a", 3, square, .stride = 6}}}, "in bytes"},
    };
    const tkr_geometry kept = new_square(TKR_PRIMITIVE_TRIANGLE_FAN);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const tkr_geometry failed = tkr_geometry_new(&faults[i].desc);
        expect_error(TKR_CODE_BAD_GEOMETRY, "tkr_geometry_new", faults[i].text);
        ck_assert(!tkr_ok(failed) && !tkr_geometry_update(failed, &faults[i].desc));
        ck_assert(!tkr_geometry_update(kept, &faults[i].desc));
        expect_error(TKR_CODE_BAD_GEOMETRY, "tkr_geometry_update", faults[i].text);
    }
    ck_assert_str_eq(inside(kept), "11");

    tkr_geometry_new(&(tkr_geometry_desc){.positions = square});
    expect_error(TKR_CODE_BAD_GEOMETRY, "vertex_count is 0");
    tkr_geometry_new(&(tkr_geometry_desc){3, square, .indices = indices});
    expect_error(TKR_CODE_BAD_GEOMETRY, "index_count is 0");
    tkr_geometry_new(&(tkr_geometry_desc){SIZE_MAX, square});
    expect_error(TKR_CODE_LIMIT, "vertex_count");
    tkr_geometry_new(&(tkr_geometry_desc){90000000, .attributes = {{"a", 16, square}}});
    expect_error(TKR_CODE_LIMIT, "2 GiB");
    tkr_geometry_new(NULL);
    expect_error(TKR_CODE_BAD_ARGUMENT, "NULL");
}
END_TEST

void add_geometry_tests(TCase *tests) {
    tcase_add_test(tests, every_primitive_draws);
    tcase_add_test(tests, index_65535_is_a_vertex_like_any_other);
    tcase_add_test(tests, an_update_may_change_everything);
    tcase_add_test(tests, bounds_follow_the_positions);
    tcase_add_test(tests, shaders_and_callbacks_can_bring_their_own_vertices);
    tcase_add_test(tests, a_bad_descriptor_is_refused_with_its_reason);
}
