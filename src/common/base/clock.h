/** @file
 *  Time: for intervals, for benchmarks and for people.
 */
#pragma once

#include <stdint.h>

typedef struct TimeStamp {
    char text[32];
} TimeStamp;

/** Seconds from an arbitrary start. Never goes back. */
double clock_seconds(void);

/** Processor seconds used by the calling thread. */
double clock_thread_cpu_seconds(void);

/** Processor seconds used by all threads of this process. */
double clock_process_cpu_seconds(void);

int64_t clock_unix_ms(void);

/** Formats a time in UTC, as `2026-01-31T12:00:00Z`. */
TimeStamp clock_stamp(int64_t unix_ms);

void clock_sleep(double seconds);
