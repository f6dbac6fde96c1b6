// The plain way to draw one mesh by itself.
#include "render/lone.h"

#include "gpu/draw/commit.h"
#include "gpu/draw/pass.h"
#include "render/detail/detail.h"

// The outermost object is the one whose transform is committed.
static bool is_mirrored(struct chain chain, size_t first_link) {
    for (size_t i = first_link; i < chain.count; i++) {
        const uint32_t row = tkr__ref_row(&chain.refs[i]);
        if (row != NO_ROW)
            return tkr__object_group(row)->key.is_mirrored;
    }
    return false;
}

bool tkr__lone_begin(struct walk *walk, const struct draw_item *item, size_t first_link) {
    static const tkr_pipeline standard = {0};
    if (item->lod && item->level == 0)
        walk->chosen_level = tkr__select_level(item, &walk->chain);
    if (item->lod && item->level != walk->chosen_level)
        return false;
    tkr__pass_set_pipeline(item->material ? &item->material->pipeline : &standard,
                           is_mirrored(tkr__walk_chain(walk), first_link));
    return true;
}

void tkr__lone_finish(const struct draw_item *item) {
    if (tkr__pass_bind_geometry(item->geometry, &item->program->build->plain.inputs))
        tkr__pass_draw(item->geometry);
}

void tkr__lone_draw(struct walk *walk, const struct draw_item *item) {
    struct build *build = item->program->build;
    if (tkr__lone_begin(walk, item, 0) &&
        tkr__commit(build, &build->plain, item->plan, tkr__walk_chain(walk)))
        tkr__lone_finish(item);
}
