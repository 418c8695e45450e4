/* The lists of a real game go to a client that has no connection. */
#include "client/game/client.h"

#include "common/protocol/creature_list.h"
#include "server/game/entities/sight.h"
#include "support/test_entities.h"

static TestGame test;
static Player *ada;
static ClientWorld world;
static Client client = {.world = &world};

static void start(void) {
    test = test_zoo_open(true);
    /* Nothing comes by itself onto stone by day. */
    test_game_fill(&test, AT(-60, -1, -60), AT(60, -1, 60), test.stone);
    ada = test_game_join(&test, "Ada");
    test_game_run(&test, 10);
    world.registry = test.game->parts.registry;
    client.self.body = ada->body;
    client.now = 1;
}

static void end(void) {
    herd_free(&client.herd);
    test_game_close(&test);
}

/* Returns the size of the payload. */
static size_t hear(bool whole) {
    Span list = sight_list(test.game, ada, whole);
    client.ticks_heard++;
    client.last_tick = test.game->tick;
    if (list.size) REQUIRE_OK(herd_receive(&client, list, &error));
    return list.size;
}

TEST(things_at_rest_are_seldom_listed_and_their_going_is_told_at_once) {
    start();
    drops_put(test.game, POINT(8, 0, 8), test_stack(&test, "base:stone", 7));
    test_game_run(&test, 30);
    int lists = 0;
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++, test_game_run(&test, 1)) lists += hear(false) > 0;
    ck_assert_int_eq(lists, 1);
    Entity *drop = test_nearest(&test, ENTITY_DROP, ada->body.position);
    const Being *being = client.herd.beings.items;
    REQUIRE(client.herd.beings.count == 1 && being->is_item && being->stack.count == 7);
    REQUIRE(vec3_distance(being->position, drop->body.position) < 0.02);
    parcels_remove(test.game, drop);
    hear(false);
    ck_assert_int_eq(client.herd.beings.count, 0);
    end();
}

TEST(crowded_view_fits_a_datagram_nearest_first_and_items_hide_no_creature) {
    start();
    test.game->last_id = UINT32_MAX - 1000;
    for (int i = 0; i < 200; i++) drops_put(test.game, POINT(3, 0, 3), test_stack(&test, "base:sword", 1));
    for (int i = 0; i < 200; i++) test_summon(&test, "zoo:post", POINT(-50 + i * 0.2, 0, 0));
    size_t size = hear(true);
    REQUIRE(size <= ENTITY_LIST_SIZE_MAX && size > ENTITY_LIST_SIZE_MAX - 20);
    Buffer packet = {0};
    message_encode(&(Message){.type = MSG_ENTITIES, .payload = sight_list(test.game, ada, true)}, &packet);
    REQUIRE(packet.size <= DATAGRAM_LIMIT);
    buffer_free(&packet);
    const Being *last = &client.herd.beings.items[client.herd.beings.count - 1];
    REQUIRE(!last->is_item && last->position.x < -12 && last->position.x > -20);
    end();
}

TEST(runner_is_drawn_smoothly_through_losses_and_struck_where_it_is_drawn) {
    enum { FRAMES_PER_TICK = 3 };
    start();
    Creature *ogre = test_summon(&test, "zoo:ogre", POINT(0.5, 0, -20.5));
    hear(true);
    double stride = ogre->type->speed / TICKS_PER_SECOND / FRAMES_PER_TICK;
    for (int tick = 0; ogre->entity.body.position.z < -2.5; tick++) {
        REQUIRE(tick < 10 * TICKS_PER_SECOND);
        test_game_run(&test, 1);
        if (tick % 5 != 4) hear(false);
        for (int frame = 0; frame < FRAMES_PER_TICK; frame++) {
            double before = client.herd.beings.items[0].position.z;
            herd_advance(&client, 1.0 / TICKS_PER_SECOND / FRAMES_PER_TICK);
            double moved = client.herd.beings.items[0].position.z - before;
            REQUIRE(moved < stride * 1.3 && moved >= (before > -18 ? stride * 0.7 : 0));
        }
    }
    const Being *being = client.herd.beings.items;
    client.controls.pitch = -10;
    ck_assert_int_eq(herd_aimed(&client, INFINITY), being->id);
    ck_assert_int_eq(herd_aimed(&client, 1), 0);
    client.controls.yaw = 30;
    ck_assert_int_eq(herd_aimed(&client, INFINITY), 0);
    Attack attack;
    REQUIRE_OK(herd_plan_attack(&client, being->id, &attack, &error));
    REQUIRE(attack.seen_at < test.game->tick);
    REQUIRE(vec3_distance(trail_at(&ogre->trail, (uint16_t)attack.seen_at), being->position) < 0.12);
    end();
}

TEST(lists_and_kinds_of_any_bytes_are_refused_or_harmless) {
    start();
    test_summon(&test, "zoo:ogre", POINT(0.5, 0, -2.5));
    drops_put(test.game, POINT(8, 0, 8), test_stack(&test, "base:stone", 7));
    Buffer list = {0}, kind = {0};
    Span good = sight_list(test.game, ada, true);
    buffer_append(&list, good.data, good.size);
    creature_list_encode(&world.registry->creatures.items[0], &kind);
    Registry *heard = registry_create();
    REQUIRE_OK(creature_list_decode(buffer_span(&kind), heard, &error));
    REQUIRE_ERROR(creature_list_decode((Span){kind.data, kind.size - 1}, heard, &error), "malformed");
    ck_assert_str_eq(heard->creatures.items[0].name, world.registry->creatures.items[0].name);

    Random random = {4};
    int refused = 0;
    for (int i = 0; i < 20000; i++) {
        uint8_t *byte = &list.data[random_between(&random, 0, (int)list.size - 1)], was = *byte;
        *byte = (uint8_t)random_next(&random);
        Error error;
        refused += !herd_receive(&client, buffer_span(&list), &error);
        *byte = was;
        herd_advance(&client, 0.01);
        for (const Being *being = client.herd.beings.items;
             being && being < client.herd.beings.items + client.herd.beings.count; being++)
            REQUIRE(being->creature < world.registry->creatures.count && isfinite(being->position.x));
        if (i % 10 == 0) herd_free(&client.herd), client.herd = (Herd){0};
    }
    REQUIRE(refused > 1000 && refused < 19000);
    buffer_free(&list);
    buffer_free(&kind);
    registry_destroy(heard);
    end();
}

TEST(a_creature_finds_its_kind_in_a_new_registry_or_is_forgotten) {
    static CreatureType kinds[] = {{.name = "zoo:ant"}, {.name = "zoo:bee"}};
    Registry before = {.creatures = {kinds, 2, 2}}, after = {.creatures = {kinds + 1, 1, 1}};
    Herd herd = {0};
    ARRAY_PUSH(herd.beings, (Being){.id = 1, .creature = 0});
    ARRAY_PUSH(herd.beings, (Being){.id = 2, .creature = 1});
    ARRAY_PUSH(herd.beings, (Being){.id = 3, .is_item = true});
    herd_change_kinds(&herd, &before, &after);
    REQUIRE(herd.beings.count == 2 && herd.beings.items[0].id == 2 && herd.beings.items[0].creature == 0);
    herd_free(&herd);
}
