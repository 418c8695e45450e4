/** @file
 *  The messages about bags, health and blows, with their fields on the wire. messages.h lists them.
 */
#pragma once

#include "common/protocol/wire.h"
#include "common/sim/bag.h"

enum { COOLDOWNS_MAX = 16, GRAVES_MARKED = 8, DEATH_TEXT_SIZE = 256, BREATH_TICKS = 300 };

/** From one blow of a player to the next. */
#define ATTACK_SECONDS 0.4
#define BAG_RATE_LIMIT ((RateLimit){10, 10})

/** A player, a creature or a dropped item. Given by the server, and not used again while it runs. Never 0. */
typedef uint32_t EntityId;

/** How far the open furnace was when the message was sent. It runs on by itself from there. */
typedef struct FurnaceProgress {
    uint32_t smelted_ms, smelt_ms;  /**< Both 0 while it makes nothing. */
    uint32_t fuel_left_ms, fuel_ms; /**< Of the piece that is burning. */
} FurnaceProgress;

/** Sent to its owner alone, whenever it has changed. */
typedef struct BagMessage {
    uint32_t revision;   /**< Rises with every change to a slot. */
    uint32_t edits_done; /**< It shows the outcome of this many. */
    Bag bag;
    BlockPos open_block; /**< If something is open. */
    FurnaceProgress furnace;
} BagMessage;

typedef struct Cooldown {
    ItemId item;
    uint32_t left_ms;
} Cooldown;

/** A player's newest graves that still hold something, oldest first. */
typedef struct GraveMarks {
    uint32_t count;
    BlockPos blocks[GRAVES_MARKED];
} GraveMarks;

typedef struct Vitals {
    bool creative;
    uint32_t health; /**< 0 is dead. */
    uint32_t breath; /**< Up to BREATH_TICKS. */
    uint32_t cooldown_count;
    Cooldown cooldowns[COOLDOWNS_MAX];
    char death[DEATH_TEXT_SIZE]; /**< While dead: how it came about, and where the grave is. */
    GraveMarks graves;
} Vitals;

typedef struct Attack {
    EntityId target;
    uint32_t seen_at; /**< Which moment of the target the attacker saw: a player's clock, or else a tick. */
} Attack;

typedef enum HappeningKind {
    HAPPENING_HURT,
    HAPPENING_DIED,
    HAPPENING_PICKED_UP,
    HAPPENING_DROPPED,
    HAPPENING_ATE,
    HAPPENING_CRAFTED,
    HAPPENING_EQUIPPED,
    HAPPENING_WORE_OUT,
    HAPPENING_OPENED, /**< A chest or a furnace. */
    HAPPENING_CLOSED,
    HAPPENING_KIND_COUNT
} HappeningKind;

/** Something to see or hear, for those near by. It changes nothing. */
typedef struct Happening {
    HappeningKind kind;
    Vec3 position;
    EntityId subject; /**< Who was hurt, or did it. */
    ItemId item;
    uint32_t amount; /**< Of health lost or gained, or of items. */
} Happening;

void wire_item(Wire *wire, ItemId *item);
void wire_stack(Wire *wire, Stack *stack);
void wire_request(Wire *wire, BagRequest *request);
void wire_bag(Wire *wire, BagMessage *message);
void wire_grave_marks(Wire *wire, GraveMarks *graves);
void wire_vitals(Wire *wire, Vitals *vitals);
void wire_happening(Wire *wire, Happening *happening);
