// The crowd as anyone would write it with Tukor: in creation order, through the public API.
#include "crowd.h"

#include <stdlib.h>

struct with_tukor {
    const struct crowd *crowd;
    tkr_scene scene;
    tkr_camera camera;
    tkr_object *objects;
    bool has_system;
    int frame; // for the system
};

typedef struct cube dancer;
TKR_COMPONENT(dancer);

typedef struct {
    vec3s tint;
} costume;
TKR_COMPONENT(costume);

static void move_cubes(const struct with_tukor *self, int frame) {
    const struct crowd *crowd = self->crowd;
    for (size_t i = 0; i < crowd->count; i++) {
        const vec2s turn = cube_turn(&crowd->cubes[i], frame);
        tkr_object_set_position(self->objects[i], cube_position(&crowd->cubes[i], turn));
        tkr_object_set_rotation(self->objects[i], (versors){{0, turn.x, 0, turn.y}});
        if (crowd->motion == TINTED)
            tkr_set(self->objects[i], "tint", cube_tint(turn));
    }
}

// The cubes are all at the origin.
static struct with_tukor *make_scene(const struct crowd *crowd) {
    tkr_program programs[PROGRAM_COUNT];
    for (int i = 0; i < PROGRAM_COUNT; i++)
        programs[i] = tkr_program_from_text(crowd_vertex_shader(crowd->motion),
                                            crowd_fragment_shader(i, crowd->motion));
    tkr_mesh meshes[COLOR_COUNT];
    for (int color = 0; color < COLOR_COUNT; color++) {
        tkr_material material = tkr_material_new(programs[color * PROGRAM_COUNT / COLOR_COUNT]);
        tkr_set(material, "solidColor", crowd_color(color));
        meshes[color] = tkr_mesh_new(material, tkr_geometry_cube());
    }

    const tkr_lens lens = crowd_lens(crowd);
    struct with_tukor *self = bench_allocate(1, sizeof *self);
    self->crowd = crowd;
    self->scene = tkr_scene_new();
    self->camera = tkr_camera_perspective(lens.fov_y, lens.z_near, lens.z_far);
    self->objects = bench_allocate(crowd->count, sizeof *self->objects);
    for (size_t i = 0; i < crowd->count; i++)
        self->objects[i] = tkr_object_new(self->scene, meshes[crowd->cubes[i].color]);
    return self;
}

struct with_tukor *with_tukor_new(const struct crowd *crowd) {
    struct with_tukor *self = make_scene(crowd);
    move_cubes(self, 0);
    return self;
}

static void move_chunk(const tkr_chunk *chunk) {
    const struct with_tukor *self = chunk->user_data;
    const dancer *dancers = tkr_chunk_column(chunk, dancer);
    costume *costumes = self->crowd->motion == TINTED ? tkr_chunk_column(chunk, costume) : NULL;
    tkr_transform *transforms = tkr_chunk_transforms(chunk);
    for (size_t i = 0; i < chunk->count; i++) {
        const vec2s turn = cube_turn(&dancers[i], self->frame);
        transforms[i].position = cube_position(&dancers[i], turn);
        transforms[i].rotation = (versors){{0, turn.x, 0, turn.y}};
        if (costumes)
            costumes[i].tint = cube_tint(turn);
    }
}

struct with_tukor *with_tukor_new_system(const struct crowd *crowd) {
    struct with_tukor *self = make_scene(crowd);
    const bool is_tinted = crowd->motion == TINTED;
    if (is_tinted)
        tkr_component_bind(costume, tint, "tint");
    for (size_t i = 0; i < crowd->count; i++) {
        tkr_component_add(self->objects[i], dancer, crowd->cubes[i]);
        if (is_tinted)
            tkr_component_add(self->objects[i], costume, {GLMS_VEC3_ONE_INIT});
    }
    tkr_system_new(self->scene, &(tkr_system_desc){.run = move_chunk,
                                                   .with = {TKR_TYPE(dancer),
                                                            is_tinted ? TKR_TYPE(costume) : NULL},
                                                   .user_data = self});
    self->has_system = true;
    return self;
}

void with_tukor_draw(void *state, int frame) {
    struct with_tukor *self = state;
    self->frame = frame;
    if (self->has_system)
        tkr_scene_update(self->scene);
    else if (self->crowd->motion != STILL)
        move_cubes(self, frame);
    tkr_camera_look_at(self->camera, crowd_eye(self->crowd, frame), GLMS_VEC3_ZERO);
    tkr_draw(self->scene, self->camera);
}

// TUKOR_INSTANCING=0 sets this same switch.
void with_tukor_draw_uninstanced(void *state, int frame) {
    tkr_set_optimization(TKR_OPTIMIZE_INSTANCING, false);
    with_tukor_draw(state, frame);
    tkr_set_optimization(TKR_OPTIMIZE_INSTANCING, true);
}

void with_tukor_free(struct with_tukor *self) {
    for (size_t i = 0; i < self->crowd->count; i++)
        tkr_destroy(self->objects[i]);
    tkr_destroy(self->scene);
    free(self->objects);
    free(self);
}
