// A user's program for Windows, which does nothing about code pages: program.exe IMAGE
//
// It calls OpenGL through the variables of the DLL, and fills the screen with the image's first
// colour. It fails unless Tukor sets the console to UTF-8.
#include <tukor/gl.h>
#include <tukor/tukor.h>

#include <windows.h>

enum {
    WESTERN_CODE_PAGE = 850
};

int main(int argc, char **argv) {
    FreeConsole(); // Wine gives none that works to a program without a terminal
    AllocConsole();
    if (argc != 2 || !SetConsoleOutputCP(WESTERN_CODE_PAGE))
        return 2;
    tkr_open(&(tkr_config){.width = 32, .height = 32});
    if (GetConsoleOutputCP() != CP_UTF8)
        tkr_report(TKR_ERROR, TKR_CODE_WRONG_STATE, "the console does not show UTF-8");

    tkr_image image = tkr_image_load(argv[1]);
    while (image.rgba && tkr_frame()) {
        const uint8_t *color = image.rgba;
        glClearColor((float)color[0] / 255, (float)color[1] / 255, (float)color[2] / 255, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    tkr_image_free(&image);
    return tkr_close();
}
