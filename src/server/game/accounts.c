#include "server/game/accounts.h"

#include "common/base/log.h"
#include "common/base/text.h"
#include "common/protocol/player_name.h"

#include <string.h>

static void set_name(KnownPlayer *player, const char *name) {
    text_copy(player->record.account.name, sizeof player->record.account.name, name);
    text_fold(player->folded_name, sizeof player->folded_name, name);
}

static KnownPlayer *add(Accounts *accounts, const PlayerRecord *record) {
    KnownPlayer *player = mem_alloc(sizeof *player);
    player->record = *record;
    set_name(player, record->account.name);
    ARRAY_PUSH(accounts->known, player);
    return player;
}

void accounts_load(Accounts *accounts, const StoreSummary *summary) {
    for (size_t i = 0; i < summary->players.count; i++) add(accounts, &summary->players.items[i]);
    for (const BagRecord *bag = summary->bags.items; bag < summary->bags.items + summary->bags.count; bag++) {
        KnownPlayer *owner = accounts_find_key(accounts, &bag->key);
        if (owner) buffer_append(&owner->bags[bag->creative], bag->bytes.data, bag->bytes.size);
    }
}

void accounts_free(Accounts *accounts) {
    for (size_t i = 0; i < accounts->known.count; i++) {
        KnownPlayer *player = accounts->known.items[i];
        for (size_t mode = 0; mode < COUNT_OF(player->bags); mode++) buffer_free(&player->bags[mode]);
        free(player);
    }
    ARRAY_FREE(accounts->known);
}

KnownPlayer *accounts_find(const Accounts *accounts, const char *name) {
    KnownPlayer wanted;
    set_name(&wanted, name);
    for (size_t i = 0; i < accounts->known.count; i++)
        if (!strcmp(accounts->known.items[i]->folded_name, wanted.folded_name))
            return accounts->known.items[i];
    return NULL;
}

KnownPlayer *accounts_find_key(const Accounts *accounts, const PlayerKey *key) {
    for (size_t i = 0; i < accounts->known.count; i++)
        if (!memcmp(&accounts->known.items[i]->record.account.key, key, sizeof *key))
            return accounts->known.items[i];
    return NULL;
}

bool accounts_admit(const Accounts *accounts, const PlayerKey *key, const char *name, Error *why) {
    if (!player_name_check(name, why)) return false;
    const KnownPlayer *player = accounts_find_key(accounts, key), *holder = accounts_find(accounts, name);
    if (player && player->record.account.is_banned) return FAIL(why, "you are banned from this server");
    return !holder || holder == player ||
           FAIL(
               why,
               "the name %s belongs to another player here; choose another name, or bring the key file that it was first used with",
               holder->record.account.name);
}

KnownPlayer *accounts_sign_in(Accounts *accounts, const PlayerKey *key, const char *name, Error *why) {
    if (!accounts_admit(accounts, key, name, why)) return NULL;
    KnownPlayer *player = accounts_find_key(accounts, key), *holder = accounts_find(accounts, name);
    if (!player) player = add(accounts, &(PlayerRecord){.account = {.key = *key, .role = ROLE_PLAYER}});
    else if (!holder) log_info("%s is now called %s", player->record.account.name, name);
    set_name(player, name);
    return player;
}

static void step_aside(Accounts *accounts, KnownPlayer *holder) {
    char name[PLAYER_NAME_SIZE];
    int number = 1;
    do text_format(name, sizeof name, "former_owner_%d", number++);
    while (accounts_find(accounts, name));
    log_info("%s has a new key; the old one is now called %s", holder->record.account.name, name);
    set_name(holder, name);
}

/* An exchange, so that whatever the new key had is kept too. */
static void swap_bags(KnownPlayer *a, KnownPlayer *b, Writer *writer) {
    for (size_t mode = 0; mode < COUNT_OF(a->bags); mode++) {
        Buffer bag = a->bags[mode];
        a->bags[mode] = b->bags[mode];
        b->bags[mode] = bag;
        accounts_save_bag(a, mode, writer);
        accounts_save_bag(b, mode, writer);
    }
}

bool accounts_make_owner(Accounts *accounts, const PlayerKey *key, const char *name, Writer *writer,
                         Error *why) {
    if (!player_name_check(name, why)) return false;
    KnownPlayer *owner = accounts_find_key(accounts, key), *holder = accounts_find(accounts, name);
    bool succeeds_holder = holder && holder != owner;
    if (succeeds_holder && holder->record.account.role != ROLE_OPERATOR)
        return FAIL(why, "the name %s belongs to another player", name);
    if (!owner) owner = add(accounts, &(PlayerRecord){.account = {.key = *key, .role = ROLE_PLAYER}});
    if (succeeds_holder) {
        step_aside(accounts, holder);
        accounts_save(holder, writer);
        owner->record.has_whereabouts = holder->record.has_whereabouts;
        owner->record.whereabouts = holder->record.whereabouts;
        owner->record.residence = holder->record.residence;
        swap_bags(owner, holder, writer);
    }
    set_name(owner, name);
    owner->record.account.role = ROLE_OPERATOR;
    owner->record.account.is_banned = false;
    accounts_save(owner, writer);
    return true;
}

void accounts_save(const KnownPlayer *player, Writer *writer) {
    ARRAY_PUSH(writer_batch(writer)->players, player->record);
}

void accounts_save_bag(const KnownPlayer *player, bool creative, Writer *writer) {
    BagRecord record = {.key = player->record.account.key, .creative = creative};
    buffer_append(&record.bytes, player->bags[creative].data, player->bags[creative].size);
    ARRAY_PUSH(writer_batch(writer)->bags, record);
}
