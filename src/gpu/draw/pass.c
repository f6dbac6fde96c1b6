// Setting GL state for draws, without setting the same state twice.
#include "gpu/draw/pass.h"

#include "base/message.h"
#include "gpu/device/gl_cache.h"
#include "gpu/draw/pipeline.h"
#include "gpu/draw/stages.h"

enum {
    REMEMBERED_UNITS = 32
};

tkr_stats tkr__stats;

// The GL state that this pass has set, or with the GL cache on, also an earlier one.
static struct {
    stamp changed_at; // when raw GL may last have changed any of it
    GLuint program;
    const struct build *build; // whose program was last put to use
    bool has_plain_draws;      // as that build has, which may be gone by the next pass
    bool knows_pipeline;       // and so the next two fields
    tkr_pipeline pipeline;
    bool is_mirrored;
    const struct geometry *geometry;
    uint64_t signature;     // of the vertex inputs that the geometry is bound for
    stamp units_changed_at; // no unit is trusted from one pass to the next, as textures change
    bool has_bound_textures;
    unsigned active_unit; // the one that was last bound
    struct {
        stamp bound_at;
        const struct texture *texture;
        const struct glsl_type *sampler;
    } units[REMEMBERED_UNITS];
} pass;

static void forget_state(void) {
    pass.changed_at = pass.units_changed_at = tkr__now();
    pass.program = 0;
    pass.knows_pipeline = false;
    pass.geometry = NULL;
}

void tkr__pass_begin(void) {
    if (!tkr__state.caches_gl || tkr__gl_cache.is_disturbed)
        forget_state();
    tkr__gl_cache_begin_pass();
    if (!pass.knows_pipeline) {
        pass.pipeline = (tkr_pipeline){0};
        pass.is_mirrored = false;
    }
    pass.units_changed_at = tkr__now();
    pass.has_bound_textures = false;
}

bool tkr__pass_knows(stamp set_at) {
    return set_at >= pass.changed_at;
}

// ---- Pipeline state

static void set_capability(GLenum capability, bool on) {
    if (on)
        glEnable(capability);
    else
        glDisable(capability);
}

static void set_blend(tkr_blend blend, const tkr_blending *custom) {
    static const struct {
        GLenum source, destination, source_alpha, destination_alpha;
    } factors[] = {
        [TKR_BLEND_ALPHA] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [TKR_BLEND_PREMULTIPLIED] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                                     GL_ONE_MINUS_SRC_ALPHA},
        [TKR_BLEND_ADD] = {GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE},
        [TKR_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE},
    };
    set_capability(GL_BLEND, blend != TKR_BLEND_NONE);
    if (blend == TKR_BLEND_CUSTOM)
        tkr__blending_apply(custom);
    if (blend == TKR_BLEND_NONE || blend == TKR_BLEND_CUSTOM)
        return;
    glBlendEquation(GL_FUNC_ADD);
    glBlendFuncSeparate(factors[blend].source, factors[blend].destination,
                        factors[blend].source_alpha, factors[blend].destination_alpha);
}

static void set_depth(const tkr_pipeline *pipeline) {
    static const GLenum functions[] = {
        [TKR_DEPTH_LESS_OR_EQUAL] = GL_LEQUAL,
        [TKR_DEPTH_OFF] = GL_ALWAYS,
        [TKR_DEPTH_LESS] = GL_LESS,
        [TKR_DEPTH_EQUAL] = GL_EQUAL,
        [TKR_DEPTH_GREATER] = GL_GREATER,
        [TKR_DEPTH_GREATER_OR_EQUAL] = GL_GEQUAL,
        [TKR_DEPTH_ALWAYS] = GL_ALWAYS,
    };
    set_capability(GL_DEPTH_TEST, pipeline->depth_test != TKR_DEPTH_OFF);
    glDepthFunc(functions[pipeline->depth_test]);
    glDepthMask(!pipeline->no_depth_write);
}

static void set_cull(tkr_cull cull, bool is_mirrored) {
    set_capability(GL_CULL_FACE, cull != TKR_CULL_NONE);
    if (cull != TKR_CULL_NONE)
        glCullFace(cull == TKR_CULL_BACK ? GL_BACK : GL_FRONT);
    glFrontFace(is_mirrored ? GL_CW : GL_CCW);
}

// The colour mask, the polygon offset and mode, and the stencil are raw GL's, except while a
// material asks for its own.
static void change_borrowed_state(const tkr_pipeline *from, const tkr_pipeline *to) {
    if (from->no_color_write != to->no_color_write) {
        const GLboolean writes = !to->no_color_write;
        glColorMask(writes, writes, writes, writes);
    }
    if (from->depth_bias != to->depth_bias) {
        set_capability(GL_POLYGON_OFFSET_FILL, to->depth_bias != 0);
        glPolygonOffset(to->depth_bias, to->depth_bias);
    }
    if (from->wireframe != to->wireframe)
        tkr__wireframe_change(to->wireframe);
    if ((from->stencil.test || to->stencil.test) &&
        !tkr__stencils_equal(&from->stencil, &to->stencil))
        tkr__stencil_change(&from->stencil, &to->stencil);
}

bool tkr__pipelines_equal(const tkr_pipeline *a, const tkr_pipeline *b) {
    return a->blend == b->blend && a->depth_test == b->depth_test && a->cull == b->cull &&
           a->no_depth_write == b->no_depth_write && a->no_color_write == b->no_color_write &&
           a->depth_bias == b->depth_bias && a->wireframe == b->wireframe &&
           a->stencil.test == b->stencil.test &&
           (a->stencil.test == TKR_STENCIL_OFF || tkr__stencils_equal(&a->stencil, &b->stencil)) &&
           (a->blend != TKR_BLEND_CUSTOM || tkr__blendings_equal(&a->blending, &b->blending));
}

void tkr__pass_set_pipeline(const tkr_pipeline *pipeline, bool is_mirrored) {
    if (pass.knows_pipeline && pass.is_mirrored == is_mirrored &&
        tkr__pipelines_equal(&pass.pipeline, pipeline))
        return;
    set_blend(pipeline->blend, &pipeline->blending);
    set_depth(pipeline);
    set_cull(pipeline->cull, is_mirrored);
    change_borrowed_state(&pass.pipeline, pipeline);
    pass.knows_pipeline = true;
    pass.pipeline = *pipeline;
    pass.is_mirrored = is_mirrored;
    tkr__stats.state_changes++;
}

// Takes off what would spoil a clear, or a draw of raw GL.
static void reset_masks(void) {
    pass.knows_pipeline = false;
    change_borrowed_state(&pass.pipeline, &(tkr_pipeline){0});
    if (pass.pipeline.no_depth_write)
        glDepthMask(GL_TRUE);
    if (pass.is_mirrored)
        glFrontFace(GL_CCW);
}

void tkr__pass_end(void) {
    const tkr_pipeline *pipeline = &pass.pipeline;
    tkr__gl_cache_end_pass();
    if (pipeline->no_color_write || pipeline->no_depth_write || pipeline->depth_bias != 0 ||
        pipeline->wireframe || pipeline->stencil.test != TKR_STENCIL_OFF || pass.is_mirrored)
        reset_masks();
    if (pass.has_bound_textures) {
        tkr__texture_end_draws();
        glActiveTexture(GL_TEXTURE0);
    }
}

// ---- Bindings

void tkr__pass_use_program(const struct build *build, GLuint program) {
    pass.build = build;
    if (pass.program == program)
        return;
    // Mesa never frees a program that directly follows one with a stage that it lacks.
    if (!pass.has_plain_draws || !build->has_plain_draws)
        glUseProgram(0);
    pass.has_plain_draws = build->has_plain_draws;
    glUseProgram(program);
    pass.program = program;
    tkr__stats.state_changes++;
}

bool tkr__pass_bind_texture(struct texture *texture, const struct glsl_type *sampler,
                            unsigned unit) {
    const bool is_remembered = unit < REMEMBERED_UNITS;
    const bool is_known = is_remembered && pass.units[unit].bound_at >= pass.units_changed_at &&
                          pass.units[unit].sampler == sampler;
    if (is_known && pass.units[unit].texture == texture)
        return true;
    pass.has_bound_textures = true;
    tkr__stats.state_changes++;
    const bool is_ready = is_known && unit == pass.active_unit && !sampler->is_shadow;
    const bool is_bound = is_ready ? tkr__texture_rebind(texture, sampler, unit)
                                   : tkr__texture_bind(texture, sampler, unit);
    pass.active_unit = unit;
    if (is_remembered) {
        pass.units[unit].bound_at = is_bound ? tkr__tick() : 0;
        pass.units[unit].texture = texture;
        pass.units[unit].sampler = sampler;
    }
    return is_bound;
}

void tkr__pass_bind_records(GLuint texture, unsigned unit) {
    if (unit < REMEMBERED_UNITS)
        pass.units[unit].bound_at = 0;
    pass.has_bound_textures = true;
    pass.active_unit = unit;
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindSampler(unit, 0);
}

bool tkr__pass_bind_geometry(struct geometry *geometry, const struct vertex_inputs *inputs) {
    if (pass.geometry == geometry && pass.signature == inputs->signature)
        return true;
    tkr__stats.state_changes++;
    const bool is_bound = tkr__geometry_bind(geometry, inputs);
    pass.geometry = is_bound ? geometry : NULL;
    pass.signature = inputs->signature;
    return is_bound;
}

// ---- Drawing

static bool draws_edges(const struct geometry *geometry) {
    return pass.pipeline.wireframe && tkr__device.is_es && geometry->triangle_count > 0;
}

static void draw_with_stages(const struct geometry *geometry, size_t instances) {
    if (draws_edges(geometry))
        tkr__warning(
            TKR_CODE_UNSUPPORTED,
            "OpenGL ES and WebGL cannot draw a wireframe with %s, which has further stages "
            "or buffers; it is drawn filled",
            pass.build->interface->name);
    tkr__stages_draw(pass.build, geometry, instances);
}

void tkr__pass_draw(const struct geometry *geometry) {
    tkr__stats.draw_calls++;
    tkr__stats.instances += tkr__geometry_instances(geometry);
    tkr__stats.triangles += tkr__geometry_triangles(geometry);
    if (!pass.has_plain_draws || geometry->patch_size)
        draw_with_stages(geometry, tkr__geometry_instances(geometry));
    else if (draws_edges(geometry))
        tkr__geometry_draw_edges(geometry, tkr__geometry_instances(geometry));
    else
        tkr__geometry_draw(geometry);
    if (tkr__geometry_is_callback(geometry))
        forget_state();
}

void tkr__pass_draw_instanced(const struct geometry *geometry, size_t instances) {
    tkr__stats.draw_calls++;
    tkr__stats.instances += instances;
    tkr__stats.triangles += instances * tkr__geometry_triangles(geometry);
    if (!pass.has_plain_draws || geometry->patch_size)
        draw_with_stages(geometry, instances);
    else if (draws_edges(geometry))
        tkr__geometry_draw_edges(geometry, instances);
    else
        tkr__geometry_draw_instanced(geometry, instances);
}
