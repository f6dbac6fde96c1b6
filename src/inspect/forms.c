// Fields and forms that several panels use.
#include "inspect/forms.h"

#include <tukor/app.h>
#include <tukor/transform.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool edit(const char *label, tkr_scalar scalar, double *numbers, int count, float step) {
    tkr_ui_field(label, UI_PLAIN, NULL);
    bool is_edited = tkr_ui_numbers(0, scalar, numbers, count, step);
    tkr_ui_field_end(false);
    for (int i = 0; i < count; i++)
        is_edited &= isfinite(numbers[i]) != 0;
    return is_edited;
}

// A rounding error such as -1.192e-07 would be cut off in its box, so a vector shows it as 0.
bool tkr_edit_floats(const char *label, float *floats, int count, float step) {
    double shown[4];
    double numbers[4];
    for (int i = 0; i < count; i++)
        numbers[i] = shown[i] = count > 2 && fabsf(floats[i]) < 1e-6F ? 0 : floats[i];
    if (!edit(label, TKR_SCALAR_FLOAT, numbers, count, step))
        return false;
    for (int i = 0; i < count; i++)
        floats[i] = numbers[i] == shown[i] ? floats[i] : (float)numbers[i];
    return true;
}

bool tkr_edit_flag(const char *label, bool *flag) {
    double number = *flag;
    const bool is_edited = edit(label, TKR_SCALAR_BOOL, &number, 1, 0);
    *flag = number != 0;
    return is_edited;
}

int tkr_choose(const char *label, unsigned chosen, const char *const names[], size_t count) {
    int index = (int)chosen;
    tkr_ui_field(label, UI_PLAIN, NULL);
    tkr_ui_choice(&index, names, (int)count);
    tkr_ui_field_end(false);
    return index;
}

// The inverse of tkr_rotation_from_euler, as angles about x, y and z.
static void find_angles(versors rotation, double degrees[3]) {
    const mat3s turn = glms_quat_mat3(glms_quat_normalize(rotation));
    const bool is_upright = fabsf(turn.m21) < 0.99999F;
    degrees[0] = glm_deg(asinf(glm_clamp(-turn.m21, -1, 1)));
    degrees[1] = glm_deg(is_upright ? atan2f(turn.m20, turn.m22) : atan2f(-turn.m02, turn.m00));
    degrees[2] = glm_deg(is_upright ? atan2f(turn.m01, turn.m11) : 0);
    for (int i = 0; i < 3; i++)
        degrees[i] = round(degrees[i] * 1e4) / 1e4 + 0.0; // hides rounding errors and minus zero
}

static bool is_same_rotation(versors a, const float b[4]) {
    return a.x == b[0] && a.y == b[1] && a.z == b[2] && a.w == b[3];
}

bool tkr_edit_rotation(const char *label, struct edited_angles *angles, versors *rotation) {
    double degrees[3] = {angles->degrees[0], angles->degrees[1], angles->degrees[2]};
    if (!is_same_rotation(*rotation, angles->rotation))
        find_angles(*rotation, degrees);
    if (!edit(label, TKR_SCALAR_FLOAT, degrees, 3, 0.5F))
        return false;
    for (int i = 0; i < 3; i++)
        angles->degrees[i] = fmod(degrees[i], 360);
    *rotation = tkr_rotation_from_euler(glm_rad((float)angles->degrees[2]),
                                        glm_rad((float)angles->degrees[0]),
                                        glm_rad((float)angles->degrees[1]));
    memcpy(angles->rotation, rotation->raw, sizeof angles->rotation);
    return true;
}

// ---- Saving

void tkr_save_form_reset(struct save_form *form, tkr_id owner, const char *path) {
    *form = (struct save_form){.owner = owner};
    snprintf(form->path, sizeof form->path, "%s", path);
}

static bool would_replace_another_file(const struct save_form *form, const char *own_path) {
    if ((own_path && strcmp(own_path, form->path) == 0) || form->is_saved)
        return false;
    FILE *file = fopen(form->path, "rb");
    if (file)
        fclose(file);
    return file != NULL;
}

void tkr_show_save_form(struct save_form *form, const char *button, const char *own_path,
                        bool (*save)(tkr_id owner, const char *path)) {
    tkr_ui_field("file", UI_PLAIN, NULL);
    if (tkr_ui_text_box(form->path, sizeof form->path)) {
        form->must_confirm = false;
        form->is_saved = false;
    }
    if (tkr_ui_button(form->must_confirm ? "Replace that file" : button)) {
        form->must_confirm = !form->must_confirm && would_replace_another_file(form, own_path);
        if (!form->must_confirm)
            form->is_saved = save(form->owner, form->path);
        form->saved_at = tkr_get_real_time();
    }
    // The word goes away, since later edits are not saved.
    if (form->is_saved && tkr_get_real_time() < form->saved_at + 2)
        tkr_ui_text(UI_FAINT, "saved");
    tkr_ui_field_end(false);
}
