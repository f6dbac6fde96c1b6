/** @file
 * Particles. An emitter spawns them, initialises each once, updates them at every step, and puts
 * them out as billboards or meshes in one draw call.
 *
 *     tkr_emitter sparks = tkr_emitter_new(&(tkr_emitter_desc){
 *         .spawn = {.rate = 200},
 *         .initialize = {.speed = {4, 6}, .spread = 0.3f, .lifetime = {1, 2}},
 *         .update = {.gravity = {{0, -9.8f, 0}}},
 *         .output = {.blend = TKR_BLEND_ADD}});
 *     while (tkr_frame()) {
 *         tkr_emitter_update(sparks, tkr_get_time_step());
 *         tkr_draw(sparks, camera);
 *     }
 *
 * Particles live in world space. The same seed and the same steps give the same particles. All
 * memory is taken at the start. A stage's callback may call getters, and other emitters, but may
 * not change or destroy its own.
 */
#ifndef TUKOR_PARTICLES_H
#define TUKOR_PARTICLES_H

#include <tukor/handle.h>
#include <tukor/math.h>
#include <tukor/pipeline.h>

TKR_BEGIN_DECLS

/** The most colliders that an emitter can have. */
#define TKR_MAX_COLLIDERS 8

/** The most keys in a curve over a particle's life. */
#define TKR_MAX_LIFE_KEYS 8

/** A particle system. It is a provider that can be drawn, or added to a scene or an object. */
typedef struct tkr_emitter {
    tkr_id id;          ///< For tkr_ok and tkr_destroy.
    tkr_id provider_id; ///< For the calls that take any provider; it is that of a tkr_mesh.
} tkr_emitter;

/** One particle. */
typedef struct tkr_particle {
    vec4s color;    ///< Starts white. The output's curve multiplies it.
    vec3s position; ///< In the world.
    float size;     ///< A billboard's width, or a mesh's scale. The output's curve multiplies it.
    vec3s velocity; ///< In units a second.
    float angle;    ///< About the line of sight, or for a mesh, about an axis of its own.
    float spin;     ///< In radians a second.
    float age;      ///< In seconds.
    float lifetime; ///< It dies at this age; set it to zero to kill it.
    float random;   ///< From 0 up to 1, and fixed for life.
} tkr_particle;

/** A stage of your own. It runs after the built-in one, and may change the particles. */
typedef void (*tkr_particle_callback)(tkr_particle *particles, size_t count, float time_step,
                                      void *user_data);

/** Returns how many particles to spawn in this step, besides those of the rate and the bursts. */
typedef size_t (*tkr_spawn_callback)(float time_step, void *user_data);

/** A number chosen evenly at random. With `max` left zero, a positive `min` is the only choice. */
typedef struct tkr_range {
    float min; ///< The least.
    float max; ///< The greatest.
} tkr_range;

/** When particles are born. Those that find the emitter full are dropped. */
typedef struct tkr_spawn_stage {
    float rate;                  ///< Particles a second.
    size_t burst;                ///< Particles at once, at the first update.
    float burst_interval;        ///< Seconds until the burst comes again. Zero means never.
    tkr_spawn_callback callback; ///< May be NULL.
} tkr_spawn_stage;

/** How a particle starts. */
typedef struct tkr_initialize_stage {
    vec3s position;                 ///< Of the emitter.
    vec3s extent;                   ///< Particles start up to this far from it along each axis,
    float radius;                   ///< and anywhere in a ball of this radius around that point.
    vec3s direction;                ///< Of the velocity, at any length. Zero means +y.
    float spread;                   ///< The greatest angle from that direction; pi goes every way.
    tkr_range speed;                ///< In units a second.
    tkr_range lifetime;             ///< In seconds. Zero means 1.
    tkr_range size;                 ///< Zero means 0.1.
    tkr_range angle;                ///< In radians.
    tkr_range spin;                 ///< In radians a second.
    tkr_particle_callback callback; ///< Gets the newborn alone. May be NULL.
} tkr_initialize_stage;

/** The shape of a collider. */
typedef enum tkr_collider_kind {
    TKR_COLLIDER_NONE,   ///< An unused entry.
    TKR_COLLIDER_PLANE,  ///< All that is behind a plane is solid.
    TKR_COLLIDER_SPHERE, ///< A solid ball.
} tkr_collider_kind;

/** Something that the centres of particles cannot enter, however fast they go. */
typedef struct tkr_collider {
    tkr_collider_kind kind; ///< Its shape.
    vec3s position;         ///< A point of the plane, or the centre of the sphere.
    vec3s normal;           ///< Of a plane, at any length. Zero means +y.
    float radius;           ///< Of a sphere.
    float bounce;           ///< The share of the speed into it that comes back, from 0 to 1.
    float friction;         ///< The share of the speed along it that a hit takes, from 0 to 1.
    bool kills;             ///< A particle that hits it dies.
} tkr_collider;

/** What happens to a particle at every step. */
typedef struct tkr_update_stage {
    vec3s gravity;          ///< A constant acceleration.
    float drag;             ///< How fast the velocity nears the wind's, per second.
    vec3s wind;             ///< The velocity of the air.
    float turbulence;       ///< About the acceleration of eddies that vary with place and time.
    float turbulence_scale; ///< The width of an eddy. Zero means 1.
    tkr_collider colliders[TKR_MAX_COLLIDERS]; ///< Zeroed ones are skipped.
    tkr_particle_callback callback;            ///< Gets all but the newborn. May be NULL.
} tkr_update_stage;

/** How particles are drawn. A curve's keys are spread evenly from birth to death. */
typedef struct tkr_output_stage {
    float sizes[TKR_MAX_LIFE_KEYS];  ///< Multiply a particle's size.
    int size_count;                  ///< How many `sizes` there are.
    vec4s colors[TKR_MAX_LIFE_KEYS]; ///< Multiply its colour; above 1 they bloom.
    int color_count;                 ///< How many `colors` there are.
    tkr_texture texture;             ///< With none, a billboard is a soft disc.
    int columns;               ///< Of the texture as a flipbook, read row by row. Zero means 1.
    int rows;                  ///< Likewise.
    float frame_rate;          ///< Frames a second, looping. Zero plays them once over a life.
    tkr_geometry geometry;     ///< Triangles to draw in place of billboards, shaded by normals.
    tkr_blend blend;           ///< With none, they write depth and are cut out at half alpha.
    tkr_camera sort_camera;    ///< If given, they go back to front, as TKR_BLEND_ALPHA needs.
    const char *fragment_path; ///< A shader of your own; see "tukor/particle.frag" for its inputs.
    tkr_particle_callback callback; ///< Gets copies, with the curves applied. May be NULL.
} tkr_output_stage;

/** An emitter to make. */
typedef struct tkr_emitter_desc {
    size_t capacity;                 ///< The most particles alive, up to 4,194,304. Default: 1,024.
    uint64_t seed;                   ///< Any number.
    tkr_spawn_stage spawn;           ///< When particles are born.
    tkr_initialize_stage initialize; ///< How they start.
    tkr_update_stage update;         ///< How they move.
    tkr_output_stage output;         ///< How they are drawn.
    void *user_data;                 ///< Passed to every callback.
} tkr_emitter_desc;

/**
 * Makes an emitter with no particles. Once it is destroyed, a scene that it was added to shows
 * nothing of it.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT, naming the field; TKR_CODE_BAD_GEOMETRY if the geometry has no
 * triangles; TKR_CODE_MISSING_ATTRIBUTE if it lacks what is read; those of tkr_program_new.
 * Lifetime: the description and the geometry are copied.
 */
TKR_API tkr_emitter tkr_emitter_new_(tkr_site site, const tkr_emitter_desc *desc);
#define tkr_emitter_new(...) tkr_emitter_new_(TKR_HERE, __VA_ARGS__)

/**
 * Runs the stages for `time_step` seconds. A step of zero moves nothing, but sorts anew.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if it is negative or not finite; TKR_CODE_WRONG_STATE from one of
 * its own callbacks, as for every call that changes an emitter.
 */
TKR_API void tkr_emitter_update_(tkr_site site, tkr_emitter emitter, float time_step);
#define tkr_emitter_update(...) tkr_emitter_update_(TKR_HERE, __VA_ARGS__)

/**
 * Spawns `count` particles now, where the emitter is. They show from the next update.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API void tkr_emitter_burst_(tkr_site site, tkr_emitter emitter, size_t count);
#define tkr_emitter_burst(...) tkr_emitter_burst_(TKR_HERE, __VA_ARGS__)

/**
 * Moves the emitter. Particles that are alive stay where they are.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if it is not finite.
 */
TKR_API bool tkr_emitter_set_position_(tkr_site site, tkr_emitter emitter, vec3s position);
#define tkr_emitter_set_position(...) tkr_emitter_set_position_(TKR_HERE, __VA_ARGS__)

/**
 * Changes the stages, and keeps the particles. The capacity, and the output's texture, geometry and
 * shader, stay as they were made. A new seed counts from tkr_emitter_restart.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT, which changes nothing; also for a change to what must stay.
 */
TKR_API bool tkr_emitter_set_desc_(tkr_site site, tkr_emitter emitter,
                                   const tkr_emitter_desc *desc);
#define tkr_emitter_set_desc(...) tkr_emitter_set_desc_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the description, with its defaults filled in, to change and set again.
 *
 * Errors: a bad handle gives all zero.
 * Lifetime: its `fragment_path` lasts as long as the emitter.
 */
TKR_API tkr_emitter_desc tkr_emitter_get_desc_(tkr_site site, tkr_emitter emitter);
#define tkr_emitter_get_desc(...) tkr_emitter_get_desc_(TKR_HERE, __VA_ARGS__)

/**
 * Removes every particle, and starts again from the seed.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API void tkr_emitter_restart_(tkr_site site, tkr_emitter emitter);
#define tkr_emitter_restart(...) tkr_emitter_restart_(TKR_HERE, __VA_ARGS__)

/**
 * Returns how many particles are alive, and writes the first `capacity` of them, oldest first, to
 * `particles`. With a capacity of 0, `particles` may be NULL.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL with a capacity.
 */
TKR_API size_t tkr_emitter_get_particles_(tkr_site site, tkr_emitter emitter,
                                          tkr_particle *particles, size_t capacity);
#define tkr_emitter_get_particles(...) tkr_emitter_get_particles_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the mesh that draws the particles, for tkr_object_new and tkr_mesh_get_material. An
 * object gives it a layer and a place among blended things, but does not move the particles.
 *
 * Errors: none beyond a bad handle.
 * Lifetime: it goes stale with the emitter.
 */
TKR_API tkr_mesh tkr_emitter_get_mesh_(tkr_site site, tkr_emitter emitter);
#define tkr_emitter_get_mesh(...) tkr_emitter_get_mesh_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
