// The entry point of the `tukor` command. Tests call run_command_line in its place.
#include "cli/command.h"

#include <tukor/app.h>

int main(int argc, char **argv) {
    tkr_arguments_to_utf8(argc, argv);
    const enum status status = run_command_line(argc > 0 ? argv + 1 : argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return (int)status;
    tkr_report(TKR_ERROR, TKR_CODE_FILE_ACCESS, "cannot write to the standard output");
    return STATUS_TROUBLE;
}
