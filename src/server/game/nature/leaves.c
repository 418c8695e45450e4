/* A log holds the leaves that a short path through leaves joins to it, corners included. Only leaves that a
 * log held until it went are ever asked whether another does, so a crown that never had one stays. */
#include "server/game/nature/workings.h"

enum {
    REACH = 6,
    EDGE = 2 * REACH + 1,
    DECAY_TICKS_MIN = TICKS_PER_SECOND,
    DECAY_TICKS_MAX = 8 * TICKS_PER_SECOND
};

typedef struct Crown {
    BlockPos start;
    bool seen[EDGE][EDGE][EDGE];
    BlockPos leaves[EDGE * EDGE * EDGE]; /* After `start`, nearest first. */
    int count, reads;
} Crown;

static bool can_decay(const BlockType *type) { return type->decays && type->variant != LEAVES_PLACED; }

/* Adds the leaves around a block, and returns whether a log is among its neighbours. */
static bool look_around(const Game *game, Crown *crown, BlockPos centre) {
    bool has_log = false;
    BlockBox box = box_around(centre, 1);
    FOR_BOX (BlockPos, at, box) {
        bool *seen = &crown->seen[at.y - crown->start.y + REACH][at.z - crown->start.z + REACH]
                                 [at.x - crown->start.x + REACH];
        if (*seen) continue;
        *seen = true;
        crown->reads++;
        const BlockType *type = nature_block(game, at);
        has_log |= type->holds_leaves || type->missing;
        if (can_decay(type)) crown->leaves[crown->count++] = at;
    }
    return has_log;
}

/* Lists the leaves within reach. With `until_log` it stops at the first log, and returns whether it met one.
 */
static bool explore(Game *game, Crown *crown, BlockPos start, bool until_log) {
    *crown = (Crown){.start = start, .seen[REACH][REACH][REACH] = true, .leaves = {start}, .count = 1};
    bool met_log = false;
    for (int step = 0, next = 0; step < REACH; step++)
        for (int end = crown->count; next < end && !met_log; next++)
            met_log = look_around(game, crown, crown->leaves[next]) && until_log;
    nature_spend(game, 1 + crown->reads / READS_PER_COST);
    return met_log;
}

void leaves_release(Game *game, Task task) {
    if (!nature_can_see(game, task, box_around(task.block, REACH))) return;
    Crown crown;
    explore(game, &crown, task.block, false);
    for (int i = 1; i < crown.count; i++)
        nature_book(game, crown.leaves[i], TASK_DECAY,
                    random_between(&game->random, DECAY_TICKS_MIN, DECAY_TICKS_MAX));
}

void leaves_decay(Game *game, Task task) {
    if (!nature_can_see(game, task, box_around(task.block, REACH))) return;
    Crown crown;
    if (can_decay(nature_block(game, task.block)) && !explore(game, &crown, task.block, true))
        nature_displace(game, task.block, CELL_AIR);
}
