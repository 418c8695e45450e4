/** @file
 *  Runs a player's steps and edits in the order in which they were made, no faster than the limits allow.
 */
#pragma once

#include "server/game/game.h"

/** Queues the steps that are new. */
void actions_receive_inputs(Player *player, const InputsMessage *inputs);

/** Notes that a player has started or stopped digging. */
void actions_receive_dig(const Game *game, Player *player, DigMessage dig);

/** Queues an edit. Returns false if the client has broken the protocol. */
bool actions_receive_edit(Player *player, const EditMessage *edit, Error *error);

/** Runs what is due, and answers the edits whose commit has landed. */
void actions_advance(Game *game, Player *player);
