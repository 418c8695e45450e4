#include "common/base/datagrams.h"

#include "common/base/memory.h"

#include <assert.h>
#include <netinet/in.h>
#include <sys/socket.h>

typedef struct Call {
    struct mmsghdr headers[DATAGRAMS_PER_CALL];
    struct iovec vectors[DATAGRAMS_PER_CALL];
    struct sockaddr_in addresses[DATAGRAMS_PER_CALL];
} Call;

static void prepare(Call *call, const Envelope *envelopes, size_t count) {
    assert(count <= DATAGRAMS_PER_CALL);
    for (size_t i = 0; i < count; i++) {
        call->vectors[i] = (struct iovec){envelopes[i].bytes, envelopes[i].size};
        call->addresses[i] = (struct sockaddr_in){
            .sin_family = AF_INET, .sin_port = htons(envelopes[i].port), .sin_addr = {envelopes[i].host}};
        call->headers[i] = (struct mmsghdr){.msg_hdr = {.msg_name = &call->addresses[i],
                                                        .msg_namelen = sizeof call->addresses[i],
                                                        .msg_iov = &call->vectors[i],
                                                        .msg_iovlen = 1}};
    }
}

void datagrams_send(int descriptor, const Envelope *envelopes, size_t count) {
    for (size_t done = 0; done < count;) {
        Call call;
        size_t some = MIN(count - done, DATAGRAMS_PER_CALL);
        prepare(&call, envelopes + done, some);
        int sent = sendmmsg(descriptor, call.headers, (unsigned)some, MSG_DONTWAIT | MSG_NOSIGNAL);
        /* The call stops at one that fails, and fails itself only if that is its first. */
        done += (size_t)MAX(sent, 1);
    }
}

size_t datagrams_receive(int descriptor, Envelope *envelopes, size_t count) {
    Call call;
    prepare(&call, envelopes, count);
    int received = recvmmsg(descriptor, call.headers, (unsigned)count, MSG_DONTWAIT, NULL);
    for (int i = 0; i < received; i++) {
        envelopes[i].host = call.addresses[i].sin_addr.s_addr;
        envelopes[i].port = ntohs(call.addresses[i].sin_port);
        envelopes[i].size = call.headers[i].msg_hdr.msg_flags & MSG_TRUNC ? 0 : call.headers[i].msg_len;
    }
    return (size_t)MAX(received, 0);
}
