// Deciding which groups to pool. See world/pool.h.
#ifndef TUKOR_RENDER_POOLING_H
#define TUKOR_RENDER_POOLING_H

#include "render/draw_list.h"

// Pools the list's new groups where that pays. Their sets are then out of date.
void tkr__pool_new_groups(struct draw_list *list);

// Tells the batch of a pool's group, and its bucket, what its objects differ in.
void tkr__batch_follow_pool(struct batch *batch);

#endif
