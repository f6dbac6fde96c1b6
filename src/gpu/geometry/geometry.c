// Making and changing geometry.
#include "gpu/geometry/geometry.h"

#include "base/message.h"
#include "gpu/buffer/buffer.h"
#include "gpu/device/feature.h"
#include "gpu/device/gl_cache.h"
#include "gpu/geometry/attribute.h"
#include "math/scan.h"
#include "math/vector.h"

static const GLenum modes[] = {
    [TKR_PRIMITIVE_TRIANGLES] = GL_TRIANGLES,
    [TKR_PRIMITIVE_TRIANGLE_STRIP] = GL_TRIANGLE_STRIP,
    [TKR_PRIMITIVE_TRIANGLE_FAN] = GL_TRIANGLE_FAN,
    [TKR_PRIMITIVE_LINES] = GL_LINES,
    [TKR_PRIMITIVE_LINE_STRIP] = GL_LINE_STRIP,
    [TKR_PRIMITIVE_LINE_LOOP] = GL_LINE_LOOP,
    [TKR_PRIMITIVE_POINTS] = GL_POINTS,
    [TKR_PRIMITIVE_LINES_ADJACENCY] = GL4_LINES_ADJACENCY,
    [TKR_PRIMITIVE_LINE_STRIP_ADJACENCY] = GL4_LINE_STRIP_ADJACENCY,
    [TKR_PRIMITIVE_TRIANGLES_ADJACENCY] = GL4_TRIANGLES_ADJACENCY,
    [TKR_PRIMITIVE_TRIANGLE_STRIP_ADJACENCY] = GL4_TRIANGLE_STRIP_ADJACENCY,
    [TKR_PRIMITIVE_PATCHES] = GL4_PATCHES,
};

static void free_attributes(struct geometry *geometry) {
    ARRAY_EACH (struct attribute, attribute, &geometry->attributes)
        tkr__attribute_free(attribute);
    ARRAY_FREE(&geometry->attributes);
}

static void free_geometry(struct resource *resource) {
    struct geometry *geometry = CONTAINER_OF(resource, struct geometry, resource);
    tkr__geometry_forget_vertex_arrays(geometry);
    free_attributes(geometry);
    glDeleteBuffers(1, &geometry->index_buffer);
    ARRAY_FREE(&geometry->vertex_arrays);
    ARRAY_FREE(&geometry->indices);
    tkr__release(geometry->bvh);
    tkr__dependents_free(&geometry->dependents);
    tkr__free(geometry);
}

static void note_reshaping(struct geometry *geometry) {
    geometry->reshaped_at = tkr__now();
    tkr__dependents_note_restructuring(&geometry->dependents);
}

static struct geometry *create_geometry(tkr_draw_callback callback, void *user_data) {
    static const struct resource_class class = {KIND_GEOMETRY, free_geometry};
    struct geometry *geometry = NEW(struct geometry);
    if (geometry) {
        tkr__resource_init(&geometry->resource, &class);
        geometry->instance_count = 1;
        geometry->callback = callback;
        geometry->user_data = user_data;
    }
    return geometry;
}

// ---- Bounds

static bool is_ordinary_point(const struct geometry *geometry, size_t vertex, vec3s point) {
    float homogeneous[4] = {0, 0, 0, 1};
    if (geometry->position->size == 4)
        tkr__attribute_read(geometry->position, vertex, 4, homogeneous);
    return tkr__is_finite(point) && homogeneous[3] == 1;
}

// False if a vertex is at no ordinary point.
static bool measure_box(const struct geometry *geometry, tkr_box *box) {
    const struct attribute *position = geometry->position;
    if (position->type == TKR_ATTRIBUTE_FLOAT && position->size == 3) {
        const float *points = (const void *)position->bytes.items;
        *box = tkr__box_around(points, geometry->vertex_count);
        return tkr__are_finite(points, 3 * geometry->vertex_count);
    }
    *box = EMPTY_BOX;
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        const vec3s point = tkr__geometry_position(geometry, i);
        if (!is_ordinary_point(geometry, i, point))
            return false;
        tkr__box_include_point(box, point);
    }
    return true;
}

static struct bounds measure_bounds(const struct geometry *geometry) {
    tkr_box box;
    if (!geometry->position || geometry->vertex_count == 0 || !measure_box(geometry, &box))
        return (struct bounds){0};
    const vec3s center = tkr__box_center(&box);
    float squared = 0;
    for (size_t i = 0; i < geometry->vertex_count; i++)
        squared =
            glm_max(squared, glms_vec3_distance2(center, tkr__geometry_position(geometry, i)));
    if (!isfinite(squared))
        return (struct bounds){0};
    return (struct bounds){true, box, center, sqrtf(squared)};
}

static void refresh_bounds(struct geometry *geometry) {
    const struct attribute *position = tkr__geometry_find(geometry, "vertexPosition");
    bool is_usable = position && !position->per_instance && position->size <= VECTOR_SIZE_LIMIT;
    ARRAY_EACH (const struct attribute, attribute, &geometry->attributes)
        is_usable &= !attribute->source;
    geometry->position = is_usable ? position : NULL;
    geometry->bounds = measure_bounds(geometry);
    note_reshaping(geometry);
}

// ---- Filling: all that can fail comes first, so that a failure changes nothing

static bool has_layout(const struct geometry *geometry, const struct checked_desc *checked) {
    if (geometry->attributes.count != checked->attribute_count)
        return false;
    for (size_t i = 0; i < checked->attribute_count; i++) {
        const struct attribute *old = &geometry->attributes.items[i];
        const tkr_attribute *new = &checked->attributes[i];
        if (old->source || strcmp(old->name, new->name) != 0 || old->type != new->type ||
            old->size != new->components || old->per_instance != new->per_instance)
            return false;
    }
    return true;
}

static bool declare_attributes(struct geometry *geometry, const struct checked_desc *checked) {
    for (size_t i = 0; i < checked->attribute_count; i++) {
        const tkr_attribute *given = &checked->attributes[i];
        const struct attribute attribute = {tkr__intern(given->name), given->type,
                                            given->components, given->per_instance};
        if (!attribute.name || !ARRAY_PUSH(&geometry->attributes, attribute))
            return false;
    }
    return true;
}

static size_t byte_count(const struct checked_desc *checked, const tkr_attribute *given) {
    return tkr__desc_value_count(checked, given) * tkr__value_size(given->type, given->components);
}

static bool reserve_attributes(struct geometry *geometry, const struct checked_desc *checked) {
    for (size_t i = 0; i < geometry->attributes.count; i++) {
        const size_t size = byte_count(checked, &checked->attributes[i]);
        if (!ARRAY_RESERVE(&geometry->attributes.items[i].bytes, size))
            return false;
    }
    return true;
}

static void refresh_integers(struct geometry *geometry, struct attribute *attribute) {
    const unsigned fitted = attribute->integer_fits;
    if (attribute->integer_buffer)
        tkr__attribute_upload_integers(attribute);
    if (attribute->integer_fits != fitted)
        tkr__geometry_forget_vertex_arrays(geometry);
}

static void fill_attributes(struct geometry *geometry, const struct checked_desc *checked) {
    const GLuint previous = tkr__gl_binding_to_keep(GL_ARRAY_BUFFER_BINDING);
    for (size_t i = 0; i < geometry->attributes.count; i++) {
        struct attribute *attribute = &geometry->attributes.items[i];
        const tkr_attribute *given = &checked->attributes[i];
        attribute->count = tkr__desc_value_count(checked, given);
        attribute->bytes.count = byte_count(checked, given);
        tkr__attribute_store(attribute, 0, attribute->count, given->data, given->stride);
        tkr__attribute_upload(attribute);
        refresh_integers(geometry, attribute);
    }
    glBindBuffer(GL_ARRAY_BUFFER, previous);
}

static bool replace_attributes(struct geometry *geometry, const struct checked_desc *checked) {
    if (has_layout(geometry, checked)) {
        if (!reserve_attributes(geometry, checked))
            return false;
        fill_attributes(geometry, checked);
        return true;
    }
    // The old attributes stay until the new are filled, as the data may come from them.
    struct geometry draft = {0};
    if (!declare_attributes(&draft, checked) || !reserve_attributes(&draft, checked)) {
        free_attributes(&draft);
        return false;
    }
    fill_attributes(&draft, checked);
    tkr__geometry_forget_vertex_arrays(geometry);
    free_attributes(geometry);
    memcpy(&geometry->attributes, &draft.attributes, sizeof draft.attributes);
    return true;
}

static void upload_short_indices(const uint32_t *indices, size_t total) {
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(total * sizeof(uint16_t)), NULL,
                 GL_STATIC_DRAW);
    for (size_t done = 0; done < total;) {
        uint16_t chunk[CONVERSION_CHUNK];
        size_t count = 0;
        for (; count < CONVERSION_CHUNK && done + count < total; count++)
            chunk[count] = (uint16_t)indices[done + count];
        glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)(done * sizeof *chunk),
                        (GLsizeiptr)(count * sizeof *chunk), chunk);
        done += count;
    }
}

// An index buffer can only be filled through a vertex array, which must not be the application's.
static void upload_indices(struct geometry *geometry) {
    if (!geometry->index_buffer) {
        glGenBuffers(1, &geometry->index_buffer);
        tkr__geometry_forget_vertex_arrays(geometry);
    }
    const GLuint previous = tkr__gl_binding_to_keep(GL_VERTEX_ARRAY_BINDING);
    GLuint scratch = 0;
    glGenVertexArrays(1, &scratch);
    glBindVertexArray(scratch);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->index_buffer);
    if (geometry->index_type == GL_UNSIGNED_SHORT)
        upload_short_indices(geometry->indices.items, geometry->indices.count);
    else
        glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                     (GLsizeiptr)(geometry->indices.count * sizeof(uint32_t)),
                     geometry->indices.items, GL_STATIC_DRAW);
    glBindVertexArray(previous);
    glDeleteVertexArrays(1, &scratch);
    tkr__gl_cache_disturb();
}

static void fill_indices(struct geometry *geometry, const struct checked_desc *checked) {
    geometry->indices.count = checked->desc->index_count;
    geometry->index_type = 0;
    if (!checked->is_indexed)
        return;
    const bool are_adopted = geometry->indices.items == checked->desc->indices;
    for (size_t i = 0; !are_adopted && i < geometry->indices.count; i++)
        geometry->indices.items[i] = tkr__desc_index(checked, i);
    // In WebGL the 16-bit index 65535 always restarts the primitive, so no vertex may have it.
    geometry->index_type =
        checked->desc->vertex_count <= UINT16_MAX ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    upload_indices(geometry);
}

static size_t count_triangles(tkr_primitive primitive, size_t elements) {
    if (primitive == TKR_PRIMITIVE_TRIANGLES)
        return elements / 3;
    const bool is_chain =
        primitive == TKR_PRIMITIVE_TRIANGLE_STRIP || primitive == TKR_PRIMITIVE_TRIANGLE_FAN;
    return is_chain && elements > 2 ? elements - 2 : 0;
}

// All but the attributes, which must be filled already.
static void fill_shapes(struct geometry *geometry, const struct checked_desc *checked) {
    const tkr_geometry_desc *desc = checked->desc;
    fill_indices(geometry, checked);

    const size_t elements = checked->is_indexed ? desc->index_count : desc->vertex_count;
    if (geometry->primitive != desc->primitive)
        tkr__gl_cache_disturb(); // points need other state when they are bound
    geometry->primitive = desc->primitive;
    geometry->mode = modes[desc->primitive];
    geometry->patch_size = (uint8_t)desc->patch_size;
    geometry->element_count = (int32_t)elements;
    geometry->vertex_count = desc->vertex_count;
    geometry->triangle_count = count_triangles(desc->primitive, elements);
    geometry->is_plain = !checked->has_instances;
    geometry->has_instances = checked->has_instances;
    geometry->instance_count = checked->has_instances ? desc->instance_count : 1;
    refresh_bounds(geometry);
}

static bool fill(struct geometry *geometry, const struct checked_desc *checked) {
    if (!ARRAY_RESERVE(&geometry->indices, checked->desc->index_count) ||
        !replace_attributes(geometry, checked))
        return false;
    fill_shapes(geometry, checked);
    return true;
}

static struct geometry *create_filled(const tkr_geometry_desc *desc, bool is_new) {
    struct checked_desc checked;
    struct geometry *geometry =
        tkr__desc_check(&checked, desc, is_new) ? create_geometry(NULL, NULL) : NULL;
    if (geometry && !fill(geometry, &checked)) {
        tkr__release(&geometry->resource);
        return NULL;
    }
    return geometry;
}

struct geometry *tkr__geometry_new(const tkr_geometry_desc *desc) {
    return create_filled(desc, true);
}

static void adopt_arrays(struct geometry *geometry, const struct checked_desc *checked) {
    for (size_t i = 0; i < checked->attribute_count; i++) {
        const tkr_attribute *given = &checked->attributes[i];
        ASSERT(given->stride == 0);
        geometry->attributes.items[i].bytes.items = (uint8_t *)given->data;
        geometry->attributes.items[i].bytes.capacity = byte_count(checked, given);
    }
    ASSERT(!checked->desc->indices16);
    geometry->indices.items = (uint32_t *)checked->desc->indices;
    geometry->indices.capacity = checked->desc->index_count;
}

struct geometry *tkr__geometry_adopt(const tkr_geometry_desc *desc) {
    struct checked_desc checked;
    struct geometry *geometry =
        tkr__desc_check(&checked, desc, true) ? create_geometry(NULL, NULL) : NULL;
    if (!geometry || !declare_attributes(geometry, &checked)) {
        tkr__release((struct resource *)geometry);
        return NULL;
    }
    adopt_arrays(geometry, &checked);
    fill_attributes(geometry, &checked);
    fill_shapes(geometry, &checked);
    return geometry;
}

// ---- Public calls

tkr_geometry tkr_geometry_new_(tkr_site site, const tkr_geometry_desc *desc) {
    return tkr__geometry_publish(ENTER(site) ? tkr__geometry_new(desc) : NULL);
}

tkr_geometry tkr_geometry_from_callback_(tkr_site site, tkr_draw_callback draw, void *user_data) {
    const bool is_valid = ENTER(site) && REQUIRE(draw, "the callback is NULL");
    return tkr__geometry_publish(is_valid ? create_geometry(draw, user_data) : NULL);
}

// Takes the place of any attribute of the same name. False if memory ran out.
static bool add_buffer_attribute(struct geometry *geometry, const struct attribute *added) {
    struct attribute *place = tkr__geometry_find(geometry, added->name);
    if (!place && !ARRAY_PUSH(&geometry->attributes, *added))
        return false;
    tkr__retain(&added->source->resource);
    if (place) {
        tkr__attribute_free(place);
        *place = *added;
    }
    tkr__geometry_forget_vertex_arrays(geometry);
    refresh_bounds(geometry);
    return true;
}

static struct geometry *copy_geometry(const struct geometry *original) {
    static const uint32_t no_indices[1];
    const uint32_t *indices = original->indices.count ? original->indices.items : no_indices;
    tkr_geometry_desc desc = {
        .vertex_count = original->vertex_count,
        .index_count = original->indices.count,
        .indices = original->index_type ? indices : NULL,
        .primitive = original->primitive,
        .patch_size = original->patch_size,
    };
    for (size_t i = 0; i < original->attributes.count; i++) {
        const struct attribute *attribute = &original->attributes.items[i];
        if (attribute->source)
            continue;
        desc.attributes[i] = tkr__attribute_describe(attribute);
        if (attribute->per_instance)
            desc.instance_count = attribute->count;
    }

    struct geometry *copy = create_filled(&desc, false);
    if (!copy)
        return NULL;
    ARRAY_EACH (const struct attribute, attribute, &original->attributes) {
        if (attribute->source && !add_buffer_attribute(copy, attribute)) {
            tkr__release(&copy->resource);
            return NULL;
        }
    }
    copy->is_plain = original->is_plain;
    copy->has_instances = original->has_instances;
    copy->instance_count = original->instance_count;
    return copy;
}

tkr_geometry tkr_geometry_copy_(tkr_site site, tkr_geometry handle) {
    const struct geometry *original = ENTER(site) ? tkr__geometry_resolve(handle) : NULL;
    if (original && original->callback)
        return tkr__geometry_publish(create_geometry(original->callback, original->user_data));
    return tkr__geometry_publish(original ? copy_geometry(original) : NULL);
}

static struct geometry *resolve_changeable(tkr_geometry handle) {
    struct geometry *geometry = tkr__geometry_resolve(handle);
    const bool is_changeable =
        geometry &&
        REQUIRE(!geometry->resource.shared,
                "this shape is shared; change a copy of it, from tkr_geometry_copy") &&
        REQUIRE(!geometry->callback, "a callback draws this geometry, so it has nothing to change");
    if (is_changeable)
        geometry->shape = (struct shape_call){0};
    return is_changeable ? geometry : NULL;
}

bool tkr_geometry_update_(tkr_site site, tkr_geometry handle, const tkr_geometry_desc *desc) {
    struct geometry *geometry = ENTER(site) ? resolve_changeable(handle) : NULL;
    struct checked_desc checked;
    return geometry && tkr__desc_check(&checked, desc, false) && fill(geometry, &checked);
}

bool tkr_geometry_update_attribute_(tkr_site site, tkr_geometry handle, const char *name,
                                    size_t first, size_t count, const void *data) {
    struct geometry *geometry = ENTER(site) ? resolve_changeable(handle) : NULL;
    struct attribute *attribute = geometry ? tkr__geometry_require(geometry, name) : NULL;
    if (!attribute || !tkr__attribute_is_in_memory(attribute) ||
        !REQUIRE(data || count == 0, "the data is NULL") ||
        !REQUIRE(
            first <= attribute->count && count <= attribute->count - first,
            "%zu values from %zu do not fit the %zu of \"%s\"; tkr_geometry_update can grow it",
            count, first, attribute->count, name))
        return false;
    if (count == 0)
        return true;

    const GLuint previous = tkr__gl_binding_to_keep(GL_ARRAY_BUFFER_BINDING);
    tkr__attribute_store(attribute, first, count, data, 0);
    tkr__attribute_upload_part(attribute, first, count);
    refresh_integers(geometry, attribute);
    glBindBuffer(GL_ARRAY_BUFFER, previous);
    geometry->updated_at = tkr__now();
    if (attribute == geometry->position)
        refresh_bounds(geometry);
    return true;
}

bool tkr_geometry_set_buffer_(tkr_site site, tkr_geometry handle, tkr_buffer buffer,
                              const tkr_buffer_attribute *attribute) {
    struct geometry *geometry = ENTER(site) ? resolve_changeable(handle) : NULL;
    struct attribute added = {.source = geometry ? tkr__buffer_resolve(buffer) : NULL};
    return added.source && tkr__buffer_attribute_check(&added, attribute, geometry) &&
           add_buffer_attribute(geometry, &added);
}

bool tkr_geometry_set_instance_count_(tkr_site site, tkr_geometry handle, size_t count) {
    struct geometry *geometry = ENTER(site) ? resolve_changeable(handle) : NULL;
    if (!geometry || !tkr__count_fits(count, "the instance count"))
        return false;
    ARRAY_EACH (const struct attribute, attribute, &geometry->attributes) {
        if (attribute->per_instance && attribute->count < count)
            return REJECT(TKR_CODE_BAD_GEOMETRY,
                          "\"%s\" has values for %zu instances, not %zu; give more with "
                          "tkr_geometry_update",
                          attribute->name, attribute->count, count);
    }
    geometry->is_plain = false;
    geometry->has_instances = true;
    geometry->instance_count = count;
    note_reshaping(geometry);
    return true;
}
