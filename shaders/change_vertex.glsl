// Makes the file that includes it a copy of lit.vert which calls your function for each vertex:
//
//     void changeVertex(inout Vertex vertex) { vertex.position.y += 1.0; }
#define CHANGES_VERTEX
#include "lit.vert"

// The stock shaders have declared these structs already. Yours get other names, which Tukor
// connects to the same providers.
#define material tkr_vertex_material
#define scene tkr_vertex_scene
#define gameObject tkr_vertex_gameObject
#define camera tkr_vertex_camera
