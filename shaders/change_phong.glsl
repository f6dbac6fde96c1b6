// Makes the file that includes it a copy of phong.frag which calls your function before lighting:
//
//     void changeSurface(inout Surface surface) { surface.color *= 0.5; }
#define CHANGES_SURFACE
#include "phong.frag"
#include "change_surface.glsl"
