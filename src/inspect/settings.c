// What each kind of provider has apart from its uniforms. An edit that a setter would refuse is
// dropped here, since an error would make tkr_close fail.
#include "inspect/panels.h"

#include <math.h>

// ---- Objects, cameras and lights

static void show_object(struct selection_panel *panel, tkr_object object) {
    vec3s position = tkr_object_get_position(object);
    versors rotation = tkr_object_get_rotation(object);
    vec3s scale = tkr_object_get_scale(object);
    bool is_visible = tkr_object_is_visible(object);
    tkr_show_identity(panel, object);
    if (tkr_edit_floats("position", position.raw, 3, 0.02F))
        tkr_object_set_position(object, position);
    if (tkr_edit_rotation("rotation", &panel->angles, &rotation))
        tkr_object_set_rotation(object, rotation);
    if (tkr_edit_floats("scale", scale.raw, 3, 0.01F))
        tkr_object_set_scale(object, scale);
    if (tkr_edit_flag("visible", &is_visible))
        tkr_object_set_visible(object, is_visible);
    tkr_show_collider(object);
    tkr_show_components(panel, object);
}

static void show_lens(tkr_camera camera) {
    tkr_lens lens = tkr_camera_get_lens(camera);
    float span = lens.orthographic ? lens.height : glm_deg(lens.fov_y);
    float range[] = {lens.z_near, lens.z_far};
    bool is_edited =
        tkr_edit_floats(lens.orthographic ? "height" : "field of view", &span, 1, 0.2F);
    is_edited |= tkr_edit_floats("near, far", range, 2, 0.02F);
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
    if (tkr_edit_floats("place", position.raw, 3, 0.02F))
        tkr_camera_set_position(camera, position);
    if (tkr_edit_rotation("rotation", &panel->angles, &rotation))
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
    if (desc.kind != TKR_LIGHT_DIRECTIONAL && tkr_edit_floats("place", desc.position.raw, 3, 0.02F))
        tkr_light_set_position(light, desc.position);
    if (desc.kind != TKR_LIGHT_POINT && tkr_edit_floats("direction", desc.direction.raw, 3, 0.01F))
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
    new.blend = (tkr_blend)tkr_choose("blend", old.blend, blends, COUNT_OF(blends));
    new.depth_test =
        (tkr_depth_test)tkr_choose("depth test", old.depth_test, tests, COUNT_OF(tests));
    new.cull = (tkr_cull)tkr_choose("cull", old.cull, culls, COUNT_OF(culls));
    bool is_edited = tkr_edit_flag("depth write", &writes_depth);
    is_edited |= tkr_edit_flag("color write", &writes_color);
    is_edited |= tkr_edit_flag("wireframe", &new.wireframe);
    is_edited |= tkr_edit_floats("depth bias", &new.depth_bias, 1, 0.05F);
    if (new.blend != TKR_BLEND_CUSTOM)
        new.blending = (tkr_blending){0};
    new.no_depth_write = !writes_depth;
    new.no_color_write = !writes_color;
    if (is_edited || new.blend != old.blend || new.depth_test != old.depth_test ||
        new.cull != old.cull)
        tkr_material_set_pipeline(material, &new);
}

static bool save_material(tkr_id material, const char *path) {
    return tkr_material_save((tkr_material){material}, path);
}

// The path box belongs to the first material that is shown, until another's button is pressed.
static void show_saving(struct save_form *form, tkr_material material) {
    const char *path = tkr_material_get_path(material);
    if (form->owner != material.id) {
        if (form->owner && !tkr_ui_button("Save as..."))
            return;
        tkr_save_form_reset(form, material.id, path ? path : "material.json");
    }
    tkr_show_save_form(form, "Save", path, save_material);
}

static void show_material(struct selection_panel *panel, tkr_material material) {
    if (tkr_ui_node(0, "Pipeline", 0, NULL)) {
        show_pipeline(material);
        tkr_ui_node_end();
    }
    if (tkr_ok(material))
        show_saving(&panel->material_form, material);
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
