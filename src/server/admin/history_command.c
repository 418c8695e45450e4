/* `history` reads the journal on a worker. */
#include "common/base/clock.h"
#include "common/world/chunk_codec.h"
#include "server/admin/command.h"

typedef struct HistoryJob {
    Job job;
    Store *store;
    const Registry *registry;
    BlockPos block;
    int64_t after_batch_id;
    bool ok, finished;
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
                                                .after_batch_id = writer_newest_id(parts->writer)};
    }
    HistoryJob *history = call->job;
    const WriterStatus *storage = writer_status(parts->writer);
    if (!call->started && (storage->committed_id >= history->after_batch_id || storage->failing)) {
        job_pool_submit(parts->jobs, &history->job, true);
        call->started = true;
    }
    if (!history->finished) return OUTCOME_WAITING;

    Outcome outcome =
        history->ok ? OUTCOME_DONE : CALL_FAIL(call, "cannot read the history: %s", history->error.text);
    call->lines = history->lines;
    free(history);
    call->job = NULL;
    return outcome;
}

static const Command COMMANDS[] = {
    {"history", "X Y Z", ROLE_MODERATOR, 0, command_history, "list the changes to a block"},
};

const CommandTable HISTORY_COMMANDS = {COMMANDS, COUNT_OF(COMMANDS)};
