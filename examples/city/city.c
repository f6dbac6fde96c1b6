// Putting the city together, and drawing it.
#include "city.h"

#include <stdlib.h>

const struct city_options full_city = {15000, 65000, 1024, true};
const struct city_options small_city = {600, 2000, 128, true};

// A proxy has the levels that its objects need at the nearest that it is shown, so it is often more
// detailed than they would be. An error of 2.5 pixels in 720 makes up for that.
static const tkr_hlod_desc hlod = {.cell_size = 500,
                                   .screen_size = 0.25F,
                                   .max_error = 0.0035F,
                                   .budget_ms = 0.5F,
                                   .memory_limit = 160 << 20};

tkr_material city_material(const struct city *city, const char *vertex_path,
                           const char *fragment_path, const char *define) {
    const char *defines[] = {city->options.has_effects ? "SHADOWS" : "NO_SHADOWS", define};
    tkr_material material = tkr_material_new(tkr_program_new(&(tkr_program_desc){
        .vertex_path = vertex_path,
        .fragment_path = fragment_path,
        .defines = defines,
        .define_count = define ? 2 : 1,
    }));
    tkr_material_set_pipeline(material, &(tkr_pipeline){.cull = TKR_CULL_BACK});
    return material;
}

static bool add_air(struct city *city) {
    city->scene = tkr_scene_new();
    city->air = tkr_provider_new("air");
    tkr_add(city->scene, city->air);
    sky_add(city);
    tkr_set(city->air, "isDirect", !city->options.has_effects);
    if (!city->options.has_effects)
        return true;
    city->shadow = tkr_shadow_new(&(tkr_shadow_desc){.light = city->sun,
                                                     .resolution = 3 * city->options.map_cells / 2,
                                                     .cascades = 4,
                                                     .cached = 3});
    tkr_add(city->scene, city->shadow);
    city->post = tkr_post_new(NULL);
    tkr_set(tkr_post_add_bloom(city->post), "intensity", 0.25F);
    city->tone_mapping = tkr_post_add_tone_mapping(city->post);
    tkr_post_add_fxaa(city->post);
    return true;
}

static void show_progress(const struct city *city, const char *step, float done) {
    if (city->options.show_progress)
        city->options.show_progress(step, done);
}

struct city *city_new(const struct city_options *options) {
    static const struct {
        const char *name;
        bool (*run)(struct city *city);
    } steps[] = {
        {"Lighting the sky", add_air},
        {"Raising mountains", land_raise},
        {"Designing buildings", buildings_model},
        {"Building the town", town_build},
        {"Painting the ground", terrain_add},
        {"Planting trees", trees_plant},
    };
    const size_t count = sizeof steps / sizeof *steps;
    struct city *city = calloc(1, sizeof *city);
    if (!city)
        return NULL;
    city->options = *options;
    for (size_t i = 0; i < count; i++) {
        show_progress(city, steps[i].name, 0.7F * (float)i / (float)count);
        if (!steps[i].run(city)) {
            city_free(city);
            return NULL;
        }
    }
    tkr_scene_set_hlod(city->scene, &hlod);
    return city;
}

// What Tukor holds of it lasts until tkr_close.
void city_free(struct city *city) {
    free(city->heights);
    free(city);
}

// Proxies are built for where a camera is and not for what it sees, so one that sees next to
// nothing can stand in for it.
void city_warm_up(struct city *city, tkr_camera camera) {
    tkr_camera blind = tkr_camera_perspective(0.01F, 1, 2);
    tkr_camera_set_position(blind, (vec3s){{0, -1000, 0}});
    tkr_camera_set_layers(blind, LAYER_LAND, LAYER_LAND);
    tkr_camera_set_detail_source(blind, camera);
    tkr_hlod_desc hurried = hlod;
    hurried.budget_ms = city->options.show_progress ? 100 : INFINITY;
    tkr_scene_set_hlod(city->scene, &hurried);
    float done = 0;
    for (int round = 0; done < 1 && round < 100; round++) {
        show_progress(city, "Merging what is far away", 0.7F + 0.3F * done);
        tkr_draw(city->scene, blind);
        done = tkr_scene_get_hlod_info(city->scene).progress;
    }
    tkr_scene_set_hlod(city->scene, &hlod);
    tkr_destroy(blind);
}

void city_draw(struct city *city, tkr_camera camera) {
    // The higher the camera, the further off is the nearest thing to see.
    const vec3s eye = tkr_camera_get_position(camera);
    const float altitude = fmaxf(eye.y - land_height(city, eye.x, eye.z), 1);
    tkr_lens lens = tkr_camera_get_lens(camera);
    lens.z_near = 0.5F + 0.03F * altitude;
    tkr_camera_set_lens(camera, &lens);
    tkr_set(city->air, "eye", eye);
    if (!city->options.has_effects) {
        tkr_draw(city->scene, camera);
        return;
    }
    // After a change the proxies are rebuilt first, so that no one frame has all the work.
    if (city->shadows_due_in > 0 && tkr_scene_get_hlod_info(city->scene).pending == 0 &&
        --city->shadows_due_in == 0)
        tkr_shadow_invalidate_box(city->shadow, city->changes);
    tkr_shadow_set_reach(city->shadow, 50 + 2.5F * altitude, 6500 + 2.5F * altitude);
    tkr_shadow_update(city->shadow, city->scene, camera);
    // The eye gets used to the shade of the streets.
    tkr_set(city->tone_mapping, "exposure", glm_lerp(1.4F, 0.92F, glm_smoothstep(5, 90, altitude)));
    tkr_post_begin(city->post);
    tkr_draw(city->scene, camera);
    tkr_post_end(city->post);
}
