/* A client that leaves out its own checks, or lies, gains nothing. */
#include "client/game/client_edit.h"
#include "support/test_client.h"

#define QUIET FLAT, "--set", "mobs=off"

static void require_refused(const JoinOptions *options, const char *part) {
    Client *client;
    REQUIRE_OK(client = client_create(options, &error));
    REQUIRE_CONTAINS(test_client_await_end(client), part);
    client_destroy(client);
}

TEST(claiming_anothers_name_or_public_key_gains_nothing) {
    Host server = start_server(ARGS(QUIET));
    Client *ada = test_client_join(&server, "Ada");
    JoinOptions mal = test_join_options(&server, "Mal");
    text_copy(mal.name, sizeof mal.name, "Ada");
    require_refused(&mal, "belongs to another player");
    mal.identity.public_key = test_key("Ada").public_key;
    require_refused(&mal, "a key was not proved");
    /* Nor has Ada been put out by either. */
    test_client_sync(ada, false);
    client_destroy(ada);
    stop(&server.child);
}

TEST(sending_inputs_too_fast_gains_no_ground) {
    Host server = start_server(ARGS(QUIET));
    double started_at = clock_seconds();
    Client *mal = test_client_join(&server, "Mal");
    RateLimit limit = STEP_RATE_LIMIT;
    /* Each datagram holds three seconds of running, and another follows at every turn of the loop. */
    uint32_t until = mal->ticks_heard + TICKS_PER_SECOND;
    while (mal->ticks_heard < until || mal->self.steps_acknowledged < STEPS_AHEAD_MAX) {
        Message message = {MSG_INPUTS,
                           .inputs = {mal->self.epoch, mal->self.steps_acknowledged, STEPS_AHEAD_MAX}};
        for (int i = 0; i < STEPS_AHEAD_MAX; i++) message.inputs.steps[i].input.keys = KEY_FORWARD;
        link_send(mal->link, &message);
        mal->self.steps_made = mal->self.steps_acknowledged + STEPS_AHEAD_MAX;
        for (uint32_t heard = mal->ticks_heard; mal->ticks_heard == heard;) test_client_update(mal);
        ck_assert_double_le(mal->self.steps_acknowledged,
                            limit.burst + limit.per_second * (clock_seconds() - started_at));
    }
    client_destroy(mal);
    stop(&server.child);
}

TEST(a_client_that_floods_is_cut_off_and_a_script_that_hurries_is_not) {
    Host server = start_server(ARGS(QUIET));
    for (int by_bytes = 0; by_bytes < 2; by_bytes++) {
        Client *mal = test_client_join(&server, "Mal");
        Message small = {.type = MSG_HOLD}, large = {MSG_FETCH, .fetch.size = FETCH_BYTES_MAX};
        for (double give_up_at = clock_seconds() + PATIENCE_SECONDS; mal->state != CLIENT_ENDED;) {
            REQUIRE(clock_seconds() < give_up_at);
            /* The large ones stay within the limit on messages. */
            for (int i = 0; i < 200 && (!by_bytes || link_has_room(mal->link)); i++)
                link_send(mal->link, by_bytes ? &large : &small);
            link_wait(mal->link, 0.005);
            client_update(mal, clock_seconds());
        }
        REQUIRE_CONTAINS(mal->ending.text, "sent too much too fast");
        client_destroy(mal);
    }
    Child ada = join(&server, "Ada");
    for (int batch = 0; batch < 10; batch++) {
        for (int i = 0; i < 500; i++) REQUIRE(child_send(&ada, i % 2 ? "select 1" : "select 2"));
        for (int i = 0; i < 500; i++) REQUIRE_CONTAINS(next_line(&ada), "\"ok\":true");
    }
    MUST(&ada, "wait");
    leave(&ada);
    stop(&server.child);
}

/* Sends an edit without the client's own checks, and returns the server's answer. */
static ResultMessage force_edit(Client *client, BlockPos block, Cell cell) {
    client_send_edit(client, &(Message){MSG_EDIT, .edit = {.block = block, .cell = cell}});
    UPDATE_UNTIL(client, client->edit_answer.sequence == client->edits_sent);
    return client->edit_answer;
}

TEST(reaching_too_far_digging_too_soon_and_placing_from_an_empty_bag_gain_nothing) {
    Host server = start_server(ARGS(QUIET));
    Client *mal = test_client_join(&server, "Mal");
    REQUIRE_CONTAINS(force_edit(mal, (BlockPos){{6, -1, 0}}, CELL_AIR).why, "out of reach");
    ck_assert_str_eq(console(&server, "getblock 6 -1 0"), "ok base:grass");
    Cell grass = view_cell(&mal->world->view, (BlockPos){{6, -1, 0}});
    REQUIRE(!force_edit(mal, (BlockPos){{2, 0, 0}}, grass).ok);
    ck_assert_str_eq(console(&server, "getblock 2 0 0"), "ok air");

    /* Three digs at once, none of them announced, take as long as three by hand. */
    double started_at = clock_seconds(),
           each = registry_block(mal->world->registry, grass)->hardness_percent / 100.0;
    for (int x = 1; x < 3; x++) client_send_edit(mal, &(Message){MSG_EDIT, .edit.block = {{x, -1, 0}}});
    REQUIRE(force_edit(mal, (BlockPos){{3, -1, 0}}, CELL_AIR).ok && each > 0.1);
    ck_assert_double_ge(clock_seconds() - started_at, 3 * each * 0.9);
    client_destroy(mal);
    stop(&server.child);
}

TEST(an_operators_command_from_anyone_else_does_nothing) {
    static const char *const COMMANDS[] = {"/op Mal",
                                           "/stop",
                                           "/setblock 0 5 0 base:stone",
                                           "/give Mal base:glass",
                                           "/tp Mal 100 0 0",
                                           "/ban Bo",
                                           "/kick Bo",
                                           "/backup stolen",
                                           "/reload",
                                           "/list\nop Mal",
                                           "/setblock 0 5 0 base:stone"};
    Host server = start_server(ARGS(QUIET));
    Child bo = join(&server, "Bo");
    Client *mal = test_client_join(&server, "Mal");
    uint32_t revision = mal->own.told.revision;
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        Message say = {MSG_SAY, .say.sequence = (uint32_t)i + 1};
        text_copy(say.say.text, sizeof say.say.text, COMMANDS[i]);
        link_send(mal->link, &say);
        UPDATE_UNTIL(mal, mal->say_answer.sequence == i + 1);
        ck_assert_msg(!mal->say_answer.ok, "%s was allowed", COMMANDS[i]);
    }
    test_client_sync(mal, false);
    ck_assert_str_eq(console(&server, "getblock 0 5 0"), "ok air");
    REQUIRE(mal->self.body.position.x == 0.5 && mal->own.told.revision == revision &&
            !file_exists("world/backups"));
    MUST(&bo, "wait");
    client_destroy(mal);
    leave(&bo);
    stop(&server.child);
}
