#include "support/box_world.h"
#include "support/test_client.h"

static void let_ticks_pass(Client *client, uint32_t ticks) {
    uint32_t until = client->ticks_heard + ticks;
    UPDATE_UNTIL(client, client->ticks_heard >= until);
}

TEST(the_time_is_known_on_arrival_follows_the_console_and_outlasts_a_kill) {
    Host server = start_server(ARGS(FLAT, "--set", "day_minutes=0"));
    Client *ada = test_client_start(&server, "Ada");
    UPDATE_UNTIL(ada, ada->state >= CLIENT_ARRIVING);
    REQUIRE(client_days(ada) == 0.375);
    UPDATE_UNTIL(ada, ada->state == CLIENT_PLAYING);
    CONSOLE_OK(&server, "time 18:00");
    test_client_sync(ada, false);
    REQUIRE(client_days(ada) == 0.75);
    let_ticks_pass(ada, 2);
    REQUIRE(client_days(ada) == 0.75);
    REQUIRE_CONTAINS(console(&server, "time 24:00"), "error: \"24:00\" is not a time");
    CONSOLE_OK(&server, "time 0:07");
    client_destroy(ada);
    kill_now(&server.child);
    server = start_server(ARGS());
    ck_assert_str_eq(console(&server, "time"), "ok 00:07");
    stop(&server.child);
}

TEST(a_pause_holds_the_clock_and_a_fall_until_another_player_joins) {
    Host server = start_server(ARGS(FLAT));
    Client *ada = test_client_join(&server, "Ada");
    CONSOLE_OK(&server, "tp Ada 0.5 100000 0.5");
    UPDATE_UNTIL(ada, ada->self.body.velocity.y < -1);
    client_set_paused(ada, true);
    UPDATE_UNTIL(ada, ada->clock.paused);
    double days = client_days(ada), height = ada->self.body.position.y;
    let_ticks_pass(ada, 4);
    REQUIRE(client_days(ada) == days && ada->self.body.position.y == height);

    Client *bo = test_client_join(&server, "Bo");
    UPDATE_UNTIL(ada, !ada->clock.paused && client_days(ada) > days && ada->self.body.position.y < height);
    client_set_paused(bo, true);
    test_client_sync(bo, false);
    REQUIRE(!bo->clock.paused);
    client_destroy(ada);
    UPDATE_UNTIL(bo, bo->clock.paused);
    client_set_paused(bo, false);
    UPDATE_UNTIL(bo, !bo->clock.paused);
    client_destroy(bo);
    stop(&server.child);
}

static bool holds(const Client *client, BlockPos block) {
    return view_cell(&client->world->view, block) != CELL_UNLOADED;
}

TEST(the_view_loads_with_progress_and_grows_and_shrinks_within_the_servers_limit) {
    Host server = start_server(ARGS(FLAT, "--set", "view_distance=160"));
    Client *ada = test_client_start(&server, "Ada");
    REQUIRE(client_loading_progress(ada) == 0);
    for (double before = 0; before < 1; test_client_update(ada)) {
        REQUIRE(client_loading_progress(ada) >= before);
        before = client_loading_progress(ada);
    }
    REQUIRE(holds(ada, AT(-60, 0, 0)) && holds(ada, AT(0, 63, 0)) && !holds(ada, AT(150, 0, 0)));
    client_set_view_distance(ada, 1000);
    ck_assert_uint_eq(ada->welcome.view_distance, 160);
    test_client_sync(ada, true);
    REQUIRE(holds(ada, AT(160, 0, 0)) && holds(ada, AT(-92, 92, -92)) && !holds(ada, AT(200, 0, 0)));
    REQUIRE(!holds(ada, AT(-92, -92, -92)));
    /* More changes than the server takes at once: the last one counts. */
    for (int blocks = 150; blocks > 0; blocks -= 10) {
        client_set_view_distance(ada, blocks);
        test_client_update(ada);
    }
    test_client_sync(ada, true);
    REQUIRE(ada->welcome.view_distance == VIEW_DISTANCE_MIN && holds(ada, AT(63, 0, 0)) &&
            !holds(ada, AT(130, 0, 0)));
    client_destroy(ada);
    stop(&server.child);
}

static const char *syntax_of(const Client *client, const char *command) {
    for (size_t i = 0; i < client->commands.count; i++)
        if (!strcmp(client->commands.items[i].name, command)) return client->commands.items[i].syntax;
    return NULL;
}

TEST(a_client_knows_the_commands_that_it_may_use_and_everyones_ping) {
    Host server = start_server(ARGS(FLAT));
    Client *ada = test_client_join(&server, "Ada"), *bo = test_client_join(&server, "Bo");
    UPDATE_UNTIL(ada, ada->ping_ms && ada->others.count && ada->others.items[0].ping_ms);
    ck_assert_pstr_eq(syntax_of(ada, "msg"), "NAME TEXT");
    REQUIRE(!syntax_of(ada, "tp"));
    CONSOLE_OK(&server, "op Ada");
    UPDATE_UNTIL(ada, syntax_of(ada, "tp"));
    CONSOLE_OK(&server, "deop Ada");
    UPDATE_UNTIL(ada, !syntax_of(ada, "tp") && syntax_of(ada, "msg"));
    test_client_sync(bo, false);
    REQUIRE(!syntax_of(bo, "tp"));
    client_destroy(ada);
    client_destroy(bo);
    stop(&server.child);
}

static int strikes_since(const Client *client, size_t *cursor) {
    int strikes = 0;
    for (const Effect *effect; (effect = effects_next(&client->effects, cursor));)
        strikes += effect->kind == EFFECT_STRUCK;
    return strikes;
}

TEST(others_see_a_player_dig_give_up_and_swing) {
    Host server = start_server(ARGS(FLAT));
    Client *ada = test_client_join(&server, "Ada"), *bo = test_client_join(&server, "Bo");
    const Other *seen = &bo->others.items[0];
    UPDATE_UNTIL(bo, other_is_in_sight(seen));
    Error why;
    BlockPos block = AT(-2, -1, 1);
    REQUIRE(!ada->own.vitals.creative && client_dig(ada, block, &why) == DIG_UNDER_WAY);
    size_t cursor = 0;
    for (int i = 0; i < 2; i++) UPDATE_UNTIL(bo, strikes_since(bo, &cursor));
    REQUIRE(seen->digging && block_equal(seen->dig_block, block) && seen->dig_started_at > 0 &&
            seen->swung_at == 0);
    client_stop_digging(ada);
    UPDATE_UNTIL(bo, !seen->digging);

    UPDATE_UNTIL(ada, client_dig(ada, block, &why) == DIG_DONE);
    REQUIRE(ada->swung_at == ada->now);
    UPDATE_UNTIL(ada, ada->edit_answer.ok);
    UPDATE_UNTIL(bo, seen->swung_at > 0 && !seen->digging);
    client_destroy(ada);
    client_destroy(bo);
    stop(&server.child);
}

static const char *sign_seen(Client *client, BlockPos block) {
    test_client_sync(client, true);
    const Sign *sign = signs_find(&client->signs, block);
    return sign ? sign->text : "(none)";
}

TEST(a_sign_reaches_everyone_outlasts_a_kill_and_goes_with_its_block_or_chunk) {
    BlockPos block = AT(-1, 0, 2);
    Host server = start_server(ARGS(FLAT, CREATIVE));
    Client *ada = test_client_join(&server, "Ada"), *bo = test_client_join(&server, "Bo");
    Edit place = {.block = block};
    REQUIRE_OK(registry_find(ada->world->registry, "base:sign", &place.cell, &error));
    REQUIRE_ERROR(client_write_sign(ada, block, "early", &error), "no sign");
    REQUIRE_OK(client_edit(ada, place, &error));
    REQUIRE_ERROR(client_write_sign(ada, block, "1\n2\n3\n4\n5", &error), "4 lines");
    REQUIRE_OK(client_write_sign(ada, block, "Мой дом\r\n\n%s\x1b';--", &error));
    UPDATE_UNTIL(ada, ada->edit_answer.sequence == ada->edits_sent);
    REQUIRE(ada->edit_answer.ok && signs_find(&ada->signs, block));
    ck_assert_str_eq(sign_seen(bo, block), "Мой дом\n\n%s\ufffd';--");
    client_destroy(ada);
    client_destroy(bo);
    kill_now(&server.child);

    server = start_server(ARGS(CREATIVE));
    ck_assert_str_eq(console(&server, "sign -1 0 2"), "ok Мой дом||%s\ufffd';--");
    ada = test_client_join(&server, "Ada");
    uint32_t revision = signs_find(&ada->signs, block)->revision;
    CONSOLE_OK(&server, "sign -1 0 2 one|two");
    CONSOLE_OK(&server, "setblock -1 0 2 base:sign[east]");
    ck_assert_str_eq(sign_seen(ada, block), "one\ntwo");
    REQUIRE(signs_find(&ada->signs, block)->revision != revision);
    CONSOLE_OK(&server, "tp Ada 900 0 0");
    ck_assert_str_eq(sign_seen(ada, block), "(none)");
    CONSOLE_OK(&server, "tp Ada 0.5 0 0.5");
    ck_assert_str_eq(sign_seen(ada, block), "one\ntwo");

    UPDATE_UNTIL(ada, ada->self.body.position.x < 1);
    REQUIRE_OK(client_dig(ada, AT(-1, -1, 2), &error) == DIG_DONE);
    UPDATE_UNTIL(ada, ada->edit_answer.ok);
    ck_assert_str_eq(sign_seen(ada, block), "(none)");
    ck_assert_str_eq(world_sql("world", "SELECT count(*) FROM block_data"), "0");
    REQUIRE_CONTAINS(console(&server, "history -1 0 2"), "Ada base:sign[east] -> air");
    client_destroy(ada);
    stop(&server.child);
}

TEST(a_signs_text_waits_for_its_mod_and_is_checked_for_damage) {
    test_write("mods/inn/init.lua", "hewn.block { name = 'board', shape = 'sign' }");
    Host server = start_server(ARGS(FLAT, "--mods", "mods"));
    CONSOLE_OK(&server, "fill 1 0 1 3 0 1 inn:board[south]");
    for (int x = 1; x <= 3; x++) CONSOLE_OK(&server, "sign %d 0 1 room %d", x, x);
    REQUIRE_CONTAINS(console(&server, "sign 0 -1 0 hello"), "error: that is base:grass, not a sign");
    stop(&server.child);

    server = start_server(ARGS());
    Client *ada = test_client_join(&server, "Ada");
    ck_assert_str_eq(sign_seen(ada, AT(1, 0, 1)), "(none)");
    client_destroy(ada);
    CONSOLE_OK(&server, "fill 3 0 0 9 9 9 air");
    stop(&server.child);

    world_sql("world", "UPDATE block_data SET data = 'room 9' WHERE place = 34");
    REQUIRE_CONTAINS(expect_exit(1, "hewn-world", ARGS("check", "world")),
                     "the block 2 0 1 in chunk 0 0 0 is damaged");
    server = start_server(ARGS("--mods", "mods"));
    ck_assert_str_eq(console(&server, "sign 1 0 1"), "ok room 1");
    ck_assert_str_eq(console(&server, "sign 2 0 1"), "ok");
    CONSOLE_OK(&server, "setblock 3 0 1 inn:board");
    ck_assert_str_eq(console(&server, "sign 3 0 1"), "ok");
    CONSOLE_OK(&server, "sign 2 0 1 mended");
    stop(&server.child);
    expect_exit(0, "hewn-world", ARGS("check", "world"));
}

static int32_t sky_seen(Client *client, int32_t x, int32_t z) {
    test_client_sync(client, true);
    const HeldColumn *column = chunk_map_get(&client->world->columns, block_chunk(AT(x, 0, z)));
    LocalPos local = block_local(AT(x, 0, z));
    return column->sky.y[local.z * CHUNK_EDGE + local.x];
}

TEST(a_client_learns_of_a_roof_and_a_shaft_beyond_its_view) {
    Host server = start_server(ARGS(FLAT));
    CONSOLE_OK(&server, "fill -3 900 -3 3 900 3 base:stone");
    CONSOLE_OK(&server, "fill -2 -700 2 -2 -1 2 air");
    kill_now(&server.child);
    server = start_server(ARGS());
    Client *ada = test_client_join(&server, "Ada");
    REQUIRE(sky_seen(ada, -2, 2) == 901 && sky_seen(ada, -4, 2) == 0);
    CONSOLE_OK(&server, "fill -2 900 1 -2 900 2 base:glass");
    for (int visit = 0; visit < 2; visit++) {
        REQUIRE(sky_seen(ada, -2, 2) == -700 && sky_seen(ada, -2, 1) == 0 && sky_seen(ada, -1, 2) == 901);
        CONSOLE_OK(&server, "tp Ada 900 0 0");
        test_client_sync(ada, true);
        CONSOLE_OK(&server, "tp Ada 0.5 0 0.5");
    }
    client_destroy(ada);
    stop(&server.child);
}
