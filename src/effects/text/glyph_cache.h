// The pictures of the glyphs of loaded fonts, at the very sizes in which they are drawn.
//
// They share one texture of a fixed size, which is emptied when it is full. A large glyph is cut
// into tiles, and only those that are in view are made. So any size is sharp, and memory is
// bounded.
#ifndef TUKOR_EFFECTS_TEXT_GLYPH_CACHE_H
#define TUKOR_EFFECTS_TEXT_GLYPH_CACHE_H

#include "effects/common.h"

enum {
    GLYPH_CACHE_SIZE = 2048, // in pixels each way; every driver allows it
    TILE_SIZE = 256,
    SHELF_STEP = 8, // the heights of shelves are multiples of this
};

// It is hashed byte by byte, so it has no padding.
struct tile_key {
    tkr_font font;
    tkr_glyph_raster raster;
    uint64_t character;
};

// Tiles of nearly the same height stand side by side on a shelf, and shelves are stacked.
struct glyph_cache {
    tkr_texture texture;
    struct cached_tile *tiles; // a hash table
    uint8_t *coverage;         // room to draw one tile
    int used_height;           // by all shelves
    struct {
        int top;
        int room; // the width that is left; 0 before the first shelf of this height
    } shelves[TILE_SIZE / SHELF_STEP];
};

enum tile_result {
    TILE_FOUND,
    TILE_HAS_NO_ROOM, // draw what uses the cache, empty it, and ask again
    TILE_FAILED,      // after a message
};

// Gives the top left texel of a tile, which is drawn when first asked for.
enum tile_result tkr__glyph_cache_find(tkr_site site, struct glyph_cache *cache,
                                       const struct tile_key *key, vec2s *texel);

void tkr__glyph_cache_empty(struct glyph_cache *cache);
void tkr__glyph_cache_free(struct glyph_cache *cache);

#endif
