// The driver of random public calls, as the tables of calls see it.
//
// To add a call, write one line in the file of its area:
//
//     CALL(3, KEEP(tkr_object_new(SCENE, MESH)));
//
// The number is its weight: how often it is chosen. The words in capitals are random arguments,
// from arguments.h. They are mostly sensible, and now and then "odd": stale, NULL or NaN, say.
#ifndef TUKOR_TESTS_FUZZ_API_DRIVER_H
#define TUKOR_TESTS_FUZZ_API_DRIVER_H

#include <tukor/tukor.h>

// An input is a list of steps. The first half of a step chooses a call, and the second half seeds
// its arguments and all that its callbacks do. The first step of all sets how odd the run is.
struct step {
    uint8_t call[2];
    uint8_t seed[2];
};

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// ---- The table of calls

struct call {
    const char *text;  // its source, for the list of calls
    unsigned weight;   // its share of the steps
    int fills;         // the pool that it fills on demand, or -1
    void (*run)(void); // makes the call
};
void add_call(struct call call);

#define CALL(weight, ...) CALL_ON_LINE(__LINE__, -1, weight, #__VA_ARGS__, __VA_ARGS__)

// A call that is also made whenever an argument needs a handle, and its pool has no live one.
#define MAKER(pool, weight, ...) CALL_ON_LINE(__LINE__, pool, weight, #__VA_ARGS__, __VA_ARGS__)
void call_maker(int pool);

#define CALL_ON_LINE(line, ...) DEFINE_CALL(line, __VA_ARGS__)
#define DEFINE_CALL(line, pool, weight, text, ...)                   \
    static void call_##line(void) {                                  \
        __VA_ARGS__;                                                 \
    }                                                                \
    __attribute__((constructor)) static void add_call_##line(void) { \
        add_call((struct call){text, weight, pool, call_##line});    \
    }                                                                \
    _Static_assert((weight) > 0, "a call of no weight is never chosen")

// ---- Choices

unsigned below(size_t limit);
bool one_in(unsigned count);
bool is_odd(void); // whether the next argument is to be a bad or an extreme one

// What all the arguments of one call agree on.
struct shared_arguments {
    size_t count;         // the length of its arrays
    tkr_provider subject; // the provider that it is about; empty until an argument asks for it
};
extern struct shared_arguments shared;

// Zeroed memory of just this size, so that a sanitizer sees an overrun. It lasts for the step.
void *room(size_t count, size_t size);

// Every callback runs this. Sometimes it destroys `own`, and sometimes it makes random calls.
void act_in_callback(const char *name, tkr_id own);

// Adds a line to the list of calls, if that is being printed.
void list(const char *format, ...) TKR_PRINTF_(1, 2);

// Ends the process, which is how a fuzzer learns of a fault.
#define CHECK(condition) ((condition) ? (void)0 : fail_check(#condition))
_Noreturn void fail_check(const char *condition);

// Reads a string to its end, so that a sanitizer sees one that was freed. It may be NULL.
void read_text(const char *text);

// ---- Opening and closing (app.c)

void open_with_a_world(void);
void close_and_check(void);
bool is_in_callback(void);

// ---- The scratch folder (files.c)

void make_scratch_folder(void);
void write_files(void);

#endif
