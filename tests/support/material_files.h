// What the tests of reloading and of material files share.
#ifndef TUKOR_TESTS_MATERIAL_FILES_H
#define TUKOR_TESTS_MATERIAL_FILES_H

#include "support/gl.h"

#include <tukor/tukor.h>

#define VERTEX_TEXT       \
    "#version 330 core\n" \
    "in vec4 vertexPosition;\nvoid main() { gl_Position = vertexPosition; }\n"

// A fragment shader whose declarations are on line 2 and whose vec3 colour is on line 4.
#define FRAGMENT_TEXT(declarations, color)                    \
    "#version 330 core\n" declarations "\nout vec4 result;\n" \
    "void main() { result = vec4(" color ", 1.0); }\n"

// Writes a.vert and a.frag, and makes a material of them.
tkr_material material_from(const char *fragment_text);

void write_image(const char *path, uint8_t red, uint8_t green, uint8_t blue);

// The result lasts until the next use.
const char *read_text(const char *path);

void draw_quad(tkr_material material);
#define assert_drawn(material, red, green, blue) \
    (draw_quad(material), assert_pixel(32, 32, red, green, blue, 255))

#endif
