// What each kind of provider has apart from its uniforms. An edit that a setter would refuse is
// dropped here, since an error would make tkr_close fail.
#include "inspect/panels.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// ---- Fields

static bool edit(const char *label, tkr_scalar scalar, double *numbers, int count, float step) {
    tkr_ui_field(label, UI_PLAIN, NULL);
    bool is_edited = tkr_ui_numbers(0, scalar, numbers, count, step);
    tkr_ui_field_end(false);
    for (int i = 0; i < count; i++)
        is_edited &= isfinite(numbers[i]) != 0;
    return is_edited;
}

static bool edit_floats(const char *label, float *floats, int count, float step) {
    double numbers[4];
    for (int i = 0; i < count; i++)
        numbers[i] = floats[i];
    if (!edit(label, TKR_SCALAR_FLOAT, numbers, count, step))
        return false;
    for (int i = 0; i < count; i++)
        floats[i] = (float)numbers[i];
    return true;
}

static bool edit_flag(const char *label, bool *flag) {
    double number = *flag;
    const bool is_edited = edit(label, TKR_SCALAR_BOOL, &number, 1, 0);
    *flag = number != 0;
    return is_edited;
}

static int choose(const char *label, unsigned chosen, const char *const names[], size_t count) {
    int index = (int)chosen;
    tkr_ui_field(label, UI_PLAIN, NULL);
    tkr_ui_choice(&index, names, (int)count);
    tkr_ui_field_end(false);
    return index;
}

// The inverse of tkr_rotation_from_euler, as angles about x, y and z.
static void find_angles(versors rotation, double degrees[3]) {
    const mat3s turn = glms_quat_mat3(glms_quat_normalize(rotation));
    const bool is_upright = fabsf(turn.m21) < 0.99999F;
    degrees[0] = glm_deg(asinf(glm_clamp(-turn.m21, -1, 1)));
    degrees[1] = glm_deg(is_upright ? atan2f(turn.m20, turn.m22) : atan2f(-turn.m02, turn.m00));
    degrees[2] = glm_deg(is_upright ? atan2f(turn.m01, turn.m11) : 0);
    for (int i = 0; i < 3; i++)
        degrees[i] = round(degrees[i] * 1e4) / 1e4 + 0.0; // hides rounding errors and minus zero
}

static bool is_same_rotation(versors a, const float b[4]) {
    return a.x == b[0] && a.y == b[1] && a.z == b[2] && a.w == b[3];
}

static bool edit_rotation(struct selection_panel *panel, versors *rotation) {
    double degrees[3] = {panel->degrees[0], panel->degrees[1], panel->degrees[2]};
    if (!is_same_rotation(*rotation, panel->rotation))
        find_angles(*rotation, degrees);
    if (!edit("rotation", TKR_SCALAR_FLOAT, degrees, 3, 0.5F))
        return false;
    for (int i = 0; i < 3; i++)
        panel->degrees[i] = fmod(degrees[i], 360);
    *rotation = tkr_rotation_from_euler(glm_rad((float)panel->degrees[2]),
                                        glm_rad((float)panel->degrees[0]),
                                        glm_rad((float)panel->degrees[1]));
    memcpy(panel->rotation, rotation->raw, sizeof panel->rotation);
    return true;
}

// ---- Objects, cameras and lights

static void show_object(struct selection_panel *panel, tkr_object object) {
    vec3s position = tkr_object_get_position(object);
    versors rotation = tkr_object_get_rotation(object);
    vec3s scale = tkr_object_get_scale(object);
    bool is_visible = tkr_object_is_visible(object);
    if (edit_floats("position", position.raw, 3, 0.02F))
        tkr_object_set_position(object, position);
    if (edit_rotation(panel, &rotation))
        tkr_object_set_rotation(object, rotation);
    if (edit_floats("scale", scale.raw, 3, 0.01F))
        tkr_object_set_scale(object, scale);
    if (edit_flag("visible", &is_visible))
        tkr_object_set_visible(object, is_visible);
}

static void show_lens(tkr_camera camera) {
    tkr_lens lens = tkr_camera_get_lens(camera);
    float span = lens.orthographic ? lens.height : glm_deg(lens.fov_y);
    float range[] = {lens.z_near, lens.z_far};
    bool is_edited = edit_floats(lens.orthographic ? "height" : "field of view", &span, 1, 0.2F);
    is_edited |= edit_floats("near, far", range, 2, 0.02F);
    if (lens.orthographic)
        lens.height = span;
    else
        lens.fov_y = glm_rad(span);
    lens.z_near = range[0];
    lens.z_far = range[1];
    const bool is_valid = span >= 1e-3F && range[0] < range[1] &&
                          (lens.orthographic || (span <= 179 && range[0] > 0));
    if (is_edited && is_valid)
        tkr_camera_set_lens(camera, &lens);
}

static void show_camera(struct selection_panel *panel, tkr_camera camera) {
    vec3s position = tkr_camera_get_position(camera);
    versors rotation = tkr_camera_get_rotation(camera);
    if (edit_floats("place", position.raw, 3, 0.02F))
        tkr_camera_set_position(camera, position);
    if (edit_rotation(panel, &rotation))
        tkr_camera_set_rotation(camera, rotation);
    show_lens(camera);
}

static void show_light(tkr_light light) {
    tkr_light_desc desc = tkr_light_get_desc(light);
    double power[] = {desc.power.x, desc.power.y, desc.power.z};
    tkr_ui_field("power", UI_PLAIN, NULL);
    if (tkr_ui_color(power, 3) && isfinite(power[0] + power[1] + power[2]))
        tkr_light_set_power(light, (vec3s){{(float)power[0], (float)power[1], (float)power[2]}});
    tkr_ui_field_end(false);
    if (desc.kind != TKR_LIGHT_DIRECTIONAL && edit_floats("place", desc.position.raw, 3, 0.02F))
        tkr_light_set_position(light, desc.position);
    if (desc.kind != TKR_LIGHT_POINT && edit_floats("direction", desc.direction.raw, 3, 0.01F))
        tkr_light_set_direction(light, desc.direction);
}

// ---- Materials and programs

static void show_pipeline(tkr_material material) {
    static const char *const blends[] = {"none", "alpha",    "premultiplied",
                                         "add",  "multiply", "custom"};
    static const char *const tests[] = {"less or equal",    "off",   "less", "equal", "greater",
                                        "greater or equal", "always"};
    static const char *const culls[] = {"none", "back", "front"};
    const tkr_pipeline old = tkr_material_get_pipeline(material);
    tkr_pipeline new = old;
    bool writes_depth = !old.no_depth_write;
    bool writes_color = !old.no_color_write;
    new.blend = (tkr_blend)choose("blend", old.blend, blends, COUNT_OF(blends));
    new.depth_test = (tkr_depth_test)choose("depth test", old.depth_test, tests, COUNT_OF(tests));
    new.cull = (tkr_cull)choose("cull", old.cull, culls, COUNT_OF(culls));
    bool is_edited = edit_flag("depth write", &writes_depth);
    is_edited |= edit_flag("color write", &writes_color);
    is_edited |= edit_flag("wireframe", &new.wireframe);
    is_edited |= edit_floats("depth bias", &new.depth_bias, 1, 0.05F);
    if (new.blend != TKR_BLEND_CUSTOM)
        new.blending = (tkr_blending){0};
    new.no_depth_write = !writes_depth;
    new.no_color_write = !writes_color;
    if (is_edited || new.blend != old.blend || new.depth_test != old.depth_test ||
        new.cull != old.cull)
        tkr_material_set_pipeline(material, &new);
}

static bool would_replace_another_file(const struct selection_panel *panel, tkr_material material) {
    const char *own_path = tkr_material_get_path(material);
    if ((own_path && strcmp(own_path, panel->path) == 0) || panel->is_saved)
        return false;
    FILE *file = fopen(panel->path, "rb");
    if (file)
        fclose(file);
    return file != NULL;
}

// The path box belongs to the first material that is shown, until another's button is pressed.
static void show_saving(struct selection_panel *panel, tkr_material material) {
    if (panel->path_owner != material.id) {
        if (panel->path_owner && !tkr_ui_button("Save as..."))
            return;
        const char *path = tkr_material_get_path(material);
        snprintf(panel->path, sizeof panel->path, "%s", path ? path : "material.json");
        panel->path_owner = material.id;
        panel->must_confirm = false;
        panel->is_saved = false;
    }
    tkr_ui_field("file", UI_PLAIN, NULL);
    if (tkr_ui_text_box(panel->path, sizeof panel->path)) {
        panel->must_confirm = false;
        panel->is_saved = false;
    }
    if (tkr_ui_button(panel->must_confirm ? "Replace that file" : "Save")) {
        panel->must_confirm = !panel->must_confirm && would_replace_another_file(panel, material);
        if (!panel->must_confirm)
            panel->is_saved = tkr_material_save(material, panel->path);
    }
    if (panel->is_saved)
        tkr_ui_text(UI_FAINT, "saved");
    tkr_ui_field_end(false);
}

static void show_material(struct selection_panel *panel, tkr_material material) {
    if (tkr_ui_node(0, "Pipeline", 0, NULL)) {
        show_pipeline(material);
        tkr_ui_node_end();
    }
    if (tkr_ok(material))
        show_saving(panel, material);
}

static void show_stage(const char *stage, const char *path, const char *text) {
    if (path)
        tkr_ui_text(UI_PLAIN, "%s", path);
    else if (text)
        tkr_ui_text(UI_PLAIN, "(%s text)", stage);
}

static void show_program(tkr_program program) {
    const tkr_program_desc desc = tkr_program_get_desc(program);
    show_stage("vertex", desc.vertex_path, desc.vertex_text);
    show_stage("tessellation control", desc.tess_control_path, desc.tess_control_text);
    show_stage("tessellation evaluation", desc.tess_evaluation_path, desc.tess_evaluation_text);
    show_stage("geometry", desc.geometry_path, desc.geometry_text);
    show_stage("fragment", desc.fragment_path, desc.fragment_text);
    show_stage("compute", desc.compute_path, desc.compute_text);
    for (size_t i = 0; i < desc.define_count; i++)
        tkr_ui_text(UI_FAINT, "defines %s", desc.defines[i]);
    tkr_variable_info attribute;
    for (size_t i = 0; tkr_program_attribute_at(program, i, &attribute); i++)
        tkr_ui_text(UI_FAINT, "in %s %s", attribute.type.name, attribute.name);
    const char *obstacle = tkr_program_get_instancing_obstacle(program);
    if (obstacle)
        tkr_ui_text(UI_FAINT, "not instanced: %s", obstacle);
}

static void show_mesh(tkr_mesh mesh) {
    const tkr_geometry geometry = tkr_mesh_get_geometry(mesh);
    if (!tkr_ok(geometry))
        return;
    const tkr_geometry_info info = tkr_geometry_get_info(geometry);
    tkr_ui_text(UI_FAINT, "%zu vertices, %zu triangles", info.vertex_count, info.triangle_count);
}

void tkr_show_settings(struct selection_panel *panel, tkr_provider provider) {
    switch (tkr_get_kind(provider)) {
    case TKR_PROVIDER_OBJECT:
        show_object(panel, (tkr_object){provider.id});
        break;
    case TKR_PROVIDER_CAMERA:
        show_camera(panel, (tkr_camera){provider.id});
        break;
    case TKR_PROVIDER_LIGHT:
        show_light((tkr_light){provider.id});
        break;
    case TKR_PROVIDER_MATERIAL:
        show_material(panel, (tkr_material){provider.id});
        break;
    case TKR_PROVIDER_PROGRAM:
        show_program((tkr_program){provider.id});
        break;
    case TKR_PROVIDER_MESH:
        show_mesh((tkr_mesh){provider.id});
        break;
    default:
        break;
    }
}
