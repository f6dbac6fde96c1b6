// Walks that draw nothing, and tell where each value would come from.
#include "base/message.h"
#include "render/walk.h"
#include "uniform/describe.h"
#include "world/camera.h"
#include "world/object.h"

#include <tukor/trace.h>

enum {
    MOST_ELEMENTS_PRINTED = 8
};

// The first member of each group stands for all.
static void walk_groups(struct walk *walk, struct scene *scene) {
    for (struct group *group = scene->groups; group; group = group->next) {
        const struct holder first = tkr__holder_of_object(group->rows[0]);
        if (!group->key.is_hidden && tkr__holder_gather(&first))
            tkr__walk_from(walk, tkr__holder_supplier(&first));
    }
    tkr__walk_children(walk, &scene->provider);
}

static void walk_all(struct walk *walk, const struct holder *start, const tkr_provider *extra,
                     size_t count) {
    walk->visit_scene = walk_groups;
    tkr__view_refresh();
    if (tkr__walk_start(walk, extra, count))
        tkr__walk_down(walk, start);
    ARRAY_FREE(&walk->chain);
}

// A level of detail that is only a geometry gets the very values of the finest.
static bool is_repeat(const struct part *part) {
    return part->level > 0 && part->mesh == part->owner;
}

// A failed program's stand-in has uniforms that are none of the caller's.
static size_t uniform_count(const struct part *part) {
    return part->program->provider.resource.failed ? 0 : part->plan->program->active_count;
}

static bool is_computed(const struct walk *walk, const struct source *source, uint32_t element) {
    return source &&
           !tkr__set_cell(walk->chain.items[source->supplier].values, source->slot, element);
}

// ---- Tracing

struct trace {
    struct walk walk;
    tkr_supply_callback callback;
    void *user_data;
};

static void trace_part(struct walk *walk, const struct part *part) {
    const struct trace *trace = (struct trace *)walk;
    if (is_repeat(part))
        return;
    for (size_t i = 0; i < uniform_count(part); i++) {
        const struct source *source = tkr__plan_winner(part->plan, i, 0, tkr__walk_chain(walk));
        tkr_supply supply = {
            .mesh = {part->mesh->provider.resource.id},
            .program = {part->program->provider.resource.id},
            .uniform = tkr__describe_uniform(&part->plan->program->uniforms.items[i]),
            .supplier = {source ? walk->chain.items[source->supplier].id : 0},
        };
        supply.uniform.is_computed = is_computed(walk, source, 0);
        const struct call interrupted = tkr__callback_begin();
        trace->callback(&supply, trace->user_data);
        tkr__callback_end(interrupted);
    }
}

void tkr_trace_(tkr_site site, tkr_id drawable, const tkr_provider *extra, size_t count,
                tkr_supply_callback callback, void *user_data) {
    struct trace trace = {{.visit_part = trace_part}, callback, user_data};
    struct holder holder;
    if (ENTER_QUERY(site) && REQUIRE(callback, "the callback is NULL") &&
        tkr__resolve_drawable(drawable, &holder))
        walk_all(&trace.walk, &holder, extra, count);
}

// ---- Dumping

struct dump {
    struct walk walk;
    FILE *stream;
};

// The number tells providers of one kind apart: it counts all handles, in creation order.
static void print_label(FILE *stream, const struct provider *provider, tkr_id id) {
    for (size_t i = 0; i < provider->names.count; i++)
        fprintf(stream, "%s%s", i ? "+" : "", provider->names.items[i]);
    fprintf(stream, " #%llu", (unsigned long long)tkr__id_serial(id));
}

static void print_tree(FILE *stream, const struct holder *holder, int depth, size_t copies) {
    const struct provider *provider = holder->provider;
    fprintf(stream, "%*s", 2 * depth, "");
    print_label(stream, provider, holder->id);
    if (provider->interface)
        fprintf(stream, " (%s)", provider->interface->name);
    if (holder->row != NO_ROW && tkr__objects.seats[holder->row].group->key.is_hidden)
        fputs(", hidden", stream);
    if (copies > 1)
        fprintf(stream, ", and %zu more like it", copies - 1);
    fputc('\n', stream);
    if (depth == TREE_HEIGHT_LIMIT)
        return;
    ARRAY_EACH (struct provider *, child, &provider->children) {
        struct holder below;
        if (tkr__holder_of_child(*child, &below))
            print_tree(stream, &below, depth + 1, 1);
    }
    if (provider->role->kind != TKR_PROVIDER_SCENE)
        return;
    for (struct group *group = ((struct scene *)provider)->groups; group; group = group->next) {
        const struct holder first = tkr__holder_of_object(group->rows[0]);
        print_tree(stream, &first, depth + 1, group->count);
    }
}

static void print_value(FILE *stream, const struct glsl_type *type, const union word *value) {
    if (tkr__type_is_sampler(type)) {
        const struct resource *texture = tkr__words_texture(value);
        if (texture)
            fprintf(stream, "texture #%llu", (unsigned long long)tkr__id_serial(texture->id));
        else
            fputs("no texture", stream);
        return;
    }
    for (unsigned i = 0; i < tkr__type_components(type); i++) {
        const char *separator = i % type->rows ? " " : " | ";
        fprintf(stream, "%s%.*g", i ? separator : "", type->scalar == SCALAR_FLOAT ? 6 : 10,
                tkr__word_number(value[i], type->scalar));
    }
}

static void print_source(const struct dump *dump, const struct source *source, uint32_t element) {
    if (!source) {
        fputs(", the default\n", dump->stream);
        return;
    }
    const struct supplier *supplier = &dump->walk.chain.items[source->supplier];
    fputs(is_computed(&dump->walk, source, element) ? ", computed by " : ", set on ", dump->stream);
    print_label(dump->stream, supplier->provider, supplier->id);
    fputc('\n', dump->stream);
}

static void print_uniform(const struct dump *dump, const struct part *part, size_t index) {
    const struct uniform *uniform = &part->plan->program->uniforms.items[index];
    const struct chain chain = tkr__walk_chain(&dump->walk);
    const size_t words = tkr__type_words(uniform->type);
    for (uint32_t i = 0; i < uniform->length && i < MOST_ELEMENTS_PRINTED; i++) {
        const struct source *source = tkr__plan_winner(part->plan, index, i, chain);
        union word value[MOST_WORDS];
        memcpy(value, uniform->defaults + i * words, words * sizeof *value);
        if (source)
            tkr__source_read(source, &chain.suppliers[source->supplier], i, value, words);
        fprintf(dump->stream, "  %s %s", uniform->type->name, uniform->shader_name);
        if (uniform->is_array)
            fprintf(dump->stream, "[%u]", (unsigned)i);
        fputs(" = ", dump->stream);
        print_value(dump->stream, uniform->type, value);
        print_source(dump, source, i);
    }
    if (uniform->length > MOST_ELEMENTS_PRINTED)
        fprintf(dump->stream, "  and %u more elements\n",
                (unsigned)uniform->length - MOST_ELEMENTS_PRINTED);
}

static void dump_part(struct walk *walk, const struct part *part) {
    const struct dump *dump = (struct dump *)walk;
    if (is_repeat(part))
        return;
    fputc('\n', dump->stream);
    print_label(dump->stream, &part->mesh->provider, part->mesh->provider.resource.id);
    fprintf(dump->stream, " is drawn with %s%s\n", part->plan->program->name,
            part->program->provider.resource.failed ? ", which failed to load" : ":");
    for (size_t i = 0; i < uniform_count(part); i++)
        print_uniform(dump, part, i);
}

static void dump_provider(FILE *stream, tkr_id provider, const tkr_provider *extra, size_t count) {
    struct dump dump = {{.visit_part = dump_part}, stream};
    struct holder holder;
    if (!REQUIRE(stream, "the stream is NULL") || !tkr__holder_resolve(provider, &holder))
        return;
    tkr__view_refresh();
    print_tree(stream, &holder, 0, 1);
    walk_all(&dump.walk, &holder, extra, count);
}

void tkr_dump_with_(tkr_site site, FILE *stream, tkr_id provider, const tkr_provider *extra,
                    size_t count) {
    if (ENTER_QUERY(site))
        dump_provider(stream, provider, extra, count);
}

void tkr_dump_list_(tkr_site site, const tkr_provider *providers, size_t count) {
    if (tkr__enter(site, "tkr_dump", true) && REQUIRE(providers && count, "nothing was given"))
        dump_provider(stdout, providers[0].id, providers + 1, count - 1);
}
