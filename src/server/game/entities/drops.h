/** @file
 *  Stacks that lie in the world. They never wear away or burn: each stays until someone picks it up.
 */
#pragma once

#include "server/game/entities/entity.h"

/** Adds a drop like `pattern`, of which the body, the stack and the thrower count. Its chunk is active. */
Drop *drops_add(Game *game, const Drop *pattern);

/** Gives a turn to a drop that is not at rest. It may merge with another, and so be freed. */
void drops_step(Game *game, Drop *drop);

/** Lets a living player pick up what lies near. */
void drops_gather(Game *game, Player *player);
