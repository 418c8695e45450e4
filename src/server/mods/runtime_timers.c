/* Callbacks for later: those that wait for ticks or for land, and the stored timers of blocks. */
#include "server/game/activity.h"
#include "server/mods/notices.h"
#include "server/mods/runtime_state.h"
#include "server/mods/sandbox.h"

#define SECONDS_MAX 1e9

enum { TIMERS_PER_MOD = 10000, LOADING_CHUNKS_PER_MOD = 4096, FAILURES_MAX = 5, BLOCKS_PER_TICK = 256 };

typedef struct Timer {
    int64_t id;
    Callback callback;   /* None once it is over. */
    int64_t due, period; /* Ticks. */
    int failures;
    int chunk_count; /* Above 0, it waits for `land`. */
    ChunkBox land;
} Timer;

typedef struct Schedule {
    const Mod *mod;
    ARRAY(Timer) timers; /* In order of id. */
    int loading_chunks;
} Schedule;

struct Timers {
    ARRAY(Schedule *) schedules;
    int64_t tick, last_id;
    ChunkMap alarms; /* For each active chunk with timers, a time that is no later than its first. */
};

Timers *timers_create(void) { return mem_alloc(sizeof(Timers)); }

void timers_destroy(Timers *timers) {
    for (size_t i = 0; i < timers->schedules.count; i++) {
        ARRAY_FREE(timers->schedules.items[i]->timers);
        free(timers->schedules.items[i]);
    }
    ARRAY_FREE(timers->schedules);
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&timers->alarms, &cursor));) free(slot->value);
    chunk_map_free(&timers->alarms);
    free(timers);
}

static Schedule *schedule_of(Timers *timers, const Mod *mod) {
    for (size_t i = 0; i < timers->schedules.count; i++)
        if (timers->schedules.items[i]->mod == mod) return timers->schedules.items[i];
    Schedule *schedule = mem_duplicate(&(Schedule){.mod = mod}, sizeof *schedule);
    ARRAY_PUSH(timers->schedules, schedule);
    return schedule;
}

static void end(Runtime *runtime, Schedule *schedule, Timer *timer) {
    runtime_let_go(runtime, &timer->callback);
    schedule->loading_chunks -= timer->chunk_count;
    timer->chunk_count = 0;
}

static bool has_land(Game *game, const Timer *timer) {
    if (!timer->chunk_count) return true;
    bool is_ready = true;
    FOR_BOX (ChunkPos, chunk, timer->land)
        is_ready &= world_want(game->world, chunk, false) == PRESENCE_READY;
    return is_ready;
}

static void fire(Runtime *runtime, Schedule *schedule, size_t index) {
    Error ignored;
    Verdict verdict = runtime_call(runtime, schedule->timers.items[index].callback, NULL, NULL, &ignored);
    Timer *timer = &schedule->timers.items[index];
    timer->due = runtime->timers->tick + timer->period;
    timer->failures = verdict == VERDICT_FAILED ? timer->failures + 1 : 0;
    if (timer->failures == FAILURES_MAX)
        notice_warning(runtime->context->game,
                       "a timer of the mod %s has failed %d times running, and is stopped: %s",
                       schedule->mod->name, FAILURES_MAX, runtime->context->mishap.cause.text);
    if (!timer->period || timer->failures == FAILURES_MAX) end(runtime, schedule, timer);
}

static void run_schedule(Runtime *runtime, Schedule *schedule) {
    for (size_t i = 0; i < schedule->timers.count; i++) {
        const Timer *timer = &schedule->timers.items[i];
        if (timer->callback.mod && timer->due <= runtime->timers->tick &&
            has_land(runtime->context->game, timer) &&
            !sandbox_would_skip(runtime->context, timer->callback.mod, timer->callback.reference))
            fire(runtime, schedule, i);
    }
    size_t kept = 0;
    for (size_t i = 0; i < schedule->timers.count; i++)
        if (schedule->timers.items[i].callback.mod)
            schedule->timers.items[kept++] = schedule->timers.items[i];
    schedule->timers.count = kept;
}

static void set_alarm(Timers *timers, ChunkPos chunk, int64_t due_ms) {
    int64_t *alarm = chunk_map_get(&timers->alarms, chunk);
    if (alarm) *alarm = MIN(*alarm, due_ms);
    else chunk_map_put(&timers->alarms, chunk, mem_duplicate(&due_ms, sizeof due_ms));
}

/* A timer waits, as the rest of the data does, while no mod gives its block an `on_timer`. */
static int64_t due_of(const Runtime *runtime, const BlockData *data) {
    int64_t due_ms = data->kind == BLOCK_DATA_MODS ? block_record_due_ms(buffer_span(&data->bytes)) : 0;
    const WorldView *view = world_view(runtime->context->game->world);
    return due_ms && events_timer_of(runtime, view_cell(view, data->block)).mod ? due_ms : 0;
}

void timers_wake(void *mods, ChunkPos chunk) {
    Runtime *runtime = mods;
    const BlockDataList *list = world_block_data(runtime->context->game->world, chunk);
    for (size_t i = 0; i < list->count; i++) {
        int64_t due_ms = due_of(runtime, &list->items[i]);
        if (due_ms) set_alarm(runtime->timers, chunk, due_ms);
    }
}

/* An earlier callback may have changed the block. */
static bool ring_block(Runtime *runtime, BlockPos block) {
    Game *game = runtime->context->game;
    Cell cell = view_cell(world_view(game->world), block);
    Callback callback = events_timer_of(runtime, cell);
    if (!callback.mod || sandbox_would_skip(runtime->context, callback.mod, callback.reference)) return false;
    int64_t due_ms = block_record_due_ms(block_record_of(game, block));
    if (!due_ms || due_ms > game_time_ms(game)) return false;
    block_record_set_due(game, block, 0);
    events_note(runtime, &(Deed){DEED_TIMER, .block = block, .cell = cell});
    events_dispatch(runtime);
    return true;
}

/* A record that is rewritten moves to the end of its chunk's list, so under load the blocks take turns. */
static int ring_chunk(Runtime *runtime, ChunkPos chunk, int most) {
    Game *game = runtime->context->game;
    free(chunk_map_remove(&runtime->timers->alarms, chunk));
    if (!activity_holds(game, chunk)) return 0;
    ARRAY(BlockPos) due = {0};
    const BlockDataList *list = world_block_data(game->world, chunk);
    for (size_t i = 0; i < list->count; i++) {
        int64_t due_ms = due_of(runtime, &list->items[i]);
        if (due_ms && due_ms <= game_time_ms(game)) ARRAY_PUSH(due, list->items[i].block);
    }
    int rung = 0;
    for (size_t i = 0; i < due.count && rung < most; i++) rung += ring_block(runtime, due.items[i]);
    ARRAY_FREE(due);
    timers_wake(runtime, chunk);
    return rung;
}

void timers_tick(void *mods) {
    Runtime *runtime = mods;
    Timers *timers = runtime->timers;
    events_dispatch(runtime);
    timers->tick++;
    for (size_t i = 0; i < timers->schedules.count; i++) run_schedule(runtime, timers->schedules.items[i]);

    ChunkList due = {0};
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&timers->alarms, &cursor));)
        if (*(const int64_t *)slot->value <= game_time_ms(runtime->context->game)) ARRAY_PUSH(due, slot->pos);
    int left = BLOCKS_PER_TICK;
    for (size_t i = 0; i < due.count && left; i++)
        left -= ring_chunk(runtime, due.items[(i + (size_t)timers->tick) % due.count], left);
    ARRAY_FREE(due);
}

static int start(Arguments *arguments, Timer timer) {
    Timers *timers = arguments->runtime->timers;
    Schedule *schedule = schedule_of(timers, arguments->mod);
    int function = arguments_take(arguments, LUA_TFUNCTION, "a function");
    if (schedule->timers.count >= TIMERS_PER_MOD)
        arguments_fail(arguments, "would pass the %d timers that a mod may have", TIMERS_PER_MOD);
    if (schedule->loading_chunks + timer.chunk_count > LOADING_CHUNKS_PER_MOD)
        arguments_fail(arguments,
                       "would pass the %d chunks that a mod may wait for; load one box after the other",
                       LOADING_CHUNKS_PER_MOD);
    timer.callback = runtime_keep(arguments->lua, function);
    timer.id = ++timers->last_id;
    timer.due += timers->tick;
    schedule->loading_chunks += timer.chunk_count;
    ARRAY_PUSH(schedule->timers, timer);
    lua_pushinteger(arguments->lua, timer.id);
    return 1;
}

static int64_t read_ticks(Arguments *arguments) {
    int64_t ticks = llround(arguments_number(arguments, 0, SECONDS_MAX) * TICKS_PER_SECOND);
    return MAX(ticks, 1);
}

static int after(Arguments *arguments) { return start(arguments, (Timer){.due = read_ticks(arguments)}); }

static int every(Arguments *arguments) {
    int64_t ticks = read_ticks(arguments);
    return start(arguments, (Timer){.due = ticks, .period = ticks});
}

static int load(Arguments *arguments) {
    ChunkBox land = box_chunks(runtime_read_region(arguments));
    return start(arguments, (Timer){.due = 1, .chunk_count = (int)chunk_box_count(land), .land = land});
}

static int cancel(Arguments *arguments) {
    Schedule *schedule = schedule_of(arguments->runtime->timers, arguments->mod);
    int64_t id =
        arguments_skip_nil(arguments)
            ? 0
            : lua_tointeger(arguments->lua,
                            arguments_take(arguments, LUA_TNUMBER, "what hewn.after or hewn.every returned"));
    size_t index = 0;
    while (index < schedule->timers.count && schedule->timers.items[index].id != id) index++;
    bool runs = index < schedule->timers.count && schedule->timers.items[index].callback.mod;
    if (runs) end(arguments->runtime, schedule, &schedule->timers.items[index]);
    lua_pushboolean(arguments->lua, runs);
    return 1;
}

static int set_timer(Arguments *arguments) {
    Game *game = arguments->game;
    Errand errand = {ERRAND_TIMER, .block = arguments_position(arguments)};
    if (!arguments_skip_nil(arguments))
        errand.due_ms = game_time_ms(game) + 1 + llround(arguments_number(arguments, 0, SECONDS_MAX) * 1000);
    Cell cell = view_cell(world_view(game->world), errand.block);
    if (errand.due_ms && cell && cell != CELL_UNLOADED && !events_timer_of(arguments->runtime, cell).mod)
        arguments_fail(arguments, "needs a block with an on_timer, and %s has none",
                       registry_block(game->parts.registry, cell)->name);
    runtime_run_errand(arguments, errand);
    if (errand.due_ms && activity_holds(game, block_chunk(errand.block)))
        set_alarm(arguments->runtime->timers, block_chunk(errand.block), errand.due_ms);
    return 0;
}

const RuntimeFunction TIMER_FUNCTIONS[] = {{"after", "seconds, callback", FUNCTION_ANY_TIME, after},
                                           {"every", "seconds, callback", FUNCTION_ANY_TIME, every},
                                           {"cancel", "timer", FUNCTION_ANY_TIME, cancel},
                                           {"load", "x1, y1, z1, x2, y2, z2, callback", FUNCTION_PLAYS, load},
                                           {"set_timer", "x, y, z, seconds", FUNCTION_CHANGES, set_timer},
                                           {0}};
