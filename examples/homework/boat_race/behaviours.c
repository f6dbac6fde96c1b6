// One system for each component. None of them knows what a boat or a penguin is.
#include "behaviours.h"

#include "models.h"

static const float top_speed = 9;
static const float boat_radius = 1.2f;
static const float foam_seconds = 1.6f;

typedef struct {
    float age;
} melts;
TKR_COMPONENT(melts);

static tkr_scene foam_scene;
static tkr_provider foam_look;

static vec3s ahead(float heading) {
    return (vec3s){{-sinf(heading), 0, -cosf(heading)}};
}

// Counter-clockwise seen from above, from the +x axis.
static float angle_around_island(vec3s position) {
    return atan2f(-position.z, position.x);
}

static float shortest_turn(float angle) {
    return remainderf(angle, 2 * GLM_PIf);
}

static void steer_by_keys(const tkr_chunk *chunk) {
    helm *helms = tkr_chunk_column(chunk, helm);
    sails *boats = tkr_chunk_column(chunk, sails);
    for (size_t i = 0; i < chunk->count; i++) {
        boats[i].throttle = (float)(tkr_key_held(TKR_KEY_UP) - tkr_key_held(TKR_KEY_DOWN));
        boats[i].rudder = (float)(tkr_key_held(TKR_KEY_LEFT) - tkr_key_held(TKR_KEY_RIGHT));
        if (!helms[i].is_manned && (boats[i].throttle != 0 || boats[i].rudder != 0)) {
            helms[i].is_manned = true;
            tkr_component_remove(chunk->objects[i], autopilot);
        }
    }
}

static void steer_by_lane(const tkr_chunk *chunk) {
    const autopilot *pilots = tkr_chunk_column(chunk, autopilot);
    sails *boats = tkr_chunk_column(chunk, sails);
    for (size_t i = 0; i < chunk->count; i++) {
        const vec3s position = tkr_object_get_position(chunk->objects[i]);
        const float off_lane = glms_vec3_norm(position) - pilots[i].lane;
        const float wanted = angle_around_island(position) + 0.15f + atanf(0.2f * off_lane);
        boats[i].rudder = glm_clamp(3 * shortest_turn(wanted - boats[i].heading), -1, 1);
        boats[i].throttle = pilots[i].throttle;
    }
}

static vec3s pushed_out(vec3s position, vec3s obstacle, float clearance) {
    const vec3s away = {{position.x - obstacle.x, 0, position.z - obstacle.z}};
    const float overlap = clearance - glms_vec3_norm(away);
    return overlap > 0 ? glms_vec3_add(position, glms_vec3_scale_as(away, overlap)) : position;
}

static vec3s kept_clear(tkr_object boat, vec3s position) {
    tkr_object nearby[64];
    const size_t count =
        tkr_scene_find_in_sphere(tkr_object_get_scene(boat), position, boat_radius, nearby, 64);
    for (size_t i = 0; i < count && i < 64; i++)
        if (nearby[i].id != boat.id && tkr_component_has(nearby[i], floats))
            position = pushed_out(position, tkr_object_get_position(nearby[i]), 1.6f * boat_radius);
    return pushed_out(position, GLMS_VEC3_ZERO, 1.1f * ICE_RADIUS + boat_radius);
}

static void leave_foam(vec3s position, float heading) {
    static float scatter;
    scatter += 2.2f;
    const vec3s stern =
        glms_vec3_add(glms_vec3_scale(ahead(heading), -1.8f),
                      glms_vec3_scale(ahead(heading + GLM_PI_2f), 0.6f * sinf(scatter)));
    tkr_object foam = tkr_object_new(foam_scene, (tkr_mesh){0});
    tkr_add(foam, foam_look);
    tkr_object_set_position(foam, (vec3s){{position.x + stern.x, 0, position.z + stern.z}});
    tkr_object_set_scale(foam, GLMS_VEC3_ZERO);
    tkr_component_add(foam, melts, {0});
}

static void sail(const tkr_chunk *chunk) {
    sails *boats = tkr_chunk_column(chunk, sails);
    for (size_t i = 0; i < chunk->count; i++) {
        sails *boat = &boats[i];
        const tkr_object object = chunk->objects[i];
        boat->speed += (boat->throttle * top_speed - boat->speed) * 0.8f * chunk->time_step;
        boat->heading += boat->rudder * 0.14f * boat->speed * chunk->time_step;

        const vec3s from = tkr_object_get_position(object);
        const vec3s step = glms_vec3_scale(ahead(boat->heading), boat->speed * chunk->time_step);
        const vec3s to = kept_clear(object, glms_vec3_add(from, step));
        boat->laps +=
            shortest_turn(angle_around_island(to) - angle_around_island(from)) / (2 * GLM_PIf);
        tkr_object_set_position(object, to);
        tkr_object_set_euler(object, -0.012f * boat->speed, 0, boat->heading);

        boat->foam_due += glms_vec3_norm(step);
        if (boat->foam_due > 0.09f) {
            boat->foam_due = 0;
            leave_foam(to, boat->heading);
        }
    }
}

static void waddle(const tkr_chunk *chunk) {
    waddles *walkers = tkr_chunk_column(chunk, waddles);
    tkr_transform *transforms = tkr_chunk_transforms(chunk);
    for (size_t i = 0; i < chunk->count; i++) {
        const float angle = walkers[i].angle += 0.5f * chunk->time_step;
        const vec3s spoke = glms_vec3_scale(ahead(angle - GLM_PI_2f), walkers[i].radius);
        transforms[i].position = glms_vec3_add(walkers[i].center, spoke);
        transforms[i].rotation = tkr_rotation_from_euler(0.16f * sinf(14 * angle), 0, angle);
    }
}

// Only the height, so it goes with whatever else moves the object.
static void bob(const tkr_chunk *chunk) {
    const float time = (float)tkr_get_time();
    const floats *floaters = tkr_chunk_column(chunk, floats);
    tkr_transform *transforms = tkr_chunk_transforms(chunk);
    for (size_t i = 0; i < chunk->count; i++) {
        vec3s *position = &transforms[i].position;
        const float wave = sinf(2 * time + 0.5f * position->x + 0.3f * position->z);
        position->y = 0.07f * wave - floaters[i].draught;
    }
}

static void melt(const tkr_chunk *chunk) {
    melts *patches = tkr_chunk_column(chunk, melts);
    tkr_transform *transforms = tkr_chunk_transforms(chunk);
    for (size_t i = 0; i < chunk->count; i++) {
        patches[i].age += chunk->time_step;
        const float left = fmaxf(1 - patches[i].age / foam_seconds, 0);
        transforms[i].scale = glms_vec3_fill(0.24f * left * left);
        if (left == 0)
            tkr_destroy(chunk->objects[i]);
    }
}

void add_behaviours(tkr_scene scene, tkr_scene sea, tkr_provider foam) {
    foam_scene = sea;
    foam_look = foam;
    const tkr_system_desc systems[] = {
        {.run = steer_by_keys, .with = {TKR_TYPE(helm), TKR_TYPE(sails)}},
        {.run = steer_by_lane, .with = {TKR_TYPE(autopilot), TKR_TYPE(sails)}},
        {.run = sail, .with = {TKR_TYPE(sails)}},
        {.run = waddle, .with = {TKR_TYPE(waddles)}},
        {.run = bob, .with = {TKR_TYPE(floats)}},
    };
    for (size_t i = 0; i < sizeof systems / sizeof *systems; i++)
        tkr_system_new(scene, &systems[i]);
    tkr_system_new(sea, &(tkr_system_desc){.run = melt, .with = {TKR_TYPE(melts)}});
}
