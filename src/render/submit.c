// The draw calls of a batch: plainly one by one, and the two faster ways.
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
    const bool is_mirrored = row != NO_ROW && tkr__object_group(row)->key.is_mirrored;
    tkr__pass_set_pipeline(tkr__batch_pipeline(batch), is_mirrored);
    return tkr__commit(tkr__batch_build(batch), executable, batch->item.plan,
                       tkr__batch_chain(batch));
}

// Sets up everything for one object. False after a message.
static bool bind(const struct batch *batch, struct executable *executable, uint32_t place) {
    return tkr__submit_values(batch, executable, place) &&
           tkr__pass_bind_geometry(batch->item.geometry, &executable->inputs);
}

// The plain way.
static void draw_one_by_one(const struct batch *batch, struct selection objects) {
    for (size_t i = 0; i < objects.count; i++)
        if (bind(batch, &tkr__batch_build(batch)->plain, tkr__selected(objects, i)))
            tkr__pass_draw(batch->item.geometry);
}

// ---- A fast path: still a draw for each object, but only the uniforms that vary are looked at

struct varying {
    struct field_reader fields[MOST_VARYING];
    size_t count;
};

// False if what differs between the objects takes more than plain uploads.
static bool find_varying(const struct batch *batch, struct varying *varying) {
    const struct interface *interface = batch->item.plan->program;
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
    return !tkr__geometry_is_callback(batch->item.geometry);
}

static inline void commit_field(struct build *build, const struct field_reader *field,
                                uint32_t place) {
    if (field->is_world_matrix) {
        tkr__commit_one(build, field->uniform, (const union word *)&field->group->matrices[place]);
        return;
    }
    union word value[MOST_WORDS];
    tkr__field_read(field, (struct selection){NULL, place, 1}, value, 0);
    tkr__commit_one(build, field->uniform, value);
}

static void draw_varying(const struct batch *batch, struct selection objects,
                         const struct varying *varying) {
    struct build *build = tkr__batch_build(batch);
    const struct geometry *geometry = batch->item.geometry;
    if (!bind(batch, &build->plain, tkr__selected(objects, 0)))
        return;
    tkr__pass_draw(geometry);
    for (size_t i = 1; i < objects.count; i++) {
        for (size_t field = 0; field < varying->count; field++)
            commit_field(build, &varying->fields[field], tkr__selected(objects, i));
        tkr__pass_draw(geometry);
    }
}

static void draw_separately(const struct batch *batch, struct selection objects) {
    struct varying varying;
    if (objects.count > 1 && find_varying(batch, &varying))
        draw_varying(batch, objects, &varying);
    else
        draw_one_by_one(batch, objects);
}

// ---- The fastest path: one draw for all of them

static void draw_instanced(const struct batch *batch, struct selection objects) {
    struct build *build = tkr__batch_build(batch);
    struct variant *variant = tkr__build_variant(build, NULL);
    if (!bind(batch, &variant->executable, tkr__selected(objects, 0)))
        return;
    tkr__instances_attach(batch->instances, build, variant, objects.first, false);
    tkr__pass_draw_instanced(batch->item.geometry, objects.count);
}

static void prepare_instances(struct batch *batch, tkr_id viewer) {
    batch->is_prepared = true;
    batch->obstacle = tkr__instancing_obstacle(batch);
    if (batch->obstacle)
        return;
    batch->instances = tkr__instances_update(batch, viewer);
    if (!batch->instances)
        batch->obstacle = "memory ran out";
}

void tkr__submit(struct batch *batch, struct selection objects, tkr_id viewer) {
    if (objects.count < FEWEST_INSTANCED) {
        draw_separately(batch, objects);
        return;
    }
    if (!batch->is_prepared)
        prepare_instances(batch, viewer);
    if (batch->obstacle) {
        tkr__stats_not_instanced(objects.count, batch->obstacle);
        draw_separately(batch, objects);
    } else {
        draw_instanced(batch, objects);
    }
}
