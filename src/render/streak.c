// Following a streak. Its first draws are made as they come, and the last of those show which
// uniforms vary. Each later draw only adds a record.
#include "render/streak.h"

#include "base/state.h"
#include "gpu/draw/commit.h"
#include "gpu/draw/instance_buffer.h"
#include "gpu/draw/pass.h"

enum {
    FIRST_COMPARED = 56,
    FIRST_WAITING = 64,     // a short streak is not worth compiling a variant for
    MOST_WAITING = 1 << 14, // words, so that the records stay in the processor's cache
};

// A uniform that may change, but has not in this streak.
struct streak_constant {
    uint32_t uniform;
    uint32_t words;
};

static struct {
    size_t length;
    // What its draws have in common. The pointers are only compared, unless records are waiting.
    const struct plan *plan;
    struct geometry *geometry;
    tkr_pipeline pipeline;
    bool is_mirrored;

    ARRAY(bool) varies; // for each active uniform
    ARRAY(struct streak_constant) constants;
    ARRAY(union word) values; // of the constants, in turn

    struct build *build;
    struct variant *variant; // NULL until the first record
    ARRAY(union word) records;
    size_t record_count;
    struct instance_buffer buffer;
} streak;

static void reset(void) {
    ARRAY_FREE(&streak.varies);
    ARRAY_FREE(&streak.constants);
    ARRAY_FREE(&streak.values);
    ARRAY_FREE(&streak.records);
    tkr__instances_free(&streak.buffer);
    memset(&streak, 0, sizeof streak);
}

static const struct uniform *uniform_at(size_t index) {
    return &streak.plan->program->uniforms.items[index];
}

static const union word *value_of(const struct lone_draw *draw, size_t uniform) {
    return tkr__plan_peek(streak.plan, uniform, draw->chain, draw->item->program->build->scratch);
}

// ---- Finding what varies

static bool is_alike(const struct lone_draw *draw) {
    return draw->item->plan == streak.plan && draw->item->geometry == streak.geometry &&
           draw->is_mirrored == streak.is_mirrored &&
           tkr__pipelines_equal(tkr__item_pipeline(draw->item), &streak.pipeline);
}

static void start(const struct lone_draw *draw) {
    tkr__streak_end();
    streak.plan = draw->item->plan;
    streak.geometry = draw->item->geometry;
    streak.pipeline = *tkr__item_pipeline(draw->item);
    streak.is_mirrored = draw->is_mirrored;
}

// Keeps the values of all that has not varied so far. False if memory ran out.
static bool list_constants(const struct lone_draw *draw) {
    streak.constants.count = streak.values.count = 0;
    for (const uint32_t *index = draw->uniforms; index < draw->uniforms + draw->uniform_count;
         index++) {
        const struct uniform *uniform = uniform_at(*index);
        const uint32_t words = uniform->length * tkr__type_words(uniform->type);
        if (streak.varies.items[*index])
            continue;
        if (!ARRAY_RESERVE(&streak.values, streak.values.count + words) ||
            !ARRAY_PUSH(&streak.constants, (struct streak_constant){*index, words}))
            return false;
        tkr__words_copy(streak.values.items + streak.values.count, value_of(draw, *index), words);
        streak.values.count += words;
    }
    return true;
}

static bool start_comparing(const struct lone_draw *draw) {
    const size_t count = streak.plan->program->active_count;
    AT_CLOSE(reset);
    if (!ARRAY_RESERVE(&streak.varies, count + 1))
        return false;
    memset(streak.varies.items, 0, count * sizeof *streak.varies.items);
    return list_constants(draw);
}

enum streak_change {
    NO_DIFFERENCE,
    IN_NUMBERS,
    IN_STATE, // a texture or a uniform block, which cannot vary within a draw
};

// Notes each constant that turns out to vary.
static inline enum streak_change compare(const struct lone_draw *draw) {
    enum streak_change difference = NO_DIFFERENCE;
    const union word *kept = streak.values.items;
    ARRAY_EACH (const struct streak_constant, constant, &streak.constants) {
        if (!tkr__words_equal(value_of(draw, constant->uniform), kept, constant->words)) {
            const struct uniform *uniform = uniform_at(constant->uniform);
            if (uniform->is_in_block || tkr__type_is_sampler(uniform->type))
                return IN_STATE;
            streak.varies.items[constant->uniform] = true;
            difference = IN_NUMBERS;
        }
        kept += constant->words;
    }
    return difference;
}

// ---- Records

static void submit(void) {
    const size_t count = streak.record_count;
    if (count == 0)
        return;
    streak.record_count = 0;
    if (streak.variant->record_words > 0) {
        tkr__instances_discard(&streak.buffer, streak.variant, count);
        tkr__instances_write(&streak.buffer, streak.variant, 0, streak.records.items, count);
    }
    tkr__instances_attach(&streak.buffer, streak.build, streak.variant, 0, false);
    tkr__pass_draw_instanced(streak.geometry, count);
}

// Sets up all that the records have in common. False if they cannot be instanced.
static bool bind_variant(const struct lone_draw *draw) {
    struct build *build = draw->item->program->build;
    if (!tkr__state.instancing || !build->has_plain_draws ||
        tkr__geometry_instancing_obstacle(streak.geometry))
        return false;
    struct variant *variant = tkr__build_variant(build, streak.varies.items);
    if (variant->obstacle || !ARRAY_RESERVE(&streak.records, MOST_WAITING + variant->record_words))
        return false;
    tkr__pass_set_pipeline(&streak.pipeline, streak.is_mirrored);
    if (!tkr__commit(build, &variant->executable, streak.plan, draw->chain) ||
        !tkr__pass_bind_geometry(streak.geometry, &variant->executable.inputs))
        return false;
    streak.build = build;
    streak.variant = variant;
    return true;
}

static inline void add_record(const struct lone_draw *draw) {
    const size_t record_words = streak.variant->record_words;
    if (streak.record_count * record_words >= MOST_WAITING)
        submit();
    union word *record = streak.records.items + streak.record_count++ * record_words;
    ARRAY_EACH (const struct instanced_uniform, field, &streak.variant->fields) {
        const struct uniform *uniform = uniform_at(field->uniform);
        tkr__words_copy(record + field->offset, value_of(draw, field->uniform),
                        (size_t)uniform->length * tkr__type_words(uniform->type));
    }
}

// ---- The streak

// False if it cannot go on.
static bool follow(const struct lone_draw *draw) {
    if (streak.length == FIRST_COMPARED)
        return start_comparing(draw);
    const enum streak_change difference = compare(draw);
    if (difference != IN_NUMBERS)
        return difference == NO_DIFFERENCE;
    submit();
    streak.variant = NULL;
    streak.length = FIRST_COMPARED; // more may vary, and each guess costs a variant
    return list_constants(draw);
}

bool tkr__streak_add(const struct lone_draw *draw) {
    if (streak.length == 0 || !is_alike(draw))
        start(draw);
    if (++streak.length < FIRST_COMPARED)
        return false;
    if (!follow(draw) || (streak.length == FIRST_WAITING && !bind_variant(draw)))
        tkr__streak_end();
    if (streak.variant)
        add_record(draw);
    return streak.variant != NULL;
}

void tkr__streak_end(void) {
    submit();
    streak.variant = NULL;
    streak.length = 0;
}

bool tkr__streak_is_waiting(void) {
    return streak.record_count > 0;
}
