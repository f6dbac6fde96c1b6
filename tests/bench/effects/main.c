// What the effects cost the CPU: shadows and post-processing over a wood of 80,000 trees, and
// 100,000 particles.
#include "bench/harness.h"

enum {
    TREE_ROWS = 283,
    PARTICLE_COUNT = 100000,
    ROUNDS = 12,
};

static const float SPACING = 35; // which makes 100 square kilometres
static const float TIME_STEP = 1 / 60.0F;

// ---- The wood

struct view {
    tkr_scene scene;
    tkr_camera camera;
    tkr_shadow shadow; // these two may be empty
    tkr_post post;
    float flown;
};

static tkr_scene plant_wood(void) {
    const tkr_material foliage = tkr_foliage_new(&(tkr_foliage_desc){.sway = 0.1F});
    const tkr_mesh tree = tkr_mesh_new(foliage, tkr_geometry_cone(6));
    const tkr_scene scene = tkr_scene_new();
    for (int row = -TREE_ROWS / 2; row <= TREE_ROWS / 2; row++)
        for (int column = -TREE_ROWS / 2; column <= TREE_ROWS / 2; column++)
            tkr_object_set_position(tkr_object_new(scene, tree),
                                    (vec3s){{SPACING * (float)column, 0, SPACING * (float)row}});
    return scene;
}

static void draw_view(void *state, int frame) {
    (void)frame;
    struct view *view = state;
    view->flown += 50 * TIME_STEP;
    tkr_camera_look_at(view->camera, (vec3s){{view->flown, 100, 0}}, (vec3s){{5000, 0, 2000}});
    if (view->shadow.id)
        tkr_shadow_update(view->shadow, view->scene, view->camera);
    if (view->post.id)
        tkr_post_begin(view->post);
    tkr_draw_with(view->scene, &tkr_as_provider(view->shadow), view->shadow.id ? 1 : 0);
    if (view->post.id)
        tkr_post_end(view->post);
}

static tkr_shadow make_shadow(int cached) {
    return tkr_shadow_new(&(tkr_shadow_desc){
        .direction = {{1, -1, 0.3F}}, .cascades = 4, .reach = 3000, .cached = cached});
}

static void race_wood(void) {
    const struct view plain = {plant_wood(), tkr_camera_perspective(1, 1, 20000)};
    tkr_add(plain.scene, plain.camera);
    struct view views[] = {plain, plain, plain, plain};
    views[1].shadow = make_shadow(0);
    views[2].shadow = make_shadow(3);
    views[3].post = tkr_post_new(NULL);
    tkr_post_add_bloom(views[3].post);
    tkr_post_add_tone_mapping(views[3].post);
    tkr_post_add_fxaa(views[3].post);

    static struct contender contenders[] = {{"no effect", draw_view},
                                            {"4 cascades", draw_view},
                                            {"4 cascades, 3 cached", draw_view},
                                            {"bloom, tone mapping, FXAA", draw_view}};
    for (size_t i = 0; i < 4; i++)
        contenders[i].state = &views[i];
    bench_race("80,000 trees, flown over at 50 m/s", contenders, 4, ROUNDS);
}

// ---- Particles

struct fountain {
    tkr_emitter emitter;
    tkr_camera camera;
};

static void draw_fountain(void *state, int frame) {
    (void)frame;
    const struct fountain *fountain = state;
    tkr_emitter_update(fountain->emitter, TIME_STEP);
    tkr_draw(fountain->emitter, fountain->camera);
}

static struct fountain fill(const tkr_emitter_desc *desc, tkr_camera camera) {
    const tkr_emitter emitter = tkr_emitter_new(desc);
    tkr_emitter_update(emitter, 2);
    return (struct fountain){emitter, camera};
}

static void race_particles(void) {
    const tkr_camera camera = tkr_camera_perspective(1, 1, 100);
    tkr_emitter_desc desc = {
        .capacity = PARTICLE_COUNT,
        .spawn = {.rate = PARTICLE_COUNT / 2.0F},
        .initialize = {.spread = 0.5F, .speed = {4, 6}, .lifetime = {2}},
        .update = {.gravity = {{0, -9.8F, 0}}},
        .output = {.colors = {{{1, 1, 0, 1}}, {{1, 0, 0, 0}}}, .color_count = 2}};
    struct fountain fountains[3];
    fountains[0] = fill(&desc, camera);
    desc.output.sort_camera = camera;
    fountains[1] = fill(&desc, camera);
    desc.update.turbulence = 1;
    desc.update.colliders[0] = (tkr_collider){TKR_COLLIDER_PLANE, .bounce = 0.5F};
    desc.update.colliders[1] = (tkr_collider){TKR_COLLIDER_SPHERE, {{1, 1, 0}}, .radius = 0.5F};
    fountains[2] = fill(&desc, camera);

    static struct contender contenders[] = {{"gravity and colour", draw_fountain},
                                            {"and sorting", draw_fountain},
                                            {"and turbulence, 2 colliders", draw_fountain}};
    for (size_t i = 0; i < 3; i++)
        contenders[i].state = &fountains[i];
    bench_race("100,000 particles, updated and drawn", contenders, 3, ROUNDS);
}

int main(void) {
    bench_open(1280, 720);
    race_wood();
    race_particles();
    return tkr_close();
}
