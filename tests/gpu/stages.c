// Geometry, tessellation and compute shaders, captures, storage blocks and images. Where the driver
// lacks one, each test expects the refusal that names it.
#include "suite.h"

#include "support/material_files.h"
#include "support/shapes.h"

#define CORE "#version 330 core\n"
#define NEWER "#version 430 core\n"
#define WHITE_FRAGMENT FRAGMENT("", "vec4(1)")
#define SHIFTING_GEOMETRY(input, shift)                                          \
    CORE "layout(" input ") in; layout(triangle_strip, max_vertices = 3) out;\n" \
         "uniform struct { vec4 color; } material; out vec4 color;\n"            \
         "void main() { for (int i = 0; i < 3; i++) { color = material.color;\n" \
         "gl_Position = gl_in[i].gl_Position + " shift                           \
         " * gl_in[i].gl_Position.w; EmitVertex(); } }"
#define PASSED_COLOR FRAGMENT("in vec4 color;", "color")
#define DOUBLING_VERTEX                                                                 \
    "#version 300 es\n#pragma tukor capture next: doubled number\n"                     \
    "in vec2 value; uniform float gain; out vec2 doubled; flat out int number;\n"       \
    "void main() { doubled = value * gain; number = gl_VertexID; gl_PointSize = 64.0; " \
    "gl_Position = vec4(0, 0, 0, 1); }"

// False if the driver lacks the feature, and the program was refused for that.
static bool is_accepted(tkr_program program, tkr_feature feature, const char *name) {
    const bool is_supported = tkr_is_supported(feature);
    if (!is_supported)
        expect_error(TKR_CODE_UNSUPPORTED, name, "it takes OpenGL");
    expect_silence();
    ck_assert_int_eq(tkr_ok(program), is_supported);
    return is_supported;
}

static tkr_program geometry_program(const char *vertex, const char *geometry) {
    return tkr_program_new(&(tkr_program_desc){
        .vertex_text = vertex, .geometry_text = geometry, .fragment_text = PASSED_COLOR});
}

#define HAS_GEOMETRY(program) is_accepted(program, TKR_FEATURE_GEOMETRY_SHADERS, "geometry shaders")
#define HAS_COMPUTE(program) is_accepted(program, TKR_FEATURE_COMPUTE_SHADERS, "compute shaders")

// ---- Geometry and tessellation

START_TEST(a_geometry_shader_brings_objects_into_view) {
    tkr_program program =
        geometry_program(PLACING_VERTEX, SHIFTING_GEOMETRY("triangles", "vec4(-4, 0, 0, 0)"));
    if (!HAS_GEOMETRY(program))
        return;
    ck_assert(!tkr_program_is_cullable(program));
    ck_assert_ptr_nonnull(strstr(tkr_program_get_instancing_obstacle(program), "geometry"));
    tkr_scene scene = tkr_scene_new();
    tkr_mesh mesh = color_mesh(program, GREEN, OPAQUE);
    for (int i = 0; i < 5; i++)
        object_at(scene, mesh, 32, 3 * (float)i - 6, 0);
    tkr_draw(scene, front_camera());
    assert_center(0, 255, 0, 255);
    assert_pixel(32, 8, 0, 255, 0, 255);
    assert_pixel(32, 26, 0, 0, 0, 255);
}
END_TEST

START_TEST(a_geometry_shader_takes_only_its_own_primitive) {
    tkr_program program =
        geometry_program(FILLING_VERTEX, SHIFTING_GEOMETRY("lines_adjacency", "vec4(0)"));
    const float corners[] = {-1, -1, 0, 3, -1, 0, -1, 3, 0, 9, 9, 9};
    const tkr_geometry_desc desc = {4, corners, .primitive = TKR_PRIMITIVE_LINES_ADJACENCY};
    if (!HAS_GEOMETRY(program)) {
        ck_assert(!tkr_ok(tkr_geometry_new(&desc)));
        expect_error(TKR_CODE_UNSUPPORTED, "adjacency needs geometry shaders");
        return;
    }
    tkr_mesh mesh = color_mesh(program, RED, OPAQUE);
    tkr_draw(mesh);
    expect_error(TKR_CODE_BAD_GEOMETRY, "takes lines_adjacency, but it is given triangles");
    tkr_mesh_set_geometry(mesh, tkr_geometry_new(&desc));
    tkr_draw(mesh);
    assert_center(255, 0, 0, 255);
}
END_TEST

START_TEST(a_geometry_shader_has_includes_messages_and_reloads) {
    write_text("shift.glsl", "#define SHIFT vec4(0)\nconst int a = 1;\n");
    write_text("a.geom", CORE "#include \"shift.glsl\"\n"
                              "layout(points) in; layout(points, max_vertices = 1) out;\n"
                              "out vec4 colour; void main() { colour = SHIFT; EmitVertex(); }");
    tkr_program program = tkr_program_new(&(tkr_program_desc){
        .vertex_text = FILLING_VERTEX, .geometry_path = "a.geom", .fragment_text = WHITE_FRAGMENT});
    if (!HAS_GEOMETRY(program))
        return;
    write_text("shift.glsl", "#define SHIFT vec4(0)\nconst int a = oops;\n");
    ck_assert(!tkr_program_reload(program));
    ck_assert_int_eq(
        expect_error(TKR_CODE_SHADER_COMPILE, "shift.glsl", "included from a.geom:2")->line, 2);
    write_text("shift.glsl", "#define SHIFT vec4(0)\nfloat huge[9999999];\n");
    ck_assert(!tkr_program_reload(program));
    expect_error(TKR_CODE_LIMIT, "too many values");
}
END_TEST

START_TEST(tessellation_takes_triangles_and_patches) {
    tkr_program program = tkr_program_new(&(tkr_program_desc){
        .vertex_text = FILLING_VERTEX,
        .tess_control_text = NEWER
        "layout(vertices = 1) out; patch out float size; uniform float level; void main() {"
        "size = float(gl_PatchVerticesIn) / 5.0; for (int i = 0; i < 4; i++) "
        "{ gl_TessLevelOuter[i] = level; gl_TessLevelInner[i / 2] = level; } }",
        .tess_evaluation_text =
            NEWER "layout(quads) in; patch in float size; out vec4 color; void main() {"
                  "color = vec4(size, gl_TessCoord.xy == vec2(0.5), 0, 1);"
                  "gl_Position = vec4((gl_TessCoord.xy * 2.0 - 1.0) * 64.0, 0, 1); }",
        .fragment_text = PASSED_COLOR});
    if (!is_accepted(program, TKR_FEATURE_TESSELLATION, "tessellation"))
        return;
    tkr_material material = tkr_material_new(program);
    tkr_set(material, "level", 1);
    tkr_draw(tkr_mesh_new(material, tkr_geometry_quad()));
    assert_center(153, 0, 0, 255);
    tkr_geometry patch = tkr_geometry_new(&(tkr_geometry_desc){
        5, (const float[15]){0}, .primitive = TKR_PRIMITIVE_PATCHES, .patch_size = 5});
    tkr_set(material, "level", 2);
    tkr_draw(tkr_mesh_new(material, patch));
    assert_center(255, 255, 0, 255);
    tkr_draw(tkr_mesh_new(tkr_mesh_get_material(filling_mesh(WHITE_FRAGMENT)), patch));
    expect_error(TKR_CODE_BAD_GEOMETRY, "no tessellation shaders");
}
END_TEST

// ---- Buffers

static tkr_geometry points_in(tkr_buffer buffer, size_t count, const char *name, size_t stride) {
    tkr_geometry points =
        tkr_geometry_new(&(tkr_geometry_desc){count, .primitive = TKR_PRIMITIVE_POINTS});
    tkr_geometry_set_buffer(points, buffer, &(tkr_buffer_attribute){name, 2, .stride = stride});
    return points;
}

START_TEST(a_capture_fills_a_buffer_that_can_be_drawn) {
    struct {
        float doubled[2];
        int32_t number;
    } captured[2];
    tkr_program program = tkr_program_new(&(tkr_program_desc){.vertex_text = DOUBLING_VERTEX});
    tkr_buffer_variable_info info;
    ck_assert(tkr_program_buffer_variable_at(program, 1, &info));
    ck_assert_str_eq(info.name, "number");
    ck_assert(info.offset == 8 && info.stride == sizeof *captured);

    tkr_buffer first = tkr_buffer_new(16, (const float[]){0.25F, 0.25F, -0.25F, 0});
    tkr_buffer second = tkr_buffer_new(sizeof captured, NULL);
    tkr_material material = tkr_material_new(program);
    tkr_mesh mesh = tkr_mesh_new(material, points_in(first, 2, "value", 0));
    tkr_set(material, "gain", 2);
    tkr_set(material, "next", second);
    ck_assert(tkr_get_buffer(material, "next").id == second.id);
    tkr_destroy(first);
    tkr_draw(mesh);
    assert_center(0, 0, 0, 255);
    ck_assert(tkr_buffer_read(second, 0, sizeof captured, captured));
    ck_assert(captured[1].doubled[0] == -0.5F && captured[1].number == 1);

    tkr_program dots = tkr_program_from_text(
        GLSL_HEADER "in vec4 place; void main() { gl_Position = place; gl_PointSize = 4.0; }",
        WHITE_FRAGMENT);
    tkr_geometry points = tkr_geometry_copy(points_in(second, 2, "place", sizeof *captured));
    tkr_draw(tkr_mesh_new(tkr_material_new(dots), points));
    assert_pixel(48, 16, 255, 255, 255, 255);
    assert_pixel(16, 32, 255, 255, 255, 255);
    assert_center(0, 0, 0, 255);
}
END_TEST

START_TEST(a_capture_that_cannot_work_says_why) {
    tkr_material material =
        tkr_material_new(tkr_program_from_text(DOUBLING_VERTEX, WHITE_FRAGMENT));
    tkr_buffer buffer = tkr_buffer_new(24, NULL);
    tkr_mesh mesh = tkr_mesh_new(material, points_in(buffer, 2, "value", 0));
    tkr_draw(mesh);
    expect_error(TKR_CODE_NO_PROVIDER, "the capture \"next\"", "has no buffer");
    tkr_set(material, "next", buffer);
    tkr_draw(mesh);
    expect_error(TKR_CODE_FEEDBACK_LOOP, "take turns");
    tkr_set(material, "next", tkr_buffer_new(20, NULL));
    tkr_draw(mesh);
    expect_error(TKR_CODE_WRONG_TYPE, "2 vertices of 12 bytes");
    assert_center(0, 0, 0, 255);
    tkr_set(material, "next", tkr_buffer_new(24, NULL));
    tkr_draw(mesh);
    assert_center(255, 255, 255, 255);

    ck_assert(!tkr_set(material, "gain", buffer));
    expect_error(TKR_CODE_WRONG_TYPE, "a buffer");
    ck_assert(!tkr_set(material, "next", one_color(1, 2, 3, 4)));
    expect_error(TKR_CODE_WRONG_TYPE, "a texture");
    points_in(buffer, 4, "value", 0);
    expect_error(TKR_CODE_BAD_GEOMETRY, "holds 3 values");
    ck_assert(!tkr_buffer_write(buffer, 20, 5, "12345"));
    expect_error(TKR_CODE_BAD_ARGUMENT, "past the end");
    tkr_program_from_text("#pragma tukor capture next: lost\nvoid main() {}", NULL);
    expect_error(TKR_CODE_SHADER_DIRECTIVE, "no output \"lost\"");
}
END_TEST

START_TEST(a_storage_block_is_fed_by_name) {
    tkr_program program = tkr_program_from_text(
        FILLING_VERTEX, NEWER "layout(std430, binding = 2) buffer Palette { vec4 colors[]; };\n"
                              "out vec4 c; void main() { c = colors[1]; }");
    if (!is_accepted(program, TKR_FEATURE_STORAGE_BLOCKS, "storage blocks"))
        return;
    tkr_uniform_info uniform;
    ck_assert(tkr_program_uniform_at(program, 0, &uniform) && uniform.type.is_buffer);
    ck_assert_str_eq(uniform.name, "Palette");
    tkr_buffer_variable_info info;
    ck_assert(tkr_program_buffer_variable_at(program, 0, &info));
    ck_assert_str_eq(info.name, "colors");
    ck_assert(info.length == 0 && info.stride == 16);

    tkr_material material = tkr_material_new(program);
    tkr_mesh mesh = tkr_mesh_new(material, tkr_geometry_quad());
    tkr_buffer palette = tkr_buffer_new(32, NULL);
    tkr_set(material, "Palette", palette);
    tkr_buffer_write(palette, 16, 16, BLUE.raw);
    tkr_draw(mesh);
    assert_center(0, 0, 255, 255);
    tkr_unset(material, "Palette");
    tkr_draw(mesh);
    expect_error(TKR_CODE_NO_PROVIDER, "storage block \"Palette\"");
}
END_TEST

// ---- Compute

START_TEST(a_compute_shader_reads_providers_and_writes_buffers) {
    tkr_program program = tkr_program_new(&(tkr_program_desc){
        .compute_text = NEWER
        "layout(local_size_x = 2) in; uniform struct { int step; } rules;\n"
        "layout(std430, binding = 1) buffer Counts { int counts[]; };\n"
        "void main() { counts[gl_GlobalInvocationID.x] += rules.step * int(gl_WorkGroupID.x); }"});
    if (!HAS_COMPUTE(program))
        return;
    tkr_material material = tkr_material_new(program);
    tkr_buffer buffer = tkr_buffer_new(6 * sizeof(int32_t), NULL);
    tkr_set(material, "Counts", buffer);
    tkr_provider rules = tkr_provider_new("rules");
    tkr_set(rules, "step", 5);
    for (int i = 0; i < 2; i++)
        ck_assert(tkr_dispatch_with(material, 3, 1, 1, &rules, 1));
    int32_t counts[6];
    tkr_buffer_read(buffer, 0, sizeof counts, counts);
    ck_assert(counts[1] == 0 && counts[2] == 10 && counts[5] == 20);

    ck_assert(!tkr_dispatch_with(material, 1, 1, INT32_MAX, &rules, 1));
    expect_error(TKR_CODE_LIMIT, "along z");
    ck_assert(!tkr_dispatch(color_program(), 1, 1, 1));
    expect_error(TKR_CODE_BAD_ARGUMENT, "no compute shader");
    tkr_draw(tkr_mesh_new(material, tkr_geometry_quad()), rules);
    expect_error(TKR_CODE_BAD_COMPONENT, "tkr_dispatch");
}
END_TEST

START_TEST(a_compute_shader_paints_an_image) {
    tkr_program program = tkr_program_new(&(tkr_program_desc){
        .compute_text =
            NEWER "layout(local_size_x = 1) in; layout(rgba8) uniform readonly image2D from;\n"
                  "layout(rgba8) uniform writeonly image2D to;\n"
                  "void main() { imageStore(to, ivec2(0), imageLoad(from, ivec2(0)).bgra); }"});
    if (!tkr_is_supported(TKR_FEATURE_COMPUTE_SHADERS)
            ? !HAS_COMPUTE(program)
            : !is_accepted(program, TKR_FEATURE_IMAGES, "images"))
        return;
    tkr_material material = tkr_material_new(program);
    tkr_texture painted = one_color(0, 0, 0, 0);
    tkr_set(material, "from", one_color(10, 20, 30, 255));
    tkr_set(material, "to", painted);
    ck_assert(tkr_dispatch(material, 1, 1, 1));
    tkr_mesh mesh = filling_mesh(FRAGMENT("uniform sampler2D map;", "texture(map, vec2(0))"));
    tkr_set(tkr_mesh_get_material(mesh), "map", painted);
    tkr_draw(mesh);
    assert_center(30, 20, 10, 255);

    tkr_set(
        material, "to",
        tkr_texture_new(&(tkr_texture_desc){.width = 1, .height = 1, .format = TKR_FORMAT_R32F}));
    ck_assert(!tkr_dispatch(material, 1, 1, 1));
    expect_error(TKR_CODE_WRONG_TYPE, "\"to\" as rgba8", "TKR_FORMAT_R32F");
}
END_TEST

START_TEST(blocks_that_state_no_binding_get_one_each) {
    if (!tkr_is_supported(TKR_FEATURE_COMPUTE_SHADERS) || tkr_gl_is_es())
        return;
    tkr_material material = tkr_material_new(tkr_program_new(&(tkr_program_desc){
        .compute_text = NEWER "layout(local_size_x = 1) in; buffer Sum { int sum; };\n"
                              "buffer Terms { int term; } terms[2];\n"
                              "void main() { sum = terms[0].term + 10 * terms[1].term; }"}));
    tkr_buffer result = tkr_buffer_new(16, NULL);
    tkr_set(material, "Sum", result);
    tkr_set(material, "Terms[0]", tkr_buffer_new(16, (const int32_t[4]){3}));
    tkr_set(material, "Terms[1]", tkr_buffer_new(16, (const int32_t[4]){4}));
    tkr_dispatch(material, 1, 1, 1);
    int32_t sum = 0;
    tkr_buffer_read(result, 0, sizeof sum, &sum);
    ck_assert_int_eq(sum, 43);
}
END_TEST

// ---- The list of stages

START_TEST(stages_that_do_not_go_together_are_refused) {
    write_text("both.glsl", FILLING_VERTEX);
    ck_assert(!tkr_ok(tkr_program_load("both.glsl", "./both.glsl")));
    expect_error(TKR_CODE_SHADER_COMPILE, "both the vertex and the fragment shader");
    tkr_program_new(&(tkr_program_desc){.vertex_text = FILLING_VERTEX, .compute_text = "a"});
    expect_error(TKR_CODE_BAD_ARGUMENT, "a program of its own");
    tkr_program_new(&(tkr_program_desc){.vertex_text = FILLING_VERTEX, .tess_control_text = "a"});
    expect_error(TKR_CODE_BAD_ARGUMENT, "evaluation");
    tkr_program_from_text(FILLING_VERTEX, NULL);
    expect_error(TKR_CODE_BAD_ARGUMENT, "the fragment shader is NULL");
}
END_TEST

START_TEST(a_material_file_keeps_every_stage) {
    tkr_program program =
        geometry_program(FILLING_VERTEX, SHIFTING_GEOMETRY("triangles", "vec4(0)"));
    if (HAS_GEOMETRY(program)) {
        ck_assert(
            tkr_material_save(tkr_mesh_get_material(color_mesh(program, RED, OPAQUE)), "a.json"));
        ck_assert_ptr_nonnull(strstr(read_text("a.json"), "\"version\": 2"));
        tkr_draw(tkr_mesh_new(tkr_material_load("a.json"), tkr_geometry_quad()));
        assert_center(255, 0, 0, 255);
        tkr_material kept = tkr_material_load(TEST_CASES "materials/version2-stages.json");
        tkr_draw(tkr_mesh_new(kept, tkr_geometry_quad()));
        assert_center(0, 255, 255, 255);
    }
    tkr_material material = tkr_material_new(tkr_program_from_text(DOUBLING_VERTEX, NULL));
    tkr_set(material, "gain", 3);
    tkr_set(material, "next", tkr_buffer_new(4, NULL));
    ck_assert(tkr_material_save(material, "b.json"));
    expect_warning(TKR_CODE_UNSUPPORTED, "the buffer of \"next\"");
    ck_assert(tkr_get_float(tkr_material_load("b.json"), "gain") == 3);
}
END_TEST

void add_stage_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "stages");
    tcase_add_test(tests, a_geometry_shader_brings_objects_into_view);
    tcase_add_test(tests, a_geometry_shader_takes_only_its_own_primitive);
    tcase_add_test(tests, a_geometry_shader_has_includes_messages_and_reloads);
    tcase_add_test(tests, tessellation_takes_triangles_and_patches);
    tcase_add_test(tests, a_capture_fills_a_buffer_that_can_be_drawn);
    tcase_add_test(tests, a_capture_that_cannot_work_says_why);
    tcase_add_test(tests, a_storage_block_is_fed_by_name);
    tcase_add_test(tests, a_compute_shader_reads_providers_and_writes_buffers);
    tcase_add_test(tests, a_compute_shader_paints_an_image);
    tcase_add_test(tests, blocks_that_state_no_binding_get_one_each);
    tcase_add_test(tests, stages_that_do_not_go_together_are_refused);
    tcase_add_test(tests, a_material_file_keeps_every_stage);
}
