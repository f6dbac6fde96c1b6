// What is heard. OpenAL Soft's loopback device mixes into memory, and needs no sound card.
#define AL_ALEXT_PROTOTYPES

#include "support/gl.h"

#include "app/settings.h"

#include <tukor/tukor.h>

#include <AL/alext.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    RATE = 48000,
    FRAME_LENGTH = RATE / 60, // in samples of one channel
};

static ALCdevice *device;

static void open_loopback(void) {
    // clang-format off
    const ALCint format[] = {ALC_FREQUENCY, RATE, ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
                             ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT, ALC_HRTF_SOFT, ALC_FALSE, 0};
    // clang-format on
    device = alcLoopbackOpenDeviceSOFT(NULL);
    ck_assert(device && alcMakeContextCurrent(alcCreateContext(device, format)));
}

static void close_loopback(void) {
    reopen((tkr_config){0});
    ck_assert_int_eq(alGetError(), AL_NO_ERROR);
    ALCcontext *context = alcGetCurrentContext();
    alcMakeContextCurrent(NULL);
    alcDestroyContext(context);
    alcCloseDevice(device);
}

struct heard {
    float left, right; // the highest levels
    float tone;        // in Hz, on the left
};

// Runs two frames, and listens to the second. In the first, changes fade in.
static struct heard hear(void) {
    float samples[FRAME_LENGTH][2];
    for (int frame = 0; frame < 2; frame++) {
        tkr_frame();
        alcRenderSamplesSOFT(device, samples, FRAME_LENGTH);
    }
    struct heard heard = {0};
    for (int i = 1; i < FRAME_LENGTH; i++) {
        heard.left = fmaxf(heard.left, fabsf(samples[i][0]));
        heard.right = fmaxf(heard.right, fabsf(samples[i][1]));
        heard.tone += samples[i - 1][0] < 0 && samples[i][0] >= 0 ? 60 : 0;
    }
    return heard;
}

// 600 Hz at a level of 0.25. In stereo, only the left side has it.
static tkr_sound tone(int channels, int rate, float seconds) {
    // One more, to end at a level of 0: OpenAL Soft 1.25 holds the last level into the next frame.
    const size_t frames = (size_t)(seconds * (float)rate) + 1;
    float *samples = calloc(frames * channels, sizeof *samples);
    for (size_t i = 0; i < frames; i++)
        samples[i * channels] = 0.25F * (float)sin(2 * GLM_PI * 600 * (double)i / rate);
    const tkr_sound sound = tkr_sound_new(&(tkr_sound_desc){samples, frames, channels, rate});
    free(samples);
    return sound;
}

#define assert_level(level, wanted) ck_assert_float_eq_tol(level, wanted, 0.005)
#define assert_tone(tone, wanted) ck_assert_float_eq_tol(tone, wanted, 61)

START_TEST(volume_pitch_and_several_voices_are_heard) {
    open_loopback();
    const tkr_sound sound = tone(2, RATE, 1);
    const tkr_voice voice = tkr_sound_play(sound);
    struct heard heard = hear();
    assert_level(heard.left, 0.25);
    assert_level(heard.right, 0);
    assert_tone(heard.tone, 600);
    const tkr_voice second = tkr_sound_play_with(sound, 2, NULL); // in step with the first
    assert_level(hear().left, 0.75);
    tkr_voice_stop(second);
    tkr_voice_set_volume(voice, 0.8F);
    tkr_set_master_volume(0.5F);
    tkr_voice_set_pitch(voice, 2);
    heard = hear();
    assert_level(heard.left, 0.1);
    assert_tone(heard.tone, 1200);
    tkr_sound_stop(sound);
    assert_level(hear().left, 0);

    tkr_sound_play(tone(1, 192000, 0.1F));
    heard = hear();
    ck_assert(heard.left > 0.05);
    assert_level(heard.right, heard.left);
    assert_tone(heard.tone, 600);
    close_loopback();
}

START_TEST(a_voice_pauses_loops_and_ends) {
    open_loopback();
    const tkr_sound sound = tone(2, RATE, 0.075F);
    const tkr_voice voice = tkr_sound_play(sound);
    assert_level(hear().left, 0.25);
    tkr_voice_set_paused(voice, true);
    for (int i = 0; i < 3; i++)
        assert_level(hear().left, 0);
    tkr_voice_set_paused(voice, false);
    assert_level(hear().left, 0.25);
    assert_level(hear().left, 0);
    ck_assert(!tkr_ok(voice));

    tkr_sound_play_with(sound, 1, &(tkr_voice_options){.loop = true, .follow_time = true});
    tkr_destroy(sound);
    for (int i = 0; i < 4; i++)
        assert_level(hear().left, 0.25);
    tkr_set_paused(true);
    assert_level(hear().left, 0);
    tkr_set_paused(false);
    tkr_set_time_scale(0.5F);
    assert_tone(hear().tone, 300);
    close_loopback();
}

START_TEST(the_end_is_not_cut_off_when_the_clock_runs_ahead) {
    open_loopback();
    const tkr_voice voice = tkr_sound_play(tone(2, RATE, 0.05F));
    for (int frame = 0; frame < 10; frame++)
        tkr_frame();
    ck_assert(!tkr_voice_is_playing(voice));
    assert_level(hear().left, 0.25);
    close_loopback();
}

START_TEST(a_voice_follows_its_object_and_the_camera) {
    open_loopback();
    const tkr_scene scene = tkr_scene_new();
    const tkr_object object = tkr_object_new(scene, (tkr_mesh){0});
    const tkr_object head = tkr_object_new(scene, (tkr_mesh){0});
    const tkr_camera camera = tkr_camera_perspective(1, 0.1F, 10);
    tkr_camera_set_parent(camera, head);
    tkr_set_listener(camera);
    tkr_object_set_position(object, (vec3s){{2, 0, 0}});
    tkr_sound_play_with(tone(2, RATE, 1), 1, &(tkr_voice_options){.object = object, .radius = 2});
    const struct heard near = hear();
    ck_assert(near.right > 0.05 && near.left < near.right / 4);

    tkr_object_set_position(object, (vec3s){{-4, 0, 0}});
    assert_level(hear().left, near.right / 2);
    tkr_destroy(object);
    tkr_object_set_position(head, (vec3s){{4, 0, 0}});
    tkr_object_set_rotation(head, glms_quatv(GLM_PIf, GLMS_YUP));
    assert_level(hear().right, near.right / 4);
    tkr_destroy(camera);
    assert_level(hear().right, near.right / 4);
    close_loopback();
}

START_TEST(a_voice_that_found_no_source_is_heard_later) {
    open_loopback();
    const tkr_sound quiet = tone(1, RATE, 1);
    for (int i = 0; i < 300; i++)
        tkr_sound_play_with(quiet, 0, NULL);
    const tkr_voice voice = tkr_sound_play(tone(2, RATE, 0.075F));
    assert_level(hear().left, 0);
    ck_assert(tkr_voice_is_playing(voice));
    tkr_sound_stop(quiet);
    assert_level(hear().left, 0.25);
    assert_level(hear().left, 0); // it began where its clock was
    close_loopback();
}

// With this setting, OpenAL Soft finds no device and says so.
START_TEST(a_missing_device_prints_nothing) {
    setenv("ALSOFT_DRIVERS", "none", 1);
    ck_assert(freopen("errors.txt", "w", stderr));
    tkr__settings.headless = false;
    ck_assert(tkr_voice_is_playing(tkr_sound_play(tone(1, RATE, 0.1F))));
    tkr__settings.headless = true;
    fputs("x", stderr);
    fflush(stderr);
    ck_assert_int_eq(lseek(STDERR_FILENO, 0, SEEK_END), 1);
    ck_assert_uint_eq(message_count(), 0);
}

void add_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "mixing");
    tcase_add_test(tests, volume_pitch_and_several_voices_are_heard);
    tcase_add_test(tests, a_voice_pauses_loops_and_ends);
    tcase_add_test(tests, the_end_is_not_cut_off_when_the_clock_runs_ahead);
    tcase_add_test(tests, a_voice_follows_its_object_and_the_camera);
    tcase_add_test(tests, a_voice_that_found_no_source_is_heard_later);
    tcase_add_test(tests, a_missing_device_prints_nothing);
}
