// Building proxies, in steps that are short enough to be spread over frames.
#include "base/platform/platform.h"
#include "gpu/geometry/attribute.h"
#include "render/detail/hlod.h"
#include "world/transform.h"

enum {
    PIECE_VERTICES = 1 << 13,
    UNSIMPLIFIED = INT16_MIN, // as a grade
};

// A piece that is still being filled. The lists of its excerpts stay where they are.
struct draft {
    struct piece piece;
    ARRAY(struct excerpt) excerpts; // for each submesh
    size_t vertex_count, corner_count;
};

struct proxy_job {
    struct hlod_cell *cell; // NULL between jobs
    cell_list leaves;       // those that are left; the last is in progress
    size_t next_row;        // in that one
    ARRAY(struct draft) drafts;
    bool took_long; // the present step has simplified or uploaded something

    ARRAY(uint8_t) bytes;
    vertex_list corners;
};

// ---- Pieces

static size_t vertex_size(const struct geometry *geometry) {
    size_t size = 0;
    ARRAY_EACH (const struct attribute, attribute, &geometry->attributes)
        size += tkr__value_size(attribute->type, attribute->size);
    return size;
}

// NULL if memory ran out.
static struct geometry *merge(struct proxy_job *job, const struct draft *draft) {
    const struct submesh *submeshes = draft->piece.submeshes.items;
    const struct geometry *first = submeshes[0].source->geometry;
    if (!ARRAY_RESERVE(&job->bytes, draft->vertex_count * vertex_size(first)) ||
        !ARRAY_RESERVE(&job->corners, draft->corner_count))
        return NULL;
    tkr_geometry_desc desc = {.vertex_count = draft->vertex_count, .indices = job->corners.items};
    uint8_t *next = job->bytes.items;
    for (size_t i = 0; i < first->attributes.count; i++) {
        desc.attributes[i] = tkr__attribute_describe(&first->attributes.items[i]);
        desc.attributes[i].data = next;
        for (size_t k = 0; k < draft->excerpts.count; k++)
            next = tkr__excerpt_copy(&draft->excerpts.items[k],
                                     &submeshes[k].source->geometry->attributes.items[i], next);
    }
    uint32_t base = 0;
    ARRAY_EACH (const struct excerpt, excerpt, &draft->excerpts) {
        ARRAY_EACH (const uint32_t, corner, &excerpt->corners)
            job->corners.items[desc.index_count++] = base + *corner;
        base += (uint32_t)excerpt->vertices.count;
    }
    return tkr__geometry_new(&desc);
}

// Its records are sent now if this draw has its source meshes, so that they count against the
// budget.
static bool finish_piece(struct hlod *hlod, struct draft *draft) {
    struct proxy_job *job = hlod->job;
    job->took_long = true;
    draft->piece.geometry = merge(job, draft);
    if (!draft->piece.geometry || !ARRAY_PUSH(&job->cell->pieces, draft->piece))
        return false;
    // A geometry is kept in main memory as well as by the driver.
    const size_t bytes = 2 * draft->vertex_count * vertex_size(draft->piece.geometry) +
                         draft->corner_count * (sizeof(uint32_t) + sizeof(uint16_t)) +
                         draft->piece.submeshes.capacity * sizeof(struct submesh);
    job->cell->bytes += bytes;
    hlod->info.bytes += bytes;
    draft->piece = (struct piece){.cell = job->cell, .batch_key = draft->piece.batch_key};
    draft->excerpts.count = draft->vertex_count = draft->corner_count = 0;

    struct piece *piece = &job->cell->pieces.items[job->cell->pieces.count - 1];
    struct proxy_batch *merged = tkr__proxy_batch_find(hlod, piece->batch_key);
    return !merged || tkr__piece_records(piece, merged);
}

static struct draft *draft_for(struct proxy_job *job, uint64_t batch_key) {
    ARRAY_EACH (struct draft, draft, &job->drafts)
        if (draft->piece.batch_key == batch_key)
            return draft;
    const struct draft fresh = {.piece = {.cell = job->cell, .batch_key = batch_key}};
    return ARRAY_PUSH(&job->drafts, fresh) ? &job->drafts.items[job->drafts.count - 1] : NULL;
}

static bool add_submesh(struct hlod *hlod, const struct source_mesh *source,
                        const struct excerpt *excerpt, uint32_t row) {
    const struct submesh submesh = {source, row, (uint32_t)excerpt->vertices.count};
    struct draft *draft = draft_for(hlod->job, source->batch_key);
    if (!draft || !ARRAY_PUSH(&draft->piece.submeshes, submesh) ||
        !ARRAY_PUSH(&draft->excerpts, *excerpt))
        return false;
    const tkr_box bounds =
        tkr__box_transform(&hlod->objects.items[row].tracked->local, tkr__world_matrix(row));
    if (draft->vertex_count == 0)
        draft->piece.bounds = bounds;
    tkr__box_include(&draft->piece.bounds, &bounds);
    draft->vertex_count += excerpt->vertices.count;
    draft->corner_count += excerpt->corners.count;
    return draft->vertex_count < PIECE_VERTICES || finish_piece(hlod, draft);
}

// ---- Objects

// Errors are rounded down to half octaves, so that objects of much the same scale share the work.
static const struct excerpt *excerpt_for(struct proxy_job *job, struct source_mesh *source,
                                         float error) {
    const float limited = glm_clamp(error, 1e-30F, 1e30F);
    const int grade = source->is_rigid ? (int)floorf(2 * log2f(limited)) : UNSIMPLIFIED;
    ARRAY_EACH (const struct graded_excerpt, known, &source->simplified)
        if (known->grade == grade)
            return &known->excerpt;
    job->took_long = true;
    struct graded_excerpt made = {.grade = grade};
    const float rounded = source->is_rigid ? exp2f((float)grade / 2) : 0;
    if (tkr__geometry_excerpt(source->geometry, rounded, &made.excerpt) &&
        ARRAY_PUSH(&source->simplified, made))
        return &source->simplified.items[source->simplified.count - 1].excerpt;
    tkr__excerpt_free(&made.excerpt);
    return NULL;
}

// Each mesh gives the level that it would show at the nearest that the proxy is ever drawn.
static bool add_object(struct hlod *hlod, uint32_t row) {
    const float stretch = sqrtf(tkr__stretch_squared(tkr__world_matrix(row)));
    const float unit_size = stretch * (1 + DEFAULT_HYSTERESIS) * hlod->desc.screen_size /
                            tkr__hlod_cell_size(hlod, hlod->job->cell);
    ARRAY_EACH (struct source_mesh, finest, &hlod->objects.items[row].tracked->sources) {
        if (finest->level > 0)
            continue;
        const float size = 2 * finest->geometry->bounds.radius * unit_size;
        const unsigned level = finest->lod ? tkr__lod_level(finest->lod, size) : 0;
        if ((finest->lod && level == finest->lod->count) ||
            finest[level].geometry->triangle_count == 0)
            continue;
        const struct excerpt *excerpt =
            excerpt_for(hlod->job, &finest[level], hlod->desc.max_error / unit_size);
        if (!excerpt ||
            (excerpt->corners.count > 0 && !add_submesh(hlod, &finest[level], excerpt, row)))
            return false;
    }
    return true;
}

// ---- Jobs

void tkr__job_abandon(struct proxy_job *job, const struct hlod_cell *cell) {
    if (!job || job->cell != cell)
        return;
    ARRAY_EACH (struct draft, draft, &job->drafts) {
        tkr__piece_free(&draft->piece);
        ARRAY_FREE(&draft->excerpts);
    }
    job->drafts.count = job->leaves.count = job->next_row = 0;
    job->cell = NULL;
}

void tkr__job_free(struct proxy_job *job) {
    if (!job)
        return;
    tkr__job_abandon(job, job->cell);
    ARRAY_FREE(&job->leaves);
    ARRAY_FREE(&job->drafts);
    ARRAY_FREE(&job->bytes);
    ARRAY_FREE(&job->corners);
    tkr__free(job);
}

static bool list_leaves(struct hlod_cell *cell, cell_list *leaves) {
    for (struct hlod_cell *child = cell->children; child; child = child->next)
        if (!list_leaves(child, leaves))
            return false;
    return cell->tier > 0 || ARRAY_PUSH(leaves, cell);
}

// The one that saves the most. NULL if all are built.
static struct hlod_cell *most_urgent(const struct hlod *hlod) {
    struct hlod_cell *best = NULL;
    ARRAY_EACH (struct hlod_cell *, cell, &hlod->pending)
        if (!(*cell)->is_built && (!best || (*cell)->object_count > best->object_count))
            best = *cell;
    return best;
}

// False if memory ran out.
static bool take_step(struct hlod *hlod) {
    struct proxy_job *job = hlod->job;
    job->took_long = false;
    if (job->leaves.count > 0) {
        const struct hlod_cell *leaf = job->leaves.items[job->leaves.count - 1];
        while (job->next_row < leaf->rows.count && !job->took_long)
            if (!add_object(hlod, leaf->rows.items[job->next_row++]))
                return false;
        if (job->next_row == leaf->rows.count) {
            job->leaves.count--;
            job->next_row = 0;
        }
        return true;
    }
    ARRAY_EACH (struct draft, draft, &job->drafts)
        if (draft->vertex_count > 0)
            return finish_piece(hlod, draft);
    job->cell->is_built = true;
    hlod->info.built++;
    tkr__job_abandon(job, job->cell);
    return true;
}

// Drops the proxies that have not been wanted for longest. False if it is full all the same.
static bool make_room(struct hlod *hlod) {
    while (hlod->info.bytes >= hlod->desc.memory_limit) {
        struct hlod_cell *stalest = NULL;
        for (struct hlod_cell *cell = (struct hlod_cell *)hlod->cells; cell;
             cell = cell->keyed.hh.next)
            if (cell->bytes > 0 && cell->wanted_frame + 1 < tkr__state.frame &&
                (!stalest || cell->wanted_frame < stalest->wanted_frame))
                stalest = cell;
        if (!stalest)
            return false;
        tkr__hlod_cell_drop_proxy(hlod, stalest);
        hlod->evictions++;
    }
    return true;
}

// False if there is nothing to do, or memory ran out.
static bool work(struct hlod *hlod) {
    if (!hlod->job)
        hlod->job = NEW(struct proxy_job);
    struct proxy_job *job = hlod->job;
    if (!job)
        return false;
    bool ok = true;
    if (!job->cell) {
        job->cell = most_urgent(hlod);
        if (!job->cell)
            return false;
        ok = list_leaves(job->cell, &job->leaves);
    }
    if (ok && take_step(hlod))
        return true;
    tkr__hlod_cell_drop_proxy(hlod, job->cell);
    return false;
}

bool tkr__hlod_build(struct hlod *hlod) {
    static const double nominal_step_ms = 0.2;
    if (tkr__state.frame < hlod->resume_frame && isfinite(hlod->desc.budget_ms))
        return false;
    if (hlod->frame != tkr__state.frame)
        hlod->spent_ms = 0;
    hlod->frame = tkr__state.frame;
    const size_t changes = hlod->info.built + hlod->evictions;
    const double spent_before = hlod->spent_ms;
    const double start = tkr__platform_seconds();
    hlod->is_full = !make_room(hlod);
    while (!hlod->is_full && hlod->pending.count > 0 && hlod->spent_ms < hlod->desc.budget_ms &&
           work(hlod)) {
        // A replay must build as much in each frame as the recorded run, on any computer.
        hlod->spent_ms = tkr__state.is_repeatable
                             ? hlod->spent_ms + nominal_step_ms
                             : spent_before + 1000 * (tkr__platform_seconds() - start);
        hlod->is_full = !make_room(hlod);
    }
    return hlod->info.built + hlod->evictions > changes;
}
