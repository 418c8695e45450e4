#include "server/game/undo.h"
#include "support/test_game.h"

static const Registry *registry;

static Cell cell_of(char letter) {
    static const char *const NAMES[] = {['.'] = "air",
                                        ['s'] = "base:stone",
                                        ['p'] = "base:planks",
                                        ['d'] = "base:dirt",
                                        ['w'] = "base:water",
                                        ['l'] = "base:door",
                                        ['L'] = "base:door[north,open]",
                                        ['h'] = "base:oak_slab",
                                        ['H'] = "base:oak_slab[double]",
                                        ['g'] = "base:grave"};
    Cell cell;
    REQUIRE_OK(registry_find(registry, NAMES[(int)letter], &cell, &error));
    return cell;
}

/* A story is a first cell, and then an actor and a cell for each change: G is the player to undo, g the same
 * before the time in question, O another, W the world and R a rollback. */
static Journal journal_of(const char *story) {
    Journal journal = {0};
    for (const char *at = story + 1; *at; at += 3) {
        JournalEntry entry = {.unix_ms = at[1] == 'g' ? 5 : 20,
                              .change = change_of_block(AT(1, 2, 3), cell_of(at[2])),
                              .old_cell = cell_of(at[-1]),
                              .has_key = strchr("GgO", at[1]),
                              .actor_key = {{at[1] == 'O' ? 2 : 1}}};
        text_copy(entry.actor, sizeof entry.actor,
                  at[1] == 'W'   ? ACTOR_WORLD
                  : at[1] == 'R' ? ACTOR_ROLLBACK " by Mo"
                                 : "Somebody");
        ARRAY_PUSH(journal, entry);
    }
    return journal;
}

TEST(undoing_a_player_keeps_what_others_did_after_them) {
    static const struct {
        const char *story;
        char now, result;
        size_t kept;
    } CASES[] = {
        {"s G.", '.', 's', 0},
        {"s G. Gd G. Gp", 'p', 's', 0},
        {"s G. Op", 'p', 'p', 1},
        {". Gd O.", '.', '.', 1},
        {"s G. Op G.", '.', 'p', 0},
        {"s g. Gd", 'd', '.', 0},
        {"s g.", '.', '.', 0},
        {"s G. Ww", 'w', 's', 0},
        {". Gl OL", 'L', '.', 0},
        {". Gh OH", 'H', 'H', 1},
        {"s G. Rs", 's', 's', 0},
        {"p G. Od O. R.", '.', '.', 1},
        {"p G. Od R.", '.', 'p', 0},
        {"s G. Gd R.", '.', 's', 0},
        {". Gg", 'g', 'g', 0},
        {"g G.", '.', '.', 0},
        /* Changes that came after the journal was read. */
        {"s G.", 'p', 'p', 1},
        {"s G.", 'w', 's', 0},
    };
    TestGame test = test_game_open("world");
    registry = test.folder->registry;
    ChunkCodec codec = {0};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Journal journal = journal_of(CASES[i].story);
        Undo *undo = undo_plan(&journal, (UndoScope){{{1}}, 10}, registry, &codec);
        Chunk *chunk = chunk_create(cell_of(CASES[i].now));
        undo_reconcile(undo, chunk, &(BlockDataList){0}, registry);
        ChangeList changes = {0};
        patch_take_changes(&undo->wanted, CHUNK(0, 0, 0), &changes);
        ck_assert_msg(changes.count == (CASES[i].now != CASES[i].result) && undo->kept == CASES[i].kept &&
                          (!changes.count || changes.items[0].cell == cell_of(CASES[i].result)),
                      "%s: %zu changes, %zu kept", CASES[i].story, changes.count, undo->kept);
        ARRAY_FREE(changes);
        chunk_destroy(chunk);
        free(undo);
        journal_free(&journal);
    }
    test_game_close(&test);
}
