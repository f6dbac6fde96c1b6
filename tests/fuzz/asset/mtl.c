// The input is the library of a model that uses the materials "a" and "b".
#include "harness.h"

#include "asset/model/build.h"
#include "asset/model/readers.h"
#include "base/io/encoding.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char obj[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
                              "usemtl a\nf 1/1 2/2 3/3\nusemtl b\nf 3 2 1\n";
    begin_run();
    struct file owner = copy_as_file(obj, strlen(obj));
    struct file library = copy_as_file(data, size);
    struct model_data model;
    struct obj_links links = {0};
    CHECK(tkr__model_begin(&model, owner.path) && tkr__obj_read(&model, &owner, &links));
    const bool was_read = tkr__text_decode(&library) && tkr__mtl_read(&model, &library, &links);
    tkr__obj_links_free(&links);
    tkr__file_free(&owner);
    tkr__file_free(&library);
    end_model_run(&model, was_read);
    return 0;
}
