// Lists the meshes of some draws, puts them in the documented order, and draws them plainly.
#include "render/explain/replay.h"

#include "animation/upload.h"
#include "components/binding.h"
#include "gpu/device/gl_state.h"
#include "gpu/device/screen.h"
#include "gpu/draw/commit.h"
#include "gpu/draw/pass.h"
#include "gpu/target/framebuffer.h"
#include "render/draw.h"
#include "render/lone.h"
#include "render/viewer.h"
#include "world/object.h"
#include "world/transform.h"

#include <stdlib.h>

// ---- Listing

// The outermost object is the one whose transform is committed.
static uint32_t object_in(const struct walk *walk) {
    for (size_t i = walk->extra_count; i < walk->chain.count; i++)
        if (tkr__ref_row(&walk->chain.items[i]) != NO_ROW)
            return tkr__ref_row(&walk->chain.items[i]);
    return NO_ROW;
}

static float depth_of(const struct viewer *viewer, uint32_t row) {
    const vec3s away = {{viewer->away[0], viewer->away[1], viewer->away[2]}};
    return row == NO_ROW ? 0 : glms_vec3_dot(away, tkr__matrix_column(tkr__world_matrix(row), 3));
}

// Only a scene skips objects and changes their order.
static void place_in_scene(struct replayed *mesh, const struct viewer *viewer) {
    const struct group_key *key = mesh->row == NO_ROW ? NULL : &tkr__object_group(mesh->row)->key;
    mesh->layer = key ? key->layer : 0;
    mesh->serial =
        tkr__id_serial(key ? tkr__object_id(mesh->row) : mesh->item.mesh->provider.resource.id);
    if (tkr__replayed_pipeline(mesh).blend != TKR_BLEND_NONE)
        mesh->depth = depth_of(viewer, mesh->row);
    if (key && key->is_hidden)
        mesh->skipped = TKR_REASON_HIDDEN;
    else if (!tkr__viewer_sees_layer(viewer, mesh->layer))
        mesh->skipped = TKR_REASON_SKIPPED_LAYER;
}

static void list_item(struct walk *walk, const struct draw_item *item) {
    struct replay *replay = (struct replay *)walk;
    if (item->level > 0 || item->program->build->shaders->only_captures)
        return;
    struct replayed mesh = {*item,
                            replay->refs.count,
                            walk->chain.count,
                            object_in(walk),
                            .draw = replay->draw_count,
                            .found = replay->meshes.count,
                            .depth = INFINITY};
    if (walk->scene_depth > 0) {
        const struct viewer viewer = tkr__find_viewer(tkr__walk_chain(walk));
        place_in_scene(&mesh, &viewer);
    }
    ARRAY_EACH (const struct provider_ref, ref, &walk->chain)
        replay->failed = replay->failed || !ARRAY_PUSH(&replay->refs, *ref);
    replay->failed = replay->failed || !ARRAY_PUSH(&replay->meshes, mesh);
}

static void list_scene(struct walk *walk, struct scene *scene) {
    struct replay *replay = (struct replay *)walk;
    replay->draw_count += walk->scene_depth == 1;
    for (const struct group *group = scene->groups; group; group = group->next) {
        for (size_t place = 0; place < group->count; place++) {
            const struct provider_ref object = tkr__ref_of_object(group->rows[place]);
            if (tkr__ref_gather(&object))
                tkr__walk_from(walk, object);
        }
    }
    tkr__walk_children(walk, &scene->provider);
    replay->draw_count += walk->scene_depth == 1;
}

void tkr__replay_open(struct replay *replay, int width, int height, const float background[4]) {
    *replay = (struct replay){
        .walk = {.visit_item = list_item, .visit_scene = list_scene},
        .width = width,
        .height = height,
        .background = {{background[0], background[1], background[2], background[3]}},
        .stats = tkr__stats,
        .call = tkr__call,
    };
    tkr__bindings_flush();
    tkr__update_world_matrices();
}

void tkr__replay_open_current(struct replay *replay) {
    const struct target *target = tkr__destination_peek().target;
    tkr__view_refresh();
    tkr__replay_open(replay, tkr__view.width, tkr__view.height,
                     target ? target->clear_color : tkr__screen_background);
}

void tkr__replay_add(struct replay *replay, tkr_id drawable, const tkr_provider *extra,
                     size_t count) {
    struct provider_ref ref;
    replay->draw_count++;
    if (tkr__resolve_drawable(drawable, &ref) && tkr__walk_start(&replay->walk, extra, count))
        tkr__walk_down(&replay->walk, &ref);
    else
        replay->failed = true;
}

void tkr__replay_add_current(struct replay *replay, tkr_id drawable, const tkr_provider *extra,
                             size_t count) {
    if (tkr__add_target_extra(&extra, &count))
        tkr__replay_add(replay, drawable, extra, count);
    else
        replay->failed = true;
}

// ---- Ordering

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_ages(const void *left, const void *right) {
    const struct replayed *a = left;
    const struct replayed *b = right;
    if (a->draw != b->draw)
        return COMPARE(a->draw, b->draw);
    if (a->layer != b->layer)
        return COMPARE(a->layer, b->layer);
    return a->serial != b->serial ? COMPARE(a->serial, b->serial) : COMPARE(a->found, b->found);
}

static int compare_depths(const void *left, const void *right) {
    const struct replayed *a = left;
    const struct replayed *b = right;
    if (a->run != b->run)
        return COMPARE(a->run, b->run);
    return COMPARE(b->depth, a->depth) ? COMPARE(b->depth, a->depth) : compare_ages(a, b);
}

static bool keeps_its_place(const struct replayed *mesh) {
    const tkr_pipeline pipeline = tkr__replayed_pipeline(mesh);
    return pipeline.depth_test == TKR_DEPTH_OFF || pipeline.stencil.test != TKR_STENCIL_OFF;
}

static void sort_meshes(struct replayed *meshes, size_t count) {
    qsort(meshes, count, sizeof *meshes, compare_ages);
    for (struct replayed *mesh = meshes + 1; mesh < meshes + count; mesh++)
        mesh->run = mesh[-1].run + (mesh->draw != mesh[-1].draw || mesh->layer != mesh[-1].layer ||
                                    keeps_its_place(mesh) || keeps_its_place(mesh - 1));
    qsort(meshes, count, sizeof *meshes, compare_depths);
}

// ---- Drawing

bool tkr__replay_begin(struct replay *replay) {
    if (replay->failed)
        return false;
    if (replay->meshes.count > 0)
        sort_meshes(replay->meshes.items, replay->meshes.count);
    const tkr_site site = replay->call.site;
    const tkr_target target =
        tkr_target_new_(site, &(tkr_target_desc){replay->width, replay->height});
    replay->failed = !tkr__peek(target.id);
    if (!replay->failed) {
        replay->target = target;
        replay->failed = !tkr_target_begin_(site, target);
        tkr__view_refresh();
    }
    tkr__call = replay->call;
    return !replay->failed;
}

void tkr__replay_close(struct replay *replay) {
    if (replay->target.id) {
        tkr_target_end_(replay->call.site);
        tkr__retire(tkr__peek(replay->target.id));
    }
    ARRAY_FREE(&replay->walk.chain);
    ARRAY_FREE(&replay->meshes);
    ARRAY_FREE(&replay->refs);
    tkr__stats = replay->stats;
    tkr__call = replay->call;
}

static void draw_mesh(struct replay *replay, const struct replayed *mesh,
                      const struct treatment *treatment) {
    const struct chain chain = {replay->refs.items + mesh->first_ref, mesh->ref_count};
    const struct draw_item *item = &mesh->item;
    struct build *build = item->program->build;
    tkr__pass_set_pipeline(&treatment->pipeline,
                           mesh->row != NO_ROW && tkr__object_group(mesh->row)->key.is_mirrored);
    if (item->is_posed)
        tkr__pose_upload_now(tkr__outermost_row(chain));
    build->is_replayed = true;
    if (treatment->uses_probe)
        replay->failed |=
            !tkr__probe_draw(build, item->plan, chain, item->geometry, treatment->question);
    else if (tkr__commit(build, &build->plain, item->plan, chain) &&
             tkr__pass_bind_geometry(item->geometry, &build->plain.inputs))
        tkr__pass_draw(item->geometry);
    build->is_replayed = false;
}

void tkr__replay_draw(struct replay *replay, vec4s clear_color, mesh_chooser choose,
                      const void *context, tkr_rect area, struct rgba *pixels) {
    const int height = tkr__destination_peek().viewport[3];
    tkr_clear_(replay->call.site, clear_color);
    tkr__call = replay->call;
    const struct write_masks masks = tkr__writes_begin(
        (const GLint[]){area.x, height - area.y - area.height, area.width, area.height});
    tkr__lone_cache_forget_values();
    tkr__pass_begin();
    ARRAY_EACH (const struct replayed, mesh, &replay->meshes) {
        struct treatment treatment = {tkr__replayed_pipeline(mesh)};
        if (!mesh->skipped && !replay->failed && choose(replay, mesh, context, &treatment))
            draw_mesh(replay, mesh, &treatment);
    }
    tkr__pass_end();
    tkr__writes_end(&masks);
    replay->failed |= !tkr_read_pixels_(replay->call.site, area.x, area.y, area.width, area.height,
                                        (uint8_t *)pixels);
    tkr__call = replay->call;
}
