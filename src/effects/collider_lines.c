// Drawing colliders as debug lines.
#include "effects/common.h"

// False if memory ran out.
static bool add_outline(tkr_site site, const char *call, tkr_object object, vec3s color) {
    const size_t failures = failed_allocations();
    const size_t count = tkr_object_get_collider_outline(object, NULL, 0);
    resume_call(site, call);
    vec3s *points = count > 0 ? tkr__allocate(count, sizeof *points) : NULL;
    if (points)
        tkr_object_get_collider_outline(object, points, count);
    for (size_t i = 0; points && i < count && failed_allocations() == failures; i += 2)
        tkr_lines_add(points[i], points[i + 1], color);
    tkr__free(points);
    return failed_allocations() == failures;
}

void tkr_lines_add_collider_(tkr_site site, tkr_object object, vec3s color) {
    add_outline(site, "tkr_lines_add_collider", object, color);
}

void tkr_lines_add_colliders_(tkr_site site, tkr_scene scene) {
    static const char call[] = "tkr_lines_add_colliders";
    const vec3s green = {{0.2F, 1, 0.2F}};
    const vec3s yellow = {{1, 1, 0.2F}};
    const size_t count = tkr_scene_get_objects(scene, NULL, 0);
    resume_call(site, call);
    tkr_object *objects = count > 0 ? tkr__allocate(count, sizeof *objects) : NULL;
    if (!objects)
        return;
    tkr_scene_get_objects(scene, objects, count);
    for (size_t i = 0; i < count; i++)
        if (!add_outline(site, call, objects[i],
                         tkr_object_get_collider(objects[i]).is_trigger ? yellow : green))
            break;
    tkr__free(objects);
}
