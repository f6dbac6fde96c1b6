// Loads a pair of shaders for a test.
#include "pair.h"

#include <stdlib.h>

#include "base/text.h"

#include <stdio.h>

static struct shaders *pair;
static struct text nested;

void free_pair(void) {
    tkr__shaders_free(pair);
    pair = NULL;
}

const struct shaders *load_request(struct shader_request request) {
    static const char *const default_paths[] = {"a.vert", "a.frag"};
    for (size_t stage = 0; stage < PAIR_COUNT; stage++) {
        if (!request.paths[stage] && !request.texts[stage])
            request.texts[stage] = CORE EMPTY_MAIN;
        if (!request.paths[stage])
            request.paths[stage] = default_paths[stage];
    }
    free_pair();
    pair = tkr__shaders_load(&request);
    ck_assert_ptr_nonnull(pair);
    return pair;
}

const struct shaders *try_pair(const char *vertex, const char *fragment) {
    return load_request((struct shader_request){.texts = {vertex, fragment}});
}

const struct shaders *load_pair(const char *vertex, const char *fragment) {
    try_pair(vertex, fragment);
    expect_silence();
    ck_assert(!pair->failed);
    return pair;
}

void free_nested(void) {
    tkr__text_free(&nested);
}

static void free_everything(void) {
    free_pair();
    tkr__text_free(&nested);
    ck_assert_uint_eq(tkr__memory_probe.live_blocks, 0);
}

TCase *add_text_case(Suite *suite, const char *name) {
    TCase *tests = add_case(suite, name);
    tcase_add_checked_fixture(tests, NULL, free_everything);
    return tests;
}

bool instance_objects(const struct shaders *shaders, const tkr_alias *aliases, size_t alias_count,
                      struct instancing_request request, struct instanced_shaders *out) {
    bool *varies = calloc(shaders->uniforms.count + 1, sizeof *varies);
    for (size_t i = 0; i < shaders->uniforms.count; i++) {
        const struct declared_uniform *uniform = &shaders->uniforms.items[i];
        const char *name = uniform->block ? uniform->block : uniform->name;
        const tkr_alias alias = tkr__alias_for(name, aliases, alias_count);
        name = *alias.target ? alias.target : name;
        varies[i] = strstr(name, "gameObject") == name;
    }
    request.varies = varies;
    const bool is_derived = tkr__shaders_instance(shaders, &request, out);
    free(varies);
    return is_derived;
}

const char *list_uniforms(const struct shaders *shaders) {
    static char line[2048];
    struct text text = {0};
    ARRAY_EACH (const struct declared_uniform, uniform, &shaders->uniforms) {
        tkr__text_format(&text, "%s%s ", text.length ? ", " : "", uniform->type->name);
        if (uniform->block)
            tkr__text_format(&text, "%s:", uniform->block);
        tkr__text_append(&text, uniform->name);
        if (uniform->is_array)
            tkr__text_format(&text, "[%u]", (unsigned)uniform->length);
        if (!uniform->is_referenced)
            tkr__text_append(&text, " unread");
    }
    snprintf(line, sizeof line, "%s", tkr__text_view(&text));
    tkr__text_free(&text);
    return line;
}

const char *nest(const char *head, const char *opener, size_t count, const char *middle,
                 const char *closer, const char *tail) {
    tkr__text_free(&nested);
    tkr__text_append(&nested, head);
    for (size_t i = 0; i < count; i++)
        tkr__text_append(&nested, opener);
    tkr__text_append(&nested, middle);
    for (size_t i = 0; i < count; i++)
        tkr__text_append(&nested, closer);
    tkr__text_append(&nested, tail);
    return tkr__text_view(&nested);
}
