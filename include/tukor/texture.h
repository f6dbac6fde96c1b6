/** @file
 * Textures, from image files or from memory. A texture is a 2D, cube, 3D or array texture.
 *
 * The first row of a file or of an array of pixels is at `v = 0`; nothing is flipped unless you ask
 * for it. Rows are packed with no padding. Give a texture to a shader with tkr_set.
 */
#ifndef TUKOR_TEXTURE_H
#define TUKOR_TEXTURE_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** The shape of a texture, which decides the sampler type that reads it. */
typedef enum tkr_texture_kind {
    TKR_TEXTURE_2D,    ///< `sampler2D`.
    TKR_TEXTURE_CUBE,  ///< `samplerCube`: six square layers, in the order +x -x +y -y +z -z.
    TKR_TEXTURE_3D,    ///< `sampler3D`.
    TKR_TEXTURE_ARRAY, ///< `sampler2DArray`.
} tkr_texture_kind;

/** How a texture stores a pixel. Each entry gives the C type of one pixel in your memory. */
typedef enum tkr_format {
    TKR_FORMAT_DEFAULT,          ///< TKR_FORMAT_RGBA8, unless a descriptor says otherwise.
    TKR_FORMAT_NONE,             ///< Leaves the colour or the depth out of a render target.
    TKR_FORMAT_R8,               ///< `uint8_t`; shaders read 0 to 1.
    TKR_FORMAT_RG8,              ///< `uint8_t[2]`.
    TKR_FORMAT_RGB8,             ///< `uint8_t[3]`.
    TKR_FORMAT_RGBA8,            ///< `uint8_t[4]`.
    TKR_FORMAT_SRGBA8,           ///< `uint8_t[4]` in sRGB; shaders read and write linear values.
    TKR_FORMAT_R16F,             ///< `float`, stored at half precision.
    TKR_FORMAT_RG16F,            ///< `float[2]`, stored at half precision.
    TKR_FORMAT_RGBA16F,          ///< `float[4]`, stored at half precision.
    TKR_FORMAT_R32F,             ///< `float`.
    TKR_FORMAT_RG32F,            ///< `float[2]`.
    TKR_FORMAT_RGB32F,           ///< `float[3]`; cannot be drawn into.
    TKR_FORMAT_RGBA32F,          ///< `float[4]`.
    TKR_FORMAT_R8UI,             ///< `uint8_t`, for a `usampler`.
    TKR_FORMAT_RGBA8UI,          ///< `uint8_t[4]`, for a `usampler`.
    TKR_FORMAT_R16UI,            ///< `uint16_t`, for a `usampler`.
    TKR_FORMAT_R32UI,            ///< `uint32_t`, for a `usampler`.
    TKR_FORMAT_RG32UI,           ///< `uint32_t[2]`, for a `usampler`.
    TKR_FORMAT_RGBA32UI,         ///< `uint32_t[4]`, for a `usampler`.
    TKR_FORMAT_R32I,             ///< `int32_t`, for an `isampler`.
    TKR_FORMAT_RG32I,            ///< `int32_t[2]`, for an `isampler`.
    TKR_FORMAT_RGBA32I,          ///< `int32_t[4]`, for an `isampler`.
    TKR_FORMAT_DEPTH24,          ///< `float` from 0 to 1, for a shadow or a plain sampler.
    TKR_FORMAT_DEPTH32F,         ///< The same, stored as a float.
    TKR_FORMAT_DEPTH24_STENCIL8, ///< The same as TKR_FORMAT_DEPTH24, with a stencil buffer.
} tkr_format;

/** What a shader reads at texture coordinates outside the range 0 to 1. */
typedef enum tkr_wrap {
    TKR_WRAP_DEFAULT, ///< Clamp for cube maps, depth and render targets; otherwise repeat.
    TKR_WRAP_REPEAT,  ///< The image repeats.
    TKR_WRAP_CLAMP,   ///< The edge pixels are extended outwards.
    TKR_WRAP_MIRROR,  ///< The image repeats, and every second copy is mirrored.
    /// The colour `border`. OpenGL ES may lack this, and WebGL does; Tukor then warns and clamps.
    TKR_WRAP_BORDER,
} tkr_wrap;

/** What a shader reads between the centres of pixels. */
typedef enum tkr_filter {
    TKR_FILTER_DEFAULT, ///< Linear where the format allows it.
    TKR_FILTER_LINEAR,  ///< A blend of the neighbours; trilinear with mipmaps.
    TKR_FILTER_NEAREST, ///< The nearest pixel, as for pixel art.
} tkr_filter;

/**
 * Whether a texture has mipmaps. These are smaller copies of the image, which stop it from
 * shimmering when it is far away.
 */
typedef enum tkr_mipmaps {
    TKR_MIPMAPS_DEFAULT, ///< On where possible, except for the nearest filter and targets.
    TKR_MIPMAPS_ON,      ///< They are made again whenever the texture has changed.
    TKR_MIPMAPS_OFF,     ///< Only the full-size image is read.
} tkr_mipmaps;

/** How a texture is read. All zero means repeat, trilinear filtering and no sRGB decoding. */
typedef struct tkr_texture_options {
    tkr_wrap wrap;       ///< The wrapping along every axis.
    tkr_wrap wrap_v;     ///< The wrapping along v, if that differs from `wrap`.
    tkr_filter filter;   ///< Integers are never blended. Depth is blended only by a shadow sampler.
    tkr_mipmaps mipmaps; ///< Integer and depth formats have none.
    bool srgb;           ///< Turns TKR_FORMAT_RGBA8 into TKR_FORMAT_SRGBA8. HDR files ignore it.
    /// Says that alpha is opacity. The colours of invisible pixels are then replaced, so that they
    /// leave no dark edge around a shape. This applies to a 2D texture of four bytes a pixel,
    /// whenever all of its pixels are given at once.
    bool transparent;
    /// For a transparent texture, the alpha from 0 to 1 below which the shader discards, if it
    /// does. The mipmaps then keep leaves and fences from getting thinner with distance.
    float alpha_cutoff;
    bool flip; ///< Only for image files: puts the last row at `v = 0`, as many tutorials do.
    /// Above 1, it keeps a surface sharp when you see it from the side. 16 is usual. It needs
    /// mipmaps, and is reduced to the driver's limit.
    int anisotropy;
    float border[4]; ///< The colour of TKR_WRAP_BORDER. For depth, the first number is the depth.
} tkr_texture_options;

/** A texture to make from memory. */
typedef struct tkr_texture_desc {
    tkr_texture_kind kind;       ///< 2D by default.
    int width;                   ///< In pixels.
    int height;                  ///< In pixels.
    int layers;                  ///< The slices of a 3D or array texture. Otherwise leave it zero.
    tkr_format format;           ///< Also says what `pixels` holds.
    const void *pixels;          ///< Row after row, then layer after layer. NULL fills with zero.
    tkr_texture_options options; ///< How it is read.
} tkr_texture_desc;

/**
 * A box of pixels. A size of zero extends the box to the far side of the texture. So a box that is
 * all zero is the whole texture.
 */
typedef struct tkr_texture_region {
    int x;      ///< The first column.
    int y;      ///< The first row, counted from `v = 0`.
    int layer;  ///< The first slice or cube face.
    int width;  ///< How many columns.
    int height; ///< How many rows.
    int layers; ///< How many slices or cube faces.
} tkr_texture_region;

/** Information about a texture. */
typedef struct tkr_texture_info {
    tkr_texture_kind kind;       ///< Its shape.
    int width;                   ///< In pixels.
    int height;                  ///< In pixels.
    int layers;                  ///< 1 for 2D, and 6 for a cube.
    tkr_format format;           ///< Never TKR_FORMAT_DEFAULT.
    tkr_texture_options options; ///< The options that are in use, with all defaults filled in.
    bool is_target;              ///< It was made by a render target, so `v = 0` is its bottom.
    int path_count;              ///< 0 if it was not loaded from files, else 1 or 6.
    /// Where its files were found. A missing file has the path that you gave.
    const char *paths[6];
} tkr_texture_info;

/**
 * Loads a PNG, JPEG, BMP, TGA, GIF, PSD, PNM or Radiance HDR file as a 2D texture. HDR files become
 * TKR_FORMAT_RGBA16F, and all others TKR_FORMAT_RGBA8. Each call makes a new texture, but a file
 * that is loaded already is not decoded again.
 *
 * Errors: TKR_CODE_MISSING_FILE, TKR_CODE_FILE_ACCESS, TKR_CODE_BAD_IMAGE, TKR_CODE_LIMIT,
 * TKR_CODE_BAD_ARGUMENT. After an error, tkr_ok returns false for the texture, and it is magenta.
 */
TKR_API tkr_texture tkr_texture_load_(tkr_site site, const char *path);
#define tkr_texture_load(...) tkr_texture_load_(TKR_HERE, __VA_ARGS__)

/**
 * The same as tkr_texture_load, with options. Pass NULL to use the defaults.
 *
 * Errors: those of tkr_texture_load and of tkr_texture_set_filter.
 */
TKR_API tkr_texture tkr_texture_load_with_(tkr_site site, const char *path,
                                           const tkr_texture_options *options);
#define tkr_texture_load_with(...) tkr_texture_load_with_(TKR_HERE, __VA_ARGS__)

/**
 * Loads six square images of one size as a cube map, in the order +x -x +y -y +z -z.
 *
 * Errors: those of tkr_texture_load, for the first file that fails.
 */
TKR_API tkr_texture tkr_texture_load_cube_(tkr_site site, const char *const paths[6]);
#define tkr_texture_load_cube(...) tkr_texture_load_cube_(TKR_HERE, __VA_ARGS__)

/**
 * The same as tkr_texture_load_cube, with options. Pass NULL to use the defaults.
 *
 * Errors: those of tkr_texture_load_with.
 */
TKR_API tkr_texture tkr_texture_load_cube_with_(tkr_site site, const char *const paths[6],
                                                const tkr_texture_options *options);
#define tkr_texture_load_cube_with(...) tkr_texture_load_cube_with_(TKR_HERE, __VA_ARGS__)

/**
 * Makes a 2D texture from the `size` bytes of an image file that is in memory. Messages use `name`
 * as the name of the file. `name` and `options` may be NULL.
 *
 * Errors: TKR_CODE_BAD_IMAGE, TKR_CODE_LIMIT, TKR_CODE_BAD_ARGUMENT. After an error, tkr_ok returns
 * false for the texture, and it is magenta.
 */
TKR_API tkr_texture tkr_texture_decode_(tkr_site site, const char *name, const void *bytes,
                                        size_t size, const tkr_texture_options *options);
#define tkr_texture_decode(...) tkr_texture_decode_(TKR_HERE, __VA_ARGS__)

/**
 * Makes a 2D texture from `width * height * 4` bytes, which are copied.
 *
 * Errors: those of tkr_texture_new; `rgba` must not be NULL.
 */
TKR_API tkr_texture tkr_texture_from_pixels_(tkr_site site, int width, int height,
                                             const uint8_t *rgba);
#define tkr_texture_from_pixels(...) tkr_texture_from_pixels_(TKR_HERE, __VA_ARGS__)

/**
 * Makes a texture of any kind and format. The pixels are copied.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT; TKR_CODE_LIMIT if it is larger than the driver allows. After an
 * error, tkr_ok returns false for the texture, and it is magenta. Also those of
 * tkr_texture_set_filter.
 */
TKR_API tkr_texture tkr_texture_new_(tkr_site site, const tkr_texture_desc *desc);
#define tkr_texture_new(...) tkr_texture_new_(TKR_HERE, __VA_ARGS__)

/**
 * Replaces the pixels of a region, or all of them if `region` is NULL. `pixels` holds just that
 * region, in the texture's format.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `pixels` is NULL or the region goes outside the texture.
 */
TKR_API bool tkr_texture_update_(tkr_site site, tkr_texture texture,
                                 const tkr_texture_region *region, const void *pixels);
#define tkr_texture_update(...) tkr_texture_update_(TKR_HERE, __VA_ARGS__)

/**
 * Reads a region, or the whole texture if `region` is NULL, as four floats for each pixel. The
 * first row is the one nearest to `v = 0`. Bytes become numbers from 0 to 1, with no sRGB decoding.
 * Depth is in the red channel. Missing channels come from (0, 0, 0, 1).
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a bad region or an integer format; TKR_CODE_WRONG_STATE while
 * it is being drawn into; TKR_CODE_UNSUPPORTED for a format that the driver cannot draw into, and
 * for depth on OpenGL ES and WebGL.
 */
TKR_API bool tkr_texture_read_floats_(tkr_site site, tkr_texture texture,
                                      const tkr_texture_region *region, float *rgba);
#define tkr_texture_read_floats(...) tkr_texture_read_floats_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_texture_read_floats, for integer formats. It gives four integers for each pixel.
 * Unsigned values are copied bit for bit.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a bad region or any other format; TKR_CODE_WRONG_STATE while it
 * is being drawn into.
 */
TKR_API bool tkr_texture_read_ints_(tkr_site site, tkr_texture texture,
                                    const tkr_texture_region *region, int32_t *rgba);
#define tkr_texture_read_ints(...) tkr_texture_read_ints_(TKR_HERE, __VA_ARGS__)

/**
 * Changes the wrapping along every axis.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `wrap` is not one of its enumerators.
 */
TKR_API bool tkr_texture_set_wrap_(tkr_site site, tkr_texture texture, tkr_wrap wrap);
#define tkr_texture_set_wrap(...) tkr_texture_set_wrap_(TKR_HERE, __VA_ARGS__)

/**
 * Sets the wrapping to TKR_WRAP_BORDER along every axis, with this colour.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the colour is not finite. Warns with TKR_CODE_UNSUPPORTED if the
 * driver has no border clamp.
 */
TKR_API bool tkr_texture_set_border_(tkr_site site, tkr_texture texture, vec4s color);
#define tkr_texture_set_border(...) tkr_texture_set_border_(TKR_HERE, __VA_ARGS__)

/**
 * Changes the anisotropy; see tkr_texture_options.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if it is negative. Gives the note TKR_CODE_UNSUPPORTED if the
 * driver has no anisotropic filter.
 */
TKR_API bool tkr_texture_set_anisotropy_(tkr_site site, tkr_texture texture, int anisotropy);
#define tkr_texture_set_anisotropy(...) tkr_texture_set_anisotropy_(TKR_HERE, __VA_ARGS__)

/**
 * Changes the filter.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if no driver supports the setting for this format. If only this
 * driver lacks support, the call warns with TKR_CODE_UNSUPPORTED, and the texture is used without
 * that setting.
 */
TKR_API bool tkr_texture_set_filter_(tkr_site site, tkr_texture texture, tkr_filter filter);
#define tkr_texture_set_filter(...) tkr_texture_set_filter_(TKR_HERE, __VA_ARGS__)

/**
 * Turns mipmaps on or off.
 *
 * Errors: those of tkr_texture_set_filter.
 */
TKR_API bool tkr_texture_set_mipmaps_(tkr_site site, tkr_texture texture, tkr_mipmaps mipmaps);
#define tkr_texture_set_mipmaps(...) tkr_texture_set_mipmaps_(TKR_HERE, __VA_ARGS__)

/**
 * Describes a texture. A texture that failed to load has its paths and options, and a size of zero.
 *
 * Errors: only a bad handle. The result is then all zero.
 * Lifetime: the paths last until the texture is destroyed or reloaded.
 */
TKR_API tkr_texture_info tkr_texture_get_info_(tkr_site site, tkr_texture texture);
#define tkr_texture_get_info(...) tkr_texture_get_info_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the OpenGL texture, with its mipmaps up to date and depth comparison off. If the load
 * failed, this is a magenta placeholder. You may bind the texture, but do not change its size or
 * its parameters.
 *
 * Errors: only a bad handle. The result is then 0.
 * Lifetime: the name lasts until the texture is destroyed or reloaded.
 */
TKR_API uint32_t tkr_texture_get_gl_name_(tkr_site site, tkr_texture texture);
#define tkr_texture_get_gl_name(...) tkr_texture_get_gl_name_(TKR_HERE, __VA_ARGS__)

/** Plain pixels in memory. Loading and saving them works with or without tkr_open. */
typedef struct tkr_image {
    int width;     ///< In pixels.
    int height;    ///< In pixels.
    uint8_t *rgba; ///< Four bytes a pixel; the first row is the top.
} tkr_image;

/**
 * Reads any file that tkr_texture_load does. HDR values are cut off at 1 and encoded as sRGB.
 *
 * Errors: those of tkr_texture_load; the image is then all zero.
 * Lifetime: the pixels are valid until you call tkr_image_free, even after tkr_close.
 */
TKR_API tkr_image tkr_image_load_(tkr_site site, const char *path);
#define tkr_image_load(...) tkr_image_load_(TKR_HERE, __VA_ARGS__)

/**
 * Writes an image as a PNG file. If writing fails, the file is unchanged. The pixels do not have to
 * come from tkr_image_load.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT, TKR_CODE_FILE_ACCESS.
 */
TKR_API bool tkr_image_save_(tkr_site site, const char *path, const tkr_image *image);
#define tkr_image_save(...) tkr_image_save_(TKR_HERE, __VA_ARGS__)

/**
 * Frees the pixels that tkr_image_load gave, and zeroes the image.
 *
 * Errors: none. You may pass NULL or an image that is all zero.
 */
TKR_API void tkr_image_free(tkr_image *image);

TKR_END_DECLS

#endif
