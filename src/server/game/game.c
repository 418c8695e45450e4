#include "server/game/game.h"

#include "common/base/clock.h"
#include "common/base/expect.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "server/game/access.h"
#include "server/game/actions.h"
#include "server/game/activity.h"
#include "server/game/arrival.h"
#include "server/game/chat.h"
#include "server/game/claims.h"
#include "server/game/custody.h"
#include "server/game/deeds.h"
#include "server/game/entities/entities.h"
#include "server/game/errands.h"
#include "server/game/items/containers.h"
#include "server/game/items/health.h"
#include "server/game/items/owner.h"
#include "server/game/nature/nature.h"
#include "server/game/rulings.h"
#include "server/game/sharing.h"
#include "server/game/sign_store.h"
#include "server/game/spawn_point.h"

#include <string.h>

enum {
    PLAYER_SAVE_TICKS = TICKS_PER_SECOND,
    /* A few players share one commit, and a crowd is spread over the ticks. */
    SEATS_SAVED_TOGETHER = 100,
    SHARED_WALKER_SAVE_TURNS = 5,
    RULING_TIDY_TICKS = 60 * TICKS_PER_SECOND,
    HAPPENING_RANGE = 48,
    BODY_COLUMN_EDGE = 128,
};

Game *game_create(WorldParts parts, GameRules rules, const StoreSummary *summary) {
    Game *game = mem_alloc(sizeof *game);
    *game = (Game){.parts = parts, .world = world_create(parts), .rules = rules};
    game->bodies.edge = BODY_COLUMN_EDGE;
    game->near = mem_alloc(sizeof *game->near);
    spawn_point_load(game, summary);
    game->clock.reading = (ClockMessage){.days = summary->days, .day_minutes = (uint32_t)rules.day_minutes};
    accounts_load(&game->accounts, summary, rules.starts_as_guest ? ROLE_GUEST : ROLE_PLAYER,
                  parts.fleet != NULL);
    rulings_load(game, summary);
    claims_load(game, summary);
    game->catalog = &parts.registry->catalog;
    game->items_at_start = game->catalog->items.count;
    game->random = (Random){random_mix((uint64_t)summary->header.seed) + (uint64_t)summary->last_batch_id};
    game->unix_ms_at_zero = clock_unix_ms() - llround(clock_seconds() * 1000);
    game->mod_data = mod_data_create(summary);
    game->errands = errands_create();
    game->entities = entities_create();
    game->nature = nature_create(game);
    for (size_t i = 0; i < summary->restless.count; i++) nature_resume(game, summary->restless.items[i]);
    sharing_open(game, summary);
    return game;
}

void game_destroy(Game *game) {
    while (game->players.count) game_leave(game, game->players.items[0]);
    sharing_close(game);
    world_clock_save(&game->clock, game->parts.writer);
    activity_end(game);
    entities_destroy(game->entities);
    nature_destroy(game->nature);
    errands_destroy(game->errands);
    mod_data_destroy(game->mod_data);
    ARRAY_FREE(game->furnaces);
    world_destroy(game->world);
    claims_free(game);
    rulings_free(game);
    accounts_free(&game->accounts);
    ARRAY_FREE(game->players);
    ARRAY_FREE(game->seats);
    grid_free(&game->bodies);
    ARRAY_FREE(*game->near);
    free(game->near);
    ARRAY_FREE(game->events);
    free(game);
}

void game_send(Game *game, PlayerId to, Message message) {
    ARRAY_PUSH(game->events, (GameEvent){.kind = EVENT_SEND, .player = to, .message = message});
}

void game_tell(Game *game, const Player *player, const char *format, ...) {
    Message line = {.type = MSG_CHAT};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    game_send(game, player->id, line);
}

void game_note_move(Game *game, Player *player) {
    if (player_is_embodied(player))
        grid_put(&game->bodies, &player->spot, player->body.position, player, player->seat);
}

const GridFinds *game_players_near(const Game *game, Vec3 point, double radius) {
    grid_find(&game->bodies, point, radius, game->near);
    return game->near;
}

void game_happen(Game *game, Happening happening) {
    const GridFinds *near = game_players_near(game, happening.position, HAPPENING_RANGE);
    for (size_t i = 0; i < near->count; i++) {
        const Player *player = near->items[i].member;
        if (player->is_listening)
            game_send(game, player->id, (Message){.type = MSG_HAPPENING, .happening = happening});
    }
}

void game_send_to_holders(Game *game, ChunkPos chunk, Message message) {
    ARRAY_PUSH(game->events, (GameEvent){.kind = EVENT_CHANGE, .message = message, .chunk = chunk});
}

/* A block that is only turned keeps its data. */
static void remove_block_data(Game *game, Change change) {
    const BlockDataList *list = world_block_data(game->world, change.chunk);
    Cell coming = registry_block(game->parts.registry, change.cell)->first_variant;
    for (size_t i = list->count; i-- > 0;) {
        BlockData data = list->items[i];
        if (!local_box_contains(change.box, block_local(data.block)) ||
            view_block(world_view(game->world), data.block)->first_variant == coming)
            continue;
        if (data.kind == BLOCK_DATA_SIGN) sign_store_write(game, data.block, "");
        else if (contents_is_kind(data.kind)) containers_spill(game, data.block);
        else world_set_block_data(game->world, data.block, data.kind, (Span){0});
    }
}

void game_change(Game *game, Change change, const char *actor) {
    const KnownPlayer *known = *actor && !strchr(actor, ' ') ? accounts_find(&game->accounts, actor) : NULL;
    game_change_as(game, change, actor, known ? known_key(known) : NULL);
}

void game_change_as(Game *game, Change change, const char *actor, const PlayerKey *key) {
    remove_block_data(game, change);
    Cell before = view_cell(world_view(game->world), chunk_block(change.chunk, change.box.min));
    if (!world_change(game->world, change, actor, key)) return;
    game_send_to_holders(
        game, change.chunk,
        (Message){.type = MSG_CHANGE, .change = change, .is_natural = !strcmp(actor, ACTOR_WORLD)});
    entities_note_change(game, change);
    nature_note_change(game, change, before);
}

/* A database's failures name its host and its user, which are for the log alone. */
static const char *cause_for_players(const Game *game) {
    return game->parts.fleet ? "its database is not available"
                             : writer_status(game->parts.writer)->failure.text;
}

bool game_accepts_changes(const Game *game, Error *why) {
    const WriterStatus *storage = writer_status(game->parts.writer);
    return !storage->failing || FAIL(why, "the server cannot save, so nothing can be changed for now: %s",
                                     cause_for_players(game));
}

Error game_unsaved_notice(const Game *game) {
    Error notice;
    error_set(&notice, "that is not saved yet, and the server keeps trying: %s", cause_for_players(game));
    return notice;
}

Player *game_player(const Game *game, PlayerId id) {
    for (size_t low = 0, high = game->players.count; low < high;) {
        size_t middle = (low + high) / 2;
        Player *player = game->players.items[middle];
        if (player->id == id) return player;
        if (player->id < id) low = middle + 1;
        else high = middle;
    }
    return NULL;
}

Player *game_player_of(const Game *game, const KnownPlayer *known) {
    (void)game;
    return known ? known->player : NULL;
}

static void note_whereabouts(Player *player) {
    if (player_is_embodied(player)) {
        player->known->record.has_whereabouts = true;
        /* A move that is under way holds, even if the player leaves first. */
        Vec3 feet = player->arrival.pending ? player->arrival.target : player->body.position;
        player->known->record.whereabouts = (Whereabouts){feet, player->stance};
    }
    player->moved_since_save = false;
}

void game_save_player(Game *game, Player *player) {
    note_whereabouts(player);
    accounts_save(player->known, game->parts.writer);
}

/* A database that many servers share is spared most of the places of those who are still under way. */
static void save_move(Game *game, Player *player) {
    bool is_under_way = player->stance.keys & ~KEY_FLY;
    if (game->sharing && is_under_way &&
        (game->tick / PLAYER_SAVE_TICKS + player->seat) % SHARED_WALKER_SAVE_TURNS)
        return;
    note_whereabouts(player);
    accounts_save_whereabouts(player->known, game->parts.writer);
}

Message game_roster_entry(PlayerId id, const char *name) {
    Message message = {.type = MSG_ROSTER, .roster.id = id};
    text_copy(message.roster.name, sizeof message.roster.name, name);
    return message;
}

bool game_is_playing(const Game *game, const PlayerKey *key) {
    return game_player_of(game, accounts_find_key(&game->accounts, key)) != NULL;
}

bool game_may_join(Game *game, uint32_t host, const PlayerKey *key, const char *name, Error *why) {
    if (!access_may_join(game, host, key, name, why)) return false;
    size_t taken = game->sharing ? custody_count(game) : game->players.count;
    bool has_place = game->sharing ? custody_has(game, key) : game_is_playing(game, key);
    if (taken >= (size_t)game->rules.max_players && !has_place)
        return REFUSE(game, REFUSED_FULL, why, "the server is full (%zu of %d players); try again later",
                      taken, game->rules.max_players);
    return true;
}

static void take_seat(Game *game, Player *player) {
    while (player->seat < game->seats.count && game->seats.items[player->seat]) player->seat++;
    if (player->seat == game->seats.count) ARRAY_PUSH(game->seats, NULL);
    game->seats.items[player->seat] = player;
}

Player *game_join(Game *game, const PlayerKey *key, const char *name, Error *why) {
    if (!game_may_join(game, 0, key, name, why)) return NULL;
    KnownPlayer *known = accounts_find_key(&game->accounts, key);
    if (game->sharing && strcmp(known_name(known), name) != 0) {
        error_set(why, "your name was changed while you were joining; try again");
        return NULL;
    }
    if (known && known->player) game_dismiss(game, known->player, JOINED_AGAIN);
    if (game->sharing) custody_enter(game, key);
    else known = accounts_sign_in(&game->accounts, key, name, game->parts.writer);
    rulings_bind_name(game, known);

    Player *player = known->player = mem_alloc(sizeof *player);
    *player = (Player){.id = ++game->last_id, .known = known, .stance = known->record.whereabouts.stance};
    if (!known->record.has_whereabouts) player->stance = (MoveInput){.yaw = game->spawn_yaw};
    take_seat(game, player);
    game_send(game, 0, game_roster_entry(player->id, name));
    ARRAY_PUSH(game->players, player);
    player->items_told = game->items_at_start;
    player->bag_revision = 1;
    player->owes_bag = player->owes_vitals = true;
    owner_load(game, player);
    player->settled = player->character;
    arrival_on_join(game, player);
    game_save_player(game, player);
    chat_announce(game, "* %s joined", name);
    return player;
}

void game_leave(Game *game, Player *player) {
    hooks_part(game->hooks, player);
    size_t index = 0;
    while (game->players.items[index] != player) index++;
    ARRAY_REMOVE(game->players, index, 1);
    game->seats.items[player->seat] = NULL;
    grid_remove(&game->bodies, &player->spot);
    game_save_player(game, player);
    owner_save(game, player);
    player->known->last_host = player->host;
    player->known->player = NULL;
    if (game->sharing) custody_leave(game, known_key(player->known));
    game_send(game, 0, game_roster_entry(player->id, ""));
    chat_announce(game, "* %s left", player_name(player));
    ARRAY_FREE(player->steps);
    ARRAY_FREE(player->edits);
    ARRAY_FREE(player->receipts);
    free(player);
}

static void dismiss(Game *game, Player *player, Message goodbye) {
    ARRAY_PUSH(game->events, (GameEvent){.kind = EVENT_DISMISS, .player = player->id, .message = goodbye});
    game_leave(game, player);
}

void game_dismiss(Game *game, Player *player, const char *why) {
    dismiss(game, player, message_with_text(MSG_GOODBYE, "%s", why));
}

void game_dismiss_to(Game *game, Player *player, const char *server) {
    Message goodbye = message_with_text(MSG_GOODBYE, "you joined the server %s", server);
    goodbye.moved = true;
    dismiss(game, player, goodbye);
}

static void report_storage(Game *game) {
    const WriterStatus *storage = writer_status(game->parts.writer);
    if (storage->failing == game->storage_was_failing) return;
    game->storage_was_failing = storage->failing;
    if (storage->failing) log_error("cannot save the world: %s", storage->failure.text);
    chat_announce(game, storage->failing ? "* The server cannot save, so building is paused"
                                         : "* The server can save again");
}

static void expect_player(const Player *player) {
    mem_expect_line(player);
    mem_expect_line(&player->stance);
    mem_expect_line(&player->arrival);
    mem_expect_line(&player->woke_land_at);
    mem_expect_line(&player->character.health);
    mem_expect_line(&player->steps);
    mem_expect_line(&player->step_rate);
}

/* In a crowd, a player has left the processor's cache since their last turn, and so has the land around them.
 * Each of these fetches needs the one before. They run several turns ahead, since many turns are empty. */
static void expect_turns(const Game *game, size_t index) {
    enum { PLAYER_LEAD = 9, CHUNK_LEAD = 6, CELLS_LEAD = 3 };
    Player *const *ahead = game->players.items + index;
    size_t left = game->players.count - index;
    if (left > PLAYER_LEAD) expect_player(ahead[PLAYER_LEAD]);
    if (left > CHUNK_LEAD && ahead[CHUNK_LEAD]->steps.count) {
        world_expect_chunk(game->world, ahead[CHUNK_LEAD]->body.position);
        mem_expect_line(ahead[CHUNK_LEAD]->steps.items);
        mem_expect_line(ahead[CHUNK_LEAD]->spot.column);
    }
    if (left > CELLS_LEAD && ahead[CELLS_LEAD]->steps.count)
        world_expect_cells(game->world, ahead[CELLS_LEAD]->body.position);
}

void game_update(Game *game, double now) {
    bool paused = game->players.count == 1 && game->players.items[0]->wants_pause;
    world_clock_advance(&game->clock, game->parts.writer, now - game->now, game->players.count > 0, paused);
    game->now = now;
    writer_poll(game->parts.writer);
    job_pool_collect(game->parts.jobs);
    sharing_update(game);
    errands_advance(game);
    report_storage(game);
    hooks_settle(game->hooks);
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        expect_turns(game, i);
        if (player->arrival.pending) {
            arrival_advance(game, player);
            game_note_move(game, player);
        }
        deeds_greet(game, player);
        actions_advance(game, player);
    }
    hooks_settle(game->hooks);
    for (size_t i = 0; i < game->players.count; i++)
        if (owner_may_be_waiting(game->players.items[i])) owner_settle(game, game->players.items[i]);
    world_advance(game->world);
}

static void let_time_pass(Game *game) {
    Player *const *players = game->players.items;
    for (size_t i = 0; i < game->players.count; i++) {
        if (i + 4 < game->players.count) world_expect_chunk(game->world, players[i + 4]->body.position);
        if (i + 2 < game->players.count) world_expect_cells(game->world, players[i + 2]->body.position);
        health_tick(game, game->players.items[i]);
    }
    containers_tick(game);
    nature_tick(game);
    entities_tick(game);
    hooks_tick(game->hooks);
}

void game_tick(Game *game) {
    /* The fastest fall takes longer than that to go so far. */
    enum { KEPT_AROUND_PLAYER = 16, KEEPING_TICKS = 4 };
    game->tick++;
    bool saving = !writer_status(game->parts.writer)->failing;
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        if (i + 2 < game->players.count) expect_player(game->players.items[i + 2]);
        if (!player_is_embodied(player)) continue;
        game_note_move(game, player);
        if ((game->tick + player->id) % KEEPING_TICKS == 0 && !activity_surrounds(player))
            world_want_box(game->world, box_around(block_at(player->body.position), KEPT_AROUND_PLAYER));
        bool has_turn = (game->tick + player->seat / SEATS_SAVED_TOGETHER) % PLAYER_SAVE_TICKS == 0;
        if (saving && has_turn && player->moved_since_save) save_move(game, player);
        claims_watch(game, player);
    }
    if (game->tick % RULING_TIDY_TICKS == 0) rulings_tidy(game);
    activity_tick(game);
    bool stands_still = game->clock.reading.paused && !game->was_played;
    if (!stands_still && !writer_status(game->parts.writer)->failing) let_time_pass(game);
    game->was_played = false;
    hooks_settle(game->hooks);
    for (size_t i = 0; i < game->players.count; i++) {
        if (i + 1 < game->players.count) owner_expect(game->players.items[i + 1]);
        owner_settle(game, game->players.items[i]);
    }
    entities_save(game);
    world_tick(game->world);
    writer_submit(game->parts.writer);
}
