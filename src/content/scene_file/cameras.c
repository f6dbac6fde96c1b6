// Cameras in a scene file.
#include "content/material_file/fingerprint.h"
#include "content/scene_file/load.h"
#include "content/scene_file/save.h"
#include "world/camera.h"
#include "world/table.h"

#include <tukor/draw.h>
#include <tukor/lod.h>
#include <tukor/provider.h>

#include <limits.h>

static const float default_near = 0.1F;
static const float default_far = 1000;

static struct camera *camera_of(tkr_id id) {
    return (struct camera *)tkr__peek(id);
}

// ---- Loading

static tkr_lens read_lens(struct json_reader *reader, const struct json_value *entry) {
    const struct json_value *z_far = tkr__json_get(entry, "far");
    const tkr_lens lens = {
        .orthographic = tkr__json_get(entry, "height") != NULL,
        .fov_y = tkr__get_angle(reader, entry, "fov", glm_rad(60)),
        .height = tkr__json_get_float(reader, entry, "height", 0),
        .z_near = tkr__json_get_float(reader, entry, "near", default_near),
        .z_far = z_far ? (float)tkr__read_real(reader, z_far, "far", true) : default_far,
        .aspect = tkr__json_get_float(reader, entry, "aspect", 0),
    };
    if (lens.orthographic && tkr__json_get(entry, "fov"))
        READ_FAIL(reader, entry,
                  "a camera has either \"fov\", for perspective, or \"height\", for parallel rays");
    if (lens.fov_y <= 0 || lens.fov_y >= GLM_PIf)
        READ_FAIL(reader, entry, "\"fov\" must be above 0 and below 180 degrees");
    return lens;
}

static void load_place(struct scene_load *load, const struct json_value *entry, tkr_camera camera) {
    tkr_transform place = tkr__get_transform(&load->reader, entry, tkr__identity_transform());
    const struct json_value *look_at = tkr__json_get(entry, "look_at");
    const vec3s target = tkr__get_vec3(&load->reader, entry, "look_at", GLMS_VEC3_ZERO);
    if (look_at && tkr__json_get(entry, "rotation"))
        READ_FAIL(&load->reader, look_at, "a camera has either \"rotation\" or \"look_at\"");
    if (look_at && glms_vec3_eqv(target, place.position))
        READ_FAIL(&load->reader, look_at, "the camera is at the point that it should look at");
    if (load->reader.failed)
        return;
    tkr_camera_set_position_(load->site, camera, place.position);
    tkr_camera_set_rotation_(load->site, camera, place.rotation);
    if (look_at)
        tkr_camera_look_at_(tkr__at_line(load, look_at), camera, place.position, target);
}

static void load_settings(struct scene_build *build, const struct json_value *entry,
                          tkr_camera camera) {
    struct scene_load *load = build->load;
    struct json_reader *reader = &load->reader;
    const tkr_lens lens = read_lens(reader, entry);
    const int lowest = tkr__get_int(reader, entry, "lowest_layer", INT_MIN, INT_MAX, INT_MIN);
    const int highest = tkr__get_int(reader, entry, "highest_layer", INT_MIN, INT_MAX, INT_MAX);
    const bool reorders = tkr__json_get_flag(reader, entry, "reordering", false);
    const bool is_added = tkr__json_get_flag(reader, entry, "added_to_scene", false);
    const tkr_site site = tkr__at_line(load, entry);
    if (tkr__json_get(entry, "reordering"))
        tkr_camera_set_reordering_(site, camera, reorders);
    tkr__load_check(
        load, !reader->failed && tkr_camera_set_lens_(site, camera, &lens) &&
                  tkr_camera_set_layers_(site, camera, lowest, highest) &&
                  (!is_added || build->root.id || tkr_add_(site, build->scene.id, camera.id)));
}

static tkr_camera new_camera(struct scene_build *build) {
    struct scene_load *load = build->load;
    const tkr_camera camera = tkr_camera_perspective_(load->site, 1, default_near, default_far);
    if (!tkr__load_check(load, tkr_ok(camera) && ARRAY_PUSH(&build->spawned.cameras, camera.id))) {
        tkr_destroy_(load->site, camera.id);
        return (tkr_camera){FAILED_ID};
    }
    tkr__peek(camera.id)->owner = build->scene.id;
    tkr__load_check(load, tkr__scene_list_camera(tkr__scene_resolve(build->scene), camera.id));
    return camera;
}

static void load_detail_sources(struct scene_build *build, const struct json_value *list) {
    const tkr_id *camera = build->spawned.cameras.items;
    JSON_EACH (entry, list) {
        const int source =
            tkr__get_int(&build->load->reader, entry, "detail_source", 0, (int)list->count - 1, -1);
        if (build->load->reader.failed)
            return;
        camera_of(*camera++)->detail_source = source < 0 ? 0 : build->spawned.cameras.items[source];
    }
}

void tkr__load_cameras(struct scene_build *build, const struct json_value *list) {
    static const char *const keys[] = {
        "fov",           "height",         "near",        "far",
        "aspect",        "position",       "rotation",    "look_at",
        "parent",        "added_to_scene", "reordering",  "lowest_layer",
        "highest_layer", "detail_source",  PROVIDER_KEYS, NULL};
    JSON_EACH (entry, list) {
        if (!tkr__check_entry(build->load, entry, "a camera", keys))
            return;
        const tkr_camera camera = new_camera(build);
        load_settings(build, entry, camera);
        load_place(build->load, entry, camera);
        tkr__load_provider_keys(build->load, entry, camera.id);
    }
    load_detail_sources(build, list);
}

// ---- Saving

static tkr_transform place_of(const struct camera *camera) {
    tkr_transform place = tkr__identity_transform();
    place.position = camera->position;
    memcpy(place.rotation.raw, camera->rotation, sizeof camera->rotation);
    return place;
}

bool tkr__cameras_match(tkr_id a, tkr_id b) {
    const struct camera *one = camera_of(a);
    const struct camera *other = camera_of(b);
    const tkr_lens *lens = &one->lens;
    bool is_turned = false;
    for (size_t i = 0; i < COUNT_OF(one->rotation); i++)
        is_turned |= one->rotation[i] != other->rotation[i];
    return !is_turned && glms_vec3_eqv(one->position, other->position) &&
           lens->orthographic == other->lens.orthographic && lens->fov_y == other->lens.fov_y &&
           lens->height == other->lens.height && lens->z_near == other->lens.z_near &&
           lens->z_far == other->lens.z_far && lens->aspect == other->lens.aspect &&
           one->reordering == other->reordering && one->lowest_layer == other->lowest_layer &&
           one->highest_layer == other->highest_layer &&
           !one->detail_source == !other->detail_source &&
           tkr__fingerprint(&one->provider) == tkr__fingerprint(&other->provider);
}

static size_t find_camera(const id_list *cameras, tkr_id id) {
    size_t index = 0;
    while (index < cameras->count && cameras->items[index] != id)
        index++;
    return index;
}

static bool is_added(const struct scene_save *save, const struct camera *camera) {
    const provider_list *children = &save->scene->provider.children;
    return tkr__provider_index(children, &camera->provider) < children->count;
}

static void write_lens(struct json_writer *writer, const tkr_lens *lens) {
    if (lens->orthographic)
        tkr__json_number(writer, "height", lens->height);
    else
        tkr__write_angle(writer, "fov", lens->fov_y);
    tkr__write_float(writer, "near", lens->z_near, default_near);
    tkr__write_float(writer, "far", lens->z_far, default_far);
    tkr__write_float(writer, "aspect", lens->aspect, 0);
}

static void write_camera(struct scene_save *save, struct camera *camera, const id_list *cameras) {
    struct json_writer *writer = tkr__save_writer(save);
    const tkr_transform place = place_of(camera);
    const tkr_transform identity = tkr__identity_transform();
    const size_t source = find_camera(cameras, camera->detail_source);
    tkr__set_subject(save, "camera", NULL);
    tkr__json_open(writer, NULL, '{');
    write_lens(writer, &camera->lens);
    tkr__write_transform(writer, &place, &identity);
    if (tkr__object_peek(camera->parent) != NO_ROW)
        tkr__write_reference(save, "parent", camera->parent);
    tkr__write_flag(&save->out, "added_to_scene", is_added(save, camera), false);
    if (camera->reordering != TKR_TOGGLE_DEFAULT)
        tkr__json_bool(writer, "reordering", camera->reordering == TKR_TOGGLE_ON);
    tkr__write_int(writer, "lowest_layer", camera->lowest_layer, INT_MIN);
    tkr__write_int(writer, "highest_layer", camera->highest_layer, INT_MAX);
    if (source < cameras->count)
        tkr__json_number(writer, "detail_source", (double)source);
    else if (camera_of(camera->detail_source))
        tkr__report_unsaved(save, "the detail source", NULL,
                            "pass that camera to tkr_scene_add_camera too");
    tkr__write_plain_provider(save, &camera->provider);
    tkr__json_close(writer, '}');
}

static void list_camera(struct scene_save *save, id_list *cameras, tkr_id id) {
    if (camera_of(id) && find_camera(cameras, id) == cameras->count &&
        tkr__names_find(&save->attachments, &id, sizeof id) == MODEL_NONE)
        tkr__save_check(save, ARRAY_PUSH(cameras, id));
}

void tkr__write_cameras(struct scene_save *save) {
    const struct scene_origin *origin = (const struct scene_origin *)save->scene->origin;
    id_list cameras = {0};
    for (size_t i = 0; origin && i < origin->cameras.count; i++)
        list_camera(save, &cameras, origin->cameras.items[i]);
    for (struct resource *other = NULL; (other = tkr__next_resource(KIND_CAMERA, other));)
        if (tkr__saved_object(save, camera_of(other->id)->parent) ||
            is_added(save, camera_of(other->id)))
            list_camera(save, &cameras, other->id);
    const struct optional_entry list = tkr__entry_open(save, "cameras", '[');
    ARRAY_EACH (const tkr_id, id, &cameras)
        write_camera(save, camera_of(*id), &cameras);
    tkr__entry_close(save, &list, ']');
    ARRAY_FREE(&cameras);
}
