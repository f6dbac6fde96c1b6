/** @file
 * Lights. A light supplies one element of the struct array `lights`, gathers from every program,
 * and computes these members, of which a shader declares those that it wants:
 *
 *     uniform struct {
 *         vec4 position;      // in the world; if w is 0, xyz is the direction towards the light
 *         vec3 powerDensity;  // colour times strength
 *         vec3 attenuation;   // the light is divided by dot(attenuation, vec3(1, d, d * d))
 *         vec3 spotDirection; // the axis of the beam, of length 1; zero unless it is a spot
 *         vec2 spotCone;      // the cosines of the angles where the beam ends and where it is full
 *     } lights[8];
 *
 * Its scene hands it to every draw. tkr_remove and tkr_add switch it off and on, and tkr_destroy
 * frees its index. A light whose index is past the end of a shader's array has no effect there.
 */
#ifndef TUKOR_LIGHT_H
#define TUKOR_LIGHT_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** Where light comes from. */
typedef enum tkr_light_kind {
    TKR_LIGHT_DIRECTIONAL, ///< From far away, as the sun's does.
    TKR_LIGHT_POINT,       ///< From one place, in all directions.
    TKR_LIGHT_SPOT,        ///< From one place, in a cone.
} tkr_light_kind;

/** A light. Each kind ignores the fields that it has no use for. */
typedef struct tkr_light_desc {
    tkr_light_kind kind; ///< Directional by default.
    vec3s power;         ///< Red, green and blue. 1 shows a facing surface's full colour.
    vec3s position;      ///< Of a point or spot light.
    vec3s direction;     ///< In which the light travels, of any length. Default: straight down.
    vec3s attenuation; ///< Constant, linear and quadratic. Default: (0, 0, 1), the inverse square.
    float outer_angle; ///< From a spot's axis to the edge of its beam. Default: 30 degrees.
    float inner_angle; ///< To where the beam starts to fade. Default: 0.8 of the outer angle.
} tkr_light_desc;

/**
 * Makes a light and adds it to a scene, with the lowest index that no other light of the scene has,
 * nor any `lights[i]` provider that was added to it. With an empty scene handle it is in none, and
 * is counted among such lights: pass it to a draw, or add it to any provider.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL, an unknown kind, a number that is not finite, a negative
 * attenuation, or angles other than 0 <= inner <= outer <= pi.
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
 * Replaces all that tkr_light_new was told. The index and the parent stay.
 *
 * Errors: as tkr_light_new, which leaves the light as it was.
 */
TKR_API bool tkr_light_set_desc_(tkr_site site, tkr_light light, const tkr_light_desc *desc);
#define tkr_light_set_desc(...) tkr_light_set_desc_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the description, as it was set.
 *
 * Errors: none beyond a bad handle, which gives zeros.
 */
TKR_API tkr_light_desc tkr_light_get_desc_(tkr_site site, tkr_light light);
#define tkr_light_get_desc(...) tkr_light_get_desc_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the light as it shines now: in the world, with a direction of length 1 and no default
 * left open. Members set by hand do not change it.
 *
 * Errors: none beyond a bad handle, which gives zeros.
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
 * Mounts the light on an object: its position and direction are then in that object's space. Once
 * the object is destroyed the light has no power, until it gets another parent. An empty handle
 * frees it.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API void tkr_light_set_parent_(tkr_site site, tkr_light light, tkr_object parent);
#define tkr_light_set_parent(...) tkr_light_set_parent_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the `i` of the light's `lights[i]`, which never changes.
 *
 * Errors: none beyond a bad handle, which gives -1.
 */
TKR_API int tkr_light_get_index_(tkr_site site, tkr_light light);
#define tkr_light_get_index(...) tkr_light_get_index_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
