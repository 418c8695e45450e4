/** @file
 *  Puts the mods' guards before what a player does, and tells the mods once it is done. A guard may change
 * the world and the player, so everything is checked again after it.
 */
#pragma once

#include "server/game/game.h"

/** Like building_run(). */
bool deeds_edit(Game *game, Player *player, Edit edit, Error *why);

/** Writes on a sign, which counts as using it. */
bool deeds_write(Game *game, Player *player, BlockPos sign, const char *text, Error *why);

/** Like requests_run(). */
bool deeds_request(Game *game, Player *player, const BagRequest *request, Error *why);

/** Notes the block that a player's last step, from `before`, has brought them onto. */
void deeds_note_step(Game *game, const Player *player, const Body *before);

/** Welcomes a player and notes their joining, once they have arrived and their client listens. */
void deeds_greet(Game *game, Player *player);
