#include "server/admin/backups.h"

#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "common/base/thread.h"
#include "common/base/world_files.h"
#include "server/admin/backup_shelf.h"
#include "server/admin/command.h"
#include "server/game/payload_check.h"
#include "server/storage/world_backup.h"

#include <stdatomic.h>
#include <string.h>

enum { RETRY_MINUTES = 30 };

/* Its thread has it until `finished`. */
typedef struct BackupJob {
    Backups *backups;
    bool is_scheduled, goes_on_shelf;
    int64_t batch_id; /* It starts once this has landed. */
    Thread *thread;
    atomic_bool finished;
    Path file;
    bool ok, is_settled;
    double seconds;
    BackupResult result;
    Error error;
} BackupJob;

struct Backups {
    Game *game;
    const char *world, *database, *name;
    Path folder;
    int minutes, keep;
    double due_at;
    BackupJob *job; /* The one under way. A command frees its own. */
    atomic_bool cancelled;
    BackupsStatus status;
    Error trouble; /* With the schedule, for operators who come on later too. */
    ARRAY(PlayerId) told;
};

static bool goes_on(void *user, const char *title, const char *unit, int64_t done, int64_t total) {
    (void)title, (void)unit, (void)done, (void)total;
    return !atomic_load(&((Backups *)user)->cancelled);
}

static bool make_scheduled(BackupJob *job, BackupOrder order) {
    const Backups *backups = job->backups;
    Shelf shelf = shelf_read(backups->world, backups->folder.text);
    int64_t now_ms = clock_unix_ms();
    Path if_damaged = shelf_name(&shelf, now_ms, true);
    job->file = shelf_name(&shelf, now_ms, false);
    order.file_if_damaged = if_damaged.text;
    shelf_newest(&shelf, now_ms, &order.previous);
    bool ok = world_backup(&order, &job->result, &job->error);
    if (ok && job->result.check.faults) job->file = if_damaged;
    if (ok && !job->result.was_needless) shelf_prune(&shelf, backups->keep, job->result.check.faults);
    shelf_free(&shelf);
    return ok;
}

static void make(void *argument) {
    BackupJob *job = argument;
    Backups *backups = job->backups;
    thread_lower_priority();
    double started_at = clock_seconds();
    BackupOrder order = {.folder = backups->world,
                         .file = job->file.text,
                         .check_payload = payload_check,
                         .observer = {.advance = goes_on, .user = backups},
                         .database = backups->database,
                         .name = backups->name};
    job->ok =
        (!job->goes_on_shelf || folder_create(backups->folder.text, &job->error)) &&
        (job->is_scheduled ? make_scheduled(job, order) : world_backup(&order, &job->result, &job->error));
    job->seconds = clock_seconds() - started_at;
    atomic_store(&job->finished, true);
}

static BackupJob *begin(Backups *backups) {
    backups->job = mem_alloc(sizeof *backups->job);
    backups->job->backups = backups;
    backups->job->batch_id = writer_newest_id(backups->game->parts.writer);
    return backups->job;
}

static void judge(Backups *backups, BackupJob *job) {
    const BackupResult *result = &job->result;
    if (!job->ok && atomic_load(&backups->cancelled)) {
        error_set(&job->error, "the backup was given up, because the server is stopping");
        log_info("%s", job->error.text);
        return;
    }
    if (!job->ok) error_set(&job->error, "the backup failed: %s", job->error.text);
    else if (result->check.faults)
        job->ok = FAIL(&job->error, "the world is damaged, and so is its backup %s (%s)" REPAIR_ADVICE,
                       job->file.text, result->check.first_fault.text);
    if (!job->ok) {
        log_error("%s", job->error.text);
        backups->status.failed++;
        return;
    }
    backups->status.last_unix_ms = result->info.made_unix_ms;
    if (result->was_needless) {
        log_info("no backup is made, because nothing has changed since the last");
        return;
    }
    log_info("made the backup %s: %.1f MiB in %.1f s", job->file.text,
             (double)result->info.total_bytes / (1 << 20), job->seconds);
    backups->status.made++;
    backups->status.last_seconds = job->seconds;
}

static void settle(Backups *backups, double now) {
    BackupJob *job = backups->job;
    if (job->thread) thread_join(job->thread);
    backups->job = NULL;
    job->is_settled = true;
    judge(backups, job);
    if (!job->is_scheduled) return;
    bool is_worth_retrying = !job->ok && !job->result.check.faults;
    backups->due_at =
        now + 60.0 * (is_worth_retrying ? MIN(backups->minutes, RETRY_MINUTES) : backups->minutes);
    backups->trouble = job->ok || atomic_load(&backups->cancelled) ? (Error){""} : job->error;
    backups->told.count = 0;
    free(job);
}

static void advance(Backups *backups, double now) {
    if (process_stop_requested()) backups_cancel(backups);
    BackupJob *job = backups->job;
    if (!job) return;
    /* While nothing can be stored, a backup of what was confirmed is wanted all the more. */
    const WriterStatus *storage = writer_status(backups->game->parts.writer);
    if (job->thread ? atomic_load(&job->finished) : atomic_load(&backups->cancelled)) settle(backups, now);
    else if (!job->thread && (storage->committed_id >= job->batch_id || storage->failing))
        job->thread = thread_start(make, job);
}

static void tell_operators(Backups *backups) {
    Game *game = backups->game;
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        bool knows = !player_is_operator(player) || !player_is_embodied(player);
        for (size_t j = 0; !knows && j < backups->told.count; j++)
            knows = backups->told.items[j] == player->id;
        if (knows) continue;
        game_tell(game, player, "Scheduled backup: %s", backups->trouble.text);
        ARRAY_PUSH(backups->told, player->id);
    }
}

void backups_update(Backups *backups, double now) {
    if (backups->minutes && now >= backups->due_at && !backups->job && !atomic_load(&backups->cancelled)) {
        BackupJob *job = begin(backups);
        job->is_scheduled = job->goes_on_shelf = true;
    }
    advance(backups, now);
    if (*backups->trouble.text) tell_operators(backups);
}

Backups *backups_open(Game *game, const WorldFolder *folder) {
    const Settings *settings = &folder->request.settings;
    Backups *backups = mem_alloc(sizeof *backups);
    backups->game = game;
    backups->world = folder->request.folder;
    backups->database = folder->request.database;
    backups->name = settings->name;
    backups->folder = shelf_folder(backups->world, settings->backup_folder);
    backups->minutes = settings->backup_minutes;
    backups->keep = settings->backup_keep;

    int64_t now_ms = clock_unix_ms();
    Shelf shelf = shelf_read(backups->world, backups->folder.text);
    int64_t since_ms = backups->status.last_unix_ms = shelf_newest(&shelf, now_ms, NULL);
    shelf_free(&shelf);
    /* The lock is made at the first start, and never written. */
    if (!since_ms)
        since_ms = MIN(file_changed_unix_ms(path_join(backups->world, WORLD_LOCK_FILE).text), now_ms);
    backups->due_at = clock_seconds() + 60.0 * backups->minutes - (double)(now_ms - since_ms) / 1000;
    return backups;
}

BackupsStatus backups_status(const Backups *backups) {
    BackupsStatus status = backups->status;
    status.running = backups->job != NULL;
    return status;
}

void backups_cancel(Backups *backups) { atomic_store(&backups->cancelled, true); }

void backups_close(Backups *backups) {
    backups_cancel(backups);
    if (backups->job) settle(backups, 0);
    ARRAY_FREE(backups->told);
    free(backups);
}

static bool choose_file(const Call *call, Path *file, Error *error) {
    const char *name = call->arguments;
    size_t length = strlen(name);
    bool is_quoted = length > 2 && *name == '"' && name[length - 1] == '"';
    text_format(file->text, sizeof file->text, "%.*s", (int)(is_quoted ? length - 2 : length),
                name + is_quoted);
    if (text_starts_with(path_name(file->text), SHELF_PREFIX))
        return FAIL(error, "names that start with \"" SHELF_PREFIX "\" are kept for scheduled backups");
    if (!call->player) return true;
    if (strchr(file->text, '/') || *file->text == '.')
        return FAIL(
            error,
            "in chat, give only a plain name, such as before-the-party; it goes into the backup folder");
    *file = path_join(call->backups->folder.text, file->text);
    return true;
}

static Outcome command_backup(Call *call) {
    Backups *backups = call->backups;
    if (!backups) return CALL_FAIL(call, "this server makes no backups");
    advance(backups, call->game->now);
    BackupJob *job = call->job;
    if (!job) {
        Path file;
        if (!choose_file(call, &file, &call->error)) return OUTCOME_FAILED;
        if (backups->job) return OUTCOME_WAITING;
        if (call->player) log_info("%s asked for the backup %s", player_name(call->player), file.text);
        call->job = job = begin(backups);
        job->file = file;
        job->goes_on_shelf = call->player != NULL;
    }
    if (!job->is_settled) return OUTCOME_WAITING;
    bool ok = job->ok;
    call->error = job->error;
    free(job);
    call->job = NULL;
    return ok ? OUTCOME_DONE : OUTCOME_FAILED;
}

static const Command COMMANDS[] = {
    {"backup", "FILE", ROLE_OPERATOR, 0, command_backup,
     "copy the world into a new file; from chat, in the backup folder"},
};

const CommandTable BACKUP_COMMANDS = {COMMANDS, COUNT_OF(COMMANDS)};
