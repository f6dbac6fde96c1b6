// <tukor/tukor.hpp>, and the C macros as C++ sees them.
#include <tukor/tukor.hpp>

#include <type_traits>
#include <utility>

#include <check.h>
extern "C" {
#include "support/gl.h"
}

namespace {

const char vertex_text[] = R"(#version 330 core
in vec4 vertexPosition;
void main() { gl_Position = vertexPosition; })";

const char fragment_text[] = R"(#version 330 core
uniform struct { vec3 solidColor; } material;
uniform struct { vec3 tint; } fog;
out vec4 color;
void main() { color = vec4(material.solidColor + fog.tint, 1.0); })";

const char every_type_text[] = R"(#version 330 core
uniform struct {
    float scale; int count; uint mask; bool on; vec2 pair; vec4 quad; ivec3 cell;
    mat4 matrix; vec3 ramp[2]; sampler2D image;
} material;
out vec4 color;
void main() {
    color = material.matrix * material.quad * material.scale + texture(material.image, material.pair);
    color.rgb += material.ramp[material.count] + vec3(material.cell) + float(material.mask);
    color.a += float(material.on);
})";

tkr_material material_from(const char *text) {
    return tkr_material_new(tkr_program_from_text(vertex_text, text));
}

template <class Value, class = void> struct can_set : std::false_type {};
template <class Value>
struct can_set<Value, decltype(void(tkr_set(tkr_material(), "x", std::declval<Value &>())))>
    : std::true_type {};

static_assert(can_set<vec3>::value, "cglm's arrays are values");
static_assert(can_set<const mat4s>::value, "so are its structs");
static_assert(!can_set<float *>::value, "a pointer has no length");
static_assert(!can_set<tkr_mesh>::value, "only a texture's handle is a value");

} // namespace

START_TEST(the_lectures_spelling_draws) {
    const tkr_material material = material_from(fragment_text);
    const tkr_mesh mesh = tkr_mesh_new(material, tkr_geometry_quad());
    const tkr_provider fog = tkr_provider_new("fog");
    const tkr_provider blue_fog = tkr_provider_new("fog");
    ck_assert(material["solidColor"].set(1, 0, 0));
    ck_assert(fog["tint"].set(vec3s{{0, 1, 0}}));
    ck_assert(tkr_set(blue_fog, tkr_uniform_named("tint"), 0, 0, 1));

    tkr_draw(mesh, fog);
    ck_assert_int_eq(screen_pixel(5, 5).red, 255);
    ck_assert_int_eq(screen_pixel(5, 5).green, 255);

    ck_assert(material["solidColor"].unset());
    tkr_draw(mesh, fog, blue_fog);
    const struct pixel pixel = screen_pixel(5, 5);
    ck_assert(pixel.red == 0 && pixel.green == 0 && pixel.blue == 255);
}
END_TEST

START_TEST(messages_name_the_callers_line) {
    const tkr_material material = material_from(fragment_text);
    const tkr_mesh mesh = tkr_mesh_new(material, tkr_geometry_quad());
    const int line = __LINE__;
    ck_assert(!material["solidColor"].set(glms_mat4_identity()));
    ck_assert(!tkr_set(material, "solidColor", glms_mat4_identity()));
    ck_assert(!material["solidColour"].set(1, 0, 0));
    ck_assert(material["solidColor"].exists() && !material["solidColour"].exists());
    tkr_draw(mesh, tkr_provider_new("fog"));

    ck_assert_int_eq(expect_error(TKR_CODE_WRONG_TYPE, "cpp.cpp")->line, line + 1);
    ck_assert_int_eq(expect_error(TKR_CODE_WRONG_TYPE, "cpp.cpp")->line, line + 2);
    ck_assert_int_eq(expect_warning(TKR_CODE_UNKNOWN_UNIFORM, "cpp.cpp")->line, line + 3);
}
END_TEST

START_TEST(numbers_come_back) {
    const tkr_material material = material_from(every_type_text);
    material["scale"].set(0.5F);
    material["count"].set(-3);
    material["mask"].set(4000000000U);
    material["on"].set(true);
    material["pair"].set(1, 2.5);
    material["quad"].set(1, 2, 3, 4);
    ck_assert(material["scale"].get<float>() == 0.5F);
    ck_assert_int_eq(material["count"].get<int32_t>(), -3);
    ck_assert_uint_eq(material["mask"].get<uint32_t>(), 4000000000U);
    ck_assert(material["on"].get<bool>());
    ck_assert(material["pair"].get<vec2s>().y == 2.5F);
    ck_assert(material["quad"].get<vec4s>().w == 4 && tkr_get_vec4(material, "quad").z == 3);
}
END_TEST

START_TEST(arrays_matrices_and_textures_come_back) {
    const tkr_material material = material_from(every_type_text);
    material["matrix"].set(glms_translate_make(vec3s{{5, 6, 7}}));
    ck_assert(material["matrix"].get<mat4s>().raw[3][1] == 6);
    mat4 matrix;
    glm_mat4_zero(matrix);
    matrix[2][0] = 9;
    tkr_set(material, "matrix", matrix);
    ck_assert(material["matrix"].get<mat4s>().raw[2][0] == 9);

    const vec3 ramp[] = {{1, 2, 3}, {4, 5, 6}};
    material["ramp"].set(ramp);
    ck_assert(material["ramp[1]"].get<vec3s>().y == 5);
    material["ramp"].set_array(ramp[1], 3);
    ck_assert(material["ramp[0]"].get<vec3s>().x == 4);

    double cell[3];
    material["cell"].set(ivec3s{{7, 8, 9}});
    ck_assert(tkr_get_doubles(material, "cell", cell, 3) && cell[2] == 9);

    const uint8_t rgba[4] = {};
    const tkr_texture texture = tkr_texture_from_pixels(1, 1, rgba);
    material["image"].set(texture);
    ck_assert_uint_eq(material["image"].get<tkr_texture>().id, texture.id);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "c++");
    tcase_add_test(tests, the_lectures_spelling_draws);
    tcase_add_test(tests, messages_name_the_callers_line);
    tcase_add_test(tests, numbers_come_back);
    tcase_add_test(tests, arrays_matrices_and_textures_come_back);
}
