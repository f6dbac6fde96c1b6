// Trigger events. A round of polls lists what is inside the triggers now, and hands out how that
// differs from the list of the round before. So it does not matter why something has left.
#include "spatial/collision/triggers.h"

#include "base/message.h"
#include "spatial/collision/contacts.h"
#include "spatial/collision/search.h"
#include "world/object.h"

#include <stdlib.h>

// ---- Lists of pairs

static int compare_serials(tkr_id a, tkr_id b) {
    return (tkr__id_serial(a) > tkr__id_serial(b)) - (tkr__id_serial(a) < tkr__id_serial(b));
}

// By age, so that events come in the same order in every run.
static int compare_pairs(const void *first, const void *second) {
    const struct trigger_pair *a = first;
    const struct trigger_pair *b = second;
    const int order = compare_serials(a->trigger, b->trigger);
    return order ? order : compare_serials(a->object, b->object);
}

static bool both_exist(const struct trigger_pair *pair) {
    return tkr__object_peek(pair->trigger) != NO_ROW && tkr__object_peek(pair->object) != NO_ROW;
}

// Sorts the list, and drops repeated pairs and those with a destroyed object.
static void tidy_pairs(trigger_pair_list *list) {
    if (list->count > 1)
        qsort(list->items, list->count, sizeof *list->items, compare_pairs);
    size_t count = 0;
    ARRAY_EACH (const struct trigger_pair, pair, list)
        if (both_exist(pair) && (count == 0 || compare_pairs(pair, &list->items[count - 1]) != 0))
            list->items[count++] = *pair;
    list->count = count;
}

static bool has_pair(const trigger_pair_list *list, const struct trigger_pair *pair) {
    return list->count > 0 && bsearch(pair, list->items, list->count, sizeof *pair, compare_pairs);
}

// ---- Triggers that a move crosses

struct crossing_search {
    struct collider_search search;
    struct sweep sweep;
};

// Tidying before it grows keeps the list short in a program that never polls.
static void note_crossed(trigger_pair_list *crossed, struct trigger_pair pair) {
    if (crossed->count == crossed->capacity) {
        tidy_pairs(crossed);
        if (!ARRAY_RESERVE(crossed, 2 * crossed->count + 1))
            return;
    }
    crossed->items[crossed->count++] = pair;
}

static void try_crossing(struct collider_search *search, const struct collider *other,
                         const struct convex *shape) {
    const struct sweep *sweep = &((struct crossing_search *)search)->sweep;
    const struct collider *self = search->filter.self;
    struct separation found;
    const double time = tkr__sweep_time(sweep, shape, &found);
    if (time == 0 || time == INFINITY)
        return;
    if (other->desc.is_trigger)
        note_crossed(&self->set->triggers.crossed,
                     (struct trigger_pair){other->object, self->object});
    if (self->desc.is_trigger)
        note_crossed(&self->set->triggers.crossed,
                     (struct trigger_pair){self->object, other->object});
}

void tkr__triggers_note_move(const struct collider *collider, const struct convex *start,
                             double3 offset) {
    if (collider->set->trigger_count == 0)
        return;
    const double tolerance = 1e-7 * double3_length(offset);
    struct crossing_search self = {
        {.filter = {collider, collider->object, .wants_solids = collider->desc.is_trigger,
                    .wants_triggers = true},
         .visit = try_crossing},
        {start, offset, .limit = 1, .tolerance = tolerance},
    };
    tkr__search_along(&self.search, &self.sweep);
    tkr__search_set(&self.search, collider->set);
}

// ---- Rounds of polls

struct pair_listing {
    trigger_pair_list *list;
    bool has_failed;
};

static void list_pair(const tkr_contact *contact, void *context) {
    struct pair_listing *listing = context;
    listing->has_failed |=
        !ARRAY_PUSH(listing->list, (struct trigger_pair){contact->object.id, contact->other.id});
}

// If memory runs out, it is false, and the next round finds the same changes.
static bool start_round(struct collider_set *set) {
    struct trigger_state *state = &set->triggers;
    trigger_pair_list *now = &state->earlier;
    struct pair_listing listing = {now};
    now->count = 0;
    for (size_t i = 0; set->trigger_count > 0 && i < set->tree.leaf_count; i++) {
        const struct tree_leaf *leaf = tkr__tree_leaf(&set->tree, i);
        if (leaf->number && tkr__collider_of_leaf(leaf)->desc.is_trigger)
            tkr__visit_contacts(tkr__collider_of_leaf(leaf), list_pair, &listing);
    }
    ARRAY_EACH (const struct trigger_pair, pair, &state->crossed)
        listing.has_failed |= !ARRAY_PUSH(now, *pair);
    if (listing.has_failed)
        return false;
    tidy_pairs(now);
    state->crossed.count = 0;
    *state = (struct trigger_state){.inside = *now, state->inside, state->crossed};
    return true;
}

static bool next_leaving(struct trigger_state *state, tkr_trigger_event *event) {
    while (state->next_left < state->earlier.count) {
        const struct trigger_pair pair = state->earlier.items[state->next_left++];
        if (!has_pair(&state->inside, &pair)) {
            *event = (tkr_trigger_event){{pair.trigger}, {pair.object}, false};
            return true;
        }
    }
    return false;
}

// A new pair is dropped if the user destroyed one of its objects earlier in the round.
static bool next_entering(struct trigger_state *state, tkr_trigger_event *event) {
    while (state->next_entered < state->inside.count) {
        const struct trigger_pair pair = state->inside.items[state->next_entered++];
        const bool is_new = !has_pair(&state->earlier, &pair);
        if (is_new && !both_exist(&pair))
            continue;
        state->inside.items[state->kept_count++] = pair;
        if (is_new) {
            *event = (tkr_trigger_event){{pair.trigger}, {pair.object}, true};
            return true;
        }
    }
    state->inside.count = state->kept_count;
    return false;
}

bool tkr_scene_poll_trigger_(tkr_site site, tkr_scene scene, tkr_trigger_event *event) {
    const struct scene *self = ENTER(site) ? tkr__scene_resolve(scene) : NULL;
    struct collider_set *set =
        self && REQUIRE(event, "event is NULL") ? tkr__colliders_of(self) : NULL;
    if (!set || (!set->triggers.is_in_round && !start_round(set)))
        return false;
    struct trigger_state *state = &set->triggers;
    state->is_in_round = next_leaving(state, event) || next_entering(state, event);
    return state->is_in_round;
}
