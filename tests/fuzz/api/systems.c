// Calls on components and systems.
#include "arguments.h"

typedef struct {
    vec3s velocity;
    int32_t mode;
    tkr_object target;
} body;
TKR_COMPONENT(body);

typedef struct {
    vec4s color;
    mat4s matrix;
} paint;
TKR_COMPONENT(paint);

typedef struct {
    bool is_on;
} marker;
TKR_COMPONENT(marker);

static tkr_component_type *any_type(void) {
    tkr_component_type *const types[] = {TKR_TYPE(body), TKR_TYPE(paint), TKR_TYPE(marker)};
    tkr_component_type *type = types[below(COUNT_OF(types))];
    list("    %s", type->name);
    return type;
}

#define TYPE any_type()

// ---- Components

static void repaint(tkr_object object, vec4s color) {
    paint *coat = tkr_component_get(object, paint);
    if (coat)
        coat->color = color;
}

static void equip_objects(tkr_scene scene) {
    tkr_object *objects = room(4 * COUNT, sizeof *objects);
    tkr_scene_get_objects(scene, objects, 4 * COUNT);
    for (size_t i = 0; i < 4 * COUNT && objects[i].id; i++) {
        tkr_component_add(objects[i], body, {.mode = 1});
        if (FLAG)
            tkr_component_add(objects[i], paint, {.matrix = glms_mat4_identity()});
    }
}

CALL(8, equip_objects(SCENE));
CALL(5, tkr_component_add(OBJECT, body, {POINT, SIZE, OR_EMPTY(tkr_object, OBJECT)}));
CALL(5, tkr_component_add(OBJECT, paint, {RGBA, glms_translate_make(POINT)}));
CALL(2, tkr_component_add(OBJECT, marker, {FLAG}));
CALL(3, tkr_component_remove_(TKR_HERE, OBJECT, TYPE));
CALL(2, repaint(OBJECT, RGBA));
CALL(1, tkr_component_has(OBJECT, body), tkr_component_count_(TKR_HERE, SCENE, TYPE));
CALL(2, tkr_component_bind(paint, color, FLAG ? "tint" : MEMBER));
CALL(1, tkr_component_bind(paint, matrix, "modelMatrix"));
CALL(1, tkr_component_bind(body, velocity, MEMBER), tkr_component_bind(body, mode, MEMBER));
CALL(2, tkr_component_describe(body, TKR_FIELD(body, velocity), TKR_FIELD(body, target),
                               TKR_RANGE_FIELD(body, mode, 0, NUMBER)));
CALL(1, tkr_component_describe(paint, TKR_COLOR_FIELD(paint, color), TKR_FIELD(paint, matrix)));
CALL(1, tkr_component_type_at(INDEX, OUT(tkr_component_info, 1)));

// ---- Systems

static void run_system(const tkr_chunk *chunk) {
    const body *bodies = tkr_chunk_column(chunk, body);
    paint *coats = FLAG ? tkr_chunk_column(chunk, paint) : NULL;
    tkr_transform *transforms = FLAG ? tkr_chunk_transforms(chunk) : NULL;
    for (size_t i = 0; i < chunk->count; i++) {
        act_in_callback("system", chunk->objects[i].id);
        if (coats)
            coats[i].color = RGBA;
        if (transforms)
            transforms[i].position = bodies && FLAG ? bodies[i].velocity : POINT;
    }
}

// The driver's own state is for one thread, so this makes no random choice.
static void run_parallel_system(const tkr_chunk *chunk) {
    tkr_transform *transforms = tkr_chunk_transforms(chunk);
    for (size_t i = 0; transforms && i < chunk->count; i++) {
        const tkr_object object = chunk->objects[i];
        transforms[i].position.y += chunk->time_step;
        if (tkr_component_has(object, marker))
            tkr_destroy(object);
        tkr_component_add(object, marker, {true});
        tkr_component_remove(object, paint);
        tkr_object_set_visible(object, false); // is refused
    }
}

static tkr_system make_system(bool is_parallel) {
    return tkr_system_new(
        SCENE, DESC(tkr_system_desc, .run = OR_NULL(is_parallel ? run_parallel_system : run_system),
                    .with = {OR_NULL(TYPE)}, .without = {one_in(4) ? TYPE : NULL},
                    .optional = {FLAG ? TYPE : NULL}, .order = integer_between(0, 1),
                    .parallel = is_parallel));
}

MAKER(SYSTEMS, 5, KEEP(make_system(one_in(4))));
CALL(1, tkr_system_set_enabled(SYSTEM, FLAG));
CALL(8, tkr_system_run(SYSTEM, FRACTION));
