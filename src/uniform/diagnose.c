// The messages about unknown names, wrong types and missing providers.
#include "uniform/diagnose.h"

#include "base/message.h"
#include "base/spelling.h"

#include <stdio.h>

enum {
    PHRASE_SIZE = 512,
    MOST_MEMBERS_LISTED = 8,
    MOST_SLIPS = 2, // in a name that is taken for one of the standard structs
};

// Messages are put together without the heap, since a frame loop may repeat the mistake.
struct phrase {
    char text[PHRASE_SIZE];
};

static void append(struct phrase *phrase, const char *text) {
    const size_t length = strlen(phrase->text);
    snprintf(phrase->text + length, sizeof phrase->text - length, "%s", text);
}

static const struct {
    const char *struct_name;
    const char *owner;
    const char *how_to_supply;
} standard_structs[] = {
    {"gameObject", "the object", "draw the mesh as part of an object, from tkr_object_new"},
    {"camera", "the camera", "pass a camera to the draw, as in tkr_draw(scene, camera)"},
    {"scene", "the scene", "draw a scene or one of its objects, or pass the scene as an extra"},
    {"material", "the material", "give the mesh a material"},
    {"mesh", "the mesh", NULL},
    {"program", "the program", NULL},
};

static size_t find_standard(const char *struct_name) {
    size_t index = 0;
    while (index < COUNT_OF(standard_structs) &&
           strcmp(standard_structs[index].struct_name, struct_name) != 0)
        index++;
    return index;
}

// Tells apart the things that are said once only.
static bool first_time_for(tkr_code code, const char *first, const char *second,
                           size_t second_length) {
    const uint64_t key = tkr__hash_string(HASH_INITIAL_STATE + code, first ? first : "");
    return tkr__first_time(tkr__hash(key, second, second_length));
}

// ---- Unknown names

static bool report_bad_index(tkr_site site, const struct layout *layout, const struct path *path) {
    const struct slot *slot = tkr__layout_member(layout, path);
    if (!slot)
        return false;
    const struct uniform *uniform = slot->uniform;
    struct phrase cause = {"is no array"};
    if (slot->is_array)
        snprintf(cause.text, sizeof cause.text, "ends at [%u]", (unsigned)slot->length - 1);
    tkr_report_(site, TKR_WARNING, TKR_CODE_UNKNOWN_UNIFORM,
                "%s has no uniform \"%s\" (%s); \"%s\" %s", uniform->struct_name, path->text,
                uniform->file, uniform->member, cause.text);
    return true;
}

static bool spells(const struct path *path, const char *name) {
    return strncmp(name, path->text, path->length) == 0 && name[path->length] == '\0';
}

// The path may be a member's name, or, as tutorials write it, the whole of "light.ambient".
static const struct uniform *find_in_other_struct(const struct layout *layout,
                                                  const struct path *path) {
    ARRAY_EACH (struct interface *, program, &layout->programs)
        ARRAY_EACH (const struct uniform, uniform, &(*program)->uniforms)
            if (spells(path, uniform->member) ||
                (spells(path, uniform->shader_name) &&
                 !tkr__layout_answers(layout, uniform->struct_name)))
                return uniform;
    return NULL;
}

static bool report_wrong_provider(tkr_site site, const struct layout *layout,
                                  const struct path *path) {
    const struct uniform *uniform = find_in_other_struct(layout, path);
    if (!uniform)
        return false;
    const size_t standard = find_standard(uniform->struct_name);
    const char *owner = standard < COUNT_OF(standard_structs) ? standard_structs[standard].owner
                                                              : "the provider of that name";
    struct phrase name = {""};
    if (!spells(path, uniform->member))
        snprintf(name.text, sizeof name.text, ", as \"%s\"", uniform->member);
    tkr_report_(site, TKR_WARNING, TKR_CODE_WRONG_PROVIDER,
                "%s has no uniform \"%s\" (%s); it belongs to %s, so set it on %s%s",
                layout->names.items[0], path->text, uniform->file, uniform->struct_name, owner,
                name.text);
    return true;
}

static const struct slot *find_intended(const struct layout *layout, const struct path *path) {
    // "material.solidColor" is a common slip for "solidColor".
    const char *dot = memchr(path->text, '.', path->length);
    if (dot) {
        const struct path below = tkr__path_parse(dot + 1);
        const struct slot *slot = tkr__layout_member(layout, &below);
        if (slot)
            return slot;
    }
    struct spelling spelling = {.typed = path->text, .length = path->length};
    const struct slot *intended = NULL;
    ARRAY_EACH (const struct slot, slot, &layout->slots)
        if (tkr__spelling_offer(&spelling, slot->member))
            intended = slot;
    return intended;
}

static struct phrase describe_members(const struct layout *layout) {
    struct phrase phrase = {""};
    if (layout->slots.count == 0) {
        append(&phrase, layout->class->gathers_all ? "; no program declares that struct"
                                                   : "; no program below it declares that struct");
        return phrase;
    }
    append(&phrase, " (");
    append(&phrase, layout->slots.items[0].uniform->file);
    append(&phrase, "); its members are ");
    for (size_t i = 0; i < layout->slots.count && i < MOST_MEMBERS_LISTED; i++) {
        append(&phrase, i ? ", " : "");
        append(&phrase, layout->slots.items[i].uniform->member);
    }
    append(&phrase, layout->slots.count > MOST_MEMBERS_LISTED ? " and more" : "");
    return phrase;
}

void tkr__report_unknown(tkr_site site, const struct layout *layout, const struct path *path) {
    if (!first_time_for(TKR_CODE_UNKNOWN_UNIFORM, site, path->text, path->length))
        return;
    if (report_bad_index(site, layout, path) || report_wrong_provider(site, layout, path))
        return;
    const char *owner = layout->names.items[0];
    const struct slot *intended = find_intended(layout, path);
    if (intended)
        tkr_report_(site, TKR_WARNING, TKR_CODE_UNKNOWN_UNIFORM,
                    "%s has no uniform \"%s\" (%s); did you mean \"%s\" (%s)?", owner, path->text,
                    intended->uniform->file, intended->uniform->member, intended->type->name);
    else
        tkr_report_(site, TKR_WARNING, TKR_CODE_UNKNOWN_UNIFORM, "%s has no uniform \"%s\"%s",
                    owner, path->text, describe_members(layout).text);
}

// ---- Types

static struct phrase describe_input(struct element element, const struct input *input) {
    struct phrase given = {""};
    const size_t size = sizeof given.text;
    const size_t inexact = tkr__input_first_inexact(input, element.slot->type->scalar);
    if (input->shape == INPUT_TEXTURES && input->sampler == tkr__buffer_type())
        snprintf(given.text, size, "a buffer");
    else if (input->shape == INPUT_TEXTURES && input->count > 1)
        snprintf(given.text, size, "these %zu textures", input->count);
    else if (input->shape == INPUT_TEXTURES)
        snprintf(given.text, size, "a texture for a %s",
                 input->sampler ? input->sampler->name : "sampler");
    else if (inexact < input->count && tkr__input_per_element(input, element.slot, element.index))
        snprintf(given.text, size, "%.10g exactly", tkr__input_number(input, inexact));
    else if (input->shape == INPUT_COLUMNS)
        snprintf(given.text, size, "a %zux%u matrix", input->count / input->rows, input->rows);
    else
        snprintf(given.text, size, "%zu number%s", input->count, input->count == 1 ? "" : "s");
    return given;
}

void tkr__report_wrong_type(tkr_site site, struct element element, const struct input *input) {
    const struct uniform *uniform = element.slot->uniform;
    if (!first_time_for(TKR_CODE_WRONG_TYPE, site, uniform->member, strlen(uniform->member)))
        return;
    struct phrase length = {""};
    if (element.slot->is_array)
        snprintf(length.text, sizeof length.text, "[%u]", (unsigned)element.slot->length);
    struct phrase start = {""};
    if (element.index > 0)
        snprintf(start.text, sizeof start.text, " from element %u on", (unsigned)element.index);
    tkr_report_(site, TKR_ERROR, TKR_CODE_WRONG_TYPE,
                "%s.%s is declared as %s%s (%s) and cannot take %s%s; it keeps its old value, so "
                "change the value or the declaration",
                uniform->struct_name, uniform->member, element.slot->type->name, length.text,
                uniform->file, describe_input(element, input).text, start.text);
}

void tkr__note_optimized_out(const struct slot *slot) {
    const struct uniform *uniform = slot->uniform;
    // Drivers differ in which elements of an array of structs they keep.
    const bool is_element = strchr(uniform->struct_name, '[') || strchr(uniform->member, '[');
    if (is_element || !first_time_for(TKR_CODE_OPTIMIZED_OUT, tkr__call.site, uniform->member,
                                      strlen(uniform->member)))
        return;
    tkr__note(TKR_CODE_OPTIMIZED_OUT,
              "%s.%s is declared (%s) but does not affect the picture, so the driver removed it; "
              "the value is kept for when the shader uses it",
              uniform->struct_name, uniform->member, uniform->file);
}

void tkr__note_new_type(const struct slot *slot) {
    const struct uniform *uniform = slot->uniform;
    tkr__note(TKR_CODE_WRONG_TYPE,
              "%s.%s is now declared as %s (%s), which cannot take its old value; that is kept "
              "aside, and the default applies",
              uniform->struct_name, uniform->member, slot->type->name, uniform->file);
}

void tkr__report_conflict(const struct slot *slot, const struct uniform *other,
                          const struct interface *other_program) {
    const uint64_t pair = tkr__hash(0, &slot->program->serial, sizeof(uint64_t)) ^
                          tkr__hash(0, &other_program->serial, sizeof(uint64_t));
    if (!tkr__first_time(tkr__hash_string(pair, other->member)))
        return;
    tkr__error(TKR_CODE_TYPE_CONFLICT,
               "%s.%s is %s in %s but %s in %s, and one provider must serve both; rename one of "
               "them, or give both one type",
               other->struct_name, other->member, slot->type->name, slot->program->name,
               other->type->name, other_program->name);
}

// ---- Draws

static bool report_misspelt_struct(const char *name, const struct uniform *uniform) {
    struct spelling spelling = {.typed = name, .length = strlen(name)};
    for (size_t i = 0; i < COUNT_OF(standard_structs); i++)
        tkr__spelling_offer(&spelling, standard_structs[i].struct_name);
    if (!spelling.best || spelling.distance > MOST_SLIPS || strcmp(spelling.best, name) == 0)
        return false;
    tkr__report_in_file(uniform->file, uniform->line, TKR_WARNING, TKR_CODE_NO_PROVIDER,
                        "no provider in this draw supplies the struct \"%s\", so its members have "
                        "their defaults; did you mean \"%s\"?",
                        name, spelling.best);
    return true;
}

void tkr__report_no_provider(const struct uniform *uniform, const struct interface *program) {
    tkr__report_no_struct(uniform->struct_name, uniform, program);
}

void tkr__report_no_struct(const char *name, const struct uniform *uniform,
                           const struct interface *program) {
    if (!tkr__first_time(tkr__hash_string(program->serial, name)) ||
        report_misspelt_struct(name, uniform))
        return;
    struct phrase remedy = {""};
    const size_t standard = find_standard(name);
    if (standard < COUNT_OF(standard_structs) && standard_structs[standard].how_to_supply)
        append(&remedy, standard_structs[standard].how_to_supply);
    else
        snprintf(remedy.text, sizeof remedy.text,
                 "make one with tkr_provider_new(\"%s\") and pass it to the draw", name);
    tkr__warning(TKR_CODE_NO_PROVIDER,
                 "no provider in this draw supplies the struct \"%s\" (%s), so its members have "
                 "their defaults; %s",
                 name, uniform->file, remedy.text);
}

static struct phrase remedy_for_unset(const struct uniform *uniform, const char *meant,
                                      const struct provider_class *class) {
    struct phrase remedy = {""};
    if (meant) {
        snprintf(remedy.text, sizeof remedy.text, "did you mean \"%s\"?", meant);
    } else if (uniform->has_common_name) {
        append(&remedy, "to have Tukor supply it, open with .common_names = true or put "
                        "\"#pragma tukor common_names\" in the shader");
    } else {
        append(&remedy, "set it with tkr_set");
        const char *separator = ", or use one that Tukor computes: ";
        for (size_t i = 0; i < class->computed_count; i++) {
            if (!tkr__computed_fits(&class->computed[i], uniform))
                continue;
            append(&remedy, separator);
            append(&remedy, class->computed[i].member);
            separator = ", ";
        }
    }
    return remedy;
}

void tkr__report_unset(const struct uniform *uniform, const char *meant,
                       const struct provider_class *class) {
    const uint64_t place = tkr__hash(HASH_INITIAL_STATE, &uniform->line, sizeof uniform->line);
    if (!tkr__first_time(tkr__hash_string(tkr__hash_string(place, uniform->file), uniform->member)))
        return;
    struct phrase name = {""};
    snprintf(name.text, sizeof name.text, "%s%s%s", uniform->is_loose ? "" : uniform->struct_name,
             uniform->is_loose ? "" : ".", uniform->member);
    struct phrase alias = {""};
    if (strcmp(name.text, uniform->shader_name) != 0)
        snprintf(alias.text, sizeof alias.text, ", which \"%s\" stands for", uniform->shader_name);
    tkr__report_in_file(uniform->file, uniform->line, TKR_WARNING, TKR_CODE_NO_PROVIDER,
                        "nothing sets or computes \"%s\"%s, so it is %s; %s", name.text, alias.text,
                        tkr__type_is_matrix(uniform->type) ? "the identity" : "left at its default",
                        remedy_for_unset(uniform, meant, class).text);
}

void tkr__report_not_derived(const struct uniform *uniform) {
    tkr__report_in_file(uniform->file, uniform->line, TKR_WARNING, TKR_CODE_NO_PROVIDER,
                        "%s.%s is the identity, because Tukor computes it only in GLSL 1.40 or "
                        "later, and only if its struct is never used as a whole; pass the members "
                        "to functions one by one",
                        uniform->struct_name, uniform->member);
}

void tkr__report_computed_type(const struct uniform *uniform,
                               const struct computed_member *computed) {
    if (!first_time_for(TKR_CODE_WRONG_TYPE, uniform->file, uniform->shader_name,
                        strlen(uniform->shader_name)))
        return;
    tkr__warning(
        TKR_CODE_WRONG_TYPE,
        "%s.%s is declared as %s%s (%s), but is computed as a %s; declare it so, or set it by hand",
        uniform->struct_name, uniform->member, uniform->type->name, uniform->is_array ? "[]" : "",
        uniform->file, computed->type);
}
