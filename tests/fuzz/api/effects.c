// Calls on the effects: particles, shadows, post-processing, baking, foliage and overdraw.
#include "arguments.h"

#define FRAGMENT_PATH (one_in(8) ? path_to_read(FRAGMENT_SHADER) : NULL)

// ---- Particles

// The emitter whose stages were started last, so that its callbacks can try to destroy it.
static tkr_emitter running;

static void on_particles(tkr_particle *particles, size_t count, float time_step, void *user_data) {
    (void)time_step;
    (void)user_data;
    act_in_callback("particle", FLAG ? running.id : running.provider_id);
    if (count > 0) {
        particles[below(count)].position = POINT;
        particles[below(count)].lifetime = FRACTION;
        particles[below(count)].age = FRACTION;
    }
}

static size_t on_spawn(float time_step, void *user_data) {
    (void)time_step;
    (void)user_data;
    act_in_callback("spawn", running.id);
    return INDEX;
}

static tkr_emitter start(tkr_emitter emitter) {
    running = (tkr_emitter){emitter.id, tkr_emitter_get_mesh(emitter).id};
    return emitter;
}

#define STAGE (FLAG ? on_particles : NULL)

// An emitter has so many fields that one of them would nearly always be odd, so most stay zero.
static void change_stages(tkr_emitter_desc *desc) {
    desc->spawn =
        (tkr_spawn_stage){number_between(0, 64), INDEX, OR_ZERO(FRACTION), FLAG ? on_spawn : NULL};
    if (FLAG)
        desc->initialize = (tkr_initialize_stage){POINT,      RGB,        FRACTION,   DIRECTION,
                                                  FRACTION,   {POSITIVE}, {POSITIVE}, {FRACTION},
                                                  {FRACTION}, {FRACTION}, STAGE};
    if (FLAG)
        desc->update = (tkr_update_stage){
            POINT,    FRACTION, DIRECTION,
            FRACTION, POSITIVE, {{ENUM(TKR_COLLIDER_SPHERE), POINT, DIRECTION, POSITIVE, FRACTION}},
            STAGE};
    if (FLAG) {
        desc->output.sizes[0] = FRACTION;
        desc->output.size_count = integer_between(0, TKR_MAX_LIFE_KEYS);
        desc->output.color_count = integer_between(0, TKR_MAX_LIFE_KEYS);
        desc->output.columns = integer_between(0, 2);
        desc->output.rows = integer_between(0, 2);
        desc->output.frame_rate = POSITIVE;
    }
    desc->output.blend = ENUM(TKR_BLEND_MULTIPLY);
    desc->output.sort_camera = OR_EMPTY(tkr_camera, CAMERA);
    desc->output.callback = STAGE;
}

static tkr_emitter make_emitter(void) {
    tkr_emitter_desc desc = {.capacity = (size_t)integer_between(1, 40),
                             .output = {.texture = OR_EMPTY(tkr_texture, TEXTURE),
                                        .geometry = one_in(4) ? GEOMETRY : (tkr_geometry){0},
                                        .fragment_path = FRAGMENT_PATH}};
    change_stages(&desc);
    return tkr_emitter_new(OR_NULL(&desc));
}

static void change_emitter(tkr_emitter emitter) {
    tkr_emitter_desc desc = tkr_emitter_get_desc(emitter);
    change_stages(&desc);
    tkr_emitter_set_desc(emitter, OR_NULL(&desc));
}

MAKER(EMITTERS, 3, KEEP_EFFECT(tkr_emitter, make_emitter()));
CALL(6, tkr_emitter_update(start(EMITTER), FRACTION));
CALL(1, tkr_emitter_burst(start(EMITTER), INDEX));
CALL(1, tkr_emitter_set_position(EMITTER, POINT));
CALL(2, change_emitter(EMITTER));
CALL(1, tkr_emitter_restart(EMITTER));
CALL(1, tkr_emitter_get_particles(EMITTER, OUT(tkr_particle, COUNT), COUNT));
CALL(2, KEEP(tkr_object_new(SCENE, tkr_emitter_get_mesh(EMITTER))));

// ---- Shadows

// The default resolution is slow, so the description is never NULL or zero.
#define SHADOW_DESC                                                                      \
    (&(tkr_shadow_desc){OR_EMPTY(tkr_light, LIGHT), DIRECTION, is_odd() ? -1 : 64,       \
                        integer_between(2, 3), number_between(8, 40), OR_ZERO(POSITIVE), \
                        integer_between(0, 2), integer_between(-1, 0), integer_between(0, 1)})

MAKER(SHADOWS, 3, KEEP_EFFECT(tkr_shadow, tkr_shadow_new(SHADOW_DESC)));
CALL(3, tkr_shadow_update_with(SHADOW, (tkr_provider[]){DRAWABLE, {CAMERA.id}, EXTRA}, 2 + FLAG));
CALL(1, tkr_shadow_update_with(SHADOW, EXTRAS));
CALL(1, tkr_get_planar_shadow_matrix(LIGHT, POINT, DIRECTION));
CALL(1, tkr_shadow_update(PROVIDER, SCENE, CAMERA));
CALL(1, tkr_shadow_set_direction(SHADOW, DIRECTION));
CALL(1, tkr_shadow_set_reach(SHADOW, POSITIVE, number_between(4, 40)));
CALL(1, tkr_shadow_invalidate(SHADOW));
CALL(1, tkr_shadow_invalidate_box(SHADOW, BOX));
CALL(1, KEEP(tkr_shadow_get_info(SHADOW).map));

// ---- Environments

// Blurring is slow, so most calls are refused for their resolution.
#define ENVIRONMENT_DESC \
    (&(tkr_environment_desc){OR_EMPTY(tkr_texture, TEXTURE), one_in(8) ? 16 : SIZE})

MAKER(ENVIRONMENTS, 1, KEEP_EFFECT(tkr_environment, tkr_environment_new(ENVIRONMENT_DESC)));
CALL(1, KEEP(tkr_environment_load(path_to_read(one_in(8) ? IMAGE_FILE : FRAGMENT_SHADER))));

// ---- Post-processing

#define POST_DESC                                                                       \
    DESC(tkr_post_desc, one_in(4) ? ENUM(TKR_FORMAT_DEPTH24) : 0, number_between(0, 2), \
         OR_ZERO(integer_between(2, 4)))

static void draw_through(tkr_post post) {
    tkr_post_begin(post);
    tkr_draw(DRAWABLE, CAMERA);
    tkr_post_end(post);
}

MAKER(POSTS, 3, KEEP_EFFECT(tkr_post, tkr_post_new(POST_DESC)));
CALL(2, tkr_post_add(POST, MATERIAL));
CALL(1, KEEP(tkr_post_add_bloom(POST)));
CALL(1, KEEP(FLAG ? tkr_post_add_tone_mapping(POST) : tkr_post_add_fxaa(POST)));
CALL(1, tkr_post_set_enabled(POST, MATERIAL, FLAG));
CALL(3, draw_through(POST));
CALL(1, tkr_post_begin(POST));
CALL(1, tkr_post_end(POST));

// ---- Baking, foliage and overdraw

#define BAKE_DESC                                                              \
    DESC(tkr_bake_desc, SIZE, OR_ZERO(SIZE), OR_ZERO(ENUM(TKR_TEXTURE_ARRAY)), \
         OR_ZERO(integer_between(1, 3)), OR_ZERO(ENUM(TKR_FORMAT_DEPTH24)), texture_options())
#define IMPOSTOR_DESC                                                                            \
    DESC(tkr_impostor_desc, integer_between(4, 8), integer_between(1, 3), integer_between(1, 2), \
         FLAG, FRACTION, EXTRAS, FRAGMENT_PATH)
#define FOLIAGE_DESC                                                                      \
    DESC(tkr_foliage_desc, RGB, OR_EMPTY(tkr_texture, TEXTURE), FLAG, FRACTION, POSITIVE, \
         FRACTION, FRAGMENT_PATH)

CALL(2, KEEP(tkr_texture_bake(MATERIAL, BAKE_DESC)));
CALL(1, KEEP(tkr_impostor_bake(MESH, IMPOSTOR_DESC)));
CALL(1, KEEP(tkr_foliage_new(FOLIAGE_DESC)));
CALL(1, tkr_draw_overdraw(DRAWABLE, CAMERA));
CALL(1, tkr_draw_overdraw_with(DRAWABLE, EXTRAS));
