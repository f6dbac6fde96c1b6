// Editing a scene: naming objects, choosing their parents, adding and deleting them, and saving.
#include "inspect/panels.h"

#include <stdio.h>
#include <string.h>

// ---- Choosing an object, by a click on it in the picture or in the tree

static bool is_same_choice(const struct object_choice *a, const struct object_choice *b) {
    return a->owner.id == b->owner.id && a->type == b->type && a->offset == b->offset;
}

bool tkr_show_object_choice(struct selection_panel *panel, const char *label,
                            const struct object_choice *choice, tkr_object chosen) {
    const bool is_waiting = is_same_choice(&panel->choice, choice);
    tkr_ui_field(label, UI_PLAIN, "Press the button, and then click an object");
    const struct label name =
        tkr_ok(chosen) ? tkr_label_of(tkr_as_provider(chosen)) : (struct label){"none"};
    if (tkr_ui_text_button(is_waiting ? "click an object" : name.text))
        panel->choice = is_waiting ? (struct object_choice){0} : *choice;
    return tkr_ui_field_end(tkr_ok(chosen));
}

// It stays where it is in the world. A parent that tkr_object_reparent would refuse is dropped.
static void change_parent(tkr_object object, tkr_object parent) {
    for (tkr_object above = parent; above.id; above = tkr_object_get_parent(above))
        if (above.id == object.id)
            return;
    if (!parent.id || isnormal(glms_mat4_det(tkr_object_get_world_matrix(parent))))
        tkr_object_reparent(object, parent);
}

bool tkr_finish_object_choice(struct selection_panel *panel, tkr_provider clicked) {
    const struct object_choice choice = panel->choice;
    panel->choice = (struct object_choice){0};
    if (!tkr_ok(choice.owner))
        return false;
    if (tkr_get_kind(clicked) != TKR_PROVIDER_OBJECT)
        return true;
    const tkr_object chosen = {clicked.id};
    uint8_t *component =
        choice.type ? tkr_component_get_(TKR_HERE, choice.owner, choice.type) : NULL;
    if (component)
        memcpy(component + choice.offset, &chosen, sizeof chosen);
    else if (!choice.type)
        change_parent(choice.owner, chosen);
    return true;
}

// ---- Objects

void tkr_show_identity(struct selection_panel *panel, tkr_object object) {
    char name[256];
    // A longer name would be cut by an edit.
    if ((size_t)snprintf(name, sizeof name, "%s", tkr_object_get_name(object)) < sizeof name) {
        tkr_ui_field("name", UI_PLAIN, NULL);
        if (tkr_ui_text_box(name, sizeof name))
            tkr_object_set_name(object, name);
        tkr_ui_field_end(false);
    }
    if (tkr_show_object_choice(panel, "parent", &(struct object_choice){object},
                               tkr_object_get_parent(object)))
        change_parent(object, (tkr_object){0});
}

enum addition {
    ADD_CUBE,
    ADD_SPHERE,
    ADD_PLANE,
    ADD_CYLINDER,
    ADD_CONE,
    ADD_EMPTY,
    ADD_MODEL,
    ADD_PREFAB,
};

static const char *const addition_names[] = {"cube", "sphere", "plane", "cylinder",
                                             "cone", "empty",  "model", "prefab"};

static tkr_geometry make_shape(enum addition shape) {
    switch (shape) {
    case ADD_SPHERE:
        return tkr_geometry_sphere(0);
    case ADD_PLANE:
        return tkr_geometry_plane(0);
    case ADD_CYLINDER:
        return tkr_geometry_cylinder(0);
    case ADD_CONE:
        return tkr_geometry_cone(0);
    default:
        return tkr_geometry_cube();
    }
}

static tkr_object add_shape(struct editing *editing, tkr_scene scene) {
    if (!tkr_ok(editing->program))
        editing->program = tkr_program_load("tukor/lit.vert", "tukor/phong.frag");
    const tkr_material material = tkr_material_new(editing->program);
    return tkr_object_new(scene,
                          tkr_mesh_new(material, make_shape((enum addition)editing->addition)));
}

// Copies of one file share one model, for as long as the path in the box stays the same.
static tkr_object add_model(struct editing *editing, tkr_scene scene) {
    if (!tkr_ok(editing->model))
        editing->model = tkr_model_load(editing->path);
    return tkr_ok(editing->model) ? tkr_model_spawn(editing->model, scene) : (tkr_object){0};
}

// An empty handle after a message.
static tkr_object add_object(struct editing *editing, tkr_scene scene) {
    switch (editing->addition) {
    case ADD_EMPTY:
        return tkr_object_new(scene, (tkr_mesh){0});
    case ADD_MODEL:
        return add_model(editing, scene);
    case ADD_PREFAB:
        return tkr_prefab_spawn(editing->path, scene);
    default:
        return add_shape(editing, scene);
    }
}

static tkr_object show_adding(struct editing *editing, tkr_scene scene, vec3s position) {
    editing->addition = tkr_choose("new object", (unsigned)editing->addition, addition_names,
                                   COUNT_OF(addition_names));
    const bool needs_file = editing->addition >= ADD_MODEL;
    if (needs_file) {
        tkr_ui_field("from file", UI_PLAIN, NULL);
        if (tkr_ui_text_box(editing->path, sizeof editing->path))
            editing->model = (tkr_model){0};
        tkr_ui_field_end(false);
    }
    if (!tkr_ui_button("Add object") || (needs_file && !*editing->path))
        return (tkr_object){0};
    const tkr_object object = add_object(editing, scene);
    if (!tkr_ok(object))
        return (tkr_object){0};
    tkr_object_set_name(object, needs_file ? tkr_label_file(editing->path)
                                           : addition_names[editing->addition]);
    tkr_object_set_position(object, position);
    return object;
}

// ---- Scenes

static bool save_scene(tkr_id scene, const char *path) {
    return tkr_scene_save((tkr_scene){scene}, path);
}

static void show_saving(struct editing *editing, tkr_scene scene) {
    const char *path = tkr_scene_get_path(scene);
    if (editing->form.owner != scene.id)
        tkr_save_form_reset(&editing->form, scene.id, path ? path : "scene.json");
    tkr_show_save_form(&editing->form, "Save scene", path, save_scene);
}

tkr_provider tkr_show_editing(struct editing *editing, tkr_provider selection) {
    const tkr_provider_kind kind = tkr_get_kind(selection);
    const tkr_object object = {kind == TKR_PROVIDER_OBJECT ? selection.id : 0};
    const tkr_scene scene = object.id ? tkr_object_get_scene(object) : (tkr_scene){selection.id};
    if (tkr_get_kind(scene) != TKR_PROVIDER_SCENE ||
        !tkr_ui_node(0, "Edit the scene", UI_NODE_HEADER, NULL))
        return (tkr_provider){0};
    const vec3s position = object.id ? tkr_object_get_world_position(object) : GLMS_VEC3_ZERO;
    tkr_provider next = tkr_as_provider(show_adding(editing, scene, position));
    if (object.id && tkr_ui_button("Delete this object")) {
        tkr_destroy(object);
        next = tkr_as_provider(scene);
    }
    show_saving(editing, scene);
    tkr_ui_node_end();
    return next;
}
