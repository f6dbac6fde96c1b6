// What things look like. A model is a provider whose children are meshes: tkr_add gives it to an
// object, and any number of objects can share it.
#ifndef MODELS_H
#define MODELS_H

#include <tukor/tukor.h>

#define ICE_RADIUS 9.0f
#define ICE_HEIGHT 0.4f

// Each faces -z, and has its waterline or its feet at y = 0.
tkr_provider boat_model(tkr_program program, vec3s paint);
tkr_provider penguin_model(tkr_program program);
tkr_provider swim_ring_model(tkr_program program);
tkr_provider buoy_model(tkr_program program);
tkr_provider island_model(tkr_program program);
tkr_provider foam_model(tkr_program program);

#endif
