/* The commands that say who players are and what role they have, and the table of all that moderate. */
#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/admin/command.h"
#include "server/game/claims.h"
#include "server/game/custody.h"
#include "server/game/mod_data.h"
#include "server/game/rulings.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

static Outcome set_role(Call *call, KnownPlayer *known, Role role) {
    Game *game = call->game;
    if (!call_outranks(call, known) || !game_accepts_changes(game, &call->error)) return OUTCOME_FAILED;
    if (role >= ROLE_MODERATOR && !call_has_role(call, ROLE_OPERATOR)) {
        game->refusals[REFUSED_ROLE]++;
        return CALL_FAIL(call, "only an operator may make someone %s", A_ROLE[role]);
    }
    if (known_role(known) == role) {
        call_confirm(call, "%s is %s already", known_name(known), A_ROLE[role]);
        return OUTCOME_CHANGED;
    }
    accounts_set_role(&game->accounts, known, role, game->parts.writer);
    call_record(call, "made %s %s", known_name(known), A_ROLE[role]);
    const Player *player = game_player_of(game, known);
    if (player && player != call->player) game_tell(game, player, "You are now %s", A_ROLE[role]);
    return OUTCOME_CHANGED;
}

static Outcome command_role(Call *call) {
    KnownPlayer *known = call_next_account(call);
    if (!known) return OUTCOME_FAILED;
    int role = (int)known_role(known);
    if (*call->arguments)
        return parse_choice(call->arguments, ROLE_NAMES, &role, &call->error)
                   ? set_role(call, known, (Role)role)
                   : OUTCOME_FAILED;
    call_confirm(call, "%s is %s", known_name(known), A_ROLE[role]);
    buffer_printf(&call->result, "%s", ROLE_NAMES[role]);
    return OUTCOME_DONE;
}

static Outcome command_op(Call *call) {
    KnownPlayer *known = call_next_account(call);
    return known ? set_role(call, known, ROLE_OPERATOR) : OUTCOME_FAILED;
}

static Outcome command_deop(Call *call) {
    KnownPlayer *known = call_next_account(call);
    return known ? set_role(call, known, MIN(known_role(known), ROLE_PLAYER)) : OUTCOME_FAILED;
}

static Outcome make_owner(Call *call, const PlayerKey *key, const char *name) {
    Game *game = call->game;
    KnownPlayer *holder = accounts_find(&game->accounts, name);
    if (game->sharing && (!holder || !holder->fence))
        return CALL_FAIL(call, "the name %s has just changed hands; try again", name);
    if (!accounts_make_owner(&game->accounts, key, name, game->parts.writer, &call->error))
        return OUTCOME_FAILED;
    KnownPlayer *owner = accounts_find_key(&game->accounts, key);
    rulings_bind_name(game, owner);
    rulings_lift(game, RULING_BAN, subject_of_key(key));
    if (holder && holder != owner) {
        mod_data_swap_owners(game, key, known_key(holder));
        claims_hand_over(game, holder, owner);
    }
    call_record(call, "made the key %s an operator called %s", key_format(key).text, name);
    return OUTCOME_CHANGED;
}

static bool may_make_owner(Call *call, const PlayerKey *key, const char *name) {
    const Accounts *accounts = &call->game->accounts;
    const KnownPlayer *holder = accounts_find(accounts, name);
    if (game_is_playing(call->game, key) || game_player_of(call->game, holder))
        return FAIL(&call->error, "that player is on the server; they must leave first");
    return accounts_may_make_owner(accounts, key, name, &call->error);
}

/* For the new key, and for another that has the name. Their bags change places, so no server may have either.
 */
typedef struct OwnerTickets {
    Ticket *tickets[2];
} OwnerTickets;

static Outcome hold_both_keys(Call *call, const PlayerKey *key, const char *name) {
    Game *game = call->game;
    if (!call->job) {
        const KnownPlayer *holder = accounts_find(&game->accounts, name);
        OwnerTickets asked = {{custody_ask_to_edit(game, key, holder ? "" : name),
                               holder ? custody_ask_to_edit(game, known_key(holder), "") : NULL}};
        call->job = mem_duplicate(&asked, sizeof asked);
    }
    OwnerTickets *held = call->job;
    for (size_t i = 0; i < COUNT_OF(held->tickets) && held->tickets[i]; i++) {
        TicketState state = custody_poll(game, held->tickets[i], &call->error);
        if (state != TICKET_GRANTED) return state == TICKET_WAITING ? OUTCOME_WAITING : OUTCOME_FAILED;
    }
    return OUTCOME_DONE;
}

static Outcome command_owner(Call *call) {
    const char *name = parse_word(&call->arguments), *digits = parse_word(&call->arguments);
    PlayerKey key;
    size_t size = 0;
    if (sodium_hex2bin(key.bytes, sizeof key.bytes, digits, strlen(digits), NULL, &size, NULL) != 0 ||
        size != sizeof key.bytes)
        return CALL_FAIL(call, "a public key is %zu hexadecimal digits", 2 * sizeof key.bytes);
    Outcome outcome = may_make_owner(call, &key, name) ? OUTCOME_DONE : OUTCOME_FAILED;
    if (outcome == OUTCOME_DONE && call->game->sharing) outcome = hold_both_keys(call, &key, name);
    if (outcome == OUTCOME_WAITING) return outcome;
    if (outcome == OUTCOME_DONE) outcome = make_owner(call, &key, name);
    OwnerTickets *held = call->job;
    for (size_t i = 0; held && i < COUNT_OF(held->tickets); i++) custody_drop(call->game, held->tickets[i]);
    free(held);
    call->job = NULL;
    return outcome;
}

static Outcome command_release(Call *call) {
    Game *game = call->game;
    char name[PLAYER_NAME_SIZE];
    text_copy(name, sizeof name, call->arguments);
    KnownPlayer *holder = call_next_account(call);
    if (!holder) return OUTCOME_FAILED;
    Player *player = game_player_of(game, holder);
    if (player && accounts_is_same_name(name, known_name(holder))) {
        if (player == call->player)
            return CALL_FAIL(call, "that is the name that you go by; join under another one first");
        game_dismiss(game, player, NAME_RELEASED);
    }
    accounts_release(&game->accounts, holder, name, game->parts.writer);
    call_record(call, "released the name %s", name);
    call_answer(call, "Its old key keeps its things, as %s", known_name(holder));
    if (game->rules.allow_list) call_answer(call, "To let a new key in: allow %s", name);
    return OUTCOME_CHANGED;
}

static void describe_ruling(Call *call, const KnownPlayer *known, RulingKind kind, const char *state) {
    const Ruling *ruling = rulings_find(call->game, kind, subject_of_key(known_key(known)));
    if (ruling)
        buffer_printf(&call->lines, "- %s by %s%s\n", state, *ruling->author ? ruling->author : "the console",
                      ruling_terms(call->game, ruling).text);
}

static Outcome command_whois(Call *call) {
    const KnownPlayer *known = call_next_account(call);
    if (!known) return OUTCOME_FAILED;
    const Player *player = game_player_of(call->game, known);
    Buffer *out = &call->lines;
    buffer_printf(out, "- %s is %s, and is %s\n- key %s\n", known_name(known), A_ROLE[known_role(known)],
                  player                ? "on"
                  : call->game->sharing ? "not on this server"
                                        : "away",
                  key_format(known_key(known)).text);
    uint32_t host = player ? player->host : known->last_host;
    if (host && (known_role(known) < ROLE_MODERATOR || call_has_role(call, ROLE_OPERATOR)))
        buffer_printf(out, "- address %s\n", address_range_format((AddressRange){host, ADDRESS_BITS}).text);
    for (size_t i = 0; i < known->former_names.count; i++)
        buffer_printf(out, "- formerly %s\n", known->former_names.items[i].name);
    describe_ruling(call, known, RULING_BAN, "banned");
    describe_ruling(call, known, RULING_MUTE, "muted");
    describe_ruling(call, known, RULING_ALLOW, "put on the allow-list");
    if (known->claims.count)
        buffer_printf(out, "- has claimed %" PRId64 " blocks of ground\n", claims_area_of(known));
    return OUTCOME_DONE;
}

static const Command COMMANDS[] = {
    {"whois", "NAME", ROLE_MODERATOR, 0, command_whois, "show a player's role, key, address and other names"},
    {"role", "NAME [ROLE]", ROLE_MODERATOR, 0, command_role,
     "show or set a role: guest, player, moderator or operator"},
    {"op", "NAME", ROLE_OPERATOR, STORES, command_op, "make someone an operator, who may use every command"},
    {"deop", "NAME", ROLE_OPERATOR, STORES, command_deop, "make an operator or a moderator a player"},
    {"owner", "NAME KEY", ROLE_OPERATOR, STORES | NOT_IN_CHAT, command_owner,
     "let a key in under a name, as an operator"},
    {"release", "NAME", ROLE_OPERATOR, STORES, command_release, "free a name for another key"},
    {"kick", "NAME [REASON]", ROLE_MODERATOR, 0, command_kick, "disconnect a player"},
    {"mute", "NAME [TIME] [REASON]", ROLE_MODERATOR, STORES, command_mute,
     "silence a player; a time is like 30m, 12h or 7d"},
    {"unmute", "NAME", ROLE_MODERATOR, STORES, command_unmute, "let them speak again"},
    {"ban", "NAME [TIME] [REASON]", ROLE_MODERATOR, STORES, command_ban,
     "keep a player out; a time is like 30m, 12h or 7d"},
    {"banip", "NAME [TIME] [REASON]", ROLE_MODERATOR, STORES, command_banip,
     "ban a player and their address; or give an address or a range for the name"},
    {"unban", "NAME", ROLE_MODERATOR, STORES, command_unban, "let a player, an address or a range back in"},
    {"bans", "", ROLE_MODERATOR, 0, command_bans, "list the bans and the mutes"},
    {"allow", "NAME", ROLE_MODERATOR, STORES, command_allow, "put a name on the allow-list"},
    {"disallow", "NAME", ROLE_MODERATOR, STORES, command_disallow, "take it off"},
    {"allowed", "", ROLE_MODERATOR, 0, command_allowed, "show the allow-list"},
    {"setspawn", "[X Y Z]", ROLE_OPERATOR, STORES, command_setspawn,
     "move the spawn point, to where you stand or elsewhere"},
};

const CommandTable ACCESS_COMMANDS = {COMMANDS, COUNT_OF(COMMANDS)};
