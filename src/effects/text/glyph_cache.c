// Finding room for the tiles of glyphs, and drawing them there.
#include "effects/text/glyph_cache.h"

#include "base/hash.h"

#include <assert.h>

enum {
    MOST_TILES = 1 << 15
};

static_assert(sizeof(struct tile_key) == 2 * sizeof(uint64_t) + sizeof(tkr_glyph_raster),
              "the key has no padding");

struct cached_tile {
    struct tile_key key;
    vec2s texel;
    UT_hash_handle hh;
};

void tkr__glyph_cache_empty(struct glyph_cache *cache) {
    struct cached_tile *tile = cache->tiles;
    HASH_CLEAR(hh, cache->tiles);
    while (tile) {
        struct cached_tile *next = tile->hh.next;
        tkr__free(tile);
        tile = next;
    }
    cache->used_height = 0;
    memset(cache->shelves, 0, sizeof cache->shelves);
}

void tkr__glyph_cache_free(struct glyph_cache *cache) {
    tkr__glyph_cache_empty(cache);
    tkr__free(cache->coverage);
    cache->coverage = NULL;
}

static bool make_parts(tkr_site site, struct glyph_cache *cache) {
    const tkr_texture_desc desc = {
        .width = GLYPH_CACHE_SIZE,
        .height = GLYPH_CACHE_SIZE,
        .format = TKR_FORMAT_R8,
        .options = {.filter = TKR_FILTER_NEAREST, .mipmaps = TKR_MIPMAPS_OFF},
    };
    if (!cache->coverage)
        cache->coverage = tkr__allocate(TILE_SIZE, TILE_SIZE);
    if (cache->coverage && !tkr_ok(cache->texture)) {
        tkr__glyph_cache_empty(cache);
        DISCARD(cache->texture);
        cache->texture = tkr_texture_new(&desc);
    }
    return cache->coverage && tkr_ok(cache->texture);
}

// Sets the region's place. False if the texture is full.
static bool find_room(struct glyph_cache *cache, tkr_texture_region *region) {
    ASSERT(region->width <= TILE_SIZE && region->height > 0 && region->height <= TILE_SIZE);
    const int index = (region->height - 1) / SHELF_STEP;
    const int height = (index + 1) * SHELF_STEP;
    if (cache->shelves[index].room < region->width) {
        if (cache->used_height + height > GLYPH_CACHE_SIZE)
            return false;
        cache->shelves[index].top = cache->used_height;
        cache->shelves[index].room = GLYPH_CACHE_SIZE;
        cache->used_height += height;
    }
    region->x = GLYPH_CACHE_SIZE - cache->shelves[index].room;
    region->y = cache->shelves[index].top;
    cache->shelves[index].room -= region->width;
    return true;
}

static bool remember(struct glyph_cache *cache, const struct tile_key *key, vec2s texel) {
    struct cached_tile *tile = NEW(struct cached_tile);
    if (!tile)
        return false;
    tile->key = *key;
    tile->texel = texel;
    HASH_ADD(hh, cache->tiles, key, sizeof tile->key, tile);
    if (HASH_WAS_ADDED(tile))
        return true;
    tkr__free(tile);
    return false;
}

enum tile_result tkr__glyph_cache_find(tkr_site site, struct glyph_cache *cache,
                                       const struct tile_key *key, vec2s *texel) {
    if (!make_parts(site, cache))
        return TILE_FAILED;
    const struct cached_tile *tile = NULL;
    HASH_FIND(hh, cache->tiles, key, sizeof *key, tile);
    if (tile) {
        *texel = tile->texel;
        return TILE_FOUND;
    }
    tkr_texture_region region = {.width = key->raster.width, .height = key->raster.height};
    if (HASH_COUNT(cache->tiles) >= MOST_TILES || !find_room(cache, &region))
        return TILE_HAS_NO_ROOM;
    *texel = (vec2s){{(float)region.x, (float)region.y}};
    const bool is_made =
        tkr_font_rasterize(key->font, (uint32_t)key->character, &key->raster, cache->coverage) &&
        tkr_texture_update(cache->texture, &region, cache->coverage) &&
        remember(cache, key, *texel);
    return is_made ? TILE_FOUND : TILE_FAILED;
}
