// Update callbacks and user data.
#include "base/array.h"
#include "base/message.h"
#include "components/run.h"
#include "world/object.h"
#include "world/pose.h"
#include "world/scene.h"

#include <tukor/scene.h>

// Of all scenes. It holds handles and is only appended to during an update, so a callback may
// spawn and destroy as it likes.
static ARRAY(tkr_id) updating;
static bool is_in_update;

static void free_list(void) {
    ARRAY_FREE(&updating);
}

static void drop_idle(void) {
    size_t count = 0;
    ARRAY_EACH (const tkr_id, id, &updating) {
        const uint32_t row = tkr__object_peek(*id);
        if (row != NO_ROW && tkr__object_details(row)->on_update)
            updating.items[count++] = *id;
        else if (row != NO_ROW)
            tkr__row_set(row, ROW_UPDATING, false);
    }
    updating.count = count;
}

void tkr_object_on_update_(tkr_site site, tkr_object object, tkr_update_callback callback) {
    const uint32_t row = ENTER(site) ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW)
        return;
    AT_CLOSE(free_list);
    if (callback && !tkr__row_has(row, ROW_UPDATING)) {
        if (!ARRAY_PUSH(&updating, object.id))
            return;
        tkr__row_set(row, ROW_UPDATING, true);
    }
    tkr__object_details(row)->on_update = callback;
}

static void update_one(tkr_id id, tkr_id scene) {
    const uint32_t row = tkr__object_peek(id);
    if (row == NO_ROW || tkr__object_scene(row)->provider.resource.id != scene)
        return;
    const struct object_details details = *tkr__object_details(row);
    if (details.on_update)
        details.on_update((tkr_object){id}, (float)tkr__state.time_step, details.user_data);
}

void tkr_scene_update_(tkr_site site, tkr_scene scene) {
    if (!ENTER(site) || !tkr__scene_resolve(scene) || !tkr__require_no_system())
        return;
    if (is_in_update) {
        tkr__error(
            TKR_CODE_WRONG_STATE,
            "tkr_scene_update was called from an update callback; call it from the frame loop");
        return;
    }
    // Clips come first, so that a callback or a system can pose a joint after them.
    if (tkr__pose_hooks)
        tkr__pose_hooks->advance(tkr__scene_resolve(scene), tkr__state.time_step);
    drop_idle();
    is_in_update = true;
    // The list shrinks only if a callback closes the library.
    for (size_t i = 0, count = updating.count; i < count && i < updating.count; i++)
        update_one(updating.items[i], scene.id);
    tkr__systems_update(scene.id);
    is_in_update = false;
}

void tkr_object_set_user_data_(tkr_site site, tkr_object object, void *user_data) {
    const uint32_t row = ENTER(site) ? tkr__object_resolve(object.id) : NO_ROW;
    if (row != NO_ROW)
        tkr__object_details(row)->user_data = user_data;
}

void *tkr_object_get_user_data_(tkr_site site, tkr_object object) {
    const uint32_t row = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    return row == NO_ROW ? NULL : tkr__object_details(row)->user_data;
}
