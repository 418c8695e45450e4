/** @file
 *  Light values, and a chunk's worth of them.
 */
#pragma once

#include "client/light/light_edge.h"

#include <stdatomic.h>

/** Four levels from 0 to 15. From the lowest four bits up: sky, red, green, blue. */
typedef uint16_t Light;

typedef enum LightChannel { LIGHT_SKY, LIGHT_RED, LIGHT_GREEN, LIGHT_BLUE, LIGHT_CHANNELS } LightChannel;

static inline int light_level(Light light, int channel) { return light >> 4 * channel & LIGHT_MAX; }

/** One channel of a chunk. */
typedef struct LightLevels {
    uint8_t packed[CHUNK_CELLS / 2]; /**< Four bits a cell, like a Chunk's indices. */
    LightEdge edges[FACE_COUNT];
    uint32_t reach; /**< A bit for each chunk_around_index() that holds or touches a lit cell. */
} LightLevels;

/** All 0 and all LIGHT_MAX. Most channels are one of these, and share it. */
extern const LightLevels LIGHT_DARK, LIGHT_FULL;

/** One channel as rows across y, once for each bit of the level. */
typedef struct LightBits {
    Plane layers[LEVEL_BITS][CHUNK_EDGE];
} LightBits;

/** Returns LIGHT_DARK or LIGHT_FULL if it can, and otherwise fills and returns `room`. */
const LightLevels *light_levels_from_bits(LightLevels *room, const LightBits *bits);

/** A bit for each chunk_around_index() that holds or touches a cell in which two channels differ. */
uint32_t light_levels_compare(const LightLevels *a, const LightLevels *b);

static inline unsigned light_levels_at(const LightLevels *levels, unsigned at) {
    return chunk_read_index(levels->packed, LEVEL_BITS, at);
}

/** It never changes, so any thread may read one that it holds. */
typedef struct LightGrid {
    atomic_int references;
    bool has_lamps; /**< False if red, green and blue are all LIGHT_DARK. */
    const LightLevels *channels[LIGHT_CHANNELS];
    LightLevels own[];
} LightGrid;

/** Returns a grid of one value. The caller holds the one reference, here and below. */
LightGrid *light_grid_create(Light light);

/** Returns a grid of CHUNK_CELLS values in cell_index() order. */
LightGrid *light_grid_pack(const Light *cells);

/** Returns a grid with copies of these channels. */
LightGrid *light_grid_of(const LightLevels *const channels[LIGHT_CHANNELS]);

LightGrid *light_grid_retain(LightGrid *grid);

void light_grid_release(LightGrid *grid);

static inline Light light_grid_at(const LightGrid *grid, int at) {
    unsigned light = light_levels_at(grid->channels[LIGHT_SKY], (unsigned)at);
    for (int channel = LIGHT_RED; grid->has_lamps && channel < LIGHT_CHANNELS; channel++)
        light |= light_levels_at(grid->channels[channel], (unsigned)at) << 4 * channel;
    return (Light)light;
}
