// glTF's materials, textures and images as those of a model.
#include "asset/model/gltf/reader.h"
#include "base/text.h"

enum {
    GLTF_NEAREST = 9728,
    GLTF_LINEAR = 9729,
    GLTF_CLAMP_TO_EDGE = 33071,
    GLTF_MIRRORED_REPEAT = 33648,
};

// ---- Images

// Gives the caller a block of its own.
static bool copy_embedded(struct gltf_reader *reader, const struct gltf_image *image,
                          struct gltf_bytes *copy) {
    if (image->uri)
        return tkr__gltf_decode_data_uri(reader, image->uri, copy);
    const struct gltf_bytes *bytes = tkr__gltf_view_bytes(reader, image->buffer_view);
    if (!bytes || !tkr__gltf_charge(reader, bytes->size))
        return false;
    copy->size = bytes->size;
    copy->block = tkr__duplicate(bytes->data, bytes->size);
    return copy->block != NULL;
}

static bool add_image(struct gltf_reader *reader, const struct gltf_image *image, uint32_t index) {
    if (image->uri && !tkr__is_data_uri(image->uri))
        return tkr__model_add_image(reader->model, image->uri) != NULL;
    char *name = tkr__format("%s, picture %lu", reader->model->path, (unsigned long)index);
    struct model_image *added = name ? tkr__model_add_image(reader->model, name) : NULL;
    tkr__free(name);
    struct gltf_bytes copy = {0};
    if (!added || !copy_embedded(reader, image, &copy))
        return false;
    added->bytes = copy.block;
    added->size = copy.size;
    return true;
}

static bool set_image(struct gltf_reader *reader, uint32_t index, struct model_map *map) {
    const struct gltf_image *image = GLTF_AT(reader, images, index);
    if (!image)
        return false;
    if (reader->images[index] == MODEL_NONE) {
        reader->images[index] = (uint32_t)reader->model->images.count;
        if (!add_image(reader, image, index))
            return false;
    }
    map->image = reader->images[index];
    return true;
}

// ---- Maps

static enum map_wrap to_wrap(uint32_t mode) {
    if (mode == GLTF_MIRRORED_REPEAT)
        return MAP_MIRROR;
    return mode == GLTF_CLAMP_TO_EDGE ? MAP_CLAMP : MAP_REPEAT;
}

static bool set_sampler(struct gltf_reader *reader, uint32_t index, struct model_map *map) {
    const struct gltf_sampler *sampler = GLTF_AT(reader, samplers, index);
    if (!sampler)
        return false;
    map->wrap[0] = to_wrap(sampler->wrap_s);
    map->wrap[1] = to_wrap(sampler->wrap_t);
    map->is_pixelated = sampler->mag_filter == GLTF_NEAREST;
    if (sampler->min_filter == GLTF_NEAREST || sampler->min_filter == GLTF_LINEAR)
        map->mipmaps = TKR_MIPMAPS_OFF;
    else if (sampler->min_filter != 0)
        map->mipmaps = TKR_MIPMAPS_ON;
    return true;
}

static uint32_t choose_source(const struct gltf_texture *texture) {
#ifndef TUKOR_HAS_WEBP
    if (texture->source != MODEL_NONE)
        return texture->source;
#endif
    return texture->webp_source == MODEL_NONE ? texture->source : texture->webp_source;
}

static bool set_map(struct gltf_reader *reader, const struct gltf_texture_info *info,
                    struct model_map *map) {
    if (!info || info->index == MODEL_NONE)
        return true;
    const struct gltf_texture *texture = GLTF_AT(reader, textures, info->index);
    if (!texture)
        return false;
    map->placement.set = info->tex_coord;
    tkr__place_map(map, info->transform.scale, info->transform.rotation, info->transform.offset);
    const uint32_t source = choose_source(texture);
    if (source == MODEL_NONE) {
        tkr__report_in_file(reader->model->path, 0, TKR_NOTE, TKR_CODE_UNSUPPORTED,
                            "textures[%lu] has no picture that Tukor reads, so it is left out",
                            (unsigned long)info->index);
        return true;
    }
    return set_image(reader, source, map) &&
           (texture->sampler == MODEL_NONE || set_sampler(reader, texture->sampler, map));
}

static bool are_placed_alike(const struct model_map *a, const struct model_map *b) {
    bool is_same = a->placement.set == b->placement.set;
    for (int i = 0; i < 6; i++)
        is_same &= a->placement.transform[i / 3][i % 3] == b->placement.transform[i / 3][i % 3];
    return is_same;
}

// The transmission map has no coordinates of its own. It shares those of a map that is placed
// alike, or takes those of a map that is absent.
static void place_transmission(const struct gltf_reader *reader, struct model_material *material,
                               enum material_map roughness) {
    const enum material_map lenders[] = {MAP_COLOR, roughness, MAP_EMISSIVE, MAP_OCCLUSION};
    const struct model_map *own = &material->maps[MAP_TRANSMISSION];
    for (uint32_t i = 0; i < COUNT_OF(lenders); i++) {
        struct model_map *lender = &material->maps[lenders[i]];
        if (lender->image == MODEL_NONE || are_placed_alike(own, lender)) {
            lender->placement = own->placement;
            material->transmission_coords = i;
            return;
        }
    }
    tkr__report_in_file(reader->model->path, 0, TKR_NOTE, TKR_CODE_UNSUPPORTED,
                        "the material \"%.100s\" places five maps apart, which is too many, so its "
                        "transmission map is placed like its colour map",
                        material->name);
}

static bool set_maps(struct gltf_reader *reader, const struct gltf_material *source,
                     struct model_material *material) {
    const struct gltf_pbr_metallic_roughness *metal = &source->pbr_metallic_roughness;
    const struct gltf_pbr_specular_glossiness *gloss = &source->pbr_specular_glossiness;
    const struct gltf_texture_info *const infos[MAP_COUNT] = {
        [MAP_COLOR] = gloss->is_present ? &gloss->diffuse_texture : &metal->base_color_texture,
        [MAP_NORMAL] = &source->normal_texture,
        [MAP_SPECULAR] = &gloss->specular_glossiness_texture,
        [MAP_EMISSIVE] = &source->emissive_texture,
        [MAP_OCCLUSION] = &source->occlusion_texture,
        [MAP_METALLIC] = gloss->is_present ? NULL : &metal->metallic_roughness_texture,
        [MAP_ROUGHNESS] = gloss->is_present ? NULL : &metal->metallic_roughness_texture,
        [MAP_TRANSMISSION] = &source->transmission_texture,
    };
    for (enum material_map kind = 0; kind < MAP_COUNT; kind++) {
        if (!set_map(reader, infos[kind], &material->maps[kind]))
            return false;
    }
    const struct model_map *maps = material->maps;
    if (maps[MAP_TRANSMISSION].image != MODEL_NONE)
        place_transmission(reader, material, gloss->is_present ? MAP_SPECULAR : MAP_ROUGHNESS);
    for (enum material_map kind = 0; kind < MAP_COUNT; kind++) {
        material->has_maps_apart |=
            maps[kind].image != MODEL_NONE && !are_placed_alike(&maps[kind], &maps[MAP_COLOR]);
    }
    return true;
}

// ---- Materials

static void set_values(const struct gltf_material *source, struct model_material *material) {
    const struct gltf_pbr_metallic_roughness *metal = &source->pbr_metallic_roughness;
    const struct gltf_pbr_specular_glossiness *gloss = &source->pbr_specular_glossiness;
    const float *color = gloss->is_present ? gloss->diffuse_factor : metal->base_color_factor;
    const bool is_masked = strcmp(source->alpha_mode, "MASK") == 0;
    material->is_defined = material->is_physical = true;
    material->is_blended = strcmp(source->alpha_mode, "BLEND") == 0;
    material->is_opaque = !material->is_blended;
    material->is_single_sided = !source->double_sided;
    material->is_unlit = source->unlit;
    material->has_glossiness = gloss->is_present;
    material->color = (vec3s){{color[0], color[1], color[2]}};
    material->opacity = material->is_blended || is_masked ? glm_clamp_zo(color[3]) : 1;
    material->alpha_cutoff = is_masked ? source->alpha_cutoff : 0;
    material->metallic = gloss->is_present ? 0 : metal->metallic_factor;
    material->roughness =
        gloss->is_present ? 1 - gloss->glossiness_factor : metal->roughness_factor;
    material->specular = gloss->is_present ? gloss->specular_factor : GLMS_VEC3_ZERO;
    material->emissive = glms_vec3_scale(source->emissive_factor, source->emissive_strength);
    material->normal_strength = source->normal_texture.scale;
    material->occlusion_strength = source->occlusion_texture.strength;
    material->transmission = glm_clamp_zo(source->transmission_factor);
}

uint32_t tkr__gltf_add_material(struct gltf_reader *reader, uint32_t material, bool lack_normals) {
    const uint32_t key[] = {material, lack_normals};
    uint32_t *slot = tkr__names_slot(&reader->materials, key, sizeof key);
    if (!slot || *slot != MODEL_NONE)
        return slot ? *slot : MODEL_NONE;
    const struct gltf_material *source = material == MODEL_NONE
                                             ? &reader->gltf.default_material
                                             : GLTF_AT(reader, materials, material);
    struct model_material *added =
        source ? tkr__model_add_material(reader->model, source->name) : NULL;
    if (!added || !set_maps(reader, source, added))
        return MODEL_NONE;
    set_values(source, added);
    added->is_unlit |= lack_normals;
    *slot = (uint32_t)reader->model->materials.count - 1;
    return *slot;
}
