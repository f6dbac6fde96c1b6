// Four objects drawn one by one with uniforms, and at once by the rewritten shaders.
#include "driver.h"

#include "base/hash.h"

#include <stdio.h>

enum {
    OBJECT_COUNT = 4,
    PICTURE_SIZE = SCREEN_SIZE * SCREEN_SIZE * 4
};

#define PRELUDE                                                     \
    "#ifdef GL_EXT_none\n#extension GL_EXT_none : enable\n#endif\n" \
    "precision highp float; precision highp int;\n"                 \
    "#if ROW\n#define APPLY(m, v) ((v) * (m))\n#else\n#define APPLY(m, v) ((m) * (v))\n#endif\n"
#define INPUT "in vec4 vertexPosition;\n"
#define PLACE "gl_Position = APPLY(gameObject.modelMatrix, vertexPosition);"
#define PLACED INPUT "void main() {" PLACE "}"
#define COLOR(value) "out vec4 color; void main() { color = " value "; }"
#define OBJECT(members) "uniform struct { mat4 modelMatrix; " members " } gameObject;\n"

static const tkr_alias aliases[] = {
    {"u_Model", "gameObject.modelMatrix"},
    {"look.tint", "gameObject.tint"},
    {"object", "gameObject"},
};

static const struct {
    const char *both; // stages start with this
    const char *vertex;
    const char *fragment;
    size_t field_count;
} cases[] = {
    {OBJECT("/* }; gameObject.no */ vec4 tint; sampler2D unread; float idle[9];"), PLACED,
     COLOR("gameObject . tint"), 2},
    {OBJECT("float f; int i; ivec3 i3; uint u; uvec2 u2; bool b; bvec3 b3;"), PLACED,
     COLOR("vec4(gameObject.f + float(gameObject.i % 3) / 9., (gameObject.i3.z & 255) > 99, "
           "float((gameObject.u ^ gameObject.u2.y) % 7u) / 7., 1) * (gameObject.b ? .9 : .7) + "
           "vec4(gameObject.b3, 0) * .1"),
     8},
    {OBJECT("mat2 a; mat3 b; mat2x3 c; mat3x2 d;"), PLACED,
     COLOR("vec4(gameObject.a[0][1], gameObject.b[2].x, gameObject.c[1].z + gameObject.d[2].y, 1)"),
     5},
    {"struct Look { vec3 tint; bool on; }; struct Object { mat4 modelMatrix; Look look; };\n"
     "uniform Object gameObject, other;",
     INPUT "vec4 place(Object gameObject) { return APPLY(gameObject.modelMatrix, vertexPosition); }"
           "void main() { gl_Position = place(gameObject) + other.look.tint.xxxx; }",
     "vec4 shade(Look look) { return vec4(look.tint, look.on); }" COLOR("shade(gameObject.look)"),
     3},
    {OBJECT("vec4 tint;") "struct Local { vec4 tint, gameObject; };", PLACED,
     "out vec4 color; void main() {"
     "  for (Local gameObject = Local(gameObject.tint.wzyx, vec4(.1)); true; ) {"
     "    color = gameObject.tint * gameObject.gameObject; break; }"
     "  { vec4 gameObject = gameObject.tint; color += gameObject * .5; }"
     "  color += gameObject.tint * .25; }",
     2},
    {"#define SELF (gameObject)\n#define GET(what) SELF.what\n"
     "#if 0\nuniform int gameObject;\n#else\n" OBJECT(
         "mediump vec4 tint; lowp float gain;") "#endif\n"
                                                "const float gain = .5;\n#define gain (gain * "
                                                ".5)\n",
     PLACED, COLOR("GET(tint) + gain"), 2},
    {OBJECT("vec4 tint;"),
     "layout(location = 2) " INPUT "flat out int id;"
     "void main() {" PLACE "id = gl_InstanceID; if (id == 0) return; gl_Position *= 0.; }",
     "flat in int id;" COLOR("gameObject.tint + float(id)"), 2},
    {OBJECT("vec4 tint;") "\n#ifdef GL_ES\n#define EARLY(name, value) vec4 name() { return value; }"
                          "\n#else\n#define EARLY(name, value) vec4 name##Value = value; "
                          "vec4 name() { return name##Value; }\n#endif\n",
     INPUT "EARLY(placed, APPLY(gameObject.modelMatrix, vertexPosition))"
           "void main() { gl_Position = placed(); }",
     "EARLY(tint, gameObject.tint)" COLOR("tint()"), 2},
    {"uniform mat4 u_Model; uniform struct { vec4 tint, rest; } look;"
     "uniform struct { float gain; } object; float tkr0Instance0, tkr1Flat1;",
     INPUT "void main() { gl_Position = APPLY(u_Model, vertexPosition); }",
     COLOR("look.tint * (.5 + object.gain) + look.rest"), 3},
};

union numbers {
    float floats[16];
    int32_t ints[16];
};

// Each object's mat4 puts it in a quarter of its own.
static union numbers value_of(const char *name, const struct glsl_type *type, unsigned object) {
    uint64_t seed = tkr__hash_string(object, name);
    union numbers value;
    for (size_t i = 0; i < COUNT_OF(value.floats); i++) {
        if (type->scalar == SCALAR_FLOAT)
            value.floats[i] = random_between(&seed, 0, type->columns == 4 ? 0.05F : 0.9F);
        else
            value.ints[i] = (int32_t)random_below(&seed, type->scalar == SCALAR_BOOL ? 2 : 1 << 30);
    }
    if (type == tkr__type_by_name("mat4")) {
        value.floats[0] = value.floats[5] = 0.4F;
        value.floats[12] = object % 2 ? 0.5F : -0.5F;
        value.floats[13] = object / 2 ? 0.5F : -0.5F;
        value.floats[15] = 1;
    }
    return value;
}

static void upload(GLint location, const struct glsl_type *type, const union numbers *value,
                   bool row_vectors) {
    const PFNGLUNIFORM1FVPROC floats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    const PFNGLUNIFORM1IVPROC ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    const PFNGLUNIFORM1UIVPROC uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv};
    const PFNGLUNIFORMMATRIX2FVPROC matrices[3][3] = {
        {glUniformMatrix2fv, glUniformMatrix2x3fv},
        {glUniformMatrix3x2fv, glUniformMatrix3fv},
        {[2] = glUniformMatrix4fv},
    };
    if (tkr__type_is_matrix(type))
        matrices[type->columns - 2][type->rows - 2](
            location, 1, row_vectors && type->columns == type->rows, value->floats);
    else if (type->scalar == SCALAR_FLOAT)
        floats[type->rows - 1](location, 1, value->floats);
    else if (type->scalar == SCALAR_UINT)
        uints[type->rows - 1](location, 1, (const GLuint *)value->ints);
    else
        ints[type->rows - 1](location, 1, value->ints);
}

struct drawing {
    GLuint program;
    GLuint vertex_array;
    GLuint buffers[16];
};

static struct drawing begin_drawing(const struct shaders *shaders, char *const texts[STAGE_COUNT]) {
    static const float triangle[] = {-1, -1, 1, -1, 0, 1};
    struct drawing drawing = {.program = link_texts(shaders, texts)};
    expect_silence();
    glUseProgram(drawing.program);
    glGenVertexArrays(1, &drawing.vertex_array);
    glBindVertexArray(drawing.vertex_array);
    glGenBuffers(COUNT_OF(drawing.buffers), drawing.buffers);
    glBindBuffer(GL_ARRAY_BUFFER, drawing.buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, sizeof triangle, triangle, GL_STATIC_DRAW);
    const GLint location = glGetAttribLocation(drawing.program, "vertexPosition");
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glDisable(GL_DEPTH_TEST);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    return drawing;
}

static void end_drawing(const struct drawing *drawing, uint8_t picture[PICTURE_SIZE]) {
    glReadPixels(0, 0, SCREEN_SIZE, SCREEN_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, picture);
    glUseProgram(0);
    glDeleteProgram(drawing->program);
    glDeleteVertexArrays(1, &drawing->vertex_array);
    glDeleteBuffers(COUNT_OF(drawing->buffers), drawing->buffers);
}

static void draw_one_by_one(const struct shaders *shaders, bool row_vectors, uint8_t *picture) {
    const struct drawing drawing = begin_drawing(shaders, shaders->texts);
    for (unsigned object = 0; object < OBJECT_COUNT; object++) {
        ARRAY_EACH (const struct declared_uniform, uniform, &shaders->uniforms) {
            const bool is_shared = strstr(uniform->name, "other") || strstr(uniform->name, "rest");
            const union numbers value = value_of(uniform->name, uniform->type, object);
            if (!is_shared && !tkr__type_is_sampler(uniform->type))
                upload(glGetUniformLocation(drawing.program, uniform->name), uniform->type, &value,
                       row_vectors);
        }
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    end_drawing(&drawing, picture);
}

static void feed(GLuint program, const struct instance_field *field) {
    const struct glsl_type *type = field->type;
    union numbers values[OBJECT_COUNT];
    for (unsigned object = 0; object < OBJECT_COUNT; object++)
        values[object] = value_of(field->uniform, type, object);
    glBufferData(GL_ARRAY_BUFFER, sizeof values, values, GL_STATIC_DRAW);
    const GLint first = glGetAttribLocation(program, field->attribute);
    ck_assert_int_ge(first, 0);
    for (size_t column = 0; column < type->columns; column++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
        const void *offset = (const void *)(column * type->rows * sizeof(float));
        const GLuint location = (GLuint)(first + column);
        if (type->scalar == SCALAR_FLOAT)
            glVertexAttribPointer(location, type->rows, GL_FLOAT, GL_FALSE, sizeof *values, offset);
        else
            glVertexAttribIPointer(location, type->rows,
                                   type->scalar == SCALAR_UINT ? GL_UNSIGNED_INT : GL_INT,
                                   sizeof *values, offset);
        glEnableVertexAttribArray(location);
        glVertexAttribDivisor(location, 1);
    }
}

static void draw_at_once(const struct shaders *shaders, const struct instanced_shaders *instanced,
                         uint8_t *picture) {
    const struct drawing drawing = begin_drawing(shaders, instanced->texts);
    for (size_t i = 0; i < instanced->fields.count; i++) {
        glBindBuffer(GL_ARRAY_BUFFER, drawing.buffers[i + 1]);
        feed(drawing.program, &instanced->fields.items[i]);
    }
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, OBJECT_COUNT);
    end_drawing(&drawing, picture);
}

static void assert_objects_differ(const uint8_t *picture) {
    uint32_t colors[OBJECT_COUNT + 1] = {0}; // the last is the background
    for (size_t i = 0; i < OBJECT_COUNT; i++) {
        const size_t x = SCREEN_SIZE / 4 + i % 2 * SCREEN_SIZE / 2;
        const size_t y = SCREEN_SIZE / 4 + i / 2 * SCREEN_SIZE / 2;
        memcpy(&colors[i], picture + (y * SCREEN_SIZE + x) * 4, 4);
    }
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        for (size_t j = 0; j < i; j++)
            ck_assert_uint_ne(colors[i], colors[j]);
}

// The course's shaders are ES with row vectors; most tutorials' are desktop with column vectors.
static void compare_drawings(size_t index, bool is_course_style) {
    const char *version = is_course_style ? ES "#define ROW 1\n" : CORE "#define ROW 0\n";
    char vertex[2048];
    char fragment[2048];
    const char *both = cases[index].both;
    snprintf(vertex, sizeof vertex, "%s%s%s%s", version, PRELUDE, both, cases[index].vertex);
    snprintf(fragment, sizeof fragment, "%s%s%s%s", version, PRELUDE, both, cases[index].fragment);
    const struct shaders *shaders =
        load_for_driver((struct shader_request){.texts = {vertex, fragment}});
    const struct instancing_request request = {.row_vectors = is_course_style};
    struct instanced_shaders instanced;
    ck_assert_msg(instance_objects(shaders, aliases, COUNT_OF(aliases), request, &instanced), "%s",
                  instanced.obstacle);
    ck_assert_uint_eq(instanced.fields.count, cases[index].field_count);

    static uint8_t expected[PICTURE_SIZE];
    static uint8_t actual[PICTURE_SIZE];
    draw_one_by_one(shaders, is_course_style, expected);
    draw_at_once(shaders, &instanced, actual);
    tkr__instanced_shaders_free(&instanced);
    assert_objects_differ(expected);
    ck_assert(memcmp(actual, expected, PICTURE_SIZE) == 0);
}

START_TEST(the_rewrite_draws_the_same_pixels) {
    compare_drawings((size_t)_i, false);
    compare_drawings((size_t)_i, true);
}
END_TEST

void add_instancing_tests(Suite *suite) {
    TCase *tests = add_driver_case(suite, "instancing");
    ADD_TABLE_TEST(tests, the_rewrite_draws_the_same_pixels, cases);
}
