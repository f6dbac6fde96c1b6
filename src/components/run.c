#include "components/run.h"

#include "base/message.h"
#include "components/binding.h"
#include "components/deferred.h"
#include "components/hooks.h"
#include "components/store.h"
#include "components/threads.h"
#include "math/matrix.h"
#include "world/table.h"

// So many transforms, twice over, still fit the processor's first cache.
enum {
    CHUNK_SIZE = 256
};

struct job {
    struct component_table *table;
    uint32_t place; // of its first object, in the table
    uint32_t count;
    uint32_t first; // in the run
};

// One thread's share of a run.
struct worker {
    tkr_chunk chunk;
    const struct job *job;
    tkr_site transforms_site; // NULL unless the chunk's transforms were asked for
    tkr_transform transforms[CHUNK_SIZE];
    tkr_transform originals[CHUNK_SIZE];
    uint32_t *moved; // in a parallel run, the rows that it has yet to put on the `moved` list
    size_t moved_count;
    ARRAY(void *) stand_ins; // for columns that the system did not list
};

const struct system *tkr__running_system;

static struct {
    ARRAY(struct job) jobs;
    size_t object_count;
    ARRAY(struct worker) workers;
    ARRAY(uint32_t) moved; // shared out among the workers
    float time_step;
} run;

static void free_run(void) {
    ARRAY_FREE(&run.jobs);
    ARRAY_FREE(&run.workers);
    ARRAY_FREE(&run.moved);
}

bool tkr__require_no_system(void) {
    if (tkr__running_system)
        tkr__error(TKR_CODE_WRONG_STATE,
                   "%s cannot be called from a system; call it before or after", tkr__call_name());
    return !tkr__running_system;
}

// ---- Which objects

static bool lists_type(const struct type_list *list, const struct component_type *type) {
    for (size_t i = 0; i < list->count; i++)
        if (list->types[i] == type)
            return true;
    return false;
}

bool tkr__system_has_column(const struct system *system, const struct component_type *type) {
    return lists_type(&system->with, type) || lists_type(&system->optional, type);
}

static size_t count_present(const struct type_list *list, struct component_table *table) {
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        count += tkr__table_column(table, list->types[i]) != NULL;
    return count;
}

static bool matches(const struct system *system, struct component_table *table) {
    return table->scene == system->scene &&
           count_present(&system->with, table) == system->with.count &&
           count_present(&system->without, table) == 0;
}

static bool list_jobs(const struct system *system) {
    run.jobs.count = 0;
    run.object_count = 0;
    ARRAY_EACH (struct component_table *, table, &tkr__store.tables) {
        const size_t size = matches(system, *table) ? (*table)->count : 0;
        for (size_t place = 0; place < size; place += CHUNK_SIZE) {
            const size_t count = size - place < CHUNK_SIZE ? size - place : CHUNK_SIZE;
            if (!ARRAY_PUSH(&run.jobs, (struct job){*table, (uint32_t)place, (uint32_t)count,
                                                    (uint32_t)run.object_count}))
                return false;
            run.object_count += count;
        }
    }
    return true;
}

// ---- Transforms

// Bit by bit, which is all that is needed to tell whether it was written to.
static inline bool differs(const tkr_transform *a, const tkr_transform *b) {
    const size_t unpadded = offsetof(tkr_transform, scale) + sizeof a->scale;
    return memcmp((const char *)a, (const char *)b, unpadded) != 0;
}

static inline bool is_usable(const tkr_transform *transform) {
    return tkr__is_finite(transform->position) && tkr__is_finite(transform->scale) &&
           tkr__is_rotation(transform->rotation);
}

// Returns how many rows it wrote to `moved`: those that were not marked as moved already.
static size_t write_back(const struct worker *worker, uint32_t *moved) {
    const tkr_object *objects = worker->job->table->objects + worker->job->place;
    tkr_transform *transforms = tkr__objects.transforms;
    struct seat *seats = tkr__objects.seats;
    size_t moved_count = 0;
    bool are_all_usable = true;
    for (size_t i = 0, count = worker->job->count; i < count; i++) {
        const tkr_transform *transform = &worker->transforms[i];
        if (!differs(transform, &worker->originals[i]))
            continue;
        if (!is_usable(transform)) {
            are_all_usable = false;
            continue;
        }
        const uint32_t row = tkr__id_index(objects[i].id);
        transforms[row] = *transform;
        if (!(seats[row].flags & ROW_MOVED))
            moved[moved_count++] = row;
        seats[row].flags |= ROW_MOVED | (tkr__scale_mirrors(transform->scale) ? ROW_MIRRORS : 0);
    }
    if (!are_all_usable)
        tkr_report_(worker->transforms_site, TKR_ERROR, TKR_CODE_BAD_ARGUMENT,
                    "tkr_chunk_transforms: the system left a transform that is not finite, or has "
                    "a rotation of zero; that object stays as it was");
    return moved_count;
}

// ---- Running

static void do_job(struct worker *worker, const struct job *job) {
    worker->job = job;
    worker->transforms_site = NULL;
    worker->chunk = (tkr_chunk){job->count, job->table->objects + job->place, job->first,
                                run.time_step, tkr__running_system->user_data};
    tkr__running_system->run(&worker->chunk);
    if (worker->transforms_site && tkr__state.is_parallel)
        worker->moved_count += write_back(worker, worker->moved + worker->moved_count);
    else if (worker->transforms_site)
        tkr__objects.moved_count +=
            write_back(worker, tkr__objects.moved + tkr__objects.moved_count);
    while (worker->stand_ins.count > 0) {
        tkr__lock_call(NULL, NULL);
        tkr__free(worker->stand_ins.items[--worker->stand_ins.count]);
        tkr__unlock_call();
    }
}

static size_t first_job_of(size_t number) {
    return run.jobs.count * number / run.workers.count;
}

static void do_share(size_t number) {
    for (size_t i = first_job_of(number); i < first_job_of(number + 1); i++)
        do_job(&run.workers.items[number], &run.jobs.items[i]);
}

static bool prepare_workers(const struct system *system) {
    const size_t limit = system->is_parallel ? tkr__thread_limit() : 1;
    const size_t count = limit < run.jobs.count ? limit : run.jobs.count;
    if (!ARRAY_RESERVE(&run.workers, count) || !tkr__deferred_prepare(count) ||
        (system->is_parallel && !ARRAY_RESERVE(&run.moved, run.object_count)))
        return false;
    run.workers.count = count;
    for (size_t i = 0; i < count; i++) {
        struct worker *worker = &run.workers.items[i];
        const size_t first = run.jobs.items[first_job_of(i)].first;
        worker->moved = system->is_parallel ? run.moved.items + first : NULL;
        worker->moved_count = 0;
        memset(&worker->stand_ins, 0, sizeof worker->stand_ins);
    }
    return true;
}

static void finish_workers(void) {
    ARRAY_EACH (struct worker, worker, &run.workers) {
        for (size_t i = 0; i < worker->moved_count; i++)
            tkr__objects.moved[tkr__objects.moved_count++] = worker->moved[i];
        ARRAY_FREE(&worker->stand_ins);
    }
}

void tkr__system_run(const struct system *system, float time_step) {
    AT_CLOSE(free_run);
    if (!list_jobs(system) || run.jobs.count == 0 || !prepare_workers(system))
        return;
    const struct call call = tkr__call;
    run.time_step = time_step;
    tkr__running_system = system;
    if (system->is_parallel) {
        tkr__state.is_parallel = true;
        tkr__objects.settable_count = 0;
        tkr__threads_run(run.workers.count, do_share);
        tkr__objects.settable_count = tkr__objects.count;
        tkr__state.is_parallel = false;
    } else {
        do_share(0);
    }
    tkr__running_system = NULL;
    finish_workers();
    tkr__release_held_messages();
    tkr__bindings_suspect_all();
    tkr__deferred_apply();
    tkr__call = call;
}

// ---- What a chunk hands out

static struct worker *worker_of(tkr_site site, const tkr_chunk *chunk) {
    struct worker *worker = tkr__running_system ? &run.workers.items[tkr__thread_number()] : NULL;
    if (worker && chunk == &worker->chunk)
        return worker;
    tkr_report_(site, TKR_ERROR, TKR_CODE_BAD_ARGUMENT,
                "a chunk works only in the system's function that was given it, and not as a copy");
    return NULL;
}

// The system is about to loop over the column, so it gets one that is harmless.
static void *stand_in(struct worker *worker, tkr_site site, const tkr_component_type *type) {
    tkr__lock_call(site, "tkr_chunk_column");
    unsigned char *block = tkr__allocate(worker->job->count + 1, type->size);
    if (block && !ARRAY_PUSH(&worker->stand_ins, block)) {
        tkr__free(block);
        block = NULL;
    }
    tkr__unlock_call();
    return block ? block + (type->alignment - (uintptr_t)block % type->alignment) : NULL;
}

void *tkr_chunk_column_(tkr_site site, const tkr_chunk *chunk, tkr_component_type *type) {
    struct worker *worker = worker_of(site, chunk);
    if (!worker)
        return NULL;
    const struct component_type *known = tkr__component_type(site, __func__, type);
    if (known && tkr__system_has_column(tkr__running_system, known)) {
        const struct column *column = tkr__table_column(worker->job->table, known);
        if (column && column->flushed && !tkr__state.is_parallel)
            tkr__bindings_suspect_all(); // the system may go on to draw
        return column ? tkr__column_value(column, worker->job->place) : NULL;
    }
    if (!tkr__is_type_description(type))
        return NULL;
    tkr_report_(site, TKR_ERROR, TKR_CODE_BAD_COMPONENT,
                "tkr_chunk_column: the system has no column of \"%s\"; add TKR_TYPE(%s) to its "
                "`with` or `optional`",
                type->name, type->name);
    return stand_in(worker, site, type);
}

tkr_transform *tkr_chunk_transforms_(tkr_site site, const tkr_chunk *chunk) {
    struct worker *worker = worker_of(site, chunk);
    if (!worker)
        return NULL;
    if (worker->transforms_site)
        return worker->transforms;
    worker->transforms_site = site ? site : "tukor";
    const tkr_object *objects = worker->job->table->objects + worker->job->place;
    const tkr_transform *transforms = tkr__objects.transforms;
    const size_t count = worker->job->count;
    for (size_t i = 0; i < count; i++)
        worker->transforms[i] = transforms[tkr__id_index(objects[i].id)];
    memcpy(worker->originals, worker->transforms, count * sizeof *transforms);
    return worker->transforms;
}
