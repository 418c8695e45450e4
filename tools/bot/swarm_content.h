/** @file
 *  The registries of a swarm. Every bot is sent the same one, so it is decoded only once.
 */
#pragma once

#include "common/content/registry.h"
#include "common/protocol/messages.h"

typedef struct KnownContent {
    Buffer parts;
    Registry *registry;
} KnownContent;

/** One for each loading of the server's mods. All zero is empty. The owner calls contents_free(). */
typedef ARRAY(KnownContent) KnownContents;

/** Adds a BlockTypes, a Catalog or a CreatureType to the parts that one bot has gathered. */
void contents_gather(Buffer *parts, const Message *message);

/** Returns the registry that the parts make, or NULL if they make none. It frees them. */
const Registry *contents_resolve(KnownContents *known, Buffer *parts, Error *error);

void contents_free(KnownContents *known);
