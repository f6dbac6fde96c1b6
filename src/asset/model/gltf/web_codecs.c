// meshopt and Draco in a browser. Their makers' decoders are scripts, which the packager adds only
// to a page that has such a model. The other half is in tools/web/decoders.
#include "asset/model/gltf/draco.h"
#include "asset/model/gltf/meshopt.h"

#include <emscripten.h>

// clang-format off
EM_JS(bool, tkr__page_has_decoder, (const char *name), {
    return Boolean(Module["decoders"] && Module["decoders"][UTF8ToString(name)]);
})

EM_JS(bool, tkr__page_decode_meshopt, (const char *mode, const char *filter, size_t count,
                                       size_t stride, const uint8_t *packed, size_t size, void *out), {
    return Module["decoders"]["meshopt"](UTF8ToString(mode), UTF8ToString(filter), count, stride,
        HEAPU8.subarray(packed, packed + size), HEAPU8.subarray(out, out + count * stride));
})

// The reader has only one Draco mesh open at a time, so the page keeps that one.
EM_JS(bool, tkr__page_decode_draco, (const void *bytes, size_t size, size_t *vertex_count,
                                     size_t *triangle_count), {
    const mesh = Module["dracoMesh"] = Module["decoders"]["draco"](HEAPU8.subarray(bytes, bytes + size));
    if (!mesh) return false;
    HEAPU32[vertex_count >> 2] = mesh["vertexCount"];
    HEAPU32[triangle_count >> 2] = mesh["triangleCount"];
    return true;
})

EM_JS(void, tkr__page_free_draco, (void), { Module["dracoMesh"]["free"](); })

EM_JS(void, tkr__page_read_draco_indices, (uint32_t *indices), {
    Module["dracoMesh"]["readIndices"](HEAPU32.subarray(indices >> 2));
})

EM_JS(bool, tkr__page_read_draco_floats, (uint32_t id, bool is_normalized, size_t width,
                                          float *floats), {
    return Module["dracoMesh"]["readFloats"](id, is_normalized, width, HEAPF32.subarray(floats >> 2));
})
// clang-format on

bool tkr__has_meshopt(void) {
    return tkr__page_has_decoder("meshopt");
}

bool tkr__meshopt_decode(const struct gltf_meshopt *meshopt, const uint8_t *packed, size_t size,
                         void *out) {
    return tkr__page_decode_meshopt(meshopt->mode, meshopt->filter, meshopt->count,
                                    meshopt->byte_stride, packed, size, out);
}

bool tkr__has_draco(void) {
    return tkr__page_has_decoder("draco");
}

struct draco_mesh *tkr__draco_decode(const void *bytes, size_t size, size_t *vertex_count,
                                     size_t *triangle_count) {
    static char open_mesh; // only its address counts
    return tkr__page_decode_draco(bytes, size, vertex_count, triangle_count)
               ? (struct draco_mesh *)&open_mesh
               : NULL;
}

void tkr__draco_free(struct draco_mesh *mesh) {
    if (mesh)
        tkr__page_free_draco();
}

void tkr__draco_read_indices(const struct draco_mesh *mesh, uint32_t *indices) {
    (void)mesh;
    tkr__page_read_draco_indices(indices);
}

bool tkr__draco_read_floats(struct draco_mesh *mesh, uint32_t id, bool is_normalized, size_t width,
                            float *floats) {
    (void)mesh;
    return tkr__page_read_draco_floats(id, is_normalized, width, floats);
}
