// The cameras and lights of a model's file, made on request and attached to a spawned copy.
#include "base/message.h"
#include "content/model/model.h"
#include "math/transform.h"
#include "world/object.h"

#include <tukor/object.h>
#include <tukor/query.h>

// A failed load has no cameras and no lights.
static const struct model_data *data_of(const struct model *model) {
    static const struct model_data nothing = {.path = "the model"};
    return model && model->source ? &model->source->data : &nothing;
}

size_t tkr_model_get_camera_count_(tkr_site site, tkr_model model) {
    return data_of(ENTER_QUERY(site) ? tkr__model_resolve(model) : NULL)->cameras.count;
}

size_t tkr_model_get_light_count_(tkr_site site, tkr_model model) {
    return data_of(ENTER_QUERY(site) ? tkr__model_resolve(model) : NULL)->lights.count;
}

// ---- Finding a node in a copy

struct attachment {
    tkr_object parent;
    tkr_transform transform; // relative to the parent
};

static bool has_own_name(const struct model_data *data, const struct model_node *node) {
    ARRAY_EACH (const struct model_node, other, &data->nodes) {
        if (other != node && strcmp(other->name, node->name) == 0)
            return false;
    }
    return node->name[0] != '\0';
}

// The node's own object if its name leads to it, and otherwise the same place below the root.
static struct attachment attach(const struct model_data *data, uint32_t index, tkr_object root) {
    const struct model_node *node = &data->nodes.items[index];
    const tkr_object named = has_own_name(data, node)
                                 ? tkr_object_find_(tkr__call.site, root, node->name)
                                 : (tkr_object){0};
    struct matrix matrix = IDENTITY_MATRIX;
    for (; !named.id && node->parent != MODEL_NONE; node = &data->nodes.items[node->parent]) {
        struct matrix local;
        tkr__compose(&node->transform, &local);
        matrix = tkr__matrix_mul(&local, &matrix);
    }
    return (struct attachment){named.id ? named : root, tkr__decompose(&matrix)};
}

// False in silence for a failed load.
static bool can_spawn(const struct model *model, tkr_object root, const char *what, size_t index,
                      size_t count) {
    return model && model->source && tkr__object_resolve(root.id) != NO_ROW &&
           REQUIRE(index < count, "there is no %s %zu; \"%s\" has %zu, from 0", what, index,
                   model->source->data.path, count);
}

// ---- Spawning

tkr_camera tkr_model_spawn_camera_(tkr_site site, tkr_model model, tkr_object root, size_t index) {
    const struct model *self = ENTER(site) ? tkr__model_resolve(model) : NULL;
    const struct model_data *data = data_of(self);
    if (!can_spawn(self, root, "camera", index, data->cameras.count))
        return (tkr_camera){FAILED_ID};
    const tkr_lens lens = data->cameras.items[index].lens;
    const struct attachment place = attach(data, data->cameras.items[index].node, root);
    const tkr_camera camera =
        lens.orthographic ? tkr_camera_orthographic_(site, lens.height, lens.z_near, lens.z_far)
                          : tkr_camera_perspective_(site, lens.fov_y, lens.z_near, lens.z_far);
    if (tkr_ok(camera)) {
        tkr_camera_set_parent_(site, camera, place.parent);
        tkr_camera_set_position_(site, camera, place.transform.position);
        tkr_camera_set_rotation_(site, camera, place.transform.rotation);
    }
    return camera;
}

tkr_light tkr_model_spawn_light_(tkr_site site, tkr_model model, tkr_object root, size_t index,
                                 float strength) {
    const struct model *self = ENTER(site) ? tkr__model_resolve(model) : NULL;
    const struct model_data *data = data_of(self);
    if (!can_spawn(self, root, "light", index, data->lights.count))
        return (tkr_light){FAILED_ID};
    const struct model_light source = data->lights.items[index];
    const struct attachment place = attach(data, source.node, root);
    tkr_light_desc desc = source.desc;
    desc.power = glms_vec3_scale(desc.power, strength);
    desc.position = place.transform.position;
    desc.direction = glms_quat_rotatev(place.transform.rotation, (vec3s){{0, 0, -1}});
    const tkr_light light = tkr_light_new_(site, tkr_object_get_scene_(site, root), &desc);
    if (tkr_ok(light))
        tkr_light_set_parent_(site, light, place.parent);
    return light;
}
