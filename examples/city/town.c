// The town's plan: a grid of lots, which are built on from downtown outwards.
#include "city.h"

#include <stdlib.h>

static const vec2s downtown = {{-150, 1250}};

struct lot {
    int column, row;
    float remoteness;
};

// ---- The grid

static int lot_number(float coordinate) {
    return (int)glm_clamp((coordinate + ISLAND_SIZE / 2) / LOT_SIZE, 0, LOTS - 1);
}

static vec3s middle_of(const struct city *city, struct lot lot, int span) {
    const float x = ((float)lot.column + (float)span / 2) * LOT_SIZE - ISLAND_SIZE / 2;
    const float z = ((float)lot.row + (float)span / 2) * LOT_SIZE - ISLAND_SIZE / 2;
    return (vec3s){{x, land_height(city, x, z), z}};
}

static bool is_street(struct lot lot) {
    return lot.column % BLOCK_LOTS == 0 || lot.row % BLOCK_LOTS == 0;
}

static bool is_courtyard(struct lot lot) {
    return lot.column % BLOCK_LOTS / 2 == 1 && lot.row % BLOCK_LOTS / 2 == 1;
}

static struct block *block_of(struct city *city, struct lot lot) {
    return &city->blocks[lot.row / BLOCK_LOTS][lot.column / BLOCK_LOTS];
}

// NULL if it can be built on.
static const char *fault_of(const struct city *city, struct lot lot) {
    const vec3s middle = middle_of(city, lot, 1);
    if (city->is_built_on[lot.row][lot.column])
        return "This lot already has a building.";
    if (middle.y <= 0)
        return "You cannot build in the water.";
    if (middle.y <= 3.9F)
        return "This lot is too near the water.";
    if (land_normal(city, middle.x, middle.z).y <= 0.965F)
        return "This lot is too steep.";
    return is_street(lot) ? "This strip of land is kept for a street." : NULL;
}

static bool is_free(const struct city *city, struct lot lot) {
    return !fault_of(city, lot);
}

const char *town_refusal(const struct city *city, vec3s point) {
    return fault_of(city, (struct lot){lot_number(point.x), lot_number(point.z)});
}

const struct block *town_block(const struct city *city, float x, float z) {
    return &city->blocks[lot_number(z) / BLOCK_LOTS][lot_number(x) / BLOCK_LOTS];
}

bool town_covers(const struct city *city, float x, float z) {
    const struct lot lot = {lot_number(x), lot_number(z)};
    return city->is_built_on[lot.row][lot.column] ||
           (is_street(lot) && land_height(city, x, z) < 60);
}

// ---- Building

static float chance(struct lot lot, int salt) {
    return random_at(lot.column, lot.row, salt);
}

// `stature`, from 0 to 1, picks the model: the later ones are taller.
static tkr_object build(struct city *city, struct lot lot, enum building_kind kind, float stature) {
    static const vec3s tints[] = {{{1, 1, 1}},
                                  {{1, 0.86F, 0.62F}},
                                  {{0.95F, 0.66F, 0.52F}},
                                  {{0.78F, 0.85F, 0.92F}},
                                  {{1, 0.94F, 0.82F}},
                                  {{0.62F, 0.38F, 0.3F}},
                                  {{0.75F, 0.75F, 0.74F}},
                                  {{1, 0.97F, 0.92F}}};
    const int span = kind == TOWER ? 2 : 1;
    const int variant = (int)(glm_clamp(stature, 0, 0.999F) * (float)MODELS_OF_A_KIND);
    const bool faces_east = lot.row % BLOCK_LOTS / 2 == 1;
    tkr_object object = tkr_object_new(city->scene, city->models[kind][variant]);
    tkr_object_set_position(object, middle_of(city, lot, span));
    tkr_object_set_euler(object, 0, 0, faces_east ? GLM_PI_2f : 0);
    tkr_object_set_scale(object, (vec3s){{1, 0.9F + 0.3F * chance(lot, 1), 1}});
    tkr_set(object, "tint", tints[(int)(chance(lot, 2) * 8)]);

    for (int i = 0; i < span * span; i++)
        city->is_built_on[lot.row + i / span][lot.column + i % span] = true;
    block_of(city, lot)->buildings += span * span;
    city->building_count++;
    city->detailed_count += kind != HOUSE;
    return object;
}

// On the quarter of the block that the lot is in, if all of that is free.
static bool try_tower(struct city *city, struct lot lot, float stature) {
    lot.column -= (lot.column % BLOCK_LOTS - 1) % 2;
    lot.row -= (lot.row % BLOCK_LOTS - 1) % 2;
    for (int i = 0; i < 4; i++)
        if (!is_free(city, (struct lot){lot.column + i % 2, lot.row + i / 2}))
            return false;
    build(city, lot, TOWER, stature);
    return true;
}

// The inner half of the town is dense, and its buildings are the detailed ones.
static void develop(struct city *city, struct lot lot) {
    const float outwardness = (float)city->building_count / (float)city->options.buildings;
    const float bustle = expf(-outwardness * 30);
    const float luck = chance(lot, 3);
    if (city->building_count >= city->options.buildings / 2) {
        build(city, lot, HOUSE, luck);
        return;
    }
    block_of(city, lot)->is_dense = true;
    if (chance(lot, 4) < 0.42F * bustle + 0.002F &&
        try_tower(city, lot, luck * (0.25F + 0.85F * bustle)))
        return;
    if (chance(lot, 5) < 0.06F + 0.9F * sqrtf(bustle))
        build(city, lot, SLAB, luck * (0.5F + 0.5F * sqrtf(bustle)));
    else
        build(city, lot, TOWNHOUSE, luck * (1.1F - outwardness));
}

static float remoteness_of(const struct city *city, struct lot lot) {
    const vec3s middle = middle_of(city, lot, 1);
    const float distance = glms_vec2_distance((vec2s){{middle.x, middle.z}}, downtown);
    const float sprawl = 1 + 0.3F * fractal_noise(middle.x / 700, middle.z / 700 + 9, 2);
    return distance * sprawl * (1 + 0.25F * chance(lot, 6)) + 6 * middle.y;
}

static int by_remoteness(const void *a, const void *b) {
    const float first = ((const struct lot *)a)->remoteness;
    const float second = ((const struct lot *)b)->remoteness;
    return (first > second) - (first < second);
}

bool town_build(struct city *city) {
    struct lot *lots = malloc((size_t)LOTS * LOTS * sizeof *lots);
    if (!lots)
        return false;
    size_t count = 0;
    for (int i = 0; i < LOTS * LOTS; i++) {
        struct lot lot = {i % LOTS, i / LOTS};
        if (is_courtyard(lot) || !is_free(city, lot))
            continue;
        lot.remoteness = remoteness_of(city, lot);
        lots[count++] = lot;
    }
    qsort(lots, count, sizeof *lots, by_remoteness);
    for (size_t i = 0; i < count && city->building_count < city->options.buildings; i++) {
        if (random_at(lots[i].column / BLOCK_LOTS, lots[i].row / BLOCK_LOTS, 7) < 0.08F)
            block_of(city, lots[i])->is_park = true;
        else if (is_free(city, lots[i]))
            develop(city, lots[i]);
    }
    free(lots);
    return true;
}

static void fell_trees(struct city *city, vec3s middle) {
    enum {
        MOST_FOUND = 64
    };
    const vec3s reach = {{LOT_SIZE / 2, 20, LOT_SIZE / 2}};
    const tkr_box box = {glms_vec3_sub(middle, reach), glms_vec3_add(middle, reach)};
    tkr_object found[MOST_FOUND];
    const size_t count = tkr_scene_find_in_box(city->scene, box, found, MOST_FOUND);
    for (size_t i = 0; i < count && i < MOST_FOUND; i++) {
        // The lot has no building, so what stands on it and is no part of the terrain is a tree.
        const vec3s root = tkr_object_get_position(found[i]);
        if (fabsf(root.x - middle.x) < reach.x && fabsf(root.z - middle.z) < reach.z &&
            tkr_object_get_layer(found[i]) == LAYER_LAND && !tkr_object_get_parent(found[i]).id) {
            tkr_destroy(found[i]);
            city->tree_count--;
        }
    }
}

// With a margin for the crowns of the trees that stood there.
static void note_change(struct city *city, tkr_box box) {
    box.min = glms_vec3_subs(box.min, LOT_SIZE);
    box.max = glms_vec3_adds(box.max, LOT_SIZE);
    if (city->shadows_due_in > 0) {
        box.min = glms_vec3_minv(box.min, city->changes.min);
        box.max = glms_vec3_maxv(box.max, city->changes.max);
    }
    city->changes = box;
    city->shadows_due_in = SETTLING_FRAMES;
}

tkr_object town_place(struct city *city, vec3s point) {
    const struct lot lot = {lot_number(point.x), lot_number(point.z)};
    if (!is_free(city, lot))
        return (tkr_object){0};
    fell_trees(city, middle_of(city, lot, 1));
    const tkr_object building = build(city, lot, SLAB, chance(lot, 3));
    note_change(city, tkr_object_get_bounds(building));
    return building;
}
