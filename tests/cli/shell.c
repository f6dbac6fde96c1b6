// Runs the command and captures what it prints.
#include "cli/shell.h"

#include <tukor/texture.h>

#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

void assert_run_with(const char *line, int status, ...) {
    char script[2048];
    snprintf(script, sizeof script, "tukor() { \"$TUKOR_COMMAND\" \"$@\"; }; (%s) >output 2>&1",
             line);
    pid_t child = 0;
    int result = -1;
    char *const arguments[] = {"sh", "-c", script, NULL};
    ck_assert_int_eq(posix_spawnp(&child, "sh", NULL, NULL, arguments, environ), 0);
    ck_assert_int_eq(waitpid(child, &result, 0), child);

    static char output[1 << 16];
    FILE *file = fopen("output", "rb");
    ck_assert_ptr_nonnull(file);
    output[fread(output, 1, sizeof output - 1, file)] = '\0';
    fclose(file);
    ck_assert_msg(WIFEXITED(result) && WEXITSTATUS(result) == status &&
                      !strstr(output, "Sanitizer"),
                  "%s: status %d: %.2500s", line, WEXITSTATUS(result), output);
    va_list parts;
    va_start(parts, status);
    for (const char *part = va_arg(parts, const char *); part; part = va_arg(parts, const char *))
        ck_assert_msg(strstr(output, part), "%s: no \"%s\" in: %.2500s", line, part, output);
    va_end(parts);
}

void assert_picture(const char *path, float across, float down, int red, int green, int blue) {
    tkr_image image = tkr_image_load(path);
    ck_assert_msg(image.rgba, "there is no %s", path);
    const int x = (int)(across * (float)image.width);
    const int y = (int)(down * (float)image.height);
    const uint8_t *pixel = image.rgba + 4 * (y * image.width + x);
    ck_assert_msg(abs(pixel[0] - red) + abs(pixel[1] - green) + abs(pixel[2] - blue) <= 6,
                  "%s is (%d, %d, %d) at (%d, %d)", path, pixel[0], pixel[1], pixel[2], x, y);
    tkr_image_free(&image);
}
