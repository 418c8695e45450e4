/** @file
 *  The table of script commands, and what the files that hold them share.
 */
#pragma once

#include "client/script/script.h"

typedef enum Progress { PROGRESS_FAILED, PROGRESS_DONE, PROGRESS_WAITING } Progress;

struct ScriptCommand {
    const char *name, *syntax;
    /** Runs again after each update for as long as it waits. It adds its fields to `reply` once done. */
    Progress (*run)(Script *script, Client *client);
    const char *help;
};

/** Ends with a zeroed row. */
extern const ScriptCommand SCRIPT_COMMANDS[];

#define SCRIPT_REFUSE(script, ...) (error_set(&(script)->why, __VA_ARGS__), PROGRESS_FAILED)

/** Sends a Sync at `stage`, and is done, at the stage after it, once that is answered. */
Progress script_await_sync(Script *script, Client *client, int stage, bool whole_view);

/** Sends a Sync, and has the command run again, with `has_synced` set, once that is answered. */
Progress script_rerun_after_sync(Script *script, Client *client);

/** For a refusal by this client itself, with `why` set. What would make the command work may be on its way,
 * so it runs again after one Sync, and only then fails. */
Progress script_fail_after_sync(Script *script, Client *client);

/** Leaves stage 0, and waits for the answer to the last edit of any kind. */
Progress script_await_edit(Script *script, const Client *client);

void script_write_position(Buffer *reply, Vec3 position);

Progress script_run_bag(Script *script, Client *client);
Progress script_run_move(Script *script, Client *client);
Progress script_run_send(Script *script, Client *client);
Progress script_run_use(Script *script, Client *client);
Progress script_run_drop(Script *script, Client *client);
Progress script_run_destroy(Script *script, Client *client);
Progress script_run_close(Script *script, Client *client);
Progress script_run_craft(Script *script, Client *client);
Progress script_run_item(Script *script, Client *client);

Progress script_run_dialog(Script *script, Client *client);
Progress script_run_answer(Script *script, Client *client);
Progress script_run_hud(Script *script, Client *client);

Progress script_run_players(Script *script, Client *client);
Progress script_run_entities(Script *script, Client *client);
Progress script_run_attack(Script *script, Client *client);
Progress script_run_respawn(Script *script, Client *client);
