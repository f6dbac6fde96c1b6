// The public view of what a program declares.
#include "gpu/program/program.h"

#include "base/message.h"
#include "uniform/describe.h"

// NULL also for a failed program, whose stand-in is none of the caller's business.
static const struct build *loaded_build(tkr_program handle, bool has_destination) {
    const struct program *program = tkr__program_resolve(handle);
    if (!program || !REQUIRE(has_destination, "info is NULL"))
        return NULL;
    return program->provider.resource.failed ? NULL : program->build;
}

bool tkr_program_uniform_at_(tkr_site site, tkr_program program, size_t index,
                             tkr_uniform_info *info) {
    const struct build *build = ENTER_QUERY(site) ? loaded_build(program, info) : NULL;
    if (!build || index >= build->interface->active_count)
        return false;
    *info = tkr__describe_uniform(&build->interface->uniforms.items[index]);
    return true;
}

bool tkr_program_attribute_at_(tkr_site site, tkr_program program, size_t index,
                               tkr_variable_info *info) {
    const struct build *build = ENTER_QUERY(site) ? loaded_build(program, info) : NULL;
    if (!build || index >= build->plain.attributes.count)
        return false;
    const struct vertex_input *input = &build->plain.attributes.items[index];
    *info = (tkr_variable_info){input->name, tkr__describe_type(input->type), 1, input->location};
    return true;
}

bool tkr_program_output_at_(tkr_site site, tkr_program program, size_t index,
                            tkr_variable_info *info) {
    const struct build *build = ENTER_QUERY(site) ? loaded_build(program, info) : NULL;
    if (!build || index >= build->shaders->outputs.count)
        return false;
    const struct fragment_output *output = &build->shaders->outputs.items[index];
    const int location = output->location >= 0
                             ? output->location
                             : glGetFragDataLocation(build->plain.name, output->name);
    *info = (tkr_variable_info){tkr__intern(output->name), tkr__describe_type(output->type),
                                output->length, location};
    return info->name != NULL;
}

const char *tkr_program_get_instancing_obstacle_(tkr_site site, tkr_program program) {
    struct program *self = ENTER_QUERY(site) ? tkr__program_resolve(program) : NULL;
    if (!self || self->provider.resource.failed)
        return "the program did not load";
    return tkr__build_variant(self->build)->obstacle;
}

bool tkr_program_is_cullable_(tkr_site site, tkr_program program) {
    const struct build *build = ENTER_QUERY(site) ? loaded_build(program, true) : NULL;
    return build && tkr__build_is_cullable(build);
}
