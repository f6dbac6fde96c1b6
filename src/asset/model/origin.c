// Finds a nearby origin for a far-off model.
#include "asset/model/origin.h"

#include "asset/model/build.h"
#include "math/scan.h"

// A model that is at least this many times its own size away loses two of a float's digits.
#define FAR_RATIO 100

static bool is_far_for_its_size(tkr_box box) {
    const vec3s middle = glms_vec3_center(box.min, box.max);
    const float size = glms_vec3_max(glms_vec3_sub(box.max, box.min));
    return tkr__is_finite(middle) && glms_vec3_max(glms_vec3_abs(middle)) >= FAR_RATIO * size;
}

vec3s tkr__recentre(const exact_positions *exact, float *positions) {
    tkr_box box = EMPTY_BOX;
    for (size_t i = 0; i + 2 < exact->count; i += 3) {
        const double *point = exact->items + i;
        tkr__box_include_point(&box, (vec3s){{(float)point[0], (float)point[1], (float)point[2]}});
    }
    if (exact->count == 0 || !is_far_for_its_size(box))
        return GLMS_VEC3_ZERO;
    const vec3s middle = glms_vec3_center(box.min, box.max);
    for (size_t i = 0; i < exact->count; i++)
        positions[i] = (float)(exact->items[i] - middle.raw[i % 3]);
    return middle;
}

void tkr__note_if_rounded(const struct model_data *model, const struct model_mesh *mesh) {
    const tkr_box box = tkr__box_around(mesh->attributes[MESH_POSITION], mesh->vertex_count);
    if (mesh->vertex_count > 0 && tkr__is_far_off(box.min) && is_far_for_its_size(box)) {
        tkr__report_in_file(model->path, 0, TKR_NOTE, TKR_CODE_UNSUPPORTED,
                            "a mesh is so far from its origin that its vertices are rounded and "
                            "small details are lost; export it near the origin, or as OBJ or PLY");
    }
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
