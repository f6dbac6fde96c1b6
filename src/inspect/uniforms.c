// A widget for each uniform that a provider gathered, chosen from its type and its name.
#include "inspect/panels.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_UNIFORMS = 1024,
    PREVIEW_SIZE = 56,
};

struct shown_uniform {
    tkr_provider provider;
    const tkr_uniform_info *info;
};

// ---- Numbers

static bool is_color(const tkr_uniform_info *info) {
    static const char *const words[] = {"color",   "colour",   "tint",   "albedo", "diffuse",
                                        "ambient", "specular", "emissi", "power"};
    if (info->type.scalar != TKR_SCALAR_FLOAT || info->type.columns > 1 || info->type.rows < 3)
        return false;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (tkr_label_contains(info->name, words[i]))
            return true;
    return false;
}

// What one pixel of a drag adds: more for large numbers, so that all feel alike.
static float step_for(tkr_scalar scalar, const double *numbers, int count) {
    double largest = 0;
    for (int i = 0; i < count; i++)
        largest = isfinite(numbers[i]) ? fmax(largest, fabs(numbers[i])) : largest;
    return (float)fmax(scalar == TKR_SCALAR_FLOAT ? 0.005 : 0.1, 0.005 * largest);
}

// A matrix is held column by column, and shown as it is written, row by row.
static bool edit_matrix(tkr_type type, double *numbers) {
    bool is_edited = false;
    for (int row = 0; row < type.rows; row++) {
        double line[4];
        for (int column = 0; column < type.columns; column++)
            line[column] = numbers[column * type.rows + row];
        is_edited |= tkr_ui_numbers(row, type.scalar, line, type.columns, 0.005F);
        for (int column = 0; column < type.columns; column++)
            numbers[column * type.rows + row] = line[column];
    }
    return is_edited;
}

static void edit_numbers(const struct shown_uniform *uniform, const char *name) {
    const tkr_type type = uniform->info->type;
    const size_t count = (size_t)type.columns * (size_t)type.rows;
    double numbers[16] = {0};
    if (!tkr_get_doubles(uniform->provider, name, numbers, count))
        return;
    bool is_edited = false;
    if (type.columns > 1)
        is_edited = edit_matrix(type, numbers);
    else if (is_color(uniform->info))
        is_edited = tkr_ui_color(numbers, type.rows);
    else
        is_edited = tkr_ui_numbers(0, type.scalar, numbers, type.rows,
                                   step_for(type.scalar, numbers, type.rows));
    if (is_edited)
        tkr_set_doubles(uniform->provider, name, numbers, count);
}

// ---- Textures

static void show_texture(tkr_texture texture) {
    if (!tkr_ok(texture)) {
        tkr_ui_text(UI_FAINT, texture.id ? "failed, or has no handle" : "no texture");
        return;
    }
    const tkr_texture_info info = tkr_texture_get_info(texture);
    const float aspect = info.kind == TKR_TEXTURE_CUBE ? 2 : (float)info.width / (float)info.height;
    const vec2s size = {{(float)PREVIEW_SIZE * glm_clamp(aspect, 0.25F, 3), PREVIEW_SIZE}};
    if (tkr_painter_can_show(info.format))
        tkr_ui_image(texture, size, info.is_target && info.kind != TKR_TEXTURE_CUBE);
    tkr_ui_text(UI_FAINT, "%dx%d %s", info.width, info.height,
                info.path_count ? tkr_label_file(info.paths[0]) : "");
}

// ---- Uniforms

static void show_value(const struct shown_uniform *uniform, const char *name) {
    const tkr_uniform_info *info = uniform->info;
    const bool is_set = tkr_is_set(uniform->provider, name);
    const char *origin = info->is_computed ? "computed; an edit overrides that" : "not set here";
    char hint[96];
    snprintf(hint, sizeof hint, "%s, %s", info->type.name, is_set ? "set here" : origin);
    tkr_ui_field(name, is_set ? UI_PLAIN : UI_FAINT, hint);
    if (info->type.is_sampler)
        show_texture(tkr_get_texture(uniform->provider, name));
    else if (info->type.is_buffer)
        tkr_ui_text(UI_FAINT, "%s", is_set ? "a buffer" : "no buffer");
    else
        edit_numbers(uniform, name);
    if (tkr_ui_field_end(is_set))
        tkr_unset(uniform->provider, name);
}

static void show_element(size_t index, void *context) {
    const struct shown_uniform *uniform = context;
    char name[1400]; // GLSL allows an identifier 1024 characters
    snprintf(name, sizeof name, "%s[%zu]", uniform->info->name, index);
    show_value(uniform, name);
}

// Arrays, and matrices that nobody set, are folded, as they take much room.
static void show_uniform(struct shown_uniform uniform) {
    const tkr_uniform_info *info = uniform.info;
    if (!info->is_array && !(info->is_computed && info->type.columns > 1)) {
        show_value(&uniform, info->name);
        return;
    }
    struct label label;
    if (info->is_array)
        snprintf(label.text, sizeof label.text, "%s %.100s[%zu]", info->type.name, info->name,
                 info->length);
    else
        snprintf(label.text, sizeof label.text, "%s %.100s", info->type.name, info->name);
    if (!tkr_ui_node((uintptr_t)info->name, label.text, 0, NULL))
        return;
    if (!info->is_array)
        show_value(&uniform, info->name);
    else if (info->type.is_sampler) // whose rows differ in height
        for (size_t i = 0; i < info->length; i++)
            show_element(i, &uniform);
    else
        tkr_ui_rows(info->length, 0, show_element, &uniform);
    tkr_ui_node_end();
}

void tkr_show_uniforms(tkr_provider provider) {
    const char *names[MOST_UNIFORMS];
    tkr_uniform_info info;
    size_t count = 0;
    for (; count < MOST_UNIFORMS && tkr_uniform_at(provider, count, &info); count++) {
        // Where programs disagree on a uniform's type it is listed again, and getters read the
        // first.
        size_t first = 0;
        names[count] = info.name;
        while (names[first] != info.name)
            first++;
        if (first == count)
            show_uniform((struct shown_uniform){provider, &info});
    }
    if (count == MOST_UNIFORMS)
        tkr_ui_text(UI_FAINT, "only the first %d uniforms are shown", MOST_UNIFORMS);
}
