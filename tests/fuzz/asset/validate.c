// The checks that a file passes before assimp sees it. The first byte chooses the format.
#include "harness.h"

#include "asset/model/assimp/validate.h"
#include "base/io/encoding.h"

static bool validate_gltf1(const struct model_data *model, struct file *file) {
    struct json json = {0};
    const bool has_passed = tkr__text_decode(file) &&
                            tkr__json_parse(&json, file, TKR_CODE_BAD_MODEL) &&
                            tkr__validate_gltf1(model, &json);
    tkr__json_free(&json);
    return has_passed;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const extensions[] = {"gltf", "ply", "stl", "dae", "fbx"};
    if (size < 2)
        return 0;
    begin_run();
    struct file file = copy_as_file(data + 1, size - 1);
    struct model_data model;
    CHECK(tkr__model_begin(&model, file.path));
    const char *extension = extensions[(data[0] - (size_t)'0') % COUNT_OF(extensions)];
    struct import_extras extras = {0};
    const bool has_passed = extension == extensions[0]
                                ? validate_gltf1(&model, &file)
                                : tkr__assimp_validate(&model, &file, extension, &extras);
    tkr__import_extras_free(&extras);
    tkr__file_free(&file);
    tkr__model_data_free(&model);
    end_run(has_passed);
    return 0;
}
