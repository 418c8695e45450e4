#include "support/test_client.h"

KeyPair test_key(const char *name) {
    KeyPair pair = {0};
    /* X25519 ignores some bits of the first byte. */
    text_copy((char *)pair.secret + 1, sizeof pair.secret - 1, name);
    key_pair_from_secret(&pair, pair.secret);
    return pair;
}

JoinOptions test_join_options(const Host *host, const char *name) {
    JoinOptions options = {.view_distance = VIEW_DISTANCE_MIN};
    text_copy(options.server, sizeof options.server, host->address);
    text_copy(options.name, sizeof options.name, name);
    options.identity = test_key(name);
    return options;
}

Client *test_client_start(const Host *host, const char *name) {
    JoinOptions options = test_join_options(host, name);
    Client *client;
    REQUIRE_OK(client = client_create(&options, &error));
    return client;
}

void test_client_update(Client *client) {
    link_wait(client->link, 0.002);
    client_update(client, clock_seconds());
    if (client->state == CLIENT_ENDED) ck_abort_msg("%s", client->ending.text);
}

const char *test_client_await_end(Client *client) {
    for (double give_up_at = clock_seconds() + PATIENCE_SECONDS; client->state != CLIENT_ENDED;) {
        REQUIRE(clock_seconds() < give_up_at);
        link_wait(client->link, 0.002);
        client_update(client, clock_seconds());
    }
    return client->ending.text;
}

void test_client_sync(Client *client, bool whole_view) {
    client_sync(client, whole_view);
    UPDATE_UNTIL(client, client->sync_answer == client->syncs_sent);
}

Client *test_client_join(const Host *host, const char *name) {
    Client *client = test_client_start(host, name);
    UPDATE_UNTIL(client, client->state == CLIENT_PLAYING);
    test_client_sync(client, true);
    return client;
}
