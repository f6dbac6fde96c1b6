// The matrix that flattens objects into their shadows on a plane.
#include "base/message.h"
#include "effects/common.h"

// In homogeneous coordinates: a directional light is infinitely far away, against its direction.
static vec4s position_of(const tkr_light_desc *light) {
    if (light->kind != TKR_LIGHT_DIRECTIONAL)
        return glms_vec4(light->position, 1);
    return glms_vec4(tkr__normalize_or(glms_vec3_negate(light->direction), GLMS_YUP), 0);
}

// A point p moves to p - light * (plane . p) / (plane . light). The usual formula leaves out the
// division, and so gives a negative w, which is clipped, if the normal points away from the light.
void tkr_read_planar_shadow_matrix_(tkr_site site, tkr_light light, vec3s point, vec3s normal,
                                    float matrix[4][4]) {
    if (matrix)
        memset(matrix, 0, sizeof(float[4][4]));
    if (!ENTER_QUERY(site) || !REQUIRE(matrix, "the matrix is NULL") ||
        !tkr__resolve(light.id, KIND_LIGHT) ||
        !REQUIRE(tkr__is_finite(point) && tkr__is_finite(normal) && !glms_vec3_eq(normal, 0),
                 "the point and the normal must be finite, and the normal must not be zero"))
        return;
    const tkr_light_desc desc = tkr_light_get_world_desc(light);
    const vec4s source = position_of(&desc);
    normal = tkr__normalize_or(normal, GLMS_YUP);
    const vec4s plane = glms_vec4(normal, -glms_vec3_dot(normal, point));
    const float height = glms_vec4_dot(plane, source);
    if (!(fabsf(height) > FLT_EPSILON))
        return;
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            matrix[column][row] =
                (float)(row == column) - source.raw[row] * plane.raw[column] / height;
}
