// `tukor new` writes the starter project into a folder.
#include "base/io/file.h"
#include "base/platform/platform.h"
#include "base/text.h"
#include "cli/command.h"

static bool is_unused(const char *path, const char *text) {
    (void)text;
    struct file_status status;
    if (!tkr__platform_status(path, &status))
        return true;
    tkr_report(TKR_ERROR, TKR_CODE_FILE_ACCESS,
               "\"%s\" exists already, so nothing was written; name another folder", path);
    return false;
}

static bool create(const char *path, const char *text) {
    return tkr__file_create(path, text, strlen(text));
}

// Stops at the first file for which `visit` fails.
static bool each_file(const char *folder, bool (*visit)(const char *path, const char *text)) {
    bool is_done = true;
    for (const struct starter_file *file = starter_files; is_done && file->name; file++) {
        char *path = tkr__format("%s/%s", folder, file->name);
        is_done = path && visit(path, (const char *)file->text);
        tkr__free(path);
    }
    return is_done;
}

static enum status run(const struct arguments *arguments) {
    const char *folder = arguments->operands.items[0];
    if (!*folder)
        return usage_error(&new_command, "the folder's name is empty");
    if (!each_file(folder, is_unused) || !tkr__folder_create(folder) || !each_file(folder, create))
        return STATUS_FAILED;
    printf("The project is in %s. In that folder, run:\n\n"
           "  meson setup build\n  meson compile -C build\n  build/homework\n",
           folder);
    return STATUS_OK;
}

const struct command new_command = {
    .name = "new",
    .operands = "FOLDER",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Starts a Meson project that builds and runs as it is",
    .details = "The folder is made if need be. No file is ever overwritten.",
    .run = run,
};
