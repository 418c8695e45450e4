/** @file
 *  Changes that mods make anywhere in the world. One is made at once if its chunk is ready. Otherwise it
 * waits in that chunk's queue, which is worked off as soon as the chunk has loaded and before anything can
 * read it.
 */
#pragma once

#include "server/game/mod_data.h"

enum { ERRAND_CHUNKS_MAX = 2048, ERRAND_COST_MAX = 1 << 17 };

typedef enum ErrandKind {
    ERRAND_CHANGE,
    ERRAND_VALUE,
    ERRAND_TIMER,
    ERRAND_DROP,
    ERRAND_CREATURE
} ErrandKind;

typedef struct Errand {
    ErrandKind kind;
    const char *mod; /**< It lasts until errands_finish(). */
    union {
        Change change;
        struct {
            BlockPos block;
            char key[MOD_KEY_SIZE];
            Span value; /**< It is copied if it has to wait. */
            int64_t due_ms;
        };
        struct {
            Vec3 point;
            Stack stack;
            const CreatureType *creature;
        };
    };
} Errand;

/** The caller frees it with errands_destroy(), after errands_finish(). */
Errands *errands_create(void);

void errands_destroy(Errands *errands);

/** What an errand weighs, in changes to single blocks. */
int errand_cost(const Errand *errand);

/** Fails if too much is waiting, or if it is made at once and passes a limit. */
bool errands_run(Game *game, const Errand *errand, Error *error);

/** Call it after each collecting of jobs. */
void errands_advance(Game *game);

/** Waits for the land, and makes every change. */
void errands_finish(Game *game);

/** Marks the errands so far, for errands_progress(). */
uint64_t errands_mark(const Game *game);

/** PRESENCE_READY once all from after one mark up to another are made. */
Presence errands_progress(const Game *game, uint64_t after, uint64_t mark);
