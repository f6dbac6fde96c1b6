// Walks that draw nothing, and tell where each value would come from.
#include "base/message.h"
#include "render/walk.h"
#include "uniform/interface.h"
#include "world/camera.h"
#include "world/object.h"
#include "world/transform.h"

#include <tukor/trace.h>

enum {
    MOST_ELEMENTS_PRINTED = 8
};

// The first object of each group stands for all.
static void walk_groups(struct walk *walk, struct scene *scene) {
    for (struct group *group = scene->groups; group; group = group->next) {
        const struct provider_ref first = tkr__ref_of_object(group->rows[0]);
        if (!group->key.is_hidden && tkr__ref_gather(&first))
            tkr__walk_from(walk, first);
    }
    tkr__walk_children(walk, &scene->provider);
}

static void walk_all(struct walk *walk, const struct provider_ref *start, const tkr_provider *extra,
                     size_t count) {
    walk->visit_scene = walk_groups;
    tkr__view_refresh();
    if (tkr__walk_start(walk, extra, count))
        tkr__walk_down(walk, start);
    ARRAY_FREE(&walk->chain);
}

// A level of detail that is only a geometry gets the very values of the finest.
static bool is_repeat(const struct draw_item *item) {
    return item->level > 0 && item->mesh == item->owner;
}

// A failed program's placeholder has uniforms that the user did not write, so none is shown.
static size_t uniform_count(const struct draw_item *item) {
    return item->program->provider.resource.failed ? 0 : item->plan->program->active_count;
}

static bool is_computed(const struct walk *walk, const struct value_source *source,
                        uint32_t element) {
    return source &&
           !tkr__cell_if_set(*walk->chain.items[source->link].values, source->slot, element);
}

// ---- Tracing

struct trace {
    struct walk walk;
    tkr_supply_callback callback;
    void *user_data;
};

static void trace_item(struct walk *walk, const struct draw_item *item) {
    const struct trace *trace = (struct trace *)walk;
    if (is_repeat(item))
        return;
    for (size_t i = 0; i < uniform_count(item); i++) {
        const struct value_source *source =
            tkr__plan_winner(item->plan, i, 0, tkr__walk_chain(walk));
        tkr_supply supply = {
            .mesh = {item->mesh->provider.resource.id},
            .program = {item->program->provider.resource.id},
            .uniform = tkr__describe_uniform(&item->plan->program->uniforms.items[i]),
            .supplier = {source ? walk->chain.items[source->link].id : 0},
        };
        supply.uniform.is_computed = is_computed(walk, source, 0);
        const struct call interrupted = tkr__callback_begin();
        trace->callback(&supply, trace->user_data);
        tkr__callback_end(interrupted);
    }
}

void tkr_trace_(tkr_site site, tkr_id drawable, const tkr_provider *extra, size_t count,
                tkr_supply_callback callback, void *user_data) {
    struct trace trace = {{.visit_item = trace_item}, callback, user_data};
    struct provider_ref ref;
    if (!ENTER_QUERY(site) || !REQUIRE(callback, "the callback is NULL"))
        return;
    tkr__update_world_matrices();
    if (tkr__resolve_drawable(drawable, &ref))
        walk_all(&trace.walk, &ref, extra, count);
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

static void print_tree(FILE *stream, const struct provider_ref *ref, int depth, size_t copies) {
    const struct provider *provider = ref->provider;
    fprintf(stream, "%*s", 2 * depth, "");
    print_label(stream, provider, ref->id);
    if (provider->interface)
        fprintf(stream, " (%s)", provider->interface->name);
    if (tkr__ref_row(ref) != NO_ROW && tkr__object_group(tkr__ref_row(ref))->key.is_hidden)
        fputs(", hidden", stream);
    if (copies > 1)
        fprintf(stream, ", and %zu more like it", copies - 1);
    fputc('\n', stream);
    if (depth == TREE_HEIGHT_LIMIT || !tkr__gather(ref->provider))
        return;
    ARRAY_EACH (struct provider *, child, &provider->children) {
        const struct provider_ref below = tkr__ref_of_child(*child);
        print_tree(stream, &below, depth + 1, 1);
    }
    if (provider->class->kind != TKR_PROVIDER_SCENE)
        return;
    for (struct group *group = ((struct scene *)provider)->groups; group; group = group->next) {
        const struct provider_ref first = tkr__ref_of_object(group->rows[0]);
        print_tree(stream, &first, depth + 1, group->count);
    }
}

static void print_value(FILE *stream, const struct glsl_type *type, const union word *value) {
    if (tkr__type_is_sampler(type)) {
        const struct resource *texture = tkr__words_texture(value);
        if (texture)
            fprintf(stream, "%s #%llu", tkr__type_is_buffer(type) ? "buffer" : "texture",
                    (unsigned long long)tkr__id_serial(texture->id));
        else
            fputs(tkr__type_is_buffer(type) ? "no buffer" : "no texture", stream);
        return;
    }
    for (unsigned i = 0; i < tkr__type_scalars(type); i++) {
        const char *separator = i % type->rows ? " " : " | ";
        fprintf(stream, "%s%.*g", i ? separator : "", type->scalar == SCALAR_FLOAT ? 6 : 10,
                tkr__word_number(value[i], type->scalar));
    }
}

static void print_source(const struct dump *dump, const struct value_source *source,
                         uint32_t element) {
    if (!source) {
        fputs(", the default\n", dump->stream);
        return;
    }
    const struct provider_ref *ref = &dump->walk.chain.items[source->link];
    fputs(is_computed(&dump->walk, source, element) ? ", computed by " : ", set on ", dump->stream);
    print_label(dump->stream, ref->provider, ref->id);
    fputc('\n', dump->stream);
}

static void print_uniform(const struct dump *dump, const struct draw_item *item, size_t index) {
    const struct uniform *uniform = &item->plan->program->uniforms.items[index];
    const struct chain chain = tkr__walk_chain(&dump->walk);
    const size_t words = tkr__type_words(uniform->type);
    for (uint32_t i = 0; i < uniform->length && i < MOST_ELEMENTS_PRINTED; i++) {
        const struct value_source *source = tkr__plan_winner(item->plan, index, i, chain);
        union word value[MOST_WORDS];
        memcpy(value, uniform->defaults + i * words, words * sizeof *value);
        if (source)
            tkr__source_read(source, &chain.refs[source->link], i, value, words);
        fprintf(dump->stream, "  %s %s", uniform->type->name, uniform->shader_name);
        if (uniform->is_array)
            fprintf(dump->stream, "[%u]", (unsigned)i);
        if (!source && uniform->is_derived) {
            fputs(", derived in the shader\n", dump->stream);
            continue;
        }
        fputs(" = ", dump->stream);
        print_value(dump->stream, uniform->type, value);
        print_source(dump, source, i);
    }
    if (uniform->length > MOST_ELEMENTS_PRINTED)
        fprintf(dump->stream, "  and %u more elements\n",
                (unsigned)uniform->length - MOST_ELEMENTS_PRINTED);
}

static void dump_item(struct walk *walk, const struct draw_item *item) {
    const struct dump *dump = (struct dump *)walk;
    if (is_repeat(item))
        return;
    fputc('\n', dump->stream);
    print_label(dump->stream, &item->mesh->provider, item->mesh->provider.resource.id);
    fprintf(dump->stream, " is drawn with %s%s\n", item->plan->program->name,
            item->program->provider.resource.failed ? ", which failed to load" : ":");
    for (size_t i = 0; i < uniform_count(item); i++)
        print_uniform(dump, item, i);
}

static void dump_provider(FILE *stream, tkr_id provider, const tkr_provider *extra, size_t count) {
    struct dump dump = {{.visit_item = dump_item}, stream};
    struct provider_ref ref;
    tkr__update_world_matrices();
    if (!REQUIRE(stream, "the stream is NULL") || !tkr__ref_resolve(provider, &ref))
        return;
    print_tree(stream, &ref, 0, 1);
    walk_all(&dump.walk, &ref, extra, count);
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
