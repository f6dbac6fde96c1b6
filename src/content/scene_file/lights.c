// Lights in a scene file. They are listed in the order of their indices in `lights[]`.
#include "content/material_file/fingerprint.h"
#include "content/scene_file/load.h"
#include "content/scene_file/save.h"

#include <tukor/light.h>
#include <tukor/provider.h>

#include <stdlib.h>

enum {
    LIGHT_INDEX_LIMIT = 4096
};

static const char *const kind_words[] = {"directional", "point", "spot", NULL};

// ---- Loading

static tkr_light_desc read_desc(struct json_reader *reader, const struct json_value *entry) {
    const tkr_light_desc desc = {
        .kind = (tkr_light_kind)tkr__json_get_word(reader, entry, "kind", kind_words),
        .power = tkr__get_vec3(reader, entry, "power", GLMS_VEC3_ONE),
        .position = tkr__get_vec3(reader, entry, "position", GLMS_VEC3_ZERO),
        .direction = tkr__get_vec3(reader, entry, "direction", GLMS_VEC3_ZERO),
        .attenuation = tkr__get_vec3(reader, entry, "attenuation", GLMS_VEC3_ZERO),
        .outer_angle = tkr__get_angle(reader, entry, "outer_angle", 0),
        .inner_angle = tkr__get_angle(reader, entry, "inner_angle", 0),
        .range = tkr__json_get_float(reader, entry, "range", 0),
    };
    if (desc.inner_angle > (desc.outer_angle > 0 ? desc.outer_angle : glm_rad(30)))
        READ_FAIL(reader, entry, "\"inner_angle\" must not be above \"outer_angle\"");
    return desc;
}

// A new light gets the lowest free index, so `fillers` hold the lower ones for a while.
static tkr_light new_light(struct scene_build *build, const struct json_value *entry,
                           id_list *fillers) {
    struct scene_load *load = build->load;
    const tkr_light_desc desc = read_desc(&load->reader, entry);
    const int index = tkr__get_int(&load->reader, entry, "index", 0, LIGHT_INDEX_LIMIT, 0);
    while (!load->reader.failed) {
        const tkr_light light = tkr_light_new_(tkr__at_line(load, entry), build->scene, &desc);
        const bool is_wanted = build->root.id || tkr_light_get_index_(load->site, light) >= index;
        id_list *list = is_wanted ? &build->spawned.lights : fillers;
        if (!tkr__load_check(load, tkr_ok(light) && ARRAY_PUSH(list, light.id)))
            tkr_destroy_(load->site, light.id);
        else if (is_wanted)
            return light;
    }
    return (tkr_light){FAILED_ID};
}

void tkr__load_lights(struct scene_build *build, const struct json_value *list) {
    static const char *const keys[] = {
        "kind",  "power", "position", "direction", "attenuation", "outer_angle", "inner_angle",
        "range", "index", "on",       "parent",    PROVIDER_KEYS, NULL};
    struct scene_load *load = build->load;
    id_list fillers = {0};
    JSON_EACH (entry, list) {
        if (!tkr__check_entry(load, entry, "a light", keys))
            break;
        const tkr_light light = new_light(build, entry, &fillers);
        tkr__load_provider_keys(load, entry, light.id);
        if (!tkr__json_get_flag(&load->reader, entry, "on", true))
            tkr__load_check(load, tkr_remove_(load->site, build->scene.id, light.id));
    }
    tkr__destroy_all(&fillers);
}

// ---- Saving

static bool is_on(struct provider *light, const struct provider *scene) {
    return scene && tkr__provider_index(&light->parents, scene) < light->parents.count;
}

bool tkr__lights_match(tkr_id a, tkr_id b) {
    const struct provider *first = tkr__as_provider(tkr__peek(a));
    const struct provider *second = tkr__as_provider(tkr__peek(b));
    const tkr_light_desc one = tkr_light_get_desc_(tkr__call.site, (tkr_light){a});
    const tkr_light_desc other = tkr_light_get_desc_(tkr__call.site, (tkr_light){b});
    return first && second && one.kind == other.kind && glms_vec3_eqv(one.power, other.power) &&
           glms_vec3_eqv(one.position, other.position) &&
           glms_vec3_eqv(one.direction, other.direction) &&
           glms_vec3_eqv(one.attenuation, other.attenuation) &&
           one.outer_angle == other.outer_angle && one.inner_angle == other.inner_angle &&
           one.range == other.range && first->parents.count == second->parents.count &&
           tkr__fingerprint(first) == tkr__fingerprint(second);
}

static void write_desc(struct scene_save *save, const tkr_light_desc *desc) {
    struct json_writer *writer = tkr__save_writer(save);
    tkr__json_string(writer, "kind", kind_words[desc->kind]);
    tkr__write_floats(writer, "power", desc->power.raw, 3);
    tkr__write_vec3(writer, "position", desc->position, GLMS_VEC3_ZERO);
    tkr__write_vec3(writer, "direction", desc->direction, GLMS_VEC3_ZERO);
    tkr__write_vec3(writer, "attenuation", desc->attenuation, GLMS_VEC3_ZERO);
    if (desc->outer_angle != 0)
        tkr__write_angle(writer, "outer_angle", desc->outer_angle);
    if (desc->inner_angle != 0)
        tkr__write_angle(writer, "inner_angle", desc->inner_angle);
    tkr__write_float(writer, "range", desc->range, 0);
}

// A light whose parent was destroyed gives no light, so it is saved as switched off.
static void write_light(struct scene_save *save, tkr_light light, int index) {
    struct provider *provider = tkr__as_provider(tkr__peek(light.id));
    const tkr_light_desc desc = tkr_light_get_desc_(tkr__call.site, light);
    const tkr_object parent = tkr_light_get_parent_(tkr__call.site, light);
    const bool is_orphan =
        !glms_vec3_eqv(tkr_light_get_world_desc_(tkr__call.site, light).power, desc.power);
    tkr__set_subject(save, "light", provider->names.items[0]);
    tkr__json_open(tkr__save_writer(save), NULL, '{');
    tkr__write_int(tkr__save_writer(save), "index", index, 0);
    write_desc(save, &desc);
    tkr__write_flag(&save->out, "on", is_on(provider, &save->scene->provider) && !is_orphan, true);
    if (parent.id)
        tkr__write_reference(save, "parent", parent.id);
    tkr__write_plain_provider(save, provider);
    tkr__json_close(tkr__save_writer(save), '}');
}

static int index_of(tkr_id light) {
    return tkr_light_get_index_(tkr__call.site, (tkr_light){light});
}

static int compare_lights(const void *left, const void *right) {
    const tkr_id a = *(const tkr_id *)left;
    const tkr_id b = *(const tkr_id *)right;
    return index_of(a) != index_of(b) ? index_of(a) - index_of(b) : (a > b) - (a < b);
}

void tkr__write_lights(struct scene_save *save) {
    const struct provider *scene = &save->scene->provider;
    id_list lights = {0};
    for (struct resource *light = NULL; (light = tkr__next_resource(KIND_LIGHT, light));)
        if ((light->owner == scene->resource.id || is_on(tkr__as_provider(light), scene)) &&
            tkr__names_find(&save->attachments, &light->id, sizeof light->id) == MODEL_NONE)
            tkr__save_check(save, ARRAY_PUSH(&lights, light->id));
    if (lights.count == 0)
        return;
    qsort(lights.items, lights.count, sizeof *lights.items, compare_lights);
    tkr__json_open(tkr__save_writer(save), "lights", '[');
    int next = 0; // the index that a light gets if the file gives none
    ARRAY_EACH (const tkr_id, id, &lights) {
        const int index =
            index_of(*id) > next && index_of(*id) <= LIGHT_INDEX_LIMIT ? index_of(*id) : 0;
        write_light(save, (tkr_light){*id}, index);
        next = (index ? index : next) + 1;
    }
    tkr__json_close(tkr__save_writer(save), ']');
    ARRAY_FREE(&lights);
}
