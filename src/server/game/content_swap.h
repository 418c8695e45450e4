/** @file
 *  Carries a running game across a change of its registry and recipe. Blocks and items keep their ids.
 * Between the two calls no worker runs, and the game is not used.
 */
#pragma once

#include "server/game/game.h"

/** Lets go of all that points into the old content. */
void game_release_content(Game *game);

/** Works out afresh all that follows from the content. */
void game_adopt_content(Game *game);
