// Reads accessors of any number type and stride, plain or sparse. Like glTF, every target of Tukor
// is little-endian.
#include "asset/model/gltf/reader.h"
#include "base/assert.h"

// Elements at equal steps, all of which lie within their buffer view.
struct element_run {
    const uint8_t *first; // NULL if all elements are zero
    size_t stride;
};

// An accessor whose data has been found and checked.
struct open_accessor {
    const struct gltf_accessor *accessor;
    size_t width; // scalars in an element
    struct element_run elements, sparse_indices, sparse_values;
};

// ---- Scalars

// 0 if it is no type.
static size_t size_of_scalar(uint32_t type) {
    if (type == GLTF_BYTE || type == GLTF_UNSIGNED_BYTE)
        return 1;
    if (type == GLTF_SHORT || type == GLTF_UNSIGNED_SHORT)
        return 2;
    return type == GLTF_UNSIGNED_INT || type == GLTF_FLOAT ? 4 : 0;
}

// 0 for what is no type, and for MAT2 and MAT3, which nothing in glTF uses.
static size_t width_of_type(const char *type) {
    static const char *const names[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(type, names[i]) == 0)
            return i + 1;
    }
    return strcmp(type, "MAT4") == 0 ? 16 : 0;
}

static inline uint32_t load_unsigned(const uint8_t *bytes, size_t size) {
    uint32_t value = bytes[0];
    if (size == 2)
        value |= (uint32_t)bytes[1] << 8;
    else if (size == 4)
        memcpy(&value, bytes, sizeof value);
    return value;
}

static void load_element(const struct open_accessor *source, const uint8_t *bytes, float *floats) {
    const uint32_t type = source->accessor->component_type;
    if (type == GLTF_FLOAT) {
        for (size_t i = 0; i < source->width; i++)
            memcpy(&floats[i], bytes + i * sizeof *floats, sizeof *floats);
        return;
    }
    const size_t size = size_of_scalar(type);
    const int64_t range = INT64_C(1) << 8 * size;
    const int64_t largest = (type == GLTF_BYTE || type == GLTF_SHORT ? range / 2 : range) - 1;
    for (size_t i = 0; i < source->width; i++) {
        const int64_t bits = load_unsigned(bytes + i * size, size);
        const float value = (float)(bits > largest ? bits - range : bits);
        floats[i] = source->accessor->normalized ? glm_max(value / (float)largest, -1) : value;
    }
}

// ---- Finding the data

static bool find_run(struct gltf_reader *reader, uint32_t view, uint64_t offset, uint64_t count,
                     size_t size, struct element_run *run) {
    const struct gltf_bytes *bytes = tkr__gltf_view_bytes(reader, view);
    if (!bytes)
        return false;
    const uint32_t stride = reader->gltf.buffer_views.items[view].byte_stride;
    run->stride = stride ? stride : size;
    const bool fits =
        offset + size <= bytes->size && count - 1 <= (bytes->size - offset - size) / run->stride;
    run->first = fits ? bytes->data + offset : NULL;
    return fits || count == 0 ||
           GLTF_FAIL(reader, "an accessor reaches past the end of bufferViews[%lu]",
                     (unsigned long)view);
}

static bool find_sparse_runs(struct gltf_reader *reader, struct open_accessor *source,
                             size_t element_size) {
    const struct gltf_sparse *sparse = &source->accessor->sparse;
    const size_t index_size = size_of_scalar(sparse->indices.component_type);
    if (index_size == 0 || sparse->indices.component_type == GLTF_FLOAT)
        return GLTF_FAIL(reader, "the indices of a sparse accessor are not whole numbers");
    if (!find_run(reader, sparse->indices.buffer_view, sparse->indices.byte_offset, sparse->count,
                  index_size, &source->sparse_indices) ||
        !find_run(reader, sparse->values.buffer_view, sparse->values.byte_offset, sparse->count,
                  element_size, &source->sparse_values) ||
        !tkr__gltf_charge(reader, sparse->count))
        return false;
    for (size_t i = 0; i < sparse->count; i++) {
        const uint8_t *index = source->sparse_indices.first + i * source->sparse_indices.stride;
        if (load_unsigned(index, index_size) >= source->accessor->count)
            return GLTF_FAIL(reader, "a sparse accessor replaces an element that is not there");
    }
    return true;
}

static bool open_accessor(struct gltf_reader *reader, uint32_t index, size_t width,
                          struct open_accessor *source) {
    const struct gltf_accessor *accessor = GLTF_AT(reader, accessors, index);
    if (!accessor)
        return false;
    *source = (struct open_accessor){accessor, width_of_type(accessor->type)};
    const size_t size = source->width * size_of_scalar(accessor->component_type);
    if (size == 0 || (source->width != width && !(source->width == 3 && width == 4))) {
        return GLTF_FAIL(reader,
                         "the type or componentType of accessors[%lu] does not suit its use",
                         (unsigned long)index);
    }
    return (accessor->buffer_view == MODEL_NONE ||
            find_run(reader, accessor->buffer_view, accessor->byte_offset, accessor->count, size,
                     &source->elements)) &&
           (accessor->sparse.count == 0 || find_sparse_runs(reader, source, size));
}

// The number of the element that a sparse entry replaces, and the bytes that replace it.
static const uint8_t *sparse_entry(const struct open_accessor *source, size_t entry,
                                   uint32_t *element) {
    ASSERT(source->sparse_indices.first && source->sparse_values.first);
    *element = load_unsigned(source->sparse_indices.first + entry * source->sparse_indices.stride,
                             size_of_scalar(source->accessor->sparse.indices.component_type));
    return source->sparse_values.first + entry * source->sparse_values.stride;
}

// ---- Reading

static void load_selection(const struct open_accessor *source,
                           const struct gltf_selection *selection, size_t width, float *floats) {
    const struct element_run run = source->elements;
    const size_t size = width * sizeof *floats;
    if (!run.first) {
        memset(floats, 0, selection->count * size);
    } else if (source->accessor->component_type == GLTF_FLOAT && !selection->elements &&
               source->width == width && run.stride == size) {
        memcpy(floats, run.first, selection->count * size);
    } else {
        for (size_t i = 0; i < selection->count; i++) {
            const size_t element = selection->elements ? selection->elements[i] : i;
            load_element(source, run.first + element * run.stride, floats + i * width);
        }
    }
}

bool tkr__gltf_read_floats(struct gltf_reader *reader, uint32_t accessor,
                           const struct gltf_selection *selection, size_t width, float *floats) {
    struct open_accessor source;
    if (!open_accessor(reader, accessor, width, &source))
        return false;
    if (source.accessor->count < selection->total)
        return GLTF_FAIL(reader, "accessors[%lu] has too few elements", (unsigned long)accessor);
    load_selection(&source, selection, width, floats);
    for (size_t i = 0; i < source.accessor->sparse.count; i++) {
        uint32_t place = 0;
        const uint8_t *bytes = sparse_entry(&source, i, &place);
        if (selection->places && place < selection->total)
            place = selection->places[place];
        if (place < selection->count)
            load_element(&source, bytes, floats + place * width);
    }
    for (size_t i = 0; source.width < width && i < selection->count; i++)
        floats[i * width + source.width] = 1;
    return true;
}

bool tkr__gltf_read_indices(struct gltf_reader *reader, uint32_t accessor, index_array *indices) {
    struct open_accessor source;
    if (!open_accessor(reader, accessor, 1, &source))
        return false;
    if (source.accessor->component_type == GLTF_FLOAT)
        return GLTF_FAIL(reader, "the indices in accessors[%lu] are floats",
                         (unsigned long)accessor);
    const size_t count = source.accessor->count;
    if (!tkr__model_within(reader->model, count / 3, MODEL_TRIANGLE_LIMIT, "triangles") ||
        !tkr__gltf_charge(reader, count) || !ARRAY_RESERVE(indices, count))
        return false;
    const struct element_run run = source.elements;
    const size_t size = size_of_scalar(source.accessor->component_type);
    if (run.first && count > 0 && size == sizeof *indices->items && run.stride == size) {
        memcpy(indices->items, run.first, count * size);
    } else {
        for (size_t i = 0; i < count; i++)
            indices->items[i] = run.first ? load_unsigned(run.first + i * run.stride, size) : 0;
    }
    indices->count = count;
    for (size_t i = 0; i < source.accessor->sparse.count; i++) {
        uint32_t place = 0;
        const uint8_t *bytes = sparse_entry(&source, i, &place);
        indices->items[place] = load_unsigned(bytes, size);
    }
    return true;
}
