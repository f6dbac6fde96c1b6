// A geometry's attributes: storing, uploading and finding them, and the public calls that read.
#include "gpu/geometry/attribute.h"

#include "base/message.h"
#include "base/spelling.h"
#include "glsl/shaders.h"
#include "gpu/buffer/buffer.h"

#include <stdio.h>

static const struct number_type number_types[] = {
    [TKR_ATTRIBUTE_FLOAT] = {GL_FLOAT, 4, SCALAR_FLOAT, 1},
    [TKR_ATTRIBUTE_UNORM8] = {GL_UNSIGNED_BYTE, 1, SCALAR_FLOAT, UINT8_MAX},
    [TKR_ATTRIBUTE_SNORM8] = {GL_BYTE, 1, SCALAR_FLOAT, INT8_MAX},
    [TKR_ATTRIBUTE_UNORM16] = {GL_UNSIGNED_SHORT, 2, SCALAR_FLOAT, UINT16_MAX},
    [TKR_ATTRIBUTE_SNORM16] = {GL_SHORT, 2, SCALAR_FLOAT, INT16_MAX},
    [TKR_ATTRIBUTE_UINT8] = {GL_UNSIGNED_BYTE, 1, SCALAR_UINT, 1},
    [TKR_ATTRIBUTE_INT8] = {GL_BYTE, 1, SCALAR_INT, 1},
    [TKR_ATTRIBUTE_UINT16] = {GL_UNSIGNED_SHORT, 2, SCALAR_UINT, 1},
    [TKR_ATTRIBUTE_INT16] = {GL_SHORT, 2, SCALAR_INT, 1},
    [TKR_ATTRIBUTE_UINT32] = {GL_UNSIGNED_INT, 4, SCALAR_UINT, 1},
    [TKR_ATTRIBUTE_INT32] = {GL_INT, 4, SCALAR_INT, 1},
};

const struct number_type *tkr__number_type(tkr_attribute_type type) {
    return (size_t)type < COUNT_OF(number_types) ? &number_types[type] : NULL;
}

static double stored_number(const void *numbers, GLenum code, size_t index) {
    switch (code) {
    case GL_UNSIGNED_BYTE:
        return ((const uint8_t *)numbers)[index];
    case GL_BYTE:
        return ((const int8_t *)numbers)[index];
    case GL_UNSIGNED_SHORT:
        return ((const uint16_t *)numbers)[index];
    case GL_SHORT:
        return ((const int16_t *)numbers)[index];
    case GL_UNSIGNED_INT:
        return ((const uint32_t *)numbers)[index];
    case GL_INT:
        return ((const int32_t *)numbers)[index];
    default:
        return ((const float *)numbers)[index];
    }
}

// `index` counts numbers, not whole values.
static double number_at(const struct attribute *attribute, size_t index) {
    const struct number_type *type = &number_types[attribute->type];
    const double number = stored_number(attribute->bytes.items, type->code, index);
    return type->one == 1 ? number : fmax(number / type->one, -1);
}

void tkr__attribute_read(const struct attribute *attribute, size_t index, int size, float *value) {
    ASSERT(index < attribute->count);
    const size_t first = index * (size_t)attribute->size;
    for (int i = 0; i < size; i++) {
        if (i < attribute->size)
            value[i] = (float)number_at(attribute, first + (size_t)i);
        else
            value[i] = i == 3 ? 1 : 0;
    }
}

void tkr__attribute_store(struct attribute *attribute, size_t first, size_t count, const void *data,
                          size_t stride) {
    if (count == 0)
        return;
    const size_t size = tkr__value_size(attribute->type, attribute->size);
    ASSERT((first + count) * size <= attribute->bytes.count);
    uint8_t *values = attribute->bytes.items + first * size;
    // The data may be the attribute's own, from tkr_geometry_get_attribute.
    if (stride == 0 || stride == size) {
        if (values != data)
            memmove(values, data, count * size);
        return;
    }
    for (size_t i = 0; i < count; i++)
        memmove(values + i * size, (const uint8_t *)data + i * stride, size);
}

void tkr__attribute_upload(struct attribute *attribute) {
    const GLenum usage = attribute->buffer ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW;
    if (!attribute->buffer)
        glGenBuffers(1, &attribute->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, attribute->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)attribute->bytes.count, attribute->bytes.items,
                 usage);
}

void tkr__attribute_upload_part(const struct attribute *attribute, size_t first, size_t count) {
    const size_t size = tkr__value_size(attribute->type, attribute->size);
    glBindBuffer(GL_ARRAY_BUFFER, attribute->buffer);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(first * size), (GLsizeiptr)(count * size),
                    attribute->bytes.items + first * size);
}

static unsigned scalars_that_hold(double number) {
    if (number != floor(number))
        return 0;
    const bool is_int = number >= INT32_MIN && number <= INT32_MAX;
    const bool is_uint = number >= 0 && number <= UINT32_MAX;
    return (is_int ? 1U << SCALAR_INT : 0) | (is_uint ? 1U << SCALAR_UINT : 0);
}

// GL converts nothing for an integer input, and WebGL refuses even a difference of sign. One copy
// serves `int` and `uint`, as a number that fits both has the same bits in both.
void tkr__attribute_upload_integers(struct attribute *attribute) {
    const size_t total = attribute->count * (size_t)attribute->size;
    if (!attribute->integer_buffer)
        glGenBuffers(1, &attribute->integer_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, attribute->integer_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(total * sizeof(uint32_t)), NULL, GL_STATIC_DRAW);

    attribute->integer_fits = scalars_that_hold(0);
    for (size_t done = 0; done < total;) {
        uint32_t chunk[CONVERSION_CHUNK];
        size_t count = 0;
        for (; count < CONVERSION_CHUNK && done + count < total; count++) {
            const double number = number_at(attribute, done + count);
            const unsigned fits = scalars_that_hold(number);
            chunk[count] = fits ? (uint32_t)(int64_t)number : 0;
            attribute->integer_fits &= fits;
        }
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(done * sizeof *chunk),
                        (GLsizeiptr)(count * sizeof *chunk), chunk);
        done += count;
    }
}

void tkr__attribute_free(struct attribute *attribute) {
    glDeleteBuffers(1, &attribute->buffer);
    glDeleteBuffers(1, &attribute->integer_buffer);
    ARRAY_FREE(&attribute->bytes);
    tkr__release((struct resource *)attribute->source);
}

bool tkr__attribute_is_in_memory(const struct attribute *attribute) {
    return REQUIRE(!attribute->source,
                   "\"%s\" is read from a buffer; use tkr_buffer_read or tkr_buffer_write",
                   attribute->name);
}

struct attribute *tkr__geometry_find(const struct geometry *geometry, const char *name) {
    ARRAY_EACH (struct attribute, attribute, &geometry->attributes)
        if (strcmp(attribute->name, name) == 0)
            return attribute;
    return NULL;
}

const char *tkr__unposed_name(const char *name) {
    static const char *const pairs[][2] = {{"vertexPosition", "unposedPosition"},
                                           {"vertexNormal", "unposedNormal"},
                                           {"vertexTangent", "unposedTangent"},
                                           {"vertexBitangent", "unposedBitangent"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (strcmp(pairs[i][0], name) == 0)
            return pairs[i][1];
    return NULL;
}

// The standard names share a long prefix, which must not make one look like a slip for another.
static bool is_another_standard_name(struct spelling spelling) {
    static const char *const standard[] = {"vertexPosition", "vertexNormal",  "vertexTexCoord",
                                           "vertexColor",    "vertexTangent", "vertexBitangent"};
    const char *suggested = spelling.best;
    bool is_standard = false;
    for (size_t i = 0; i < COUNT_OF(standard); i++) {
        is_standard |= strcmp(suggested, standard[i]) == 0;
        tkr__spelling_offer(&spelling, standard[i]);
    }
    return is_standard && spelling.best != suggested;
}

static void write_advice(const struct geometry *geometry, const char *name, char *advice,
                         size_t capacity) {
    struct spelling spelling = {.typed = name, .length = strlen(name)};
    ARRAY_EACH (const struct attribute, attribute, &geometry->attributes)
        tkr__spelling_offer(&spelling, attribute->name);
    if (spelling.best && is_another_standard_name(spelling))
        spelling.best = NULL;
    const char *common = tkr__common_attribute(name);
    const bool is_common = common && tkr__geometry_find(geometry, common);
    if (is_common && (!spelling.best || spelling.distance > 2)) {
        snprintf(advice, capacity,
                 "did you mean \"%s\"? With .common_names = true, the name can stay", common);
        return;
    }
    if (spelling.best) {
        snprintf(advice, capacity, "did you mean \"%s\"?", spelling.best);
        return;
    }
    size_t length = (size_t)snprintf(advice, capacity, "add it, or use what there is: %s",
                                     geometry->attributes.count ? "" : "gl_VertexID");
    for (size_t i = 0; i < geometry->attributes.count && length < capacity; i++)
        length += (size_t)snprintf(advice + length, capacity - length, "%s%s", i ? ", " : "",
                                   geometry->attributes.items[i].name);
}

void tkr__report_missing_attribute(const struct geometry *geometry, const char *name,
                                   const char *reader) {
    char advice[512];
    write_advice(geometry, name, advice, sizeof advice);
    if (reader)
        tkr__warning(TKR_CODE_MISSING_ATTRIBUTE,
                     "the geometry has no attribute \"%s\", so %s reads a constant; %s", name,
                     reader, advice);
    else
        tkr__reject(TKR_CODE_MISSING_ATTRIBUTE, "the geometry has no attribute \"%s\"; %s", name,
                    advice);
}

struct attribute *tkr__geometry_require(const struct geometry *geometry, const char *name) {
    if (!REQUIRE(name, "the attribute's name is NULL"))
        return NULL;
    struct attribute *attribute = tkr__geometry_find(geometry, name);
    if (!attribute)
        tkr__report_missing_attribute(geometry, name, NULL);
    return attribute;
}

tkr_attribute tkr__attribute_describe(const struct attribute *attribute) {
    return (tkr_attribute){
        .name = attribute->name,
        .components = attribute->size,
        .data = attribute->bytes.items,
        .type = attribute->type,
        .per_instance = attribute->per_instance,
    };
}

// ---- Public calls

tkr_geometry_info tkr_geometry_get_info_(tkr_site site, tkr_geometry handle) {
    const struct geometry *geometry = ENTER_QUERY(site) ? tkr__geometry_resolve(handle) : NULL;
    if (!geometry)
        return (tkr_geometry_info){0};
    return (tkr_geometry_info){
        .primitive = geometry->primitive,
        .vertex_count = geometry->vertex_count,
        .index_count = geometry->indices.count,
        .instance_count = geometry->instance_count,
        .triangle_count = geometry->triangle_count,
        .attribute_count = (int)geometry->attributes.count,
        .is_callback = tkr__geometry_is_callback(geometry),
        .has_bounds = geometry->bounds.is_finite,
        .min = geometry->bounds.box.min,
        .max = geometry->bounds.box.max,
        .radius = geometry->bounds.radius,
    };
}

tkr_attribute tkr_geometry_get_attribute_(tkr_site site, tkr_geometry handle, int index) {
    const struct geometry *geometry = ENTER_QUERY(site) ? tkr__geometry_resolve(handle) : NULL;
    if (!geometry || !REQUIRE(index >= 0 && (size_t)index < geometry->attributes.count,
                              "there is no attribute %d; the geometry has %zu, counted from 0",
                              index, geometry->attributes.count))
        return (tkr_attribute){0};
    return tkr__attribute_describe(&geometry->attributes.items[index]);
}

bool tkr_geometry_has_attribute_(tkr_site site, tkr_geometry handle, const char *name) {
    const struct geometry *geometry = ENTER_QUERY(site) ? tkr__geometry_resolve(handle) : NULL;
    return geometry && REQUIRE(name, "the attribute's name is NULL") &&
           tkr__geometry_find(geometry, name);
}

static bool has_room(const void *output, size_t capacity, size_t needed) {
    return REQUIRE(output || needed == 0, "the array to fill is NULL") &&
           REQUIRE(capacity >= needed, "the array has room for %zu numbers, but needs %zu",
                   capacity, needed);
}

bool tkr_geometry_read_floats_(tkr_site site, tkr_geometry handle, const char *name, int components,
                               float *values, size_t capacity) {
    const struct geometry *geometry = ENTER_QUERY(site) ? tkr__geometry_resolve(handle) : NULL;
    const struct attribute *attribute = geometry ? tkr__geometry_require(geometry, name) : NULL;
    if (!attribute || !tkr__attribute_is_in_memory(attribute) ||
        !REQUIRE(components >= 1 && components <= MATRIX_SIZE_LIMIT,
                 "components is %d; ask for 1 to %d", components, MATRIX_SIZE_LIMIT) ||
        !has_room(values, capacity, attribute->count * (size_t)components))
        return false;
    for (size_t i = 0; i < attribute->count; i++)
        tkr__attribute_read(attribute, i, components, values + i * (size_t)components);
    return true;
}

bool tkr_geometry_read_triangles_(tkr_site site, tkr_geometry handle, uint32_t *corners,
                                  size_t capacity) {
    const struct geometry *geometry = ENTER_QUERY(site) ? tkr__geometry_resolve(handle) : NULL;
    if (!geometry || !has_room(corners, capacity, 3 * geometry->triangle_count))
        return false;
    for (size_t i = 0; i < geometry->triangle_count; i++)
        tkr__geometry_triangle(geometry, i, corners + 3 * i);
    return true;
}

uint32_t tkr_geometry_get_gl_name_(tkr_site site, tkr_geometry handle, const char *name) {
    const struct geometry *geometry = ENTER_QUERY(site) ? tkr__geometry_resolve(handle) : NULL;
    if (!geometry)
        return 0;
    if (!name)
        return geometry->index_type ? geometry->index_buffer : 0;
    const struct attribute *attribute = tkr__geometry_require(geometry, name);
    if (!attribute)
        return 0;
    return attribute->source ? attribute->source->name : attribute->buffer;
}
