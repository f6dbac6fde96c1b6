// Putting textures on units for a draw. A sampler that has nothing of its own to read gets a
// fallback texture of one pixel.
#include "base/message.h"
#include "gpu/device/gl_state.h"
#include "gpu/texture/storage.h"

// ES has only the four common shapes, and the browser's headers do not even name the others.
#ifdef GL_TEXTURE_1D
#define HAS_DESKTOP_SHAPES 1
#else
#define HAS_DESKTOP_SHAPES 0
#endif

enum {
    SHAPE_COUNT = SAMPLER_MULTISAMPLE_ARRAY + 1
};

enum filling {
    FILLING_WHITE = SCALAR_FLOAT,
    FILLING_INT = SCALAR_INT,
    FILLING_UINT = SCALAR_UINT,
    FILLING_LIT,
    FILLING_MAGENTA,
    FILLING_COUNT,
};

static const struct texel {
    GLenum internal;
    GLenum layout;
    GLenum type;
    union {
        uint8_t bytes[4];
        float depth;
    } value;
} texels[] = {
    [FILLING_WHITE] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, {{255, 255, 255, 255}}},
    [FILLING_INT] = {GL_RGBA8I, GL_RGBA_INTEGER, GL_BYTE, {{1, 1, 1, 1}}},
    [FILLING_UINT] = {GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE, {{1, 1, 1, 1}}},
    [FILLING_LIT] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, {.depth = 1}},
    [FILLING_MAGENTA] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, {{255, 0, 255, 255}}},
};

static const GLenum targets[SHAPE_COUNT] = {
    [SAMPLER_2D] = GL_TEXTURE_2D,
    [SAMPLER_3D] = GL_TEXTURE_3D,
    [SAMPLER_CUBE] = GL_TEXTURE_CUBE_MAP,
    [SAMPLER_2D_ARRAY] = GL_TEXTURE_2D_ARRAY,
#if HAS_DESKTOP_SHAPES
    [SAMPLER_1D] = GL_TEXTURE_1D,
    [SAMPLER_1D_ARRAY] = GL_TEXTURE_1D_ARRAY,
    [SAMPLER_RECTANGLE] = GL_TEXTURE_RECTANGLE,
    [SAMPLER_BUFFER] = GL_TEXTURE_BUFFER,
    [SAMPLER_MULTISAMPLE] = GL_TEXTURE_2D_MULTISAMPLE,
    [SAMPLER_MULTISAMPLE_ARRAY] = GL_TEXTURE_2D_MULTISAMPLE_ARRAY,
#endif
};

static struct {
    GLuint fallbacks[SHAPE_COUNT][FILLING_COUNT]; // each is made when it is first needed
    GLuint buffers[FILLING_COUNT];                // behind the buffer textures
    unsigned comparing_units; // no unit from this one up has a sampler object of ours
} binding;

// ---- Fallbacks

static void free_fallbacks(void) {
    for (size_t shape = 0; shape < SHAPE_COUNT; shape++)
        glDeleteTextures(FILLING_COUNT, binding.fallbacks[shape]);
    glDeleteBuffers(FILLING_COUNT, binding.buffers);
    memset(&binding, 0, sizeof binding);
}

static void fill_flat(GLenum target, const struct texel *texel) {
    glTexImage2D(target, 0, (GLint)texel->internal, 1, 1, 0, texel->layout, texel->type,
                 &texel->value);
}

static void set_parameters(GLenum target, enum filling filling) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (filling == FILLING_LIT) {
        glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glTexParameteri(target, GL_TEXTURE_COMPARE_FUNC, GL_ALWAYS);
    }
}

#if HAS_DESKTOP_SHAPES
static void fill_buffer(enum filling filling) {
    const struct texel *texel = &texels[filling];
    glGenBuffers(1, &binding.buffers[filling]);
    glBindBuffer(GL_TEXTURE_BUFFER, binding.buffers[filling]);
    glBufferData(GL_TEXTURE_BUFFER, sizeof texel->value, &texel->value, GL_STATIC_DRAW);
    glTexBuffer(GL_TEXTURE_BUFFER, texel->internal, binding.buffers[filling]);
    glBindBuffer(GL_TEXTURE_BUFFER, 0);
}

// A multisample texture takes no pixels from memory, so it is cleared to its colour.
static void fill_multisample(GLuint name, enum sampler_shape shape, enum filling filling) {
    if (shape == SAMPLER_MULTISAMPLE)
        glTexImage2DMultisample(targets[shape], 1, texels[filling].internal, 1, 1, GL_TRUE);
    else
        glTexImage3DMultisample(targets[shape], 1, texels[filling].internal, 1, 1, 1, GL_TRUE);

    const struct framebuffers bound = tkr__framebuffers_save();
    const struct write_masks masks = tkr__writes_begin(NULL);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    tkr__gl_bind_framebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name, 0);
    if (filling == FILLING_INT)
        glClearBufferiv(GL_COLOR, 0, (const GLint[]){1, 1, 1, 1});
    else if (filling == FILLING_UINT)
        glClearBufferuiv(GL_COLOR, 0, (const GLuint[]){1, 1, 1, 1});
    else
        glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){1, filling == FILLING_WHITE, 1, 1});
    tkr__writes_end(&masks);
    tkr__framebuffers_restore(bound);
    glDeleteFramebuffers(1, &framebuffer);
}
#endif

static void fill(enum sampler_shape shape, enum filling filling) {
    const struct texel *texel = &texels[filling];
    const GLenum target = targets[shape];
    switch (shape) {
#if HAS_DESKTOP_SHAPES
    case SAMPLER_BUFFER:
        fill_buffer(filling);
        return;
    case SAMPLER_MULTISAMPLE:
    case SAMPLER_MULTISAMPLE_ARRAY:
        fill_multisample(binding.fallbacks[shape][filling], shape, filling);
        return;
    case SAMPLER_1D:
        glTexImage1D(target, 0, (GLint)texel->internal, 1, 0, texel->layout, texel->type,
                     &texel->value);
        break;
#endif
    case SAMPLER_3D:
    case SAMPLER_2D_ARRAY:
        glTexImage3D(target, 0, (GLint)texel->internal, 1, 1, 1, 0, texel->layout, texel->type,
                     &texel->value);
        break;
    case SAMPLER_CUBE:
        for (GLenum face = GL_TEXTURE_CUBE_MAP_POSITIVE_X; face <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
             face++)
            fill_flat(face, texel);
        break;
    default:
        fill_flat(target, texel);
    }
    set_parameters(target, filling);
}

static enum filling choose_filling(const struct glsl_type *sampler, bool for_failure) {
    if (sampler->is_shadow)
        return FILLING_LIT;
    return for_failure && sampler->scalar == SCALAR_FLOAT ? FILLING_MAGENTA
                                                          : (enum filling)sampler->scalar;
}

// Binds one on the active unit, and returns its name. It reads as 1 in every channel, and as lit
// under a shadow sampler. `for_failure` makes that of a plain float sampler magenta.
static GLuint bind_fallback(const struct glsl_type *sampler, bool for_failure) {
    const enum sampler_shape shape = sampler->sampler;
    const bool is_in_es = shape == SAMPLER_2D || shape == SAMPLER_3D || shape == SAMPLER_CUBE ||
                          shape == SAMPLER_2D_ARRAY;
    if (tkr__device.is_es && !is_in_es)
        return 0;
    const enum filling filling = choose_filling(sampler, for_failure);
    GLuint *name = &binding.fallbacks[shape][filling];
    const bool is_new = *name == 0;
    if (is_new)
        glGenTextures(1, name);
    glBindTexture(targets[shape], *name);
    if (is_new) {
        AT_CLOSE(free_fallbacks);
        const struct pixel_store store = tkr__pixel_store_begin(TO_GL);
        fill(shape, filling);
        tkr__pixel_store_end(&store);
    }
    return *name;
}

// ---- Binding

// ES always filters across the edges of a cube's faces; the desktop must be asked to.
static void join_cube_faces(void) {
#ifdef GL_TEXTURE_CUBE_MAP_SEAMLESS
    if (!tkr__device.is_es)
        glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
#endif
}

static void bind_own(struct texture *texture, const struct glsl_type *sampler, unsigned unit) {
    glBindTexture(tkr__texture_gl_target(texture), texture->name);
    if (sampler->is_shadow)
        glBindSampler(unit, tkr__texture_comparer(texture));
    if (sampler->is_shadow && unit >= binding.comparing_units)
        binding.comparing_units = unit + 1;
    if (texture->kind == TKR_TEXTURE_CUBE)
        join_cube_faces();
    tkr__texture_refresh_mipmaps(texture);
}

bool tkr__texture_rebind(struct texture *texture, const struct glsl_type *sampler, unsigned unit) {
    const bool has_failed = texture && texture->resource.failed;
    const bool fits = texture && !has_failed && tkr__texture_fits(texture, sampler);
    const bool is_loop = fits && texture->is_drawn_into;
    if (fits && !is_loop) {
        bind_own(texture, sampler, unit);
        return true;
    }
    bind_fallback(sampler, has_failed);
    if (is_loop)
        tkr__reject(TKR_CODE_FEEDBACK_LOOP,
                    "a %s reads a texture of the target that is being drawn into, so that draw "
                    "is left out; draw it after tkr_target_end, or take turns between two targets",
                    sampler->name);
    return !is_loop;
}

bool tkr__texture_bind(struct texture *texture, const struct glsl_type *sampler, unsigned unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindSampler(unit, 0);
    return tkr__texture_rebind(texture, sampler, unit);
}

void tkr__texture_end_draws(void) {
    while (binding.comparing_units > 0)
        glBindSampler(--binding.comparing_units, 0);
}

uint32_t tkr_texture_get_gl_name_(tkr_site site, tkr_texture handle) {
    struct texture *texture = ENTER_QUERY(site) ? tkr__texture_resolve(handle) : NULL;
    if (!texture)
        return 0;
    GLuint name = texture->name;
    const GLuint previous = tkr__texture_edit_begin(texture);
    if (texture->resource.failed)
        name = bind_fallback(texture->sampler, true);
    else
        tkr__texture_refresh_mipmaps(texture);
    tkr__texture_edit_end(texture, previous);
    return name;
}
