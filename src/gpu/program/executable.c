#include "gpu/program/executable.h"

#include "base/hash.h"
#include "base/message.h"
#include "base/text.h"

enum {
    LOG_CAPACITY = 8192
}; // a message has room for the first few errors only

symbol tkr__apply_aliases(struct aliases aliases, const char *name) {
    for (size_t i = aliases.count; i-- > 0;) {
        const struct alias *alias = &aliases.items[i];
        const size_t length = strlen(alias->name);
        if (strncmp(name, alias->name, length) != 0 ||
            (name[length] && !strchr(".[", name[length])))
            continue;
        char *meaning = tkr__format("%s%s", alias->target, name + length);
        const symbol interned = meaning ? tkr__intern(meaning) : NULL;
        tkr__free(meaning);
        return interned;
    }
    return tkr__intern(name);
}

bool tkr__cut_array_mark(char *name) {
    const size_t length = strlen(name);
    const bool is_marked = length > 3 && strcmp(name + length - 3, "[0]") == 0;
    if (is_marked)
        name[length - 3] = '\0';
    return is_marked;
}

static bool attach_stage(GLuint program, enum stage stage, const char *text,
                         const struct shaders *blamed) {
    const GLuint shader =
        glCreateShader(stage == STAGE_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else if (blamed) {
        char log[LOG_CAPACITY] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        tkr__shaders_report_compile(blamed, stage, log);
    }
    glDeleteShader(shader); // it goes when the program does
    return compiled;
}

bool tkr__executable_link(struct executable *executable, char *const texts[STAGE_COUNT],
                          const struct shaders *blamed) {
    executable->name = glCreateProgram();
    if (!attach_stage(executable->name, STAGE_VERTEX, texts[STAGE_VERTEX], blamed) ||
        !attach_stage(executable->name, STAGE_FRAGMENT, texts[STAGE_FRAGMENT], blamed))
        return false;
    glLinkProgram(executable->name);
    GLint linked = GL_FALSE;
    glGetProgramiv(executable->name, GL_LINK_STATUS, &linked);
    if (!linked && blamed) {
        char log[LOG_CAPACITY] = "";
        glGetProgramInfoLog(executable->name, sizeof log, NULL, log);
        tkr__shaders_report_link(blamed, log);
    }
    return linked;
}

static bool is_instance_field(const struct instanced_shaders *instanced, const char *attribute) {
    for (size_t i = 0; instanced && i < instanced->fields.count; i++)
        if (strcmp(instanced->fields.items[i].attribute, attribute) == 0)
            return true;
    return false;
}

// Programs with one signature share vertex arrays, so it covers the per-instance slots too.
static uint64_t sign(uint64_t signature, const struct vertex_input *input) {
    const uint64_t parts[] = {(uintptr_t)input->name, (uint64_t)input->location, input->type->code,
                              input->is_optional};
    const uint64_t hash = tkr__hash(HASH_INITIAL_STATE, parts, sizeof parts);
    return signature + tkr__hash(hash, input->fallback, sizeof input->fallback);
}

static void apply_stated_default(struct vertex_input *input, const struct stated_default *stated) {
    if (!stated)
        return;
    input->is_optional = true;
    input->fallback[3] = 1;
    memcpy(input->fallback, stated->numbers, stated->count * sizeof *stated->numbers);
}

bool tkr__executable_find_attributes(struct executable *executable, const struct shaders *shaders,
                                     struct aliases aliases, symbol program_name,
                                     const struct instanced_shaders *instanced) {
    GLint count = 0;
    glGetProgramiv(executable->name, GL_ACTIVE_ATTRIBUTES, &count);
    uint64_t signature = HASH_INITIAL_STATE;
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[GL_NAME_CAPACITY] = "";
        GLint length = 0;
        GLenum code = 0;
        glGetActiveAttrib(executable->name, i, sizeof name, NULL, &length, &code, name);
        if (strncmp(name, "gl_", 3) == 0)
            continue;
        struct vertex_input input = {tkr__apply_aliases(aliases, name),
                                     glGetAttribLocation(executable->name, name),
                                     tkr__type_by_code(code)};
        apply_stated_default(&input, tkr__shaders_default(shaders, name));
        if (!input.type || length > 1) {
            tkr__error(TKR_CODE_UNSUPPORTED,
                       "the attribute \"%s\" (%s) is an array or has a type that GLSL ES 3.00 "
                       "lacks; use separate vectors",
                       name, program_name);
            return false;
        }
        if (!input.name ||
            (!is_instance_field(instanced, name) && !ARRAY_PUSH(&executable->attributes, input)))
            return false;
        signature = sign(signature, &input);
    }
    executable->inputs = (struct vertex_inputs){
        signature, program_name, executable->attributes.items, executable->attributes.count};
    return true;
}

void tkr__executable_free(struct executable *executable) {
    // GL puts off deleting the program in use.
    if (executable->name && (GLuint)tkr__gl_integer(GL_CURRENT_PROGRAM) == executable->name)
        glUseProgram(0);
    if (executable->name)
        glDeleteProgram(executable->name);
    ARRAY_FREE(&executable->attributes);
    tkr__free(executable->locations);
    tkr__free(executable->uploaded);
    tkr__free(executable->block_indices);
    *executable = (struct executable){0};
}
