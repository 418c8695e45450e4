/** @file
 *  Stacks as they are stored: by name, so that they outlast any change of mods. Like the fields of wire.h,
 *  each function writes if the wire has a buffer and reads otherwise. Reading may add to the catalog.
 */
#pragma once

#include "common/protocol/wire.h"
#include "common/sim/bag.h"

void stack_codec_item(Wire *wire, Catalog *catalog, ItemId *item);

/** A stack that is not empty. */
void stack_codec_one(Wire *wire, Catalog *catalog, Stack *stack);

/** The stacks among `count` slots, each with its number. To read, start with empty slots. */
void stack_codec_slots(Wire *wire, Catalog *catalog, Stack *slots, uint32_t count);
