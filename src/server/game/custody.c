#include "server/game/custody.h"

#include "common/base/log.h"
#include "common/base/text.h"
#include "server/game/access.h"
#include "server/game/sharing.h"
#include "server/storage/player_lease.h"

#include <assert.h>
#include <string.h>

/* A ticket stops asking well before it gives up, and a request soon lapses. So a holder that answers late
 * does not put out a player who has been told to stay. */
#define REQUEST_SECONDS 1.5
#define ASKING_SECONDS 4.0
#define PATIENCE_SECONDS 7.0
#define RETRY_SECONDS 0.25

#define DATABASE_IS_AWAY \
    "this server cannot reach its database, so nobody can join for now; try again in a moment"

typedef struct Holding {
    PlayerKey key;
    int users;      /* Its tickets, their tries, and the player. */
    bool has_bags;  /* The lease is known to be ours. */
    bool was_tried; /* It may be. */
    uint32_t hints;
} Holding;

typedef struct Try {
    Job job;
    Game *game;
    Holding *holding;
    Ticket *ticket;
    atomic_bool is_abandoned; /* Then there is no ticket. */
    Taking taking;
} Try;

struct Ticket {
    Holding *holding;
    char name[PLAYER_NAME_SIZE];
    bool joins;
    uint32_t host;
    TicketState state;
    Error obstacle;
    double made_at;
    int64_t awaited_batch_id; /* It may release this very player. */
    Try *try;

    /* The next try comes at this time, or as soon as one of the others has changed. */
    double retry_at;
    int64_t revision;
    uint32_t hints;
};

static Holding *find(const Game *game, const PlayerKey *key) {
    return text_map_get(&game->sharing->holdings, key_format(key).text);
}

static void release(Game *game, const PlayerKey *key) {
    Batch *batch = writer_batch(game->parts.writer);
    ARRAY_PUSH(batch->released, *key);
    game->sharing->release_batch_id = batch->id;
}

static void stop_using(Game *game, Holding *holding) {
    if (--holding->users) return;
    if (holding->was_tried) release(game, &holding->key);
    if (holding->has_bags) {
        KnownPlayer *known = accounts_find_key(&game->accounts, &holding->key);
        for (size_t mode = 0; mode < COUNT_OF(known->bags); mode++) buffer_free(&known->bags[mode]);
        known->fence = 0;
    }
    text_map_remove(&game->sharing->holdings, key_format(&holding->key).text);
    free(holding);
}

static void abandon_try(Ticket *ticket) {
    if (ticket->try) ticket->try->is_abandoned = true;
    ticket->try = NULL;
}

static void refuse(Game *game, Ticket *ticket, Refusal cause) {
    game->refusals[cause]++;
    ticket->state = TICKET_REFUSED;
    abandon_try(ticket);
}

/* Its checksum holds, so a newer Hewn wrote it. To play on with a part of it would lose the rest. */
static bool can_read_bags(const Game *game, const Taking *taking) {
    Character character;
    return character_decode(buffer_span(&taking->bags[false]), game->catalog, false, &character) &&
           character_decode(buffer_span(&taking->bags[true]), game->catalog, true, &character);
}

static KnownPlayer *sign_in(Game *game, const Account *account) {
    if (!*account->name) return accounts_of_owner(&game->accounts, &account->key);
    Player *earlier = game_player_of(game, accounts_find_key(&game->accounts, &account->key));
    if (earlier && strcmp(player_name(earlier), account->name) != 0)
        game_dismiss(game, earlier, JOINED_AGAIN);
    return accounts_sign_in(&game->accounts, &account->key, account->name, NULL);
}

static void grant(Game *game, Ticket *ticket, Taking *taking) {
    Holding *holding = ticket->holding;
    if (!holding->has_bags && !can_read_bags(game, taking)) {
        error_set(
            &ticket->obstacle,
            "a newer server has saved that bag, and this one cannot read it; its host has to upgrade Hewn");
        refuse(game, ticket, REFUSED_STORAGE);
        return;
    }
    KnownPlayer *known = sign_in(game, &taking->account);
    ticket->state = TICKET_GRANTED;
    /* Those in memory are newer. */
    if (holding->has_bags) return;
    holding->has_bags = true;
    known->fence = taking->fence;
    known->bags_are_apart = taking->bags_are_apart;
    for (size_t mode = 0; mode < COUNT_OF(known->bags); mode++) {
        known->bags[mode] = taking->bags[mode];
        taking->bags[mode] = (Buffer){0};
    }
}

static void note_holder(Game *game, Ticket *ticket, const Taking *taking) {
    if (!*taking->holder) return;
    if (ticket->joins) {
        error_set(
            &ticket->obstacle,
            "you are still on the server %s, which does not answer; if it is down, you are free in %.0f s",
            taking->holder, MAX(ceil(taking->holder_seconds), 1));
        return;
    }
    error_set(&ticket->obstacle, "that player is on the server %s; they must leave first", taking->holder);
    refuse(game, ticket, REFUSED_RULES);
}

static void take_outcome(Game *game, Ticket *ticket, Taking *taking) {
    ticket->try = NULL;
    ticket->retry_at = game->now + RETRY_SECONDS;
    switch (taking->outcome) {
    case TAKING_DONE: grant(game, ticket, taking); break;
    case TAKING_BEHIND: game->sharing->is_behind = true; break;
    case TAKING_ELSEWHERE: note_holder(game, ticket, taking); break;
    case TAKING_NAME_HELD:
        error_set(&ticket->obstacle, NAME_IS_HELD, ticket->name);
        refuse(game, ticket, REFUSED_NAME);
        break;
    case TAKING_FAILED:
        log_warning("cannot take over the player %s: %s", *ticket->name ? ticket->name : "with that key",
                    taking->failure.text);
        error_set(&ticket->obstacle, DATABASE_IS_AWAY);
        break;
    }
}

static void run_try(Job *job, int worker) {
    (void)worker;
    Try *try = (Try *)job;
    Sharing *sharing = try->game->sharing;
    if (!try->is_abandoned) player_lease_take(&sharing->link, &sharing->lease, &try->taking);
}

static void finish_try(Job *job) {
    Try *try = (Try *)job;
    if (!try->is_abandoned) take_outcome(try->game, try->ticket, &try->taking);
    stop_using(try->game, try->holding);
    for (size_t mode = 0; mode < COUNT_OF(try->taking.bags); mode++) buffer_free(&try->taking.bags[mode]);
    free(try);
}

static void start_try(Game *game, Ticket *ticket) {
    Holding *holding = ticket->holding;
    const KnownPlayer *known = accounts_find_key(&game->accounts, &holding->key);
    bool asks = ticket->joins && game->now < ticket->made_at + ASKING_SECONDS;
    ticket->revision = game->sharing->revision;
    ticket->hints = holding->hints;
    Try *try = ticket->try = mem_alloc(sizeof *try);
    try->job = (Job){.run = run_try, .finish = finish_try};
    try->game = game;
    try->holding = holding;
    try->ticket = ticket;
    try->taking =
        (Taking){.account = {holding->key, "", known ? known_role(known) : game->accounts.first_role},
                 .revision = ticket->revision,
                 .asking_seconds = asks ? REQUEST_SECONDS : 0,
                 .bags_are_apart = game->rules.creative};
    memcpy(try->taking.account.name, ticket->name, sizeof ticket->name);
    holding->users++;
    holding->was_tried = true;
    job_pool_submit(game->sharing->worker, &try->job, false);
}

bool custody_is_open(Game *game, Error *why) {
    return !game->sharing || !writer_status(game->parts.writer)->failing ||
           REFUSE(game, REFUSED_STORAGE, why, DATABASE_IS_AWAY);
}

static bool is_due(const Game *game, const Ticket *ticket) {
    return writer_status(game->parts.writer)->committed_id >= ticket->awaited_batch_id &&
           (game->now >= ticket->retry_at || ticket->revision != game->sharing->revision ||
            ticket->hints != ticket->holding->hints);
}

static void advance(Game *game, Ticket *ticket) {
    bool is_late = game->now > ticket->made_at + PATIENCE_SECONDS;
    if (is_late) refuse(game, ticket, REFUSED_STORAGE);
    if (is_late || (!ticket->try && !custody_is_open(game, &ticket->obstacle)))
        ticket->state = TICKET_PUT_OFF;
    if (ticket->state == TICKET_PUT_OFF || ticket->try || !is_due(game, ticket)) return;
    if (!ticket->joins ||
        access_may_join(game, ticket->host, &ticket->holding->key, ticket->name, &ticket->obstacle))
        start_try(game, ticket);
    else ticket->state = TICKET_REFUSED;
}

TicketState custody_poll(Game *game, Ticket *ticket, Error *why) {
    if (ticket->state == TICKET_WAITING) advance(game, ticket);
    if (ticket->state >= TICKET_REFUSED) *why = ticket->obstacle;
    return ticket->state;
}

Ticket *custody_ask_to_edit(Game *game, const PlayerKey *key, const char *name) {
    Sharing *sharing = game->sharing;
    Holding *holding = find(game, key);
    if (!holding) {
        holding = mem_duplicate(&(Holding){.key = *key}, sizeof *holding);
        text_map_put(&sharing->holdings, key_format(key).text, holding);
    }
    holding->users++;
    sharing->ticket_count++;
    Ticket *ticket = mem_alloc(sizeof *ticket);
    *ticket =
        (Ticket){.holding = holding, .made_at = game->now, .awaited_batch_id = sharing->release_batch_id};
    text_copy(ticket->name, sizeof ticket->name, name);
    error_set(&ticket->obstacle, DATABASE_IS_AWAY);
    return ticket;
}

Ticket *custody_ask_to_join(Game *game, uint32_t host, const PlayerKey *key, const char *name) {
    Ticket *ticket = custody_ask_to_edit(game, key, name);
    ticket->joins = true;
    ticket->host = host;
    return ticket;
}

void custody_drop(Game *game, Ticket *ticket) {
    if (!ticket) return;
    abandon_try(ticket);
    stop_using(game, ticket->holding);
    game->sharing->ticket_count--;
    free(ticket);
}

void custody_enter(Game *game, const PlayerKey *key) {
    Holding *holding = find(game, key);
    assert(holding && holding->has_bags);
    holding->users++;
}

void custody_leave(Game *game, const PlayerKey *key) { stop_using(game, find(game, key)); }

bool custody_has(const Game *game, const PlayerKey *key) { return find(game, key) != NULL; }

size_t custody_count(const Game *game) { return game->sharing->holdings.count; }

bool custody_has_tickets(const Game *game) { return game->sharing->ticket_count > 0; }

/* A lease that this server knows nothing of comes from a try that landed after it was given up. */
void custody_yield(Game *game, const PlayerRequest *request) {
    if (writer_status(game->parts.writer)->failing) return;
    Player *player = game_player_of(game, accounts_find_key(&game->accounts, &request->key));
    if (player) game_dismiss_to(game, player, request->asker);
    else if (!find(game, &request->key)) release(game, &request->key);
}

void custody_note_release(Game *game, const char *key) {
    Holding *holding = text_map_get(&game->sharing->holdings, key);
    if (holding) holding->hints++;
}
