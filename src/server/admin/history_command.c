/* `history` reads the journal on a worker. */
#include "common/base/clock.h"
#include "common/world/chunk_codec.h"
#include "server/admin/history_commands.h"

typedef struct HistoryJob {
    Job job;
    Store *store;
    const Registry *registry;
    BlockPos block;
    int64_t after_batch_id, start_ms;
    bool ok, finished, has_forgotten;
    Buffer lines;
    Error error;
} HistoryJob;

static Cell cell_before(const JournalEntry *entry, LocalPos pos, ChunkCodec *codec) {
    if (!entry->old_chunk.size) return entry->old_cell;
    Error error;
    Chunk *chunk = chunk_decode(codec, buffer_span(&entry->old_chunk), &error);
    Cell cell = chunk ? chunk_get(chunk, pos) : CELL_UNLOADED;
    chunk_destroy(chunk);
    return cell;
}

static void run_history(Job *job, int worker) {
    (void)worker;
    HistoryJob *history = (HistoryJob *)job;
    LocalPos pos = block_local(history->block);
    StoredChunk stored;
    ChunkCodec codec = {0};
    history->ok = history->store->read_chunk(history->store, block_chunk(history->block), JOURNAL_WHOLE,
                                             &stored, &history->error);
    for (size_t i = 0; history->ok && i < stored.journal.count; i++) {
        const JournalEntry *entry = &stored.journal.items[i];
        if (!local_box_contains(entry->change.box, pos)) continue;
        if (entry->unix_ms <= history->start_ms) {
            history->has_forgotten = true;
            continue;
        }
        Cell before = cell_before(entry, pos, &codec);
        if (before == entry->change.cell) continue;
        buffer_printf(&history->lines, "%s %s %s -> %s\n", clock_stamp(entry->unix_ms).text,
                      *entry->actor ? entry->actor : "(console)",
                      registry_cell_name(history->registry, before).text,
                      registry_cell_name(history->registry, entry->change.cell).text);
    }
    chunk_codec_free(&codec);
    stored_chunk_free(&stored);
}

static void finish_history(Job *job) { ((HistoryJob *)job)->finished = true; }

static Outcome command_history(Call *call) {
    const WorldParts *parts = &call->game->parts;
    BlockPos block;
    if (!block_parse_next(&call->arguments, &block, &call->error)) return OUTCOME_FAILED;
    if (!call->job) {
        call->job = mem_alloc(sizeof(HistoryJob));
        *(HistoryJob *)call->job = (HistoryJob){.job = {.run = run_history, .finish = finish_history},
                                                .store = parts->store,
                                                .registry = parts->registry,
                                                .block = block,
                                                .start_ms = world_history_start_ms(call->game->world),
                                                .after_batch_id = writer_newest_id(parts->writer)};
    }
    HistoryJob *history = call->job;
    const WriterStatus *storage = writer_status(parts->writer);
    if (!call->started && (storage->committed_id >= history->after_batch_id || storage->failing)) {
        job_pool_submit(parts->jobs, &history->job, true);
        call->started = true;
    }
    if (!history->finished) return OUTCOME_WAITING;

    Outcome outcome = history->ok ? OUTCOME_DONE
                                  : CALL_FAIL(call, "cannot read the history: %s",
                                              call_storage_cause(call, &history->error));
    call->lines = history->lines;
    if (history->has_forgotten && call->player)
        buffer_printf(&call->lines, "Earlier changes are forgotten.\n");
    else if (history->has_forgotten) buffer_printf(&call->result, "earlier changes are forgotten");
    else if (call->player && !call->lines.size)
        buffer_printf(&call->lines, "Nobody has changed that block.\n");
    free(history);
    call->job = NULL;
    return outcome;
}

static const Command COMMANDS[] = {
    {"history", "X Y Z", ROLE_MODERATOR, 0, command_history, "list the changes to a block"},
    {"rollback", "NAME MINUTES [preview]", ROLE_MODERATOR, STORES, command_rollback,
     "undo a player's changes of that long, but for what others built on"},
};

const CommandTable HISTORY_COMMANDS = {COMMANDS, COUNT_OF(COMMANDS)};
