/** @file
 *  What a survival player can dig with what they hold, and how long it takes.
 */
#pragma once

#include "common/content/registry.h"

/** Refuses a block that wants a better tool, or whose mod is gone, so that none is ever dug for nothing. */
bool digging_is_possible(const Registry *registry, Cell cell, ItemId held, Error *why);

double digging_seconds(const Registry *registry, Cell cell, ItemId held);
