#include "common/base/datagrams.h"
#include "common/base/descriptors.h"
#include "common/net/mailbox.h"
#include "common/net/udp.h"
#include "support/programs.h"

#include <arpa/inet.h>

static int open_socket(void) {
    Error error;
    int descriptor = udp_open((Address){htonl(INADDR_LOOPBACK), 0}, UDP_ASKING, &error);
    REQUIRE(descriptor >= 0);
    return descriptor;
}

static void send_numbered(int from, int to, int first, int count) {
    for (int number = first; number < first + count; number++) {
        const uint8_t bytes[] = {(uint8_t)number, 1, 2, 3};
        udp_send(from, udp_local_address(to), (Span){bytes, 1 + (size_t)number % 4});
    }
}

static void require_numbered(const Datagram *datagram, int number) {
    ck_assert_uint_eq(datagram->size, 1 + (size_t)number % 4);
    ck_assert_int_eq(datagram->bytes[0], (uint8_t)number);
}

static void await_numbered(int descriptor, int first, int count) {
    for (int number = first; number < first + count; number++) {
        Datagram datagram;
        REQUIRE(descriptor_wait(descriptor, false, PATIENCE_SECONDS) && udp_receive(descriptor, &datagram));
        require_numbered(&datagram, number);
    }
}

TEST(a_servers_datagrams_leave_in_order_whether_they_are_few_or_many) {
    int server = open_socket(), client = open_socket(), number = 0;
    Mailbox *mailbox = mailbox_create(server, true);
    static const int COUNTS[] = {3, 70, 1, 50, 2};
    for (int round = 0; round < 20; round++) {
        int first = number;
        for (size_t i = 0; i < COUNT_OF(COUNTS); number += COUNTS[i++]) {
            mailbox_open(mailbox, false);
            send_numbered(server, client, number, COUNTS[i]);
            if (!number) REQUIRE(!descriptor_wait(client, false, 0));
            mailbox_close(mailbox);
        }
        if (round == 19) mailbox_destroy(mailbox);
        await_numbered(client, first, number - first);
    }
    udp_close(server);
    udp_close(client);
}

TEST(a_datagram_that_the_system_refuses_costs_none_of_the_others) {
    int server = open_socket(), client = open_socket();
    Mailbox *mailbox = mailbox_create(server, true);
    mailbox_open(mailbox, false);
    for (int number = 0; number < 3; number++) {
        udp_send(server, (Address){htonl(INADDR_LOOPBACK), 0}, (Span){(const uint8_t *)"lost", 4});
        send_numbered(server, client, number, 1);
    }
    mailbox_close(mailbox);
    await_numbered(client, 0, 3);
    mailbox_destroy(mailbox);
    udp_close(server);
    udp_close(client);
}

TEST(what_is_read_ahead_is_kept_for_the_next_opening) {
    enum { COUNT = DATAGRAMS_PER_CALL + 9, OVERSIZED = 5, EMPTY };
    static const uint8_t LARGE[3000];
    int server = open_socket(), client = open_socket();
    Mailbox *mailbox = mailbox_create(server, true);
    send_numbered(client, server, 0, OVERSIZED);
    udp_send(client, udp_local_address(server), (Span){LARGE, sizeof LARGE});
    udp_send(client, udp_local_address(server), (Span){LARGE, 0});
    send_numbered(client, server, EMPTY + 1, COUNT - EMPTY - 1);
    for (int number = 0; number < COUNT; number++) {
        bool must_read = !mailbox_has_unread(mailbox);
        REQUIRE(!must_read || descriptor_wait(server, false, PATIENCE_SECONDS));
        Datagram datagram;
        mailbox_open(mailbox, false);
        REQUIRE(!must_read || !udp_receive(server, &datagram));
        mailbox_open(mailbox, must_read);
        REQUIRE(udp_receive(server, &datagram));
        mailbox_close(mailbox);
        /* With no byte, or an error, ENet would leave the rest unread until its next service. */
        if (number == OVERSIZED || number == EMPTY) ck_assert_uint_eq(datagram.size, 1);
        else require_numbered(&datagram, number);
        REQUIRE(datagram.from.port == udp_local_address(client).port);
    }
    REQUIRE(!mailbox_has_unread(mailbox));
    mailbox_destroy(mailbox);
    udp_close(server);
    udp_close(client);
}
