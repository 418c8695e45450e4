/** @file
 *  One player's side of the game, with no window: `hewn` draws it, and `hewn-bot` is it alone. Keys,
 *  clicks and script commands all act through this header.
 */
#pragma once

#include "client/connection/join_options.h"
#include "client/connection/link.h"
#include "client/connection/seeker.h"
#include "client/game/asset_store.h"
#include "client/game/belongings.h"
#include "client/game/client_clock.h"
#include "client/game/client_world.h"
#include "client/game/effects.h"
#include "client/game/far_land.h"
#include "client/game/herd.h"
#include "client/game/land_cache.h"
#include "client/game/mod_view.h"
#include "client/game/others.h"
#include "client/game/predictor.h"
#include "client/game/signs.h"
#include "common/world/raycast.h"

enum { CHAT_LINES_KEPT = 2000 };

typedef enum ClientState {
    CLIENT_CONNECTING, /**< And shaking hands. */
    CLIENT_GREETING,   /**< And fetching content. */
    CLIENT_ARRIVING,   /**< Welcomed, and waiting for a place to stand. The registry is complete. */
    CLIENT_PLAYING,
    CLIENT_ENDED, /**< `ending` says why. */
} ClientState;

typedef enum Obstacle { OBSTACLE_NONE, OBSTACLE_KEY_CHANGED, OBSTACLE_PASSWORD } Obstacle;

/** How a connection has ended. */
typedef enum Farewell {
    FAREWELL_NONE,
    FAREWELL_FINAL,     /**< The server has turned the player away, or has broken the protocol. */
    FAREWELL_LOST,      /**< With no word that is known to be the server's. */
    FAREWELL_RECONNECT, /**< These two are the flags of Goodbye. */
    FAREWELL_MOVED,
} Farewell;

/** What the player wants. Whoever drives the client writes here. */
typedef struct Controls {
    double yaw, pitch;   /**< Degrees. */
    unsigned held_keys;  /**< MoveKey bits. */
    unsigned timed_keys; /**< These count as held too, for `timed_steps` more steps. */
    int timed_steps;
    bool flying;
} Controls;

/** The MoveKey bits of the next step. */
static inline unsigned controls_keys(const Controls *controls) {
    return controls->held_keys | (controls->timed_steps ? controls->timed_keys : 0) |
           (controls->flying ? KEY_FLY : 0);
}

typedef struct ChatLine {
    double heard_at;
    char *text;
} ChatLine;

typedef ARRAY(ChatLine) ChatLines;

/** A block that the player is working at. */
typedef struct Digging {
    bool active;
    BlockPos block;
    Cell cell;
    ItemId tool;
    double started_at, seconds, struck_at;
} Digging;

typedef enum DigResult { DIG_REFUSED, DIG_UNDER_WAY, DIG_DONE } DigResult;

typedef struct Client {
    JoinOptions options;
    Link *link;
    ClientState state;
    bool has_reached; /**< Something answers at the address. */
    Error ending;
    Error cause; /**< The part of `ending` that does not name the server. */
    Farewell farewell;
    Obstacle obstacle;        /**< What the player could do about that ending. */
    Error password_complaint; /**< The server's words about a password that was given, or "". */
    Acquaintance server;      /**< Its key, from the handshake on. */
    Address address;
    double now, started_at, joined_at;
    double heard_at;        /**< When anything last came. */
    double fetched_at;      /**< When the last piece of content came. */
    double stepped_at;      /**< When the player last could move. */
    WelcomeMessage welcome; /**< Its `view_distance` is kept up to date. */
    int longest_view; /**< The most that it has asked to see, which bounds the land that it will hold. */
    ClientClock clock;
    bool wants_pause;
    unsigned ping_ms;               /**< This player's, as the server tells it to all. */
    ARRAY(CommandMessage) commands; /**< Those that this player may use. */

    /* For journey.h. */
    bool has_standbys; /**< The server has sent `standbys`, even if it names none. */
    StandbysMessage standbys;
    TravelMessage travel; /**< The last that came, or no ticket. */

    AssetStore *assets;
    struct Intake *intake;
    /** Rises when the registry, the assets or the pack have changed. Whoever holds anything derived from them
     *  then rebuilds it: pointers into the old registry, and indices of recipes, are void. */
    uint32_t content_revision;

    ClientWorld *world;
    FarLand far;
    LandCache *land_cache; /**< NULL if it keeps no land. */
    Signs signs;
    Predictor self;
    Others others;
    PoseHistory poses;
    Controls controls;
    Herd herd;
    Belongings own;
    ModView mods;
    Digging digging;
    double swung_at; /**< The player's last edit or blow. */
    double attacked_at, hurt_at;
    Effects effects;

    ChatLines chat; /**< The newest CHAT_LINES_KEPT. */
    size_t chat_total;
    uint32_t first_tick, last_tick, ticks_heard; /**< Of the snapshots that arrived. */

    /* Each kind of request counts from 1. The answers are the latest that came. */
    uint32_t edits_sent, says_sent, syncs_sent;
    ResultMessage edit_answer, say_answer;
    uint32_t edits_answered, sync_answer;
    RateBucket edit_rate, chat_rate, bag_rate;
    double inputs_due_at;
} Client;

/** Starts to join. Returns NULL on failure; the caller ends with client_destroy(). */
Client *client_create(const JoinOptions *options, Error *error);

/** The same over a connection that is there, which it takes. */
Client *client_create_at(const JoinOptions *options, const Contact *contact);

/** Ends it for the server's silence, unless it has ended. */
void client_give_up(Client *client);

/** Adds a line to the chat that this player sees. */
void client_add_chat(Client *client, const char *text);

/** Leaves the server. */
void client_destroy(Client *client);

/** Takes in what has arrived, makes the steps that are due, and sends them. Call it every frame. */
void client_update(Client *client, double now);

/** The world's time: whole days since it began, plus the fraction since midnight. */
static inline double client_days(const Client *client) { return client->clock.days; }

/** Asks for the world to stop, which it does for as long as this player is alone in it: see `clock.paused`.
 */
void client_set_paused(Client *client, bool paused);

/** Asks to see more or less. `welcome.view_distance` then holds what the server grants. */
void client_set_view_distance(Client *client, int blocks);

/** Asks for far land, of which there is none until then. `far.view` holds what the server grants. It costs
 * nothing if that is no change. */
void client_set_far_view(Client *client, FarView view);

/** Takes the path of a texture pack's folder, or "" for none. It costs nothing if that is no change. */
void client_set_texture_pack(Client *client, const char *folder);

/** From 0 to 1, which it reaches once all the land within VIEW_DISTANCE_MIN of the player is here. */
double client_loading_progress(const Client *client);

/** Sends the steps that are not acknowledged, if they are due, or with `early` nearly due. */
void client_send_inputs(Client *client, bool early);

/** True if the server's limits leave room for another edit, and then counts that edit. */
bool client_take_edit_turn(Client *client);

/** Makes an edit, and shows the result at once. Its answer has the sequence `edits_sent`. */
bool client_edit(Client *client, Edit edit, Error *why);

/** Places the held block for a click on `hit`, turned to suit. `*placed` gets the edit. Take a turn first. */
bool client_place(Client *client, const RayHit *hit, Edit *placed, Error *why);

/** True for a door, and for what has a BlockUse. */
static inline bool client_can_use(const BlockType *type) { return edit_can_use(type) || type->use; }

/** A right click on what client_can_use(). What it opens then shows in `own.bag.open`. Take a turn first. */
bool client_use(Client *client, BlockPos block, Error *why);

/** Call it on every update for as long as the player digs at a block. It takes its own turn when the time is
 * up. */
DigResult client_dig(Client *client, BlockPos block, Error *why);

void client_stop_digging(Client *client);

/** Adds the effects of the other players' digging. client_update() calls it. */
void client_watch_digging(Client *client);

/** Asks for a sign to say `text`, whose lines are joined by \n: see sign_text.h. It counts as an edit, so
 * take a turn first. Its `edit_answer` has the sequence `edits_sent`, and comes once the text is stored and
 * is in `signs`. */
bool client_write_sign(Client *client, BlockPos block, const char *text, Error *why);

/** Like client_take_edit_turn(), for chat. */
bool client_take_chat_turn(Client *client);

/** Sends chat or a /command. Its answer has the sequence `says_sent`. */
bool client_say(Client *client, const char *text, Error *why);

/** Sends a Sync. Its answer has the sequence `syncs_sent`. */
void client_sync(Client *client, bool whole_view);

void client_select(Client *client, int slot);

/** Takes a block in hand: from the hotbar, from the bag, or in creative mode from nowhere. */
void client_pick(Client *client, Cell cell);

static inline const Catalog *client_catalog(const Client *client) {
    return &client->world->registry->catalog;
}

static inline ItemId client_held(const Client *client) {
    return client->own.bag.slots[bag_main_hand(&client->own.bag)].item;
}

static inline bool client_is_dead(const Client *client) {
    return client->own.told.revision && !client->own.vitals.health;
}

/** Like client_take_edit_turn(), for a request. */
bool client_take_bag_turn(Client *client);

/** Asks for a change to the bag, filling in what the slots are seen to hold. `own.bag` shows the outcome at
 *  once, where that can be known. The answer has the sequence `edits_sent`, and a refusal also comes as chat.
 */
void client_request(Client *client, BagRequest request);

/** Like client_take_edit_turn(), for a blow. */
bool client_take_attack_turn(Client *client);

/** Strikes a creature or a player. The answer has the sequence `edits_sent`. */
bool client_attack(Client *client, EntityId target, Error *why);

/** Asks to come back to life, if there is a turn for it. The answer has the sequence `edits_sent`. */
bool client_respawn(Client *client);

/** Turns the head by degrees. */
void client_turn(Client *client, double yaw, double pitch);

void client_aim_at(Client *client, Vec3 point);
