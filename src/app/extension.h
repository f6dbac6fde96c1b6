// Runs the callbacks of <tukor/extension.h>.
#ifndef TUKOR_APP_EXTENSION_H
#define TUKOR_APP_EXTENSION_H

#include <stdbool.h>

void tkr__extensions_start_frame(void);
void tkr__extensions_end_frame(void);
void tkr__extensions_close(void);

// Frees their states; for when every handle has gone.
void tkr__extensions_free(void);

// Whether one of the callbacks has control.
bool tkr__extension_is_running(void);

#endif
