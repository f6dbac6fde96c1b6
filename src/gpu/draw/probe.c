// Links a build's probe, and draws with it.
#include "gpu/draw/probe.h"

#include "base/message.h"
#include "gpu/draw/commit.h"
#include "gpu/draw/pass.h"

static bool link_probe(struct build *build) {
    char *vertex = tkr__shaders_probe_text(build->shaders, STAGE_VERTEX);
    char *fragment = vertex ? tkr__shaders_probe_text(build->shaders, STAGE_FRAGMENT) : NULL;
    struct instanced_shaders rewritten = {0};
    memcpy(rewritten.texts, build->shaders->texts, sizeof rewritten.texts);
    rewritten.texts[STAGE_VERTEX] = vertex;
    rewritten.texts[STAGE_FRAGMENT] = fragment;
    const bool is_linked =
        fragment && (!tkr__build_link_instanced(build, &build->probe, &rewritten) ||
                     REJECT(TKR_CODE_UNSUPPORTED,
                            "the driver does not accept %s with the code that looks inside it",
                            build->interface->name));
    if (!is_linked)
        tkr__executable_free(&build->probe);
    tkr__free(vertex);
    tkr__free(fragment);
    return is_linked;
}

static float channel_of(uint32_t mark, unsigned index) {
    return (float)(mark >> 8 * index & UINT8_MAX) / UINT8_MAX;
}

bool tkr__probe_draw(struct build *build, const struct plan *plan, struct chain chain,
                     struct geometry *geometry, struct probe_question question) {
    struct executable *probe = &build->probe;
    if (!probe->name && !link_probe(build))
        return false;
    if (!tkr__commit(build, probe, plan, chain) ||
        !tkr__pass_bind_geometry(geometry, &probe->inputs))
        return true; // the real draw skips it too
    glUniform1i(glGetUniformLocation(probe->name, "tukor_mode"), (GLint)question.mode);
    glUniform4f(glGetUniformLocation(probe->name, "tukor_mark"), channel_of(question.mark, 0),
                channel_of(question.mark, 1), channel_of(question.mark, 2), question.least_alpha);
    struct geometry drawn = *geometry;
    if (question.mode == PROBE_VERTICES)
        drawn.mode = GL_POINTS;
    tkr__pass_draw(&drawn);
    return true;
}
