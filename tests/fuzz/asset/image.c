// Our own parts of the image loader: signatures, the structure of PNG and JPEG, and all of PNM.
#include "harness.h"

#include "asset/image/decoders.h"
#include "asset/signature.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_run();
    tkr__describe_wrong_file(data, size);
    tkr__name_foreign_image(data, size);

    const struct encoded_image file = {data, size, "input"};
    struct image image = {0};
    int orientation = 0;
    bool is_fine = tkr__image_inspect(&file, &orientation);
    CHECK(!is_fine || (orientation >= ORIENTATION_UPRIGHT && orientation <= ORIENTATION_LAST));
    if (is_fine && tkr__netpbm_recognise(&file)) {
        is_fine = tkr__netpbm_decode(&file, &image);
        CHECK(!is_fine || image.rgba[4 * image.width * image.height - 1] == UINT8_MAX);
    }
    tkr__image_free(&image);
    end_run(is_fine);
    return 0;
}
