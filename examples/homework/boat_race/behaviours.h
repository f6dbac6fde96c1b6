// What things do. In a tree of classes, a floating penguin would have to inherit from both the boat
// and the penguin. With components it just has one of each's:
//
//     boat              floats, sails, and autopilot or helm
//     penguin           waddles
//     floating penguin  floats, waddles
//     buoy              floats
#ifndef BEHAVIOURS_H
#define BEHAVIOURS_H

#include <tukor/tukor.h>

// Rides the waves.
typedef struct {
    float draught; // how deep it lies
} floats;
TKR_COMPONENT(floats);

// Goes round a small circle, rocking from foot to foot.
typedef struct {
    vec3s center;
    float radius, angle;
} waddles;
TKR_COMPONENT(waddles);

// Moves as its throttle and rudder say, each from -1 to 1.
typedef struct {
    float throttle, rudder;
    float speed, heading;
    float laps; // around the island, with the fraction
    float foam_due;
} sails;
TKR_COMPONENT(sails);

// Sets the throttle and the rudder to keep to a circle around the island.
typedef struct {
    float lane, throttle;
} autopilot;
TKR_COMPONENT(autopilot);

// Sets them from the arrow keys, and takes the autopilot away at the first press.
typedef struct {
    bool is_manned;
} helm;
TKR_COMPONENT(helm);

// Adds the systems that make the components work. Boats leave a trail of `foam` in `sea`.
void add_behaviours(tkr_scene scene, tkr_scene sea, tkr_provider foam);

#endif
