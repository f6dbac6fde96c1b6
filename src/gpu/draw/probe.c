// Links a build's probe, and draws with it.
#include "gpu/draw/probe.h"

#include "base/message.h"
#include "gpu/draw/commit.h"
#include "gpu/draw/pass.h"

static bool link_probe(const struct build *build, struct executable *probe) {
    const struct shaders *shaders = build->shaders;
    const bool draws_points = probe == &build->point_probe;
    const enum stage last = tkr__shaders_last_vertex_stage(shaders);
    char *fragment = tkr__shaders_probe_text(shaders, STAGE_FRAGMENT);
    char *points = fragment && draws_points ? tkr__shaders_probe_text(shaders, last) : NULL;
    struct instanced_shaders rewritten = {0};
    memcpy(rewritten.texts, shaders->texts, sizeof rewritten.texts);
    rewritten.texts[STAGE_FRAGMENT] = fragment;
    if (draws_points)
        rewritten.texts[last] = points;
    const bool is_linked =
        fragment && rewritten.texts[last] &&
        (!tkr__build_link_instanced(build, probe, &rewritten) ||
         REJECT(TKR_CODE_UNSUPPORTED,
                "the driver does not accept %s with the code that looks inside it",
                build->interface->name));
    if (!is_linked)
        tkr__executable_free(probe);
    tkr__free(points);
    tkr__free(fragment);
    return is_linked;
}

static float channel_of(uint32_t mark, unsigned index) {
    return (float)(mark >> 8 * index & UINT8_MAX) / UINT8_MAX;
}

bool tkr__probe_draw(struct build *build, const struct plan *plan, struct chain chain,
                     struct geometry *geometry, struct probe_question question) {
    struct executable *probe =
        question.mode == PROBE_VERTICES ? &build->point_probe : &build->probe;
    if (!probe->name && !link_probe(build, probe))
        return false;
    if (!tkr__commit(build, probe, plan, chain) ||
        !tkr__pass_bind_geometry(geometry, &probe->inputs))
        return true; // the real draw skips it too
    glUniform1i(glGetUniformLocation(probe->name, "tukor_mode"), (GLint)question.mode);
    glUniform4f(glGetUniformLocation(probe->name, "tukor_mark"), channel_of(question.mark, 0),
                channel_of(question.mark, 1), channel_of(question.mark, 2), question.least_alpha);
    struct geometry drawn = *geometry;
    // A later stage needs its own primitives, and has been changed to make points of them.
    if (question.mode == PROBE_VERTICES && !tkr__shaders_make_vertices(build->shaders))
        drawn.mode = GL_POINTS;
    tkr__pass_draw(&drawn);
    return true;
}
