/** @file
 *  Making things from what is in the hotbar and the bag.
 */
#pragma once

#include "common/base/random.h"
#include "common/sim/bag.h"
#include "common/world/world_view.h"

enum { CRAFT_TIMES_MAX = 999 };

/** How many items of the hotbar and the bag would do for an ingredient. */
int crafting_count(const Catalog *catalog, const Bag *bag, Ingredient ingredient);

/** How often the ingredients suffice, whatever the station and the room. */
int crafting_times_possible(const Catalog *catalog, const Bag *bag, const Craft *craft);

/** True if a workbench is within reach of a player at `feet`. */
bool crafting_has_workbench(const WorldView *view, Vec3 feet);

/** Returns new items. Gear rolls its bonuses, unless `random` is NULL. */
Stack crafting_new_stack(const Catalog *catalog, ItemId item, int count, Random *random);

/** Makes something `times` over, or changes nothing and says what is missing. `random` may be NULL. */
bool crafting_make(const Catalog *catalog, Bag *bag, const Craft *craft, int times, bool has_workbench,
                   Random *random, Error *why);
