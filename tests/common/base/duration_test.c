#include "common/base/duration.h"
#include "common/base/memory.h"
#include "support/test.h"

TEST(a_time_reads_back_in_words) {
    static const char *const CASES[][2] = {{"1s", "1 second"},    {"90s", "1 minute 30 seconds"},
                                           {"30M", "30 minutes"}, {"1h30m", "1 hour 30 minutes"},
                                           {"2w", "14 days"},     {"6d23h1s", "7 days"},
                                           {"23h59m1s", "1 day"}, {"36500d", "36500 days"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        int64_t ms;
        REQUIRE_OK(duration_parse(CASES[i][0], &ms, &error));
        DurationText words = duration_format(ms);
        ck_assert_str_eq(words.text, CASES[i][1]);
    }
}

TEST(what_is_no_time_is_refused) {
    static const char *const CASES[] = {"30", "m", "-5m", "1.5h", "3x", "30min", "1h30"};
    int64_t ms;
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        REQUIRE_ERROR(duration_parse(CASES[i], &ms, &error), "like 30m");
    REQUIRE_ERROR(duration_parse("0d", &ms, &error), "between a second");
    REQUIRE_ERROR(duration_parse("99999999999999999999999w", &ms, &error), "a hundred years");
}
