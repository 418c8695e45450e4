/** @file
 *  Light values, and a chunk's worth of them.
 */
#pragma once

#include "common/world/chunk.h"

#include <stdatomic.h>

/** Four levels from 0 to 15. From the lowest four bits up: sky, red, green, blue. */
typedef uint16_t Light;

typedef enum LightChannel { LIGHT_SKY, LIGHT_RED, LIGHT_GREEN, LIGHT_BLUE, LIGHT_CHANNELS } LightChannel;

static inline int light_level(Light light, int channel) { return light >> 4 * channel & LIGHT_MAX; }

/** A Light with a byte for each channel, so that one instruction works on all four. Sky is the lowest. */
typedef uint32_t LightLanes;

static inline LightLanes light_spread(Light light) { return (light | (LightLanes)light << 12) & 0x0f0f0f0f; }

static inline Light light_pack(LightLanes lanes) { return (Light)(lanes | lanes >> 12); }

/** Whoever holds the only reference may change it. Any thread may read one that it holds. */
typedef struct LightGrid {
    atomic_int references;
    unsigned index_mask; /**< 0 if all cells have the same light, and `cells` holds just that one. */
    Light cells[];       /**< In cell_index() order. */
} LightGrid;

/** Returns a grid of one value. The caller holds the one reference. */
LightGrid *light_grid_create(Light light);

/** Returns a copy with a value for every cell. */
LightGrid *light_grid_expand(const LightGrid *grid);

LightGrid *light_grid_retain(LightGrid *grid);

void light_grid_release(LightGrid *grid);

static inline Light light_grid_at(const LightGrid *grid, int at) {
    return grid->cells[(unsigned)at & grid->index_mask];
}
