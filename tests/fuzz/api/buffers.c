// Calls on buffers, and on programs with further stages.
#include "arguments.h"

#define BUFFER ((tkr_buffer){handle_from(BUFFERS)})
#define BUFFER_NAME ONE_OF("next", "Counts", "colorTexture")

static const char capturing[] =
    "#version 300 es\n#pragma tukor capture next: moved\nin vec4 vertexPosition; out vec4 moved;\n"
    "void main() { gl_Position = moved = vertexPosition; }";
static const char passing[] =
    "#version 330 core\nlayout(triangles) in; layout(points, max_vertices = 1) out;\n"
    "out vec4 moved; void main() { gl_Position = moved = gl_in[0].gl_Position; EmitVertex(); }";
static const char counting[] =
    "#version 430 core\nlayout(local_size_x = 1) in;\n"
    "layout(std430, binding = 0) buffer Counts { int first; }; void main() { first++; }";

static void use_stages(const tkr_program_desc *desc) {
    const tkr_material material = tkr_material_new((tkr_program){KEEP(tkr_program_new(desc))});
    KEEP(material);
    tkr_set(material, desc->compute_text ? "Counts" : "next", BUFFER);
    tkr_dispatch(material, integer_between(0, 2) % 4, 1, 1);
    tkr_mesh_set_material(MESH, material);
}

MAKER(BUFFERS, 2, KEEP(tkr_buffer_new(64 * COUNT, FLAG ? NULL : floats(16 * COUNT))));
CALL(1, tkr_buffer_write(BUFFER, INDEX, COUNT, OUT(uint8_t, COUNT)));
CALL(1, tkr_buffer_read(BUFFER, INDEX, COUNT, OUT(uint8_t, COUNT)), tkr_buffer_get_size(BUFFER));
CALL(1, tkr_set(SUBJECT, BUFFER_NAME, BUFFER), KEEP(tkr_get_buffer(SUBJECT, BUFFER_NAME)));
CALL(2, tkr_geometry_set_buffer(GEOMETRY, BUFFER,
                                DESC(tkr_buffer_attribute, ONE_OF("vertexPosition", "offset"),
                                     integer_between(1, 4), 4 * INDEX, FLAG ? 0 : sizeof(vec4),
                                     OR_ZERO(ENUM(TKR_ATTRIBUTE_INT32)), one_in(4))));
CALL(1, tkr_program_buffer_variable_at(PROGRAM, INDEX, OUT(tkr_buffer_variable_info, 1)),
     tkr_is_supported(ENUM(TKR_FEATURE_IMAGES)));
CALL(1, tkr_dispatch_with(PROVIDER, 1, 1, integer_between(0, 2) % 4, EXTRAS));
CALL(1, use_stages(FLAG ? &(tkr_program_desc){.compute_text = counting}
                        : &(tkr_program_desc){.vertex_text = capturing,
                                              .geometry_text = FLAG ? passing : NULL}));
