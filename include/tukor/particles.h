/** @file
 * Particles. An emitter spawns particles, initialises each of them once, and updates them at every
 * step. It draws them all in one draw call, as meshes or as billboards (flat squares that face the
 * camera).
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
 * Particles are in world space. The same seed and the same time steps give the same particles. An
 * emitter allocates all of its memory when it is made. The callback of a stage may call getters and
 * may change other emitters, but it must not change or destroy its own emitter.
 */
#ifndef TUKOR_PARTICLES_H
#define TUKOR_PARTICLES_H

#include <tukor/collider.h>
#include <tukor/handle.h>
#include <tukor/math.h>
#include <tukor/pipeline.h>

TKR_BEGIN_DECLS

/** The most colliders that an emitter can have. */
#define TKR_MAX_COLLIDERS 8

/** The most keys (values) in a curve that changes size or colour over a particle's life. */
#define TKR_MAX_LIFE_KEYS 8

/**
 * An emitter of particles. It is a provider, which you can draw, or add to a scene or an object.
 */
typedef struct tkr_emitter {
    tkr_id id;          ///< For tkr_ok and tkr_destroy.
    tkr_id provider_id; ///< For the calls that take any provider. It is the id of a tkr_mesh.
} tkr_emitter;

/** One particle. */
typedef struct tkr_particle {
    vec4s color;    ///< Starts white. The output's curve multiplies it.
    vec3s position; ///< In the world.
    float size;     ///< A billboard's width, or a mesh's scale. The output's curve multiplies it.
    vec3s velocity; ///< In units per second.
    float angle;    ///< The rotation about the line of sight. A mesh has an axis of its own.
    float spin;     ///< In radians per second.
    float age;      ///< In seconds.
    float lifetime; ///< The particle dies at this age. Set it to zero to kill the particle.
    float random;   ///< A random number from 0 up to 1, which never changes.
} tkr_particle;

/**
 * Your own function for a stage. It runs after the built-in work of that stage, and it may change
 * the particles.
 */
typedef void (*tkr_particle_callback)(tkr_particle *particles, size_t count, float time_step,
                                      void *user_data);

/** Returns how many particles to spawn in this step, besides those of the rate and the bursts. */
typedef size_t (*tkr_spawn_callback)(float time_step, void *user_data);

/**
 * A range in which every number is equally likely to be chosen. If `max` is zero and `min` is
 * positive, `min` is always chosen.
 */
typedef struct tkr_range {
    float min; ///< The smallest number.
    float max; ///< The largest number.
} tkr_range;

/** Describes when particles are born. While the emitter is full, new particles are dropped. */
typedef struct tkr_spawn_stage {
    float rate;                  ///< Particles per second.
    size_t burst;                ///< Particles that are born together at the first update.
    float burst_interval;        ///< Seconds until the burst comes again. Zero means never.
    tkr_spawn_callback callback; ///< May be NULL.
} tkr_spawn_stage;

/** How a particle starts. */
typedef struct tkr_initialize_stage {
    vec3s position; ///< The position of the emitter.
    /// Particles start up to this far from `position` along each axis.
    vec3s extent;
    float radius; ///< Each then moves to a random point in a ball of this radius.
    /// The direction of the velocity, of any length. Zero means +y.
    vec3s direction;
    /// The largest angle from `direction`; pi means all directions.
    float spread;
    tkr_range speed;                ///< In units per second.
    tkr_range lifetime;             ///< In seconds. Zero means 1.
    tkr_range size;                 ///< Zero means 0.1.
    tkr_range angle;                ///< In radians.
    tkr_range spin;                 ///< In radians per second.
    tkr_particle_callback callback; ///< Gets only the new particles. May be NULL.
} tkr_initialize_stage;

/** Something that the centres of particles cannot enter, however fast they go. */
typedef struct tkr_collider {
    tkr_collider_kind kind; ///< A plane or a sphere. TKR_COLLIDER_NONE marks an unused entry.
    vec3s position;         ///< A point of the plane, or the centre of the sphere.
    vec3s normal;           ///< The normal of a plane, of any length. Zero means +y.
    float radius;           ///< The radius of a sphere.
    float bounce;           ///< The fraction of the inward speed that bounces back, from 0 to 1.
    float friction;         ///< The fraction of the sideways speed that a hit removes, 0 to 1.
    bool kills;             ///< A particle that hits it dies.
} tkr_collider;

/** What happens to a particle at every step. */
typedef struct tkr_update_stage {
    vec3s gravity; ///< A constant acceleration.
    float drag;    ///< How fast the velocity approaches `wind`, per second.
    vec3s wind;    ///< The velocity of the air.
    /// The approximate acceleration from swirls of air, which vary with place and time.
    float turbulence;
    float turbulence_scale;                    ///< The width of a swirl. Zero means 1.
    tkr_collider colliders[TKR_MAX_COLLIDERS]; ///< Zeroed ones are skipped.
    tkr_particle_callback callback;            ///< Gets all but the new particles. May be NULL.
} tkr_update_stage;

/**
 * Describes how particles are drawn. `sizes` and `colors` are curves, whose keys are spread evenly
 * from a particle's birth to its death.
 */
typedef struct tkr_output_stage {
    float sizes[TKR_MAX_LIFE_KEYS];  ///< These multiply a particle's size.
    int size_count;                  ///< How many `sizes` there are.
    vec4s colors[TKR_MAX_LIFE_KEYS]; ///< These multiply its colour. Above 1, they bloom.
    int color_count;                 ///< How many `colors` there are.
    tkr_texture texture;             ///< Without a texture, a billboard is a soft disc.
    /// Columns of animation frames in the texture, which are read row by row. Zero means 1.
    int columns;
    int rows;         ///< Rows of animation frames. Zero means 1.
    float frame_rate; ///< Frames per second, in a loop. Zero plays them once in a life.
    /// Triangles to draw instead of billboards. They are shaded by their normals.
    tkr_geometry geometry;
    /// Without blending, particles write depth, and parts with alpha below a half are cut out.
    tkr_blend blend;
    /// If set, particles are drawn back to front for this camera, as TKR_BLEND_ALPHA needs.
    tkr_camera sort_camera;
    const char *fragment_path; ///< A shader of your own; see "tukor/particle.frag" for its inputs.
    tkr_particle_callback callback; ///< Gets copies, with the curves applied. May be NULL.
} tkr_output_stage;

/** Describes an emitter to make. */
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
 * Makes an emitter with no particles.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT, naming the field; TKR_CODE_BAD_GEOMETRY if the geometry has no
 * triangles; TKR_CODE_MISSING_ATTRIBUTE if the geometry lacks an attribute that the shader reads;
 * those of tkr_program_new.
 * Lifetime: the description and the geometry are copied. A destroyed emitter leaves every parent at
 * once, and no longer costs anything.
 */
TKR_API tkr_emitter tkr_emitter_new_(tkr_site site, const tkr_emitter_desc *desc);
#define tkr_emitter_new(...) tkr_emitter_new_(TKR_HERE, __VA_ARGS__)

/**
 * Runs the stages for `time_step` seconds. A step of zero moves nothing, but it sorts the particles
 * again.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if it is negative or not finite; TKR_CODE_WRONG_STATE from one of
 * its own callbacks, as for every call that changes an emitter.
 */
TKR_API void tkr_emitter_update_(tkr_site site, tkr_emitter emitter, float time_step);
#define tkr_emitter_update(...) tkr_emitter_update_(TKR_HERE, __VA_ARGS__)

/**
 * Spawns `count` particles now, where the emitter is. They become visible after the next update.
 *
 * Errors: only a bad handle.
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
 * Changes the stages, and keeps the particles. You cannot change the capacity, or the output's
 * texture, geometry and shader. A new seed takes effect at the next tkr_emitter_restart.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a bad field, or for a change to a field that cannot change. The
 * emitter is then unchanged.
 */
TKR_API bool tkr_emitter_set_desc_(tkr_site site, tkr_emitter emitter,
                                   const tkr_emitter_desc *desc);
#define tkr_emitter_set_desc(...) tkr_emitter_set_desc_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the description, with its defaults filled in. You can change it and pass it to
 * tkr_emitter_set_desc.
 *
 * Errors: only a bad handle. The result is then all zero.
 * Lifetime: its `fragment_path` lasts as long as the emitter.
 */
TKR_API tkr_emitter_desc tkr_emitter_get_desc_(tkr_site site, tkr_emitter emitter);
#define tkr_emitter_get_desc(...) tkr_emitter_get_desc_(TKR_HERE, __VA_ARGS__)

/**
 * Removes every particle, and starts again from the seed.
 *
 * Errors: only a bad handle.
 */
TKR_API void tkr_emitter_restart_(tkr_site site, tkr_emitter emitter);
#define tkr_emitter_restart(...) tkr_emitter_restart_(TKR_HERE, __VA_ARGS__)

/**
 * Returns how many particles are alive, and writes the first `capacity` of them, oldest first, to
 * `particles`. With a capacity of 0, `particles` may be NULL.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the array is NULL and the capacity is not 0.
 */
TKR_API size_t tkr_emitter_get_particles_(tkr_site site, tkr_emitter emitter,
                                          tkr_particle *particles, size_t capacity);
#define tkr_emitter_get_particles(...) tkr_emitter_get_particles_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the mesh that draws the particles. You can pass it to tkr_object_new or
 * tkr_mesh_get_material. An object with this mesh decides the layer of the particles, and their
 * place in the order of blended objects. The object does not move the particles.
 *
 * Errors: only a bad handle.
 * Lifetime: the handle becomes stale when the emitter is destroyed.
 */
TKR_API tkr_mesh tkr_emitter_get_mesh_(tkr_site site, tkr_emitter emitter);
#define tkr_emitter_get_mesh(...) tkr_emitter_get_mesh_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
