// decode IMAGE RAW: writes an image's pixels as plain RGBA bytes, and prints its width and height.
// It shares no code with the library, whose screenshots it reads.
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb_image.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CHANNELS = 4
};

static bool write_file(const char *path, const stbi_uc *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    const bool is_whole = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && is_whole;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: decode IMAGE RAW\n");
        return EXIT_FAILURE;
    }

    int width = 0;
    int height = 0;
    stbi_uc *pixels = stbi_load(argv[1], &width, &height, NULL, CHANNELS);
    if (!pixels) {
        fprintf(stderr, "%s: %s\n", argv[1], stbi_failure_reason());
        return EXIT_FAILURE;
    }

    const bool was_written = write_file(argv[2], pixels, (size_t)width * (size_t)height * CHANNELS);
    stbi_image_free(pixels);
    printf("%d %d\n", width, height);
    return was_written ? EXIT_SUCCESS : EXIT_FAILURE;
}
