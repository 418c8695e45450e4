/** @file
 *  Ranges of numbers whose ends a mod may leave open.
 */
#pragma once

#include "common/base/error.h"

/** An open end. Up to here a double holds every whole number, and prints it in full. */
#define RANGE_END 999999999999999.0

typedef struct Range {
    double low, high;
    bool is_whole;
} Range;

typedef struct RangeWords {
    char text[80];
} RangeWords;

/** "between 1 and 9", or "1 or more" for a value below a range that has no upper end. */
RangeWords range_describe(Range range, double value);

/** Reads a number that a host or a player has typed. */
bool range_parse(Range range, const char *text, double *value, Error *error);
