/* The commands that kick, mute and ban, and that keep the allow-list. */
#include "common/base/duration.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "common/protocol/player_name.h"
#include "server/admin/command.h"
#include "server/game/access.h"
#include "server/game/rulings.h"

#include <string.h>

/* A wider range could close the server to a whole country. */
enum { MODERATOR_RANGE_BITS = 16 };

/* Whom a command names. They need not have joined yet. */
typedef struct Target {
    Subject subject;
    const char *name;
    KnownPlayer *known;
    Player *player;
} Target;

static bool find_target(Call *call, const char *name, Target *target) {
    KnownPlayer *known = accounts_find(&call->game->accounts, name);
    *target = (Target){subject_of_name(call->game, name), known ? known_name(known) : name, known,
                       game_player_of(call->game, known)};
    return known ? call_outranks(call, known) : player_name_check(name, &call->error);
}

static Ruling new_ruling(const Call *call, RulingKind kind, Subject subject) {
    Ruling ruling = {.kind = kind, .subject = subject, .since_ms = game_time_ms(call->game)};
    if (call->player) text_copy(ruling.author, sizeof ruling.author, player_name(call->player));
    return ruling;
}

/* A word that starts with a digit must be a time, or "ban Bo 30" would last for ever. */
static bool read_terms(Call *call, Ruling *ruling) {
    char copy[LINE_TEXT_SIZE], *rest = copy;
    text_copy(copy, sizeof copy, call->arguments);
    const char *word = parse_word(&rest), *reason = text_same(word, "forever") ? rest : call->arguments;
    if (strspn(word + (*word == '-'), "0123456789")) {
        if (!duration_parse(word, &ruling->until_ms, &call->error)) return false;
        ruling->until_ms += ruling->since_ms;
        reason = rest;
    }
    text_copy(ruling->reason, sizeof ruling->reason, reason);
    return strlen(reason) < sizeof ruling->reason ||
           FAIL(&call->error, "the reason is longer than %zu bytes", sizeof ruling->reason - 1);
}

/* It may be a slip of the keyboard, while the one who was meant plays on. */
static void note_if_unknown(Call *call, const Target *target) {
    if (target->known) return;
    Suggestion suggestion = {.typed = target->name};
    for (size_t i = 0; i < call->game->players.count; i++)
        suggestion_consider(&suggestion, player_name(call->game->players.items[i]));
    call_confirm(call, "Nobody called %s has played here yet%s", target->name, suggestion.text);
    if (suggestion.nearest && !call->player)
        call_answer(call, "but nobody called %s has played here yet%s", target->name, suggestion.text);
}

Outcome command_kick(Call *call) {
    Player *player = call_next_player(call);
    if (!player || !call_outranks(call, player->known)) return OUTCOME_FAILED;
    Ruling kick = {0};
    text_copy(kick.reason, sizeof kick.reason, call->arguments);
    call_record(call, "kicked %s%s", player_name(player), ruling_terms(call->game, &kick).text);
    rulings_dismiss(call->game, player, "you were kicked", &kick);
    return OUTCOME_DONE;
}

Outcome command_mute(Call *call) {
    Game *game = call->game;
    const KnownPlayer *known = call_next_account(call);
    if (!known || !call_outranks(call, known)) return OUTCOME_FAILED;
    Ruling mute = new_ruling(call, RULING_MUTE, subject_of_key(known_key(known)));
    if (!read_terms(call, &mute)) return OUTCOME_FAILED;
    rulings_put(game, &mute);
    call_record(call, "muted %s%s", known_name(known), ruling_terms(game, &mute).text);
    const Player *player = game_player_of(game, known);
    if (player) game_tell(game, player, "You are muted%s", ruling_terms(game, &mute).text);
    return OUTCOME_CHANGED;
}

Outcome command_unmute(Call *call) {
    const KnownPlayer *known = call_next_account(call);
    if (!known || !call_outranks(call, known)) return OUTCOME_FAILED;
    if (!rulings_lift(call->game, RULING_MUTE, subject_of_key(known_key(known))))
        return CALL_FAIL(call, "%s is not muted", known_name(known));
    call_record(call, "unmuted %s", known_name(known));
    const Player *player = game_player_of(call->game, known);
    if (player) game_tell(call->game, player, "You may speak again");
    return OUTCOME_CHANGED;
}

static void ban_target(Call *call, const Target *target, Ruling ban) {
    ban.subject = target->subject;
    rulings_put(call->game, &ban);
    call_record(call, "banned %s%s", target->name, ruling_terms(call->game, &ban).text);
    note_if_unknown(call, target);
    if (target->known && target->known->claims.count)
        call_confirm(call, "Their land stays theirs; /unclaim all %s frees it", target->name);
    if (target->player) rulings_dismiss(call->game, target->player, "you are banned", &ban);
}

static void ban_range(Call *call, AddressRange range, Ruling ban) {
    Game *game = call->game;
    ban.subject = subject_of_range(range);
    rulings_put(game, &ban);
    call_record(call, "banned the address %s%s", ban.subject.text, ruling_terms(game, &ban).text);
    for (size_t i = game->players.count; i-- > 0;) {
        Player *player = game->players.items[i];
        if (player_role(player) >= ROLE_MODERATOR || !address_range_contains(range, player->host)) continue;
        call_record(call, "put out %s, who is at that address", player_name(player));
        rulings_dismiss(game, player, "your address is banned", &ban);
    }
}

static bool may_rule_on_range(Call *call, AddressRange range) {
    return range.bits >= MODERATOR_RANGE_BITS || call_has_role(call, ROLE_OPERATOR) ||
           REFUSE(call->game, REFUSED_ROLE, &call->error,
                  "only an operator may ban or unban a range that is wider than /%d", MODERATOR_RANGE_BITS);
}

/* A moderator who adds a day's ban may not know that there is one for ever. */
static bool may_replace(Call *call, Subject subject, const char *name, const Ruling *ban) {
    const Ruling *held = rulings_find(call->game, RULING_BAN, subject);
    return !held || !ban->until_ms || (held->until_ms && held->until_ms <= ban->until_ms) ||
           call_has_role(call, ROLE_OPERATOR) ||
           FAIL(&call->error, "%s already has a longer ban; unban first to shorten it", name);
}

static Outcome ban_typed_range(Call *call, const char *text) {
    AddressRange range;
    Ruling ban = new_ruling(call, RULING_BAN, (Subject){0});
    if (!address_range_parse(text, &range, &call->error) || !read_terms(call, &ban)) return OUTCOME_FAILED;
    if (!may_rule_on_range(call, range) || !may_replace(call, subject_of_range(range), text, &ban))
        return OUTCOME_FAILED;
    ban_range(call, range, ban);
    return OUTCOME_CHANGED;
}

static bool read_ban(Call *call, const char *name, Target *target, Ruling *ban) {
    if (!find_target(call, name, target)) return false;
    /* The only operator would be locked out, and the command would go on without its caller. */
    if (call->player && target->player == call->player) return FAIL(&call->error, "you cannot ban yourself");
    *ban = new_ruling(call, RULING_BAN, (Subject){0});
    return read_terms(call, ban) && may_replace(call, target->subject, target->name, ban);
}

Outcome command_ban(Call *call) {
    const char *name = parse_word(&call->arguments);
    if (address_range_is_meant(name)) return ban_typed_range(call, name);
    Target target;
    Ruling ban;
    if (!read_ban(call, name, &target, &ban)) return OUTCOME_FAILED;
    ban_target(call, &target, ban);
    return OUTCOME_CHANGED;
}

Outcome command_banip(Call *call) {
    const char *name = parse_word(&call->arguments);
    if (address_range_is_meant(name)) return ban_typed_range(call, name);
    Target target;
    Ruling ban;
    if (!read_ban(call, name, &target, &ban)) return OUTCOME_FAILED;
    uint32_t host = target.player ? target.player->host : target.known ? target.known->last_host : 0;
    if (!host)
        return CALL_FAIL(
            call, "%s has not been on since the server started; give their address, from the log", name);
    if (!may_replace(call, subject_of_range((AddressRange){host, ADDRESS_BITS}), "their address", &ban))
        return OUTCOME_FAILED;
    ban_target(call, &target, ban);
    text_copy(ban.player, sizeof ban.player, target.name);
    ban_range(call, (AddressRange){host, ADDRESS_BITS}, ban);
    return OUTCOME_CHANGED;
}

static bool lift_ban(Call *call, Subject subject, const char *name) {
    if (!rulings_lift(call->game, RULING_BAN, subject)) return false;
    call_record(call, "lifted the ban on %s", name);
    return true;
}

static bool lift_address_bans_of(Call *call, const KnownPlayer *known) {
    bool lifted = false;
    RulingList bans = rulings_list(call->game, RULING_BAN);
    for (size_t i = 0; i < bans.count; i++) {
        Subject subject = bans.items[i]->subject;
        if (accounts_find(&call->game->accounts, bans.items[i]->player) == known)
            lifted |= lift_ban(call, subject, subject.text);
    }
    ARRAY_FREE(bans);
    return lifted;
}

Outcome command_unban(Call *call) {
    const char *name = parse_word(&call->arguments);
    Target target;
    AddressRange range;
    bool is_range = address_range_parse(name, &range, &call->error);
    if (is_range && !may_rule_on_range(call, range)) return OUTCOME_FAILED;
    if (is_range && lift_ban(call, subject_of_range(range), name)) return OUTCOME_CHANGED;
    if (!find_target(call, name, &target)) return OUTCOME_FAILED;
    bool lifted = lift_ban(call, target.subject, target.name);
    if (target.known) lifted |= lift_address_bans_of(call, target.known);
    if (lifted) return OUTCOME_CHANGED;
    const Ruling *wider = is_range ? rulings_find_address_ban(call->game, range.host) : NULL;
    if (wider)
        return CALL_FAIL(call, "%s has no ban of its own; the ban is on %s", name, wider->subject.text);
    if (!target.known) return CALL_FAIL(call, "%s is not banned; bans lists who is", name);
    call_confirm(call, "%s is not banned", target.name);
    return OUTCOME_DONE;
}

static size_t list_rulings(Call *call, RulingKind kind, const char *state) {
    RulingList list = rulings_list(call->game, kind);
    size_t count = list.count;
    for (size_t i = 0; i < count; i++) {
        const Ruling *ruling = list.items[i];
        const KnownPlayer *known = subject_account(call->game, &ruling->subject);
        buffer_printf(&call->lines, "- %s", known ? known_name(known) : ruling->subject.text);
        if (*ruling->player) buffer_printf(&call->lines, " (the address of %s)", ruling->player);
        if (ruling->subject.kind == SUBJECT_NAME) buffer_printf(&call->lines, " (has not joined)");
        buffer_printf(&call->lines, ", %s by %s%s\n", state, *ruling->author ? ruling->author : "the console",
                      ruling_terms(call->game, ruling).text);
    }
    ARRAY_FREE(list);
    return count;
}

Outcome command_bans(Call *call) {
    size_t count = list_rulings(call, RULING_BAN, "banned");
    count += list_rulings(call, RULING_MUTE, "muted");
    if (!count) call_confirm(call, "Nobody is banned or muted");
    return OUTCOME_DONE;
}

static void note_if_list_is_off(Call *call) {
    if (!call->game->rules.allow_list)
        call_answer(call, "The setting allow_list is off, so anyone may join for now");
}

Outcome command_allow(Call *call) {
    Target target;
    if (!find_target(call, call->arguments, &target)) return OUTCOME_FAILED;
    Ruling allowance = new_ruling(call, RULING_ALLOW, target.subject);
    rulings_put(call->game, &allowance);
    call_record(call, "put %s on the allow-list", target.name);
    if (rulings_find(call->game, RULING_BAN, target.subject))
        call_answer(call, "%s is still banned", target.name);
    note_if_list_is_off(call);
    return OUTCOME_CHANGED;
}

Outcome command_disallow(Call *call) {
    Game *game = call->game;
    Target target;
    if (!find_target(call, call->arguments, &target)) return OUTCOME_FAILED;
    if (!rulings_lift(game, RULING_ALLOW, target.subject))
        return CALL_FAIL(call, "%s is not on the allow-list", target.name);
    call_record(call, "took %s off the allow-list", target.name);
    if (target.player && game->rules.allow_list && !player_is_operator(target.player))
        game_dismiss(game, target.player, TAKEN_OFF_THE_LIST);
    return OUTCOME_CHANGED;
}

Outcome command_allowed(Call *call) {
    if (!list_rulings(call, RULING_ALLOW, "allowed")) call_confirm(call, "The allow-list is empty");
    note_if_list_is_off(call);
    return OUTCOME_DONE;
}
