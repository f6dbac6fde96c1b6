// Which colliders overlap, and where.
#ifndef TUKOR_SPATIAL_COLLISION_CONTACTS_H
#define TUKOR_SPATIAL_COLLISION_CONTACTS_H

#include "spatial/collision/collider.h"

typedef void (*contact_visitor)(const tkr_contact *contact, void *context);

// Visits a contact for each collider that overlaps this one. Only a trigger meets other triggers.
void tkr__visit_contacts(const struct collider *collider, contact_visitor visit, void *context);

#endif
