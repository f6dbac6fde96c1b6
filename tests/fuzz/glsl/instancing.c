// The instancing rewrite: read again, its result must no longer read any uniform that it replaced.
#include "input.h"

#include "glsl/unit.h"

static const tkr_alias aliases[] = {
    {"u_Model", "gameObject.modelMatrix"},
    {"look.tint", "gameObject.tint"},
    {"aPos", "vertexPosition"},
};

// The input's size picks every uniform, or a part of them.
static bool *choose_varying(const struct shaders *shaders, size_t size) {
    bool *varies = tkr__allocate(shaders->uniforms.count, sizeof *varies);
    for (size_t i = 0; i < shaders->uniforms.count; i++) {
        const struct declared_uniform *uniform = &shaders->uniforms.items[i];
        varies[i] = !uniform->block && !tkr__type_is_sampler(uniform->type) &&
                    (size % 2 || tkr__hash_string(size, uniform->name) % 3);
    }
    return varies;
}

static void check_layout(const struct shaders *shaders, const struct instanced_shaders *instanced) {
    size_t words = 0;
    ARRAY_EACH (const struct instance_field, field, &instanced->fields) {
        const struct declared_uniform *uniform = shaders->uniforms.items;
        while (uniform->name != field->uniform)
            uniform++;
        const size_t size = (size_t)uniform->length * tkr__type_words(field->type);
        CHECK(size > 0 && field->offset + size <= instanced->record_words);
        CHECK(instanced->uses_texture || !uniform->is_array);
        words += size;
    }
    CHECK(words <= instanced->record_words && instanced->record_words < words + TEXEL_WORDS);
    CHECK(!instanced->uses_texture || instanced->record_words % TEXEL_WORDS == 0);
}

static void check_result(struct shader_request request, const struct instanced_shaders *instanced) {
    request.texts[STAGE_VERTEX] = instanced->texts[STAGE_VERTEX];
    request.texts[STAGE_FRAGMENT] = instanced->texts[STAGE_FRAGMENT];
    request.define_count = 0;
    struct shaders *again = tkr__shaders_load(&request);
    const bool is_understood = !again->failed && !again->units[STAGE_VERTEX]->is_uncertain &&
                               !again->units[STAGE_FRAGMENT]->is_uncertain;
    ARRAY_EACH (const struct instance_field, field, &instanced->fields) {
        CHECK(strstr(instanced->texts[STAGE_VERTEX],
                     instanced->uses_texture ? instanced->sampler : field->attribute));
        // The elements of an array of structs count as read together, and some may stay uniforms.
        if (strchr(field->uniform, '['))
            continue;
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

    bool *varies = choose_varying(shaders, size);
    const struct instancing_request request = {varies, input.row_vectors};
    struct instanced_shaders instanced;
    const bool ok = tkr__shaders_instance(shaders, &request, &instanced);
    CHECK(ok == !instanced.obstacle && take_error_count() == 0);
    if (ok) {
        check_layout(shaders, &instanced);
        check_result(input.request, &instanced);
    }
    tkr__free(varies);
    tkr__instanced_shaders_free(&instanced);
    tkr__shaders_free(shaders);
    close_input(&input);
    return 0;
}
