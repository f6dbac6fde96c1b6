// The shaders, meshes and uploads that put the panels on the screen.
#include "inspect/paint.h"

#include <tukor/tukor.h>

#include <stdlib.h>

static const char vertex_text[] =
    "#version 330 core\n"
    "in vec2 vertexPosition;\n"
    "in vec2 vertexTexCoord;\n"
    "in vec4 vertexColor;\n"
    "uniform vec2 panelArea;\n"
    "out vec2 place;\n"
    "out vec2 uv;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    place = vertexPosition;\n"
    "    uv = vertexTexCoord;\n"
    "    color = vertexColor;\n"
    "    gl_Position = vec4((2.0 * place / panelArea - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);\n"
    "}\n";

// KIND is a tkr_texture_kind. A cube map is shown as a panorama, and a stack of images by one.
static const char fragment_text[] =
    "#version 330 core\n"
    "in vec2 place;\n"
    "in vec2 uv;\n"
    "in vec4 color;\n"
    "uniform vec4 panelClip;\n"
    "uniform bool panelSrgb;\n"
    "out vec4 result;\n"
    "#if KIND == 0\n"
    "uniform sampler2D panelImage;\n"
    "#define COORDINATE uv\n"
    "#elif KIND == 1\n"
    "uniform samplerCube panelImage;\n"
    "#define COORDINATE vec3(-sin(6.283 * uv.x), 1.0 / tan(3.14 * uv.y), cos(6.283 * uv.x))\n"
    "#elif KIND == 2\n"
    "uniform sampler3D panelImage;\n"
    "#define COORDINATE vec3(uv, 0.5)\n"
    "#else\n"
    "uniform sampler2DArray panelImage;\n"
    "#define COORDINATE vec3(uv, 0.0)\n"
    "#endif\n"
    "void main() {\n"
    "    vec4 texel = texture(panelImage, COORDINATE);\n"
    "    if (panelSrgb)\n"
    "        texel.rgb = sqrt(texel.rgb); // near enough for a preview\n"
    "    vec2 inside = step(panelClip.xy, place) * step(place, panelClip.zw);\n"
    "    result = color * texel * inside.x * inside.y;\n"
    "}\n";

static const struct panel_mesh *mesh_for(struct painter *painter, tkr_texture_kind kind) {
    static const char *const defines[] = {"KIND=0", "KIND=1", "KIND=2", "KIND=3"};
    static const tkr_pipeline overlay = {.blend = TKR_BLEND_ALPHA, .depth_test = TKR_DEPTH_OFF};
    struct panel_mesh *panel = &painter->meshes[kind];
    if (panel->mesh.id)
        return panel;
    panel->program = tkr_program_new(&(tkr_program_desc){
        .vertex_text = vertex_text,
        .fragment_text = fragment_text,
        .defines = &defines[kind],
        .define_count = 1,
    });
    panel->material = tkr_material_new(panel->program);
    tkr_material_set_pipeline(panel->material, &overlay);
    panel->mesh = tkr_mesh_new(panel->material, painter->geometry);
    return panel;
}

void tkr_painter_open(struct painter *painter, tkr_image font) {
    painter->geometry = tkr_geometry_new(&(tkr_geometry_desc){0});
    painter->font = tkr_texture_new(&(tkr_texture_desc){
        .width = font.width,
        .height = font.height,
        .pixels = font.rgba,
        .options.filter = TKR_FILTER_NEAREST,
    });
}

void tkr_painter_close(struct painter *painter) {
    free(painter->indices);
}

bool tkr_painter_owns(const struct painter *painter, tkr_provider provider) {
    for (int kind = 0; kind <= TKR_TEXTURE_ARRAY; kind++) {
        const struct panel_mesh *panel = &painter->meshes[kind];
        if (provider.id == panel->program.id || provider.id == panel->material.id)
            return true;
    }
    return false;
}

bool tkr_painter_can_show(tkr_format format) {
    return format < TKR_FORMAT_R8UI || format > TKR_FORMAT_RGBA32I;
}

static bool reserve_indices(struct painter *painter, size_t count) {
    if (count <= painter->index_capacity)
        return true;
    uint16_t *indices = realloc(painter->indices, 2 * count * sizeof *indices);
    if (!indices)
        return false;
    painter->indices = indices;
    painter->index_capacity = 2 * count;
    return true;
}

// The batches of a panel share its vertices, and each uploads only the run that it uses.
static bool upload(struct painter *painter, const struct ui_batch *batch) {
    if (!reserve_indices(painter, batch->index_count))
        return false;
    uint16_t first = UINT16_MAX;
    uint16_t last = 0;
    for (size_t i = 0; i < batch->index_count; i++) {
        first = batch->indices[i] < first ? batch->indices[i] : first;
        last = batch->indices[i] > last ? batch->indices[i] : last;
    }
    for (size_t i = 0; i < batch->index_count; i++)
        painter->indices[i] = (uint16_t)(batch->indices[i] - first);
    const struct ui_vertex *vertex = batch->vertices + first;
    const tkr_geometry_desc desc = {
        .vertex_count = (size_t)(last - first) + 1,
        .attributes =
            {
                {"vertexPosition", 2, vertex->position, TKR_ATTRIBUTE_FLOAT, sizeof *vertex},
                {"vertexTexCoord", 2, vertex->tex_coord, TKR_ATTRIBUTE_FLOAT, sizeof *vertex},
                {"vertexColor", 4, vertex->color, TKR_ATTRIBUTE_UNORM8, sizeof *vertex},
            },
        .index_count = batch->index_count,
        .indices16 = painter->indices,
    };
    return tkr_geometry_update(painter->geometry, &desc);
}

static void paint(const struct ui_batch *batch, void *context) {
    struct painter *painter = context;
    const tkr_texture texture = batch->texture ? *batch->texture : painter->font;
    if (!tkr_ok(texture) || !upload(painter, batch))
        return;
    const tkr_texture_info info = tkr_texture_get_info(texture);
    const struct panel_mesh *panel = mesh_for(painter, info.kind);
    tkr_set(panel->material, "panelArea", painter->area);
    tkr_set(panel->material, "panelClip", batch->clip);
    tkr_set(panel->material, "panelSrgb", info.format == TKR_FORMAT_SRGBA8);
    tkr_set(panel->material, "panelImage", texture);
    tkr_draw(panel->mesh);
    tkr_unset(panel->material, "panelImage"); // or it would keep the texture alive
}

void tkr_painter_finish(struct painter *painter, vec2s size) {
    painter->area = size;
    tkr_ui_end(paint, painter);
}
