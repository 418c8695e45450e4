/** @file
 *  Makes the accounts and rulings that were changed on other servers hold on this one, with the same effect
 * on its players as a command typed here. What it knows already has none.
 */
#pragma once

#include "server/game/game.h"
#include "server/storage/access_news.h"

void adoption_apply(Game *game, const AccessNews *news);
