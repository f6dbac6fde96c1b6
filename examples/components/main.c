// A fountain made of components and systems. Its drops fly, bounce, turn from white to blue and
// vanish. Click the ground or a rock to move it there.
#include <tukor/tukor.h>

// A component is a plain struct.
typedef struct {
    vec3s velocity;
} flight;
TKR_COMPONENT(flight);

typedef struct {
    float age;
    vec3s color;
} life;
TKR_COMPONENT(life);

typedef struct {
    tkr_mesh drop;
    float owed; // drops that are due but not yet made
    int made;
} spout;
TKR_COMPONENT(spout);

static const float lifetime = 3;
static const float drops_per_second = 500;

// A system gets its objects in chunks, and each type of component as an array.
static void spray(const tkr_chunk *chunk) {
    spout *spouts = tkr_chunk_column(chunk, spout);
    for (size_t i = 0; i < chunk->count; i++) {
        spout *self = &spouts[i];
        self->owed += drops_per_second * chunk->time_step;
        while (self->owed >= 1) {
            self->owed--;
            // Five jets that slowly turn.
            self->made++;
            const float angle = (float)(self->made % 5) * 0.4f * GLM_PIf + (float)self->made / 400;
            const float spread = 1.6f + 0.3f * sinf((float)self->made);
            const vec3s velocity = {{spread * cosf(angle), 9, spread * sinf(angle)}};

            tkr_object drop = tkr_object_new(tkr_object_get_scene(chunk->objects[i]), self->drop);
            tkr_object_set_position(drop, tkr_object_get_position(chunk->objects[i]));
            tkr_object_set_pickable(drop, false);
            // These wait until the system ends, so the arrays stay where they are.
            tkr_component_add(drop, flight, {velocity});
            tkr_component_add(drop, life, {0});
        }
    }
}

static void fly(const tkr_chunk *chunk) {
    flight *flights = tkr_chunk_column(chunk, flight);
    tkr_transform *transforms = tkr_chunk_transforms(chunk);
    for (size_t i = 0; i < chunk->count; i++) {
        vec3s *velocity = &flights[i].velocity;
        vec3s *position = &transforms[i].position;
        velocity->y -= 9.81f * chunk->time_step;
        *position = glms_vec3_muladds(*velocity, chunk->time_step, *position);
        if (position->y < 0 && velocity->y < 0)
            velocity->y *= -0.4f;
    }
}

static void cool(const tkr_chunk *chunk) {
    life *lives = tkr_chunk_column(chunk, life);
    tkr_transform *transforms = tkr_chunk_transforms(chunk);
    for (size_t i = 0; i < chunk->count; i++) {
        lives[i].age += chunk->time_step;
        const float spent = lives[i].age / lifetime;
        lives[i].color = glms_vec3_lerpc(GLMS_VEC3_ONE, (vec3s){{0.1f, 0.5f, 1}}, 2 * spent);
        transforms[i].scale = glms_vec3_broadcast(0.08f * (1 - spent * spent * spent));
        if (spent >= 1)
            tkr_destroy(chunk->objects[i]);
    }
}

static tkr_mesh lit_mesh(tkr_program program, tkr_geometry geometry, vec3s color) {
    tkr_material material = tkr_material_new(program);
    tkr_set(material, "baseColor", color);
    return tkr_mesh_new(material, geometry);
}

static void add_ground(tkr_scene scene, tkr_program program) {
    tkr_object ground = tkr_object_new(
        scene, lit_mesh(program, tkr_geometry_cylinder(64), (vec3s){{0.2f, 0.3f, 0.28f}}));
    tkr_object_set_position(ground, (vec3s){{0, -0.2f, 0}});
    tkr_object_set_scale(ground, (vec3s){{6.5f, 0.2f, 6.5f}});

    const tkr_scatter_desc rocks = {
        .surface = ground,
        .count = 40,
        .max_slope = glm_rad(10),
        .spacing = 1.2f,
        .min_scale = 0.12f,
        .max_scale = 0.4f,
        .random_turn = true,
    };
    tkr_mesh rock = lit_mesh(program, tkr_geometry_sphere(6), (vec3s){{0.6f, 0.55f, 0.5f}});
    tkr_scatter_objects(scene, rock, &rocks, NULL, 0);
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Components", .samples = 4});
    tkr_set_clear_color(0.06f, 0.08f, 0.13f, 1);

    tkr_scene scene = tkr_scene_new();
    tkr_program program = tkr_program_load("tukor/lit.vert", "tukor/phong.frag");
    tkr_light_directional(scene, (vec3s){{-1, -2, -1.5f}}, GLMS_VEC3_ONE);
    add_ground(scene, program);

    tkr_object fountain = tkr_object_new(scene, (tkr_mesh){0});
    tkr_component_add(fountain, spout, {lit_mesh(program, tkr_geometry_sphere(8), GLMS_VEC3_ONE)});

    // From here on, each drop's `color` is its shader's gameObject.tint.
    tkr_component_bind(life, color, "tint");

    // They run in the order in which they were made.
    tkr_system_new(scene, &(tkr_system_desc){.run = spray, .with = {TKR_TYPE(spout)}});
    tkr_system_new(scene, &(tkr_system_desc){.run = fly, .with = {TKR_TYPE(flight)}});
    tkr_system_new(scene,
                   &(tkr_system_desc){.run = cool, .with = {TKR_TYPE(life)}, .parallel = true});

    tkr_camera camera = tkr_camera_perspective(glm_rad(40), 0.1f, 100);
    tkr_camera_look_at(camera, (vec3s){{0, 6, 13.5f}}, (vec3s){{0, 0.3f, 0}});

    while (tkr_frame()) {
        if (tkr_button_pressed(TKR_BUTTON_LEFT)) {
            tkr_hit hit = tkr_scene_pick(scene, tkr_camera_ray(camera, tkr_get_cursor()));
            if (tkr_ok(hit.object))
                tkr_object_set_position(fountain, hit.point);
        }
        tkr_scene_update(scene);
        tkr_draw(scene, camera);
        tkr_text_draw(
            16, 12,
            &(tkr_text_style){.outline = {{0, 0, 0, 0.7f}}, .anchor = TKR_ANCHOR_BOTTOM_LEFT},
            "Click: move the fountain");
    }
    return tkr_close();
}
