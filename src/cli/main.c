// The `tukor` command.
#include "cli/command.h"
#include "cli/platform.h"

#include <stdio.h>
#include <string.h>

static const struct command *const commands[] = {&new_command, &view_command, &reflect_command,
                                                 &compare_command};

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
    struct arguments arguments;
    if (!arguments_read(&arguments, command, words))
        return STATUS_TROUBLE;
    if (!arguments.wants_help)
        return command->run(&arguments);
    print_help(command);
    return STATUS_OK;
}

static enum status run(char *const words[]) {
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
        return misuse(NULL, "there is no command \"%s\"", first);
    return STATUS_OK;
}

int main(int argc, char **argv) {
    char *const *words = platform_arguments(argv);
    const enum status status = run(argc > 0 ? words + 1 : words);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return (int)status;
    tkr_report(TKR_ERROR, TKR_CODE_FILE_ACCESS, "cannot write to the standard output");
    return STATUS_TROUBLE;
}
