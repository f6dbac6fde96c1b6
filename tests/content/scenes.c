// Writes, loads and compares scene files for the tests.
#include "scenes.h"

#include "base/io/file.h"
#include "base/text.h"

#include <ctype.h>

void describe_guard(void) {
    const bool is_described = tkr_component_describe(
        guard, TKR_RANGE_FIELD(guard, speed, 0, 10), TKR_FIELD(guard, fuel), TKR_FIELD(guard, step),
        TKR_FIELD(guard, seed), TKR_FIELD(guard, is_armed), TKR_COLOR_FIELD(guard, color),
        TKR_FIELD(guard, aim), TKR_ENUM_FIELD(guard, mood, CALM, ANGRY, ASLEEP),
        TKR_FIELD(guard, greeting), TKR_FIELD(guard, target), TKR_FIELD(guard, route),
        TKR_FIELD(guard, corners), TKR_FIELD(guard, bag.count));
    ck_assert(is_described);
}

static char *with_double_quotes(char *text) {
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return text;
}

static void write_quoted(const char *path, char *text) {
    write_text(path, with_double_quotes(text));
    tkr__free(text);
}

void write_scene(const char *path, const char *keys) {
    write_quoted(path, tkr__format("{'format': 'tukor-scene', 'version': 1,\n%s}", keys));
}

tkr_scene load_scene_of(const char *keys) {
    write_scene("s.json", keys);
    return tkr_scene_load("s.json");
}

static struct file read_whole(const char *path) {
    struct file file;
    ck_assert(tkr__file_read(&file, path, "scene", FILE_SIZE_LIMIT));
    return file;
}

tkr_scene round_trip(tkr_scene scene) {
    ck_assert(tkr_scene_save(scene, "first.json"));
    const tkr_scene loaded = tkr_scene_load("first.json");
    expect_silence();
    ck_assert(tkr_scene_save(loaded, "second.json"));
    struct file first = read_whole("first.json");
    struct file second = read_whole("second.json");
    size_t same = 0;
    while (same < first.size && first.bytes[same] == second.bytes[same])
        same++;
    const size_t start = same > 300 ? same - 300 : 0;
    ck_assert_msg(same == first.size && same == second.size, "%.600s\n---- became\n%.600s",
                  first.bytes + start, second.bytes + start);
    tkr__file_free(&first);
    tkr__file_free(&second);
    return loaded;
}

bool file_has(const char *path, const char *text) {
    struct file file = read_whole(path);
    char *end = file.bytes;
    for (const char *at = file.bytes; *at; at++)
        if (!isspace((unsigned char)*at) || !isspace((unsigned char)at[1]))
            *end++ = *at == '\n' ? ' ' : *at;
    *end = '\0';
    char *wanted = with_double_quotes(tkr__copy_string(text));
    const bool is_there = strstr(file.bytes, wanted) != NULL;
    tkr__free(wanted);
    tkr__file_free(&file);
    return is_there;
}

void write_car(void) {
    write_bytes("car.bin", (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 36);
    write_quoted(
        "car.gltf",
        tkr__copy_string(
            "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': ["
            "{'name': 'body', 'mesh': 0, 'children': [1, 2, 3], 'translation': [0, 0.5, 0]},"
            "{'name': 'door', 'mesh': 1, 'translation': [1, 0, 0]},"
            "{'name': 'wheel', 'mesh': 1, 'translation': [-1, -1, 0]},"
            "{'name': 'wheel', 'mesh': 1, 'translation': [1, -1, 0]}],"
            "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}},"
            "{'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 1, 1]}}],"
            "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]},"
            "{'primitives': [{'attributes': {'POSITION': 0}, 'material': 1}]}],"
            "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
            "'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
            "'buffers': [{'uri': 'car.bin', 'byteLength': 36}]}"));
}

size_t count_objects(tkr_scene scene) {
    return tkr_scene_get_objects(scene, NULL, 0);
}

size_t count_providers(tkr_provider_kind kind) {
    size_t count = 0;
    for (tkr_provider provider = {0}; tkr_next_provider(kind, &provider);)
        count++;
    return count;
}

tkr_mesh mesh_of(tkr_object object) {
    tkr_provider child = {0};
    ck_assert(tkr_child_at(object, 0, &child));
    return (tkr_mesh){child.id};
}
