// PngSuite, EXIF orientation examples and glTF files, which are other people's and not in the
// project. They are looked for in the folder that TUKOR_PUBLIC_FILES names, or else in
// PUBLIC_FILES.
#include "asset/image.h"
#include "asset/model.h"
#include "base/io/file.h"
#include "base/platform/platform.h"
#include "support/plain.h"

#include <stdlib.h>
#include <string.h>

enum {
    EXIT_SKIPPED = 77,
    PNG_SUITE_SIZE = 161,
    GLTF_FILE_COUNT = 26,
};

static const char *path_of(const char *folder, const char *name) {
    static char path[2048];
    const char *root = getenv("TUKOR_PUBLIC_FILES");
    snprintf(path, sizeof path, "%s/%s/%s", root ? root : PUBLIC_FILES, folder, name);
    return path;
}

static struct image load(const char *folder, const char *name) {
    struct image image;
    if (!tkr__image_load(&image, path_of(folder, name)))
        expect_silence(); // fails, and shows why
    return image;
}

static double mean_difference(const struct image *a, const struct image *b) {
    ck_assert(a->width == b->width && a->height == b->height);
    const size_t size = (size_t)4 * a->width * a->height;
    double sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += abs(a->rgba[i] - b->rgba[i]);
    return sum / (double)size;
}

// The fourth letter of a name is i for an interlaced file, and n for its plain twin.
static bool check_png(const char *name, void *count) {
    if (!strstr(name, ".png"))
        return true;
    struct image image = load("pngsuite", name);
    if (name[3] == 'i' && (name[0] == 's' || strncmp(name, "bas", 3) == 0)) {
        char twin_name[32];
        snprintf(twin_name, sizeof twin_name, "%.3sn%.20s", name, name + 4);
        struct image twin = load("pngsuite", twin_name);
        ck_assert_msg(mean_difference(&image, &twin) == 0, "%s", name);
        tkr__image_free(&twin);
    }
    tkr__image_free(&image);
    ++*(int *)count;
    return true;
}

START_TEST(all_of_pngsuite_loads) {
    int count = 0;
    ck_assert(tkr__platform_list(path_of("pngsuite", ""), check_png, &count));
    ck_assert_int_ge(count, PNG_SUITE_SIZE);
}
END_TEST

// Each copy shows its own number in the middle, so they are alike but not equal.
START_TEST(one_photograph_is_upright_however_it_is_stored) {
    struct image upright = load("exif-orientation", "Landscape_1.jpg");
    struct image turned = load("exif-orientation", _i ? "Landscape_6.jpg" : "Landscape_3.jpg");
    ck_assert(upright.width == 1800 && upright.height == 1200);
    ck_assert_double_lt(mean_difference(&upright, &turned), 4);
    tkr__image_free(&upright);
    tkr__image_free(&turned);
}
END_TEST

static bool check_gltf(const char *folder, const char *name, int *count) {
    struct model_data model;
    if (!tkr__model_data_load(&model, path_of(folder, name), MODEL_USE_ALL))
        expect_silence(); // fails, and shows why
    ck_assert_msg(model.triangle_count > 0 && model.absences.count == 0, "%s", name);
    ARRAY_EACH (const struct model_image, source, &model.images) {
        struct image image;
        ck_assert(source->path
                      ? tkr__image_load(&image, source->path)
                      : tkr__image_decode(&image, source->bytes, source->size, source->name));
        tkr__image_free(&image);
    }
    tkr__model_data_free(&model);
    ++*count;
    return true;
}

// Each file of Blender's exporter is in a folder of its own name.
static bool check_exported(const char *name, void *count) {
    char file[512];
    snprintf(file, sizeof file, "%.200s/%.200s.gltf", name, name);
    return strchr(name, '.') || check_gltf("gltf-blender", file, count);
}

static bool check_character(const char *name, void *count) {
    return !strstr(name, ".glb") || check_gltf("gltf-characters", name, count);
}

START_TEST(all_gltf_files_load_with_their_pictures) {
    int count = 0;
    ck_assert(tkr__platform_list(path_of("gltf-blender", ""), check_exported, &count));
    ck_assert(tkr__platform_list(path_of("gltf-characters", ""), check_character, &count));
    ck_assert_int_ge(count, GLTF_FILE_COUNT);
}
END_TEST

void add_tests(Suite *suite) {
    struct file_status status;
    if (!tkr__platform_status(path_of("pngsuite", ""), &status)) {
        printf("skipped: there is no %s\n", path_of("pngsuite", ""));
        fflush(stdout);
        _Exit(EXIT_SKIPPED);
    }
    TCase *tests = add_plain_case(suite, "public");
    tcase_add_test(tests, all_of_pngsuite_loads);
    if (tkr__platform_status(path_of("gltf-blender", ""), &status))
        tcase_add_test(tests, all_gltf_files_load_with_their_pictures);
    tcase_add_loop_test(tests, one_photograph_is_upright_however_it_is_stored, 0, 2);
}
