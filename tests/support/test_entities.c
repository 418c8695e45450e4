#include "support/test_entities.h"

#include "server/game/arrival.h"

static const char ZOO[] =
    "hewn.creature { name = 'post', speed = 0, health = 1000, width = 1, height = 2 }\n"
    "hewn.creature { name = 'ogre', title = 'Ogre', hostile = true, width = 0.9, height = 1.8,\n"
    "  damage = 10, drops = { item = 'base:stone', min = 3, max = 3 } }\n";

TestGame test_zoo_open(bool mobs) {
    test_write("mods/zoo/init.lua", ZOO);
    return test_game_open_with("world", (GameRules){.mobs = mobs}, "mods");
}

Creature *test_summon(TestGame *test, const char *name, Vec3 feet) {
    test_game_cell(test, block_at(feet));
    REQUIRE_OK(creatures_summon(test->game, name, feet, &error));
    const EntityList *busy = &test->game->entities->busy;
    return (Creature *)busy->items[busy->count - 1];
}

int test_count_creatures(const TestGame *test, const char *name) {
    const EntityList *busy = &test->game->entities->busy;
    int count = 0;
    for (size_t i = 0; i < busy->count; i++) {
        const Creature *creature = (const Creature *)busy->items[i];
        count += creature->entity.kind == ENTITY_CREATURE && creature->health &&
                 !strcmp(creature->type->name, name);
    }
    return count;
}

void test_set_hour(TestGame *test, double hour) {
    world_clock_set(&test->game->clock, test->game->parts.writer, hour / 24);
}

void test_move(TestGame *test, Player *player, Vec3 feet) {
    arrival_near(player, feet);
    while (player->arrival.pending) test_game_run(test, 1);
    /* One sweep of the active land loads it, and the next wakes it. */
    test_game_run(test, TICKS_PER_SECOND / 2);
}

Stack test_stack(const TestGame *test, const char *item, int count) {
    return (Stack){.item = test_item(test, item), .count = (uint16_t)count};
}

Entity *test_nearest(const TestGame *test, EntityKind kind, Vec3 point) {
    const Neighbours *near = parcels_near(test->game, kind, point, 100);
    REQUIRE(near->count > 0);
    Neighbour best = near->items[0];
    for (size_t i = 1; i < near->count; i++)
        if (near->items[i].distance < best.distance) best = near->items[i];
    return best.entity;
}
