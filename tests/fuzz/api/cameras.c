// Calls on cameras, their controllers, and lights.
#include "arguments.h"

// ---- Cameras

#define NEAR number_between(0.1F, 1)
#define FAR number_between(10, 1000)
#define LENS DESC(tkr_lens, FLAG, FRACTION, POSITIVE, NEAR, FAR, OR_ZERO(POSITIVE))

MAKER(CAMERAS, 2, KEEP(tkr_camera_perspective(FRACTION, NEAR, FAR)));
CALL(1, KEEP(tkr_camera_orthographic(POSITIVE, NUMBER, FAR)));
CALL(2, tkr_camera_set_lens(CAMERA, LENS), tkr_camera_get_lens(CAMERA));
CALL(5, tkr_camera_look_at(CAMERA, FLAG ? POINT : vector_between(-400, 400), POINT));
CALL(1, tkr_camera_set_position(CAMERA, POINT), tkr_camera_get_position(CAMERA));
CALL(1, tkr_camera_set_rotation(CAMERA, ROTATION), tkr_camera_get_rotation(CAMERA));
CALL(2, tkr_camera_set_parent(CAMERA, OR_EMPTY(tkr_object, OBJECT)));
CALL(1, KEEP(tkr_camera_get_parent(CAMERA)));
CALL(1, tkr_camera_set_reordering(CAMERA, FLAG));
CALL(1, tkr_camera_set_layers(CAMERA, integer_between(-1, 0), integer_between(0, 1)));
CALL(1, tkr_camera_get_matrix(CAMERA, ENUM(TKR_CAMERA_RAY_DIR)));
CALL(1, tkr_camera_ray(CAMERA, (vec2s){{NUMBER, NUMBER}}), tkr_camera_project(CAMERA, POINT));

// ---- Controllers

#define BUTTON ENUM(TKR_BUTTON_FORWARD)
#define ORBIT                                                                               \
    DESC(tkr_orbit, POINT, POSITIVE, NUMBER, NUMBER, OR_ZERO(NEAR), OR_ZERO(FAR), POSITIVE, \
         BUTTON, FLAG)
#define PATH POINTS, COUNT, FLAG

CALL(1, tkr_orbit_update(ORBIT, CAMERA));
CALL(1, tkr_orbit_fit(ORBIT, CAMERA, POINT, POINT));
CALL(1, tkr_fly_update(DESC(tkr_fly, POSITIVE, POSITIVE, BUTTON, FLAG), CAMERA));
CALL(1, tkr_path_get_length(DESC(tkr_path, PATH)), tkr_path_sample(DESC(tkr_path, PATH), NUMBER));
CALL(1, tkr_chase_update(DESC(tkr_chase, OBJECT, POINT, POINT, POSITIVE, FLAG, FLAG, POSITIVE, 0,
                              FLAG),
                         CAMERA));
CALL(1, tkr_follow_update(DESC(tkr_follow, {PATH}, NUMBER, NUMBER, FLAG, POINT), CAMERA));

// ---- Lights

#define LIGHT_DESC                                                                               \
    DESC(tkr_light_desc, ENUM(TKR_LIGHT_SPOT), RGB, POINT, DIRECTION, RGB, number_between(1, 2), \
         FRACTION, number_between(0, 20))

CALL(2, KEEP(tkr_light_new(OR_EMPTY(tkr_scene, SCENE), LIGHT_DESC)));
MAKER(LIGHTS, 1, KEEP(tkr_light_directional(SCENE, DIRECTION, RGB)));
CALL(1, KEEP(tkr_light_point(SCENE, POINT, RGB)));
CALL(1, KEEP(tkr_light_spot(SCENE, POINT, DIRECTION, FRACTION, RGB)));
CALL(1, tkr_light_set_desc(LIGHT, LIGHT_DESC));
CALL(1, tkr_light_get_desc(LIGHT), tkr_light_get_world_desc(LIGHT), tkr_light_get_index(LIGHT));
CALL(1, tkr_light_set_position(LIGHT, POINT), tkr_light_set_power(LIGHT, RGB));
CALL(1, tkr_light_set_direction(LIGHT, DIRECTION));
CALL(2, tkr_light_set_parent(LIGHT, OR_EMPTY(tkr_object, OBJECT)));
CALL(1, KEEP(tkr_light_get_parent(LIGHT)));
