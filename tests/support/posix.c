// What the tests need from a POSIX system: an empty folder for each, a driver and a locale.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): asks for nftw

#include "support/posix.h"

#include "support/test.h"

#include <dlfcn.h>
#include <ftw.h>
#include <glob.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[1024];

void enter_scratch_folder(void) {
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/tukor-test-XXXXXX", parent ? parent : "/tmp");
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert_int_eq(chdir(folder), 0);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

void remove_scratch_folder(void) {
    ck_assert_int_eq(chdir("/"), 0);
    ck_assert_int_eq(nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
}

// Keeps the GL driver loaded, so that LeakSanitizer can tell its memory from ours.
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

void preload_driver(void) {
    glob_t drivers = {0};
    if (glob("/usr/lib/*/dri/swrast_dri.so", 0, NULL, &drivers) == 0)
        dlopen(drivers.gl_pathv[0], RTLD_NOW);
    globfree(&drivers);
}

void ignore_foreign_leaks(bool is_on) {
    const union {
        void *address;
        void (*call)(void);
    } function = {dlsym(dlopen(NULL, RTLD_LAZY), is_on ? "__lsan_disable" : "__lsan_enable")};
    if (function.address)
        function.call();
}

// Few build machines have a German locale, but all with glibc have the tool that makes one.
void make_comma_locale(void) {
    write_text("numbers", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\n"
                          "END LC_NUMERIC\n");
    write_text("characters", "<code_set_name> ASCII\n<escape_char> /\n"
                             "CHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n");
    char *const command[] = {"localedef", "--force",   "--quiet", "-f", "./characters",
                             "-i",        "./numbers", "./comma", NULL};
    char *const environment[] = {NULL};
    pid_t child = 0;
    if (posix_spawnp(&child, command[0], NULL, NULL, command, environment) == 0)
        waitpid(child, NULL, 0);
    setenv("LOCPATH", ".", true);
}
