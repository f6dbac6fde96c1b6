// A program's posed twin: the same shaders, rewritten to follow the pose of an animated object.
//
// No provider gathers from a twin. Its uniforms have the names of the original's, so it finds
// their values in the same slots.
#include "gpu/program/program.h"

#include "base/message.h"
#include "gpu/draw/pose_texture.h"

// The sampler has no provider, so it always reads its default.
static bool attach_poses(const struct build *build) {
    struct texture *texture = tkr__pose_texture();
    const struct uniform *sampler = tkr__interface_find(build->interface, POSE_SAMPLER);
    if (sampler)
        memcpy(sampler->defaults, &texture, sizeof texture);
    return texture != NULL;
}

static void follow_original(struct build *twin, const struct build *original) {
    // The rewrite moves a vertex only within the reach of its object, which culling uses.
    twin->position = original->position;
    original->interface->posed = twin->interface;
    ARRAY_EACH (const struct uniform, uniform, &original->interface->uniforms) {
        struct uniform *same = tkr__interface_find(twin->interface, uniform->shader_name);
        if (same && uniform->was_set)
            tkr__interface_note_set(twin->interface, same);
    }
}

// NULL after a message.
static struct build *build_twin(const struct program *program) {
    const struct recipe *recipe = &program->recipe;
    struct shaders *shaders = tkr__recipe_load(recipe, program->build->shaders);
    if (shaders && !shaders->failed && shaders->pose_obstacle)
        tkr__warning(TKR_CODE_UNSUPPORTED,
                     "%s cannot follow the pose of an animated model, so the model is drawn at "
                     "rest: %s",
                     recipe->name, shaders->pose_obstacle);
    if (!shaders || shaders->failed || shaders->pose_obstacle) {
        tkr__shaders_free(shaders);
        return NULL;
    }
    struct build *build =
        tkr__build_new(shaders, recipe->name, recipe->aliases.items, recipe->aliases.count);
    if (!build || !attach_poses(build)) {
        tkr__build_free(build);
        return NULL;
    }
    follow_original(build, program->build);
    return build;
}

const struct program *tkr__program_posed(struct program *program) {
    if (!program->has_tried_posing && !program->provider.resource.failed) {
        const size_t failures = tkr__memory_probe.failures;
        if (!program->posed)
            program->posed = NEW(struct program);
        if (program->posed) {
            program->posed->provider.resource.id = program->provider.resource.id;
            program->posed->build = build_twin(program);
        }
        program->has_tried_posing =
            (program->posed && program->posed->build) || tkr__memory_probe.failures == failures;
    }
    return program->posed && program->posed->build ? program->posed : program;
}

void tkr__program_drop_posed(struct program *program) {
    program->has_tried_posing = false;
    if (!program->posed || !program->posed->build)
        return;
    program->build->interface->posed = NULL;
    tkr__build_free(program->posed->build);
    program->posed->build = NULL;
}
