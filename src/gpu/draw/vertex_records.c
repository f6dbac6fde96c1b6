#include "gpu/draw/vertex_records.h"

void tkr__vertex_records_attach(const struct instance_buffer *buffer, const struct build *build) {
    tkr__instances_attach(buffer, build, 0);
    ARRAY_EACH (const struct instanced_uniform, field, &build->variant.fields) {
        const struct glsl_type *type = build->interface->uniforms.items[field->uniform].type;
        for (unsigned column = 0; column < type->columns; column++)
            glVertexAttribDivisor(field->location + column, 0);
    }
}
