// The plain way to draw one mesh by itself.
#include "render/lone.h"

#include "animation/upload.h"
#include "gpu/draw/commit.h"
#include "gpu/draw/pass.h"
#include "render/detail/detail.h"

bool tkr__lone_begin(struct walk *walk, const struct draw_item *item, size_t first_link) {
    if (item->lod && item->level == 0)
        walk->chosen_level = tkr__select_level(item, tkr__walk_chain(walk));
    if (item->lod && item->level != walk->chosen_level)
        return false;
    if (item->is_posed)
        tkr__pose_upload_now(tkr__outermost_row(tkr__walk_chain(walk)));
    const struct chain chain = {walk->chain.items + first_link, walk->chain.count - first_link};
    tkr__pass_set_pipeline(tkr__item_pipeline(item), tkr__chain_is_mirrored(chain));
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
