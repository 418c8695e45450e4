/** @file
 *  The bans, the mutes and the allow-list. A subject has at most one ruling of each kind. One that has run
 * out counts for nothing from that moment, and is deleted soon after. Changes go into the writer's batch.
 */
#pragma once

#include "server/game/address_range.h"
#include "server/game/game.h"

#define TAKEN_OFF_THE_LIST "you were taken off this server's allow-list"

typedef ARRAY(const Ruling *) RulingList;

typedef struct TermsText {
    char text[REASON_SIZE + 96];
} TermsText;

Subject subject_of_key(const PlayerKey *key);

/** The key that holds the name, or the name itself while nobody does. */
Subject subject_of_name(const Game *game, const char *name);

/** The name itself, even if somebody holds it. */
Subject subject_of_bare_name(const char *name);

Subject subject_of_range(AddressRange range);

/** Returns NULL unless the subject is a key that has an account. */
KnownPlayer *subject_account(const Game *game, const Subject *subject);

void rulings_load(Game *game, const StoreSummary *summary);

void rulings_free(Game *game);

/** Returns NULL if none is in force. A ruling lasts until the next change or tick. */
const Ruling *rulings_find(const Game *game, RulingKind kind, Subject subject);

/** Of the bans on ranges that hold this address, returns the one that ends last, or NULL. */
const Ruling *rulings_find_address_ban(const Game *game, uint32_t host);

/** Those in force, oldest first. The caller frees the array. */
RulingList rulings_list(const Game *game, RulingKind kind);

/** Adds a ruling, in place of any of that kind about its subject. */
void rulings_put(Game *game, const Ruling *ruling);

/** Returns false if none was in force. */
bool rulings_lift(Game *game, RulingKind kind, Subject subject);

/** Takes a ruling, or its removal, as the database has it. Returns false if that changes nothing that is in
 * force. */
bool rulings_adopt(Game *game, const Ruling *ruling);

/** Puts a player out. `what` is the like of "you are banned". */
void rulings_dismiss(Game *game, Player *player, const char *what, const Ruling *ruling);

/** Moves what was ruled about a player's name, before anyone held it, to their key. */
void rulings_bind_name(Game *game, const KnownPlayer *known);

/** Deletes those that have run out. */
void rulings_tidy(Game *game);

/** The time left and the reason, to end a sentence: "" or the like of ` for 2 hours: flooding`. */
TermsText ruling_terms(const Game *game, const Ruling *ruling);
