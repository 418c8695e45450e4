#include "support/mock_server.h"

void mock_update(Mock *mock) {
    for (NetEvent event; net_poll(mock->host, &event);) {
        if (event.kind == NET_OFFERED) {
            KeyPair key = test_key("server");
            REQUIRE_OK(net_proceed(event.peer, &key, &error));
        }
        if (event.kind != NET_RECEIVED) continue;
        mock->peer = event.peer;
        mock->readies += event.packet.data[0] == MSG_READY;
    }
    link_wait(mock->client->link, 0.001);
    client_update(mock->client, clock_seconds() + mock->skipped_seconds);
}

Mock mock_open(void) {
    Mock mock = {0};
    Address address;
    REQUIRE_OK(address_resolve("127.0.0.1", 0, &address, &error) &&
               (mock.host = net_listen(address, 1, &error)));
    Host host = {0};
    text_copy(host.address, sizeof host.address, address_format(net_local_address(mock.host)).text);
    mock.client = test_client_start(&host, "Ada");
    MOCK_UNTIL(&mock, mock.peer);
    return mock;
}

void mock_close(Mock *mock) {
    net_drop(mock->peer);
    client_destroy(mock->client);
    net_destroy(mock->host);
}
