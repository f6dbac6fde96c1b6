// Calls on clips, joints and morph targets.
#include "arguments.h"

#define CLIP (one_in(3) ? NULL : ONE_OF("wave", "hop", "slide"))
#define JOINT ONE_OF("hip", "knee", "door")
#define KEYS(count) OR_NULL(floats(count))

// ---- Models

static tkr_geometry skinned_triangle(void) {
    static const uint8_t joints[3][4] = {{0, 1}, {1, 2}, {2}};
    const float weights[3][4] = {{FRACTION, FRACTION}, {1}, {FRACTION}};
    return tkr_geometry_new(&(tkr_geometry_desc){
        .vertex_count = 3,
        .attributes = {{"vertexPosition", 3, floats(9)},
                       {"blendIndices", 4, joints, TKR_ATTRIBUTE_UINT8},
                       {"blendWeights", 4, weights}},
    });
}

static void add_clip(tkr_model model, const char *name) {
    const float times[] = {FRACTION, 1 + POSITIVE};
    const tkr_channel channels[] = {
        {JOINT, ENUM(TKR_CHANNEL_SCALE), 2, times, KEYS(24), ENUM(TKR_INTERPOLATION_CUBIC)},
        {JOINT, ENUM(TKR_CHANNEL_MORPHS), 1 + below(2), times, KEYS(24)},
    };
    tkr_model_add_clip(model, name, OR_NULL(channels), 1 + below(2));
}

static tkr_model rigged_model(void) {
    const tkr_joint_desc joints[] = {{"hip", NULL, POINT},
                                     {"knee", "hip", POINT, ROTATION},
                                     {is_odd() ? TEXT : "door", "knee", POINT, .scale = DIRECTION}};
    const tkr_geometry skin = skinned_triangle();
    const tkr_mesh_desc meshes[] = {{MATERIAL, skin}, {MATERIAL, GEOMETRY, JOINT}};
    const tkr_model model = tkr_model_new(DESC(tkr_model_desc, joints, 3, meshes, 1 + below(2)));
    keep(GEOMETRIES, skin.id);
    add_clip(model, "wave");
    add_clip(model, "hop");
    return model;
}

static tkr_object latest_root;

static tkr_object spawn_rigged(void) {
    const tkr_model model = rigged_model();
    keep(MODELS, model.id);
    latest_root = tkr_model_spawn(model, SCENE);
    keep(OBJECTS, latest_root.id);
    return latest_root;
}

// Few objects of the pool can be animated, so most calls get one that can.
#define ROOT (one_in(4) ? OBJECT : tkr_ok(latest_root) ? latest_root : spawn_rigged())

CALL(2, tkr_animation_play(spawn_rigged(), CLIP));
CALL(1, add_clip(MODEL, CLIP));
CALL(1, tkr_model_load_clips(MODEL, path_to_read(MODEL_FILE), CLIP));
CALL(1, tkr_model_get_clips(MODEL, OUT(tkr_clip_info, COUNT), COUNT));

// ---- Playing

#define PLAYBACK                                                                                 \
    ((tkr_playback){CLIP, OR_ZERO(JOINT), NUMBER, NUMBER, FRACTION, OR_ZERO(POSITIVE), FRACTION, \
                    FLAG})

CALL(2, tkr_animation_play_with(ROOT, CLIP,
                                DESC(tkr_play_options, OR_ZERO(NUMBER), OR_ZERO(FRACTION),
                                     OR_ZERO(FRACTION), FLAG, FLAG, OR_ZERO(JOINT))));
CALL(1, tkr_animation_stop(ROOT, CLIP, OR_ZERO(FRACTION)));
CALL(1, tkr_animation_set_weight(ROOT, CLIP, POSITIVE));
CALL(2, tkr_animation_set_time(ROOT, NUMBER), tkr_animation_get_time(ROOT));
CALL(1, tkr_animation_set_speed(ROOT, NUMBER), tkr_animation_get_speed(ROOT));
CALL(1, tkr_animation_has_ended(ROOT, CLIP));
CALL(1, tkr_animation_get_clips(ROOT, OUT(tkr_clip_info, COUNT), COUNT));
CALL(1, tkr_animation_get_playbacks(ROOT, OUT(tkr_playback, COUNT), COUNT));
CALL(1, tkr_animation_set_playbacks(ROOT, OR_NULL((const tkr_playback[]){PLAYBACK, PLAYBACK}),
                                    below(3)));

// ---- Joints and morph targets

CALL(2, KEEP(tkr_animation_find_joint(ROOT, JOINT)));
CALL(1, tkr_animation_get_joints(ROOT, OUT(tkr_joint_info, COUNT), COUNT));
CALL(1, tkr_animation_set_morph(ROOT, ONE_OF("0", "smile"), NUMBER));
CALL(1, tkr_animation_get_morphs(ROOT, OUT(tkr_morph_info, COUNT), COUNT));
