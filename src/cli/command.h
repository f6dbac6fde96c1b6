// What the parts of the `tukor` command share.
#ifndef TUKOR_CLI_COMMAND_H
#define TUKOR_CLI_COMMAND_H

#include "base/array.h"

#include <tukor/tukor.h>

// Messages name the command, since its source lines mean nothing to its user.
#undef TKR_HERE
#define TKR_HERE "tukor"

enum status {
    STATUS_OK = 0,
    STATUS_FAILED = 1,
    STATUS_TROUBLE = 2, // the command line is wrong, or there was nothing to judge
};

enum {
    MOST_OPTIONS = 15, // of one command
    MOST_ALIASES = 64,
    ALIAS_NAME_CAPACITY = 128,
};

typedef ARRAY(const char *) word_list;

struct option {
    const char *name;       // NULL ends a list
    const char *value_name; // NULL if it takes no value
    const char *help;
};

struct arguments {
    const struct command *command;
    word_list operands;
    word_list values[MOST_OPTIONS]; // what was given for each of the command's options
    bool wants_help;
};

struct command {
    const char *name;
    const char *operands; // as the usage line shows them
    size_t least_operands, most_operands;
    const char *summary;
    const char *details;
    struct option options[MOST_OPTIONS + 1];
    enum status (*run)(const struct arguments *arguments);
};

extern const struct command compare_command, grade_command, new_command, reflect_command,
    view_command, web_command;

// Runs a command line that lacks the program's name and ends with NULL.
enum status run_command_line(char *const words[]);

// The last value of an option, "" if it takes none, or NULL if it was not given.
const char *arguments_last(const struct arguments *arguments, const char *name);
const word_list *arguments_all(const struct arguments *arguments, const char *name);

// Reports a fault in the command line. `command` may be NULL. Gives STATUS_TROUBLE.
enum status usage_error(const struct command *command, const char *format, ...) TKR_PRINTF_(2, 3);

// Whether all of `text` is one finite number followed by `unit`, which may be "".
bool read_number(const char *text, const char *unit, double *number);

// Whether the shaders of a material file, or else of `program`, multiply v * M and have no pragma
// to say so. Tukor must be closed.
bool needs_row_vectors(const char *material_path, const tkr_program_desc *program);

struct alias_list {
    tkr_alias items[MOST_ALIASES];
    char names[MOST_ALIASES][ALIAS_NAME_CAPACITY];
};

// Gives the program the values of --alias, which are kept in `list`. False after a message.
bool read_aliases(const struct arguments *arguments, struct alias_list *list,
                  tkr_program_desc *program);

// The path in `program` that a file belongs to by its ending. NULL for a vertex shader, a fragment
// shader and any other file.
const char **further_stage_for(tkr_program_desc *program, const char *path);

// These two give false after a message. The second takes every operand for a shader.
bool take_stage_file(const struct command *command, const char **stage, const char *path);
bool read_stage_files(const struct arguments *arguments, tkr_program_desc *program);

// Reports a value of --set that is malformed. It needs no open Tukor.
bool assignment_check(const char *text);

// Sets the member on every provider of that struct, which is made and added to the scene if there
// is none. False if no shader took the value; Tukor says why.
bool assignment_apply(const char *text, tkr_scene scene);

// Reports a bad value of --tolerance, --allow, --region or --ignore.
bool check_compare_options(const struct arguments *arguments);

typedef ARRAY(char *) command_line; // owns its words

// Takes over a new string, which is NULL if memory ran out.
bool add_word(command_line *line, char *word);

// The path of the running command: a new string, or NULL after a message.
char *find_command(void);

// Both paths are seen from the command's folder.
struct python_script {
    const char *installed;
    const char *uninstalled; // in a build folder: a script that leads to the checkout
    bool (*add_operands)(command_line *line, const struct arguments *arguments);
};

// Hands this process over to the script, with all the options. Returns only after a failure.
enum status run_python(const struct python_script *script, const struct arguments *arguments);

// The files of starter/, which the build puts into the command. A zeroed one ends them.
struct starter_file {
    const char *name;
    const unsigned char *text;
};
extern const struct starter_file starter_files[];

#endif
