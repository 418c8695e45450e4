/** @file
 *  Plays the client's effects: chooses a recording and a voice for each, and keeps it in its place in the
 *  world while the head moves.
 */
#pragma once

#include "client/audio/hearing.h"
#include "client/game/asset_store.h"
#include "client/game/effect.h"

typedef struct EffectVoices EffectVoices;

typedef enum EffectGroup { GROUP_BLOCKS, GROUP_STEPS, GROUP_LIFE, GROUP_COUNT } EffectGroup;

/** Loads the recordings in `folder`, and uses the speaker's voices from `first_voice` on. The caller frees it
 *  with effect_voices_destroy(). */
EffectVoices *effect_voices_create(Speaker *speaker, int first_voice, const char *folder);

void effect_voices_destroy(EffectVoices *voices);

/** Says where the sounds of mods come from. Call it again when they have changed. */
void effect_voices_use_assets(EffectVoices *voices, const AssetStore *assets);

void effect_voices_set_gain(EffectVoices *voices, EffectGroup group, double gain);

/** With every voice busy, it takes the place of the faintest sound, or is dropped if it is fainter still. */
void effect_voices_play(EffectVoices *voices, const Listener *listener, const Effect *effect);

/** Pans and fades all that is playing anew. */
void effect_voices_follow(EffectVoices *voices, const Listener *listener);
