// Where hosts send their events. They gather here, unseen, until the next frame starts.
#ifndef TUKOR_APP_INPUT_H
#define TUKOR_APP_INPUT_H

#include <stdbool.h>

// Keys and buttons out of range are ignored.
void tkr__input_key(int key, bool down);
void tkr__input_button(int button, bool down);
void tkr__input_cursor(float x, float y);
void tkr__input_wheel(float x, float y);

// The next place of the cursor is a jump, not a motion.
void tkr__input_forget_cursor(void);
void tkr__input_release_all(void);

void tkr__input_start_frame(void);
void tkr__input_share_cursor(void); // with shaders, once extensions have made their claims
void tkr__input_reset(void);

#endif
