#include "common/net/keys.h"

#include "support/test.h"

#include <sys/stat.h>

static unsigned mode_of(const char *path) {
    struct stat status;
    REQUIRE(stat(path, &status) == 0);
    return status.st_mode & 0777;
}

TEST(a_key_is_made_once_and_only_its_owner_can_read_it_even_after_a_careless_copy) {
    KeyPair first, again, other;
    REQUIRE_OK(key_pair_load(&first, "keys/a", &error) && key_pair_load(&other, "keys/b", &error));
    ck_assert_uint_eq(mode_of("keys/a"), 0600);
    REQUIRE(!public_key_equal(&first.public_key, &other.public_key));

    char copy[80];
    text_format(copy, sizeof copy, "\xef\xbb\xbf%.64s\r\n", test_read("keys/a"));
    test_write("copy", copy);
    REQUIRE(chmod("copy", 0644) == 0);
    REQUIRE_OK(key_pair_load(&again, "copy", &error));
    REQUIRE(!memcmp(&first, &again, sizeof first));
    ck_assert_uint_eq(mode_of("copy"), 0600);
}

TEST(a_file_that_is_not_a_key_is_left_alone) {
    static const char *const TEXTS[] = {"my notes", "", "0123456789abcdef"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        KeyPair key;
        test_write("notes", TEXTS[i]);
        REQUIRE(chmod("notes", 0644) == 0);
        REQUIRE_ERROR(key_pair_load(&key, "notes", &error), "notes is not a key file");
        ck_assert_str_eq(test_read("notes"), TEXTS[i]);
        ck_assert_uint_eq(mode_of("notes"), 0644);
    }
}

TEST(a_fingerprint_is_read_however_it_was_passed_on) {
    /* The SHA-256 of 32 zero bytes starts like this. */
    static const char RIGHT[] = "6668-7aad-f862-bd77-6c8f-c18b-8e9f-8e20";
    ck_assert_str_eq(fingerprint_of(&(PublicKey){{0}}).text, RIGHT);
    Fingerprint read;
    REQUIRE_OK(fingerprint_parse(" 66:68 7AADf862bd776c8fc18b8e9f-8e20", &read, &error));
    ck_assert_str_eq(read.text, RIGHT);
    static const char *const WRONG[] = {"", "6668", "66687aadf862bd776c8fc18b8e9f8e200",
                                        "66687aadf862bd776c8fc18b8e9f8e2g"};
    for (size_t i = 0; i < COUNT_OF(WRONG); i++)
        REQUIRE_ERROR(fingerprint_parse(WRONG[i], &read, &error), "eight groups");
}
