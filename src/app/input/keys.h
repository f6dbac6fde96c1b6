// What keys are called: in scripts, and on the user's keyboard.
#ifndef TUKOR_APP_INPUT_KEYS_H
#define TUKOR_APP_INPUT_KEYS_H

#include <stdbool.h>
#include <stdint.h>

// What follows TKR_KEY_ in the key's enumerator, or NULL if it has none.
const char *tkr__key_name(int key);

// Never NULL.
const char *tkr__key_label(int key);

// Notes the character that a key types on the user's layout. Returns whether that is news.
bool tkr__key_set_label(int key, uint32_t character);
void tkr__key_reset_labels(void);

#endif
