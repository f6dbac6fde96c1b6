// A member as the public setters and getters name it: by text, or by a tkr_uniform.
#ifndef TUKOR_PROVIDER_MEMBER_H
#define TUKOR_PROVIDER_MEMBER_H

#include "world/holder.h"

#include <tukor/uniform.h>

// False, with a message, for NULL or a bad handle.
bool tkr__path_of_member(tkr_member member, struct path *path);

// NULL, in silence, for a bad handle.
symbol tkr__uniform_name(tkr_id uniform);

// One member of one provider, which has gathered.
struct access {
    struct holder holder;
    struct path path;
    struct place place;
};

// False after a message. An unknown name is no failure: it leaves `place.slot` NULL.
bool tkr__access(tkr_id provider, tkr_member member, struct access *access);

// Warns of the unknown name here and now, where there is no value to keep for later.
void tkr__access_report_unknown(const struct access *access);

// What all setters come down to.
bool tkr__set(tkr_id provider, tkr_member member, const struct input *input);

#endif
