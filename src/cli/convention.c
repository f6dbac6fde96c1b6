// A shader on the command line comes with no application to say which convention it follows.
#include "cli/command.h"

static void hear(const tkr_message *message, void *needs_rows) {
    if (message->code == TKR_CODE_MATRIX_CONVENTION)
        *(bool *)needs_rows = true;
}

// Any other message is dropped, since the real load will give it again.
bool needs_row_vectors(void (*load)(const void *context), const void *context) {
    bool needs_rows = false;
    tkr_set_message_callback(hear, &needs_rows);
    if (tkr_open(&(tkr_config){.headless = true, .width = 1, .height = 1}))
        load(context);
    tkr_close();
    tkr_set_message_callback(NULL, NULL);
    return needs_rows;
}
