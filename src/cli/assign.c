// The --set option of `tukor view`, such as "material.solidColor=1,0,0".
#include "cli/command.h"

enum {
    CUBE_FACES = 6
};

struct assignment {
    char *text; // a copy, cut into the strings that follow
    const char *struct_name;
    const char *member;
    word_list parts;       // of the value, which commas separate
    ARRAY(double) numbers; // the parts that are numbers
    bool is_texture;       // the parts are image files
    tkr_texture texture;
};

// ---- Reading

static bool read_part(const char *part, double *number) {
    *number = strcmp(part, "true") == 0;
    return *number != 0 || strcmp(part, "false") == 0 || read_number(part, "", number);
}

static bool is_image_name(const char *part) {
    const char *dot = strrchr(part, '.');
    return dot && strlen(dot) > 3 && !strpbrk(dot, "0123456789 ;");
}

static bool reject(const char *text, const char *fault) {
    usage_error(&view_command, "--set %.200s: %s", text, fault);
    return false;
}

// False only if memory ran out.
static bool split_value(struct assignment *assignment, char *value) {
    size_t image_count = 0;
    for (char *next = value; next;) {
        const char *part = next;
        next = strchr(next, ',');
        if (next)
            *next++ = '\0';
        double number = 0;
        if (!ARRAY_PUSH(&assignment->parts, part) ||
            (read_part(part, &number) && !ARRAY_PUSH(&assignment->numbers, number)))
            return false;
        image_count += is_image_name(part);
    }
    assignment->is_texture =
        image_count == assignment->parts.count && (image_count == 1 || image_count == CUBE_FACES);
    return true;
}

// False after a message. Free the assignment either way.
static bool read_assignment(struct assignment *assignment, const char *text) {
    char *copy = tkr__copy_string(text);
    *assignment = (struct assignment){.text = copy, .struct_name = "material", .member = copy};
    if (!copy)
        return false;
    char *equals = strchr(copy, '=');
    if (!equals)
        return reject(text, "write STRUCT.MEMBER=VALUE, such as material.solidColor=1,0,0");
    *equals = '\0';
    char *dot = strchr(copy, '.');
    if (dot) {
        *dot = '\0';
        assignment->struct_name = copy;
        assignment->member = dot + 1;
    }
    if (!*assignment->struct_name || !*assignment->member)
        return reject(text, "a name is missing before the =");
    if (!split_value(assignment, equals + 1))
        return false;
    return assignment->is_texture || assignment->numbers.count == assignment->parts.count ||
           reject(text, "the value must be numbers such as 1,0.5,0, true or false, an image, or "
                        "six images");
}

static void free_assignment(struct assignment *assignment) {
    tkr__free(assignment->text);
    ARRAY_FREE(&assignment->parts);
    ARRAY_FREE(&assignment->numbers);
}

bool assignment_check(const char *text) {
    struct assignment assignment;
    const bool is_read = read_assignment(&assignment, text);
    free_assignment(&assignment);
    return is_read;
}

// ---- Setting

static bool set_on(tkr_provider provider, const struct assignment *assignment) {
    if (assignment->is_texture)
        return tkr_set(provider, assignment->member, assignment->texture);
    return tkr_set_doubles(provider, assignment->member, assignment->numbers.items,
                           assignment->numbers.count);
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

static bool apply(struct assignment *assignment, tkr_scene scene) {
    if (assignment->is_texture)
        assignment->texture = assignment->parts.count == CUBE_FACES
                                  ? tkr_texture_load_cube(assignment->parts.items)
                                  : tkr_texture_load(assignment->parts.items[0]);

    // A model's pivots have no uniforms, and its materials may differ in theirs.
    tkr_provider fallback = {0};
    tkr_provider provider = {0};
    bool is_known = false;
    bool is_set = true;
    for (int kind = TKR_PROVIDER_FREE; next_of_struct(assignment->struct_name, &kind, &provider);) {
        fallback = provider;
        if (tkr_has(provider, assignment->member)) {
            is_known = true;
            is_set &= set_on(provider, assignment);
        }
    }
    if (is_known)
        return is_set;
    if (!fallback.id) {
        fallback = tkr_provider_new(assignment->struct_name);
        tkr_add(scene, fallback);
    }
    return set_on(fallback, assignment);
}

bool assignment_apply(const char *text, tkr_scene scene) {
    struct assignment assignment;
    const bool is_set = read_assignment(&assignment, text) && apply(&assignment, scene);
    free_assignment(&assignment);
    return is_set;
}
