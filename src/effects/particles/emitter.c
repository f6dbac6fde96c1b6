// The public calls on emitters, and the checks of their descriptions.
#include "effects/particles/emitter.h"

// ---- Checking a description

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
          "a tkr_collider_kind that particles can hit: a plane or a sphere");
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

// Also fills in the defaults. False after a message that names `call`.
static bool check_desc(tkr_site site, const char *call, tkr_emitter_desc *desc) {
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

// ---- The handle

static void free_emitter(struct emitter *self) {
    ASSERT(!self->is_busy);
    tkr__free(self->output.copies);
    tkr__free(self->output.order);
    tkr__free(self->output.positions);
    tkr__free(self->output.poses);
    tkr__free(self->output.colors);
    tkr__free(self->fragment_path);
    tkr__free(self->particles);
    tkr__free(self);
}

static void destroy(void *data) {
    struct emitter *self = *(struct emitter **)data;
    if (!self)
        return;
    tkr__effect_mesh_free(&self->output.drawn);
    self->is_destroyed = true;
    if (!self->is_busy)
        free_emitter(self);
}

// The handle holds only a pointer, so that an emitter can outlast it while a callback runs.
static const tkr_handle_type emitter_type = {"emitter", sizeof(struct emitter *), destroy};

static struct emitter *resolve(tkr_site site, tkr_emitter emitter) {
    struct emitter **pointer = tkr_handle_get_data(&emitter_type, emitter.id);
    return pointer ? *pointer : NULL;
}

static struct emitter *resolve_idle(tkr_site site, const char *call, tkr_emitter emitter) {
    struct emitter *self = resolve(site, emitter);
    if (self && self->is_busy) {
        tkr_report(TKR_ERROR, TKR_CODE_WRONG_STATE,
                   "%s: an emitter cannot be changed from one of its own callbacks", call);
        return NULL;
    }
    return self;
}

static void finish_stages(struct emitter *self) {
    self->is_busy = false;
    if (self->is_destroyed)
        free_emitter(self);
}

// ---- Making

static void rewind_emitter(struct emitter *self) {
    self->count = 0;
    self->random = self->desc.seed;
    self->time = 0;
    self->owed = 0;
    self->last_burst = -1;
}

static bool build(tkr_site site, struct emitter *self, const tkr_emitter_desc *desc) {
    self->desc = *desc;
    if (!check_desc(site, "tkr_emitter_new", &self->desc))
        return false;
    rewind_emitter(self);
    if (desc->output.fragment_path) {
        self->fragment_path = tkr__copy_string(desc->output.fragment_path);
        self->desc.output.fragment_path = self->fragment_path;
        if (!self->fragment_path)
            return false;
    }
    self->particles = tkr__allocate(self->desc.capacity, sizeof *self->particles);
    return self->particles && tkr__emitter_output_start(site, self);
}

tkr_emitter tkr_emitter_new_(tkr_site site, const tkr_emitter_desc *desc) {
    const size_t failures = failed_allocations();
    const tkr_emitter emitter = {.id = tkr_handle_new(&emitter_type)};
    struct emitter **pointer =
        tkr_ok(emitter) ? tkr_handle_get_data(&emitter_type, emitter.id) : NULL;
    if (pointer && ENSURE(desc, "tkr_emitter_new: the description is NULL")) {
        resume_call(site, "tkr_emitter_new");
        *pointer = NEW(struct emitter);
        if (*pointer && build(site, *pointer, desc) && failed_allocations() == failures)
            return (tkr_emitter){emitter.id, (*pointer)->output.drawn.mesh.id};
    }
    DISCARD(emitter);
    return (tkr_emitter){TKR_FAILED_ID, TKR_FAILED_ID};
}

// ---- Running

void tkr_emitter_update_(tkr_site site, tkr_emitter emitter, float time_step) {
    struct emitter *self = resolve_idle(site, "tkr_emitter_update", emitter);
    if (!self || !ENSURE(is_length(time_step),
                         "tkr_emitter_update: the time step is negative or not finite"))
        return;
    self->is_busy = true;
    tkr__emitter_step(self, time_step);
    tkr__emitter_output_write(site, self, time_step);
    finish_stages(self);
}

void tkr_emitter_burst_(tkr_site site, tkr_emitter emitter, size_t count) {
    struct emitter *self = resolve_idle(site, "tkr_emitter_burst", emitter);
    if (!self)
        return;
    self->is_busy = true;
    tkr__emitter_burst(self, count);
    finish_stages(self);
}

void tkr_emitter_restart_(tkr_site site, tkr_emitter emitter) {
    struct emitter *self = resolve_idle(site, "tkr_emitter_restart", emitter);
    if (!self)
        return;
    rewind_emitter(self);
    tkr__emitter_output_write(site, self, 0);
}

// ---- Settings

bool tkr_emitter_set_position_(tkr_site site, tkr_emitter emitter, vec3s position) {
    struct emitter *self = resolve_idle(site, "tkr_emitter_set_position", emitter);
    if (!self || !ENSURE(tkr__is_finite(position),
                         "tkr_emitter_set_position: the position holds NaN or infinity"))
        return false;
    self->desc.initialize.position = position;
    return true;
}

// The first field that must stay as it is and has not, or NULL.
static const char *find_fixed_change(const tkr_emitter_desc *old, const tkr_emitter_desc *desc) {
    const char *old_path = old->output.fragment_path;
    const char *path = desc->output.fragment_path;
    if (desc->capacity != old->capacity)
        return "capacity";
    if (desc->output.texture.id != old->output.texture.id)
        return "output.texture";
    if (desc->output.geometry.id != old->output.geometry.id)
        return "output.geometry";
    if (path != old_path && (!path || !old_path || strcmp(path, old_path) != 0))
        return "output.fragment_path";
    return NULL;
}

bool tkr_emitter_set_desc_(tkr_site site, tkr_emitter emitter, const tkr_emitter_desc *desc) {
    struct emitter *self = resolve_idle(site, "tkr_emitter_set_desc", emitter);
    if (!self || !ENSURE(desc, "tkr_emitter_set_desc: the description is NULL"))
        return false;
    tkr_emitter_desc checked = *desc;
    if (!check_desc(site, "tkr_emitter_set_desc", &checked))
        return false;
    const char *fixed = find_fixed_change(&self->desc, &checked);
    if (!ENSURE(!fixed, "tkr_emitter_set_desc: %s cannot change; make a new emitter", fixed))
        return false;
    self->desc = checked;
    self->desc.output.fragment_path = self->fragment_path;
    tkr__emitter_output_configure(site, self);
    return true;
}

// ---- Getters

tkr_emitter_desc tkr_emitter_get_desc_(tkr_site site, tkr_emitter emitter) {
    const struct emitter *self = resolve(site, emitter);
    return self ? self->desc : (tkr_emitter_desc){0};
}

size_t tkr_emitter_get_particles_(tkr_site site, tkr_emitter emitter, tkr_particle *particles,
                                  size_t capacity) {
    const struct emitter *self = resolve(site, emitter);
    if (!self ||
        !ENSURE(particles || capacity == 0,
                "tkr_emitter_get_particles: particles is NULL, but its capacity is %zu", capacity))
        return 0;
    const size_t count = capacity < self->count ? capacity : self->count;
    if (count > 0)
        memmove(particles, self->particles, count * sizeof *particles);
    return self->count;
}

tkr_mesh tkr_emitter_get_mesh_(tkr_site site, tkr_emitter emitter) {
    const struct emitter *self = resolve(site, emitter);
    return self ? self->output.drawn.mesh : (tkr_mesh){TKR_FAILED_ID};
}
