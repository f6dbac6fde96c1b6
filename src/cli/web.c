// `tukor web` starts the packager, a Python script that lies in Tukor's source.
#include "base/text.h"
#include "cli/command.h"
#include "cli/install_paths.h"

static bool add_project(command_line *line, const struct arguments *arguments) {
    const char *folder = arguments->operands.count ? arguments->operands.items[0] : ".";
    return add_word(line, tkr__format("--project=%s", folder));
}

static enum status run(const struct arguments *arguments) {
    static const struct python_script packager = {TUKOR_INSTALLED_SOURCE "/src/tools/web/build.py",
                                                  "web_uninstalled.py", add_project};
    if (arguments_last(arguments, "--serve") && arguments_last(arguments, "--no-serve"))
        return usage_error(&web_command, "give --serve or --no-serve, not both");
    return run_python(&packager, arguments);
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
