// A mesh's attributes, and the merging and splitting of its vertices.
#include "asset/model/mesh.h"

#include "asset/model/rigging.h"
#include "base/assert.h"
#include "base/compiler.h"
#include "base/hash.h"

float *tkr__mesh_add_attribute(struct model_mesh *mesh, enum mesh_attribute attribute) {
    if (!mesh->attributes[attribute]) {
        mesh->attributes[attribute] =
            tkr__allocate(mesh->vertex_count, tkr__attribute_width(attribute) * sizeof(float));
    }
    return mesh->attributes[attribute];
}

void tkr__mesh_free_vertices(struct model_mesh *mesh) {
    for (int attribute = 0; attribute < MESH_ATTRIBUTE_COUNT; attribute++) {
        tkr__free(mesh->attributes[attribute]);
        mesh->attributes[attribute] = NULL;
    }
    ARRAY_FREE(&mesh->indices);
    ARRAY_FREE(&mesh->smoothing);
    mesh->vertex_count = 0;
}

uint32_t *tkr__new_index_table(size_t count) {
    uint32_t *table = tkr__reallocate(NULL, count, sizeof *table);
    return table ? memset(table, 0xFF, count * sizeof *table) : NULL;
}

// ---- Equal vertices

static size_t stored_width(const struct model_mesh *mesh, enum mesh_attribute attribute) {
    return mesh->attributes[attribute] ? tkr__attribute_width(attribute) : 0;
}

static uint32_t hash_vertex(const struct model_mesh *mesh, enum mesh_attribute last,
                            size_t vertex) {
    float values[4 * MESH_ATTRIBUTE_COUNT];
    size_t count = 0;
    for (enum mesh_attribute attribute = 0; attribute <= last; attribute++) {
        const size_t width = stored_width(mesh, attribute);
        // Adding zero turns -0 into 0, which it equals.
        for (size_t i = 0; i < width; i++)
            values[count++] = mesh->attributes[attribute][vertex * width + i] + 0.0F;
    }
    return (uint32_t)(tkr__hash(HASH_INITIAL_STATE, values, count * sizeof *values) >> 32);
}

static bool are_equal(const struct model_mesh *mesh, enum mesh_attribute last, size_t a, size_t b) {
    for (enum mesh_attribute attribute = 0; attribute <= last; attribute++) {
        const size_t width = stored_width(mesh, attribute);
        const float *values = mesh->attributes[attribute];
        for (size_t i = 0; i < width; i++) {
            if (values[a * width + i] != values[b * width + i])
                return false;
        }
    }
    return true;
}

uint32_t *tkr__mesh_find_duplicates(const struct model_mesh *mesh, enum mesh_attribute last) {
    const size_t slot_count = 2 * mesh->vertex_count + VARIANT_SEARCH_LIMIT;
    uint32_t *slots = tkr__new_index_table(slot_count);
    uint32_t *firsts = slots ? tkr__allocate(mesh->vertex_count, sizeof *firsts) : NULL;
    for (uint32_t vertex = 0; firsts && vertex < mesh->vertex_count; vertex++) {
        // Scaling the hash spreads it over the slots without a division.
        uint32_t *slot =
            slots + ((uint64_t)hash_vertex(mesh, last, vertex) * mesh->vertex_count >> 31);
        const uint32_t *final = slot + VARIANT_SEARCH_LIMIT - 1;
        while (slot < final && *slot != MODEL_NONE && !are_equal(mesh, last, *slot, vertex))
            slot++;
        if (*slot == MODEL_NONE || slot == final)
            *slot = vertex;
        firsts[vertex] = *slot;
    }
    tkr__free(slots);
    return firsts;
}

// ---- Renumbering

struct vertex_variant {
    uint32_t source;
    uint32_t key;
    uint32_t next; // an earlier variant of the same source
};

typedef ARRAY(struct vertex_variant) variant_array;

// The arrays of a rig are large, so they are put in order only once, when the model is finished.
static bool gather_sources(struct rig_draft *draft, const variant_array *variants) {
    uint32_t *sources = tkr__allocate(variants->count, sizeof *sources);
    if (!sources)
        return false;
    for (size_t i = 0; i < variants->count; i++)
        sources[i] = draft->sources[variants->items[i].source];
    tkr__free(draft->sources);
    draft->sources = sources;
    return true;
}

static bool gather(struct model_mesh *mesh, const variant_array *variants) {
    if (mesh->rig && !gather_sources(&mesh->rig->draft, variants))
        return false;
    for (enum mesh_attribute attribute = 0; attribute < MESH_ATTRIBUTE_COUNT; attribute++) {
        const size_t width = stored_width(mesh, attribute);
        if (width == 0)
            continue;
        float *values = tkr__allocate(variants->count, width * sizeof *values);
        if (!values)
            return false;
        for (size_t i = 0; i < variants->count; i++) {
            memcpy(values + i * width,
                   mesh->attributes[attribute] + variants->items[i].source * width,
                   width * sizeof *values);
        }
        tkr__free(mesh->attributes[attribute]);
        mesh->attributes[attribute] = values;
    }
    mesh->vertex_count = variants->count;
    return true;
}

static uint32_t find_variant(const variant_array *variants, uint32_t latest, uint32_t key) {
    for (int tries = 0; latest != MODEL_NONE && tries < VARIANT_SEARCH_LIMIT; tries++) {
        if (variants->items[latest].key == key)
            return latest;
        latest = variants->items[latest].next;
    }
    return MODEL_NONE;
}

bool tkr__mesh_split(struct model_mesh *mesh, const uint32_t *corner_keys) {
    uint32_t *latest = tkr__new_index_table(mesh->vertex_count);
    variant_array variants = {0};
    bool is_fine = latest && ARRAY_RESERVE(&variants, mesh->vertex_count + 1);
    for (size_t corner = 0; is_fine && corner < mesh->indices.count; corner++) {
        const uint32_t source = mesh->indices.items[corner];
        ASSERT(source < mesh->vertex_count);
        const uint32_t key = corner_keys ? corner_keys[corner] : 0;
        uint32_t found = find_variant(&variants, latest[source], key);
        if (found == MODEL_NONE) {
            found = (uint32_t)variants.count;
            is_fine = ARRAY_PUSH(&variants, (struct vertex_variant){source, key, latest[source]});
            latest[source] = found;
        }
        mesh->indices.items[corner] = found;
    }
    is_fine = is_fine && gather(mesh, &variants);
    tkr__free(latest);
    ARRAY_FREE(&variants);
    return is_fine;
}

bool tkr__mesh_drop_unused(struct model_mesh *mesh) {
    bool *is_used = tkr__allocate(mesh->vertex_count, sizeof *is_used);
    if (!is_used)
        return false;
    const index_array indices = mesh->indices;
    UNROLL(8)
    for (size_t corner = 0; corner < indices.count; corner++)
        is_used[indices.items[corner]] = true;
    const bool has_unused = memchr(is_used, false, mesh->vertex_count * sizeof *is_used) != NULL;
    tkr__free(is_used);
    return !has_unused || tkr__mesh_split(mesh, NULL);
}

bool tkr__mesh_merge_duplicates(struct model_mesh *mesh) {
    uint32_t *firsts = tkr__mesh_find_duplicates(mesh, MESH_BITANGENT);
    if (!firsts)
        return false;
    // Vertices that meet at rest, as closed lips do, may part in a clip.
    for (uint32_t vertex = 0; mesh->rig && vertex < mesh->vertex_count; vertex++) {
        if (firsts[vertex] != vertex && !tkr__rig_moves_alike(mesh->rig, vertex, firsts[vertex]))
            firsts[vertex] = vertex;
    }
    ARRAY_EACH (uint32_t, vertex, &mesh->indices)
        *vertex = firsts[*vertex];
    tkr__free(firsts);
    return tkr__mesh_drop_unused(mesh);
}
