/** @file
 *  Takes in a server's content, at joining and after each reload: gathers a new registry beside the one in
 *  use, swaps the two once it is whole, and fetches the assets that are lacking.
 */
#pragma once

#include "client/game/client.h"

typedef struct Intake Intake;

/** The caller frees it with intake_destroy(). */
Intake *intake_create(void);

void intake_destroy(Intake *intake);

/** The server's number for the content that is in use. */
uint32_t intake_revision(const Intake *intake);

/** Takes a BlockTypes, a Catalog, a CreatureType, an AssetList, a Content or an AssetBytes. */
bool intake_receive(Client *client, const Message *message, Error *error);
