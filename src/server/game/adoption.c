#include "server/game/adoption.h"

#include "server/game/rulings.h"

#include <string.h>

static void adopt_account(Game *game, const Account *account) {
    const KnownPlayer *known = accounts_find_key(&game->accounts, &account->key);
    Player *player = game_player_of(game, known);
    if (player && strcmp(player_name(player), account->name) != 0)
        game_dismiss(game, player, accounts_is_stand_in(account->name) ? NAME_RELEASED : JOINED_AGAIN);
    else if (player && player_role(player) != account->role)
        game_tell(game, player, "You are now %s", A_ROLE[account->role]);
    accounts_adopt(&game->accounts, account);
}

static void enforce_address_ban(Game *game, const Ruling *ban) {
    AddressRange range;
    Error ignored;
    if (!address_range_parse(ban->subject.text, &range, &ignored)) return;
    for (size_t i = game->players.count; i-- > 0;) {
        Player *player = game->players.items[i];
        if (player_role(player) < ROLE_MODERATOR && address_range_contains(range, player->host))
            rulings_dismiss(game, player, "your address is banned", ban);
    }
}

static void enforce(Game *game, const Ruling *ruling) {
    Player *player = game_player_of(game, subject_account(game, &ruling->subject));
    if (ruling->kind == RULING_BAN && ruling->subject.kind == SUBJECT_ADDRESS)
        enforce_address_ban(game, ruling);
    else if (player && ruling->kind == RULING_BAN) rulings_dismiss(game, player, "you are banned", ruling);
    else if (player && ruling->kind == RULING_MUTE)
        game_tell(game, player, "You are muted%s", ruling_terms(game, ruling).text);
}

static void note_lifted(Game *game, const Ruling *ruling) {
    Player *player = game_player_of(game, subject_account(game, &ruling->subject));
    if (player && ruling->kind == RULING_MUTE) game_tell(game, player, "You may speak again");
    if (player && ruling->kind == RULING_ALLOW && game->rules.allow_list && !player_is_operator(player))
        game_dismiss(game, player, TAKEN_OFF_THE_LIST);
}

/* The name may have been taken on one server just as another ruled on it. */
static void bind_if_held(Game *game, const Ruling *ruling) {
    const KnownPlayer *holder = accounts_find(&game->accounts, ruling->subject.text);
    if (!holder) return;
    Subject key = subject_of_key(known_key(holder));
    bool was_ruled = rulings_find(game, ruling->kind, key);
    rulings_bind_name(game, holder);
    const Ruling *bound = rulings_find(game, ruling->kind, key);
    if (bound && !was_ruled) enforce(game, bound);
}

void adoption_apply(Game *game, const AccessNews *news) {
    const AccessRecords *access = &news->access;
    for (size_t i = 0; i < news->accounts.count; i++) adopt_account(game, &news->accounts.items[i]);
    for (size_t i = 0; i < access->names.count; i++)
        accounts_adopt_name(&game->accounts, &access->names.items[i]);
    for (size_t i = 0; i < access->rulings.count; i++) {
        const Ruling *ruling = &access->rulings.items[i];
        if (!rulings_adopt(game, ruling)) continue;
        if (ruling->removed) note_lifted(game, ruling);
        else enforce(game, ruling);
    }
    for (size_t i = 0; i < access->rulings.count; i++) {
        const Ruling *ruling = &access->rulings.items[i];
        if (ruling->subject.kind == SUBJECT_NAME && !ruling->removed) bind_if_held(game, ruling);
    }
}
