#include "render/submit.h"

#include "gpu/draw/commit.h"
#include "gpu/draw/pass.h"
#include "render/field.h"
#include "render/instancing.h"
#include "render/stats.h"

enum {
    FEWEST_INSTANCED = 4, // below this, separate draws cost less
    MOST_VARYING = 16,
};

bool tkr__submit_values(const struct batch *batch, struct executable *executable, uint32_t place) {
    tkr__batch_choose(batch, place);
    const uint32_t row = tkr__batch_outermost_row(batch);
    const bool is_mirrored = row != NO_ROW && tkr__objects.seats[row].group->key.is_mirrored;
    tkr__pass_set_pipeline(tkr__batch_pipeline(batch), is_mirrored);
    return tkr__commit(tkr__batch_build(batch), executable, batch->part.plan,
                       tkr__batch_chain(batch));
}

// Sets up everything for one member. False after a message.
static bool bind(const struct batch *batch, struct executable *executable, uint32_t place) {
    return tkr__submit_values(batch, executable, place) &&
           tkr__pass_bind_geometry(batch->part.geometry, &executable->inputs);
}

// ---- One by one

struct varying {
    struct field fields[MOST_VARYING];
    size_t count;
};

// False if what differs between the members takes more than plain uploads.
static bool find_varying(const struct batch *batch, struct varying *varying) {
    const struct interface *interface = batch->part.plan->program;
    varying->count = 0;
    for (size_t i = 0; i < interface->active_count; i++) {
        const struct uniform *uniform = &interface->uniforms.items[i];
        if (!tkr__uniform_varies(batch, i))
            continue;
        if (uniform->length > 1 || uniform->is_in_block || tkr__type_is_sampler(uniform->type) ||
            varying->count == MOST_VARYING)
            return false;
        tkr__field_init(&varying->fields[varying->count++], batch, i);
    }
    return !tkr__geometry_is_callback(batch->part.geometry);
}

static inline void commit_field(struct build *build, const struct field *field, uint32_t place) {
    if (field->is_world_matrix) {
        tkr__commit_one(build, field->uniform, (const union word *)&field->group->matrices[place]);
        return;
    }
    union word value[MOST_WORDS];
    tkr__field_read(field, (struct selection){NULL, place, 1}, value, 0);
    tkr__commit_one(build, field->uniform, value);
}

static void draw_varying(const struct batch *batch, struct selection members,
                         const struct varying *varying) {
    struct build *build = tkr__batch_build(batch);
    const struct geometry *geometry = batch->part.geometry;
    if (!bind(batch, &build->plain, tkr__selected(members, 0)))
        return;
    tkr__pass_draw(geometry);
    for (size_t i = 1; i < members.count; i++) {
        for (size_t field = 0; field < varying->count; field++)
            commit_field(build, &varying->fields[field], tkr__selected(members, i));
        tkr__pass_draw(geometry);
    }
}

static void draw_separately(const struct batch *batch, struct selection members) {
    struct varying varying;
    if (members.count > 1 && find_varying(batch, &varying)) {
        draw_varying(batch, members, &varying);
        return;
    }
    for (size_t i = 0; i < members.count; i++)
        if (bind(batch, &tkr__batch_build(batch)->plain, tkr__selected(members, i)))
            tkr__pass_draw(batch->part.geometry);
}

// ---- Instanced

static void draw_instanced(const struct batch *batch, struct selection members) {
    struct build *build = tkr__batch_build(batch);
    if (!bind(batch, &build->variant.executable, tkr__selected(members, 0)))
        return;
    tkr__instances_attach(batch->instances, build, members.first);
    tkr__pass_draw_instanced(batch->part.geometry, members.count);
}

static void study(struct batch *batch, tkr_id viewer) {
    batch->is_studied = true;
    batch->obstacle = tkr__instancing_obstacle(batch);
    if (batch->obstacle)
        return;
    batch->instances = tkr__instances_update(batch, viewer);
    if (!batch->instances)
        batch->obstacle = "memory ran out";
}

void tkr__submit(struct batch *batch, struct selection members, tkr_id viewer) {
    if (members.count < FEWEST_INSTANCED) {
        draw_separately(batch, members);
        return;
    }
    if (!batch->is_studied)
        study(batch, viewer);
    if (batch->obstacle) {
        tkr__stats_not_instanced(members.count, batch->obstacle);
        draw_separately(batch, members);
    } else {
        draw_instanced(batch, members);
    }
}
