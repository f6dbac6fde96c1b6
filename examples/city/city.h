// A procedural island of 100 km², with a town of 15,000 buildings and 65,000 trees. Lengths are in
// metres; x runs east, z south, and the sea is at y = 0.
#ifndef CITY_H
#define CITY_H

#include <tukor/tukor.h>

#define ISLAND_SIZE 10000.0F
#define LOT_SIZE 25.0F

enum {
    LOTS = 400,     // along each side of the island
    BLOCK_LOTS = 5, // a street, and four lots
    BLOCKS = LOTS / BLOCK_LOTS,
    MODELS_OF_A_KIND = 6,
    SETTLING_FRAMES = 4, // by when a new building has joined its cell
};

enum layer {
    LAYER_LAND, // all that casts shadows
    LAYER_SKY,
    LAYER_CLOUDS,
};

enum building_kind {
    HOUSE,
    TOWNHOUSE,
    SLAB,
    TOWER, // on two lots by two
    BUILDING_KINDS
};

struct city_options {
    size_t buildings, trees;
    int map_cells;    // along each side of the height map: a power of two from 128
    bool has_effects; // shadows, post-processing and clouds
    void (*show_progress)(const char *step, float done); // may be NULL
};

extern const struct city_options full_city, small_city;

struct block {
    int buildings;
    bool is_dense; // paved, and not gardens
    bool is_park;
};

struct city {
    struct city_options options;
    float *heights;
    bool is_built_on[LOTS][LOTS];
    struct block blocks[BLOCKS][BLOCKS];
    tkr_mesh models[BUILDING_KINDS][MODELS_OF_A_KIND];
    size_t building_count, detailed_count, tree_count;

    tkr_scene scene;
    tkr_object terrain;
    tkr_texture grain; // noise that tiles
    tkr_provider air;
    tkr_light sun;
    tkr_shadow shadow;
    int shadows_due_in; // frames until the far shadows are redrawn; 0 if they need not be
    tkr_box changes;    // where
    tkr_post post;
    tkr_material tone_mapping;
};

// ---- city.c

// NULL if memory ran out.
struct city *city_new(const struct city_options *options);
void city_free(struct city *city);

// Draws until the far cells have their proxies for this camera.
void city_warm_up(struct city *city, tkr_camera camera);

void city_draw(struct city *city, tkr_camera camera);

// A material of two shader files. `define` may be NULL.
tkr_material city_material(const struct city *city, const char *vertex_path,
                           const char *fragment_path, const char *define);

// ---- land.c: the shape of the island

bool land_raise(struct city *city);
float land_height(const struct city *city, float x, float z);
vec3s land_normal(const struct city *city, float x, float z);
float land_forest(const struct city *city, float x, float z); // from 0 to 1

// From 0 up to 1, and always the same for the same three numbers.
float random_at(int x, int y, int salt);

// From about -1 to 1, with features a unit wide.
float fractal_noise(float x, float y, int octaves);

// ---- terrain.c, buildings.c, trees.c, sky.c. Those that can are false if memory ran out.

bool terrain_add(struct city *city); // after the town, whose streets it shows
bool buildings_model(struct city *city);
bool trees_plant(struct city *city);
void sky_add(struct city *city);

// ---- town.c

bool town_build(struct city *city);

// Whether there is a street or a building at that point.
bool town_covers(const struct city *city, float x, float z);
const struct block *town_block(const struct city *city, float x, float z);

// Why nothing can be built on the lot that a point is in, as a sentence. NULL if something can.
const char *town_refusal(const struct city *city, vec3s point);

// Builds on the lot that a point is in, and fells its trees. Returns an empty handle if the lot is
// taken or unfit.
tkr_object town_place(struct city *city, vec3s point);

// ---- views.c

enum view {
    VIEW_BAY,
    VIEW_STREET,
    VIEW_ROOFTOPS,
    VIEW_HIGH,
    VIEW_WHOLE, // all of the island
    VIEW_COUNT
};

extern const char *const view_names[VIEW_COUNT];

tkr_camera view_camera(void);

// Each view drifts slowly with time.
void view_show(tkr_camera camera, enum view view, float seconds);

#endif
