#include "server/connection/delivery.h"

#include "support/test.h"

TEST(a_client_may_ask_for_each_listed_file_once_a_revision) {
    Content content = {.revision = 2, .assets = &(AssetList){.count = 20}};
    Delivery delivery = {0};
    Message fetch = {MSG_FETCH, .fetch = {1, 3, 2, {0x01, 0x02}}};
    REQUIRE_OK(delivery_receive(&delivery, &content, &fetch, &error));
    REQUIRE_OK(delivery_receive(&delivery, &content, &(Message){MSG_READY, .revision = 1}, &error));
    REQUIRE(!delivery.wanted.count && !delivery.has_registry && !delivery.is_complete);

    fetch.fetch.revision = 2;
    REQUIRE_OK(delivery_receive(&delivery, &content, &fetch, &error));
    REQUIRE(delivery.wanted.count == 2 && delivery.wanted.items[0] == 3 && delivery.wanted.items[1] == 12);
    REQUIRE_ERROR(delivery_receive(&delivery, &content, &fetch, &error), "a file twice");
    fetch.fetch.first = 20;
    REQUIRE_ERROR(delivery_receive(&delivery, &content, &fetch, &error), "not listed");
    delivery_free(&delivery);
}
