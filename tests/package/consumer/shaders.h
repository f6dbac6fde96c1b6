// A square that covers the middle half of the screen until it is moved.
#ifndef CONSUMER_SHADERS_H
#define CONSUMER_SHADERS_H

static const char vertex_text[] =
    "#version 330 core\n"
    "uniform struct { mat4 placement; vec3 solidColor; } material;\n"
    "in vec4 vertexPosition;\n"
    "flat out vec3 color;\n"
    "void main() {\n"
    "    gl_Position = material.placement * vec4(0.5 * vertexPosition.xyz, 1.0);\n"
    "    color = material.solidColor;\n"
    "}\n";

static const char fragment_text[] = "#version 330 core\n"
                                    "flat in vec3 color;\n"
                                    "out vec4 fragmentColor;\n"
                                    "void main() { fragmentColor = vec4(color, 1.0); }\n";

#endif
