/** @file
 *  What a command of the console sees while it runs. console.c lists the tables of commands.
 */
#pragma once

#include "server/admin/tick_stats.h"
#include "server/admin/world_folder.h"
#include "server/game/game.h"

typedef enum Outcome {
    OUTCOME_FAILED, /**< `error` says why. */
    OUTCOME_DONE,
    OUTCOME_CHANGED, /**< Done, but the reply waits until the change is stored. */
    OUTCOME_WAITING, /**< Run the command again soon, with the same arguments. */
} Outcome;

typedef struct Call {
    Game *game;
    WorldFolder *folder;
    const TickStats *stats;
    struct Backups *backups;
    Player *player;  /**< Who typed it, or NULL for the console. Dismissing them frees it. */
    char *arguments; /**< As many words as the command's syntax asks for. */
    Buffer lines;    /**< Of the reply, each ending in a line break. */
    Buffer result;   /**< What follows `ok`. */
    Error error;
    bool stops_server;
    bool is_quiet; /**< A player has seen the outcome already, and needs no reply. */

    /* Kept from one run to the next, for a command that waits. */
    bool started;
    void *job; /**< Until this is NULL again, it is run even if its player has left or the server stops. */
    uint64_t roll_revision;                 /**< See fleet_refresh(). */
    uint64_t errands_before, errands_after; /**< See errands_mark(). */
    PlayerId traveller;                     /**< Who was asked to move to another server, and when. */
    double sent_at;
} Call;

enum {
    STORES = 1, /**< Refused while nothing can be saved. */
    NOT_IN_CHAT = 2,
};

typedef struct Command {
    const char *name, *syntax;
    Role role; /**< The least that may use it in chat. */
    unsigned flags;
    Outcome (*run)(Call *call);
    const char *help;
} Command;

typedef struct CommandTable {
    const Command *rows;
    size_t count;
} CommandTable;

extern const CommandTable CLAIM_COMMANDS, ACCESS_COMMANDS, HISTORY_COMMANDS, BACKUP_COMMANDS;

#define CALL_FAIL(call, ...) (error_set(&(call)->error, __VA_ARGS__), OUTCOME_FAILED)

/** Reads a name from the arguments. Returns NULL, with the error set, if nobody has it. */
KnownPlayer *call_next_account(Call *call);

/** The same for a player who is on. */
Player *call_next_player(Call *call);

/** The name of whoever typed the command, or "the console". */
const char *call_author(const Call *call);

/** True for the console, and for a player of this role or a higher one. */
bool call_has_role(const Call *call, Role role);

/** Checks that the caller may act on someone: an operator on anyone, and others only on a lower role. */
bool call_outranks(Call *call, const KnownPlayer *known);

/** Tells a player in words what their command did. The console gets a plain `ok`. */
void call_confirm(Call *call, const char *format, ...) PRINTF_LIKE(2);

/** The same for what the console needs to read too, which it gets after the `ok`. */
void call_answer(Call *call, const char *format, ...) PRINTF_LIKE(2);

/** Logs an act of moderation with its author, and confirms it. The text is the like of "kicked Bo". */
void call_record(Call *call, const char *format, ...) PRINTF_LIKE(2);

Outcome command_getblock(Call *call);
Outcome command_setblock(Call *call);
Outcome command_fill(Call *call);
Outcome command_sign(Call *call);

Outcome command_list(Call *call);
Outcome command_msg(Call *call);
Outcome command_say(Call *call);
Outcome command_spawn(Call *call);
Outcome command_tp(Call *call);
Outcome command_setspawn(Call *call);

Outcome command_server(Call *call);
Outcome command_send(Call *call);

Outcome command_kick(Call *call);
Outcome command_mute(Call *call);
Outcome command_unmute(Call *call);
Outcome command_ban(Call *call);
Outcome command_banip(Call *call);
Outcome command_unban(Call *call);
Outcome command_bans(Call *call);
Outcome command_allow(Call *call);
Outcome command_disallow(Call *call);
Outcome command_allowed(Call *call);

Outcome command_give(Call *call);
Outcome command_hurt(Call *call);
Outcome command_mode(Call *call);

Outcome command_summon(Call *call);

/** Runs the mods' command `index`, and with `started` set goes on waiting for it. */
Outcome command_of_mod(Call *call, size_t index);

Outcome command_reload(Call *call);

/** What the caller may be told of a failure of the store. A database's names its host and its user. */
const char *call_storage_cause(const Call *call, const Error *failure);
