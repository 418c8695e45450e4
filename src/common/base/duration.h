/** @file
 *  Lengths of time as people type and read them.
 */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

typedef struct DurationText {
    char text[64];
} DurationText;

/** Reads the likes of `45s`, `30m`, `12h`, `7d`, `2w` and `1h30m`, from a second to a hundred years. */
bool duration_parse(const char *text, int64_t *ms, Error *error);

/** Gives the two largest units, rounded up: `6 days 23 hours`. */
DurationText duration_format(int64_t ms);
