/* The far land that a client is sent. What it looks like is left to the tests that draw. */
#include "support/test_client.h"

static const FarView VIEW = {FAR_DISTANCE_DEFAULT, FAR_DETAIL_DEFAULT};

static Client *join_far(const Host *server, FarView view) {
    Client *client = test_client_start(server, "ada");
    client_set_far_view(client, view);
    UPDATE_UNTIL(client, client->state == CLIENT_PLAYING);
    test_client_sync(client, true);
    return client;
}

/* The highest span over a block, in the finest tile that is held there. */
static FarSpan top_at(const Client *client, int32_t x, int32_t z) {
    for (int level = FAR_LEVEL_MIN; level <= FAR_LEVEL_MAX; level++) {
        const FarTile *tile = far_land_tile(&client->far, far_tile_at((BlockPos){{x, 0, z}}, level));
        if (!tile) continue;
        int width = 1 << level, in_x = x - far_origin(tile->pos).x, in_z = z - far_origin(tile->pos).z;
        const FarSpan *span = &tile->spans[tile->first[in_z / width * FAR_EDGE + in_x / width + 1] - 1];
        while (in_x % width < span->inset[0] || in_x % width >= width - span->inset[1] ||
               in_z % width < span->inset[2] || in_z % width >= width - span->inset[3])
            span--;
        return *span;
    }
    ck_abort_msg("no far land at %d %d", x, z);
    return (FarSpan){0};
}

static void expect_top(const Client *client, int32_t x, int32_t z, int32_t top, const char *block) {
    FarSpan span = top_at(client, x, z);
    const char *name = registry_block(client->world->registry, span.top_cell)->name;
    ck_assert_msg(span.top == top && !strcmp(name, block), "%d %d has %s up to %d", x, z, name, span.top);
}

static void expect_whole_discs(const Client *client, FarView view) {
    Vec3 feet = client->self.body.position;
    int finest = far_view_finest(view, VIEW_DISTANCE_MIN), coarsest = far_view_coarsest(view);
    ck_assert_int_eq(far_view_reach(view, coarsest), view.distance);
    for (int level = finest; level <= coarsest; level++)
        for (int turn = 0; turn < 360; turn++) {
            Vec3 rim = vec3_add(feet, vec3_scale(view_direction(turn, 0), far_view_reach(view, level) - 1));
            REQUIRE(far_land_tile(&client->far, far_tile_at(block_at(rim), level)));
        }
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&client->far.tiles, &cursor));) {
        FarPos pos = far_pos_of_key(slot->pos);
        REQUIRE(pos.level >= finest && pos.level <= coarsest);
        REQUIRE(pos.level == coarsest || far_land_tile(&client->far, far_parent(pos)));
        REQUIRE(far_tile_distance(pos, feet) < far_view_reach(view, pos.level) + far_tile_blocks(pos.level));
    }
}

TEST(far_land_follows_the_player_and_grows_with_the_logarithm_of_the_distance) {
    Host server = start_server(ARGS(FLAT, CREATIVE));
    Client *client = join_far(&server, (FarView){1024, VIEW.detail});
    expect_whole_discs(client, client->far.view);
    size_t at_1024 = client->far.tiles.count;
    client_set_far_view(client, (FarView){FAR_DISTANCE_MAX, VIEW.detail});
    test_client_sync(client, true);
    expect_whole_discs(client, client->far.view);
    /* Seven levels in place of three. */
    ck_assert_uint_lt(client->far.tiles.count, at_1024 * 5 / 2);

    const int32_t places[] = {300, -1999999990, 1999999990};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        CONSOLE_OK(&server, "tp ada %d 0 %d", places[i], -places[i]);
        UPDATE_UNTIL(client, fabs(client->self.body.position.x - places[i]) < 1);
        test_client_sync(client, true);
        expect_whole_discs(client, client->far.view);
    }
    client_set_far_view(client, (FarView){0});
    test_client_sync(client, true);
    ck_assert_uint_eq(client->far.tiles.count, 0);
    client_destroy(client);
    stop(&server.child);
}

TEST(a_host_caps_the_far_view_or_turns_it_off) {
    static const uint32_t CAPS[] = {1000, 0};
    for (size_t i = 0; i < COUNT_OF(CAPS); i++) {
        char setting[32];
        text_format(setting, sizeof setting, "far_distance=%u", CAPS[i]);
        Host server = start_server(ARGS(FLAT, "--set", setting));
        Client *client = join_far(&server, VIEW);
        ck_assert_uint_eq(client->far.view.distance, CAPS[i]);
        size_t tiles = client->far.tiles.count;
        if (CAPS[i]) expect_whole_discs(client, client->far.view);
        else ck_assert_uint_eq(tiles, 0);
        /* The cap also holds for a client that ignores it. */
        client->welcome.far_distance_max = FAR_DISTANCE_MAX;
        client_set_far_view(client, VIEW);
        test_client_sync(client, true);
        ck_assert_uint_eq(client->far.tiles.count, tiles);
        client_destroy(client);
        stop(&server.child);
    }
}

TEST(near_chunks_come_before_any_far_land) {
    Host server = start_server(ARGS("--seed", "1"));
    Client *client = test_client_start(&server, "ada");
    client_set_far_view(client, VIEW);
    UPDATE_UNTIL(client, client->far.tiles.count);
    ck_assert_double_eq(client_loading_progress(client), 1);
    client_destroy(client);
    stop(&server.child);
}

TEST(a_distant_tower_arrives_at_its_true_size_outlasts_a_kill_and_goes) {
    Host server = start_server(ARGS(FLAT, CREATIVE));
    Client *client = join_far(&server, VIEW);
    CONSOLE_OK(&server, "fill -2010 0 -12 -1991 149 7 base:planks");
    /* With no Sync to hurry it. */
    UPDATE_UNTIL(client, top_at(client, -2000, 0).top == 150);
    CONSOLE_OK(&server, "fill -2009 0 -11 -1992 148 6 air");
    client_destroy(client);
    kill_now(&server.child);

    server = start_server(ARGS(CREATIVE));
    client = join_far(&server, VIEW);
    for (int x = -2012; x < -1988; x++)
        for (int z = -14; z < 10; z++) {
            bool inside = x >= -2010 && x <= -1991 && z >= -12 && z <= 7;
            expect_top(client, x, z, inside ? 150 : 0, inside ? "base:planks" : "base:grass");
        }
    CONSOLE_OK(&server, "reload");
    CONSOLE_OK(&server, "fill -2010 0 -12 -1991 149 7 air");
    test_client_sync(client, true);
    expect_top(client, -2000, 0, 0, "base:grass");
    client_destroy(client);
    stop(&server.child);
}

TEST(pits_paving_and_bridges_show_from_afar_but_mines_and_trifles_do_not) {
    Host server = start_server(ARGS(FLAT, CREATIVE));
    CONSOLE_OK(&server, "fill 1500 -40 0 1580 -1 80 air");
    CONSOLE_OK(&server, "fill 1500 -1 200 1580 -1 280 base:planks");
    CONSOLE_OK(&server, "fill 1500 60 400 1700 63 405 base:stone");
    CONSOLE_OK(&server, "fill 1500 -60 600 1580 -30 680 air");
    CONSOLE_OK(&server, "setblock 1540 0 640 base:planks");
    CONSOLE_OK(&server, "fill 1500 0 700 1580 0 780 base:torch");
    Client *client = join_far(&server, VIEW);
    expect_top(client, 1540, 40, -40, "base:stone");
    expect_top(client, 1540, 240, 0, "base:planks");
    expect_top(client, 1600, 402, 64, "base:stone");
    ck_assert_int_eq(top_at(client, 1600, 402).bottom, 60);
    expect_top(client, 1600, 410, 0, "base:grass");
    expect_top(client, 1540, 640, 0, "base:grass");
    ck_assert_int_eq(top_at(client, 1540, 640).bottom, FAR_BOTTOMLESS);
    expect_top(client, 1540, 740, 0, "base:grass");
    client_destroy(client);
    stop(&server.child);
}

TEST(far_land_follows_a_reload_and_keeps_what_was_built) {
    test_write("mods/desert/init.lua", "");
    Host server = start_server(ARGS(FLAT, CREATIVE, "--mods", "mods"));
    CONSOLE_OK(&server, "fill 992 0 0 1023 39 31 base:planks");
    Client *client = join_far(&server, VIEW);
    expect_top(client, -1000, 0, 0, "base:grass");
    test_write(
        "mods/desert/init.lua",
        "hewn.terrain { stone = 'base:stone', soil = 'base:dirt', turf = 'base:sand', water = 'base:water' }");
    CONSOLE_OK(&server, "reload");
    test_client_sync(client, true);
    expect_top(client, -1000, 0, 0, "base:sand");
    expect_top(client, 1000, 10, 40, "base:planks");
    client_destroy(client);
    stop(&server.child);
}
