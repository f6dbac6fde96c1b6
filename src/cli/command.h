// What the parts of the `tukor` command share.
#ifndef TUKOR_CLI_COMMAND_H
#define TUKOR_CLI_COMMAND_H

#include <tukor/tukor.h>

// Messages name the command, since its source lines mean nothing to its user.
#undef TKR_HERE
#define TKR_HERE "tukor"

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

enum status {
    STATUS_OK = 0,
    STATUS_FAILED = 1,
    STATUS_TROUBLE = 2, // the command line is wrong, or there was nothing to judge
};

enum {
    MOST_WORDS = 256
};

struct words {
    const char *items[MOST_WORDS];
    size_t count;
};

struct option {
    const char *name;       // NULL ends a list
    const char *value_name; // NULL if it takes no value
    const char *help;
};

struct arguments {
    const struct command *command;
    struct words operands;
    struct words names, values; // of the options, in the order given
    bool wants_help;
};

struct command {
    const char *name;
    const char *operands; // as the usage line shows them
    size_t least_operands, most_operands;
    const char *summary;
    const char *details;
    const struct option *options;
    enum status (*run)(const struct arguments *arguments);
};

extern const struct command compare_command, new_command, reflect_command, view_command;

// ---- The command line

// False after a message.
bool arguments_read(struct arguments *arguments, const struct command *command,
                    char *const words[]);

// The last value of an option, "" if it takes none, or NULL if it was not given.
const char *arguments_last(const struct arguments *arguments, const char *name);
struct words arguments_all(const struct arguments *arguments, const char *name);

// Reports a fault in the command line. `command` may be NULL. Gives STATUS_TROUBLE.
enum status misuse(const struct command *command, const char *format, ...) TKR_PRINTF_(2, 3);

// Whether all of `text` is one finite number.
bool read_number(const char *text, double *number);

// ---- Shaders

// Whether what `load` loads multiplies v * M and has no pragma to say so. Tukor must be closed.
bool needs_row_vectors(void (*load)(const void *context), const void *context);

#endif
