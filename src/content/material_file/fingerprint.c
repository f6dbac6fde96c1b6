// Hashes a provider by what a file would say about it.
#include "content/material_file/fingerprint.h"

#include "gpu/texture/texture.h"
#include "world/material.h"
#include "world/mesh.h"

// Structs have padding, so their fields are hashed one by one.
#define FOLD(hash, ...) \
    tkr__hash(hash, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))

static uint64_t fold_texture(uint64_t hash, const struct resource *resource) {
    hash = tkr__hash(hash, &resource->id, sizeof resource->id);
    if (tkr__id_kind(resource->id) != KIND_TEXTURE)
        return hash;
    const struct texture *texture = (const struct texture *)resource;
    const tkr_texture_options *options = &texture->wanted;
    hash = tkr__hash(hash, options->border, sizeof options->border);
    return FOLD(hash, options->wrap, options->wrap_v, options->filter, options->mipmaps,
                options->anisotropy, texture->is_updated);
}

// A value is held as doubles until some program declares its member, and as floats from then on.
static uint64_t fold_number(uint64_t hash, double number) {
    return FOLD(hash, number == floor(number) ? number : (float)number);
}

uint64_t tkr__value_fingerprint(const struct path *path, const struct input *input) {
    uint64_t hash =
        FOLD(tkr__hash(HASH_INITIAL_STATE, path->text, path->length), tkr__path_element(path));
    for (size_t i = 0; i < input->count; i++)
        hash = input->shape == INPUT_TEXTURES ? fold_texture(hash, input->textures[i])
                                              : fold_number(hash, tkr__input_number(input, i));
    return hash;
}

uint64_t tkr__pipeline_fingerprint(const tkr_pipeline *pipeline) {
    const tkr_blending *blending = &pipeline->blending;
    const tkr_stencil *stencil = &pipeline->stencil;
    return FOLD(tkr__hash(HASH_INITIAL_STATE, blending->constant, sizeof blending->constant),
                pipeline->blend, pipeline->depth_test, pipeline->cull, pipeline->no_depth_write,
                pipeline->no_color_write, pipeline->depth_bias, pipeline->wireframe,
                blending->source, blending->destination, blending->source_alpha,
                blending->destination_alpha, blending->operation, stencil->test, stencil->on_pass,
                stencil->on_fail, stencil->on_depth_fail, stencil->reference, stencil->read_mask,
                stencil->write_mask);
}

static void add_value(const struct path *path, const struct input *input, void *sum) {
    *(uint64_t *)sum += tkr__value_fingerprint(path, input);
}

uint64_t tkr__values_fingerprint(struct values *values) {
    uint64_t sum = 0;
    tkr__values_each(values, add_value, &sum);
    return sum;
}

static uint64_t hash_settings(const struct provider *provider) {
    const struct material *material = (const struct material *)provider;
    const struct mesh *mesh = (const struct mesh *)provider;
    switch (provider->class->kind) {
    case TKR_PROVIDER_MATERIAL:
        return FOLD(tkr__pipeline_fingerprint(&material->pipeline), material->bounds_padding);
    case TKR_PROVIDER_MESH:
        return FOLD(mesh->geometry->resource.id, (double)mesh->geometry->reshaped_at,
                    (double)mesh->geometry->updated_at);
    case TKR_PROVIDER_PROGRAM:
        return ((const struct program *)provider)->recipe.aliases.count;
    default:
        return 0;
    }
}

uint64_t tkr__fingerprint(const struct provider *provider) {
    uint64_t hash = FOLD(hash_settings(provider), (double)provider->names.count,
                         provider->values && provider->values->allows_unknown);
    hash += tkr__values_fingerprint(provider->values);
    ARRAY_EACH (struct provider *const, child, &provider->children) {
        const uint64_t below[] = {(*child)->resource.id, tkr__fingerprint(*child)};
        hash = tkr__hash(hash, below, sizeof below);
    }
    return hash;
}
