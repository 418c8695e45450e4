/* A real client against a server that the test plays itself. */
#include "common/protocol/block_list.h"
#include "support/mock_server.h"
#include "support/test_assets.h"

static void send_bytes(Mock *mock, MessageType type, Span bytes) {
    net_send(mock->peer, &(Message){.type = type, .payload = bytes});
}

static void send_list(Mock *mock, const Asset *assets, size_t count) {
    for (size_t first = 0; first < count; first += ASSET_LIST_ENTRIES) {
        Buffer list = {0};
        asset_list_encode(assets + first, MIN(count - first, ASSET_LIST_ENTRIES), &list);
        send_bytes(mock, MSG_ASSET_LIST, buffer_span(&list));
        buffer_free(&list);
    }
    net_send(mock->peer, &(Message){.type = MSG_CONTENT, .revision = 1});
}

static void require_left(Mock *mock, const char *part) {
    MOCK_UNTIL(mock, mock->client->state == CLIENT_ENDED);
    REQUIRE_CONTAINS(mock->client->ending.text, part);
    ck_assert_uint_eq(test_count_cached(NULL), 0);
    mock_close(mock);
}

static void require_list_refused(const Asset *assets, size_t count, const char *part) {
    Mock mock = mock_open();
    send_list(&mock, assets, count);
    require_left(&mock, part);
}

TEST(a_client_leaves_a_server_that_lists_a_path_for_a_name) {
    static const Asset BAD[] = {{"../a.png", .size = 1},  {"/tmp/a.png", .size = 1}, {"..:a.png", .size = 1},
                                {"a:b:c.png", .size = 1}, {"a\\b.png", .size = 1},   {":a.png", .size = 1},
                                {".png", .size = 1},      {"init.lua", .size = 1}};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) require_list_refused(&BAD[i], 1, "its name must be");
    require_list_refused((Asset[]){{"a.png", .size = 1}, {"a.png", .size = 2}}, 2, "out of order");
}

TEST(a_client_leaves_a_server_that_lists_too_much) {
    require_list_refused(&(Asset){"a.png", .size = ASSET_SIZE_MAX + 1}, 1, "larger than 8 MiB");
    Asset *assets = mem_alloc((ASSETS_MAX + 1) * sizeof *assets);
    for (int i = 0; i <= ASSETS_MAX; i++) {
        text_format(assets[i].name, sizeof assets[i].name, "%06d.png", i);
        assets[i].size = 1;
    }
    require_list_refused(assets, ASSETS_MAX + 1, "more than 65536 textures and sounds");
    for (int i = 0; i < 33; i++) assets[i].size = ASSET_SIZE_MAX;
    require_list_refused(assets, 33, "more than 256 MiB");
    free(assets);
}

TEST(a_client_leaves_a_server_whose_files_are_not_as_listed) {
    test_write_png("red.png", (Rgba){255, 0, 0, 255});
    Asset asset = test_asset("gems:ruby.png", "red.png");
    asset.hash.bytes[31]++;
    Mock mock = mock_open();
    send_list(&mock, &asset, 1);
    send_bytes(&mock, MSG_ASSET_BYTES, test_file("red.png"));
    require_left(&mock, "\"gems:ruby.png\", but it does not match its hash");

    test_write("script.png", "#!/bin/sh");
    asset = test_asset("gems:ruby.png", "script.png");
    mock = mock_open();
    send_list(&mock, &asset, 1);
    send_bytes(&mock, MSG_ASSET_BYTES, test_file("script.png"));
    require_left(&mock, "it is not a PNG");

    mock = mock_open();
    send_bytes(&mock, MSG_ASSET_BYTES, test_file("red.png"));
    require_left(&mock, "a file that was not asked for");
}

TEST(a_download_times_out_only_once_it_stops) {
    Mock mock = mock_open();
    send_list(&mock, &(Asset){"gems:ruby.png", .size = 100}, 1);
    double progress = 0;
    for (size_t sent = 1; sent <= 10; sent++) {
        send_bytes(&mock, MSG_ASSET_BYTES, (Span){(const uint8_t *)"x", 1});
        MOCK_UNTIL(&mock, asset_store_progress(mock.client->assets).bytes_fetched == sent);
        REQUIRE(client_loading_progress(mock.client) > progress);
        progress = client_loading_progress(mock.client);
        mock.skipped_seconds += 20;
        mock_update(&mock);
        ck_assert_int_eq(mock.client->state, CLIENT_GREETING);
    }
    mock.skipped_seconds += 60;
    require_left(&mock, "stopped answering");
}

static void send_registry(Mock *mock, const BlockType *type) {
    Buffer list = {0};
    block_list_encode(type, 1, &list);
    send_bytes(mock, MSG_BLOCK_TYPES, buffer_span(&list));
    buffer_free(&list);
    send_list(mock, NULL, 0);
    int readies = mock->readies;
    MOCK_UNTIL(mock, mock->readies > readies);
}

TEST(new_content_mends_the_masks_and_the_same_content_changes_nothing) {
    Mock mock = mock_open();
    ClientWorld *world = mock.client->world;
    BlockType ruby = {.name = "gems:ruby", .first_variant = 1};
    send_registry(&mock, &ruby);
    Chunk *cells = chunk_create(1);
    Buffer encoded = {0};
    chunk_encode(&world->codec, cells, &encoded);
    REQUIRE_OK(client_world_receive_chunk(world, (ChunkPos){{0}}, buffer_span(&encoded), &error));
    chunk_destroy(cells);
    buffer_free(&encoded);
    REQUIRE(((HeldChunk *)chunk_map_get(&world->chunks, (ChunkPos){{0}}))->all_opaque);
    const Registry *lent = client_world_lend_registry(world);
    uint32_t revision = mock.client->content_revision;
    send_registry(&mock, &ruby);
    REQUIRE(mock.client->content_revision == revision && world->registry == lent);

    ruby.draw = DRAW_CUTOUT;
    send_registry(&mock, &ruby);
    REQUIRE(mock.client->content_revision > revision);
    REQUIRE(!((HeldChunk *)chunk_map_get(&world->chunks, (ChunkPos){{0}}))->all_opaque);
    REQUIRE(registry_block(lent, 1)->draw == DRAW_OPAQUE &&
            registry_block(world->registry, 1)->draw == DRAW_CUTOUT);
    client_world_end_loan(world);
    mock_close(&mock);
}
