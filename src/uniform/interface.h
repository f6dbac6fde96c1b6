// A program as providers see it: a plain list of uniforms, with no GL in it.
#ifndef TUKOR_UNIFORM_INTERFACE_H
#define TUKOR_UNIFORM_INTERFACE_H

#include "base/array.h"
#include "base/dependent.h"
#include "base/symbol.h"
#include "uniform/type.h"

#include <tukor/reflect.h>

struct uniform {
    symbol shader_name;           // "lights[3].power", "u_Model"; never ends in an array's "[0]"
    symbol struct_name;           // after aliases: "lights[3]", "gameObject"
    symbol member;                // "power", "modelMatrix"
    const char *synonym;          // static; another name that sets and gets the member, or NULL
    symbol file;                  // where it is declared
    int line;                     // in that file; 0 if it is not known
    const struct glsl_type *type; // of one element
    uint32_t length;              // elements that the driver kept; 0 if it removed the uniform
    uint32_t declared_length;     // 0 if it is not known
    bool is_array;                // even if it has one element
    bool is_loose;                // outside any struct, so a material may leave it alone
    bool is_in_block;             // in a uniform block, so it has no location
    bool is_referenced;           // drivers also list members that the shader never reads
    bool reaches_position;        // gl_Position depends on it
    bool has_default;             // the shader states one, by an initialiser or a pragma
    bool has_common_name;         // common_names would bind it
    bool is_derived;              // unless it is set, the shader works it out; see glsl/derive.c
    bool needs_object;            // for that
    bool needs_camera;            // likewise
    bool is_operand;              // the loader added it, for a derived uniform to be made of
    bool was_set;                 // at some time, on any provider
    union word *defaults;         // for each element kept
};

// Whether its value can make a difference. A derived uniform's cannot until somebody sets it.
static inline bool tkr__uniform_matters(const struct uniform *uniform) {
    return uniform->is_referenced && (!uniform->is_derived || uniform->was_set);
}

struct interface {
    struct resource resource; // `failed` marks the placeholder for a program that did not load
    symbol name;              // "trafo.vert + solid.frag"
    uint64_t serial;          // gives the order of creation
    ARRAY(struct uniform) uniforms; // the active ones first
    size_t active_count;            // those that the driver kept
    unsigned derived_set_count;     // derived uniforms that have been set
    bool is_placed_by_hand;         // a derived uniform that reaches gl_Position has been set
    bool is_override;               // every mesh gathers from it; see tkr_override
    struct interface *posed;        // that of its posed twin, or NULL; not a reference
};

typedef ARRAY(struct interface *) interface_list;

// The interfaces of all live programs, oldest first.
extern interface_list tkr__live_interfaces;

// When a program, or any provider's children or struct names, last changed.
extern stamp tkr__tree_changed_at;

static inline void tkr__mark_tree_changed(void) {
    tkr__tree_changed_at = tkr__now();
}

// Any layout may depend on which programs there are.
static inline void tkr__mark_programs_changed(void) {
    tkr__tree_changed_at = tkr__shared_restructured_at = tkr__now();
}

struct interface *tkr__interface_new(const char *name);

// Appends a uniform, given its names as plain text and `meaning`, its full name after aliases.
// Fills in `struct_name`, `member` and `defaults`. Active uniforms must come first.
struct uniform *tkr__interface_add(struct interface *interface, struct uniform uniform,
                                   const char *meaning);

// One of its uniforms has been set on some provider.
static inline void tkr__interface_note_set(struct interface *interface, struct uniform *uniform) {
    interface->derived_set_count += uniform->is_derived && !uniform->was_set;
    uniform->was_set = true;
    interface->is_placed_by_hand |= uniform->is_derived && uniform->reaches_position;
}

// NULL if there is none. These look at active uniforms only.
struct uniform *tkr__interface_find(const struct interface *interface, const char *shader_name);
const struct uniform *tkr__interface_find_member(const struct interface *interface,
                                                 const char *struct_name, const char *member);

// The list holds no reference, so a program takes its interface off before it lets go of it.
bool tkr__interface_register(struct interface *interface);
void tkr__interface_unregister(const struct interface *interface);

// These translate to the types of the public API.
tkr_type tkr__describe_type(const struct glsl_type *type);
tkr_uniform_info tkr__describe_uniform(const struct uniform *uniform);

#endif
