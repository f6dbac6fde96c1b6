// tukor reflect
#include "cli/command.h"

#include <stdio.h>
#include <string.h>

struct findings {
    tkr_program program;
    bool needs_rows;
};

typedef bool (*variable_lister)(tkr_site site, tkr_program program, size_t index,
                                tkr_variable_info *info);

// Whether the uniform numbered `index` is the first of its struct.
static bool starts_struct(tkr_program program, size_t index, const char *struct_name) {
    tkr_uniform_info earlier;
    while (index-- > 0 && tkr_program_uniform_at(program, index, &earlier))
        if (strcmp(earlier.struct_name, struct_name) == 0)
            return false;
    return true;
}

// ---- For people

static void print_variables(const char *heading, tkr_program program, variable_lister list) {
    tkr_variable_info info;
    for (size_t i = 0; list(TKR_HERE, program, i, &info); i++) {
        if (i == 0)
            printf("%s\n", heading);
        printf("  %-12s %s", info.type.name, info.name);
        if (info.length > 1)
            printf("[%zu]", info.length);
        putchar('\n');
    }
}

static void print_struct(tkr_program program, size_t first, const char *struct_name) {
    printf("uniforms of %s\n", struct_name);
    tkr_uniform_info info;
    for (size_t i = first; tkr_program_uniform_at(program, i, &info); i++) {
        if (strcmp(info.struct_name, struct_name) != 0)
            continue;
        printf("  %-12s %s", info.type.name, info.name);
        if (info.is_array)
            printf("[%zu]", info.length);
        puts(info.is_in_block ? " (in a block)" : "");
    }
}

static void print_text(const struct findings *findings) {
    const tkr_program program = findings->program;
    print_variables("attributes", program, tkr_program_attribute_at_);
    tkr_uniform_info info;
    for (size_t i = 0; tkr_program_uniform_at(program, i, &info); i++)
        if (starts_struct(program, i, info.struct_name))
            print_struct(program, i, info.struct_name);
    print_variables("outputs", program, tkr_program_output_at_);
    const char *obstacle = tkr_program_get_instancing_obstacle(program);
    printf("\ninstancing: %s%s\n", obstacle ? "no: " : "yes", obstacle ? obstacle : "");
    printf("culling: %s\n", tkr_program_is_cullable(program)
                                ? "yes"
                                : "no: the position is more than the usual product of matrices");
    if (findings->needs_rows)
        puts("matrices: it multiplies v * M, so open Tukor with .row_vectors = true");
}

// ---- As JSON

// The length of the UTF-8 sequence that starts `text`, or 0 if there is none.
static size_t character_length(const unsigned char *text) {
    const unsigned lead = text[0];
    if (lead < 0x80)
        return 1;
    const size_t length = lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
    const unsigned lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    const unsigned highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < length; i++)
        if (text[i] < (i == 1 ? lowest : 0x80) || text[i] > (i == 1 ? highest : 0xbf))
            return 0;
    return length;
}

static void print_string(const char *before, const char *string) {
    printf("%s\"", before);
    for (const unsigned char *at = (const unsigned char *)string; *at;) {
        const size_t length = character_length(at);
        if (length == 0)
            fputs("\\ufffd", stdout);
        else if (*at == '"' || *at == '\\')
            printf("\\%c", *at);
        else if (*at < ' ')
            printf("\\u%04x", *at);
        else
            fwrite(at, 1, length, stdout);
        at += length ? length : 1;
    }
    putchar('"');
}

static const char *json_flag(bool flag) {
    return flag ? "true" : "false";
}

static void print_json_variables(const char *key, tkr_program program, variable_lister list) {
    printf("  \"%s\": [", key);
    tkr_variable_info info;
    for (size_t i = 0; list(TKR_HERE, program, i, &info); i++) {
        print_string(i ? ",\n    {\"name\": " : "\n    {\"name\": ", info.name);
        printf(", \"type\": \"%s\", \"length\": %zu, \"location\": %d}", info.type.name,
               info.length, info.location);
    }
    puts("\n  ],");
}

static void print_json_struct(tkr_program program, size_t first, const char *struct_name) {
    print_string(first ? ",\n    " : "\n    ", struct_name);
    tkr_uniform_info info;
    for (size_t i = first; tkr_program_uniform_at(program, i, &info); i++) {
        if (strcmp(info.struct_name, struct_name) != 0)
            continue;
        print_string(i > first ? ",\n      {\"name\": " : ": [\n      {\"name\": ", info.name);
        printf(", \"type\": \"%s\", \"length\": %zu, \"array\": %s, \"in_block\": %s}",
               info.type.name, info.length, json_flag(info.is_array), json_flag(info.is_in_block));
    }
    fputs("\n    ]", stdout);
}

static void print_json_program(const struct findings *findings) {
    const tkr_program program = findings->program;
    print_json_variables("attributes", program, tkr_program_attribute_at_);
    fputs("  \"uniforms\": {", stdout);
    tkr_uniform_info info;
    for (size_t i = 0; tkr_program_uniform_at(program, i, &info); i++)
        if (starts_struct(program, i, info.struct_name))
            print_json_struct(program, i, info.struct_name);
    puts("\n  },");
    print_json_variables("outputs", program, tkr_program_output_at_);
    const char *obstacle = tkr_program_get_instancing_obstacle(program);
    printf("  \"instancing\": %s,\n", json_flag(!obstacle));
    if (obstacle) {
        print_string("  \"instancing_obstacle\": ", obstacle);
        puts(",");
    }
    printf("  \"culling\": %s,\n", json_flag(tkr_program_is_cullable(program)));
    printf("  \"needs_row_vectors\": %s,\n", json_flag(findings->needs_rows));
}

static void print_json(const struct findings *findings) {
    static const char *const severities[] = {"note", "warning", "error"};
    printf("{\n  \"ok\": %s,\n", json_flag(tkr_ok(findings->program)));
    if (tkr_ok(findings->program))
        print_json_program(findings);
    fputs("  \"messages\": [", stdout);
    tkr_message message;
    for (size_t i = 0; tkr_message_at(i, &message); i++) {
        print_string(i ? ",\n    {\"file\": " : "\n    {\"file\": ", message.file);
        printf(", \"line\": %d, \"severity\": \"%s\", \"code\": \"%s\"", message.line,
               severities[message.severity], tkr_code_name(message.code));
        print_string(", \"text\": ", message.text);
        putchar('}');
    }
    puts("\n  ]\n}");
}

// ---- The command

static void load(const void *desc) {
    tkr_program_new(desc);
}

static enum status run(const struct arguments *arguments) {
    const struct words defines = arguments_all(arguments, "--define");
    const tkr_program_desc desc = {
        .vertex_path = arguments->operands.items[0],
        .fragment_path = arguments->operands.items[1],
        .defines = defines.items,
        .define_count = defines.count,
    };
    struct findings findings = {.needs_rows = needs_row_vectors(load, &desc)};
    tkr_open(&(tkr_config){
        .headless = true, .width = 1, .height = 1, .row_vectors = findings.needs_rows});
    findings.program = tkr_program_new(&desc);
    if (arguments_last(arguments, "--json"))
        print_json(&findings);
    else if (tkr_ok(findings.program))
        print_text(&findings);
    return tkr_close() ? STATUS_FAILED : STATUS_OK;
}

const struct command reflect_command = {
    .name = "reflect",
    .operands = "A.vert B.frag",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Compiles two shaders, and lists their attributes and uniforms",
    .details = "Errors go to the standard error as FILE:LINE:, and make the exit status 1.",
    .options =
        (const struct option[]){
            {"--json", NULL, "prints JSON, with any messages in it too"},
            {"--define", "NAME[=VALUE]", "defines a macro in both shaders; may be repeated"},
            {0},
        },
    .run = run,
};
