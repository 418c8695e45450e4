#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/base/text_map.h"
#include "support/test.h"

TEST(a_text_map_agrees_with_an_array) {
    enum { NAMES = 500 };
    static char values[2];
    void *plain[NAMES] = {0};
    size_t count = 0;
    TextMap map = {0};
    Random random = {1};
    for (int step = 0; step < 20000; step++) {
        int at = random_between(&random, 0, NAMES - 1), choice = random_between(&random, 0, 2);
        char name[16];
        text_format(name, sizeof name, "%d", at);
        REQUIRE(text_map_get(&map, name) == plain[at]);
        count -= plain[at] != NULL;
        plain[at] = choice < 2 ? &values[choice] : NULL;
        count += plain[at] != NULL;
        if (plain[at]) text_map_put(&map, name, plain[at]);
        else text_map_remove(&map, name);
        REQUIRE(map.count == count);
    }
    void **all = text_map_values(&map);
    int surplus = 0;
    for (size_t i = 0; i < count; i++) surplus += all[i] == values;
    for (size_t i = 0; i < NAMES; i++) surplus -= plain[i] == values;
    ck_assert_int_eq(surplus, 0);
    free(all);
    text_map_free(&map);
}
