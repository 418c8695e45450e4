#include "server/game/items/health.h"

#include "common/base/text.h"
#include "server/game/arrival.h"
#include "server/game/chat.h"
#include "server/game/items/containers.h"
#include "server/game/items/graves.h"
#include "server/game/items/owner.h"

#define HARMLESS_FALL_BLOCKS 4.0
#define DAMAGE_PER_BLOCK_FALLEN 5.0
#define GRACE_SECONDS 3.0
#define DANGER_SECONDS 5.0
#define MORNING 0.26

enum { DROWNING_PER_SECOND = 10, BREATH_REGAINED_PER_TICK = 5, BURN_TICKS = TICKS_PER_SECOND / 2 };

bool health_is_at_risk(const Player *player) {
    return player_is_alive(player) && !player->character.creative && !player->arrival.pending &&
           !player_is_guest(player);
}

bool health_is_in_danger(const Game *game, const Player *player) {
    return health_is_at_risk(player) &&
           (game->now < player->in_danger_until ||
            movement_fall_height(player->body.velocity.y) > HARMLESS_FALL_BLOCKS);
}

static void die(Game *game, Player *player, const char *cause) {
    Character *character = &player->character;
    containers_close(game, player);
    chat_announce(game, "* %s %s", player_name(player), cause);
    BlockPos grave;
    char things[96] = "";
    if (graves_bury(game, player, &grave)) {
        text_format(things, sizeof things, "Your things wait in a grave at %d %d %d", grave.x, grave.y,
                    grave.z);
        game_tell(game, player, "%s", things);
    }
    text_format(character->death, sizeof character->death, "%s %s.%s%s%s", player_name(player), cause,
                *things ? " " : "", things, *things ? "." : "");
    player->dig.active = player->is_resting = false;
    game_happen(game, (Happening){HAPPENING_DIED, player->body.position, player->id, ITEM_NONE, 0});
    game_save_player(game, player);
}

int health_harm(Game *game, Player *player, Harm harm) {
    Character *character = &player->character;
    if (!health_is_at_risk(player) || harm.amount <= 0 || (harm.is_blow && game->now < player->spared_until))
        return 0;
    Deed deed = {DEED_HURT, player, harm.attacker, .amount = harm.amount, .text = harm.cause};
    Error why;
    if (!hooks_allow(game->hooks, deed, &why) || !health_is_at_risk(player)) return 0;
    if (harm.is_blow) {
        harm.amount = bag_soften(harm.amount, bag_stats(game->catalog, &character->bag).values[STAT_ARMOUR]);
        for (int place = PLACE_OFF_HAND; place < CARRIED_SLOTS; place++)
            owner_wear(game, player, (Place)place);
    }
    uint32_t lost = MIN((uint32_t)harm.amount, character->health);
    character->health -= lost;
    player->in_danger_until = game->now + DANGER_SECONDS;
    game_happen(game, (Happening){HAPPENING_HURT, player->body.position, player->id, ITEM_NONE, lost});
    deed.amount = (int)lost;
    hooks_note(game->hooks, deed);
    if (character->health) return (int)lost;
    die(game, player, harm.cause);
    deed.kind = DEED_DEATH;
    hooks_note(game->hooks, deed);
    return (int)lost;
}

void health_note_step(Game *game, Player *player, const Body *before) {
    if (before->on_ground || !player->body.on_ground) return;
    if (view_is_liquid(world_view(game->world), block_at(player->body.position))) return;
    double blocks = movement_fall_height(before->velocity.y);
    health_harm(game, player,
                (Harm){(int)lround((blocks - HARMLESS_FALL_BLOCKS) * DAMAGE_PER_BLOCK_FALLEN),
                       .cause = "fell too far"});
}

static void burn(Game *game, Player *player) {
    const WorldView *view = world_view(game->world);
    const BlockType *feet = view_block(view, block_at(player->body.position)),
                    *head = view_block(view, block_at(body_eyes(player->body.position))),
                    *worst = head->damage > feet->damage ? head : feet;
    if (!worst->damage || game->tick < player->burns_at_tick) return;
    player->burns_at_tick = game->tick + BURN_TICKS;
    char cause[2 * BLOCK_NAME_SIZE];
    text_format(cause, sizeof cause, "perished in %s", worst->title);
    health_harm(
        game, player,
        (Harm){(worst->damage * BURN_TICKS + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND, .cause = cause});
}

void health_tick(Game *game, Player *player) {
    Character *character = &player->character;
    if (!health_is_at_risk(player)) return;
    if (!view_is_liquid(world_view(game->world), block_at(body_eyes(player->body.position))))
        character->breath = MIN(character->breath + BREATH_REGAINED_PER_TICK, BREATH_TICKS);
    else if (character->breath) character->breath--;
    else if (game->tick % TICKS_PER_SECOND == 0)
        health_harm(game, player, (Harm){DROWNING_PER_SECOND, .cause = "drowned"});
    burn(game, player);
}

static bool is_in_bed(const Player *player) {
    return player->is_resting && edit_in_reach(player->body.position, player->known->record.residence.bed);
}

void health_use_bed(Game *game, Player *player, BlockPos bed) {
    Residence *residence = &player->known->record.residence;
    residence->has_bed = true;
    residence->bed = bed;
    game_save_player(game, player);
    game_tell(game, player, "If you die, you will wake at this bed");
    if (!day_time_is_night(game->clock.reading.days) || !game->rules.day_minutes) return;

    bool was_in_bed = is_in_bed(player);
    player->is_resting = true;
    size_t resting = 0, sleepers = 0;
    for (size_t i = 0; i < game->players.count; i++) {
        resting += is_in_bed(game->players.items[i]);
        sleepers += !player_is_guest(game->players.items[i]);
    }
    if (2 * resting <= sleepers) {
        if (!was_in_bed)
            chat_announce(game, "* %s is in bed: %zu of the %zu that it takes to pass the night",
                          player_name(player), resting, sleepers / 2 + 1);
        return;
    }
    world_clock_set(&game->clock, game->parts.writer, MORNING);
    for (size_t i = 0; i < game->players.count; i++) game->players.items[i]->is_resting = false;
    chat_announce(game, "* The night has passed");
}

bool health_can_respawn(Game *game, const Player *player) {
    const Residence *residence = &player->known->record.residence;
    return !residence->has_bed ||
           world_want(game->world, block_chunk(residence->bed), true) != PRESENCE_LOADING;
}

bool health_respawn(Game *game, Player *player, Error *why) {
    if (player->character.health) return FAIL(why, "You are not dead");
    Residence *residence = &player->known->record.residence;
    if (residence->has_bed && view_block(world_view(game->world), residence->bed)->use != USE_BED) {
        game_tell(game, player, "Your bed is gone, so you wake at the spawn point");
        residence->has_bed = false;
    }
    if (residence->has_bed) arrival_near(player, block_floor(block_beside(residence->bed, FACE_TOP)));
    else arrival_at_spawn(game, player);
    player->awaits_life = true;
    return true;
}

void health_revive(Game *game, Player *player) {
    Character *character = &player->character;
    character->health = (uint32_t)bag_stats(game->catalog, &character->bag).values[STAT_HEALTH];
    character->breath = BREATH_TICKS;
    *character->death = 0;
    player->awaits_life = false;
    player->in_danger_until = 0;
    player->spared_until = game->now + GRACE_SECONDS;
    hooks_note(game->hooks, (Deed){DEED_RESPAWN, .player = player});
}
