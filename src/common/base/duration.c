#include "common/base/duration.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <inttypes.h>
#include <string.h>

#define LONGEST_SECONDS (INT64_C(100) * 365 * 86400)

static const struct {
    const char *name;
    int64_t seconds;
} UNITS[] = {{"second", 1}, {"minute", 60}, {"hour", 3600}, {"day", 86400}, {"week", 604800}};

enum { LARGEST_SHOWN = 3 };

static int64_t seconds_of(char letter) {
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if ((letter | ' ') == *UNITS[i].name) return UNITS[i].seconds;
    return 0;
}

bool duration_parse(const char *text, int64_t *ms, Error *error) {
    int64_t total = 0;
    for (const char *at = text; *at && total <= LONGEST_SECONDS; at++) {
        size_t digits = strspn(at, "0123456789");
        int64_t unit = seconds_of(at[digits]), count = 0;
        if (!digits || !unit) return FAIL(error, "\"%s\" is not a time; write it like 30m, 12h or 7d", text);
        for (; digits; digits--, at++) count = MIN(count * 10 + (*at - '0'), LONGEST_SECONDS + 1);
        total += count * unit;
    }
    if (!total || total > LONGEST_SECONDS)
        return FAIL(error, "%s is not between a second and a hundred years", text);
    *ms = total * 1000;
    return true;
}

static size_t largest_unit(int64_t seconds) {
    size_t unit = LARGEST_SHOWN;
    while (unit && seconds < UNITS[unit].seconds) unit--;
    return unit;
}

DurationText duration_format(int64_t ms) {
    int64_t seconds = (MAX(ms, 1) - 1) / 1000 + 1;
    int64_t step = UNITS[MAX(largest_unit(seconds), 1) - 1].seconds;
    seconds = (seconds + step - 1) / step * step;
    DurationText out = {""};
    while (seconds) {
        size_t unit = largest_unit(seconds), used = strlen(out.text);
        int64_t count = seconds / UNITS[unit].seconds;
        text_format(out.text + used, sizeof out.text - used, "%s%" PRId64 " %s%s", used ? " " : "", count,
                    UNITS[unit].name, count == 1 ? "" : "s");
        seconds %= UNITS[unit].seconds;
    }
    return out;
}
