#include "cli/assign.h"

#include <stdio.h>
#include <string.h>

enum {
    CUBE_FACES = 6
};

struct assignment {
    char text[8192]; // cut into the strings that follow
    const char *struct_name;
    const char *member;
    struct words parts;
    double numbers[MOST_WORDS];
    bool is_texture;
    tkr_texture texture;
};

// ---- Reading

static bool read_part(const char *part, double *number) {
    *number = strcmp(part, "true") == 0;
    return *number != 0 || strcmp(part, "false") == 0 || read_number(part, number);
}

static bool is_image_name(const char *part) {
    const char *dot = strrchr(part, '.');
    return dot && strlen(dot) > 3 && !strpbrk(dot, "0123456789 ;");
}

static const char *read_value(struct assignment *assignment, char *value) {
    size_t number_count = 0;
    size_t image_count = 0;
    struct words *parts = &assignment->parts;
    for (char *next = value; next;) {
        char *part = next;
        next = strchr(part, ',');
        if (next)
            *next++ = '\0';
        if (parts->count == MOST_WORDS)
            return "it has too many numbers";
        number_count += read_part(part, &assignment->numbers[parts->count]);
        image_count += is_image_name(part);
        parts->items[parts->count++] = part;
    }
    assignment->is_texture =
        image_count == parts->count && (image_count == 1 || image_count == CUBE_FACES);
    if (number_count == parts->count || assignment->is_texture)
        return NULL;
    return "the value must be numbers such as 1,0.5,0, true or false, an image, or six images";
}

// Returns what is wrong with it, or NULL.
static const char *read_assignment(struct assignment *assignment, const char *text) {
    *assignment = (struct assignment){.struct_name = "material", .member = assignment->text};
    if (strlen(text) >= sizeof assignment->text)
        return "it is too long";
    snprintf(assignment->text, sizeof assignment->text, "%s", text);
    char *equals = strchr(assignment->text, '=');
    if (!equals)
        return "write STRUCT.MEMBER=VALUE, such as material.solidColor=1,0,0";
    *equals = '\0';
    char *dot = strchr(assignment->text, '.');
    if (dot) {
        *dot = '\0';
        assignment->struct_name = assignment->text;
        assignment->member = dot + 1;
    }
    if (!*assignment->struct_name || !*assignment->member)
        return "a name is missing before the =";
    return read_value(assignment, equals + 1);
}

bool assignment_check(const char *text) {
    struct assignment assignment;
    const char *fault = read_assignment(&assignment, text);
    if (fault)
        misuse(&view_command, "--set %.200s: %s", text, fault);
    return !fault;
}

// ---- Setting

static bool set_on(tkr_provider provider, const struct assignment *assignment) {
    if (assignment->is_texture)
        return tkr_set(provider, assignment->member, assignment->texture);
    return tkr_set_doubles(provider, assignment->member, assignment->numbers,
                           assignment->parts.count);
}

static bool next_of_struct(const char *struct_name, int *kind, tkr_provider *provider) {
    for (; *kind <= TKR_PROVIDER_LIGHT; ++*kind) {
        const char *name = "";
        while (tkr_next_provider((tkr_provider_kind)*kind, provider))
            if (tkr_struct_name_at(*provider, 0, &name) && strcmp(name, struct_name) == 0)
                return true;
    }
    return false;
}

bool assignment_apply(const char *text, tkr_scene scene) {
    struct assignment assignment;
    read_assignment(&assignment, text);
    if (assignment.is_texture)
        assignment.texture = assignment.parts.count == CUBE_FACES
                                 ? tkr_texture_load_cube(assignment.parts.items)
                                 : tkr_texture_load(assignment.parts.items[0]);

    // A model's pivots have no uniforms, and its materials may differ in theirs.
    tkr_provider fallback = {0};
    tkr_provider provider = {0};
    bool is_known = false;
    bool is_set = true;
    for (int kind = TKR_PROVIDER_FREE; next_of_struct(assignment.struct_name, &kind, &provider);) {
        fallback = provider;
        if (tkr_has(provider, assignment.member)) {
            is_known = true;
            is_set &= set_on(provider, &assignment);
        }
    }
    if (is_known)
        return is_set;
    if (!fallback.id) {
        fallback = tkr_provider_new(assignment.struct_name);
        tkr_add(scene, fallback);
    }
    return set_on(fallback, &assignment);
}
