/** @file
 * Foliage: a material for trees and grass that sway in the wind. Each plant has its own shade of
 * colour.
 *
 * The shade and the sway are computed from the object's position. So plants need no values of their
 * own, and they are instanced and culled like any other object. The root of a plant must be at y =
 * 0 in its model.
 */
#ifndef TUKOR_FOLIAGE_H
#define TUKOR_FOLIAGE_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** Describes a foliage material. Lengths are in model units. */
typedef struct tkr_foliage_desc {
    vec3s color;           ///< Zero means white.
    tkr_texture texture;   ///< Multiplies the colour, and cuts holes where alpha is below a half.
    bool vertex_colors;    ///< `vertexColor` multiplies the colour.
    float color_variation; ///< How much a plant's colour may differ, as a fraction from 0 to 1.
    float height;          ///< The height of the plant's top. Zero means 1.
    float sway;            ///< How far the strongest wind bends the top. Zero means no sway.
    /// A fragment shader of your own, which replaces the stock lighting. It can read the `vec3`
    /// inputs `worldPosition`, `worldNormal` and `plantColor`. If there is a texture, it can also
    /// read `vec2 texCoord`.
    const char *fragment_path;
} tkr_foliage_desc;

/**
 * Makes a two-sided material that uses the lights and the shadow of the draw. Its member `wind` is
 * a direction in the world. The length of `wind` goes from 0 for no wind to 1 for the strongest
 * wind. Its initial value is (1, 0, 0).
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL or a number out of range; those of tkr_program_new.
 */
TKR_API tkr_material tkr_foliage_new_(tkr_site site, const tkr_foliage_desc *desc);
#define tkr_foliage_new(...) tkr_foliage_new_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
