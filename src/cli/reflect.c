// `tukor reflect` lists what a program's shaders declare, for people or as JSON.
#include "base/io/json_writer.h"
#include "cli/command.h"

#include <stdio.h>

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

static void print_buffers(tkr_program program) {
    tkr_buffer_variable_info info;
    for (size_t i = 0; tkr_program_buffer_variable_at(program, i, &info); i++) {
        printf("%s  %-12s %s", i == 0 ? "in buffers\n" : "", info.type.name, info.name);
        if (info.length != 1)
            printf("[%.0zu]", info.length);
        printf(" (%s, offset %zu, stride %zu)\n", info.buffer_name, info.offset, info.stride);
    }
}

static void print_text(tkr_program program, bool needs_rows) {
    print_variables("attributes", program, tkr_program_attribute_at_);
    tkr_uniform_info info;
    for (size_t i = 0; tkr_program_uniform_at(program, i, &info); i++)
        if (starts_struct(program, i, info.struct_name))
            print_struct(program, i, info.struct_name);
    print_buffers(program);
    print_variables("outputs", program, tkr_program_output_at_);
    const char *obstacle = tkr_program_get_instancing_obstacle(program);
    printf("\ninstancing: %s%s\n", obstacle ? "no: " : "yes", obstacle ? obstacle : "");
    obstacle = tkr_program_get_culling_obstacle(program);
    printf("culling: %s%s\n", obstacle ? "no: " : "yes", obstacle ? obstacle : "");
    if (needs_rows)
        puts("matrices: it multiplies v * M, so open Tukor with .row_vectors = true");
}

// ---- As JSON

static void write_variables(struct json_writer *writer, const char *key, tkr_program program,
                            variable_lister list) {
    tkr__json_open(writer, key, '[');
    tkr_variable_info info;
    for (size_t i = 0; list(TKR_HERE, program, i, &info); i++) {
        tkr__json_open_inline(writer, NULL, '{');
        tkr__json_string(writer, "name", info.name);
        tkr__json_string(writer, "type", info.type.name);
        tkr__json_number(writer, "length", (double)info.length);
        tkr__json_number(writer, "location", info.location);
        tkr__json_close(writer, '}');
    }
    tkr__json_close(writer, ']');
}

static void write_struct(struct json_writer *writer, tkr_program program, size_t first,
                         const char *struct_name) {
    tkr__json_open(writer, struct_name, '[');
    tkr_uniform_info info;
    for (size_t i = first; tkr_program_uniform_at(program, i, &info); i++) {
        if (strcmp(info.struct_name, struct_name) != 0)
            continue;
        tkr__json_open_inline(writer, NULL, '{');
        tkr__json_string(writer, "name", info.name);
        tkr__json_string(writer, "type", info.type.name);
        tkr__json_number(writer, "length", (double)info.length);
        tkr__json_bool(writer, "array", info.is_array);
        tkr__json_bool(writer, "in_block", info.is_in_block);
        tkr__json_close(writer, '}');
    }
    tkr__json_close(writer, ']');
}

static void write_buffers(struct json_writer *writer, tkr_program program) {
    tkr__json_open(writer, "buffer_variables", '[');
    tkr_buffer_variable_info info;
    for (size_t i = 0; tkr_program_buffer_variable_at(program, i, &info); i++) {
        tkr__json_open_inline(writer, NULL, '{');
        tkr__json_string(writer, "buffer", info.buffer_name);
        tkr__json_string(writer, "name", info.name);
        tkr__json_string(writer, "type", info.type.name);
        tkr__json_number(writer, "length", (double)info.length);
        tkr__json_number(writer, "offset", (double)info.offset);
        tkr__json_number(writer, "stride", (double)info.stride);
        tkr__json_close(writer, '}');
    }
    tkr__json_close(writer, ']');
}

static void write_program(struct json_writer *writer, tkr_program program, bool needs_rows) {
    write_variables(writer, "attributes", program, tkr_program_attribute_at_);
    tkr__json_open(writer, "uniforms", '{');
    tkr_uniform_info info;
    for (size_t i = 0; tkr_program_uniform_at(program, i, &info); i++)
        if (starts_struct(program, i, info.struct_name))
            write_struct(writer, program, i, info.struct_name);
    tkr__json_close(writer, '}');
    write_buffers(writer, program);
    write_variables(writer, "outputs", program, tkr_program_output_at_);
    const char *obstacle = tkr_program_get_instancing_obstacle(program);
    tkr__json_bool(writer, "instancing", !obstacle);
    if (obstacle)
        tkr__json_string(writer, "instancing_obstacle", obstacle);
    obstacle = tkr_program_get_culling_obstacle(program);
    tkr__json_bool(writer, "culling", !obstacle);
    if (obstacle)
        tkr__json_string(writer, "culling_obstacle", obstacle);
    tkr__json_bool(writer, "needs_row_vectors", needs_rows);
}

static void write_messages(struct json_writer *writer) {
    static const char *const severities[] = {"note", "warning", "error"};
    tkr__json_open(writer, "messages", '[');
    tkr_message message;
    for (size_t i = 0; tkr_message_at(i, &message); i++) {
        tkr__json_open_inline(writer, NULL, '{');
        tkr__json_string(writer, "file", message.file);
        tkr__json_number(writer, "line", message.line);
        tkr__json_string(writer, "severity", severities[message.severity]);
        tkr__json_string(writer, "code", tkr_code_name(message.code));
        tkr__json_string(writer, "text", message.text);
        tkr__json_close(writer, '}');
    }
    tkr__json_close(writer, ']');
}

static void print_json(tkr_program program, bool needs_rows) {
    struct json_writer writer = {.replaces_bad_text = true}; // a file's name may be any bytes
    tkr__json_open(&writer, NULL, '{');
    tkr__json_bool(&writer, "ok", tkr_ok(program));
    if (tkr_ok(program))
        write_program(&writer, program, needs_rows);
    write_messages(&writer);
    tkr__json_close(&writer, '}');
    if (!writer.text.failed)
        fputs(writer.text.chars, stdout);
    tkr__text_free(&writer.text);
}

// ---- The command

static void on_message(const tkr_message *message, void *needs_rows) {
    if (message->code == TKR_CODE_MATRIX_CONVENTION)
        *(bool *)needs_rows = true;
}

// A shader on the command line has no application to say which convention it follows, so it is
// loaded once to find out. Other messages are dropped, since the real load will give them again.
bool needs_row_vectors(const char *material_path, const tkr_program_desc *program) {
    bool needs_rows = false;
    tkr_set_message_callback(on_message, &needs_rows);
    tkr_open(&(tkr_config){.headless = true, .width = 1, .height = 1, .common_names = true});
    if (material_path)
        tkr_material_load(material_path);
    else
        tkr_program_new(program);
    tkr_close();
    tkr_set_message_callback(NULL, NULL);
    return needs_rows;
}

bool read_aliases(const struct arguments *arguments, struct alias_list *list,
                  tkr_program_desc *program) {
    const word_list *words = arguments_all(arguments, "--alias");
    if (words->count > MOST_ALIASES) {
        usage_error(arguments->command, "--alias may be given at most %d times", MOST_ALIASES);
        return false;
    }
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        const size_t length = strcspn(word, "=");
        if (length == 0 || length >= sizeof list->names[i] || !word[length] || !word[length + 1]) {
            usage_error(arguments->command,
                        "--alias takes NAME=TARGET, such as toWorld=gameObject.modelMatrix, not "
                        "\"%s\"",
                        word);
            return false;
        }
        snprintf(list->names[i], sizeof list->names[i], "%.*s", (int)length, word);
        list->items[i] = (tkr_alias){list->names[i], word + length + 1};
    }
    program->aliases = list->items;
    program->alias_count = words->count;
    return true;
}

static enum status run(const struct arguments *arguments) {
    const word_list *defines = arguments_all(arguments, "--define");
    tkr_program_desc desc = {
        .defines = defines->items,
        .define_count = defines->count,
    };
    struct alias_list aliases;
    if (!read_aliases(arguments, &aliases, &desc) || !read_stage_files(arguments, &desc))
        return STATUS_TROUBLE;
    const bool needs_rows = needs_row_vectors(NULL, &desc);
    tkr_open(&(tkr_config){.headless = true,
                           .width = 1,
                           .height = 1,
                           .row_vectors = needs_rows,
                           .common_names = true});
    const tkr_program program = tkr_program_new(&desc);
    if (arguments_last(arguments, "--json"))
        print_json(program, needs_rows);
    else if (tkr_ok(program))
        print_text(program, needs_rows);
    return tkr_close() ? STATUS_FAILED : STATUS_OK;
}

const struct command reflect_command = {
    .name = "reflect",
    .operands = "A.vert [A.tesc A.tese] [A.geom] B.frag | A.comp",
    .least_operands = 1,
    .most_operands = 5,
    .summary = "Compiles shaders, and lists their attributes and uniforms",
    .details = "Errors go to the standard error as FILE:LINE:, and make the exit status 1.",
    .options =
        {
            {"--json", NULL, "prints JSON, with any messages in it too"},
            {"--alias", "NAME=TARGET",
             "says what a name in the shaders stands for; may be repeated"},
            {"--define", "NAME[=VALUE]", "defines a macro in every shader; may be repeated"},
        },
    .run = run,
};
