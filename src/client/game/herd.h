/** @file
 *  The creatures and dropped items in sight. Each is drawn a little in the past, between two messages.
 */
#pragma once

#include "common/content/registry.h"
#include "common/protocol/entity_list.h"

enum { BEING_TRAIL_LENGTH = 8, BEINGS_MAX = 512 };

typedef struct BeingPose {
    double tick; /**< On the herd's timeline. */
    Vec3 position;
    Angle yaw, pitch;
} BeingPose;

typedef struct Being {
    EntityId id;
    bool is_item;
    Stack stack;       /**< If it is an item. Only the item and the count are known. */
    uint32_t creature; /**< Otherwise its index in the registry, which is valid. */
    uint32_t health;

    /* How to draw it now. Times are the client's, and 0 for never. */
    Vec3 position;     /**< The centre of its feet. */
    double yaw, pitch; /**< Degrees. The pitch is the head's. */
    double walked;     /**< Blocks so far, for the swing of its legs. */
    double speed;      /**< Level blocks a second, smoothed. */
    double appeared_at, swung_at, hurt_at;
    double died_at; /**< It stays for a moment after that, to be seen falling. */

    int trail_count;
    BeingPose trail[BEING_TRAIL_LENGTH]; /**< Newest first. */
    uint8_t swings;
    bool is_listed; /**< In the message that is being read. */
} Being;

typedef struct Herd {
    ARRAY(Being) beings;
    bool has_begun;
    uint32_t listed_tick; /**< Of the newest Entities message. */
    uint32_t server_tick; /**< The newest that any message has told of. */
    /* The timeline counts ticks as the server does, but never wraps. */
    double newest, playhead;
} Herd;

struct Client;

/** Takes in an Entities message. */
bool herd_receive(struct Client *client, Span payload, Error *error);

/** Finds each creature's kind in a new registry, and forgets those whose kind is gone. */
void herd_change_kinds(Herd *herd, const Registry *before, const Registry *after);

/** Takes note of who was hurt or has died. */
void herd_note(struct Client *client, const Happening *happening);

/** Moves every drawn pose on. */
void herd_advance(struct Client *client, double seconds);

void herd_free(Herd *herd);

/** Finds the nearest creature or player that the player's line of sight meets within reach, and before
 *  `wall` blocks. Returns 0 if there is none. */
EntityId herd_aimed(const struct Client *client, double wall);

/** Fills in a blow at a creature or a player as they are drawn now. */
bool herd_plan_attack(const struct Client *client, EntityId target, Attack *attack, Error *why);
