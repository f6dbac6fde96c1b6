// The formats that assimp reads.
#include "suite.h"

#include "base/io/file.h"
#include "base/message.h"

#ifdef TUKOR_HAS_ASSIMP

#define STL_FACET                                                                                \
    "solid a\r\nfacet normal 0 0 0\r\nouter loop\r\nvertex 0 0 0\r\nvertex 2.5 0 0\r\nvertex 0 " \
    "1.5 0\r\nendloop\r\nendfacet\r\n"

#define PLY_HEADER                                                                            \
    "ply\r\nformat ascii 1.0\r\nelement vertex 3\r\nproperty float x\r\nproperty float y\r\n" \
    "property float z\r\nelement face 1\r\nproperty list uchar int "                          \
    "vertex_indices\r\nend_header\r\n"

static const char collada[] =
    "<?xml version=\"1.0\"?>\n<COLLADA version=\"1.4.1\"><asset><unit meter=\"0.5\"/>"
    "<up_axis>Z_UP</up_axis></asset>"
    "<library_effects><effect id=\"e\"><profile_COMMON><technique sid=\"t\"><phong><diffuse>"
    "<color>\n   1 0.5 0 1\n</color></diffuse></phong></technique></profile_COMMON></effect>"
    "</library_effects>"
    "<library_materials><material id=\"m\"><instance_effect url=\"#e\"/></material>"
    "</library_materials><library_geometries><geometry id=\"g\"><mesh><source id=\"s\">"
    "<float_array id=\"f\" count=\"9\">0 0 0 5 0 0 0 0 3</float_array><technique_common>"
    "<accessor source=\"#f\" count=\"3\" stride=\"3\"><param name=\"X\" type=\"float\"/>"
    "<param name=\"Y\" type=\"float\"/><param name=\"Z\" type=\"float\"/></accessor>"
    "</technique_common></source><vertices id=\"v\"><input semantic=\"POSITION\" source=\"#s\"/>"
    "</vertices><triangles count=\"1\" material=\"m\">"
    "<input semantic=\"VERTEX\" source=\"#v\" offset=\"0\"/><p>0 1 2</p></triangles></mesh>"
    "</geometry></library_geometries><library_visual_scenes><visual_scene id=\"w\">"
    "<node name=\"sail\"><instance_geometry url=\"#g\"><bind_material><technique_common>"
    "<instance_material symbol=\"m\" target=\"#m\"/></technique_common></bind_material>"
    "</instance_geometry></node></visual_scene></library_visual_scenes>"
    "<scene><instance_visual_scene url=\"#w\"/></scene></COLLADA>";

// In centimetres, with z up.
static const char fbx[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
    "GlobalSettings: {\nProperties70: {\nP: \"UpAxis\", \"int\", \"Integer\", \"\",2\n"
    "P: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n"
    "P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\n"
    "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n}\n}\n"
    "Objects: {\nGeometry: 1, \"Geometry::\", \"Mesh\" {\n"
    "Vertices: *9 {\na: 0,0,0,250,0,0,0,0,150\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
    "Model: 2, \"Model::sail\", \"Mesh\" {\nVersion: 232\n}\n}\n"
    "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n";

static void assert_is_the_sail(const struct model_data *model) {
    const struct survey survey = survey_at(model, 1, 0.5f);
    ck_assert_msg(model->triangle_count == 1 && survey.backward_count == 0, "%s", model->path);
    assert_vec3_at(model->path, 0, model->min, GLMS_VEC3_ZERO);
    assert_vec3_at(model->path, 0, model->max, (vec3s){{2.5f, 1.5f, 0}});
}

START_TEST(text_formats_come_out_in_metres_with_y_up_in_every_locale) {
    if (_i == 1 && !enter_comma_locale())
        return;
    assert_is_the_sail(load_text("a.STL", "\xEF\xBB\xBF" STL_FACET "endsolid a"));
    assert_is_the_sail(load_text("a.ply", PLY_HEADER "0 0 0\r\n\r\n2.5 0 0\r\n0 1.5 0\r\n3 0 1 2"));
    assert_is_the_sail(load_text("kép.fbx", fbx));
    const struct model_data *model = load_text("a.dae", collada);
    assert_is_the_sail(model);
    assert_vec3(model->materials.items[0].color, 1, 0.5f, 0);
    ck_assert_str_eq(model->nodes.items[model->nodes.count - 1].name, "sail");
}
END_TEST

START_TEST(a_binary_stl_may_start_like_a_text_one) {
    const float face[12] = {0, 0, 1, 0, 0, 0, 2.5f, 0, 0, 0, 1.5f, 0};
    uint8_t bytes[84 + 50 + 2] = "solid made by a careless exporter";
    bytes[80] = 1;
    memcpy(bytes + 84, face, sizeof face);
    write_bytes("a.stl", bytes, sizeof bytes);
    assert_is_the_sail(load("a.stl"));
    write_bytes("a.stl", bytes, 100);
    ck_assert(!load_and_free("a.stl"));
    expect_error(TKR_CODE_BAD_MODEL, "a.stl", "cut short");
}
END_TEST

// A triangle whose texture coordinates are its x and y.
#define GLTF(nodes, more)                                                                     \
    "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], "      \
    "\"nodes\": " nodes ", \"meshes\": [{\"primitives\": [{\"material\": 0, \"attributes\": " \
    "{\"POSITION\": 0, \"TEXCOORD_0\": 1}}]}], \"accessors\": ["                              \
    "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}, "        \
    "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC2\"}], "       \
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36, \"byteStride\": 12}], "            \
    "\"buffers\": [{\"byteLength\": 36, \"uri\": \"Data.bin\"}], " more "}"

static void write_gltf_buffer(void) {
    const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    write_bytes("data.bin", positions, sizeof positions);
}

START_TEST(gltf_nodes_share_their_mesh) {
    write_gltf_buffer();
    const struct model_data *model = load_text(
        "renamed.glb", "\xEF\xBB\xBF" GLTF("[{\"mesh\": 0, \"children\": [1]}, {\"mesh\": "
                                           "0, \"translation\": [5, 0, 0]}]",
                                           "\"materials\": [{}]"));
    ck_assert(model->meshes.count == 1 && model->triangle_count == 2);
    assert_vec3(model->max, 6, 1, 0);
}
END_TEST

START_TEST(gltf_materials_keep_their_meaning) {
    write_gltf_buffer();
    write_text("color.png", "");
    write_text("metal.png", "");
    const struct model_data *model = load_text(
        "a.gltf",
        GLTF(
            "[{\"mesh\": 0}]",
            "\"extensionsUsed\": [\"KHR_texture_transform\"], \"images\": [{\"uri\": "
            "\"color.png\"}, {\"uri\": \"metal.png\"}], \"samplers\": [{\"magFilter\": 9728, "
            "\"wrapS\": 33071, \"wrapT\": 33648}], \"textures\": [{\"source\": 0, \"sampler\": 0}, "
            "{\"source\": 1}], \"materials\": [{\"alphaMode\": \"MASK\", \"alphaCutoff\": 0.25, "
            "\"pbrMetallicRoughness\": {\"baseColorFactor\": [1, 0.5, 0, 0.75], "
            "\"metallicFactor\": 0.5, \"roughnessFactor\": 0.125, \"metallicRoughnessTexture\": "
            "{\"index\": 1}, \"baseColorTexture\": {\"index\": 0, \"extensions\": "
            "{\"KHR_texture_transform\": {\"offset\": [0.1, 0.2], \"scale\": [2, 3], "
            "\"rotation\": 0.5}}}}}]"));
    const struct survey survey = survey_at(model, 0.25f, 0.5f);
    const struct model_material *material = survey.material;
    assert_vec3(material->color, 1, 0.5f, 0);
    ck_assert(material->is_physical && material->metallic == 0.5f && material->roughness == 0.125f);
    ck_assert(!material->is_blended && material->opacity == 0.75f);
    ck_assert(material->alpha_cutoff == 0.25f);
    const struct model_map *map = &material->maps[MAP_COLOR];
    ck_assert(map->is_pixelated && map->wrap[0] == MAP_CLAMP && map->wrap[1] == MAP_MIRROR);
    ck_assert_str_eq(map_path(model, 0, MAP_METALLIC), "metal.png");
    ck_assert_str_eq(map_path(model, 0, MAP_ROUGHNESS), "metal.png");
    ck_assert_float_eq_tol(survey.tex_coord.x, 0.1 + cos(0.5) * 0.5 + sin(0.5) * 1.5, 1e-5);
    ck_assert_float_eq_tol(survey.tex_coord.y, 0.2 - sin(0.5) * 0.5 + cos(0.5) * 1.5, 1e-5);
}
END_TEST

START_TEST(what_assimp_would_misread_is_refused) {
    static const struct {
        const char *path, *text;
        tkr_code code;
        const char *cause;
    } faults[] = {
        {"a.stl", STL_FACET, TKR_CODE_BAD_MODEL, "cut short"},
        {"a.stl", STL_FACET "endsolid a\n" STL_FACET, TKR_CODE_BAD_MODEL, "cut short"},
        {"a.ply", PLY_HEADER "0 0 0\n1 0 0\n", TKR_CODE_BAD_MODEL, "cut short"},
        {"a.ply", PLY_HEADER "0 0 0\n2,5 0 0\n0 1 0\n3 0 1 2\n", TKR_CODE_BAD_MODEL, "a.ply:11"},
        {"a.ply", PLY_HEADER "0 0 0\n1 0 0\n0 1 0\n3 0 1 3\n", TKR_CODE_BAD_MODEL, "not there"},
        {"a.dae", "<COLLADA><asset>", TKR_CODE_BAD_MODEL, "damaged"},
        {"a.fbx", "not a model", TKR_CODE_BAD_MODEL, "damaged"},
        {"a.gltf", "{}", TKR_CODE_BAD_MODEL, "not a glTF file"},
        {"a.gltf", GLTF("[{\"children\": [0]}]", "\"materials\": [{}]"), TKR_CODE_BAD_MODEL,
         "its own ancestor"},
        {"a.gltf", GLTF("[]", "\"extensionsRequired\": [\"KHR_mesh_quantization\"]"),
         TKR_CODE_UNSUPPORTED, "KHR_mesh_quantization"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        refuse_text(faults[i].path, faults[i].text);
        expect_error(faults[i].code, faults[i].path, faults[i].cause);
    }
}
END_TEST

START_TEST(a_download_that_broke_off_is_refused) {
    struct file file;
    ck_assert(tkr__file_read(&file, MODELS "texture_embedded.glb", "model", FILE_SIZE_LIMIT));
    for (size_t size = 0; size < file.size; size += 7) {
        tkr__forget_messages();
        write_bytes("a.glb", file.bytes, size);
        ck_assert(!load_and_free("a.glb"));
        expect_error(TKR_CODE_BAD_MODEL, "a.glb");
    }
    tkr__file_free(&file);
}
END_TEST

void add_format_tests(Suite *suite) {
    TCase *tests = add_model_case(suite, "formats");
    tcase_add_loop_test(tests, text_formats_come_out_in_metres_with_y_up_in_every_locale, 0, 2);
    tcase_add_test(tests, a_binary_stl_may_start_like_a_text_one);
    tcase_add_test(tests, gltf_nodes_share_their_mesh);
    tcase_add_test(tests, gltf_materials_keep_their_meaning);
    tcase_add_test(tests, what_assimp_would_misread_is_refused);
    tcase_add_test(tests, a_download_that_broke_off_is_refused);
}

#else

void add_format_tests(Suite *suite) {
    (void)suite;
}

#endif
