// The calls into the decoder of the meshoptimizer library.
#include "asset/model/gltf/meshopt.h"

#include <meshoptimizer.h>

bool tkr__has_meshopt(void) {
    return true;
}

bool tkr__meshopt_decode(const struct gltf_meshopt *meshopt, const uint8_t *packed, size_t size,
                         void *out) {
    const size_t count = meshopt->count;
    const size_t stride = meshopt->byte_stride;
    if (strcmp(meshopt->mode, "TRIANGLES") == 0)
        return meshopt_decodeIndexBuffer(out, count, stride, packed, size) == 0;
    if (strcmp(meshopt->mode, "INDICES") == 0)
        return meshopt_decodeIndexSequence(out, count, stride, packed, size) == 0;
    if (meshopt_decodeVertexBuffer(out, count, stride, packed, size) != 0)
        return false;
    if (strcmp(meshopt->filter, "OCTAHEDRAL") == 0)
        meshopt_decodeFilterOct(out, count, stride);
    else if (strcmp(meshopt->filter, "QUATERNION") == 0)
        meshopt_decodeFilterQuat(out, count, stride);
    else if (strcmp(meshopt->filter, "EXPONENTIAL") == 0)
        meshopt_decodeFilterExp(out, count, stride);
    return true;
}
