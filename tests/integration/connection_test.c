#include "common/base/lines.h"
#include "common/net/host.h"
#include "support/test_client.h"

static void require_cut_off(Child *bot, const char *part) {
    REQUIRE_CONTAINS(json_text(next_line(bot), "$.why"), part);
    ck_assert_int_eq(child_wait(bot), 1);
    REQUIRE_CONTAINS(test_read("hewn-bot.log"), part);
}

static void require_refused(const Host *server, const char *name, const char *const *arguments,
                            const char *part) {
    Child bot = start_bot(server, name, arguments);
    require_cut_off(&bot, part);
}

TEST(a_full_server_and_a_taken_name_are_explained) {
    Host server = start_server(ARGS(FLAT, "--set", "max_players=2"));
    Child ada = join(&server, "Ada");
    require_refused(&server, "ADA", ARGS("--identity", "other.key"),
                    "the name Ada belongs to another player");
    Child bo = join(&server, "Bo");
    require_refused(&server, "Cy", ARGS(), "the server is full (2 of 2 players)");
    Child again = join(&server, "Ada");
    require_cut_off(&ada, "joined again");
    stop(&server.child);
    require_cut_off(&bo, "the server is shutting down");
    require_cut_off(&again, "the server is shutting down");
}

TEST(one_address_may_bring_only_so_many_players) {
    Host server = start_server(ARGS(FLAT, "--set", "max_per_address=1"));
    Child ada = join(&server, "Ada");
    require_refused(&server, "Bo", ARGS(), "too many players are on from your address");
    kill_now(&ada);
    ada = join(&server, "Ada");
    leave(&ada);
    stop(&server.child);
}

TEST(a_kick_is_explained_and_a_ban_outlasts_a_restart) {
    Host server = start_server(ARGS(FLAT));
    Child ada = join(&server, "Ada");
    CONSOLE_OK(&server, "kick ada");
    require_cut_off(&ada, "kicked");
    CONSOLE_OK(&server, "ban Ada");
    kill_now(&server.child);
    server = start_server(ARGS());
    require_refused(&server, "Ada", ARGS(), "banned");
    CONSOLE_OK(&server, "unban Ada");
    ada = join(&server, "Ada");
    leave(&ada);
    stop(&server.child);
}

TEST(no_server_and_a_lost_connection_are_explained) {
    Host server = start_server(ARGS(FLAT));
    Child ada = join(&server, "Ada");
    /* A socket of the test's own that never answers. */
    Address address;
    NetHost *silent;
    REQUIRE_OK(address_resolve("127.0.0.1", 0, &address, &error) &&
               (silent = net_listen(address, 1, &error)));
    Host nobody = {0};
    text_copy(nobody.address, sizeof nobody.address, address_format(net_local_address(silent)).text);
    kill_now(&server.child);
    require_refused(&nobody, "Bo", ARGS(), "no server answers at 127.0.0.1:");
    require_cut_off(&ada, "was lost");
    net_destroy(silent);
}

/* Connects, sends one packet, and gives the words of the Goodbye that follows. */
static Message goodbye_after(const Host *server, Channel channel, Span packet) {
    Address address;
    NetPeer *peer;
    NetHost *host;
    REQUIRE_OK(address_resolve(server->address, 0, &address, &error) &&
               (host = net_connect(address, &peer, &error)));
    NetEvent event = {.kind = NET_REACHED};
    while (event.kind != NET_RECEIVED) {
        int descriptor = net_descriptor(host);
        descriptors_wait(&descriptor, 1, 0.005);
        if (!net_poll(host, &event)) continue;
        REQUIRE(event.kind != NET_DISCONNECTED);
        if (event.kind != NET_OFFERED) continue;
        KeyPair key = test_key("Mal");
        REQUIRE_OK(net_proceed(peer, &key, &error));
        net_send_packet(peer, channel, packet);
    }
    Message goodbye;
    REQUIRE_OK(message_decode(event.packet, FROM_SERVER, event.channel, PHASE_GREETING, &goodbye, &error));
    ck_assert_int_eq(goodbye.type, MSG_GOODBYE);
    net_drop(peer);
    net_destroy(host);
    return goodbye;
}

TEST(a_client_that_breaks_the_protocol_is_told_why_and_nobody_else_notices) {
    static const struct {
        Channel channel;
        const char *bytes;
        size_t size;
        const char *answer;
    } CASES[] = {
        {CHANNEL_CONTROL, "\x01\x03short", 7, "a malformed Hello"},
        {CHANNEL_CONTROL, "\x0e\x01\x00", 3, "Hold at the wrong time"},
        {CHANNEL_WORLD, "\x0b\x00\x00\x00", 4, "only the other side"},
        {CHANNEL_CONTROL, "\xff", 1, "unknown type"},
        {CHANNEL_CONTROL, "\x01\x04x\ny\xff\x40\x01kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk", 40,
         "a name must be UTF-8 text"},
    };
    Host server = start_server(ARGS(FLAT));
    Child ada = join(&server, "Ada");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Message goodbye =
            goodbye_after(&server, CASES[i].channel, (Span){(const uint8_t *)CASES[i].bytes, CASES[i].size});
        REQUIRE_CONTAINS(goodbye.text, CASES[i].answer);
    }
    MUST(&ada, "dig 1 -1 0");
    ck_assert_str_eq(json_text(ask(&ada, "heard"), "$.lines"), "[\"* Ada joined\"]");
    leave(&ada);
    stop(&server.child);
}
