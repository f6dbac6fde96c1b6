// The ground: tiles with levels of detail, and two maps that colour and light all of them alike.
#include "city.h"

#include <stdlib.h>

enum {
    TILES = 8,           // along each side
    LONGEST_BRIDGE = 16, // in lots
    MOST_SQUARES = 64,
    MOST_POINTS = (MOST_SQUARES + 3) * (MOST_SQUARES + 3),
};

static const float tile_size = ISLAND_SIZE / (float)TILES;
static const float open_depth = 28;  // the most that the colour map holds
static const float beach_height = 3; // streets end below it

// ---- Maps

static vec3s natural_color(const struct city *city, vec3s point, vec3s normal) {
    static const vec3s meadow = {{0.13F, 0.19F, 0.045F}};
    static const vec3s hay = {{0.27F, 0.25F, 0.08F}};
    static const vec3s forest = {{0.03F, 0.065F, 0.022F}};
    static const vec3s rock = {{0.15F, 0.135F, 0.13F}};
    static const vec3s snow = {{0.85F, 0.87F, 0.92F}};
    static const vec3s sand = {{0.56F, 0.47F, 0.31F}};
    const float mottle = fractal_noise(point.x / 170, point.z / 170, 2);
    const float bare = 1 - normal.y + 0.07F * mottle + point.y / 5000;
    const float cold = point.y + 130 * mottle + 900 * (normal.y - 0.8F);
    vec3s color = glms_vec3_lerp(meadow, hay, glm_smoothstep(-0.2F, 0.9F, mottle));
    color = glms_vec3_lerp(color, forest, land_forest(city, point.x, point.z));
    color = glms_vec3_lerp(color, rock, glm_smoothstep(0.3F, 0.45F, bare));
    color = glms_vec3_lerp(color, snow, glm_smoothstep(680, 780, cold));
    return glms_vec3_lerp(sand, color, glm_smoothstep(1.2F, 3, point.y));
}

static uint8_t byte_of(float share) {
    return (uint8_t)(glm_clamp_zo(share) * 255 + 0.5F);
}

// A block's streets run along its north and west sides, so a point also looks at the next ones.
static bool has_streets(const struct city *city, float x, float z) {
    bool found = false;
    for (int i = 0; i < 4; i++)
        found |=
            town_block(city, x - (i & 1 ? LOT_SIZE : 0), z - (i & 2 ? LOT_SIZE : 0))->buildings > 2;
    return found;
}

// Whether a bridge that goes on from a point, east for 1 or west for -1, soon reaches streets.
static bool reaches_streets(const struct city *city, float x, float z, float direction) {
    for (int lot = 1; lot <= LONGEST_BRIDGE; lot++) {
        const float end = x + direction * (float)lot * LOT_SIZE;
        if (land_height(city, end, z) > beach_height)
            return has_streets(city, end + direction * LOT_SIZE, z);
    }
    return false;
}

// Every fourth street that runs east goes on as a bridge, if the town is on both banks.
static bool has_bridge(const struct city *city, float x, float z) {
    const float spacing = 4 * BLOCK_LOTS * LOT_SIZE;
    const float street = roundf(z / spacing) * spacing + LOT_SIZE / 2;
    const float texel_size = ISLAND_SIZE / (float)city->options.map_cells;
    return fabsf(z - street) < LOT_SIZE / 2 + texel_size &&
           land_height(city, x, street) <= beach_height && reaches_streets(city, x, street, -1) &&
           reaches_streets(city, x, street, 1);
}

// `color` gets the square root of the colour, and the height near sea level. `form` gets x and z of
// the normal, how open the place is to the sky, and a half for streets or 1 for a bridge.
static void paint_texel(const struct city *city, float x, float z, uint8_t *color, uint8_t *form) {
    static const vec3s paving = {{0.2F, 0.19F, 0.175F}};
    static const vec3s lawn = {{0.1F, 0.16F, 0.04F}};
    const vec3s point = {{x, land_height(city, x, z), z}};
    const vec3s normal = land_normal(city, x, z);
    const struct block *block = town_block(city, x, z);
    vec3s ground = natural_color(city, point, normal);
    if (point.y > 3 && (block->buildings > 2 || block->is_park))
        ground = block->is_dense ? paving : lawn;
    for (int i = 0; i < 3; i++)
        color[i] = byte_of(sqrtf(ground.raw[i]));
    color[3] = byte_of((point.y + open_depth) / 32);
    form[0] = byte_of(normal.x / 2 + 0.5F);
    form[1] = byte_of(normal.z / 2 + 0.5F);
    form[2] = byte_of(block->is_dense ? 0.8F : 1);
    form[3] = byte_of(has_bridge(city, x, z) ? 1 : 0.5F * has_streets(city, x, z));
}

static bool paint_maps(const struct city *city, tkr_material material) {
    const int size = city->options.map_cells;
    const size_t bytes = (size_t)size * (size_t)size * 4;
    const float step = ISLAND_SIZE / (float)size;
    uint8_t *colors = malloc(2 * bytes);
    if (!colors)
        return false;
    uint8_t *texel = colors;
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++, texel += 4)
            paint_texel(city, ((float)column + 0.5F) * step - ISLAND_SIZE / 2,
                        ((float)row + 0.5F) * step - ISLAND_SIZE / 2, texel, texel + bytes);
    tkr_set(material, "colorMap", tkr_texture_from_pixels(size, size, colors));
    tkr_set(material, "formMap", tkr_texture_from_pixels(size, size, colors + bytes));
    free(colors);
    return true;
}

// ---- Tiles

// The sky's shader draws the open sea, with less work for each pixel.
static bool is_open_sea(const struct city *city, float x, float z, float side) {
    const int steps = (int)ceilf(side / 40);
    const float step = side / (float)steps;
    for (int row = 0; row <= steps; row++)
        for (int column = 0; column <= steps; column++)
            if (land_height(city, x - step * (float)column, z - step * (float)row) > -open_depth)
                return false;
    return true;
}

// An extra ring of points hangs down as a skirt, to hide the cracks between levels.
static tkr_geometry tile_geometry(const struct city *city, vec2s corner, int squares) {
    static vec3s positions[MOST_POINTS];
    static uint32_t indices[6 * MOST_POINTS];
    const float step = tile_size / (float)squares;
    const uint32_t side = (uint32_t)squares + 3;
    tkr_geometry_desc desc = {.positions = positions->raw, .indices = indices};
    for (int row = -1; row <= squares + 1; row++) {
        for (int column = -1; column <= squares + 1; column++) {
            const float x = corner.x + step * glm_clamp((float)column, 0, (float)squares);
            const float z = corner.y + step * glm_clamp((float)row, 0, (float)squares);
            const bool is_skirt = row < 0 || column < 0 || row > squares || column > squares;
            const float y = fmaxf(land_height(city, x, z), 0) - (is_skirt ? 60.0F : 0);
            const uint32_t here = (uint32_t)desc.vertex_count++;
            positions[here] = (vec3s){{x, y, z}};
            const uint32_t square[] = {here - side - 1, here - 1,       here, here,
                                       here - side,     here - side - 1};
            const bool has_square = row >= 0 && column >= 0 && !is_open_sea(city, x, z, step);
            for (int i = 0; i < 6 && has_square; i++)
                indices[desc.index_count++] = square[i];
        }
    }
    return tkr_geometry_new(&desc);
}

static void add_tile(struct city *city, tkr_material material, vec2s corner) {
    if (is_open_sea(city, corner.x + tile_size, corner.y + tile_size, tile_size))
        return;
    const tkr_geometry coarse = tile_geometry(city, corner, 16);
    const bool is_flat = tkr_geometry_get_info(coarse).max.y < 5;
    const int squares = city->options.map_cells < 512 || is_flat ? MOST_SQUARES / 2 : MOST_SQUARES;
    tkr_mesh mesh = tkr_mesh_new(material, tile_geometry(city, corner, squares));
    tkr_lod_desc lod = {.levels = {{0.9F, tile_geometry(city, corner, is_flat ? 16 : 32)}}};
    if (!is_flat)
        lod.levels[1] = (tkr_lod_level){0.27F, coarse};
    tkr_mesh_set_lod(mesh, &lod);
    tkr_object_set_parent(tkr_object_new(city->scene, mesh), city->terrain);
}

bool terrain_add(struct city *city) {
    tkr_material material = city_material(city, "glsl/terrain.vert", "glsl/terrain.frag", NULL);
    tkr_set(material, "grain", city->grain);
    city->terrain = tkr_object_new(city->scene, (tkr_mesh){0});
    for (int row = 0; row < TILES; row++)
        for (int column = 0; column < TILES; column++)
            add_tile(city, material,
                     (vec2s){{(float)column * tile_size - ISLAND_SIZE / 2,
                              (float)row * tile_size - ISLAND_SIZE / 2}});
    return paint_maps(city, material);
}
