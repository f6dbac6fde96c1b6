#include "render/viewer.h"

#include "base/message.h"
#include "world/camera.h"

#include <tukor/draw.h>
#include <tukor/lod.h>

#include <limits.h>

// ---- What cameras ask for

static const struct viewing usual_viewing = {.lowest_layer = INT_MIN, .highest_layer = INT_MAX};
static ARRAY(struct viewing) viewings; // of the few that ask for anything

static void forget_viewings(void) {
    ARRAY_FREE(&viewings);
}

static struct viewing *find_viewing(tkr_id camera) {
    ARRAY_EACH (struct viewing, viewing, &viewings)
        if (viewing->camera == camera)
            return viewing;
    return NULL;
}

// NULL after a message.
static struct viewing *viewing_to_change(tkr_camera camera) {
    if (!tkr__camera_resolve(camera))
        return NULL;
    AT_CLOSE(forget_viewings);
    for (size_t i = viewings.count; i-- > 0;)
        if (!tkr__peek(viewings.items[i].camera))
            ARRAY_REMOVE(&viewings, i);
    struct viewing fresh = usual_viewing;
    fresh.camera = camera.id;
    return find_viewing(camera.id) || ARRAY_PUSH(&viewings, fresh) ? find_viewing(camera.id) : NULL;
}

bool tkr_camera_set_layers_(tkr_site site, tkr_camera camera, int lowest, int highest) {
    struct viewing *viewing = ENTER(site) ? viewing_to_change(camera) : NULL;
    if (!viewing || !REQUIRE(lowest <= highest, "the lowest layer (%d) is above the highest (%d)",
                             lowest, highest))
        return false;
    viewing->lowest_layer = lowest;
    viewing->highest_layer = highest;
    return true;
}

void tkr_camera_set_detail_source_(tkr_site site, tkr_camera camera, tkr_camera source) {
    struct viewing *viewing = ENTER(site) ? viewing_to_change(camera) : NULL;
    if (viewing && (!source.id || tkr__camera_resolve(source)))
        viewing->detail_source = source.id;
}

// ---- Finding the camera of a draw

static bool answers_to_camera(const struct provider *provider) {
    ARRAY_EACH (const symbol, name, &provider->names)
        if (strcmp(*name, "camera") == 0)
            return true;
    return false;
}

bool tkr__read_by_hand(const struct supplier *supplier, const char *member, struct matrix *matrix) {
    if (!supplier->values)
        return false;
    const struct path path = tkr__path_parse(member);
    const struct slot *slot = tkr__layout_member(supplier->provider->layout, &path);
    const struct cell *cell = tkr__set_cell(supplier->values, slot, 0);
    if (!cell || cell->count != MOST_WORDS)
        return false;
    memcpy(matrix, cell->words, sizeof *matrix);
    return true;
}

static void take_z_row(struct viewer *viewer, const struct matrix *matrix, float sign) {
    for (int axis = 0; axis < 3; axis++)
        viewer->away[axis] = sign * matrix->columns[axis][2];
}

// A camera looks along its -z, and a projection turns that into +z.
static bool find_direction(const struct supplier *supplier, struct viewer *viewer) {
    struct matrix matrix;
    if (tkr__read_by_hand(supplier, "viewProjMatrix", &matrix))
        take_z_row(viewer, &matrix, 1);
    else if (tkr__read_by_hand(supplier, "viewMatrix", &matrix))
        take_z_row(viewer, &matrix, -1);
    else if (supplier->provider->role->kind == TKR_PROVIDER_CAMERA)
        take_z_row(viewer, tkr__camera_matrix((struct camera *)supplier->provider, TKR_CAMERA_VIEW),
                   -1);
    else
        return false;
    return true;
}

struct viewer tkr__find_viewer(struct chain chain) {
    // With no camera, the world is clip space.
    struct viewer viewer = {.viewing = usual_viewing, .away = {0, 0, 1}};
    for (const struct supplier *supplier = chain.suppliers;
         supplier < chain.suppliers + chain.count; supplier++) {
        const struct provider *provider = supplier->provider;
        if (!answers_to_camera(provider) || !find_direction(supplier, &viewer))
            continue;
        const struct viewing *viewing = find_viewing(supplier->id);
        viewer.id = supplier->id;
        viewer.supplier = *supplier;
        viewer.viewing = viewing ? *viewing : usual_viewing;
        viewer.allows_reordering = provider->role->kind == TKR_PROVIDER_CAMERA &&
                                   tkr__camera_allows_reordering((const struct camera *)provider);
        break;
    }
    return viewer;
}
