// The glTF and GLB reader, which is kept from opening other files.
#include "harness.h"

#include "asset/model/build.h"
#include "asset/model/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_run();
    struct file file = copy_as_file(data, size);
    struct model_data model;
    const bool was_read =
        tkr__model_begin(&model, file.path) && tkr__gltf_read(&model, &file, NULL);
    tkr__file_free(&file);
    end_model_run(&model, was_read);
    return 0;
}
