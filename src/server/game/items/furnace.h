/** @file
 *  Smelting. A furnace is worked out from the time that has passed, so it costs nothing between two events,
 *  and goes on while nobody is near.
 */
#pragma once

#include "common/base/random.h"
#include "common/protocol/survival_messages.h"

/** Its slots are in the order of their places. */
enum { FURNACE_IN, FURNACE_FUEL, FURNACE_OUT };

typedef struct Furnace {
    int64_t updated_ms;
    uint32_t smelted_ms, fuel_left_ms, fuel_ms;
} Furnace;

/** Brings a furnace up to `now_ms`, and lights it if there is work. Returns whether a slot has changed. */
bool furnace_advance(Furnace *furnace, Stack slots[FURNACE_SLOTS], const Catalog *catalog, int64_t now_ms,
                     Random *random);

FurnaceProgress furnace_progress(const Furnace *furnace, const Stack slots[FURNACE_SLOTS],
                                 const Catalog *catalog);

/** Milliseconds until it finishes a piece or its fuel. 0 if it is out. */
uint32_t furnace_next_event_ms(FurnaceProgress progress);
