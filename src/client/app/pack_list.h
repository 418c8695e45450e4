/** @file
 *  The page of the settings on which a player chooses a texture pack.
 */
#pragma once

#include "client/app/menus.h"

/** All zero is yet to be read. The owner calls pack_list_free(). */
typedef struct PackList {
    PathList folders;
    double listed_at;
    Error trouble;
} PackList;

/** Cuts a row for each pack off the top of `rows`. Returns true if it has changed the preference. */
bool pack_list_show(Menus *menus, PackList *list, Rect *rows);

void pack_list_free(PackList *list);
