// The order in which the parts of a model are drawn when its root is the drawable.
#include "render/parts.h"

#include "base/state.h"
#include "spatial/meshes.h"
#include "world/object.h"
#include "world/parts.h"

static struct {
    ARRAY(struct sort_item) items; // each index is a row
    ARRAY(uint32_t) rows;
} sorting;

static void free_sorting(void) {
    ARRAY_FREE(&sorting.items);
    ARRAY_FREE(&sorting.rows);
}

static void include_if_blended(struct mesh *mesh, const struct material *material, void *box) {
    if (material && material->pipeline.blend != TKR_BLEND_NONE && mesh->geometry->bounds.is_finite)
        tkr__box_include(box, &mesh->geometry->bounds.box);
}

// 0 for an opaque part. Of blended ones, the furthest has the smallest key.
static uint32_t key_of(uint32_t row, const struct viewer *viewer) {
    tkr_box box = EMPTY_BOX;
    tkr__visit_meshes(tkr__object_archetype(row), include_if_blended, &box);
    if (tkr__box_is_empty(&box))
        return 0;
    const vec3s center = glms_mat4_mulv3(tkr__matrix_load(tkr__world_matrix(row)),
                                         glms_vec3_center(box.min, box.max), 1);
    const vec3s away = {{viewer->away[0], viewer->away[1], viewer->away[2]}};
    return tkr__float_key(0 - glms_vec3_dot(center, away));
}

struct row_list tkr__parts_in_order(uint32_t root, const struct viewer *viewer) {
    AT_CLOSE(free_sorting);
    sorting.items.count = 0;
    for (uint32_t row = root; row != NO_ROW; row = tkr__part_next(root, row)) {
        if (tkr__object_archetype(row)->provider.children.count == 0 ||
            tkr__part_is_hidden(root, row))
            continue;
        const struct sort_item item = {key_of(row, viewer), row};
        if (!ARRAY_PUSH(&sorting.items, item))
            return (struct row_list){0};
    }
    const size_t count = sorting.items.count;
    if (count == 0 || !ARRAY_RESERVE(&sorting.items, 2 * count) ||
        !ARRAY_RESERVE(&sorting.rows, count))
        return (struct row_list){0};
    tkr__sort(sorting.items.items, count);
    for (size_t i = 0; i < count; i++)
        sorting.rows.items[i] = sorting.items.items[i].index;
    return (struct row_list){sorting.rows.items, count};
}
