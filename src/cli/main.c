// The entry point of the `tukor` command. Tests call run_command_line in its place.
#include "base/platform/platform.h"
#include "cli/command.h"

int main(int argc, char **argv) {
    char *const *words = tkr__platform_arguments(argv);
    const enum status status = run_command_line(argc > 0 ? words + 1 : words);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return (int)status;
    tkr_report(TKR_ERROR, TKR_CODE_FILE_ACCESS, "cannot write to the standard output");
    return STATUS_TROUBLE;
}
