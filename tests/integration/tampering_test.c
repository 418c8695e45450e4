/* What someone on the path between a client and a server can learn, and can change. */
#include "support/test_client.h"

#define QUIET FLAT, CREATIVE, "--set", "mobs=off"

static bool holds(const Buffer *recording, const void *bytes, size_t size) {
    return memmem(recording->data, recording->size, bytes, size) != NULL;
}

TEST(a_recording_of_a_whole_connection_holds_no_name_chat_key_or_password) {
    static const char *const WORDS[] = {"Adelaide",    "Bonifacio",     "behind the waterfall",
                                        "open sesame", "Hidden Valley", "base:"};
    Host server = start_server(ARGS(QUIET, "--set", "password=open sesame", "--set", "name=Hidden Valley")),
         relay = start_relay(&server, ARGS("--record", "recording"));
    setenv("HEWN_PASSWORD", "open sesame", true);
    Child bo = join(&server, "Bonifacio"), ada = start_bot(&relay, "Adelaide", ARGS("--identity", "ada.key"));
    REQUIRE_CONTAINS(next_line(&ada), "\"ok\":true");
    MUST(&ada, "wait");
    MUST(&ada, "say the gold is behind the waterfall");
    await_chat(&ada, "<Adelaide> the gold is behind the waterfall");
    double bytes_in = json_value(ask(&ada, "stats"), "$.bytes_in");
    leave(&ada);
    leave(&bo);
    stop(&relay.child);
    stop(&server.child);

    Buffer recording = {0};
    KeyPair player, world;
    REQUIRE_OK(file_read("recording", &recording, &error) && key_pair_load(&player, "ada.key", &error) &&
               key_pair_load(&world, "world/server.key", &error));
    /* It is all there, and what is in the clear can be found: an Opening, after its size. */
    REQUIRE((double)recording.size > bytes_in &&
            holds(&recording, (uint8_t[]){0, 34, 1, PROTOCOL_VERSION}, 4));
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        ck_assert_msg(!holds(&recording, WORDS[i], strlen(WORDS[i])), "the recording holds %s", WORDS[i]);
    PasswordHash password = password_hash("open sesame", &world.public_key);
    REQUIRE(!holds(&recording, &player.public_key, KEY_SIZE) &&
            !holds(&recording, &world.public_key, KEY_SIZE) &&
            !holds(&recording, &password, sizeof password));
    buffer_free(&recording);
}

static void await_ticks(Client *client, uint32_t count) {
    uint32_t until = client->ticks_heard + count;
    UPDATE_UNTIL(client, client->ticks_heard >= until);
}

TEST(altered_or_replayed_inputs_move_nobody_and_count_as_lost) {
    static const char *const KINDS[] = {"alter", "replay"};
    Host server = start_server(ARGS(QUIET)), relay = start_relay(&server, ARGS("--orders"));
    Client *ada = test_client_join(&relay, "Ada");
    UPDATE_UNTIL(ada, ada->self.steps_acknowledged);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        CONSOLE_OK(&relay, "up %s 100 %d", KINDS[i], CHANNEL_MOTION);
        uint32_t genuine = ada->self.steps_made;
        double z = ada->self.body.position.z;
        ada->controls.held_keys = KEY_FORWARD;
        UPDATE_UNTIL(ada, ada->self.steps_made >= genuine + 30);
        ada->controls.held_keys = 0;
        await_ticks(ada, 5);
        ck_assert_uint_le(ada->self.steps_acknowledged, genuine);

        CONSOLE_OK(&relay, "up %s 0 %d", KINDS[i], CHANNEL_MOTION);
        UPDATE_UNTIL(ada, ada->self.steps_acknowledged >= genuine + 30);
        REQUIRE(ada->self.body.position.z < z - 1 && !ada->self.corrections);
    }
    client_destroy(ada);
    stop(&relay.child);
    stop(&server.child);
}

TEST(an_altered_or_replayed_command_ends_that_connection_and_does_nothing) {
    static const char *const ORDERS[] = {"up alter", "up replay", "down alter", "down replay"};
    Host server = start_server(ARGS(FLAT, "--set", "mobs=off"));
    Child bo = join(&server, "Bo");
    for (int i = 0; i < (int)COUNT_OF(ORDERS); i++) {
        Host relay = start_relay(&server, ARGS("--orders"));
        Client *ada = test_client_join(&relay, "Ada");
        REQUIRE(text_starts_with(console(&server, "op Ada"), "ok"));
        REQUIRE_OK(client_say(ada, "/give Bo base:glass", &error));
        UPDATE_UNTIL(ada, ada->say_answer.sequence == ada->says_sent);
        size_t lines = ada->chat_total;

        CONSOLE_OK(&relay, "%s 100 %d", ORDERS[i], CHANNEL_CONTROL);
        REQUIRE_OK(client_say(ada, "/list", &error));
        REQUIRE_CONTAINS(test_client_await_end(ada), "a packet was damaged or tampered with on the way");
        ck_assert_uint_eq(ada->chat_total, lines);
        MUST(&bo, "wait");
        ck_assert_int_eq(count_in(ask(&bo, "bag"), "", "base:glass"), i + 1);
        client_destroy(ada);
        stop(&relay.child);
    }
    leave(&bo);
    stop(&server.child);
}

/* ENet's own headers are fair game here, so a connection may stall or end at any moment. */
TEST(garbled_and_repeated_datagrams_never_do_what_the_player_did_not) {
    enum { LINES = 15 };
    static const char *const ORDERS[] = {"up garble 20", "down garble 5", "up repeat 50", "down repeat 50"};
    Host server = start_server(ARGS(QUIET));
    Child bo = join(&server, "Bo");
    for (int round = 0; round < 4; round++) {
        char seed[8], name[8], line[64];
        text_format(seed, sizeof seed, "%d", round);
        text_format(name, sizeof name, "Ada%d", round);
        Host relay = start_relay(&server, ARGS("--orders", "--seed", seed));
        Client *ada = test_client_join(&relay, name);
        for (size_t i = round ? 0 : 2; i < COUNT_OF(ORDERS); i++) CONSOLE_OK(&relay, "%s", ORDERS[i]);
        for (int i = 0; i < LINES && ada->state != CLIENT_ENDED; i++) {
            text_format(line, sizeof line, "line %d", i);
            REQUIRE_OK(client_say(ada, line, &error));
            for (int tries = round ? 20 : 1000 * PATIENCE_SECONDS;
                 tries-- && ada->state != CLIENT_ENDED && ada->say_answer.sequence != ada->says_sent;) {
                link_wait(ada->link, 0.005);
                client_update(ada, clock_seconds());
            }
        }
        MUST(&bo, "say done");
        const char *heard = json_text(ask(&bo, "heard"), "$.lines");
        /* What got through is the start of what was said, each line once and in order. */
        int count = 0;
        text_format(line, sizeof line, "<%s>", name);
        for (const char *at = heard; (at = strstr(at, line)); at++) {
            char wanted[64];
            text_format(wanted, sizeof wanted, "<%s> line %d\"", name, count++);
            REQUIRE(text_starts_with(at, wanted));
        }
        /* Repeats alone cost nothing. */
        REQUIRE(round || count == LINES);
        REQUIRE(ada->self.body.position.x == 0.5 && ada->self.body.position.z == 0.5);
        stop(&relay.child);
        client_destroy(ada);
    }
    leave(&bo);
    stop(&server.child);
}
