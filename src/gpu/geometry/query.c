// The public calls that read a geometry.
#include "base/message.h"
#include "gpu/geometry/attribute.h"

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
    if (!attribute ||
        !REQUIRE(components >= 1 && components <= MATRIX_COMPONENTS,
                 "components is %d; ask for 1 to %d", components, MATRIX_COMPONENTS) ||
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
    return attribute ? attribute->buffer : 0;
}
