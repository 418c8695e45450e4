/** @file
 *  The part of the API that works during play: events, timers, commands, and acting on the world.
 */
#pragma once

#include "server/game/game.h"
#include "server/mods/api.h"

/** Sets `context->runtime`, and adds its functions to the `hewn` table on top of the stack. */
void runtime_install(lua_State *lua, ModContext *context);

/** Comes after the Lua state has been closed. */
void runtime_free(ModContext *context);

/** Sets `context->game`, and hooks the callbacks into it. */
void runtime_attach(ModContext *context, Game *game);

/** Makes the changes that still wait for land, and takes all that the mods show off the players' screens. */
void runtime_detach(ModContext *context);

/** The fields of a block, an item and a creature that hold callbacks. */
#define RUNTIME_BLOCK_FIELDS \
    "before_place", "before_dig", "before_use", "on_place", "on_dig", "on_use", "on_step", "on_timer"
#define RUNTIME_ITEM_FIELDS "before_use", "on_use"
#define RUNTIME_CREATURE_FIELDS "on_death"

/** Each takes the callbacks out of the table of something that has just been defined. */
void runtime_read_block(const Fields *fields, Cell first_variant);
void runtime_read_item(const Fields *fields, ItemId item);
void runtime_read_creature(const Fields *fields, const char *name);
