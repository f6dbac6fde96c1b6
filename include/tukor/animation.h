/** @file
 * Animation: playing the clips of a model, and posing its joints.
 *
 *     tkr_object robot = tkr_model_spawn(tkr_model_load("robot.glb"), scene);
 *     tkr_animation_play(robot, "Walk"); // tkr_scene_update moves it on
 *
 * Each spawned copy has a state of its own. In these calls, `root` is the object that
 * tkr_model_spawn returned. Any material can draw a playing model, and copies are still instanced.
 * A shader that reads `gameObject.bones[i]`, `blendIndices` and `blendWeights` does the skinning
 * itself. Any other shader gets vertices that are skinned already.
 */
#ifndef TUKOR_ANIMATION_H
#define TUKOR_ANIMATION_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

// ---- Playing

/**
 * Plays a clip in a loop, in place of the clips that were playing. NULL means the model's first
 * clip. If the clip is playing already, it goes on, so you may call this in every frame.
 * tkr_scene_update advances all clips, before it runs the update callbacks and the systems.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if there is no such clip, or if `root` is not the root of a model
 * that has clips, a skin or morph targets; TKR_CODE_LIMIT.
 */
TKR_API bool tkr_animation_play_(tkr_site site, tkr_object root, const char *clip);
#define tkr_animation_play(...) tkr_animation_play_(TKR_HERE, __VA_ARGS__)

/** How a clip is played. If all fields are zero, it is played as by tkr_animation_play. */
typedef struct tkr_play_options {
    float speed;  ///< 2 is twice as fast, and -1 is backwards. 0 means 1.
    float weight; ///< Its share in a blend. 0 means 1.
    float fade;   ///< The seconds in which it fades in, while the clips that it replaces fade out.
    bool once;    ///< It stops at its end, and holds that pose.
    bool blend;   ///< It replaces no clips, but is blended with them by weight.
    /// The name of a joint, or NULL. The clip then moves only that joint and those below it. It
    /// covers the other clips there, and it neither replaces them nor is replaced by them.
    const char *mask;
} tkr_play_options;

/**
 * Like tkr_animation_play, but with options, which may be NULL. A clip that has ended starts again.
 *
 * Errors: as tkr_animation_play; TKR_CODE_BAD_ARGUMENT for a number that is not finite, a negative
 * weight or fade, or an unknown joint.
 */
TKR_API bool tkr_animation_play_with_(tkr_site site, tkr_object root, const char *clip,
                                      const tkr_play_options *options);
#define tkr_animation_play_with(...) tkr_animation_play_with_(TKR_HERE, __VA_ARGS__)

/**
 * Fades a clip out in `fade` seconds, which may be 0. NULL means all clips. A joint that no clip
 * moves any more goes back to its rest pose.
 *
 * Errors: as tkr_animation_play_with.
 */
TKR_API bool tkr_animation_stop_(tkr_site site, tkr_object root, const char *clip, float fade);
#define tkr_animation_stop(...) tkr_animation_stop_(TKR_HERE, __VA_ARGS__)

/**
 * Sets the weight of a clip. If the clip is not playing, it starts in a loop, beside the others.
 * Weights that add up to more than 1 are scaled down. If they add up to less, the rest pose makes
 * up the difference.
 *
 * Errors: as tkr_animation_play_with.
 */
TKR_API bool tkr_animation_set_weight_(tkr_site site, tkr_object root, const char *clip,
                                       float weight);
#define tkr_animation_set_weight(...) tkr_animation_set_weight_(TKR_HERE, __VA_ARGS__)

/**
 * Puts every playing clip at a time, in seconds as the file counts them. The next draw or query
 * sees that pose. A time outside the clip wraps around, or stays at the end if it is played once.
 *
 * Errors: as tkr_animation_play_with; TKR_CODE_WRONG_STATE if no clip is playing.
 */
TKR_API bool tkr_animation_set_time_(tkr_site site, tkr_object root, double seconds);
#define tkr_animation_set_time(...) tkr_animation_set_time_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the time of the main clip, or 0 if none is playing. The main clip is the one that has, or
 * is fading to, the greatest weight. Of equal ones, it is the one that was started last.
 *
 * Errors: only a bad handle.
 */
TKR_API double tkr_animation_get_time_(tkr_site site, tkr_object root);
#define tkr_animation_get_time(...) tkr_animation_get_time_(TKR_HERE, __VA_ARGS__)

/**
 * Multiplies the speed of all clips and fades of this copy. 0 pauses them. The default is 1.
 *
 * Errors: as tkr_animation_play_with.
 */
TKR_API bool tkr_animation_set_speed_(tkr_site site, tkr_object root, float speed);
#define tkr_animation_set_speed(...) tkr_animation_set_speed_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the value that tkr_animation_set_speed last set.
 *
 * Errors: only a bad handle.
 */
TKR_API float tkr_animation_get_speed_(tkr_site site, tkr_object root);
#define tkr_animation_get_speed(...) tkr_animation_get_speed_(TKR_HERE, __VA_ARGS__)

/**
 * Returns true if the clip was played once and has reached its end, or if it is not playing. NULL
 * means the main clip; see tkr_animation_get_time.
 *
 * Errors: as tkr_animation_play. The result is then true.
 */
TKR_API bool tkr_animation_has_ended_(tkr_site site, tkr_object root, const char *clip);
#define tkr_animation_has_ended(...) tkr_animation_has_ended_(TKR_HERE, __VA_ARGS__)

/** The whole state of one playing clip. Unlike in tkr_play_options, a zero here means zero. */
typedef struct tkr_playback {
    const char *clip;    ///< Its name.
    const char *mask;    ///< The name of a joint, or NULL.
    double time;         ///< In seconds.
    float speed;         ///< The speed of the whole copy multiplies it.
    float weight;        ///< As it is now.
    float fade;          ///< The seconds that are left of a fade, or 0.
    float target_weight; ///< Where that fade ends. If this is 0, the clip then stops.
    bool once;           ///< It does not loop.
} tkr_playback;

/**
 * Returns how many clips are playing, and writes the first `capacity` of them. `playbacks` may be
 * NULL with a capacity of 0. An object that is not the root of an animated model has none.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a NULL array with a capacity above 0.
 * Lifetime: the names are valid until the copy is destroyed.
 */
TKR_API size_t tkr_animation_get_playbacks_(tkr_site site, tkr_object root, tkr_playback *playbacks,
                                            size_t capacity);
#define tkr_animation_get_playbacks(...) tkr_animation_get_playbacks_(TKR_HERE, __VA_ARGS__)

/**
 * Replaces all playing clips. Use it to give each clip a time or a speed of its own, or to restore
 * a saved state.
 *
 * Errors: as tkr_animation_play_with; TKR_CODE_BAD_ARGUMENT if a clip is listed twice. The state
 * then stays as it was.
 */
TKR_API bool tkr_animation_set_playbacks_(tkr_site site, tkr_object root,
                                          const tkr_playback *playbacks, size_t count);
#define tkr_animation_set_playbacks(...) tkr_animation_set_playbacks_(TKR_HERE, __VA_ARGS__)

// ---- Clips

/** Describes a clip. */
typedef struct tkr_clip_info {
    const char *name; ///< No other clip of the model has it. Tukor adds a number where it must.
    double duration;  ///< The time of its last key, in seconds. Every clip starts at 0.
} tkr_clip_info;

/**
 * Returns how many clips a model has, and writes the first `capacity` of them.
 *
 * Errors: as tkr_animation_get_playbacks.
 * Lifetime: the names are valid until tkr_close.
 */
TKR_API size_t tkr_model_get_clips_(tkr_site site, tkr_model model, tkr_clip_info *clips,
                                    size_t capacity);
#define tkr_model_get_clips(...) tkr_model_get_clips_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_model_get_clips, but for a spawned copy. Any other object has no clips.
 *
 * Errors: as tkr_animation_get_playbacks.
 */
TKR_API size_t tkr_animation_get_clips_(tkr_site site, tkr_object root, tkr_clip_info *clips,
                                        size_t capacity);
#define tkr_animation_get_clips(...) tkr_animation_get_clips_(TKR_HERE, __VA_ARGS__)

/**
 * Adds the clips of another file to a model and to its copies. Joints are matched by their names,
 * and the keys of bones are converted if the file has other units or another up axis.
 * If `name` is not NULL, only the file's first clip is added, and it gets that name.
 *
 * If the model has no clips, skin or morph targets yet, call this before you spawn it.
 *
 * Errors: as tkr_model_load; TKR_CODE_BAD_MODEL if no clip of the file moves a joint of the model;
 * TKR_CODE_BAD_ARGUMENT if the name is empty or is taken.
 */
TKR_API bool tkr_model_load_clips_(tkr_site site, tkr_model model, const char *path,
                                   const char *name);
#define tkr_model_load_clips(...) tkr_model_load_clips_(TKR_HERE, __VA_ARGS__)

/** What a channel changes. */
typedef enum tkr_channel_path {
    TKR_CHANNEL_POSITION, ///< A value is 3 floats.
    TKR_CHANNEL_ROTATION, ///< A value is a quaternion: x, y, z and w.
    TKR_CHANNEL_SCALE,    ///< A value is 3 floats.
    TKR_CHANNEL_MORPHS,   ///< A value has a float for each morph target of the joint.
} tkr_channel_path;

/** How a value gets from one key to the next. */
typedef enum tkr_interpolation {
    TKR_INTERPOLATION_LINEAR, ///< At a steady speed. A rotation takes the short way.
    TKR_INTERPOLATION_STEP,   ///< It jumps at the next key.
    /// Along a curve. Each key has three values: the slope before it, the value, and the slope
    /// after it. Slopes are in units per second.
    TKR_INTERPOLATION_CUBIC,
} tkr_interpolation;

/** The keys of one property of one joint. */
typedef struct tkr_channel {
    const char *joint;               ///< Its name. Every node of a model counts as a joint.
    tkr_channel_path path;           ///< Which property it is.
    size_t key_count;                ///< At least 1.
    const float *times;              ///< In seconds. Each is later than the one before.
    const float *values;             ///< Those of all keys, one after another.
    tkr_interpolation interpolation; ///< The default is linear.
} tkr_channel;

/**
 * Like tkr_model_load_clips, but makes one clip from keys. The keys are copied.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the name is empty or is taken, if a joint is unknown, if two
 * channels change the same property, or if the keys are out of order or not finite.
 */
TKR_API bool tkr_model_add_clip_(tkr_site site, tkr_model model, const char *name,
                                 const tkr_channel *channels, size_t channel_count);
#define tkr_model_add_clip(...) tkr_model_add_clip_(TKR_HERE, __VA_ARGS__)

// ---- Joints

/**
 * Returns the object of a joint. Make it the parent of a prop, or change its transform after
 * tkr_scene_update to pose it. The skin follows, even if no clip is playing.
 *
 * Errors: as tkr_animation_play; TKR_CODE_BAD_ARGUMENT if there is no such joint.
 */
TKR_API tkr_object tkr_animation_find_joint_(tkr_site site, tkr_object root, const char *name);
#define tkr_animation_find_joint(...) tkr_animation_find_joint_(TKR_HERE, __VA_ARGS__)

/** Describes a joint in its present pose. */
typedef struct tkr_joint_info {
    const char *name;         ///< As in the file. It may be "".
    int parent;               ///< The index of an earlier joint, or -1.
    bool is_bone;             ///< A skin follows it.
    float world_matrix[4][4]; ///< Column by column, as a mat4 of cglm.
} tkr_joint_info;

/**
 * Returns how many joints a copy has, and writes the first `capacity` of them. Every node of the
 * model counts, except for the root. An object that is not the root of an animated model has none.
 *
 * Errors: as tkr_animation_get_playbacks.
 * Lifetime: the names are valid until the copy is destroyed.
 */
TKR_API size_t tkr_animation_get_joints_(tkr_site site, tkr_object root, tkr_joint_info *joints,
                                         size_t capacity);
#define tkr_animation_get_joints(...) tkr_animation_get_joints_(TKR_HERE, __VA_ARGS__)

/** One joint of a model that is made in code. */
typedef struct tkr_joint_desc {
    const char *name;   ///< No other joint may have it.
    const char *parent; ///< The name of an earlier joint, or NULL.
    vec3s position;     ///< At rest, relative to the parent.
    versors rotation;   ///< Likewise. All zeros mean no rotation.
    vec3s scale;        ///< Likewise. All zeros mean a scale of 1.
} tkr_joint_desc;

/** One mesh of a model that is made in code. */
typedef struct tkr_mesh_desc {
    tkr_material material; ///< Any material.
    /// If it has the attributes `blendIndices` and `blendWeights`, with four numbers each, it is
    /// skinned. The indices count the joints from 0, and the vertices show the model at rest.
    tkr_geometry geometry;
    const char *joint; ///< The joint that carries it, or NULL for the root.
} tkr_mesh_desc;

/** A skeleton and its meshes. */
typedef struct tkr_model_desc {
    const tkr_joint_desc *joints; ///< Parents come before their children.
    size_t joint_count;           ///< How many `joints` there are.
    const tkr_mesh_desc *meshes;  ///< In the order that tkr_model_get_mesh uses.
    size_t mesh_count;            ///< How many `meshes` there are.
} tkr_model_desc;

/**
 * Makes a model in code. Give it clips with tkr_model_add_clip, and spawn it like any other.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a bad joint; TKR_CODE_BAD_GEOMETRY if a vertex follows a joint
 * that is not there, or has a negative weight; TKR_CODE_LIMIT.
 * Lifetime: the description is copied. Do not change a skinned geometry afterwards, because culling
 * relies on its shape.
 */
TKR_API tkr_model tkr_model_new_(tkr_site site, const tkr_model_desc *desc);
#define tkr_model_new(...) tkr_model_new_(TKR_HERE, __VA_ARGS__)

// ---- Morph targets

/**
 * Sets the weight of every morph target that has this name. The clips no longer change it. Pass NAN
 * to give it back to them.
 *
 * Errors: as tkr_animation_play; TKR_CODE_BAD_ARGUMENT for an unknown name or an infinite weight.
 */
TKR_API bool tkr_animation_set_morph_(tkr_site site, tkr_object root, const char *name,
                                      float weight);
#define tkr_animation_set_morph(...) tkr_animation_set_morph_(TKR_HERE, __VA_ARGS__)

/** Describes a morph target in the present pose. */
typedef struct tkr_morph_info {
    const char *name; ///< As in the file. A target with no name gets its number, such as "0".
    float weight;     ///< As it is now.
    bool is_set;      ///< The weight comes from tkr_animation_set_morph.
} tkr_morph_info;

/**
 * Like tkr_animation_get_joints, but lists the morph targets.
 *
 * Errors: as tkr_animation_get_playbacks.
 */
TKR_API size_t tkr_animation_get_morphs_(tkr_site site, tkr_object root, tkr_morph_info *morphs,
                                         size_t capacity);
#define tkr_animation_get_morphs(...) tkr_animation_get_morphs_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
