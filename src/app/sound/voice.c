// Voices. Tukor's clock decides how far each has come, so a program does the same with and without
// a device. The device is only told what to sound like.
//
// This is an extension, so that a program that plays nothing links none of it.
#include "app/sound/sound.h"
#include "base/message.h"
#include "math/vector.h"
#include "world/camera.h"
#include "world/table.h"

#include <tukor/app.h>
#include <tukor/extension.h>
#include <tukor/transform.h>

#include <utlist.h>

static const float highest_volume = 10;
static const float lowest_pitch = 0.01F;
static const float highest_pitch = 10;
static const float default_radius = 5;

// The list of voices holds a reference, so a voice can sound to its end after its handle has gone.
struct voice {
    struct resource resource;
    struct sound *sound;
    tkr_voice_options options; // with the defaults filled in, and any later changes
    float volume;
    bool is_paused;
    bool has_run_out; // the clock has passed the end of the sound
    double seconds;   // how far into the sound the clock has come
    vec3s position;   // of the object, in the world, when it was last seen
    struct speaker_source source;
    struct voice *prev, *next;
};

static struct mixer {
    struct voice *voices; // oldest first
    float volume;
    tkr_camera listener;
    struct matrix view; // of the listener, when it was last seen
} mixer = {.volume = 1};

// ---- Coming and going

static void free_voice(struct resource *resource) {
    struct voice *voice = CONTAINER_OF(resource, struct voice, resource);
    tkr__release(&voice->sound->resource);
    tkr__free(voice);
}

static void remove_voice(struct voice *voice) {
    tkr__speaker_stop(&voice->source);
    DL_DELETE(mixer.voices, voice);
    tkr__release(&voice->resource);
}

static void retire_voice(struct resource *resource) {
    struct voice *voice = CONTAINER_OF(resource, struct voice, resource);
    if (!voice->has_run_out)
        remove_voice(voice);
}

static const struct resource_class voice_class = {
    .kind = KIND_OTHER, .free = free_voice, .retire = retire_voice};

static void stop(struct voice *voice) {
    if (voice->has_run_out)
        remove_voice(voice);
    else
        tkr__retire(&voice->resource);
}

// Stops the voices of one sound, or all of them for NULL.
static void stop_all(const struct sound *sound) {
    struct voice *voice = NULL;
    struct voice *next = NULL;
    DL_FOREACH_SAFE (mixer.voices, voice, next) {
        if (!sound || voice->sound == sound)
            stop(voice);
    }
}

// NULL, in silence, if it has ended.
static struct voice *find_voice(tkr_voice handle) {
    struct resource *resource = tkr__peek(handle.id);
    return resource && resource->class == &voice_class
               ? CONTAINER_OF(resource, struct voice, resource)
               : NULL;
}

// ---- Telling the device

static void follow_listener(void) {
    if (!tkr_ok(mixer.listener))
        return;
    tkr__view_refresh();
    mixer.view = *tkr__camera_matrix(tkr__camera_resolve(mixer.listener), TKR_CAMERA_VIEW);
}

// Inside the radius the direction turns forwards. Otherwise a sound that passes close by would jump
// from one ear to the other.
static void place(const struct voice *voice, struct source_settings *settings) {
    const float radius = voice->options.radius;
    vec3s seen = glms_mat4_mulv3(tkr__matrix_load(&mixer.view), voice->position, 1);
    const float distance = glms_vec3_norm(seen);
    seen.z -= fmaxf(radius - distance, 0);
    settings->direction = tkr__normalize_or(seen, GLMS_VEC3_ZERO);
    settings->volume *= radius / fmaxf(distance, radius);
}

static void update(struct voice *voice) {
    const tkr_voice_options *options = &voice->options;
    const float scale = !options->follow_time ? 1 : tkr_is_paused() ? 0 : tkr_get_time_scale();
    struct source_settings settings = {
        .volume = voice->volume * mixer.volume,
        .pitch = glm_clamp(options->pitch * (scale > 0 ? scale : 1), lowest_pitch, highest_pitch),
        .loops = options->loop,
        .is_paused = voice->is_paused || scale == 0,
    };
    if (tkr_ok(options->object))
        voice->position = tkr_object_get_world_position_(tkr__call.site, options->object);
    if (options->object.id && mixer.listener.id)
        place(voice, &settings);
    if (!voice->source.name && !settings.is_paused && !voice->has_run_out)
        tkr__speaker_prepare(&voice->source, &voice->sound->data, &voice->sound->buffers,
                             options->object.id != 0, voice->seconds);
    tkr__speaker_update(&voice->source, &settings);
}

// ---- In every frame

// The handle ends with the clock, but the device may still have a moment of the sound to play.
static void advance(struct voice *voice) {
    const double duration = tkr__sound_duration(voice->sound);
    const float step = voice->options.follow_time ? tkr_get_time_step() : tkr_get_real_time_step();
    if (voice->is_paused || voice->has_run_out)
        return;
    voice->seconds += (double)step * voice->options.pitch;
    if (voice->options.loop)
        voice->seconds = fmod(voice->seconds, duration);
    voice->has_run_out = voice->seconds >= duration;
    if (voice->has_run_out)
        tkr__retire(&voice->resource);
}

static void start_frame(void *state) {
    (void)state;
    struct voice *voice = NULL;
    struct voice *next = NULL;
    DL_FOREACH_SAFE (mixer.voices, voice, next) {
        advance(voice);
        if (voice->has_run_out && !tkr__speaker_is_sounding(&voice->source))
            remove_voice(voice);
    }
}

static void end_frame(void *state) {
    (void)state;
    follow_listener();
    struct voice *voice = NULL;
    struct voice *next = NULL;
    DL_FOREACH_SAFE (mixer.voices, voice, next) {
        const tkr_object object = voice->options.object;
        if (object.id && !mixer.listener.id)
            tkr__note(TKR_CODE_WRONG_STATE,
                      "a sound is played on an object, but no camera listens, so it has no "
                      "direction or distance; call tkr_set_listener");
        if (object.id && !tkr_ok(object) && voice->options.loop)
            stop(voice);
        else
            update(voice);
    }
}

static void close_mixer(void *state) {
    *(bool *)state = true;
    stop_all(NULL);
}

static void reset_mixer(void) {
    mixer = (struct mixer){.volume = 1};
}

// The state tells whether it has closed. Other extensions may still call while they close.
static bool start_mixer(tkr_site site) {
    static const tkr_extension extension = {.state_size = sizeof(bool),
                                            .frame_start = start_frame,
                                            .frame_end = end_frame,
                                            .close = close_mixer};
    const struct call call = tkr__call;
    const bool *has_closed = tkr_extension_get_state_(site, &extension);
    tkr__call = call;
    AT_CLOSE(reset_mixer);
    return has_closed && !*has_closed;
}

// ---- The public calls

static bool is_volume(float volume) {
    return REQUIRE(volume >= 0 && volume <= highest_volume,
                   "the volume is %g; give a number from 0 to %g, where 1 is as recorded", volume,
                   highest_volume);
}

static bool is_pitch(float pitch) {
    return REQUIRE(pitch >= lowest_pitch && pitch <= highest_pitch,
                   "the pitch is %g; give a number from %g to %g, where 1 is as recorded", pitch,
                   lowest_pitch, highest_pitch);
}

// Also fills in the defaults.
static bool check_options(tkr_voice_options *options) {
    options->pitch = options->pitch == 0 ? 1 : options->pitch;
    options->radius = options->radius == 0 ? default_radius : options->radius;
    return is_pitch(options->pitch) &&
           REQUIRE(options->radius > 0 && isfinite(options->radius),
                   "the radius must be finite and not negative") &&
           (!options->object.id || tkr__object_resolve(options->object.id) != NO_ROW);
}

static tkr_voice play(tkr_site site, tkr_sound handle, float volume, tkr_voice_options options) {
    struct sound *sound = tkr__resolve_sound(handle);
    struct voice *voice = sound && is_volume(volume) && check_options(&options) && start_mixer(site)
                              ? tkr__resource_new(sizeof *voice, &voice_class)
                              : NULL;
    if (!voice)
        return (tkr_voice){FAILED_ID};
    tkr__retain(&sound->resource);
    voice->sound = sound;
    voice->options = options;
    voice->volume = volume;
    const tkr_voice made = {tkr__publish(&voice->resource)};
    if (made.id == FAILED_ID)
        return made;
    tkr__retain(&voice->resource);
    DL_APPEND(mixer.voices, voice);
    follow_listener();
    update(voice);
    return made;
}

tkr_voice tkr_sound_play_(tkr_site site, tkr_sound sound) {
    return ENTER(site) ? play(site, sound, 1, (tkr_voice_options){0}) : (tkr_voice){FAILED_ID};
}

tkr_voice tkr_sound_play_with_(tkr_site site, tkr_sound sound, float volume,
                               const tkr_voice_options *options) {
    return ENTER(site) ? play(site, sound, volume, options ? *options : (tkr_voice_options){0})
                       : (tkr_voice){FAILED_ID};
}

void tkr_sound_stop_(tkr_site site, tkr_sound sound) {
    const struct sound *self = ENTER(site) ? tkr__resolve_sound(sound) : NULL;
    if (self)
        stop_all(self);
}

void tkr_voice_stop_(tkr_site site, tkr_voice voice) {
    struct voice *self = ENTER(site) ? find_voice(voice) : NULL;
    if (self)
        stop(self);
}

bool tkr_voice_is_playing_(tkr_site site, tkr_voice voice) {
    const struct voice *self = ENTER_QUERY(site) ? find_voice(voice) : NULL;
    return self && !self->is_paused;
}

void tkr_voice_set_paused_(tkr_site site, tkr_voice voice, bool paused) {
    struct voice *self = ENTER(site) ? find_voice(voice) : NULL;
    if (!self)
        return;
    self->is_paused = paused;
    update(self);
}

void tkr_voice_set_loop_(tkr_site site, tkr_voice voice, bool loop) {
    struct voice *self = ENTER(site) ? find_voice(voice) : NULL;
    if (!self)
        return;
    self->options.loop = loop;
    update(self);
}

void tkr_voice_set_volume_(tkr_site site, tkr_voice voice, float volume) {
    struct voice *self = ENTER(site) && is_volume(volume) ? find_voice(voice) : NULL;
    if (!self)
        return;
    self->volume = volume;
    update(self);
}

void tkr_voice_set_pitch_(tkr_site site, tkr_voice voice, float pitch) {
    struct voice *self = ENTER(site) && is_pitch(pitch) ? find_voice(voice) : NULL;
    if (!self)
        return;
    self->options.pitch = pitch;
    update(self);
}

void tkr_set_master_volume_(tkr_site site, float volume) {
    if (!ENTER(site) || !is_volume(volume) || !start_mixer(site))
        return;
    mixer.volume = volume;
    for (struct voice *voice = mixer.voices; voice; voice = voice->next)
        update(voice);
}

void tkr_set_listener_(tkr_site site, tkr_camera camera) {
    if (!ENTER(site) || !tkr__camera_resolve(camera) || !start_mixer(site))
        return;
    mixer.listener = camera;
    follow_listener();
}
