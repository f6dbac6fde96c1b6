// The rarer parts of pipeline state: blend factors, the stencil and wireframe.
#ifndef TUKOR_GPU_DRAW_PIPELINE_H
#define TUKOR_GPU_DRAW_PIPELINE_H

#include <tukor/pipeline.h>

// NULL if the pipeline state is valid; otherwise static text that says what is wrong.
const char *tkr__pipeline_fault(const tkr_pipeline *pipeline);

bool tkr__blendings_equal(const tkr_blending *a, const tkr_blending *b);
bool tkr__stencils_equal(const tkr_stencil *a, const tkr_stencil *b);

// Sets the factors, the operation and the constant. It does not switch blending on.
void tkr__blending_apply(const tkr_blending *blending);

// The stencil state and the polygon mode are raw GL's, except while a material asks for its own.
// These two are for when that changes.
void tkr__stencil_change(const tkr_stencil *from, const tkr_stencil *to);
void tkr__wireframe_change(bool is_on);

#endif
