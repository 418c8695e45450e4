/** @file
 *  Which biome a climate belongs to, and how biomes fade into each other.
 */
#pragma once

#include "server/worldgen/recipe.h"

typedef struct Climate {
    float heat, humidity;
    /** The height that biomes go by. It leaves out river beds and a biome's own relief, so that a pool in
     *  a swamp is not the ocean. */
    float level;
} Climate;

bool climate_is_in(Climate climate, const Zone *zone);

/** Returns an index into the recipe's biomes. */
int climate_biome(const Recipe *recipe, Climate climate);

/** How strongly each relief shapes the land, from 0 at a biome's border to 1 well inside it. */
void climate_reliefs(const Recipe *recipe, Climate climate, float shares[RELIEF_COUNT]);

/** Moves a climate by up to `amount` in the direction that `hash` picks, which mixes biomes at a border. */
Climate climate_jittered(Climate climate, uint64_t hash, float amount);
