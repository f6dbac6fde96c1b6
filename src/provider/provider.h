// What the public calls on any provider share, and offer to the folders above.
#ifndef TUKOR_PROVIDER_PROVIDER_H
#define TUKOR_PROVIDER_PROVIDER_H

#include "world/ref.h"

#include <tukor/uniform.h>

// What all setters come down to. False if the value was refused, or its name is unknown.
bool tkr__set(tkr_id provider, tkr_member member, const struct input *input);

// What a tkr_uniform stands for. Its name is interned, so most slots are found by their address.
struct named_member {
    struct resource resource;
    struct keyed keyed; // by name
    symbol name;
};

// The text behind a tkr_uniform. NULL, with a message, for a bad handle.
symbol tkr__uniform_name(tkr_id uniform);

// A member is named by text, or by a tkr_uniform. NULL after a message.
static inline const char *tkr__member_name(tkr_member member) {
    return member.name ? member.name : tkr__uniform_name(member.uniform);
}

// One member of one provider, which has gathered.
struct member_access {
    struct provider_ref ref;
    struct path path;
    struct element element;
};

// False after a message. An unknown name is no failure: it leaves `element.slot` NULL.
bool tkr__access(tkr_id provider, tkr_member member, struct member_access *access);

// Warns of the unknown name here and now, where there is no value to keep for later.
void tkr__access_report_unknown(const struct member_access *access);

// Destroys a handle of any type, at once. A bad one is reported.
void tkr__destroy(tkr_id id);

#endif
