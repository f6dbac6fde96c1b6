// assimp's materials and pictures.
#include "asset/model/assimp/import.h"
#include "asset/model/build.h"
#include "asset/model/mesh.h"
#include "asset/model/names.h"
#include "base/text.h"

#include <assimp/material.h>
#include <stdlib.h>

struct material_copier {
    struct model_data *model;
    const struct aiScene *scene;
    const char *extension;
    struct name_table images;
};

// Where each map may be, best first.
static const enum aiTextureType map_types[MAP_COUNT][2] = {
    [MAP_COLOR] = {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR},
    [MAP_OPACITY] = {aiTextureType_OPACITY},
    [MAP_NORMAL] = {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA},
    [MAP_BUMP] = {aiTextureType_HEIGHT},
    [MAP_SPECULAR] = {aiTextureType_SPECULAR},
    [MAP_EMISSIVE] = {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR},
    [MAP_OCCLUSION] = {aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP},
    [MAP_METALLIC] = {aiTextureType_METALNESS},
    [MAP_ROUGHNESS] = {aiTextureType_DIFFUSE_ROUGHNESS},
};

// ---- Properties. assimp's AI_MATKEY_ macros stand for the key, the type and the index.

static float get_float(const struct aiMaterial *source, const char *key, unsigned type,
                       unsigned index, float fallback) {
    float value = 0;
    unsigned count = 1;
    const bool is_there =
        aiGetMaterialFloatArray(source, key, type, index, &value, &count) == aiReturn_SUCCESS;
    return is_there && isfinite(value) ? value : fallback;
}

static int get_integer(const struct aiMaterial *source, const char *key, unsigned type,
                       unsigned index) {
    int value = 0;
    unsigned count = 1;
    aiGetMaterialIntegerArray(source, key, type, index, &value, &count);
    return value;
}

static vec3s get_color(const struct aiMaterial *source, const char *key, unsigned type,
                       unsigned index, vec3s fallback) {
    struct aiColor4D color;
    if (aiGetMaterialColor(source, key, type, index, &color) != aiReturn_SUCCESS ||
        !isfinite(color.r + color.g + color.b))
        return fallback;
    return (vec3s){{color.r, color.g, color.b}};
}

static struct aiString get_text(const struct aiMaterial *source, const char *key, unsigned type,
                                unsigned index) {
    struct aiString text = {0};
    aiGetMaterialString(source, key, type, index, &text);
    return text;
}

unsigned tkr__assimp_uv_set(const struct aiMaterial *material) {
    return (unsigned)get_integer(material, AI_MATKEY_UVWSRC(aiTextureType_DIFFUSE, 0));
}

// ---- Pictures

static const char *last_name(const char *path) {
    for (const char *at = path; *at; at++)
        path = *at == '/' || *at == '\\' ? at + 1 : path;
    return path;
}

// assimp refers to an embedded picture by "*" and its number, or by the name of its old file.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *reference) {
    if (reference[0] == '*') {
        const unsigned long number = strtoul(reference + 1, NULL, 10);
        return number < scene->mNumTextures ? scene->mTextures[number] : NULL;
    }
    const struct aiTexture *namesake = NULL;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const char *name = scene->mTextures[i]->mFilename.data;
        if (strcmp(name, reference) == 0)
            return scene->mTextures[i];
        if (strcmp(last_name(name), last_name(reference)) == 0)
            namesake = scene->mTextures[i];
    }
    return namesake;
}

static bool add_image(const struct material_copier *copier, const char *reference) {
    const struct aiTexture *embedded = find_embedded(copier->scene, reference);
    // A height of 0 means the bytes of an image file, which is all that these formats embed.
    if (!embedded || embedded->mHeight != 0 || !embedded->pcData)
        return tkr__model_add_image(copier->model, reference) != NULL;

    char *name =
        tkr__format("%s, picture %s", copier->model->path, reference + (reference[0] == '*'));
    struct model_image *image = name ? tkr__model_add_image(copier->model, name) : NULL;
    tkr__free(name);
    if (!image)
        return false;
    image->size = embedded->mWidth;
    image->bytes = tkr__duplicate(embedded->pcData, image->size);
    return image->bytes != NULL;
}

static enum map_wrap to_wrap(int mode) {
    if (mode == aiTextureMapMode_Mirror)
        return MAP_MIRROR;
    return mode == aiTextureMapMode_Wrap ? MAP_REPEAT : MAP_CLAMP;
}

static bool copy_map(struct material_copier *copier, const struct aiMaterial *source,
                     enum aiTextureType type, struct model_map *map) {
    const struct aiString reference = get_text(source, AI_MATKEY_TEXTURE(type, 0));
    if (type == aiTextureType_NONE || map->image != MODEL_NONE || reference.length == 0)
        return true;
    uint32_t *slot = tkr__names_slot(&copier->images, reference.data, reference.length);
    if (!slot)
        return false;
    if (*slot == MODEL_NONE) {
        *slot = (uint32_t)copier->model->images.count;
        if (!add_image(copier, reference.data))
            return false;
    }
    map->image = *slot;
    map->wrap[0] = to_wrap(get_integer(source, AI_MATKEY_MAPPINGMODE_U(type, 0)));
    map->wrap[1] = to_wrap(get_integer(source, AI_MATKEY_MAPPINGMODE_V(type, 0)));
    return true;
}

// assimp's transform has v = 0 at the bottom and turns about the middle of the picture.
static void copy_uv_transform(const struct aiMaterial *source, struct model_material *material) {
    float values[5] = {0, 0, 1, 1, 0}; // shift, scale and angle
    unsigned count = COUNT_OF(values);
    aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), values,
                            &count);
    const vec2s scale = {{values[2], values[3]}};
    const float angle = -values[4];
    const vec2s offset = {{
        values[0] - scale.x * (1 + sinf(angle) - cosf(angle)) / 2,
        1 - scale.y - values[1] + scale.y * (sinf(angle) + cosf(angle) - 1) / 2,
    }};
    tkr__place_map(&material->maps[MAP_COLOR], scale, angle, offset);
}

// ---- Materials

static void copy_classic_values(const struct aiMaterial *source, struct model_material *material) {
    material->specular =
        glms_vec3_scale(get_color(source, AI_MATKEY_COLOR_SPECULAR, GLMS_VEC3_ZERO),
                        get_float(source, AI_MATKEY_SHININESS_STRENGTH, 1));
    material->shininess = get_float(source, AI_MATKEY_SHININESS, 0);
    if (material->shininess <= 0) {
        material->specular = GLMS_VEC3_ZERO;
        material->shininess = 1;
    }
    // In these formats a picture replaces the colour.
    if (material->maps[MAP_COLOR].image != MODEL_NONE)
        material->color = GLMS_VEC3_ONE;
    // Exporters disagree on the sense of transparency, but none means a surface to be invisible.
    if (material->opacity == 0)
        material->opacity = 1;
    material->is_blended = material->opacity < 1 || material->maps[MAP_OPACITY].image != MODEL_NONE;
}

static bool copy_material(struct material_copier *copier, const struct aiMaterial *source) {
    const struct aiString name = get_text(source, AI_MATKEY_NAME);
    struct model_material *material = tkr__model_add_material(copier->model, name.data);
    if (!material)
        return false;
    for (int map = 0; map < MAP_COUNT; map++) {
        if (!copy_map(copier, source, map_types[map][0], &material->maps[map]) ||
            !copy_map(copier, source, map_types[map][1], &material->maps[map]))
            return false;
    }
    copy_uv_transform(source, material);
    material->is_defined = true;
    material->color = get_color(source, AI_MATKEY_COLOR_DIFFUSE, GLMS_VEC3_ONE);
    material->emissive = get_color(source, AI_MATKEY_COLOR_EMISSIVE, GLMS_VEC3_ZERO);
    material->opacity = glm_clamp_zo(get_float(source, AI_MATKEY_OPACITY, 1));
    material->is_physical = tkr__is_gltf(copier->extension);
    if (material->is_physical)
        material->opacity = 1;
    else
        copy_classic_values(source, material);
    return true;
}

bool tkr__assimp_copy_materials(struct model_data *model, const struct aiScene *scene,
                                const char *extension) {
    struct material_copier copier = {model, scene, extension};
    uint32_t *numbers = tkr__new_index_table(scene->mNumMaterials);
    bool is_fine = numbers != NULL;
    for (size_t i = 0; is_fine && i < model->meshes.count; i++) {
        uint32_t *material = &model->meshes.items[i].material;
        if (numbers[*material] == MODEL_NONE) {
            numbers[*material] = (uint32_t)model->materials.count;
            is_fine = copy_material(&copier, scene->mMaterials[*material]);
        }
        *material = numbers[*material];
    }
    tkr__free(numbers);
    tkr__names_free(&copier.images);
    return is_fine;
}
