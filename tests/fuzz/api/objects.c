// Calls on scenes, objects, transforms, queries, models and scattering.
#include "arguments.h"

// ---- Scenes and objects

static void on_update(tkr_object object, float time_step, void *user_data) {
    (void)user_data;
    tkr_object_translate(object, (vec3s){{time_step, 0, 0}});
    act_in_callback("update", object.id);
}

// Enough objects to be instanced, indexed and merged.
static void make_crowd(tkr_scene scene, tkr_mesh mesh, vec3s corner) {
    for (size_t i = 0; i < 4 * COUNT; i++) {
        const tkr_object object = tkr_object_new(scene, mesh);
        const vec3s offset = {{(float)below(16), 0, (float)below(16)}};
        tkr_object_set_position(object, glms_vec3_add(corner, offset));
        if (i < 3)
            KEEP(object);
    }
}

MAKER(SCENES, 2, KEEP(tkr_scene_new()));
CALL(1, tkr_scene_get_objects(SCENE, OUT(tkr_object, COUNT), COUNT));
CALL(12, tkr_scene_update(SCENE));
CALL(10, KEEP(tkr_object_new(SCENE, one_in(8) ? (tkr_mesh){0} : MESH)));
MAKER(OBJECTS, 4, make_crowd(SCENE, MESH, POINT));
CALL(1, KEEP(tkr_object_get_scene(OBJECT)));
CALL(3, tkr_object_set_visible(OBJECT, FLAG), tkr_object_is_visible(OBJECT));
CALL(3, tkr_object_set_layer(OBJECT, integer_between(-1, 1)), tkr_object_get_layer(OBJECT));
CALL(10, tkr_object_on_update(OBJECT, one_in(8) ? NULL : on_update));
CALL(1, tkr_object_set_user_data(OBJECT, &shared), tkr_object_get_user_data(OBJECT));

// ---- Transforms

CALL(5, tkr_object_set_position(OBJECT, POINT));
CALL(2, tkr_object_set_rotation(OBJECT, ROTATION));
CALL(1, tkr_object_set_rotation(OBJECT, tkr_rotation_towards(DIRECTION, DIRECTION)));
CALL(1, tkr_object_set_rotation(OBJECT, tkr_rotation_from_euler(NUMBER, NUMBER, NUMBER)));
CALL(4, tkr_object_set_scale(OBJECT, vector_between(-2, 2)));
CALL(1, tkr_object_set_euler(OBJECT, NUMBER, NUMBER, NUMBER));
CALL(2, tkr_object_translate(OBJECT, POINT));
CALL(1, tkr_object_rotate(OBJECT, NUMBER, DIRECTION));
CALL(1, tkr_object_look_at(OBJECT, POINT));
CALL(1, tkr_object_get_position(OBJECT), tkr_object_get_rotation(OBJECT));
CALL(1, tkr_object_get_scale(OBJECT), tkr_object_get_world_position(OBJECT));
CALL(1, tkr_object_set_transform(OBJECT, DESC(tkr_transform, ROTATION, POINT, DIRECTION)));
CALL(1, tkr_object_get_transform(OBJECT));
CALL(1, tkr_object_get_world_matrix(OBJECT));
CALL(6, tkr_object_set_parent(OBJECT, one_in(4) ? (tkr_object){0} : OBJECT));
CALL(2, tkr_object_reparent(OBJECT, OR_EMPTY(tkr_object, OBJECT)));
CALL(1, KEEP(tkr_object_get_parent(OBJECT)));
CALL(1, tkr_object_get_children(OBJECT, OUT(tkr_object, COUNT), COUNT));

// ---- Queries

static bool filter_pick(tkr_object object, void *user_data) {
    (void)user_data;
    act_in_callback("pick filter", object.id);
    return FLAG;
}

// Most rays go towards an object.
static tkr_ray any_ray(void) {
    const vec3s origin = POINT;
    const vec3s aim = tkr_object_get_world_position(OBJECT);
    return (tkr_ray){origin, one_in(4) ? DIRECTION : glms_vec3_sub(aim, origin)};
}

#define PICK_OPTIONS \
    DESC(tkr_pick_options, OR_EMPTY(tkr_object, OBJECT), OR_ZERO(POSITIVE), OR_NULL(filter_pick))

CALL(4, KEEP(tkr_scene_pick(SCENE, any_ray()).object));
CALL(4, KEEP(tkr_scene_pick_with(SCENE, any_ray(), PICK_OPTIONS).mesh));
CALL(2, tkr_object_pick(OBJECT, any_ray()));
CALL(1, tkr_object_set_pickable(OBJECT, FLAG), tkr_object_is_pickable(OBJECT));
CALL(1, tkr_ray_hit_plane(any_ray(), POINT, DIRECTION, OUT(vec3s, 1)));
CALL(2, tkr_object_get_bounds(OBJECT), tkr_object_get_tree_bounds(OBJECT));
CALL(2, tkr_scene_find_in_sphere(SCENE, POINT, POSITIVE, OUT(tkr_object, COUNT), COUNT));
CALL(2, tkr_scene_find_in_box(SCENE, BOX, OUT(tkr_object, COUNT), COUNT));
CALL(2, tkr_object_set_name(OBJECT, TEXT));
CALL(1, tkr_object_set_name(OBJECT, tkr_object_get_name(OBJECT)));
CALL(1, KEEP(tkr_scene_find(SCENE, TEXT)), KEEP(tkr_object_find(OBJECT, TEXT)));

// ---- Models

#define MODEL_OPTIONS                                                                      \
    DESC(tkr_model_options, OR_NULL((const tkr_material[]){MATERIAL, MATERIAL}), below(3), \
         OR_EMPTY(tkr_program, PROGRAM), FLAG)

MAKER(MODELS, 1, KEEP(tkr_model_load(path_to_read(MODEL_FILE))));
CALL(2, KEEP(tkr_model_load_with(path_to_read(MODEL_FILE), MODEL_OPTIONS)));
CALL(4, KEEP(tkr_model_spawn(MODEL, SCENE)));
CALL(2, tkr_model_get_info(MODEL), KEEP(tkr_model_get_mesh(MODEL, OR_ZERO(INDEX))));
CALL(1, read_text(tkr_model_get_mesh_name(MODEL, INDEX)));
CALL(1, read_text(tkr_model_get_material_name(MODEL, INDEX)));
CALL(1, tkr_model_get_camera_count(MODEL), tkr_model_get_light_count(MODEL));
CALL(1, KEEP(tkr_model_spawn_camera(MODEL, OBJECT, OR_ZERO(INDEX))));
CALL(1, KEEP(tkr_model_spawn_light(MODEL, OBJECT, OR_ZERO(INDEX), FRACTION)));

// ---- Scattering

static float give_density(vec3s point, vec3s normal, void *user_data) {
    (void)point;
    (void)normal;
    (void)user_data;
    act_in_callback("density", 0);
    return FRACTION;
}

static const tkr_scatter_desc *scatter_desc(void) {
    tkr_scatter_desc *desc = room(1, sizeof *desc);
    *desc = (tkr_scatter_desc){.count = COUNT,
                               .seed = below(4),
                               .max_slope = OR_ZERO(FRACTION),
                               .spacing = OR_ZERO(FRACTION),
                               .density = FLAG ? give_density : NULL,
                               .min_scale = FRACTION,
                               .max_scale = OR_ZERO(number_between(1, 2)),
                               .random_turn = FLAG,
                               .alignment = FRACTION,
                               .offset = NUMBER};
    if (FLAG) {
        desc->surface = OBJECT;
    } else {
        desc->points = POINTS;
        desc->normals = FLAG ? POINTS : NULL;
    }
    return OR_NULL(desc);
}

CALL(1, tkr_scatter(scatter_desc(), OUT(tkr_transform, COUNT)));
CALL(2, tkr_scatter_objects(SCENE, MESH, scatter_desc(), OUT(tkr_object, 2), 2));
