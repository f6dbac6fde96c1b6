/** @file
 * Components: structs of your own on any object, stored densely for <tukor/system.h> to sweep.
 *
 *     typedef struct { vec3s velocity; float mass; } body;
 *     TKR_COMPONENT(body);
 *
 *     tkr_component_add(ball, body, {.mass = 2});
 *     tkr_component_get(ball, body)->velocity.y = 5;
 *
 * A component is plain data: Tukor copies and moves it byte by byte, and drops it with its object.
 * For components that are providers, such as meshes and lights, see tkr_add.
 */
#ifndef TUKOR_COMPONENT_H
#define TUKOR_COMPONENT_H

#include <tukor/detail/component_type.h>
#include <tukor/handle.h>

/**
 * Makes a type usable as a component. Write it outside any function, usually in the header that
 * has the type. The type's name, which is one word, stands for it throughout the program.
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
 * Gives the object a component, or a new value for the one that it has. The value is an expression
 * of that type, or an initialiser in braces. Inside a system, this waits until the system ends.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API bool tkr_component_add_(tkr_site site, tkr_object object, tkr_component_type *type,
                                const void *value);
#define tkr_component_add(object, type, ...) \
    tkr_component_add_(TKR_HERE, object, TKR_TYPE(type), TKR_ADDRESS_OF_(type, __VA_ARGS__))

/**
 * Takes a component away; false if the object has none of that type. Inside a system, this waits
 * until the system ends, and returns true.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API bool tkr_component_remove_(tkr_site site, tkr_object object, tkr_component_type *type);
#define tkr_component_remove(object, type) tkr_component_remove_(TKR_HERE, object, TKR_TYPE(type))

/**
 * Returns a pointer, of the right type, to the object's component, or NULL if it has none. This
 * takes constant time. A parallel system may read, but not write, through it.
 *
 * Errors: TKR_CODE_WRONG_STATE in a parallel system that has this type among its columns.
 * Lifetime: until any object gains or loses a component, leaves its scene or is destroyed, or a
 * field is bound. Inside a system, that is at least until the system ends.
 */
TKR_API void *tkr_component_get_(tkr_site site, tkr_object object, tkr_component_type *type);
#define tkr_component_get(object, type) \
    TKR_POINTER_TO_(type, tkr_component_get_(TKR_HERE, object, TKR_TYPE(type)))

/**
 * Tells whether the object has a component of this type.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API bool tkr_component_has_(tkr_site site, tkr_object object, tkr_component_type *type);
#define tkr_component_has(object, type) tkr_component_has_(TKR_HERE, object, TKR_TYPE(type))

/**
 * Returns how many objects of the scene have a component of this type.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API size_t tkr_component_count_(tkr_site site, tkr_scene scene, tkr_component_type *type);
#define tkr_component_count(scene, type) tkr_component_count_(TKR_HERE, scene, TKR_TYPE(type))

/**
 * Binds a field to a member of `gameObject`, until tkr_close. Each draw then gets the field's
 * value, as if it had been passed to tkr_set, from every object that has the component.
 *
 *     tkr_component_bind(paint, color, "tint");
 *
 * The field is a `float`, `double`, `int32_t`, `uint32_t` or `bool`, a cglm vector or matrix, or an
 * array of numbers. Removing the component withdraws the value. A pointer to the component that was
 * kept from an earlier frame must be written through before the frame's first draw.
 *
 * Errors: TKR_CODE_BAD_COMPONENT if another field of this type is bound to that name;
 * TKR_CODE_WRONG_STATE inside a system. Those of tkr_set, for an object whose shaders lack the
 * member or declare another type, name the line of this call.
 */
TKR_API bool tkr_component_bind_(tkr_site site, tkr_component_type *type, tkr_component_field field,
                                 const char *name);
#define tkr_component_bind(type, field, name) \
    tkr_component_bind_(TKR_HERE, TKR_TYPE(type), TKR_FIELD_(type, field), name)

TKR_END_DECLS

#endif
