// The cached path behind tkr_draw(object, ...) in a loop. It gives the same picture and the same
// messages as lone.c, so a first reading can skip this file.
//
// The draws of such a loop have the same start of their chains: the extras, the scene and its
// lights. That start is kept, and only the object and what is below it are walked. For each
// program, the latest plan is kept too, with a list of the uniforms that can differ from draw to
// draw.
#include "base/message.h"
#include "gpu/draw/commit.h"
#include "render/lone.h"
#include "render/streak.h"
#include "world/object.h"

enum {
    MOST_EXTRAS = 8,
    MOST_LAYOUTS = 12,
    MOST_VARYING = 48,
    ENTRY_COUNT = 32,
};

// The latest draw with one program.
struct program_entry {
    stamp made_at;
    const struct plan *plan;                    // NULL in an entry that holds nothing
    const struct interface *program;            // only compared, never read
    const struct layout *layouts[MOST_LAYOUTS]; // of the chain after its start; likewise
    size_t layout_count;
    stamp committed_at;             // when the program last got all its values by this plan; else 0
    bool is_listed;                 // the next two fields are set
    size_t varying_count;           // above MOST_VARYING if they do not fit
    uint32_t varying[MOST_VARYING]; // the uniforms that every draw must look at
};

static struct {
    struct walk walk; // between draws, its chain is the start
    size_t start_length;
    size_t first_object_link; // no link of the chain before this one is an object
    stamp started_at;         // 0 if the start cannot be used again
    bool needs_scene;         // the start has only its extras so far
    tkr_id extras[MOST_EXTRAS];
    size_t extra_count;
    uint64_t scene_id;         // with the next, tells which scene is in the start
    const struct scene *scene; // NULL for a drawable that is no object; only compared
    stamp values_lost_at;      // when another path last sent values
    struct program_entry entries[ENTRY_COUNT];
} cache;

static void reset(void) {
    ARRAY_FREE(&cache.walk.chain);
    memset(&cache, 0, sizeof cache);
}

void tkr__lone_cache_forget_values(void) {
    cache.values_lost_at = tkr__now();
}

static struct chain after_start(const struct walk *walk) {
    return (struct chain){walk->chain.items + cache.start_length,
                          walk->chain.count - cache.start_length};
}

// ---- Plans

// A program has one entry at most, so that entry knows what the program was last sent.
static struct program_entry *entry_of(const struct interface *program) {
    return &cache.entries[program->serial % ENTRY_COUNT];
}

static bool entry_fits(const struct program_entry *entry, const struct interface *program,
                       struct chain rest) {
    if (!entry->plan || entry->program != program || entry->layout_count != rest.count ||
        cache.started_at == 0 || cache.started_at > entry->made_at ||
        tkr__plans_freed_at > entry->made_at)
        return false;
    for (size_t i = 0; i < rest.count; i++)
        if (entry->layouts[i] != rest.refs[i].provider->layout)
            return false;
    return true;
}

static const struct plan *find_plan(const struct walk *walk, const struct program *program) {
    const struct interface *interface = program->build->interface;
    const struct chain rest = after_start(walk);
    struct program_entry *entry = entry_of(interface);
    if (entry_fits(entry, interface, rest))
        return entry->plan;

    const struct plan *plan = tkr__plan_for(interface, tkr__walk_chain(walk));
    entry->made_at = tkr__tick();
    entry->plan = rest.count <= MOST_LAYOUTS ? plan : NULL;
    entry->program = interface;
    entry->layout_count = rest.count;
    entry->committed_at = 0;
    entry->is_listed = false;
    for (size_t i = 0; entry->plan && i < rest.count; i++)
        entry->layouts[i] = rest.refs[i].provider->layout;
    return plan;
}

// ---- Values

// Whether tkr__shared_values_changed_at tells of every change to what this source gives.
static bool is_shared(const struct value_source *source) {
    const tkr_provider_kind kind = cache.walk.chain.items[source->link].provider->class->kind;
    return source->link < cache.start_length && tkr__is_shared_kind(kind) &&
           (source->computed == NOT_COMPUTED || kind == TKR_PROVIDER_CAMERA ||
            kind == TKR_PROVIDER_LIGHT);
}

// A sampler counts, because every draw binds its textures anew.
static bool varies(const struct plan *plan, size_t uniform) {
    const struct uniform *declared = &plan->program->uniforms.items[uniform];
    if (tkr__type_is_sampler(declared->type))
        return true;
    for (size_t i = plan->first_source[uniform]; i < plan->first_source[uniform + 1]; i++)
        if (declared->is_referenced && !is_shared(&plan->sources.items[i]))
            return true;
    return false;
}

static void list_varying(struct program_entry *entry) {
    entry->is_listed = true;
    entry->varying_count = 0;
    for (uint32_t i = 0; i < entry->plan->program->active_count; i++)
        if (varies(entry->plan, i) && entry->varying_count++ < MOST_VARYING)
            entry->varying[entry->varying_count - 1] = i;
}

// Whether the program needs only the uniforms that vary. If so, they are listed.
static bool has_shared_values(struct program_entry *entry, const struct plan *plan) {
    if (entry->plan != plan || entry->committed_at == 0 ||
        entry->committed_at < cache.values_lost_at ||
        entry->committed_at < tkr__shared_values_changed_at)
        return false;
    if (!entry->is_listed)
        list_varying(entry);
    return entry->varying_count <= MOST_VARYING;
}

// False if the caller must draw it now.
static bool join_streak(const struct walk *walk, const struct draw_item *item,
                        const struct program_entry *entry) {
    const struct chain chain = tkr__walk_chain(walk);
    const struct chain rest = {chain.refs + cache.first_object_link,
                               chain.count - cache.first_object_link};
    return tkr__streak_add(&(struct lone_draw){item, chain, tkr__chain_is_mirrored(rest),
                                               entry->varying, entry->varying_count});
}

static void draw_item(struct walk *walk, const struct draw_item *item) {
    struct build *build = item->program->build;
    struct program_entry *entry = entry_of(build->interface);
    if (!tkr__lone_prefetch(after_start(walk)))
        return;
    const bool is_short = has_shared_values(entry, item->plan);
    if (!is_short || !tkr__state.caches_gl || item->lod || item->is_posed)
        tkr__streak_end();
    else if (join_streak(walk, item, entry))
        return;
    if (!tkr__lone_begin(walk, item, cache.first_object_link))
        return;
    const struct chain chain = tkr__walk_chain(walk);
    const bool is_committed =
        is_short ? tkr__commit_some(build, item->plan, chain, entry->varying, entry->varying_count)
                 : tkr__commit(build, &build->plain, item->plan, chain);
    entry->committed_at = is_committed ? tkr__tick() : 0;
    if (is_committed)
        tkr__lone_finish(item);
}

// ---- The start of the chain

static bool has_same_start(const struct scene *scene, const tkr_provider *extras, size_t count) {
    if (cache.started_at == 0 || tkr__tree_changed_at > cache.started_at || !(extras || !count) ||
        count != cache.extra_count || scene != cache.scene ||
        (scene && scene->provider.resource.id != cache.scene_id))
        return false;
    for (size_t i = 0; i < count; i++)
        if (extras[i].id != cache.extras[i] || !tkr__peek(tkr__plain_id(extras[i].id)))
            return false;
    return true;
}

static void report_unknown_names(void) {
    for (size_t i = 0; i < cache.start_length; i++) {
        struct values *values = *cache.walk.chain.items[i].values;
        if (values && values->has_unreported)
            tkr__values_report(values);
    }
}

bool tkr__lone_cache_start(const struct provider_ref *drawable, const tkr_provider *extras,
                           size_t count) {
    const uint32_t row = tkr__ref_row(drawable);
    const struct scene *scene = row == NO_ROW ? NULL : tkr__object_scene(row);
    cache.needs_scene = !has_same_start(scene, extras, count);
    if (!cache.needs_scene) {
        cache.walk.lod_count = 0;
        report_unknown_names();
        return true;
    }
    AT_CLOSE(reset);
    cache.started_at = 0;
    cache.walk.visit_item = draw_item;
    cache.walk.find_plan = find_plan;
    if (!tkr__walk_start(&cache.walk, extras, count))
        return false;
    cache.scene = scene;
    cache.scene_id = scene ? scene->provider.resource.id : 0;
    cache.extra_count = count;
    for (size_t i = 0; i < count && i < MOST_EXTRAS; i++)
        cache.extras[i] = extras[i].id;
    return true;
}

// A start with an object in it is not kept, since an object can change without the tree changing.
static bool finish_start(uint32_t row) {
    if (row != NO_ROW && !tkr__walk_push_scene_of(&cache.walk, row))
        return false;
    cache.start_length = cache.walk.chain.count;
    cache.first_object_link = 0;
    while (cache.first_object_link < cache.start_length &&
           tkr__ref_row(&cache.walk.chain.items[cache.first_object_link]) == NO_ROW)
        cache.first_object_link++;
    if (cache.first_object_link == cache.start_length && cache.extra_count <= MOST_EXTRAS &&
        !cache.walk.lacks_extra)
        cache.started_at = tkr__tick();
    return true;
}

void tkr__lone_cache_draw(const struct provider_ref *drawable) {
    ASSERT(!drawable->provider->holds_scene);
    if (!cache.needs_scene || finish_start(tkr__ref_row(drawable)))
        tkr__walk_into(&cache.walk, drawable);
}
