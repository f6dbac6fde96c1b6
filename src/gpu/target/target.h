// What drawing and the frame loop need of render targets.
#ifndef TUKOR_GPU_TARGET_H
#define TUKOR_GPU_TARGET_H

#include <tukor/handle.h>

// If a target or a viewport is begun, binds it again, since raw GL may have bound another.
// Otherwise leaves the framebuffer and the viewport alone. Gives the viewport's size, at least 1x1.
void tkr__target_begin_draw(int *width, int *height);

// Ends whatever was left begun, and resizes the targets that follow the screen.
void tkr__target_begin_frame(void);

// Whether draws go to a target of ours that has neither colour nor stencil.
bool tkr__destination_is_depth_only(void);

// The provider that the target was begun with, or 0. It may be stale.
tkr_id tkr__destination_extra(void);

#endif
