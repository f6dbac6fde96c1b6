// The watertight test of a ray against a triangle.
#include "math/ray.h"

// Seen from the ray's origin, each edge spans a plane. The ray is inside the triangle if it is on
// the same side of all three, and how far it is from each gives the opposite corner's weight.
bool tkr__ray_crosses(const struct ray *ray, const struct triangle *triangle, double limit,
                      struct crossing *crossing) {
    double seen[3][3];
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++)
            seen[i][axis] =
                triangle->corners[i][axis] - ray->origin[axis] * triangle->corners[i][3];

    double planes[3][3];
    double sides[3];
    double facing = 0; // the direction along the normal
    for (int i = 0; i < 3; i++) {
        tkr__cross(seen[(i + 1) % 3], seen[(i + 2) % 3], planes[i]);
        sides[i] = tkr__dot(ray->direction, planes[i]);
        facing += sides[i] * triangle->corners[i][3];
    }
    if (facing == 0 || sides[0] * facing < 0 || sides[1] * facing < 0 || sides[2] * facing < 0)
        return false;
    const double distance = tkr__dot(seen[0], planes[0]) / facing;
    if (!(distance >= 0 && distance <= limit))
        return false;

    *crossing = (struct crossing){.distance = distance, .is_from_behind = facing > 0};
    for (int i = 0; i < 3; i++) {
        crossing->weights[i] = sides[i] / facing;
        for (int axis = 0; axis < 3; axis++)
            crossing->normal[axis] += planes[i][axis] * triangle->corners[i][3];
    }
    // A triangle with no area gives nothing but rounding errors, which must not pass for a hit.
    const double rounding = 1e-28;
    return tkr__dot(crossing->normal, crossing->normal) >
           rounding * tkr__dot(seen[0], seen[0]) * tkr__dot(seen[1], seen[1]);
}
