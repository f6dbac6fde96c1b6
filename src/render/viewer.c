#include "render/viewer.h"

#include "scene/camera.h"

static bool answers_to_camera(const struct provider *provider) {
    ARRAY_EACH (const symbol, name, &provider->names)
        if (strcmp(*name, "camera") == 0)
            return true;
    return false;
}

static bool read_by_hand(const struct supplier *supplier, const char *member,
                         struct matrix *matrix) {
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
    if (read_by_hand(supplier, "viewProjMatrix", &matrix))
        take_z_row(viewer, &matrix, 1);
    else if (read_by_hand(supplier, "viewMatrix", &matrix))
        take_z_row(viewer, &matrix, -1);
    else if (supplier->provider->role->kind == TKR_PROVIDER_CAMERA)
        take_z_row(viewer, tkr__camera_matrix((struct camera *)supplier->provider, TKR_CAMERA_VIEW),
                   -1);
    else
        return false;
    return true;
}

struct viewer tkr__find_viewer(struct chain chain) {
    struct viewer viewer = {.away = {0, 0, 1}}; // with no camera, the world is clip space
    for (const struct supplier *supplier = chain.suppliers;
         supplier < chain.suppliers + chain.count; supplier++) {
        const struct provider *provider = supplier->provider;
        if (!answers_to_camera(provider) || !find_direction(supplier, &viewer))
            continue;
        viewer.id = supplier->id;
        viewer.allows_reordering = provider->role->kind == TKR_PROVIDER_CAMERA &&
                                   tkr__camera_allows_reordering((const struct camera *)provider);
        break;
    }
    return viewer;
}
