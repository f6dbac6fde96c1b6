// The public calls on fonts.
#include "asset/font.h"

#include "base/io/file.h"
#include "base/message.h"
#include "base/resource.h"

enum {
    FONT_SIZE_LIMIT = 1 << 28, // in bytes
    LARGEST_RASTER = 4096,
    FURTHEST_ORIGIN = 1 << 24,
    CACHE_SIZE = 1021, // a prime, so that a whole alphabet's pairs spread out
};

// Text asks for the same few glyphs and pairs in every frame. A cache has one place for each key,
// which the latest key takes over. The keys have 1 added, so that a zeroed place is empty.
struct loaded_font {
    struct resource resource;
    struct file file;
    struct font_file tables; // point into `file`
    struct {
        uint64_t key;
        tkr_glyph glyph;
    } glyphs[CACHE_SIZE];
    struct {
        uint64_t key;
        float kerning;
    } pairs[CACHE_SIZE];
};

static void free_font(struct resource *resource) {
    struct loaded_font *font = CONTAINER_OF(resource, struct loaded_font, resource);
    tkr__font_file_free(&font->tables);
    tkr__file_free(&font->file);
    tkr__free(font);
}

static const struct resource_class font_class = {.kind = KIND_OTHER, .free = free_font};

// NULL after a message.
static struct loaded_font *resolve(tkr_font handle) {
    struct resource *resource = tkr__resolve(handle.id, KIND_NONE);
    return resource && REQUIRE(resource->class == &font_class, "the handle is not a font")
               ? CONTAINER_OF(resource, struct loaded_font, resource)
               : NULL;
}

// Takes the file over. If a part of it is NULL, memory has run out.
static tkr_font publish(struct file file) {
    struct loaded_font *font =
        file.path && file.bytes ? tkr__resource_new(sizeof *font, &font_class) : NULL;
    if (!font) {
        tkr__file_free(&file);
        return (tkr_font){FAILED_ID};
    }
    font->file = file;
    if (tkr__font_file_read(&font->tables, file.path, file.bytes, file.size))
        return (tkr_font){tkr__publish(&font->resource)};
    tkr__release(&font->resource);
    return (tkr_font){FAILED_ID};
}

tkr_font tkr_font_load_(tkr_site site, const char *path) {
    struct file file = {0};
    if (!ENTER(site) || !REQUIRE(path, "the path is NULL") ||
        !tkr__file_read(&file, path, "font", FONT_SIZE_LIMIT))
        return (tkr_font){FAILED_ID};
    return publish(file);
}

tkr_font tkr_font_decode_(tkr_site site, const char *name, const void *bytes, size_t size) {
    if (!ENTER(site) || !REQUIRE(bytes, "the bytes are NULL") ||
        !(size <= FONT_SIZE_LIMIT || REJECT(TKR_CODE_LIMIT, "a font may have at most 256 MB")))
        return (tkr_font){FAILED_ID};
    struct file file = {.path = tkr__copy_string(name ? name : "(memory)"), .size = size};
    file.bytes = file.path ? tkr__copy_span(bytes, size) : NULL;
    return publish(file);
}

tkr_font_info tkr_font_get_info_(tkr_site site, tkr_font font) {
    const struct loaded_font *self = ENTER_QUERY(site) ? resolve(font) : NULL;
    if (!self)
        return (tkr_font_info){0};
    const struct font_file *tables = &self->tables;
    return (tkr_font_info){tables->name, tables->ascent, tables->descent, tables->line_gap};
}

static tkr_glyph read_glyph(const struct font_file *tables, uint32_t character) {
    const unsigned number = tkr__font_find_glyph(tables, character);
    tkr_glyph glyph = {.exists = true, .advance = tkr__font_advance(tables, number)};
    return number && tkr__font_bounds(tables, number, &glyph.min, &glyph.max) ? glyph
                                                                              : (tkr_glyph){0};
}

tkr_glyph tkr_font_get_glyph_(tkr_site site, tkr_font font, uint32_t character) {
    struct loaded_font *self = ENTER_QUERY(site) ? resolve(font) : NULL;
    if (!self)
        return (tkr_glyph){0};
    const uint64_t key = (uint64_t)character + 1;
    const size_t place = character % CACHE_SIZE;
    if (self->glyphs[place].key != key) {
        const size_t failures = tkr__memory_probe.failures;
        self->glyphs[place].glyph = read_glyph(&self->tables, character);
        self->glyphs[place].key = tkr__memory_probe.failures == failures ? key : 0;
    }
    return self->glyphs[place].glyph;
}

float tkr_font_get_kerning_(tkr_site site, tkr_font font, uint32_t left, uint32_t right) {
    struct loaded_font *self = ENTER_QUERY(site) ? resolve(font) : NULL;
    if (!self)
        return 0;
    const uint64_t key = ((uint64_t)left << 32 | right) + 1;
    const size_t place = key % CACHE_SIZE;
    if (self->pairs[place].key != key) {
        const struct font_file *tables = &self->tables;
        self->pairs[place].key = key;
        self->pairs[place].kerning = tkr__font_kerning(tables, tkr__font_find_glyph(tables, left),
                                                       tkr__font_find_glyph(tables, right));
    }
    return self->pairs[place].kerning;
}

static bool is_valid_raster(const tkr_glyph_raster *raster) {
    return REQUIRE(raster->width > 0 && raster->width <= LARGEST_RASTER && raster->height > 0 &&
                       raster->height <= LARGEST_RASTER,
                   "the width and the height must be from 1 to %d", LARGEST_RASTER) &&
           REQUIRE(raster->size > 0 && raster->size <= TKR_MAX_GLYPH_SIZE,
                   "the size must be above 0, and at most %d", TKR_MAX_GLYPH_SIZE) &&
           REQUIRE(fabsf(raster->origin.x) + fabsf(raster->origin.y) <= (float)FURTHEST_ORIGIN,
                   "the origin is not finite, or is too far from the picture") &&
           REQUIRE(raster->thickening >= 0 && raster->thickening <= TKR_MAX_GLYPH_SIZE,
                   "the thickening must be from 0 to %d", TKR_MAX_GLYPH_SIZE);
}

bool tkr_font_rasterize_(tkr_site site, tkr_font font, uint32_t character,
                         const tkr_glyph_raster *raster, uint8_t *coverage) {
    const struct loaded_font *self = ENTER_QUERY(site) ? resolve(font) : NULL;
    return self && REQUIRE(raster && coverage, "the raster or the coverage is NULL") &&
           is_valid_raster(raster) &&
           tkr__font_rasterize(&self->tables, tkr__font_find_glyph(&self->tables, character),
                               raster, coverage);
}
