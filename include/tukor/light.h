/** @file
 * Lights. A light supplies one element of `lights`, which is an array of structs, and it gathers
 * from every program. It computes the members below. A shader declares only the members that it
 * needs:
 *
 *     uniform struct {
 *         vec4 position;      // in the world; if w is 0, xyz is the direction towards the light
 *         vec3 powerDensity;  // colour times strength
 *         vec3 attenuation;   // the light is divided by dot(attenuation, vec3(1, d, d * d))
 *         vec3 spotDirection; // the axis of the beam, of length 1; zero unless it is a spot
 *         vec2 spotCone;      // the cosines of the angles where the beam ends and where it is full
 *         float inverseRange; // 1 / range, or 0 if the light has no range
 *     } lights[8];
 *
 * A light that is in a scene supplies its values to every draw of that scene. tkr_remove switches
 * it off, and tkr_add switches it on again. A destroyed light leaves every parent at once, no
 * longer costs anything, and frees its index. If a light's index is past the end of a shader's
 * array, the light has no effect on that shader.
 */
#ifndef TUKOR_LIGHT_H
#define TUKOR_LIGHT_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** Where light comes from. */
typedef enum tkr_light_kind {
    TKR_LIGHT_DIRECTIONAL, ///< From far away, like sunlight.
    TKR_LIGHT_POINT,       ///< From one place, in all directions.
    TKR_LIGHT_SPOT,        ///< From one place, in a cone.
} tkr_light_kind;

/** Describes a light. Each kind of light ignores the fields that it does not need. */
typedef struct tkr_light_desc {
    tkr_light_kind kind; ///< Directional by default.
    vec3s power;         ///< Red, green and blue. 1 shows a facing surface's full colour.
    vec3s position;      ///< The position of a point or spot light.
    vec3s direction;     ///< The way the light travels, of any length. Default: straight down.
    vec3s attenuation; ///< Constant, linear and quadratic. Default: (0, 0, 1), the inverse square.
    float outer_angle; ///< The angle from a spot's axis to the beam's edge. Default: 30 degrees.
    float inner_angle; ///< Where the beam starts to fade. Default: 0.8 of the outer angle.
    float range; ///< The distance at which a point or spot light has faded out. Default: none.
} tkr_light_desc;

/**
 * Makes a light and adds it to a scene. The light gets the lowest index that is free in that scene.
 * An index is taken if another light of the scene has it, or if a `lights[i]` provider with that
 * index was added to the scene.
 *
 * If the scene handle is empty, the light is in no scene, and it gets the lowest index that no
 * other such light has. You can then pass it to a draw, or add it to any provider.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL, an unknown kind, a number that is not finite, a negative
 * attenuation or range, or angles other than 0 <= inner <= outer <= pi.
 * Lifetime: it is destroyed with the scene that it was made in.
 */
TKR_API tkr_light tkr_light_new_(tkr_site site, tkr_scene scene, const tkr_light_desc *desc);
#define tkr_light_new(...) tkr_light_new_(TKR_HERE, __VA_ARGS__)

/**
 * Makes a light that travels in `direction` and never fades.
 *
 * Errors: as tkr_light_new.
 */
TKR_API tkr_light tkr_light_directional_(tkr_site site, tkr_scene scene, vec3s direction,
                                         vec3s power);
#define tkr_light_directional(...) tkr_light_directional_(TKR_HERE, __VA_ARGS__)

/**
 * Makes a light that has `power` at a distance of 1, and fades with the square of the distance.
 *
 * Errors: as tkr_light_new.
 */
TKR_API tkr_light tkr_light_point_(tkr_site site, tkr_scene scene, vec3s position, vec3s power);
#define tkr_light_point(...) tkr_light_point_(TKR_HERE, __VA_ARGS__)

/**
 * Makes a point light that shines only within `angle` of `direction`.
 *
 * Errors: as tkr_light_new.
 */
TKR_API tkr_light tkr_light_spot_(tkr_site site, tkr_scene scene, vec3s position, vec3s direction,
                                  float angle, vec3s power);
#define tkr_light_spot(...) tkr_light_spot_(TKR_HERE, __VA_ARGS__)

/**
 * Replaces the light's whole description. The light keeps its index and its parent.
 *
 * Errors: as tkr_light_new. After an error, the light is unchanged.
 */
TKR_API bool tkr_light_set_desc_(tkr_site site, tkr_light light, const tkr_light_desc *desc);
#define tkr_light_set_desc(...) tkr_light_set_desc_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the description, as it was set.
 *
 * Errors: only a bad handle. The result is then all zero.
 */
TKR_API tkr_light_desc tkr_light_get_desc_(tkr_site site, tkr_light light);
#define tkr_light_get_desc(...) tkr_light_get_desc_(TKR_HERE, __VA_ARGS__)

/**
 * Returns a description of the light as it is now. The position and the direction are in world
 * space, the direction has length 1, and all defaults are filled in. Members that you have set with
 * tkr_set do not change the result.
 *
 * Errors: only a bad handle. The result is then all zero.
 */
TKR_API tkr_light_desc tkr_light_get_world_desc_(tkr_site site, tkr_light light);
#define tkr_light_get_world_desc(...) tkr_light_get_world_desc_(TKR_HERE, __VA_ARGS__)

/**
 * Moves a point or spot light.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if it is not finite.
 */
TKR_API void tkr_light_set_position_(tkr_site site, tkr_light light, vec3s position);
#define tkr_light_set_position(...) tkr_light_set_position_(TKR_HERE, __VA_ARGS__)

/**
 * Aims a directional or spot light.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if it is not finite.
 */
TKR_API void tkr_light_set_direction_(tkr_site site, tkr_light light, vec3s direction);
#define tkr_light_set_direction(...) tkr_light_set_direction_(TKR_HERE, __VA_ARGS__)

/**
 * Sets the colour and the strength.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if it is not finite.
 */
TKR_API void tkr_light_set_power_(tkr_site site, tkr_light light, vec3s power);
#define tkr_light_set_power(...) tkr_light_set_power_(TKR_HERE, __VA_ARGS__)

/**
 * Attaches the light to an object. The light's position and direction are then relative to that
 * object. If the object is destroyed, the light has no power until it gets another parent. Pass an
 * empty handle to detach the light.
 *
 * Errors: only a bad handle.
 */
TKR_API void tkr_light_set_parent_(tkr_site site, tkr_light light, tkr_object parent);
#define tkr_light_set_parent(...) tkr_light_set_parent_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the object that the light is attached to, or an empty handle.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_object tkr_light_get_parent_(tkr_site site, tkr_light light);
#define tkr_light_get_parent(...) tkr_light_get_parent_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the `i` of the light's `lights[i]`, which never changes.
 *
 * Errors: only a bad handle. The result is then -1.
 */
TKR_API int tkr_light_get_index_(tkr_site site, tkr_light light);
#define tkr_light_get_index(...) tkr_light_get_index_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
