// The instancing rewrite: read again, its result must no longer read any uniform that it replaced.
#include "input.h"

#include "glsl/unit.h"

static const tkr_alias aliases[] = {
    {"u_Model", "gameObject.modelMatrix"},
    {"look.tint", "gameObject.tint"},
    {"aPos", "vertexPosition"},
};

static void check_result(struct shader_request request, const struct instanced_shaders *instanced) {
    request.texts[STAGE_VERTEX] = instanced->texts[STAGE_VERTEX];
    request.texts[STAGE_FRAGMENT] = instanced->texts[STAGE_FRAGMENT];
    request.define_count = 0;
    struct shaders *again = tkr__shaders_load(&request);
    const bool is_understood = !again->failed && !again->units[STAGE_VERTEX]->is_uncertain &&
                               !again->units[STAGE_FRAGMENT]->is_uncertain;
    ARRAY_EACH (const struct instance_field, field, &instanced->fields) {
        CHECK(strstr(instanced->texts[STAGE_VERTEX], field->attribute));
        ARRAY_EACH (const struct declared_uniform, uniform, &again->uniforms)
            if (is_understood && !uniform->block && strcmp(uniform->name, field->uniform) == 0)
                CHECK(!uniform->is_referenced);
    }
    tkr__shaders_free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct fuzz_input input = open_input(data, size);
    struct shaders *shaders = tkr__shaders_load(&input.request);
    take_error_count();
    tkr__shaders_position_use(shaders, aliases, COUNT_OF(aliases));

    const struct instancing_request request = {aliases, COUNT_OF(aliases), input.row_vectors};
    struct instanced_shaders instanced;
    const bool ok = tkr__shaders_instance(shaders, &request, &instanced);
    CHECK(ok == !instanced.obstacle && take_error_count() == 0);
    if (ok)
        check_result(input.request, &instanced);
    tkr__instanced_shaders_free(&instanced);
    tkr__shaders_free(shaders);
    close_input(&input);
    return 0;
}
