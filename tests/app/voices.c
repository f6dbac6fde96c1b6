// Voices with no device: they follow the clock, in which a headless frame lasts 1/60 s.
#include "app/cases.h"
#include "support/gl.h"

#include "base/memory.h"
#include "base/message.h"

#include <tukor/tukor.h>

// It lasts a little less than 6 frames.
static tkr_sound short_sound(void) {
    static const float samples[99];
    return tkr_sound_new(&(tkr_sound_desc){samples, 99, .rate = 1000});
}

// Gives up at 100.
static int frames_until_end(tkr_voice voice) {
    int frames = 0;
    for (; frames < 100 && tkr_voice_is_playing(voice); frames++)
        tkr_frame();
    return frames;
}

START_TEST(a_voice_lasts_as_long_as_it_would_be_heard) {
    const tkr_sound sound = short_sound();
    ck_assert_double_eq_tol(tkr_sound_get_info(sound).duration, 0.099, 1e-9);
    const tkr_voice first = tkr_sound_play(sound);
    tkr_frame();
    const tkr_voice second = tkr_sound_play(sound);
    ck_assert_int_eq(frames_until_end(first), 5);
    ck_assert_int_eq(frames_until_end(second), 1);
    ck_assert_int_eq(frames_until_end(tkr_sound_play_with(sound, 0, &(tkr_voice_options){2})), 3);

    const tkr_voice voice = tkr_sound_play_with(sound, 1, &(tkr_voice_options){.loop = true});
    tkr_destroy(sound);
    ck_assert_int_eq(frames_until_end(voice), 100); // it is 0.083 s into the sound
    tkr_voice_set_loop(voice, false);
    tkr_voice_set_paused(voice, true);
    tkr_frame();
    tkr_frame();
    ck_assert(!tkr_voice_is_playing(voice) && tkr_ok(voice));
    tkr_voice_set_paused(voice, false);
    tkr_voice_set_pitch(voice, 0.25F);
    ck_assert_int_eq(frames_until_end(voice), 4);

    tkr_voice_stop(voice);
    tkr_voice_set_volume((tkr_voice){0}, 1);
    ck_assert(!tkr_ok(voice) && message_count() == 0);
}

START_TEST(only_a_voice_that_follow_time_is_slowed_and_paused) {
    const tkr_sound sound = short_sound();
    const tkr_voice_options in_game = {.follow_time = true};
    tkr_set_time_scale(0.5F);
    ck_assert_int_eq(frames_until_end(tkr_sound_play(sound)), 6);
    ck_assert_int_eq(frames_until_end(tkr_sound_play_with(sound, 1, &in_game)), 12);
    tkr_set_paused(true);
    ck_assert_int_eq(frames_until_end(tkr_sound_play(sound)), 6);
    ck_assert_int_eq(frames_until_end(tkr_sound_play_with(sound, 1, &in_game)), 100);
}

START_TEST(a_loop_ends_with_its_object_and_voices_end_with_a_stop) {
    const tkr_sound sound = short_sound();
    tkr_voice_options options = {.object = tkr_object_new(tkr_scene_new(), (tkr_mesh){0})};
    const tkr_voice once = tkr_sound_play_with(sound, 1, &options);
    options.loop = true;
    const tkr_voice looped = tkr_sound_play_with(sound, 1, &options);
    tkr_destroy(options.object);
    ck_assert_int_eq(frames_until_end(looped), 1);
    expect_note(TKR_CODE_WRONG_STATE, "tkr_set_listener");
    ck_assert_int_eq(frames_until_end(once), 5);

    const tkr_voice voices[] = {tkr_sound_play(sound), tkr_sound_play(short_sound()),
                                tkr_sound_play(sound)};
    tkr_sound_stop(sound);
    ck_assert(!tkr_ok(voices[0]) && tkr_ok(voices[1]) && !tkr_ok(voices[2]));
    tkr_destroy(voices[1]);
    ck_assert(!tkr_voice_is_playing(voices[1]));
}

START_TEST(bad_sounds_and_voices_give_one_message_each) {
    ck_assert(!tkr_voice_is_playing(tkr_sound_play(tkr_sound_load("nowhere.wav"))));
    expect_error(TKR_CODE_MISSING_FILE, "voices.c", "nowhere.wav");
    tkr_sound_new(&(tkr_sound_desc){(const float[]){0, NAN}, 1, 2});
    expect_error(TKR_CODE_BAD_ARGUMENT, "sample 1");
    tkr_sound_play_with(short_sound(), 100, NULL);
    expect_error(TKR_CODE_BAD_ARGUMENT, "tkr_sound_play_with", "volume");
    tkr_voice_set_pitch(tkr_sound_play(short_sound()), 0);
    expect_error(TKR_CODE_BAD_ARGUMENT, "pitch");
    tkr_set_listener((tkr_camera){0});
    expect_error(TKR_CODE_EMPTY_HANDLE, "voices.c");
}

START_TEST(any_allocation_of_a_sound_may_fail) {
    for (size_t failing = 1, failures = 1; failures > 0; failing++) {
        tkr__forget_messages();
        failures = tkr__memory_probe.failures;
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + failing;
        const tkr_voice voice = tkr_sound_play(tkr_sound_load(TEST_CASES "sounds/ffmpeg.ogg"));
        tkr__memory_probe.fail_at = 0;
        failures = tkr__memory_probe.failures - failures;
        if (failures > 0)
            expect_error(TKR_CODE_OUT_OF_MEMORY, "voices.c");
        ck_assert_int_eq(tkr_voice_is_playing(voice), failures == 0);
    }
}

void add_voice_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "voices");
    tcase_add_test(tests, a_voice_lasts_as_long_as_it_would_be_heard);
    tcase_add_test(tests, only_a_voice_that_follow_time_is_slowed_and_paused);
    tcase_add_test(tests, a_loop_ends_with_its_object_and_voices_end_with_a_stop);
    tcase_add_test(tests, bad_sounds_and_voices_give_one_message_each);
    tcase_add_test(tests, any_allocation_of_a_sound_may_fail);
}
