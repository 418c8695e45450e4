#include "client/connection/known_servers.h"

#include "client/connection/saved_servers.h"
#include "support/test.h"

#include <sys/stat.h>

/* Nothing here looks a name up, or sends anything. */
#define SERVER "example.invalid"

static const PublicKey OLD = {{1}}, NEW = {{2}};
static Acquaintance met;
static Error why;

static Verdict meet(Trust trust, const char *address, const PublicKey *key) {
    trust.remembers = true;
    Verdict verdict = known_servers_check(&trust, address, false, key, &met, &why);
    if (verdict == VERDICT_TRUSTED) known_servers_keep_password(&trust, address, &met);
    return verdict;
}

TEST(a_server_is_remembered_under_any_spelling_of_its_address_until_a_new_key_is_accepted) {
    REQUIRE(meet((Trust){0}, SERVER, &OLD) == VERDICT_TRUSTED);
    REQUIRE(meet((Trust){0}, SERVER ":29501", &NEW) == VERDICT_TRUSTED);
    for (int i = 0; i < 2; i++) REQUIRE(meet((Trust){0}, "Example.INVALID:29500", &NEW) == VERDICT_CHANGED);
    REQUIRE_CONTAINS(why.text, fingerprint_of(&OLD).text);
    REQUIRE(meet((Trust){.expected = fingerprint_of(&OLD)}, SERVER, &NEW) == VERDICT_REFUSED);
    REQUIRE(meet((Trust){0}, SERVER, &OLD) == VERDICT_TRUSTED);
    REQUIRE(meet((Trust){.expected = fingerprint_of(&NEW)}, SERVER, &NEW) == VERDICT_TRUSTED);
    REQUIRE(meet((Trust){0}, SERVER, &NEW) == VERDICT_TRUSTED &&
            meet((Trust){0}, SERVER, &OLD) == VERDICT_CHANGED);
}

TEST(a_password_is_kept_privately_only_if_asked_and_is_not_given_to_a_new_key) {
    meet((Trust){.password = "sesame"}, SERVER, &OLD);
    PasswordHash given = met.password;
    meet((Trust){0}, SERVER, &OLD);
    REQUIRE(!password_is_none(&given) && password_is_none(&met.password));

    meet((Trust){.password = "sesame", .keeps_password = true}, SERVER, &OLD);
    meet((Trust){0}, SERVER, &OLD);
    REQUIRE(!memcmp(&met.password, &given, sizeof given));
    Path path = known_servers_path(SERVER);
    struct stat status;
    REQUIRE(stat(path.text, &status) == 0 && (status.st_mode & 0777) == 0600);
    REQUIRE(!strstr(test_read(path.text), "sesame"));

    REQUIRE(meet((Trust){.expected = fingerprint_of(&NEW)}, SERVER, &NEW) == VERDICT_TRUSTED);
    REQUIRE(password_is_none(&met.password));
}

TEST(a_damaged_memory_of_a_server_is_no_reason_to_trust_it) {
    Path path = known_servers_path(SERVER);
    test_write(path.text, "1234");
    REQUIRE(meet((Trust){0}, SERVER, &OLD) == VERDICT_REFUSED);
    REQUIRE_CONTAINS(why.text, path.text);
    REQUIRE(meet((Trust){.expected = fingerprint_of(&OLD)}, SERVER, &OLD) == VERDICT_TRUSTED);
    REQUIRE(meet((Trust){0}, SERVER, &OLD) == VERDICT_TRUSTED);
    ck_assert_str_eq(path_name(known_servers_path("../a:7").text), "..%2fa_7");
}

TEST(the_saved_list_holds_a_server_once_with_or_without_the_usual_port) {
    SavedServers servers = {0};
    ConfigProblems problems = {0};
    test_write("servers.ini", "server = " SERVER "\nserver = Example.invalid:29500\nserver = " SERVER ":1\n");
    saved_servers_read("servers.ini", &servers, &problems);
    ck_assert_uint_eq(servers.count, 2);
    REQUIRE_OK(saved_servers_remove("servers.ini", SERVER ":29500", &error) &&
               saved_servers_add("servers.ini", SERVER ":29500", &error) &&
               saved_servers_add("servers.ini", SERVER, &error));
    ck_assert_str_eq(test_read("servers.ini"), "server = " SERVER ":1\nserver = " SERVER ":29500\n");
    ARRAY_FREE(servers);
}

TEST(a_key_that_another_server_names_changes_nothing_and_gets_only_its_own_password) {
    meet((Trust){.password = "sesame", .keeps_password = true}, SERVER, &OLD);
    REQUIRE(meet((Trust){.expected = fingerprint_of(&NEW), .is_hearsay = true}, SERVER, &NEW) ==
            VERDICT_TRUSTED);
    REQUIRE(password_is_none(&met.password));
    REQUIRE(meet((Trust){0}, SERVER, &NEW) == VERDICT_CHANGED);
    REQUIRE(meet((Trust){.expected = fingerprint_of(&OLD), .is_hearsay = true}, SERVER, &OLD) ==
            VERDICT_TRUSTED);
    REQUIRE(!password_is_none(&met.password));
}
