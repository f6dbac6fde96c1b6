// Hands an input to a model reader, and checks what comes back.
#include "harness.h"

#include "asset/model/build.h"
#include "asset/model/mesh.h"
#include "math/scan.h"

#include <stdio.h>
#include <stdlib.h>

static size_t error_count;

void fail_check(const char *condition) {
    fprintf(stderr, "check failed: %s\n", condition);
    abort();
}

static void count_error(const tkr_message *message, void *user_data) {
    (void)user_data;
    CHECK(message->text[0] && message->line >= 0);
    CHECK(strstr(message->file, "input") || strstr(message->text, "input"));
    error_count += message->severity == TKR_ERROR;
}

void begin_run(void) {
    tkr_set_message_callback(count_error, NULL);
    tkr__reset_messages();
    error_count = 0;
}

void end_run(bool has_succeeded) {
    CHECK(error_count == (has_succeeded ? 0 : 1));
    CHECK(tkr__memory_probe.live_blocks == 0);
}

struct file copy_as_file(const void *data, size_t size) {
    const struct file file = {tkr__copy_string("input"), tkr__allocate(size + 1, 1), size};
    CHECK(file.path && file.bytes);
    if (size > 0)
        memcpy(file.bytes, data, size);
    return file;
}

static bool is_unit(vec3s vector) {
    return fabsf(glms_vec3_norm(vector) - 1) < 1e-2F;
}

static void check_mesh(const struct model_data *model, const struct model_mesh *mesh) {
    CHECK(mesh->name && mesh->material < model->materials.count &&
          mesh->indices.count % tkr__mesh_corner_count(mesh) == 0);
    ARRAY_EACH (const uint32_t, vertex, &mesh->indices)
        CHECK(*vertex < mesh->vertex_count);
    for (enum mesh_attribute attribute = 0; attribute < MESH_ATTRIBUTE_COUNT; attribute++) {
        const float *values = mesh->attributes[attribute];
        for (size_t i = 0; values && i < mesh->vertex_count * tkr__attribute_width(attribute); i++)
            CHECK(isfinite(values[i]));
    }
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        CHECK(is_unit(tkr__mesh_get(mesh, MESH_NORMAL, vertex)));
        CHECK(is_unit(tkr__mesh_get(mesh, MESH_TANGENT, vertex)));
        CHECK(is_unit(tkr__mesh_get(mesh, MESH_BITANGENT, vertex)));
    }
}

static void check_weights(const struct model_data *model, const struct mesh_rig *rig,
                          size_t vertex) {
    float sum = 0;
    for (size_t i = JOINTS_PER_VERTEX * vertex; i < JOINTS_PER_VERTEX * (vertex + 1); i++) {
        CHECK(rig->joints[i] >= 0 &&
              (size_t)rig->joints[i] < model->skins.items[rig->skin].joints.count);
        CHECK(rig->weights[i] >= 0);
        sum += rig->weights[i];
    }
    CHECK(fabsf(sum - 1) < 1e-5F);
}

static void check_rig(const struct model_data *model, const struct model_mesh *mesh) {
    const struct mesh_rig *rig = mesh->rig;
    const size_t count = 3 * mesh->vertex_count;
    CHECK(rig->skin == MODEL_NONE ? rig->targets.count > 0 : rig->skin < model->skins.count);
    CHECK(rig->targets.count == 0 ||
          (rig->morph_node < model->nodes.count &&
           rig->targets.count <= model->nodes.items[rig->morph_node].morph_weights.count));
    for (int posed = 0; posed < POSED_ATTRIBUTE_COUNT; posed++) {
        CHECK(tkr__are_finite(rig->unposed[posed], count));
        ARRAY_EACH (const struct morph_target, target, &rig->targets)
            CHECK(!target->changes[posed] || tkr__are_finite(target->changes[posed], count));
    }
    for (size_t vertex = 0; rig->skin != MODEL_NONE && vertex < mesh->vertex_count; vertex++)
        check_weights(model, rig, vertex);
}

static void check_channel(const struct model_data *model, const struct model_channel *channel) {
    CHECK(channel->node < model->nodes.count && channel->key_count > 0);
    CHECK(channel->path == CHANNEL_WEIGHTS
              ? channel->width == model->nodes.items[channel->node].morph_weights.count
              : channel->node > 0);
    CHECK(tkr__are_finite(channel->times, channel->key_count) &&
          tkr__are_finite(channel->values, channel->key_count * tkr__floats_per_key(channel)));
    for (size_t key = 1; key < channel->key_count; key++)
        CHECK(channel->times[key] > channel->times[key - 1]);
}

static void check_movement(const struct model_data *model) {
    ARRAY_EACH (const struct model_mesh, mesh, &model->meshes) {
        if (mesh->rig)
            check_rig(model, mesh);
    }
    ARRAY_EACH (const struct model_skin, skin, &model->skins) {
        ARRAY_EACH (const struct model_joint, joint, &skin->joints)
            CHECK(joint->node < model->nodes.count && tkr__is_affine(&joint->inverse_bind));
    }
    ARRAY_EACH (const struct model_clip, clip, &model->clips) {
        CHECK(clip->name && clip->channels.count > 0 && clip->start <= clip->end);
        ARRAY_EACH (const struct model_channel, channel, &clip->channels)
            check_channel(model, channel);
    }
}

static void check_material(const struct model_data *model, const struct model_material *material) {
    CHECK(material->name && material->opacity >= 0 && material->opacity <= 1);
    CHECK(glms_vec3_isvalid(material->color) && isfinite(material->shininess));
    for (int map = 0; map < MAP_COUNT; map++) {
        const uint32_t image = material->maps[map].image;
        CHECK(image == MODEL_NONE || image < model->images.count);
    }
}

static void check_model(const struct model_data *model) {
    bool has_lines_or_points = false;
    ARRAY_EACH (const struct model_mesh, mesh, &model->meshes)
        has_lines_or_points |= mesh->primitive != TKR_PRIMITIVE_TRIANGLES;
    CHECK(model->triangle_count > 0 || has_lines_or_points || model->clips.count > 0);
    check_movement(model);
    ARRAY_EACH (const struct model_camera, camera, &model->cameras)
        CHECK(camera->node < model->nodes.count);
    ARRAY_EACH (const struct model_light, light, &model->lights)
        CHECK(light->node < model->nodes.count);
    CHECK(glms_vec3_isvalid(model->bounds.min) && glms_vec3_isvalid(model->bounds.max));
    for (size_t i = 0; i < model->nodes.count; i++) {
        const struct model_node *node = &model->nodes.items[i];
        CHECK(node->name && (i == 0 ? node->parent == MODEL_NONE : node->parent < i));
        CHECK(glms_vec3_isvalid(node->transform.position) &&
              glms_vec3_isvalid(node->transform.scale));
        for (int part = 0; part < 4; part++)
            CHECK(isfinite(node->transform.rotation.raw[part]));
        ARRAY_EACH (const uint32_t, mesh, &node->meshes)
            CHECK(*mesh < model->meshes.count);
    }
    ARRAY_EACH (const struct model_mesh, mesh, &model->meshes)
        check_mesh(model, mesh);
    ARRAY_EACH (const struct model_material, material, &model->materials)
        check_material(model, material);
}

void end_model_run(struct model_data *model, bool was_read) {
    const bool is_whole = was_read && tkr__model_finish(model);
    if (is_whole)
        check_model(model);
    tkr__model_data_free(model);
    end_run(is_whole);
}
