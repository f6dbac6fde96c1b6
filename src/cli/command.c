// Reads the command line, and runs the command that it names or prints help.
#include "cli/command.h"

#include "base/assert.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct command *const commands[] = {&new_command,     &view_command,  &reflect_command,
                                                 &compare_command, &grade_command, &web_command};

// ---- Arguments

enum status usage_error(const struct command *command, const char *format, ...) {
    char complaint[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint, sizeof complaint, format, arguments);
    va_end(arguments);
    tkr_report(TKR_ERROR, TKR_CODE_BAD_ARGUMENT, "%s\nSee `tukor %s%s--help`.", complaint,
               command ? command->name : "", command ? " " : "");
    return STATUS_TROUBLE;
}

// strtod also takes 0xFF, which suits a bit mask. The command never changes the locale.
bool read_number(const char *text, const char *unit, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && strcmp(end + strspn(end, " "), unit) == 0 && isfinite(*number);
}

static const struct option *find_option(const struct command *command, const char *word) {
    const size_t length = strcspn(word, "=");
    for (const struct option *option = command->options; option->name; option++)
        if (strlen(option->name) == length && strncmp(option->name, word, length) == 0)
            return option;
    return NULL;
}

// Takes "--name", "--name=value" or "--name value". Returns how many words that was, or 0.
static int read_option(struct arguments *arguments, char *const words[]) {
    const struct command *command = arguments->command;
    const struct option *option = find_option(command, words[0]);
    const char *equals = strchr(words[0], '=');
    if (!option) {
        usage_error(command, "%s has no option %s", command->name, words[0]);
        return 0;
    }
    const bool takes_next = option->value_name && !equals;
    const char *value = takes_next ? words[1] : equals ? equals + 1 : "";
    if (option->value_name ? !value || !*value || strncmp(value, "--", 2) == 0 : equals != NULL) {
        usage_error(command, "%s takes %s", option->name,
                    option->value_name ? option->value_name : "no value");
        return 0;
    }
    if (!ARRAY_PUSH(&arguments->values[option - command->options], value))
        return 0;
    return takes_next ? 2 : 1;
}

// False after a message.
static bool read_arguments(struct arguments *arguments, char *const words[]) {
    const struct command *command = arguments->command;
    bool takes_options = true;
    for (int taken = 1; *words; words += taken) {
        taken = 1;
        if (!takes_options || words[0][0] != '-')
            taken = ARRAY_PUSH(&arguments->operands, *words);
        else if (strcmp(*words, "--") == 0)
            takes_options = false;
        else if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0)
            arguments->wants_help = true;
        else
            taken = read_option(arguments, words);
        if (taken == 0)
            return false;
    }
    const size_t count = arguments->operands.count;
    if (arguments->wants_help ||
        (count >= command->least_operands && count <= command->most_operands))
        return true;
    usage_error(command, "%s takes %s, but was given %zu argument%s", command->name,
                command->operands, count, count == 1 ? "" : "s");
    return false;
}

const word_list *arguments_all(const struct arguments *arguments, const char *name) {
    const struct option *option = find_option(arguments->command, name);
    ASSERT(option);
    return &arguments->values[option - arguments->command->options];
}

const char *arguments_last(const struct arguments *arguments, const char *name) {
    const word_list *values = arguments_all(arguments, name);
    return values->count ? values->items[values->count - 1] : NULL;
}

// ---- Commands

static void print_overview(FILE *stream) {
    fputs("Usage: tukor COMMAND [ARGUMENT...]\n\n", stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n`tukor COMMAND --help` tells more, and `tukor --version` gives the version.\n"
          "The exit status is 0 for success, 1 for failure and 2 for a wrong command line.\n",
          stream);
}

static void print_help(const struct command *command) {
    printf("Usage: tukor %s %s%s\n\n%s.\n%s\n", command->name, command->operands,
           command->options->name ? " [OPTION...]" : "", command->summary, command->details);
    for (const struct option *option = command->options; option->name; option++) {
        char spelling[64];
        snprintf(spelling, sizeof spelling, "%s %s", option->name,
                 option->value_name ? option->value_name : "");
        printf("%s  %-24s %s\n", option == command->options ? "\n" : "", spelling, option->help);
    }
}

static enum status run_command(const struct command *command, char *const words[]) {
    struct arguments arguments = {.command = command};
    enum status status = STATUS_OK;
    if (!read_arguments(&arguments, words))
        status = STATUS_TROUBLE;
    else if (arguments.wants_help)
        print_help(command);
    else
        status = command->run(&arguments);
    ARRAY_FREE(&arguments.operands);
    for (size_t i = 0; i < MOST_OPTIONS; i++)
        ARRAY_FREE(&arguments.values[i]);
    return status;
}

enum status run_command_line(char *const words[]) {
    const char *first = words[0];
    if (!first) {
        print_overview(stderr);
        return STATUS_TROUBLE;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(first, commands[i]->name) == 0)
            return run_command(commands[i], words + 1);
    if (strcmp(first, "--version") == 0)
        printf("tukor %s\n", tkr_get_version());
    else if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0)
        print_overview(stdout);
    else
        return usage_error(NULL, "there is no command \"%s\"", first);
    return STATUS_OK;
}
