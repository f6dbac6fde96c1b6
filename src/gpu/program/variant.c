// A build's instanced variants: one for each set of uniforms in which objects have differed.
#include "gpu/program/build.h"

enum {
    MOST_RECORD_BYTES = 64 << 20 // fills a texture of 2048 by 2048, the most that WebGL2 promises
};

static struct variant out_of_memory = {.obstacle = "memory ran out"};

void tkr__variant_free(struct variant *variant) {
    tkr__executable_free(&variant->executable);
    ARRAY_FREE(&variant->fields);
    tkr__free(variant->varies);
    tkr__free(variant);
}

// ---- Linking

static size_t place_of(const struct build *build, const struct uniform *uniform) {
    return (size_t)(uniform - build->interface->uniforms.items);
}

// A block stands in the way whichever of its members varies, so they need not be told apart.
static void mark_declarations(const struct build *build, const bool *varies, bool *marks) {
    bool block_varies = false;
    for (size_t i = 0; i < build->interface->active_count; i++)
        block_varies |= varies[i] && build->interface->uniforms.items[i].is_in_block;
    for (size_t i = 0; i < build->shaders->uniforms.count; i++) {
        const struct declared_uniform *declared = &build->shaders->uniforms.items[i];
        const struct uniform *uniform = tkr__interface_find(build->interface, declared->name);
        marks[i] = declared->block ? block_varies : uniform && varies[place_of(build, uniform)];
    }
}

// Attributes that were optimised out take no room, but a texture's offsets are in the shader.
static bool find_fields(const struct build *build, struct variant *variant,
                        const struct instanced_shaders *instanced) {
    variant->record_words = variant->uses_texture ? instanced->record_words : 0;
    ARRAY_EACH (const struct instance_field, field, &instanced->fields) {
        const struct uniform *uniform = tkr__interface_find(build->interface, field->uniform);
        if (!uniform)
            continue;
        struct instanced_uniform found = {place_of(build, uniform), .offset = field->offset};
        variant->executable.locations[found.uniform].location = -1;
        if (!variant->uses_texture) {
            const GLint location = glGetAttribLocation(variant->executable.name, field->attribute);
            if (location < 0)
                continue;
            found.location = (GLuint)location;
            found.offset = variant->record_words;
            variant->record_words += tkr__type_words(uniform->type);
        }
        if (!ARRAY_PUSH(&variant->fields, found))
            return false;
    }
    return true;
}

static unsigned count_samplers(const struct interface *interface) {
    unsigned count = 0;
    ARRAY_EACH (const struct uniform, uniform, &interface->uniforms)
        count += tkr__type_is_sampler(uniform->type) ? uniform->length : 0;
    return count;
}

// A variant can share the plain executable's memory if the shader's text says where it is bound.
static bool can_share_memory(const struct build *build, const struct variant *variant) {
    ARRAY_EACH (const struct memory_binding, binding, &build->memory)
        if (binding->use != MEMORY_STORAGE || variant->varies[binding->uniform])
            return false;
    return !build->has_own_bindings;
}

static const char *link_variant(const struct build *build, struct variant *variant,
                                const struct instanced_shaders *instanced) {
    struct executable *executable = &variant->executable;
    if (!can_share_memory(build, variant))
        return "the shader has images, or storage blocks that each draw must bind";
    variant->uses_texture = instanced->uses_texture;
    variant->unit = count_samplers(build->interface);
    if (variant->uses_texture && variant->unit >= (unsigned)tkr__device.max_texture_units)
        return "the shader leaves no texture unit for the objects' values";
    const char *obstacle = tkr__build_link_instanced(build, executable, instanced);
    if (obstacle)
        return obstacle;
    if (!find_fields(build, variant, instanced))
        return out_of_memory.obstacle;
    // Drivers may list a member as active only because another member of its struct is read.
    for (size_t i = 0; i < build->interface->active_count; i++)
        if (variant->varies[i])
            executable->locations[i].location = -1;
    variant->sampler_location = glGetUniformLocation(executable->name, instanced->sampler);
    variant->first_location = glGetUniformLocation(executable->name, instanced->first_record);
    const size_t most_bytes = variant->uses_texture ? MOST_RECORD_BYTES : INT32_MAX;
    variant->most_records =
        most_bytes / sizeof(union word) / (variant->record_words ? variant->record_words : 1);
    return NULL;
}

static void derive(const struct build *build, struct variant *variant, bool *marks) {
    mark_declarations(build, variant->varies, marks);
    const struct instancing_request request = {marks, build->row_vectors,
                                               tkr__device.max_vertex_attributes};
    struct instanced_shaders instanced = {0};
    const bool is_derived = tkr__shaders_instance(build->shaders, &request, &instanced);
    variant->obstacle = is_derived ? link_variant(build, variant, &instanced) : instanced.obstacle;
    if (variant->obstacle)
        tkr__executable_free(&variant->executable);
    tkr__instanced_shaders_free(&instanced);
}

// ---- Keeping them

// What no code reads makes no difference, so sets that differ only in that share a variant.
static bool is_wanted(const struct build *build, const bool *varies, size_t index) {
    const struct uniform *uniform = &build->interface->uniforms.items[index];
    return tkr__uniform_matters(uniform) &&
           (varies ? varies[index] : strcmp(uniform->struct_name, "gameObject") == 0);
}

static struct variant *find_variant(const struct build *build, const bool *varies) {
    const size_t count = build->interface->active_count;
    ARRAY_EACH (struct variant *const, variant, &build->variants) {
        size_t i = 0;
        while (i < count && (*variant)->varies[i] == is_wanted(build, varies, i))
            i++;
        if (i == count)
            return *variant;
    }
    return NULL;
}

static struct variant *add_variant(struct build *build, const bool *varies) {
    struct variant *variant = NEW(struct variant);
    if (!variant)
        return NULL;
    variant->varies = tkr__allocate(build->interface->active_count, sizeof(bool));
    bool *marks = tkr__allocate(build->shaders->uniforms.count, sizeof(bool));
    if (variant->varies && marks && ARRAY_PUSH(&build->variants, variant)) {
        for (size_t i = 0; i < build->interface->active_count; i++)
            variant->varies[i] = is_wanted(build, varies, i);
        derive(build, variant, marks);
    } else {
        tkr__variant_free(variant);
        variant = NULL;
    }
    tkr__free(marks);
    return variant;
}

struct variant *tkr__build_variant(struct build *build, const bool *varies) {
    if (build->derived_set_count != build->interface->derived_set_count) {
        build->derived_set_count = build->interface->derived_set_count;
        build->object_variant = NULL;
    }
    if (!varies && build->object_variant)
        return build->object_variant;
    struct variant *variant = find_variant(build, varies);
    if (!variant)
        variant = add_variant(build, varies);
    if (!varies)
        build->object_variant = variant;
    return variant ? variant : &out_of_memory;
}
