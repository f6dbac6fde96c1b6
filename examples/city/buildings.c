// The models of the buildings. Each is made twice: in full, and as its bare masses for far away.
#include "city.h"
#include "modeller.h"

#include <stdlib.h>

// building.frag puts its windows on the same grid, with a bay on either side of a wall's middle.
static const float bay = 3;
static const float storey = 3.4F;
static const float cellar = 5; // so that a building reaches the ground on a slope

static const struct paint stone = {214, 206, 190};
static const struct paint metal = {128, 132, 138};
static const struct paint tar = {104, 102, 102};
static const struct paint roofs[] = {{168, 96, 70}, {150, 84, 68}, {88, 92, 104}, {178, 112, 78}};

struct design {
    struct modeller *model;
    int variant;
    bool is_full;
};

static vec3s at_height(float y) {
    return (vec3s){{0, y, 0}};
}

static vec2s grown(vec2s half, float margin) {
    return glms_vec2_adds(half, margin);
}

// ---- Parts

static void add_walls(const struct design *design, struct paint paint, vec2s half, float from,
                      float to) {
    const float foot = from > 0 ? from : -cellar;
    design->model->paint = paint;
    model_sides(design->model, at_height(foot), half, half, to - foot);
}

static void add_band(const struct design *design, vec2s half, float y, float height) {
    if (design->is_full)
        model_box(design->model, at_height(y), half, height);
}

// A box on each wall at every `stride`th bay. Its size is along the wall, up, and out of it.
static void add_around(const struct design *design, vec2s half, float y, vec3s size, float shift,
                       int stride) {
    for (int side = 0; design->is_full && side < 4; side++) {
        const int along = side % 2;
        const int bays = (int)(half.raw[along] / bay);
        for (int i = -bays; i < bays; i += stride) {
            vec2s place;
            vec2s extent;
            place.raw[along] = ((float)i + shift) * bay;
            place.raw[!along] = (side < 2 ? 1.0F : -1.0F) * (half.raw[!along] + size.z / 2);
            extent.raw[along] = size.x / 2;
            extent.raw[!along] = size.z / 2;
            model_box(design->model, (vec3s){{place.x, y, place.y}}, extent, size.y);
        }
    }
}

static void add_flat_roof(const struct design *design, vec2s half, float y) {
    design->model->paint = tar;
    model_top(design->model, at_height(y), half);
    design->model->paint = stone;
    add_band(design, grown(half, 0.35F), y - 0.9F, 0.7F);
}

static void add_machinery(const struct design *design, vec2s half, float y) {
    for (int i = 0; design->is_full && i < 6; i++) {
        const vec3s foot = {{(random_at(design->variant, i, 1) - 0.5F) * 1.3F * half.x, y,
                             (random_at(design->variant, i, 2) - 0.5F) * 1.3F * half.y}};
        const float size = 0.6F + 1.4F * random_at(design->variant, i, 3);
        design->model->paint = i % 2 ? metal : stone;
        model_box(design->model, foot, (vec2s){{size, size * 0.7F}}, size * 1.3F);
    }
}

static void add_hipped_roof(const struct design *design, vec2s half, float y, float height) {
    const vec2s eaves = grown(half, 0.5F);
    design->model->paint = roofs[design->variant % 4];
    const float ridge = design->is_full ? fmaxf(half.x - half.y, 1.5F) : 0;
    model_sides(design->model, at_height(y), eaves, (vec2s){{ridge, 0}}, height);
    design->model->paint = stone;
    add_band(design, eaves, y - 0.4F, 0.4F);
    for (int i = -1; design->is_full && i <= 1; i += 2)
        model_box(design->model, (vec3s){{(float)i * half.x * 0.4F, y, half.y * 0.25F}},
                  (vec2s){{0.5F, 0.4F}}, height + 0.4F);
}

// ---- Kinds

static void make_house(const struct design *design) {
    const vec2s half = {{design->variant % 2 ? 9 : 6, 6}};
    const float height = storey * (design->variant % 3 ? 2.0F : 1.0F) + 0.6F;
    add_walls(design, (struct paint){226, 218, 204, FINISH_WINDOWS}, half, 0, height);
    add_hipped_roof(design, half, height, 4);
    if (design->is_full)
        model_box(design->model, (vec3s){{0, -cellar, half.y + 1}}, (vec2s){{2, 1}}, cellar + 0.4F);
}

static void make_townhouse(const struct design *design) {
    const vec2s half = {{12, design->variant % 2 ? 12 : 9}};
    const int floors = 3 + design->variant * 2 / 3;
    const float height = storey * (float)floors + 0.8F;
    add_walls(design, (struct paint){218, 206, 188, FINISH_WINDOWS}, half, 0, height);
    design->model->paint = stone;
    add_band(design, grown(half, 0.2F), storey - 0.15F, 0.3F);
    for (int floor = 1; floor < floors; floor++) {
        const float y = storey * (float)floor;
        add_around(design, half, y + 0.8F, (vec3s){{1.9F, 0.2F, 0.3F}}, 0.5F, 1);
        if (floor == 1)
            add_around(design, half, y + 2.8F, (vec3s){{2, 0.25F, 0.4F}}, 0.5F, 1);
    }
    add_hipped_roof(design, half, height, 5);
}

static void make_slab(const struct design *design) {
    const vec2s half = {{design->variant % 3 ? 9 : 12, 9}};
    const int floors = 7 + 2 * design->variant;
    const float height = storey * (float)floors + 1;
    add_walls(design, (struct paint){208, 204, 198, FINISH_WINDOWS}, half, 0, height);
    design->model->paint = design->variant % 2 ? stone : (struct paint){170, 150, 134};
    for (int floor = 1; floor < floors; floor++)
        add_around(design, half, storey * (float)floor, (vec3s){{2.7F, 1, 0.9F}}, 0.5F, 2);
    add_flat_roof(design, half, height);
    add_machinery(design, half, height);
}

static void make_tower(const struct design *design) {
    static const struct paint walls[] = {{92, 130, 160, FINISH_GLASS},
                                         {206, 196, 180, FINISH_WINDOWS},
                                         {76, 108, 126, FINISH_GLASS},
                                         {150, 156, 166, FINISH_GLASS}};
    const int tiers = 1 + design->variant / 2;
    const int floors = 20 + 9 * design->variant;
    vec2s half = {{design->variant % 3 ? 21 : 18, design->variant % 2 ? 15 : 18}};
    float y = 0;
    for (int tier = 0; tier < tiers; tier++) {
        const int own = floors * (tiers - tier) * 2 / (tiers * (tiers + 1));
        const float top = y + storey * (float)own;
        add_walls(design, walls[design->variant % 4], half, y, top);
        design->model->paint = design->variant % 4 == 1 ? stone : metal;
        add_around(design, half, y, (vec3s){{0.4F, top - y, 0.5F}}, 0, 2);
        for (int floor = 2; floor < own; floor += 4)
            add_band(design, grown(half, 0.15F), y + storey * (float)floor - 0.2F, 0.4F);
        add_flat_roof(design, half, top);
        half = grown(half, -bay);
        y = top;
    }
    add_machinery(design, half, y);
    design->model->paint = stone;
    if (tiers == 3)
        model_sides(design->model, at_height(y), (vec2s){{2.5F, 2.5F}}, GLMS_VEC2_ZERO, 45);
}

// ---- Meshes

static tkr_mesh make_mesh(struct design design, enum building_kind kind, tkr_material near,
                          tkr_material far) {
    static void (*const makers[])(const struct design *) = {make_house, make_townhouse, make_slab,
                                                            make_tower};
    design.is_full = true;
    makers[kind](&design);
    const tkr_geometry full = model_finish(design.model);
    design.is_full = false;
    makers[kind](&design);
    const tkr_geometry masses = model_finish(design.model);

    // What counts is how large a window is, and the tallest have the smallest for their size.
    const float bays = 2 * tkr_geometry_get_info(full).radius / bay;
    tkr_mesh mesh = tkr_mesh_new(near, full);
    tkr_mesh_set_lod(
        mesh, &(tkr_lod_desc){
                  .levels = {{.screen_size = 0.011F * bays},
                             {.screen_size = 0.005F * bays, .geometry = masses},
                             {.screen_size = 0.0016F * bays, .mesh = tkr_mesh_new(far, masses)}},
                  .cull_size = 0.002F,
                  .max_error = 0.001F,
              });
    return mesh;
}

bool buildings_model(struct city *city) {
    struct modeller *model = calloc(1, sizeof *model);
    const tkr_material near = city_material(city, "glsl/building.vert", "glsl/building.frag", NULL);
    const tkr_material far = city_material(city, "glsl/far.vert", "glsl/far.frag", "BUILDING");
    for (int kind = 0; model && kind < BUILDING_KINDS; kind++)
        for (int variant = 0; variant < MODELS_OF_A_KIND; variant++)
            city->models[kind][variant] =
                make_mesh((struct design){model, variant}, (enum building_kind)kind, near, far);
    const bool ok = model != NULL;
    free(model);
    return ok;
}
