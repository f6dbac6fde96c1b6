// A frame's statistics, and the switches of the optimisations.
#include "render/stats.h"

#include "base/message.h"
#include "base/platform/platform.h"
#include "gpu/draw/timer.h"

enum {
    OPTIMIZATION_COUNT = TKR_OPTIMIZE_HLOD + 1,
    ALWAYS_TIMED = 64,  // small draws of a frame
    SAMPLE_PERIOD = 31, // of the later ones; a prime, so that it follows no pattern of the scene
};

static struct {
    uint64_t frame;
    double lap_start;
    size_t small_draws;  // in this frame
    unsigned lap_weight; // the draws that this one is timed for; 0 if it is not timed
    size_t most_not_instanced;
    bool is_off[OPTIMIZATION_COUNT];
} tally;

static void reset(void) {
    memset(&tally, 0, sizeof tally);
    tkr__stats = (tkr_stats){0};
}

static void follow_frame(void) {
    AT_CLOSE(reset);
    if (tally.frame == tkr__state.frame)
        return;
    tally.frame = tkr__state.frame;
    tally.most_not_instanced = 0;
    tally.small_draws = 0;
    tkr__stats = (tkr_stats){0};
}

void tkr__stats_start_draw(bool is_small) {
    follow_frame();
    tally.lap_weight = 1;
    if (is_small && ++tally.small_draws > ALWAYS_TIMED)
        tally.lap_weight = (tally.small_draws - ALWAYS_TIMED) % SAMPLE_PERIOD ? 0 : SAMPLE_PERIOD;
    if (tally.lap_weight)
        tally.lap_start = tkr__platform_seconds();
}

void tkr__stats_lap(double *milliseconds) {
    if (!tally.lap_weight)
        return;
    const double now = tkr__platform_seconds();
    *milliseconds += (now - tally.lap_start) * 1000 * tally.lap_weight;
    tally.lap_start = now;
}

void tkr__stats_not_instanced(size_t count, const char *reason) {
    tkr__stats.not_instanced += count;
    if (count <= tally.most_not_instanced)
        return;
    tally.most_not_instanced = count;
    tkr__stats.not_instanced_reason = reason;
}

tkr_stats tkr_get_stats_(tkr_site site) {
    if (!ENTER_QUERY(site))
        return (tkr_stats){.gpu_ms = -1};
    tkr__finish_deferred_draw();
    follow_frame();
    tkr_stats stats = tkr__stats;
    stats.gpu_ms = tkr__timer_read();
    stats.last_frame_ms = tkr__state.last_frame_ms;
    return stats;
}

// ---- Switches. That of instancing is in the shared state, where the environment can set it.

bool tkr__optimizes(tkr_optimization which) {
    return which == TKR_OPTIMIZE_INSTANCING ? tkr__state.instancing : !tally.is_off[which];
}

static bool is_known(tkr_optimization which) {
    return REQUIRE((unsigned)which < OPTIMIZATION_COUNT, "%d is no tkr_optimization", (int)which);
}

void tkr_set_optimization_(tkr_site site, tkr_optimization which, bool on) {
    if (!ENTER(site) || !is_known(which))
        return;
    AT_CLOSE(reset);
    if (which == TKR_OPTIMIZE_INSTANCING)
        tkr__state.instancing = on;
    else
        tally.is_off[which] = !on;
}

bool tkr_get_optimization_(tkr_site site, tkr_optimization which) {
    return ENTER_QUERY(site) && is_known(which) && tkr__optimizes(which);
}
