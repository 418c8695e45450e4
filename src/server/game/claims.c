#include "server/game/claims.h"

#include "common/base/text.h"

#include <inttypes.h>
#include <string.h>

/* For someone who paces along a border. */
#define LAND_NOTICES ((RateLimit){0.2, 4})

enum { REGION_EDGE = 64 };

/* What game->claims has for each region that a claim touches. */
typedef ARRAY(Claim *) ClaimList;

Plot plot_between(BlockPos a, BlockPos b) {
    return (Plot){MIN(a.x, b.x), MIN(a.z, b.z), MAX(a.x, b.x), MAX(a.z, b.z)};
}

static int64_t width_of(Plot plot) { return (int64_t)plot.max_x - plot.min_x + 1; }

static int64_t depth_of(Plot plot) { return (int64_t)plot.max_z - plot.min_z + 1; }

int64_t plot_area(Plot plot) { return width_of(plot) * depth_of(plot); }

PlotText plot_format(Plot plot) {
    PlotText out;
    text_format(out.text, sizeof out.text, "%" PRId64 " by %" PRId64 " blocks, from x %d z %d to x %d z %d",
                width_of(plot), depth_of(plot), plot.min_x, plot.min_z, plot.max_x, plot.max_z);
    return out;
}

static bool overlap(Plot a, Plot b) {
    return a.min_x <= b.max_x && b.min_x <= a.max_x && a.min_z <= b.max_z && b.min_z <= a.max_z;
}

static bool surrounds(Plot outer, Plot inner) {
    return outer.min_x <= inner.min_x && inner.max_x <= outer.max_x && outer.min_z <= inner.min_z &&
           inner.max_z <= outer.max_z;
}

static ChunkPos region_at(int32_t x, int32_t z) {
    return (ChunkPos){{floor_div(x, REGION_EDGE), 0, floor_div(z, REGION_EDGE)}};
}

static ChunkBox regions_of(Plot plot) {
    return (ChunkBox){region_at(plot.min_x, plot.min_z), region_at(plot.max_x, plot.max_z)};
}

static Claim *keep(Game *game, KnownPlayer *owner, const ClaimRecord *record) {
    Claim *claim = mem_duplicate(&(Claim){*record, owner}, sizeof *claim);
    ARRAY_PUSH(owner->claims, claim);
    for (Claim **at = owner->claims.items + owner->claims.count - 1;
         at > owner->claims.items && at[-1]->record.number > record->number; at--) {
        at[0] = at[-1];
        at[-1] = claim;
    }
    ChunkBox regions = regions_of(record->plot);
    FOR_BOX (ChunkPos, region, regions) {
        ClaimList *list = chunk_map_get(&game->claims, region);
        if (!list) {
            list = mem_alloc(sizeof *list);
            chunk_map_put(&game->claims, region, list);
        }
        ARRAY_PUSH(*list, claim);
    }
    return claim;
}

static void forget(Game *game, Claim *claim) {
    ChunkBox regions = regions_of(claim->record.plot);
    FOR_BOX (ChunkPos, region, regions) {
        ClaimList *list = chunk_map_get(&game->claims, region);
        for (size_t i = list->count; i-- > 0;)
            if (list->items[i] == claim) ARRAY_REMOVE(*list, i, 1);
        if (list->count) continue;
        ARRAY_FREE(*list);
        free(chunk_map_remove(&game->claims, region));
    }
    for (size_t i = claim->owner->claims.count; i-- > 0;)
        if (claim->owner->claims.items[i] == claim) ARRAY_REMOVE(claim->owner->claims, i, 1);
    if (!claim->owner->claims.count) ARRAY_FREE(claim->owner->claims);
    free(claim);
}

static Claim *save(Game *game, Claim *claim) {
    ARRAY_PUSH(writer_batch(game->parts.writer)->access.claims, claim->record);
    return claim;
}

void claims_load(Game *game, const StoreSummary *summary) {
    for (size_t i = 0; i < summary->access.claims.count; i++) {
        const ClaimRecord *record = &summary->access.claims.items[i];
        keep(game, accounts_of_owner(&game->accounts, &record->owner), record);
        for (int member = 0; member < record->member_count; member++)
            accounts_of_owner(&game->accounts, &record->members[member]);
    }
}

void claims_free(Game *game) {
    for (size_t i = 0; i < game->accounts.known.count; i++) {
        KnownPlayer *owner = game->accounts.known.items[i];
        for (size_t left = owner->claims.count; left-- > 0;) forget(game, owner->claims.items[left]);
    }
    chunk_map_free(&game->claims);
}

Claim *claims_at(const Game *game, BlockPos block) {
    const ClaimList *list =
        game->claims.count ? chunk_map_get(&game->claims, region_at(block.x, block.z)) : NULL;
    for (size_t i = 0; list && i < list->count; i++)
        if (overlap(list->items[i]->record.plot, plot_between(block, block))) return list->items[i];
    return NULL;
}

int64_t claims_area_of(const KnownPlayer *owner) {
    int64_t area = 0;
    for (size_t i = 0; i < owner->claims.count; i++) area += plot_area(owner->claims.items[i]->record.plot);
    return area;
}

static bool check_shape(Plot plot, Error *why) {
    if (!surrounds((Plot){-WORLD_LIMIT, -WORLD_LIMIT, WORLD_LIMIT, WORLD_LIMIT}, plot))
        return FAIL(why, "that reaches beyond the edge of the world");
    if (MIN(width_of(plot), depth_of(plot)) >= CLAIM_SIDE_MIN &&
        MAX(width_of(plot), depth_of(plot)) <= CLAIM_SIDE_MAX)
        return true;
    return FAIL(why, "that is %" PRId64 " by %" PRId64 " blocks, and each side of a claim is %d to %d",
                width_of(plot), depth_of(plot), CLAIM_SIDE_MIN, CLAIM_SIDE_MAX);
}

static bool check_room(const Game *game, const KnownPlayer *owner, Plot plot, Claim **grown, Error *why) {
    ChunkBox regions = regions_of(plot);
    FOR_BOX (ChunkPos, region, regions) {
        const ClaimList *list = chunk_map_get(&game->claims, region);
        for (size_t i = 0; list && i < list->count; i++) {
            Claim *other = list->items[i];
            Plot taken = other->record.plot;
            if (other == *grown || !overlap(plot, taken)) continue;
            if (other->owner != owner)
                return FAIL(why, "that overlaps the land of %s: %s", known_name(other->owner),
                            plot_format(taken).text);
            if (*grown || !surrounds(plot, taken))
                return FAIL(
                    why,
                    "that overlaps your claim %d: %s; claim beside it, or all around it alone to enlarge it",
                    other->record.number, plot_format(taken).text);
            *grown = other;
        }
    }
    return true;
}

static bool check_limits(const Game *game, const KnownPlayer *owner, Plot plot, const Claim *grown,
                         Error *why) {
    if (!game->rules.claim_blocks) return FAIL(why, "land cannot be claimed on this server");
    BlockBox kept_free = box_around(game->spawn, CLAIM_SPAWN_MARGIN);
    if (overlap(plot, plot_between(kept_free.min, kept_free.max)))
        return FAIL(
            why, "land within %d blocks of the spawn point, at x %d z %d, stays free for all; go further out",
            CLAIM_SPAWN_MARGIN, game->spawn.x, game->spawn.z);
    if (!grown && owner->claims.count >= CLAIMS_PER_PLAYER)
        return FAIL(why, "you have %d claims, which is the most; /unclaim one first", CLAIMS_PER_PLAYER);
    int64_t left =
        game->rules.claim_blocks - claims_area_of(owner) + (grown ? plot_area(grown->record.plot) : 0);
    return plot_area(plot) <= left || FAIL(why,
                                           "that is %" PRId64 " blocks of ground, and you have %" PRId64
                                           " left of %d; claim less, or /unclaim some",
                                           plot_area(plot), MAX(left, 0), game->rules.claim_blocks);
}

static int free_number(const KnownPlayer *owner) {
    int number = 1;
    for (size_t i = 0; i < owner->claims.count; i++)
        number += owner->claims.items[i]->record.number == number;
    return number;
}

Claim *claims_add(Game *game, KnownPlayer *owner, Plot plot, Error *why) {
    Claim *grown = NULL;
    if (!check_shape(plot, why) || !check_room(game, owner, plot, &grown, why) ||
        (known_role(owner) < ROLE_OPERATOR && !check_limits(game, owner, plot, grown, why)))
        return NULL;
    ClaimRecord record =
        grown ? grown->record : (ClaimRecord){.owner = *known_key(owner), .number = free_number(owner)};
    record.plot = plot;
    if (grown) claims_remove(game, grown);
    return save(game, keep(game, owner, &record));
}

void claims_remove(Game *game, Claim *claim) {
    claim->record.removed = true;
    forget(game, save(game, claim));
}

void claims_hand_over(Game *game, KnownPlayer *from, KnownPlayer *to) {
    int numbers_taken = to->claims.count ? to->claims.items[to->claims.count - 1]->record.number : 0;
    for (size_t i = from->claims.count; i-- > 0;) {
        ClaimRecord record = from->claims.items[i]->record;
        forget(game, from->claims.items[i]);
        record.owner = *known_key(to);
        record.number += numbers_taken;
        save(game, keep(game, to, &record));
    }
}

/* Returns the count of members for one who is none. */
static int member_index(const Claim *claim, const KnownPlayer *known) {
    int index = 0;
    while (index < claim->record.member_count &&
           memcmp(&claim->record.members[index], known_key(known), sizeof(PlayerKey)) != 0)
        index++;
    return index;
}

bool claim_admits(const Claim *claim, const KnownPlayer *known) {
    return claim->owner == known || member_index(claim, known) < claim->record.member_count;
}

bool claims_share(Game *game, Claim *claim, const KnownPlayer *known, Error *why) {
    ClaimRecord *record = &claim->record;
    if (claim_admits(claim, known)) return FAIL(why, "%s may build there already", known_name(known));
    if (record->member_count == CLAIM_MEMBERS_MAX)
        return FAIL(why, "a claim is shared with at most %d players; /unshare one first", CLAIM_MEMBERS_MAX);
    record->members[record->member_count++] = *known_key(known);
    save(game, claim);
    return true;
}

bool claims_unshare(Game *game, Claim *claim, const KnownPlayer *known, Error *why) {
    ClaimRecord *record = &claim->record;
    int index = member_index(claim, known);
    if (index == record->member_count)
        return FAIL(why, "claim %d is not shared with %s", record->number, known_name(known));
    record->members[index] = record->members[--record->member_count];
    save(game, claim);
    return true;
}

bool claims_let_in(const Game *game, BlockPos from, BlockPos to) {
    const Claim *entered = claims_at(game, to), *left = entered ? claims_at(game, from) : NULL;
    return !entered || (left && claim_admits(entered, left->owner));
}

void claims_watch(Game *game, Player *player) {
    const Claim *claim = claims_at(game, block_at(player->body.position));
    const KnownPlayer *owner = claim ? claim->owner : NULL, *before = player->land_owner;
    if (owner == before || !player->is_listening ||
        !rate_take(&player->land_notices, LAND_NOTICES, game->now))
        return;
    player->land_owner = owner;
    if (!claim) game_tell(game, player, "You are on free land");
    else if (owner == player->known) game_tell(game, player, "You are on your own land");
    else
        game_tell(game, player, "You are on the land of %s%s", known_name(owner),
                  claim_admits(claim, player->known) ? ", who shares it with you" : "");
}
