// The calls into the Draco library.
#include "asset/model/gltf/draco.h"

#include <draco/compression/decode.h>

static draco::Mesh *unwrap(const struct draco_mesh *mesh) {
    return reinterpret_cast<draco::Mesh *>(const_cast<struct draco_mesh *>(mesh));
}

bool tkr__has_draco(void) {
    return true;
}

struct draco_mesh *tkr__draco_decode(const void *bytes, size_t size, size_t *vertex_count,
                                     size_t *triangle_count) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(bytes), size);
        auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!result.ok())
            return nullptr;
        draco::Mesh *mesh = std::move(result).value().release();
        *vertex_count = mesh->num_points();
        *triangle_count = mesh->num_faces();
        return reinterpret_cast<struct draco_mesh *>(mesh);
    } catch (const std::exception &) {
        return nullptr; // damaged data can ask for more memory than there is
    }
}

void tkr__draco_free(struct draco_mesh *mesh) {
    delete unwrap(mesh);
}

void tkr__draco_read_indices(const struct draco_mesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < unwrap(mesh)->num_faces(); ++face) {
        for (const draco::PointIndex &corner : unwrap(mesh)->face(face))
            *indices++ = corner.value();
    }
}

bool tkr__draco_read_floats(struct draco_mesh *mesh, uint32_t id, bool is_normalized, size_t width,
                            float *floats) {
    const int32_t number = unwrap(mesh)->GetAttributeIdByUniqueId(id);
    if (number < 0)
        return false;
    draco::PointAttribute *attribute = unwrap(mesh)->attribute(number);
    attribute->set_normalized(is_normalized);
    for (draco::PointIndex point(0); point < unwrap(mesh)->num_points(); ++point, floats += width) {
        const draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size() ||
            !attribute->ConvertValue(value, static_cast<int8_t>(width), floats))
            return false;
        for (size_t i = attribute->num_components(); i < width; i++)
            floats[i] = 1;
    }
    return true;
}
