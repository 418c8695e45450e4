#include "server/game/accounts.h"

#include "common/base/log.h"
#include "common/base/text.h"
#include "common/protocol/player_name.h"
#include "server/game/address_range.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

const char *const ROLE_NAMES[] = {"guest", "player", "moderator", "operator", NULL};
const char *const A_ROLE[] = {"a guest", "a player", "a moderator", "an operator"};

bool accounts_is_same_name(const char *a, const char *b) {
    return !strcmp(name_fold(a).text, name_fold(b).text);
}

bool accounts_is_stand_in(const char *name) {
    return text_starts_with(name_fold(name).text, STAND_IN_PREFIX);
}

KeyText key_format(const PlayerKey *key) {
    KeyText out;
    sodium_bin2hex(out.text, sizeof out.text, key->bytes, sizeof key->bytes);
    return out;
}

KnownPlayer *accounts_find(const Accounts *accounts, const char *name) {
    return text_map_get(&accounts->by_name, name_fold(name).text);
}

KnownPlayer *accounts_find_key(const Accounts *accounts, const PlayerKey *key) {
    return text_map_get(&accounts->by_key, key_format(key).text);
}

static void set_name(Accounts *accounts, KnownPlayer *player, const char *name) {
    text_copy(player->record.account.name, sizeof player->record.account.name, name);
    text_map_put(&accounts->by_name, name_fold(name).text, player);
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
    player->record.part = accounts->is_shared ? PLAYER_RESIDENT : PLAYER_WHOLE;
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

static void forget_name(Accounts *accounts, const KnownPlayer *player, const char *name) {
    if (accounts_find(accounts, name) == player) text_map_remove(&accounts->by_name, name_fold(name).text);
}

/* A name may have passed to a key whose account was adopted just before. */
void accounts_adopt(Accounts *accounts, const Account *account) {
    KnownPlayer *player = accounts_find_key(accounts, &account->key);
    if (!player) player = add(accounts, &account->key);
    forget_name(accounts, player, known_name(player));
    for (size_t i = 0; i < player->former_names.count; i++)
        forget_name(accounts, player, player->former_names.items[i].name);
    ARRAY_FREE(player->former_names);
    set_name(accounts, player, account->name);
    player->record.account.role = account->role;
}

void accounts_adopt_name(Accounts *accounts, const FormerName *former) {
    KnownPlayer *holder = accounts_of_owner(accounts, &former->key);
    ARRAY_PUSH(holder->former_names, *former);
    text_map_put(&accounts->by_name, name_fold(former->name).text, holder);
}

void accounts_load(Accounts *accounts, const StoreSummary *summary, Role first_role, bool is_shared) {
    *accounts = (Accounts){.first_role = first_role, .is_shared = is_shared};
    for (size_t i = 0; i < summary->players.count; i++) {
        const PlayerRecord *record = &summary->players.items[i];
        KnownPlayer *player = add(accounts, &record->account.key);
        PlayerPart part = player->record.part;
        player->record = *record;
        player->record.part = part;
        set_name(accounts, player, record->account.name);
    }
    for (size_t i = 0; i < summary->access.names.count; i++) {
        const FormerName *former = &summary->access.names.items[i];
        if (!accounts_find(accounts, former->name)) accounts_adopt_name(accounts, former);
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
               FAIL(why, NAME_IS_HELD,
                    accounts_is_same_name(name, known_name(holder)) ? known_name(holder) : name);
    /* The history calls the console so. */
    if (accounts_is_stand_in(name) || accounts_is_same_name(name, "(console)"))
        return FAIL(why, "the server keeps the name %s for itself; choose another", name);
    return !player || player->former_names.count < FORMER_NAMES_MAX ||
           accounts_is_stand_in(known_name(player)) ||
           FAIL(why,
                "you hold %d names here, which is the most; join as %s, or ask an operator to release one",
                FORMER_NAMES_MAX + 1, known_name(player));
}

static void share_change(Accounts *accounts, AccountChangeKind kind, const KnownPlayer *player,
                         const char *name, Writer *writer) {
    if (!accounts->is_shared || !writer) return;
    AccountChange change = {kind, player->record.account};
    text_copy(change.account.name, sizeof change.account.name, name);
    ARRAY_PUSH(writer_batch(writer)->access.changes, change);
    accounts->change_batch_id = writer_batch(writer)->id;
}

/* Shared ones follow from an AccountChange. */
static void save_former_name(const Accounts *accounts, FormerName former, Writer *writer) {
    if (!accounts->is_shared) ARRAY_PUSH(writer_batch(writer)->access.names, former);
}

static void forget_former_name(const Accounts *accounts, KnownPlayer *player, const char *name,
                               Writer *writer) {
    for (size_t i = player->former_names.count; i-- > 0;) {
        FormerName former = player->former_names.items[i];
        if (!accounts_is_same_name(former.name, name)) continue;
        former.removed = true;
        save_former_name(accounts, former, writer);
        ARRAY_REMOVE(player->former_names, i, 1);
    }
}

static void retire_name(Accounts *accounts, KnownPlayer *player, Writer *writer) {
    if (accounts_is_stand_in(known_name(player))) {
        text_map_remove(&accounts->by_name, name_fold(known_name(player)).text);
        return;
    }
    FormerName former = {.key = *known_key(player)};
    text_copy(former.name, sizeof former.name, known_name(player));
    ARRAY_PUSH(player->former_names, former);
    save_former_name(accounts, former, writer);
}

KnownPlayer *accounts_sign_in(Accounts *accounts, const PlayerKey *key, const char *name, Writer *writer) {
    KnownPlayer *player = accounts_find_key(accounts, key);
    if (!player) {
        player = add(accounts, key);
    } else if (!accounts_is_same_name(name, known_name(player))) {
        log_info("%s is now called %s", known_name(player), name);
        forget_former_name(accounts, player, name, writer);
        retire_name(accounts, player, writer);
    }
    set_name(accounts, player, name);
    share_change(accounts, ACCOUNT_TAKES_NAME, player, name, writer);
    return player;
}

void accounts_set_role(Accounts *accounts, KnownPlayer *player, Role role, Writer *writer) {
    player->record.account.role = role;
    share_change(accounts, ACCOUNT_TAKES_ROLE, player, known_name(player), writer);
    accounts_save(player, writer);
}

void accounts_release(Accounts *accounts, KnownPlayer *holder, const char *name, Writer *writer) {
    text_map_remove(&accounts->by_name, name_fold(name).text);
    forget_former_name(accounts, holder, name, writer);
    share_change(accounts, ACCOUNT_FREES_NAME, holder, name, writer);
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

bool accounts_may_make_owner(const Accounts *accounts, const PlayerKey *key, const char *name, Error *why) {
    const KnownPlayer *holder = accounts_find(accounts, name);
    return player_name_check(name, why) &&
           (!holder || holder == accounts_find_key(accounts, key) || known_role(holder) == ROLE_OPERATOR ||
            FAIL(why, "the name %s belongs to another player", name));
}

bool accounts_make_owner(Accounts *accounts, const PlayerKey *key, const char *name, Writer *writer,
                         Error *why) {
    if (!accounts_may_make_owner(accounts, key, name, why)) return false;
    KnownPlayer *holder = accounts_find(accounts, name);
    bool succeeds_holder = holder && holder != accounts_find_key(accounts, key);
    if (succeeds_holder) {
        /* A key that is lost may be found. */
        accounts_set_role(accounts, holder, ROLE_PLAYER, writer);
        accounts_release(accounts, holder, name, writer);
        log_info("%s has a new key; the old one is called %s", name, known_name(holder));
    }
    KnownPlayer *owner = accounts_sign_in(accounts, key, name, writer);
    if (succeeds_holder) {
        owner->record.has_whereabouts = holder->record.has_whereabouts;
        owner->record.whereabouts = holder->record.whereabouts;
        owner->record.residence = holder->record.residence;
        swap_bags(owner, holder, writer);
    }
    accounts_set_role(accounts, owner, ROLE_OPERATOR, writer);
    return true;
}

void accounts_save(const KnownPlayer *player, Writer *writer) {
    ARRAY_PUSH(writer_batch(writer)->players, player->record);
}

void accounts_save_whereabouts(const KnownPlayer *player, Writer *writer) {
    PlayerRecord record = player->record;
    if (record.part == PLAYER_RESIDENT) record.part = PLAYER_WHEREABOUTS;
    ARRAY_PUSH(writer_batch(writer)->players, record);
}

void accounts_save_bag(const KnownPlayer *player, bool creative, Writer *writer) {
    assert(player->fence || player->record.part == PLAYER_WHOLE);
    BagRecord record = {.key = *known_key(player),
                        .creative = creative,
                        .is_apart = player->bags_are_apart,
                        .fence = player->fence};
    buffer_append(&record.bytes, player->bags[creative].data, player->bags[creative].size);
    ARRAY_PUSH(writer_batch(writer)->bags, record);
}
