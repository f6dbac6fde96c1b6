// Fuzzes the reader of JSON models.
#include "harness.h"

#include "asset/model/build.h"
#include "asset/model/readers.h"
#include "base/io/encoding.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_run();
    struct file file = copy_as_file(data, size);
    struct model_data model;
    const bool was_read = tkr__model_begin(&model, file.path) && tkr__text_decode(&file) &&
                          tkr__json_model_read(&model, &file);
    tkr__file_free(&file);
    end_model_run(&model, was_read);
    return 0;
}
