#include "support/test_game.h"

#include "server/game/actions.h"

TestGame test_game_open(const char *folder) {
    return test_game_open_with(folder, (GameRules){.creative = true}, NULL);
}

TestGame test_game_open_with(const char *folder, GameRules rules, const char *mods) {
    WorldRequest request = {.folder = folder,
                            .mode = STORE_WRITE,
                            .settings = settings_default(),
                            .mod_folders = {mods},
                            .mod_folder_count = mods != NULL};
    rules.max_players = rules.max_players ? rules.max_players : 4;
    rules.day_minutes = 20;
    request.settings.seed.given = true;
    request.settings.generator = GENERATOR_FLAT;
    TestGame test = {0};
    REQUIRE_OK(test.folder = world_folder_open(&request, &error));
    const StoreSummary *summary = &test.folder->summary;
    WorldParts parts = {.registry = test.folder->registry,
                        .generator = &test.folder->generator,
                        .store = test.folder->store,
                        .writer = writer_create(test.folder->store, summary->last_batch_id),
                        .jobs = job_pool_create(2),
                        .last_journal_id = summary->last_journal_id};
    test.game = game_create(parts, rules, summary);
    mods_attach(test.folder->mods, test.game);
    test.stone = test.folder->recipe.materials.stone;
    test.water = test.folder->recipe.materials.water;
    return test;
}

void test_game_close(TestGame *test) {
    WorldParts parts = test->game->parts;
    mods_detach(test->folder->mods);
    job_pool_destroy(parts.jobs);
    game_destroy(test->game);
    REQUIRE_OK(writer_close(parts.writer, &error));
    world_folder_close(test->folder);
}

void test_game_settle(TestGame *test) {
    do {
        job_pool_wait(test->game->parts.jobs);
        game_update(test->game, test->game->now);
    } while (job_pool_pending(test->game->parts.jobs));
}

void test_game_run(TestGame *test, int ticks) {
    Game *game = test->game;
    for (int i = 0; i < ticks; i++) {
        game_update(game, game->now + 1.0 / TICKS_PER_SECOND);
        test_game_settle(test);
        game_tick(game);
        writer_wait(game->parts.writer, writer_newest_id(game->parts.writer));
        test_game_settle(test);
    }
}

Player *test_game_join(TestGame *test, const char *name) {
    PlayerKey key = {{0}};
    text_copy((char *)key.bytes, sizeof key.bytes, name);
    Player *player;
    REQUIRE_OK(player = game_join(test->game, &key, name, &error));
    player->is_listening = true;
    while (player->arrival.pending) test_game_run(test, 1);
    return player;
}

static void load(TestGame *test, BlockBox box) {
    world_want_box(test->game->world, box);
    test_game_settle(test);
}

void test_game_fill(TestGame *test, BlockPos a, BlockPos b, Cell cell) {
    BlockBox box = box_between(a, b);
    ChunkBox chunks = box_chunks(box);
    load(test, box);
    FOR_BOX (ChunkPos, pos, chunks) game_change(test->game, (Change){pos, box_within(box, pos), cell}, "");
}

Cell test_game_cell(TestGame *test, BlockPos block) {
    load(test, (BlockBox){block, block});
    return view_cell(world_view(test->game->world), block);
}

void test_game_steps(Player *player, uint8_t keys, uint32_t count, uint8_t edits_before) {
    InputsMessage inputs = {.epoch = player->epoch,
                            .first_step = player->steps_done + (uint32_t)player->steps.count,
                            .count = count};
    for (uint32_t i = 0; i < count; i++) inputs.steps[i] = (Step){{.keys = keys}, edits_before};
    actions_receive_inputs(player, &inputs);
}

const ResultMessage *test_game_answer(const TestGame *test, const Player *player, uint32_t sequence) {
    for (size_t i = 0; i < test->game->events.count; i++) {
        const GameEvent *event = &test->game->events.items[i];
        if (event->player == player->id && event->message.type == MSG_EDIT_RESULT &&
            event->message.result.sequence == sequence)
            return &event->message.result;
    }
    return NULL;
}
