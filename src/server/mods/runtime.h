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

void runtime_detach(ModContext *context);

/** The fields of a block, an item and a creature that hold callbacks. */
#define RUNTIME_BLOCK_FIELDS "on_place"
#define RUNTIME_ITEM_FIELDS "on_use"
#define RUNTIME_CREATURE_FIELDS "on_death"

/** Each takes the callbacks out of the table of something that has just been defined. */
void runtime_read_block(const Fields *fields, Cell first_variant);
void runtime_read_item(const Fields *fields, ItemId item);
void runtime_read_creature(const Fields *fields, const char *name);
