// The formats that assimp reads.
#include "suite.h"

#include "base/io/file.h"
#include "base/message.h"
#include "base/text.h"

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
    "<node id=\"n\" name=\"sail\"><translate sid=\"place\">0 0 0</translate>"
    "<instance_geometry url=\"#g\"><bind_material><technique_common>"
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
    assert_vec3_at(model->path, 0, model->bounds.min, GLMS_VEC3_ZERO);
    assert_vec3_at(model->path, 0, model->bounds.max, (vec3s){{2.5f, 1.5f, 0}});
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

// Loads `text` with `added` put in before `mark`.
static void load_with(const char *path, const char *text, const char *mark, const char *added) {
    const char *rest = strstr(text, mark);
    char *changed = tkr__format("%.*s%s%s", (int)(rest - text), text, added, rest);
    assert_is_the_sail(load_text(path, changed));
    tkr__free(changed);
}

START_TEST(animations_get_a_note_only_if_they_give_no_clip) {
    load_with("a.fbx", fbx, "Model: 2", "AnimationStack: 3, \"AnimStack::Take\", \"\" {\n}\n");
    load_text("a.dae", collada);
    ck_assert_uint_eq(message_count(), 0);
    load_with("a.fbx", fbx, "Model: 2", "AnimationCurve: 3, \"AnimCurve::\", \"\" {\n}\n");
    expect_note(TKR_CODE_UNSUPPORTED, "a.fbx", "animations");
    load_with("a.dae", collada, "<library_effects>",
              "<library_animations><animation><source id=\"keys\">"
              "<float_array id=\"k\" count=\"2\">0 1</float_array><technique_common>"
              "<accessor source=\"#k\" count=\"2\"><param type=\"float\"/></accessor>"
              "</technique_common></source><sampler id=\"slide\">"
              "<input semantic=\"INPUT\" source=\"#keys\"/>"
              "<input semantic=\"OUTPUT\" source=\"#keys\"/></sampler>"
              "<channel source=\"#slide\" target=\"n/place.X\"/></animation></library_animations>");
    ck_assert_uint_eq(message_count(), 0);
    ck_assert_uint_eq(load("a.dae")->clips.count, 1);
}
END_TEST

START_TEST(a_far_off_model_keeps_its_shape_or_gets_a_note) {
    const struct model_data *model = load_text(
        "a.stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 5000000.01 0 0\n"
                 "vertex 5000000.11 0 0\nvertex 5000000.01 0.1 0\nendloop\nendfacet\nendsolid");
    const struct model_mesh *mesh = model->meshes.items;
    assert_vec3(
        glms_vec3_sub(tkr__mesh_get(mesh, MESH_POSITION, 1), tkr__mesh_get(mesh, MESH_POSITION, 0)),
        0.1f, 0, 0);
    ck_assert(model->bounds.min.x == 5e6f && message_count() == 0);
    fail_each_allocation(load_and_free, "a.stl");

    const char *numbers = strstr(collada, "0 0 0 5 0 0 0 0 3");
    char *far_off = tkr__format("%.*s5e6 0 0 5000005 0 0 5e6 0 3%s", (int)(numbers - collada),
                                collada, strchr(numbers, '<'));
    load_text("a.dae", far_off);
    tkr__free(far_off);
    expect_note(TKR_CODE_UNSUPPORTED, "a.dae", "rounded");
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
    assert_vec3(model->bounds.max, 6, 1, 0);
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
        {"a.gltf", GLTF("[]", "\"extensionsRequired\": [\"KHR_texture_basisu\"]"),
         TKR_CODE_UNSUPPORTED, "KHR_texture_basisu"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        refuse_text(faults[i].path, faults[i].text);
        expect_error(faults[i].code, faults[i].path, faults[i].cause);
    }
}
END_TEST

START_TEST(version_1_of_gltf_still_loads) {
    const float positions[] = {0, 0, 0, 2.5f, 0, 0, 0, 1.5f, 0};
    write_bytes("a.bin", positions, sizeof positions);
    assert_is_the_sail(load_text(
        "a.gltf",
        "{\"asset\": {\"version\": \"1.0\"}, \"scene\": \"s\", \"scenes\": {\"s\": {\"nodes\": "
        "[\"n\"]}}, "
        "\"nodes\": {\"n\": {\"meshes\": [\"m\"]}}, \"meshes\": {\"m\": {\"primitives\": "
        "[{\"mode\": 4, "
        "\"attributes\": {\"POSITION\": \"a\"}}]}}, \"accessors\": {\"a\": {\"bufferView\": \"v\", "
        "\"componentType\": 5126, \"type\": \"VEC3\", \"count\": 3}}, \"bufferViews\": {\"v\": "
        "{\"buffer\": "
        "\"b\", \"byteLength\": 36}}, \"buffers\": {\"b\": {\"uri\": \"a.bin\", \"byteLength\": "
        "36}}}"));
}
END_TEST

START_TEST(a_ply_keeps_its_seams_and_its_digits) {
    static const char header[] =
        "ply\nformat binary_little_endian 1.0\nelement vertex 4\nproperty double x\nproperty "
        "double y\n"
        "property double z\nelement face 2\nproperty list uint float texcoord\n"
        "property list uint int vertex_indices\nend_header\n";
    const double x = 651234.1;
    const double y = 5261234.1;
    const double positions[] = {x, y, 0, x + 0.3, y, 0, x + 0.3, y + 0.2, 0, x, y + 0.2, 0};
    const struct {
        uint32_t coord_count;
        float coords[6];
        uint32_t corner_count, corners[3];
    } faces[] = {{6, {0.25f, 0, 0.25f, 0, 0.25f, 0}, 3, {0, 1, 2}},
                 {6, {1, 1, 1, 1, 1, 1}, 3, {0, 2, 3}}};
    struct text text = {0};
    tkr__text_append(&text, header);
    tkr__text_append_span(&text, (const char *)positions, sizeof positions);
    tkr__text_append_span(&text, (const char *)faces, sizeof faces);
    write_bytes("a.ply", text.chars, text.length);
    tkr__text_free(&text);
    const struct model_data *model = load("a.ply");
    const struct model_mesh *mesh = model->meshes.items;
    ck_assert_uint_eq(mesh->indices.count, 6);
    for (size_t i = 0; i < 6; i++) {
        const float *uv = mesh->attributes[MESH_TEX_COORD] + 2 * (size_t)mesh->indices.items[i];
        ck_assert(uv[0] == (i < 3 ? 0.25f : 1) && uv[1] == (i < 3 ? 1 : 0));
    }
    assert_vec3(glms_vec3_sub(tkr__mesh_get(mesh, MESH_POSITION, mesh->indices.items[2]),
                              tkr__mesh_get(mesh, MESH_POSITION, mesh->indices.items[0])),
                0.3f, 0.2f, 0);
    ck_assert_float_eq_tol(model->bounds.min.y, y, 0.6);
    fail_each_allocation(load_and_free, "a.ply");
}
END_TEST

// ---- References

#define DAE(libraries, scene)                                                                  \
    "<COLLADA version='1.4.1'>" libraries "<library_visual_scenes><visual_scene id='s'>" scene \
    "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene>"  \
    "</COLLADA>"
#define NODES(nodes) "<library_nodes>" nodes "</library_nodes>"
#define USE_A "<node><instance_node url='#a'/></node>"
#define EFFECT(parameters)                                                                      \
    "<library_effects><effect id='e'><profile_COMMON>" parameters "<technique><phong><diffuse>" \
    "<texture texture='p'/></diffuse></phong></technique></profile_COMMON></effect>"            \
    "</library_effects>"
#define FBX(connections)                                                                        \
    "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\nModel: 2, \"a}\", \"Null\" {\n}\n" \
    "Model : 3, \"b\", \"Null\" {\n}\n} ; }\nConnections: {\n" connections "}\n"

START_TEST(a_cycle_of_references_is_refused_however_it_is_spelt) {
    static const struct {
        const char *path, *text;
    } cycles[] = {
        {"a.dae", DAE(NODES("<node id='a'><instance_node url='#a'/></node>"), USE_A)},
        {"a.dae",
         DAE(NODES("<node name='/>' id = \"&#97;\"><!-- </node> --><![CDATA[</node>]]>"
                   "<?pi </node> ?><node><instance_node\nurl='&#x23;b&amp;'/></node></node>"
                   "<node id='b&#38;'><instance_node url='#a'></instance_node></node>"),
             USE_A)},
        {"a.dae",
         "<!DOCTYPE COLLADA [<!ENTITY e '<!--'>]>" DAE("", "<node id='a'>" USE_A "</node>")},
        {"a.dae", "Kaydara FBX Binary" DAE("", "<node name='a'>" USE_A "</node>")},
        {"a.dae", DAE("", "<node><instance_node url='#s'/></node>")},
        {"a.dae", DAE("", "<node><instance_node url='#Scene'/></node>")},
        {"a.dae", DAE("<library_controllers><controller id='a'><skin source='#b'/></controller>"
                      "<controller id='b'><morph source='#a'/></controller></library_controllers>",
                      "")},
        {"a.dae",
         DAE(EFFECT("<newparam sid='p'><sampler2D><source>q</source></sampler2D></newparam>"
                    "<newparam sid='q'><surface><init_from> <![CDATA[p]]></init_from>"
                    "</surface></newparam>"),
             "")},
        {"a.dae", DAE(EFFECT("<newparam sid='p'/><newparam/>"), "")},
        {"a.fbx", FBX("C: \"OO\",2,0\nC: \"OO\",3,2\nC: \"OO\", ; back\n 2, 3\n")},
        {"a.gltf",
         "{\"asset\": {\"version\": \"1.0\"}, \"nodes\": {\"a\": {\"children\": [\"a\"]}}}"},
    };
    for (size_t i = 0; i < COUNT_OF(cycles); i++) {
        refuse_text(cycles[i].path, cycles[i].text);
        expect_error(TKR_CODE_BAD_MODEL, cycles[i].path, "its own ancestor");
    }
    ck_assert(!load_and_free(LOOKS "collada_cycle.dae"));
    expect_error(TKR_CODE_BAD_MODEL, "collada_cycle.dae", "its own ancestor");
}
END_TEST

START_TEST(a_cycle_is_found_in_utf16) {
    static const char text[] = DAE("", "<node id='a'>" USE_A "</node>");
    char wide[2 * sizeof text] = "\xFF\xFE";
    for (size_t i = 0; text[i]; i++)
        wide[2 + 2 * i] = text[i];
    write_bytes("a.dae", wide, sizeof wide);
    ck_assert(!load_and_free("a.dae"));
    expect_error(TKR_CODE_BAD_MODEL, "a.dae", "node \"a\" is its own ancestor");
}
END_TEST

static void append_number(struct text *text, size_t number, size_t width) {
    for (size_t i = 0; i < width; i++)
        tkr__text_append_span(text, &(char){(char)((uint64_t)number >> 8 * i)}, 1);
}

static void append_fbx_header(struct text *text, size_t width, size_t end, const char *name,
                              size_t property_count, size_t property_size) {
    append_number(text, end, width);
    append_number(text, property_count, width);
    append_number(text, property_size, width);
    append_number(text, strlen(name), 1);
    tkr__text_append(text, name);
}

START_TEST(binary_fbx_is_checked_for_cycles_and_depth) {
    const size_t width = _i & 1 ? 8 : 4;
    const bool is_deep = _i & 2;
    struct text text = {0};
    tkr__text_append_span(&text, "Kaydara FBX Binary  \0\x1A", 23);
    append_number(&text, width == 8 ? 7500 : 7400, 4);
    for (int depth = 0; depth < (is_deep ? 20000 : 1); depth++)
        append_fbx_header(&text, width, 1 << 20, "Objects", 0, 0);
    append_fbx_header(&text, width, text.length + 3 * width + 15, "Model", 1, 9);
    tkr__text_append(&text, "L");
    append_number(&text, 7, 8);
    for (size_t parent = 0; parent <= 7; parent += 7) {
        append_fbx_header(&text, width, text.length + 3 * width + 27, "C", 3, 25);
        tkr__text_append_span(&text, "S\2\0\0\0OOL\7\0\0\0\0\0\0\0L", 17);
        append_number(&text, parent, 8);
    }
    write_bytes("a.fbx", text.chars, text.length);
    tkr__text_free(&text);
    ck_assert(!load_and_free("a.fbx"));
    expect_error(is_deep ? TKR_CODE_LIMIT : TKR_CODE_BAD_MODEL, "a.fbx",
                 is_deep ? "levels of nodes" : "model 7 is its own ancestor");
}
END_TEST

// Writes the sail under a chain of library nodes, each of which uses the next `use_count` times.
static void write_instances(int length, int use_count, const char *last) {
    const char *scenes = strstr(collada, "<library_visual_scenes>");
    struct text text = {0};
    tkr__text_append_span(&text, collada, (size_t)(scenes - collada));
    tkr__text_append(&text,
                     "<library_nodes><node id='unused'><instance_node url='#unused'/></node>");
    for (int i = 0; i < length; i++) {
        tkr__text_format(&text, "<node id='n%d'>", i);
        for (int use = 0; use < use_count; use++)
            tkr__text_format(&text, "<instance_node url='#n%d'/>", i + 1);
        tkr__text_append(&text, "</node>");
    }
    // The node of the scene has the name of the one that it uses, which is no cycle.
    tkr__text_format(&text,
                     "<node id='n%d'>%s</node></library_nodes><library_visual_scenes>"
                     "<visual_scene id='w'><node name='n0'><instance_node url='#n0'/></node>%s",
                     length, last, strstr(scenes, "</visual_scene>"));
    write_text("a.dae", text.chars);
    tkr__text_free(&text);
}

START_TEST(shared_nodes_load_up_to_the_limits) {
    static const char sail[] = "<instance_geometry url='#g'/>";
    write_instances(3, 2, sail);
    ck_assert_uint_eq(load("a.dae")->triangle_count, 8);
    fail_each_allocation(load_and_free, "a.dae");
    write_instances(250, 1, sail);
    ck_assert_uint_eq(load("a.dae")->triangle_count, 1);
    write_instances(64, 2, sail);
    ck_assert(!load_and_free("a.dae"));
    expect_error(TKR_CODE_LIMIT, "a.dae", "each use of a node");
    write_instances(20000, 1, sail);
    ck_assert(!load_and_free("a.dae"));
    expect_error(TKR_CODE_LIMIT, "a.dae", "levels of nodes");
    write_instances(20000, 1, "<instance_node url='#n0'/>");
    ck_assert(!load_and_free("a.dae"));
    expect_error(TKR_CODE_BAD_MODEL, "a.dae", "its own ancestor");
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
    tcase_add_test(tests, animations_get_a_note_only_if_they_give_no_clip);
    tcase_add_test(tests, a_far_off_model_keeps_its_shape_or_gets_a_note);
    tcase_add_test(tests, a_binary_stl_may_start_like_a_text_one);
    tcase_add_test(tests, gltf_nodes_share_their_mesh);
    tcase_add_test(tests, gltf_materials_keep_their_meaning);
    tcase_add_test(tests, what_assimp_would_misread_is_refused);
    tcase_add_test(tests, a_cycle_of_references_is_refused_however_it_is_spelt);
    tcase_add_test(tests, version_1_of_gltf_still_loads);
    tcase_add_test(tests, a_ply_keeps_its_seams_and_its_digits);
    tcase_add_test(tests, a_cycle_is_found_in_utf16);
    tcase_add_loop_test(tests, binary_fbx_is_checked_for_cycles_and_depth, 0, 4);
    tcase_add_test(tests, shared_nodes_load_up_to_the_limits);
    tcase_add_test(tests, a_download_that_broke_off_is_refused);
}

#else

void add_format_tests(Suite *suite) {
    (void)suite;
}

#endif
