// stb_image and stb_image_write, private to this file and fenced in.
//
// They carry on after a failed allocation or assertion, and read zeros past the end of a file, in
// places for ever. So each of those leaves the fence.
#include "asset/fence.h"
#include "asset/image/decoders.h"
#include "asset/signature.h"
#include "base/assert.h"
#include "base/compiler.h"
#include "base/memory.h"
#include "base/message.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_PNM
#define STBI_NO_THREAD_LOCALS
#define STBI_ASSERT(condition) ((condition) ? (void)0 : tkr__fence_leave(OUTCOME_DAMAGED))
#define STBI_MALLOC(size) tkr__fence_resize(NULL, size)
#define STBI_REALLOC tkr__fence_resize
#define STBI_FREE tkr__fence_free

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ASSERT STBI_ASSERT
#define STBIW_MALLOC STBI_MALLOC
#define STBIW_REALLOC STBI_REALLOC
#define STBIW_FREE STBI_FREE

// Most of their functions go unused, and GCC says so even of a system header.
ALLOW_UNUSED_FUNCTIONS
#include <stb_image.h>
#include <stb_image_write.h>

uint32_t tkr__stb_crc32(const uint8_t *bytes, size_t size) {
    ASSERT(size <= INT_MAX); // since files are limited
    return stbiw__crc32((unsigned char *)bytes, (int)size);
}

// ---- Decoding

struct decode_job {
    const struct encoded_image *file;
    struct image *image;
    size_t offset;
    const char *window; // stb's own buffer, which it fills first and need not get full
};

static size_t bytes_left(const struct decode_job *job) {
    return job->file->size - job->offset;
}

static int read_bytes(void *user, char *bytes, int wanted) {
    struct decode_job *job = user;
    if (!job->window)
        job->window = bytes;
    const size_t count = bytes_left(job) < (size_t)wanted ? bytes_left(job) : (size_t)wanted;
    if (count == 0 || (count < (size_t)wanted && bytes != job->window))
        tkr__fence_leave(OUTCOME_TRUNCATED);
    memcpy(bytes, job->file->bytes + job->offset, count);
    job->offset += count;
    return (int)count;
}

static void skip_bytes(void *user, int count) {
    struct decode_job *job = user;
    job->offset += bytes_left(job) < (size_t)count ? bytes_left(job) : (size_t)count;
}

static int is_at_end(void *user) {
    return bytes_left(user) == 0;
}

static struct decode_job *rewound(struct decode_job *job) {
    job->offset = 0;
    job->window = NULL;
    return job;
}

static void refuse_unknown(const struct encoded_image *file) {
    static const char *const known_starts[] = {"\x89PNG", "\xFF\xD8", "GIF8", "BM", "8BPS", "#?R"};
    for (size_t i = 0; i < sizeof known_starts / sizeof *known_starts; i++) {
        if (tkr__bytes_match(file->bytes, file->size, 0, known_starts[i])) {
            tkr__image_refuse_damaged(file, "bad or unusual header");
            return;
        }
    }
    tkr__image_refuse(file, "it is not a PNG, JPEG, BMP, TGA, GIF, PSD, HDR, PIC, PGM or PPM file; "
                            "save it as PNG or JPEG");
}

static void decode(void *user) {
    static const stbi_io_callbacks io = {read_bytes, skip_bytes, is_at_end};
    struct decode_job *job = user;
    struct image *image = job->image;
    int *width = &image->width;
    int *height = &image->height;
    int channels = 0;
    if (!stbi_info_from_callbacks(&io, rewound(job), width, height, &channels)) {
        refuse_unknown(job->file);
        tkr__fence_leave(OUTCOME_REPORTED);
    }
    // A BMP that starts with its top row has a negative height.
    const int64_t row_count = llabs(*height);
    const bool is_hdr = stbi_is_hdr_from_callbacks(&io, rewound(job));
    if (!tkr__image_check_size(job->file, *width, row_count, is_hdr))
        tkr__fence_leave(OUTCOME_REPORTED);

    // Otherwise a small PNG could inflate to gigabytes, whatever size it claims.
    const uint64_t padded_pixels = (uint64_t)(*width + 64) * (uint64_t)(row_count + 64);
    tkr__fence_limit_blocks(32 * padded_pixels + 2 * (uint64_t)job->file->size);
    stbi__g_failure_reason = NULL;
    stbi_convert_iphone_png_to_rgb(true);
    stbi_set_unpremultiply_on_load(true);
    rewound(job);
    if (is_hdr)
        image->hdr =
            tkr__fence_keep(stbi_loadf_from_callbacks(&io, job, width, height, &channels, 4));
    else
        image->rgba =
            tkr__fence_keep(stbi_load_from_callbacks(&io, job, width, height, &channels, 4));
}

// stb's reason can quote bytes of the file, or be left from its trial of another format.
static const char *describe_damage(void) {
    const char *reason = stbi_failure_reason();
    if (!reason || strstr(reason, "not known") || !*reason || strcmp(reason, "bad png sig") == 0 ||
        strcmp(reason, "no SOI") == 0)
        return "bad picture data";
    return reason;
}

bool tkr__stb_decode(const struct encoded_image *file, struct image *image) {
    struct decode_job job = {.file = file, .image = image};
    const enum fence_outcome outcome = tkr__fence_run(decode, &job);
    if (outcome == OUTCOME_TRUNCATED)
        return tkr__image_refuse_truncated(file);
    if (outcome == OUTCOME_DAMAGED)
        return tkr__image_refuse_damaged(file, describe_damage());
    return outcome == OUTCOME_DONE;
}

struct inflate_job {
    const char *packed;
    char *bytes;
    int packed_size, size;
};

static void decompress(void *user) {
    const struct inflate_job *job = user;
    if (stbi_zlib_decode_buffer(job->bytes, job->size, job->packed, job->packed_size) != job->size)
        tkr__fence_leave(OUTCOME_DAMAGED);
}

bool tkr__inflate(const void *packed, size_t packed_size, void *bytes, size_t size) {
    struct inflate_job job = {packed, bytes, (int)packed_size, (int)size};
    return packed_size <= INT_MAX && size <= INT_MAX &&
           tkr__fence_run(decompress, &job) == OUTCOME_DONE;
}

// ---- Encoding

struct encode_job {
    int width, height;
    const uint8_t *rgba;
    uint8_t *png;
    int size;
};

static void encode(void *user) {
    struct encode_job *job = user;
    job->png = tkr__fence_keep(
        stbi_write_png_to_mem(job->rgba, 0, job->width, job->height, 4, &job->size));
}

uint8_t *tkr__stb_encode_png(int width, int height, const uint8_t *rgba, size_t *size) {
    struct encode_job job = {.width = width, .height = height, .rgba = rgba};
    if (tkr__fence_run(encode, &job) == OUTCOME_DAMAGED)
        tkr__error(TKR_CODE_LIMIT, "%d x %d pixels are too many to save as PNG", width, height);
    *size = (size_t)job.size;
    return job.png;
}
