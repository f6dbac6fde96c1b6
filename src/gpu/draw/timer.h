// Measures how long the GPU spends on each frame's draws, without ever waiting for it.
#ifndef TUKOR_GPU_DRAW_TIMER_H
#define TUKOR_GPU_DRAW_TIMER_H

enum {
    GPU_DISJOINT = 0x8FBB // GL_GPU_DISJOINT_EXT, which the loader leaves out
};

// Put around a pass. They do nothing until tkr__timer_read has been called.
void tkr__timer_start(void);
void tkr__timer_stop(void);

// Milliseconds of the latest frame that is wholly measured, or -1.
double tkr__timer_read(void);

#endif
