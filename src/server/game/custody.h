/** @file
 *  The players whose leases a server holds, among servers that share a database. Only their bags are in
 * memory, and only those may be changed. A lease is held for as long as its player is on or a ticket for them
 * exists. Then it is released by the same batch that has their last bag.
 *
 *  All but custody_is_open() need `game->sharing`.
 */
#pragma once

#include "server/game/game.h"
#include "server/storage/access_news.h"

/** A wish to hold a player. */
typedef struct Ticket Ticket;

typedef enum TicketState {
    TICKET_WAITING,
    TICKET_GRANTED,
    TICKET_REFUSED,
    TICKET_PUT_OFF, /**< Refused for a cause that will pass. */
} TicketState;

/** False while the database is away, so that nobody can be taken. It counts a refusal. */
bool custody_is_open(Game *game, Error *why);

/** For one who joins from the address `host`, and whom game_may_join() has just passed. The ticket keeps a
 * place for them, and has any other server let them go. The caller ends with custody_drop(). */
Ticket *custody_ask_to_join(Game *game, uint32_t host, const PlayerKey *key, const char *name);

/** For a command. It is refused if another server has the player. Unless `name` is "", the key takes it. */
Ticket *custody_ask_to_edit(Game *game, const PlayerKey *key, const char *name);

/** Call it until the ticket no longer waits, which takes some seconds at most. A granted one has an account
 * with its bags. A refusal is counted. */
TicketState custody_poll(Game *game, Ticket *ticket, Error *why);

/** Takes NULL too. */
void custody_drop(Game *game, Ticket *ticket);

/** For game_join(), while a ticket is granted, and for game_leave(), after the bag is saved. */
void custody_enter(Game *game, const PlayerKey *key);
void custody_leave(Game *game, const PlayerKey *key);

/** True if the player is on, or has a ticket. */
bool custody_has(const Game *game, const PlayerKey *key);

/** Counts those. */
size_t custody_count(const Game *game);

bool custody_has_tickets(const Game *game);

/** Lets a player go whom another server has asked for. */
void custody_yield(Game *game, const PlayerRequest *request);

/** Hurries the tickets for a player whom another server has let go. `key` is as from key_format(). */
void custody_note_release(Game *game, const char *key);
