/** @file
 *  The time in a world is a count of days: the whole ones since it began, plus the fraction since midnight.
 */
#pragma once

#include "common/base/error.h"

/** A new world starts at 09:00. */
#define DAYS_AT_START (9.0 / 24)
#define DAYS_MAX 1e9

typedef struct DayTimeText {
    char text[8];
} DayTimeText;

/** Formats the time of day as `HH:MM`. */
DayTimeText day_time_format(double days);

/** Reads `HH:MM` as a fraction of a day. */
bool day_time_parse(const char *text, double *fraction, Error *error);

/** Days a second. A day of 0 minutes never ends. */
static inline double day_time_rate(unsigned day_minutes) {
    return day_minutes ? 1 / (60.0 * day_minutes) : 0;
}

/** True from 19:00 to 05:00. */
bool day_time_is_night(double days);
