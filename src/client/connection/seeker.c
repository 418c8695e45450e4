#include "client/connection/seeker.h"

#include "common/base/network.h"
#include "common/base/text.h"

#include <string.h>

#define SAME_HOST "0.0.0.0"
/* A standby is mute until it has the world, and ENet by itself would ask ever more seldom. */
#define KNOCK_SECONDS 0.2
#define SLOW_KNOCK_SECONDS 1.0
#define SLOW_AFTER_SECONDS 30.0
/* For an address where something else answers, or whose name was not found. */
#define REST_SECONDS 2.0

typedef struct Door {
    Contact contact; /* Its host is NULL between tries. */
    NamedAddress named;
    Lookup *lookup;
    bool is_found;
    double due_at;
} Door;

struct Seeker {
    Fingerprint key;
    Address chosen;
    double started_at;
    ARRAY(Door) doors;
    Error trouble;
};

typedef enum Reach { REACH_NONE, REACH_MACHINE, REACH_SITE, REACH_INTERNET } Reach;

static Reach reach_of(Address address) {
    const uint8_t *part = (const uint8_t *)&address.host;
    if (part[0] == 0 || part[0] >= 224) return REACH_NONE;
    if (address_is_loopback(address)) return REACH_MACHINE;
    bool is_private = part[0] == 10 || (part[0] == 172 && part[1] / 16 == 1) ||
                      (part[0] == 192 && part[1] == 168) || (part[0] == 169 && part[1] == 254) ||
                      (part[0] == 100 && part[1] / 64 == 1);
    return is_private ? REACH_SITE : REACH_INTERNET;
}

bool seeker_may_go(Address chosen, Address to) {
    return to.host == chosen.host || reach_of(to) >= MAX(reach_of(chosen), REACH_MACHINE);
}

Seeker *seeker_create(Fingerprint key, Address chosen, double now) {
    Seeker *seeker = mem_alloc(sizeof *seeker);
    *seeker = (Seeker){.key = key, .chosen = chosen, .started_at = now};
    return seeker;
}

static void shut(Door *door, double until) {
    if (door->contact.host) net_drop(door->contact.peer);
    net_destroy(door->contact.host);
    door->contact.host = NULL;
    door->due_at = until;
}

void seeker_destroy(Seeker *seeker) {
    if (!seeker) return;
    for (size_t i = 0; i < seeker->doors.count; i++) {
        shut(&seeker->doors.items[i], 0);
        lookup_end(seeker->doors.items[i].lookup);
    }
    ARRAY_FREE(seeker->doors);
    free(seeker);
}

void seeker_add(Seeker *seeker, const char *address, const KnownAddress *from) {
    Door door = {0};
    KnownAddress *where = &door.contact.where;
    if (!address_split(address, DEFAULT_PORT, &door.named, &seeker->trouble)) return;
    where->address = (Address){from->address.host, door.named.port};
    door.is_found = !strcmp(door.named.host, SAME_HOST);
    if (door.is_found && !address_split(from->text, DEFAULT_PORT, &door.named, &seeker->trouble)) return;
    text_format(where->text, sizeof where->text, "%s:%u", door.named.host, where->address.port);
    for (size_t i = 0; i < seeker->doors.count; i++)
        if (address_same(seeker->doors.items[i].contact.where.text, where->text, DEFAULT_PORT)) return;
    ARRAY_PUSH(seeker->doors, door);
}

void seeker_add_successors(Seeker *seeker, const StandbysMessage *standbys, const KnownAddress *from) {
    ARRAY_PUSH(seeker->doors, (Door){.contact.where = *from, .is_found = true});
    for (uint32_t i = 0; i < standbys->count; i++) seeker_add(seeker, standbys->addresses[i], from);
}

static void look_up(Seeker *seeker, Door *door, double now) {
    KnownAddress *where = &door->contact.where;
    if (!door->lookup) door->lookup = lookup_start(door->named.host);
    LookupState state = lookup_poll(door->lookup, &where->address.host);
    if (state == LOOKUP_PENDING) return;
    lookup_end(door->lookup);
    door->lookup = NULL;
    door->is_found = state == LOOKUP_FOUND && seeker_may_go(seeker->chosen, where->address);
    if (door->is_found) return;
    door->due_at = now + REST_SECONDS;
    if (state == LOOKUP_FAILED) address_not_found(&door->named, &seeker->trouble);
    else
        error_set(&seeker->trouble, "%s is not a public address; its host should set public_address",
                  where->text);
}

static void knock(Seeker *seeker, Door *door, double now) {
    Contact *contact = &door->contact;
    if (!door->is_found) look_up(seeker, door, now);
    if (!door->is_found) return;
    if (contact->host) net_knock(contact->peer);
    else contact->host = net_connect(contact->where.address, &contact->peer, &seeker->trouble);
    door->due_at = now + (now < seeker->started_at + SLOW_AFTER_SECONDS ? KNOCK_SECONDS : SLOW_KNOCK_SECONDS);
}

static bool is_answered(Seeker *seeker, Door *door, double now) {
    Contact *contact = &door->contact;
    for (NetEvent event; contact->host && net_poll(contact->host, &event);) {
        if (event.kind == NET_OFFERED) {
            if (!strcmp(fingerprint_of(net_peer_key(contact->peer)).text, seeker->key.text)) return true;
            error_set(&seeker->trouble, "the server at %s has another key than it should",
                      contact->where.text);
            shut(door, now + REST_SECONDS);
        } else if (event.kind == NET_FAILED || event.kind == NET_DISCONNECTED) {
            if (event.kind == NET_FAILED) error_set(&seeker->trouble, "%s", net_failure(contact->host));
            shut(door, now + KNOCK_SECONDS);
        }
    }
    if (contact->host) net_flush(contact->host);
    return false;
}

bool seeker_poll(Seeker *seeker, double now, Contact *contact) {
    for (size_t i = 0; i < seeker->doors.count; i++) {
        Door *door = &seeker->doors.items[i];
        if (now >= door->due_at) knock(seeker, door, now);
        if (!is_answered(seeker, door, now)) continue;
        *contact = door->contact;
        door->contact.host = NULL;
        for (size_t j = 0; j < seeker->doors.count; j++) shut(&seeker->doors.items[j], now + KNOCK_SECONDS);
        return true;
    }
    return false;
}

const char *seeker_trouble(const Seeker *seeker) {
    return seeker->trouble.text[0] ? seeker->trouble.text : NULL;
}
