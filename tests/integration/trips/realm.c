#include "integration/trips/realm.h"

#include "common/net/udp.h"

#include <signal.h>
#include <sodium.h>

enum { PORT_LEAST = 10000, PORT_COUNT = 10000 };

/* It lies below the ports that the system hands out, so that no client takes it while its server is down. */
static void choose_address(Host *host) {
    REQUIRE(sodium_init() >= 0);
    for (int tries = 0; tries < 100; tries++) {
        Address address;
        Error ignored;
        text_format(host->address, sizeof host->address, "127.0.0.1:%u",
                    PORT_LEAST + randombytes_uniform(PORT_COUNT));
        REQUIRE_OK(address_resolve(host->address, 0, &address, &error));
        int probe = udp_open(address, UDP_ASKING, &ignored);
        udp_close(probe);
        if (probe >= 0) return;
    }
    ck_abort_msg("no port is free");
}

void node_start(const Realm *realm, Node *node) {
    char name[64], lease[32];
    text_format(name, sizeof name, "name=%s", realm->name);
    text_format(lease, sizeof lease, "lease_seconds=%d", REALM_LEASE_SECONDS);
    Path program = path_of_program("../bin/hewn-server");
    REQUIRE_OK(child_start(&node->host.child,
                           ARGS(program.text, "--world", node->folder, "--bind", "127.0.0.1", "--port",
                                strchr(node->host.address, ':') + 1, "--database", realm->database->url,
                                "--mods", "mods", FLAT, "--set", name, "--set", lease, "--set", "mobs=off",
                                "--set", "max_per_address=0"),
                           node->log, &error));
    node->state = NODE_STARTING;
    node->may_fail = !realm->database->process;
}

void node_kill(Node *node) {
    kill_now(&node->host.child);
    node->state = NODE_DOWN;
}

void node_stop(Node *node) {
    if (node->state != NODE_DOWN) stop(&node->host.child);
    node->state = NODE_DOWN;
}

void node_freeze(const Node *node, bool frozen) {
    REQUIRE(kill(node->host.child.id, frozen ? SIGSTOP : SIGCONT) == 0);
}

int node_count_logged(const Node *node, const char *words) {
    int count = 0;
    for (const char *at = test_read(node->log); (at = strstr(at, words)); at++) count++;
    return count;
}

static void node_poll(Realm *realm, int index) {
    Node *node = &realm->nodes[index];
    if (node->state == NODE_DOWN) return;
    node->may_fail |= !realm->database->process;
    for (const char *line; (line = line_reader_next(&node->host.child.output));) {
        if (!strcmp(line, "standing by")) node->state = NODE_STANDING_BY;
        if (!text_starts_with(line, "listening on ")) continue;
        node->state = NODE_SERVING;
        realm->holder = index;
    }
    if (!line_reader_ended(&node->host.child.output) || !realm->database->process) return;
    int status = child_wait(&node->host.child);
    REQUIRE_SAYING(status == 1 && node->state == NODE_STARTING && node->may_fail,
                   "the server in %s has ended by itself, with status %d", node->folder, status);
    node_start(realm, node);
}

void realm_poll(Realm *realm) {
    node_poll(realm, 0);
    node_poll(realm, 1);
}

Realm realm_open(const Database *database, const char *name) {
    Realm realm = {.name = name, .database = database};
    for (size_t i = 0; i < COUNT_OF(realm.nodes); i++) {
        Node *node = &realm.nodes[i];
        choose_address(&node->host);
        text_format(node->folder, sizeof node->folder, "%s-%zu", name, i);
        text_format(node->log, sizeof node->log, "%s.log", node->folder);
    }
    node_start(&realm, &realm.nodes[0]);
    REQUIRE_CONTAINS(next_line(&realm.nodes[0].host.child), "listening on ");
    realm.nodes[0].state = NODE_SERVING;
    return realm;
}

void realm_close(Realm *realm) {
    node_stop(realm_spare(realm));
    node_stop(realm_holder(realm));
}
