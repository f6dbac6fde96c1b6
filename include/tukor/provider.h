/** @file
 * The provider tree. A provider supplies the values of a struct of uniforms. It has one or more
 * struct names, and it stores values for the members of those structs. It also has an ordered list
 * of children, which it may share with other parents. A provider gathers members: it makes storage
 * for the members that programs declare in its structs.
 *
 * If a child is a mesh or has a mesh below it, it is drawn with its parent. Any other child
 * supplies its values to everything that its parent draws. The parent's own values are used first,
 * and then those of its children, from the last child to the first.
 */
#ifndef TUKOR_PROVIDER_H
#define TUKOR_PROVIDER_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/**
 * Makes a provider for a struct that you name, such as "fog", "lights[2]" or even "camera". It
 * gathers from every program. You can pass it to a draw, add it to another provider, or give it
 * children.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if no struct could have that name.
 */
TKR_API tkr_provider tkr_provider_new_(tkr_site site, const char *struct_name);
#define tkr_provider_new(...) tkr_provider_new_(TKR_HERE, __VA_ARGS__)

/**
 * Gives any provider one more struct name. A value that you set on the provider is then supplied to
 * the member of that name in each of its structs.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if no struct could have that name.
 */
TKR_API bool tkr_add_struct_name_(tkr_site site, tkr_id provider, const char *struct_name);
#define tkr_add_struct_name(provider, ...) \
    tkr_add_struct_name_(TKR_HERE, (provider).provider_id, __VA_ARGS__)

/**
 * Adds a child to a provider. Every provider above the child then gathers from the child's
 * programs. Adding a child that is already there changes nothing. If you add an object to a scene,
 * the object and its transform children move to that scene. If there are several programs or
 * materials, the one that was added last is used for drawing.
 *
 * Errors: TKR_CODE_CYCLE; TKR_CODE_BAD_COMPONENT for an object added to an object; TKR_CODE_LIMIT
 * past 128 levels or 16 million paths. After TKR_CODE_TYPE_CONFLICT, the child is still added.
 */
TKR_API bool tkr_add_(tkr_site site, tkr_id parent, tkr_id child);
#define tkr_add(parent, ...) tkr_add_(TKR_HERE, (parent).provider_id, (__VA_ARGS__).provider_id)

/**
 * Removes a child from a provider. Values that only this child needed are kept, in case you add it
 * again. An object that you remove from its scene still exists, but is in no scene.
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
