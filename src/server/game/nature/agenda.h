/** @file
 *  The blocks that nature has to look at, and when. Tasks are limited in number. A large change, or a task
 * too many, becomes a sweep instead: one box for each chunk, to be searched when there is room.
 *
 *  A chunk with a sweep or a TASK_SETTLE is stored as restless, in the batch of the change that made it so.
 *  After a restart, a sweep of the whole chunk finds the work again.
 */
#pragma once

#include "common/world/chunk_map.h"
#include "server/storage/writer.h"

enum { AGENDA_TASKS_MAX = 1 << 16, AGENDA_DELAY_MAX = 1023 };

typedef enum TaskKind {
    TASK_SETTLE,  /**< A liquid or a block that may fall. */
    TASK_LOOSEN,  /**< What held it up may be gone. */
    TASK_RELEASE, /**< A log has gone from there. */
    TASK_DECAY,
    TASK_TURF,
    TASK_KIND_COUNT
} TaskKind;

typedef struct Task {
    BlockPos block;
    TaskKind kind;
    int steps_fallen;
} Task;

typedef struct Sweep {
    ChunkPos chunk;
    LocalBox box;
    bool bared; /**< Blocks that hang on the next chunk may have lost their support. */
} Sweep;

typedef struct Agenda Agenda;

/** The caller frees it with agenda_destroy(). */
Agenda *agenda_create(Writer *writer);

void agenda_destroy(Agenda *agenda);

/** Books a task for 1 to AGENDA_DELAY_MAX ticks from now, unless that block has one of the kind. */
void agenda_book(Agenda *agenda, Task task, int delay_ticks);

/** Gives the next task that is due. */
bool agenda_take(Agenda *agenda, Task *task);

/** Adds a sweep, or widens the one that its chunk has. */
void agenda_add_sweep(Agenda *agenda, Sweep sweep);

/** Returns a sweep by its place in the queue, or NULL. The caller may shrink its box. */
Sweep *agenda_sweep(Agenda *agenda, size_t place);

void agenda_finish_sweep(Agenda *agenda, size_t place);

/** Stores which chunks have come to rest. The agenda's time goes on only if all that was due has been taken,
 *  so under load everything slows down alike and keeps its order. */
void agenda_end_tick(Agenda *agenda);

size_t agenda_task_count(const Agenda *agenda);

size_t agenda_restless_count(const Agenda *agenda);
