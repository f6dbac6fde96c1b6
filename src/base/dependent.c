// The list of dependents, and who is whose.
#include "base/dependent.h"

stamp tkr__shared_edited_at;
stamp tkr__shared_restructured_at;

void tkr__dependent_list_init(struct dependent *head) {
    head->prev = head->next = head;
    head->resource.references = 1; // for good, so that a visit can hold it like the others
}

void tkr__dependent_list_clear(struct dependent *head) {
    while (head->next != head)
        tkr__dependent_leave(head->next);
}

void tkr__dependent_join(struct dependent *dependent, struct dependent *head) {
    dependent->head = head;
    dependent->prev = dependent->next = dependent;
    dependent->restructured_at = tkr__now();
    tkr__dependent_touch(dependent);
}

void tkr__dependent_leave(struct dependent *dependent) {
    if (!dependent->head)
        return;
    dependent->prev->next = dependent->next;
    dependent->next->prev = dependent->prev;
    dependent->head = NULL;
}

void tkr__dependents_visit(struct dependent *head, stamp since,
                           void (*visit)(struct dependent *dependent, void *context),
                           void *context) {
    struct dependent *each = head->next;
    tkr__retain(&each->resource);
    while (each->touched_at > since) {
        struct dependent *next = each->next;
        tkr__retain(&next->resource);
        visit(each, context);
        tkr__release(&each->resource);
        each = next;
    }
    tkr__release(&each->resource);
}

void tkr__dependents_add(struct dependents *dependents, struct dependent *dependent) {
    struct dependent *earlier = dependents->sole;
    if (dependents->are_several || earlier == dependent)
        return;
    dependents->are_several = earlier && !earlier->is_gone;
    dependents->sole = dependents->are_several ? NULL : dependent;
    if (dependents->sole)
        tkr__retain(&dependent->resource);
    tkr__release((struct resource *)earlier);
}

void tkr__dependents_forget_gone(struct dependents *dependents) {
    if (dependents->sole && dependents->sole->is_gone) {
        tkr__release(&dependents->sole->resource);
        dependents->sole = NULL;
    }
}

void tkr__dependents_free(const struct dependents *dependents) {
    tkr__release((struct resource *)dependents->sole);
}

void tkr__dependents_note_restructuring(const struct dependents *dependents) {
    if (dependents->are_several) {
        tkr__shared_restructured_at = tkr__now();
    } else if (dependents->sole) {
        dependents->sole->restructured_at = tkr__now();
        tkr__dependent_touch(dependents->sole);
    }
}
