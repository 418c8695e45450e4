/** @file
 *  How players are hurt, die and come back.
 */
#pragma once

#include "server/game/game.h"

typedef struct Harm {
    int amount;
    bool is_blow;      /**< Armour softens a blow, and wears by it. */
    const char *cause; /**< What follows the name if they die of it, such as "drowned". */
    const Player *attacker;
} Harm;

/** True for a living survival player who stands somewhere. A guest, who cannot fight back, is safe. */
bool health_is_at_risk(const Player *player);

/** True for one who is falling far, or has just been hurt. */
bool health_is_in_danger(const Game *game, const Player *player);

/** Returns the health that was lost. */
int health_harm(Game *game, Player *player, Harm harm);

/** Hurts a player whose last step, from `before`, ended a fall. */
void health_note_step(Game *game, Player *player, const Body *before);

/** Takes breath under water, and health in what burns. */
void health_tick(Game *game, Player *player);

/** Makes a bed the place where a player comes back. If everyone lies down at night, morning comes. */
void health_use_bed(Game *game, Player *player, BlockPos bed);

/** False while the land that health_respawn() has to look at is loading. */
bool health_can_respawn(Game *game, const Player *player);

/** Sends a dead player to their bed or the spawn point. They live again once they arrive. */
bool health_respawn(Game *game, Player *player, Error *why);

void health_revive(Game *game, Player *player);
