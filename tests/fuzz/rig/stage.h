/** @file
 *  A whole server on a small furnished world, with the clients that visit it. Every run starts from the same
 *  stored world. Whatever the server sends has to be a message that a client can read.
 */
#pragma once

#include "server/admin/console.h"
#include "server/connection/gateway.h"

typedef enum Who {
    ADA,      /**< An operator. */
    BO,       /**< A player. */
    STRANGER, /**< Has proved a key, and said nothing yet. */
    WHO_COUNT
} Who;

/** The blocks that stand within reach of the spawn point, on Ada's land. */
#define STAGE_CHEST ((BlockPos){{2, 0, 0}})
#define STAGE_FURNACE ((BlockPos){{2, 0, 1}})
#define STAGE_WORKBENCH ((BlockPos){{2, 0, 2}})
#define STAGE_SIGN ((BlockPos){{2, 0, -1}})
#define STAGE_BOX ((BlockPos){{-2, 0, 0}}) /**< A mod's block, with data, a timer and a dialog. */
#define STAGE_GRAVE ((BlockPos){{0, 0, 3}})

typedef struct Visitor {
    NetHost *host; /**< NULL until stage_visit(). */
    NetPeer *peer;
    KeyPair keys;
    PlayerId id;
    uint32_t dialog;
    bool has_ended;
} Visitor;

typedef struct Stage {
    Game *game;
    Gateway *gateway;
    Console *console;
    ConsoleUser user;
    TickStats stats;
    Visitor visitors[WHO_COUNT];
    void (*overhear)(const Message *message); /**< If set, it gets all that Ada is sent. */
} Stage;

/** Loads the mods and builds the world. Call it once. */
void stage_prepare(void);

const Registry *stage_registry(void);

/** Puts the stored world back as stage_prepare() left it, and returns the path of its database. */
Path stage_restore(void);

/** Serves the stored world. Returns NULL if the store refuses it; the caller ends with stage_close(). */
Stage *stage_open(void);

void stage_close(Stage *stage);

/** Runs the server's loop and the visitors until all is quiet. Time stands still. */
void stage_settle(Stage *stage);

void stage_tick(Stage *stage, int ticks);

KeyPair stage_keys(Who who);

/** Connects, the first time. Ada and Bo also join. */
Visitor *stage_visit(Stage *stage, Who who);

/** Sends a message, with the counters and what is seen in slots made right, as an honest client has them. */
void stage_send(Stage *stage, Who who, Message message);

/** Runs a console line to its end, and returns its reply. */
const char *stage_command(Stage *stage, const char *line);
