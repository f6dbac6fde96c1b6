// `tukor grade` starts the grader, a Python script that lies in Tukor's source.
#include "base/io/file.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/install_paths.h"

// The grader compares pictures with this command, and builds against the Tukor that it belongs to.
static bool add_own_paths(command_line *line) {
    char *command = find_command();
    const bool is_added = command && add_word(line, tkr__copy_string("--command")) &&
                          add_word(line, tkr__copy_string(command)) &&
                          add_word(line, tkr__copy_string("--libraries")) &&
                          add_word(line, tkr__path_beside(command, TUKOR_INSTALLED_LIBRARIES));
    tkr__free(command);
    return is_added;
}

static bool add_submissions(command_line *line, const struct arguments *arguments) {
    if (!add_own_paths(line) || !add_word(line, tkr__copy_string("--")))
        return false;
    ARRAY_EACH (const char *, folder, &arguments->operands)
        if (!add_word(line, tkr__copy_string(*folder)))
            return false;
    return true;
}

static enum status run(const struct arguments *arguments) {
    static const struct python_script grader = {TUKOR_INSTALLED_SOURCE "/src/tools/grade/grade.py",
                                                "grade_uninstalled.py", add_submissions};
    if (!arguments_last(arguments, "--solution") || !arguments_last(arguments, "--out"))
        return usage_error(&grade_command, "grade needs --solution FOLDER and --out FOLDER");
    return check_compare_options(arguments) ? run_python(&grader, arguments) : STATUS_TROUBLE;
}

const struct command grade_command = {
    .name = "grade",
    .operands = "SUBMISSION...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Builds and runs students' programs, and compares their pictures with a solution's",
    .details = "Each folder is a Meson project or holds C files, and is left unchanged.\n"
               "This is no sandbox: the students' code runs with your permissions, so use a\n"
               "container, or an account that has access to nothing else.",
    .options =
        {
            {"--solution", "FOLDER", "your own solution (required)"},
            {"--out", "FOLDER", "where grades.csv and index.html go (required)"},
            {"--input", "FILE", "a recording or an input script, for every program"},
            {"--frames", "COUNT", "default: to the script's end, or else at least 60"},
            {"--size", "WxH", "default: the size that the solution opens with"},
            {"--program", "NAME", "which program, if a project builds several"},
            {"--tolerance", "LEVELS", "how far a channel may be off; default: 4"},
            {"--allow", "COUNT", "how many pixels may be further off; default: 0.01%"},
            {"--region", "NAME=X,Y,W,H", "checks each such rectangle on its own, and no others"},
            {"--ignore", "X,Y,W,H", "leaves a rectangle out; may be repeated"},
            {"--weight", "NAME=NUMBER", "the points of a picture or a region; default: 1"},
            {"--timeout", "SECONDS", "for a run; default: 10 times the solution's, at least 10"},
            {"--memory", "MEGABYTES", "for a run; default: 2000"},
            {"--jobs", "COUNT", "how many at once; default: one for each processor"},
        },
    .run = run,
};
