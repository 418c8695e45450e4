/** @file
 *  A creature type on the wire.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/content/registry.h"

void creature_list_encode(const CreatureType *type, Buffer *out);

/** Adds the type to the registry. */
bool creature_list_decode(Span bytes, Registry *registry, Error *error);
