#include "common/protocol/day_time.h"
#include "support/test.h"

TEST(every_minute_of_any_day_reads_back_as_it_was_set) {
    static const char *const BAD[] = {"",      "noon",  "12",     "12:5",  "12:60",
                                      "24:00", "-1:00", "1:00pm", "123:00"};
    double fraction;
    for (int minute = 0; minute < 24 * 60; minute++) {
        char text[16];
        text_format(text, sizeof text, "%02d:%02d", minute / 60, minute % 60);
        REQUIRE_OK(day_time_parse(text, &fraction, &error));
        REQUIRE(!strcmp(day_time_format(fraction).text, text) &&
                !strcmp(day_time_format(1e6 + fraction).text, text));
    }
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++)
        REQUIRE_ERROR(day_time_parse(BAD[i], &fraction, &error), "not a time");
}
