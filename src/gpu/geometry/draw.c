// Drawing a geometry, through the vertex arrays that join its attributes to the inputs of programs.
#include "base/assert.h"
#include "base/hash.h"
#include "base/message.h"
#include "gpu/buffer/buffer.h"
#include "gpu/device/gl_cache.h"
#include "gpu/geometry/attribute.h"

enum {
    LOCATION_LIMIT = 32
};

// A location that no attribute feeds.
struct constant_input {
    uint8_t location;
    uint8_t scalar;
    float value[4]; // integers always read (0, 0, 0, 1)
};

struct vertex_array {
    uint64_t signature; // of the inputs that it feeds
    uint32_t name;      // GL's
    uint32_t constant_count;
    struct constant_input constants[LOCATION_LIMIT];
};

void tkr__geometry_forget_vertex_arrays(struct geometry *geometry) {
    ARRAY_EACH (struct vertex_array, array, &geometry->vertex_arrays)
        glDeleteVertexArrays(1, &array->name);
    geometry->vertex_arrays.count = 0;
    tkr__gl_cache_disturb();
}

static bool is_first_fault(const struct geometry *geometry, const struct vertex_input *input,
                           const char *program) {
    uint64_t key = tkr__hash(HASH_INITIAL_STATE, &geometry->resource.id, sizeof(tkr_id));
    key = tkr__hash_string(key, input->name);
    return tkr__first_time(tkr__hash_string(key, program));
}

// NULL if the attribute can feed the input, and otherwise the remedy.
static const char *find_mismatch(struct attribute *attribute, const struct glsl_type *type) {
    if (tkr__type_is_matrix(type))
        return attribute->size == (int)tkr__type_scalars(type)
                   ? NULL
                   : "give it as many components as the matrix has";
    if (attribute->size > VECTOR_SIZE_LIMIT)
        return "declare it as a matrix, or split the attribute";
    if (type->scalar == SCALAR_FLOAT || type->scalar == tkr__number_type(attribute->type)->scalar)
        return NULL;
    if (attribute->source)
        return "a buffer's numbers are not converted, so declare the type that they have";
    if (!attribute->integer_buffer)
        tkr__attribute_upload_integers(attribute);
    return attribute->integer_fits & (1U << type->scalar)
               ? NULL
               : "not all of its numbers are whole and in that type's range, so declare floats";
}

static struct attribute *find_preferred(const struct geometry *geometry,
                                        const struct vertex_input *input) {
    const char *const names[] = {input->own_name, input->unposed_name, input->name};
    struct attribute *attribute = NULL;
    for (size_t i = 0; i < COUNT_OF(names) && !attribute; i++)
        attribute = names[i] ? tkr__geometry_find(geometry, names[i]) : NULL;
    return attribute;
}

// A rigid piece then reads one whole weight, for a bone that is the identity.
static bool may_lack(const struct geometry *geometry, const struct vertex_input *input) {
    return input->is_optional ||
           (geometry->is_beside_skin &&
            (strcmp(input->name, "blendIndices") == 0 || strcmp(input->name, "blendWeights") == 0));
}

static const struct attribute *find_attribute(const struct geometry *geometry,
                                              const struct vertex_input *input,
                                              const char *program) {
    struct attribute *attribute = find_preferred(geometry, input);
    const char *remedy = attribute ? find_mismatch(attribute, input->type) : NULL;
    if (attribute && !remedy)
        return attribute;
    // A callback brings its own vertices, and an empty geometry may get its attributes later.
    const bool is_blank = geometry->attributes.count == 0 && geometry->element_count == 0;
    if (is_blank || (!attribute && may_lack(geometry, input)) ||
        !is_first_fault(geometry, input, program))
        return NULL;
    if (attribute)
        tkr__warning(TKR_CODE_WRONG_TYPE,
                     "%s declares \"%s\" as %s, which the geometry's attribute of %d components "
                     "cannot feed, so it reads a constant; %s",
                     program, input->name, input->type->name, attribute->size, remedy);
    else
        tkr__report_missing_attribute(geometry, input->name, program);
    return NULL;
}

static void point_at(const struct attribute *attribute, const struct vertex_input *input) {
    const struct number_type *number = tkr__number_type(attribute->type);
    const enum scalar scalar = input->type->scalar;
    const bool is_converted = scalar != SCALAR_FLOAT && scalar != number->scalar;
    const GLint rows = attribute->size / input->type->columns;
    const GLuint own = is_converted ? attribute->integer_buffer : attribute->buffer;
    const GLsizei stride =
        attribute->source ? (GLsizei)attribute->stride : attribute->size * number->bytes;
    glBindBuffer(GL_ARRAY_BUFFER, attribute->source ? attribute->source->name : own);

    for (GLuint column = 0; column < input->type->columns; column++) {
        const GLuint location = (GLuint)input->location + column;
        const uintptr_t offset = attribute->offset + (size_t)column * (GLuint)rows * number->bytes;
        if (scalar == SCALAR_FLOAT)
            glVertexAttribPointer(location, rows, number->code, number->one != 1, stride,
                                  (const void *)offset);
        else if (is_converted)
            glVertexAttribIPointer(location, rows, scalar == SCALAR_INT ? GL_INT : GL_UNSIGNED_INT,
                                   0, NULL);
        else
            glVertexAttribIPointer(location, rows, number->code, stride, (const void *)offset);
        glVertexAttribDivisor(location, attribute->per_instance);
        glEnableVertexAttribArray(location);
    }
}

// A vector reads (0, 0, 0, 1) and a matrix the identity, as unset uniforms do.
static void add_constant(struct vertex_array *array, const struct vertex_input *input) {
    const uint8_t columns = input->type->columns;
    for (uint8_t column = 0; column < columns && array->constant_count < LOCATION_LIMIT; column++) {
        struct constant_input *constant = &array->constants[array->constant_count++];
        *constant = (struct constant_input){.location = (uint8_t)(input->location + column),
                                            .scalar = (uint8_t)input->type->scalar};
        if (input->is_optional)
            memcpy(constant->value, input->fallback, sizeof constant->value);
        else
            constant->value[columns > 1 ? column : 3] = 1;
    }
}

static void set_constant(struct constant_input constant) {
    if (constant.scalar == SCALAR_INT)
        glVertexAttribI4i(constant.location, 0, 0, 0, 1);
    else if (constant.scalar == SCALAR_UINT)
        glVertexAttribI4ui(constant.location, 0, 0, 0, 1);
    else
        glVertexAttrib4fv(constant.location, constant.value);
}

static struct vertex_array *take_slot(struct geometry *geometry) {
    if (geometry->vertex_arrays.count < VERTEX_ARRAY_LIMIT)
        return ARRAY_PUSH(&geometry->vertex_arrays, (struct vertex_array){0})
                   ? &geometry->vertex_arrays.items[geometry->vertex_arrays.count - 1]
                   : NULL;
    struct vertex_array *oldest = &geometry->vertex_arrays.items[geometry->next_eviction];
    geometry->next_eviction = (geometry->next_eviction + 1) % VERTEX_ARRAY_LIMIT;
    glDeleteVertexArrays(1, &oldest->name);
    return oldest;
}

static const struct vertex_array *build_vertex_array(struct geometry *geometry,
                                                     const struct vertex_inputs *inputs) {
    struct vertex_array *array = take_slot(geometry);
    if (!array)
        return NULL;
    *array = (struct vertex_array){.signature = inputs->signature};
    glGenVertexArrays(1, &array->name);
    glBindVertexArray(array->name);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->index_buffer);

    for (size_t i = 0; i < inputs->count; i++) {
        const struct vertex_input *input = &inputs->items[i];
        if (input->location < 0) // drivers list gl_VertexID among the attributes
            continue;
        const struct attribute *attribute = find_attribute(geometry, input, inputs->program_name);
        if (attribute)
            point_at(attribute, input);
        else
            add_constant(array, input);
    }
    return array;
}

// Builds it if there is none for these inputs yet.
static const struct vertex_array *get_vertex_array(struct geometry *geometry,
                                                   const struct vertex_inputs *inputs) {
    ARRAY_EACH (const struct vertex_array, array, &geometry->vertex_arrays)
        if (array->signature == inputs->signature)
            return array;
    return build_vertex_array(geometry, inputs);
}

// Makes desktop GL read points and indices as ES does, whatever raw GL has left.
static void match_es(const struct geometry *geometry) {
#ifdef GL_PRIMITIVE_RESTART
    if (tkr__device.is_es)
        return;
    if (geometry->index_type)
        glDisable(GL_PRIMITIVE_RESTART);
    if (geometry->mode == GL_POINTS)
        glEnable(GL_PROGRAM_POINT_SIZE);
#else
    (void)geometry;
#endif
}

bool tkr__geometry_bind(struct geometry *geometry, const struct vertex_inputs *inputs) {
    const struct vertex_array *array = get_vertex_array(geometry, inputs);
    if (!array)
        return false;
    glBindVertexArray(array->name);
    // These belong to the context, so a vertex array does not remember them.
    for (uint32_t i = 0; i < array->constant_count; i++)
        set_constant(array->constants[i]);
    match_es(geometry);
    return true;
}

static void run_callback(const struct geometry *geometry) {
    tkr__gl_cache_stop(); // it may reach GL through a loader of its own
    const struct call interrupted = tkr__callback_begin();
    geometry->callback(geometry->user_data);
    tkr__callback_end(interrupted);
}

void tkr__geometry_draw(const struct geometry *geometry) {
    if (geometry->is_plain && geometry->index_type)
        glDrawElements(geometry->mode, geometry->element_count, geometry->index_type, NULL);
    else if (geometry->is_plain)
        glDrawArrays(geometry->mode, 0, geometry->element_count);
    else if (geometry->callback)
        run_callback(geometry);
    else
        tkr__geometry_draw_instanced(geometry, geometry->instance_count);
}

void tkr__geometry_draw_instanced(const struct geometry *geometry, size_t instances) {
    ASSERT(!geometry->callback);
    if (geometry->index_type)
        glDrawElementsInstanced(geometry->mode, geometry->element_count, geometry->index_type, NULL,
                                (GLsizei)instances);
    else
        glDrawArraysInstanced(geometry->mode, 0, geometry->element_count, (GLsizei)instances);
}

void tkr__geometry_draw_edges(const struct geometry *geometry, size_t instances) {
    enum {
        ENDS = 6
    }; // of the three edges of a triangle
    const size_t count = ENDS * geometry->triangle_count;
    uint32_t *ends = tkr__allocate(count, sizeof *ends);
    if (!ends)
        return;
    for (size_t triangle = 0; triangle < geometry->triangle_count; triangle++) {
        uint32_t corners[3];
        tkr__geometry_triangle(geometry, triangle, corners);
        for (size_t end = 0; end < ENDS; end++)
            ends[ENDS * triangle + end] = corners[(end + 1) / 2 % 3];
    }
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *ends), ends, GL_STREAM_DRAW);
    glDrawElementsInstanced(GL_LINES, (GLsizei)count, GL_UNSIGNED_INT, NULL, (GLsizei)instances);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->index_buffer);
    glDeleteBuffers(1, &buffer);
    tkr__free(ends);
}

const char *tkr__geometry_instancing_obstacle(const struct geometry *geometry) {
    if (geometry->is_plain)
        return NULL;
    if (geometry->callback)
        return "its geometry is drawn by a callback";
    ARRAY_EACH (const struct attribute, attribute, &geometry->attributes)
        if (attribute->per_instance)
            return "its geometry has per-instance attributes";
    return "its geometry has an instance count of its own";
}
