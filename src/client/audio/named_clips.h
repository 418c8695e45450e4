/** @file
 *  The sounds that mods call by name. Each is decoded when it is first played.
 */
#pragma once

#include "client/game/asset_store.h"
#include "client/platform/speaker.h"

typedef struct NamedClip {
    char name[BLOCK_NAME_SIZE];
    Clip clip; /**< Empty for one that cannot be played. */
} NamedClip;

/** All zero has only the game's own sounds. The owner calls named_clips_clear(). */
typedef struct NamedClips {
    const AssetStore *assets;
    ARRAY(NamedClip) clips;
    size_t samples;
} NamedClips;

/** The clip lasts until the next call. Returns NULL for one that cannot be played, and logs why once. */
const Clip *named_clips_get(NamedClips *clips, const char *name);

/** Forgets all that was decoded. */
void named_clips_clear(NamedClips *clips);
