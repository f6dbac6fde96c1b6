// Loads any bytes as a scene file. What loads must save, load again, and save as the same bytes.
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

// The scratch folder holds these. The first two are for inputs to refer to.
static const char *const names[] = {"part.json", "part.obj", "in.json", "one.json", "two.json"};
static char folder[512];
static size_t complaint_count;

static const char *path_of(size_t file) {
    static char paths[sizeof names / sizeof *names][sizeof folder + 16];
    snprintf(paths[file], sizeof paths[file], "%s/%s", folder, names[file]);
    return paths[file];
}

static void write_file(size_t file, const void *bytes, size_t size) {
    FILE *stream = fopen(path_of(file), "wb");
    CHECK(stream && fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0);
}

static void count_complaint(const tkr_message *message, void *user_data) {
    (void)user_data;
    complaint_count += message->severity == TKR_ERROR;
}

static void finish(void) {
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        remove(path_of(i));
    rmdir(folder);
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
    write_file(0, prefab, strlen(prefab));
    write_file(1, model, strlen(model));
    tkr_set_message_callback(count_complaint, NULL);
    CHECK(tkr_open(&(tkr_config){.headless = true, .width = 8, .height = 8}));
    tkr_component_describe(guard, TKR_RANGE_FIELD(guard, speed, 0, 9), TKR_FIELD(guard, step),
                           TKR_FIELD(guard, seed), TKR_FIELD(guard, flags), TKR_FIELD(guard, aim),
                           TKR_ENUM_FIELD(guard, mood, CALM, ANGRY), TKR_FIELD(guard, greeting),
                           TKR_FIELD(guard, target), TKR_FIELD(guard, route),
                           TKR_FIELD(guard, turn));
}

static void check_saving(tkr_scene scene) {
    CHECK(tkr_scene_save(scene, path_of(3)));
    const tkr_scene again = tkr_scene_load(path_of(3));
    CHECK(tkr_ok(again) && tkr_scene_save(again, path_of(4)));
    tkr_destroy(again);
    struct file one;
    struct file two;
    CHECK(tkr__file_read(&one, path_of(3), "scene", FILE_SIZE_LIMIT));
    CHECK(tkr__file_read(&two, path_of(4), "scene", FILE_SIZE_LIMIT));
    CHECK(strcmp(one.bytes, two.bytes) == 0);
    tkr__file_free(&one);
    tkr__file_free(&two);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!*folder)
        start();
    write_file(2, data, size);
    tkr__forget_messages();
    complaint_count = 0;
    const tkr_scene scene = tkr_scene_load(path_of(2));
    CHECK(tkr_ok(scene) || complaint_count > 0);
    if (complaint_count == 0)
        check_saving(scene);
    tkr_destroy(scene);
    tkr_provider left = {0};
    CHECK(!tkr_next_provider(TKR_PROVIDER_OBJECT, &left));
    CHECK(!tkr_next_provider(TKR_PROVIDER_MATERIAL, &left));
    return 0;
}
