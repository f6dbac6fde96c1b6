#include "cli/command.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum status misuse(const struct command *command, const char *format, ...) {
    char complaint[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint, sizeof complaint, format, arguments);
    va_end(arguments);
    tkr_report(TKR_ERROR, TKR_CODE_BAD_ARGUMENT, "%s\nSee `tukor %s%s--help`.", complaint,
               command ? command->name : "", command ? " " : "");
    return STATUS_TROUBLE;
}

bool read_number(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && end[strspn(end, " ")] == '\0' && isfinite(*number);
}

static bool push(const struct command *command, struct words *words, const char *word) {
    if (words->count == MOST_WORDS) {
        misuse(command, "there are more than %d arguments", MOST_WORDS);
        return false;
    }
    words->items[words->count++] = word;
    return true;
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
        misuse(command, "%s has no option %s", command->name, words[0]);
        return 0;
    }
    const bool takes_next = option->value_name && !equals;
    const char *value = takes_next ? words[1] : equals ? equals + 1 : "";
    if (option->value_name ? !value || !*value || strncmp(value, "--", 2) == 0 : equals != NULL) {
        misuse(command, "%s takes %s", option->name,
               option->value_name ? option->value_name : "no value");
        return 0;
    }
    if (!push(command, &arguments->names, option->name) ||
        !push(command, &arguments->values, value))
        return 0;
    return takes_next ? 2 : 1;
}

bool arguments_read(struct arguments *arguments, const struct command *command,
                    char *const words[]) {
    *arguments = (struct arguments){.command = command};
    bool takes_options = true;
    for (int taken = 1; *words; words += taken) {
        taken = 1;
        if (!takes_options || words[0][0] != '-')
            taken = push(command, &arguments->operands, *words);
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
    misuse(command, "%s takes %s, but was given %zu argument%s", command->name, command->operands,
           count, count == 1 ? "" : "s");
    return false;
}

struct words arguments_all(const struct arguments *arguments, const char *name) {
    struct words found = {0};
    for (size_t i = 0; i < arguments->names.count; i++)
        if (strcmp(arguments->names.items[i], name) == 0)
            found.items[found.count++] = arguments->values.items[i];
    return found;
}

const char *arguments_last(const struct arguments *arguments, const char *name) {
    const struct words found = arguments_all(arguments, name);
    return found.count ? found.items[found.count - 1] : NULL;
}
