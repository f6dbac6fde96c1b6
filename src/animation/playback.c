// The public calls that play clips, and the passing of time.
#include "animation/animator.h"

#include "base/message.h"

#define MOST_WEIGHT 1e6F // so that a sum of weights stays finite

// ---- Time

// A loop may stand at its very end, so that a program can look at its last pose.
static void set_time(struct playback *playback, double time) {
    const double duration = playback->clip->duration;
    if (time >= 0 && time <= duration)
        playback->time = time;
    else if (playback->once || duration == 0 || !isfinite(time))
        playback->time = time > 0 ? duration : 0;
    else
        playback->time = fmod(time, duration) + (time < 0 ? duration : 0);
}

static bool is_backwards(const struct animator *animator, float speed) {
    return (speed < 0) != (animator->speed < 0);
}

static bool has_ended(const struct animator *animator, const struct playback *playback) {
    return playback->once &&
           (is_backwards(animator, playback->speed) ? playback->time <= 0
                                                    : playback->time >= playback->clip->duration);
}

static bool is_stopping(const struct playback *playback) {
    return playback->fade > 0 && playback->target_weight == 0;
}

// False once it has faded out.
static bool advance_fade(struct playback *playback, float seconds) {
    if (seconds < playback->fade) {
        playback->weight += (playback->target_weight - playback->weight) * seconds / playback->fade;
        playback->fade -= seconds;
        return true;
    }
    playback->weight = playback->target_weight;
    playback->fade = 0;
    return playback->weight > 0;
}

bool tkr__playbacks_advance(struct animator *animator, double seconds) {
    const double step = seconds * animator->speed;
    bool has_changed = false;
    for (size_t i = animator->playbacks.count; step != 0 && i-- > 0;) {
        struct playback *playback = &animator->playbacks.items[i];
        const double before = playback->time;
        set_time(playback, before + step * playback->speed);
        has_changed |= playback->time != before || playback->fade > 0;
        if (playback->fade > 0 && !advance_fade(playback, (float)fabs(step)))
            ARRAY_REMOVE(&animator->playbacks, i);
    }
    return has_changed;
}

// ---- Finding and starting playbacks

static struct playback *find_playback(const playback_list *playbacks, const struct clip *clip) {
    ARRAY_EACH (struct playback, playback, playbacks)
        if (playback->clip == clip)
            return playback;
    return NULL;
}

// NULL if none is playing.
static const struct playback *main_playback(const struct animator *animator) {
    const struct playback *found = NULL;
    ARRAY_EACH (const struct playback, playback, &animator->playbacks)
        if (!found || playback->target_weight >= found->target_weight)
            found = playback;
    return found;
}

// Makes the clip and the animator ready for playing. NULL after a message.
static const struct clip *prepare_clip(struct animator *animator, const char *name) {
    struct rig *rig = animator->rig;
    struct clip *clip = tkr__rig_require_clip(rig, name);
    if (!clip || !tkr__animator_activate(animator))
        return NULL;
    if (clip->is_baked)
        return clip;
    if (!tkr__clip_bake(clip, rig->skeleton))
        return NULL;
    tkr__rig_allow_clip(rig, clip);
    return clip;
}

// A new one has no weight yet. NULL if memory ran out.
static struct playback *find_or_start(struct animator *animator, const struct clip *clip,
                                      float speed) {
    struct playback *playback = find_playback(&animator->playbacks, clip);
    const struct playback started = {
        clip, .time = is_backwards(animator, speed) ? clip->duration : 0, .speed = speed};
    if (!playback && ARRAY_PUSH(&animator->playbacks, started))
        playback = &animator->playbacks.items[animator->playbacks.count - 1];
    return playback;
}

static void fade_to(struct playback *playback, float weight, float seconds) {
    playback->target_weight = weight;
    playback->fade = seconds;
    if (seconds == 0)
        playback->weight = weight;
}

static void stop_at(struct animator *animator, size_t index, float seconds) {
    if (seconds > 0)
        fade_to(&animator->playbacks.items[index], 0, seconds);
    else
        ARRAY_REMOVE(&animator->playbacks, index);
}

// A call that is repeated in every frame must not make a fade start again and again.
static bool needs_stopping(const struct playback *playback, float seconds) {
    return !is_stopping(playback) || playback->fade > seconds;
}

// ---- Playing

static bool are_valid(float speed, float weight, float fade) {
    return REQUIRE(isfinite(speed), "the speed is not finite") &&
           REQUIRE(weight >= 0 && weight <= MOST_WEIGHT, "the weight is %g; give 0 to a million",
                   (double)weight) &&
           REQUIRE(fade >= 0 && isfinite(fade), "the fade is %g; give 0 or more seconds",
                   (double)fade);
}

// When a fade starts, all the others end with it, so that the weights keep their sum.
static bool replace_others(struct animator *animator, const struct clip *clip, float seconds,
                           bool is_new) {
    bool has_changed = false;
    for (size_t i = animator->playbacks.count; i-- > 0;) {
        const struct playback *other = &animator->playbacks.items[i];
        if (other->clip == clip || other->mask || !(is_new || !is_stopping(other)))
            continue;
        stop_at(animator, i, seconds);
        has_changed = true;
    }
    return has_changed;
}

static bool play(tkr_object root, const char *name, tkr_play_options options) {
    struct animator *animator = tkr__animator_require(root);
    const struct mask *mask = NULL;
    if (!animator || !are_valid(options.speed, options.weight, options.fade) ||
        (options.mask && !(mask = tkr__rig_mask(animator->rig, options.mask))))
        return false;
    const float speed = options.speed == 0 ? 1 : options.speed;
    const float weight = options.weight == 0 ? 1 : options.weight;
    const struct clip *clip = prepare_clip(animator, name);
    struct playback *playback = clip ? find_or_start(animator, clip, speed) : NULL;
    if (!playback)
        return false;
    const bool is_new = playback->target_weight != weight;
    bool has_changed = is_new || playback->mask != mask;
    playback->speed = speed;
    playback->mask = mask;
    if (has_ended(animator, playback)) {
        playback->time = is_backwards(animator, speed) ? clip->duration : 0;
        has_changed = true;
    }
    playback->once = options.once;
    if (is_new)
        fade_to(playback, weight, options.fade);
    if (!options.blend && !mask)
        has_changed |= replace_others(animator, clip, options.fade, is_new);
    if (has_changed)
        tkr__animator_refresh(animator);
    return true;
}

bool tkr_animation_play_(tkr_site site, tkr_object root, const char *clip) {
    return ENTER(site) && play(root, clip, (tkr_play_options){0});
}

bool tkr_animation_play_with_(tkr_site site, tkr_object root, const char *clip,
                              const tkr_play_options *options) {
    return ENTER(site) && play(root, clip, options ? *options : (tkr_play_options){0});
}

bool tkr_animation_stop_(tkr_site site, tkr_object root, const char *clip, float fade) {
    struct animator *animator = ENTER(site) ? tkr__animator_require(root) : NULL;
    const struct clip *stopped = NULL;
    if (!animator || !are_valid(0, 0, fade) ||
        (clip && !(stopped = tkr__rig_require_clip(animator->rig, clip))))
        return false;
    const size_t count = animator->playbacks.count;
    for (size_t i = count; i-- > 0;) {
        const struct playback *playback = &animator->playbacks.items[i];
        if ((!stopped || playback->clip == stopped) && needs_stopping(playback, fade))
            stop_at(animator, i, fade);
    }
    if (animator->playbacks.count < count)
        tkr__animator_refresh(animator);
    return true;
}

bool tkr_animation_set_weight_(tkr_site site, tkr_object root, const char *clip, float weight) {
    struct animator *animator = ENTER(site) ? tkr__animator_require(root) : NULL;
    const struct clip *found =
        animator && are_valid(0, weight, 0) ? prepare_clip(animator, clip) : NULL;
    struct playback *playback = found ? find_or_start(animator, found, 1) : NULL;
    if (!playback)
        return false;
    fade_to(playback, weight, 0);
    tkr__animator_refresh(animator);
    return true;
}

bool tkr_animation_set_time_(tkr_site site, tkr_object root, double seconds) {
    struct animator *animator = ENTER(site) ? tkr__animator_require(root) : NULL;
    if (!animator || !REQUIRE(isfinite(seconds), "the time is not finite"))
        return false;
    if (animator->playbacks.count == 0)
        return REJECT(TKR_CODE_WRONG_STATE, "no clip is playing; call tkr_animation_play first");
    ARRAY_EACH (struct playback, playback, &animator->playbacks)
        set_time(playback, seconds);
    tkr__animator_refresh(animator);
    return true;
}

bool tkr_animation_set_speed_(tkr_site site, tkr_object root, float speed) {
    struct animator *animator = ENTER(site) ? tkr__animator_require(root) : NULL;
    if (!animator || !are_valid(speed, 0, 0))
        return false;
    animator->speed = speed;
    return true;
}

// ---- Setting the whole state

static bool add_playback(struct animator *animator, playback_list *list,
                         const tkr_playback *given) {
    struct playback playback = {
        .speed = given->speed, .weight = given->weight, .once = given->once};
    if (!are_valid(given->speed, given->weight, given->fade) ||
        !are_valid(0, given->target_weight, 0) ||
        !REQUIRE(isfinite(given->time), "the time is not finite") ||
        (given->mask && !(playback.mask = tkr__rig_mask(animator->rig, given->mask))) ||
        !(playback.clip = prepare_clip(animator, given->clip)) ||
        !REQUIRE(!find_playback(list, playback.clip), "the clip \"%s\" is listed twice",
                 playback.clip->name))
        return false;
    set_time(&playback, given->time);
    fade_to(&playback, given->fade > 0 ? given->target_weight : given->weight, given->fade);
    return ARRAY_PUSH(list, playback);
}

// The new ones are put together apart, so that an error changes nothing. The list is kept, since a
// program may do this in every frame.
static playback_list drafts;

static void free_drafts(void) {
    ARRAY_FREE(&drafts);
}

bool tkr_animation_set_playbacks_(tkr_site site, tkr_object root, const tkr_playback *playbacks,
                                  size_t count) {
    struct animator *animator = ENTER(site) ? tkr__animator_require(root) : NULL;
    if (!animator || !REQUIRE(playbacks || !count, "playbacks is NULL"))
        return false;
    AT_CLOSE(free_drafts);
    drafts.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!add_playback(animator, &drafts, &playbacks[i]))
            return false;
    if (!ARRAY_RESERVE(&animator->playbacks, count))
        return false;
    animator->playbacks.count = count;
    for (size_t i = 0; i < count; i++)
        animator->playbacks.items[i] = drafts.items[i];
    if (animator->place > 0)
        tkr__animator_refresh(animator);
    return true;
}

// ---- Getters

double tkr_animation_get_time_(tkr_site site, tkr_object root) {
    const struct animator *animator = ENTER_QUERY(site) ? tkr__animator_find(root) : NULL;
    const struct playback *playback = animator ? main_playback(animator) : NULL;
    return playback ? playback->time : 0;
}

float tkr_animation_get_speed_(tkr_site site, tkr_object root) {
    const struct animator *animator = ENTER_QUERY(site) ? tkr__animator_find(root) : NULL;
    return animator ? animator->speed : 1;
}

bool tkr_animation_has_ended_(tkr_site site, tkr_object root, const char *clip) {
    const struct animator *animator = ENTER_QUERY(site) ? tkr__animator_require(root) : NULL;
    if (!animator)
        return true;
    const struct playback *playback =
        clip ? find_playback(&animator->playbacks, tkr__rig_require_clip(animator->rig, clip))
             : main_playback(animator);
    return !playback || has_ended(animator, playback);
}

size_t tkr_animation_get_playbacks_(tkr_site site, tkr_object root, tkr_playback *playbacks,
                                    size_t capacity) {
    const struct animator *animator = ENTER_QUERY(site) ? tkr__animator_find(root) : NULL;
    if (!animator || !REQUIRE(playbacks || !capacity, "playbacks is NULL"))
        return 0;
    const struct model_node *nodes = animator->rig->skeleton->data->nodes.items;
    for (size_t i = 0; i < animator->playbacks.count && i < capacity; i++) {
        const struct playback *own = &animator->playbacks.items[i];
        playbacks[i] = (tkr_playback){
            .clip = own->clip->name,
            .mask = own->mask ? nodes[own->mask->node].name : NULL,
            .time = own->time,
            .speed = own->speed,
            .weight = own->weight,
            .fade = own->fade,
            .target_weight = own->target_weight,
            .once = own->once,
        };
    }
    return animator->playbacks.count;
}

size_t tkr_animation_get_clips_(tkr_site site, tkr_object root, tkr_clip_info *clips,
                                size_t capacity) {
    const struct animator *animator = ENTER_QUERY(site) ? tkr__animator_find(root) : NULL;
    return tkr__rig_list_clips(animator ? animator->rig : NULL, clips, capacity);
}
