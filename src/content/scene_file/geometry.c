// Geometry in a scene file: the call that makes a shape, or else the vertices themselves.
#include "base/scalar.h"
#include "content/scene_file/load.h"
#include "content/scene_file/save.h"
#include "gpu/geometry/attribute.h"

#include <tukor/shapes.h>

enum {
    DEFAULT_SEGMENTS = 48,
    MOST_SEGMENTS = 2048,
};

const char *const tkr__shape_words[] = {"quad",  "target_quad",    "fullscreen", "cube", "sphere",
                                        "plane", "infinite_plane", "cylinder",   "cone", "torus",
                                        NULL};

// These two are in the order of their enumerations.
static const char *const primitive_words[] = {"triangles",
                                              "triangle_strip",
                                              "triangle_fan",
                                              "lines",
                                              "line_strip",
                                              "line_loop",
                                              "points",
                                              "lines_adjacency",
                                              "line_strip_adjacency",
                                              "triangles_adjacency",
                                              "triangle_strip_adjacency",
                                              "patches",
                                              NULL};
static const char *const type_words[] = {"float", "unorm8", "snorm8", "unorm16", "snorm16", "uint8",
                                         "int8",  "uint16", "int16",  "uint32",  "int32",   NULL};

static const float default_tube_radius = 0.25F;

// NULL if the shape's call has no such argument.
static const char *segments_key(enum shape_kind kind) {
    if (kind == SHAPE_PLANE)
        return "divisions";
    return kind == SHAPE_SPHERE || kind >= SHAPE_CYLINDER ? "segments" : NULL;
}

static int default_segments(enum shape_kind kind) {
    if (!segments_key(kind))
        return 0;
    return kind == SHAPE_PLANE ? 1 : DEFAULT_SEGMENTS;
}

static bool is_signed(tkr_attribute_type type) {
    return strchr("si", type_words[type][0]) != NULL;
}

// ---- Loading shapes

bool tkr__read_shape(struct scene_load *load, const struct json_value *definition,
                     struct shape_call *shape) {
    struct json_reader *reader = &load->reader;
    const struct json_value *word =
        definition->kind == JSON_STRING ? definition : tkr__json_get(definition, "shape");
    if (!word || !tkr__json_require(reader, word, JSON_STRING, "\"shape\""))
        return false;
    const int index = tkr__find_word(word->string, tkr__shape_words);
    if (index < 0)
        return !READ_FAIL(reader, word, "there is no shape \"%.200s\"; %s", word->string,
                          tkr__suggest_word(word->string, tkr__shape_words).text);
    const enum shape_kind kind = (enum shape_kind)(SHAPE_QUAD + index);
    const char *const keys[] = {"shape", segments_key(kind),
                                kind == SHAPE_TORUS ? "tube_radius" : NULL, NULL};
    if (definition->kind == JSON_OBJECT)
        tkr__json_check_keys(reader, definition, "this shape", keys);
    *shape = (struct shape_call){kind};
    if (keys[1])
        shape->segments = tkr__get_int(reader, definition, keys[1], kind == SHAPE_PLANE ? 1 : 3,
                                       MOST_SEGMENTS, default_segments(kind));
    if (keys[2])
        shape->tube_radius = tkr__json_get_float(reader, definition, keys[2], default_tube_radius);
    return !reader->failed;
}

static tkr_geometry make_shape(tkr_site site, const struct shape_call *shape) {
    switch (shape->kind) {
    case SHAPE_QUAD:
        return tkr_geometry_quad_(site);
    case SHAPE_TARGET_QUAD:
        return tkr_geometry_target_quad_(site);
    case SHAPE_FULLSCREEN:
        return tkr_geometry_fullscreen_(site);
    case SHAPE_SPHERE:
        return tkr_geometry_sphere_(site, shape->segments);
    case SHAPE_PLANE:
        return tkr_geometry_plane_(site, shape->segments);
    case SHAPE_INFINITE_PLANE:
        return tkr_geometry_infinite_plane_(site);
    case SHAPE_CYLINDER:
        return tkr_geometry_cylinder_(site, shape->segments);
    case SHAPE_CONE:
        return tkr_geometry_cone_(site, shape->segments);
    case SHAPE_TORUS:
        return tkr_geometry_torus_(site, shape->tube_radius, shape->segments);
    default:
        return tkr_geometry_cube_(site);
    }
}

// ---- Loading vertices

// A new block, or NULL after a message.
static void *read_data(struct scene_load *load, const struct json_value *list, const char *what,
                       tkr_attribute_type type) {
    const size_t size = tkr__value_size(type, 1);
    const double span = ldexp(1, 8 * (int)size);
    const double least = is_signed(type) ? -span / 2 : 0;
    uint8_t *data = load->reader.failed ? NULL : tkr__allocate(list->count + 1, size);
    if (!tkr__load_check(load, data != NULL))
        return NULL;
    uint8_t *at = data;
    JSON_EACH (item, list) {
        if (type == TKR_ATTRIBUTE_FLOAT)
            tkr__real_store(at, size, tkr__read_real(&load->reader, item, what, true));
        else
            tkr__integer_store(
                at, size,
                (int64_t)tkr__read_integer(&load->reader, item, what, least, least + span - 1));
        at += size;
    }
    return data;
}

// Returns how many values it has.
static size_t read_attribute(struct scene_load *load, const struct json_value *key,
                             tkr_attribute *attribute) {
    static const char *const keys[] = {"size", "type", "per_instance", "data", NULL};
    struct json_reader *reader = &load->reader;
    const struct json_value *entry = tkr__json_value_of(key);
    if (!tkr__check_entry(load, entry, "an attribute", keys))
        return 0;
    const struct json_value *data = tkr__get_list(load, entry, "data");
    attribute->name = key->string;
    attribute->components = tkr__get_int(reader, entry, "size", 1, MATRIX_SIZE_LIMIT, 3);
    attribute->type = (tkr_attribute_type)tkr__json_get_word(reader, entry, "type", type_words);
    attribute->per_instance = tkr__json_get_flag(reader, entry, "per_instance", false);
    if (data->count % (unsigned)attribute->components != 0)
        READ_FAIL(reader, data, "\"%.200s\" has %u numbers, which is no multiple of its size, %d",
                  key->string, (unsigned)data->count, attribute->components);
    attribute->data = read_data(load, data, key->string, attribute->type);
    return data->count / (unsigned)attribute->components;
}

static void read_attributes(struct scene_load *load, const struct json_value *attributes,
                            tkr_geometry_desc *desc) {
    if (attributes->count > TKR_MAX_ATTRIBUTES) {
        READ_FAIL(&load->reader, attributes, "a geometry has up to %d attributes",
                  TKR_MAX_ATTRIBUTES);
        return;
    }
    bool is_counted[2] = {false}; // for vertices, and for instances
    tkr_attribute *attribute = desc->attributes;
    JSON_EACH (key, attributes) {
        const size_t count = read_attribute(load, key, attribute);
        size_t *expected = attribute->per_instance ? &desc->instance_count : &desc->vertex_count;
        if (is_counted[attribute->per_instance] && count != *expected)
            READ_FAIL(&load->reader, key, "\"%.200s\" has %zu values, but those before it have %zu",
                      key->string, count, *expected);
        is_counted[attribute++->per_instance] = true;
        *expected = count;
    }
}

static tkr_geometry make_vertices(struct scene_load *load, const struct json_value *entry) {
    struct json_reader *reader = &load->reader;
    tkr_geometry_desc desc = {
        .vertex_count = (size_t)tkr__get_int(reader, entry, "vertex_count", 0, ELEMENT_LIMIT, 0),
        .primitive = (tkr_primitive)tkr__json_get_word(reader, entry, "primitive", primitive_words),
        .patch_size = tkr__get_int(reader, entry, "patch_size", 0, PATCH_SIZE_LIMIT, 0),
    };
    read_attributes(load, tkr__json_get_or(reader, entry, "attributes", &tkr__json_empty_object),
                    &desc);
    const struct json_value *indices = tkr__get_list(load, entry, "indices");
    desc.index_count = indices->count;
    if (indices != &tkr__json_empty_array)
        desc.indices = read_data(load, indices, "indices", TKR_ATTRIBUTE_UINT32);
    const int instances = tkr__get_int(reader, entry, "instance_count", 0, ELEMENT_LIMIT, -1);
    const tkr_site site = tkr__at_line(load, entry);
    const tkr_geometry made =
        reader->failed ? (tkr_geometry){FAILED_ID} : tkr_geometry_new_(site, &desc);
    if (instances >= 0 && !reader->failed)
        tkr__load_check(load, tkr_geometry_set_instance_count_(site, made, (size_t)instances));
    for (size_t i = 0; i < TKR_MAX_ATTRIBUTES; i++)
        tkr__free((void *)desc.attributes[i].data);
    tkr__free((void *)desc.indices);
    return made;
}

tkr_id tkr__make_geometry(struct scene_load *load, const struct json_value *definition) {
    static const char *const keys[] = {"shape",          "model",      "attributes",
                                       "indices",        "primitive",  "vertex_count",
                                       "instance_count", "patch_size", NULL};
    struct shape_call shape;
    if (tkr__read_shape(load, definition, &shape))
        return make_shape(tkr__at_line(load, definition), &shape).id;
    return tkr__check_entry(load, definition, "a geometry", keys)
               ? make_vertices(load, definition).id
               : FAILED_ID;
}

// ---- Saving

static void write_shape(struct scene_save *save, const char *key, const struct shape_call *shape) {
    struct json_writer *writer = tkr__save_writer(save);
    const char *word = tkr__shape_words[shape->kind - SHAPE_QUAD];
    const bool is_also_a_name =
        tkr__names_find(&save->names[ASSET_GEOMETRY], word, strlen(word)) != MODEL_NONE;
    if (shape->segments == default_segments(shape->kind) && shape->kind != SHAPE_TORUS &&
        !is_also_a_name) {
        tkr__json_string(writer, key, word);
        return;
    }
    tkr__json_open_inline(writer, key, '{');
    tkr__json_string(writer, "shape", word);
    tkr__write_int(writer, segments_key(shape->kind), shape->segments,
                   default_segments(shape->kind));
    tkr__write_float(writer, "tube_radius", shape->tube_radius, 0);
    tkr__json_close(writer, '}');
}

static void write_data(struct json_writer *writer, const char *key, const void *data, size_t count,
                       tkr_attribute_type type) {
    const size_t size = tkr__value_size(type, 1);
    tkr__json_open_inline(writer, key, '[');
    for (size_t i = 0; i < count && !writer->text.failed; i++) {
        const uint8_t *at = (const uint8_t *)data + i * size;
        tkr__json_number(writer, NULL,
                         type == TKR_ATTRIBUTE_FLOAT
                             ? tkr__real_load(at, size)
                             : (double)tkr__integer_load(at, size, is_signed(type)));
    }
    tkr__json_close(writer, ']');
}

static void write_attribute(struct scene_save *save, const struct attribute *attribute) {
    struct json_writer *writer = tkr__save_writer(save);
    if (attribute->source) {
        tkr__report_unsaved(save, "the attribute", attribute->name,
                            "it lies in a buffer, so set that again after loading the scene");
        return;
    }
    tkr__json_open(writer, attribute->name, '{');
    tkr__json_number(writer, "size", attribute->size);
    tkr__write_word(&save->out, "type", type_words, attribute->type);
    tkr__write_flag(&save->out, "per_instance", attribute->per_instance, false);
    write_data(writer, "data", attribute->bytes.items, attribute->count * (size_t)attribute->size,
               attribute->type);
    tkr__json_close(writer, '}');
}

void tkr__define_geometry(struct scene_save *save, const char *key, struct resource *resource) {
    const struct geometry *geometry = (const struct geometry *)resource;
    struct json_writer *writer = tkr__save_writer(save);
    if (geometry->shape.kind != SHAPE_NONE) {
        write_shape(save, key, &geometry->shape);
        return;
    }
    if (geometry->callback)
        tkr__report_unsaved(save, "the draw callback", NULL, "the geometry is saved as empty");
    tkr__json_open(writer, key, '{');
    tkr__write_word(&save->out, "primitive", primitive_words, geometry->primitive);
    tkr__write_int(writer, "patch_size", geometry->patch_size, 0);
    if (!geometry->position)
        tkr__json_number(writer, "vertex_count", (double)geometry->vertex_count);
    if (geometry->has_instances)
        tkr__json_number(writer, "instance_count", (double)geometry->instance_count);
    tkr__json_open(writer, "attributes", '{');
    ARRAY_EACH (const struct attribute, attribute, &geometry->attributes)
        write_attribute(save, attribute);
    tkr__json_close(writer, '}');
    if (geometry->index_type)
        write_data(writer, "indices", geometry->indices.items, geometry->indices.count,
                   TKR_ATTRIBUTE_UINT32);
    tkr__json_close(writer, '}');
}
