// Trees. A near one sways in the wind; further off it is simplified, then an impostor, and at last
// a pyramid of a few triangles.
#include "city.h"
#include "modeller.h"

#include <stdlib.h>

enum {
    RINGS = 5,
    SECTORS = 8,
};

struct species {
    bool is_conifer;
    float height, radius;
    vec3s color;
    float share; // of all trees
    tkr_scatter_density density;
};

// ---- Models

static struct paint paint_of(vec3s color, float shade) {
    const vec3s bytes = glms_vec3_scale(color, 255 * shade);
    return (struct paint){(uint8_t)bytes.x, (uint8_t)bytes.y, (uint8_t)bytes.z};
}

static vec3s around(float angle, float radius, float y) {
    return (vec3s){{radius * cosf(angle), y, -radius * sinf(angle)}};
}

static void add_cone(struct modeller *model, float y, float radius, float height, int sides,
                     struct paint tip_paint) {
    const int first = (int)model->vertex_count;
    for (int i = 0; i < sides; i++) {
        const float angle = 2 * GLM_PIf * (float)i / (float)sides + y;
        const float jag = sides > SECTORS && i % 2 ? 0.7F : 1;
        model_vertex(model, around(angle, radius * jag, y), around(angle, 1, 0.35F));
        model_triangle(model, first + i, first + (i + 1) % sides, first + sides);
    }
    model->paint = tip_paint;
    model_vertex(model, (vec3s){{0, y + height, 0}}, GLMS_YUP);
}

// A lumpy ball. Its normals lean away from the crown's middle, so the crown is lit as a whole.
static void add_clump(struct modeller *model, const struct species *species, vec3s middle,
                      vec3s offset, float radius) {
    const int first = (int)model->vertex_count;
    for (int i = 0; i < (RINGS + 1) * SECTORS; i++) {
        const int ring = i / SECTORS;
        const float polar = GLM_PIf * (float)ring / (float)RINGS;
        const float angle =
            2 * GLM_PIf * (float)(i % SECTORS) / (float)SECTORS + (float)ring * 0.4F;
        const float lump = random_at(first, ring % RINGS ? i : ring, 9);
        const vec3s out = around(angle, sinf(polar), -cosf(polar));
        const vec3s place = glms_vec3_muladds(out, radius * (0.8F + 0.4F * lump), offset);
        model->paint =
            paint_of(species->color, 0.7F + 0.25F * place.y / species->radius + 0.3F * lump);
        model_vertex(model, glms_vec3_add(middle, place), glms_vec3_muladds(out, radius, place));
        const int next = first + ring * SECTORS + (i + 1) % SECTORS;
        if (ring > 0 && ring < RINGS)
            model_triangle(model, first + i, next, first + i + SECTORS);
        if (ring < RINGS - 1)
            model_triangle(model, next, next + SECTORS, first + i + SECTORS);
    }
}

static tkr_geometry model_tree(struct modeller *model, const struct species *species) {
    model->paint = (struct paint){22, 14, 9};
    add_cone(model, -2, 0.5F, species->height * 0.9F, 6, model->paint);
    for (int i = 0; species->is_conifer && i < 7; i++) {
        const float rise = (float)i / 7;
        model->paint = paint_of(species->color, 1.15F);
        add_cone(model, species->height * (0.12F + 0.75F * rise),
                 species->radius * (1 - 0.9F * rise), species->height * (0.3F - 0.07F * rise), 14,
                 paint_of(species->color, 0.5F));
    }
    const vec3s middle = {{0, species->height - species->radius, 0}};
    for (int i = 0; !species->is_conifer && i < 11; i++) {
        const float up = 0.95F - (float)i * 0.15F;
        const vec3s out = around(2.4F * (float)i, sqrtf(1 - up * up), up);
        add_clump(model, species, middle, glms_vec3_scale(out, 0.6F * species->radius),
                  0.48F * species->radius);
    }
    return model_finish(model);
}

static tkr_geometry model_pyramid(struct modeller *model, const struct species *species) {
    const float foot = species->height * (species->is_conifer ? 0.1F : 0.25F);
    model->paint = paint_of(species->color, 0.8F);
    add_cone(model, foot, species->radius * (species->is_conifer ? 1.25F : 1.5F),
             species->height * 1.05F - foot, species->is_conifer ? 3 : 4,
             paint_of(species->color, 1));
    return model_finish(model);
}

// ---- Where they grow

static float in_town(vec3s point, vec3s normal, void *user_data) {
    const struct city *city = user_data;
    const struct block *block = town_block(city, point.x, point.z);
    if (normal.y < 0.75F || point.y < 3.5F || town_covers(city, point.x, point.z))
        return 0;
    if (block->is_park || block->buildings > 2)
        return block->is_park ? 1 : 0.7F;
    return 0.3F * land_forest(city, point.x, point.z) * glm_smoothstep(200, 50, point.y);
}

static float in_forests(vec3s point, vec3s normal, void *user_data) {
    const struct city *city = user_data;
    const bool is_wild = town_block(city, point.x, point.z)->buildings <= 2;
    return is_wild && normal.y > 0.72F && !town_covers(city, point.x, point.z)
               ? land_forest(city, point.x, point.z)
               : 0;
}

// Along both kerbs of the streets that run north, from downtown outwards.
static size_t line_avenues(const struct city *city, tkr_mesh mesh, size_t most) {
    vec3s *points = calloc(most + 1, sizeof *points);
    size_t count = 0;
    for (int i = 0; points && i < 2 * BLOCKS * LOTS && count < most; i++) {
        const int street = i / (2 * LOTS);
        const int outwards = BLOCKS / 2 - 1 + (street % 2 ? -street - 1 : street) / 2;
        const int row = i / 2 % LOTS;
        const float x =
            ((float)(outwards * BLOCK_LOTS) + (i % 2 ? 0.82F : 0.18F)) * LOT_SIZE - ISLAND_SIZE / 2;
        const float z = ((float)row + 0.5F) * LOT_SIZE - ISLAND_SIZE / 2;
        const float y = land_height(city, x, z);
        if (row % BLOCK_LOTS > 0 && y > 3.9F && town_block(city, x, z)->is_dense)
            points[count++] = (vec3s){{x, y, z}};
    }
    const tkr_scatter_desc desc = {.points = points,
                                   .count = count,
                                   .min_scale = 0.55F,
                                   .max_scale = 0.75F,
                                   .random_turn = true};
    count = count > 0 ? tkr_scatter_objects(city->scene, mesh, &desc, NULL, 0) : 0;
    free(points);
    return count;
}

// ---- Meshes

struct nursery {
    struct modeller *model;
    tkr_material swaying, far;
    tkr_material studio; // what impostors are photographed in
};

static tkr_mesh grow(const struct nursery *nursery, const struct species *species) {
    const tkr_geometry full = model_tree(nursery->model, species);
    const tkr_mesh impostor = tkr_impostor_bake(
        tkr_mesh_new(nursery->studio, full),
        &(tkr_impostor_desc){.resolution = 32, .sides = 4, .fragment_path = "glsl/impostor.frag"});
    const tkr_mesh pyramid = tkr_mesh_new(nursery->far, model_pyramid(nursery->model, species));
    tkr_mesh mesh = tkr_mesh_new(nursery->swaying, full);
    tkr_mesh_set_lod(mesh, &(tkr_lod_desc){
                               .levels = {{.screen_size = 0.12F},
                                          {.screen_size = 0.05F, .mesh = impostor},
                                          {.screen_size = 0.011F, .mesh = pyramid}},
                               .cull_size = 0.0035F,
                               .max_error = 0.003F,
                           });
    return mesh;
}

bool trees_plant(struct city *city) {
    static const struct species all[] = {
        {false, 14, 5.5F, {{0.11F, 0.2F, 0.035F}}, 0.24F, in_town},
        {false, 16, 6, {{0.2F, 0.23F, 0.04F}}, 0.12F, in_town},
        {false, 13, 5, {{0.42F, 0.2F, 0.035F}}, 0.04F, in_town},
        {true, 22, 5, {{0.04F, 0.1F, 0.04F}}, 1, in_forests},
    };
    tkr_foliage_desc foliage = {.vertex_colors = true, .color_variation = 0.4F, .height = 18};
    struct nursery nursery = {
        .model = calloc(1, sizeof *nursery.model),
        .far = city_material(city, "glsl/far.vert", "glsl/far.frag", "TREE"),
        .studio = tkr_foliage_new(&foliage),
    };
    foliage.sway = 0.6F;
    foliage.fragment_path = "glsl/tree.frag";
    nursery.swaying = tkr_foliage_new(&foliage);
    const size_t total = city->options.trees;
    for (size_t i = 0; nursery.model && i < sizeof all / sizeof *all; i++) {
        const tkr_mesh mesh = grow(&nursery, &all[i]);
        if (i == 0)
            city->tree_count += line_avenues(city, mesh, total / 12);
        const size_t share = (size_t)(all[i].share * (float)total);
        const size_t left = total - city->tree_count;
        const tkr_scatter_desc desc = {
            .surface = city->terrain,
            .count = share < left ? share : left,
            .seed = i,
            .density = all[i].density,
            .user_data = city,
            .min_scale = 0.75F,
            .max_scale = 1.25F,
            .random_turn = true,
        };
        city->tree_count += tkr_scatter_objects(city->scene, mesh, &desc, NULL, 0);
    }
    const bool ok = nursery.model != NULL;
    free(nursery.model);
    return ok;
}
