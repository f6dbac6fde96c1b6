// Checks an emitter's description, and fills in its defaults.
#include "effects/particles/emitter.h"

enum {
    MOST_PARTICLES = 1 << 22,
    MOST_CELLS = 256, // along a side of a flipbook
};

// Remembers the first fault, so that a stage's checks read as a plain list.
struct checker {
    tkr_site site;
    const char *call;
    bool has_failed;
};

static void check(struct checker *checker, bool is_fine, const char *field, const char *rule) {
    if (is_fine || checker->has_failed)
        return;
    checker->has_failed = true;
    tkr_report_(checker->site, TKR_ERROR, TKR_CODE_BAD_ARGUMENT, "%s: %s must be %s", checker->call,
                field, rule);
}

static void check_amount(struct checker *checker, float number, const char *field) {
    check(checker, is_length(number), field, "finite and not negative");
}

static void check_share(struct checker *checker, float number, const char *field) {
    check(checker, is_between(number, 0, 1), field, "from 0 to 1");
}

static void check_vector(struct checker *checker, vec3s vector, const char *field) {
    check(checker, tkr__is_finite(vector), field, "finite");
}

static void check_range(struct checker *checker, tkr_range *range, float standard,
                        const char *field) {
    if (range->min == 0 && range->max == 0)
        range->min = standard;
    if (range->min > 0 && range->max == 0)
        range->max = range->min;
    check(checker, isfinite(range->min) && is_between(range->max, range->min, FLT_MAX), field,
          "finite, with its min no greater than its max");
}

static void check_initialize(struct checker *checker, tkr_initialize_stage *stage) {
    check_vector(checker, stage->position, "initialize.position");
    check_vector(checker, stage->extent, "initialize.extent");
    check_amount(checker, stage->radius, "initialize.radius");
    check_vector(checker, stage->direction, "initialize.direction");
    check(checker, is_between(stage->spread, 0, GLM_PIf + 1e-3F), "initialize.spread",
          "from 0 to pi, in radians");
    check_range(checker, &stage->speed, 0, "initialize.speed");
    check_range(checker, &stage->lifetime, 1, "initialize.lifetime");
    check_range(checker, &stage->size, 0.1F, "initialize.size");
    check_range(checker, &stage->angle, 0, "initialize.angle");
    check_range(checker, &stage->spin, 0, "initialize.spin");
    check_amount(checker, stage->lifetime.min, "initialize.lifetime");
    check_amount(checker, stage->size.min, "initialize.size");
    stage->direction = direction_of(stage->direction);
}

static void check_collider(struct checker *checker, tkr_collider *collider) {
    check(checker, (unsigned)collider->kind <= TKR_COLLIDER_SPHERE, "a collider's kind",
          "a tkr_collider_kind");
    check_vector(checker, collider->position, "a collider's position");
    check_vector(checker, collider->normal, "a collider's normal");
    check_share(checker, collider->bounce, "a collider's bounce");
    check_share(checker, collider->friction, "a collider's friction");
    if (collider->kind == TKR_COLLIDER_SPHERE)
        check(checker, is_between(collider->radius, FLT_MIN, FLT_MAX), "a sphere's radius",
              "finite and above zero");
    if (collider->kind == TKR_COLLIDER_PLANE)
        collider->normal = direction_of(collider->normal);
}

static void check_update(struct checker *checker, tkr_update_stage *stage) {
    check_vector(checker, stage->gravity, "update.gravity");
    check_amount(checker, stage->drag, "update.drag");
    check_vector(checker, stage->wind, "update.wind");
    check(checker, stage->drag > 0 || glms_vec3_eq(stage->wind, 0), "update.drag",
          "above zero for the wind to take hold");
    check_amount(checker, stage->turbulence, "update.turbulence");
    check_amount(checker, stage->turbulence_scale, "update.turbulence_scale");
    if (stage->turbulence_scale == 0)
        stage->turbulence_scale = 1;
    for (size_t i = 0; i < TKR_MAX_COLLIDERS; i++)
        check_collider(checker, &stage->colliders[i]);
}

static void check_output(struct checker *checker, tkr_output_stage *stage) {
    check(checker, (unsigned)stage->size_count <= TKR_MAX_LIFE_KEYS, "output.size_count",
          "from 0 to TKR_MAX_LIFE_KEYS");
    check(checker, (unsigned)stage->color_count <= TKR_MAX_LIFE_KEYS, "output.color_count",
          "from 0 to TKR_MAX_LIFE_KEYS");
    for (int i = 0; i < TKR_MAX_LIFE_KEYS; i++) {
        check_amount(checker, stage->sizes[i], "each of output.sizes");
        check(checker, glms_vec4_isvalid(stage->colors[i]), "each of output.colors", "finite");
        // Keys with no count at all would be ignored in silence.
        check(checker, stage->size_count > 0 || stage->sizes[i] == 0, "output.size_count",
              "given with the sizes");
        check(checker, stage->color_count > 0 || glms_vec4_eq(stage->colors[i], 0),
              "output.color_count", "given with the colors");
    }
    stage->columns = stage->columns ? stage->columns : 1;
    stage->rows = stage->rows ? stage->rows : 1;
    check(checker, (unsigned)stage->columns <= MOST_CELLS, "output.columns", "from 1 to 256");
    check(checker, (unsigned)stage->rows <= MOST_CELLS, "output.rows", "from 1 to 256");
    check(checker,
          (stage->columns == 1 && stage->rows == 1) || stage->texture.id || stage->fragment_path,
          "output.texture", "given for a flipbook");
    check_amount(checker, stage->frame_rate, "output.frame_rate");
    check(checker, (unsigned)stage->blend <= TKR_BLEND_MULTIPLY, "output.blend", "a tkr_blend");
}

bool tkr__emitter_desc_check(tkr_site site, const char *call, tkr_emitter_desc *desc) {
    struct checker checker = {site, call, false};
    desc->capacity = desc->capacity ? desc->capacity : 1024;
    check(&checker, desc->capacity <= MOST_PARTICLES, "capacity", "at most 4,194,304");
    check_amount(&checker, desc->spawn.rate, "spawn.rate");
    check_amount(&checker, desc->spawn.burst_interval, "spawn.burst_interval");
    check_initialize(&checker, &desc->initialize);
    check_update(&checker, &desc->update);
    check_output(&checker, &desc->output);
    return !checker.has_failed;
}
