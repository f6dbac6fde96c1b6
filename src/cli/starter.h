// The files of starter/, built into the command.
#ifndef TUKOR_CLI_STARTER_H
#define TUKOR_CLI_STARTER_H

struct starter_file {
    const char *name;
    const unsigned char *text;
};

// Ends with a zeroed one.
extern const struct starter_file starter_files[];

#endif
