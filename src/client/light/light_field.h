/** @file
 *  The light of a set of chunks, kept up as they come, go and change. After every call it equals the light
 *  worked out from scratch, whatever the order of the calls. One thread owns a field.
 */
#pragma once

#include "client/game/held_chunk.h"
#include "client/light/light_grid.h"

typedef struct LightField LightField;

/** What a field holds of one chunk. Both are NULL if it is not held, and last until the field next changes.
 */
typedef struct FieldChunk {
    const HeldChunk *held;
    LightGrid *light;
} FieldChunk;

/** A chunk whose cells or light have changed, or that has gone. */
typedef struct FieldChange {
    ChunkPos pos;
    uint32_t around; /**< A bit for each chunk_around_index() that may look different now. */
} FieldChange;

typedef ARRAY(FieldChange) FieldChanges;

/** `registry` must be complete. The caller frees the field with light_field_destroy(). */
LightField *light_field_create(const Registry *registry);

void light_field_destroy(LightField *field);

/** Adds a chunk, or replaces it by one that differs within `box`. NULL removes it. Takes a reference. */
void light_field_put(LightField *field, ChunkPos pos, HeldChunk *held, LocalBox box);

/** Copies a column's sky heights. NULL forgets them, which makes them 0. */
void light_field_put_sky(LightField *field, ChunkPos column, const SkyHeights *sky);

FieldChunk light_field_chunk(const LightField *field, ChunkPos pos);

/** What has changed since the reader last emptied this list. A chunk may be in it more than once. */
FieldChanges *light_field_changes(LightField *field);
