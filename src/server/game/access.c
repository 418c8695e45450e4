#include "server/game/access.h"

#include "server/game/claims.h"
#include "server/game/rulings.h"

static bool check_bans(Game *game, uint32_t host, const PlayerKey *key, Role role, const char *name,
                       Error *why) {
    const Ruling *ban = rulings_find(game, RULING_BAN, subject_of_key(key));
    if (ban)
        return REFUSE(game, REFUSED_BANNED, why, "you are banned from this server%s",
                      ruling_terms(game, ban).text);
    ban = rulings_find(game, RULING_BAN, subject_of_name(game, name));
    if (ban)
        return REFUSE(game, REFUSED_BANNED, why, "that name is banned from this server%s",
                      ruling_terms(game, ban).text);
    /* Or a moderator could shut out an operator, and anyone themselves. */
    ban = host && role < ROLE_MODERATOR ? rulings_find_address_ban(game, host) : NULL;
    return !ban || REFUSE(game, REFUSED_BANNED, why, "your address is banned from this server%s",
                          ruling_terms(game, ban).text);
}

bool access_may_join(Game *game, uint32_t host, const PlayerKey *key, const char *name, Error *why) {
    const KnownPlayer *known = accounts_find_key(&game->accounts, key);
    Role role = known ? known_role(known) : ROLE_GUEST;
    if (!check_bans(game, host, key, role, name, why)) return false;
    if (!accounts_admit(&game->accounts, key, name, why)) {
        game->refusals[REFUSED_NAME]++;
        return false;
    }
    /* A shared account takes its name a moment before it joins, which binds the entry to its key. */
    return !game->rules.allow_list || role == ROLE_OPERATOR ||
           rulings_find(game, RULING_ALLOW, subject_of_key(key)) ||
           rulings_find(game, RULING_ALLOW, subject_of_bare_name(name)) ||
           REFUSE(game, REFUSED_NOT_ALLOWED, why,
                  "%s is not on this server's allow-list; ask its host to add you", name);
}

bool access_may_speak(Game *game, const Player *player, Error *why) {
    const Ruling *mute = rulings_find(game, RULING_MUTE, subject_of_key(known_key(player->known)));
    return !mute || REFUSE(game, REFUSED_MUTED, why, "you are muted%s", ruling_terms(game, mute).text);
}

bool access_may_act(Game *game, const Player *player, Error *why) {
    return !player_is_guest(player) ||
           REFUSE(game, REFUSED_ROLE, why,
                  "A guest can only look, walk and talk; ask a moderator to make you a player");
}

bool access_is_open(const Game *game, const Player *player, BlockPos block) {
    const Claim *claim = claims_at(game, block);
    return !player_is_guest(player) &&
           (!claim || player_is_operator(player) || claim_admits(claim, player->known));
}

bool access_may_change(Game *game, const Player *player, BlockPos block, Error *why) {
    return access_may_act(game, player, why) &&
           (access_is_open(game, player, block) ||
            REFUSE(game, REFUSED_CLAIM, why, "That is the land of %s, who can /share it with you",
                   known_name(claims_at(game, block)->owner)));
}
