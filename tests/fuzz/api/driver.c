// Turns any bytes into public calls. With LIST_CALLS=1 it prints each call and its arguments.
#include "arguments.h"

#include "base/random.h"

#include <tukor/gl.h>

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_CALLS = 1024,
    SLOT_COUNT = 1 << 16, // the values of `step.call`
    MAX_STEPS = 1000,
    MAX_DEPTH = 3,           // of callbacks inside callbacks
    MAX_CALLBACK_CALLS = 12, // in one step
    MAX_BLOCKS = 16384,      // from room(), in one step
};

static struct call calls[MAX_CALLS];
static uint64_t call_hashes[MAX_CALLS];
static size_t call_count;
static bool is_listing;

static struct {
    uint64_t random;          // the generator's state
    unsigned odd_in_256;      // how many arguments are odd
    unsigned active_in_256;   // how many callbacks make calls
    int depth;                // how many callbacks are running
    int indent;               // how many makers are running
    int callback_calls;       // made in this step
    void *blocks[MAX_BLOCKS]; // from room()
    size_t block_count;
} run;

struct shared_arguments shared;

// ---- Reporting

void list(const char *format, ...) {
    if (!is_listing)
        return;
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%*s", 8 * (run.depth + run.indent), "");
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void fail_check(const char *condition) {
    fprintf(stderr, "check failed: %s\n", condition);
    abort();
}

void read_text(const char *text) {
    if (text)
        list("    gives %zu bytes of text", strlen(text));
}

// ---- Choices

unsigned below(size_t limit) {
    return (unsigned)(tkr__random_bits(&run.random) % limit);
}

bool one_in(unsigned count) {
    return below(count) == 0;
}

bool is_odd(void) {
    return below(256) < run.odd_in_256;
}

void *room(size_t count, size_t size) {
    CHECK(run.block_count < MAX_BLOCKS);
    void *block = calloc(count * size > 0 ? count * size : 1, 1);
    CHECK(block);
    return run.blocks[run.block_count++] = block;
}

// ---- The table of calls

void add_call(struct call call) {
    CHECK(call_count < MAX_CALLS);
    uint64_t hash = 0;
    for (const char *letter = call.text; *letter; letter++) {
        hash += (uint8_t)*letter;
        hash = tkr__random_bits(&hash);
    }
    call_hashes[call_count] = hash;
    calls[call_count++] = call;
}

// Each call draws as many lots as its weight, and the highest lot wins the slot. A new call then
// takes only its own share of the slots, so the inputs in the corpus keep most of their meaning.
static const struct call *draw_lots(unsigned slot) {
    const struct call *winner = calls;
    uint64_t highest = 0;
    for (size_t i = 0; i < call_count; i++) {
        uint64_t state = call_hashes[i] + slot;
        for (unsigned j = 0; j < calls[i].weight; j++) {
            const uint64_t lot = tkr__random_bits(&state);
            winner = lot > highest ? &calls[i] : winner;
            highest = lot > highest ? lot : highest;
        }
    }
    return winner;
}

static const struct call *call_in_slot(unsigned slot) {
    static const struct call *winners[SLOT_COUNT];
    if (!winners[slot])
        winners[slot] = draw_lots(slot);
    return winners[slot];
}

static void make_call(const struct call *call) {
    const struct shared_arguments outer = shared;
    shared = (struct shared_arguments){.count = one_in(8) ? below(40) : 1 + below(4)};
    list("%s", call->text);
    call->run();
    shared = outer;
}

// Makers may need each other's handles, so none is run from inside itself.
void call_maker(int pool) {
    static bool is_making[POOL_COUNT];
    if (is_making[pool] || !tkr_is_open())
        return;
    is_making[pool] = true;
    run.indent++;
    for (size_t i = 0; i < call_count; i++)
        if (calls[i].fills == pool)
            make_call(&calls[i]);
    run.indent--;
    is_making[pool] = false;
}

// ---- Callbacks

bool is_in_callback(void) {
    return run.depth > 0;
}

static bool may_act(void) {
    return run.depth < MAX_DEPTH && run.callback_calls < MAX_CALLBACK_CALLS;
}

void act_in_callback(const char *name, tkr_id own) {
    if (!may_act() || below(256) >= run.active_in_256)
        return;
    list("    in the %s callback:", name);
    run.depth++;
    do {
        run.callback_calls++;
        if (one_in(4)) {
            list("tkr_destroy of %s", own ? "the callback's own handle, or of any" : "any handle");
            tkr_destroy_(TKR_HERE, own && one_in(2) ? own : any_handle());
        } else {
            make_call(call_in_slot(below(SLOT_COUNT)));
        }
    } while (run.callback_calls < MAX_CALLBACK_CALLS && one_in(2));
    run.depth--;
}

// ---- Runs

static void begin_step(struct step step) {
    run.random = (uint64_t)step.call[0] << 24 | (uint64_t)step.call[1] << 16 |
                 (uint64_t)step.seed[0] << 8 | step.seed[1];
    run.callback_calls = 0;
}

static void end_step(void) {
    while (run.block_count > 0)
        free(run.blocks[--run.block_count]);
    const GLenum gl_error = tkr_is_open() ? glGetError() : GL_NO_ERROR;
    CHECK(gl_error == GL_NO_ERROR);
}

static void begin_run(struct step first) {
    static const unsigned odd_shares[] = {1, 4, 10, 32};
    static const unsigned active_shares[] = {8, 48, 128, 224};
    run.odd_in_256 = run.active_in_256 = 0;
    forget_handles();
    begin_step(first);
    write_files();
    open_with_a_world();
    CHECK(tkr_is_open());
    end_step();
    run.odd_in_256 = odd_shares[first.call[0] % COUNT_OF(odd_shares)];
    run.active_in_256 = active_shares[first.call[1] % COUNT_OF(active_shares)];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const struct step *steps = (const struct step *)data;
    const size_t count = size / sizeof *steps;
    if (count == 0 || count > MAX_STEPS)
        return 0;

    begin_run(steps[0]);
    for (size_t i = 1; i < count; i++) {
        begin_step(steps[i]);
        make_call(call_in_slot((unsigned)steps[i].call[0] << 8 | steps[i].call[1]));
        end_step();
    }
    begin_step(steps[0]);
    list("tkr_close()");
    close_and_check();
    end_step();
    return 0;
}

int LLVMFuzzerInitialize(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter)
    (void)argc;
    (void)argv;
    is_listing = getenv("LIST_CALLS") != NULL;
    CHECK(freopen("/dev/null", "w", stdout)); // tkr_dump writes there
    make_scratch_folder();
    return 0;
}

// ---- LeakSanitizer

// Keeps the GL driver loaded, so that LeakSanitizer can tell its memory from ours.
int dlclose(void *handle);
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

// Mesa's null driver leaks.
const char *__lsan_default_suppressions(void);  // NOLINT(bugprone-reserved-identifier)
const char *__lsan_default_suppressions(void) { // NOLINT(bugprone-reserved-identifier)
    return "leak:swrast_dri\nleak:libgallium\n";
}
