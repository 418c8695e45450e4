/** @file
 *  Keeps the light of a client's world on a thread of its own, and lets the owner of the world read it.
 *  Edits go before chunks that are still arriving.
 */
#pragma once

#include "client/game/client_world.h"
#include "client/light/light_field.h"

typedef struct Lighting Lighting;

/** Work that follows the light on its thread, so that no frame passes between the two. */
typedef struct LightFollower {
    void *context;
    /** Does a few milliseconds of work, and returns true if there is more. */
    bool (*follow)(void *context, const LightField *field, const FieldChanges *changes);
} LightFollower;

/** It keeps to the registry that the world has now. The world must outlive the lighting and have no other.
 *  `follower` may be all zero. The caller ends with lighting_destroy(). */
Lighting *lighting_create(ClientWorld *world, LightFollower follower);

/** Has the chunks that the world already holds lit nearest first. Call it right after lighting_create(). */
void lighting_begin_near(Lighting *lighting, Vec3 viewer);

void lighting_destroy(Lighting *lighting);

/** Hands over what has changed in the world, and takes the light that is ready. Never waits. */
void lighting_update(Lighting *lighting);

/** Has the follower called again, though nothing has changed. */
void lighting_wake(Lighting *lighting);

/** Like lighting_update(), but waits up to `seconds` for light and follower to have nothing left to do. */
void lighting_finish(Lighting *lighting, double seconds);

/** True if light and follower have nothing left to do. */
bool lighting_is_idle(Lighting *lighting);

/** For the follower: true if a chunk that the field lacks, `distance` from the player, may still come. */
bool lighting_expects(const Lighting *lighting, ChunkPos pos, double distance);

/** The light of a block as of the last update. Where there is none yet, that of the open sky. */
Light lighting_at(const Lighting *lighting, BlockPos block);
