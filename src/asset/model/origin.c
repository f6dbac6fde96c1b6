// Finds a nearby origin for a far-off model.
#include "asset/model/origin.h"

#include "asset/model/build.h"

// A model that is at least this many times its own size away loses two of a float's digits.
#define FAR_RATIO 100

vec3s tkr__recentre(const exact_positions *exact, float *positions) {
    tkr_box box = EMPTY_BOX;
    for (size_t i = 0; i + 2 < exact->count; i += 3) {
        const double *point = exact->items + i;
        tkr__box_include_point(&box, (vec3s){{(float)point[0], (float)point[1], (float)point[2]}});
    }
    const vec3s middle = glms_vec3_center(box.min, box.max);
    const float size = glms_vec3_max(glms_vec3_sub(box.max, box.min));
    if (exact->count == 0 || !tkr__is_finite(middle) ||
        glms_vec3_max(glms_vec3_abs(middle)) < FAR_RATIO * size)
        return GLMS_VEC3_ZERO;
    for (size_t i = 0; i < exact->count; i++)
        positions[i] = (float)(exact->items[i] - middle.raw[i % 3]);
    return middle;
}

bool tkr__model_shift(struct model_data *model, vec3s offset) {
    if (glms_vec3_eq(offset, 0))
        return true;
    if (model->nodes.items[0].meshes.count > 0) {
        const uint32_t child = tkr__model_add_node(model, 0, "", NULL);
        if (child == MODEL_NONE)
            return false;
        model->nodes.items[child].meshes = model->nodes.items[0].meshes;
        model->nodes.items[0].meshes = (index_array){0};
    }
    ARRAY_EACH (struct model_node, node, &model->nodes) {
        if (node->parent == 0)
            node->transform.position = glms_vec3_add(node->transform.position, offset);
    }
    return true;
}
