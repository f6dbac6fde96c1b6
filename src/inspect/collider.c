// An object's collider: its fields in the panel, and its outline in the picture. An edit that
// tkr_object_set_collider would refuse is put right or dropped, since an error fails tkr_close.
#include "inspect/panels.h"

#include <math.h>

enum {
    LAST_LAYER = 31,
    MOST_OUTLINE_POINTS = 2048,
};

static const float least_size = 1e-3F; // a size of zero would mean a fitted one

static bool draws_triangles(tkr_provider provider) {
    tkr_provider child = {0};
    for (size_t i = 0; tkr_child_at(provider, i, &child); i++) {
        if (tkr_get_kind(child) != TKR_PROVIDER_MESH)
            continue;
        const tkr_geometry geometry = tkr_mesh_get_geometry((tkr_mesh){child.id});
        const tkr_geometry_info info =
            tkr_ok(geometry) ? tkr_geometry_get_info(geometry) : (tkr_geometry_info){0};
        if (info.has_bounds && info.triangle_count > 0)
            return true;
    }
    return false;
}

static bool is_more_than_a_point(tkr_object object) {
    const tkr_box box = tkr_object_get_tree_bounds(object);
    return glms_vec3_distance(box.min, box.max) > 0;
}

static bool edit_size(const char *label, float *numbers, int count) {
    if (!tkr_edit_floats(label, numbers, count, 0.01F))
        return false;
    float largest = 0;
    for (int i = 0; i < count; i++)
        largest = fmaxf(largest, numbers[i] = fmaxf(numbers[i], 0));
    numbers[0] = largest > 0 ? numbers[0] : least_size;
    return true;
}

static bool edit_shape(tkr_collider_desc *desc) {
    bool is_edited = tkr_edit_floats("center", desc->center.raw, 3, 0.02F);
    if (desc->kind == TKR_COLLIDER_PLANE)
        is_edited |= tkr_edit_floats("normal", desc->normal.raw, 3, 0.01F);
    if (desc->kind == TKR_COLLIDER_BOX)
        is_edited |= edit_size("half size", desc->half_size.raw, 3);
    if (desc->kind == TKR_COLLIDER_SPHERE || desc->kind == TKR_COLLIDER_CAPSULE)
        is_edited |= edit_size("radius", &desc->radius, 1);
    if (desc->kind == TKR_COLLIDER_CAPSULE) {
        is_edited |= edit_size("height", &desc->height, 1);
        desc->height = fmaxf(desc->height, 2 * desc->radius);
    }
    return is_edited && isfinite(desc->height);
}

static bool edit_layers(tkr_collider_desc *desc) {
    double layer = desc->layer;
    tkr_ui_field("layer", UI_PLAIN, NULL);
    bool is_edited = tkr_ui_doubles(&layer, 1, true, 0, LAST_LAYER);
    tkr_ui_field_end(false);
    desc->layer = (int)fmin(fmax(layer, 0), LAST_LAYER);
    double ignored = desc->ignored_layers;
    tkr_ui_field("ignored layers", UI_PLAIN,
                 "The sum of 1 for layer 0, 2 for layer 1, 4 for layer 2, and so on");
    is_edited |= tkr_ui_numbers(0, TKR_SCALAR_UINT, &ignored, 1, 0.1F);
    tkr_ui_field_end(false);
    desc->ignored_layers = (uint32_t)ignored;
    return is_edited;
}

// It keeps what has nothing to do with the shape.
static tkr_collider_desc fitted(const tkr_collider_desc *desc, tkr_collider_kind kind) {
    return (tkr_collider_desc){.kind = kind,
                               .layer = desc->layer,
                               .ignored_layers = desc->ignored_layers,
                               .is_trigger = desc->is_trigger,
                               .is_2d = desc->is_2d};
}

// A spawned model has its triangles in its parts.
static bool can_set(tkr_object object, const tkr_collider_desc *desc) {
    if (desc->kind != TKR_COLLIDER_MESH || desc->geometry.id)
        return !desc->geometry.id || tkr_ok(desc->geometry);
    return draws_triangles(tkr_as_provider(object)) || is_more_than_a_point(object);
}

void tkr_show_collider(tkr_object object) {
    static const char *const kinds[] = {"none", "plane", "sphere", "box", "capsule", "mesh"};
    tkr_collider_desc desc = tkr_object_get_collider(object);
    const tkr_collider_kind kind =
        (tkr_collider_kind)tkr_choose("collider", desc.kind, kinds, COUNT_OF(kinds));
    bool must_fit = kind != desc.kind;
    bool is_edited = false;
    if (desc.kind != TKR_COLLIDER_NONE && tkr_ui_node(0, "Collider", UI_NODE_OPEN, NULL)) {
        is_edited = edit_shape(&desc);
        is_edited |= edit_layers(&desc);
        is_edited |= tkr_edit_flag("trigger", &desc.is_trigger);
        is_edited |= tkr_edit_flag("2D", &desc.is_2d);
        must_fit |= tkr_ui_button("Fit to the meshes");
        tkr_ui_node_end();
    }
    if (must_fit)
        desc = fitted(&desc, kind);
    if ((must_fit || is_edited) && can_set(object, &desc))
        tkr_object_set_collider(object, &desc);
}

void tkr_outline_collider(const struct draws *draws, tkr_object object, float scale) {
    if (tkr_object_get_collider(object).kind == TKR_COLLIDER_NONE)
        return;
    vec3s points[MOST_OUTLINE_POINTS];
    const size_t count = tkr_object_get_collider_outline(object, points, MOST_OUTLINE_POINTS);
    for (size_t i = 0; i + 1 < count && i + 1 < MOST_OUTLINE_POINTS; i += 2)
        tkr_draws_line(draws, object, points[i], points[i + 1], scale, (vec3s){{0.3F, 1, 0.6F}});
}
