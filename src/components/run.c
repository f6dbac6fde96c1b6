// Cutting the tables into chunks, and running a system over them.
#include "components/run.h"

#include "base/message.h"
#include "components/binding.h"
#include "components/deferred.h"
#include "components/store.h"
#include "components/threads.h"

#include "world/transform.h"

// Two copies of this many transforms still fit the processor's first cache.
enum {
    CHUNK_SIZE = 256
};

struct chunk_job {
    struct component_table *table;
    uint32_t place; // of its first object, in the table
    uint32_t count;
    uint32_t first; // in the run
};

// One thread's share of a run.
struct worker {
    tkr_chunk chunk;
    const struct chunk_job *job;
    tkr_site transforms_site; // NULL unless the chunk's transforms were asked for
    tkr_transform transforms[CHUNK_SIZE];
    tkr_transform originals[CHUNK_SIZE];
    struct row_list moved;      // the objects that it has moved, until tkr__transforms_finish
    ARRAY(void *) placeholders; // for columns that the system did not list
};

const struct system *tkr__running_system;

static struct {
    ARRAY(struct chunk_job) jobs;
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
    return table->scene == system->resource.owner &&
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
            if (!ARRAY_PUSH(&run.jobs, (struct chunk_job){*table, (uint32_t)place, (uint32_t)count,
                                                          (uint32_t)run.object_count}))
                return false;
            run.object_count += count;
        }
    }
    return true;
}

// ---- Running

static void write_transforms(struct worker *worker) {
    const struct chunk_job *job = worker->job;
    if (!tkr__transforms_write(job->table->objects + job->place, job->count, worker->transforms,
                               worker->originals, &worker->moved))
        tkr_report_(worker->transforms_site, TKR_ERROR, TKR_CODE_BAD_ARGUMENT,
                    "tkr_chunk_transforms: the system left a transform that is not finite, or has "
                    "a rotation of zero; that object stays as it was");
    if (!tkr__state.is_parallel)
        tkr__transforms_finish(&worker->moved);
}

static void do_job(struct worker *worker, const struct chunk_job *job) {
    worker->job = job;
    worker->transforms_site = NULL;
    worker->chunk = (tkr_chunk){job->count, job->table->objects + job->place, job->first,
                                run.time_step, tkr__running_system->user_data};
    tkr__running_system->run(&worker->chunk);
    if (worker->transforms_site)
        write_transforms(worker);
    while (worker->placeholders.count > 0) {
        tkr__lock_call(NULL, NULL);
        tkr__free(worker->placeholders.items[--worker->placeholders.count]);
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
        !ARRAY_RESERVE(&run.moved, system->is_parallel ? run.object_count : CHUNK_SIZE))
        return false;
    run.workers.count = count;
    for (size_t i = 0; i < count; i++) {
        struct worker *worker = &run.workers.items[i];
        const size_t first = run.jobs.items[first_job_of(i)].first;
        worker->moved = (struct row_list){run.moved.items + first};
        memset(&worker->placeholders, 0, sizeof worker->placeholders);
    }
    return true;
}

static void finish_workers(void) {
    ARRAY_EACH (struct worker, worker, &run.workers) {
        tkr__transforms_finish(&worker->moved);
        ARRAY_FREE(&worker->placeholders);
    }
}

void tkr__system_run(const struct system *system, float time_step) {
    AT_CLOSE(free_run);
    tkr__store_catch_up();

    if (!list_jobs(system) || run.jobs.count == 0 || !prepare_workers(system))
        return;
    const struct call call = tkr__call;
    run.time_step = time_step;
    tkr__running_system = system;
    if (system->is_parallel) {
        tkr__state.is_parallel = true;
        tkr__objects_lock(true);
        tkr__threads_run(run.workers.count, do_share);
        tkr__objects_lock(false);
        tkr__state.is_parallel = false;
    } else {
        do_share(0);
    }
    tkr__running_system = NULL;
    finish_workers();
    tkr__release_held_messages();
    tkr__bindings_watch_all();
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
static void *placeholder(struct worker *worker, tkr_site site, const tkr_component_type *type) {
    tkr__lock_call(site, "tkr_chunk_column");
    unsigned char *block = tkr__allocate(worker->job->count + 1, type->size);
    if (block && !ARRAY_PUSH(&worker->placeholders, block)) {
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
            tkr__bindings_watch_all(); // the system may go on to draw
        return column ? tkr__column_value(column, worker->job->place) : NULL;
    }
    if (!tkr__is_type_description(type))
        return NULL;
    tkr_report_(site, TKR_ERROR, TKR_CODE_BAD_COMPONENT,
                "tkr_chunk_column: the system has no column of \"%s\"; add TKR_TYPE(%s) to its "
                "`with` or `optional`",
                type->name, type->name);
    return placeholder(worker, site, type);
}

tkr_transform *tkr_chunk_transforms_(tkr_site site, const tkr_chunk *chunk) {
    struct worker *worker = worker_of(site, chunk);
    if (!worker)
        return NULL;
    if (worker->transforms_site)
        return worker->transforms;
    worker->transforms_site = site ? site : "tukor";
    const struct chunk_job *job = worker->job;
    tkr__transforms_read(job->table->objects + job->place, job->count, worker->transforms);
    memcpy(worker->originals, worker->transforms, job->count * sizeof *worker->transforms);
    return worker->transforms;
}
