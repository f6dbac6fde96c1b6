// Saves a scene file: the two runs, and the keys of a scene itself.
#include "content/scene_file/save.h"

#include "base/platform/platform.h"
#include "components/binding.h"
#include "content/scene_file/unknown.h"
#include "render/detail/detail.h"

#include <tukor/scene_file.h>

#include <stdio.h>

void tkr__set_subject(struct scene_save *save, const char *kind, const char *name) {
    if (save->is_first_run)
        return;
    if (name && *name)
        snprintf(save->subject, sizeof save->subject, "the %s \"%.200s\"", kind, name);
    else
        snprintf(save->subject, sizeof save->subject, "an unnamed %s", kind);
}

void tkr__report_unsaved(const struct scene_save *save, const char *what, const char *name,
                         const char *remedy) {
    if (save->is_first_run)
        return;
    tkr__warning(TKR_CODE_UNSUPPORTED, "\"%s\" cannot hold %s%s%s%s of %s; %s", save->out.path,
                 what, name ? " \"" : "", name ? name : "", name ? "\"" : "", save->subject,
                 remedy);
}

void tkr__report_unsaved_once(struct scene_save *save, const char *what, const char *name,
                              const char *remedy) {
    const char *const key[] = {what, name};
    uint32_t *is_reported =
        save->is_first_run ? NULL : tkr__names_slot(&save->reported, key, sizeof key);
    if (!is_reported || *is_reported != MODEL_NONE)
        return;
    *is_reported = 1;
    const size_t length = strlen(save->subject);
    snprintf(save->subject + length, sizeof save->subject - length, ", nor that of any other");
    tkr__report_unsaved(save, what, name, remedy);
    save->subject[length] = '\0';
}

// ---- One scene

static void write_hlod(struct scene_save *save) {
    struct json_writer *writer = tkr__save_writer(save);
    const tkr_hlod_desc desc = tkr__scene_hlod_desc(save->scene);
    if (desc.cell_size == 0)
        return;
    tkr__json_open_inline(writer, "hlod", '{');
    tkr__json_number(writer, "cell_size", desc.cell_size);
    tkr__json_number(writer, "screen_size", desc.screen_size);
    tkr__json_number(writer, "max_error", desc.max_error);
    tkr__json_number(writer, "budget_ms", desc.budget_ms);
    tkr__json_double(writer, "memory_limit", fmin((double)desc.memory_limit, JSON_LARGEST_INTEGER));
    tkr__json_close(writer, '}');
}

// Systems belong to the program and not to its data, so this is only a note.
static void note_systems(const struct scene_save *save) {
    size_t count = 0;
    for (struct resource *other = NULL; (other = tkr__next_resource(KIND_OTHER, other));)
        count += other->owner == save->scene->provider.resource.id && tkr__system_peek(other->id);
    if (count > 0 && !save->is_first_run)
        tkr__note(TKR_CODE_UNSUPPORTED,
                  "\"%s\" cannot hold the systems of %s; make them again after loading it",
                  save->out.path, save->subject);
}

static bool is_light_or_camera(const struct provider *scene, struct provider *child) {
    (void)scene;
    return child->class->kind == TKR_PROVIDER_LIGHT ||
           (child->class->kind == TKR_PROVIDER_CAMERA && tkr__peek(child->resource.id));
}

static void write_scene_keys(struct scene_save *save, struct scene *scene) {
    const struct provider_ref ref = tkr__ref_of(&scene->provider);
    save->scene = scene;
    tkr__plan_scene(save);
    note_systems(save);
    tkr__write_provider_keys(save, &ref, NULL);
    tkr__write_added(save, &scene->provider, is_light_or_camera, false);
    write_hlod(save);
    tkr__write_unknown(save, tkr__unknown_of(ref.id), UNKNOWN_KEY, NULL);
    tkr__write_lights(save);
    tkr__write_cameras(save);
    tkr__write_objects(save);
}

void tkr__define_scene(struct scene_save *save, const char *key, struct resource *resource) {
    tkr__json_open(tkr__save_writer(save), key, '{');
    write_scene_keys(save, (struct scene *)resource);
    tkr__json_close(tkr__save_writer(save), '}');
}

// ---- The file

static void first_run(struct scene_save *save, struct scene *scene) {
    const struct scene_origin *origin = (const struct scene_origin *)scene->origin;
    const struct json_writer discarding = {.text.failed = true};
    save->is_first_run = true;
    if (origin && origin->library)
        tkr__list_named_assets(save, origin->library);
    tkr__list_model_pieces(save);
    save->out.writer = discarding;
    tkr__define_scene(save, NULL, &scene->provider.resource);
    save->out.writer = discarding;
    tkr__finish_listing_assets(save);
    tkr__list_model_pieces(save); // again, now that the table of models is complete
    save->is_first_run = false;
    save->out.writer = (struct json_writer){0};
}

static void second_run(struct scene_save *save, struct scene *scene) {
    struct json_writer *writer = tkr__save_writer(save);
    tkr__json_open(writer, NULL, '{');
    tkr__json_string(writer, "format", SCENE_FORMAT_NAME);
    tkr__json_number(writer, "version", SCENE_FORMAT_VERSION);
    tkr__write_tables(save);
    snprintf(save->subject, sizeof save->subject, "the scene");
    write_scene_keys(save, scene);
    tkr__json_close(writer, '}');
    if (writer->text.length > JSON_SIZE_LIMIT)
        tkr__save_check(save, REJECT(TKR_CODE_LIMIT,
                                     "cannot save \"%s\": a scene file holds up to %d MiB",
                                     save->out.path, JSON_SIZE_LIMIT >> 20));
}

static void free_save(struct scene_save *save) {
    tkr__free_originals(save);
    for (size_t kind = 0; kind < ASSET_KIND_COUNT; kind++)
        tkr__names_free(&save->names[kind]);
    tkr__names_free(&save->reported);
    tkr__names_free(&save->asset_places);
    tkr__names_free(&save->piece_places);
    ARRAY_FREE(&save->assets);
    ARRAY_FREE(&save->pieces);
    ARRAY_FREE(&save->members);
    tkr__free(save->objects);
    tkr__text_free(&save->out.writer.text);
    tkr__text_free(&save->out.key);
}

bool tkr_scene_save_(tkr_site site, tkr_scene scene, const char *path) {
    struct scene *self = ENTER(site) ? tkr__scene_resolve(scene) : NULL;
    if (!self || !tkr__require_no_system() || !REQUIRE(path, "the path is NULL"))
        return false;
    const size_t failures = tkr__memory_probe.failures;
    tkr__store_catch_up();
    tkr__bindings_watch_all();
    tkr__bindings_flush();
    char *real_path = tkr__platform_real_path(path);
    struct scene_save save = {
        .out = {.path = path, .what = "scene", .write_texture = tkr__write_texture_use},
        .real_path = real_path,
        .objects = tkr__allocate(tkr__row_count() + 1, sizeof *save.objects),
        .row_count = tkr__row_count(),
    };
    if (tkr__save_check(&save, save.objects != NULL))
        first_run(&save, self);
    if (!save.failed)
        second_run(&save, self);
    const struct text *text = &save.out.writer.text;
    const bool is_saved = !save.failed && !text->failed && tkr__memory_probe.failures == failures &&
                          tkr__file_write(path, text->chars, text->length);
    free_save(&save);
    tkr__free(real_path);
    return is_saved;
}
