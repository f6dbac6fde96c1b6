// Drawing the pieces of proxies. A value that is set on an object needs no new geometry: only the
// records are sent again, before the piece is next drawn.
#include "gpu/draw/instance_buffer.h"
#include "gpu/draw/pass.h"
#include "render/detail/hlod.h"
#include "render/instancing.h"
#include "render/submit.h"

enum {
    STAGING_WORDS = 1 << 14
};

void tkr__piece_free(struct piece *piece) {
    tkr__release((struct resource *)piece->geometry);
    ARRAY_FREE(&piece->submeshes);
    for (size_t i = 0; i < RECORD_VERSIONS; i++)
        tkr__instances_free(&piece->records[i].buffer);
}

// Moves the program's version to the front. If it has none, it takes over the last.
static struct vertex_records *version_for(struct piece *piece, uint64_t program) {
    size_t index = 0;
    while (index < RECORD_VERSIONS - 1 && piece->records[index].program != program)
        index++;
    if (index == 0)
        return &piece->records[0];
    piece->is_attached = false;
    struct vertex_records version = piece->records[index];
    if (version.program != program)
        version = (struct vertex_records){version.buffer, program};
    memmove(piece->records + 1, piece->records, index * sizeof version);
    piece->records[0] = version;
    return &piece->records[0];
}

// One record for each submesh.
static void read_records(const struct piece *piece, const struct variant *variant,
                         union word *words) {
    ARRAY_EACH (const struct submesh, submesh, &piece->submeshes) {
        const struct instance object = {submesh->source->batch, tkr__object_place(submesh->row)};
        tkr__records_read(variant, &object, 1, words);
        words += variant->record_words;
    }
}

// Each goes once for every vertex of its submesh.
static void send_records(const struct piece *piece, const union word *record,
                         const struct variant *variant, struct instance_buffer *buffer) {
    static union word staging[STAGING_WORDS];
    const size_t words = variant->record_words;
    size_t sent = 0;
    size_t staged = 0;
    tkr__instances_discard(buffer, variant, piece->geometry->vertex_count);
    ARRAY_EACH (const struct submesh, submesh, &piece->submeshes) {
        for (uint32_t i = 0; i < submesh->vertex_count; i++) {
            if ((staged + 1) * words > STAGING_WORDS) {
                tkr__instances_write(buffer, variant, sent, staging, staged);
                sent += staged;
                staged = 0;
            }
            memcpy(staging + staged * words, record, words * sizeof *record);
            staged++;
        }
        record += words;
    }
    tkr__instances_write(buffer, variant, sent, staging, staged);
}

const struct instance_buffer *tkr__piece_records(struct piece *piece,
                                                 const struct proxy_batch *merged) {
    struct hlod *hlod = merged->hlod;
    struct build *build = merged->batch->plan->build;
    struct vertex_records *version = version_for(piece, build->interface->serial);
    if (version->checked_at >= piece->cell->touched_at && version->recipe == merged->recipe)
        return &version->buffer;
    const size_t words = piece->submeshes.count * merged->variant->record_words;
    if (!ARRAY_RESERVE(&hlod->words, words))
        return NULL;
    read_records(piece, merged->variant, hlod->words.items);
    const uint64_t contents =
        tkr__hash(HASH_INITIAL_STATE, hlod->words.items, words * sizeof(union word));
    if (!version->checked_at || contents != version->contents) {
        const size_t before = version->buffer.capacity;
        send_records(piece, hlod->words.items, merged->variant, &version->buffer);
        piece->cell->bytes += version->buffer.capacity - before;
        hlod->info.bytes += version->buffer.capacity - before;
    }
    version->recipe = merged->recipe;
    version->contents = contents;
    version->checked_at = tkr__tick();
    return &version->buffer;
}

void tkr__submit_proxies(const struct proxy_batch *merged) {
    struct executable *executable = &merged->variant->executable;
    if (!tkr__submit_values((struct instance){merged->batch, 0}, executable))
        return;
    ARRAY_EACH (struct piece *, each, &merged->pieces) {
        struct piece *piece = *each;
        const struct instance_buffer *records = tkr__piece_records(piece, merged);
        if (!records || !tkr__pass_bind_geometry(piece->geometry, &executable->inputs))
            continue;
        // Only another program's draw could have made the geometry change its vertex array.
        if (!piece->is_attached)
            tkr__instances_attach(records, merged->batch->plan->build, merged->variant, 0, true);
        piece->is_attached = true;
        tkr__pass_draw(piece->geometry);
        tkr__stats.proxy_draws++;
    }
}
