// Whatever the EXIF data says, turning a picture by it keeps every pixel.
#include "harness.h"

#include "asset/image/decoders.h"

enum {
    WIDTH = 3,
    HEIGHT = 2,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_run();
    const int orientation = tkr__exif_orientation(data, size);
    CHECK(orientation >= ORIENTATION_UPRIGHT && orientation <= ORIENTATION_LAST);

    struct image image = {WIDTH, HEIGHT, tkr__allocate((size_t)WIDTH * HEIGHT, 4), NULL};
    CHECK(image.rgba);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        image.rgba[4 * i] = (uint8_t)(1 << i);
    CHECK(tkr__image_orient(&image, orientation) && image.width * image.height == WIDTH * HEIGHT);
    int seen = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        seen |= image.rgba[4 * i];
    CHECK(seen == (1 << WIDTH * HEIGHT) - 1);
    tkr__image_free(&image);
    end_run(true);
    return 0;
}
