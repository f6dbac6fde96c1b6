// Hands a command over to a Python script that lies in Tukor's source.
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

bool add_word(command_line *line, char *word) {
    if (word && ARRAY_PUSH(line, word))
        return true;
    tkr__free(word);
    return false;
}

char *find_command(void) {
    char *command = tkr__platform_executable_path();
    if (!command && errno != ENOMEM)
        tkr_report(TKR_ERROR, TKR_CODE_UNSUPPORTED,
                   "this system does not tell where the command is installed");
    return command;
}

static char *find_beside(const char *command, const struct python_script *script) {
    const char *const places[] = {script->installed, script->uninstalled};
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
static char *find_script(const struct python_script *script) {
    char *command = find_command();
    char *path = command ? find_beside(command, script) : NULL;
    tkr__free(command);
    return path;
}

static bool add_options(command_line *line, const struct arguments *arguments) {
    for (const struct option *option = arguments->command->options; option->name; option++)
        ARRAY_EACH (const char *, value, arguments_all(arguments, option->name))
            if (!add_word(line, tkr__format("%s%s%s", option->name, **value ? "=" : "", *value)))
                return false;
    return true;
}

// -B keeps Python from writing into the installed folder.
enum status run_python(const struct python_script *script, const struct arguments *arguments) {
    command_line line = {0};
    if (add_word(&line, tkr__copy_string(python)) && add_word(&line, tkr__copy_string("-B")) &&
        add_word(&line, find_script(script)) && add_options(&line, arguments) &&
        script->add_operands(&line, arguments) && ARRAY_PUSH(&line, NULL)) {
        tkr__platform_become(line.items);
        tkr_report(TKR_ERROR, errno == ENOENT ? TKR_CODE_MISSING_FILE : TKR_CODE_FILE_ACCESS,
                   "cannot start %s; install Python 3, and put it on the PATH", python);
    }
    ARRAY_EACH (char *, word, &line)
        tkr__free(*word);
    ARRAY_FREE(&line);
    return STATUS_FAILED;
}
