#include "inspect/label.h"

#include <tukor/tukor.h>

#include <stdio.h>
#include <string.h>

unsigned tkr_label_number(tkr_provider provider) {
    return (unsigned)(provider.id & 0xffffff);
}

const char *tkr_label_file(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

// In place of tolower, which follows the locale.
static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool tkr_label_contains(const char *text, const char *part) {
    for (;; text++) {
        size_t same = 0;
        while (part[same] && lower(text[same]) == lower(part[same]))
            same++;
        if (!part[same] || !*text)
            return !part[same];
    }
}

static const char *fragment_name(tkr_provider program) {
    if (tkr_get_kind(program) != TKR_PROVIDER_PROGRAM)
        return "";
    const char *path = tkr_program_get_desc((tkr_program){program.id}).fragment_path;
    return path ? tkr_label_file(path) : "";
}

static const char *detail_of(tkr_provider provider) {
    tkr_provider child = {0};
    if (tkr_get_kind(provider) == TKR_PROVIDER_MATERIAL && tkr_child_at(provider, 0, &child))
        return fragment_name(child);
    return fragment_name(provider);
}

struct label tkr_label_of(tkr_provider provider) {
    struct label label = {"(its handle was destroyed)"};
    const tkr_provider_kind kind = tkr_get_kind(provider);
    if (kind == TKR_PROVIDER_NONE)
        return label;
    const char *name =
        kind == TKR_PROVIDER_OBJECT ? tkr_object_get_name((tkr_object){provider.id}) : "";
    if (!*name)
        tkr_struct_name_at(provider, 0, &name);
    const char *detail = detail_of(provider);
    snprintf(label.text, sizeof label.text, "%.60s #%u%s%.60s%s", name, tkr_label_number(provider),
             *detail ? " " : "", detail, tkr_ok(provider) ? "" : " (failed)");
    return label;
}
