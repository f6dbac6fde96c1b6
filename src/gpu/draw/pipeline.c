// Checks pipeline state, and gives its rarer parts to GL.
#include "gpu/draw/pipeline.h"

#include "base/array.h"
#include "gpu/device/gl_state.h"

#include <math.h>

// ---- Comparing and checking

bool tkr__blendings_equal(const tkr_blending *a, const tkr_blending *b) {
    for (size_t i = 0; i < COUNT_OF(a->constant); i++)
        if (a->constant[i] != b->constant[i])
            return false;
    return a->source == b->source && a->destination == b->destination &&
           a->source_alpha == b->source_alpha && a->destination_alpha == b->destination_alpha &&
           a->operation == b->operation;
}

bool tkr__stencils_equal(const tkr_stencil *a, const tkr_stencil *b) {
    return a->test == b->test && a->on_pass == b->on_pass && a->on_fail == b->on_fail &&
           a->on_depth_fail == b->on_depth_fail && a->reference == b->reference &&
           a->read_mask == b->read_mask && a->write_mask == b->write_mask;
}

static const char *blending_fault(const tkr_blending *blending, tkr_blend blend) {
    const unsigned saturate = TKR_FACTOR_SOURCE_ALPHA_SATURATE;
    const float *constant = blending->constant;
    if ((unsigned)blending->source > saturate || (unsigned)blending->source_alpha > saturate)
        return "a source factor is no tkr_factor";
    if ((unsigned)blending->destination >= saturate ||
        (unsigned)blending->destination_alpha >= saturate)
        return "a destination factor is no tkr_factor, or is one that only the source can have";
    if ((unsigned)blending->operation > TKR_OPERATION_MAX)
        return "blending.operation is no tkr_blend_operation";
    if (!isfinite(constant[0] + constant[1] + constant[2] + constant[3]))
        return "blending.constant is not finite";
    if (blend != TKR_BLEND_CUSTOM && !tkr__blendings_equal(blending, &(tkr_blending){0}))
        return "blending is used only by the custom blend; set blend to that, or leave blending "
               "out";
    return NULL;
}

static const char *stencil_fault(const tkr_stencil *stencil) {
    const unsigned last = TKR_STENCIL_INVERT;
    if ((unsigned)stencil->test > TKR_STENCIL_GREATER_OR_EQUAL)
        return "stencil.test is no tkr_stencil_test";
    if ((unsigned)stencil->on_pass > last || (unsigned)stencil->on_fail > last ||
        (unsigned)stencil->on_depth_fail > last)
        return "an action of the stencil is no tkr_stencil_action";
    if (stencil->test == TKR_STENCIL_OFF && !tkr__stencils_equal(stencil, &(tkr_stencil){0}))
        return "the stencil does nothing while its test is off; to write only, set the test to "
               "always";
    return NULL;
}

const char *tkr__pipeline_fault(const tkr_pipeline *pipeline) {
    if ((unsigned)pipeline->blend > TKR_BLEND_CUSTOM)
        return "blend is no tkr_blend";
    if ((unsigned)pipeline->depth_test > TKR_DEPTH_ALWAYS)
        return "depth_test is no tkr_depth_test";
    if ((unsigned)pipeline->cull > TKR_CULL_FRONT)
        return "cull is no tkr_cull";
    if (!isfinite(pipeline->depth_bias))
        return "depth_bias is not finite";
    const char *fault = blending_fault(&pipeline->blending, pipeline->blend);
    return fault ? fault : stencil_fault(&pipeline->stencil);
}

// ---- Blending

static GLenum factor_or(tkr_factor factor, GLenum by_default) {
    static const GLenum codes[] = {
        [TKR_FACTOR_ZERO] = GL_ZERO,
        [TKR_FACTOR_ONE] = GL_ONE,
        [TKR_FACTOR_SOURCE_COLOR] = GL_SRC_COLOR,
        [TKR_FACTOR_ONE_MINUS_SOURCE_COLOR] = GL_ONE_MINUS_SRC_COLOR,
        [TKR_FACTOR_SOURCE_ALPHA] = GL_SRC_ALPHA,
        [TKR_FACTOR_ONE_MINUS_SOURCE_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
        [TKR_FACTOR_DESTINATION_COLOR] = GL_DST_COLOR,
        [TKR_FACTOR_ONE_MINUS_DESTINATION_COLOR] = GL_ONE_MINUS_DST_COLOR,
        [TKR_FACTOR_DESTINATION_ALPHA] = GL_DST_ALPHA,
        [TKR_FACTOR_ONE_MINUS_DESTINATION_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
        [TKR_FACTOR_CONSTANT] = GL_CONSTANT_COLOR,
        [TKR_FACTOR_ONE_MINUS_CONSTANT] = GL_ONE_MINUS_CONSTANT_COLOR,
        [TKR_FACTOR_SOURCE_ALPHA_SATURATE] = GL_SRC_ALPHA_SATURATE,
    };
    return factor == TKR_FACTOR_DEFAULT ? by_default : codes[factor];
}

void tkr__blending_apply(const tkr_blending *blending) {
    static const GLenum operations[] = {
        [TKR_OPERATION_ADD] = GL_FUNC_ADD,
        [TKR_OPERATION_SUBTRACT] = GL_FUNC_SUBTRACT,
        [TKR_OPERATION_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT,
        [TKR_OPERATION_MIN] = GL_MIN,
        [TKR_OPERATION_MAX] = GL_MAX,
    };
    const GLenum source = factor_or(blending->source, GL_ONE);
    const GLenum destination = factor_or(blending->destination, GL_ZERO);
    const float *constant = blending->constant;
    glBlendEquation(operations[blending->operation]);
    glBlendFuncSeparate(source, destination, factor_or(blending->source_alpha, source),
                        factor_or(blending->destination_alpha, destination));
    glBlendColor(constant[0], constant[1], constant[2], constant[3]);
}

// ---- The stencil

// The state of one side of the faces, in GL's terms.
struct stencil_side {
    GLenum test, on_fail, on_depth_fail, on_pass;
    GLint reference;
    GLuint read_mask, write_mask;
};

// What raw GL had set before a material asked for its own.
static struct {
    bool had_stencil;
    struct stencil_side front, back;
} borrowed;

static void set_side(GLenum face, const struct stencil_side *side) {
    glStencilFuncSeparate(face, side->test, side->reference, side->read_mask);
    glStencilOpSeparate(face, side->on_fail, side->on_depth_fail, side->on_pass);
    glStencilMaskSeparate(face, side->write_mask);
}

static GLuint ask(bool is_back, GLenum front, GLenum back) {
    return (GLuint)tkr__gl_recall_integer(is_back ? back : front);
}

static struct stencil_side get_side(bool is_back) {
    return (struct stencil_side){
        ask(is_back, GL_STENCIL_FUNC, GL_STENCIL_BACK_FUNC),
        ask(is_back, GL_STENCIL_FAIL, GL_STENCIL_BACK_FAIL),
        ask(is_back, GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_FAIL),
        ask(is_back, GL_STENCIL_PASS_DEPTH_PASS, GL_STENCIL_BACK_PASS_DEPTH_PASS),
        (GLint)ask(is_back, GL_STENCIL_REF, GL_STENCIL_BACK_REF),
        ask(is_back, GL_STENCIL_VALUE_MASK, GL_STENCIL_BACK_VALUE_MASK),
        ask(is_back, GL_STENCIL_WRITEMASK, GL_STENCIL_BACK_WRITEMASK),
    };
}

static struct stencil_side side_of(const tkr_stencil *stencil) {
    static const GLenum tests[] = {
        [TKR_STENCIL_ALWAYS] = GL_ALWAYS,   [TKR_STENCIL_NEVER] = GL_NEVER,
        [TKR_STENCIL_EQUAL] = GL_EQUAL,     [TKR_STENCIL_NOT_EQUAL] = GL_NOTEQUAL,
        [TKR_STENCIL_LESS] = GL_LESS,       [TKR_STENCIL_LESS_OR_EQUAL] = GL_LEQUAL,
        [TKR_STENCIL_GREATER] = GL_GREATER, [TKR_STENCIL_GREATER_OR_EQUAL] = GL_GEQUAL,
    };
    static const GLenum actions[] = {
        [TKR_STENCIL_KEEP] = GL_KEEP,
        [TKR_STENCIL_REPLACE] = GL_REPLACE,
        [TKR_STENCIL_ZERO] = GL_ZERO,
        [TKR_STENCIL_INCREMENT] = GL_INCR,
        [TKR_STENCIL_DECREMENT] = GL_DECR,
        [TKR_STENCIL_INCREMENT_WRAP] = GL_INCR_WRAP,
        [TKR_STENCIL_DECREMENT_WRAP] = GL_DECR_WRAP,
        [TKR_STENCIL_INVERT] = GL_INVERT,
    };
    return (struct stencil_side){
        tests[stencil->test],
        actions[stencil->on_fail],
        actions[stencil->on_depth_fail],
        actions[stencil->on_pass],
        stencil->reference,
        stencil->read_mask ? stencil->read_mask : UINT8_MAX,
        stencil->write_mask ? stencil->write_mask : UINT8_MAX,
    };
}

void tkr__stencil_change(const tkr_stencil *from, const tkr_stencil *to) {
    if (from->test == TKR_STENCIL_OFF) {
        borrowed.had_stencil = tkr__gl_switch(GL_STENCIL_TEST, true);
        borrowed.front = get_side(false);
        borrowed.back = get_side(true);
    }
    if (to->test == TKR_STENCIL_OFF) {
        tkr__gl_switch(GL_STENCIL_TEST, borrowed.had_stencil);
        set_side(GL_FRONT, &borrowed.front);
        set_side(GL_BACK, &borrowed.back);
    } else {
        const struct stencil_side side = side_of(to);
        set_side(GL_FRONT_AND_BACK, &side);
    }
}

// ---- Wireframe

// ES has no polygon mode, so there the geometry draws its edges as lines.
void tkr__wireframe_change(bool is_on) {
#ifdef GL_POLYGON_MODE
    static GLint raw_mode[2];
    if (tkr__device.is_es)
        return;
    if (is_on)
        tkr__gl_recall(GL_POLYGON_MODE, raw_mode, 2);
    glPolygonMode(GL_FRONT_AND_BACK, is_on ? GL_LINE : (GLenum)raw_mode[0]);
    tkr__gl_switch(GL_POLYGON_OFFSET_LINE, is_on);
#else
    (void)is_on;
#endif
}
