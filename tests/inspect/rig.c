// Runs the inspector under injected input.
#include "inspect/rig.h"

#include "inspect/ui.h"

#include <stdio.h>
#include <string.h>

struct rig rig;

static struct {
    char label[256];
    vec4s area;
} widgets[512];
static size_t widget_count;

static void note_widget(const char *label, vec4s area) {
    ck_assert(widget_count < sizeof widgets / sizeof *widgets);
    snprintf(widgets[widget_count].label, sizeof widgets->label, "%s", label);
    widgets[widget_count++].area = area;
}

void build_rig(void) {
    write_text("a.frag",
               "#version 330 core\n"
               "uniform struct { vec3 baseColor; float gain; int steps; uint mask;\n"
               "  bool lit; mat2 turn; float ramp[40]; sampler2D image; } material;\n"
               "uniform struct { float density; } fog;\n"
               "out vec4 result;\n"
               "void main() {\n"
               "  result = vec4(material.baseColor * material.gain, 1.0);\n"
               "  if (material.steps == 77 && material.lit && material.mask == 5u)\n"
               "    result = texture(material.image, material.turn * vec2(fog.density)) *\n"
               "             material.ramp[int(gl_FragCoord.x)];\n"
               "}\n");
    rig.material = tkr_material_new(tkr_program_load("tukor/failed.vert", "a.frag"));
    tkr_set(rig.material, "baseColor", 0, 0, 1);
    tkr_set(rig.material, "gain", 0.4);
    rig.fog = tkr_provider_new("fog");
    rig.scene = tkr_scene_new();
    rig.quad = tkr_object_new(rig.scene, tkr_mesh_new(rig.material, tkr_geometry_quad()));
    tkr_object_set_name(rig.quad, "quad ##%s%n");
    tkr_object_set_scale(rig.quad, (vec3s){{40, 40, 1}});
    tkr_object_set_position(rig.quad,
                            (vec3s){{QUAD_X - RIG_WIDTH / 2.0F, RIG_HEIGHT / 2.0F - QUAD_Y, 0}});
    rig.camera = tkr_camera_orthographic(RIG_HEIGHT, -1, 1);
    tkr_ui_probe = note_widget;
}

static void open_rig(void) {
    reopen((tkr_config){.width = RIG_WIDTH, .height = RIG_HEIGHT});
    build_rig();
    tkr_inspector_set_visible(true);
}

TCase *add_rig_case(Suite *suite, const char *name) {
    TCase *tests = add_gl_case(suite, name);
    tcase_add_checked_fixture(tests, open_rig, NULL);
    return tests;
}

void run_frames(int count) {
    for (int i = 0; i < count; i++) {
        widget_count = 0;
        ck_assert(tkr_frame());
        tkr_draw(rig.scene, rig.camera, rig.fog);
    }
}

static const vec4s *find_widget(const char *label) {
    for (size_t i = 0; i < widget_count; i++)
        if (strncmp(widgets[i].label, label, strlen(label)) == 0)
            return &widgets[i].area;
    return NULL;
}

bool is_shown(const char *label) {
    return find_widget(label) != NULL;
}

size_t shown_count(void) {
    return widget_count;
}

vec2s point_of(const char *label, float across, float down) {
    const vec4s *area = find_widget(label);
    ck_assert_msg(area, "no widget is called \"%s\"", label);
    return (vec2s){{glm_lerp(area->x, area->z, across), glm_lerp(area->y, area->w, down)}};
}

void click_at(vec2s point) {
    tkr_inject_cursor(point.x, point.y);
    tkr_inject_button(TKR_BUTTON_LEFT, true);
    tkr_inject_button(TKR_BUTTON_LEFT, false);
    run_frames(4);
}

void click(const char *label) {
    click_at(point_of(label, 0.5F, 0.5F));
}

void drag(vec2s from, float right) {
    tkr_inject_cursor(from.x, from.y);
    tkr_inject_button(TKR_BUTTON_LEFT, true);
    run_frames(1);
    tkr_inject_cursor(from.x + right, from.y);
    run_frames(1);
    tkr_inject_button(TKR_BUTTON_LEFT, false);
    run_frames(2);
}
