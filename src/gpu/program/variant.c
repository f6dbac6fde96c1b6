// The instanced variant of a build: the same shaders, with `gameObject` read from attributes.
#include "gpu/program/build.h"

static bool find_fields(struct build *build, const struct instanced_shaders *instanced) {
    struct variant *variant = &build->variant;
    ARRAY_EACH (const struct instance_field, field, &instanced->fields) {
        const struct uniform *uniform = tkr__interface_find(build->interface, field->uniform);
        const GLint location = glGetAttribLocation(variant->executable.name, field->attribute);
        if (!uniform || location < 0)
            continue; // optimised out
        const struct instanced_uniform found = {
            (size_t)(uniform - build->interface->uniforms.items), (GLuint)location,
            variant->record_words};
        if (!ARRAY_PUSH(&variant->fields, found))
            return false;
        variant->record_words += tkr__type_words(uniform->type);
    }
    return true;
}

static const char *link_variant(struct build *build, const struct instanced_shaders *instanced) {
    struct executable *executable = &build->variant.executable;
    if (!tkr__executable_link(executable, instanced->texts, NULL))
        return "the driver did not accept the instanced variant of the shaders";
    const bool is_complete =
        tkr__build_locate(build, executable) && find_fields(build, instanced) &&
        tkr__executable_find_attributes(executable, build->shaders, tkr__build_aliases(build),
                                        build->interface->name, instanced);
    return is_complete ? NULL : "memory ran out";
}

struct variant *tkr__build_variant(struct build *build) {
    struct variant *variant = &build->variant;
    if (variant->is_tried)
        return variant;
    variant->is_tried = true;

    const struct instancing_request request = {
        .aliases = build->aliases.items,
        .alias_count = build->aliases.count,
        .row_vectors = build->row_vectors,
        .max_attributes = tkr__device.max_vertex_attributes,
    };
    struct instanced_shaders instanced = {0};
    const bool is_derived = tkr__shaders_instance(build->shaders, &request, &instanced);
    variant->obstacle = is_derived ? link_variant(build, &instanced) : instanced.obstacle;
    if (variant->obstacle)
        tkr__executable_free(&variant->executable);
    tkr__instanced_shaders_free(&instanced);
    return variant;
}
