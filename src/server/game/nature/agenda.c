#include "server/game/nature/agenda.h"

#include <assert.h>

enum { SLOTS = AGENDA_DELAY_MAX + 1 };

typedef struct Restless {
    Sweep sweep;
    bool has_sweep;
    int task_count;
} Restless;

typedef ARRAY(Task) Tasks;

struct Agenda {
    Writer *writer;
    Tasks slots[SLOTS]; /* A ring, by tick. */
    size_t now, taken, task_count;
    ChunkMap booked[TASK_KIND_COUNT]; /* Sets of blocks: see key_of(). */
    ChunkMap restless;
    ChunkList calmed; /* Those that ran out of work in this tick, and may have found more since. */
    ARRAY(Restless *) sweeps;
    size_t first_sweep;
};

/* A ChunkMap hashes any three integers. */
static ChunkPos key_of(BlockPos block) { return (ChunkPos){{block.x, block.y, block.z}}; }

Agenda *agenda_create(Writer *writer) {
    Agenda *agenda = mem_alloc(sizeof *agenda);
    agenda->writer = writer;
    return agenda;
}

void agenda_destroy(Agenda *agenda) {
    for (int i = 0; i < SLOTS; i++) ARRAY_FREE(agenda->slots[i]);
    for (int kind = 0; kind < TASK_KIND_COUNT; kind++) chunk_map_free(&agenda->booked[kind]);
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&agenda->restless, &cursor));) free(slot->value);
    chunk_map_free(&agenda->restless);
    ARRAY_FREE(agenda->calmed);
    ARRAY_FREE(agenda->sweeps);
    free(agenda);
}

static Restless *stir(Agenda *agenda, ChunkPos chunk) {
    Restless *restless = chunk_map_get(&agenda->restless, chunk);
    if (restless) return restless;
    restless = mem_alloc(sizeof *restless);
    chunk_map_put(&agenda->restless, chunk, restless);
    ARRAY_PUSH(writer_batch(agenda->writer)->restless, (RestlessRecord){chunk, true});
    return restless;
}

void agenda_book(Agenda *agenda, Task task, int delay_ticks) {
    assert(delay_ticks > 0 && delay_ticks <= AGENDA_DELAY_MAX);
    if (!block_in_world(task.block) || chunk_map_get(&agenda->booked[task.kind], key_of(task.block))) return;
    ChunkPos chunk = block_chunk(task.block);
    if (agenda->task_count == AGENDA_TASKS_MAX) {
        LocalPos local = block_local(task.block);
        if (task.kind == TASK_SETTLE)
            agenda_add_sweep(agenda, (Sweep){.chunk = chunk, .box = {local, local}});
        return;
    }
    if (task.kind == TASK_SETTLE) stir(agenda, chunk)->task_count++;
    chunk_map_put(&agenda->booked[task.kind], key_of(task.block), agenda);
    Tasks *slot = &agenda->slots[(agenda->now + (size_t)delay_ticks) % SLOTS];
    ARRAY_PUSH(*slot, task);
    agenda->task_count++;
}

bool agenda_take(Agenda *agenda, Task *task) {
    const Tasks *due = &agenda->slots[agenda->now];
    if (agenda->taken == due->count) return false;
    *task = due->items[agenda->taken++];
    agenda->task_count--;
    chunk_map_remove(&agenda->booked[task->kind], key_of(task->block));
    ChunkPos chunk = block_chunk(task->block);
    if (task->kind == TASK_SETTLE && !--stir(agenda, chunk)->task_count) ARRAY_PUSH(agenda->calmed, chunk);
    return true;
}

void agenda_add_sweep(Agenda *agenda, Sweep sweep) {
    Restless *restless = stir(agenda, sweep.chunk);
    if (!restless->has_sweep) {
        restless->sweep = sweep;
        restless->has_sweep = true;
        ARRAY_PUSH(agenda->sweeps, restless);
        return;
    }
    LocalBox *box = &restless->sweep.box;
    for (int a = 0; a < 3; a++) {
        box->min.axis[a] = MIN(box->min.axis[a], sweep.box.min.axis[a]);
        box->max.axis[a] = MAX(box->max.axis[a], sweep.box.max.axis[a]);
    }
    restless->sweep.bared |= sweep.bared;
}

Sweep *agenda_sweep(Agenda *agenda, size_t place) {
    place += agenda->first_sweep;
    return place < agenda->sweeps.count ? &agenda->sweeps.items[place]->sweep : NULL;
}

void agenda_finish_sweep(Agenda *agenda, size_t place) {
    Restless **queue = agenda->sweeps.items + agenda->first_sweep++;
    queue[place]->has_sweep = false;
    ARRAY_PUSH(agenda->calmed, queue[place]->sweep.chunk);
    for (; place > 0; place--) queue[place] = queue[place - 1];
    if (agenda->first_sweep * 2 < agenda->sweeps.count) return;
    ARRAY_REMOVE(agenda->sweeps, 0, agenda->first_sweep);
    agenda->first_sweep = 0;
}

static void store_calm(Agenda *agenda, ChunkPos chunk) {
    const Restless *restless = chunk_map_get(&agenda->restless, chunk);
    if (!restless || restless->has_sweep || restless->task_count) return;
    free(chunk_map_remove(&agenda->restless, chunk));
    ARRAY_PUSH(writer_batch(agenda->writer)->restless, (RestlessRecord){chunk, false});
}

void agenda_end_tick(Agenda *agenda) {
    for (size_t i = 0; i < agenda->calmed.count; i++) store_calm(agenda, agenda->calmed.items[i]);
    agenda->calmed.count = 0;
    if (agenda->taken < agenda->slots[agenda->now].count) return;
    ARRAY_FREE(agenda->slots[agenda->now]);
    agenda->taken = 0;
    agenda->now = (agenda->now + 1) % SLOTS;
    for (int kind = 0; kind < TASK_KIND_COUNT; kind++)
        if (!agenda->booked[kind].count) chunk_map_free(&agenda->booked[kind]);
}

size_t agenda_task_count(const Agenda *agenda) { return agenda->task_count; }

size_t agenda_restless_count(const Agenda *agenda) { return agenda->restless.count; }
