#include "client/ui/name_tags.h"

#include "support/test.h"

static const Rect SCREEN = {0, 0, 1280, 720};

TEST(a_nearer_name_hides_one_that_it_touches_and_only_that) {
    NameTags tags = {0};
    ARRAY_PUSH(tags, (NameTag){30, {160, 100, 50, 20}, "clear of the nearest"});
    ARRAY_PUSH(tags, (NameTag){20, {130, 110, 50, 20}, "hidden"});
    ARRAY_PUSH(tags, (NameTag){10, {100, 100, 50, 20}, "nearest"});
    ARRAY_PUSH(tags, (NameTag){5, {-60, 100, 50, 20}, "off the screen"});
    name_tags_thin(&tags, SCREEN);
    ck_assert_uint_eq(tags.count, 2);
    ck_assert_str_eq(tags.items[0].name, "nearest");
    ck_assert_str_eq(tags.items[1].name, "clear of the nearest");
    ARRAY_FREE(tags);
}

TEST(only_the_nearest_of_a_crowd_are_named) {
    NameTags tags = {0};
    for (int i = 100; i > 0; i--) ARRAY_PUSH(tags, (NameTag){i, {(float)i * 12, 0, 10, 20}, ""});
    name_tags_thin(&tags, SCREEN);
    ck_assert_uint_eq(tags.count, NAME_TAGS_MAX);
    ck_assert_double_eq(tags.items[NAME_TAGS_MAX - 1].distance, NAME_TAGS_MAX);
    ARRAY_FREE(tags);
}
