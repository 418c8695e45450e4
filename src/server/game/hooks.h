/** @file
 *  How the mods hear of the game, which lies below them. All but `note`, `wake` and `command` may run a
 *  mod's code. That code may change blocks, bags and players, but it removes
 *  no player and frees no entity.
 */
#pragma once

#include "server/game/player.h"

typedef enum DeedKind {
    DEED_START,
    DEED_JOIN,
    DEED_LEAVE,
    DEED_CHAT,
    DEED_PLACE,
    DEED_DIG,
    DEED_USE,
    DEED_STEP,
    DEED_HURT,
    DEED_DEATH,
    DEED_RESPAWN,
    DEED_CREATURE_DEATH,
    DEED_TIMER,
    DEED_KIND_COUNT
} DeedKind;

/** Something that is about to happen, or just has. Whatever does not apply is zero. */
typedef struct Deed {
    DeedKind kind;
    const Player *player, *attacker;
    BlockPos block;
    Cell cell;
    Span block_record; /**< What a block that was dug held: see mod_data.h. */
    ItemId item;
    Place slot;
    int amount;
    const char *text; /**< What was said, or the cause of a harm. */
    const CreatureType *creature;
    Vec3 point; /**< Where the creature is. */
} Deed;

typedef struct ModCommand {
    CommandMessage offer;
    bool for_operators;
} ModCommand;

typedef struct HookTable {
    /** Asks whether a deed may go ahead. `why` may come back empty. */
    bool (*allows)(void *mods, const Deed *deed, Error *why);
    /** Keeps a copy of a deed that is done, for the next `settle`. */
    void (*note)(void *mods, const Deed *deed);
    /** Runs the callbacks that are owed. The game is consistent. */
    void (*settle)(void *mods);
    /** A tick's worth of time has passed. */
    void (*tick)(void *mods);
    /** A chunk has become active. */
    void (*wake)(void *mods, ChunkPos chunk);
    /** A player is about to be freed. */
    void (*part)(void *mods, Player *player);
    bool (*answer)(void *mods, Player *player, const Answer *answer, Error *why);
    /** Returns NULL past the last. */
    const ModCommand *(*command)(void *mods, size_t index);
    /** `player` is NULL for the console. `reply` gets what to say, whether it has worked or not. */
    bool (*run_command)(void *mods, size_t index, const Player *player, const char *arguments, Error *reply);
} HookTable;

/** All zero is a game without mods. */
typedef struct Hooks {
    const HookTable *table;
    void *mods;
} Hooks;

static inline bool hooks_allow(Hooks hooks, Deed deed, Error *why) {
    return !hooks.table || hooks.table->allows(hooks.mods, &deed, why);
}

static inline void hooks_note(Hooks hooks, Deed deed) {
    if (hooks.table) hooks.table->note(hooks.mods, &deed);
}

static inline void hooks_settle(Hooks hooks) {
    if (hooks.table) hooks.table->settle(hooks.mods);
}

static inline void hooks_tick(Hooks hooks) {
    if (hooks.table) hooks.table->tick(hooks.mods);
}

static inline void hooks_wake(Hooks hooks, ChunkPos chunk) {
    if (hooks.table) hooks.table->wake(hooks.mods, chunk);
}

static inline void hooks_part(Hooks hooks, Player *player) {
    if (hooks.table) hooks.table->part(hooks.mods, player);
}

static inline bool hooks_answer(Hooks hooks, Player *player, const Answer *answer, Error *why) {
    return !hooks.table || hooks.table->answer(hooks.mods, player, answer, why);
}

static inline const ModCommand *hooks_command(Hooks hooks, size_t index) {
    return hooks.table ? hooks.table->command(hooks.mods, index) : NULL;
}
