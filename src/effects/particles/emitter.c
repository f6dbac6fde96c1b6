// The public calls on emitters.
#include "effects/particles/emitter.h"

// ---- The handle

static void free_emitter(struct emitter *self) {
    ASSERT(!self->is_busy);
    tkr__emitter_output_free(&self->output);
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
    if (!tkr__emitter_desc_check(site, "tkr_emitter_new", &self->desc))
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
    if (!tkr__emitter_desc_check(site, "tkr_emitter_set_desc", &checked))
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
