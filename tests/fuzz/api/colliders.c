// Calls on colliders.
#include "arguments.h"

#define LAYER_BITS OR_ZERO((uint32_t)below(8))

#define COLLIDER_DESC                                                                    \
    DESC(tkr_collider_desc, ENUM(TKR_COLLIDER_MESH), DIRECTION, OR_ZERO(FRACTION),       \
         number_between(2, 4), one_in(2) ? GLMS_VEC3_ZERO : RGB, DIRECTION,              \
         OR_EMPTY(tkr_geometry, GEOMETRY), integer_between(0, 2), LAYER_BITS, one_in(4), \
         one_in(4))

#define CAST_OPTIONS \
    DESC(tkr_cast_options, OR_EMPTY(tkr_object, OBJECT), OR_ZERO(POSITIVE), LAYER_BITS, FLAG)

#define WALK_OPTIONS DESC(tkr_walk_options, DIRECTION, OR_ZERO(FRACTION), OR_ZERO(FRACTION))

// Most objects have no collider, so the calls that need one mostly set one first.
static tkr_object solid_object(void) {
    const tkr_object object = OBJECT;
    if (!one_in(4))
        tkr_object_set_collider(object, COLLIDER_DESC);
    return object;
}

static void copy_collider(tkr_object from, tkr_object to) {
    const tkr_collider_desc desc = tkr_object_get_collider(from);
    tkr_object_set_collider(to, &desc);
}

static void poll_triggers(tkr_scene scene) {
    tkr_trigger_event event;
    while (tkr_scene_poll_trigger(scene, OR_NULL(&event)) && !one_in(8))
        if (event.has_entered && one_in(4))
            tkr_destroy(FLAG ? event.trigger : event.object);
}

CALL(6, tkr_object_set_collider(OBJECT, COLLIDER_DESC));
CALL(1, copy_collider(OBJECT, OBJECT));
CALL(1, tkr_object_get_collider_outline(solid_object(), OUT(vec3s, COUNT), COUNT));
CALL(2, tkr_object_find_contacts(solid_object(), OUT(tkr_contact, COUNT), COUNT));
CALL(2, tkr_scene_find_contacts(SCENE, OUT(tkr_contact, COUNT), COUNT));
CALL(3, poll_triggers(SCENE));
CALL(2, KEEP(tkr_scene_cast_ray(SCENE, (tkr_ray){POINT, DIRECTION}, CAST_OPTIONS).object));
CALL(2, tkr_scene_cast_sphere(SCENE, (tkr_ray){POINT, DIRECTION}, POSITIVE, CAST_OPTIONS));
CALL(3, tkr_object_slide(solid_object(), POINT));
CALL(3, tkr_object_walk(solid_object(), POINT, WALK_OPTIONS));
CALL(1, tkr_lines_add_collider(OBJECT, RGB), tkr_lines_add_colliders(SCENE));
