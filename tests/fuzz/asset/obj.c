// Fuzzes the reader of OBJ files.
#include "harness.h"

#include "asset/model/build.h"
#include "asset/model/readers.h"
#include "base/io/encoding.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_run();
    struct file file = copy_as_file(data, size);
    struct model_data model;
    struct obj_links links = {0};
    const bool was_read = tkr__model_begin(&model, file.path) && tkr__text_decode(&file) &&
                          tkr__obj_read(&model, &file, &links);
    tkr__obj_links_free(&links);
    tkr__file_free(&file);
    end_model_run(&model, was_read);
    return 0;
}
