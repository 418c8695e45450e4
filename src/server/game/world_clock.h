/** @file
 *  Day and night. The clock runs only while someone is playing, and is stored with the world.
 */
#pragma once

#include "server/storage/writer.h"

typedef struct WorldClock {
    ClockMessage reading;
    bool running;
    uint32_t revision; /**< Rises whenever clients should be told the reading. */
    double unsaved_seconds;
} WorldClock;

/** Lets time pass as things stood, then takes note of who is on now. */
void world_clock_advance(WorldClock *clock, Writer *writer, double seconds, bool anyone_on, bool paused);

/** Sets the time within the present day, and adds it to the writer's batch. */
void world_clock_set(WorldClock *clock, Writer *writer, double fraction);

/** Adds the time to the writer's batch, if any has passed since it was last added. */
void world_clock_save(WorldClock *clock, Writer *writer);
