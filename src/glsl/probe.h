// Shaders with code added that shows what happens inside them: a watch, and the probe.
//
// A watch is part of a program, and replaces its colour. The probe is a copy of the shaders,
// whose uniform `tukor_mode` chooses a question that their output answers.
#ifndef TUKOR_GLSL_PROBE_H
#define TUKOR_GLSL_PROBE_H

#include "glsl/shaders.h"

#include <tukor/explain.h>

enum probe_mode {
    PROBE_VERTICES,   // each vertex, as a point, marks the pixel whose index is its `enum outcode`
    PROBE_COVERAGE,   // white; the user's fragment shader does not run
    PROBE_FLAGS,      // red if the colour has a NaN, green if its alpha is above 0, and always blue
    PROBE_IDENTITY,   // tukor_mark.rgb, unless the alpha is below tukor_mark.a
    PROBE_WATCH_TYPE, // red is the watched value's count, and green its tkr_scalar
    PROBE_WATCH_BITS, // plus 0 to 3: the bytes of that scalar, the lowest in red
};

// Where gl_Position is, if it is not in the view.
enum outcode {
    OUT_LEFT = 1,
    OUT_RIGHT = 2,
    OUT_BELOW = 4,
    OUT_ABOVE = 8,
    OUT_NEAR = 16,
    OUT_FAR = 32,
    OUT_BEHIND = 64,
    OUT_NAN = 128,
};

enum {
    OUTCODE_SIDE = 16 // of the target for PROBE_VERTICES, which has a pixel for each outcode
};

// Adds a watch, whose strings outlast the shaders, to the fragment stage. False after a message.
bool tkr__shaders_add_watch(struct shaders *shaders, const tkr_watch *watch);

// The probe's text for the fragment stage, or, for PROBE_VERTICES alone, for the last vertex stage.
// NULL if memory ran out.
char *tkr__shaders_probe_text(const struct shaders *shaders, enum stage stage);

// ---- Private to this folder

struct token;

// Where a watch's call goes: in front of `token`.
struct watch_site {
    const struct token *token;
    bool is_body; // the statement there is the body of an if or a loop, with no braces around it
};

// False after a message.
bool tkr__find_watch_site(const struct unit *unit, const tkr_watch *watch, struct watch_site *site);

#endif
