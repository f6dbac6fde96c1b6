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
} tkr_blend;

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

/** A material's pipeline state. All zero is the default: opaque, depth-tested, two-sided. */
typedef struct tkr_pipeline {
    tkr_blend blend;           ///< Blended objects are drawn after opaque ones, back to front.
    tkr_depth_test depth_test; ///< Objects with TKR_DEPTH_OFF are drawn in creation order.
    tkr_cull cull;             ///< Face culling.
    bool no_depth_write;       ///< Leaves the depth buffer as it is.
    bool no_color_write;       ///< Leaves the colours as they are.
    float depth_bias;          ///< Polygon offset, as both factor and units; negative is nearer.
} tkr_pipeline;

#endif
