// Running a compute program. Its values come from a chain of providers, as those of a draw do.
#include "base/message.h"
#include "gpu/draw/commit.h"
#include "gpu/draw/pass.h"
#include "gpu/draw/stages.h"
#include "render/walk.h"
#include "uniform/diagnose.h"
#include "world/transform.h"

static struct {
    struct walk walk;
    ARRAY(tkr_provider) providers; // the one that is run, and then the extras
} dispatching;

static void free_dispatching(void) {
    ARRAY_FREE(&dispatching.walk.chain);
    ARRAY_FREE(&dispatching.providers);
}

// NULL after a message, which a program that failed has had already.
static struct build *find_build(tkr_id id) {
    struct provider_ref ref;
    if (!tkr__ref_resolve(id, &ref))
        return NULL;
    const tkr_provider_kind kind = ref.provider->class->kind;
    const struct program *program = NULL;
    if (kind == TKR_PROVIDER_PROGRAM)
        program = (const struct program *)ref.provider;
    else if (kind == TKR_PROVIDER_MATERIAL)
        program = tkr__material_program((const struct material *)ref.provider);
    if (!REQUIRE(program, "give it a compute program, or a material that has one") ||
        program->provider.resource.failed)
        return NULL;
    return REQUIRE(shaders_have(program->build->shaders, STAGE_COMPUTE),
                   "%s has no compute shader; draw it with tkr_draw", program->recipe.name)
               ? program->build
               : NULL;
}

static bool start_chain(tkr_id id, const tkr_provider *extra, size_t count) {
    AT_CLOSE(free_dispatching);
    dispatching.providers.count = 0;
    bool ok = REQUIRE(extra || count == 0, "extra is NULL, but its count is %zu", count) &&
              ARRAY_PUSH(&dispatching.providers, (tkr_provider){id});
    for (size_t i = 0; ok && i < count; i++)
        ok = ARRAY_PUSH(&dispatching.providers, extra[i]);
    return ok && tkr__walk_start(&dispatching.walk, dispatching.providers.items, count + 1);
}

static bool dispatch(struct build *build, const int groups[3]) {
    const struct chain chain = tkr__walk_chain(&dispatching.walk);
    const struct plan *plan = tkr__plan_for(build->interface, chain);
    if (!plan)
        return false;
    for (size_t i = 0; !dispatching.walk.lacks_extra && i < plan->unsupplied.count; i++)
        tkr__report_no_provider(plan->unsupplied.items[i], plan->program);
    for (size_t i = 0; i < chain.count; i++)
        tkr__plan_check(plan, i, *chain.refs[i].values);
    tkr__pass_begin();
    const bool has_run =
        tkr__commit(build, &build->plain, plan, chain) && tkr__stages_dispatch(build, groups);
    tkr__pass_end();
    return has_run;
}

bool tkr_dispatch_with_(tkr_site site, tkr_id provider, int x, int y, int z,
                        const tkr_provider *extra, size_t count) {
    struct build *build = tkr__enter(site, "tkr_dispatch", false) ? find_build(provider) : NULL;
    if (!build || !REQUIRE(x >= 0 && y >= 0 && z >= 0, "a number of work groups is negative"))
        return false;
    tkr__stats.transforms_updated += tkr__update_world_matrices();
    return start_chain(provider, extra, count) && dispatch(build, (const int[]){x, y, z});
}
