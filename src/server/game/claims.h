/** @file
 *  Land that players have protected, at every height. Claims never overlap. They are indexed by region, so
 *  that a look-up costs the same however many there are. Changes go into the writer's batch.
 */
#pragma once

#include "server/game/game.h"

enum {
    CLAIMS_PER_PLAYER = 16,
    CLAIM_SIDE_MIN = 5,
    CLAIM_SPAWN_MARGIN = 16, /**< Only an operator may claim this near to the spawn point. */
};

typedef struct Claim {
    ClaimRecord record;
    KnownPlayer *owner;
} Claim;

typedef struct PlotText {
    char text[128];
} PlotText;

Plot plot_between(BlockPos a, BlockPos b);

int64_t plot_area(Plot plot);

/** Such as `17 by 17 blocks, from x 20 z -8 to x 36 z 8`. */
PlotText plot_format(Plot plot);

/** The accounts must be loaded. */
void claims_load(Game *game, const StoreSummary *summary);

/** Call it before the accounts are freed. */
void claims_free(Game *game);

/** Returns NULL for free land. */
Claim *claims_at(const Game *game, BlockPos block);

/** The ground that a player has claimed, in blocks. */
int64_t claims_area_of(const KnownPlayer *owner);

/** Makes a claim within the rules, or returns NULL. If the plot surrounds one claim of the same owner, that
 * one grows instead. */
Claim *claims_add(Game *game, KnownPlayer *owner, Plot plot, Error *why);

/** Frees the claim. */
void claims_remove(Game *game, Claim *claim);

/** Gives all of one player's claims to another. */
void claims_hand_over(Game *game, KnownPlayer *from, KnownPlayer *to);

/** True for the owner, and for those with whom it is shared. */
bool claim_admits(const Claim *claim, const KnownPlayer *known);

bool claims_share(Game *game, Claim *claim, const KnownPlayer *known, Error *why);

bool claims_unshare(Game *game, Claim *claim, const KnownPlayer *known, Error *why);

/** False if something that spreads by itself would enter a claim from land that is not that owner's. */
bool claims_let_in(const Game *game, BlockPos from, BlockPos to);

/** Tells a player whose land they have walked onto. */
void claims_watch(Game *game, Player *player);
