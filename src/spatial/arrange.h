// The order of a large group's objects. Order by position makes the spatial index tight. Order by
// row is faster when all objects move, since their transforms are then read in order. The group
// gets the order that suits its recent use.
#ifndef TUKOR_SPATIAL_ARRANGE_H
#define TUKOR_SPATIAL_ARRANGE_H

#include "world/group.h"

enum {
    FEWEST_ARRANGED = 2 * SPAN_SIZE + 1 // a smaller group is left as it is
};

struct arrangement {
    bool is_by_position;
    bool is_split;           // that order is the tighter one of split.h, which queries ask for
    float sorted_spread;     // of the spans, just after they were put in that order
    stamp checked_at;        // when the spread was last found small enough
    stamp judged_at;         // when a draw last saw it; 0 for never
    uint64_t judged_frame;   // and in which frame
    unsigned calm_frames;    // in a row
    unsigned moving_frames;  // in a row
    unsigned frames_to_hold; // in order by position, for the sake of queries
    size_t objects_tried;    // by queries, since the order was last considered for them
};

// These may give the objects new places, so nobody may be holding on to one.
void tkr__arrange_for_draw(struct group *group);
void tkr__arrange_for_query(struct group *group);

#endif
