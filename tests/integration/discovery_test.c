#include "common/base/clock.h"
#include "common/base/network.h"
#include "common/base/random.h"
#include "common/net/beacon.h"
#include "common/net/discovery.h"
#include "common/net/udp.h"
#include "support/programs.h"

static Address address_of(const char *text) {
    Address address;
    REQUIRE_OK(address_resolve(text, 0, &address, &error));
    return address;
}

static int open_socket(const char *host) {
    int descriptor;
    REQUIRE_OK((descriptor = udp_open(address_of(host), UDP_ASKING, &error)) >= 0);
    return descriptor;
}

typedef struct PortText {
    char text[8];
} PortText;

static PortText port_of(int descriptor) {
    PortText port;
    text_format(port.text, sizeof port.text, "%u", udp_local_address(descriptor).port);
    return port;
}

static Discovery *open_discovery(void) {
    Discovery *discovery;
    REQUIRE_OK(discovery = discovery_open(&error));
    return discovery;
}

static DiscoveryResult next_result(Discovery *discovery) {
    DiscoveryResult result;
    for (; !discovery_poll(discovery, &result); clock_sleep(0.002)) REQUIRE(discovery_is_busy(discovery));
    return result;
}

static Datagram next_datagram(int descriptor) {
    Datagram datagram;
    REQUIRE(descriptors_wait(&descriptor, 1, PATIENCE_SECONDS) && udp_receive(descriptor, &datagram));
    return datagram;
}

static void send_query(int descriptor, Address to, Query query, size_t size) {
    Buffer bytes = {0};
    query_encode(query, &bytes);
    udp_send(descriptor, to, (Span){bytes.data, size});
    buffer_free(&bytes);
}

static uint64_t token_of(Datagram answer) {
    uint64_t token = 0;
    ServerCard card;
    REQUIRE(query_decode_answer((Span){answer.bytes, answer.size}, &token, &card));
    return token;
}

/* Counts a process's UDP sockets by how their line starts, such as "at 0100007F:" for loopback. */
static int count_sockets(const Child *child, const char *prefix) {
    char script[512];
    text_format(script, sizeof script,
                "for inode in $(ls -l /proc/%d/fd | sed -n 's/.*socket:.\\([0-9]*\\).*/\\1/p'); do "
                "awk -v inode=$inode '$10 == inode {print \"at \" $2}' /proc/%d/net/udp; done",
                child->id, child->id);
    int count = 0;
    for (const char *at = expect_exit(0, "/sh", ARGS("-c", script)); (at = strstr(at, prefix)); at++) count++;
    return count;
}

TEST(a_saved_server_tells_its_name_and_players) {
    Host server = start_server(ARGS(FLAT, "--set", "name=Мой мир", "--set", "max_players=7"));
    Child ada = join(&server, "Ada");
    Discovery *discovery = open_discovery();
    char by_name[64];
    text_format(by_name, sizeof by_name, "localhost%s", strchr(server.address, ':'));
    discovery_ask(discovery, by_name);
    DiscoveryResult result = next_result(discovery);
    REQUIRE(result.answered && !result.from_search && !discovery_is_busy(discovery));
    ck_assert_str_eq(result.server, by_name);
    ck_assert_str_eq(result.card.name, "Мой мир");
    REQUIRE(result.card.players == 1 && result.card.max_players == 7 && result.ping_ms > 0);
    ck_assert_uint_eq(result.card.protocol_version, PROTOCOL_VERSION);

    discovery_ask(discovery, "127.0.0.1:port");
    result = next_result(discovery);
    REQUIRE(!result.answered);
    REQUIRE_CONTAINS(result.why.text, "the port");
    discovery_close(discovery);
    leave(&ada);
    stop(&server.child);
}

TEST(without_lan_a_search_is_not_answered_nor_is_a_query_shorter_than_its_answer) {
    int asker = open_socket("127.0.0.1");
    Host server = start_server(ARGS(FLAT));
    ck_assert_int_eq(count_sockets(&server.child, "at "), 1);
    Address to = address_of(server.address);
    send_query(asker, to, (Query){false, 1}, QUERY_SIZE);
    size_t answer_size = next_datagram(asker).size;
    send_query(asker, to, (Query){true, 2}, QUERY_SIZE);
    for (size_t size = 0; size < answer_size; size += 4) send_query(asker, to, (Query){false, 3}, size);
    send_query(asker, to, (Query){false, 4}, answer_size - 1);
    send_query(asker, to, (Query){false, 5}, answer_size);
    /* Loopback keeps the order, so the earlier ones got no answer. */
    ck_assert_uint_eq(token_of(next_datagram(asker)), 5);
    udp_close(asker);
    stop(&server.child);
}

TEST(a_search_finds_a_lan_server_on_any_port_and_it_listens_only_where_it_is_bound) {
    int probe = open_socket("127.0.0.1");
    Address target = udp_local_address(probe);
    PortText port = port_of(probe);
    udp_close(probe);
    Host server = start_server(ARGS(FLAT, "--set", "lan=on", "--discovery-port", port.text));
    REQUIRE(count_sockets(&server.child, "at ") == 2 && count_sockets(&server.child, "at 0100007F:") == 2);

    Discovery *discovery = open_discovery();
    discovery_search(discovery, target);
    DiscoveryResult result = next_result(discovery);
    REQUIRE(result.answered && result.from_search);
    ck_assert_str_eq(result.server, server.address);
    discovery_close(discovery);
    stop(&server.child);
}

TEST(a_discovery_port_that_is_taken_does_not_stop_the_server) {
    int taken = open_socket("127.0.0.1");
    Host server = start_server(ARGS(FLAT, "--set", "lan=on", "--discovery-port", port_of(taken).text));
    REQUIRE_CONTAINS(test_read("hewn-server.log"), "a search for games");
    Discovery *discovery = open_discovery();
    discovery_search(discovery, address_of(server.address));
    ck_assert_str_eq(next_result(discovery).server, server.address);
    discovery_close(discovery);
    udp_close(taken);
    stop(&server.child);
}

static int answers_to_a_flood(Beacon *beacon, int server, const char *host, double now) {
    int asker = open_socket(host), answers = 0;
    Buffer query = {0};
    query_encode((Query){0}, &query);
    for (int i = 0; i < 100; i++)
        REQUIRE(beacon_consider(beacon, server, udp_local_address(asker), buffer_span(&query), now));
    udp_send(server, udp_local_address(asker), (Span){query.data, 1});
    while (next_datagram(asker).size > 1) answers++;
    buffer_free(&query);
    udp_close(asker);
    return answers;
}

TEST(a_flood_of_queries_is_limited_and_does_not_silence_the_server_for_others) {
    Beacon beacon;
    beacon_open(&beacon, "Hewn", DEFAULT_PORT, 1);
    int server = open_socket("127.0.0.1");
    ck_assert_int_eq(answers_to_a_flood(&beacon, server, "127.0.0.1", 1), 30);
    ck_assert_int_eq(answers_to_a_flood(&beacon, server, "127.0.0.1", 1), 0);
    ck_assert_int_eq(answers_to_a_flood(&beacon, server, "127.0.0.2", 1), 30);
    ck_assert_int_eq(answers_to_a_flood(&beacon, server, "127.0.0.1", 2), 10);
    udp_close(server);
    beacon_close(&beacon);
}

static void send_answer(int descriptor, Address to, uint64_t token, ServerCard card) {
    Buffer bytes = {0};
    query_encode_answer(token, &card, &bytes);
    udp_send(descriptor, to, buffer_span(&bytes));
    buffer_free(&bytes);
}

TEST(answers_are_not_trusted_and_silence_is_reported) {
    int fake = open_socket("127.0.0.1"), silent = open_socket("127.0.0.1");
    Discovery *discovery = open_discovery();
    discovery_search(discovery, udp_local_address(fake));
    discovery_ask(discovery, address_format(udp_local_address(silent)).text);
    Datagram heard = next_datagram(fake);
    Query query;
    REQUIRE(query_decode((Span){heard.bytes, heard.size}, &query) && query.is_search);

    static uint8_t noise[2 * UDP_DATAGRAM_MAX];
    Random random = {3};
    for (size_t i = 0; i < sizeof noise; i++) noise[i] = (uint8_t)random_next(&random);
    for (size_t size = 0; size <= sizeof noise; size += 350) udp_send(fake, heard.from, (Span){noise, size});
    send_answer(fake, heard.from, query.token - 1, (ServerCard){.instance = 1, .port = 1, .name = "forged"});
    send_answer(fake, heard.from, query.token, (ServerCard){.instance = 2, .port = 0, .name = "no port"});
    for (int i = 0; i < 2; i++)
        send_answer(fake, heard.from, query.token,
                    (ServerCard){.instance = 3, .port = 7, .name = "a\nb\x1b\xff"});

    DiscoveryResult result = next_result(discovery);
    ck_assert_str_eq(result.card.name, "a b\ufffd\ufffd");
    ck_assert_str_eq(result.server, "127.0.0.1:7");
    result = next_result(discovery);
    REQUIRE(!result.answered && !result.from_search);
    REQUIRE_CONTAINS(result.why.text, "no server answers");
    discovery_close(discovery);
    udp_close(fake);
    udp_close(silent);
}

TEST(the_addresses_to_give_to_friends_leave_out_loopback) {
    NetworkInterfaces interfaces = network_interfaces();
    for (size_t i = 0; i < interfaces.count; i++) {
        REQUIRE(!text_starts_with(interfaces.items[i].text, "127."));
        ck_assert_uint_eq(address_of(interfaces.items[i].text).host, interfaces.items[i].host);
    }
    ARRAY_FREE(interfaces);
}
