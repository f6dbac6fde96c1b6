// What makes a shader from elsewhere run unedited: older dialects, other names, derived values.
#ifndef TUKOR_GLSL_ADAPT_H
#define TUKOR_GLSL_ADAPT_H

#include "glsl/unit.h"

#include <tukor/explain.h>

// In the code, a use of a derived uniform becomes "tkrUnlessSet(uniform, formula)".
#define UNLESS_SET "tkrUnlessSet"

// ---- The steps, in order. Each is false after a message.

// Translates GLSL ES 1.00, completes Shadertoy and three.js shaders, and makes ints 32 bits wide.
bool tkr__adapt_dialects(struct shaders *shaders, const struct shader_request *request);

// Lets aliases reach into blocks, and gives attributes with common names their meanings.
bool tkr__imply_aliases(struct shaders *shaders, const struct shader_request *request);

// Makes the shaders work out the uniforms that follow from the object's and the camera's.
bool tkr__derive_uniforms(struct shaders *shaders, const struct shader_request *request);

// Makes them follow the pose of an animated object, or else notes their `pose_obstacle`.
bool tkr__follow_pose(struct shaders *shaders, const struct shader_request *request);

// ---- Names

// Whether common_names takes an array of mat4s with this name for the bones of a skin.
bool tkr__is_common_bones(const char *name);

// What tkr__adapt_dialects has made of a name in the unit. NULL if it has stayed as it was.
const char *tkr__translated_name(const struct unit *unit, const struct token *token);

// What a uniform is while nobody sets it. In `code`, $ and a letter stand for one of the uniforms
// that Tukor computes; derive.c lists them.
struct formula {
    const char *names; // separated by spaces
    const char *types; // that the uniform may be declared with
    const char *code;
    const char *row_code; // for shaders that multiply v * M; NULL if it is the same
};

// For a whole name after aliases, such as "gameObject.normalMatrix" or "u_Model". NULL if none.
const struct formula *tkr__find_formula(const struct shaders *shaders, const char *name,
                                        const struct glsl_type *type);

// Adds to `shaders->implied_aliases`, with copies of both names. False if memory ran out.
bool tkr__imply_alias(struct shaders *shaders, struct unit *unit, const char *name,
                      const char *target);

// As tkr__resolve_alias, with the implied aliases too.
void tkr__resolve_name(char resolved[UNIFORM_NAME_CAPACITY], const char *name,
                       const struct shaders *shaders, const struct shader_request *request);

#endif
