#include "server/mods/ranges.h"

#include "common/base/parse.h"
#include "common/base/text.h"

#include <math.h>

RangeWords range_describe(Range range, double value) {
    RangeWords words;
    if (value < range.low && range.high >= RANGE_END)
        text_format(words.text, sizeof words.text, "%.15g or more", range.low);
    else if (value > range.high && range.low <= -RANGE_END)
        text_format(words.text, sizeof words.text, "%.15g or less", range.high);
    else text_format(words.text, sizeof words.text, "between %.15g and %.15g", range.low, range.high);
    return words;
}

bool range_parse(Range range, const char *text, double *value, Error *error) {
    if (!parse_number(text, -INFINITY, INFINITY, value, error))
        return FAIL(error, "\"%s\" is not a %snumber", text, range.is_whole ? "whole " : "");
    if (range.is_whole && *value != floor(*value)) return FAIL(error, "\"%s\" is not a whole number", text);
    return (*value >= range.low && *value <= range.high) ||
           FAIL(error, "%s is not %s", text, range_describe(range, *value).text);
}
