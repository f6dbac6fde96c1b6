// Deciding when to sort a group, and by what.
#include "spatial/arrange.h"

#include "base/call.h"
#include "base/sort.h"
#include "math/box.h"
#include "spatial/index.h"
#include "spatial/split.h"
#include "world/transform.h"

enum {
    CALM_FRAMES = 16,   // before a group that has moved is sorted by position
    MOVING_FRAMES = 2,  // before one in which all move is sorted by row
    TRIES_PER_SORT = 4, // a sort costs about as much as a query's trying each object so often
};

// The spans may get this much wider before it is worth sorting again.
static const float tolerated_growth = 1.5F;

static ARRAY(struct sort_item) ranking;

static void free_ranking(void) {
    ARRAY_FREE(&ranking);
}

// Ahead of any sort, so that a steady frame allocates nothing. NULL if there is nothing to arrange.
static struct arrangement *prepare(struct group *group) {
    if (group->count < FEWEST_ARRANGED)
        return NULL;
    AT_CLOSE(free_ranking);
    struct group_index *index = tkr__index_of(group);
    return index && ARRAY_RESERVE(&ranking, 2 * group->count) ? &index->arrangement : NULL;
}

// ---- Sorting

static vec3s origin_of(const struct group *group, uint32_t place) {
    struct matrix storage;
    return tkr__matrix_column(tkr__model_matrix(group, place, &storage), 3);
}

// How far apart the objects of a span are, summed over the spans.
static float measure_spread(struct group *group) {
    const struct group_index *index = tkr__index_update(group);
    float spread = 0;
    for (size_t span = 0; index && span < index->span_count; span++) {
        const struct extent *extent = &index->nodes.items[span];
        for (int axis = 0; axis < 3; axis++)
            spread += extent->highest[axis] - extent->lowest[axis];
    }
    return spread;
}

static void sort_by_position(struct group *group, struct arrangement *arrangement, bool splits) {
    tkr_box box = EMPTY_BOX;
    for (uint32_t place = 0; place < group->count; place++) {
        const vec3s origin = origin_of(group, place);
        tkr__box_include_point(&box, origin);
    }
    const struct morton_grid grid = tkr__morton_grid(&box);
    for (uint32_t place = 0; place < group->count; place++)
        ranking.items[place] =
            (struct sort_item){tkr__morton_key(&grid, origin_of(group, place)), place};
    // Matrices that were set by hand do not lie in one array.
    if (splits && !group->sets_computed)
        tkr__order_by_splitting(
            ranking.items, group->count,
            (struct point_array){group->matrices->columns[3], sizeof *group->matrices}, SPAN_SIZE);
    tkr__group_sort(group, ranking.items);
    arrangement->is_by_position = true;
    arrangement->is_split = splits;
    arrangement->sorted_spread = measure_spread(group);
}

static void sort_by_row(struct group *group, struct arrangement *arrangement) {
    for (uint32_t place = 0; place < group->count; place++)
        ranking.items[place] = (struct sort_item){group->rows[place], place};
    tkr__group_sort(group, ranking.items);
    arrangement->is_by_position = false;
}

static void sort_if_loose(struct group *group, struct arrangement *arrangement, bool splits) {
    const bool was_sorted = arrangement->is_by_position && (arrangement->is_split || !splits);
    if (was_sorted && group->changed_at <= arrangement->checked_at)
        return;
    if (!was_sorted || measure_spread(group) > tolerated_growth * arrangement->sorted_spread)
        sort_by_position(group, arrangement, splits);
    arrangement->checked_at = tkr__tick();
}

// ---- Deciding

static bool has_mostly_changed(const struct group *group, stamp since) {
    const size_t span_count = tkr__span_count(group->count);
    size_t changed = 0;
    for (size_t span = 0; group->changed_at > since && span < span_count; span++)
        changed += group->span_changed_at[span] > since;
    return changed * 8 > span_count * 7;
}

// Most groups stand still, so a new one is assumed to.
void tkr__arrange_for_draw(struct group *group) {
    struct arrangement *arrangement = prepare(group);
    if (!arrangement || (arrangement->judged_at && arrangement->judged_frame == tkr__state.frame))
        return;
    const bool is_new = arrangement->judged_at == 0;
    const bool is_moving = !is_new && has_mostly_changed(group, arrangement->judged_at);
    arrangement->moving_frames = is_moving ? arrangement->moving_frames + 1 : 0;
    arrangement->calm_frames = is_moving ? 0 : arrangement->calm_frames + 1;
    arrangement->frames_to_hold -= arrangement->frames_to_hold > 0;
    if (is_new || arrangement->calm_frames == CALM_FRAMES) {
        sort_if_loose(group, arrangement, false);
        arrangement->calm_frames = 0;
    } else if (arrangement->moving_frames >= MOVING_FRAMES && arrangement->is_by_position &&
               arrangement->frames_to_hold == 0) {
        sort_by_row(group, arrangement);
    }
    arrangement->judged_frame = tkr__state.frame;
    arrangement->judged_at = tkr__tick();
}

void tkr__arrange_for_query(struct group *group) {
    struct arrangement *arrangement = tkr__call.in_callback ? NULL : prepare(group);
    if (!arrangement)
        return;
    arrangement->frames_to_hold = CALM_FRAMES;
    if (arrangement->objects_tried < TRIES_PER_SORT * group->count)
        return;
    arrangement->objects_tried = 0;
    sort_if_loose(group, arrangement, true);
}
