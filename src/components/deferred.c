// Changes that wait for the end of a system, tkr_destroy among them.
#include "components/deferred.h"

#include "base/call.h"
#include "components/run.h"
#include "components/store.h"
#include "components/threads.h"
#include "provider/provider.h"

struct command_list {
    ARRAY(struct deferred_command) commands;
    ARRAY(unsigned char) values; // of the added components, one after another
};

static ARRAY(struct command_list) lists; // by thread

static void free_lists(void) {
    ARRAY_EACH (struct command_list, list, &lists) {
        ARRAY_FREE(&list->commands);
        ARRAY_FREE(&list->values);
    }
    ARRAY_FREE(&lists);
}

bool tkr__deferred_prepare(size_t thread_count) {
    AT_CLOSE(free_lists);
    while (lists.count < thread_count)
        if (!ARRAY_PUSH(&lists, (struct command_list){0}))
            return false;
    return true;
}

bool tkr__defer(struct deferred_command command, const void *value) {
    ASSERT(tkr__thread_number() < lists.count);
    struct command_list *list = &lists.items[tkr__thread_number()];
    const size_t size = value ? command.type->size : 0;
    tkr__lock_call(command.site, command.function);
    const bool is_listed = ARRAY_RESERVE(&list->values, list->values.count + size) &&
                           ARRAY_PUSH(&list->commands, command);
    tkr__unlock_call();
    if (is_listed && size > 0) {
        memcpy(list->values.items + list->values.count, value, size);
        list->values.count += size;
    }
    return is_listed;
}

// True if a running system makes this tkr_destroy wait, or it has been reported as a mistake.
static bool defer_destroy(tkr_site site, tkr_id handle) {
    if (!tkr__running_system || tkr__call.in_callback)
        return false;
    const enum kind kind = tkr__id_kind(handle);
    if (kind == KIND_OBJECT && !tkr_ok_(handle)) {
        tkr__lock_call(site, "tkr_destroy");
        tkr__report_bad_object(handle);
        tkr__unlock_call();
        return true;
    }
    const bool must_wait = kind == KIND_OBJECT || kind == KIND_SCENE || tkr__system_peek(handle);
    if (!must_wait || !tkr_ok_(handle))
        return false;
    tkr__defer((struct deferred_command){COMMAND_DESTROY, site, "tkr_destroy", handle}, NULL);
    return true;
}

void tkr_destroy_(tkr_site site, tkr_id handle) {
    // An override is only a view of its material.
    const bool is_nothing =
        handle == 0 || handle == FAILED_ID || tkr__id_kind(handle) == KIND_OVERRIDE;
    if (!is_nothing && !defer_destroy(site, handle) && ENTER(site))
        tkr__destroy(handle);
}

static void apply(const struct deferred_command *command, const void *value) {
    if (!tkr_ok_(command->target) || !tkr__enter(command->site, command->function, false))
        return;
    const uint32_t row = tkr__id_index(command->target);
    if (command->kind == COMMAND_DESTROY) {
        tkr__destroy(command->target);
        return;
    }
    tkr__store_catch_up();
    struct component_type *type =
        tkr__component_type(command->site, command->function, command->type);
    if (type && command->kind == COMMAND_ADD)
        tkr__component_add(row, type, value);
    else if (type)
        tkr__component_remove(row, type);
}

void tkr__deferred_apply(void) {
    ARRAY_EACH (struct command_list, list, &lists) {
        const unsigned char *value = list->values.items;
        ARRAY_EACH (const struct deferred_command, command, &list->commands) {
            apply(command, value);
            if (command->kind == COMMAND_ADD)
                value += command->type->size;
        }
        list->commands.count = 0;
        list->values.count = 0;
    }
}
