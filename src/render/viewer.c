// Finding the camera among the providers of a draw.
#include "render/viewer.h"

static bool answers_to_camera(const struct provider *provider) {
    ARRAY_EACH (const symbol, name, &provider->names)
        if (strcmp(*name, "camera") == 0)
            return true;
    return false;
}

bool tkr__read_by_hand(const struct provider_ref *ref, const char *member, struct matrix *matrix) {
    if (!*ref->values)
        return false;
    const struct path path = tkr__path_parse(member);
    const struct slot *slot = tkr__layout_member(ref->provider->layout, &path);
    const struct cell *cell = tkr__cell_if_set(*ref->values, slot, 0);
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
static bool find_direction(const struct provider_ref *ref, struct viewer *viewer) {
    struct matrix matrix;
    if (tkr__read_by_hand(ref, "viewProjMatrix", &matrix))
        take_z_row(viewer, &matrix, 1);
    else if (tkr__read_by_hand(ref, "viewMatrix", &matrix))
        take_z_row(viewer, &matrix, -1);
    else if (ref->provider->class->kind == TKR_PROVIDER_CAMERA)
        take_z_row(viewer, tkr__camera_matrix((struct camera *)ref->provider, TKR_CAMERA_VIEW), -1);
    else
        return false;
    return true;
}

struct viewer tkr__find_viewer(struct chain chain) {
    // With no camera, the world is clip space.
    struct viewer viewer = {.away = {0, 0, 1}};
    for (size_t i = 0; i < chain.count; i++) {
        const struct provider_ref *ref = &chain.refs[i];
        const struct provider *provider = ref->provider;
        if (!answers_to_camera(provider) || !find_direction(ref, &viewer))
            continue;
        viewer.ref = *ref;
        if (provider->class->kind == TKR_PROVIDER_CAMERA)
            viewer.camera = (struct camera *)ref->provider;
        break;
    }
    return viewer;
}
