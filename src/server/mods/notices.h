/** @file
 *  Tells operators what is wrong with the mods, as one who plays a world of their own sees no log. A NULL
 *  `game` has no operators.
 */
#pragma once

#include "server/game/game.h"
#include "server/mods/problems.h"

void notice_operators(Game *game, const char *format, ...) PRINTF_LIKE(2);

/** Also writes it to the log. */
void notice_warning(Game *game, const char *format, ...) PRINTF_LIKE(2);

/** Tells a player the first few warnings of a loading, if they are an operator. */
void notice_load_warnings(Game *game, const Player *player, const Problems *warnings);
