// The sun, the sky with the open sea, and clouds that a system blows along.
#include "city.h"

enum {
    CLOUD_COUNT = 70,
    CLOUD_SHAPES = 4,
};

static const float sky_size = 36000;

typedef struct {
    float speed; // eastwards
} drift;
TKR_COMPONENT(drift);

static void blow_clouds(const tkr_chunk *chunk) {
    const drift *drifts = tkr_chunk_column(chunk, drift);
    tkr_transform *transforms = tkr_chunk_transforms(chunk);
    for (size_t i = 0; i < chunk->count; i++) {
        float *x = &transforms[i].position.x;
        *x += drifts[i].speed * chunk->time_step;
        *x -= *x > sky_size / 2 ? sky_size : 0;
    }
}

static tkr_texture bake(const char *fragment_path, const tkr_bake_desc *desc) {
    return tkr_texture_bake(
        tkr_material_new(tkr_program_load("tukor/fullscreen.vert", fragment_path)), desc);
}

static void add_clouds(const struct city *city) {
    tkr_material material = city_material(city, "glsl/cloud.vert", "glsl/cloud.frag", NULL);
    tkr_material_set_pipeline(material,
                              &(tkr_pipeline){.blend = TKR_BLEND_ALPHA, .no_depth_write = true});
    const int size = city->options.map_cells / 4;
    tkr_set(material, "shapes",
            bake("glsl/cloud_shapes.frag",
                 &(tkr_bake_desc){2 * size, size, TKR_TEXTURE_ARRAY, CLOUD_SHAPES}));
    const tkr_mesh mesh = tkr_mesh_new(material, tkr_geometry_quad());
    for (int i = 0; i < CLOUD_COUNT; i++) {
        const float width = 600 + 1300 * random_at(i, 0, 11) * random_at(i, 1, 11);
        tkr_object cloud = tkr_object_new(city->scene, mesh);
        tkr_object_set_layer(cloud, LAYER_CLOUDS);
        tkr_object_set_pickable(cloud, false);
        tkr_object_set_position(cloud, (vec3s){{(random_at(i, 2, 11) - 0.5F) * sky_size,
                                                1900 + 700 * random_at(i, 3, 11),
                                                (random_at(i, 4, 11) - 0.6F) * sky_size}});
        tkr_object_set_scale(cloud, (vec3s){{width, width * 0.42F, 1}});
        tkr_set(cloud, "shape", i % CLOUD_SHAPES);
        tkr_component_add(cloud, drift, {18 + 10 * random_at(i, 5, 11)});
    }
    tkr_system_new(city->scene, &(tkr_system_desc){.run = blow_clouds, .with = {TKR_TYPE(drift)}});
}

void sky_add(struct city *city) {
    city->sun = tkr_light_directional(city->scene, (vec3s){{0.76F, -0.3F, -0.56F}},
                                      (vec3s){{2.7F, 1.8F, 1.05F}});
    city->grain = bake("glsl/grain.frag", &(tkr_bake_desc){.width = 128});

    // It comes after the land, so that only the pixels that show it are shaded.
    tkr_material material = city_material(city, "tukor/sky.vert", "glsl/sky.frag", NULL);
    tkr_set(material, "grain", city->grain);
    tkr_object sky = tkr_object_new(city->scene, tkr_mesh_new(material, tkr_geometry_fullscreen()));
    tkr_object_set_layer(sky, LAYER_SKY);
    tkr_object_set_pickable(sky, false);
    if (city->options.has_effects)
        add_clouds(city);
}
