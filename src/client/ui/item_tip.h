/** @file
 *  All that there is to say about an item, and the tooltip that says it.
 */
#pragma once

#include "client/ui/canvas_text.h"
#include "common/sim/bag.h"

enum { FACTS_MAX = 16 };

typedef struct Fact {
    char text[2 * ITEM_DESCRIPTION_SIZE];
    Rgba colour;
} Fact;

typedef struct ItemFacts {
    int count;
    Fact lines[FACTS_MAX];
} ItemFacts;

/** An item whose mod is gone has only its name. */
const char *item_title(const Catalog *catalog, ItemId item);

/** A count of 0 stands for an item that is yet to be made, which gets the range of its bonuses. */
ItemFacts item_facts(const Catalog *catalog, Stack stack);

/** Cuts a row for each fact off the top of `rest`, and draws it. */
void item_facts_draw(Canvas *canvas, Rect *rest, const ItemFacts *facts);

/** Draws the title and the facts beside a slot, on whichever side has room. */
void item_tip_draw(Canvas *canvas, Rect slot, const Catalog *catalog, Stack stack);
