#include "support/test_nature.h"

#include "server/game/entities/entities.h"

static TestGame test;

TestGame *nature_test_open(const char *mod) {
    if (mod) test_write("mods/test/init.lua", mod);
    test = test_game_open_with("world", (GameRules){0}, mod ? "mods" : NULL);
    return &test;
}

void nature_test_close(void) { test_game_close(&test); }

static CellName full_name(const char *name) {
    CellName full;
    text_format(full.text, sizeof full.text, "%s%s",
                strchr(name, ':') || text_same(name, "air") ? "" : "base:", name);
    return full;
}

Cell block_named(const char *name) {
    Cell cell;
    REQUIRE_OK(registry_find(test.folder->registry, full_name(name).text, &cell, &error));
    return cell;
}

const char *name_at(int32_t x, int32_t y, int32_t z) {
    static CellName name;
    name = registry_cell_name(test.folder->registry, test_game_cell(&test, AT(x, y, z)));
    return name.text + (text_starts_with(name.text, "base:") ? strlen("base:") : 0);
}

void set_block(int32_t x, int32_t y, int32_t z, const char *name) {
    fill_box(AT(x, y, z), AT(x, y, z), name);
}

void fill_box(BlockPos a, BlockPos b, const char *name) { test_game_fill(&test, a, b, block_named(name)); }

int count_blocks(BlockPos a, BlockPos b, const char *name) {
    BlockBox box = box_between(a, b);
    world_want_box(test.game->world, box);
    test_game_settle(&test);
    Cell wanted = block_named(name);
    int count = 0;
    FOR_BOX (BlockPos, at, box)
        count += view_block(world_view(test.game->world), at)->first_variant == wanted;
    return count;
}

int count_drops(const char *item) {
    ItemId id;
    REQUIRE_OK(catalog_find(test.game->catalog, full_name(item).text, &id, &error));
    return (int)drops_count(test.game, id);
}

static int run_tick(void) {
    Game *game = test.game;
    game->events.count = 0;
    game_update(game, game->now + 1.0 / TICKS_PER_SECOND);
    test_game_settle(&test);
    game_tick(game);
    int changes = 0;
    for (size_t i = 0; i < game->events.count; i++)
        changes += game->events.items[i].message.type == MSG_CHANGE;
    return changes;
}

int run_ticks(int ticks) {
    int most = 0;
    while (ticks--) {
        int changes = run_tick();
        most = MAX(most, changes);
    }
    return most;
}

int run_to_rest(void) {
    enum { TICKS_MAX = 20000 };
    int changes = 0;
    for (int ticks = 0; nature_load(test.game).tasks || nature_load(test.game).restless_chunks; ticks++) {
        REQUIRE(ticks < TICKS_MAX);
        changes += run_tick();
    }
    return changes;
}
