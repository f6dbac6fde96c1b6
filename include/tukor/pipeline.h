/** @file
 * Pipeline state: the settings for drawing that are not in the shaders, such as blending, the depth
 * test and face culling.
 */
#ifndef TUKOR_PIPELINE_H
#define TUKOR_PIPELINE_H

#include <tukor/api.h>

/** How a fragment's colour is combined with the colour that the pixel already has. */
typedef enum tkr_blend {
    TKR_BLEND_NONE,          ///< Replaces the old colour.
    TKR_BLEND_ALPHA,         ///< Covers the old colour as much as alpha says.
    TKR_BLEND_PREMULTIPLIED, ///< The same, for a colour already multiplied by its alpha.
    TKR_BLEND_ADD,           ///< Adds colour times alpha. Use it for fire and glow.
    TKR_BLEND_MULTIPLY,      ///< Multiplies the colours. Use it for shadows and tinted glass.
    TKR_BLEND_CUSTOM,        ///< Uses the factors and the operation in `blending`.
} tkr_blend;

/** What a colour is multiplied by. The source is the fragment; the destination is the pixel. */
typedef enum tkr_factor {
    TKR_FACTOR_DEFAULT,                     ///< See the fields of tkr_blending.
    TKR_FACTOR_ZERO,                        ///< `GL_ZERO`.
    TKR_FACTOR_ONE,                         ///< `GL_ONE`.
    TKR_FACTOR_SOURCE_COLOR,                ///< `GL_SRC_COLOR`.
    TKR_FACTOR_ONE_MINUS_SOURCE_COLOR,      ///< `GL_ONE_MINUS_SRC_COLOR`.
    TKR_FACTOR_SOURCE_ALPHA,                ///< `GL_SRC_ALPHA`.
    TKR_FACTOR_ONE_MINUS_SOURCE_ALPHA,      ///< `GL_ONE_MINUS_SRC_ALPHA`.
    TKR_FACTOR_DESTINATION_COLOR,           ///< `GL_DST_COLOR`.
    TKR_FACTOR_ONE_MINUS_DESTINATION_COLOR, ///< `GL_ONE_MINUS_DST_COLOR`.
    TKR_FACTOR_DESTINATION_ALPHA,           ///< `GL_DST_ALPHA`.
    TKR_FACTOR_ONE_MINUS_DESTINATION_ALPHA, ///< `GL_ONE_MINUS_DST_ALPHA`.
    TKR_FACTOR_CONSTANT,                    ///< `GL_CONSTANT_COLOR`.
    TKR_FACTOR_ONE_MINUS_CONSTANT,          ///< `GL_ONE_MINUS_CONSTANT_COLOR`.
    TKR_FACTOR_SOURCE_ALPHA_SATURATE,       ///< `GL_SRC_ALPHA_SATURATE`; only for the source.
} tkr_factor;

/** How the source and the destination are combined, after each is multiplied by its factor. */
typedef enum tkr_blend_operation {
    TKR_OPERATION_ADD,              ///< Source plus destination.
    TKR_OPERATION_SUBTRACT,         ///< Source minus destination.
    TKR_OPERATION_REVERSE_SUBTRACT, ///< Destination minus source.
    TKR_OPERATION_MIN,              ///< The smaller one. The factors are not used.
    TKR_OPERATION_MAX,              ///< The larger one. The factors are not used.
} tkr_blend_operation;

/** The formula of TKR_BLEND_CUSTOM. */
typedef struct tkr_blending {
    tkr_factor source;             ///< For the fragment's colour. The default is one.
    tkr_factor destination;        ///< For the pixel's colour. The default is zero.
    tkr_factor source_alpha;       ///< For the fragment's alpha. The default is `source`.
    tkr_factor destination_alpha;  ///< For the pixel's alpha. The default is `destination`.
    tkr_blend_operation operation; ///< For both colour and alpha.
    float constant[4];             ///< The colour of TKR_FACTOR_CONSTANT.
} tkr_blending;

/** How a fragment's depth must compare with the stored one for it to be drawn. */
typedef enum tkr_depth_test {
    TKR_DEPTH_LESS_OR_EQUAL,    ///< Nearer, or just as near.
    TKR_DEPTH_OFF,              ///< No test, and as in OpenGL, no depth is written.
    TKR_DEPTH_LESS,             ///< Nearer.
    TKR_DEPTH_EQUAL,            ///< Just as near.
    TKR_DEPTH_GREATER,          ///< Further.
    TKR_DEPTH_GREATER_OR_EQUAL, ///< Further, or just as far.
    TKR_DEPTH_ALWAYS,           ///< Every fragment passes, and writes its depth.
} tkr_depth_test;

/**
 * Which faces are skipped. The corners of a front face run counter-clockwise. Mirroring an object
 * does not swap its fronts and backs.
 */
typedef enum tkr_cull {
    TKR_CULL_NONE,  ///< Both sides are drawn.
    TKR_CULL_BACK,  ///< Backs are skipped.
    TKR_CULL_FRONT, ///< Fronts are skipped.
} tkr_cull;

/** How `reference` must compare with the pixel's stencil value for a fragment to be drawn. */
typedef enum tkr_stencil_test {
    TKR_STENCIL_OFF,              ///< The material leaves the stencil state to raw OpenGL.
    TKR_STENCIL_ALWAYS,           ///< Every fragment passes. Use it to write stencil values.
    TKR_STENCIL_NEVER,            ///< No fragment passes.
    TKR_STENCIL_EQUAL,            ///< The reference equals the pixel's value.
    TKR_STENCIL_NOT_EQUAL,        ///< The reference differs from it.
    TKR_STENCIL_LESS,             ///< The reference is less.
    TKR_STENCIL_LESS_OR_EQUAL,    ///< The reference is less, or equal.
    TKR_STENCIL_GREATER,          ///< The reference is greater.
    TKR_STENCIL_GREATER_OR_EQUAL, ///< The reference is greater, or equal.
} tkr_stencil_test;

/** What a fragment does to the pixel's stencil value. */
typedef enum tkr_stencil_action {
    TKR_STENCIL_KEEP,           ///< Nothing.
    TKR_STENCIL_REPLACE,        ///< Sets it to the reference.
    TKR_STENCIL_ZERO,           ///< Sets it to 0.
    TKR_STENCIL_INCREMENT,      ///< Adds 1, and stops at 255.
    TKR_STENCIL_DECREMENT,      ///< Subtracts 1, and stops at 0.
    TKR_STENCIL_INCREMENT_WRAP, ///< Adds 1; 255 becomes 0.
    TKR_STENCIL_DECREMENT_WRAP, ///< Subtracts 1; 0 becomes 255.
    TKR_STENCIL_INVERT,         ///< Flips its bits.
} tkr_stencil_action;

/** The stencil state, for both sides of a face. Every clear sets the stencil values to 0. */
typedef struct tkr_stencil {
    tkr_stencil_test test;      ///< The other fields need a test, even if it is TKR_STENCIL_ALWAYS.
    tkr_stencil_action on_pass; ///< If the fragment passes both the stencil and the depth test.
    tkr_stencil_action on_fail; ///< If it fails the stencil test.
    tkr_stencil_action on_depth_fail; ///< If it fails only the depth test.
    uint8_t reference;                ///< The value to compare with, and to write.
    uint8_t read_mask;                ///< The bits that are compared. Zero means all.
    uint8_t write_mask;               ///< The bits that may change. Zero means all.
} tkr_stencil;

/** A material's pipeline state. All zero is the default: opaque, depth-tested, two-sided. */
typedef struct tkr_pipeline {
    tkr_blend blend;           ///< Blended objects are drawn after opaque ones, back to front.
    tkr_depth_test depth_test; ///< Objects with TKR_DEPTH_OFF are drawn in creation order.
    tkr_cull cull;             ///< Face culling.
    bool no_depth_write;       ///< Leaves the depth buffer as it is.
    bool no_color_write;       ///< Leaves the colours as they are.
    float depth_bias;          ///< Polygon offset, as both factor and units; negative is nearer.
    /// Draws only the edges of triangles. OpenGL ES and WebGL then cull no faces.
    bool wireframe;
    tkr_blending blending; ///< Only for TKR_BLEND_CUSTOM.
    tkr_stencil stencil;   ///< Objects with a stencil test are drawn in creation order.
} tkr_pipeline;

#endif
