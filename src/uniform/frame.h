// The members of `scene` that describe the frame: its time, its size and the cursor.
#ifndef TUKOR_UNIFORM_FRAME_H
#define TUKOR_UNIFORM_FRAME_H

#include "uniform/layout.h"

enum {
    FRAME_MEMBER_COUNT = 8
};

extern const struct computed_member tkr__frame_members[FRAME_MEMBER_COUNT];

// The `compute` of a class. It gives the same for every provider.
void tkr__compute_frame_member(const struct provider_ref *ref, size_t member, float value[16]);

#endif
