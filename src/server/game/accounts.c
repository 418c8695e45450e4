#include "server/game/accounts.h"

#include "common/base/log.h"
#include "common/base/text.h"
#include "common/protocol/player_name.h"
#include "server/game/address_range.h"

#include <sodium.h>
#include <string.h>

#define STAND_IN_PREFIX "former_owner_"

const char *const ROLE_NAMES[] = {"guest", "player", "moderator", "operator", NULL};

typedef struct FoldedName {
    char text[PLAYER_NAME_SIZE * 2];
} FoldedName;

static FoldedName fold(const char *name) {
    FoldedName folded;
    text_fold(folded.text, sizeof folded.text, name);
    return folded;
}

bool accounts_is_same_name(const char *a, const char *b) { return !strcmp(fold(a).text, fold(b).text); }

static bool is_stand_in(const char *name) { return text_starts_with(fold(name).text, STAND_IN_PREFIX); }

KeyText key_format(const PlayerKey *key) {
    KeyText out;
    sodium_bin2hex(out.text, sizeof out.text, key->bytes, sizeof key->bytes);
    return out;
}

KnownPlayer *accounts_find(const Accounts *accounts, const char *name) {
    return text_map_get(&accounts->by_name, fold(name).text);
}

KnownPlayer *accounts_find_key(const Accounts *accounts, const PlayerKey *key) {
    return text_map_get(&accounts->by_key, key_format(key).text);
}

static void set_name(Accounts *accounts, KnownPlayer *player, const char *name) {
    text_copy(player->record.account.name, sizeof player->record.account.name, name);
    text_map_put(&accounts->by_name, fold(name).text, player);
}

static void set_stand_in_name(Accounts *accounts, KnownPlayer *player) {
    char name[PLAYER_NAME_SIZE];
    do text_format(name, sizeof name, STAND_IN_PREFIX "%d", ++accounts->stand_in_names);
    while (accounts_find(accounts, name));
    set_name(accounts, player, name);
}

/* The caller names it. */
static KnownPlayer *add(Accounts *accounts, const PlayerKey *key) {
    KnownPlayer *player = mem_alloc(sizeof *player);
    player->record.account = (Account){.key = *key, .role = accounts->first_role};
    ARRAY_PUSH(accounts->known, player);
    text_map_put(&accounts->by_key, key_format(key).text, player);
    return player;
}

KnownPlayer *accounts_of_owner(Accounts *accounts, const PlayerKey *key) {
    KnownPlayer *player = accounts_find_key(accounts, key);
    if (player) return player;
    player = add(accounts, key);
    set_stand_in_name(accounts, player);
    return player;
}

void accounts_load(Accounts *accounts, const StoreSummary *summary, Role first_role) {
    *accounts = (Accounts){.first_role = first_role};
    for (size_t i = 0; i < summary->players.count; i++) {
        const PlayerRecord *record = &summary->players.items[i];
        KnownPlayer *player = add(accounts, &record->account.key);
        player->record = *record;
        set_name(accounts, player, record->account.name);
    }
    for (size_t i = 0; i < summary->access.names.count; i++) {
        const FormerName *former = &summary->access.names.items[i];
        if (accounts_find(accounts, former->name)) continue;
        KnownPlayer *holder = accounts_of_owner(accounts, &former->key);
        ARRAY_PUSH(holder->former_names, *former);
        text_map_put(&accounts->by_name, fold(former->name).text, holder);
    }
    for (size_t i = 0; i < summary->bags.count; i++) {
        const BagRecord *bag = &summary->bags.items[i];
        buffer_append(&accounts_of_owner(accounts, &bag->key)->bags[bag->creative], bag->bytes.data,
                      bag->bytes.size);
    }
}

void accounts_free(Accounts *accounts) {
    for (size_t i = 0; i < accounts->known.count; i++) {
        KnownPlayer *player = accounts->known.items[i];
        for (size_t mode = 0; mode < COUNT_OF(player->bags); mode++) buffer_free(&player->bags[mode]);
        ARRAY_FREE(player->former_names);
        free(player);
    }
    ARRAY_FREE(accounts->known);
    text_map_free(&accounts->by_name);
    text_map_free(&accounts->by_key);
}

bool accounts_admit(const Accounts *accounts, const PlayerKey *key, const char *name, Error *why) {
    if (!player_name_check(name, why)) return false;
    if (address_range_is_meant(name)) return FAIL(why, "a name must not look like an IP address");
    const KnownPlayer *player = accounts_find_key(accounts, key), *holder = accounts_find(accounts, name);
    if (holder)
        return holder == player ||
               FAIL(why,
                    "the name %s belongs to another player here; choose another name, or bring the key file "
                    "that it was first used with",
                    accounts_is_same_name(name, known_name(holder)) ? known_name(holder) : name);
    /* The history calls the console so. */
    if (is_stand_in(name) || accounts_is_same_name(name, "(console)"))
        return FAIL(why, "the server keeps the name %s for itself; choose another", name);
    return !player || player->former_names.count < FORMER_NAMES_MAX || is_stand_in(known_name(player)) ||
           FAIL(why,
                "you hold %d names here, which is the most; join as %s, or ask an operator to release one",
                FORMER_NAMES_MAX + 1, known_name(player));
}

static void forget_former_name(KnownPlayer *player, const char *name, Writer *writer) {
    for (size_t i = player->former_names.count; i-- > 0;) {
        FormerName former = player->former_names.items[i];
        if (!accounts_is_same_name(former.name, name)) continue;
        former.removed = true;
        ARRAY_PUSH(writer_batch(writer)->access.names, former);
        ARRAY_REMOVE(player->former_names, i, 1);
    }
}

static void retire_name(Accounts *accounts, KnownPlayer *player, Writer *writer) {
    if (is_stand_in(known_name(player))) {
        text_map_remove(&accounts->by_name, fold(known_name(player)).text);
        return;
    }
    FormerName former = {.key = *known_key(player)};
    text_copy(former.name, sizeof former.name, known_name(player));
    ARRAY_PUSH(player->former_names, former);
    ARRAY_PUSH(writer_batch(writer)->access.names, former);
}

KnownPlayer *accounts_sign_in(Accounts *accounts, const PlayerKey *key, const char *name, Writer *writer) {
    KnownPlayer *player = accounts_find_key(accounts, key);
    if (!player) {
        player = add(accounts, key);
    } else if (!accounts_is_same_name(name, known_name(player))) {
        log_info("%s is now called %s", known_name(player), name);
        forget_former_name(player, name, writer);
        retire_name(accounts, player, writer);
    }
    set_name(accounts, player, name);
    return player;
}

void accounts_release(Accounts *accounts, KnownPlayer *holder, const char *name, Writer *writer) {
    text_map_remove(&accounts->by_name, fold(name).text);
    forget_former_name(holder, name, writer);
    if (!accounts_is_same_name(name, known_name(holder))) return;
    set_stand_in_name(accounts, holder);
    accounts_save(holder, writer);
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
    KnownPlayer *holder = accounts_find(accounts, name);
    bool succeeds_holder = holder && holder != accounts_find_key(accounts, key);
    if (succeeds_holder && known_role(holder) != ROLE_OPERATOR)
        return FAIL(why, "the name %s belongs to another player", name);
    if (succeeds_holder) {
        /* A key that is lost may be found. */
        holder->record.account.role = ROLE_PLAYER;
        accounts_release(accounts, holder, name, writer);
        accounts_save(holder, writer);
        log_info("%s has a new key; the old one is called %s", name, known_name(holder));
    }
    KnownPlayer *owner = accounts_sign_in(accounts, key, name, writer);
    if (succeeds_holder) {
        owner->record.has_whereabouts = holder->record.has_whereabouts;
        owner->record.whereabouts = holder->record.whereabouts;
        owner->record.residence = holder->record.residence;
        swap_bags(owner, holder, writer);
    }
    owner->record.account.role = ROLE_OPERATOR;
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
