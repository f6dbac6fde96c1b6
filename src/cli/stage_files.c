// Which stage a shader file on the command line is for.
#include "base/io/file.h"
#include "cli/command.h"

static bool ends_in(const char *path, const char *first, const char *second) {
    return tkr__path_has_extension(path, first) || tkr__path_has_extension(path, second);
}

const char **further_stage_for(tkr_program_desc *program, const char *path) {
    if (ends_in(path, ".geom", ".gs"))
        return &program->geometry_path;
    if (ends_in(path, ".tesc", ".tcs"))
        return &program->tess_control_path;
    if (ends_in(path, ".tese", ".tes"))
        return &program->tess_evaluation_path;
    return ends_in(path, ".comp", ".cs") ? &program->compute_path : NULL;
}

bool take_stage_file(const struct command *command, const char **stage, const char *path) {
    if (*stage) {
        usage_error(command, "\"%s\" and \"%s\" are for the same stage; name one", *stage, path);
        return false;
    }
    *stage = path;
    return true;
}

bool read_stage_files(const struct arguments *arguments, tkr_program_desc *program) {
    ARRAY_EACH (const char *const, path, &arguments->operands) {
        const char **usual = program->vertex_path ? &program->fragment_path : &program->vertex_path;
        const char **further = further_stage_for(program, *path);
        if (!take_stage_file(arguments->command, further ? further : usual, *path))
            return false;
    }
    // A vertex shader is a whole program if it captures its outputs.
    const char *only = arguments->operands.count == 1 ? program->vertex_path : NULL;
    if (only && !ends_in(only, ".vert", ".vs")) {
        usage_error(arguments->command, "%s takes A.vert B.frag, but was given 1 argument",
                    arguments->command->name);
        return false;
    }
    return true;
}
