/** @file
 * Setting and reading a provider's values. A setter only stores; a draw commits.
 *
 * A member is named by its path below the struct name: "solidColor", "ramp[2]",
 * "fill[1].fade.steps[1]". An array's name alone means its first element, and a value with
 * several elements runs on from the one named. Wherever a call takes a name, it also takes a
 * tkr_uniform.
 */
#ifndef TUKOR_UNIFORM_H
#define TUKOR_UNIFORM_H

#include <tukor/detail/overloads.h>

TKR_BEGIN_DECLS

/**
 * Resolves a member's name once, for hot loops. The result works with every provider, and
 * follows reloads.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL.
 * Lifetime: the handle is shared, and lasts until tkr_close.
 */
TKR_API tkr_uniform tkr_uniform_named_(tkr_site site, const char *name);
#define tkr_uniform_named(...) tkr_uniform_named_(TKR_HERE, __VA_ARGS__)

/**
 * Sets a member of any provider to one number, two to four numbers, a cglm array or struct, an
 * array of those, or a texture: `tkr_set(material, "solidColor", 1, 0, 0)`.
 *
 * Numbers convert to the declared type where that is exact, and too few are padded from the
 * default. A compound literal needs parentheses around it. A pointer has no length and does not
 * compile; use tkr_set_floats. An unknown name gives false, but the value is kept for a program
 * that may yet bring it.
 *
 * Errors: TKR_CODE_WRONG_TYPE, which keeps the old value. A name still unknown at the provider's
 * next draw warns of TKR_CODE_UNKNOWN_UNIFORM or TKR_CODE_WRONG_PROVIDER. Notes
 * TKR_CODE_OPTIMIZED_OUT, and gives true, for a member that the driver removed.
 */
#define tkr_set(provider, name, ...) \
    TKR_SET_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(name), __VA_ARGS__)

/**
 * Sets a member of any float type, or an array of them, from `float_count` floats. Matrices go
 * column by column.
 *
 * Errors: as tkr_set; TKR_CODE_BAD_ARGUMENT for no values.
 */
TKR_API bool tkr_set_floats_(tkr_site site, tkr_id provider, tkr_member name, const float *values,
                             size_t float_count);
#define tkr_set_floats(provider, name, ...) \
    tkr_set_floats_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(name), __VA_ARGS__)

/**
 * Like tkr_set_floats, for int and bool types.
 *
 * Errors: as tkr_set_floats.
 */
TKR_API bool tkr_set_ints_(tkr_site site, tkr_id provider, tkr_member name, const int32_t *values,
                           size_t count);
#define tkr_set_ints(provider, name, ...) \
    tkr_set_ints_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(name), __VA_ARGS__)

/**
 * Like tkr_set_floats, for uint types.
 *
 * Errors: as tkr_set_floats.
 */
TKR_API bool tkr_set_uints_(tkr_site site, tkr_id provider, tkr_member name, const uint32_t *values,
                            size_t count);
#define tkr_set_uints(provider, name, ...) \
    tkr_set_uints_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(name), __VA_ARGS__)

/**
 * Like tkr_set_floats, for any type made of numbers: a double holds each of them exactly.
 *
 * Errors: as tkr_set_floats.
 */
TKR_API bool tkr_set_doubles_(tkr_site site, tkr_id provider, tkr_member name, const double *values,
                              size_t count);
#define tkr_set_doubles(provider, name, ...) \
    tkr_set_doubles_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(name), __VA_ARGS__)

/**
 * Sets elements of an array of samplers.
 *
 * Errors: as tkr_set_floats.
 */
TKR_API bool tkr_set_textures_(tkr_site site, tkr_id provider, tkr_member name,
                               const tkr_texture *textures, size_t count);
#define tkr_set_textures(provider, name, ...) \
    tkr_set_textures_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(name), __VA_ARGS__)

/**
 * Withdraws a value, so that the next provider in line or the default applies again. An array's
 * name alone withdraws every element. Gives false for an unknown name.
 *
 * Errors: warns like tkr_set, but at once, if the name is unknown and no value was kept for it.
 */
TKR_API bool tkr_unset_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_unset(provider, ...) \
    tkr_unset_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Stops, or resumes, warnings about unknown names on one provider: for a provider that offers
 * values which a shader may or may not want.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API void tkr_allow_unknown_(tkr_site site, tkr_id provider, bool allow);
#define tkr_allow_unknown(provider, ...) \
    tkr_allow_unknown_(TKR_HERE, (provider).provider_id, __VA_ARGS__)

/**
 * Tells whether the provider has gathered a member of that name.
 *
 * Errors: none beyond a bad handle or a NULL name.
 */
TKR_API bool tkr_has_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_has(provider, ...) tkr_has_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Tells whether this provider holds a value that was set for a gathered member: for an array's
 * name alone, for any element.
 *
 * Errors: none beyond a bad handle or a NULL name.
 */
TKR_API bool tkr_is_set_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_is_set(provider, ...) \
    tkr_is_set_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Reads `count` numbers, running on through an array: the value that was set on this provider,
 * else the one that it computes, else the default. On failure they are all zero.
 *
 * Errors: TKR_CODE_WRONG_TYPE if the member has fewer numbers, or is a sampler. Warns like
 * tkr_set, but at once, of an unknown name.
 */
TKR_API bool tkr_get_doubles_(tkr_site site, tkr_id provider, tkr_member name, double *values,
                              size_t count);
#define tkr_get_doubles(provider, name, ...) \
    tkr_get_doubles_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(name), __VA_ARGS__)

/**
 * Like tkr_get_doubles, for a member of a float type.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API bool tkr_get_floats_(tkr_site site, tkr_id provider, tkr_member name, float *values,
                             size_t count);
#define tkr_get_floats(provider, name, ...) \
    tkr_get_floats_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(name), __VA_ARGS__)

/**
 * Returns a float, found as by tkr_get_doubles.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API float tkr_get_float_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_float(provider, ...) \
    tkr_get_float_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns an int, found as by tkr_get_doubles.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API int32_t tkr_get_int_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_int(provider, ...) \
    tkr_get_int_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns a uint, found as by tkr_get_doubles.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API uint32_t tkr_get_uint_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_uint(provider, ...) \
    tkr_get_uint_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns a bool, found as by tkr_get_doubles.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API bool tkr_get_bool_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_bool(provider, ...) \
    tkr_get_bool_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns a vec2, found as by tkr_get_doubles. Any float vector is padded or cut to fit.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API vec2s tkr_get_vec2_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_vec2(provider, ...) \
    tkr_get_vec2_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns a vec3, found as by tkr_get_doubles. Any float vector is padded or cut to fit.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API vec3s tkr_get_vec3_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_vec3(provider, ...) \
    tkr_get_vec3_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns a vec4, found as by tkr_get_doubles. Any float vector is padded or cut to fit.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API vec4s tkr_get_vec4_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_vec4(provider, ...) \
    tkr_get_vec4_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns a mat4, found as by tkr_get_doubles, in cglm's convention whatever the shader's is.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
static inline mat4s tkr_get_mat4_(tkr_site site, tkr_id provider, tkr_member name) {
    mat4s matrix;
    tkr_get_mat4_into_(site, provider, name, matrix.raw);
    return matrix;
}
#define tkr_get_mat4(provider, ...) \
    tkr_get_mat4_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns the texture that was set for a sampler, or an empty handle.
 *
 * Errors: TKR_CODE_WRONG_TYPE for any other type. Warns at once of an unknown name.
 */
TKR_API tkr_texture tkr_get_texture_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_texture(provider, ...) \
    tkr_get_texture_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

TKR_END_DECLS

#endif
