// Puts a geometry together from simple solids.
#ifndef CITY_MODELLER_H
#define CITY_MODELLER_H

#include <tukor/tukor.h>

enum {
    MOST_MODEL_VERTICES = 10000
};

// How building.frag draws a wall. It travels as the alpha of the vertex colour.
enum finish {
    FINISH_PLAIN = 0,
    FINISH_WINDOWS = 128,
    FINISH_GLASS = 255,
};

struct paint {
    uint8_t red, green, blue; // the square roots of the colour
    uint8_t finish;
};

struct model_vertex {
    vec3s position;
    int8_t normal[4];
    struct paint paint;
};

// What does not fit is left out.
struct modeller {
    struct paint paint; // for what is added next
    size_t vertex_count, index_count;
    struct model_vertex vertices[MOST_MODEL_VERTICES];
    uint16_t indices[6 * MOST_MODEL_VERTICES];
};

// Returns its number.
uint16_t model_vertex(struct modeller *model, vec3s position, vec3s normal);
void model_triangle(struct modeller *model, int a, int b, int c);

// A flat polygon, counter-clockwise from its front.
void model_face(struct modeller *model, const vec3s *corners, int count);

// The four sides of a solid that tapers from one rectangle to another, and the top. Rectangles are
// given by half of their width and depth; one with no width or no depth makes a roof.
void model_sides(struct modeller *model, vec3s foot, vec2s bottom, vec2s top, float height);
void model_top(struct modeller *model, vec3s middle, vec2s half);

// With all six faces.
void model_box(struct modeller *model, vec3s foot, vec2s half, float height);

// Makes the geometry, and leaves the modeller empty.
tkr_geometry model_finish(struct modeller *model);

#endif
