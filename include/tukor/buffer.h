/** @file
 * Buffers: memory on the graphics card that shaders read and write, and compute shaders.
 *
 * You give a buffer to a shader by name, like any other value: `tkr_set(material, "Palette",
 * buffer)`. The name is that of a storage block, or the one after `#pragma tukor capture`. A
 * buffer can also feed a geometry's attributes, so what one shader writes, another can draw. Each
 * draw and each dispatch sees all that the earlier ones wrote.
 */
#ifndef TUKOR_BUFFER_H
#define TUKOR_BUFFER_H

#include <tukor/geometry.h>
#include <tukor/reflect.h>
#include <tukor/uniform.h>

TKR_BEGIN_DECLS

/** Where the values of one attribute lie in a buffer. */
typedef struct tkr_buffer_attribute {
    const char *name;        ///< The name of the shader's `in` variable.
    int components;          ///< Numbers in a value: 1 to 4, or up to 16 for a matrix, by columns.
    size_t offset;           ///< Bytes before the first value.
    size_t stride;           ///< Bytes from one value to the next; zero if they are packed.
    tkr_attribute_type type; ///< Float by default.
    bool per_instance;       ///< There is a value for each instance, and not for each vertex.
} tkr_buffer_attribute;

/** A variable that a program keeps in a buffer: part of a storage block, or a captured output. */
typedef struct tkr_buffer_variable_info {
    const char *buffer_name; ///< The name of its block or capture in the shader.
    const char *name;        ///< As the driver gives it: "colors", "particles[0].position".
    tkr_type type;           ///< The type of one element. Its name is "?" if GLSL 3.30 lacks it.
    size_t length;           ///< 1 if it is not an array; 0 if the buffer's size decides.
    size_t offset;           ///< Bytes before its first value.
    /// Bytes to the same variable of the next vertex, or in the next element of the outermost
    /// array. It is 0 if there is no next one.
    size_t stride;
} tkr_buffer_variable_info;

/**
 * Makes a buffer of `size` bytes, and copies `data` into it. If `data` is NULL, it holds zeros.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `size` is zero; TKR_CODE_LIMIT past 1 GiB.
 */
TKR_API tkr_buffer tkr_buffer_new_(tkr_site site, size_t size, const void *data);
#define tkr_buffer_new(...) tkr_buffer_new_(TKR_HERE, __VA_ARGS__)

/**
 * Replaces `size` bytes of a buffer, starting at byte `offset`.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the range goes past the end, or `data` is NULL.
 */
TKR_API bool tkr_buffer_write_(tkr_site site, tkr_buffer buffer, size_t offset, size_t size,
                               const void *data);
#define tkr_buffer_write(...) tkr_buffer_write_(TKR_HERE, __VA_ARGS__)

/**
 * Copies `size` bytes of a buffer into `data`, starting at byte `offset`. It waits for the graphics
 * card, so it is slow.
 *
 * Errors: as tkr_buffer_write.
 */
TKR_API bool tkr_buffer_read_(tkr_site site, tkr_buffer buffer, size_t offset, size_t size,
                              void *data);
#define tkr_buffer_read(...) tkr_buffer_read_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the size of a buffer in bytes.
 *
 * Errors: only a bad handle. The result is then 0.
 */
TKR_API size_t tkr_buffer_get_size_(tkr_site site, tkr_buffer buffer);
#define tkr_buffer_get_size(...) tkr_buffer_get_size_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the buffer that was set for a storage block or a capture, or an empty handle.
 *
 * Errors: TKR_CODE_WRONG_TYPE for any other type. For an unknown name, the call warns immediately.
 */
TKR_API tkr_buffer tkr_get_buffer_(tkr_site site, tkr_id provider, tkr_member name);
#define tkr_get_buffer(provider, ...) \
    tkr_get_buffer_(TKR_HERE, (provider).provider_id, TKR_MEMBER_(__VA_ARGS__))

/**
 * Makes a geometry read one attribute from a buffer. It replaces any attribute of that name, and
 * lasts until tkr_geometry_update. Tukor cannot see the values, so the geometry is then never
 * culled, picked or simplified.
 *
 * Errors: TKR_CODE_BAD_GEOMETRY if the buffer is too small for the geometry's vertices or
 * instances, or the attribute is inconsistent; TKR_CODE_BAD_ARGUMENT for NULL, a shared shape or a
 * geometry made from a callback.
 * Lifetime: the geometry keeps the buffer in use.
 */
TKR_API bool tkr_geometry_set_buffer_(tkr_site site, tkr_geometry geometry, tkr_buffer buffer,
                                      const tkr_buffer_attribute *attribute);
#define tkr_geometry_set_buffer(...) tkr_geometry_set_buffer_(TKR_HERE, __VA_ARGS__)

/**
 * Describes one of the variables that a program keeps in buffers. Count `index` up from 0 until the
 * call returns false. The buffers themselves are in the list of tkr_program_uniform_at.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL.
 */
TKR_API bool tkr_program_buffer_variable_at_(tkr_site site, tkr_program program, size_t index,
                                             tkr_buffer_variable_info *info);
#define tkr_program_buffer_variable_at(...) tkr_program_buffer_variable_at_(TKR_HERE, __VA_ARGS__)

/**
 * Runs a compute program, or the program of a material, in `x` by `y` by `z` work groups. The
 * `count` extras supply values, as they do in tkr_draw_with.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the program has no compute shader, or a number is negative;
 * TKR_CODE_LIMIT for more groups than the driver allows; TKR_CODE_NO_PROVIDER if a storage block
 * has no buffer or an image no texture; TKR_CODE_WRONG_TYPE if a buffer is too small or a texture
 * has the wrong format. It warns as tkr_draw_with does.
 */
TKR_API bool tkr_dispatch_with_(tkr_site site, tkr_id provider, int x, int y, int z,
                                const tkr_provider *extra, size_t count);
#define tkr_dispatch_with(provider, ...) \
    tkr_dispatch_with_(TKR_HERE, (provider).provider_id, __VA_ARGS__)

/**
 * Like tkr_dispatch_with, with no extras: `tkr_dispatch(material, 64, 1, 1)`.
 *
 * Errors: as tkr_dispatch_with.
 */
#define tkr_dispatch(provider, ...) \
    tkr_dispatch_with_(TKR_HERE, (provider).provider_id, __VA_ARGS__, NULL, 0)

TKR_END_DECLS

#endif
