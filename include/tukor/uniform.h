/** @file
 * Setting and reading a provider's values. A setter only stores the value. A draw commits it, which
 * means that it sends the value to the program.
 *
 * You name a member by its path inside the struct, such as "solidColor", "ramp[2]" or
 * "fill[1].fade.steps[1]". The name of an array without an index means its first element. A value
 * with several elements fills the named element and those after it. Every call that takes a name
 * also accepts a tkr_uniform.
 */
#ifndef TUKOR_UNIFORM_H
#define TUKOR_UNIFORM_H

#include <tukor/detail/overloads.h>

TKR_BEGIN_DECLS

/**
 * Looks up a member's name once, so that code that runs very often does not have to. The result
 * works with every provider, and stays valid after reloads.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL.
 * Lifetime: the handle is shared, and lasts until tkr_close.
 */
TKR_API tkr_uniform tkr_uniform_named_(tkr_site site, const char *name);
#define tkr_uniform_named(...) tkr_uniform_named_(TKR_HERE, __VA_ARGS__)

/**
 * Sets a member of any provider to one number, two to four numbers, a cglm array or struct, an
 * array of those, a texture or a buffer: `tkr_set(material, "solidColor", 1, 0, 0)`.
 *
 * Numbers are converted to the declared type if the conversion is exact. If you give too few
 * numbers, the rest come from the default. Put parentheses around a compound literal. A pointer
 * does not compile, because its length is unknown; use tkr_set_floats for it. If the name is
 * unknown, the call returns false, but it keeps the value in case a later program declares that
 * name.
 *
 * Errors: TKR_CODE_WRONG_TYPE, and the old value is kept. If a name is still unknown at the
 * provider's next draw, that draw warns with TKR_CODE_UNKNOWN_UNIFORM or TKR_CODE_WRONG_PROVIDER.
 * If the driver removed the member, the call gives the note TKR_CODE_OPTIMIZED_OUT and returns
 * true.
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
 * Like tkr_set_floats, for any type that is made of numbers. A double can hold every float, int and
 * uint exactly.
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
 * Removes a value that was set, so that draws use the value of the next provider, or the default.
 * The name of an array without an index removes the values of all elements. Returns false for an
 * unknown name.
 *
 * Errors: if the name is unknown and no value was kept for it, the call gives the warnings of
 * tkr_set immediately.
 */
TKR_API bool tkr_unset_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_unset(provider, ...) \
    tkr_unset_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Turns the warnings about unknown names off, or on again, for one provider. Use it for a provider
 * that has values which only some shaders read.
 *
 * Errors: only a bad handle.
 */
TKR_API void tkr_allow_unknown_(tkr_site site, tkr_id provider, bool allow);
#define tkr_allow_unknown(provider, ...) \
    tkr_allow_unknown_(TKR_HERE, (provider).provider_id, __VA_ARGS__)

/**
 * Tells whether the provider has gathered a member of that name.
 *
 * Errors: only a bad handle or a NULL name.
 */
TKR_API bool tkr_has_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_has(provider, ...) tkr_has_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Tells whether a value was set on this provider for a member that it has gathered. For the name of
 * an array without an index, it tells whether any element was set.
 *
 * Errors: only a bad handle or a NULL name.
 */
TKR_API bool tkr_is_set_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_is_set(provider, ...) \
    tkr_is_set_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Reads `count` numbers of a member. In an array, it continues into the next elements. It reads the
 * value that was set on this provider. If none was set, it reads the value that the provider
 * computes, or else the default. After a failure, all the numbers are zero.
 *
 * Errors: TKR_CODE_WRONG_TYPE if the member has fewer numbers, or is a sampler. For an unknown
 * name, the call gives the warnings of tkr_set immediately.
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
 * Like tkr_get_doubles, for a member of an int or bool type.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API bool tkr_get_ints_(tkr_site site, tkr_id provider, tkr_member name, int32_t *values,
                           size_t count);
#define tkr_get_ints(provider, name, ...) \
    tkr_get_ints_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(name), __VA_ARGS__)

/**
 * Like tkr_get_doubles, for a member of a uint type.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API bool tkr_get_uints_(tkr_site site, tkr_id provider, tkr_member name, uint32_t *values,
                            size_t count);
#define tkr_get_uints(provider, name, ...) \
    tkr_get_uints_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(name), __VA_ARGS__)

/**
 * Reads `count` elements of an array of samplers. One that is not set gives an empty handle.
 *
 * Errors: as tkr_get_texture; TKR_CODE_WRONG_TYPE if the array is too short.
 */
TKR_API bool tkr_get_textures_(tkr_site site, tkr_id provider, tkr_member name, tkr_texture *values,
                               size_t count);
#define tkr_get_textures(provider, name, ...) \
    tkr_get_textures_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(name), __VA_ARGS__)

/**
 * Returns a float, which is chosen as in tkr_get_doubles.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API float tkr_get_float_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_float(provider, ...) \
    tkr_get_float_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns an int, which is chosen as in tkr_get_doubles.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API int32_t tkr_get_int_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_int(provider, ...) \
    tkr_get_int_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns a uint, which is chosen as in tkr_get_doubles.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API uint32_t tkr_get_uint_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_uint(provider, ...) \
    tkr_get_uint_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns a bool, which is chosen as in tkr_get_doubles.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API bool tkr_get_bool_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_bool(provider, ...) \
    tkr_get_bool_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns a vec2, which is chosen as in tkr_get_doubles. A float vector of another size is padded
 * or shortened to fit.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API vec2s tkr_get_vec2_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_vec2(provider, ...) \
    tkr_get_vec2_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns a vec3, which is chosen as in tkr_get_doubles. A float vector of another size is padded
 * or shortened to fit.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API vec3s tkr_get_vec3_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_vec3(provider, ...) \
    tkr_get_vec3_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns a vec4, which is chosen as in tkr_get_doubles. A float vector of another size is padded
 * or shortened to fit.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API vec4s tkr_get_vec4_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_vec4(provider, ...) \
    tkr_get_vec4_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns a mat3, in the same way as tkr_get_mat4.
 *
 * Errors: as tkr_get_doubles; TKR_CODE_WRONG_TYPE for any other type.
 */
TKR_API mat3s tkr_get_mat3_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_mat3(provider, ...) \
    tkr_get_mat3_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Returns a mat4, which is chosen as in tkr_get_doubles. The matrix is in cglm's convention, even
 * if the shader multiplies `v * M`.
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
 * Errors: TKR_CODE_WRONG_TYPE for any other type. For an unknown name, the call warns immediately.
 */
TKR_API tkr_texture tkr_get_texture_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_texture(provider, ...) \
    tkr_get_texture_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

TKR_END_DECLS

#endif
