// From position, rotation and scale to a matrix, straight from the quaternion.
#ifndef TUKOR_SCENE_OBJECT_COMPOSE_H
#define TUKOR_SCENE_OBJECT_COMPOSE_H

#include "scene/matrix.h"

#include <tukor/transform.h>

struct composition {
    const tkr_transform *transform;
    struct matrix *matrix;
};

// The portable way.
void tkr__compose(const tkr_transform *transform, struct matrix *matrix);

// Four at a time where there is SSE2, with the very same results.
void tkr__compose_many(const struct composition *jobs, size_t count);

#endif
