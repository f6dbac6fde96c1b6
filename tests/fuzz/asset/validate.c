// The checks that a file passes before assimp sees it. The first byte chooses the format.
#include "harness.h"

#include "asset/model/assimp/validate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const extensions[] = {"gltf", "ply", "stl", "dae", "fbx"};
    if (size < 2)
        return 0;
    begin_run();
    struct file file = copy_as_file(data + 1, size - 1);
    struct model_data model;
    CHECK(tkr__model_begin(&model, file.path));
    const char *extension = extensions[(data[0] - (size_t)'0') % COUNT_OF(extensions)];
    const bool has_passed = tkr__assimp_validate(&model, &file, extension);
    tkr__file_free(&file);
    tkr__model_data_free(&model);
    end_run(has_passed);
    return 0;
}
