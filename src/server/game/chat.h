/** @file
 *  What players say, and what the server says to all of them.
 */
#pragma once

#include "server/game/game.h"

/** Passes a line on to everyone, or queues it as an EVENT_COMMAND if it starts with a slash. */
void chat_receive(Game *game, Player *player, const SayMessage *say);

/** Checks a line against mutes and the mods' filters. */
bool chat_may_say(Game *game, Player *player, const char *text, Error *why);

/** Shows the host's welcome, and tells a guest or a muted player where they stand. */
void chat_welcome(Game *game, const Player *player);

/** Sends a line to everyone, and to the log. */
void chat_announce(Game *game, const char *format, ...) PRINTF_LIKE(2);
