#include "client/connection/saved_servers.h"
#include "client/connection/world_list.h"
#include "server/admin/settings.h"
#include "support/programs.h"

static WorldEntry named(const char *name) {
    WorldEntry world = {.creative = true, .flat = true};
    text_copy(world.name, sizeof world.name, name);
    return world;
}

TEST(a_world_may_have_any_name_and_stays_inside_its_root) {
    static const char *const NAMES[] = {"Мой мир (1)",    "..",    "../a/b", ".hidden", "100%41",
                                        "%s ; \"x\" # y", "--help"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        WorldEntry world = named(NAMES[i]), twin = world;
        WorldList list = {0};
        Settings settings = settings_default();
        REQUIRE_OK(world_list_create("worlds", &world, &error) && world_list_read(&list, "worlds", &error));
        REQUIRE(list.count == 1 && list.items[0].creative && list.items[0].flat);
        ck_assert_str_eq(list.items[0].name, NAMES[i]);
        REQUIRE_OK(settings_read(&settings, path_join(world.folder.text, "server.ini").text, &error));
        ck_assert_str_eq(settings.name, NAMES[i]);
        REQUIRE_ERROR(world_list_create("worlds", &twin, &error), "already a world called");
        REQUIRE_OK(world_list_delete(&list.items[0], &error));
        ARRAY_FREE(list);
    }
    WorldEntry blank = named(" \t");
    REQUIRE_ERROR(world_list_create("worlds", &blank, &error), "give the world a name");
}

TEST(a_world_that_is_open_is_not_deleted) {
    WorldEntry world = named("Мой мир (1)");
    REQUIRE_OK(world_list_create("worlds", &world, &error));
    Host server = start_server(ARGS("--world", world.folder.text));
    REQUIRE_ERROR(world_list_delete(&world, &error), "open in a game or a server");
    CONSOLE_OK(&server, "setblock 0 0 0 base:stone");
    stop(&server.child);
    REQUIRE_OK(world_list_delete(&world, &error));
    REQUIRE(!file_exists(world.folder.text));
}

TEST(a_seed_is_its_number_or_the_hash_of_its_text) {
    REQUIRE(world_seed_from_text("-12") == -12 && world_seed_from_text("0") == 0);
    ck_assert_int_eq(world_seed_from_text("hello"), 217416797);
    REQUIRE(world_seed_from_text("99999999999999999999") != world_seed_from_text("99999999999999999998"));
}

TEST(saved_servers_are_listed_once_and_their_file_keeps_its_other_lines) {
    SavedServers servers = {0};
    ConfigProblems problems = {0};
    test_write(
        "servers.ini",
        "\xef\xbb\xbf# friends\r\nSERVER = \"a.example:7\"\r\nserver = b:port\r\nserver=A.EXAMPLE:7\r\n");
    REQUIRE_OK(saved_servers_add("servers.ini", "c", &error) &&
               saved_servers_add("servers.ini", "C", &error));
    REQUIRE_ERROR(saved_servers_add("servers.ini", "http://c/", &error), "not HOST or HOST:PORT");
    saved_servers_read("servers.ini", &servers, &problems);
    REQUIRE(servers.count == 2 && problems.count == 1);
    REQUIRE_CONTAINS(problems.items[0].text, "servers.ini:3: the port");
    REQUIRE_OK(saved_servers_remove("servers.ini", servers.items[0].address, &error));
    ck_assert_str_eq(test_read("servers.ini"), "# friends\nserver = b:port\nserver = c\n");
    ARRAY_FREE(servers);
    ARRAY_FREE(problems);
}
