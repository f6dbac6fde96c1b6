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

void tkr__report_no_provider(const struct uniform *uniform, const struct interface *program);
void tkr__report_computed_type(const struct uniform *uniform,
                               const struct computed_member *computed);

#endif
