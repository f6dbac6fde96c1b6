/** @file
 * The provider tree. A provider answers to struct names, holds values for the members of those
 * structs, and has ordered children, which may be shared.
 *
 * A child with a mesh below it is drawn with its parent. Any other child supplies its values to
 * all that its parent draws: after the parent's own, and later children before earlier ones.
 */
#ifndef TUKOR_PROVIDER_H
#define TUKOR_PROVIDER_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/**
 * Makes a provider for a struct of your own choice: "fog", "lights[2]", even "camera". It gathers
 * from every program. Pass it to a draw, add it to another provider, or give it children.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if no struct could have that name.
 */
TKR_API tkr_provider tkr_provider_new_(tkr_site site, const char *struct_name);
#define tkr_provider_new(...) tkr_provider_new_(TKR_HERE, __VA_ARGS__)

/**
 * Makes any provider answer to one more struct name. A value serves its member in all of them.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if no struct could have that name.
 */
TKR_API bool tkr_add_struct_name_(tkr_site site, tkr_id provider, const char *struct_name);
#define tkr_add_struct_name(provider, ...) \
    tkr_add_struct_name_(TKR_HERE, (provider).provider_id, __VA_ARGS__)

/**
 * Adds a component, and gathers its uniforms into every provider above it. Adding one that is
 * there already changes nothing. Adding an object to a scene moves it there, with its transform
 * children. Of several programs or materials, the one added last is drawn with.
 *
 * Errors: TKR_CODE_CYCLE; TKR_CODE_BAD_COMPONENT for an object added to an object;
 * TKR_CODE_LIMIT past 128 levels. TKR_CODE_TYPE_CONFLICT does not stop the child being added.
 */
TKR_API bool tkr_add_(tkr_site site, tkr_id parent, tkr_id child);
#define tkr_add(parent, ...) tkr_add_(TKR_HERE, (parent).provider_id, (__VA_ARGS__).provider_id)

/**
 * Takes a component away. Values that only it needed are kept, in case it comes back. An object
 * taken from its scene lives on in none.
 *
 * Errors: TKR_CODE_BAD_COMPONENT if it is not a child of `parent`.
 */
TKR_API bool tkr_remove_(tkr_site site, tkr_id parent, tkr_id child);
#define tkr_remove(parent, ...) \
    tkr_remove_(TKR_HERE, (parent).provider_id, (__VA_ARGS__).provider_id)

/**
 * Puts `new_child` in the place of `old_child`. On failure nothing changes.
 *
 * Errors: as tkr_add and tkr_remove.
 */
TKR_API bool tkr_replace_(tkr_site site, tkr_id parent, tkr_id old_child, tkr_id new_child);
#define tkr_replace(parent, old_child, ...) \
    tkr_replace_(TKR_HERE, (parent).provider_id, (old_child).provider_id, (__VA_ARGS__).provider_id)

TKR_END_DECLS

#endif
