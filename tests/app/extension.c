// Extensions and their handles.
#include "app/cases.h"

#include "base/memory.h"

#include <tukor/extension.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What the callbacks did: each adds its verb and the letter in its state.
static char events[256];

static void record(const char *verb, const char *letter) {
    const size_t length = strlen(events);
    snprintf(events + length, sizeof events - length, "%s-%c ", verb, *letter);
}

static void on_start(void *letter) {
    record("start", letter);
}

static void on_end(void *letter) {
    record("end", letter);
}

static void on_close(void *letter) {
    record("close", letter);
}

static void on_destroy(void *letter) {
    record("destroy", letter);
}

static const tkr_extension low = {1, 0, on_start, on_end, on_close};
static const tkr_extension high = {1, 5, on_start, on_end, on_close};
static const tkr_handle_type note_type = {"note", 1, on_destroy};
static const tkr_handle_type plain_type = {.name = "plain"};

struct note {
    tkr_id id;
};

static struct note new_note(char letter) {
    const struct note note = {tkr_handle_new(&note_type)};
    *(char *)tkr_handle_get_data(&note_type, note.id) = letter;
    return note;
}

START_TEST(callbacks_run_by_layer) {
    *(char *)tkr_extension_get_state(&high) = 'H';
    *(char *)tkr_extension_get_state(&low) = 'L';
    new_note('n');
    tkr_frame();
    ck_assert_int_eq(*(char *)tkr_extension_get_state(&high), 'H');
    ck_assert_ptr_null(tkr_get_glfw_window());
    reopen((tkr_config){0});
    tkr_frame();
    ck_assert_str_eq(events, "end-L end-H start-H start-L end-L end-H close-H close-L destroy-n ");
    ck_assert_int_eq(*(char *)tkr_extension_get_state(&high), 0);
}

static void paint_corner(void *state) {
    (void)state;
    paint(0, 0, 4, 0, 1, 0);
}

START_TEST(the_end_of_a_frame_is_in_the_screenshot) {
    static const tkr_extension overlay = {.frame_end = paint_corner};
    setenv("TUKOR_SCREENSHOT", "shot.png", 1);
    reopen((tkr_config){0});
    ck_assert_ptr_nonnull(tkr_extension_get_state(&overlay));
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    tkr_close();
    assert_png_pixel("shot.png", 1, 1, (struct pixel){0, 255, 0, 255});
}

static void misbehave(void *state) {
    (void)state;
    ck_assert(!tkr_frame());
    ck_assert_int_eq(tkr_close(), 1);
    *(char *)tkr_extension_get_state(&low) = 'L';
    tkr_quit();
}

START_TEST(a_callback_can_quit_but_not_close) {
    static const tkr_extension rude = {.layer = 9, .frame_start = misbehave};
    tkr_extension_get_state(&rude);
    ck_assert(tkr_frame());
    expect_error(TKR_CODE_WRONG_STATE, "tkr_frame");
    expect_error(TKR_CODE_WRONG_STATE, "tkr_close");
    ck_assert(!tkr_frame());
    ck_assert_str_eq(events, "start-L end-L ");
}

START_TEST(handles_behave_as_tukors_own) {
    const struct note note = new_note('a');
    ck_assert(tkr_ok(note));
    ck_assert_ptr_null(tkr_handle_get_data(&plain_type, note.id));
    expect_error(TKR_CODE_BAD_ARGUMENT, "plain", "another type");
    tkr_destroy(note);
    ck_assert_str_eq(events, "destroy-a ");
    ck_assert(!tkr_ok(note));
    ck_assert_ptr_null(tkr_handle_get_data(&note_type, note.id));
    expect_error(TKR_CODE_STALE_HANDLE, "note", "destroyed at");
    ck_assert_ptr_null(tkr_handle_get_data(&note_type, 0));
    expect_error(TKR_CODE_EMPTY_HANDLE);
    ck_assert_ptr_null(tkr_handle_get_data(&note_type, TKR_FAILED_ID));
    ck_assert_uint_eq(tkr_handle_new(NULL), TKR_FAILED_ID);
    expect_error(TKR_CODE_BAD_ARGUMENT);
}

START_TEST(handles_can_be_destroyed_while_they_are_walked) {
    new_note('a');
    tkr_handle_new(&plain_type);
    new_note('b');
    for (struct note note = {tkr_handle_next(&note_type, 0)}; note.id;
         note.id = tkr_handle_next(&note_type, note.id))
        tkr_destroy(note);
    ck_assert_str_eq(events, "destroy-a destroy-b ");
    ck_assert_uint_ne(tkr_handle_next(&plain_type, 0), 0);
}

START_TEST(running_out_of_memory_leaves_nothing_behind) {
    for (size_t attempt = 1; attempt <= 3; attempt++) {
        tkr__memory_probe.fail_at = tkr__memory_probe.attempts + attempt;
        ck_assert_uint_eq(tkr_handle_new(&note_type), TKR_FAILED_ID);
        expect_error(TKR_CODE_OUT_OF_MEMORY);
        if (attempt < 3) {
            tkr__memory_probe.fail_at = tkr__memory_probe.attempts + attempt;
            ck_assert_ptr_null(tkr_extension_get_state(&low));
            expect_error(TKR_CODE_OUT_OF_MEMORY);
        }
        reopen((tkr_config){0});
    }
    ck_assert_str_eq(events, "");
}

static void forget_events(void) {
    events[0] = '\0';
}

void add_extension_tests(Suite *suite) {
    TCase *tests = add_gl_case(suite, "extension");
    tcase_add_checked_fixture(tests, forget_events, NULL);
    tcase_add_test(tests, callbacks_run_by_layer);
    tcase_add_test(tests, the_end_of_a_frame_is_in_the_screenshot);
    tcase_add_test(tests, a_callback_can_quit_but_not_close);
    tcase_add_test(tests, handles_behave_as_tukors_own);
    tcase_add_test(tests, handles_can_be_destroyed_while_they_are_walked);
    tcase_add_test(tests, running_out_of_memory_leaves_nothing_behind);
}
