// Loads any bytes as a scene file. What loads must save, load again, and save as the same bytes.
// What does not load must get an error that says where the mistake is.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): asks for mkdtemp

#include "base/io/file.h"
#include "base/memory.h"
#include "base/message.h"

#include <tukor/tukor.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define CHECK(condition) ((condition) ? (void)0 : (fputs(#condition "\n", stderr), abort()))

typedef struct {
    float speed;
    int8_t step;
    uint64_t seed;
    bool flags[2];
    versors aim;
    int mood;
    char greeting[12];
    tkr_object target;
    tkr_object route[3];
    mat2s turn;
} guard;
TKR_COMPONENT(guard);

enum {
    CALM,
    ANGRY
};

// The files of the scratch folder. Inputs may refer to those up to INPUT.
enum scratch_file {
    PREFAB,
    MODEL,
    ANIMATED_MODEL,
    BUFFER,
    INPUT,
    FIRST_SAVE,
    SECOND_SAVE,
};
static const char *const names[] = {"part.json", "part.obj", "part.gltf", "part.bin",
                                    "in.json",   "one.json", "two.json"};
static char folder[512];
static size_t complaint_count;
static bool has_place; // one of those errors names a line of the input, or another file

static const char *path_of(enum scratch_file file) {
    static char paths[sizeof names / sizeof *names][sizeof folder + 16];
    snprintf(paths[file], sizeof paths[file], "%s/%s", folder, names[file]);
    return paths[file];
}

static void write_file(enum scratch_file file, const void *bytes, size_t size) {
    FILE *stream = fopen(path_of(file), "wb");
    CHECK(stream && fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0);
}

static void count_complaint(const tkr_message *message, void *user_data) {
    (void)user_data;
    if (message->severity != TKR_ERROR)
        return;
    complaint_count++;
    const bool is_in_file = strcmp(message->file, __FILE__) != 0 &&
                            (message->line > 0 || strcmp(message->file, path_of(INPUT)) != 0);
    has_place |=
        is_in_file || message->code == TKR_CODE_BAD_TEXT || message->code == TKR_CODE_LIMIT;
}

static void finish(void) {
    for (enum scratch_file file = PREFAB; file <= SECOND_SAVE; file++)
        remove(path_of(file));
    rmdir(folder);
}

static void write_animated_model(void) {
    static const char model[] =
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": "
        "[{\"name\": \"a\", \"scale\": [2, 2, 2], \"children\": [1]}, {\"name\": \"b\", \"mesh\": "
        "0}], \"meshes\": "
        "[{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"targets\": [{\"POSITION\": "
        "0}]}]}],"
        "\"animations\": [{\"name\": \"go\", \"samplers\": [{\"input\": 1, \"output\": 0}], "
        "\"channels\": [{\"sampler\": 0, \"target\": {\"node\": 1, \"path\": \"translation\"}}]}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": "
        "\"VEC3\"},"
        "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"SCALAR\"}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
        "\"buffers\": [{\"uri\": \"part.bin\", \"byteLength\": 36}]}";
    static const float buffer[] = {0, 1, 2, 1, 0, 0, 0, 1, 0};
    write_file(ANIMATED_MODEL, model, strlen(model));
    write_file(BUFFER, buffer, sizeof buffer);
}

static void start(void) {
    static const char prefab[] =
        "{\"format\": \"tukor-scene\", \"version\": 1, \"lights\": [{}], \"objects\": ["
        "{\"name\": \"a\", \"collider\": \"box\", \"children\": [{\"name\": \"b\"}], "
        "\"components\": {\"guard\": {\"target\": {\"object\": \"b\"}}}}]}";
    static const char model[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\no a\nf 1 2 3\no b\nf 3 2 1\n";
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/tukor-fuzz-XXXXXX", parent ? parent : "/tmp");
    CHECK(mkdtemp(folder) && atexit(finish) == 0);
    write_file(PREFAB, prefab, strlen(prefab));
    write_file(MODEL, model, strlen(model));
    write_animated_model();
    tkr_set_message_callback(count_complaint, NULL);
    CHECK(tkr_open(&(tkr_config){.headless = true, .width = 8, .height = 8}));
    tkr_component_describe(guard, TKR_RANGE_FIELD(guard, speed, 0, 9), TKR_FIELD(guard, step),
                           TKR_FIELD(guard, seed), TKR_FIELD(guard, flags), TKR_FIELD(guard, aim),
                           TKR_ENUM_FIELD(guard, mood, CALM, ANGRY), TKR_FIELD(guard, greeting),
                           TKR_FIELD(guard, target), TKR_FIELD(guard, route),
                           TKR_FIELD(guard, turn));
}

static void check_saving(tkr_scene scene) {
    CHECK(tkr_scene_save(scene, path_of(FIRST_SAVE)));
    const tkr_scene again = tkr_scene_load(path_of(FIRST_SAVE));
    CHECK(tkr_ok(again) && tkr_scene_save(again, path_of(SECOND_SAVE)));
    tkr_destroy(again);
    struct file one;
    struct file two;
    CHECK(tkr__file_read(&one, path_of(FIRST_SAVE), "scene", FILE_SIZE_LIMIT));
    CHECK(tkr__file_read(&two, path_of(SECOND_SAVE), "scene", FILE_SIZE_LIMIT));
    CHECK(strcmp(one.bytes, two.bytes) == 0);
    tkr__file_free(&one);
    tkr__file_free(&two);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!*folder)
        start();
    write_file(INPUT, data, size);
    tkr__forget_messages();
    complaint_count = 0;
    has_place = false;
    const tkr_scene scene = tkr_scene_load(path_of(INPUT));
    CHECK(tkr_ok(scene) || has_place);
    if (complaint_count == 0)
        check_saving(scene);
    tkr_destroy(scene);
    tkr_provider left = {0};
    CHECK(!tkr_next_provider(TKR_PROVIDER_OBJECT, &left));
    CHECK(!tkr_next_provider(TKR_PROVIDER_MATERIAL, &left));
    return 0;
}
