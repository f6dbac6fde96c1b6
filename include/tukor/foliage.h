/** @file
 * Foliage: a material for trees and grass that sway in the wind, each in a shade of its own.
 *
 * Shade and sway come from where an object stands, so plants need no values of their own, and are
 * instanced and culled like any other object. A plant's root is at its model's y = 0.
 */
#ifndef TUKOR_FOLIAGE_H
#define TUKOR_FOLIAGE_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** A foliage material to make. Lengths are in model units. */
typedef struct tkr_foliage_desc {
    vec3s color;           ///< Zero means white.
    tkr_texture texture;   ///< Multiplies the colour, and cuts holes where alpha is below a half.
    bool vertex_colors;    ///< `vertexColor` multiplies the colour.
    float color_variation; ///< How far a plant's colour may stray, as a share of it, from 0 to 1.
    float height;          ///< Of the plant's top. Zero means 1.
    float sway;            ///< How far the strongest wind bends the top. Zero stands still.
    /// A fragment shader of your own, in place of the stock lighting. It can read the `vec3`s
    /// `worldPosition`, `worldNormal` and `plantColor`, and with a texture, `vec2 texCoord`.
    const char *fragment_path;
} tkr_foliage_desc;

/**
 * Makes a two-sided material that is lit by the draw's lights and shadow. Its member `wind` is a
 * direction in the world, of a length from 0 for calm to 1; it starts as (1, 0, 0).
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL or a number out of range; those of tkr_program_new.
 */
TKR_API tkr_material tkr_foliage_new_(tkr_site site, const tkr_foliage_desc *desc);
#define tkr_foliage_new(...) tkr_foliage_new_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
