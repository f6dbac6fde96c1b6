// Stands in for libFuzzer in ordinary builds: gives a fuzz target every file that is named, and
// every file below each folder that is named. Finding no file at all is a failure.
#define _XOPEN_SOURCE 700 // for nftw

#include <ftw.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
__attribute__((weak)) int LLVMFuzzerInitialize(int *argc, char ***argv);

enum {
    OPEN_FOLDER_LIMIT = 16
};

static size_t replayed;

// A target may define its own, as with libFuzzer.
int LLVMFuzzerInitialize(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter)
    (void)argc;
    (void)argv;
    return 0;
}

static bool read_exactly(const char *path, uint8_t *bytes, size_t size) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    const bool is_whole = fread(bytes, 1, size, file) == size;
    return fclose(file) == 0 && is_whole;
}

static int replay_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)walk;
    if (type == FTW_D)
        return 0;
    if (type != FTW_F)
        return -1;

    // No spare byte, so that a sanitizer sees a read past the end.
    const size_t size = (size_t)status->st_size;
    uint8_t *bytes = malloc(size ? size : 1);
    const bool was_read = bytes && read_exactly(path, bytes, size);
    if (was_read) {
        fprintf(stderr, "replaying %s\n", path);
        LLVMFuzzerTestOneInput(bytes, size);
        replayed++;
    }
    free(bytes);
    return was_read ? 0 : -1;
}

int main(int argc, char **argv) {
    LLVMFuzzerInitialize(&argc, &argv);
    for (int i = 1; i < argc; i++) {
        if (nftw(argv[i], replay_entry, OPEN_FOLDER_LIMIT, 0) != 0) {
            perror(argv[i]);
            return EXIT_FAILURE;
        }
    }
    if (replayed == 0) {
        fprintf(stderr, "no input was found; name files or folders of them\n");
        return EXIT_FAILURE;
    }
    printf("replayed %zu inputs\n", replayed);
    return EXIT_SUCCESS;
}
