#include "common/protocol/day_time.h"

#include "common/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MINUTES_PER_DAY = 24 * 60 };

/* Few minutes are an exact fraction of a day, and 12:10 must not read back as 12:09. */
#define ROUNDING_MINUTES 0.001

DayTimeText day_time_format(double days) {
    int minute = (int)((days - floor(days)) * MINUTES_PER_DAY + ROUNDING_MINUTES) % MINUTES_PER_DAY;
    DayTimeText out;
    text_format(out.text, sizeof out.text, "%02d:%02d", minute / 60, minute % 60);
    return out;
}

bool day_time_parse(const char *text, double *fraction, Error *error) {
    static const char DIGITS[] = "0123456789";
    size_t colon = strspn(text, DIGITS);
    if (colon >= 1 && colon <= 2 && text[colon] == ':' && strspn(text + colon + 1, DIGITS) == 2 &&
        !text[colon + 3]) {
        long hour = strtol(text, NULL, 10), minute = strtol(text + colon + 1, NULL, 10);
        *fraction = (double)(hour * 60 + minute) / MINUTES_PER_DAY;
        if (hour < 24 && minute < 60) return true;
    }
    return FAIL(error, "\"%s\" is not a time from 00:00 to 23:59", text);
}

bool day_time_is_night(double days) {
    double hours = (days - floor(days)) * 24;
    return hours >= 19 || hours < 5;
}
