// Paints all that is clearly blue in a colour of the object's own. The shader knows nothing of
// bones: it gets a surface that is posed already.
#include <tukor/change_pbr.glsl>

uniform struct { vec3 jacketColor; } gameObject;

void changeSurface(inout Surface surface) {
    float blueness = surface.color.b - surface.color.r;
    if (blueness > 0.3)
        surface.color = 1.4 * blueness * gameObject.jacketColor * gameObject.jacketColor;
}
