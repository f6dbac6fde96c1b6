// Feeds the page's statistics and uniform controls, through the public API alone.
#ifndef TUKOR_APP_WEB_PANEL_H
#define TUKOR_APP_WEB_PANEL_H

// From now until tkr_close. Starting again does nothing.
void tkr__panel_start(void);

#endif
