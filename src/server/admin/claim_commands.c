/* The commands with which players protect and share land. */
#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/admin/command.h"
#include "server/game/access.h"
#include "server/game/claims.h"
#include "server/game/items/graves.h"
#include "server/game/items/owner.h"

#include <inttypes.h>

enum { USUAL_RADIUS = 15, CLAIM_REACH = 64 };

static bool find_feet(Call *call, BlockPos *feet) {
    if (!call->player || !player_is_embodied(call->player))
        return FAIL(&call->error, "only a player who stands in the world can do that");
    *feet = block_at(call->player->body.position);
    return true;
}

static bool read_column(Call *call, BlockPos *block) {
    *block = (BlockPos){0};
    for (int a = 0; a < 3; a += 2) {
        int64_t value;
        if (!parse_integer(parse_word(&call->arguments), -WORLD_LIMIT, WORLD_LIMIT, &value, &call->error))
            return FAIL(&call->error, "%s: %s", a ? "z" : "x", call->error.text);
        block->axis[a] = (int32_t)value;
    }
    return true;
}

static void describe(Call *call, const Claim *claim) {
    const ClaimRecord *record = &claim->record;
    buffer_printf(&call->lines, "- claim %d of %s: %s\n", record->number, known_name(claim->owner),
                  plot_format(record->plot).text);
    for (int i = 0; i < record->member_count; i++)
        buffer_printf(&call->lines, "%s%s%s", i ? ", " : "  shared with ",
                      known_name(accounts_of_owner(&call->game->accounts, &record->members[i])),
                      i + 1 < record->member_count ? "" : "\n");
}

static void tell_allowance(Call *call, const KnownPlayer *owner) {
    if (known_role(owner) < ROLE_OPERATOR)
        call_confirm(call, "That uses %" PRId64 " of %d blocks of ground, and %zu of %d claims",
                     claims_area_of(owner), call->game->rules.claim_blocks, owner->claims.count,
                     CLAIMS_PER_PLAYER);
}

static Outcome stake(Call *call, Plot plot) {
    Player *player = call->player;
    const Claim *claim = claims_add(call->game, player->known, plot, &call->error);
    if (!claim) return OUTCOME_FAILED;
    call_record(call, "claimed %s, at every height", plot_format(plot).text);
    call_confirm(call, "It is your claim %d. /share NAME lets a friend build there, and /unclaim frees it",
                 claim->record.number);
    tell_allowance(call, player->known);
    if (claims_at(call->game, block_at(player->body.position)) == claim) player->land_owner = player->known;
    return OUTCOME_CHANGED;
}

static Outcome command_claim(Call *call) {
    BlockPos feet;
    int64_t radius = USUAL_RADIUS;
    if (!find_feet(call, &feet)) return OUTCOME_FAILED;
    if (*call->arguments &&
        !parse_integer(call->arguments, CLAIM_SIDE_MIN / 2, (CLAIM_SIDE_MAX - 1) / 2, &radius, &call->error))
        return CALL_FAIL(call, "the radius: %s", call->error.text);
    BlockBox box = box_around(feet, (int)radius);
    return stake(call, plot_between(box.min, box.max));
}

static Outcome command_claimcorner(Call *call) {
    BlockPos feet;
    if (!find_feet(call, &feet)) return OUTCOME_FAILED;
    Player *player = call->player;
    player->has_corner = !player->has_corner;
    if (!player->has_corner) {
        Outcome outcome = stake(call, plot_between(player->corner, feet));
        if (outcome != OUTCOME_FAILED) return outcome;
        return CALL_FAIL(call, "%s. Start again with the first corner", call->error.text);
    }
    player->corner = feet;
    call_confirm(call, "One corner is at x %d z %d. Walk to the opposite one, and type /claimcorner again",
                 feet.x, feet.z);
    return OUTCOME_DONE;
}

static Outcome command_claimbox(Call *call) {
    BlockPos feet, first, second;
    if (!find_feet(call, &feet) || !read_column(call, &first) || !read_column(call, &second))
        return OUTCOME_FAILED;
    Plot plot = plot_between(first, second);
    bool is_there = feet.x >= plot.min_x - CLAIM_REACH && feet.x <= plot.max_x + CLAIM_REACH &&
                    feet.z >= plot.min_z - CLAIM_REACH && feet.z <= plot.max_z + CLAIM_REACH;
    if (!is_there && !player_is_operator(call->player))
        return CALL_FAIL(call, "go there first: you can claim only land within %d blocks of you",
                         CLAIM_REACH);
    return stake(call, plot);
}

/* Where others live is not for everyone to look up. */
static KnownPlayer *next_owner(Call *call) {
    if (!*call->arguments && call->player) return call->player->known;
    if (!*call->arguments) {
        error_set(&call->error, "the console has no land; add the owner's name");
        return NULL;
    }
    KnownPlayer *owner = call_next_account(call);
    if (!owner || call_has_role(call, ROLE_MODERATOR) || owner == call->player->known) return owner;
    call->game->refusals[REFUSED_ROLE]++;
    error_set(&call->error, "only a moderator may name the claims of others");
    return NULL;
}

static Outcome command_claims(Call *call) {
    const KnownPlayer *owner = next_owner(call);
    if (!owner) return OUTCOME_FAILED;
    for (size_t i = 0; i < owner->claims.count; i++) describe(call, owner->claims.items[i]);
    if (owner->claims.count) tell_allowance(call, owner);
    else if (call->player && owner != call->player->known)
        call_confirm(call, "%s has no land", known_name(owner));
    else call_confirm(call, "You have no land. /claim protects the ground around you");
    return OUTCOME_DONE;
}

static Outcome command_land(Call *call) {
    BlockPos block;
    if (!*call->arguments && !call->player) return CALL_FAIL(call, "say where: land X Z");
    if (!(*call->arguments ? read_column(call, &block) : find_feet(call, &block))) return OUTCOME_FAILED;
    const Claim *claim = claims_at(call->game, block);
    if (claim) describe(call, claim);
    else call_answer(call, "Nobody has claimed x %d z %d", block.x, block.z);
    return OUTCOME_DONE;
}

/* Reads `[NUMBER] [NAME]`. With neither, it is the claim that the player stands in, or else their only one if
 * that will do. */
static Claim *next_claim(Call *call, bool only_one_will_do) {
    if (!*call->arguments) {
        BlockPos feet;
        if (!find_feet(call, &feet)) return NULL;
        Claim *here = claims_at(call->game, feet);
        const KnownPlayer *own = call->player->known;
        if (only_one_will_do && own->claims.count == 1) return own->claims.items[0];
        if (!here)
            error_set(&call->error, "you are not on claimed land; go there, or add its number from /claims");
        return here;
    }
    int64_t number;
    if (!parse_integer(parse_word(&call->arguments), 1, INT32_MAX, &number, &call->error)) {
        error_set(&call->error, "the claim's number: %s", call->error.text);
        return NULL;
    }
    const KnownPlayer *owner = next_owner(call);
    for (size_t i = 0; owner && i < owner->claims.count; i++)
        if (owner->claims.items[i]->record.number == number) return owner->claims.items[i];
    if (owner)
        error_set(&call->error, "%s has no claim %" PRId64 "; claims lists them", known_name(owner), number);
    return NULL;
}

/* Besides the owner, `least` may act on the claims of those below them. */
static bool may_manage(Call *call, const Claim *claim, Role least) {
    if (call->player && claim->owner == call->player->known) return true;
    if (call_has_role(call, least)) return call_outranks(call, claim->owner);
    return REFUSE(call->game, REFUSED_CLAIM, &call->error, "this is the land of %s, not yours",
                  known_name(claim->owner));
}

static void free_claim(Call *call, Claim *claim) {
    PlotText plot = plot_format(claim->record.plot);
    call_record(call, "freed claim %d of %s: %s", claim->record.number, known_name(claim->owner), plot.text);
    const Player *owner = game_player_of(call->game, claim->owner);
    if (owner && owner != call->player)
        game_tell(call->game, owner, "Your claim %d was freed by %s: %s", claim->record.number,
                  call_author(call), plot.text);
    claims_remove(call->game, claim);
}

static Outcome free_all_claims(Call *call) {
    parse_word(&call->arguments);
    const KnownPlayer *owner = next_owner(call);
    if (!owner) return OUTCOME_FAILED;
    if (!owner->claims.count) return CALL_FAIL(call, "%s has no land", known_name(owner));
    if (!may_manage(call, owner->claims.items[0], ROLE_MODERATOR)) return OUTCOME_FAILED;
    while (owner->claims.count) free_claim(call, owner->claims.items[0]);
    return OUTCOME_CHANGED;
}

static Outcome command_unclaim(Call *call) {
    char copy[LINE_TEXT_SIZE], *rest = copy;
    text_copy(copy, sizeof copy, call->arguments);
    if (text_same(parse_word(&rest), "all")) return free_all_claims(call);
    Claim *claim = next_claim(call, false);
    if (!claim || !may_manage(call, claim, ROLE_MODERATOR)) return OUTCOME_FAILED;
    free_claim(call, claim);
    return OUTCOME_CHANGED;
}

static Outcome change_sharing(Call *call, bool shares) {
    Game *game = call->game;
    BlockPos feet;
    const KnownPlayer *other = find_feet(call, &feet) ? call_next_account(call) : NULL;
    Claim *claim = other ? next_claim(call, true) : NULL;
    if (!claim || !may_manage(call, claim, ROLE_OPERATOR) ||
        !(shares ? claims_share : claims_unshare)(game, claim, other, &call->error))
        return OUTCOME_FAILED;
    call_record(call, "%s claim %d with %s", shares ? "shared" : "stopped sharing", claim->record.number,
                known_name(other));
    const Player *player = game_player_of(game, other);
    if (player)
        game_tell(game, player, "You may %s build on this land of %s: %s", shares ? "now" : "no longer",
                  known_name(claim->owner), plot_format(claim->record.plot).text);
    return OUTCOME_CHANGED;
}

static Outcome command_share(Call *call) { return change_sharing(call, true); }

static Outcome command_unshare(Call *call) { return change_sharing(call, false); }

/* Land may be claimed, and walled in, after someone has died on it. */
static Outcome command_grave(Call *call) {
    Game *game = call->game;
    Player *player = call->player;
    if (!player || !player_is_alive(player)) return CALL_FAIL(call, "only a living player can do that");
    const GraveMarks *marks = &player->character.graves;
    for (uint32_t i = 0; i < marks->count; i++) {
        BlockPos block = marks->blocks[i];
        if (access_is_open(game, player, block)) continue;
        Presence presence = world_want_box(game->world, box_around(block, EDIT_RADIUS));
        if (presence == PRESENCE_LOADING) return OUTCOME_WAITING;
        if (presence != PRESENCE_READY || !graves_is_own(game, player, block)) continue;
        if (!graves_open(game, player, block, &call->error)) return OUTCOME_FAILED;
        owner_settle(game, player);
        call_confirm(call, "You took your things from the grave at %d %d %d", block.x, block.y, block.z);
        return OUTCOME_CHANGED;
    }
    return CALL_FAIL(call,
                     "no grave of yours lies on land that is closed to you; walk to any other, and open it");
}

static const Command COMMANDS[] = {
    {"claim", "[RADIUS]", ROLE_PLAYER, STORES, command_claim,
     "protect the land around you, 15 blocks each way or as you say"},
    {"claimcorner", "", ROLE_PLAYER, STORES, command_claimcorner,
     "claim by corners: type it at one, then at the opposite one"},
    {"claimbox", "X Z X Z", ROLE_PLAYER, STORES, command_claimbox, "claim the land between two corners"},
    {"claims", "[NAME]", ROLE_PLAYER, 0, command_claims, "list your claims; a moderator can list another's"},
    {"land", "[X Z]", ROLE_GUEST, 0, command_land, "ask whose land this is"},
    {"share", "NAME [NUMBER]", ROLE_PLAYER, STORES, command_share,
     "let a player build and open things in your claim"},
    {"unshare", "NAME [NUMBER]", ROLE_PLAYER, STORES, command_unshare, "take that back"},
    {"unclaim", "[NUMBER] [NAME]", ROLE_PLAYER, STORES, command_unclaim,
     "free the claim that you stand in, one from the list, or all"},
    {"grave", "", ROLE_GUEST, STORES, command_grave, "empty a grave of yours that lies on another's land"},
};

const CommandTable CLAIM_COMMANDS = {COMMANDS, COUNT_OF(COMMANDS)};
