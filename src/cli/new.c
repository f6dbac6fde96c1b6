// tukor new
#include "cli/command.h"
#include "cli/platform.h"
#include "cli/starter.h"

#include <errno.h>
#include <string.h>

enum {
    FOLDER_CAPACITY = 2048
};

struct path {
    char text[FOLDER_CAPACITY + 64];
};

static struct path path_in(const char *folder, const char *name) {
    struct path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

static bool refuse(const char *path) {
    tkr_report(TKR_ERROR, TKR_CODE_FILE_ACCESS, "cannot make \"%s\": %s", path, strerror(errno));
    return false;
}

static bool has_room(const char *folder) {
    for (const struct starter_file *file = starter_files; file->name; file++) {
        const struct path path = path_in(folder, file->name);
        FILE *existing = platform_open_to_read(path.text);
        if (existing) {
            fclose(existing);
            tkr_report(TKR_ERROR, TKR_CODE_FILE_ACCESS,
                       "\"%s\" exists already, so nothing was written; name another folder",
                       path.text);
            return false;
        }
    }
    return true;
}

static bool make_folders(const char *folder) {
    struct path path = path_in(folder, "");
    // A parent that cannot be made shows in the failure of the last.
    for (char *slash = strchr(path.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        platform_create_folder(path.text);
        *slash = '/';
    }
    return platform_create_folder(folder) || errno == EEXIST || refuse(folder);
}

static bool write_file(const char *folder, const struct starter_file *file) {
    const struct path path = path_in(folder, file->name);
    FILE *stream = platform_create_file(path.text);
    if (!stream)
        return refuse(path.text);
    const bool is_written = fputs((const char *)file->text, stream) >= 0;
    return (fclose(stream) == 0 && is_written) || refuse(path.text);
}

static enum status run(const struct arguments *arguments) {
    const char *folder = arguments->operands.items[0];
    if (!*folder || strlen(folder) >= FOLDER_CAPACITY)
        return misuse(&new_command, "the folder's name is %s", *folder ? "too long" : "empty");
    if (!has_room(folder) || !make_folders(folder))
        return STATUS_FAILED;
    for (const struct starter_file *file = starter_files; file->name; file++)
        if (!write_file(folder, file))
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
    .options = (const struct option[]){{0}},
    .run = run,
};
