// Reads and writes described fields. A field is one element or an array of them, and an element is
// one scalar or a vector.
#include "content/scene_file/fields.h"

#include "base/scalar.h"
#include "world/table.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static size_t element_size(const tkr_field *field) {
    return field->scalar_size * field->width;
}

static tkr_id load_object(const uint8_t *bytes) {
    tkr_id id = 0;
    memcpy(&id, bytes, sizeof id);
    return tkr__object_peek(id) == NO_ROW ? 0 : id;
}

// ---- Reading

// A JSON number is read as a double, so an integer with more digits than that is a string.
static bool parse_long_integer(const tkr_field *field, const char *text, int64_t *number) {
    const bool is_signed = field->kind == TKR_FIELD_INT;
    const char *digits = text + (is_signed && *text == '-');
    if (field->scalar_size != sizeof *number || !*digits || digits[strspn(digits, "0123456789")])
        return false;
    errno = 0;
    *number = is_signed ? strtoll(text, NULL, 10) : (int64_t)strtoull(text, NULL, 10);
    return errno == 0;
}

static int64_t read_enumerator(struct json_reader *reader, const tkr_field *field,
                               const struct json_value *value) {
    const int index = tkr__find_word(value->string, field->enumerator_names);
    if (index < 0)
        READ_FAIL(reader, value, "\"%s\" cannot be \"%.200s\"; %s", field->name, value->string,
                  tkr__suggest_word(value->string, field->enumerator_names).text);
    return index < 0 ? 0 : field->enumerator_values[index];
}

static int64_t read_integer(struct json_reader *reader, const tkr_field *field,
                            const struct json_value *value) {
    int64_t number = 0;
    if (value->kind == JSON_STRING && parse_long_integer(field, value->string, &number))
        return number;
    if (value->kind == JSON_STRING && field->enumerators)
        return read_enumerator(reader, field, value);
    const double span = ldexp(1, 8 * (int)field->scalar_size);
    const double least = field->kind == TKR_FIELD_INT ? -span / 2 : 0;
    return (int64_t)tkr__read_integer(reader, value, field->name,
                                      fmax(least, -JSON_LARGEST_INTEGER),
                                      fmin(least + span - 1, JSON_LARGEST_INTEGER));
}

// The program itself may have put the number there, so its file must still load.
static void check_range(const struct scene_load *load, const tkr_field *field,
                        const struct json_value *value) {
    if (field->min < field->max && value->kind == JSON_NUMBER && !load->reader.failed &&
        ((float)value->number < (float)field->min || (float)value->number > (float)field->max))
        tkr__report_in_file(load->library->path, value->line, TKR_WARNING, TKR_CODE_BAD_SCENE_FILE,
                            "\"%s\" is %g, which is outside its range of %g to %g", field->name,
                            value->number, field->min, field->max);
}

static void read_scalar(struct scene_build *build, const tkr_field *field,
                        const struct json_value *value, uint8_t *bytes) {
    struct json_reader *reader = &build->load->reader;
    const size_t size = field->scalar_size;
    if (field->kind == TKR_FIELD_OBJECT) {
        const tkr_object object = tkr__read_reference(build, value, field->name);
        memcpy(bytes, &object, sizeof object);
    } else if (field->kind == TKR_FIELD_BOOL) {
        if (value->kind != JSON_BOOLEAN)
            READ_FAIL(reader, value, "\"%s\" must be true or false", field->name);
        *bytes = !reader->failed && value->boolean;
    } else if (field->kind == TKR_FIELD_INT || field->kind == TKR_FIELD_UINT) {
        tkr__integer_store(bytes, size, read_integer(reader, field, value));
    } else {
        tkr__real_store(bytes, size,
                        tkr__read_real(reader, value, field->name, size == sizeof(float)));
    }
    check_range(build->load, field, value);
}

static void read_element(struct scene_build *build, const tkr_field *field,
                         const struct json_value *value, uint8_t *bytes) {
    struct json_reader *reader = &build->load->reader;
    if (field->kind == TKR_FIELD_ROTATION && !(value->kind == JSON_ARRAY && value->count == 4)) {
        const versors rotation = tkr__read_rotation(reader, value, field->name);
        memcpy(bytes, rotation.raw, sizeof rotation.raw);
    } else if (field->width == 1) {
        read_scalar(build, field, value, bytes);
    } else if (value->kind != JSON_ARRAY || value->count != field->width) {
        READ_FAIL(reader, value, "\"%s\" needs an array of %zu numbers here", field->name,
                  field->width);
    } else {
        JSON_EACH (item, value) {
            read_scalar(build, field, item, bytes);
            bytes += field->scalar_size;
        }
    }
}

static void read_text(struct json_reader *reader, const tkr_field *field,
                      const struct json_value *value, uint8_t *bytes) {
    if (value->kind != JSON_STRING)
        READ_FAIL(reader, value, "\"%s\" must be text in quotation marks", field->name);
    else if (strlen(value->string) >= field->size)
        READ_FAIL(reader, value, "\"%s\" has room for %zu bytes of text, and this has %zu",
                  field->name, field->size - 1, strlen(value->string));
    else
        memcpy(bytes, value->string, strlen(value->string));
}

// The end of an array may be left out, and is then zero.
void tkr__read_field(struct scene_build *build, const tkr_field *field,
                     const struct json_value *value, uint8_t *bytes) {
    const size_t count = field->size / element_size(field);
    bytes += field->offset;
    memset(bytes, 0, field->size);
    if (field->kind == TKR_FIELD_TEXT) {
        read_text(&build->load->reader, field, value, bytes);
    } else if (count == 1) {
        read_element(build, field, value, bytes);
    } else if (value->kind != JSON_ARRAY || value->count > count) {
        READ_FAIL(&build->load->reader, value, "\"%s\" must be an array of up to %zu items",
                  field->name, count);
    } else {
        JSON_EACH (item, value) {
            read_element(build, field, item, bytes);
            bytes += element_size(field);
        }
    }
}

// ---- Writing

static void write_integer(struct json_writer *writer, const char *key, const tkr_field *field,
                          const uint8_t *bytes) {
    for (size_t i = 0; field->enumerators && field->enumerator_names[i]; i++) {
        if (memcmp(&field->enumerator_values[i], bytes, field->scalar_size) == 0) {
            tkr__json_string(writer, key, field->enumerator_names[i]);
            return;
        }
    }
    const bool is_signed = field->kind == TKR_FIELD_INT;
    const int64_t number = tkr__integer_load(bytes, field->scalar_size, is_signed);
    if (fabs((double)number) <= JSON_LARGEST_INTEGER && (is_signed || number >= 0)) {
        tkr__json_double(writer, key, (double)number);
        return;
    }
    char digits[24];
    if (is_signed)
        snprintf(digits, sizeof digits, "%" PRId64, number);
    else
        snprintf(digits, sizeof digits, "%" PRIu64, (uint64_t)number);
    tkr__json_string(writer, key, digits);
}

static void write_scalar(struct scene_save *save, const char *key, const tkr_field *field,
                         const uint8_t *bytes) {
    struct json_writer *writer = tkr__save_writer(save);
    if (field->kind == TKR_FIELD_OBJECT)
        tkr__write_reference(save, key, load_object(bytes));
    else if (field->kind == TKR_FIELD_BOOL)
        tkr__json_bool(writer, key, *bytes != 0);
    else if (field->kind == TKR_FIELD_INT || field->kind == TKR_FIELD_UINT)
        write_integer(writer, key, field, bytes);
    else if (field->scalar_size == sizeof(float))
        tkr__json_number(writer, key, tkr__real_load(bytes, sizeof(float)));
    else
        tkr__json_double(writer, key, tkr__real_load(bytes, sizeof(double)));
}

static void write_element(struct scene_save *save, const char *key, const tkr_field *field,
                          const uint8_t *bytes) {
    if (field->kind == TKR_FIELD_ROTATION) {
        versors rotation;
        memcpy(rotation.raw, bytes, sizeof rotation.raw);
        tkr__write_rotation(tkr__save_writer(save), key, rotation);
    } else if (field->width == 1) {
        write_scalar(save, key, field, bytes);
    } else {
        tkr__json_open_inline(tkr__save_writer(save), key, '[');
        for (size_t i = 0; i < field->width; i++)
            write_scalar(save, NULL, field, bytes + i * field->scalar_size);
        tkr__json_close(tkr__save_writer(save), ']');
    }
}

static void write_text(struct scene_save *save, const tkr_field *field, const char *text,
                       const char *baseline) {
    const char *end = memchr(text, '\0', field->size);
    if (!end)
        tkr__report_unsaved(save, "the text", field->name, "it has no terminator");
    else if (strncmp(text, baseline ? baseline : "", field->size) != 0)
        tkr__json_string(tkr__save_writer(save), field->name, text);
}

// Compares `size` bytes of a field. A reference to an object that is gone is the same as none.
static bool is_same(const struct scene_save *save, uint32_t row, const tkr_field *field,
                    const uint8_t *bytes, const uint8_t *baseline, size_t size) {
    const bool is_object = field->kind == TKR_FIELD_OBJECT;
    for (size_t at = 0; at < size; at += is_object ? sizeof(tkr_id) : 1) {
        if (!is_object && bytes[at] != (baseline ? baseline[at] : 0))
            return false;
        if (is_object &&
            load_object(bytes + at) !=
                (baseline ? tkr__counterpart(save, row, load_object(baseline + at)) : 0))
            return false;
    }
    return true;
}

void tkr__write_field(struct scene_save *save, uint32_t row, const tkr_field *field,
                      const uint8_t *bytes, const uint8_t *baseline) {
    const size_t step = element_size(field);
    bytes += field->offset;
    baseline = baseline ? baseline + field->offset : NULL;
    if (field->kind == TKR_FIELD_TEXT) {
        write_text(save, field, (const char *)bytes, (const char *)baseline);
        return;
    }
    if (is_same(save, row, field, bytes, baseline, field->size))
        return;
    if (field->size == step) {
        write_element(save, field->name, field, bytes);
        return;
    }
    // Four numbers may well be a vector, which is easier to read whole.
    size_t end = field->size;
    while (field->size > 4 * step && end > 0 &&
           is_same(save, row, field, bytes + end - step, NULL, step))
        end -= step;
    tkr__json_open_inline(tkr__save_writer(save), field->name, '[');
    for (size_t at = 0; at < end; at += step)
        write_element(save, NULL, field, bytes + at);
    tkr__json_close(tkr__save_writer(save), ']');
}
