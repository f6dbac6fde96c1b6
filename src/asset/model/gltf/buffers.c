// The bytes of buffers and buffer views: from the GLB, a data URI or a file, and decompressed.
#include "asset/model/gltf/meshopt.h"
#include "asset/model/gltf/reader.h"

// ---- Data URIs

// For each character, its value plus one, or 0 if it is no digit. URLs have their own last two.
static void list_base64_digits(uint8_t values[256]) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    memset(values, 0, 256);
    for (uint8_t i = 0; digits[i]; i++)
        values[(uint8_t)digits[i]] = i + 1;
    values['-'] = values['+'];
    values['_'] = values['/'];
}

// Returns the number of bytes, or SIZE_MAX if the text is not base64.
static size_t decode_base64(const char *text, uint8_t *bytes) {
    uint8_t values[256];
    list_base64_digits(values);
    size_t size = 0;
    uint32_t bits = 0;
    unsigned bit_count = 0;
    for (; *text; text++) {
        const uint32_t value = values[(uint8_t)*text];
        if (value == 0 && !strchr("= \t\r\n", *text))
            return SIZE_MAX;
        if (value == 0)
            continue;
        bits = (bits & UINT8_MAX) << 6 | (value - 1);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return size;
}

bool tkr__gltf_decode_data_uri(struct gltf_reader *reader, const char *uri,
                               struct gltf_bytes *bytes) {
    static const char mark[] = ";base64,";
    const char *text = strstr(uri, mark);
    uint8_t *block = tkr__allocate(strlen(uri) / 4 * 3 + 3, 1);
    if (!block)
        return false;
    const size_t size = text ? decode_base64(text + strlen(mark), block) : SIZE_MAX;
    if (size == SIZE_MAX) {
        tkr__free(block);
        return GLTF_FAIL(reader, "a data URI is not in base64");
    }
    *bytes = (struct gltf_bytes){block, size, block};
    return true;
}

// ---- Buffers

static bool load_buffer(struct gltf_reader *reader, const char *uri, struct gltf_bytes *bytes) {
    if (!uri) {
        *bytes = reader->binary_chunk;
        return bytes->data ||
               GLTF_FAIL(reader, "a buffer has no uri, and no binary chunk is there");
    }
    if (tkr__is_data_uri(uri))
        return tkr__gltf_decode_data_uri(reader, uri, bytes);
    if (!reader->read_companion)
        return GLTF_FAIL(reader, "a buffer is in another file");
    struct file file;
    if (!reader->read_companion(reader->model, uri, &file))
        return false;
    *bytes = (struct gltf_bytes){(const uint8_t *)file.bytes, file.size, file.bytes};
    reader->input_size += file.size;
    tkr__free(file.path);
    return true;
}

static bool slice_buffer(struct gltf_reader *reader, uint32_t index, size_t offset, size_t length,
                         struct gltf_bytes *slice) {
    const struct gltf_buffer *buffer = GLTF_AT(reader, buffers, index);
    if (!buffer)
        return false;
    struct gltf_bytes *bytes = &reader->buffers[index];
    if (!bytes->data && !load_buffer(reader, buffer->uri, bytes))
        return false;
    if (offset > bytes->size || length > bytes->size - offset) {
        return GLTF_FAIL(reader, "buffers[%lu] is cut short, or a view reaches past its end",
                         (unsigned long)index);
    }
    *slice = (struct gltf_bytes){bytes->data + offset, length};
    return true;
}

// ---- EXT_meshopt_compression

#ifdef TUKOR_DECODES_MESHOPT

// The library asserts that the count and the stride suit the mode and the filter.
static bool is_decodable(const struct gltf_meshopt *meshopt) {
    const size_t stride = meshopt->byte_stride;
    const bool has_filter = strcmp(meshopt->filter, "NONE") != 0;
    if (strcmp(meshopt->mode, "ATTRIBUTES") != 0) {
        return !has_filter && (stride == 2 || stride == 4) &&
               (strcmp(meshopt->mode, "INDICES") == 0 ||
                (strcmp(meshopt->mode, "TRIANGLES") == 0 && meshopt->count % 3 == 0));
    }
    return stride > 0 && stride <= 256 && stride % 4 == 0 &&
           (!has_filter || strcmp(meshopt->filter, "EXPONENTIAL") == 0 ||
            (strcmp(meshopt->filter, "OCTAHEDRAL") == 0 && stride <= 8) ||
            (strcmp(meshopt->filter, "QUATERNION") == 0 && stride == 8));
}

static bool decompress(struct gltf_reader *reader, const struct gltf_meshopt *meshopt,
                       struct gltf_bytes *bytes) {
    const uint64_t size = (uint64_t)meshopt->count * meshopt->byte_stride;
    struct gltf_bytes packed;
    if (!slice_buffer(reader, meshopt->buffer, meshopt->byte_offset, meshopt->byte_length,
                      &packed) ||
        !tkr__model_within(reader->model, size, FILE_SIZE_LIMIT, "bytes in a buffer view") ||
        !tkr__gltf_charge(reader, size))
        return false;
    void *block = tkr__allocate((size_t)size, 1);
    *bytes = (struct gltf_bytes){block, (size_t)size, block};
    return block && ((is_decodable(meshopt) &&
                      tkr__meshopt_decode(meshopt, packed.data, packed.size, block)) ||
                     GLTF_FAIL(reader, "its meshopt data cannot be decoded"));
}

#endif

// ---- Views

static bool load_view(struct gltf_reader *reader, const struct gltf_buffer_view *view,
                      struct gltf_bytes *bytes) {
#ifdef TUKOR_DECODES_MESHOPT
    if (view->meshopt.buffer != MODEL_NONE && tkr__has_meshopt())
        return decompress(reader, &view->meshopt, bytes);
#endif
    return slice_buffer(reader, view->buffer, view->byte_offset, view->byte_length, bytes);
}

const struct gltf_bytes *tkr__gltf_view_bytes(struct gltf_reader *reader, uint32_t view) {
    const struct gltf_buffer_view *source = GLTF_AT(reader, buffer_views, view);
    if (!source)
        return NULL;
    struct gltf_bytes *bytes = &reader->buffer_views[view];
    return bytes->data || load_view(reader, source, bytes) ? bytes : NULL;
}
