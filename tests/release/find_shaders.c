// find_shaders PATH...: prints those of the shader files that the library cannot find.
#include <tukor/tukor.h>

#include <stdio.h>
#include <stdlib.h>

// Each file is only included by a shader that then fails on purpose, so other messages are
// expected.
static void note_missing_file(const tkr_message *message, void *is_missing) {
    *(bool *)is_missing |= message->code == TKR_CODE_MISSING_FILE;
}

int main(int argc, char **argv) {
    if (!tkr_open(&(tkr_config){.headless = true}))
        return EXIT_FAILURE;
    static bool is_missing;
    tkr_set_message_callback(note_missing_file, &is_missing);
    for (int i = 1; i < argc; i++) {
        is_missing = false;
        char text[512];
        snprintf(text, sizeof text, "#version 330 core\n#include \"%s\"\n#error\n", argv[i]);
        tkr_program_new(&(tkr_program_desc){.vertex_text = text, .fragment_text = text});
        if (is_missing)
            puts(argv[i]);
    }
    tkr_close();
    return EXIT_SUCCESS;
}
