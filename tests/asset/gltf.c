// The glTF reader: accessors, shapes, poses, the order of meshes, extensions, damage and limits.
#include "suite.h"

#include "asset/model/rigging.h"
#include "base/message.h"
#include "base/text.h"

// The documents here have single quotes in place of double ones.
#define ACCESSOR(offset, component_type, type, count, more)                          \
    "{'bufferView': 0, 'byteOffset': " #offset ", 'componentType': " #component_type \
    ", 'type': '" #type "', 'count': " #count more "}"
#define SQUARE ACCESSOR(0, 5126, VEC3, 4, "")
#define MESH(more) "{'primitives': [{'attributes': {'POSITION': 0}" more "}]}"
#define ONE_MESH(more) "'meshes': [" MESH(more) "]"
#define STRIP ", 'mode': 5"

static const struct {
    float square[12];    // at 0, in the order of a strip
    uint8_t bytes[12];   // at 48
    int16_t shorts[12];  // at 60
    uint8_t indices[4];  // at 84
    float lift[3];       // at 88
    uint8_t joints[16];  // at 100
    uint8_t weights[16]; // at 116
    float turns[8];      // at 132
} buffer = {
    {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0},
    {0, 0, 0, 127, 0, 0, 0, 129, 0, 127, 128, 0},
    {0, 0, 0, 32767, 0, 0, 0, -32767, 0, 32767, -32768, 0},
    {1, 3, 2, 9},
    {0, 0, 4},
    {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
    {255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0},
    {0, 0, 0, 1, 0, 0, 1, 0},
};

// Writes "a.gltf" with these properties, and with one view of the whole buffer.
static void write_gltf(const char *properties) {
    char *text = tkr__format("{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'a.bin'}], "
                             "'bufferViews': [{'buffer': 0, 'byteLength': %zu}], %s}",
                             sizeof buffer, properties);
    for (char *at = text; *at; at++)
        *at = *at == '\'' ? '"' : *at;
    write_bytes("a.bin", &buffer, sizeof buffer);
    write_text("a.gltf", text);
    tkr__free(text);
    tkr__forget_messages();
}

static const struct model_data *load_gltf(const char *properties) {
    write_gltf(properties);
    return load("a.gltf");
}

static void assert_box(const struct model_data *model, vec3s min, vec3s max) {
    assert_vec3_at(model->path, 0, model->bounds.min, min);
    assert_vec3_at(model->path, 0, model->bounds.max, max);
}

// ---- Accessors and shapes

START_TEST(every_number_type_gives_its_values) {
    static const struct {
        const char *text;
        vec3s min, max;
    } cases[] = {
#define POSITIONS(...) "'accessors': [" ACCESSOR(__VA_ARGS__) "], " ONE_MESH(STRIP)
        {POSITIONS(48, 5120, VEC3, 4, ""), {{0, -128, 0}}, {{127, 0, 0}}},
        {POSITIONS(48, 5120, VEC3, 4, ", 'normalized': true"), {{0, -1, 0}}, {{1, 0, 0}}},
        {POSITIONS(48, 5121, VEC3, 4, ""), {{0, 0, 0}}, {{127, 129, 0}}},
        {POSITIONS(48, 5121, VEC3, 4, ", 'normalized': true"), {{0}}, {{0.49804f, 0.50588f, 0}}},
        {POSITIONS(60, 5122, VEC3, 4, ""), {{0, -32768, 0}}, {{32767, 0, 0}}},
        {POSITIONS(60, 5122, VEC3, 4, ", 'normalized': true"), {{0, -1, 0}}, {{1, 0, 0}}},
        {POSITIONS(60, 5123, VEC3, 4, ""), {{0}}, {{32767, 32769, 0}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_box(load_gltf(cases[i].text), cases[i].min, cases[i].max);
}
END_TEST

// Replaces element 3 by (0, 0, 4).
#define SPARSE(index_offset)                                                              \
    ", 'sparse': {'count': 1, 'values': {'bufferView': 0, 'byteOffset': 88}, 'indices': " \
    "{'bufferView': 0, 'componentType': 5121, 'byteOffset': " #index_offset "}}"
#define ZEROS(more) "{'componentType': 5126, 'type': 'VEC3', 'count': 4" more "}"

START_TEST(a_sparse_accessor_replaces_elements_of_all_or_some_vertices) {
#define LIFTED                                                                                 \
    "'accessors': [" ACCESSOR(0, 5126, VEC3, 4, SPARSE(85)) ", " ACCESSOR(84, 5121, SCALAR, 3, \
                                                                          "") "], "
    assert_box(load_gltf(LIFTED ONE_MESH(STRIP)), GLMS_VEC3_ZERO, (vec3s){{1, 1, 4}});
    const struct model_mesh *mesh = load_gltf(LIFTED ONE_MESH(", 'indices': 1"))->meshes.items;
    ck_assert_uint_eq(mesh->vertex_count, 3);
    assert_vec3(tkr__mesh_get(mesh, MESH_POSITION, mesh->indices.items[0]), 1, 0, 0);
    assert_vec3(tkr__mesh_get(mesh, MESH_POSITION, mesh->indices.items[1]), 0, 0, 4);
    fail_each_allocation(load_and_free, "a.gltf");
}
END_TEST

START_TEST(strips_loops_and_fans_become_separate_shapes) {
    static const struct {
        tkr_primitive primitive;
        const char *corners;
    } modes[] = {
        {TKR_PRIMITIVE_POINTS, "0123"},      {TKR_PRIMITIVE_LINES, "0123"},
        {TKR_PRIMITIVE_LINES, "01122330"},   {TKR_PRIMITIVE_LINES, "011223"},
        {TKR_PRIMITIVE_TRIANGLES, "012"},    {TKR_PRIMITIVE_TRIANGLES, "012213"},
        {TKR_PRIMITIVE_TRIANGLES, "012023"},
    };
    char text[256];
    snprintf(text, sizeof text, "'accessors': [" SQUARE "], " ONE_MESH(", 'mode': %d"), _i);
    const struct model_data *model = load_gltf(text);
    if (_i == 4)
        expect_warning(TKR_CODE_BAD_MODEL, "lacks a corner");
    const struct model_mesh *mesh = model->meshes.items;
    char corners[16] = "";
    for (size_t i = 0; i < mesh->indices.count; i++) {
        const vec3s position = tkr__mesh_get(mesh, MESH_POSITION, mesh->indices.items[i]);
        corners[i] = (char)('0' + (int)(position.x + 2 * position.y));
    }
    ck_assert_str_eq(corners, modes[_i].corners);
    ck_assert_int_eq(mesh->primitive, modes[_i].primitive);
    ck_assert(model->materials.items[0].is_unlit == (_i < 4));
}
END_TEST

// ---- Nodes

START_TEST(meshes_come_in_the_order_of_their_nodes_with_children_first) {
    const struct model_data *model =
        load_gltf("'accessors': [" SQUARE "], 'meshes': [" MESH(STRIP) ", " MESH(
            STRIP) ", {'name': 'pair', "
                   "'primitives': [{'attributes': {'POSITION': 0}" STRIP "}, {}]}, " MESH(
                       STRIP) "], "
                              "'scene': 1, 'scenes': [{'nodes': [3]}, {'nodes': [0, 2]}], "
                              "'nodes': [{'mesh': 0, 'children': [1]}, {'mesh': 2, 'name': 'arm'}, "
                              "{'mesh': 1}, {'mesh': 3}]");
    expect_note(TKR_CODE_UNSUPPORTED, "2 scenes");
    static const char *const meshes[] = {"pair-0", "pair-1", "meshes[0]", "meshes[1]"};
    static const char *const nodes[] = {"", "nodes[0]", "arm", "nodes[2]"};
    ck_assert(model->meshes.count == COUNT_OF(meshes) && model->nodes.count == COUNT_OF(nodes));
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        ck_assert_str_eq(model->meshes.items[i].name, meshes[i]);
        ck_assert_str_eq(model->nodes.items[i].name, nodes[i]);
    }
}
END_TEST

START_TEST(a_node_may_morph_a_shared_mesh_in_its_own_way) {
    const struct model_data *model = load_gltf("'accessors': [" SQUARE ", " ZEROS(SPARSE(
        85)) "], 'meshes': [{'weights': [0.25], "
             "'primitives': [{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 1}]" STRIP
             "}]}], "
             "'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [-0.5]}, {'mesh': 0}]");
    ck_assert_uint_eq(model->meshes.count, 2);
    assert_box(model, (vec3s){{0, 0, -2}}, (vec3s){{1, 1, 1}});
    fail_each_allocation(load_and_free, "a.gltf");
}
END_TEST

START_TEST(a_skin_follows_its_joints_and_not_its_node) {
#define SKINNED(joints)                                                                        \
    "'accessors': [" SQUARE ", " ACCESSOR(100, 5121, VEC4, 4, "") ", " ACCESSOR(               \
        116, 5121, VEC4, 4,                                                                    \
        ", 'normalized': true") "], "                                                          \
                                "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, "   \
                                "'JOINTS_0': 1, 'WEIGHTS_0': 2}" STRIP "}]}], "                \
                                "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [9, 9, 9]}, " \
                                "{'translation': [1, 0, 0], "                                  \
                                "'children': [2]}, {'translation': [0, 2, 0]}], 'skins': "     \
                                "[{'joints': " joints "}]"
    assert_box(load_gltf(SKINNED("[1, 2]")), (vec3s){{1, 0, 0}}, (vec3s){{2, 3, 0}});
    fail_each_allocation(load_and_free, "a.gltf");
    assert_box(load_gltf(SKINNED("[1]")), GLMS_VEC3_ZERO, (vec3s){{2, 1, 0}});
    expect_warning(TKR_CODE_BAD_MODEL, "a joint that its skin lacks");
    expect_warning(TKR_CODE_BAD_MODEL, "it follows no joint");
}
END_TEST

// The square, with no normals, follows two joints that are outside the scene. Its last corner has
// a morph target at half strength.
#define RIGGED(more)                                                                                            \
    "'accessors': [" SQUARE                                                                                     \
    ", " ACCESSOR(100, 5121, VEC4, 4, "") ", " ACCESSOR(116, 5121, VEC4, 4, ", 'normalized': true") ", " ZEROS( \
        SPARSE(                                                                                                 \
            85)) ", " ACCESSOR(8, 5126, SCALAR, 2,                                                              \
                               "") ", " ACCESSOR(132, 5126, VEC4, 2,                                            \
                                                 "") ", " ACCESSOR(12, 5126, SCALAR, 2,                         \
                                                                   "") ", " ACCESSOR(0, 5126,                   \
                                                                                     SCALAR, 6,                 \
                                                                                     "") "], "                  \
                                                                                         "'meshes"              \
                                                                                         "': "                  \
                                                                                         "[{'"                  \
                                                                                         "weights"              \
                                                                                         "': "                  \
                                                                                         "[0.5], "              \
                                                                                         "'extras"              \
                                                                                         "': "                  \
                                                                                         "{'"                   \
                                                                                         "targetN"              \
                                                                                         "ames': "              \
                                                                                         "['lift'"              \
                                                                                         "]}, "                 \
                                                                                         "'primit"              \
                                                                                         "ives': "              \
                                                                                         "[{'"                  \
                                                                                         "targets"              \
                                                                                         "': "                  \
                                                                                         "[{'"                  \
                                                                                         "POSITIO"              \
                                                                                         "N': "                 \
                                                                                         "3}], "                \
                                                                                         "'attrib"              \
                                                                                         "utes': "              \
                                                                                         "{'"                   \
                                                                                         "POSITIO"              \
                                                                                         "N': 0, "              \
                                                                                         "'JOINTS"              \
                                                                                         "_0': "                \
                                                                                         "1, "                  \
                                                                                         "'WEIGHT"              \
                                                                                         "S_0': "               \
                                                                                         "2"                    \
                                                                                         "}" STRIP              \
                                                                                         "}]}], "               \
                                                                                         "'scenes"              \
                                                                                         "': "                  \
                                                                                         "[{'"                  \
                                                                                         "nodes':"              \
                                                                                         " [0]}],"              \
                                                                                         " "                    \
                                                                                         "'nodes'"              \
                                                                                         ": "                   \
                                                                                         "[{'"                  \
                                                                                         "mesh': "              \
                                                                                         "0, "                  \
                                                                                         "'skin':"              \
                                                                                         " 0}, "                \
                                                                                         "{'"                   \
                                                                                         "rotatio"              \
                                                                                         "n': "                 \
                                                                                         "[0.6, "               \
                                                                                         "0, 0, "               \
                                                                                         "0.8], "               \
                                                                                         "'childr"              \
                                                                                         "en': "                \
                                                                                         "[2]}, "               \
                                                                                         "{}], "                \
                                                                                         "'skins'"              \
                                                                                         ": "                   \
                                                                                         "[{'"                  \
                                                                                         "joints'"              \
                                                                                         ": [1, "               \
                                                                                         "2]}"                  \
                                                                                         "]" more
#define CLIP(node, path, sampler)                                                                 \
    ", 'animations': [{'channels': [{'sampler': 0, 'target': {'node': " #node ", 'path': '" #path \
    "'}}], 'samplers': [{" sampler "}]}]"

START_TEST(the_unposed_vertices_at_rest_are_the_baked_ones) {
    const struct model_data *model = load_gltf(RIGGED(""));
    const struct model_mesh *mesh = model->meshes.items;
    ck_assert_uint_eq(mesh->vertex_count, 6); // flat shading has split it
    ck_assert_str_eq(model->nodes.items[mesh->rig->morph_node].morph_weights.items[0].name, "lift");
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        for (enum posed_attribute posed = 0; posed < POSED_ATTRIBUTE_COUNT; posed++) {
            assert_vec3_at("a.gltf", (int)posed,
                           posed_vertex(&(struct pose){model}, 0, mesh, posed, vertex),
                           tkr__mesh_get(mesh, tkr__baked_attribute(posed), vertex));
        }
    }
    fail_each_allocation(load_and_free, "a.gltf");
}
END_TEST

START_TEST(a_channel_keeps_its_interpolation) {
    const struct model_data *model = load_gltf(
        RIGGED(CLIP(0, weights, "'input': 4, 'output': 7, 'interpolation': 'CUBICSPLINE'")));
    const struct model_channel *channel = model->clips.items[0].channels.items;
    ck_assert(channel->interpolation == INTERPOLATION_CUBIC && channel->width == 1);
    ck_assert(channel->node == model->meshes.items[0].rig->morph_node && channel->values[3] == 1);
    model =
        load_gltf(RIGGED(CLIP(2, rotation, "'input': 4, 'output': 5, 'interpolation': 'STEP'")));
    channel = model->clips.items[0].channels.items;
    ck_assert(channel->interpolation == INTERPOLATION_STEP && channel->key_count == 2);
    ck_assert_uint_eq(channel->node, node_named(model, "nodes[2]"));
    fail_each_allocation(load_and_free, "a.gltf");
}
END_TEST

START_TEST(a_damaged_channel_is_left_out_with_a_warning) {
    static const char *const faults[][2] = {
        {RIGGED(CLIP(2, rotation, "'input': 6, 'output': 5")), "not sorted"},
        {RIGGED(CLIP(2, rotation, "'input': 7, 'output': 5")), "do not match"},
        {RIGGED(CLIP(2, scale, "'input': 4, 'output': 5")), "does not suit its use"},
        {RIGGED(CLIP(2, weights, "'input': 4, 'output': 4")), "no morph targets"},
        {RIGGED(CLIP(2, colour, "'input': 4, 'output': 4")), "unknown property"},
        {RIGGED(CLIP(9, rotation, "'input': 4, 'output': 5")), "nodes[9]"},
        {RIGGED(CLIP(2, rotation, "'input': 4, 'output': 99")), "accessors[99]"},
        {RIGGED(CLIP(2, rotation, "'input': 4, 'output': 5, 'interpolation': 'X'")),
         "interpolation"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const struct model_data *model = load_gltf(faults[i][0]);
        ck_assert(model->triangle_count == 2 && model->clips.count == 0);
        expect_warning(TKR_CODE_BAD_MODEL, "a.gltf", faults[i][1]);
        expect_note(TKR_CODE_UNSUPPORTED, "animations");
    }
}
END_TEST

START_TEST(an_only_node_stays_apart_from_the_root_if_a_clip_moves_it) {
#define KEYS                \
    "'accessors': [" SQUARE \
    ", " ACCESSOR(8, 5126, SCALAR, 2, "") ", " ACCESSOR(132, 5126, VEC4, 2, "") "], "
#define TURN CLIP(0, rotation, "'input': 1, 'output': 2")
    const struct model_data *model =
        load_gltf(KEYS ONE_MESH(STRIP) ", 'nodes': [{'mesh': 0}]" TURN);
    ck_assert(model->nodes.count == 2 && model->clips.items[0].channels.items[0].node == 1);
    model = load_gltf(KEYS "'nodes': [{'children': [1]}, {}]" TURN);
    ck_assert(model->nodes.count == 3 && model->clips.items[0].channels.items[0].node == 1);
    ck_assert_uint_eq(model->meshes.count, 0);
}
END_TEST

START_TEST(instances_are_placed_within_their_node) {
    const struct model_data *model = load_gltf("'accessors': [" SQUARE ", " ACCESSOR(
        132, 5126, VEC4, 2, "") "], " ONE_MESH(STRIP) ", "
                                                      "'nodes': [{'mesh': 0, 'scale': [2, 3, 1], "
                                                      "'extensions': {'EXT_mesh_gpu_instancing': "
                                                      "{'attributes': {'ROTATION': 1}}}}]");
    ck_assert(model->meshes.count == 1 && model->triangle_count == 4);
    assert_box(model, (vec3s){{-2, -3, 0}}, (vec3s){{2, 3, 0}});
    fail_each_allocation(load_and_free, "a.gltf");
}
END_TEST

// gltfpack gives every map a transform, to undo the packing of the coordinates.
START_TEST(a_transmission_map_without_a_colour_map_keeps_its_transform) {
    write_text("a.png", "");
    const struct model_data *model = load_gltf("'accessors': [" SQUARE ", " ACCESSOR(
        0, 5126, VEC2, 4,
        "") "], 'meshes': [{'primitives': "
            "[{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 0" STRIP "}]}], "
            "'images': [{'uri': 'a.png'}], 'textures': [{'source': 0}], 'materials': "
            "[{'extensions': "
            "{'KHR_materials_transmission': {'transmissionTexture': {'index': 0, 'extensions': "
            "{'KHR_texture_transform': {'offset': [0.25, 0.5]}}}}}}]");
    ck_assert_uint_eq(message_count(), 0);
    const float *coords = model->meshes.items[0].attributes[MESH_TEX_COORD];
    ck_assert(coords[0] == 0.25f && coords[1] == 0.5f);
}
END_TEST

// ---- Faults

START_TEST(an_unknown_extension_is_refused_or_noted_by_name) {
    ck_assert(!load_and_free(LOOKS "ktx2_required.gltf"));
    expect_error(TKR_CODE_UNSUPPORTED, "ktx2_required.gltf", "KHR_texture_basisu");
    ck_assert(!load_and_free(LOOKS "unknown_required.gltf"));
    expect_error(TKR_CODE_UNSUPPORTED, "unknown_required.gltf", "ACME_unknown");
    load_gltf("'accessors': [" SQUARE "], " ONE_MESH(
        STRIP) ", 'extensionsUsed': ['KHR_materials_unlit', 'KHR_materials_sheen']");
    expect_note(TKR_CODE_UNSUPPORTED, "KHR_materials_sheen");
}
END_TEST

START_TEST(animations_get_one_note_between_them) {
    load_gltf("'accessors': [" SQUARE "], " ONE_MESH(STRIP) ", 'animations': []");
    ck_assert_uint_eq(message_count(), 0);
    load_gltf("'accessors': [" SQUARE "], " ONE_MESH(STRIP) ", 'animations': [{}, {}]");
    expect_note(TKR_CODE_UNSUPPORTED, "a.gltf", "animations", "does not play");
    ck_assert_uint_eq(message_count(), 0);
}
END_TEST

static void assert_compressed(const char *path, const char *missing_option) {
    if (missing_option) {
        ck_assert(!load_and_free(path));
        expect_error(TKR_CODE_UNSUPPORTED, path, missing_option);
        return;
    }
    const struct survey survey = survey_at(load(path), 0.5f, 0.375f);
    ck_assert_float_eq_tol(survey.area, 2.5 * 1.5, 0.01);
    ck_assert_float_eq_tol(survey.tex_coord.x, 0.2, 0.002);
    ck_assert_float_eq_tol(survey.tex_coord.y, 0.75, 0.002);
    ck_assert_uint_eq(survey.backward_count, 0);
    fail_each_allocation(load_and_free, path);
}

// gltfpack and gltf-transform made these from texture_embedded.glb.
START_TEST(compressed_files_load_or_name_the_option_that_they_need) {
    assert_compressed(MODELS "packed_quantized.glb", NULL);
#ifdef TUKOR_HAS_MESHOPTIMIZER
    assert_compressed(MODELS "packed_meshopt.glb", NULL);
#else
    assert_compressed(MODELS "packed_meshopt.glb", "-Dmeshoptimizer");
#endif
#ifdef TUKOR_HAS_DRACO
    assert_compressed(MODELS "packed_draco.glb", NULL);
#else
    assert_compressed(MODELS "packed_draco.glb", "-Ddraco");
#endif
#if defined(TUKOR_HAS_WEBP) && defined(TUKOR_HAS_MESHOPTIMIZER)
    assert_compressed(MODELS "packed_optimized.glb", NULL);
#elif !defined(TUKOR_HAS_WEBP)
    assert_compressed(LOOKS "webp_required.gltf", "-Dwebp");
#endif
}
END_TEST

START_TEST(damage_is_refused_with_its_cause) {
#define WITH_SQUARE(more) "'accessors': [" SQUARE ", " ACCESSOR(84, 5121, SCALAR, 4, "") "], " more
    static const char *const faults[][2] = {
        {ONE_MESH(""), "accessors[0], which is not there"},
        {POSITIONS(0, 5126, VEC3, 400, ""), "past the end of bufferViews[0]"},
        {POSITIONS(4000000000, 5126, VEC3, 4, ""), "past the end of bufferViews[0]"},
        {POSITIONS(0, 5126, VEC2, 4, ""), "does not suit its use"},
        {POSITIONS(0, 5124, VEC3, 4, ""), "does not suit its use"},
        {POSITIONS(0, 5126, VEC3, 4, SPARSE(87)), "replaces an element that is not there"},
        {WITH_SQUARE(ONE_MESH(STRIP ", 'indices': 1")), "a vertex that is not there"},
        {WITH_SQUARE(ONE_MESH(", 'mode': 7")), "unknown mode"},
        {WITH_SQUARE(ONE_MESH(", 'material': 0")), "materials[0]"},
        {WITH_SQUARE(ONE_MESH(STRIP) ", 'nodes': [{'mesh': 1}]"), "meshes[1]"},
        {WITH_SQUARE(ONE_MESH(STRIP) ", 'nodes': [{'camera': 0}]"), "cameras[0]"},
        {"'nodes': [{}, {'children': [2]}, {'children': [1]}]", "its own ancestor"},
        {"'nodes': [{'children': [2]}, {'children': [2]}, {}]", "two parents"},
        {"'nodes': [{}], 'scenes': [{'nodes': [1]}]", "nodes[1]"},
        {WITH_SQUARE(ONE_MESH(STRIP) ", 'buffers': [{'uri': 'data:;base64,AAAA'}]"), "cut short"},
        {WITH_SQUARE(ONE_MESH(STRIP) ", 'buffers': [{'uri': 'data:;base64,A?'}]"), "not in base64"},
        {WITH_SQUARE(ONE_MESH(STRIP) ", 'buffers': [{}]"), "no binary chunk"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_gltf(faults[i][0]);
        ck_assert_msg(!load_and_free("a.gltf"), "this loads: %s", faults[i][0]);
        expect_error(TKR_CODE_BAD_MODEL, "a.gltf", faults[i][1]);
        expect_silence();
    }
    load_gltf(WITH_SQUARE(ONE_MESH(STRIP) ", 'nodes': [{'mesh': 0, 'scale': [1, 2]}]"));
    expect_warning(TKR_CODE_BAD_MODEL, "a.gltf:1", "\"scale\"");
    refuse_text("a.gltf", "{\"asset\": {\"version\": \"3.0\"}}");
    expect_error(TKR_CODE_UNSUPPORTED, "glTF 3");
}
END_TEST

// ---- Limits

START_TEST(a_small_file_cannot_ask_for_a_huge_model) {
    write_gltf(
        "'accessors': [{'componentType': 5126, 'type': 'VEC3', 'count': 30000000}], " ONE_MESH(""));
    ck_assert(!load_and_free("a.gltf"));
    expect_error(TKR_CODE_LIMIT, "a.gltf", "for each byte");
}
END_TEST

// If each primitive read all of the accessor, this would be over the limit on vertices.
START_TEST(primitives_that_share_an_accessor_read_only_their_part_of_it) {
    struct text text = {0};
    tkr__text_append(
        &text, "'accessors': [{'componentType': 5126, 'type': 'VEC3', 'count': 1000000}, " ACCESSOR(
                   84, 5121, SCALAR, 3, "") "], 'meshes': [");
    for (int i = 0; i < 1000; i++)
        tkr__text_append(&text, MESH(", 'indices': 1") ",");
    tkr__text_append(&text, "]");
    ck_assert_uint_eq(load_gltf(text.chars)->triangle_count, 1000);
    tkr__text_free(&text);
}
END_TEST

// ---- Whole files

START_TEST(files_have_the_boxes_that_their_formats_ask_for) {
    static const struct {
        const char *path;
        vec3s min, max;
    } cases[] = {
        {LOOKS "morph_weights.gltf", {{-0.5f, -0.5f, 0}}, {{0.5f, 0.9f, 0}}},
        {LOOKS "joint_names.gltf", {{-1, 2, 0}}, {{1, 3, 0}}},
        {LOOKS "instancing_3_quads.gltf", {{-4, -1, 0}}, {{4, 1, 0}}},
        {LOOKS "quad_and_line.gltf", {{-1.5f, -1.2f, 0}}, {{1.5f, 1, 0}}},
#ifdef TUKOR_HAS_ASSIMP
        {LOOKS "front_axis.fbx", {{-1, 0, 0}}, {{0, 3, 2}}},
        {LOOKS "geometric.fbx", {{0, 0, 0}}, {{11, 7, 3}}},
#endif
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_box(load(cases[i].path), cases[i].min, cases[i].max);
        fail_each_allocation(load_and_free, cases[i].path);
    }
    fail_each_allocation(load_and_free, LOOKS "map_transform.gltf");
}
END_TEST

void add_gltf_tests(Suite *suite) {
    TCase *tests = add_model_case(suite, "gltf");
    tcase_add_test(tests, every_number_type_gives_its_values);
    tcase_add_test(tests, a_sparse_accessor_replaces_elements_of_all_or_some_vertices);
    tcase_add_loop_test(tests, strips_loops_and_fans_become_separate_shapes, 0, 7);
    tcase_add_test(tests, meshes_come_in_the_order_of_their_nodes_with_children_first);
    tcase_add_test(tests, a_node_may_morph_a_shared_mesh_in_its_own_way);
    tcase_add_test(tests, a_skin_follows_its_joints_and_not_its_node);
    tcase_add_test(tests, the_unposed_vertices_at_rest_are_the_baked_ones);
    tcase_add_test(tests, a_channel_keeps_its_interpolation);
    tcase_add_test(tests, a_damaged_channel_is_left_out_with_a_warning);
    tcase_add_test(tests, an_only_node_stays_apart_from_the_root_if_a_clip_moves_it);
    tcase_add_test(tests, instances_are_placed_within_their_node);
    tcase_add_test(tests, a_transmission_map_without_a_colour_map_keeps_its_transform);
    tcase_add_test(tests, an_unknown_extension_is_refused_or_noted_by_name);
    tcase_add_test(tests, animations_get_one_note_between_them);
    tcase_add_test(tests, compressed_files_load_or_name_the_option_that_they_need);
    tcase_add_test(tests, damage_is_refused_with_its_cause);
    tcase_add_test(tests, a_small_file_cannot_ask_for_a_huge_model);
    tcase_add_test(tests, primitives_that_share_an_accessor_read_only_their_part_of_it);
    tcase_add_test(tests, files_have_the_boxes_that_their_formats_ask_for);
}
