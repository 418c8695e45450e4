/** @file
 *  The records that the files of this folder share. parcels.h makes, indexes and frees them.
 */
#pragma once

#include "server/game/entities/route.h"
#include "server/game/entities/trail.h"
#include "server/game/game.h"

/** The values are stored. */
typedef enum EntityKind { ENTITY_DROP, ENTITY_CREATURE, ENTITY_KIND_COUNT } EntityKind;

typedef struct Parcel Parcel;

/** The first member of a Drop and of a Creature. */
typedef struct Entity {
    EntityId id;
    EntityKind kind;
    uint32_t changed_at; /**< The last tick at which clients had something new to see. */
    bool at_rest;        /**< It stays where it is until it is stirred. */
    Body body;
    Hull hull; /**< What collides with blocks. */
    Parcel *parcel;
    size_t parcel_index, busy_index;
} Entity;

typedef ARRAY(Entity *) EntityList;

typedef struct Drop {
    Entity entity;
    Stack stack;
    bool has_moved;                       /**< Since it last looked for a stack to merge with. */
    uint32_t free_at, free_to_thrower_at; /**< Ticks from which it may be picked up. */
    uint64_t thrower;                     /**< A hash of their key, or 0. */
    Vec3 thrower_stood; /**< Of the places where they have been since, the farthest from it. */
} Drop;

typedef enum Mood {
    MOOD_IDLE,
    MOOD_GRAZING,
    MOOD_WANDERING,
    MOOD_FLEEING,
    MOOD_FOLLOWING,
    MOOD_HUNTING,
    MOOD_COUNT
} Mood;

/** Times are ticks. */
typedef struct Creature {
    Entity entity;
    const CreatureType *type;
    uint32_t health;
    bool summoned; /**< It stays until it is killed. */
    Angle yaw, pitch;
    uint8_t swings;
    uint32_t died_at, reels_until;
    uint32_t lonely_seconds; /**< Since a player was close. */
    Trail trail;

    /* See mind.h. */
    Mood mood;
    uint32_t mood_ends_at, sulks_until;
    PlayerId heeded; /**< Whom it hunts or follows. */
    bool has_scent;
    Vec3 scent; /**< Where the player was whom it prowls after, or flees from. */
    uint32_t strikes_at, may_swing_at;

    /* See gait.h. */
    Vec3 goal;
    double pace; /**< Blocks a second toward the goal. */
    Route route;
    Vec3 routed_to;
    uint32_t route_due_at;
    bool is_balked; /**< Its last step got nowhere. */
} Creature;

/** The entities of one active chunk. */
struct Parcel {
    uint32_t changed_at, lost_one_at; /**< Ticks. */
    EntityList members[ENTITY_KIND_COUNT];
    ChunkPos pos;
    bool must_save, should_save; /**< It is in the list of that name. */
    GridSpot spot;
    Buffer dormant; /**< Stored records that are not brought to life. They are stored again as they are. */
};

typedef struct Neighbour {
    double distance;
    Entity *entity;
} Neighbour;

typedef ARRAY(Neighbour) Neighbours;

typedef struct PlayerTrail {
    PlayerId id;
    Trail trail;
} PlayerTrail;

struct Entities {
    ChunkMap parcels;
    Grid parcel_grid; /**< The same, by their centres. */
    size_t counts[ENTITY_KIND_COUNT];
    EntityList busy;       /**< Every creature, and the drops that are not at rest. */
    ChunkList must_save;   /**< With the next batch. */
    ChunkList should_save; /**< Some time soon. */

    ARRAY(PlayerTrail) player_trails; /**< In step with the game's players, while they may fight. */
    CreatureType *old_types;          /**< What creatures point to in the middle of a reload. */
    Router *router;
    int route_credit; /**< Cells that may still be searched. Below 0 it is a debt. */

    /* Scratch space. */
    Neighbours near;
    GridFinds near_parcels;
    EntityList lost; /**< Creatures that wait for a route. */
    Buffer bytes;
};

static inline Vec3 entity_middle(const Entity *entity) {
    return vec3_add(entity->body.position, (Vec3){{0, entity->hull.height / 2, 0}});
}

static inline double level_distance(Vec3 a, Vec3 b) { return vec3_length((Vec3){{a.x - b.x, 0, a.z - b.z}}); }

static inline uint32_t ticks_of(double seconds) { return (uint32_t)lround(seconds * TICKS_PER_SECOND); }
