#include "support/test_mod.h"

#include "server/game/content_swap.h"

static const char PRELUDE[] =
    "local function words(...) local t = table.pack(...) for i = 1, t.n do t[i] = tostring(t[i]) end "
    "return table.concat(t, ' ') end "
    "notes = {} function note(...) notes[#notes + 1] = words(...) end "
    "hewn.command { name = 'lua', syntax = 'TEXT', run = function(event) "
    "return words(select(2, pcall(assert(load(event.text, '=typed', 't', _ENV))))) end }\n";

static void write_mod(const char *code) {
    Buffer text = {0};
    buffer_printf(&text, "%s%s", PRELUDE, code);
    test_write("mods/m/init.lua", buffer_text(&text));
    buffer_free(&text);
}

TestGame test_mod_open(const char *code) {
    write_mod(code);
    return test_game_open_with("world", (GameRules){.mobs = true, .pvp = true}, "mods");
}

void test_mod_reload(TestGame *test, const char *code) {
    write_mod(code);
    WorldFolder *folder = test->folder;
    Registry *other = registry_create(), old = *folder->registry;
    for (size_t cell = 1; cell < old.blocks.count; cell++)
        REQUIRE_OK(registry_reserve(other, registry_stored_name(&old, (Cell)cell).text, &error));
    for (size_t item = 1; item < old.catalog.items.count; item++)
        catalog_intern(&other->catalog, catalog_stored_name(&old.catalog, (ItemId)item));
    Recipe recipe = {0};
    Mods *mods;
    REQUIRE_OK(world_folder_load_mods(folder, other, &recipe, &mods, &error));

    mods_detach(folder->mods);
    test_game_settle(test);
    game_release_content(test->game);
    old = *folder->registry;
    *folder->registry = *other;
    *other = old;
    game_adopt_content(test->game);
    mods_close(folder->mods);
    mods_attach(folder->mods = mods, test->game);
    registry_destroy(other);
    recipe_free(&recipe);
}

const char *test_lua(TestGame *test, const char *code) {
    static Error reply;
    Hooks hooks = test->game->hooks;
    size_t index = 0;
    while (strcmp(hooks.table->command(hooks.mods, index)->offer.name, "lua") != 0) index++;
    REQUIRE(strlen(code) < LINE_TEXT_SIZE);
    hooks.table->run_command(hooks.mods, index, NULL, code, &reply);
    return reply.text;
}

const char *test_notes(TestGame *test) {
    return test_lua(test, "local all = table.concat(notes, '|') notes = {} return all");
}

int test_count_sent(const TestGame *test, const Player *player, MessageType type) {
    int count = 0;
    for (size_t i = 0; i < test->game->events.count; i++)
        count += test->game->events.items[i].player == player->id &&
                 test->game->events.items[i].message.type == type;
    return count;
}
