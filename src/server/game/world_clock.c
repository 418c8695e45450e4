#include "server/game/world_clock.h"

/* A kill sets the clock back by no more than this, and clients drift for no longer. */
enum { SAVE_SECONDS = 10 };

static void store(WorldClock *clock, Writer *writer) {
    Batch *batch = writer_batch(writer);
    batch->has_days = true;
    batch->days = clock->reading.days;
    clock->unsaved_seconds = 0;
    clock->revision++;
}

void world_clock_save(WorldClock *clock, Writer *writer) {
    if (clock->unsaved_seconds > 0 && !writer_status(writer)->failing) store(clock, writer);
}

void world_clock_advance(WorldClock *clock, Writer *writer, double seconds, bool anyone_on, bool paused) {
    ClockMessage *reading = &clock->reading;
    if (clock->running) {
        reading->days = MIN(reading->days + seconds * day_time_rate(reading->day_minutes), DAYS_MAX);
        clock->unsaved_seconds += seconds;
    }
    clock->running = anyone_on && !paused && reading->day_minutes;
    clock->revision += paused != reading->paused;
    reading->paused = paused;
    if (!clock->running || clock->unsaved_seconds >= SAVE_SECONDS) world_clock_save(clock, writer);
}

void world_clock_set(WorldClock *clock, Writer *writer, double fraction) {
    clock->reading.days = MIN(floor(clock->reading.days), DAYS_MAX - 1) + fraction;
    clock->reading.leaps++;
    store(clock, writer);
}
