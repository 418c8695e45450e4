/** @file
 *  Everything that server and client say to each other. docs/protocol.md gives the bytes.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/base/rate.h"
#include "common/protocol/day_time.h"
#include "common/protocol/mod_messages.h"
#include "common/protocol/sign_text.h"
#include "common/protocol/survival_messages.h"
#include "common/protocol/travel_messages.h"
#include "common/sim/edit_rules.h"
#include "common/world/chunk.h"
#include "common/world/far_tile.h"

enum {
    PROTOCOL_VERSION = 5,
    DEFAULT_PORT = 29500,
    TICKS_PER_SECOND = 20,
    PLAYER_KEY_SIZE = 32,
    PLAYER_NAME_SIZE = 128,
    CHAT_TEXT_SIZE = 512,  /**< What a player may type, with its 0. */
    LINE_TEXT_SIZE = 1024, /**< What a server may say, with its 0. */
    /** The most steps that a client may be ahead of the server. They all fit one datagram. */
    STEPS_AHEAD_MAX = 180,
    /** The most edits that a client may have unanswered. */
    EDITS_AHEAD_MAX = 64,
    /** Sealed, it is 1,200 bytes. ENet would quietly send a much larger unreliable packet reliably. */
    DATAGRAM_LIMIT = 1180,
    PINGS_PER_MESSAGE = 64,
    FETCH_BYTES_MAX = 512,
    ASSET_PIECE_SIZE = 4000,
    /** A teleport adds this to an entity's clock, so that it is not drawn as a glide. */
    ENTITY_CLOCK_LEAP = 1024,
    /** How far past the view distance a server may leave a chunk with a client. */
    VIEW_MARGIN = 40,
    VIEW_DISTANCE_MIN = 64,
    VIEW_DISTANCE_MAX = 1024,
};

/* Steps may all come at once after an outage; any that had to wait would leave the player behind for good. */
#define STEP_RATE_LIMIT ((RateLimit){STEPS_PER_SECOND * 1.01, STEPS_AHEAD_MAX + 30})
/* What the server allows. A client paces itself at half the burst, which absorbs bunching on the way. */
#define EDIT_RATE_LIMIT ((RateLimit){30, 60})
#define CHAT_RATE_LIMIT ((RateLimit){5, 20})
/* All that a client sends. The bursts hold what piles up in the longest outage that a connection survives. */
#define MESSAGE_RATE_LIMIT ((RateLimit){1000, 4000})
#define BYTE_RATE_LIMIT ((RateLimit){64 << 10, 256 << 10})

typedef enum Channel { CHANNEL_CONTROL, CHANNEL_WORLD, CHANNEL_MOTION, CHANNEL_COUNT } Channel;

typedef enum Sender { FROM_CLIENT, FROM_SERVER } Sender;

/** A connection is greeting until Welcome, and playing from then on. */
typedef enum Phase { PHASE_GREETING = 1, PHASE_PLAYING = 2 } Phase;

/** The values are on the wire. */
typedef enum MessageType {
    MSG_HELLO = 1,
    MSG_GOODBYE,
    MSG_BLOCK_TYPES,
    MSG_WELCOME,
    MSG_ROSTER,
    MSG_TELEPORT,
    MSG_INPUTS,
    MSG_SNAPSHOT,
    MSG_CHUNK,
    MSG_CHANGE,
    MSG_LAND,
    MSG_EDIT,
    MSG_EDIT_RESULT,
    MSG_HOLD,
    MSG_SAY,
    MSG_SAY_RESULT,
    MSG_CHAT,
    MSG_SYNC,
    MSG_SYNCED,
    MSG_CLOCK,
    MSG_PAUSE,
    MSG_VIEW,
    MSG_COMMAND,
    MSG_PINGS,
    MSG_DIG,
    MSG_WRITE,
    MSG_SIGN,
    MSG_SKY,
    MSG_CATALOG,
    MSG_LOST_ITEM,
    MSG_BAG,
    MSG_VITALS,
    MSG_REQUEST,
    MSG_ATTACK,
    MSG_RESPAWN,
    MSG_HAPPENING,
    MSG_CREATURE_TYPE,
    MSG_ENTITIES,
    MSG_DIALOG,
    MSG_ANSWER,
    MSG_HUD_TEXT,
    MSG_SOUND,
    MSG_ASSET_LIST,
    MSG_CONTENT,
    MSG_FETCH,
    MSG_ASSET_BYTES,
    MSG_READY,
    MSG_FAR_VIEW,
    MSG_FAR_TILE,
    MSG_STOCK,
    MSG_SHELF,
    MSG_PIECES,
    MSG_STANDBYS,
    MSG_TRAVEL,
    MSG_STAY,
    MSG_TYPE_END
} MessageType;

typedef EntityId PlayerId;

typedef struct PlayerKey {
    uint8_t bytes[PLAYER_KEY_SIZE];
} PlayerKey;

/** See password_hash(). All zero is none. */
typedef struct PasswordHash {
    uint8_t bytes[32];
} PasswordHash;

/** The key of its sender is the one that the handshake has proved. */
typedef struct HelloMessage {
    char name[PLAYER_NAME_SIZE];
    uint32_t view_distance;
    bool skips_assets; /**< It neither draws nor plays sounds. */
    PasswordHash password;
} HelloMessage;

/** Asks for assets by their places in a revision's list. Each Fetch starts past the last asset of the one
 *  before. */
typedef struct FetchMessage {
    uint32_t revision, first, size;
    uint8_t bits[FETCH_BYTES_MAX]; /**< The lowest bit of the first byte stands for `first`. */
} FetchMessage;

typedef struct ClockMessage {
    double days;          /**< See day_time.h. */
    uint32_t day_minutes; /**< 0 if time stands still. */
    uint8_t leaps;        /**< Counts the times that the clock was set, which are not to be smoothed over. */
    bool paused;          /**< The only player has paused the world. */
} ClockMessage;

typedef struct WelcomeMessage {
    PlayerId id;
    uint32_t view_distance;
    char server_name[PLAYER_NAME_SIZE];
    MoveInput stance;  /**< Where the player was looking when they left, and KEY_FLY if they flew. */
    uint32_t selected; /**< The hotbar slot that they had in hand. */
    uint32_t view_distance_max;
    ClockMessage clock;
    uint32_t far_distance_max; /**< 0 if the server sends no far land. */
} WelcomeMessage;

/** Another player is on the server, or with an empty name has left it. */
typedef struct RosterMessage {
    PlayerId id;
    char name[PLAYER_NAME_SIZE];
} RosterMessage;

typedef struct PingsMessage {
    uint32_t count;
    struct {
        PlayerId id;
        uint32_t ms;
    } players[PINGS_PER_MESSAGE];
} PingsMessage;

/** A command that the player may use. */
typedef struct CommandMessage {
    bool starts_list; /**< Those that came before are void. */
    char name[32];    /**< Without the slash. */
    char syntax[96];  /**< Such as "NAME X Y Z". NAME is a player, and BLOCK a block. */
    char help[128];
} CommandMessage;

/** Starts an epoch: steps count from 0 again, and those of earlier epochs are void. */
typedef struct TeleportMessage {
    uint32_t epoch;
    Body body;
} TeleportMessage;

typedef struct Step {
    MoveInput input;
    uint8_t edits_before; /**< The low byte of the number of edits sent before this step. */
} Step;

/** The ticks whose lists of players a client holds whole: see pose_list.h. */
typedef struct PoseReceipt {
    uint32_t tick;
    uint16_t ages; /**< Bit n stands for the tick n before that. */
} PoseReceipt;

typedef struct InputsMessage {
    uint32_t epoch, first_step, count;
    Step steps[STEPS_AHEAD_MAX];
    PoseReceipt heard;
} InputsMessage;

/** The block that a player is working at, for others to see. */
typedef struct DigMessage {
    bool active;
    BlockPos block;
} DigMessage;

typedef struct SnapshotMessage {
    uint32_t tick, epoch;
    uint32_t steps_done; /**< `body` is the receiver after this many steps of the epoch. */
    Body body;
    Span poses; /**< See pose_list.h. After decoding, it points into the packet. */
} SnapshotMessage;

typedef struct ChunkMessage {
    ChunkPos pos;
    Span encoded; /**< After decoding, it points into the packet. */
} ChunkMessage;

/** The sky heights of a column of chunks: all of them before its first chunk, and later those that change. */
typedef struct SkyMessage {
    ChunkPos column;
    LocalBox area;
    Span encoded; /**< See sky_codec.h. After decoding, it points into the packet. */
} SkyMessage;

typedef struct FarTileMessage {
    FarPos pos;
    Span encoded; /**< See far_codec.h. No bytes drop the tile. After decoding, it points into the packet. */
} FarTileMessage;

typedef enum EditKind {
    EDIT_BLOCK,
    EDIT_WRITE,
    EDIT_REQUEST,
    EDIT_ATTACK,
    EDIT_RESPAWN,
    EDIT_ANSWER
} EditKind;

/** An Edit, a Write, a Request, an Attack, a Respawn or an Answer. They are counted, ordered and answered as
 * one kind.
 */
typedef struct EditMessage {
    EditKind kind;                /**< Follows from the type of the message. */
    uint32_t sequence;            /**< Counts from 1. */
    uint32_t epoch, steps_before; /**< When the player made it. */
    uint32_t selected;            /**< The hotbar slot that they had in hand then. */
    BlockPos block;               /**< Edit, Write */
    Cell cell;                    /**< Edit. Air digs. */
    bool uses;                    /**< Edit. It is a right click on the block. */
    char text[SIGN_TEXT_SIZE];    /**< Write */
    BagRequest request;
    Attack attack;
    Answer answer;
} EditMessage;

/** What a sign says. One that has no text, or is gone, says "". */
typedef struct SignMessage {
    BlockPos block;
    char text[SIGN_TEXT_SIZE];
} SignMessage;

typedef struct ResultMessage {
    uint32_t sequence;
    bool ok;
    char why[LINE_TEXT_SIZE];
} ResultMessage;

typedef struct SayMessage {
    uint32_t sequence;
    char text[CHAT_TEXT_SIZE];
} SayMessage;

/** Answered on the world channel, so the answer follows every change that was sent before it. */
typedef struct SyncMessage {
    uint32_t sequence; /**< Not 0. */
    bool whole_view;   /**< Answer only once every chunk in view has been sent. */
} SyncMessage;

typedef struct Message {
    MessageType type;
    union {
        HelloMessage hello;
        struct {
            char text[LINE_TEXT_SIZE]; /**< Goodbye, Chat, LostItem */
            bool wants_password;       /**< Goodbye: there was none in Hello, or not the right one. */
            bool reconnect;            /**< Goodbye: the world goes on, here or at a standby. */
            bool moved;                /**< Goodbye: another server has taken the player. */
        };
        struct {
            /** BlockTypes, Catalog, CreatureType, AssetList and Entities, which each have a codec beside this
             *  file; and AssetBytes. After decoding, it points into the packet. */
            Span payload;
            uint32_t revision; /**< Of the content: Content, Ready, Entities */
        };
        FetchMessage fetch;
        WelcomeMessage welcome;
        RosterMessage roster;
        TeleportMessage teleport;
        InputsMessage inputs;
        SnapshotMessage snapshot;
        ChunkMessage chunk;
        struct {
            Change change;
            bool is_natural; /**< No player or command made it. */
        };
        EditMessage edit;
        ResultMessage result; /**< EditResult, SayResult */
        uint32_t selected;    /**< Hold */
        SayMessage say;
        SyncMessage sync; /**< Sync, Synced */
        ClockMessage clock;
        bool pause;
        uint32_t view_distance;
        CommandMessage command;
        PingsMessage pings;
        DigMessage dig;
        SignMessage sign;
        SkyMessage sky;
        FarView far_view;
        FarTileMessage far_tile;
        BagMessage bag;
        Vitals vitals;
        Happening happening;
        DialogMessage dialog;
        HudText hud_text;
        SoundMessage sound;
        StandbysMessage standbys;
        TravelMessage travel;
        StayMessage stay;
    };
} Message;

typedef struct Wire Wire;

/** One row of the message table. */
typedef struct MessageRule {
    const char *name;
    Sender sender;
    Channel channel;
    unsigned phases; /**< The Phase bits in which it may arrive. */
    size_t size_limit;
    void (*fields)(Wire *wire, Message *message);
} MessageRule;

const MessageRule *message_rule(MessageType type);

/** Appends a message to `out`. */
void message_encode(const Message *message, Buffer *out);

/** Reads a packet, and checks it against the table. All text comes out clean: see text_clean(). */
bool message_decode(Span packet, Sender sender, Channel channel, Phase phase, Message *message, Error *error);

/** Returns a Goodbye, a Chat or a LostItem. */
Message message_with_text(MessageType type, const char *format, ...) PRINTF_LIKE(2);

/** Returns an EditResult or a SayResult. `why` is NULL for success. */
Message message_result(MessageType type, uint32_t sequence, const char *why);
