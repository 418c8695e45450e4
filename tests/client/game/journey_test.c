/* What a client does with a Travel that fails or that no honest server would send, and with a silence. */
#include "client/game/journey.h"

#include "support/test_client.h"

#include <signal.h>

static Journey journey;
static int switches;

static void update(void) {
    Parting parting;
    journey_wait(&journey, 0.005);
    if (journey_update(&journey, clock_seconds(), &parting)) {
        client_destroy(parting.client);
        switches++;
    }
    REQUIRE(!journey_has_ended(&journey));
}

static void await_play(void) {
    double deadline = clock_seconds() + PATIENCE_SECONDS;
    for (update(); journey.state != JOURNEY_SETTLED || journey.client->state != CLIENT_PLAYING; update())
        REQUIRE(clock_seconds() < deadline);
}

static void set_out(const Host *server) {
    JoinOptions options = test_join_options(server, "Ada");
    options.trust.remembers = true;
    REQUIRE_OK(journey_start(&journey, &options, &error));
    await_play();
}

/* Returns the failure, or "". */
static const char *send_to(const char *address, const char *key_file) {
    KeyPair key;
    REQUIRE_OK(key_pair_load(&key, key_file, &error));
    TravelMessage *order = &journey.client->travel;
    *order = (TravelMessage){.ticket = 1, .name = "elsewhere"};
    text_copy(order->address, sizeof order->address, address);
    memcpy(order->key, key.public_key.bytes, sizeof order->key);
    await_play();
    return journey.trip.failure.text;
}

TEST(only_the_named_key_is_trusted_and_it_is_never_remembered) {
    Host here = start_server(ARGS(FLAT)), there = start_server(ARGS(FLAT, "--world", "there"));
    set_out(&here);
    REQUIRE_CONTAINS(send_to(there.address, "world/server.key"), "another key");
    REQUIRE_CONTAINS(send_to("a:b:c", "there/server.key"), "HOST:PORT");
    ck_assert_str_eq(world_sql("there", "SELECT count(*) FROM accounts"), "0");

    char same_host[32];
    text_format(same_host, sizeof same_host, "0.0.0.0%s", strchr(there.address, ':'));
    ck_assert_str_eq(send_to(same_host, "there/server.key"), "");
    ck_assert_str_eq(journey.client->options.server, there.address);
    REQUIRE(file_exists(known_servers_path(here.address).text));
    REQUIRE(!file_exists(known_servers_path(there.address).text));
    client_destroy(journey_end(&journey));
    stop(&here.child);
    stop(&there.child);
}

TEST(a_server_cannot_pass_a_client_round_for_ever) {
    Host server = start_server(ARGS(FLAT));
    set_out(&server);
    for (int tries = 0; !strstr(send_to("a:b:c", "world/server.key"), "too many moves"); tries++)
        REQUIRE(tries < 100);
    journey.move_rate.used += 1000;
    REQUIRE_CONTAINS(send_to(server.address, "world/server.key"), "too many moves");
    ck_assert_int_eq(switches, 0);
    client_destroy(journey_end(&journey));
    stop(&server.child);
}

TEST(a_player_who_is_let_go_for_a_server_that_then_fails_comes_back_and_is_told_why) {
    Host here = start_server(ARGS(FLAT));
    Host there = start_server(ARGS(FLAT, "--world", "there", "--set", "password=sesame"));
    set_out(&here);
    journey.client->state = CLIENT_ENDED;
    journey.client->farewell = FAREWELL_MOVED;
    send_to(there.address, "there/server.key");
    ck_assert_int_eq(switches, 1);
    ck_assert_str_eq(journey.client->options.server, here.address);
    int told = 0;
    for (size_t i = 0; i < journey.client->chat.count; i++)
        told += strstr(journey.client->chat.items[i].text, "cannot move to elsewhere") != NULL;
    ck_assert_int_eq(told, 1);
    client_destroy(journey_end(&journey));
    stop(&here.child);
    stop(&there.child);
}

TEST(a_server_that_wakes_up_in_time_keeps_the_connection_that_it_had) {
    Host server = start_server(ARGS(FLAT));
    set_out(&server);
    journey.client->has_standbys = true;
    kill(server.child.id, SIGSTOP);
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; journey.state != JOURNEY_RECONNECTING;
         update())
        REQUIRE(clock_seconds() < deadline);
    kill(server.child.id, SIGCONT);
    await_play();
    ck_assert_int_eq(switches, 0);
    client_destroy(journey_end(&journey));
    stop(&server.child);
}

/* It only compares addresses: nothing is sent. */
static bool may_go(const char *chosen, const char *to) {
    Address a, b;
    REQUIRE_OK(address_resolve(chosen, 1, &a, &error) && address_resolve(to, 1, &b, &error));
    return seeker_may_go(a, b);
}

TEST(a_client_is_not_sent_nearer_home_than_the_server_that_its_player_chose) {
    static const char *const PRIVATE[] = {"10.1.2.3", "172.31.0.1", "192.168.0.1", "169.254.0.1",
                                          "100.64.0.1"};
    for (size_t i = 0; i < COUNT_OF(PRIVATE); i++) {
        REQUIRE(!may_go("203.0.113.1", PRIVATE[i]) && !may_go(PRIVATE[i], "127.0.0.1"));
        REQUIRE(may_go("10.0.0.1", PRIVATE[i]) && may_go(PRIVATE[i], "203.0.113.1"));
    }
    REQUIRE(may_go("203.0.113.1", "198.51.100.1") && may_go("127.0.0.1", "127.0.0.2"));
    REQUIRE(!may_go("127.0.0.1", "224.0.0.1") && !may_go("127.0.0.1", "255.255.255.255"));
}
