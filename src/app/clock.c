// The game's clock: its scale, its pauses and its fixed steps.
#include "app/app.h"
#include "base/message.h"

#include <tukor/app.h>

#include <math.h>

static const double ticks_a_second = 60;
static const double max_scale = 1000;
static const double max_rate = 10000;
static const double longest_step = 0.25; // in seconds

// A step that is due but for a rounding error must not slip into the next frame.
static const double slack = 1e-6; // in steps

// Times are kept in ticks, since a sum of default time steps is exact there and drifts in seconds.
static struct game_clock {
    double ticks;      // from the first frame to this one
    double real_ticks; // the same, without the scale and the pauses
    double step;       // this frame's, in seconds
    double real_step;
    float scale;
    bool is_paused;
} game_clock = {.scale = 1};

// ---- Frames

// A loop over fixed steps shows its own time until it ends.
static void show_frame_time(void) {
    tkr__state.time = game_clock.ticks / ticks_a_second;
    tkr__state.time_step = game_clock.step;
}

void tkr__clock_reset(void) {
    game_clock = (struct game_clock){.scale = 1};
}

void tkr__clock_advance(double seconds) {
    game_clock.real_step = fmin(seconds, longest_step);
    game_clock.step = game_clock.is_paused ? 0 : game_clock.real_step * game_clock.scale;
    if (tkr_get_frame_count() > 0) {
        game_clock.real_ticks += game_clock.real_step * ticks_a_second;
        game_clock.ticks += game_clock.step * ticks_a_second;
    }
    tkr__state.frame++;
    show_frame_time();
}

uint64_t tkr_get_frame_count(void) {
    return tkr__state.frame - tkr__state.loading_screens;
}

double tkr_get_time(void) {
    return tkr__state.time;
}

float tkr_get_time_step(void) {
    return (float)tkr__state.time_step;
}

double tkr_get_real_time(void) {
    return game_clock.real_ticks / ticks_a_second;
}

float tkr_get_real_time_step(void) {
    return (float)game_clock.real_step;
}

// ---- The scale and pauses

void tkr_set_time_scale_(tkr_site site, float scale) {
    if (ENTER(site) && REQUIRE(scale >= 0 && scale <= max_scale,
                               "the scale is %g; give a number from 0 to %g", scale, max_scale))
        game_clock.scale = scale;
}

float tkr_get_time_scale(void) {
    return game_clock.scale;
}

void tkr_set_paused_(tkr_site site, bool paused) {
    if (ENTER(site))
        game_clock.is_paused = paused;
}

bool tkr_is_paused(void) {
    return game_clock.is_paused;
}

// ---- Fixed steps. During the loop, `fraction` holds all the steps that are still due.

static bool is_valid(const tkr_fixed_step *fixed) {
    return REQUIRE(fixed, "fixed is NULL") &&
           REQUIRE(fixed->rate >= 0 && fixed->rate <= max_rate,
                   "the rate is %g; give steps in a second, up to %g", fixed->rate, max_rate) &&
           REQUIRE(fixed->max_steps >= 0, "max_steps is %d; it cannot be negative",
                   fixed->max_steps) &&
           REQUIRE(isfinite(fixed->fraction + fixed->time),
                   "the fraction or the time is not finite");
}

static void take_frame_time(tkr_fixed_step *fixed, double rate) {
    // A loop that was left early has dropped its remaining steps.
    double due = fmod(fixed->fraction, 1) + game_clock.step * rate;
    if (fixed->max_steps > 0 && due + slack >= fixed->max_steps + 1.0)
        due -= floor(due + slack) - fixed->max_steps;
    if (fixed->frame == 0)
        fixed->time = tkr__state.time;
    fixed->fraction = due;
    fixed->frame = tkr_get_frame_count();
}

bool tkr_fixed_step_next_(tkr_site site, tkr_fixed_step *fixed) {
    if (!ENTER(site))
        return false;
    show_frame_time();
    if (!is_valid(fixed))
        return false;
    const double rate = fixed->rate > 0 ? fixed->rate : ticks_a_second;
    if (fixed->frame != tkr_get_frame_count())
        take_frame_time(fixed, rate);
    if (fixed->fraction + slack < 1) {
        fixed->fraction = fmax(fixed->fraction, 0);
        return false;
    }
    fixed->fraction -= 1;
    if (fixed->count++ > 0)
        fixed->time += 1 / rate;
    tkr__state.time = fixed->time;
    tkr__state.time_step = 1 / rate;
    return true;
}
