#include "modeller.h"

uint16_t model_vertex(struct modeller *model, vec3s position, vec3s normal) {
    if (model->vertex_count == MOST_MODEL_VERTICES)
        return 0;
    const vec3s scaled = glms_vec3_scale_as(normal, 127);
    model->vertices[model->vertex_count] = (struct model_vertex){
        position, {(int8_t)scaled.x, (int8_t)scaled.y, (int8_t)scaled.z}, model->paint};
    return (uint16_t)model->vertex_count++;
}

void model_triangle(struct modeller *model, int a, int b, int c) {
    if (model->vertex_count == MOST_MODEL_VERTICES ||
        model->index_count == sizeof model->indices / sizeof *model->indices)
        return;
    model->indices[model->index_count++] = (uint16_t)a;
    model->indices[model->index_count++] = (uint16_t)b;
    model->indices[model->index_count++] = (uint16_t)c;
}

void model_face(struct modeller *model, const vec3s *corners, int count) {
    const vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                         glms_vec3_sub(corners[2], corners[0]));
    const int first = model_vertex(model, corners[0], normal);
    for (int i = 1; i < count; i++) {
        model_vertex(model, corners[i], normal);
        if (i > 1)
            model_triangle(model, first, first + i - 1, first + i);
    }
}

// Counter-clockwise from above.
static vec3s corner_of(vec3s middle, vec2s half, int index) {
    static const vec2s signs[] = {{{-1, 1}}, {{1, 1}}, {{1, -1}}, {{-1, -1}}};
    const vec2s offset = glms_vec2_mul(signs[index % 4], half);
    return (vec3s){{middle.x + offset.x, middle.y, middle.z + offset.y}};
}

void model_sides(struct modeller *model, vec3s foot, vec2s bottom, vec2s top, float height) {
    const vec3s head = {{foot.x, foot.y + height, foot.z}};
    for (int side = 0; side < 4; side++) {
        const vec3s corners[] = {corner_of(foot, bottom, side), corner_of(foot, bottom, side + 1),
                                 corner_of(head, top, side + 1), corner_of(head, top, side)};
        model_face(model, corners, top.raw[side % 2] > 0 ? 4 : 3);
    }
}

void model_top(struct modeller *model, vec3s middle, vec2s half) {
    const vec3s corners[] = {corner_of(middle, half, 0), corner_of(middle, half, 1),
                             corner_of(middle, half, 2), corner_of(middle, half, 3)};
    model_face(model, corners, 4);
}

void model_box(struct modeller *model, vec3s foot, vec2s half, float height) {
    model_sides(model, foot, half, half, height);
    model_top(model, (vec3s){{foot.x, foot.y + height, foot.z}}, half);
    model_top(model, foot, (vec2s){{-half.x, half.y}}); // mirrored, it faces down
}

tkr_geometry model_finish(struct modeller *model) {
    const struct model_vertex *first = model->vertices;
    const tkr_geometry geometry = tkr_geometry_new(&(tkr_geometry_desc){
        .vertex_count = model->vertex_count,
        .attributes =
            {
                {"vertexPosition", 3, &first->position, TKR_ATTRIBUTE_FLOAT, sizeof *first},
                {"vertexNormal", 4, first->normal, TKR_ATTRIBUTE_SNORM8, sizeof *first},
                {"vertexColor", 4, &first->paint, TKR_ATTRIBUTE_UNORM8, sizeof *first},
            },
        .index_count = model->index_count,
        .indices16 = model->indices,
    });
    model->vertex_count = model->index_count = 0;
    return geometry;
}
