// Tables of the first bytes of files that Tukor cannot read.
#include "asset/signature.h"

#include "base/array.h"

struct signature {
    size_t offset;
    const char *mark;
    const char *meaning;
};

#define WEB_PAGE "a web page; download the file itself, not the page that shows it"

static const struct signature wrong_files[] = {
    {0, "<!DOCTYPE html", WEB_PAGE},
    {0, "<!DOCTYPE HTML", WEB_PAGE},
    {0, "<!doctype html", WEB_PAGE},
    {0, "<html", WEB_PAGE},
    {0, "<HTML", WEB_PAGE},
    {0, "version https://git-lfs", "a Git LFS pointer; run \"git lfs pull\" to get the real file"},
    {0, "PK\3\4", "a ZIP archive; unpack it first"},
    {0, "Rar!", "a RAR archive; unpack it first"},
    {0, "\x1F\x8B", "a gzip archive; unpack it first"},
    {0, "BLENDER", "a Blender project; export it as glTF or OBJ"},
};

static const struct signature foreign_images[] = {
    {4, "ftypheic", "HEIC"},    {4, "ftypheix", "HEIC"}, {4, "ftypmif1", "HEIF"},
    {4, "ftypavif", "AVIF"},    {0, "II*", "TIFF"},      {0, "DDS ", "DDS"},
    {0, "\xABKTX", "KTX"},      {0, "v/1\1", "OpenEXR"}, {0, "<svg", "SVG"},
    {0, "<?xml", "SVG or XML"}, {0, "%PDF", "PDF"},
};

bool tkr__bytes_match(const void *bytes, size_t size, size_t offset, const char *text) {
    const size_t length = strlen(text);
    return offset <= size && length <= size - offset &&
           memcmp((const char *)bytes + offset, text, length) == 0;
}

static const char *look_up(const struct signature *table, size_t count, const char *bytes,
                           size_t size) {
    for (size_t i = 0; i < count; i++) {
        if (tkr__bytes_match(bytes, size, table[i].offset, table[i].mark))
            return table[i].meaning;
    }
    return NULL;
}

const char *tkr__describe_wrong_file(const void *bytes, size_t size) {
    const char *start = bytes;
    for (; size > 0 && (*start == ' ' || *start == '\n' || *start == '\r'); size--)
        start++;
    return look_up(wrong_files, COUNT_OF(wrong_files), start, size);
}

const char *tkr__name_foreign_image(const void *bytes, size_t size) {
    return look_up(foreign_images, COUNT_OF(foreign_images), bytes, size);
}
