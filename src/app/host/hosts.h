// The hosts of a desktop system, and the contexts from which the headless one is made.
#ifndef TUKOR_APP_HOST_HOSTS_H
#define TUKOR_APP_HOST_HOSTS_H

#include "app/host.h"

extern const struct host tkr__window_host;
extern const struct host tkr__headless_host;

// These make a context current and return its loader, or NULL in silence. Closing is harmless
// when nothing is open.
tkr_gl_loader tkr__egl_open(const struct settings *settings);
void tkr__egl_close(void);
tkr_gl_loader tkr__hidden_window_open(const struct settings *settings);
void tkr__hidden_window_close(void);

#endif
