#include "common/base/file_cache.h"

#include "support/test.h"

#include <utime.h>

TEST(a_full_cache_drops_what_was_used_longest_ago) {
    static const char *const NAMES[] = {"a", "b", "c", "d"};
    REQUIRE_OK(folder_create("cache", &error));
    for (int i = 0; i < 4; i++) {
        REQUIRE_OK(file_cache_write("cache", NAMES[i], (Span){(const uint8_t *)"123", 3}, &error));
        REQUIRE(utime(path_join("cache", NAMES[i]).text, &(struct utimbuf){1000 + i, 1000 + i}) == 0);
    }
    Buffer file = {0};
    REQUIRE(!file_cache_read("cache", "b", 4, &file) && file_cache_read("cache", "a", 3, &file));
    ck_assert_str_eq(buffer_text(&file), "123");
    file_cache_trim("cache", 2 * file_cache_cost(3));
    REQUIRE(file_exists("cache/a") && !file_exists("cache/b") && !file_exists("cache/c") &&
            file_exists("cache/d"));
    buffer_free(&file);
}
