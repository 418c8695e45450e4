/** @file
 *  Chooses whose names show over their heads, so that a crowd does not vanish behind them.
 */
#pragma once

#include "client/ui/rect.h"
#include "common/base/memory.h"

enum { NAME_TAGS_MAX = 24 };

typedef struct NameTag {
    double distance; /**< First, for sorting. */
    Rect box;
    const char *name;
} NameTag;

typedef ARRAY(NameTag) NameTags;

/** Keeps the nearest NAME_TAGS_MAX that are on the screen and touch no nearer one that is kept. */
void name_tags_thin(NameTags *tags, Rect screen);
