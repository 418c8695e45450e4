/** @file
 *  A player's bag and health. Each account has one character for survival and one for creative mode, so that
 *  neither feeds or overwrites the other.
 */
#pragma once

#include "common/protocol/messages.h"

typedef struct ItemTimer {
    ItemId item;
    int64_t until_ms; /**< See game_time_ms(). */
} ItemTimer;

typedef struct Character {
    bool creative, has_kit;
    /** The slots of what is open are a copy for showing. containers.h has the real ones. */
    Bag bag;
    uint32_t health, breath;
    uint32_t timer_count;
    ItemTimer timers[COOLDOWNS_MAX];
    char death[DEATH_TEXT_SIZE];
    GraveMarks graves;
} Character;

/** Reads a stored character, or for no bytes makes a new one. False if the bytes make no sense. */
bool character_decode(Span bytes, Catalog *catalog, bool creative, Character *character);

void character_encode(const Character *character, Catalog *catalog, Buffer *out);

/** Hands out the kit of the character's mode, unless they have had it. */
void character_grant_kit(Character *character, const Catalog *catalog);

/** Milliseconds until an item can be used again, or 0. */
uint32_t character_cooldown(const Character *character, const Catalog *catalog, ItemId item, int64_t now_ms);

/** Starts an item's cooldown. False if too many are running. */
bool character_start_cooldown(Character *character, const Catalog *catalog, ItemId item, int64_t now_ms);
