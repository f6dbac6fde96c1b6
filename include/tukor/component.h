/** @file
 * Components: structs of your own that you attach to objects. Tukor stores them in arrays, so that
 * systems (<tukor/system.h>) can run over them quickly.
 *
 *     typedef struct { vec3s velocity; float mass; } body;
 *     TKR_COMPONENT(body);
 *
 *     tkr_component_add(ball, body, {.mass = 2});
 *     tkr_component_get(ball, body)->velocity.y = 5;
 *
 * A component is plain data. Tukor copies and moves it byte by byte, and discards it when its
 * object is destroyed. A mesh, a light or another provider is not a component. You add it as a
 * child, with tkr_add.
 */
#ifndef TUKOR_COMPONENT_H
#define TUKOR_COMPONENT_H

#include <tukor/detail/component_type.h>
#include <tukor/detail/field_type.h>
#include <tukor/handle.h>

/**
 * Makes a type usable as a component. Write it outside any function, usually in the header that
 * defines the type. The type's name must be one word, and it identifies the type in the whole
 * program.
 *
 * Errors: a call that uses it reports TKR_CODE_BAD_COMPONENT if a type of another size has that
 * name, and TKR_CODE_LIMIT past 255 types.
 */
#define TKR_COMPONENT(type) TKR_DEFINE_COMPONENT_(type)

/**
 * Stands for a component type in a tkr_system_desc.
 *
 * Errors: none.
 */
#define TKR_TYPE(type) tkr_type_of_##type##_()

TKR_BEGIN_DECLS

/**
 * Adds a component to the object, or replaces its value if the object already has one. The value is
 * an expression of that type, or an initialiser in braces. Inside a system, the change happens when
 * the system ends.
 *
 * Errors: only a bad handle.
 */
TKR_API bool tkr_component_add_(tkr_site site, tkr_object object, tkr_component_type *type,
                                const void *value);
#define tkr_component_add(object, type, ...) \
    tkr_component_add_(TKR_HERE, object, TKR_TYPE(type), TKR_ADDRESS_OF_(type, __VA_ARGS__))

/**
 * Removes a component. Returns false if the object has no component of that type. Inside a system,
 * it returns true, and the change happens when the system ends.
 *
 * Errors: only a bad handle.
 */
TKR_API bool tkr_component_remove_(tkr_site site, tkr_object object, tkr_component_type *type);
#define tkr_component_remove(object, type) tkr_component_remove_(TKR_HERE, object, TKR_TYPE(type))

/**
 * Returns a pointer of the right type to the object's component, or NULL if it has none. This takes
 * constant time. A parallel system may read through the pointer, but must not write through it.
 *
 * Errors: TKR_CODE_WRONG_STATE in a parallel system that has this type among its columns.
 * Lifetime: the pointer is valid until any object gains or loses a component, leaves its scene or
 * is destroyed, or until a field is bound. Inside a system, it is valid at least until the system
 * ends.
 */
TKR_API void *tkr_component_get_(tkr_site site, tkr_object object, tkr_component_type *type);
#define tkr_component_get(object, type) \
    TKR_POINTER_TO_(type, tkr_component_get_(TKR_HERE, object, TKR_TYPE(type)))

/**
 * Tells whether the object has a component of this type.
 *
 * Errors: only a bad handle.
 */
TKR_API bool tkr_component_has_(tkr_site site, tkr_object object, tkr_component_type *type);
#define tkr_component_has(object, type) tkr_component_has_(TKR_HERE, object, TKR_TYPE(type))

/**
 * Returns how many objects of the scene have a component of this type.
 *
 * Errors: only a bad handle.
 */
TKR_API size_t tkr_component_count_(tkr_site site, tkr_scene scene, tkr_component_type *type);
#define tkr_component_count(scene, type) tkr_component_count_(TKR_HERE, scene, TKR_TYPE(type))

/**
 * Binds a field of a component type to a member of `gameObject`, until tkr_close. Every object that
 * has the component then supplies the field's value to each draw, as if you had passed the value to
 * tkr_set.
 *
 *     tkr_component_bind(paint, color, "tint");
 *
 * The field must be a `float`, `double`, `int32_t`, `uint32_t` or `bool`, a cglm vector or matrix,
 * or an array of numbers. Removing the component unsets the member. If you keep a pointer to the
 * component from an earlier frame, write through it before the frame's first draw.
 *
 * Errors: TKR_CODE_BAD_COMPONENT if another field of this type is bound to that name;
 * TKR_CODE_WRONG_STATE inside a system. If an object's shaders lack the member or declare it with
 * another type, you get the messages of tkr_set, with the line of this call.
 */
TKR_API bool tkr_component_bind_(tkr_site site, tkr_component_type *type, tkr_component_field field,
                                 const char *name);
#define tkr_component_bind(type, field, name) \
    tkr_component_bind_(TKR_HERE, TKR_TYPE(type), TKR_FIELD_(type, field), name)

/** What a described field holds. A field may also be an array of these. */
typedef enum tkr_field_kind {
    TKR_FIELD_FLOAT,    ///< `float`, `double`, or a cglm vector or matrix of floats.
    TKR_FIELD_INT,      ///< A signed integer of any size, or `ivec3s`.
    TKR_FIELD_UINT,     ///< An unsigned integer of any size.
    TKR_FIELD_BOOL,     ///< `bool`.
    TKR_FIELD_COLOR,    ///< Three or four floats that TKR_COLOR_FIELD described.
    TKR_FIELD_ROTATION, ///< `versors`.
    TKR_FIELD_TEXT,     ///< An array of `char` that holds UTF-8 and its terminator.
    TKR_FIELD_OBJECT,   ///< `tkr_object`.
} tkr_field_kind;

/** Describes one field of a component type. TKR_FIELD and the three macros after it make these. */
typedef struct tkr_field {
    const char *name;        ///< As it is written in the struct.
    size_t offset;           ///< Bytes from the start of the component.
    size_t size;             ///< Bytes in the whole field.
    tkr_field_kind kind;     ///< What it holds.
    size_t scalar_size;      ///< Bytes in one number, character or handle.
    size_t width;            ///< Scalars in a vector, or in a column of a matrix; otherwise 1.
    double min;              ///< The low end of the range of each number.
    double max;              ///< The high end. If it equals `min`, there is no range.
    const char *enumerators; ///< Their names with commas between them, or NULL.
    const int64_t *enumerator_values; ///< One for each of those names.
    /// The same names one by one, and then NULL. Only tkr_component_type_at fills this in.
    const char *const *enumerator_names;
} tkr_field;

/**
 * Makes a tkr_field for the macros below, from what the compiler knows about the field.
 *
 * Errors: none.
 */
TKR_API tkr_field tkr_field_make_(const char *name, size_t offset, size_t size, int type_code,
                                  bool is_color, double min, double max, const char *enumerators,
                                  const int64_t *enumerator_values);

/**
 * Describes a field for tkr_component_describe. The field may have any type that tkr_field_kind
 * lists, or be an array of such a type. A field of another type, such as a pointer, does not
 * compile. Write a field of an inner struct as `inner.field`.
 *
 * Errors: none.
 */
#define TKR_FIELD(type, field) TKR_MAKE_FIELD_(type, field, false, 0, 0, NULL, NULL)

/**
 * Like TKR_FIELD, for numbers that belong between `min` and `max`. The inspector shows a slider,
 * and loading a scene file warns of a number outside the range.
 *
 * Errors: none.
 */
#define TKR_RANGE_FIELD(type, field, min, max) \
    TKR_MAKE_FIELD_(type, field, false, min, max, NULL, NULL)

/**
 * Like TKR_FIELD, for three or four floats that are a colour.
 *
 * Errors: none.
 */
#define TKR_COLOR_FIELD(type, field) TKR_MAKE_FIELD_(type, field, true, 0, 0, NULL, NULL)

/**
 * Like TKR_FIELD, for an enum: `TKR_ENUM_FIELD(guard, mood, CALM, ANGRY)`. The inspector and scene
 * files then show the names of these enumerators instead of numbers.
 *
 * Errors: none.
 */
#define TKR_ENUM_FIELD(type, field, ...) \
    TKR_MAKE_FIELD_(type, field, false, 0, 0, #__VA_ARGS__, TKR_ENUMERATOR_VALUES_(__VA_ARGS__))

/**
 * Describes the fields of a component type, until tkr_close. The inspector can then edit them, and
 * scene files hold them. Call it before you load a scene that has the component. A field that you
 * leave out is not saved, and is zero after loading. A second call replaces the description.
 *
 *     tkr_component_describe(body, TKR_FIELD(body, velocity), TKR_RANGE_FIELD(body, mass, 0, 9));
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a field that is given twice, or whose type does not fit its
 * macro; TKR_CODE_WRONG_STATE inside a system.
 * Lifetime: the fields are copied.
 */
TKR_API bool tkr_component_describe_(tkr_site site, tkr_component_type *type,
                                     const tkr_field *fields, size_t count);
#define tkr_component_describe(type, ...) \
    TKR_DESCRIBE_FIELDS_(TKR_HERE, TKR_TYPE(type), __VA_ARGS__)

/** A component type, for a tool that works with every type. */
typedef struct tkr_component_info {
    tkr_component_type *type; ///< Pass it to tkr_component_get_ and the other functions.
    const char *name;         ///< The name of the C type.
    size_t size;              ///< Bytes in one component.
    const tkr_field *fields;  ///< NULL if the type was not described.
    size_t field_count;       ///< How many `fields` there are.
} tkr_component_info;

/**
 * Describes one of the component types that have been used or described since tkr_open. Count up
 * from index 0 until the call returns false.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL.
 * Lifetime: the result is valid until the type is described again, or until tkr_close.
 */
TKR_API bool tkr_component_type_at_(tkr_site site, size_t index, tkr_component_info *info);
#define tkr_component_type_at(...) tkr_component_type_at_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#ifdef __cplusplus
#include <tukor/detail/field_type.hpp>
#endif

#endif
