// The assignment of the grading tests: the screen's colour follows the D key, and a second colour
// comes from a file. check_grade.py makes students' mistakes by editing this text.
#include <tukor/app.h>
#include <tukor/input.h>
#include <tukor/message.h>

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    tkr_open(&(tkr_config){.width = 32, .height = 24});
    FILE *file = fopen("blue.txt", "r");
    if (!file)
        return 3;
    const float blue = (float)(fgetc(file) - '0') / 10;
    fclose(file);
    float red = 0;
    while (tkr_frame()) {
        red += tkr_key_held(TKR_KEY_D) ? 6 * tkr_get_time_step() : 0;
        tkr_set_clear_color(red, 0, blue, 1);
    }
    return tkr_close();
}
