// How a change to a material or a geometry finds the group of objects that it concerns, so that a
// frame need not look at the groups that did not change.
//
// A thing knows its dependent for as long as it has only one, which is the case that must be cheap:
// there may be thousands of those. A change to a thing that several depend on is only stamped
// globally, and whoever cares then has to look for it.
//
// Dependents are in a list with the latest change first. Any number of readers can each go down it
// as far as their own last visit.
#ifndef TUKOR_BASE_DEPENDENT_H
#define TUKOR_BASE_DEPENDENT_H

#include "base/resource.h"
#include "base/stamp.h"

struct dependent {
    struct resource resource;
    stamp touched_at;       // the latest change of any kind
    stamp edited_at;        // when a value of something that it depends on last changed
    stamp restructured_at;  // when such a thing last got other children, or another shape
    struct dependent *head; // of its list; NULL once that has gone
    struct dependent *prev, *next;
    bool is_gone; // it is kept only by those who have yet to hear of that
};

// Who depends on one thing. Zeroed, nobody does.
struct dependents {
    struct dependent *sole; // holds a reference
    bool are_several;       // or ever were
};

// When something that has several dependents last changed in each of those two ways.
extern stamp tkr__shared_edited_at;
extern stamp tkr__shared_restructured_at;

// The head is an empty dependent that is never touched, so a reader stops there.
void tkr__dependent_list_init(struct dependent *head);
void tkr__dependent_list_clear(struct dependent *head);

void tkr__dependent_join(struct dependent *dependent, struct dependent *head);
void tkr__dependent_leave(struct dependent *dependent);

static inline void tkr__dependent_touch(struct dependent *dependent) {
    struct dependent *head = dependent->head;
    if (dependent->touched_at == tkr__now() || !head)
        return;
    dependent->touched_at = tkr__now();
    dependent->prev->next = dependent->next;
    dependent->next->prev = dependent->prev;
    dependent->prev = head;
    dependent->next = head->next;
    head->next->prev = dependent;
    head->next = dependent;
}

// Visits those that were touched after `since`, the latest first. A visit may release any. One that
// a visit touches may be missed.
void tkr__dependents_visit(struct dependent *head, stamp since,
                           void (*visit)(struct dependent *dependent, void *context),
                           void *context);

void tkr__dependents_add(struct dependents *dependents, struct dependent *dependent);
void tkr__dependents_forget_gone(struct dependents *dependents);
void tkr__dependents_free(const struct dependents *dependents);

static inline void tkr__dependents_note_edit(const struct dependents *dependents) {
    if (dependents->are_several) {
        tkr__shared_edited_at = tkr__now();
    } else if (dependents->sole) {
        dependents->sole->edited_at = tkr__now();
        tkr__dependent_touch(dependents->sole);
    }
}

void tkr__dependents_note_restructuring(const struct dependents *dependents);

// When what it depends on may last have been put together differently.
static inline stamp tkr__dependent_restructured_at(const struct dependent *dependent) {
    const stamp own = dependent->restructured_at;
    return own > tkr__shared_restructured_at ? own : tkr__shared_restructured_at;
}

#endif
