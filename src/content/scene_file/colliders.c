// An object's collider in a scene file: the word for its kind, or the fields of its description.
#include "content/scene_file/load.h"
#include "content/scene_file/save.h"
#include "spatial/collision/collider.h"
#include "spatial/meshes.h"
#include "world/parts.h"

enum {
    LAST_LAYER = 31
};

static const char *const kind_words[] = {"none", "plane", "sphere", "box", "capsule", "mesh", NULL};

// ---- Loading

static uint32_t read_layers(struct scene_load *load, const struct json_value *list) {
    uint32_t layers = 0;
    JSON_EACH (item, list)
        layers |= UINT32_C(1) << (int)tkr__read_integer(&load->reader, item, "ignored_layers", 0,
                                                        LAST_LAYER);
    return layers;
}

static tkr_collider_desc read_desc(struct scene_load *load, const struct json_value *entry) {
    static const char *const keys[] = {"kind",           "center",     "radius",   "height",
                                       "half_size",      "normal",     "geometry", "layer",
                                       "ignored_layers", "is_trigger", "is_2d",    NULL};
    struct json_reader *reader = &load->reader;
    if (tkr__check_entry(load, entry, "a collider", keys) && !tkr__json_get(entry, "kind"))
        READ_FAIL(reader, entry, "a collider needs a kind, such as \"kind\": \"box\"");
    const struct json_value *given = tkr__json_get(entry, "geometry");
    const struct resource *geometry = given ? tkr__load_asset(load, ASSET_GEOMETRY, given) : NULL;
    return (tkr_collider_desc){
        .kind = (tkr_collider_kind)tkr__json_get_word(reader, entry, "kind", kind_words),
        .center = tkr__get_vec3(reader, entry, "center", GLMS_VEC3_ZERO),
        .radius = tkr__json_get_float(reader, entry, "radius", 0),
        .height = tkr__json_get_float(reader, entry, "height", 0),
        .half_size = tkr__get_vec3(reader, entry, "half_size", GLMS_VEC3_ZERO),
        .normal = tkr__get_vec3(reader, entry, "normal", GLMS_VEC3_ZERO),
        .geometry = {geometry ? geometry->id : 0},
        .layer = tkr__get_int(reader, entry, "layer", 0, LAST_LAYER, 0),
        .ignored_layers = read_layers(load, tkr__get_list(load, entry, "ignored_layers")),
        .is_trigger = tkr__json_get_flag(reader, entry, "is_trigger", false),
        .is_2d = tkr__json_get_flag(reader, entry, "is_2d", false),
    };
}

void tkr__load_collider(struct scene_load *load, const struct object_entry *entry) {
    const struct json_value *value = tkr__json_get(entry->json, "collider");
    if (!value)
        return;
    tkr_collider_desc desc = {0};
    if (value->kind == JSON_STRING)
        desc.kind = (tkr_collider_kind)tkr__json_get_word(&load->reader, entry->json, "collider",
                                                          kind_words);
    else if (value->kind != JSON_NULL)
        desc = read_desc(load, value);
    tkr__load_check(load,
                    !load->reader.failed &&
                        tkr_object_set_collider_(tkr__at_line(load, value), entry->object, &desc));
}

// ---- Saving

static bool have_same_place(const tkr_collider_desc *a, const tkr_collider_desc *b) {
    return glms_vec3_eqv(a->center, b->center) && a->radius == b->radius &&
           a->height == b->height && glms_vec3_eqv(a->half_size, b->half_size);
}

static bool are_same(const tkr_collider_desc *a, const tkr_collider_desc *b) {
    return a->kind == b->kind && have_same_place(a, b) && glms_vec3_eqv(a->normal, b->normal) &&
           a->geometry.id == b->geometry.id && a->layer == b->layer &&
           a->ignored_layers == b->ignored_layers && a->is_trigger == b->is_trigger &&
           a->is_2d == b->is_2d;
}

// Sizes that fitting gives are left out, so that the collider goes on fitting an edited mesh.
static tkr_collider_desc without_fitted_sizes(uint32_t row, tkr_collider_desc desc) {
    if (desc.kind == TKR_COLLIDER_MESH || tkr__is_animating(row))
        return desc;
    struct collider *fitted = tkr__collider_new(row, &(tkr_collider_desc){desc.kind});
    if (!fitted)
        return desc;
    if (have_same_place(&fitted->desc, &desc)) {
        desc.center = desc.half_size = GLMS_VEC3_ZERO;
        desc.radius = desc.height = 0;
    }
    tkr__collider_free(fitted);
    return desc;
}

struct piece_comparison {
    const struct collider *collider;
    size_t count;
    bool differs;
};

static void compare_piece(struct mesh *mesh, const struct material *material, void *context) {
    (void)material;
    struct piece_comparison *comparison = context;
    const size_t index = comparison->count++;
    comparison->differs |= index >= comparison->collider->pieces.count ||
                           comparison->collider->pieces.items[index].geometry != mesh->geometry;
}

// Whether loading would give a mesh collider the same triangles from the object's own meshes.
static bool has_own_meshes(const struct scene_save *save, uint32_t row,
                           const struct collider *collider) {
    struct piece_comparison comparison = {collider};
    for (uint32_t part = row; part != NO_ROW;
         part = save->objects[row].original ? tkr__part_next(row, part) : NO_ROW)
        tkr__visit_meshes(tkr__object_archetype(part), compare_piece, &comparison);
    return !collider->desc.geometry.id && !comparison.differs &&
           comparison.count == collider->pieces.count;
}

static void write_layers(struct json_writer *writer, uint32_t layers) {
    if (layers == 0)
        return;
    tkr__json_open_inline(writer, "ignored_layers", '[');
    for (int layer = 0; layer <= LAST_LAYER; layer++)
        if (layers >> layer & 1)
            tkr__json_number(writer, NULL, layer);
    tkr__json_close(writer, ']');
}

// `geometry` may be NULL.
static void write_desc(struct scene_save *save, const tkr_collider_desc *desc,
                       struct geometry *geometry) {
    struct json_writer *writer = tkr__save_writer(save);
    if (!geometry && are_same(desc, &(tkr_collider_desc){desc->kind, .geometry = desc->geometry})) {
        tkr__json_string(writer, "collider", kind_words[desc->kind]);
        return;
    }
    tkr__json_open_inline(writer, "collider", '{');
    tkr__json_string(writer, "kind", kind_words[desc->kind]);
    tkr__write_vec3(writer, "center", desc->center, GLMS_VEC3_ZERO);
    tkr__write_float(writer, "radius", desc->radius, 0);
    tkr__write_float(writer, "height", desc->height, 0);
    tkr__write_vec3(writer, "half_size", desc->half_size, GLMS_VEC3_ZERO);
    tkr__write_vec3(writer, "normal", desc->normal, GLMS_VEC3_ZERO);
    if (geometry)
        tkr__write_asset(save, "geometry", ASSET_GEOMETRY, &geometry->resource);
    tkr__write_int(writer, "layer", desc->layer, 0);
    write_layers(writer, desc->ignored_layers);
    tkr__write_flag(&save->out, "is_trigger", desc->is_trigger, false);
    tkr__write_flag(&save->out, "is_2d", desc->is_2d, false);
    tkr__json_close(writer, '}');
}

void tkr__write_collider(struct scene_save *save, uint32_t row, const struct baseline *baseline) {
    static const tkr_collider_desc none;
    const struct collider *old = baseline->row == NO_ROW ? NULL : tkr__collider_peek(baseline->row);
    const struct collider *collider = tkr__collider_peek(row);
    if (are_same(collider ? &collider->desc : &none, old ? &old->desc : &none))
        return;
    const bool needs_geometry = collider && collider->desc.kind == TKR_COLLIDER_MESH &&
                                !has_own_meshes(save, row, collider);
    if (needs_geometry && collider->pieces.count > 1) {
        tkr__report_unsaved(save, "the mesh collider", NULL,
                            "it was made from other meshes than the object has now");
        return;
    }
    const tkr_collider_desc desc = collider ? without_fitted_sizes(row, collider->desc) : none;
    write_desc(save, &desc, needs_geometry ? collider->pieces.items[0].geometry : NULL);
}
