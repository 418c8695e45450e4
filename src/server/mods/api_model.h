/** @file
 *  The `model` of a creature, as a mod writes it.
 */
#pragma once

#include "server/mods/fields.h"

/** The fields that api_read_model() reads. */
#define API_MODEL_FIELDS "model"

/** A creature that gives no model gets one that is all zero. */
void api_read_model(const Fields *fields, CreatureModel *model);
