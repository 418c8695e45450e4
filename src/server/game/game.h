/** @file
 *  The players and the world they share. The game knows no connections: it is told what players send,
 *  and queues events for the layers above.
 */
#pragma once

#include "common/base/random.h"
#include "common/world/chunk_map.h"
#include "server/game/hooks.h"
#include "server/game/player.h"
#include "server/game/refusal.h"
#include "server/game/world.h"
#include "server/game/world_clock.h"

typedef enum GameEventKind {
    EVENT_SEND,    /**< Send `message` to `player`, or to everyone if that is 0. */
    EVENT_CHANGE,  /**< Send `message` to those who have `chunk`. */
    EVENT_DISMISS, /**< `player` has been removed; `message` is their Goodbye. */
    EVENT_COMMAND, /**< `player` typed a command; `message` is their Say. */
} GameEventKind;

typedef struct GameEvent {
    GameEventKind kind;
    PlayerId player;
    Message message;
    ChunkPos chunk;
} GameEvent;

enum { WELCOME_SIZE = 512 };

/** Reasons for game_dismiss(). */
#define JOINED_AGAIN "you joined again from somewhere else"
#define NAME_RELEASED "an operator has released your name; your things wait for you under any other"

typedef struct GameRules {
    int max_players;
    int spawn_radius;
    int day_minutes;
    bool creative; /**< For players who have no mode of their own. */
    bool mobs, pvp;
    bool allow_list;      /**< Only those on it, and operators, may join. */
    bool starts_as_guest; /**< Otherwise a newcomer is a player. */
    int claim_blocks;     /**< The ground that one player may claim, in all. */
    bool has_spawn;       /**< Otherwise it is the generator's. */
    BlockPos spawn;
    char welcome[WELCOME_SIZE]; /**< With `|` between its lines. */
} GameRules;

/** When a burning furnace next has to be looked at. */
typedef struct FurnaceAlarm {
    BlockPos block;
    int64_t due_ms;
} FurnaceAlarm;

typedef struct Entities Entities;
typedef struct Errands Errands;
typedef struct ModData ModData;
typedef struct Nature Nature;
typedef struct Sharing Sharing;

typedef struct Game {
    WorldParts parts;
    World *world;
    Catalog *catalog; /**< The registry's. */
    size_t items_at_start;
    GameRules rules;
    BlockPos spawn;
    Angle spawn_yaw;
    WorldClock clock;
    Accounts accounts;
    Sharing *sharing;        /**< NULL unless other servers share the players. */
    TextMap rulings;         /**< See rulings.h. */
    ChunkMap claims;         /**< See claims.h. */
    ARRAY(Player *) players; /**< In order of id. */
    ARRAY(Player *) seats;   /**< NULL where one is free. */
    Grid bodies;             /**< Of the players who are embodied, tagged with their seats. */
    GridFinds *near;
    ChunkMap active; /**< See activity.h. */
    Entities *entities;
    Nature *nature;
    ARRAY(FurnaceAlarm) furnaces;
    Hooks hooks;
    ModData *mod_data;
    Errands *errands;
    uint32_t reloads;
    Random random;
    EntityId last_id;
    uint32_t tick;
    double now; /**< Seconds, as last given to game_update(). */
    int64_t unix_ms_at_zero;
    bool was_played; /**< Since the last tick. A pause holds only for a player who does nothing. */
    bool storage_was_failing;
    uint64_t refusals[REFUSAL_COUNT];
    ARRAY(GameEvent) events; /**< Oldest first. Whoever reads them empties the list. */
} Game;

/** The caller frees it with game_destroy(). */
Game *game_create(WorldParts parts, GameRules rules, const StoreSummary *summary);

/** Puts players and chunks into the writer's batch, and frees the game. No job may be pending. */
void game_destroy(Game *game);

/** Takes in finished loads and commits, and runs the steps and edits that are due. Call it often. */
void game_update(Game *game, double now);

/** Call TICKS_PER_SECOND times a second. Submits the tick's batch. */
void game_tick(Game *game);

/** Checks all that game_join() does, and that the address `host` is not banned. It counts a refusal. */
bool game_may_join(Game *game, uint32_t host, const PlayerKey *key, const char *name, Error *why);

/** Lets a player in, or returns NULL. An earlier login with the same key is dismissed. With `sharing`, it
 * needs a ticket that is granted: see custody.h. */
Player *game_join(Game *game, const PlayerKey *key, const char *name, Error *why);

/** True if a player with this key is on. Joining again then takes no further place. */
bool game_is_playing(const Game *game, const PlayerKey *key);

/** Saves and frees a player. */
void game_leave(Game *game, Player *player);

/** Like game_leave(), and tells the player why. */
void game_dismiss(Game *game, Player *player, const char *why);

/** The same for a player whom the server of this name has asked for. */
void game_dismiss_to(Game *game, Player *player, const char *server);

/** Returns NULL if that player has left. */
Player *game_player(const Game *game, PlayerId id);

/** Call it after a player has moved, before anything could look for them. */
void game_note_move(Game *game, Player *player);

/** Lists the players whose feet are within `radius`. The list lasts until the next call, or game_happen(). */
const GridFinds *game_players_near(const Game *game, Vec3 point, double radius);

/** Returns the player who is on under an account, or NULL. */
Player *game_player_of(const Game *game, const KnownPlayer *known);

/** Returns a Roster. The game sends one to everyone when a player comes or goes. */
Message game_roster_entry(PlayerId id, const char *name);

/** Adds where a player is to the writer's batch. */
void game_save_player(Game *game, Player *player);

/** Queues an EVENT_SEND. */
void game_send(Game *game, PlayerId to, Message message);

/** Sends a line of chat to one player. */
void game_tell(Game *game, const Player *player, const char *format, ...) PRINTF_LIKE(3);

/** Shows something to the players near it. */
void game_happen(Game *game, Happening happening);

/** The time of `now`, in a form that can be stored: milliseconds since 1970. */
static inline int64_t game_time_ms(const Game *game) {
    return game->unix_ms_at_zero + llround(game->now * 1000);
}

/** Queues an EVENT_CHANGE. */
void game_send_to_holders(Game *game, ChunkPos chunk, Message message);

/** Changes a ready chunk, and tells those who have it. A block that goes takes its data with it, and the
 * items in it fall out. */
void game_change(Game *game, Change change, const char *actor);

/** The same under a key that the caller gives, which may be NULL. game_change() finds it by the name. */
void game_change_as(Game *game, Change change, const char *actor, const PlayerKey *key);

/** False while nothing can be stored. */
bool game_accepts_changes(const Game *game, Error *why);

/** Explains that a change was made, but that its commit is failing. */
Error game_unsaved_notice(const Game *game);
