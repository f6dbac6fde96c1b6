// Labelled fields that several panels use. Those that edit give true when they have.
#ifndef TUKOR_INSPECT_FORMS_H
#define TUKOR_INSPECT_FORMS_H

#include "inspect/ui.h"

// An edit to a number that is not finite is dropped.
bool tkr_edit_floats(const char *label, float *floats, int count, float step);
bool tkr_edit_flag(const char *label, bool *flag);
int tkr_choose(const char *label, unsigned chosen, const char *const names[], size_t count);

// Many sets of angles give one rotation, so those being edited are kept.
struct edited_angles {
    float rotation[4];
    double degrees[3];
};

bool tkr_edit_rotation(const char *label, struct edited_angles *angles, versors *rotation);

// A box for a path, and a button that asks before it replaces another file.
struct save_form {
    tkr_id owner; // what the rest is about
    char path[1024];
    bool must_confirm; // since saving would replace another file
    bool is_saved;     // under this path
    double saved_at;   // by the real clock
};

void tkr_save_form_reset(struct save_form *form, tkr_id owner, const char *path);

// `own_path` is the file that the owner came from, or NULL. `save` gives false after a message.
void tkr_show_save_form(struct save_form *form, const char *button, const char *own_path,
                        bool (*save)(tkr_id owner, const char *path));

#endif
