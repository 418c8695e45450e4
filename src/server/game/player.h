/** @file
 *  A player who is on the server.
 */
#pragma once

#include "server/game/accounts.h"
#include "server/game/grid.h"
#include "server/game/items/character.h"

/** An edit that was applied, and whose answer waits for its commit. */
typedef struct Receipt {
    uint32_t sequence;
    int64_t batch_id;
} Receipt;

/** A move to a place that is still loading. */
typedef struct Arrival {
    bool pending;
    bool exact; /**< Otherwise the player lands on the nearest free place. */
    Vec3 target;
    int climbs; /**< How often the search has moved up, having found no room. */
} Arrival;

typedef struct QueuedEdit {
    EditMessage message;
    bool has_begun;
    double begun_at; /**< When the server heard that the player had started on it. */
} QueuedEdit;

/** The chest, furnace or workbench that a player has open. */
typedef struct OpenBlock {
    BlockPos block;
    FurnaceProgress furnace;
} OpenBlock;

/** The last move to another server that was asked of a player's client: see travel.h. */
typedef struct PlayerTrip {
    uint32_t ticket;
    bool is_under_way, is_answer;
    char server[SERVER_NAME_SIZE];
    Error failure;
    RateBucket rate;
} PlayerTrip;

typedef struct Player {
    PlayerId id;
    uint32_t seat; /**< A small number that no other player has while this one is on. */
    GridSpot spot;
    KnownPlayer *known;
    uint32_t host; /**< Their IP address, as in Address. */
    Body body;
    MoveInput stance; /**< The last input that ran. */
    DigMessage dig;
    double dig_begun_at, dig_ended_at;
    uint8_t swings; /**< See EntityState. */
    bool wants_pause;
    bool is_greeted;     /**< The mods have heard of their joining. */
    bool knows_commands; /**< Their client was told those of `commands_role`. */
    Role commands_role;
    Arrival arrival;
    uint32_t epoch; /**< 0 until the player has first arrived in the world. */
    uint16_t clock; /**< See EntityState. */
    bool moved_since_save;
    bool has_woken_land; /**< All of it, around the next. See activity.h. */
    Vec3 woke_land_at;
    const KnownPlayer *land_owner; /**< Whose land they were last told that they are on, or NULL. */
    bool has_corner;               /**< Of a claim that they are marking out. */
    BlockPos corner;

    Character character;
    OpenBlock open;
    bool is_resting, awaits_life;
    double spared_until; /**< From blows, just after coming back to life. */
    double in_danger_until;
    uint32_t burns_at_tick;

    /* See owner.h. */
    Character settled;
    uint32_t bag_revision;
    bool is_listening; /**< Their client is ready for the world channel. */
    bool owes_bag, owes_vitals;
    size_t items_told;

    /* Steps and edits travel apart, and are put back into the order in which the player made them. */
    ARRAY(Step) steps;
    uint32_t steps_done;
    ARRAY(QueuedEdit) edits;
    uint32_t edits_done;
    ARRAY(Receipt) receipts;

    RateBucket step_rate, edit_rate, chat_rate, bag_rate, attack_rate, full_bag_notices, land_notices;
    PlayerTrip trip;
} Player;

static inline const char *player_name(const Player *player) { return player->known->record.account.name; }

static inline Role player_role(const Player *player) { return player->known->record.account.role; }

static inline bool player_is_operator(const Player *player) { return player_role(player) == ROLE_OPERATOR; }

static inline bool player_is_guest(const Player *player) { return player_role(player) == ROLE_GUEST; }

/** True once the player stands somewhere, and others can see them. */
static inline bool player_is_embodied(const Player *player) { return player->epoch > 0; }

static inline bool player_is_alive(const Player *player) {
    return player_is_embodied(player) && player->character.health;
}
