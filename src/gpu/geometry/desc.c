// Checking a tkr_geometry_desc, with a message for its first fault.
#include "base/message.h"
#include "gpu/buffer/buffer.h"
#include "gpu/device/feature.h"
#include "gpu/geometry/attribute.h"
#include "math/scan.h"

// As REQUIRE, for a description that does not add up.
#define VERIFY(condition, ...) ((condition) || REJECT(TKR_CODE_BAD_GEOMETRY, __VA_ARGS__))

bool tkr__count_fits(size_t count, const char *name) {
    return count <= ELEMENT_LIMIT ||
           REJECT(TKR_CODE_LIMIT, "%s is %zu, and the limit is %d; split the geometry", name, count,
                  ELEMENT_LIMIT);
}

static bool check_layout(const tkr_attribute *attribute) {
    const char *name = attribute->name;
    if (!VERIFY(name && *name, "an attribute has no name; give it that of the shader's input") ||
        !VERIFY(attribute->components >= 1 && attribute->components <= MATRIX_SIZE_LIMIT,
                "\"%s\" has %d components; give 1 to 4, or up to 16 for a matrix", name,
                attribute->components) ||
        !VERIFY(tkr__number_type(attribute->type), "the type of \"%s\" is no tkr_attribute_type",
                name))
        return false;
    const size_t size = tkr__value_size(attribute->type, attribute->components);
    return VERIFY(attribute->stride == 0 ||
                      (attribute->stride >= size && attribute->stride <= INT32_MAX),
                  "\"%s\" has a stride of %zu for values of %zu bytes; give it in bytes, as the "
                  "sizeof one vertex",
                  name, attribute->stride, size);
}

static bool check_data(const tkr_attribute *attribute, size_t count, bool is_new) {
    if (count > INT32_MAX / tkr__value_size(attribute->type, attribute->components))
        return REJECT(TKR_CODE_LIMIT, "\"%s\" takes more than 2 GiB; split the geometry",
                      attribute->name);
    return VERIFY(attribute->data || count == 0, "the data of \"%s\" is NULL", attribute->name) &&
           VERIFY(!is_new || !attribute->data || count > 0, "\"%s\" has data, but %s is 0; set it",
                  attribute->name, attribute->per_instance ? "instance_count" : "vertex_count");
}

static bool add_attribute(struct checked_desc *checked, const tkr_attribute *attribute,
                          bool is_new) {
    if (!check_layout(attribute) ||
        !check_data(attribute, tkr__desc_value_count(checked, attribute), is_new) ||
        !VERIFY(checked->attribute_count < TKR_MAX_ATTRIBUTES,
                "there are more than %d attributes; pack some together", TKR_MAX_ATTRIBUTES))
        return false;
    for (size_t i = 0; i < checked->attribute_count; i++)
        if (!VERIFY(strcmp(checked->attributes[i].name, attribute->name) != 0,
                    "\"%s\" is given twice; leave one out", attribute->name))
            return false;
    checked->attributes[checked->attribute_count++] = *attribute;
    checked->has_instances |= attribute->per_instance;
    return true;
}

static bool add_attributes(struct checked_desc *checked, bool is_new) {
    const tkr_geometry_desc *desc = checked->desc;
    const tkr_attribute shorthands[] = {
        {"vertexPosition", 3, desc->positions},
        {"vertexNormal", 3, desc->normals},
        {"vertexTexCoord", 2, desc->tex_coords},
        {"vertexColor", 3, desc->colors},
    };
    for (size_t i = 0; i < COUNT_OF(shorthands); i++)
        if (shorthands[i].data && !add_attribute(checked, &shorthands[i], is_new))
            return false;
    for (size_t i = 0; i < TKR_MAX_ATTRIBUTES; i++) {
        const tkr_attribute *attribute = &desc->attributes[i];
        const bool is_used = attribute->name || attribute->data || attribute->components;
        if (is_used && !add_attribute(checked, attribute, is_new))
            return false;
    }
    return true;
}

static bool check_indices(const struct checked_desc *checked, bool is_new) {
    const tkr_geometry_desc *desc = checked->desc;
    if (!checked->is_indexed)
        return VERIFY(desc->index_count == 0, "index_count is %zu, but the indices are NULL",
                      desc->index_count);
    if (!VERIFY(!desc->indices || !desc->indices16, "give indices or indices16, not both") ||
        !VERIFY(!is_new || desc->index_count > 0,
                "there are indices, but index_count is 0; set it"))
        return false;
    if (desc->indices && tkr__highest_index(desc->indices, desc->index_count) < desc->vertex_count)
        return true;
    for (size_t i = 0; i < desc->index_count; i++) {
        const unsigned long index = tkr__desc_index(checked, i);
        if (!VERIFY(index < desc->vertex_count,
                    "indices[%zu] is %lu, but vertex_count is %zu; vertices count from 0", i, index,
                    desc->vertex_count))
            return false;
    }
    return true;
}

static bool check_newer_primitives(const tkr_geometry_desc *desc, size_t count, const char *name) {
    const bool has_patches = desc->primitive == TKR_PRIMITIVE_PATCHES;
    if (!VERIFY(has_patches ? desc->patch_size >= 1 && desc->patch_size <= PATCH_SIZE_LIMIT
                            : desc->patch_size == 0,
                "patch_size is %d; TKR_PRIMITIVE_PATCHES needs 1 to %d, and other primitives 0",
                desc->patch_size, PATCH_SIZE_LIMIT))
        return false;
    if (desc->primitive <= TKR_PRIMITIVE_POINTS)
        return true;
    const int sizes[] = {[TKR_PRIMITIVE_LINES_ADJACENCY] = 4,
                         [TKR_PRIMITIVE_TRIANGLES_ADJACENCY] = 6,
                         [TKR_PRIMITIVE_PATCHES] = desc->patch_size};
    const size_t size = (size_t)sizes[desc->primitive];
    return VERIFY(size == 0 || count % size == 0,
                  "%s is %zu, but this primitive takes %zu each; correct it", name, count, size) &&
           (has_patches
                ? tkr__feature_require(TKR_FEATURE_TESSELLATION, "a geometry of patches", NULL)
                : tkr__feature_require(TKR_FEATURE_GEOMETRY_SHADERS, "a geometry with adjacency",
                                       NULL));
}

static bool check_primitives(const struct checked_desc *checked) {
    const tkr_geometry_desc *desc = checked->desc;
    const size_t count = checked->is_indexed ? desc->index_count : desc->vertex_count;
    const char *name = checked->is_indexed ? "index_count" : "vertex_count";
    return VERIFY((unsigned)desc->primitive <= TKR_PRIMITIVE_PATCHES,
                  "the primitive is no tkr_primitive; use one such as TKR_PRIMITIVE_LINES") &&
           VERIFY(desc->primitive != TKR_PRIMITIVE_TRIANGLES || count % 3 == 0,
                  "%s is %zu, but triangles take 3 each; correct it, or set another primitive",
                  name, count) &&
           VERIFY(desc->primitive != TKR_PRIMITIVE_LINES || count % 2 == 0,
                  "%s is %zu, but lines take 2 each; correct it, or use a line strip", name,
                  count) &&
           check_newer_primitives(desc, count, name);
}

bool tkr__desc_check(struct checked_desc *checked, const tkr_geometry_desc *desc, bool is_new) {
    if (!REQUIRE(desc, "the descriptor is NULL"))
        return false;
    *checked = (struct checked_desc){
        .desc = desc,
        .is_indexed = desc->indices || desc->indices16,
        .has_instances = desc->instance_count > 0,
    };
    return tkr__count_fits(desc->vertex_count, "vertex_count") &&
           tkr__count_fits(desc->index_count, "index_count") &&
           tkr__count_fits(desc->instance_count, "instance_count") &&
           add_attributes(checked, is_new) && check_indices(checked, is_new) &&
           check_primitives(checked);
}

// ---- An attribute that lies in a buffer

// The rules are WebGL's, so that what works here works there too.
static bool check_alignment(const struct attribute *added) {
    const size_t bytes = tkr__number_type(added->type)->bytes;
    return VERIFY(added->offset % bytes == 0 && added->stride % bytes == 0 &&
                      added->stride <= UINT8_MAX,
                  "the offset and the stride of \"%s\" must be multiples of %zu, and the stride at "
                  "most 255",
                  added->name, bytes);
}

bool tkr__buffer_attribute_check(struct attribute *added, const tkr_buffer_attribute *given,
                                 const struct geometry *geometry) {
    if (!REQUIRE(given, "the attribute is NULL") ||
        !check_layout(
            &(tkr_attribute){given->name, given->components, NULL, given->type, given->stride}))
        return false;
    const size_t size = tkr__value_size(given->type, given->components);
    *added = (struct attribute){tkr__intern(given->name),
                                given->type,
                                given->components,
                                given->per_instance,
                                .source = added->source,
                                .offset = given->offset,
                                .stride = given->stride ? given->stride : size};
    const size_t room =
        added->offset < added->source->size ? added->source->size - added->offset : 0;
    added->count = room < size ? 0 : (room - size) / added->stride + 1;
    const size_t needed = given->per_instance ? geometry->instance_count : geometry->vertex_count;
    return added->name && check_alignment(added) &&
           VERIFY(!given->per_instance || geometry->has_instances,
                  "\"%s\" is per instance, so give the geometry an instance count first",
                  added->name) &&
           VERIFY(added->count >= needed,
                  "the buffer holds %zu values of \"%s\", but the geometry needs %zu", added->count,
                  added->name, needed) &&
           VERIFY(geometry->attributes.count < TKR_MAX_ATTRIBUTES ||
                      tkr__geometry_find(geometry, added->name),
                  "there are more than %d attributes; pack some together", TKR_MAX_ATTRIBUTES);
}
