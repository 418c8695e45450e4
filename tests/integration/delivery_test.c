#include "support/pictures.h"
#include "support/test_assets.h"
#include "support/test_client.h"

#define MODDED STUDIO, "--mods", "mods"
#define RUBY "mods/gems/blocks/ruby.png"

static const Rgba RED = {255, 0, 0, 255}, GREEN = {0, 255, 0, 255}, BLUE = {0, 0, 255, 255};

TEST(five_thousand_textures_arrive_once_and_a_bot_gets_none) {
    enum { COUNT = 5000 };
    char path[64];
    for (int i = 0; i < COUNT; i++) {
        text_format(path, sizeof path, "mods/many/blocks/b%d.png", i);
        test_write_png(path, (Rgba){(uint8_t)i, (uint8_t)(i >> 8), 7, 255});
    }
    Host server = start_server(ARGS(MODDED));
    Child bot = join(&server, "Bo");
    ck_assert_uint_eq(test_count_cached(NULL), 0);
    leave(&bot);
    for (int visit = 0; visit < 2; visit++) {
        Client *client = test_client_join(&server, "Ada");
        ck_assert_int_eq(asset_store_progress(client->assets).bytes_wanted > 0, visit == 0);
        REQUIRE(test_store_gives(client->assets, "many:b4999.png", path));
        client_destroy(client);
        ck_assert_uint_eq(test_count_cached(NULL), COUNT);
    }
    stop(&server.child);
}

TEST(a_download_on_a_slow_link_holds_nobody_up_and_survives_a_reload) {
    test_write_noise(RUBY, 1024, 1);
    Host server = start_server(ARGS(MODDED));
    Host relay = start_relay(&server, ARGS("--bandwidth", "60", "--round-trip", "40", "--loss", "1"));
    Client *ada = test_client_start(&relay, "Ada");
    UPDATE_UNTIL(ada, asset_store_progress(ada->assets).bytes_fetched);
    Child bo = join(&server, "Bo");
    MUST(&bo, "place 2 0 0 gems:ruby");
    REQUIRE(!strstr(console(&server, "list"), "Ada"));

    /* Were all of the first file queued, the second would wait behind it. */
    test_write_noise(RUBY, 64, 2);
    test_write_png("mods/gems/blocks/jade.png", GREEN);
    CONSOLE_OK(&server, "reload");
    UPDATE_UNTIL(ada, ada->state == CLIENT_PLAYING);
    REQUIRE(link_stats(ada->link).traffic.bytes_in < 1 << 20);
    REQUIRE(test_store_gives(ada->assets, "gems:ruby.png", RUBY));
    REQUIRE(registry_defines(ada->world->registry, "gems:jade"));
    client_destroy(ada);
    leave(&bo);
    stop(&relay.child);
    stop(&server.child);
}

static int count_bees(const Client *client) {
    const Registry *registry = client->world->registry;
    int count = 0;
    for (size_t i = 0; i < client->herd.beings.count; i++) {
        uint32_t kind = client->herd.beings.items[i].creature;
        REQUIRE(kind < registry->creatures.count);
        count += !strcmp(registry->creatures.items[kind].name, "zoo:bee");
    }
    return count;
}

#define CREATURE(name) "hewn.creature { name = '" name "', width = 1, height = 1, health = 5, speed = 0.1 }\n"

TEST(creatures_keep_their_kinds_when_a_reload_renumbers_them) {
    test_write("mods/zoo/init.lua", CREATURE("ant") CREATURE("bee"));
    Host server = start_server(ARGS(FLAT, CREATIVE, "--mods", "mods"));
    CONSOLE_OK(&server, "summon zoo:bee 3 0 3");
    Client *ada = test_client_join(&server, "Ada");
    ck_assert_int_eq(count_bees(ada), 1);
    test_write("mods/zoo/init.lua", CREATURE("bee"));
    CONSOLE_OK(&server, "reload");
    client_sync(ada, false);
    while (ada->sync_answer != ada->syncs_sent) {
        test_client_update(ada);
        ck_assert_int_eq(count_bees(ada), 1);
    }
    client_destroy(ada);
    stop(&server.child);
}

static bool craft_last(Client *client) {
    client_request(client, (BagRequest){BAG_CRAFT, .count = 1,
                                        .index = (uint32_t)client_catalog(client)->crafts.count - 1});
    UPDATE_UNTIL(client, client->edit_answer.sequence == client->edits_sent);
    return client->edit_answer.ok;
}

TEST(a_request_that_crosses_a_reload_does_not_make_another_recipe) {
    test_write("mods/trade/init.lua",
               "hewn.recipe { result = 'base:sand', ingredients = { ['base:dirt'] = 1 } }");
    Host server = start_server(ARGS(FLAT, "--set", "mobs=off", "--mods", "mods"));
    Client *ada = test_client_join(&server, "Ada");
    CONSOLE_OK(&server, "give Ada base:dirt 5");
    test_write("mods/trade/init.lua",
               "hewn.recipe { result = 'base:glass', ingredients = { ['base:dirt'] = 1 } }");
    CONSOLE_OK(&server, "reload");
    REQUIRE(!craft_last(ada));
    test_client_sync(ada, false);
    REQUIRE(craft_last(ada));
    client_destroy(ada);
    stop(&server.child);
}

static Rgba colour_of_block(Studio *studio) {
    MUST(&studio->client, "look 0 -25");
    return colour_seen(&studio->client, 0.5, 0.5);
}

TEST(a_png_dropped_into_a_running_servers_mod_is_placed_and_shows_its_pixels) {
    test_write_png("mods/gems/blocks/jade.png", GREEN);
    Studio studio = studio_open_with(ARGS(MODDED, "--watch"));
    REQUIRE_CONTAINS(ask(&studio.client, "place 0 0 -3 gems:ruby"), "\"ok\":false");
    test_write_png(RUBY, RED);
    for (double give_up_at = clock_seconds() + PATIENCE_SECONDS;
         !json_value(ask(&studio.client, "place 0 0 -3 gems:ruby"), "$.ok"); clock_sleep(0.02))
        REQUIRE(clock_seconds() < give_up_at);
    REQUIRE_COLOUR(colour_of_block(&studio), c.r > 100 && c.g < 40 && c.b < 40);
    studio_close(&studio);
}

TEST(a_reload_and_a_pack_change_the_pixels_of_a_block_that_stands) {
    test_write_png(RUBY, RED);
    Studio studio = studio_open_with(ARGS(MODDED));
    MUST(&studio.client, "place 0 0 -3 gems:ruby");
    REQUIRE_COLOUR(colour_of_block(&studio), c.r > 100 && c.g < 40 && c.b < 40);

    test_write_png(RUBY, BLUE);
    CONSOLE_OK(&studio.server, "reload");
    REQUIRE_COLOUR(colour_of_block(&studio), c.b > 100 && c.r < 40 && c.g < 40);

    test_write_png(path_of_user_data("packs/mine/gems/ruby.png").text, GREEN);
    MUST(&studio.client, "set texture_pack mine");
    REQUIRE_COLOUR(colour_of_block(&studio), c.g > 100 && c.r < 40 && c.b < 40);

    test_write_png("mods/gems/blocks/amber.png", RED);
    CONSOLE_OK(&studio.server, "reload");
    MUST(&studio.client, "place 0 0 -2 gems:amber");
    REQUIRE_COLOUR(colour_of_block(&studio), c.r > 100 && c.g < 40 && c.b < 40);
    studio_close(&studio);
}
