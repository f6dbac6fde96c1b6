// The spawn, initialise and update stages. Particles lie in one array, oldest first.
#include "base/random.h"
#include "effects/particles/emitter.h"

// ---- Random choices

static float pick(uint64_t *state, tkr_range range) {
    return glm_lerp(range.min, range.max, tkr__random_float(state));
}

// Evenly among the directions within `spread` of `axis`.
static vec3s pick_direction(uint64_t *state, vec3s axis, float spread) {
    const float along = pick(state, (tkr_range){cosf(spread), 1});
    const float turn = pick(state, (tkr_range){0, 2 * GLM_PIf});
    const float across = sqrtf(fmaxf(1 - along * along, 0));
    const vec3s first = glms_vec3_crossn(axis, fabsf(axis.y) < 0.9F ? GLMS_YUP : GLMS_ZUP);
    const vec3s second = glms_vec3_cross(axis, first);
    vec3s direction = glms_vec3_scale(axis, along);
    direction = glms_vec3_muladds(first, across * cosf(turn), direction);
    return glms_vec3_muladds(second, across * sinf(turn), direction);
}

// ---- Initialising

// One statement for each choice, since the order of an initialiser's calls is not defined.
static tkr_particle initialize(uint64_t *state, const tkr_initialize_stage *stage) {
    tkr_particle particle = {.color = {{1, 1, 1, 1}}, .position = stage->position};
    for (int axis = 0; axis < 3; axis++)
        particle.position.raw[axis] += stage->extent.raw[axis] * pick(state, (tkr_range){-1, 1});
    if (stage->radius > 0) {
        const vec3s outward = pick_direction(state, GLMS_YUP, GLM_PIf);
        const float distance = stage->radius * cbrtf(tkr__random_float(state));
        particle.position = glms_vec3_muladds(outward, distance, particle.position);
    }
    const vec3s direction = pick_direction(state, stage->direction, stage->spread);
    particle.velocity = glms_vec3_scale(direction, pick(state, stage->speed));
    particle.lifetime = pick(state, stage->lifetime);
    particle.size = pick(state, stage->size);
    particle.angle = pick(state, stage->angle);
    particle.spin = pick(state, stage->spin);
    particle.random = tkr__random_float(state);
    return particle;
}

// ---- Collisions

static void rebound(tkr_particle *particle, const tkr_collider *collider, vec3s normal) {
    if (collider->kills)
        particle->lifetime = 0;
    const float outward = glms_vec3_dot(particle->velocity, normal);
    if (outward >= 0)
        return;
    const vec3s along = glms_vec3_muladds(normal, -outward, particle->velocity);
    particle->velocity = glms_vec3_muladds(normal, -outward * collider->bounce,
                                           glms_vec3_scale(along, 1 - collider->friction));
}

// Puts a particle that has gone behind a plane back on it, so that it slides.
static void stop_at(tkr_particle *particle, const tkr_collider *collider, vec3s point,
                    vec3s normal) {
    const float height = glms_vec3_dot(glms_vec3_sub(particle->position, point), normal);
    if (height >= 0)
        return;
    particle->position = glms_vec3_muladds(normal, -height, particle->position);
    rebound(particle, collider, normal);
}

// The whole path is tested, or a fast particle would jump through. Where it enters, the sphere
// acts as the plane that touches it.
static void hit_sphere(tkr_particle *particle, const tkr_collider *sphere, vec3s from) {
    vec3s entry = glms_vec3_sub(from, sphere->position);
    const float outside = glms_vec3_norm2(entry) - sphere->radius * sphere->radius;
    if (outside > 0) {
        const vec3s path = glms_vec3_sub(particle->position, from);
        const float approach = -glms_vec3_dot(entry, path);
        const float length2 = glms_vec3_norm2(path);
        const float discriminant = approach * approach - length2 * outside;
        if (approach <= 0 || discriminant <= 0 || approach - sqrtf(discriminant) >= length2)
            return;
        entry = glms_vec3_muladds(path, (approach - sqrtf(discriminant)) / length2, entry);
    }
    const vec3s normal = direction_of(entry);
    stop_at(particle, sphere, glms_vec3_muladds(normal, sphere->radius, sphere->position), normal);
}

// ---- Updating

// What one step does to every particle.
struct motion {
    const tkr_update_stage *stage;
    size_t collider_count; // up to the last in use
    float time_step;
    float kept;   // the share of its speed through the air that drag leaves a particle
    float pushed; // the seconds for which a force counts, less what drag takes back
    float phase;  // of the eddies
};

static struct motion motion_of(const struct emitter *emitter, float time_step) {
    const tkr_update_stage *stage = &emitter->desc.update;
    const float lost = -expm1f(-stage->drag * time_step);
    struct motion motion = {.stage = stage,
                            .collider_count = TKR_MAX_COLLIDERS,
                            .time_step = time_step,
                            .kept = 1 - lost,
                            .pushed = lost > 0 ? lost / stage->drag : time_step,
                            .phase = (float)fmod(emitter->time / 4, 1)};
    while (motion.collider_count > 0 && !stage->colliders[motion.collider_count - 1].kind)
        motion.collider_count--;
    return motion;
}

// Two parabolas that pass for the sine of a number of whole turns.
static inline float wave(float turns) {
    const float part = turns - floorf(turns + 0.5F);
    return part * (8 - 16 * fabsf(part));
}

// The flow along an axis does not depend on the place along it, so particles do not bunch up.
static vec3s eddy(vec3s position, const struct motion *motion) {
    const vec3s at = glms_vec3_scale(position, 0.5F / motion->stage->turbulence_scale);
    const float phase = motion->phase;
    return (vec3s){{wave(at.y + phase) + 0.5F * wave(1.7F * at.z + 0.9F * at.y - 2 * phase),
                    wave(at.z + phase + 0.3F) + 0.5F * wave(1.9F * at.x + 0.7F * at.z - phase),
                    wave(at.x - phase + 0.6F) + 0.5F * wave(2.3F * at.y + 0.8F * at.x + phase)}};
}

static void advance(tkr_particle *particle, const struct motion *motion) {
    const tkr_update_stage *stage = motion->stage;
    const vec3s from = particle->position;
    vec3s force = stage->gravity;
    if (stage->turbulence > 0)
        force = glms_vec3_muladds(eddy(from, motion), stage->turbulence, force);
    for (int axis = 0; axis < 3; axis++) {
        const float wind = stage->wind.raw[axis];
        const float before = particle->velocity.raw[axis];
        const float after =
            wind + (before - wind) * motion->kept + force.raw[axis] * motion->pushed;
        particle->velocity.raw[axis] = after;
        // The mean of both makes a fall exact at any time step.
        particle->position.raw[axis] += (before + after) / 2 * motion->time_step;
    }
    particle->angle += particle->spin * motion->time_step;
    particle->age += motion->time_step;

    for (size_t i = 0; i < motion->collider_count; i++) {
        const tkr_collider *collider = &stage->colliders[i];
        if (collider->kind == TKR_COLLIDER_PLANE)
            stop_at(particle, collider, collider->position, collider->normal);
        else if (collider->kind == TKR_COLLIDER_SPHERE)
            hit_sphere(particle, collider, from);
    }
}

static void remove_dead(struct emitter *emitter, size_t first) {
    size_t kept = first;
    for (size_t i = first; i < emitter->count; i++)
        if (emitter->particles[i].age < emitter->particles[i].lifetime)
            emitter->particles[kept++] = emitter->particles[i];
    emitter->count = kept;
}

// ---- Spawning

// The last was born `since` seconds ago, and each other one `gap` seconds before the next. They are
// moved on by that long, so that a stream is even whatever the frame rate.
static void spawn(struct emitter *emitter, double wanted, double since, double gap,
                  float time_step) {
    const size_t first = emitter->count;
    ASSERT(first <= emitter->desc.capacity);
    const size_t count = (size_t)fmin(wanted, (double)(emitter->desc.capacity - first));
    tkr_particle *born = emitter->particles + first;
    for (size_t i = 0; i < count; i++)
        born[i] = initialize(&emitter->random, &emitter->desc.initialize);
    emitter->count += count;
    run_callback(emitter, emitter->desc.initialize.callback, born, count, time_step);
    for (size_t i = 0; i < count; i++) {
        const double age = fmin(since + gap * (double)(count - 1 - i), time_step);
        if (age > 0) {
            const struct motion motion = motion_of(emitter, (float)age);
            advance(&born[i], &motion);
        }
    }
    remove_dead(emitter, first);
}

static void spawn_stream(struct emitter *emitter, float time_step) {
    const double rate = emitter->desc.spawn.rate;
    const double due = emitter->owed + rate * time_step;
    if (rate == 0)
        return;
    emitter->owed = due - floor(due);
    spawn(emitter, floor(due), emitter->owed / rate, 1 / rate, time_step);
}

static double count_bursts(struct emitter *emitter) {
    const double interval = emitter->desc.spawn.burst_interval;
    if (emitter->last_burst < 0 || interval == 0) {
        const bool is_first = emitter->last_burst < 0;
        emitter->last_burst = emitter->time;
        return is_first ? 1 : 0;
    }
    const double bursts = fmax(floor((emitter->time - emitter->last_burst) / interval), 0);
    emitter->last_burst += bursts * interval;
    return bursts;
}

void tkr__emitter_burst(struct emitter *emitter, size_t count) {
    spawn(emitter, (double)count, 0, 0, 0);
}

void tkr__emitter_step(struct emitter *emitter, float time_step) {
    const tkr_emitter_desc *desc = &emitter->desc;
    const struct motion motion = motion_of(emitter, time_step);
    for (size_t i = 0; time_step > 0 && i < emitter->count; i++)
        advance(&emitter->particles[i], &motion);
    run_callback(emitter, desc->update.callback, emitter->particles, emitter->count, time_step);
    remove_dead(emitter, 0);
    emitter->time += time_step;

    spawn_stream(emitter, time_step);
    double at_once = count_bursts(emitter) * (double)desc->spawn.burst;
    if (desc->spawn.callback && !emitter->is_destroyed)
        at_once += (double)desc->spawn.callback(time_step, desc->user_data);
    spawn(emitter, at_once, 0, 0, time_step);
}
