// Stock programs and the caller's own are filled in the same way: by the names of their members.
#include "content/model/model.h"

#include "base/call.h"
#include "gpu/program/program.h"
#include "provider/provider.h"
#include "world/material.h"

#include <tukor/material.h>
#include <tukor/program.h>

// Below this, a texel of a cut-out picture must not hide what is behind it.
#define INVISIBLE_ALPHA 0.05F

// ---- Programs

enum stock {
    STOCK_PHONG,
    STOCK_PHYSICAL,
    STOCK_FAILED,
    STOCK_COUNT,
};

// What few materials need is compiled in only for them. A set of variants has a bit for each.
static const char *const variant_defines[] = {"MAP_COORDS", "SPECULAR_GLOSSINESS", "TRANSMISSION",
                                              "IGNORE_VERTEX_ALPHA"};

static unsigned variants_for(const struct model_material *source) {
    return (source->has_maps_apart ? 1U : 0) | (source->has_glossiness ? 2U : 0) |
           (source->transmission > 0 ? 4U : 0) |
           (source->is_opaque && source->has_vertex_alpha ? 8U : 0);
}

// Returns how many it wrote.
static size_t list_defines(const char **defines, unsigned variants) {
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(variant_defines); i++)
        if (variants >> i & 1)
            defines[count++] = variant_defines[i];
    return count;
}

static tkr_program stock_program(enum stock stock, unsigned variants) {
    static const tkr_program_desc descs[STOCK_COUNT] = {
        [STOCK_PHONG] = {"tukor/lit.vert", "tukor/phong.frag"},
        [STOCK_PHYSICAL] = {"tukor/lit.vert", "tukor/pbr.frag"},
        [STOCK_FAILED] = {"tukor/failed.vert", "tukor/failed.frag"},
    };
    // A handle from before tkr_close is stale for good, so these need no resetting.
    static tkr_program programs[STOCK_COUNT][1 << COUNT_OF(variant_defines)];
    tkr_program *program = &programs[stock][variants];
    if (tkr_ok(*program))
        return *program;
    const char *defines[COUNT_OF(variant_defines)];
    tkr_program_desc desc = descs[stock];
    desc.defines = variants ? defines : NULL;
    desc.define_count = list_defines(defines, variants);
    *program = tkr_program_new_(tkr__call.site, &desc);
    struct resource *resource = tkr__peek(program->id);
    if (resource)
        resource->shared = true;
    return *program;
}

// Whether it is the stock PBR program, changed by a file of the user's.
static bool is_changed_pbr(tkr_program handle) {
    const struct program *program = (const struct program *)tkr__peek(handle.id);
    const struct shaders *shaders =
        program && tkr__id_kind(handle.id) == KIND_PROGRAM ? program->build->shaders : NULL;
    return shaders && tkr__shaders_use_file(shaders, "tukor/lit.vert") &&
           tkr__shaders_use_file(shaders, "tukor/pbr.frag") &&
           (tkr__shaders_use_file(shaders, "tukor/change_vertex.glsl") ||
            tkr__shaders_use_file(shaders, "tukor/change_pbr.glsl"));
}

static tkr_program with_variants(tkr_program program, unsigned variants) {
    tkr_program_desc desc = tkr_program_get_desc_(tkr__call.site, program);
    const char **defines =
        tkr__allocate(desc.define_count + COUNT_OF(variant_defines), sizeof *defines);
    if (!defines)
        return (tkr_program){FAILED_ID};
    for (size_t i = 0; i < desc.define_count; i++)
        defines[i] = desc.defines[i];
    desc.define_count += list_defines(defines + desc.define_count, variants);
    desc.defines = defines;
    const tkr_program copy = tkr_program_new_(tkr__call.site, &desc);
    tkr__free(defines);
    struct resource *made = tkr__peek(copy.id);
    if (made && !tkr__program_add_copy(tkr__program_resolve(program), (struct program *)made))
        tkr__retire(made);
    return copy;
}

// A changed stock program needs the same variants as the stock one. The model owns those.
static tkr_program program_for(struct material_maker *maker, const struct model_material *source) {
    const tkr_program given = maker->options->program;
    const unsigned variants = variants_for(source);
    if (!given.id)
        return stock_program(source->is_physical ? STOCK_PHYSICAL : STOCK_PHONG, variants);
    if (variants == 0 || !is_changed_pbr(given))
        return given;
    owned_list *owned = &maker->model->others;
    const uint32_t key[] = {MODEL_NONE, variants}; // no other key has this length
    uint32_t *place = tkr__names_slot(&maker->made, key, sizeof key);
    if (place && *place == MODEL_NONE && tkr__own(owned, with_variants(given, variants).id))
        *place = (uint32_t)owned->count - 1;
    return (tkr_program){place && *place != MODEL_NONE ? owned->items[*place]->id : FAILED_ID};
}

// NULL after a message.
static struct material *new_material(struct model *model, tkr_program program) {
    struct material *material =
        (struct material *)tkr__own(&model->others, tkr_material_new_(tkr__call.site, program).id);
    return material && tkr__gather(&material->provider) ? material : NULL;
}

struct resource *tkr__model_placeholder_material(struct model *model) {
    return (struct resource *)new_material(model, stock_program(STOCK_FAILED, 0));
}

// ---- Values

// NULL if the program has no such member.
static const struct slot *find_member(const struct material *material, const char *name) {
    const struct path path = tkr__path_parse(name);
    return tkr__layout_find(material->provider.layout, &path).slot;
}

static void set_floats(struct material *material, const char *name, const float *values,
                       size_t count) {
    const struct input input = {INPUT_VECTOR, FORMAT_FLOAT, count, .floats = values};
    if (find_member(material, name))
        tkr__set(material->provider.resource.id, (tkr_member){.name = name}, &input);
}

// Programs were free to use these names for anything, so only a float is taken to mean the file's.
static void set_if_float(struct material *material, const char *name, float value) {
    const struct slot *slot = find_member(material, name);
    if (slot && strcmp(slot->type->name, "float") == 0)
        set_floats(material, name, &value, 1);
}

static void set_color(struct material *material, const struct model_material *source) {
    static const char *const names[] = {"baseColor", "diffuseColor", "solidColor"};
    const float alpha = find_member(material, "opacity") ? 1 : source->opacity;
    const float rgba[] = {source->color.x, source->color.y, source->color.z, alpha};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct slot *slot = find_member(material, names[i]);
        set_floats(material, names[i], rgba, slot && slot->type->rows == 4 ? 4 : 3);
    }
}

static bool has_map(const struct model_material *source, enum material_map kind) {
    return source->maps[kind].image != MODEL_NONE;
}

// Leaves and fences are blended only for their pictures' sake, and must still hide each other.
static bool is_cut_out(const struct model_material *source) {
    return source->is_blended && source->opacity == 1;
}

static void set_numbers(struct material *material, const struct model_material *source) {
    const float cutoff = is_cut_out(source) ? INVISIBLE_ALPHA : source->alpha_cutoff;
    set_color(material, source);
    set_floats(material, "opacity", &source->opacity, 1);
    set_floats(material, "alphaCutoff", &cutoff, 1);
    set_floats(material, "specularColor", source->specular.raw, 3);
    set_floats(material, "shininess", &source->shininess, 1);
    set_floats(material, "emissiveColor", source->emissive.raw, 3);
    set_floats(material, "metallic", &source->metallic, 1);
    set_floats(material, "roughness", &source->roughness, 1);
    set_floats(material, "normalStrength", &source->normal_strength, 1);
}

static void set_gltf_numbers(struct material *material, const struct model_material *source) {
    set_if_float(material, "occlusionStrength", source->occlusion_strength);
    set_if_float(material, "transmissionFactor", source->transmission);
    set_if_float(material, "transmissionCoords", (float)source->transmission_coords);
    set_if_float(material, "unlit", source->is_unlit ? 1 : 0);
    set_if_float(material, "opaque", source->is_opaque ? 1 : 0);
}

// ---- Maps

// Forgets the pictures that were not found, and those that another map makes needless.
static struct model_material with_usable_maps(const struct model_data *data, uint32_t number) {
    struct model_material source = data->materials.items[number];
    for (enum material_map kind = 0; kind < MAP_COUNT; kind++) {
        const uint32_t image = source.maps[kind].image;
        if (image != MODEL_NONE && !data->images.items[image].path &&
            !data->images.items[image].bytes)
            source.maps[kind].image = MODEL_NONE;
    }
    // The emissive colour is usually white, and only the map says which parts glow.
    if (source.maps[MAP_EMISSIVE].image != data->materials.items[number].maps[MAP_EMISSIVE].image)
        source.emissive = GLMS_VEC3_ZERO;
    // Exporters name the colour map again to say that its alpha counts.
    if (source.maps[MAP_OPACITY].image == source.maps[MAP_COLOR].image)
        source.maps[MAP_OPACITY].image = MODEL_NONE;
    if (has_map(&source, MAP_NORMAL))
        source.maps[MAP_BUMP].image = MODEL_NONE;
    return source;
}

static tkr_texture_options use_of_map(const struct material *material,
                                      const struct model_material *source, enum material_map kind,
                                      bool is_linear) {
    const bool is_masked = kind == MAP_COLOR && !source->is_blended && source->alpha_cutoff > 0 &&
                           source->opacity > 0 && find_member(material, "alphaCutoff");
    return (tkr_texture_options){
        .srgb = is_linear && (kind == MAP_COLOR || kind == MAP_EMISSIVE ||
                              (kind == MAP_SPECULAR && source->has_glossiness)),
        .transparent = is_masked || (kind == MAP_COLOR && source->is_blended),
        .alpha_cutoff = is_masked ? fminf(source->alpha_cutoff / source->opacity, 1) : 0,
    };
}

static bool set_maps(struct material_maker *maker, struct material *material,
                     const struct model_material *source, bool is_linear) {
    static const struct {
        const char *name;
        enum material_map kind;
    } members[] = {
        {"colorTexture", MAP_COLOR},
        {"diffuseTexture", MAP_COLOR},
        {"opacityTexture", MAP_OPACITY},
        {"normalTexture", MAP_NORMAL},
        {"normalTexture", MAP_BUMP},
        {"specularTexture", MAP_SPECULAR},
        {"emissiveTexture", MAP_EMISSIVE},
        {"occlusionTexture", MAP_OCCLUSION},
        {"metallicTexture", MAP_METALLIC},
        {"roughnessTexture", MAP_ROUGHNESS},
        {"transmissionTexture", MAP_TRANSMISSION},
    };
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const enum material_map kind = members[i].kind;
        // An unset sampler reads white, which changes nothing unless it is taken for a normal.
        const bool is_wanted = has_map(source, kind) || kind == MAP_NORMAL;
        if (!is_wanted || !find_member(material, members[i].name))
            continue;
        const tkr_texture_options use = use_of_map(material, source, kind, is_linear);
        const struct resource *texture = tkr__model_texture(maker, kind, &source->maps[kind], use);
        if (!texture)
            return false;
        tkr_set_texture_(tkr__call.site, material->provider.resource.id,
                         (tkr_member){.name = members[i].name}, (tkr_texture){texture->id});
    }
    return true;
}

// ---- Materials

static bool fill(struct material_maker *maker, struct material *material,
                 const struct model_material *source) {
    const bool is_glass = source->transmission > 0 && find_member(material, "transmissionFactor");
    if (source->is_blended || is_glass) {
        material->pipeline.blend = TKR_BLEND_ALPHA;
        material->pipeline.no_depth_write = is_glass || !is_cut_out(source);
    }
    if (source->is_single_sided)
        material->pipeline.cull = TKR_CULL_BACK;
    set_numbers(material, source);
    if (source->is_physical)
        set_gltf_numbers(material, source);
    const tkr_model_options *options = maker->options;
    const bool is_linear = options->program.id ? options->srgb || is_changed_pbr(options->program)
                                               : source->is_physical;
    return set_maps(maker, material, source, is_linear);
}

struct resource *tkr__model_material(struct material_maker *maker, uint32_t number) {
    struct model *model = maker->model;
    uint32_t *place = tkr__names_slot(&maker->made, &number, sizeof number);
    if (!place || *place != MODEL_NONE)
        return place ? model->others.items[*place] : NULL;

    const struct model_material source = with_usable_maps(&model->source->data, number);
    const tkr_program program = program_for(maker, &source);
    place = tkr__names_slot(&maker->made, &number, sizeof number); // the table may have grown
    if (!place)
        return NULL;
    *place = (uint32_t)model->others.count;
    struct material *material = new_material(model, program);
    return material && fill(maker, material, &source) ? &material->provider.resource : NULL;
}
