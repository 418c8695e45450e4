#include "fuzz/rig/stage.h"

#include "common/base/clock.h"
#include "common/base/world_files.h"
#include "fuzz/rig/fuzz.h"
#include "fuzz/rig/play.h"
#include "server/admin/command.h"
#include "server/storage/sqlite_tables.h"

enum { PASSES_MAX = 64, COMMAND_TICKS_MAX = 20000 };

static const char *const NAMES[WHO_COUNT] = {"Ada", "Bo", "Stranger"};

static WorldFolder *world;
static Path folder, database;
static Buffer stored;
static size_t item_count;

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker chooses these names.
/* A backup goes to whatever path is typed, so a fuzzer may not ask for one. */
const CommandTable __wrap_BACKUP_COMMANDS = {0};

double __real_chunk_distance(ChunkPos chunk, Vec3 point);

/* A view and the active land then have 8 chunks and not 100, whose loading would be most of each run. */
double __wrap_chunk_distance(ChunkPos chunk, Vec3 point) { return 4 * __real_chunk_distance(chunk, point); }

/* It takes no arguments, and would outlast the run. */
Outcome __wrap_command_reload(Call *call) { return CALL_FAIL(call, "there is no reloading here"); }
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

static void close_store(void) {
    if (world->store) world->store->close(world->store);
    world->store = NULL;
    store_summary_free(&world->summary);
    world->summary = (StoreSummary){0};
}

void stage_prepare(void) {
    folder = fuzz_path("world");
    database = path_join(folder.text, WORLD_DATABASE_FILE);
    play_write_mod("world/mods");
    WorldRequest request = {.folder = folder.text, .mode = STORE_WRITE, .settings = settings_default()};
    request.settings.seed.given = true;
    request.settings.generator = GENERATOR_FLAT;
    REQUIRE_OK(world = world_folder_open(&request, &error));
    item_count = world->registry->catalog.items.count;
    close_store();
    Stage *stage = stage_open();
    play_long_ago(stage);
    stage_close(stage);
    stage = stage_open();
    REQUIRE_OK(world->store->compact(world->store, clock_unix_ms() + 1, &error));
    play_furnish(stage);
    stage_close(stage);
    REQUIRE_OK(file_read(database.text, &stored, &error));
}

const Registry *stage_registry(void) { return world->registry; }

Path stage_restore(void) {
    REQUIRE_OK(file_write(database.text, buffer_span(&stored), &error));
    return database;
}

/* Stored names that no mod defines are added during play. */
static void forget_new_items(Catalog *catalog) {
    if (catalog->items.count == item_count) return;
    catalog->items.count = item_count;
    catalog->index_size = 0;
}

Stage *stage_open(void) {
    Error refusal;
    world->store = sqlite_store_open(folder.text, STORE_WRITE, &refusal);
    if (!world->store || !world->store->read_summary(world->store, &world->summary, &refusal) ||
        !world->summary.has_header) {
        close_store();
        return NULL;
    }
    WorldParts parts = {.registry = world->registry,
                        .generator = &world->generator,
                        .store = world->store,
                        .writer = writer_create(world->store, world->summary.last_batch_id),
                        .jobs = job_pool_create(0),
                        .history_days = 1,
                        .last_journal_id = world->summary.last_journal_id};
    GameRules rules = {
        .max_players = WHO_COUNT + 1, .day_minutes = 20, .mobs = true, .pvp = true, .claim_blocks = 4096};
    Stage *stage = mem_alloc(sizeof *stage);
    stage->game = game_create(parts, rules, &world->summary);
    mods_attach(world->mods, stage->game);
    Path key_path = path_join(folder.text, WORLD_KEY_FILE);
    GatewayOptions options = {.view_distance = VIEW_DISTANCE_MIN,
                              .far_distance = FAR_DISTANCE_MAX,
                              .server_name = "Stage",
                              .key_path = key_path.text,
                              .password = ""};
    REQUIRE_OK(stage->gateway = gateway_open(stage->game, &options, &error));
    gateway_set_content(stage->gateway, mods_assets(world->mods));
    stage->stats.started_at = clock_seconds();
    stage->console = console_create(stage->game, world, &stage->stats, NULL);
    return stage;
}

static void await_commands(Stage *stage) {
    stage_settle(stage);
    for (int ticks = 0; console_backlog(stage->console); stage_tick(stage, 1))
        REQUIRE(ticks++ < COMMAND_TICKS_MAX);
}

void stage_close(Stage *stage) {
    await_commands(stage);
    for (Visitor *visitor = stage->visitors; visitor < stage->visitors + WHO_COUNT; visitor++)
        net_destroy(visitor->host);
    while (gateway_is_busy(stage->gateway)) gateway_receive(stage->gateway, clock_seconds());
    gateway_close(stage->gateway, "the run is over");
    console_destroy(stage->console);
    buffer_free(&stage->user.output);
    WorldParts parts = stage->game->parts;
    mods_detach(world->mods);
    job_pool_destroy(parts.jobs);
    game_destroy(stage->game);
    /* It fails only if the stored world was spoiled on purpose. */
    writer_close(parts.writer, &(Error){""});
    close_store();
    forget_new_items(&world->registry->catalog);
    free(stage);
}

static void on_offer(Visitor *visitor, Who who) {
    REQUIRE_OK(net_proceed(visitor->peer, &visitor->keys, &error));
    Message hello = {.type = MSG_HELLO, .hello.skips_assets = true};
    text_copy(hello.hello.name, sizeof hello.hello.name, NAMES[who]);
    if (who != STRANGER) net_send(visitor->peer, &hello);
}

static void on_packet(Stage *stage, Who who, const NetEvent *event) {
    Visitor *visitor = &stage->visitors[who];
    Message message;
    REQUIRE_OK(message_decode(event->packet, FROM_SERVER, event->channel,
                              visitor->id ? PHASE_PLAYING : PHASE_GREETING, &message, &error));
    if (who == ADA && stage->overhear) stage->overhear(&message);
    visitor->has_ended |= message.type == MSG_GOODBYE;
    if (message.type == MSG_DIALOG) visitor->dialog = message.dialog.id;
    if (message.type == MSG_WELCOME) visitor->id = message.welcome.id;
    if (who == STRANGER) return;
    if (message.type == MSG_CONTENT)
        net_send(visitor->peer, &(Message){.type = MSG_READY, .revision = message.revision});
    if (message.type == MSG_WELCOME) net_send(visitor->peer, &(Message){.type = MSG_HOLD});
}

/* Returns true if anything came. */
static bool receive(Stage *stage, Who who) {
    Visitor *visitor = &stage->visitors[who];
    bool any = false;
    for (NetEvent event; visitor->host && net_poll(visitor->host, &event); any = true) {
        if (event.kind == NET_OFFERED) on_offer(visitor, who);
        else if (event.kind == NET_RECEIVED) on_packet(stage, who, &event);
        else visitor->has_ended |= event.kind != NET_REACHED;
    }
    return any;
}

static void route_events(Stage *stage) {
    Game *game = stage->game;
    for (size_t i = 0; i < game->events.count; i++) {
        const GameEvent *event = &game->events.items[i];
        if (event->kind != EVENT_COMMAND) gateway_deliver(stage->gateway, event);
        else console_submit_chat(stage->console, event->player, &event->message.say);
    }
    game->events.count = 0;
}

/* As admin/server.c has it. Returns true if there is more to do. */
static bool run_pass(Stage *stage, bool ticks) {
    double now = clock_seconds();
    route_events(stage);
    gateway_receive(stage->gateway, now);
    game_update(stage->game, now);
    route_events(stage);
    console_update(stage->console);
    if (ticks) {
        game_tick(stage->game);
        route_events(stage);
        gateway_tick(stage->gateway, now);
        Writer *writer = stage->game->parts.writer;
        writer_wait(writer, writer_batch(writer)->id - 1);
    }
    route_events(stage);
    gateway_transmit(stage->gateway, now);
    bool is_busy = ticks || job_pool_pending(stage->game->parts.jobs);
    for (Who who = 0; who < WHO_COUNT; who++) is_busy |= receive(stage, who);
    return is_busy;
}

void stage_settle(Stage *stage) {
    for (int i = 0; i < PASSES_MAX && run_pass(stage, false); i++) continue;
}

void stage_tick(Stage *stage, int ticks) {
    for (int i = 0; i < ticks; i++) {
        fuzz_let_pass(1.0 / TICKS_PER_SECOND);
        run_pass(stage, true);
        stage_settle(stage);
    }
}

KeyPair stage_keys(Who who) {
    KeyPair keys;
    key_pair_from_secret(&keys, (uint8_t[KEY_SIZE]){0, (uint8_t)(who + 1)});
    return keys;
}

Visitor *stage_visit(Stage *stage, Who who) {
    Visitor *visitor = &stage->visitors[who];
    if (visitor->host) return visitor;
    visitor->keys = stage_keys(who);
    REQUIRE_OK(visitor->host = net_connect(gateway_address(stage->gateway), &visitor->peer, &error));
    stage_settle(stage);
    return visitor;
}

static void mend(Message *message, const Player *player, uint32_t dialog) {
    uint32_t edits_sent = player->edits_done + (uint32_t)player->edits.count;
    uint32_t steps_made = player->steps_done + (uint32_t)player->steps.count;
    switch (message->type) {
    case MSG_INPUTS:
        message->inputs.epoch = player->epoch;
        message->inputs.first_step = steps_made;
        for (uint32_t i = 0; i < message->inputs.count; i++)
            message->inputs.steps[i].edits_before = (uint8_t)edits_sent;
        return;
    case MSG_REQUEST: {
        BagRequest *request = &message->edit.request;
        if (request->from < PLACE_COUNT && request->to < PLACE_COUNT)
            bag_note_seen(&player->character.bag, request);
        break;
    }
    case MSG_ANSWER: message->edit.answer.dialog = dialog; break;
    case MSG_EDIT:
    case MSG_WRITE:
    case MSG_ATTACK:
    case MSG_RESPAWN: break;
    default: return;
    }
    message->edit.sequence = edits_sent + 1;
    message->edit.epoch = player->epoch;
    message->edit.steps_before = steps_made;
}

void stage_send(Stage *stage, Who who, Message message) {
    Visitor *visitor = stage_visit(stage, who);
    const Player *player = game_player(stage->game, visitor->id);
    if (player) mend(&message, player, visitor->dialog);
    net_send(visitor->peer, &message);
    stage_settle(stage);
}

const char *stage_command(Stage *stage, const char *line) {
    buffer_truncate(&stage->user.output, 0);
    console_submit(stage->console, &stage->user, line);
    await_commands(stage);
    return buffer_text(&stage->user.output);
}
