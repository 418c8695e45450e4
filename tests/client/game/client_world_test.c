#include "client/game/client_world.h"
#include "common/base/random.h"
#include "support/box_world.h"
#include "support/test.h"

static void send_chunk(ClientWorld *world, const Chunk *chunk) {
    Buffer bytes = {0};
    chunk_encode(&world->codec, chunk, &bytes);
    REQUIRE_OK(client_world_receive_chunk(world, CHUNK(0, 0, 0), buffer_span(&bytes), &error));
    buffer_free(&bytes);
}

TEST(an_edit_shows_at_once_and_is_undone_if_refused) {
    ClientWorld *world = client_world_create();
    Chunk *stone = chunk_create(STONE);
    send_chunk(world, stone);
    client_world_predict(world, 1, AT(1, 2, 3), CELL_AIR);
    ck_assert_int_eq(view_cell(&world->view, AT(1, 2, 3)), CELL_AIR);
    send_chunk(world, stone);
    ck_assert_int_eq(view_cell(&world->view, AT(1, 2, 3)), CELL_AIR);
    client_world_settle(world, 1);
    ck_assert_int_eq(view_cell(&world->view, AT(1, 2, 3)), STONE);
    chunk_destroy(stone);
    client_world_destroy(world);
}

TEST(after_any_mix_of_edits_and_answers_the_copy_equals_the_server) {
    ClientWorld *world = client_world_create();
    Chunk *server = chunk_create(STONE);
    Random random = {8};
    send_chunk(world, server);
    for (uint32_t round = 1; round <= 4000; round++) {
        Change change = change_of_block(AT(random_between(&random, 0, 1), 0, 0), CELL_AIR);
        change.cell = (Cell)random_between(&random, 0, 3);
        int event = random_between(&random, 0, 9);
        if (event < 3) {
            client_world_predict(world, round, AT(change.box.min.x, 0, 0), change.cell);
            REQUIRE(view_cell(&world->view, AT(change.box.min.x, 0, 0)) == change.cell);
        } else if (event < 5) {
            change.box.max.x += event == 4;
            chunk_fill(server, change.box, change.cell);
            client_world_receive_change(world, change);
        } else if (event == 5) {
            client_world_unload(world, CHUNK(0, 0, 0));
            chunk_fill(server, change.box, change.cell);
            send_chunk(world, server);
        } else if (world->predictions.count) {
            client_world_settle(
                world, world->predictions.items[random_next(&random) % world->predictions.count].sequence);
        }
        for (int x = 0; x < 3 && !world->predictions.count; x++)
            REQUIRE(view_cell(&world->view, AT(x, 0, 0)) == chunk_cell(server, x));
    }
    chunk_destroy(server);
    client_world_destroy(world);
}

TEST(an_edit_to_one_chunk_of_air_leaves_the_others_alone) {
    ClientWorld *world = client_world_create();
    LandNotice notice = {.air_count = 2, .chunks = {CHUNK(0, 0, 0), CHUNK(1, 0, 0)}};
    client_world_receive_notice(world, &notice);
    client_world_predict(world, 1, AT(1, 2, 3), STONE);
    for (int round = 0; round < 2; round++) {
        ck_assert_int_eq(view_cell(&world->view, AT(1, 2, 3)), STONE);
        ck_assert_int_eq(view_cell(&world->view, AT(CHUNK_EDGE + 1, 2, 3)), CELL_AIR);
        client_world_receive_notice(world, &notice);
    }
    client_world_destroy(world);
}
