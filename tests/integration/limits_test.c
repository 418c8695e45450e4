/* Crowds, dawdlers and other versions at the door, and the limit on new land. */
#include "support/test_assets.h"
#include "support/test_client.h"

#include <enet/enet.h>

#define QUIET FLAT, "--set", "mobs=off"

static Address address_of(const char *text) {
    Address address;
    REQUIRE_OK(address_resolve(text, 0, &address, &error));
    return address;
}

static ENetEvent await_enet(ENetHost *host, ENetEventType type) {
    ENetEvent event = {0};
    while (event.type != type) REQUIRE(enet_host_service(host, &event, PATIENCE_SECONDS * 1000) > 0);
    return event;
}

static void send_in_clear(ENetPeer *peer, const void *bytes, size_t size) {
    enet_peer_send(peer, CHANNEL_CONTROL, enet_packet_create(bytes, size, ENET_PACKET_FLAG_RELIABLE));
    enet_host_flush(peer->host);
}

TEST(a_client_of_another_version_is_told_so_in_bytes_that_every_version_reads) {
    static const struct {
        const char *opening, *answer;
    } CASES[] = {
        {"\x01\x03kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk\x03Zoe\x40\x01",
         "protocol 5 and your Hewn speaks 3; your Hewn needs an upgrade"},
        {"\x01\x81\x01 another layout", "protocol 5 and your Hewn speaks 129; the server needs an upgrade"},
        {"\x0f\x01\x05hello", "the handshake failed"},
    };
    Host server = start_server(ARGS(QUIET));
    Address address = address_of(server.address);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        ENetHost *host = enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0);
        /* The defaults of ENet 1.3.17 and 1.3.18. */
        host->mtu = host->peers[0].mtu = i % 2 ? 1392 : 1400;
        enet_host_connect(host, &(ENetAddress){address.host, address.port}, CHANNEL_COUNT, 0);
        ENetPeer *peer = await_enet(host, ENET_EVENT_TYPE_CONNECT).peer;
        send_in_clear(peer, CASES[i].opening, strlen(CASES[i].opening));
        ENetPacket *answer = await_enet(host, ENET_EVENT_TYPE_RECEIVE).packet;
        REQUIRE(answer->data[0] == 2 && answer->data[1] == answer->dataLength - 2);
        REQUIRE(memmem(answer->data, answer->dataLength, CASES[i].answer, strlen(CASES[i].answer)));
        enet_packet_destroy(answer);
        enet_peer_disconnect_now(peer, 0);
        enet_host_destroy(host);
    }
    stop(&server.child);
}

TEST(a_server_of_another_version_reads_the_opening_and_its_answer_is_shown) {
    ENetHost *host =
        enet_host_create(&(ENetAddress){address_of("127.0.0.1").host, 0}, 1, CHANNEL_COUNT, 0, 0);
    Host other = {0};
    text_format(other.address, sizeof other.address, "127.0.0.1:%u", host->address.port);
    Child bot = start_bot(&other, "Ada", ARGS());
    ENetEvent opening = await_enet(host, ENET_EVENT_TYPE_RECEIVE);
    REQUIRE(opening.packet->data[0] == 1 && opening.packet->data[1] == PROTOCOL_VERSION);
    enet_packet_destroy(opening.packet);
    send_in_clear(opening.peer, "\x02\x12upgrade the server", 20);
    REQUIRE_CONTAINS(json_text(next_line(&bot), "$.why"),
                     "upgrade the server (the server said this before proving who it is)");
    ck_assert_int_eq(child_wait(&bot), 1);
    enet_host_destroy(host);
}

TEST(handshakes_that_are_never_finished_are_few_get_little_and_time_out) {
    enum { COUNT = 16 };
    Host server = start_server(ARGS(QUIET));
    Child bo = join(&server, "Bo");
    Link *dawdlers[COUNT];
    for (int i = 0; i < COUNT; i++) {
        REQUIRE_OK(dawdlers[i] = link_open(address_of(server.address), &error));
        for (NetEvent event; !link_poll(dawdlers[i], &event) || event.kind != NET_OFFERED;)
            link_wait(dawdlers[i], 0.005);
        ck_assert_uint_lt(link_stats(dawdlers[i]).traffic.bytes_in, 1000);
    }
    Client *ada = test_client_start(&server, "Ada");
    REQUIRE_CONTAINS(test_client_await_end(ada), "too many are joining from your address at once");
    client_destroy(ada);
    MUST(&bo, "wait");

    for (int i = 0; i < COUNT; i++) {
        NetEvent event;
        while (!link_poll(dawdlers[i], &event)) link_wait(dawdlers[i], 0.005);
        REQUIRE(event.kind == NET_FAILED);
        REQUIRE_CONTAINS((const char *)event.packet.data, "joining took too long");
        link_close(dawdlers[i]);
    }
    client_destroy(test_client_join(&server, "Ada"));
    leave(&bo);
    stop(&server.child);
}

TEST(requests_that_never_answer_do_not_use_up_the_places) {
    /* More than the server has, from one socket that never reads. */
    enum { COUNT = 700 };
    Host server = start_server(ARGS(QUIET, "--set", "max_players=1", "--set", "max_per_address=0"));
    Address address = address_of(server.address);
    ENetHost *deaf = enet_host_create(NULL, COUNT, CHANNEL_COUNT, 0, 0);
    for (int i = 0; i < COUNT; i++) {
        REQUIRE(enet_host_connect(deaf, &(ENetAddress){address.host, address.port}, CHANNEL_COUNT, 0));
        enet_host_flush(deaf);
        if (i % 100 == 0) console(&server, "list");
    }
    client_destroy(test_client_join(&server, "Ada"));
    enet_host_destroy(deaf);
    stop(&server.child);
}

TEST(a_second_login_replaces_one_that_is_still_downloading) {
    test_write_noise("mods/gems/blocks/ruby.png", 1024, 1);
    Host server = start_server(ARGS(QUIET, "--mods", "mods", "--set", "max_per_address=1")),
         relay = start_relay(&server, ARGS("--bandwidth", "30"));
    Client *first = test_client_start(&relay, "Ada");
    UPDATE_UNTIL(first, asset_store_progress(first->assets).bytes_fetched);
    Client *second = test_client_join(&server, "Ada");
    REQUIRE_CONTAINS(test_client_await_end(first), "you joined again from somewhere else");
    client_destroy(first);
    test_client_sync(second, false);
    REQUIRE(!second->others.count);
    client_destroy(second);
    stop(&relay.child);
    stop(&server.child);
}

TEST(fifty_join_at_once_beside_a_slow_link_and_nobody_starves) {
    enum { COUNT = 50 };
    Host server = start_server(
             ARGS(QUIET, CREATIVE, "--set", "max_per_address=64", "--set", "view_distance=1024")),
         relay = start_relay(&server, ARGS("--bandwidth", "10"));
    Child bo = join(&server, "Bo"), slow = start_bot(&relay, "Slow", ARGS("--view-distance", "1024")),
          crowd[COUNT];
    REQUIRE_CONTAINS(next_line(&slow), "\"ok\":true");
    for (int i = 0; i < COUNT; i++) {
        char name[16];
        text_format(name, sizeof name, "Guest%d", i);
        crowd[i] = start_bot(&server, name, ARGS("--view-distance", "64"));
        REQUIRE(child_send(&crowd[i], "wait"));
    }
    MUST(&bo, "place 3 0 0 base:glass");
    for (int i = 0; i < COUNT; i++) {
        REQUIRE_CONTAINS(next_line(&crowd[i]), "\"ok\":true");
        REQUIRE_CONTAINS(next_line(&crowd[i]), "\"ok\":true");
    }
    ck_assert_double_eq(json_value(console(&server, "status") + strlen("ok "), "$.players"), COUNT + 2);
    ck_assert_str_eq(block_seen(&crowd[COUNT - 1], 3, 0, 0), "base:glass");
    /* The crowd's snapshots alone are several times what the link carries. */
    for (int i = 0; i < 10; i++) {
        MUST(&slow, "press forward+back 1");
        MUST(&slow, "say %d", i);
    }
    MUST(&slow, "say still here");
    await_chat(&bo, "<Slow> still here");
    for (int i = 0; i < COUNT; i++) child_close_input(&crowd[i]);
    for (int i = 0; i < COUNT; i++) leave(&crowd[i]);
    leave(&slow);
    leave(&bo);
    stop(&relay.child);
    stop(&server.child);
}

TEST(new_land_comes_a_whole_view_at_once_and_then_at_the_stated_rate) {
    Host server = start_server(ARGS(QUIET, "--set", "generate_rate=1"));
    double started_at = clock_seconds();
    Client *ada = test_client_join(&server, "Ada");
    size_t view = ada->world->chunks.count;
    /* Each view is over 100 chunks, which at this rate would outlast the test's patience. */
    for (int x = 1000; x <= 4000; x += 1000) {
        CONSOLE_OK(&server, "tp Ada %d 0 0", x);
        test_client_sync(ada, true);
    }
    /* Short hops stand in for running: they bring no new allowance. */
    for (int x = 4200; x <= 4800; x += 200) {
        CONSOLE_OK(&server, "tp Ada %d 0 0", x);
        UPDATE_UNTIL(ada, ada->self.body.position.x > x - 1);
        client_sync(ada, true);
        uint32_t until = ada->ticks_heard + 10;
        UPDATE_UNTIL(ada, ada->sync_answer == ada->syncs_sent || ada->ticks_heard >= until);
    }
    ck_assert_uint_gt(view, 100);
    REQUIRE(ada->sync_answer != ada->syncs_sent || clock_seconds() - started_at > 100);
    client_destroy(ada);
    stop(&server.child);
}
