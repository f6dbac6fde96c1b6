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

TKR_END_DECLS

#endif
