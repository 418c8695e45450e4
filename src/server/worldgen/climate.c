#include "server/worldgen/climate.h"

#include "server/worldgen/noise.h"

#include <math.h>

/* A relief reaches its full strength this far inside its zone. */
#define FADE_CLIMATE 5.0
#define FADE_BLOCKS 7.0

bool climate_is_in(Climate climate, const Zone *zone) {
    return limits_hold(zone->y, climate.level) && limits_hold(zone->heat, climate.heat) &&
           limits_hold(zone->humidity, climate.humidity);
}

int climate_biome(const Recipe *recipe, Climate climate) {
    size_t biome = recipe->biomes.count - 1;
    while (biome && !climate_is_in(climate, &recipe->biomes.items[biome].zone)) biome--;
    return (int)biome;
}

static float fade_within(Limits limits, double value, double width) {
    return noise_ramp(0, 1, (float)(MIN(value - limits.min, limits.max - value) / width));
}

void climate_reliefs(const Recipe *recipe, Climate climate, float shares[RELIEF_COUNT]) {
    for (int relief = 0; relief < RELIEF_COUNT; relief++) shares[relief] = 0;
    /* Plain hills that lie under every other relief change nothing, and most places have no other. */
    size_t first = 0;
    while (first < recipe->biomes.count && (recipe->biomes.items[first].relief == RELIEF_HILLS ||
                                            !climate_is_in(climate, &recipe->biomes.items[first].zone)))
        first++;
    float left = 1;
    for (size_t i = recipe->biomes.count; i-- > first && left > 0;) {
        const Biome *biome = &recipe->biomes.items[i];
        if (!climate_is_in(climate, &biome->zone)) continue;
        float share = left * fade_within(biome->zone.heat, climate.heat, FADE_CLIMATE) *
                      fade_within(biome->zone.humidity, climate.humidity, FADE_CLIMATE) *
                      fade_within(biome->zone.y, climate.level, FADE_BLOCKS);
        shares[biome->relief] += share;
        left -= share;
    }
    shares[RELIEF_HILLS] += left;
}

static float swing(uint64_t hash, int byte) { return (float)(hash >> (8 * byte) & 255) * (1 / 127.5F) - 1; }

Climate climate_jittered(Climate climate, uint64_t hash, float amount) {
    /* A snow line is ragged, and a beach is not. */
    float rough = fabsf(climate.level) * 0.04F;
    return (Climate){climate.heat + swing(hash, 0) * amount, climate.humidity + swing(hash, 1) * amount,
                     climate.level + swing(hash, 2) * amount * rough};
}
