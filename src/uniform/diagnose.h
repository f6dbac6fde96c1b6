// The wording of every message about uniforms.
#ifndef TUKOR_UNIFORM_DIAGNOSE_H
#define TUKOR_UNIFORM_DIAGNOSE_H

#include "uniform/input.h"

// Once for each site and member: a typo, an index past the end, or the wrong provider.
void tkr__report_unknown(tkr_site site, const struct layout *layout, const struct path *path);

void tkr__report_wrong_type(tkr_site site, struct element element, const struct input *input);
void tkr__note_optimized_out(const struct slot *slot);
void tkr__note_new_type(const struct slot *slot);

// Once for each member and pair of programs.
void tkr__report_conflict(const struct slot *slot, const struct uniform *other,
                          const struct interface *other_program);

// No provider of a draw answers to the uniform's own struct, or to one that it is derived from.
void tkr__report_no_provider(const struct uniform *uniform, const struct interface *program);
void tkr__report_no_struct(const char *name, const struct uniform *uniform,
                           const struct interface *program);

// `meant` is one of the members that `class` computes, or NULL.
void tkr__report_unset(const struct uniform *uniform, const char *meant,
                       const struct provider_class *class);
void tkr__report_not_derived(const struct uniform *uniform);

void tkr__report_computed_type(const struct uniform *uniform,
                               const struct computed_member *computed);

#endif
