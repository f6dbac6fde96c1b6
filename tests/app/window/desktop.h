// Plays the user and the window manager on the test's own X server.
#ifndef TUKOR_TESTS_APP_WINDOW_DESKTOP_H
#define TUKOR_TESTS_APP_WINDOW_DESKTOP_H

#include "app/cases.h"

void add_attached_tests(Suite *suite);
void add_recording_tests(Suite *suite);

// From now on the calls here mean the window that another program shows. False if there is none.
bool watch_other_program(void);

// Runs xdotool to its end. The word WINDOW stands for Tukor's window.
void xdotool(const char *words);

// Repeats `step` until something holds, since the X server answers in its own time.
#define REPEAT_UNTIL(step, condition)                      \
    for (int tries = 0; !(condition); tries++) {           \
        ck_assert_msg(tries < 10000, "never " #condition); \
        pause_milliseconds(tries > 0 ? 5 : 0);             \
        step;                                              \
    }
#define FRAMES_UNTIL(condition) REPEAT_UNTIL(ck_assert(tkr_frame()), condition)
#define WAIT_UNTIL(condition) REPEAT_UNTIL((void)0, condition)
void pause_milliseconds(long count);

void set_desktop_dpi(int dpi);
void set_minimised(bool minimised);
void click_close_button(void);
bool window_title_is(const char *title);

// As 0xRRGGBB, from the X server rather than from GL.
unsigned long shown_color(int x, int y);

#endif
