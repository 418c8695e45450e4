/** @file
 *  Who may join, and what their role, a mute and the claims let them do. The functions that give a reason
 *  also count the refusal. Nothing is cached, so a change holds from the next action on.
 */
#pragma once

#include "server/game/game.h"

/** Counts a refusal, sets the error and yields false: `return REFUSE(game, REFUSED_ROLE, why, "...")`. */
#define REFUSE(game, cause, why, ...) ((game)->refusals[cause]++, FAIL(why, __VA_ARGS__))

/** Checks the name, the bans and the allow-list. A `host` of 0 is unknown. */
bool access_may_join(Game *game, uint32_t host, const PlayerKey *key, const char *name, Error *why);

/** False for a player who is muted. */
bool access_may_speak(Game *game, const Player *player, Error *why);

/** False for a guest. */
bool access_may_act(Game *game, const Player *player, Error *why);

/** False for a guest, and for a stranger in a claim. */
bool access_may_change(Game *game, const Player *player, BlockPos block, Error *why);

/** The same question, where a no refuses nothing. */
bool access_is_open(const Game *game, const Player *player, BlockPos block);
