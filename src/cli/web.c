// `tukor web` starts the packager, a Python script that lies in Tukor's source.
#include "base/io/file.h"
#include "base/platform/platform.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/install_paths.h"

#include <errno.h>

#ifdef _WIN32
static const char python[] = "python";
#else
static const char python[] = "python3";
#endif

typedef ARRAY(char *) command_line; // owns its words

// Takes over a new string, which is NULL if memory ran out.
static bool add_word(command_line *line, char *word) {
    if (word && ARRAY_PUSH(line, word))
        return true;
    tkr__free(word);
    return false;
}

// An install has the first place. A build folder has the second, a script that leads to the
// checkout.
static char *find_beside(const char *command) {
    static const char *const places[] = {TUKOR_INSTALLED_SOURCE "/src/tools/web/build.py",
                                         "web_uninstalled.py"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        struct file_status status;
        char *path = tkr__path_beside(command, places[i]);
        if (!path || tkr__platform_status(path, &status))
            return path;
        tkr__free(path);
    }
    tkr_report(
        TKR_ERROR, TKR_CODE_MISSING_FILE,
        "cannot find Tukor's source in \"%s\", seen from the folder of \"%s\"; install Tukor again",
        TUKOR_INSTALLED_SOURCE, command);
    return NULL;
}

// A new string, or NULL after a message.
static char *find_packager(void) {
    char *command = tkr__platform_executable_path();
    if (!command && errno != ENOMEM)
        tkr_report(TKR_ERROR, TKR_CODE_UNSUPPORTED,
                   "this system does not tell where the command is installed; use ./run web");
    char *path = command ? find_beside(command) : NULL;
    tkr__free(command);
    return path;
}

static bool add_options(command_line *line, const struct arguments *arguments) {
    for (const struct option *option = web_command.options; option->name; option++) {
        const char *value = arguments_last(arguments, option->name);
        if (value && !add_word(line, tkr__format("%s%s%s", option->name, *value ? "=" : "", value)))
            return false;
    }
    return true;
}

// -B keeps Python from writing into the installed folder.
static bool make_line(command_line *line, const struct arguments *arguments) {
    const char *folder = arguments->operands.count ? arguments->operands.items[0] : ".";
    return add_word(line, tkr__copy_string(python)) && add_word(line, tkr__copy_string("-B")) &&
           add_word(line, find_packager()) && add_options(line, arguments) &&
           add_word(line, tkr__format("--project=%s", folder)) && ARRAY_PUSH(line, NULL);
}

static enum status run(const struct arguments *arguments) {
    if (arguments_last(arguments, "--serve") && arguments_last(arguments, "--no-serve"))
        return usage_error(&web_command, "give --serve or --no-serve, not both");
    command_line line = {0};
    if (make_line(&line, arguments)) {
        tkr__platform_become(line.items);
        tkr_report(TKR_ERROR, errno == ENOENT ? TKR_CODE_MISSING_FILE : TKR_CODE_FILE_ACCESS,
                   "cannot start %s; install Python 3, and put it on the PATH", python);
    }
    ARRAY_EACH (char *, word, &line)
        tkr__free(*word);
    ARRAY_FREE(&line);
    return STATUS_FAILED;
}

const struct command web_command = {
    .name = "web",
    .operands = "[FOLDER]",
    .most_operands = 1,
    .summary = "Builds a project for the browser, and serves or publishes it",
    .details =
        "The default folder is the current one. This needs Emscripten, Meson and Python 3.\n"
        "Anyone who can open the page can download the project's shaders, images and models.",
    .options =
        {
            {"--out", "FOLDER", "writes the page there, to upload; overwrites no file of yours"},
            {"--serve", NULL, "serves the page to this computer (the default without --out)"},
            {"--no-serve", NULL, "only builds the page"},
            {"--port", "NUMBER", "default: 8000, or any that is free"},
            {"--program", "NAME", "which program, if the project builds several"},
        },
    .run = run,
};
