// Files that are too large or too deep are refused.
#include "suite.h"

#include "base/io/json.h"
#include "base/text.h"

#include <unistd.h>

#define MESHES "\"meshes\": [{\"vertices\": [0,0,0, 1,0,0, 0,1,0], \"faces\": [[0,1,2]]}]"

static void repeat(struct text *text, const char *part, size_t count) {
    for (size_t i = 0; i < count; i++)
        tkr__text_append(text, part);
}

// Frees the text.
static bool loads(const char *path, struct text *text) {
    write_text(path, text->chars);
    tkr__text_free(text);
    return load_and_free(path);
}

START_TEST(a_huge_file_is_refused_unread) {
    write_text("a.obj", "");
    ck_assert_int_eq(truncate("a.obj", (off_t)FILE_SIZE_LIMIT + 1), 0);
    ck_assert(!load_and_free("a.obj"));
    expect_error(TKR_CODE_LIMIT, "a.obj", "1024 MiB");
}
END_TEST

static bool loads_nested_arrays(size_t depth) {
    struct text text = {0};
    tkr__text_append(&text, "{" MESHES ", \"extras\": ");
    repeat(&text, "[", depth - 1);
    repeat(&text, "]", depth - 1);
    tkr__text_append(&text, "}");
    return loads("a.json", &text);
}

START_TEST(json_depth_is_limited) {
    ck_assert(loads_nested_arrays(JSON_DEPTH_LIMIT) && !loads_nested_arrays(JSON_DEPTH_LIMIT + 1));
    expect_error(TKR_CODE_LIMIT, "a.json", "600 levels");
}
END_TEST

static bool loads_nested_nodes(size_t depth) {
    struct text text = {0};
    tkr__text_append(&text, "{" MESHES ", \"rootnode\": ");
    repeat(&text, "{\"children\": [", depth);
    repeat(&text, "]}", depth);
    tkr__text_append(&text, "}");
    return loads("a.json", &text);
}

START_TEST(node_depth_is_limited) {
    ck_assert(loads_nested_nodes(MODEL_DEPTH_LIMIT) && !loads_nested_nodes(MODEL_DEPTH_LIMIT + 1));
    expect_error(TKR_CODE_LIMIT, "a.json", "256 levels of nodes");
}
END_TEST

static bool loads_saw(size_t corner_count) {
    struct text text = {0};
    for (size_t i = 0; i + 1 < corner_count; i++)
        tkr__text_format(&text, "v %zu %zu 0\n", i, i % 2);
    tkr__text_append(&text, "v 0 1e6 0\nf");
    for (size_t i = 0; i < corner_count; i++)
        tkr__text_format(&text, " %zu", i + 1);
    return loads("a.obj", &text);
}

START_TEST(concave_faces_are_limited) {
    ck_assert(loads_saw(1000) && !loads_saw(MODEL_CONCAVE_CORNER_LIMIT + 1));
    expect_error(TKR_CODE_LIMIT, "a.obj", "16384 corners");
}
END_TEST

START_TEST(the_uses_of_a_mesh_count_towards_the_vertex_limit) {
    enum {
        COUNT = 32000 // whose square is over the limit
    };
    struct text text = {0};
    tkr__text_append(&text, "{\"rootnode\": {\"children\": [");
    repeat(&text, "{\"meshes\": [0]},", COUNT);
    tkr__text_append(&text, "]}, \"meshes\": [{\"vertices\": [");
    for (size_t i = 0; i < COUNT; i++)
        tkr__text_format(&text, "%zu,%zu,0,", i, i % 2);
    tkr__text_append(&text, "], \"faces\": [");
    for (size_t i = 0; i + 2 < COUNT; i += 3)
        tkr__text_format(&text, "[%zu,%zu,%zu],", i, i + 1, i + 2);
    tkr__text_append(&text, "]}]}");
    ck_assert(!loads("a.json", &text));
    expect_error(TKR_CODE_LIMIT, "a.json", "counting each use");
}
END_TEST

#ifdef TUKOR_HAS_ASSIMP
START_TEST(deep_trees_never_reach_assimp) {
    enum {
        DEPTH = 20000
    };
    struct text text = {0};
    tkr__text_append(&text, "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [");
    for (int i = 1; i < DEPTH; i++)
        tkr__text_format(&text, "{\"children\": [%d]},", i);
    tkr__text_append(&text, "{}]}");
    ck_assert(!loads("a.gltf", &text));
    expect_error(TKR_CODE_LIMIT, "a.gltf", "levels of nodes");
    repeat(&text, "<node>", DEPTH);
    ck_assert(!loads("a.dae", &text));
    expect_error(TKR_CODE_LIMIT, "a.dae", "levels of nodes");
    repeat(&text, "Model: {\n", DEPTH);
    ck_assert(!loads("a.fbx", &text));
    expect_error(TKR_CODE_LIMIT, "a.fbx", "levels of nodes");
}
END_TEST
#endif

void add_limit_tests(Suite *suite) {
    TCase *tests = add_model_case(suite, "limits");
    tcase_add_test(tests, a_huge_file_is_refused_unread);
    tcase_add_test(tests, json_depth_is_limited);
    tcase_add_test(tests, node_depth_is_limited);
    tcase_add_test(tests, concave_faces_are_limited);
    tcase_add_test(tests, the_uses_of_a_mesh_count_towards_the_vertex_limit);
#ifdef TUKOR_HAS_ASSIMP
    tcase_add_test(tests, deep_trees_never_reach_assimp);
#endif
}
