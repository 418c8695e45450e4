#include "client/connection/identity.h"
#include "support/test.h"

#include <sys/stat.h>

TEST(a_key_is_made_once_and_only_its_owner_can_read_it) {
    PlayerKey first, again, other;
    REQUIRE_OK(identity_load("keys/a", &first, &error) && identity_load("keys/a", &again, &error) &&
               identity_load("keys/b", &other, &error));
    REQUIRE(!memcmp(&first, &again, sizeof first) && memcmp(&first, &other, sizeof first) != 0);
    struct stat status;
    REQUIRE(stat("keys/a", &status) == 0 && (status.st_mode & 0777) == 0600);
}

TEST(a_file_that_is_not_a_key_is_left_alone) {
    PlayerKey key;
    test_write("notes", "my notes");
    REQUIRE_ERROR(identity_load("notes", &key, &error), "notes is not a key file");
    ck_assert_str_eq(test_read("notes"), "my notes");
}

TEST(a_name_cannot_lead_its_key_out_of_the_folder) {
    Path path = identity_default_path("../Ada");
    ck_assert_str_eq(path_name(path.text), "%2e%2e%2fada.key");
}
